//! Runs a `Program` on any number type.

use super::program::{Operation, Operator, Program, Register, input};
use crate::numerics::{Model, Number, State};

#[derive(Clone, Copy)]
struct Instruction {
    operator: Operator,
    left: Register,
    right: Register,
    result: Register,
}

/// A program with its constants worked out, ready to take many steps.
pub struct Machine<N> {
    registers: Vec<N>,
    /// Only the operations that depend on the state or the time, and that the result needs.
    instructions: Vec<Instruction>,
    output: State<Register>,
    reads_time: bool,
}

#[inline(always)]
fn apply<N: Number>(operator: Operator, left: &N, right: &N, force: impl Fn(&N, &N) -> N) -> N {
    match operator {
        Operator::Add => *left + *right,
        Operator::Subtract => *left - *right,
        Operator::Multiply => *left * *right,
        Operator::Divide => *left / *right,
        Operator::Force => force(left, right),
    }
}

impl<N: Number> Machine<N> {
    /// Every register after one step, whether or not the result depends on it.
    pub(super) fn evaluate_all(
        program: &Program,
        model: &Model,
        dt: N,
        state: State<N>,
        t: f64,
        force: &dyn Fn(&N, &N) -> N,
    ) -> Vec<N> {
        let mut registers = Vec::with_capacity(program.operations.len());
        registers.extend([state.x, state.v, t.into(), dt]);
        registers.extend([model.m, model.k, model.c, model.g].map(N::from));
        for operation in &program.operations[input::COUNT..] {
            registers.push(match *operation {
                Operation::Apply(operator, left, right) => {
                    apply(operator, &registers[left as usize], &registers[right as usize], force)
                }
                Operation::Constant(value) => value.into(),
                Operation::Input => 0.0.into(),
            });
        }
        registers
    }

    pub fn new(program: &Program, model: &Model, dt: N) -> Self {
        // Whatever involves the state or a force is worked out again at each step, so any will do here.
        let registers = Self::evaluate_all(program, model, dt, State { x: dt, v: dt }, 0.0, &|x, _| *x);
        let (instructions, reads_time) = per_step(program);
        Machine { registers, instructions, output: program.output(), reads_time }
    }

    #[inline(always)]
    pub fn step(
        &mut self,
        state: State<N>,
        time: impl FnOnce() -> N,
        force: impl Fn(&N, &N) -> N,
    ) -> State<N> {
        let registers = &mut self.registers[..];
        registers[input::X as usize] = state.x;
        registers[input::V as usize] = state.v;
        if self.reads_time {
            registers[input::T as usize] = time();
        }
        for &Instruction { operator, left, right, result } in &self.instructions {
            registers[result as usize] =
                apply(operator, &registers[left as usize], &registers[right as usize], &force);
        }
        State { x: registers[self.output.x as usize], v: registers[self.output.v as usize] }
    }
}

/// The instructions of a step, and whether they read the time.
fn per_step(program: &Program) -> (Vec<Instruction>, bool) {
    let mut varies = vec![false; program.operations.len()];
    let mut needed = varies.clone();
    varies[..=input::T as usize].fill(true);
    let mut instructions = Vec::new();
    for (result, operation) in program.operations.iter().enumerate() {
        if let Operation::Apply(operator, left, right) = *operation
            && (operator == Operator::Force || varies[left as usize] || varies[right as usize])
        {
            varies[result] = true;
            instructions.push(Instruction { operator, left, right, result: result as Register });
        }
    }
    let output = program.output();
    (needed[output.x as usize], needed[output.v as usize]) = (true, true);
    for instruction in instructions.iter().rev() {
        if needed[instruction.result as usize] {
            (needed[instruction.left as usize], needed[instruction.right as usize]) = (true, true);
        }
    }
    instructions.retain(|instruction| needed[instruction.result as usize]);
    (instructions, needed[input::T as usize])
}
