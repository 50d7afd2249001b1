//! What a parameter is, and how its values are read and printed. Depends on nothing else in the crate.

pub mod format;
pub mod number;
mod param;
pub mod query;
mod settings;
mod slider;
pub mod text;

pub use param::{Choice, Kind, Param};
pub use settings::Settings;
pub use slider::Slider;
