//! The forces that a mass can be under.

mod linear;
mod pendulum;
mod undamped;

pub use linear::Linear;
pub use pendulum::Pendulum;
pub use undamped::Undamped;

use super::{Number, State};

pub trait System<N: Number> {
    fn acceleration(&self, x: N, v: N) -> N;

    /// The w that satisfies w = v + h·a(x + h·w, w).
    fn solve_end_velocity(&self, x: N, v: N, h: N) -> N;
}

/// Physical constants. The force is −k·x − c·v + m·g, with sin x for x in a pendulum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Model {
    pub m: f64,
    pub k: f64,
    pub c: f64,
    pub g: f64,
    pub pendulum: bool,
}

impl Model {
    pub const UNIT_SPRING: Model = Model::spring(1.0, 1.0);

    pub const fn spring(m: f64, k: f64) -> Self {
        Model { m, k, c: 0.0, g: 0.0, pendulum: false }
    }

    pub fn omega(&self) -> f64 {
        (self.k / self.m).sqrt()
    }

    /// Roughly how long the fastest motion takes.
    pub fn time_scale(&self) -> f64 {
        1.0 / (self.omega() + self.c / self.m)
    }

    pub fn force(&self, x: f64, v: f64) -> f64 {
        -self.k * if self.pendulum { x.sin() } else { x } - self.c * v + self.m * self.g
    }

    /// Of the linear system: kinetic, elastic and gravitational.
    pub fn energy(&self, state: State) -> f64 {
        0.5 * self.m * Undamped::new(self.k / self.m).scaled_energy(state) - self.m * self.g * state.x
    }
}
