//! Asks the browser for the next frame, slice of work or quiet moment. With nothing to do, nothing is asked.

use super::{PAGE_ID, dom, relay};
use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::MessageChannel;

/// How long one slice of work may hold the main thread, in milliseconds.
pub const SLICE_MS: f64 = 8.0;
/// Safari allows a hundred changes of address in thirty seconds.
const QUIET_MS: f64 = 350.0;

pub struct Scheduler {
    pub frame_is_asked: bool,
    pub work_is_asked: bool,
    on_frame: Function,
    /// Unlike a timer, a message is not slowed down, even in a hidden tab.
    channel: MessageChannel,
    timer: JsValue,
    last_settled: f64,
}

impl Scheduler {
    pub fn new() -> Self {
        let channel = MessageChannel::new().unwrap_throw();
        channel.port1().set_onmessage(Some(&relay(PAGE_ID, "work")));
        let on_frame = relay(PAGE_ID, "frame");
        Scheduler {
            frame_is_asked: false,
            work_is_asked: false,
            on_frame,
            channel,
            timer: JsValue::UNDEFINED,
            last_settled: -QUIET_MS,
        }
    }

    pub fn ask(&mut self, frame: bool, work: bool) {
        if frame && !std::mem::replace(&mut self.frame_is_asked, true) {
            let _ = dom::window().request_animation_frame(&self.on_frame);
        }
        if work && !std::mem::replace(&mut self.work_is_asked, true) {
            let _ = self.channel.port2().post_message(&JsValue::NULL);
        }
    }

    /// Signals `settle` once the reader has paused, or as soon as is allowed if they have `finished`.
    pub fn settle_later(&mut self, finished: bool) {
        let wait = if finished { self.last_settled + QUIET_MS - dom::now() } else { QUIET_MS };
        dom::call(&dom::window(), "clearTimeout", &[&self.timer]);
        self.timer =
            dom::call(&dom::window(), "setTimeout", &[&relay(PAGE_ID, "settle"), &wait.max(0.0).into()]);
    }

    pub fn settled(&mut self) {
        self.last_settled = dom::now();
    }
}
