//! The browser side: the element's contents, the page that holds the figures, and the host around it.
//!
//! Everything enters through `signal`, by way of one guarded function in `www/element.js`. So the loader sees every
//! trap, and there are no closures to leak.

mod canvas;
mod dom;
mod export;
mod figure;
mod framing;
mod handle;
mod input;
mod jobs;
mod page;
mod playback;
mod scheduler;
mod scorm;
mod stage;
mod store;
mod tree;
mod view;
mod workbook;

use js_sys::Function;
use page::Page;
use std::{cell::RefCell, collections::VecDeque};
use wasm_bindgen::prelude::*;

/// The addressee of signals that are for no figure in particular.
const PAGE_ID: u32 = 0;

thread_local! {
    static RELAY: RefCell<JsValue> = const { RefCell::new(JsValue::UNDEFINED) };
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
    static INBOX: RefCell<VecDeque<(u32, String, JsValue)>> = const { RefCell::new(VecDeque::new()) };
}

/// Tells the figure `id`, or the page, that something happened. The first signal must be `start`.
#[wasm_bindgen]
pub fn signal(id: u32, topic: String, payload: JsValue) {
    INBOX.with_borrow_mut(|inbox| inbox.push_back((id, topic, payload)));
    PAGE.with(|page| {
        // A signal caused by one of our own DOM calls waits until the current one is done.
        let Ok(mut page) = page.try_borrow_mut() else { return };
        while let Some((id, topic, payload)) = INBOX.with_borrow_mut(VecDeque::pop_front) {
            if let Some(page) = page.as_mut() {
                page.receive(id, &topic, &payload);
            } else {
                RELAY.set(dom::get(&payload, "relay"));
                *page = Some(Page::new(dom::text(&payload, "site")));
            }
        }
    });
}

/// A callback that sends its argument back here as a signal.
fn relay(id: u32, topic: &str) -> Function {
    RELAY
        .with_borrow(|relay| dom::call(relay, "bind", &[&JsValue::NULL, &id.into(), &topic.into()]))
        .unchecked_into()
}
