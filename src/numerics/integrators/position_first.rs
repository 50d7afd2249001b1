use crate::numerics::{Number, State, System};

/// Position-first Euler: move, then take the force at the new position.
#[inline(always)]
pub fn step<N: Number>(system: &impl System<N>, State { x, v }: State<N>, dt: N) -> State<N> {
    let x = x + dt * v;
    let a = system.acceleration(x, v);
    let v = v + dt * a;
    State { x, v }
}
