//! A plotters backend that writes SVG. The stock one has no dash patterns and no fractions of a pixel.

use super::theme::Theme;
use super::{Bitmap, Layout, Picture, Rect, SUBPIXELS, Sheet, paint};
use crate::gather::Gather;
use crate::params::{format::exact, text::escaped};
use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
};
use std::convert::Infallible;

/// Turns a bitmap into a `data:` URL of a PNG. The browser has an encoder, and the command line brings one.
pub type Encoder = fn(&Bitmap) -> String;

/// `picture` at `frame`, as a whole SVG document, and where its charts are.
pub fn render(
    picture: &dyn Picture,
    area: Rect,
    frame: usize,
    theme: &Theme,
    encode: Encoder,
) -> (String, Layout) {
    let size = ((area.width() * SUBPIXELS) as u32, (area.height() * SUBPIXELS) as u32);
    let mut body = String::new();
    let layout = paint(Svg { body: &mut body, size, dashes: String::new(), encode }, theme, |painter| {
        painter.block(area, theme.colour("background"));
        picture.draw(painter, area, frame)
    });
    let (width, height, font, title) =
        (area.width() as u32, area.height() as u32, escaped(&theme.font), escaped(&picture.sentence()));
    let document = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {} {}\" \
         font-family=\"{font}\" stroke-linejoin=\"round\" role=\"img\">\n<title>{title}</title>\n{body}</svg>\n",
        size.0, size.1
    );
    (document, layout)
}

struct Svg<'a> {
    body: &'a mut String,
    size: (u32, u32),
    dashes: String,
    encode: Encoder,
}

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

fn ink(role: &str, BackendColor { rgb: (r, g, b), alpha }: BackendColor) -> String {
    let opacity = if alpha < 1.0 { format!(" {role}-opacity=\"{}\"", exact(alpha)) } else { String::new() };
    format!("{role}=\"#{r:02X}{g:02X}{b:02X}\"{opacity}")
}

fn coordinates(points: &mut dyn Iterator<Item = BackendCoord>) -> String {
    points.map(|(x, y)| format!("{x},{y}")).gather().join(" ")
}

impl Svg<'_> {
    fn add(&mut self, element: String) -> Drawn {
        self.body.push_str(&element);
        self.body.push('\n');
        Ok(())
    }
}

impl DrawingBackend for Svg<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        end: BackendCoord,
        style: &S,
        _: bool,
    ) -> Drawn {
        self.add(format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{}\" height=\"{}\" {}/>",
            end.0 - x,
            end.1 - y,
            ink("fill", style.color())
        ))
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        let (points, stroke) = (coordinates(&mut path.into_iter()), ink("stroke", style.color()));
        self.add(format!(
            "<polyline fill=\"none\" {stroke} stroke-width=\"{}\"{} points=\"{points}\"/>",
            style.stroke_width(),
            self.dashes
        ))
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.add(format!(
            "<polygon {} points=\"{}\"/>",
            ink("fill", style.color()),
            coordinates(&mut path.into_iter())
        ))
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        radius: u32,
        style: &S,
        _: bool,
    ) -> Drawn {
        self.add(format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {}/>", ink("fill", style.color())))
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, (x, y): BackendCoord) -> Drawn {
        let anchor = match style.anchor().h_pos {
            HPos::Left => "start",
            HPos::Center => "middle",
            HPos::Right => "end",
        };
        let (size, weight, fill) = (style.size() as i32, style.style(), ink("fill", style.color()));
        let (baseline, weight, text) = (y + size / 3, weight.as_str(), escaped(text));
        self.add(format!("<text x=\"{x}\" y=\"{baseline}\" font-size=\"{size}\" font-weight=\"{weight}\" text-anchor=\"{anchor}\" {fill}>{text}</text>"))
    }
}

impl Sheet for Svg<'_> {
    fn set_dashes(&mut self, dashes: &[f64]) {
        let lengths = dashes.iter().map(|length| exact(length * SUBPIXELS)).gather();
        self.dashes = if dashes.is_empty() {
            String::new()
        } else {
            format!(" stroke-dasharray=\"{}\"", lengths.join(" "))
        };
    }

    fn paste(&mut self, area: Rect, bitmap: &Bitmap) {
        let [x, y, width, height] =
            [area.left, area.top, area.width(), area.height()].map(|length| (length * SUBPIXELS) as i32);
        let _ = self.add(format!(
            "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\" href=\"{}\"/>",
            (self.encode)(bitmap)
        ));
    }
}
