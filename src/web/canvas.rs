//! plotters-canvas at a fraction of a pixel, with the canvas's own dashes and bitmaps.
//!
//! For each label and grid line plotters-canvas sends the font and the colour again, as text, which took most of the
//! time of a redraw. So those two marks are drawn here, with only the state that has changed.

use super::dom;
use crate::plots::theme::{Colour, PALETTE, Theme, opaque};
use crate::plots::{Bitmap, Rect, SUBPIXELS, Sheet};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    text_anchor::HPos,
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
    /// What the context was last given, where that is known.
    fill: Option<((u8, u8, u8), f64)>,
    weight: String,
    align: &'static str,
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
        context.set_text_baseline("middle");
        let backend = CanvasBackend::with_canvas_object(canvas.clone())?;
        Some(CanvasSheet {
            backend,
            context,
            size: (fine.0 as u32, fine.1 as u32),
            is_dashed: true,
            fill: None,
            weight: String::new(),
            align: "",
        })
    }

    fn set_fill(&mut self, BackendColor { rgb, alpha }: BackendColor) {
        if self.fill.replace((rgb, alpha)) != Some((rgb, alpha)) {
            let rgba = u32::from_be_bytes([rgb.0, rgb.1, rgb.2, (255.0 * alpha + 0.5) as u8]);
            self.context.set_fill_style_str(&format!("#{rgba:08x}"));
        }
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
        self.fill = None;
        self.backend.draw_pixel(point, colour)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        _always_filled: bool,
    ) -> Drawn {
        self.set_fill(style.color());
        self.context.fill_rect(from.0.into(), from.1.into(), (to.0 - from.0).into(), (to.1 - from.1).into());
        Ok(())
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
        self.fill = None;
        self.backend.fill_polygon(path, style)
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> Drawn {
        self.fill = None;
        self.backend.draw_circle(centre, radius, style, fill)
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        self.set_fill(style.color());
        // A sheet has one size and family of text.
        if self.weight != style.style().as_str() {
            self.weight = style.style().as_str().into();
            self.context.set_font(&format!(
                "{} {}px {}",
                self.weight,
                style.size() as u32,
                style.family().as_str()
            ));
        }
        let align = match style.anchor().h_pos {
            HPos::Left => "left",
            HPos::Center => "center",
            HPos::Right => "right",
        };
        if std::mem::replace(&mut self.align, align) != align {
            self.context.set_text_align(align);
        }
        let _ = self.context.fill_text(text, at.0.into(), at.1.into());
        Ok(())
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

/// One canvas serves every bitmap in turn, because a new one costs more than filling it.
fn holding(bitmap: &Bitmap) -> HtmlCanvasElement {
    thread_local!(static SCRATCH: HtmlCanvasElement = blank());
    let canvas = SCRATCH.with(Clone::clone);
    resize(&canvas, bitmap.width as u32, (bitmap.pixels.len() / bitmap.width) as u32);
    let image =
        ImageData::new_with_u8_clamped_array(Clamped(bitmap.pixels.as_flattened()), bitmap.width as u32);
    // This option keeps its pixels in ordinary memory.
    let context = dom::call(
        &canvas,
        "getContext",
        &[&"2d".into(), &dom::object(&[("willReadFrequently", true.into())])],
    );
    dom::call(
        &context,
        "putImageData",
        &[&image.map(JsValue::from).unwrap_or_default(), &0.into(), &0.into()],
    );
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
