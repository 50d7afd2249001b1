//! Reads a script, one command a line.

use crate::gather::Gather;
use crate::language::METHODS;
use crate::numerics::State;
use crate::params::text::{nearest, normalised, quoted};
use crate::params::{Param, Slider};

const MOST_BYTES: usize = 1 << 20;
const MOST_STEPS: f64 = 1e8;

const fn argument(name: &'static str, unit: &'static str, low: f64, high: f64) -> Param {
    Param::number(name, name, unit, (low, high), Slider::Linear(low, high, 1.0))
}

const STEPS: Param = Param::whole("steps", "steps", (0.0, MOST_STEPS), Slider::Linear(0.0, MOST_STEPS, 1.0));

/// A command's word, its arguments, and what it makes of their values.
type Form = (&'static str, &'static [Param], fn(&[f64]) -> Command);

const FORMS: [Form; 7] = [
    ("MASS", &[argument("m", "kg", 1e-9, 1e9)], |values| Command::Mass(values[0])),
    ("SPRING", &[argument("k", "N/m", 0.0, 1e9)], |values| Command::Spring(values[0])),
    ("DAMPING", &[argument("c", "N·s/m", 0.0, 1e9)], |values| Command::Damping(values[0])),
    ("GRAVITY", &[argument("g", "m/s²", -1e9, 1e9)], |values| Command::Gravity(values[0])),
    ("STATE", &[argument("x", "m", -1e9, 1e9), argument("v", "m/s", -1e9, 1e9)], |values| {
        Command::State(State { x: values[0], v: values[1] })
    }),
    ("RUN", &[argument("dt", "s", 1e-7, 10.0), STEPS], |values| Command::Run {
        dt: values[0],
        steps: values[1] as usize,
    }),
    ("REPORT", &[], |_| Command::Report),
];

#[derive(Clone)]
pub enum Command {
    Mass(f64),
    Spring(f64),
    Damping(f64),
    Gravity(f64),
    State(State),
    Run {
        dt: f64,
        steps: usize,
    },
    /// Method ids, separated by commas.
    Methods(String),
    Report,
}

#[derive(Clone)]
pub struct Script {
    pub(super) commands: Vec<Command>,
    pub(super) steps: f64,
}

impl Script {
    /// The error gives the line, the column and the cause.
    pub fn parse(text: &str) -> Result<Script, String> {
        if text.len() > MOST_BYTES {
            return Err("The script is longer than the limit of 1 MB.".into());
        }
        let mut script = Script { commands: Vec::new(), steps: 0.0 };
        for (index, line) in normalised(text).lines().enumerate() {
            let line = line.split('#').next().unwrap_or("").trim_end();
            let located = |(offset, message): Failure| {
                format!("Line {}, column {}: {message}", index + 1, line[..offset].chars().count() + 1)
            };
            let Some(command) = command(line).map_err(located)? else { continue };
            if let Command::Run { steps, .. } = command {
                script.steps += steps as f64;
                if script.steps > MOST_STEPS {
                    return Err(located((
                        0,
                        "the script passes the limit of 100 million steps in all.".into(),
                    )));
                }
            }
            script.commands.push(command);
        }
        script.commands.push(Command::Report);
        Ok(script)
    }

    /// The same script with `method` left out of every report.
    pub fn without(&self, method: &str) -> Script {
        let mut script = self.clone();
        for command in &mut script.commands {
            if let Command::Methods(ids) = command {
                *ids = ids.split(',').filter(|id| *id != method).gather().join(",");
            }
        }
        script
    }
}

/// A byte offset in the line, and the cause.
type Failure = (usize, String);

fn command(line: &str) -> Result<Option<Command>, Failure> {
    let words = words(line);
    let Some((&(offset, word), arguments)) = words.split_first() else { return Ok(None) };
    let word = word.split_whitespace().next().unwrap_or(word);
    let rest = offset + word.len();
    if word.eq_ignore_ascii_case("METHODS") {
        return METHODS
            .read(&line[rest..])
            .map(|(ids, _)| Some(Command::Methods(ids)))
            .map_err(|cause| (rest, cause));
    }
    let Some(&(name, params, make)) = FORMS.iter().find(|form| form.0.eq_ignore_ascii_case(word)) else {
        let names = FORMS.iter().map(|form| form.0).chain(["METHODS"]).gather();
        return Err((
            offset,
            format!(
                "{} is not a command. Did you mean {}?",
                quoted(word),
                nearest(word, &names).unwrap_or("RUN")
            ),
        ));
    };
    if arguments.len() != params.len() {
        let usage = [name].into_iter().chain(params.iter().map(|param| param.name)).gather();
        let offset = arguments.get(params.len()).map_or(line.len(), |extra| extra.0);
        return Err((offset, format!("expected “{}”, but found {}.", usage.join(" "), quoted(line.trim()))));
    }
    let read = |(param, &(offset, text)): (&Param, &(usize, &str))| {
        param.read(text).map(|value| value.1).map_err(|cause| (offset, cause))
    };
    let values: Result<Vec<_>, _> = params.iter().zip(arguments).map(read).collect();
    Ok(Some(make(&values?)))
}

/// The words and where they start. A unit stays with the number before it, so "50 ms" is one word.
fn words(line: &str) -> Vec<(usize, &str)> {
    let mut words: Vec<(usize, &str)> = Vec::new();
    for word in line.split_whitespace() {
        let start = word.as_ptr().addr() - line.as_ptr().addr();
        let is_unit = ["s", "ms", "kg", "m", "m/s", "N/m"].contains(&word);
        match &mut words[..] {
            [_, .., last] if is_unit => last.1 = &line[last.0..start + word.len()],
            _ => words.push((start, word)),
        }
    }
    words
}
