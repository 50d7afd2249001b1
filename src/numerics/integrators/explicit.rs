use crate::numerics::{Number, State, System};

/// Explicit Euler: move with the old velocity, then update it.
#[inline(always)]
pub fn step<N: Number>(system: &impl System<N>, State { x, v }: State<N>, dt: N) -> State<N> {
    let a = system.acceleration(x, v);
    let x = x + dt * v;
    let v = v + dt * a;
    State { x, v }
}
