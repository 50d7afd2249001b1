//! Assignments: their file, each student's numbers, marking by running the experiments, the hand-in, and a class's grades.

mod assignment;
pub mod audit;
pub mod document;
#[cfg(feature = "everything")]
pub mod grading;
pub mod hand_in;
mod marking;
pub mod paper;
mod scope;
pub mod shipped;
mod task;
mod variation;

pub use assignment::Assignment;
pub use scope::values_of_runs;

#[cfg(test)]
pub mod testing;
