//! Properties of the learner's step, found by running it.

use super::{Program, Stepper};
use crate::numerics::{Model, State, exact};

/// Whether the step is a fixed matrix on this spring: it respects sums and multiples, and ignores the time.
pub fn is_linear(program: &Program, model: &Model) -> bool {
    [0.37, 1.3].into_iter().all(|share| {
        let dt = share * model.time_scale();
        let (first, second) = (
            program.step(model, State { x: 1.0, v: 0.0 }, dt, 0.0),
            program.step(model, State { x: 0.0, v: 1.0 }, dt, 0.0),
        );
        [(0.0, 0.0, 0.0), (0.7, -1.9, 3.1), (-310.0, 47.0, 0.4), (2e-3, 5e-4, 70.0)].into_iter().all(
            |(x, v, t)| {
                let next = program.step(model, State { x, v }, dt, t);
                let is_sum = |found: f64, a: f64, b: f64| (found - a - b).abs() <= 1e-9 * (a.abs() + b.abs());
                next.is_finite()
                    && is_sum(next.x, x * first.x, v * second.x)
                    && is_sum(next.v, x * first.v, v * second.v)
            },
        )
    })
}

/// The power of dt that the error follows. Zero for a step that does not converge; None if that cannot be told.
pub fn order(stepper: &Stepper) -> Option<f64> {
    // Nothing is 1 here, so a forgotten m or k shows.
    let (model, start, duration) = (Model::spring(2.0, 3.0), State { x: 1.0, v: 0.5 }, 1.5);
    let error = |steps: u32| {
        let dt = duration / f64::from(steps);
        let mut stepping = stepper.on(&model, dt);
        let end = (0..steps).fold(start, |state, done| stepping.step(state, f64::from(done) * dt));
        if end.is_finite() { end.distance(exact::spring(&model, start, duration)) } else { f64::MAX }
    };
    // The finest pair of runs that is clear of roundoff.
    let steps = [128, 32, 8, 2].into_iter().find(|&steps| error(2 * steps) > 1e-12)?;
    Some((error(steps) / error(2 * steps)).log2().max(0.0))
}
