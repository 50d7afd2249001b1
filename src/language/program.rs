//! The learner's code, compiled: a flat list of operations, each of which fills the register of its own index.

use super::{lexer::line_of, machine::evaluate_all, parser};
use crate::numerics::{Model, State};
use std::ops::Range;

pub type Register = u16;

/// The first registers, which the machine fills.
pub mod input {
    use super::Register;

    pub const X: Register = 0;
    pub const V: Register = 1;
    pub const T: Register = 2;
    pub const DT: Register = 3;
    pub const M: Register = 4;
    pub const K: Register = 5;
    pub const C: Register = 6;
    pub const G: Register = 7;
    pub const OMEGA: Register = 8;
    pub const COUNT: usize = 9;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Force,
}

#[derive(Clone, Copy)]
pub enum Operation {
    Input,
    Constant(f64),
    Apply(Operator, Register, Register),
}

pub struct Statement {
    /// In bytes of the source, as are the other ranges.
    pub text: Range<usize>,
    pub target: Range<usize>,
    /// For `v += …`, the operator and the register that held v.
    pub updates: Option<(char, Register)>,
    pub expression: Range<usize>,
    /// Each name that the expression reads, and the register it stood for.
    pub reads: Vec<(Range<usize>, Register)>,
    pub result: Register,
    /// The number of operations so far.
    pub operations: usize,
    /// Where x and v are once it has run.
    pub state: State<Register>,
}

pub struct Program {
    pub(super) source: String,
    pub(super) operations: Vec<Operation>,
    pub(super) statements: Vec<Statement>,
}

impl Program {
    /// The error gives the line, the column and what was expected.
    pub fn compile(code: &str) -> Result<Program, String> {
        parser::parse(code)
    }

    pub(super) fn output(&self) -> State<Register> {
        self.statements.last().map_or(State { x: input::X, v: input::V }, |last| last.state)
    }

    /// The operations in one step.
    pub fn cost(&self) -> usize {
        self.operations.len() - input::COUNT + 1
    }

    /// Every register after one step, whether or not the result depends on it.
    pub(super) fn registers(&self, model: &Model, state: State, dt: f64, t: f64) -> Vec<f64> {
        evaluate_all(self, model, dt, state, t, &|x, v| model.force(*x, *v))
    }

    pub fn step(&self, model: &Model, state: State, dt: f64, t: f64) -> State {
        let (registers, output) = (self.registers(model, state, dt, t), self.output());
        State { x: registers[output.x as usize], v: registers[output.v as usize] }
    }

    /// Why the step from `state` does not give finite numbers, such as "line 2 divides by zero".
    pub fn fault(&self, model: &Model, state: State, dt: f64, t: f64) -> Option<String> {
        let (registers, output) = (self.registers(model, state, dt, t), self.output());
        let is_broken = |register: &Register| !registers[*register as usize].is_finite();
        let mut culprit = [output.x, output.v].into_iter().find(is_broken)?;
        let mut cause = "overflows: its result is too large for a double";
        while let Operation::Apply(operator, left, right) = self.operations[culprit as usize] {
            if let Some(earlier) = [left, right].into_iter().find(is_broken) {
                culprit = earlier;
                continue;
            }
            if operator == Operator::Divide && registers[right as usize] == 0.0 {
                cause = "divides by zero";
            }
            break;
        }
        let statement = self.statements.iter().find(|statement| statement.operations > culprit as usize)?;
        Some(format!("line {} {cause}", line_of(&self.source, statement.text.start)))
    }
}
