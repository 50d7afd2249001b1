//! One `<steplab-figure>`: its settings, the experiment that follows from them, and the work of keeping both on screen.

use super::page::Shared;
use super::tree::Node;
use super::{dom, playback::Playback, relay, stage::Stage, view, workbook::Workbook};
use crate::course::snippet::uses_mine;
use crate::experiments::claims::{CARDS, Verification};
use crate::experiments::{ALL, Definition, Panel, Refusal, Work};
use crate::gather::Gather;
use crate::params::query::{self, Pairs};
use crate::params::text::quoted;
use crate::params::{Choice, Kind, Param, Settings};
use crate::plots::{self, Picture, theme::Theme};
use wasm_bindgen::prelude::*;
use web_sys::{CustomEvent, Element, IntersectionObserver, MutationObserver, ResizeObserver};

/// The attributes that are not parameters.
pub const OPTIONS: [&str; 5] = ["experiment", "controls", "theme", "card", "autoplay"];
/// The element keeps the reader's changes under this name, so that they outlive a removal or a restart.
const KEPT_CHANGES: &str = "steplabChanges";
/// Work that is done sooner than this is not worth a coarse picture first.
const COARSE_AFTER_MS: f64 = 60.0;
const THEME: Param = Param::new(
    "theme",
    "",
    Kind::OneOf(&[Choice::new("auto", ""), Choice::new("light", ""), Choice::new("dark", "")]),
);

#[derive(Default)]
pub struct Options {
    /// The names of the controls to show; None for all.
    pub controls: Option<Vec<String>>,
    pub theme: String,
    /// Whether it is inside another figure. Then it has no toolbar, saves nothing and is in no link.
    pub nested: bool,
    /// What was wrong with them.
    pub complaints: Vec<String>,
}

/// The words and tables of the last run that finished.
#[derive(Default)]
pub struct Report {
    pub sentence: String,
    pub panels: Vec<Panel>,
    /// False while it only holds the place of the first result.
    pub is_real: bool,
}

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
    pub needs_frame: bool,
    /// Whether the reader has worked a control since the last render.
    pub touched: bool,
    /// Whether the picture is still that of earlier settings.
    stale: bool,
    /// Whether `steplab-draw` is owed.
    unannounced: bool,
    needs_fit: bool,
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
            needs_frame: true,
            touched: false,
            stale: false,
            unannounced: true,
            needs_fit: false,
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

    fn is_switched_on(&self, name: &'static str) -> bool {
        self.host.get_attribute(name).is_some_and(|value| {
            Param::new(name, "", Kind::Switch).read(&value).is_ok_and(|value| value.1 != 0.0)
        })
    }

    fn read_options(&mut self) {
        let attribute = |name| self.host.get_attribute(name);
        let mut complaints =
            attribute("experiment").and_then(|name| Definition::named(&name).err()).into_iter().gather();
        let theme = THEME
            .read(&attribute("theme").unwrap_or("auto".into()))
            .map_err(|cause| complaints.push(cause))
            .unwrap_or_default()
            .0;
        let names = |list: String| {
            list.to_ascii_lowercase()
                .split([',', ' '])
                .filter(|name| !name.is_empty())
                .map(String::from)
                .gather()
        };
        let controls: Option<Vec<String>> =
            attribute("controls").map(names).filter(|names: &Vec<_>| names != &["all"]);
        let unknown = controls
            .iter()
            .flatten()
            .filter(|name| self.base.param(name).is_none() && !["none", "presets"].contains(&name.as_str()));
        complaints
            .extend(unknown.map(|name| {
                format!("controls: {} has no parameter {}.", self.definition.name, quoted(name))
            }));
        self.options = Options { controls, theme, nested: attribute("data-nested").is_some(), complaints };
        let claims =
            CARDS.iter().filter(|claim| claim.run.split('?').next() == Some(self.definition.name)).gather();
        let is_card = self.is_switched_on("card") && !claims.is_empty();
        self.card = is_card.then(|| self.card.take().unwrap_or(Verification::new(claims, false)));
    }

    /// `names` were set or removed on the element.
    pub fn attributes_changed(&mut self, names: &[String]) {
        let params =
            self.definition.params.iter().filter(|param| names.iter().any(|name| name == param.name));
        let value = |param: &Param| self.host.get_attribute(param.name).unwrap_or(param.default.into());
        let mut changes = params.map(|param| (param.name.into(), value(param))).gather();
        if query::get(&changes, "code").is_some_and(|code| !code.is_empty())
            && self.definition.work == Work::Nothing
        {
            let has_picker = ["method", "methods"].iter().any(|name| self.host.get_attribute(name).is_some());
            changes = if has_picker { changes } else { self.definition.with_mine_for_code(changes) };
        }
        if names.iter().any(|name| OPTIONS.contains(&name.as_str())) {
            self.read_options();
            self.stage.restyle();
        }
        if !changes.is_empty() {
            self.base = self.definition.apply(&self.base, &changes).0;
            self.apply(&changes);
        }
    }

    /// In the lesson, `mine` is the code in the exercise's third editor.
    pub fn take_mine(&mut self, shared: &Shared) {
        let Some(code) =
            shared.mine.as_ref().filter(|_| self.definition.work == Work::Nothing && !self.options.nested)
        else {
            return;
        };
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

    pub fn resize(&mut self, width: f64) {
        if width > 0.0 && width != self.stage.width {
            (self.stage.width, self.needs_fit, self.unannounced) = (width, true, true);
            self.stage.restyle();
        }
    }

    fn fit(&mut self, shared: &Shared) {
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
        self.stage.visible
            && !self.stale
            && (self.progress < 1.0 || self.card.as_ref().is_some_and(|card| !card.is_finished()))
    }

    pub fn wants_frame(&self) -> bool {
        self.needs_frame || self.is_worth_drawing() || (self.playback.playing && self.stage.visible)
    }

    pub fn on_frame(&mut self, time: f64, deadline: f64, shared: &Shared) {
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
        self.render(shared);
        self.needs_frame = false;
        if is_drawn && self.is_complete() && std::mem::take(&mut self.unannounced) {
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
        if self.is_complete() || !self.report.is_real {
            self.report = Report {
                sentence: self.picture.sentence(),
                panels: self.picture.panels(self.frame()),
                is_real: self.is_complete(),
            };
        }
        let next = view::figure(self, shared);
        self.tree.update(next, std::mem::take(&mut self.touched));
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
