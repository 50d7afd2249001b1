//! Runs a script in short slices.

use super::parse::{Command, Script};
use crate::gather::Gather;
use crate::language::{METHODS, MINE, Stepper};
use crate::numerics::{Method, Model, State};
use crate::params::format::fixed;

struct Track {
    id: String,
    stepper: Stepper,
    state: State,
    /// Why it stopped early.
    stopped: Option<String>,
}

pub struct ScriptRun {
    script: Script,
    next: usize,
    /// Steps taken of the RUN at `next`, and since the last STATE.
    steps_in_run: usize,
    steps_since_state: usize,
    time: f64,
    model: Model,
    /// Fixed by the first RUN after a STATE, so that MASS and SPRING may stand on either side of it.
    baseline: Option<f64>,
    /// Every method that the script reports anywhere. They all take every step.
    tracks: Vec<Track>,
    reported: String,
    has_mine: bool,
}

impl ScriptRun {
    /// `code` holds learner's code under the ids it stands in for; `mine` adds a line to every report.
    pub fn new(script: Script, code: &[(&str, Stepper)]) -> Result<Self, String> {
        let has_mine = code.iter().any(|entry| entry.0 == MINE);
        let chosen = script.commands.iter().filter_map(|command| {
            if let Command::Methods(ids) = command { Some(ids.as_str()) } else { None }
        });
        let mut tracks: Vec<Track> = Vec::new();
        for id in chosen
            .chain([METHODS.default])
            .flat_map(|ids| ids.split_terminator(','))
            .chain(has_mine.then_some(MINE))
        {
            if tracks.iter().all(|track| track.id != id) {
                let written = code.iter().find(|entry| entry.0 == id).map(|entry| entry.1.clone());
                let stepper = written
                    .or(Method::with_id(id).map(Stepper::BuiltIn))
                    .ok_or("METHODS names mine, but no code was given for it.")?;
                stepper.check_workload(script.steps)?;
                tracks.push(Track { id: id.into(), stepper, state: State::RELEASED, stopped: None });
            }
        }
        let (model, reported) = (Model::UNIT_SPRING, METHODS.default.into());
        Ok(ScriptRun {
            script,
            next: 0,
            steps_in_run: 0,
            steps_since_state: 0,
            time: 0.0,
            model,
            baseline: None,
            tracks,
            reported,
            has_mine,
        })
    }

    pub fn progress(&self) -> f64 {
        let within = match self.script.commands.get(self.next) {
            Some(Command::Run { steps, .. }) => self.steps_in_run as f64 / (*steps + 1) as f64,
            _ => 0.0,
        };
        (self.next as f64 + within) / self.script.commands.len() as f64
    }

    /// Carries out one command, or a slice of a long RUN, and returns the lines that it prints.
    pub fn advance(&mut self) -> Vec<String> {
        let Some(command) = self.script.commands.get(self.next) else { return Vec::new() };
        self.next += 1;
        match *command {
            Command::Mass(m) => self.model.m = m,
            Command::Spring(k) => self.model.k = k,
            Command::Damping(c) => self.model.c = c,
            Command::Gravity(g) => self.model.g = g,
            Command::Methods(ref ids) => self.reported = ids.clone(),
            Command::State(state) => {
                (self.baseline, self.time, self.steps_since_state) = (None, 0.0, 0);
                for track in &mut self.tracks {
                    (track.state, track.stopped) = (state, None);
                }
            }
            Command::Run { dt, steps } => self.run(dt, steps),
            Command::Report => return self.report(),
        }
        Vec::new()
    }

    fn run(&mut self, dt: f64, steps: usize) {
        let model = self.model;
        self.baseline.get_or_insert(model.energy(self.tracks[0].state));
        let slice = self
            .tracks
            .iter()
            .map(|track| track.stepper.steps_per_slice())
            .fold(steps - self.steps_in_run, usize::min);
        for track in self.tracks.iter_mut().filter(|track| track.stopped.is_none()) {
            let mut stepping = track.stepper.on(&model, dt);
            for done in 0..slice {
                let t = self.time + (self.steps_in_run + done) as f64 * dt;
                let next = stepping.step(track.state, t);
                if !model.energy(next).is_finite() {
                    let cause = track
                        .stepper
                        .fault(&model, track.state, dt, t)
                        .unwrap_or("the energy overflows".into());
                    track.stopped =
                        Some(format!(" (stopped after step {}: {cause})", self.steps_since_state + done));
                    break;
                }
                track.state = next;
            }
        }
        self.steps_since_state += slice;
        self.steps_in_run += slice;
        if self.steps_in_run < steps {
            self.next -= 1;
        } else {
            self.time += steps as f64 * dt;
            self.steps_in_run = 0;
        }
    }

    fn report(&self) -> Vec<String> {
        let adds_mine = self.has_mine && !self.reported.contains(MINE);
        let ids = self.reported.split(',').chain(adds_mine.then_some(MINE));
        let line = |track: &Track| {
            let energy = self.model.energy(track.state);
            let baseline = self.baseline.unwrap_or(energy);
            // A finite state can still overflow here, over a small baseline or under a later MASS or SPRING.
            let shown = |value: f64| if value.is_finite() { fixed(value, 3) } else { "overflow".into() };
            let ratio = if baseline == 0.0 { "n/a".into() } else { shown(energy / baseline) };
            let [x, v, energy] = [track.state.x, track.state.v, energy].map(shown);
            format!(
                "{} x={x} v={v} E={energy} ratio={ratio}{}",
                track.id,
                track.stopped.as_deref().unwrap_or("")
            )
        };
        ids.filter_map(|id| self.tracks.iter().find(|track| track.id == id)).map(line).gather()
    }
}
