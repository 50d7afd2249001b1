//! The masses, their positions and their energies. Other figures borrow the energy chart.

use super::chart::{MARGIN, gutter_for};
use super::painter::{Align, Pen};
use super::scale::Scale;
use super::theme::faded;
use super::{Chart, Layout, NARROW, Painter, Picture, Point, Rect};
use crate::experiments::spring::Spring;
use crate::experiments::{Run, Series, SpringRuns, sweep::CAP};
use crate::gather::Gather;
use crate::params::format::{near_one, rounded};

const TRACK_HEIGHT: f64 = 22.0;
pub const TIME: &str = "time (s)";

/// E/E₀ against time, fitted to the runs, with nothing drawn in it yet.
pub fn energy_axes(area: Rect, runs: &[&Run], until: f64, log: bool, gutter: f64) -> Chart {
    let ratios = runs.iter().filter_map(|run| run.ratios());
    let (low, high) =
        ratios.fold((1.0_f64, 1.0_f64), |(low, high), ratios| (low.min(ratios.low), high.max(ratios.high)));
    // An explosion is cut off, so that the other methods stay readable.
    let up = Scale::new(low.max(1.0 / CAP), high.min(if log { CAP } else { 100.0 }), log).padded();
    Chart::new(area, Scale::linear(0.0, until), up, gutter)
}

pub fn draw_energy(painter: &mut Painter, chart: &Chart, run: &Run, pen: Pen) {
    chart.series(painter, &run.energy, run.energy.first().recip(), pen);
}

fn energy_chart(painter: &mut Painter, area: Rect, spring: &Spring, gutter: f64, now: f64) -> Chart {
    let runs = spring.runs.runs();
    let chart = energy_axes(area, &runs, spring.runs.duration(), spring.log_energy, gutter);
    chart.axes(painter, "Energy E/E₀", TIME);
    if !spring.runs.has_energy() {
        chart.remark(painter, "n/a: there is no starting energy");
        return chart;
    }
    let exact = spring.runs.exact_energy();
    chart.series(painter, &exact, exact.first().recip(), painter.theme.exact_pen());
    let mut endings = Vec::new();
    for run in runs {
        let id = run.stepper.id();
        draw_energy(painter, &chart, run, painter.theme.pen(id));
        endings.push((id, id, run.ratios().map_or(1.0, |ratios| ratios.last)));
    }
    chart.playhead(painter, now);
    chart.name_lines(painter, &endings);
    chart
}

/// How far the position axis reaches: to the widest swing that has not exploded.
pub fn position_reach(runs: &SpringRuns) -> f64 {
    let exact = runs.reach(runs.start);
    let swing = |run: &&Run| run.position.whole().reach();
    runs.runs()
        .iter()
        .map(swing)
        .map(|swing| if swing > 8.0 * exact { 3.0 * exact } else { swing })
        .fold(exact, f64::max)
}

pub fn position_chart(
    painter: &mut Painter,
    area: Rect,
    duration: f64,
    up: Scale,
    exact: &[Series],
    gutter: f64,
) -> Chart {
    let chart = Chart::new(area, Scale::linear(0.0, duration), up.padded(), gutter);
    chart.axes(painter, "Position x (m)", TIME);
    exact.iter().for_each(|curve| chart.series(painter, curve, 1.0, painter.theme.exact_pen()));
    let key = (chart.plot.right - 40.0, chart.plot.top - 14.0);
    painter.line(&[(key.0 - 20.0, key.1), key], painter.theme.exact_pen());
    painter.note("exact", (key.0 + 6.0, key.1), Align::Left);
    chart
}

fn masses(painter: &mut Painter, area: Rect, runs: &SpringRuns, reach: f64, gutter: f64, frame: usize) {
    let wall = if gutter > 0.0 { MARGIN } else { area.left + 4.0 };
    let end = area.right - gutter.max(96.0);
    let (track, muted) =
        (Scale::linear(-reach, reach).onto(wall + 26.0, end - 10.0), painter.theme.colour("muted"));
    let place = |x: f64| track.pixel(x).max(wall + 10.0).min(end - 8.0);
    let exact = place(runs.exact_at(frame as f64 * runs.dt).x);
    painter.block(Rect::new(exact - 11.0, area.top, 22.0, area.height()), faded(muted, 0.16));
    painter.block(Rect::new(wall - 2.0, area.top, 2.0, area.height()), muted);
    for (index, run) in runs.runs().into_iter().enumerate() {
        let (id, y) =
            (run.stepper.id(), area.top + (index as f64 + 0.5) * area.height() / runs.each.len() as f64);
        let (position, colour) = (run.state_at(frame).unwrap_or(run.state).x, painter.theme.colour(id));
        let x = place(position);
        let zigzag = |turn: i32| {
            (
                wall + (x - 8.0 - wall) * f64::from(turn) / 24.0,
                y + if (2..23).contains(&turn) { f64::from(turn % 2 * 8 - 4) } else { 0.0 },
            )
        };
        painter.line(&(0..=24).map(zigzag).gather(), Pen::solid(faded(muted, 0.8), 1.0));
        let is_in_view = (track.pixel(position) - x).abs() < 1.0;
        if is_in_view {
            painter.block(Rect::new(x - 8.0, y - 8.0, 16.0, 16.0), colour);
        } else {
            let point = 8.0_f64.copysign(position);
            painter.polygon(&[(x - point, y - 8.0), (x + point, y), (x - point, y + 8.0)], colour);
        }
        painter.label(id, (end + 6.0, y), Align::Left, id);
    }
}

impl Picture for Spring {
    fn height(&self, width: f64) -> f64 {
        TRACK_HEIGHT * self.runs.each.len() as f64 + if width < NARROW { 340.0 } else { 380.0 }
    }

    fn draw(&self, painter: &mut Painter, area: Rect, frame: usize) -> Layout {
        let runs = &self.runs;
        let (gutter, reach, now) = (
            gutter_for(area, runs.runs().iter().map(|run| run.stepper.id())),
            position_reach(runs),
            frame as f64 * runs.dt,
        );
        let (strip, rest) = area.cut_top(TRACK_HEIGHT * runs.each.len() as f64 + 12.0);
        let (upper, lower) = rest.split(0.5, true);
        masses(painter, strip.inset(0.0, 4.0, 0.0, 8.0), runs, reach, gutter, frame);
        let position = position_chart(
            painter,
            upper,
            runs.duration(),
            Scale::linear(-reach, reach),
            &[runs.exact_position(runs.start)],
            gutter,
        );
        for run in runs.runs() {
            position.series(painter, &run.position, 1.0, painter.theme.pen(run.stepper.id()));
        }
        position.playhead(painter, now);
        vec![position, energy_chart(painter, lower, self, gutter, now)].into()
    }

    fn readout(&self, chart: usize, (t, _): Point) -> Vec<String> {
        let mut lines = readout_at(&self.runs.runs(), t, chart == 1);
        if chart == 0 {
            lines.push(format!(
                "exact: x = {} m",
                rounded(self.runs.exact_at((t / self.runs.dt).round() * self.runs.dt).x, 4)
            ));
        }
        lines
    }
}

/// The time of the step nearest `t`, then each run's energy or position there.
pub fn readout_at(runs: &[&Run], t: f64, energy: bool) -> Vec<String> {
    let Some(dt) = runs.first().map(|run| run.dt) else { return Vec::new() };
    let step = (t / dt).round() as usize;
    let line = |run: &&Run| {
        let value = match run.state_at(step) {
            Some(state) if energy => format!("E/E₀ = {}", run.ratio_of(state).map_or("n/a".into(), near_one)),
            Some(state) => format!("x = {} m", rounded(state.x, 4)),
            None => "not reached".into(),
        };
        format!("{}: {value}", run.stepper.id())
    };
    [format!("t = {} s, step {step}", rounded(step as f64 * dt, 4))]
        .into_iter()
        .chain(runs.iter().map(line))
        .gather()
}
