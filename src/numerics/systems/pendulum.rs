//! The pendulum: a spring whose force follows sin x.

use super::{Model, System};

pub struct Pendulum {
    stiffness: f64,
    damping: f64,
}

impl From<&Model> for Pendulum {
    fn from(model: &Model) -> Self {
        Pendulum { stiffness: model.k / model.m, damping: model.c / model.m }
    }
}

impl System<f64> for Pendulum {
    fn acceleration(&self, x: f64, v: f64) -> f64 {
        -self.stiffness * x.sin() - self.damping * v
    }

    /// Newton's method. At a large step it can leap away, so it is kept inside a shrinking bracket.
    fn solve_end_velocity(&self, x: f64, v: f64, h: f64) -> f64 {
        let (drag, reach) = (1.0 + h * self.damping, h * self.stiffness);
        let (mut low, mut high) = ((v - reach) / drag, (v + reach) / drag);
        let mut w = v / drag;
        for _ in 0..60 {
            let residual = drag * w - v + reach * (x + h * w).sin();
            if residual.abs() <= 1e-15 * (v.abs() + reach) {
                break;
            }
            *(if residual < 0.0 { &mut low } else { &mut high }) = w;
            let newton = w - residual / (drag + h * reach * (x + h * w).cos());
            w = if (low..=high).contains(&newton) { newton } else { low.midpoint(high) };
        }
        w
    }
}
