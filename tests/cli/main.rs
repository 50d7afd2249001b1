//! Drives the built `steplab` command.

mod code;
mod diagnose;
mod experiments;
mod grade;
mod reference;
mod released;

use std::io::Write;
use std::process::{Command, Stdio};

struct Output {
    status: i32,
    out: String,
    error: String,
}

impl Output {
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("no JSON: {}", self.error))
    }
}

fn steplab_reading(line: &str, input: &[u8]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_steplab"));
    command.args(line.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A command that refuses its arguments exits without reading.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Output { status: output.status.code().unwrap(), out, error }
}

fn steplab(line: &str) -> Output {
    steplab_reading(line, b"")
}
