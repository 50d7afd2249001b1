//! The traced steps as dots beside the exact curve.

use super::chart::gutter_for;
use super::scale::Scale;
use super::spring::{position_chart, position_reach, readout_at};
use super::{Layout, Painter, Picture, Point, Rect};
use crate::experiments::trace::{Column, Trace};
use crate::gather::Gather;

fn name(column: &Column) -> &'static str {
    if column.mistake.is_some() { "wrong" } else { column.run.stepper.id() }
}

impl Picture for Trace {
    fn height(&self, _: f64) -> f64 {
        190.0
    }

    fn draw(&self, painter: &mut Painter, area: Rect, frame: usize) -> Layout {
        // A mistake may have a start of its own, and with it an exact curve.
        let mut starts = self.columns.iter().filter_map(|column| column.run.state_at(0)).gather();
        starts.dedup();
        let exact = starts.iter().map(|&start| self.runs.exact_position(start)).gather();
        let (reach, done) = (position_reach(&self.runs), self.steps_at(frame));
        let curves = exact.iter().chain(self.columns.iter().map(|column| &column.run.position));
        let seen = curves.fold(exact[0].whole(), |seen, curve| seen.then(curve.whole()));
        let (up, gutter) = (
            Scale::linear(seen.low.max(-reach), seen.high.min(reach)),
            gutter_for(area, self.columns.iter().map(name)),
        );
        let chart = position_chart(painter, area, self.runs.duration(), up, &exact, gutter);
        let mut endings = Vec::new();
        for column in &self.columns {
            let (run, name) = (&column.run, name(column));
            let pen = painter.theme.pen(name);
            chart.series(painter, &run.position, 1.0, pen);
            for (t, span) in run.position.timed().filter(|_| run.total <= 60) {
                chart.dot(painter, (t, span.last), 3.5, pen.colour);
            }
            if !endings.contains(&(name, name, run.state.x)) {
                endings.push((name, name, run.state.x));
            }
        }
        chart.playhead(painter, done as f64 * self.runs.dt);
        chart.name_lines(painter, &endings);
        vec![chart].into()
    }

    fn readout(&self, _: usize, (t, _): Point) -> Vec<String> {
        readout_at(&self.columns.iter().map(|column| &column.run).gather(), t, false)
    }
}
