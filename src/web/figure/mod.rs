//! One `<steplab-figure>`: its settings, and the experiment that follows from them.

mod attributes;
mod redraw;

pub use attributes::OPTIONS;

use super::page::Shared;
use super::tree::Node;
use super::{dom, playback::Playback, relay, stage::Stage, view, workbook::Workbook};
use crate::course::snippet::uses_mine;
use crate::experiments::claims::Verification;
use crate::experiments::{ALL, Definition, Refusal, Work};
use crate::gather::Gather;
use crate::params::Settings;
use crate::params::query::{self, Pairs};
use crate::plots::{self, Picture};
use attributes::Options;
use redraw::Report;
use wasm_bindgen::prelude::*;
use web_sys::{CustomEvent, Element, IntersectionObserver, MutationObserver, ResizeObserver};

/// The element keeps the reader's changes under this name, so that they outlive a removal or a restart.
const KEPT_CHANGES: &str = "steplabChanges";

pub struct Figure {
    pub id: u32,
    pub host: Element,
    pub root: Element,
    pub definition: &'static Definition,
    pub options: Options,
    /// What the author set, and what Reset goes back to.
    pub base: Settings,
    pub settings: Settings,
    /// Values that could not be applied. They are tried again at each change, which may have made room for them.
    pub refusals: Vec<Refusal>,
    pub picture: Box<dyn Picture>,
    pub progress: f64,
    /// Whether the picture on show is an unfinished one.
    pub is_slow: bool,
    pub report: Report,
    pub stage: Stage,
    pub playback: Playback,
    pub card: Option<Verification>,
    pub workbook: Workbook,
    pub dialog: Option<view::Dialog>,
    /// The text last offered for copying, and whether it reached the clipboard.
    pub copied: Option<(String, bool)>,
    /// While a slider is held, the height that the tables above it keep.
    pub pinned_height: Option<String>,
    pub needs_frame: bool,
    /// Whether the reader has worked a control since the last render.
    pub touched: bool,
    /// Whether the picture is still that of earlier settings.
    stale: bool,
    /// Whether `steplab-draw` is owed.
    unannounced: bool,
    needs_words: bool,
    needs_fit: bool,
    mounted_at: f64,
    tree: Node,
    observers: Vec<JsValue>,
}

impl Figure {
    pub fn mount(id: u32, host: Element, shared: &Shared) -> Figure {
        let definition =
            host.get_attribute("experiment").and_then(|name| Definition::named(&name).ok()).unwrap_or(ALL[0]);
        let root = dom::create("div");
        dom::call(&dom::get(&host, "shadowRoot"), "replaceChildren", &[&root]);
        let given = definition
            .params
            .iter()
            .filter_map(|param| Some((param.name.into(), host.get_attribute(param.name)?)))
            .gather();
        let (base, refusals) =
            definition.apply(&definition.defaults(), &definition.with_mine_for_code(given));
        let mut figure = Figure {
            tree: Node::adopting(&root),
            picture: plots::start(definition, &base),
            settings: base.clone(),
            id,
            host,
            root,
            definition,
            base,
            refusals,
            options: Options::default(),
            progress: 0.0,
            is_slow: false,
            report: Report::default(),
            stage: Stage::default(),
            playback: Playback::default(),
            card: None,
            workbook: Workbook::default(),
            dialog: None,
            copied: None,
            pinned_height: None,
            needs_frame: true,
            touched: false,
            stale: false,
            unannounced: true,
            needs_words: false,
            needs_fit: false,
            mounted_at: dom::now(),
            observers: Vec::new(),
        };
        figure.read_options();
        figure.take_mine(shared);
        figure
    }

    /// Puts it on the page, once its link and saved work have been applied.
    pub fn show(&mut self, shared: &Shared) {
        self.apply(&query::parse(&dom::text(&self.host, KEPT_CHANGES)));
        self.work(dom::now() + 2.0);
        let may_move = !dom::media("(prefers-reduced-motion: reduce)").is_some_and(|query| query.matches());
        if self.is_switched_on("autoplay") && may_move {
            self.playback.toggle(self.picture.last_frame());
        }
        self.render(shared);
        let ruler = dom::find(&self.root, ".ruler");
        self.resize(dom::number(&ruler, "clientWidth"));
        self.render(shared);
        self.fit(shared);

        let events = relay(self.id, "event");
        dom::listen(&self.root, "input change close", &events, true);
        dom::listen(
            &self.root,
            "click keydown keypress pointerdown pointermove pointerup pointercancel pointerout touchstart transitionend",
            &events,
            false,
        );
        let watched = [
            (ResizeObserver::new(&relay(self.id, "resize")).map(JsValue::from), &ruler),
            (IntersectionObserver::new(&relay(self.id, "visible")).map(JsValue::from), &self.host),
            (MutationObserver::new(&relay(self.id, "attributes")).map(JsValue::from), &self.host),
        ];
        for (observer, target) in watched {
            let observer = observer.unwrap_or_default();
            dom::call(&observer, "observe", &[target, &dom::object(&[("attributes", true.into())])]);
            self.observers.push(observer);
        }
    }

    /// In the lesson, `mine` is the code in the exercise's third editor.
    pub fn take_mine(&mut self, shared: &Shared) {
        let Some(code) =
            shared.mine.as_ref().filter(|_| self.definition.work == Work::Nothing && !self.options.nested)
        else {
            return;
        };
        // The first code adds a choice to the picker, which may take another line.
        self.needs_fit |= self.base.text("code").is_empty();
        let _ = self.base.set("code", code);
        if uses_mine(&self.settings) || !self.refusals.is_empty() {
            self.apply(&[("code".into(), code.clone())]);
        } else {
            let _ = self.settings.set("code", code);
            self.needs_frame = true;
        }
    }

    pub fn apply(&mut self, changes: &[(String, String)]) {
        let waiting = self.refusals.drain(..).filter(|refusal| query::get(changes, &refusal.name).is_none());
        let all =
            changes.iter().cloned().chain(waiting.map(|refusal| (refusal.name, refusal.typed))).gather();
        let (settings, refusals) = self.definition.apply(&self.settings, &all);
        if !settings.differs_only_in(&self.settings, &[]) {
            (self.stale, self.playback, self.copied) = (true, Playback::default(), None);
        }
        (self.settings, self.refusals, self.unannounced, self.needs_frame) = (settings, refusals, true, true);
        self.stage.outdate();
        dom::set(&self.host, KEPT_CHANGES, &query::write(&self.changes()).into());
    }

    /// Goes back to the author's settings, and then applies `changes`.
    pub fn restore(&mut self, changes: &[(String, String)]) {
        self.refusals.clear();
        (self.settings, self.stale, self.playback) = (self.base.clone(), true, Playback::default());
        self.apply(changes);
    }

    pub fn changes(&self) -> Pairs {
        self.settings.changes_from(&self.base)
    }

    pub fn emit(&self, kind: &str, detail: JsValue) {
        let options = dom::object(&[
            ("bubbles", true.into()),
            ("composed", (!self.options.nested).into()),
            ("detail", detail),
        ]);
        if let Ok(event) = CustomEvent::new_with_event_init_dict(kind, options.unchecked_ref()) {
            let _ = self.host.dispatch_event(&event);
        }
    }
}

impl Drop for Figure {
    fn drop(&mut self) {
        for observer in &self.observers {
            dom::call(observer, "disconnect", &[]);
        }
        self.root.remove();
    }
}
