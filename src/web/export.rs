//! Hands things to the reader: files, and text on the clipboard.

use super::{canvas, dom, figure::Figure, relay};
use crate::plots::{svg, theme::Theme};
use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Url};

/// Sharp enough for a slide, whatever the screen.
const PNG_DENSITY: f64 = 2.0;

fn download_url(url: &str, name: &str) {
    let link = dom::create("a");
    dom::set(&link, "href", &url.into());
    dom::set(&link, "download", &name.into());
    dom::call(&link, "click", &[]);
}

pub fn download_parts(parts: &Array, kind: &str, name: &str) {
    let options = dom::object(&[("type", format!("{kind};charset=utf-8").into())]);
    if let Ok(url) = Blob::new_with_str_sequence_and_options(parts, options.unchecked_ref())
        .and_then(|blob| Url::create_object_url_with_blob(&blob))
    {
        download_url(&url, name);
        let release = dom::call(
            &dom::get(&dom::get(&dom::window(), "URL"), "revokeObjectURL"),
            "bind",
            &[&JsValue::NULL, &url.into()],
        );
        dom::call(&dom::window(), "setTimeout", &[&release, &60_000.into()]);
    }
}

pub fn download_text(text: &str, kind: &str, name: &str) {
    download_parts(&Array::of1(&text.into()), kind, name);
}

impl Figure {
    pub fn download_png(&self) {
        let canvas = canvas::blank();
        self.stage.paint_on(&canvas, &*self.picture, self.frame(), PNG_DENSITY);
        download_url(
            &canvas.to_data_url().unwrap_or_default(),
            &format!("steplab-{}.png", self.definition.name),
        );
    }

    pub fn download_svg(&self) {
        let (picture, theme) = (&*self.picture, self.stage.theme.clone().unwrap_or_else(Theme::light));
        let (document, _) =
            svg::render(picture, self.stage.area(picture), self.frame(), &theme, canvas::png_url);
        download_text(&document, "image/svg+xml", &format!("steplab-{}.svg", self.definition.name));
    }

    /// The text also stays on view, because frames and plain HTTP often have no clipboard.
    pub fn copy(&mut self, text: String) {
        let promise = dom::call(
            &dom::get(&dom::get(&dom::window(), "navigator"), "clipboard"),
            "writeText",
            &[&text.as_str().into()],
        );
        dom::call(&promise, "then", &[&relay(self.id, "copied"), &relay(self.id, "not-copied")]);
        self.copied = Some((text, false));
    }
}
