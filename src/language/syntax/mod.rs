//! From text to a tree of statements, in any of the languages that people post their updates in.

mod assignments;
mod dialect;
mod error;
mod expression;
mod headers;
mod lexer;
mod outline;
mod parser;
pub(super) mod program;
pub(super) mod tree;

pub use dialect::Dialect;
pub use error::{Expected, Hint, Place, Problem, SyntaxError};
pub use parser::Source;
pub use program::Program;
