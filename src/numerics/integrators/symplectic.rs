use crate::numerics::{Number, State, System};

/// Symplectic Euler: update the velocity, then move with the new one.
#[inline(always)]
pub fn step<N: Number>(system: &impl System<N>, State { x, v }: State<N>, dt: N) -> State<N> {
    let a = system.acceleration(x, v);
    let v = v + dt * a;
    let x = x + dt * v;
    State { x, v }
}
