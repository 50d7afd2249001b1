//! The `steplab` command.

mod arguments;
mod experiment;
mod files;
mod grading;
mod reference;

use crate::experiments::Definition;
use crate::experiments::claims::{CARDS, PROSE, Verification};
use clap::ArgMatches;
use std::ffi::OsString;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

enum Failure {
    BadInput(String),
    Output(io::Error),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Failure::BadInput(message)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Failure::Output(error)
    }
}

/// False for a failed claim or wrong code.
type Outcome = Result<bool, Failure>;

/// Runs the command line, whose first word is the program's name.
///
/// The status is 0 for success, 1 for a failed claim or wrong code, and 2 for bad input.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let matches = match arguments::command().try_get_matches_from(arguments) {
        Ok(matches) => matches,
        Err(error) => {
            let _ = error.print();
            return ExitCode::from(if error.use_stderr() { 2 } else { 0 });
        }
    };
    let mut out = BufWriter::new(io::stdout().lock());
    let outcome = dispatch(&matches, &mut out).and_then(|succeeded| Ok(out.flush().map(|()| succeeded)?));
    let message = match outcome {
        Ok(succeeded) => return ExitCode::from(u8::from(!succeeded)),
        // Whoever was reading, `head` perhaps, has seen enough.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) => format!("cannot write the output: {error}"),
        Err(Failure::BadInput(message)) => message,
    };
    let _ = writeln!(io::stderr(), "steplab: {message}");
    ExitCode::from(2)
}

fn dispatch(matches: &ArgMatches, out: &mut dyn Write) -> Outcome {
    match matches.subcommand() {
        Some(("verify", matches)) => verify(matches.get_flag("quick"), out),
        Some(("run", matches)) => grading::run_script(matches, out),
        Some(("check", matches)) => grading::check(matches, out),
        Some(("parameters", _)) | None => {
            Ok(out.write_all(reference::markdown().as_bytes()).map(|()| true)?)
        }
        Some((name, matches)) => experiment::run(Definition::named(name)?, matches, out),
    }
}

fn verify(quick: bool, out: &mut dyn Write) -> Outcome {
    let mut verification = Verification::new(CARDS.iter().chain(PROSE).collect(), quick);
    while !verification.is_finished() {
        verification.advance();
    }
    for (claim, finding) in verification.claims.iter().zip(&verification.findings) {
        let mark = if finding.holds { "ok  " } else { "FAIL" };
        writeln!(out, "{mark} {:26} {} (measured {})", claim.id, claim.statement(), finding.measured)?;
    }
    let held = verification.findings.iter().filter(|finding| finding.holds).count();
    writeln!(out, "{held} of {} claims hold", verification.claims.len())?;
    Ok(held == verification.claims.len())
}
