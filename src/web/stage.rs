//! A figure's canvas: its size, when it needs painting, and where the pointer is on it.

use super::{canvas, dom};
use crate::params::number::decimal;
use crate::plots::theme::Theme;
use crate::plots::{Chart, Layout, Picture, Point, Rect, paint};
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlCanvasElement};

/// How far the picture may stretch or shrink to make the figure fill the room that the page reserved.
const MOST_STRETCH: f64 = 0.3;
/// Browsers refuse larger canvases.
const MOST_PIXELS: f64 = 1.6e7;

#[derive(Default)]
pub struct Stage {
    pub width: f64,
    pub visible: bool,
    /// When the picture on the canvas went out of date.
    pub outdated_since: Option<f64>,
    pub layout: Layout,
    pub pointer: Option<Point>,
    /// The chart as it was when the drag began, so that axes that follow the drag do not feed back into it.
    pub dragged: Option<Chart>,
    /// None when it must be read from the page again.
    pub theme: Option<Theme>,
    /// The host's CSS `scale()`.
    zoom: f64,
    stretch: f64,
}

impl Stage {
    pub fn outdate(&mut self) {
        self.outdated_since.get_or_insert_with(dom::now);
    }

    /// After anything that may have changed how the figure looks on the page.
    pub fn restyle(&mut self) {
        self.theme = None;
        self.outdate();
    }

    pub fn area(&self, picture: &dyn Picture) -> Rect {
        let width = if self.width > 0.0 { self.width } else { 640.0 };
        Rect::new(0.0, 0.0, width, (picture.height(width) * (1.0 + self.stretch)).round())
    }

    /// A page avoids layout shift by reserving a `min-height`. The picture takes up the difference.
    pub fn fit(&mut self, picture: &dyn Picture, host: &Element, root: &Element) {
        let reserved = decimal(dom::style(host, "min-height").trim_end_matches("px")).unwrap_or(0.0);
        let natural = picture.height(self.width);
        if reserved > 0.0 && natural > 0.0 {
            let missing =
                self.area(picture).height() - natural + reserved - dom::number(root, "offsetHeight");
            self.stretch = (missing / natural).clamp(-MOST_STRETCH / 2.0, MOST_STRETCH);
        }
    }

    pub fn draw(&mut self, picture: &dyn Picture, frame: usize, root: &Element) {
        let canvas: HtmlCanvasElement = dom::find(root, "canvas").unchecked_into();
        if self.theme.is_none() {
            self.zoom = (canvas.get_bounding_client_rect().width() / self.width).clamp(0.25, 4.0);
            self.theme = Some(canvas::theme_of(root));
        }
        self.layout =
            self.paint_on(&canvas, picture, frame, dom::window().device_pixel_ratio() * self.zoom.max(0.25));
        self.outdated_since = None;
    }

    pub fn draw_for_print(&self, picture: &dyn Picture, root: &Element) {
        self.paint_on(dom::find(root, "canvas").unchecked_ref(), picture, picture.last_frame(), 2.0);
    }

    pub fn paint_on(
        &self,
        canvas: &HtmlCanvasElement,
        picture: &dyn Picture,
        frame: usize,
        density: f64,
    ) -> Layout {
        let area = self.area(picture);
        let density = density.min((MOST_PIXELS / (area.width() * area.height())).sqrt());
        let sheet = if area.height() > 0.0 { canvas::CanvasSheet::new(canvas, area, density) } else { None };
        let (Some(sheet), Some(theme)) = (sheet, &self.theme) else { return Layout::default() };
        paint(sheet, theme, |painter| {
            painter.block(area, theme.colour("background"));
            picture.draw(painter, area, frame)
        })
    }

    /// Where a pointer event is, in the picture's pixels, whatever transform the host has applied.
    pub fn locate(&self, event: &JsValue, root: &Element) -> Point {
        let bounds = dom::find(root, "canvas").get_bounding_client_rect();
        let scale = self.width / bounds.width().max(1.0);
        (
            (dom::number(event, "clientX") - bounds.left()) * scale,
            (dom::number(event, "clientY") - bounds.top()) * scale,
        )
    }

    pub fn chart_at(&self, point: Point) -> Option<(usize, Chart)> {
        self.layout.charts.iter().copied().enumerate().find(|(_, chart)| chart.plot.contains(point))
    }

    pub fn draggable_at(&self, point: Point) -> Option<Chart> {
        let handle = self.layout.handle.as_ref()?;
        self.chart_at(point).filter(|(index, _)| *index < handle.charts).map(|(_, chart)| chart)
    }
}
