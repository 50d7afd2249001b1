//! One substep of a small physics engine for a sphere, in five stages. Up is +y.

use glam::{DQuat, DVec3};

#[derive(Clone, Copy)]
pub struct Body {
    pub position: DVec3,
    pub velocity: DVec3,
    pub orientation: DQuat,
    /// Angular velocity, in the world's frame.
    pub spin: DVec3,
}

/// A rigid, massless link from the sphere's centre to a fixed point.
#[derive(Clone, Copy)]
pub struct Tether {
    pub anchor: DVec3,
    pub length: f64,
}

/// Pulls the sphere towards a target height.
#[derive(Clone, Copy)]
pub struct Controller {
    pub kp: f64,
    pub kd: f64,
}

#[derive(Clone, Copy)]
pub struct World {
    pub mass: f64,
    pub radius: f64,
    pub gravity: f64,
    /// A rate, in 1/s.
    pub damping: f64,
    /// A steady sideways force.
    pub push: f64,
    /// The restitution of the ground at y = 0, if there is one.
    pub ground: Option<f64>,
    pub tether: Option<Tether>,
    pub controller: Option<Controller>,
    pub normalise: bool,
}

pub const STAGES: [&str; 5] = ["Forces", "Damping", "Constraints", "Position", "Orientation"];

impl World {
    /// Takes a substep of length `h`, and shows `watch` the body after each stage.
    pub fn substep(&self, body: &mut Body, target: f64, h: f64, watch: &mut dyn FnMut(&Body)) {
        let (approach, kick) = (-body.velocity.y, h * self.acceleration(body, target));
        body.velocity += kick;
        watch(body);

        let drag = 1.0 + h * self.damping;
        body.velocity /= drag;
        body.spin /= drag;
        watch(body);

        if let Some(tether) = self.tether {
            tether.hold(body, h);
        }
        if let Some(restitution) = self.ground {
            // Reflecting the speed from before the kick keeps this substep's gravity out of the bounce.
            self.keep_above_ground(body, (restitution * approach.max(0.0) + kick.y) / drag, h);
        }
        watch(body);

        body.position += h * body.velocity;
        watch(body);

        let turn = DQuat::from_vec4((0.5 * h * body.spin).extend(0.0));
        body.orientation = body.orientation + turn * body.orientation;
        if self.normalise {
            body.orientation = body.orientation.normalize();
        }
        watch(body);
    }

    fn acceleration(&self, body: &Body, target: f64) -> DVec3 {
        let lift =
            self.controller.map_or(0.0, |pd| pd.kp * (target - body.position.y) - pd.kd * body.velocity.y);
        DVec3::new(self.push / self.mass, self.gravity + lift / self.mass, 0.0)
    }

    fn keep_above_ground(&self, body: &mut Body, rebound: f64, h: f64) {
        let landing = (self.radius - body.position.y) / h;
        if body.velocity.y < landing {
            body.velocity.y = rebound.max(landing);
            if let Some(tether) = self.tether {
                tether.hold_at_height(body, h);
            }
        }
    }

    /// Whether the controller's loop grows at this substep: the step matrix has an eigenvalue at or past −1.
    pub fn controller_grows(&self, h: f64) -> bool {
        let load = |pd: Controller| h * h * pd.kp + 2.0 * h * pd.kd;
        self.controller
            .is_some_and(|pd| load(pd) * (1.0 + 1e-9) >= 2.0 * self.mass * (2.0 + h * self.damping))
    }
}

impl Tether {
    /// Pulls along the link just hard enough that the move will end at the right distance.
    fn hold(self, body: &mut Body, h: f64) {
        let arm = body.position - self.anchor;
        let (along, free) = (arm.normalize_or(DVec3::X), arm + h * body.velocity);
        let across = free - free.dot(along) * along;
        let room = self.length * self.length - across.length_squared();
        // Too fast for any pull along the link to help: take the nearest point instead.
        let held =
            if room >= 0.0 { across + room.sqrt() * along } else { self.length * free.normalize_or(along) };
        body.velocity = (held - arm) / h;
    }

    /// The same once the ground has settled the height, which leaves only the sideways motion free.
    fn hold_at_height(self, body: &mut Body, h: f64) {
        let arm = body.position - self.anchor;
        let rise = (arm.y + h * body.velocity.y).max(-self.length).min(self.length);
        let reach = (self.length * self.length - rise * rise).sqrt().copysign(arm.x);
        body.velocity = (DVec3::new(reach, rise, 0.0) - arm) / h;
    }
}
