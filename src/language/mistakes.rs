//! The family of ways to write Euler's method, right and wrong. Code is named by the member that it behaves like.

use crate::gather::Gather;
use crate::numerics::{Method, Model, State};

/// A factor in an update, with what to say if the learner's code has it.
type Factor = (fn(f64) -> f64, &'static str);

const KICK_TIMES: [Factor; 4] = [
    (|dt| dt, ""),
    (|_| 1.0, "The velocity update is missing its dt: v should change by a·dt."),
    (|dt| dt * dt, "The velocity update is multiplied by dt twice."),
    (|dt| 2.0 * dt, "The velocity update has a doubled dt: v changes by twice a·dt."),
];
const DRIFT_TIMES: [Factor; 4] = [
    (|dt| dt, ""),
    (|_| 1.0, "The position update is missing its dt: p should change by v·dt."),
    (|dt| dt * dt, "The position update is multiplied by dt twice."),
    (|dt| 2.0 * dt, "The position update has a doubled dt: p changes by twice v·dt."),
];
const MASSES: [Factor; 4] = [
    (|m| 1.0 / m, ""),
    (|_| 1.0, "The force is not divided by m, so this is right only when m = 1."),
    (|m| m, "The force is multiplied by m where it should be divided by m."),
    (|m| 1.0 / (m * m), "The force is divided by m twice."),
];
const KICK_SIGNS: [Factor; 3] = [
    (|a| a, ""),
    (|a| -a, "The force has the wrong sign: it pushes away from the centre, where a spring pulls back."),
    (|_| 0.0, "The velocity v is never updated."),
];
const DRIFT_SIGNS: [Factor; 3] = [
    (|v| v, ""),
    (|v| -v, "The position update has the wrong sign: p moves against the velocity."),
    (|_| 0.0, "The position p is never updated."),
];
const EXTRA_TERMS: [Factor; 2] = [
    (|_| 0.0, ""),
    (|a| a / 2.0, "The position update has an added ½·a·dt², which is not part of this method."),
];
const FACTORS: [&[Factor]; 6] = [&KICK_TIMES, &DRIFT_TIMES, &MASSES, &KICK_SIGNS, &DRIFT_SIGNS, &EXTRA_TERMS];

pub const ORDERS: [Method; 3] = [Method::Explicit, Method::Symplectic, Method::PositionFirst];

pub struct Variant {
    /// Which of `ORDERS` its lines follow.
    pub order: Method,
    factors: [&'static Factor; 6],
}

impl Variant {
    pub fn all() -> impl Iterator<Item = Variant> {
        let count = FACTORS.iter().map(|options| options.len()).product::<usize>() * ORDERS.len();
        (0..count).map(|mut code| {
            let mut digit = |base: usize| {
                let digit = code % base;
                code /= base;
                digit
            };
            Variant {
                order: ORDERS[digit(ORDERS.len())],
                factors: FACTORS.map(|options| &options[digit(options.len())]),
            }
        })
    }

    pub fn step(&self, model: &Model, State { x, v }: State, dt: f64) -> State {
        let [kick_time, drift_time, mass, kick_sign, drift_sign, extra] = self.factors.map(|factor| factor.0);
        let acceleration = |x: f64| model.force(x, v) * mass(model.m);
        let kicked = |x: f64| v + kick_sign(acceleration(x)) * kick_time(dt);
        let moved = |v: f64| x + drift_sign(v) * drift_time(dt) + extra(acceleration(x)) * dt * dt;
        match self.order {
            Method::Symplectic => State { x: moved(kicked(x)), v: kicked(x) },
            Method::PositionFirst => State { x: moved(v), v: kicked(moved(v)) },
            _ => State { x: moved(v), v: kicked(x) },
        }
    }

    /// What is wrong with it as an answer for `asked`, a sentence each.
    pub fn faults(&self, asked: Method) -> Vec<&'static str> {
        let order = match (asked, self.order) {
            (Method::Explicit, Method::PositionFirst) => {
                "The force is taken after the move. Explicit Euler takes it at the old position."
            }
            (Method::Explicit, Method::Symplectic) => {
                "The position moves with the new velocity. Explicit Euler moves with the old one."
            }
            (Method::Symplectic, Method::Explicit) => {
                "The position moves with the old velocity. Symplectic Euler moves with the new one."
            }
            (Method::Symplectic, Method::PositionFirst) => {
                "The position moves first. That order is symplectic too, but the task asks for velocity first."
            }
            (Method::PositionFirst, Method::Explicit) => {
                "The force is taken before the move. This method takes it at the new position."
            }
            (Method::PositionFirst, Method::Symplectic) => {
                "The velocity is updated first. The task asks for position first."
            }
            _ => "",
        };
        [order]
            .into_iter()
            .chain(self.factors.map(|factor| factor.1))
            .filter(|fault| !fault.is_empty())
            .gather()
    }
}
