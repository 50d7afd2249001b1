//! The RUN script: a few commands that set up a spring, step it and report.

mod parse;
mod run;

pub use parse::Script;
pub use run::ScriptRun;
