//! What must hold for every experiment in the catalogue.

mod any_settings;
mod posted;
mod prose;
mod tables;
