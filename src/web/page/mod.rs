//! All the figures of one document. Hands each signal to the one that it concerns.

mod address;
mod coursework;
mod frames;

use super::figure::Figure;
use super::input::Errand;
use super::jobs::{Job, Product};
use super::scheduler::Scheduler;
use super::{PAGE_ID, dom, export, framing, relay, scorm::Scorm, store::Store};
use crate::course::link::{Link, values_for};
use crate::experiments::Work;
use crate::gather::Gather;
use crate::params::format::exact;
use wasm_bindgen::prelude::*;
use web_sys::{Element, MediaQueryList};

pub struct Shared {
    /// Only the lesson's own page keeps its figures in its address, and lets them share `mine`.
    pub is_lesson: bool,
    /// The folder that `steplab.js` came from.
    pub site: String,
    pub store: Store,
    pub mine: Option<String>,
    /// Whether the reader changed something just now, and whether that ended their gesture.
    pub edited: bool,
    pub committed: bool,
}

pub struct Page {
    shared: Shared,
    figures: Vec<Figure>,
    jobs: Vec<Job>,
    scheduler: Scheduler,
    link: Link,
    /// Whether the link's target has yet to be scrolled to, and whether the address is behind the figures.
    needs_scroll: bool,
    unsettled: bool,
    /// The figure last seen, where an LMS session resumes.
    place: String,
    /// Fires when the window moves to a screen of another density. It is held so that it stays alive.
    density: Option<MediaQueryList>,
}

impl Page {
    pub fn new(site: String) -> Page {
        let mode = dom::document()
            .document_element()
            .and_then(|root| root.get_attribute("data-steplab"))
            .unwrap_or_default();
        let (is_lesson, store) = (
            mode == "lesson" || mode == "scorm",
            Store::open(if mode == "scorm" { Scorm::connect() } else { None }),
        );
        let mut link = if is_lesson { Link::parse(&dom::address("hash")) } else { Link::default() };
        if mode == "embed" {
            link.values = framing::set_up();
        }
        if let Some(scorm) = store.scorm.as_ref().filter(|_| link.target.is_empty()) {
            link.target = scorm.get("cmi.core.lesson_location");
        }
        dom::listen(
            &dom::window(),
            "resize hashchange beforeprint afterprint pagehide",
            &relay(PAGE_ID, "window"),
            false,
        );
        let shared = Shared { is_lesson, site, store, mine: None, edited: false, committed: false };
        let (scheduler, place) = (Scheduler::new(), link.target.clone());
        let mut page = Page {
            shared,
            figures: Vec::new(),
            jobs: Vec::new(),
            scheduler,
            link,
            needs_scroll: true,
            unsettled: false,
            place,
            density: None,
        };
        page.watch_density();
        page
    }

    pub fn receive(&mut self, id: u32, topic: &str, payload: &JsValue) {
        match (topic, self.figures.iter().position(|figure| figure.id == id)) {
            ("mount", _) => self.mount(id, payload.clone().unchecked_into()),
            ("frame", _) => self.on_frame(payload.as_f64().unwrap_or(0.0)),
            ("task", _) => self.on_task(),
            ("settle", _) => self.settle(),
            ("window", _) => self.on_window(&dom::text(payload, "type")),
            ("height", _) => framing::report_height(),
            // A resizer that loaded after this frame asks for the height again.
            ("message", _) if dom::text(&dom::get(payload, "data"), "action") == "ready" => {
                framing::report_height()
            }
            (_, Some(index)) => self.on_figure(index, topic, payload),
            _ => {}
        }
        let wants_work = !self.jobs.is_empty() || self.figures.iter().any(Figure::wants_work);
        self.scheduler.ask(self.figures.iter().any(Figure::wants_frame), wants_work);
    }

    fn mount(&mut self, id: u32, host: Element) {
        let mut figure = Figure::mount(id, host, &self.shared);
        let name = figure
            .host
            .get_attribute("id")
            .filter(|id| !id.is_empty())
            .unwrap_or(figure.definition.name.into());
        let keys =
            (1..).map(|number: usize| if number == 1 { name.clone() } else { format!("{name}-{number}") });
        let is_free = |key: &String| self.figures.iter().all(|other| other.workbook.key != *key);
        if !figure.options.nested {
            figure.workbook.key = keys.into_iter().find(is_free).unwrap_or_default();
            figure.open(&values_for(&self.link.values, &figure.workbook.key), &self.shared);
        }
        if figure.definition.work == Work::Answers {
            figure.turn_to_task(0);
        }
        figure.show(&self.shared);
        self.figures.push(figure);
        self.share_mine();
    }

    fn on_figure(&mut self, index: usize, topic: &str, payload: &JsValue) {
        let figure = &mut self.figures[index];
        let latest = || dom::items(payload).pop().unwrap_or_default();
        let measured = |side| dom::number(&dom::get(&latest(), "contentRect"), side).round();
        match topic {
            "unmount" => drop(self.figures.remove(index)),
            "summary" => self.jobs.extend(Job::start(figure, Product::Summary, Some(payload.clone()))),
            "csv" => self.jobs.extend(Job::start(figure, Product::Csv, Some(payload.clone()))),
            "resize" => figure.resize(measured("width")),
            "preview" => {
                figure.dialog.iter_mut().for_each(|dialog| dialog.height = measured("height") as u32);
                figure.needs_frame = true;
            }
            "visible" => {
                figure.stage.visible = dom::get(&latest(), "isIntersecting").is_truthy();
                figure.stage.restyle();
                if figure.stage.visible && !figure.options.nested {
                    self.place.clone_from(&figure.workbook.key);
                }
            }
            "attributes" => {
                let names =
                    dom::items(payload).iter().map(|record| dom::text(record, "attributeName")).gather();
                if names.iter().any(|name| name == "experiment") {
                    let (id, host) = (figure.id, figure.host.clone());
                    self.figures.remove(index).restore(&[]);
                    return self.mount(id, host);
                }
                figure.attributes_changed(&names);
                self.share_mine();
            }
            "copied" => {
                figure.copied = figure.copied.take().map(|(text, _)| (text, true));
                figure.needs_frame = true;
            }
            "event" => {
                let errand = figure.on_event(payload.unchecked_ref(), &mut self.shared);
                self.after_input(index, errand);
            }
            _ => {}
        }
    }

    fn after_input(&mut self, index: usize, errand: Option<Errand>) {
        let (edited, committed) =
            (std::mem::take(&mut self.shared.edited), std::mem::take(&mut self.shared.committed));
        if edited && !self.figures[index].options.nested {
            self.link.target.clone_from(&self.figures[index].workbook.key);
            self.unsettled = true;
            self.share_mine();
        }
        if self.unsettled && (edited || committed) {
            self.scheduler.settle_later(committed);
        }
        match errand {
            Some(Errand::CopyLink) => {
                let link = self.link_to(&self.figures[index]);
                self.figures[index].copy(link);
            }
            Some(Errand::DownloadCsv) => {
                self.jobs.extend(Job::start(&self.figures[index], Product::Csv, None))
            }
            Some(Errand::DownloadAnswers) => {
                export::download_text(&self.coursework().document(), "text/plain", "steplab-answers.txt")
            }
            None => {}
        }
    }

    /// Writes the address and reports to the LMS.
    fn settle(&mut self) {
        self.unsettled = false;
        self.scheduler.settled();
        if self.shared.is_lesson {
            self.write_address();
        }
        self.report_to_lms();
    }

    fn watch_density(&mut self) {
        self.density =
            dom::media(&format!("(resolution: {}dppx)", exact(dom::window().device_pixel_ratio())));
        self.density.iter().for_each(|query| dom::listen(query, "change", &relay(PAGE_ID, "window"), false));
    }

    fn on_window(&mut self, kind: &str) {
        match kind {
            "hashchange" if self.shared.is_lesson => self.follow_address(),
            "hashchange" => {}
            "beforeprint" => {
                self.figures.iter_mut().for_each(|figure| figure.prepare_for_print(&self.shared))
            }
            "pagehide" => {
                self.report_to_lms();
                self.shared.store.scorm.iter_mut().for_each(Scorm::finish);
            }
            _ => {
                if kind == "change" {
                    self.watch_density();
                }
                self.figures.iter_mut().for_each(|figure| figure.stage.restyle());
            }
        }
    }
}
