//! Passes the reader's work on: to the other figures, to the hand-in file and to the LMS.

use super::Page;
use crate::course::handin::Coursework;
use crate::experiments::Work;
use crate::language::Program;
use crate::web::{dom, figure::Figure, scheduler::SLICE_MS};
use std::any::Any;

impl Page {
    pub(super) fn exercise(&self) -> Option<&Figure> {
        self.figures.iter().find(|figure| {
            self.shared.is_lesson && figure.definition.work == Work::Code && !figure.options.nested
        })
    }

    /// Gives every figure of the lesson the last code in the third editor that compiled.
    pub(super) fn share_mine(&mut self) {
        let code = self
            .exercise()
            .map(|exercise| exercise.settings.text("code"))
            .filter(|&code| self.shared.mine.as_deref() != Some(code));
        if let Some(code) = code.filter(|code| !code.trim().is_empty() && Program::compile(code).is_ok()) {
            self.shared.mine = Some(code.into());
            for figure in &mut self.figures {
                figure.take_mine(&self.shared);
            }
        }
    }

    pub(super) fn coursework(&mut self) -> Coursework<'_> {
        let mut coursework = Coursework::default();
        for figure in self
            .figures
            .iter_mut()
            .filter(|figure| figure.definition.work != Work::Nothing && !figure.options.nested)
        {
            figure.work(dom::now() + SLICE_MS);
            let picture: &dyn Any = &*figure.picture;
            coursework.checks.extend(picture.downcast_ref().map(|checks| (checks, &figure.settings)));
            coursework.exercises.extend(picture.downcast_ref().map(|exercise| (exercise, &figure.settings)));
        }
        coursework
    }

    pub(super) fn report_to_lms(&mut self) {
        if self.shared.store.scorm.is_some() {
            // Code on loan from a link earns nothing, so the score waits until the loan ends.
            let is_own = self.figures.iter().all(|figure| figure.workbook.set_aside.is_empty());
            let tally = if is_own { self.coursework().tally() } else { [0; 3] };
            self.shared.store.report(tally, &self.place);
            self.figures
                .iter_mut()
                .for_each(|figure| figure.needs_frame |= figure.definition.work != Work::Nothing);
        }
    }
}
