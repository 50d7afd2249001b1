use crate::numerics::{Number, State, System};

/// RK4: average four slopes, from the start, the middle (twice) and the end.
#[inline(always)]
pub fn step<N: Number>(system: &impl System<N>, State { x, v }: State<N>, dt: N) -> State<N> {
    let (half, sixth) = (dt / N::from(2.0), dt / N::from(6.0));
    let a1 = system.acceleration(x, v);
    let v2 = v + half * a1;
    let a2 = system.acceleration(x + half * v, v2);
    let v3 = v + half * a2;
    let a3 = system.acceleration(x + half * v2, v3);
    let v4 = v + dt * a3;
    let a4 = system.acceleration(x + dt * v3, v4);
    let x = x + sixth * (v + N::from(2.0) * (v2 + v3) + v4);
    let v = v + sixth * (a1 + N::from(2.0) * (a2 + a3) + a4);
    State { x, v }
}
