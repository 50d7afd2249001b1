//! Colours, and the colour and dashes that each method keeps everywhere.

use super::painter::Pen;
use plotters::style::RGBAColor;

pub type Colour = RGBAColor;

/// Each name is a CSS custom property in `www/palette.css`, and the colour is its light value there.
pub const PALETTE: [(&str, u32, &[f64]); 13] = [
    ("background", 0xffffff, &[]),
    ("text", 0x1d2430, &[]),
    ("muted", 0x566070, &[]),
    ("rule", 0xdfe3e9, &[]),
    ("wrong", 0xb3261e, &[3.0, 6.0]),
    ("explicit", 0xd1490b, &[]),
    ("symplectic", 0x0669b5, &[9.0, 4.0]),
    ("midpoint", 0x04835f, &[2.0, 3.0]),
    ("rk4", 0xb04a8f, &[10.0, 3.0, 2.0, 3.0]),
    ("position-first", 0x8f6c00, &[4.0, 4.0]),
    ("verlet", 0x0b8296, &[15.0, 5.0]),
    ("implicit", 0x6a4fd0, &[8.0, 3.0, 2.0, 3.0, 2.0, 3.0]),
    ("mine", 0x1d2430, &[5.0, 2.0]),
];

pub const WHITE: Colour = opaque(0xffffff);
pub const BLACK: Colour = opaque(0);

pub const fn opaque(hex: u32) -> Colour {
    RGBAColor((hex >> 16) as u8, (hex >> 8) as u8, hex as u8, 1.0)
}

pub fn faded(colour: Colour, opacity: f64) -> Colour {
    RGBAColor(colour.0, colour.1, colour.2, opacity)
}

#[derive(Clone, PartialEq)]
pub struct Theme {
    /// In the order of `PALETTE`.
    pub colours: [Colour; PALETTE.len()],
    pub font: String,
}

impl Theme {
    pub fn light() -> Theme {
        Theme { colours: PALETTE.map(|entry| opaque(entry.1)), font: "system-ui, sans-serif".into() }
    }

    /// A name that is not in the palette is drawn like text.
    pub fn pen(&self, name: &str) -> Pen {
        let index = PALETTE.iter().position(|entry| entry.0 == name).unwrap_or(1);
        Pen { colour: self.colours[index], width: 2.0, dashes: PALETTE[index].2 }
    }

    pub fn colour(&self, name: &str) -> Colour {
        self.pen(name).colour
    }

    /// The true solution: a broad, pale band for the methods' lines to lie on.
    pub fn exact_pen(&self) -> Pen {
        Pen::solid(faded(self.colour("muted"), 0.28), 6.0)
    }
}
