use crate::numerics::{Number, State, System};

/// Velocity Verlet: move along a parabola, then average the old and new accelerations.
#[inline(always)]
pub fn step<N: Number>(system: &impl System<N>, State { x, v }: State<N>, dt: N) -> State<N> {
    let half = dt / N::from(2.0);
    let a = system.acceleration(x, v);
    let x = x + dt * (v + half * a);
    let a_end = system.acceleration(x, v + dt * a);
    State { x, v: v + half * (a + a_end) }
}
