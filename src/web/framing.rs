//! `embed.html`: one figure, set up by the query, that tells the page around it how tall it is.

use super::{PAGE_ID, dom, figure::OPTIONS, relay};
use crate::experiments::{Definition, Work};
use crate::gather::Gather;
use crate::params::query::{self, Pairs};
use web_sys::ResizeObserver;

/// Gives the figure the query's known names as attributes. Returns the code in it, which is only on loan.
pub fn set_up() -> Pairs {
    let given = query::parse(&dom::address("search"))
        .into_iter()
        .map(|(name, value)| (name.to_ascii_lowercase(), value))
        .gather();
    let definition = Definition::named(query::get(&given, "experiment").unwrap_or(""))
        .unwrap_or(crate::experiments::ALL[0]);
    let Some(page) = dom::document().document_element() else { return Vec::new() };
    let (figure, mut on_loan) = (dom::find(&page, "steplab-figure"), Vec::new());
    for (name, value) in &given {
        let is_param = definition.params.iter().any(|param| param.name == name);
        if OPTIONS.contains(&name.as_str()) || (is_param && definition.work == Work::Nothing) {
            let _ = figure.set_attribute(name, value);
        } else if is_param {
            on_loan.push((format!("{}.{name}", definition.name), value.clone()));
        }
    }
    dom::set(&dom::document(), "title", &format!("{} · steplab", definition.title).into());
    if let Ok(observer) = ResizeObserver::new(&relay(PAGE_ID, "height")) {
        observer.observe(&figure);
    }
    dom::listen(&dom::window(), "message", &relay(PAGE_ID, "message"), false);
    on_loan
}

pub fn report_height() {
    let height =
        dom::number(&dom::call(&dom::get(&dom::document(), "body"), "getBoundingClientRect", &[]), "height")
            .ceil();
    let messages = [
        dom::object(&[("subject", "lti.frameResize".into()), ("height", height.into())]),
        dom::object(&[
            ("context", "h5p".into()),
            ("action", "resize".into()),
            ("scrollHeight", height.into()),
        ]),
        dom::object(&[("subject", "steplab.resize".into()), ("height", height.into())]),
    ];
    for message in messages.iter().filter(|_| height > 0.0) {
        dom::call(&dom::get(&dom::window(), "parent"), "postMessage", &[message, &"*".into()]);
    }
}
