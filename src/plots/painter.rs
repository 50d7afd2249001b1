//! Draws in CSS pixels through plotters, whose own coordinates are whole numbers.

use super::theme::{Colour, Theme};
use super::{Point, Rect};
use crate::gather::Gather;
use plotters::coord::Shift;
use plotters::prelude::{
    Circle, DrawingArea, DrawingBackend, PathElement, Polygon, Rectangle, ShapeStyle, TextStyle,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, FontDesc, FontFamily, FontStyle};
use std::{cell::RefCell, rc::Rc};

/// A backend's units in one CSS pixel. Curves would wobble if their points snapped to whole pixels.
pub const SUBPIXELS: f64 = 8.0;
const FONT_SIZE: f64 = 12.0;

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Colour,
    pub width: f64,
    pub dashes: &'static [f64],
}

impl Pen {
    pub fn solid(colour: Colour, width: f64) -> Pen {
        Pen { colour, width, dashes: &[] }
    }
}

pub struct Bitmap {
    pub width: usize,
    /// RGBA, from the top row down.
    pub pixels: Vec<[u8; 4]>,
}

/// A plotters backend with the two things that plotters can only do piece by piece.
pub trait Sheet: DrawingBackend {
    /// In CSS pixels, for the paths that follow.
    fn set_dashes(&mut self, dashes: &[f64]);
    /// Stretches the bitmap over `area`, in CSS pixels.
    fn paste(&mut self, area: Rect, bitmap: &Bitmap);
}

enum Mark<'a> {
    Line(&'a [Point], Pen),
    Polygon(&'a [Point], Colour),
    Block(Rect, Colour),
    Disc(Point, f64, Colour),
    Text(&'a str, Point, &'a TextStyle<'a>),
    Bitmap(Rect, &'a Bitmap),
}

/// Hides the backend's type, so that the plots are compiled once.
pub struct Painter<'a> {
    pub theme: &'a Theme,
    put: &'a mut dyn FnMut(Mark),
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

pub fn paint<S: Sheet, T>(sheet: S, theme: &Theme, draw: impl FnOnce(&mut Painter) -> T) -> T {
    let sheet = Rc::new(RefCell::new(sheet));
    let area: DrawingArea<S, Shift> = (&sheet).into();
    let fine = |(x, y): Point| ((x * SUBPIXELS + 0.5) as i32, (y * SUBPIXELS + 0.5) as i32);
    let all_fine = |points: &[Point]| points.iter().copied().map(fine).gather();
    let mut put = |mark: Mark| {
        // A mark that a backend fails to draw is no reason to leave out the rest.
        let _ = match mark {
            Mark::Line(points, pen) => {
                sheet.borrow_mut().set_dashes(pen.dashes);
                let style = ShapeStyle {
                    color: pen.colour,
                    filled: false,
                    stroke_width: (pen.width * SUBPIXELS) as u32,
                };
                area.draw(&PathElement::new(all_fine(points), style))
            }
            Mark::Polygon(points, colour) => area.draw(&Polygon::new(all_fine(points), colour.filled())),
            Mark::Block(rect, colour) => area.draw(&Rectangle::new(
                [fine((rect.left, rect.top)), fine((rect.right, rect.bottom))],
                colour.filled(),
            )),
            Mark::Disc(centre, radius, colour) => {
                area.draw(&Circle::new(fine(centre), (radius * SUBPIXELS) as i32, colour.filled()))
            }
            Mark::Text(text, at, style) => area.draw_text(text, style, fine(at)),
            Mark::Bitmap(rect, bitmap) => return sheet.borrow_mut().paste(rect, bitmap),
        };
    };
    draw(&mut Painter { theme, put: &mut put })
}

/// An estimate, because measuring through plotters would insert an element into the host's page.
pub fn text_width(text: &str) -> f64 {
    0.56 * FONT_SIZE * text.chars().count() as f64
}

impl Painter<'_> {
    pub fn line(&mut self, points: &[Point], pen: Pen) {
        (self.put)(Mark::Line(points, pen));
    }

    pub fn polygon(&mut self, points: &[Point], colour: Colour) {
        if points.len() > 2 {
            (self.put)(Mark::Polygon(points, colour));
        }
    }

    pub fn block(&mut self, rect: Rect, colour: Colour) {
        (self.put)(Mark::Block(rect, colour));
    }

    pub fn disc(&mut self, centre: Point, radius: f64, colour: Colour) {
        (self.put)(Mark::Disc(centre, radius, colour));
    }

    pub fn ring(&mut self, (x, y): Point, radius: f64, pen: Pen) {
        let points = (0..=40)
            .map(|index| (f64::from(index) * std::f64::consts::TAU / 40.0).sin_cos())
            .map(|(sin, cos)| (x + radius * cos, y + radius * sin))
            .gather();
        self.line(&points, pen);
    }

    pub fn bitmap(&mut self, area: Rect, bitmap: &Bitmap) {
        (self.put)(Mark::Bitmap(area, bitmap));
    }

    /// Small grey text, for ticks and remarks. `at` is halfway up the line.
    pub fn note(&mut self, text: &str, at: Point, align: Align) {
        self.text(text, at, align, self.theme.colour("muted"), FontStyle::Normal);
    }

    /// Bold text in a colour of the palette.
    pub fn label(&mut self, text: &str, at: Point, align: Align, colour: &str) {
        self.text(text, at, align, self.theme.colour(colour), FontStyle::Bold);
    }

    fn text(&mut self, text: &str, at: Point, align: Align, colour: Colour, weight: FontStyle) {
        let across = match align {
            Align::Left => HPos::Left,
            Align::Centre => HPos::Center,
            Align::Right => HPos::Right,
        };
        let font = FontDesc::new(FontFamily::Name(&self.theme.font), FONT_SIZE * SUBPIXELS, weight);
        let style = TextStyle { font, color: colour.to_backend_color(), pos: Pos::new(across, VPos::Center) };
        (self.put)(Mark::Text(text, at, &style));
    }
}
