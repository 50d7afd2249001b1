//! A SCORM 1.2 session with the learning management system.

use super::dom;
use crate::gather::Gather;
use wasm_bindgen::JsValue;

const DEEPEST_FRAMES: usize = 20;

pub struct Scorm {
    /// None after `finish`, when nothing more may be written.
    api: Option<JsValue>,
    started: f64,
}

fn find_api(start: JsValue) -> Option<JsValue> {
    let windows = std::iter::successors(Some(start), |window| Some(dom::get(window, "parent")));
    windows
        .take(DEEPEST_FRAMES)
        .map(|window| dom::get(&window, "API"))
        .find(|api| dom::get(api, "LMSInitialize").is_function())
}

impl Scorm {
    /// None where there is no LMS, or it refuses.
    pub fn connect() -> Option<Scorm> {
        let api = find_api(dom::window().into())
            .or_else(|| find_api(dom::get(&dom::get(&dom::window(), "top"), "opener")))?;
        let scorm = Scorm { api: Some(api), started: dom::now() };
        // After a restart of the core the session is open already, and the LMS says no but still answers.
        if scorm.call("LMSInitialize", &[""]) != "true" && scorm.get("cmi.core.lesson_status").is_empty() {
            return None;
        }
        scorm.set("cmi.core.exit", "suspend");
        if scorm.get("cmi.core.lesson_status") == "not attempted" {
            scorm.set("cmi.core.lesson_status", "incomplete");
        }
        Some(scorm)
    }

    fn call(&self, method: &str, arguments: &[&str]) -> String {
        let arguments: Vec<JsValue> = arguments.iter().map(|&argument| argument.into()).gather();
        let result = self.api.as_ref().map(|api| dom::call(api, method, &arguments.iter().gather()));
        result.and_then(|result| result.as_string()).unwrap_or_default()
    }

    pub fn get(&self, name: &str) -> String {
        self.call("LMSGetValue", &[name])
    }

    pub fn set(&self, name: &str, value: &str) {
        self.call("LMSSetValue", &[name, value]);
    }

    /// Takes the tasks that are right, those that are finished, and all of them. Completion is never taken back.
    pub fn report(&self, [right, finished, all]: [usize; 3]) {
        if let Some(percent) = (100 * right + all / 2).checked_div(all) {
            self.set("cmi.core.score.min", "0");
            self.set("cmi.core.score.max", "100");
            self.set("cmi.core.score.raw", &percent.to_string());
            if finished == all {
                self.set("cmi.core.lesson_status", "completed");
            }
        }
    }

    pub fn commit(&self) {
        self.call("LMSCommit", &[""]);
    }

    pub fn finish(&mut self) {
        let seconds = ((dom::now() - self.started) / 1000.0) as usize;
        self.set(
            "cmi.core.session_time",
            &format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
        );
        self.commit();
        self.call("LMSFinish", &[""]);
        self.api = None;
    }
}
