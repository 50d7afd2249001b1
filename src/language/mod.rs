//! People's code: reading it, running it, and finding out what it really does. Its outcomes hold no words.

pub mod clinic;
pub mod diagnosis;
mod flow;
pub mod formula;
pub mod listing;
pub mod machine;
pub mod quantity;
pub mod spelling;
pub mod syntax;

pub use machine::{Fault, Machine};
pub use syntax::Program;

#[cfg(test)]
mod tests;
