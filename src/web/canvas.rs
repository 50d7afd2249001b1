//! plotters-canvas at a fraction of a pixel, with the canvas's own dashes and bitmaps.

use super::dom;
use crate::plots::theme::{Colour, PALETTE, Theme, opaque};
use crate::plots::{Bitmap, Rect, SUBPIXELS, Sheet};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::{Clamped, prelude::*};
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement, ImageData};

type Drawn = Result<(), DrawingErrorKind<<CanvasBackend as DrawingBackend>::ErrorType>>;

pub struct CanvasSheet {
    backend: CanvasBackend,
    context: CanvasRenderingContext2d,
    size: (u32, u32),
    is_dashed: bool,
}

fn context(canvas: &HtmlCanvasElement) -> Option<CanvasRenderingContext2d> {
    Some(canvas.get_context("2d").ok()??.unchecked_into())
}

fn resize(canvas: &HtmlCanvasElement, width: u32, height: u32) {
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
}

impl CanvasSheet {
    /// Sizes the canvas to hold `area` at `density` device pixels to a CSS pixel.
    pub fn new(canvas: &HtmlCanvasElement, area: Rect, density: f64) -> Option<Self> {
        let (width, height) = ((area.width() * density).round(), (area.height() * density).round());
        resize(canvas, width as u32, height as u32);
        let (context, fine) = (context(canvas)?, (area.width() * SUBPIXELS, area.height() * SUBPIXELS));
        context.set_transform(width / fine.0, 0.0, 0.0, height / fine.1, 0.0, 0.0).ok()?;
        context.clear_rect(0.0, 0.0, fine.0, fine.1);
        context.set_line_join("bevel");
        let backend = CanvasBackend::with_canvas_object(canvas.clone())?;
        Some(CanvasSheet { backend, context, size: (fine.0 as u32, fine.1 as u32), is_dashed: true })
    }
}

impl DrawingBackend for CanvasSheet {
    type ErrorType = <CanvasBackend as DrawingBackend>::ErrorType;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, point: BackendCoord, colour: BackendColor) -> Drawn {
        self.backend.draw_pixel(point, colour)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        fill: bool,
    ) -> Drawn {
        self.backend.draw_rect(from, to, style, fill)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.backend.draw_path(path, style)
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.backend.fill_polygon(path, style)
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> Drawn {
        self.backend.draw_circle(centre, radius, style, fill)
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        self.backend.draw_text(text, style, at)
    }
}

impl Sheet for CanvasSheet {
    fn set_dashes(&mut self, dashes: &[f64]) {
        if self.is_dashed || !dashes.is_empty() {
            let _ = self.context.set_line_dash(
                &dashes.iter().map(|length| JsValue::from(length * SUBPIXELS)).collect::<js_sys::Array>(),
            );
        }
        self.is_dashed = !dashes.is_empty();
    }

    fn paste(&mut self, area: Rect, bitmap: &Bitmap) {
        let [x, y, width, height] =
            [area.left, area.top, area.width(), area.height()].map(|length| length * SUBPIXELS);
        self.context.set_image_smoothing_enabled(false);
        let _ = self.context.draw_image_with_html_canvas_element_and_dw_and_dh(
            &holding(bitmap),
            x,
            y,
            width,
            height,
        );
    }
}

pub fn blank() -> HtmlCanvasElement {
    dom::create("canvas").unchecked_into()
}

fn holding(bitmap: &Bitmap) -> HtmlCanvasElement {
    let canvas = blank();
    resize(&canvas, bitmap.width as u32, (bitmap.pixels.len() / bitmap.width) as u32);
    let image =
        ImageData::new_with_u8_clamped_array(Clamped(bitmap.pixels.as_flattened()), bitmap.width as u32);
    if let (Some(context), Ok(image)) = (context(&canvas), image) {
        dom::call(&context, "putImageData", &[&image, &0.into(), &0.into()]);
    }
    canvas
}

pub fn png_url(bitmap: &Bitmap) -> String {
    holding(bitmap).to_data_url().unwrap_or_default()
}

/// The colours and font that the page's CSS gives `figure`.
pub fn theme_of(figure: &Element) -> Theme {
    let mut theme = Theme { font: dom::style(figure, "font-family"), ..Theme::light() };
    for (colour, (name, ..)) in theme.colours.iter_mut().zip(PALETTE) {
        *colour = resolve(dom::style(figure, &format!("--{name}")).trim()).unwrap_or(*colour);
    }
    theme
}

fn resolve(css: &str) -> Option<Colour> {
    if let Some(hex) = css.strip_prefix('#').filter(|hex| hex.len() == 6) {
        return u32::from_str_radix(hex, 16).ok().map(opaque);
    }
    // For any other notation, paint with it and look.
    let context = context(&blank()).filter(|_| !css.is_empty())?;
    for colour in ["white", css] {
        dom::set(&context, "fillStyle", &colour.into());
        context.fill_rect(0.0, 0.0, 1.0, 1.0);
    }
    let (zero, one) = (0.into(), 1.into());
    let pixel = dom::get(&dom::call(&context, "getImageData", &[&zero, &zero, &one, &one]), "data");
    Some(opaque(
        ["0", "1", "2"].iter().fold(0, |hex, channel| hex << 8 | dom::number(&pixel, channel) as u32),
    ))
}
