//! One step of a program, statement by statement, with the numbers written in.

use super::program::{Program, Register};
use crate::gather::Gather;
use crate::numerics::{Model, State};
use crate::params::format::rounded;

/// Each statement as written, with its arithmetic, such as "v = 0 + 0.5 × (−1) = −0.5".
pub fn walk(program: &Program, model: &Model, state: State, dt: f64, t: f64) -> Vec<(String, String)> {
    let (source, registers) = (&program.source, program.registers(model, state, dt, t));
    let value = |register: Register| registers[register as usize];
    let operand = |register: Register| match rounded(value(register), 4) {
        text if text.contains(['−', '×', ' ']) => format!("({text})"),
        text => text,
    };
    let worked = program.statements.iter().map(|statement| {
        let (mut expression, mut copied) = (String::new(), statement.expression.start);
        for (name, register) in &statement.reads {
            expression += &source[copied..name.start];
            let is_alone = expression.ends_with('(') && source[name.end..].starts_with([')', ',']);
            expression += &if is_alone { rounded(value(*register), 4) } else { operand(*register) };
            copied = name.end;
        }
        expression += &source[copied..statement.expression.end];
        expression = match statement.updates {
            Some(('+', before)) => format!("{} + {expression}", operand(before)),
            Some((sign, before)) => format!("{} {sign} ({expression})", operand(before)),
            None => expression,
        };
        let expression = expression.replace("**", "^").replace('*', "×").replace('-', "−");
        let (target, result) = (&source[statement.target.clone()], rounded(value(statement.result), 4));
        let arithmetic = if expression == result {
            format!("{target} = {result}")
        } else {
            format!("{target} = {expression} = {result}")
        };
        (source[statement.text.clone()].into(), arithmetic)
    });
    worked.gather()
}
