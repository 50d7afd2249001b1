//! The frame loop: what the figures do in each frame and each task that the scheduler asked for.

use super::Page;
use crate::web::scheduler::{Chore, SLICE_MS};
use crate::web::{dom, figure::Figure, jobs::Job};

impl Page {
    pub(super) fn on_frame(&mut self, time: f64) {
        if self.scheduler.takes_frame(time) {
            self.redraw_pictures(time);
            self.redraw_words();
        }
    }

    fn redraw_pictures(&mut self, time: f64) {
        let start = dom::now();
        for figure in self.figures.iter_mut().filter(|figure| figure.wants_frame()) {
            // Drawing takes the other half of the slice.
            figure.redraw_picture(time, start + SLICE_MS / 2.0, &self.shared);
        }
        self.scheduler.redrew_in(dom::now() - start);
    }

    fn redraw_words(&mut self) {
        self.figures.iter_mut().for_each(|figure| figure.redraw_words(&self.shared));
        if std::mem::take(&mut self.needs_scroll) {
            self.scroll_to_target();
        }
    }

    pub(super) fn on_task(&mut self) {
        match self.scheduler.next_chore() {
            Chore::Pictures(time) => self.redraw_pictures(time),
            Chore::Words => {
                self.redraw_words();
                // Asking for a size does the layout now, which leaves the next frame only the painting.
                dom::get(&dom::get(&dom::document(), "body"), "offsetHeight");
            }
            Chore::Work => self.work(),
        }
    }

    fn work(&mut self) {
        let deadline = dom::now() + SLICE_MS;
        while !self.jobs.is_empty()
            && dom::now() < deadline - SLICE_MS / 2.0 * f64::from(self.figures.iter().any(Figure::wants_work))
        {
            self.jobs.retain_mut(Job::advance);
        }
        for figure in self.figures.iter_mut().filter(|figure| figure.wants_work()) {
            figure.work(deadline);
        }
    }
}
