//! Experiments as pictures, on any plotters backend. `chart` is the one guarded way from data to pixels.

mod advisor;
mod chart;
mod decimate;
mod engine;
mod exercise;
mod freefall;
mod geometry;
mod heatmap;
mod painter;
mod phase;
mod scale;
mod spring;
pub mod svg;
mod sweep;
pub mod theme;
mod trace;

pub use chart::Chart;
pub use geometry::{Point, Rect};
pub use painter::{Bitmap, Painter, SUBPIXELS, Sheet, paint};

use crate::experiments::{self, Definition, Experiment};
use crate::params::Settings;

/// Under this width, panels stack and labels move inside the plots.
const NARROW: f64 = 560.0;

/// Where things ended up, for the pointer and the keys.
#[derive(Default)]
pub struct Layout {
    pub charts: Vec<Chart>,
    pub handle: Option<Handle>,
}

/// Something that the reader can drag over the first `charts` charts.
pub struct Handle {
    pub at: Point,
    /// The parameters that its horizontal and vertical positions set.
    pub params: [&'static str; 2],
    pub charts: usize,
}

impl From<Vec<Chart>> for Layout {
    fn from(charts: Vec<Chart>) -> Self {
        Layout { charts, handle: None }
    }
}

pub trait Picture: Experiment + std::any::Any {
    /// The height that suits this width; zero if there is nothing to draw.
    fn height(&self, width: f64) -> f64;

    fn draw(&self, painter: &mut Painter, area: Rect, frame: usize) -> Layout;

    /// Lines that describe the point (x, y) of a chart, in that chart's units.
    fn readout(&self, _chart: usize, _at: Point) -> Vec<String> {
        Vec::new()
    }

    fn last_frame(&self) -> usize {
        self.timeline().map_or(0, |timeline| timeline.last_frame)
    }
}

pub fn start(definition: &Definition, settings: &Settings) -> Box<dyn Picture> {
    match definition.name {
        "freefall" => Box::new(experiments::freefall::Freefall::new(settings)),
        "sweep" => Box::new(experiments::sweep::Sweep::new(settings)),
        "trace" => Box::new(experiments::trace::Trace::new(settings)),
        "phase" => Box::new(experiments::phase::Phase::new(settings)),
        "engine" => Box::new(experiments::engine::Engine::new(settings)),
        "advisor" => Box::new(experiments::advisor::Advisor::new(settings)),
        "exercise" => Box::new(experiments::exercise::Exercise::new(settings)),
        "checks" => Box::new(experiments::checks::Checks::new(settings)),
        _ => Box::new(experiments::spring::Spring::new(settings)),
    }
}

/// Each check shows its run as a figure of its own.
impl Picture for experiments::checks::Checks {
    fn height(&self, _: f64) -> f64 {
        0.0
    }

    fn draw(&self, _: &mut Painter, _: Rect, _: usize) -> Layout {
        Layout::default()
    }
}

#[cfg(test)]
mod tests;
