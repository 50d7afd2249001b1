//! For each method, the timesteps that are accurate, merely stable, and unstable; and the runs that show it.

use super::painter::{Align, Pen, text_width};
use super::scale::Scale;
use super::spring::TIME;
use super::theme::faded;
use super::{Chart, Layout, NARROW, Painter, Picture, Rect};
use crate::experiments::advisor::Advisor;
use crate::params::format::{percent, short};

const BAR_HEIGHT: f64 = 24.0;
const STABLE_OPACITY: f64 = 0.3;

impl Advisor {
    fn bars(&self, painter: &mut Painter, area: Rect) -> Chart {
        let frame = 1.0 / self.rate;
        let marks = self
            .advice
            .iter()
            .flat_map(|advice| [advice.limit, advice.accurate_run().map(|run| run.dt)])
            .flatten();
        let (low, high) =
            marks.filter(|&dt| dt > 0.0).fold((frame, frame), |(low, high), dt| (low.min(dt), high.max(dt)));
        let names = self.advice.iter().map(|advice| text_width(advice.stepper.id())).fold(0.0, f64::max);
        let chart = Chart::filling(
            area.inset(names + 16.0, 44.0, 14.0, 36.0),
            Scale::new(low / 4.0, high * 4.0, true),
            Scale::linear(0.0, 1.0),
            0.0,
        );
        let (plot, muted) = (chart.plot, painter.theme.colour("muted"));
        chart.horizontal_axis(painter, "timestep dt (s)");
        let mut left = area.left + 8.0;
        for (name, colour) in
            [("in tolerance", muted), ("stable", faded(muted, STABLE_OPACITY)), ("grows", faded(muted, 0.06))]
        {
            painter.block(Rect::new(left, area.top + 6.0, 18.0, 12.0), colour);
            painter.note(name, (left + 23.0, area.top + 12.0), Align::Left);
            left += text_width(name) + 36.0;
        }
        for (index, advice) in self.advice.iter().enumerate() {
            let (id, row) = (advice.stepper.id(), plot.cell(index, self.advice.len(), 1));
            let (bar, colour) =
                (Rect::new(row.left, row.centre().1 - 7.0, row.width(), 14.0), painter.theme.colour(id));
            let up_to = |dt: f64| Rect { right: plot.nearest((chart.across.pixel(dt), 0.0)).0, ..bar };
            painter.block(bar, faded(muted, 0.06));
            painter.block(
                up_to(advice.limit.unwrap_or(if advice.is_linear { f64::MAX } else { 0.0 })),
                faded(colour, STABLE_OPACITY),
            );
            // Thinner, because a method can be accurate for a while without being stable.
            painter.block(
                Rect {
                    top: bar.top + 3.0,
                    bottom: bar.bottom - 3.0,
                    ..up_to(advice.accurate_run().map_or(0.0, |run| run.dt))
                },
                colour,
            );
            painter.label(id, (row.left - 6.0, row.centre().1), Align::Right, id);
        }
        let x = chart.across.pixel(frame);
        painter.line(&[(x, plot.top - 4.0), (x, plot.bottom)], Pen::solid(painter.theme.colour("text"), 1.5));
        painter.label("one frame", (x.min(area.right - 36.0), plot.top - 12.0), Align::Centre, "text");
        chart
    }

    fn error_chart(&self, painter: &mut Painter, area: Rect) -> Chart {
        let tolerance = 100.0 * self.tolerance;
        let advice = self.featured();
        // Strong damping leaves nothing to see after the first moments.
        let last_error = advice.accurate_run().and_then(|run| {
            run.error.timed().filter(|(_, span)| span.reach() > 1e-3 * self.tolerance).last()
        });
        let chart = Chart::new(
            area,
            Scale::linear(
                0.0,
                last_error.map_or(self.duration, |(time, _)| {
                    (2.0 * time).max(self.duration / 16.0).min(self.duration)
                }),
            ),
            Scale::linear(-1.3 * tolerance, 1.3 * tolerance),
            0.0,
        );
        chart.axes(painter, "Energy error (%)", TIME);
        chart.stripe(painter, -tolerance, tolerance, faded(painter.theme.colour("muted"), 0.12));
        painter.note(
            &format!("within {}", percent(self.tolerance)),
            (chart.plot.left + 6.0, chart.plot.top + 8.0),
            Align::Left,
        );
        let id = advice.stepper.id();
        match advice.accurate_run() {
            Some(run) => {
                chart.series(painter, &run.error, 100.0, Pen::solid(painter.theme.colour(id), 1.5));
                painter.note(
                    &format!("dt = {} s", short(run.dt)),
                    (chart.plot.right, chart.plot.top - 14.0),
                    Align::Right,
                );
            }
            None => chart.remark(painter, "no such timestep"),
        }
        painter.label(id, (chart.plot.right, chart.plot.top + 8.0), Align::Right, id);
        chart
    }
}

impl Picture for Advisor {
    fn height(&self, width: f64) -> f64 {
        let bars = 84.0 + BAR_HEIGHT * self.advice.len() as f64;
        if width < NARROW { bars + 190.0 } else { bars.max(230.0) }
    }

    fn draw(&self, painter: &mut Painter, area: Rect, _: usize) -> Layout {
        let (bars, errors) =
            if area.width() < NARROW { area.cut_top(area.height() - 190.0) } else { area.split(0.56, false) };
        vec![self.bars(painter, bars), self.error_chart(painter, errors)].into()
    }
}
