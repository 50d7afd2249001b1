//! The pointer over a picture, and the handle that it or the arrow keys can move.

use super::{dom, figure::Figure, page::Shared};
use crate::gather::Gather;
use crate::params::Kind;
use crate::params::format::{exact, to_figures};
use crate::plots::{Chart, Point};
use web_sys::{Element, Event};

/// How far an arrow key moves the handle, in pixels.
const NUDGE: f64 = 4.0;

impl Figure {
    pub fn nudge_handle(&mut self, key: &str, event: &Event, shared: &mut Shared) {
        let (across, down) = match key {
            "ArrowLeft" => (-NUDGE, 0.0),
            "ArrowRight" => (NUDGE, 0.0),
            "ArrowUp" => (0.0, -NUDGE),
            "ArrowDown" => (0.0, NUDGE),
            _ => return,
        };
        let Some(handle) = self.stage.layout.handle.as_ref() else { return };
        event.prevent_default();
        let (chart, [x, y]) =
            (self.stage.layout.charts[0], handle.params.map(|name| self.settings.number(name)));
        let at = chart.plot.nearest(chart.point((x, y)));
        self.move_handle(&chart, (at.0 + across, at.1 + down), [across != 0.0, down != 0.0], shared);
    }

    pub fn on_pointer(
        &mut self,
        kind: &str,
        event: &Event,
        target: &Element,
        on_handle: bool,
        shared: &mut Shared,
    ) {
        let (point, is_touch) =
            (self.stage.locate(event, &self.root), dom::text(event, "pointerType") == "touch");
        match kind {
            // A finger on the picture may mean to scroll, so only the handle itself starts its drag.
            "pointerdown" if dom::number(event, "button") == 0.0 && (on_handle || !is_touch) => {
                self.stage.dragged = if on_handle {
                    self.stage.layout.charts.first().copied()
                } else {
                    self.stage.draggable_at(point)
                };
                if self.stage.dragged.is_some() {
                    dom::call(target, "setPointerCapture", &[&dom::get(event, "pointerId")]);
                }
            }
            "pointerup" if is_touch && !on_handle => self.stage.dragged = self.stage.draggable_at(point),
            "pointercancel" => self.stage.dragged = None,
            "touchstart" => {
                return if on_handle {
                    event.stop_propagation()
                };
            }
            _ => {}
        }
        if let Some(chart) = self.stage.dragged {
            event.stop_propagation();
            self.move_handle(&chart, point, [true, true], shared);
        }
        if kind != "pointerout" || !is_touch {
            self.stage.pointer = (self.stage.dragged.is_none()
                && !["pointerout", "pointercancel"].contains(&kind))
            .then_some(point);
        }
        if kind == "pointerup" {
            (self.stage.dragged, shared.committed) = (None, true);
        }
    }

    fn move_handle(&mut self, chart: &Chart, to: Point, moved: [bool; 2], shared: &mut Shared) {
        let Some(params) = self.stage.layout.handle.as_ref().map(|handle| handle.params) else { return };
        let (x, y) = chart.value(chart.plot.nearest(to));
        let change = |axis: usize| {
            let Kind::Number { low, high, .. } =
                self.settings.param(params[axis]).filter(|_| moved[axis])?.kind
            else {
                return None;
            };
            Some((params[axis].into(), exact(to_figures([x, y][axis], 3).max(low).min(high))))
        };
        self.edit(&(0..2).filter_map(change).gather(), shared);
    }
}
