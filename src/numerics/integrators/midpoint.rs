use crate::numerics::{Number, State, System};

/// Midpoint: take half a step, then the whole step with the slopes found there.
#[inline(always)]
pub fn step<N: Number>(system: &impl System<N>, State { x, v }: State<N>, dt: N) -> State<N> {
    let half = dt / N::from(2.0);
    let x_mid = x + half * v;
    let v_mid = v + half * system.acceleration(x, v);
    let a_mid = system.acceleration(x_mid, v_mid);
    State { x: x + dt * v_mid, v: v + dt * a_mid }
}
