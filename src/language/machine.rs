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

/// Every register after one step, whether or not the result depends on it.
pub(super) fn evaluate_all<N: Number>(
    program: &Program,
    model: &Model,
    dt: N,
    state: State<N>,
    t: f64,
    force: &dyn Fn(&N, &N) -> N,
) -> Vec<N> {
    let mut registers = Vec::with_capacity(program.operations.len());
    for (index, operation) in program.operations.iter().enumerate() {
        registers.push(match *operation {
            Operation::Apply(operator, left, right) => {
                let (left, right): (&N, &N) = (&registers[left as usize], &registers[right as usize]);
                match operator {
                    Operator::Add => *left + *right,
                    Operator::Subtract => *left - *right,
                    Operator::Multiply => *left * *right,
                    Operator::Divide => *left / *right,
                    Operator::Force => force(left, right),
                }
            }
            Operation::Constant(value) => N::from(value),
            Operation::Input => match index as Register {
                input::X => state.x,
                input::V => state.v,
                input::DT => dt,
                input::M => N::from(model.m),
                input::K => N::from(model.k),
                input::C => N::from(model.c),
                input::G => N::from(model.g),
                _ => N::from(t),
            },
        });
    }
    registers
}

/// A program with its constants worked out, ready to take many steps.
///
/// It steps `COLUMNS` numbers side by side, which share the cost of decoding each instruction.
pub struct Machine<N, const COLUMNS: usize = 1> {
    registers: Vec<[N; COLUMNS]>,
    /// Only the operations that depend on the state or the time, and that the result needs.
    instructions: Vec<Instruction>,
    output: State<Register>,
    reads_time: bool,
}

impl<N: Number, const COLUMNS: usize> Machine<N, COLUMNS> {
    /// `dt` gives each column's timestep.
    #[inline(never)]
    pub fn new(program: &Program, model: &Model, dt: &dyn Fn(usize) -> N) -> Self {
        let mut registers = vec![[dt(0); COLUMNS]; program.operations.len()];
        for column in 0..COLUMNS {
            // Whatever involves the state or a force is worked out again at each step, so any will do here.
            let dt = dt(column);
            let values = evaluate_all(program, model, dt, State { x: dt, v: dt }, 0.0, &|x, _| *x);
            for (register, value) in registers.iter_mut().zip(&values) {
                register[column] = *value;
            }
        }
        let (instructions, reads_time) = per_step(program);
        Machine { registers, instructions, output: program.output(), reads_time }
    }

    /// Sets where a column's next step starts. `time` gives its time from its timestep.
    #[inline(always)]
    pub fn start(&mut self, column: usize, state: State<N>, time: impl FnOnce(N) -> N) {
        let registers = self.registers.as_mut_slice();
        registers[input::X as usize][column] = state.x;
        registers[input::V as usize][column] = state.v;
        if self.reads_time {
            registers[input::T as usize][column] = time(registers[input::DT as usize][column]);
        }
    }

    #[inline(always)]
    pub fn step(&mut self, force: impl Fn(N, N) -> N) {
        let registers = self.registers.as_mut_slice();
        for &Instruction { operator, left, right, result } in self.instructions.as_slice() {
            macro_rules! in_each_column {
                (|$a:ident, $b:ident| $value:expr) => {
                    for column in 0..COLUMNS {
                        let ($a, $b) = (registers[left as usize][column], registers[right as usize][column]);
                        registers[result as usize][column] = $value;
                    }
                };
            }
            match operator {
                Operator::Add => in_each_column!(|a, b| a + b),
                Operator::Subtract => in_each_column!(|a, b| a - b),
                Operator::Multiply => in_each_column!(|a, b| a * b),
                Operator::Divide => in_each_column!(|a, b| a / b),
                Operator::Force => in_each_column!(|x, v| force(x, v)),
            }
        }
    }

    /// Where a column's last step ended.
    #[inline(always)]
    pub fn end(&self, column: usize) -> State<N> {
        let registers = self.registers.as_slice();
        State { x: registers[self.output.x as usize][column], v: registers[self.output.v as usize][column] }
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
