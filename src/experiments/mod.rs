//! The experiments. Each is one folder, and its `pub mod` line here puts it in the catalogue.

// The default comes first.
pub mod spring;

pub mod advisor;
pub mod chain;
pub mod checks;
pub mod clinic;
pub mod cloth;
pub mod engine;
pub mod exercise;
pub mod frames;
pub mod freefall;
pub mod orbit;
pub mod phase;
pub mod sweep;
pub mod trace;

mod common;

use crate::figure::Catalogue;

pub static CATALOGUE: Catalogue = Catalogue(&include!(concat!(env!("OUT_DIR"), "/catalogue.rs")));

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
