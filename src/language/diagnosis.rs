//! Says what the learner really wrote, from its behaviour and never from its spelling.

use super::mistakes::{ORDERS, Variant};
use super::{Program, Stepper, measure, program::input};
use crate::numerics::{Linear, Method, Model, State};
use crate::params::format::{decimals, exact, near_one, rounded, short, times};
use std::rc::Rc;

/// The timestep at which the determinant is reported, on the spring with k = m = 1.
pub const SAMPLE_DT: f64 = 0.5;

#[derive(Clone, Copy)]
struct Probe {
    model: Model,
    start: State,
    dt: f64,
    t: f64,
}

const fn probe(m: f64, k: f64, dt: f64, x: f64, v: f64, t: f64) -> Probe {
    Probe { model: Model::spring(m, k), start: State { x, v }, dt, t }
}

/// The roundest come first, because the first that shows a difference is the one quoted.
const PROBES: [Probe; 9] = [
    probe(1.0, 1.0, SAMPLE_DT, 1.0, 0.0, 0.0),
    probe(2.0, 1.0, 0.5, 1.0, 0.0, 0.0),
    probe(2.0, 3.0, 0.1, 1.0, 0.5, 0.0),
    probe(0.37, 5.3, 0.21, -0.83, 1.7, 1.3),
    probe(7.9, 0.61, 1.9, 2.3, -0.47, 0.2),
    probe(0.013, 170.0, 0.0071, 0.029, 3.1, 11.0),
    probe(310.0, 2900.0, 0.43, -41.0, -97.0, 5.7),
    probe(1.7, 23.0, 0.77, 0.0, 1.3, 0.0),
    probe(3.3, 0.07, 0.013, -1.1, 0.59, 140.0),
];

pub struct Properties {
    pub determinant: f64,
    pub order: Option<f64>,
    /// The first ω·dt that grows: zero if all do, None if none does.
    pub limit: Option<f64>,
}

pub struct Diagnosis {
    pub correct: bool,
    pub matches: Option<Method>,
    pub sentence: String,
    /// Evidence and side remarks.
    pub notes: Vec<String>,
    /// None for a step that is not linear.
    pub properties: Option<Properties>,
}

type Step<'a> = &'a dyn Fn(&Model, State, f64) -> State;

/// Whether the program and `other` take the same step on every probe, once `adjust` has changed its model.
fn behaves_like(program: &Program, adjust: fn(Model) -> Model, other: Step) -> bool {
    PROBES.iter().all(|&Probe { model, start, dt, t }| {
        let model = adjust(model);
        program.step(&model, start, dt, t).agrees_with(other(&model, start, dt))
    })
}

fn is_method(program: &Program, method: Method, adjust: fn(Model) -> Model) -> bool {
    behaves_like(program, adjust, &|model, state, dt| method.step(&Linear::from(model), state, dt))
}

/// Judges the code as an answer for `asked`, or just describes it.
pub fn diagnose(program: &Rc<Program>, asked: Option<Method>) -> Diagnosis {
    let mine = Stepper::Mine(program.clone());
    let matches = Method::ALL.iter().copied().find(|&method| is_method(program, method, |model| model));
    let correct = asked.is_some() && matches == asked;
    let fault = PROBES
        .iter()
        .find_map(|probe| Some((program.fault(&probe.model, probe.start, probe.dt, probe.t)?, probe)));
    let mut notes = Vec::new();
    let sentence = match (fault, asked, matches) {
        (Some((fault, probe)), ..) => format!("The step cannot be taken with {}: {fault}.", describe(probe)),
        (None, Some(asked), _) if !correct => {
            let output = program.output();
            if output.x == input::X || output.v == input::V {
                notes.push(
                    "Only p and v carry over to the next step, so copy your new values into them.".into(),
                );
            }
            notes.extend(energy_comparison(&mine, asked));
            format!("{} {}", what_is_wrong(program, asked, matches), first_difference(program, asked))
        }
        (None, _, Some(method)) => {
            notes.extend(remarks(program, method));
            format!("{}This is {}.", if correct { "Correct. " } else { "" }, method.facts().label)
        }
        (None, _, None) if is_leapfrog(program) => LEAPFROG.into(),
        (None, _, None) => "This is none of the built-in methods.".into(),
    };
    // A step may be linear on the unit spring by accident.
    let stability =
        mine.stability(&Model::UNIT_SPRING).filter(|_| measure::is_linear(program, &Model::spring(2.0, 3.0)));
    let properties = stability.map(|stability| Properties {
        determinant: stability.matrix(SAMPLE_DT).determinant,
        order: measure::order(&mine),
        limit: stability.limit(),
    });
    Diagnosis { correct, matches, sentence, notes, properties }
}

fn what_is_wrong(program: &Program, asked: Method, matches: Option<Method>) -> String {
    let label = asked.facts().label;
    let steps = PROBES.map(|probe| program.step(&probe.model, probe.start, probe.dt, probe.t));
    let is_twin = |variant: &Variant| {
        PROBES
            .iter()
            .zip(steps)
            .rev()
            .all(|(probe, step)| variant.step(&probe.model, probe.start, probe.dt).agrees_with(step))
    };
    let faults = Variant::all().filter(is_twin).map(|variant| variant.faults(asked)).min_by_key(Vec::len);
    match (faults.filter(|_| ORDERS.contains(&asked)), matches) {
        (Some(faults), Some(method)) => {
            format!("{} What you wrote is {}.", faults.join(" "), method.facts().label)
        }
        (Some(faults), None) => faults.join(" "),
        (None, Some(method)) => format!("This is {}, and the task asks for {label}.", method.facts().label),
        _ if is_method(program, asked, |model| Model { m: 1.0, ..model }) => {
            format!("This is {label} only when m = 1. Check that every force is divided by m.")
        }
        _ if is_method(program, asked, |model| Model { k: 1.0, ..model })
            || is_method(program, asked, |model| Model { k: model.m, ..model }) =>
        {
            format!("This is {label} only for one stiffness. Take the acceleration from force(p) / m.")
        }
        _ if is_leapfrog(program) => format!("{LEAPFROG} The task asks for {label}."),
        _ => symptom(program)
            .map_or(format!("This is not {label}, nor any other built-in method."), String::from),
    }
}

const LEAPFROG: &str =
    "This is leapfrog, which moves p in two halves. The built-in Verlet updates v in two halves.";

fn is_leapfrog(program: &Program) -> bool {
    behaves_like(program, |model| model, &|model, State { x, v }, dt| {
        let middle = x + v * dt / 2.0;
        let v = v + model.force(middle, v) / model.m * dt;
        State { x: middle + v * dt / 2.0, v }
    })
}

/// What is wrong with the step whatever method it was meant to be.
fn symptom(program: &Program) -> Option<&'static str> {
    let Probe { model, start, dt, t } = PROBES[3];
    let [step, later, tiny] =
        [(dt, t), (dt, 2.0 * t), (1e-12, t)].map(|(dt, t)| program.step(&model, start, dt, t));
    Some(if step.x == start.x {
        "The position p is never updated."
    } else if step.v == start.v {
        "The velocity v is never updated."
    } else if step != later {
        "The step depends on t, which is the time since the start. The length of the step is dt."
    } else if step == tiny {
        "The step ignores dt. Use dt, not a number of your own."
    } else if tiny.distance(start) > 1e-6 {
        "Even a tiny dt changes the state a lot. Each update should add a rate times dt to the old value."
    } else {
        return None;
    })
}

fn describe(probe: &Probe) -> String {
    let [m, k, dt, x, v] = [probe.model.m, probe.model.k, probe.dt, probe.start.x, probe.start.v].map(exact);
    format!("m = {m}, k = {k} and dt = {dt}, from p = {x}, v = {v}")
}

fn first_difference(program: &Program, asked: Method) -> String {
    for probe in &PROBES {
        let mut state = probe.start;
        for done in 0..4 {
            let mine = program.step(&probe.model, state, probe.dt, probe.t + f64::from(done) * probe.dt);
            state = asked.step(&Linear::from(&probe.model), state, probe.dt);
            if !mine.agrees_with(state) {
                let show = |value: f64| {
                    if mine.distance(state) > 2e-3 { decimals(value, 3) } else { rounded(value, 12) }
                };
                let [x, v, right_x, right_v] = [mine.x, mine.v, state.x, state.v].map(show);
                let (setting, step) = (describe(probe), done + 1);
                return format!(
                    "With {setting}, the numbers part at step {step}: yours are p = {x}, v = {v}, and the right ones are p = {right_x}, v = {right_v}."
                );
            }
        }
    }
    String::new()
}

fn energy_comparison(mine: &Stepper, asked: Method) -> Option<String> {
    let model = Model::UNIT_SPRING;
    let gain = |stepper: &Stepper| {
        let mut stepping = stepper.on(&model, 0.1);
        let end = (0..100).fold(State::RELEASED, |state, done| stepping.step(state, f64::from(done) * 0.1));
        let ratio = model.energy(end) / model.energy(State::RELEASED);
        if ratio.is_finite() {
            format!("at {} its start", times(decimals(ratio, 3)))
        } else {
            "too large for a double".into()
        }
    };
    let (yours, right) = (gain(mine), gain(&Stepper::BuiltIn(asked)));
    (yours != right).then(|| {
        format!(
            "On k = m = 1, 100 steps of 0.1 s leave your energy {yours}; {} leaves it {right}.",
            asked.facts().label
        )
    })
}

fn remarks(program: &Program, method: Method) -> Option<String> {
    let damped = is_method(program, method, |model| Model { c: 0.3 * model.m, ..model });
    let falling = is_method(program, method, |model| Model { g: -9.81, ..model });
    let (setting, advice) = match (damped, falling) {
        (true, true) => return None,
        (false, true) => ("damping", "Check which velocity each force(p, v) is given."),
        (true, false) => ("gravity", "force(p) includes gravity already."),
        (false, false) => ("damping or gravity", "force(p) includes both, where −k·p has neither."),
    };
    Some(format!("Under {setting} it differs from the built-in method. {advice}"))
}

impl Diagnosis {
    pub fn properties_sentence(&self) -> String {
        let Some(Properties { determinant, order, limit }) = self.properties else {
            return "The step is not linear in p and v alone, so determinant, order and stability limit do not apply.".into();
        };
        let order = match order {
            Some(order) if order < 0.3 => "0 (a smaller step does not bring it closer)".into(),
            Some(order) => decimals(order, 1),
            None => "too high to measure".into(),
        };
        let limit = match limit {
            Some(0.0) => "grows at even the smallest timestep".into(),
            Some(limit) => format!("stable below ω·dt = {}", short(limit)),
            None => "stable at every timestep".into(),
        };
        format!(
            "Determinant {} (k = m = 1, dt = {SAMPLE_DT}); measured order {order}; {limit}.",
            near_one(determinant)
        )
    }
}
