//! The page's address, which holds what the reader changed.

use super::Page;
use crate::course::link::{Link, values_for};
use crate::course::snippet::{Snippet, portable, uses_mine};
use crate::experiments::Work;
use crate::params::query;
use crate::web::{dom, figure::Figure};
use wasm_bindgen::JsValue;

impl Page {
    fn fragment(&self, target: &str) -> String {
        let linked = || {
            self.figures
                .iter()
                .filter(|figure| !figure.options.nested && figure.definition.work != Work::Answers)
        };
        let mut values = Vec::new();
        for figure in linked() {
            values.extend(
                figure
                    .changes()
                    .into_iter()
                    .map(|(name, value)| (format!("{}.{name}", figure.workbook.key), value)),
            );
        }
        // Even unchanged, the code behind `mine` goes along, or the link would run its reader's.
        if let Some(exercise) = self.exercise().filter(|_| linked().any(|figure| uses_mine(&figure.settings)))
        {
            query::set(
                &mut values,
                &format!("{}.code", exercise.workbook.key),
                exercise.settings.text("code"),
            );
        }
        Link { target: target.into(), values }.fragment()
    }

    pub(super) fn link_to(&self, figure: &Figure) -> String {
        if self.shared.is_lesson {
            return dom::address("href").split('#').next().unwrap_or("").to_owned()
                + &self.fragment(&figure.workbook.key);
        }
        Snippet {
            definition: figure.definition,
            site: &self.shared.site,
            attributes: portable(figure.definition, &figure.settings),
        }
        .link()
    }

    pub(super) fn write_address(&self) {
        let history = dom::get(&dom::window(), "history");
        dom::call(
            &history,
            "replaceState",
            &[&JsValue::NULL, &"".into(), &self.fragment(&self.link.target).into()],
        );
    }

    pub(super) fn follow_address(&mut self) {
        self.link = Link::parse(&dom::address("hash"));
        // A plain anchor leaves the figures as they are, and the address gets their values back.
        if !self.link.values.is_empty() {
            for figure in self.figures.iter_mut().filter(|figure| !figure.options.nested) {
                figure.open(&values_for(&self.link.values, &figure.workbook.key), &self.shared);
            }
            self.share_mine();
            self.scroll_to_target();
        }
        self.scheduler.settle_later(true);
    }

    /// Scrolls this window alone: `scrollIntoView` would move a host page too.
    pub(super) fn scroll_to_target(&self) {
        if let Some(target) = dom::document().get_element_by_id(&self.link.target) {
            dom::call(
                &dom::window(),
                "scrollBy",
                &[&0.into(), &(target.get_bounding_client_rect().top() - 16.0).into()],
            );
        }
    }
}
