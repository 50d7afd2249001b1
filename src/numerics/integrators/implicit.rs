use crate::numerics::{Number, State, System};

/// Implicit Euler: use the slopes at the end of the step, which takes solving for them.
#[inline(always)]
pub fn step<N: Number>(system: &impl System<N>, State { x, v }: State<N>, dt: N) -> State<N> {
    let v = system.solve_end_velocity(x, v, dt);
    let x = x + dt * v;
    State { x, v }
}
