//! Keeps a reader's work: in this browser, and in the LMS when there is one.

use super::{dom, scorm::Scorm};
use crate::course::record;
use crate::params::query::{self, Pairs};
use wasm_bindgen::JsValue;

const REFUSED: &str = "This browser will not store your work here, so it lasts only until you leave the page. Download it to keep it.";
const NEWER: &str = "A newer release of this lesson saved work here. That work is left untouched, so what you do now is not saved.";
const TOO_LONG: &str =
    "Your longest code is too long for the course site to keep. It is saved in this browser only.";

pub struct Store {
    pub work: Pairs,
    pub scorm: Option<Scorm>,
    /// What the reader should know about how their work is kept.
    pub warning: &'static str,
    key: JsValue,
}

fn storage() -> JsValue {
    dom::get(&dom::window(), "localStorage")
}

impl Store {
    pub fn open(scorm: Option<Scorm>) -> Store {
        // Students may share a computer, so under an LMS each has a record of their own.
        let student =
            scorm.as_ref().map_or(String::new(), |scorm| format!(":{}", scorm.get("cmi.core.student_id")));
        let key =
            format!("steplab:{}{student}", dom::address("pathname").trim_end_matches("index.html")).into();
        let mut store = Store { work: Vec::new(), scorm, warning: "", key };
        let local = store.local();
        let work = match &store.scorm {
            Some(scorm) => record::read(&scorm.get("cmi.suspend_data"))
                .map(|suspended| record::resume(suspended, &local.unwrap_or_default())),
            None => local,
        };
        store.warning = if work.is_none() { NEWER } else { "" };
        store.work = work.unwrap_or_default();
        store
    }

    fn local(&self) -> Option<Pairs> {
        record::read(&dom::call(&storage(), "getItem", &[&self.key]).as_string().unwrap_or_default())
    }

    /// None forgets the value.
    pub fn save(&mut self, name: &str, value: Option<&str>) {
        let put = |pairs: &mut Pairs| match value {
            Some(value) => query::set(pairs, name, value),
            None => query::remove(pairs, name),
        };
        put(&mut self.work);
        // Another tab may have saved something else since this one opened.
        let Some(mut local) = self.local().filter(|_| self.warning != NEWER) else {
            return self.warning = NEWER;
        };
        put(&mut local);
        let stored =
            dom::try_call(&storage(), "setItem", &[&self.key, &record::write(&local).into()]).is_ok();
        if self.scorm.is_none() {
            self.warning = if stored { "" } else { REFUSED };
        }
    }

    /// Sends the work, the score and the reader's place to the LMS.
    pub fn report(&mut self, tally: [usize; 3], place: &str) {
        let Some(scorm) = self.scorm.as_ref().filter(|_| self.warning != NEWER) else { return };
        let (suspended, fits) = record::write_suspended(&self.work);
        self.warning = if fits { "" } else { TOO_LONG };
        scorm.set("cmi.suspend_data", &suspended);
        scorm.set("cmi.core.lesson_location", place);
        scorm.report(tally);
        scorm.commit();
    }
}
