//! What the reader's controls, buttons and keys do to a figure.

use super::page::Shared;
use super::{dom, figure::Figure, relay, view::Dialog};
use crate::experiments::{Work, checks, exercise};
use crate::gather::Gather;
use crate::params::format::exact;
use crate::params::number::decimal;
use crate::params::query;
use crate::params::{Kind, Param};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, ResizeObserver};

/// What only the page can do.
pub enum Errand {
    CopyLink,
    DownloadCsv,
    DownloadAnswers,
}

/// The value of a list after one of its boxes was ticked or cleared.
pub fn toggled(param: &Param, list: &str, input: &JsValue) -> String {
    let (id, checked) = (dom::text(input, "value"), dom::get(input, "checked").is_truthy());
    let Kind::SomeOf(choices) = param.kind else { return id };
    let kept = choices
        .iter()
        .map(|choice| choice.id)
        .filter(|&other| if other == id { checked } else { list.split(',').any(|item| item == other) });
    kept.gather().join(",")
}

impl Figure {
    /// Applies a change that the reader made, saves it and tells the host.
    pub fn edit(&mut self, changes: &[(String, String)], shared: &mut Shared) {
        let before = self.settings.clone();
        self.apply(changes);
        self.report_changes(&before, shared);
    }

    fn report_changes(&mut self, before: &crate::params::Settings, shared: &mut Shared) {
        for (name, value) in self.settings.changes_from(before) {
            self.keep(&name, shared);
            shared.edited = true;
            self.emit("steplab-change", dom::object(&[("name", name.into()), ("value", value.into())]));
        }
    }

    pub fn on_event(&mut self, event: &Event, shared: &mut Shared) -> Option<Errand> {
        let (kind, target) = (event.type_(), event.target()?.unchecked_into::<Element>());
        let action = target.get_attribute("data-on").unwrap_or_default();
        let argument = target.get_attribute("data-with").unwrap_or_default();
        match kind.as_str() {
            "input" | "change" => self.on_input(&action, &argument, &target, kind == "change", shared),
            "click" if !action.is_empty() => {
                self.needs_frame = true;
                return self.on_click(&action, &argument, shared);
            }
            "keydown" | "keypress" => self.on_key(event, &action, shared),
            "transitionend" => self.stage.restyle(),
            "close" => self.dialog = None,
            _ if action == "stage" || action == "handle" => {
                self.on_pointer(&kind, event, &target, action == "handle", shared)
            }
            // A slide deck must not take a drag on a slider for a swipe.
            _ if action == "scrub" => {
                event.stop_propagation();
                return None;
            }
            _ if action == "slide" => {
                event.stop_propagation();
                self.pinned_height = match kind.as_str() {
                    "pointerdown" => Some(dom::style(&dom::find(&self.root, ".panels"), "height")),
                    "pointerup" | "pointercancel" => None,
                    _ => return None,
                };
            }
            _ => return None,
        }
        self.needs_frame = true;
        None
    }

    fn on_input(&mut self, action: &str, name: &str, input: &JsValue, committed: bool, shared: &mut Shared) {
        let typed = dom::text(input, "value");
        let position = decimal(&typed).unwrap_or(0.0);
        shared.committed |= committed;
        self.touched = true;
        let value = match (action, self.settings.param(name).map(|param| (param, param.kind))) {
            ("slide", Some((_, Kind::Number { slider, .. }))) => exact(slider.value(position)),
            ("type", Some(_)) if committed => typed,
            ("write", Some(_)) => typed,
            ("tick", Some((_, Kind::Switch))) => dom::get(input, "checked").is_truthy().to_string(),
            ("tick", Some((param, _))) => toggled(param, self.settings.text(name), input),
            _ => {
                match (action, &mut self.dialog) {
                    ("scrub", _) => self.seek(position as usize),
                    ("draft", _) => {
                        self.workbook.draft =
                            toggled(&checks::TASKS[self.workbook.task].question, &self.workbook.draft, input)
                    }
                    ("site", Some(dialog)) => dialog.site = typed,
                    ("offer", Some(dialog)) => dialog.offer(typed, dom::get(input, "checked").is_truthy()),
                    _ => {}
                }
                return;
            }
        };
        // A control fires `change` after `input` with the same value, which must not start the run again.
        if value != self.settings.text(name) || self.refusals.iter().any(|refusal| refusal.name == name) {
            self.edit(&[(name.into(), value)], shared);
        }
    }

    fn seek(&mut self, frame: usize) {
        self.playback.seek(frame);
        self.stage.outdate();
    }

    fn on_click(&mut self, action: &str, argument: &str, shared: &mut Shared) -> Option<Errand> {
        let (last_frame, editor) =
            (self.picture.last_frame(), exercise::TASKS.iter().position(|task| task.param == argument));
        shared.committed = true;
        match action {
            "play" => self.playback.toggle(last_frame),
            "rewind" => self.seek(0),
            "back" => self.seek(self.frame().saturating_sub(1)),
            "forward" => {
                self.playback.step_forward(last_frame);
                self.stage.outdate();
            }
            "reset" if self.definition.work == Work::Code => {
                for param in self
                    .definition
                    .params
                    .iter()
                    .filter(|param| argument.is_empty() || argument == param.name)
                {
                    self.replace_code(param.name, self.base.text(param.name).into(), shared);
                }
            }
            "reset" if self.definition.work == Work::Answers => {
                self.edit(
                    &checks::TASKS.each_ref().map(|task| (task.question.name.into(), String::new())),
                    shared,
                );
                self.turn_to_task(0);
            }
            "reset" => {
                let before = self.settings.clone();
                self.restore(&query::parse(argument));
                self.report_changes(&before, shared);
            }
            "undo" => self.replace_code(argument, query::get(&self.workbook.undo, argument)?.into(), shared),
            "hint" => self.workbook.hints_shown[editor?] += 1,
            "solution" => self.workbook.solution_shown[editor?] ^= true,
            "end-loan" => self.end_loan(argument == "adopt", shared),
            "task" => self.turn_to_task(decimal(argument)? as usize),
            "commit" => self.commit_answer(shared),
            "png" => self.download_png(),
            "svg" => self.download_svg(),
            "copy" => self.copy(argument.into()),
            "select" => drop(dom::call(
                &dom::get(&dom::get(&self.host, "shadowRoot"), "activeElement"),
                "select",
                &[],
            )),
            "embed" => {
                (self.dialog, self.copied) = (Some(Dialog::new(self, shared)), None);
                self.render(shared);
                dom::call(&dom::find(&self.root, "dialog"), "showModal", &[]);
                if let Ok(observer) = ResizeObserver::new(&relay(self.id, "preview")) {
                    observer.observe(&dom::find(&self.root, "dialog steplab-figure"));
                }
            }
            "close" => drop(dom::call(&dom::find(&self.root, "dialog"), "close", &[])),
            "link" => return Some(Errand::CopyLink),
            "csv" => return Some(Errand::DownloadCsv),
            "answers" => return Some(Errand::DownloadAnswers),
            _ => {}
        }
        None
    }

    fn on_key(&mut self, event: &Event, action: &str, shared: &mut Shared) {
        let key = dom::text(event, "key");
        // Slide decks and books turn pages on keys, and cannot see that a field inside a shadow root has the focus.
        if key != "Tab" && (key != "Escape" || self.dialog.is_some()) {
            event.stop_propagation();
        }
        match action {
            "draft" if key == "Enter" && event.type_() == "keydown" => self.commit_answer(shared),
            "handle" => self.nudge_handle(&key, event, shared),
            _ => {}
        }
    }
}
