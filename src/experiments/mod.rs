//! The experiments. Each is one folder, and its `pub mod` line here puts it in the catalogue.
//!
//! A feature is one of the browser's cores, so that a page fetches only the experiments that it may show.

// The default comes first.
pub mod spring;

#[cfg(any(feature = "lesson", feature = "clinic"))]
pub mod advisor;
#[cfg(feature = "student")]
pub mod assignment;
#[cfg(feature = "scenes")]
pub mod chain;
#[cfg(feature = "lesson")]
pub mod checks;
#[cfg(feature = "clinic")]
pub mod clinic;
#[cfg(feature = "scenes")]
pub mod cloth;
#[cfg(feature = "lesson")]
pub mod engine;
#[cfg(feature = "lesson")]
pub mod exercise;
#[cfg(feature = "scenes")]
pub mod frames;
#[cfg(feature = "lesson")]
pub mod freefall;
#[cfg(feature = "clinic")]
pub mod joint;
#[cfg(feature = "everything")]
pub mod kit;
#[cfg(feature = "scenes")]
pub mod orbit;
#[cfg(feature = "lesson")]
pub mod phase;
#[cfg(feature = "lesson")]
pub mod sweep;
#[cfg(feature = "lesson")]
pub mod trace;

mod common;

use crate::figure::Catalogue;

pub static CATALOGUE: Catalogue = Catalogue(&include!(concat!(env!("OUT_DIR"), "/catalogue.rs")));

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
