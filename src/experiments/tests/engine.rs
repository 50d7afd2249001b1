use super::{number, summary};
use crate::experiments::engine::Engine;
use crate::numerics::rigid_body::Body;
use crate::testing::{finished, seeded, settings};
use proptest::prelude::*;

/// The body after every substep.
fn history(query: &str) -> (Engine, Vec<Body>) {
    let engine = finished(Engine::new(&settings(&format!("engine?{query}"))));
    let bodies = (0..engine.total()).map(|substep| engine.stages(substep)[5]).collect();
    (engine, bodies)
}

fn energy(body: &Body) -> f64 {
    0.5 * body.velocity.length_squared() + 9.81 * body.position.y
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_ball_never_sinks_or_gains_energy(restitution in 0..=10, x0 in 0.0..3.0, damping in 0..2, rate in 20..200) {
        let (_, bodies) = history(&format!("ground=on&duration=5&x0={x0}&restitution={restitution}/10&damping={damping}&rate={rate}"));
        prop_assert!(bodies.iter().all(|body| body.position.y >= 0.08 - 1e-12));
        prop_assert!(bodies.windows(2).all(|pair| energy(&pair[1]) <= energy(&pair[0]) + 1e-9));
    }

    #[test]
    fn the_tether_holds_its_length(length in 0.2..3.0f64, v0 in -8.0..8.0, ground: bool, push in -5.0..5.0) {
        let (engine, bodies) = history(&format!("tether=on&duration=4&tether-length={length}&v0={v0}&ground={ground}&push={push}"));
        let anchor = engine.world.tether.unwrap().anchor;
        prop_assert!(bodies.iter().all(|body| (body.position.distance(anchor) - length).abs() < 1e-9));
        prop_assert!(!ground || bodies.iter().all(|body| body.position.y >= 0.08 - 1e-9));
    }

    #[test]
    fn the_controllers_verdict_is_what_a_long_run_does(kp in 1e3..4e5f64, kd in 1.0..600.0f64) {
        let margin = (kp / 240.0 / 240.0 + kd / 120.0) / 4.0 - 1.0;
        prop_assume!(margin.abs() > 0.02);
        let run = summary(&format!("engine?controller=on&duration=10&kp={kp}&kd={kd}"));
        prop_assert_eq!(run.at("controller_grows"), &(run.number_at("highest_y").unwrap() > 1e3).into());
    }
}

#[test]
fn the_ball_comes_to_rest_on_the_ground() {
    let (_, bodies) = history("ground=on&duration=6");
    assert!(
        bodies[bodies.len() - 240..]
            .iter()
            .all(|body| (body.position.y - 0.08).abs() < 1e-12 && body.velocity.y.abs() < 1e-9)
    );
    let first_rebound = bodies[200..400].iter().map(|body| body.position.y - 0.08).fold(0.0, f64::max);
    assert!((first_rebound / 1.92 - 0.36).abs() < 0.05, "{first_rebound}");
}

#[test]
fn an_undamped_swing_keeps_its_energy() {
    let (_, bodies) = history("tether=on&duration=20&damping=0");
    assert!(bodies.iter().all(|body| (energy(body) - 2.0 * 9.81).abs() < 0.1));
}

#[test]
fn the_quaternion_keeps_unit_norm_only_when_normalised() {
    let (_, bodies) = history("spin=40&duration=3&damping=0");
    assert!(bodies.iter().all(|body| (body.orientation.length() - 1.0).abs() < 1e-14));
    let expected = (1.0 + (40.0_f64 / 480.0).powi(2)).powi(360);
    assert!(
        (number("engine?spin=40&duration=3&damping=0&normalise=off", "quaternion_norm") / expected - 1.0)
            .abs()
            < 1e-9
    );
}

#[test]
fn the_target_changes_only_at_the_control_rate() {
    let (engine, _) = history("controller=on&rate=20");
    assert!(engine.target(0) == engine.target(11) && engine.target(11) != engine.target(12));
}
