//! The reader's own work in the exercise and the checks: saving it, borrowing someone else's, and undoing.

use super::{figure::Figure, page::Shared};
use crate::course::link::values_for;
use crate::experiments::{Work, checks};
use crate::gather::Gather;
use crate::params::query::{self, Pairs};

#[derive(Default)]
pub struct Workbook {
    /// What the figure's work is saved under, and its name in a link.
    pub key: String,
    /// For each editor that shows code from a link, the reader's own code, which stays saved.
    pub set_aside: Pairs,
    /// For each editor, the code that was last replaced whole.
    pub undo: Pairs,
    /// By editor.
    pub hints_shown: [usize; 3],
    pub solution_shown: [bool; 3],
    /// The check in view, the answer being composed, and why it could not be taken.
    pub task: usize,
    pub draft: String,
    pub draft_error: String,
}

impl Figure {
    /// Shows the saved work, and over it the values from a link.
    pub fn open(&mut self, linked: &[(String, String)], shared: &Shared) {
        let keeps_work = self.definition.work != Work::Nothing && !self.options.nested;
        let mut values =
            if keeps_work { values_for(&shared.store.work, &self.workbook.key) } else { Vec::new() };
        self.workbook.set_aside.clear();
        for (name, value) in linked.iter().filter(|_| self.definition.work != Work::Answers) {
            // Where there is a score, even a student who has written nothing only borrows a link's code.
            let is_scored = keeps_work && shared.store.scorm.is_some() && self.base.param(name).is_some();
            let own = query::get(&values, name).or(is_scored.then(|| self.base.text(name))).map(String::from);
            if let Some(own) = own.filter(|own| own != value) {
                self.workbook.set_aside.push((name.clone(), own));
            }
            query::set(&mut values, name, value);
        }
        if !(values.is_empty() && self.changes().is_empty()) {
            self.restore(&values);
        }
    }

    /// Saves what the reader changed, unless it is someone else's code in front of their own.
    pub fn keep(&self, name: &str, shared: &mut Shared) {
        if self.definition.work != Work::Nothing
            && !self.options.nested
            && query::get(&self.workbook.set_aside, name).is_none()
        {
            let text = self.settings.text(name);
            shared.store.save(
                &format!("{}.{name}", self.workbook.key),
                (text != self.base.text(name)).then_some(text),
            );
        }
    }

    /// Replaces an editor's code whole, in a way that can be undone.
    pub fn replace_code(&mut self, name: &str, code: String, shared: &mut Shared) {
        if self.settings.text(name) != code {
            query::set(&mut self.workbook.undo, name, self.settings.text(name));
            self.edit(&[(name.into(), code)], shared);
        }
    }

    /// Ends the loan of a link's code: goes back to the reader's own, or makes the link's theirs.
    pub fn end_loan(&mut self, adopt: bool, shared: &mut Shared) {
        for (name, own) in std::mem::take(&mut self.workbook.set_aside) {
            if adopt {
                query::set(&mut self.workbook.undo, &name, &own);
                self.keep(&name, shared);
            } else {
                self.replace_code(&name, own, shared);
            }
        }
    }

    pub fn commit_answer(&mut self, shared: &mut Shared) {
        let (task, draft) = (&checks::TASKS[self.workbook.task], self.workbook.draft.trim().to_owned());
        let outcome =
            if draft.is_empty() { Err("Make a prediction first.".into()) } else { task.judge(&draft) };
        self.workbook.draft_error = outcome.err().unwrap_or_default();
        if self.workbook.draft_error.is_empty() {
            let first =
                self.settings.text(&task.first_try()).is_empty().then(|| (task.first_try(), draft.clone()));
            self.edit(&first.into_iter().chain([(task.question.name.into(), draft)]).gather(), shared);
        }
    }

    pub fn turn_to_task(&mut self, index: usize) {
        self.workbook.task = index.min(checks::TASKS.len() - 1);
        self.workbook.draft = self.settings.text(checks::TASKS[self.workbook.task].question.name).into();
        self.workbook.draft_error.clear();
    }
}
