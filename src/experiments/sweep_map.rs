//! A grid of real runs over timestep and stiffness, many at a time on SIMD lanes.

use crate::gather::Gather;
use crate::language::{Machine, Program, Stepper};
use crate::numerics::{Kernel, Lanes, Linear, Model, Pair, State, Undamped};
use wide::f64x2;

/// A run that reaches this multiple of its starting energy has exploded, and stops.
pub const CAP: f64 = 1e6;
const STEPS_BETWEEN_CHECKS: usize = 25;

/// Enough lanes to hide the latency of a step without spilling registers.
type Eight = Pair<Pair<f64x2>>;
/// Learner's code pays for each instruction once per bundle, so it takes a wider one.
type Sixteen = Pair<Eight>;
const WIDEST: usize = Sixteen::COUNT;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub peak_ratio: f64,
    pub final_ratio: f64,
}

/// Neighbouring cells of one row, part of the way through their runs.
struct Bundle {
    x: [f64; WIDEST],
    v: [f64; WIDEST],
    peak: [f64; WIDEST],
    steps: usize,
}

impl Bundle {
    const RELEASED: Bundle = Bundle { x: [1.0; WIDEST], v: [0.0; WIDEST], peak: [0.0; WIDEST], steps: 0 };
}

/// Steps a bundle up to step `goal`. Returns false if every lane passed the cap on the way.
struct Race<'a> {
    bundle: &'a mut Bundle,
    stiffness: f64,
    goal: usize,
}

impl<L: Lanes> Kernel<L> for Race<'_> {
    type Output = bool;

    #[inline(always)]
    fn run(self, mut step: impl FnMut(State<L>) -> State<L>) -> bool {
        let Race { bundle, stiffness, goal } = self;
        let spring = Undamped::new(L::from(stiffness));
        let (mut state, mut peak) =
            (State { x: L::load(&bundle.x), v: L::load(&bundle.v) }, L::load(&bundle.peak));
        let mut alive = true;
        while alive && bundle.steps < goal {
            let steps = STEPS_BETWEEN_CHECKS.min(goal - bundle.steps);
            for _ in 0..steps {
                state = step(state);
                peak = peak.raised_to(spring.scaled_energy(state));
            }
            bundle.steps += steps;
            alive = peak.any_below(2.0 * CAP * stiffness);
        }
        state.x.store(&mut bundle.x);
        state.v.store(&mut bundle.v);
        peak.store(&mut bundle.peak);
        alive
    }
}

fn race_code(program: &Program, model: &Model, dt: Sixteen, race: Race) -> bool {
    let (mut machine, mut done) = (Machine::new(program, model, dt), race.bundle.steps);
    let (restoring, damping) = (Sixteen::from(-model.k), Sixteen::from(model.c));
    race.run(
        #[inline(always)]
        |state| {
            done += 1;
            machine.step(
                state,
                || Sixteen::from((done - 1) as f64) * dt,
                #[inline(always)]
                |x, v| if model.c == 0.0 { restoring * *x } else { restoring * *x - damping * *v },
            )
        },
    )
}

pub struct Map {
    pub stepper: Stepper,
    pub model: Model,
    pub steps: usize,
    pub timesteps: Vec<f64>,
    pub stiffnesses: Vec<f64>,
    /// By stiffness, then by timestep. A row is empty until its turn.
    pub rows: Vec<Vec<Cell>>,
    /// The rows still to do, the next one last. They are spread out, so that a coarse picture comes first.
    queue: Vec<usize>,
    bundle: Bundle,
}

/// `size` points from `low` to `high`, evenly spaced on a logarithmic axis.
pub fn log_points((low, high): (f64, f64), size: usize) -> Vec<f64> {
    let point = |index: usize| low * ((high / low).ln() * index as f64 / (size - 1) as f64).exp();
    (0..size - 1).map(point).chain([high]).gather()
}

impl Map {
    pub fn new(
        stepper: Stepper,
        model: Model,
        steps: usize,
        timesteps: Vec<f64>,
        stiffnesses: Vec<f64>,
    ) -> Map {
        let size = stiffnesses.len();
        let spread = |index: usize| index.reverse_bits() >> (usize::BITS - size.next_power_of_two().ilog2());
        let queue = (0..size.next_power_of_two()).rev().map(spread).filter(|&row| row < size).gather();
        Map {
            stepper,
            model,
            steps,
            timesteps,
            stiffnesses,
            rows: vec![Vec::new(); size],
            queue,
            bundle: Bundle::RELEASED,
        }
    }

    pub fn progress(&self) -> f64 {
        1.0 - self.queue.len() as f64 / self.rows.len() as f64
    }

    pub fn advance(&mut self) {
        let mut budget = 2 * self.stepper.steps_per_slice();
        while let Some(&row) = self.queue.last().filter(|_| budget > 0) {
            let steps = budget.min(self.steps - self.bundle.steps);
            budget -= steps;
            let (lanes, alive) = self.race(row, self.bundle.steps + steps);
            if !alive || self.bundle.steps == self.steps {
                self.record(row, lanes);
            }
        }
    }

    /// Runs the next cells of `row`; returns how many, and whether any is still under the cap.
    fn race(&mut self, row: usize, goal: usize) -> (usize, bool) {
        let model = Model { k: self.stiffnesses[row], ..self.model };
        let first = self.rows[row].len();
        // Past the end of the row, the spare lanes repeat its last cell.
        let dts: [f64; WIDEST] =
            std::array::from_fn(|lane| self.timesteps[(first + lane).min(self.timesteps.len() - 1)]);
        let race = Race { bundle: &mut self.bundle, stiffness: model.k / model.m, goal };
        match &self.stepper {
            Stepper::BuiltIn(method) if model.c == 0.0 => (
                Eight::COUNT,
                method.drive(&Undamped::new(Eight::from(race.stiffness)), Eight::load(&dts), race),
            ),
            Stepper::BuiltIn(method) => {
                (Eight::COUNT, method.drive(&Linear::from(&model), Eight::load(&dts), race))
            }
            Stepper::Mine(program) => (WIDEST, race_code(program, &model, Sixteen::load(&dts), race)),
        }
    }

    fn record(&mut self, row: usize, lanes: usize) {
        let Bundle { x, v, peak, .. } = std::mem::replace(&mut self.bundle, Bundle::RELEASED);
        let (start, cells) = (self.stiffnesses[row] / self.model.m, &mut self.rows[row]);
        let missing = self.timesteps.len() - cells.len();
        cells.reserve_exact(missing);
        for lane in 0..lanes.min(missing) {
            let peak_ratio = (peak[lane] / start).max(1.0);
            let final_ratio = Undamped::new(start).scaled_energy(State { x: x[lane], v: v[lane] }) / start;
            let survived = peak_ratio < CAP && final_ratio.is_finite();
            cells.push(if survived {
                Cell { peak_ratio, final_ratio }
            } else {
                Cell { peak_ratio: CAP, final_ratio: CAP }
            });
        }
        if lanes >= missing {
            self.queue.pop();
        }
    }

    /// The finished cells, each with its timestep and stiffness.
    pub fn cells(&self) -> impl Iterator<Item = (f64, f64, Cell)> {
        let rows = self.rows.iter().zip(&self.stiffnesses);
        rows.flat_map(|(row, &k)| row.iter().zip(&self.timesteps).map(move |(&cell, &dt)| (dt, k, cell)))
    }

    /// The ω·dt that parts the exploded cells from the rest, if a single value does.
    pub fn edge(&self) -> Option<f64> {
        let (mut survived, mut exploded) = (0.0_f64, f64::INFINITY);
        for (dt, k, cell) in self.cells() {
            let z = (k / self.model.m).sqrt() * dt;
            if cell.peak_ratio < CAP {
                survived = survived.max(z);
            } else {
                exploded = exploded.min(z);
            }
        }
        (survived > 0.0 && exploded.is_finite() && survived < 1.02 * exploded)
            .then(|| (survived * exploded).sqrt())
    }
}
