//! The Embed dialog: choose the controls, see the result, copy it.

use super::{acting, button, controls, copied, nested, says};
use crate::course::snippet::{Snippet, portable};
use crate::experiments::Work;
use crate::gather::Gather;
use crate::params::Choice;
use crate::web::tree::{Node, element, nothing};
use crate::web::{figure::Figure, page::Shared};

const UNREACHABLE: &str = "This address is on your own computer, where students cannot reach it. Publish steplab-site.zip on a web server, and enter its address.";
/// Beyond the preview's height, for a frame that is a little narrower and wraps more.
const SPARE_HEIGHT: u32 = 40;

pub struct Dialog {
    pub site: String,
    /// Of the preview.
    pub height: u32,
    offered: Vec<String>,
}

fn offerable(figure: &Figure) -> Vec<Choice> {
    let params = figure
        .definition
        .params
        .iter()
        .filter(|param| figure.definition.work == Work::Nothing && param.name != "code");
    let presets = (!figure.definition.presets.is_empty()).then_some(Choice::new("presets", "Presets"));
    params.map(|param| Choice::new(param.name, param.label)).chain(presets).gather()
}

impl Dialog {
    /// Starts with the controls that are in view.
    pub fn new(figure: &Figure, shared: &Shared) -> Dialog {
        let prominent = offerable(figure)
            .into_iter()
            .filter(|choice| figure.settings.param(choice.id).is_none_or(|param| param.prominent));
        let offered =
            figure.options.controls.clone().unwrap_or(prominent.map(|choice| choice.id.into()).gather());
        Dialog { site: shared.site.clone(), height: 720, offered }
    }

    pub fn offer(&mut self, name: String, offered: bool) {
        self.offered.retain(|other| *other != name);
        self.offered.extend(offered.then_some(name));
    }

    pub fn view(&self, figure: &Figure) -> Node {
        let (definition, choices) = (figure.definition, offerable(figure));
        let is_offered = |choice: &Choice| self.offered.iter().any(|name| name == choice.id);
        let names = choices.iter().filter(|choice| is_offered(choice)).map(|choice| choice.id).gather();
        let mut snippet =
            Snippet { definition, site: &self.site, attributes: portable(definition, &figure.settings) };
        if !choices.is_empty() {
            snippet
                .attributes
                .push(("controls".into(), if names.is_empty() { "none".into() } else { names.join(",") }));
        }
        let mut attributes = vec![("experiment", definition.name), ("theme", figure.options.theme.as_str())];
        attributes.extend(snippet.attributes.iter().map(|(name, value)| {
            (figure.settings.param(name).map_or("controls", |param| param.name), value.as_str())
        }));

        let options = choices
            .iter()
            .map(|choice| controls::option("checkbox", "offer", "offer", choice, is_offered(choice)));
        let picker = element("div.picker")
            .attr("role", "group")
            .attr("aria-label", "Controls to show")
            .flag("hidden", choices.is_empty());
        let form = |name: &str, purpose: &str, text: String| {
            let field = acting("textarea", "select", "")
                .attr("rows", "3")
                .flag("readonly", true)
                .prop("value", &text);
            element("div.snippet").child(element("label").text(purpose).child(field)).child(button(
                &format!("Copy the {name}"),
                "copy",
                &text,
            ))
        };
        element("dialog")
            .attr("aria-label", "Embed this figure")
            .child(
                element("div.header")
                    .child(says("span.title", "Embed this figure"))
                    .child(button("Close", "close", "")),
            )
            .child(
                element("label.copied")
                    .text("Site address")
                    .child(controls::text_field("site", "").prop("value", &self.site)),
            )
            .child(if snippet.is_reachable() {
                nothing()
            } else {
                says("p.alert", UNREACHABLE).attr("role", "alert")
            })
            .child(picker.child(says("span.legend", "Controls to show")).children(options))
            .child(form(
                "iframe",
                "Iframe, for Canvas, Moodle and other course editors",
                snippet.iframe(self.height + SPARE_HEIGHT),
            ))
            .child(form("element", "Element, for pages where you can add a script", snippet.element()))
            .child(form("link", "Link to this figure alone", snippet.link()))
            .child(copied(figure))
            .child(says("p.subtitle", "Preview"))
            .child(nested(&attributes))
    }
}
