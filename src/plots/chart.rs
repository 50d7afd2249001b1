//! Axes, and data drawn inside them. Everything is clipped here before plotters sees it.

use super::decimate::{Shape, shape};
use super::painter::{Align, Pen, text_width};
use super::scale::Scale;
use super::theme::{Colour, faded};
use super::{Painter, Point, Rect};
use crate::experiments::Series;
use crate::gather::Gather;

/// The room to the left of every plot, for its tick labels.
pub const MARGIN: f64 = 50.0;
const LINE_HEIGHT: f64 = 14.0;

#[derive(Clone, Copy)]
pub struct Chart {
    pub plot: Rect,
    pub across: Scale,
    pub up: Scale,
    /// The room to its right.
    gutter: f64,
}

/// A name, its colour in the palette, and the value at which its line ends.
pub type Ending<'a> = (&'a str, &'a str, f64);

impl Chart {
    /// Leaves room in `area` for the title, the ticks and `gutter` pixels of labels on the right.
    pub fn new(area: Rect, across: Scale, up: Scale, gutter: f64) -> Chart {
        Chart::filling(area.inset(MARGIN, 26.0, gutter.max(14.0), 36.0), across, up, gutter)
    }

    pub fn filling(plot: Rect, across: Scale, up: Scale, gutter: f64) -> Chart {
        Chart { plot, across: across.onto(plot.left, plot.right), up: up.onto(plot.bottom, plot.top), gutter }
    }

    pub fn point(&self, (x, y): Point) -> Point {
        (self.across.pixel(x), self.up.pixel(y))
    }

    pub fn value(&self, (x, y): Point) -> Point {
        (self.across.value(x), self.up.value(y))
    }

    /// `title` names the vertical axis and stands above it, where it can be read without turning the head.
    pub fn axes(&self, painter: &mut Painter, title: &str, across_title: &str) {
        let (plot, rule) = (self.plot, painter.theme.colour("rule"));
        for (value, label) in self.up.ticks(34.0) {
            let y = self.up.pixel(value).round();
            painter.block(Rect::new(plot.left, y, plot.width(), 1.0), rule);
            painter.note(&label, ((plot.left - 6.0).max(text_width(&label)), y), Align::Right);
        }
        painter.label(title, (plot.left, plot.top - 14.0), Align::Left, "text");
        self.horizontal_axis(painter, across_title);
    }

    pub fn horizontal_axis(&self, painter: &mut Painter, title: &str) {
        let (plot, muted) = (self.plot, painter.theme.colour("muted"));
        painter.block(Rect::new(plot.left, plot.bottom, plot.width(), 1.0), muted);
        for (value, label) in self.across.ticks(72.0) {
            let x = self.across.pixel(value).round();
            painter.block(Rect::new(x, plot.bottom, 1.0, 4.0), muted);
            let rightmost = plot.right + self.gutter.max(14.0) - text_width(&label) / 2.0;
            painter.note(&label, (x.min(rightmost), plot.bottom + 12.0), Align::Centre);
        }
        painter.note(title, (plot.centre().0, plot.bottom + 27.0), Align::Centre);
    }

    fn stroke(&self, painter: &mut Painter, pixels: &[Point], pen: Pen) {
        for piece in self.plot.clip_line(pixels) {
            painter.line(&piece, pen);
        }
    }

    fn pixels(&self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|&point| self.point(point)).gather()
    }

    pub fn line(&self, painter: &mut Painter, points: &[Point], pen: Pen) {
        self.stroke(painter, &self.pixels(points), pen);
    }

    pub fn polygon(&self, painter: &mut Painter, points: &[Point], colour: Colour) {
        painter.polygon(&self.plot.clip_polygon(&self.pixels(points)), colour);
    }

    /// Shades everything between two values of the vertical axis.
    pub fn stripe(&self, painter: &mut Painter, low: f64, high: f64, colour: Colour) {
        let (left, right) = (self.across.low, self.across.high);
        self.polygon(painter, &[(left, low), (right, low), (right, high), (left, high)], colour);
    }

    pub fn dot(&self, painter: &mut Painter, at: Point, radius: f64, colour: Colour) {
        if self.plot.contains(self.point(at)) {
            painter.disc(self.point(at), radius, colour);
        }
    }

    /// A series over time, multiplied by `factor`.
    pub fn series(&self, painter: &mut Painter, series: &Series, factor: f64, pen: Pen) {
        match shape(series, factor, &self.across, &self.up) {
            Shape::Line(points) => self.stroke(painter, &points, pen),
            Shape::Band(upper, lower) => {
                let outline = upper.iter().chain(lower.iter().rev()).copied().gather();
                painter.polygon(&self.plot.clip_polygon(&outline), faded(pen.colour, 0.2 * pen.colour.3));
                self.stroke(painter, &upper, pen);
                self.stroke(painter, &lower, pen);
            }
        }
    }

    /// Dims what lies after the time `t`.
    pub fn playhead(&self, painter: &mut Painter, t: f64) {
        let (x, _) = self.plot.nearest((self.across.pixel(t), 0.0));
        if x < self.plot.right - 0.5 {
            painter.block(
                Rect { left: x, right: self.plot.right + 2.0, ..self.plot },
                faded(painter.theme.colour("background"), 0.78),
            );
            painter.block(Rect { left: x, right: x + 1.0, ..self.plot }, painter.theme.colour("muted"));
        }
    }

    /// Names each line where it ends, moving the names apart. An arrow marks a line that has left the plot.
    pub fn name_lines(&self, painter: &mut Painter, endings: &[Ending]) {
        let plot = self.plot;
        let mut placed: Vec<(f64, &Ending)> = Vec::new();
        for ending in endings {
            // Without a gutter the name sits just above its line, so as not to hide it.
            let y =
                plot.nearest((0.0, self.up.pixel(ending.2) - if self.gutter > 0.0 { 0.0 } else { 9.0 })).1;
            placed.insert(placed.partition_point(|other| other.0 <= y), (y, ending));
        }
        for index in 1..placed.len() {
            placed[index].0 = placed[index].0.max(placed[index - 1].0 + LINE_HEIGHT);
        }
        let mut floor = plot.bottom - 7.0;
        for &(y, &(name, colour, value)) in placed.iter().rev() {
            let y = y.min(floor);
            floor = y - LINE_HEIGHT;
            let arrow = if value > self.up.high {
                " ↑"
            } else if value < self.up.low {
                " ↓"
            } else {
                ""
            };
            let text = format!("{name}{arrow}");
            if self.gutter > 0.0 {
                painter.label(&text, (plot.right + 6.0, y), Align::Left, colour);
            } else {
                let backing = Rect::new(
                    plot.right - text_width(&text) - 4.0,
                    y - 7.0,
                    text_width(&text) + 4.0,
                    LINE_HEIGHT,
                );
                painter.block(backing, faded(painter.theme.colour("background"), 0.75));
                painter.label(&text, (plot.right, y), Align::Right, colour);
            }
        }
    }

    pub fn remark(&self, painter: &mut Painter, text: &str) {
        painter.label(text, self.plot.centre(), Align::Centre, "muted");
    }
}

/// The gutter that these names need, or none where the picture is too narrow to spare one.
pub fn gutter_for<'a>(area: Rect, names: impl IntoIterator<Item = &'a str>) -> f64 {
    if area.width() < super::NARROW {
        0.0
    } else {
        26.0 + 1.05 * names.into_iter().map(text_width).fold(36.0, f64::max)
    }
}
