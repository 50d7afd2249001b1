mod authoring;
mod grading;
mod marking;

use crate::experiments::CATALOGUE;
use crate::homework::Assignment;

const ASSIGNMENT: &str = include_str!("../../../../tests/stored/assignment-1.txt");

fn read(text: &str) -> Assignment {
    Assignment::read(text, CATALOGUE).unwrap_or_else(|cause| panic!("{cause}"))
}
