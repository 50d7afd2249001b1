//! Brings the experiment, the canvas and the words up to date with the settings, a slice at a time.

use super::Figure;
use crate::experiments::Panel;
use crate::plots::{self, theme::Theme};
use crate::web::{dom, page::Shared, view};
use wasm_bindgen::JsValue;

/// Work that is done sooner than this is not worth a coarse picture first.
const COARSE_AFTER_MS: f64 = 60.0;
/// A new figure works this long even off screen, so that its first result has settled its layout before it is seen.
const HEAD_START_MS: f64 = 1000.0;

/// The words and tables of the last run that finished.
#[derive(Default)]
pub struct Report {
    pub sentence: String,
    pub panels: Vec<Panel>,
    /// False while it only holds the place of the first result.
    pub is_real: bool,
}

impl Figure {
    pub fn resize(&mut self, width: f64) {
        if width > 0.0 && width != self.stage.width {
            (self.stage.width, self.needs_fit, self.unannounced) = (width, true, true);
            self.stage.restyle();
        }
    }

    pub(super) fn fit(&mut self, shared: &Shared) {
        if std::mem::take(&mut self.needs_fit) {
            self.stage.fit(&*self.picture, &self.host, &self.root);
            self.render(shared);
        }
    }

    pub fn frame(&self) -> usize {
        self.playback.frame(self.picture.last_frame())
    }

    pub fn is_complete(&self) -> bool {
        !self.stale && self.progress >= 1.0
    }

    /// Starts the experiment for the current settings. Whatever the old one had left to do is dropped.
    pub fn refresh(&mut self) {
        if std::mem::take(&mut self.stale) {
            if !self.picture.adopt(&self.settings) {
                self.picture = plots::start(self.definition, &self.settings);
            }
            self.progress = 0.0;
        }
    }

    /// Computes until `deadline`: the picture first, then the claims behind the badge.
    pub fn work(&mut self, deadline: f64) {
        self.refresh();
        while self.progress < 1.0 {
            self.progress = self.picture.advance();
            if self.progress >= 1.0 {
                self.stage.outdate();
                self.needs_frame = true;
                // The first result may need more room than what held its place.
                self.needs_fit |= !self.report.is_real;
            } else if dom::now() >= deadline {
                self.needs_frame |= self.stage.outdated_since.is_none();
                return self.stage.outdate();
            }
        }
        while let Some(card) = self
            .card
            .as_mut()
            .filter(|card| self.stage.visible && !card.is_finished() && dom::now() < deadline)
        {
            card.advance();
            self.needs_frame |= card.is_finished();
        }
    }

    fn is_worth_drawing(&self) -> bool {
        let is_due = |since: f64| self.progress >= 1.0 || dom::now() - since > COARSE_AFTER_MS;
        self.stage.visible && self.stage.width > 0.0 && self.stage.outdated_since.is_some_and(is_due)
    }

    pub fn wants_work(&self) -> bool {
        let is_starting = !self.report.is_real && dom::now() < self.mounted_at + HEAD_START_MS;
        let is_verifying = self.stage.visible && self.card.as_ref().is_some_and(|card| !card.is_finished());
        !self.stale && (is_verifying || (self.progress < 1.0 && (self.stage.visible || is_starting)))
    }

    pub fn wants_frame(&self) -> bool {
        self.needs_frame || self.is_worth_drawing() || (self.playback.playing && self.stage.visible)
    }

    /// The first half of a redraw. `redraw_words` must follow, though the settings may have moved on by then.
    pub fn redraw_picture(&mut self, time: f64, deadline: f64, shared: &Shared) {
        if !self.is_complete() {
            self.work(if self.stage.visible { deadline } else { deadline.min(dom::now() + 1.0) });
        }
        if let Some(timeline) =
            self.picture.timeline().filter(|_| self.playback.playing && self.stage.visible)
        {
            self.playback.tick(time, timeline);
            self.stage.outdate();
        }
        if self.needs_fit {
            self.render(shared);
            self.fit(shared);
        }
        let is_drawn = self.is_worth_drawing();
        if is_drawn {
            self.stage.draw(&*self.picture, self.frame(), &self.root);
        }
        self.is_slow = !self.is_complete() && (self.is_slow || is_drawn);
        self.update_report();
        (self.needs_frame, self.needs_words) = (false, true);
    }

    pub fn redraw_words(&mut self, shared: &Shared) {
        if !std::mem::take(&mut self.needs_words) {
            return;
        }
        self.patch(shared);
        let is_finished = self.is_complete() && self.stage.outdated_since.is_none();
        if is_finished && std::mem::take(&mut self.unannounced) {
            self.emit("steplab-draw", JsValue::NULL);
        }
    }

    /// Paper is white, and shows the figures that the reader never scrolled to.
    pub fn prepare_for_print(&mut self, shared: &Shared) {
        self.work(dom::now() + 500.0);
        self.stage.theme = Some(Theme::light());
        self.stage.draw_for_print(&*self.picture, &self.root);
        self.render(shared);
    }

    pub fn render(&mut self, shared: &Shared) {
        self.update_report();
        self.patch(shared);
    }

    fn update_report(&mut self) {
        if self.is_complete() || !self.report.is_real {
            self.report = Report {
                sentence: self.picture.sentence(),
                panels: self.picture.panels(self.frame()),
                is_real: self.is_complete(),
            };
        }
    }

    fn patch(&mut self, shared: &Shared) {
        let next = view::figure(self, shared);
        self.tree.update(next, std::mem::take(&mut self.touched));
    }
}
