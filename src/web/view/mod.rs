//! A figure's state as a tree of nodes. Nothing here changes anything: `data-on` names what a control does.

mod card;
mod checks;
mod controls;
mod dialog;
mod exercise;
mod panels;

use crate::gather::Gather;
pub use dialog::Dialog;

use super::figure::Figure;
use super::page::Shared;
use super::tree::{Node, element, nothing};
use crate::experiments::Work;
use crate::params::format::exact;
use std::any::Any;

#[inline(never)]
fn acting(kind: &'static str, action: &str, argument: &str) -> Node {
    element(kind).attr("data-on", action).attr("data-with", argument)
}

#[inline(never)]
fn button(label: &str, action: &str, argument: &str) -> Node {
    acting("button", action, argument).attr("type", "button").text(label)
}

#[inline(never)]
fn says(kind: &'static str, text: &str) -> Node {
    if text.is_empty() { nothing() } else { element(kind).text(text) }
}

/// A sample of the method's line.
fn swatch(method: &str) -> Node {
    if method.is_empty() { nothing() } else { element("span.swatch").attr("data-method", method) }
}

/// Another figure inside this one.
fn nested(attributes: &[(&'static str, &str)]) -> Node {
    attributes
        .iter()
        .fold(element("steplab-figure").attr("data-nested", ""), |node, (name, value)| node.attr(name, value))
}

fn pixels(length: f64) -> String {
    exact(length.round()) + "px"
}

pub fn figure(figure: &Figure, shared: &Shared) -> Node {
    let (definition, picture): (_, &dyn Any) = (figure.definition, &*figure.picture);
    let header = element("div.header")
        .child(says("span.title", definition.title))
        .child(says("span.gauge", &figure.picture.gauge()));
    let sentence = element("p.sentence").attr("role", "status").text(&figure.report.sentence);
    let mut tree = element("div")
        .attr("class", "figure")
        .attr("role", "group")
        .attr("aria-label", definition.title)
        .attr("data-theme", &figure.options.theme)
        .attr("data-experiment", definition.name)
        .flag("data-pending", !figure.report.is_real)
        .flag("aria-busy", !figure.is_complete())
        .flag("data-slow", figure.is_slow)
        .child(element("div.ruler"))
        .child(header)
        .child(says("p.introduction", definition.introduction));
    if let Some(exercise) = picture.downcast_ref() {
        tree = tree.child(exercise::view(figure, exercise, stage(figure)));
    } else if let Some(checks) = picture.downcast_ref() {
        tree = tree.child(checks::view(figure, checks)).child(stage(figure));
    } else {
        tree = tree.child(stage(figure)).child(transport(figure));
    }
    // What changes its height during a drag stands below the sliders or is pinned, so that they stay under the pointer.
    let (tables, controls) = (panels::view(&figure.report.panels), controls::view(figure, shared));
    let (above, below) = if figure.picture.timeline().is_some_and(|timeline| timeline.explained) {
        // A computed height has six digits and layout rounds it down, which would move and repaint all that lies below.
        let pin = |height| format!("height:calc({height} + 0.001px)");
        (tables.prop("style", &figure.pinned_height.as_ref().map(pin).unwrap_or_default()), nothing())
    } else {
        (nothing(), tables)
    };
    tree.child(above)
        .child(controls)
        .child(alert(figure, shared))
        .child(sentence)
        .child(below)
        .child(figure.card.as_ref().map_or_else(nothing, |verification| card::view(figure, verification)))
        .child(toolbar(figure))
        .child(if figure.dialog.is_none() { copied(figure) } else { nothing() })
        .child(figure.dialog.as_ref().map_or_else(nothing, |dialog| dialog.view(figure)))
}

fn stage(figure: &Figure) -> Node {
    let (stage, height) = (&figure.stage, figure.stage.area(&*figure.picture).height());
    let can_drag = stage.pointer.is_some_and(|point| stage.draggable_at(point).is_some());
    let canvas = acting("canvas", "stage", "")
        .attr("part", "plot")
        .attr("role", "img")
        .attr("aria-label", &format!("Plot: {}", figure.definition.title))
        .flag("data-drag", can_drag);
    let handle = stage.layout.handle.as_ref().map_or_else(nothing, |handle| {
        let label =
            format!("Marker for {} and {}. The arrow keys move it.", handle.params[0], handle.params[1]);
        button("", "handle", "")
            .attr("class", "handle")
            .attr("aria-label", &label)
            .prop("style", &format!("left:{};top:{}", pixels(handle.at.0), pixels(handle.at.1)))
    });
    let progress = if !figure.is_slow {
        nothing()
    } else {
        element("progress").attr("aria-label", "Running").attr("value", &exact(figure.progress))
    };
    let stage = element("div.stage")
        .flag("hidden", height == 0.0)
        .prop("style", &format!("height:{}", pixels(height)));
    stage.child(canvas).child(handle).child(readout(figure).unwrap_or_default()).child(progress)
}

fn readout(figure: &Figure) -> Option<Node> {
    let (x, y) = figure.stage.pointer?;
    let (index, chart) = figure.stage.chart_at((x, y))?;
    let lines = figure.picture.readout(index, chart.value((x, y)));
    let width = figure.stage.width;
    let side = if x < width / 2.0 {
        format!("left:{}", pixels(x + 14.0))
    } else {
        format!("right:{}", pixels(width - x + 14.0))
    };
    let place = format!("{side};top:{}", pixels(y.min(chart.plot.bottom - 17.0 * lines.len() as f64)));
    Some(element("div.readout").prop("style", &place).text(&lines.join("\n"))).filter(|_| !lines.is_empty())
}

fn transport(figure: &Figure) -> Node {
    let Some(timeline) = figure.picture.timeline() else { return nothing() };
    let (frame, moment) = (figure.frame(), figure.picture.moment(figure.frame()));
    let icon = |label: &str, action: &str| {
        button("", action, "").attr("aria-label", label).attr("title", label).attr("data-icon", label)
    };
    let scrubber = acting("input", "scrub", "")
        .attr("type", "range")
        .attr("aria-label", "Position in the run")
        .attr("aria-valuetext", &moment);
    element("div.transport")
        .child(icon("Go to start", "rewind"))
        .child(icon("Step back", "back"))
        .child(icon(if figure.playback.playing { "Pause" } else { "Play" }, "play"))
        .child(icon("Step forward", "forward"))
        .child(scrubber.attr("max", &timeline.last_frame.to_string()).enforce("value", &frame.to_string()))
        .child(says("span.moment", &moment))
}

fn alert(figure: &Figure, shared: &Shared) -> Node {
    let mut messages: Vec<&str> = figure
        .options
        .complaints
        .iter()
        .chain(figure.refusals.iter().map(|refusal| &refusal.message))
        .map(String::as_str)
        .gather();
    messages.dedup();
    if figure.definition.work != Work::Nothing && !shared.store.warning.is_empty() {
        messages.push(shared.store.warning);
    }
    if messages.is_empty() {
        nothing()
    } else {
        element("p.alert").attr("role", "alert").text(&messages.join("\n"))
    }
}

fn toolbar(figure: &Figure) -> Node {
    let work = figure.definition.work;
    let tools = [
        ("Reset", "reset", true),
        ("Copy link", "link", true),
        ("Embed", "embed", true),
        ("CSV", "csv", true),
        ("PNG", "png", work != Work::Answers),
        ("SVG", "svg", work != Work::Answers),
        ("Download my answers", "answers", work != Work::Nothing),
    ];
    let is_shown = |action: &str| !figure.options.nested || ["csv", "png", "svg"].contains(&action);
    element("div.toolbar").children(
        tools.iter().filter(|tool| tool.2 && is_shown(tool.1)).map(|tool| button(tool.0, tool.1, "")),
    )
}

fn copied(figure: &Figure) -> Node {
    let Some((text, on_clipboard)) = &figure.copied else { return nothing() };
    let label = element("span").attr("role", "status").text(if *on_clipboard {
        "Copied:"
    } else {
        "Select and copy:"
    });
    element("label.copied")
        .child(label)
        .child(acting("input", "select", "").flag("readonly", true).prop("value", text))
}
