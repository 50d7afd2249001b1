//! One face for the built-in methods and the learner's own.

use super::{MOST_OPERATIONS, Machine, Program, machine::evaluate_all, measure};
use crate::numerics::{
    Kernel, Linear, Method, Model, Pendulum, Rational, Stability, State, StepMatrix, Undamped,
};
use crate::params::{Choice, Kind, Param, format::short};
use std::rc::Rc;

pub const MINE: &str = "mine";

pub const METHOD_CHOICES: &[Choice] = &{
    let mut choices = [Choice { in_all: false, ..Choice::new(MINE, MINE) }; Method::ALL.len() + 1];
    let mut index = 0;
    while index < Method::ALL.len() {
        let facts = Method::ALL[index].facts();
        choices[index] = Choice { aliases: facts.aliases, ..Choice::new(facts.id, facts.id) };
        index += 1;
    }
    choices
};

pub const METHODS: Param =
    Param::new("methods", "Methods", Kind::SomeOf(METHOD_CHOICES)).shown("explicit,symplectic");
pub const CODE: Param = Param::new("code", "Code for mine", Kind::Text);

#[derive(Clone)]
pub enum Stepper {
    BuiltIn(Method),
    Mine(Rc<Program>),
}

impl Stepper {
    pub fn id(&self) -> &'static str {
        match self {
            Stepper::BuiltIn(method) => method.facts().id,
            Stepper::Mine(_) => MINE,
        }
    }

    pub fn label(&self) -> &'static str {
        match self {
            Stepper::BuiltIn(method) => method.facts().label,
            Stepper::Mine(_) => "your method",
        }
    }

    /// Roughly the operations in a step.
    pub fn cost(&self) -> usize {
        match self {
            Stepper::BuiltIn(_) => 8,
            Stepper::Mine(program) => program.cost().max(8),
        }
    }

    /// How many steps make one slice of work. It stays short even once a damped run has decayed into subnormal
    /// numbers, which are many times slower on some processors.
    pub fn steps_per_slice(&self) -> usize {
        (1 << 14) / self.cost() + 1
    }

    /// Refuses work on learner's code that would look like a hang.
    pub fn check_workload(&self, steps: f64) -> Result<(), String> {
        let operations = steps * self.cost() as f64;
        if matches!(self, Stepper::Mine(_)) && operations > MOST_OPERATIONS {
            let (needed, limit) = (short(operations), short(MOST_OPERATIONS));
            return Err(format!(
                "code: this would take {needed} operations, and the limit is {limit}. Use fewer steps or shorter code."
            ));
        }
        Ok(())
    }

    pub fn on(&self, model: &Model, dt: f64) -> Stepping {
        let rule = match self {
            Stepper::BuiltIn(method) => Rule::BuiltIn(*method),
            Stepper::Mine(program) => Rule::Mine(Machine::new(program, model, &|_| dt)),
        };
        Stepping { rule, model: *model, linear: model.into(), dt }
    }

    /// Why the learner's code cannot take this step; None for a built-in method.
    pub fn fault(&self, model: &Model, state: State, dt: f64, t: f64) -> Option<String> {
        let Stepper::Mine(program) = self else { return None };
        program.fault(model, state, dt, t)
    }

    /// The analysis of a step on the spring of `model`. None if the step is not linear.
    pub fn stability(&self, model: &Model) -> Option<Stability> {
        let model = Model { g: 0.0, pendulum: false, ..*model };
        if matches!(self, Stepper::Mine(program) if !measure::is_linear(program, &model)) {
            return None;
        }
        let mut step = |state: State<Rational>, dt: Rational| match self {
            Stepper::BuiltIn(method) => method.step(&Linear::from(&model), state, dt),
            Stepper::Mine(program) => {
                let (k, c) = (Rational::from(model.k), Rational::from(model.c));
                let registers = evaluate_all(program, &model, dt, state, 0.0, &|x, v| -(k * *x + c * *v));
                let output = program.output();
                State { x: registers[output.x as usize], v: registers[output.v as usize] }
            }
        };
        let stepper = self.clone();
        let matrix_at = move |dt: f64| {
            let mut stepping = stepper.on(&model, dt);
            StepMatrix::from_columns(
                stepping.step(State { x: 1.0, v: 0.0 }, 0.0),
                stepping.step(State { x: 0.0, v: 1.0 }, 0.0),
            )
        };
        Some(Stability::new(model.time_scale(), &mut step, Box::new(matrix_at)))
    }
}

enum Rule {
    BuiltIn(Method),
    Mine(Machine<f64>),
}

/// A stepper set to one model and one timestep.
pub struct Stepping {
    rule: Rule,
    model: Model,
    linear: Linear<f64>,
    dt: f64,
}

impl Stepping {
    pub fn step(&mut self, state: State, t: f64) -> State {
        let model = &self.model;
        match &mut self.rule {
            Rule::Mine(machine) => {
                machine.start(0, state, |_| t);
                machine.step(|x, v| model.force(x, v));
                machine.end(0)
            }
            Rule::BuiltIn(method) if model.pendulum => method.step(&Pendulum::from(model), state, self.dt),
            Rule::BuiltIn(method) => method.step(&self.linear, state, self.dt),
        }
    }

    /// Hands `kernel` the fastest form of the step, starting with step number `first`.
    pub fn drive<K: Kernel<f64>>(&mut self, first: usize, kernel: K) -> K::Output {
        let Model { c, g, pendulum, .. } = self.model;
        match self.rule {
            Rule::BuiltIn(method) if !pendulum && c == 0.0 && g == 0.0 => {
                method.drive(&Undamped::new(self.linear.stiffness), kernel)
            }
            Rule::BuiltIn(method) if !pendulum => method.drive(&self.linear, kernel),
            _ => {
                let mut done = first;
                kernel.run(|state, dt| {
                    done += 1;
                    self.step(state, (done - 1) as f64 * dt)
                })
            }
        }
    }
}
