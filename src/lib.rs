//! The core of steplab, a lesson on why simulations blow up and how to choose a timestep.
//!
//! The product is the page and the command line. The only public item is the latter's entry point.

// Each build uses only part of the shared modules. The whole core uses the most, so its build finds the dead code.
#![cfg_attr(not(all(target_arch = "wasm32", feature = "everything")), allow(dead_code, unused_imports))]

mod course;
mod drawing;
mod experiments;
mod figure;
mod homework;
mod language;
mod numerics;
mod page;
mod settings;
mod simulation;
mod text;

#[cfg(not(target_arch = "wasm32"))]
mod cli;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(any(test, fuzzing))]
pub mod fuzz;
#[cfg(test)]
mod testing;

#[cfg(not(target_arch = "wasm32"))]
pub use cli::run;
