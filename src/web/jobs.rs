//! Summaries and CSV on demand, made in slices whether or not the figure is on screen.

use super::{dom, export, figure::Figure};
use crate::experiments::{Definition, Experiment, Rows};
use crate::params::Settings;
use js_sys::{Array, JSON};
use wasm_bindgen::prelude::*;

const MOST_CSV_STEPS: usize = 100_000;

pub enum Product {
    Summary,
    Csv,
}

pub struct Job {
    definition: &'static Definition,
    settings: Settings,
    product: Product,
    /// The function that fulfils the caller's promise. Without one, the result is downloaded.
    resolve: Option<JsValue>,
    experiment: Option<Box<dyn Experiment>>,
    rows: Option<Rows>,
    /// The text so far, kept outside the wasm's memory, which never shrinks.
    chunks: Array,
}

fn fulfil(resolve: &JsValue, value: &JsValue) {
    dom::call(resolve, "call", &[&JsValue::NULL, value]);
}

fn summary(definition: &Definition, settings: &Settings, experiment: &dyn Experiment) -> JsValue {
    JSON::parse(&definition.summary(settings, experiment).text()).unwrap_or_default()
}

impl Job {
    /// None if the figure had the answer ready. A job runs its own copy, so later changes do not disturb it.
    pub fn start(figure: &Figure, product: Product, resolve: Option<JsValue>) -> Option<Job> {
        let (definition, settings) = (figure.definition, figure.settings.clone());
        if let (Product::Summary, Some(resolve), true) = (&product, &resolve, figure.is_complete()) {
            fulfil(resolve, &summary(definition, &settings, &*figure.picture));
            return None;
        }
        Some(Job {
            experiment: Some((definition.start)(&settings)),
            definition,
            settings,
            product,
            resolve,
            rows: None,
            chunks: Array::new(),
        })
    }

    /// Does a little of the work. Returns false once the result has been handed over.
    pub fn advance(&mut self) -> bool {
        if let Some(experiment) = self.experiment.take_if(|experiment| experiment.advance() >= 1.0) {
            if let (Product::Summary, Some(resolve)) = (&self.product, &self.resolve) {
                fulfil(resolve, &summary(self.definition, &self.settings, &*experiment));
                return false;
            }
            self.rows = Some(experiment.rows(MOST_CSV_STEPS));
        }
        let Some(rows) = &mut self.rows else { return true };
        let chunk: String = rows.take(100).map(|row| row + "\n").collect();
        if !chunk.is_empty() {
            self.chunks.push(&chunk.into());
            return true;
        }
        match &self.resolve {
            Some(resolve) => fulfil(resolve, &self.chunks.join("")),
            None => export::download_parts(
                &self.chunks,
                "text/csv",
                &format!("steplab-{}.csv", self.definition.name),
            ),
        }
        false
    }
}
