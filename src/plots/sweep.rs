//! The stability map with its marker, and the energy of the marked run.

use super::chart::MARGIN;
use super::painter::{Align, Pen};
use super::scale::Scale;
use super::spring::{TIME, draw_energy, energy_axes, readout_at};
use super::theme::{BLACK, WHITE, faded, opaque};
use super::{Chart, Handle, Layout, NARROW, Painter, Picture, Point, Rect, heatmap};
use crate::experiments::sweep::{CAP, Sweep};
use crate::gather::Gather;
use crate::params::format::{near_one, short, times};

const KEY_HEIGHT: f64 = 46.0;

/// Half a cell wider at each end than its points, so that each cell is centred on its run.
fn axis(points: &[f64]) -> Scale {
    let half_cell = (points[1] / points[0]).sqrt();
    Scale::new(points[0] / half_cell, points[points.len() - 1] * half_cell, true)
}

impl Picture for Sweep {
    fn height(&self, width: f64) -> f64 {
        if width < NARROW { (0.85 * width).min(380.0) + 240.0 } else { 430.0 }
    }

    fn draw(&self, painter: &mut Painter, area: Rect, _: usize) -> Layout {
        let (stacked, run) = (area.width() < NARROW, &self.marker.run);
        let (left, right) = area.split(if stacked { 0.67 } else { 0.58 }, stacked);
        let (upper, key) = left.cut_top(left.height() - KEY_HEIGHT);
        let map = Chart::new(upper, axis(&self.map.timesteps), axis(&self.map.stiffnesses), 0.0);
        map.axes(painter, "Stiffness k (N/m)", "timestep dt (s)");
        painter.bitmap(map.plot, &heatmap::bitmap(&self.map));
        heatmap::key(painter, key.inset(MARGIN, 0.0, 14.0, 0.0));

        // Both of these cross dark and bright cells, so each is drawn over a darker copy of itself.
        let boundary = self
            .boundary()
            .iter()
            .map(|&(k, limit)| (limit.filter(|&dt| dt > 0.0).unwrap_or(f64::NAN), k))
            .gather();
        map.line(painter, &boundary, Pen::solid(BLACK, 4.5));
        map.line(painter, &boundary, Pen { dashes: &[8.0, 5.0], ..Pen::solid(opaque(0x5ff2d6), 2.5) });
        let marked = map.point((run.dt, run.model.k));
        let at = map.plot.nearest(marked);
        let opacity = if at == marked { 1.0 } else { 0.4 };
        painter.ring(at, 8.0, Pen::solid(faded(BLACK, opacity), 5.0));
        painter.ring(at, 8.0, Pen::solid(faded(WHITE, opacity), 2.5));

        // An explosion is over in a few steps, which would be lost against the whole run.
        let explosion = run.energy.timed().find(|(_, span)| span.high > CAP * run.energy.first());
        let (until, width) = explosion.map_or((run.duration(), 1.0), |(time, _)| (1.2 * time, 2.0));
        let (energy, id) =
            (energy_axes(right, &[run], until.min(run.duration()), true, 0.0), run.stepper.id());
        energy.axes(painter, "E/E₀ at the marker", TIME);
        draw_energy(painter, &energy, run, Pen::solid(painter.theme.colour(id), width));
        painter.label(id, (energy.plot.right, energy.plot.top - 14.0), Align::Right, id);
        Layout { charts: vec![map, energy], handle: Some(Handle { at, params: ["dt", "k"], charts: 1 }) }
    }

    fn readout(&self, chart: usize, (across, up): Point) -> Vec<String> {
        if chart == 1 {
            return readout_at(&[&self.marker.run], across, true);
        }
        let nearest = |points: &[f64], value: f64| {
            (((value / points[0]).ln() / (points[1] / points[0]).ln()).round() as usize).min(points.len() - 1)
        };
        let (column, row) = (nearest(&self.map.timesteps, across), nearest(&self.map.stiffnesses, up));
        let mut lines = vec![format!(
            "dt = {} s, k = {} N/m",
            short(self.map.timesteps[column]),
            short(self.map.stiffnesses[row])
        )];
        lines.extend(self.map.rows[row].get(column).map(|cell| match cell.peak_ratio {
            CAP => "exploded".into(),
            peak => format!("peak {}, final {}", times(near_one(peak)), times(near_one(cell.final_ratio))),
        }));
        lines
    }
}
