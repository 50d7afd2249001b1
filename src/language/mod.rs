//! The learner's code and the RUN script: reading, running and diagnosing them.

pub mod diagnosis;
mod lexer;
mod machine;
mod measure;
mod mistakes;
mod parser;
mod program;
mod schedule;
pub mod script;
mod stepper;
pub mod walkthrough;

pub use machine::Machine;
pub use program::Program;
pub use stepper::{CODE, METHOD_CHOICES, METHODS, MINE, Stepper, Stepping};

/// The most operations of learner's code that one run or script may execute: about a minute's work.
const MOST_OPERATIONS: f64 = 2e10;

#[cfg(test)]
mod tests;
