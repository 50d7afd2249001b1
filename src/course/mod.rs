//! What travels between a reader and a course: saved work, links, embed snippets, scores and the hand-in file.

pub mod hand_in;
pub mod link;
mod locker;
pub mod record;
mod satchel;
pub mod scorm;
mod shelf;
pub mod snippet;
pub mod storage;
pub mod student;

pub use satchel::{Course, Satchel};

#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
