//! The damped spring, and free fall with drag, which is the same system with gravity and no spring.

use super::{Model, Number, System};

/// The constants are per unit mass.
#[derive(Clone, Copy)]
pub struct Linear<N> {
    pub stiffness: N,
    pub damping: N,
    pub gravity: N,
}

impl<N: Number> From<&Model> for Linear<N> {
    fn from(model: &Model) -> Self {
        Linear {
            stiffness: (model.k / model.m).into(),
            damping: (model.c / model.m).into(),
            gravity: model.g.into(),
        }
    }
}

impl<N: Number> System<N> for Linear<N> {
    #[inline(always)]
    fn acceleration(&self, x: N, v: N) -> N {
        self.gravity - self.stiffness * x - self.damping * v
    }

    #[inline(always)]
    fn solve_end_velocity(&self, x: N, v: N, h: N) -> N {
        (v + h * (self.gravity - self.stiffness * x))
            / (N::from(1.0) + h * self.damping + h * h * self.stiffness)
    }
}
