//! What the author wrote on the element.

use super::Figure;
use crate::experiments::claims::{CARDS, Verification};
use crate::experiments::{Definition, Work};
use crate::gather::Gather;
use crate::params::text::quoted;
use crate::params::{Choice, Kind, Param, query};

/// The attributes that are not parameters.
pub const OPTIONS: [&str; 5] = ["experiment", "controls", "theme", "card", "autoplay"];
const THEME: Param = Param::new(
    "theme",
    "",
    Kind::OneOf(&[Choice::new("auto", ""), Choice::new("light", ""), Choice::new("dark", "")]),
);

#[derive(Default)]
pub struct Options {
    /// The names of the controls to show; None for all.
    pub controls: Option<Vec<String>>,
    pub theme: String,
    /// Whether it is inside another figure. Then it has no toolbar, saves nothing and is in no link.
    pub nested: bool,
    /// What was wrong with them.
    pub complaints: Vec<String>,
}

impl Figure {
    pub(super) fn is_switched_on(&self, name: &'static str) -> bool {
        self.host.get_attribute(name).is_some_and(|value| {
            Param::new(name, "", Kind::Switch).read(&value).is_ok_and(|value| value.1 != 0.0)
        })
    }

    pub(super) fn read_options(&mut self) {
        let attribute = |name| self.host.get_attribute(name);
        let mut complaints =
            attribute("experiment").and_then(|name| Definition::named(&name).err()).into_iter().gather();
        let theme = THEME
            .read(&attribute("theme").unwrap_or("auto".into()))
            .map_err(|cause| complaints.push(cause))
            .unwrap_or_default()
            .0;
        let names = |list: String| {
            list.to_ascii_lowercase()
                .split([',', ' '])
                .filter(|name| !name.is_empty())
                .map(String::from)
                .gather()
        };
        let controls: Option<Vec<String>> =
            attribute("controls").map(names).filter(|names: &Vec<_>| names != &["all"]);
        let unknown = controls
            .iter()
            .flatten()
            .filter(|name| self.base.param(name).is_none() && !["none", "presets"].contains(&name.as_str()));
        complaints
            .extend(unknown.map(|name| {
                format!("controls: {} has no parameter {}.", self.definition.name, quoted(name))
            }));
        self.options = Options { controls, theme, nested: attribute("data-nested").is_some(), complaints };
        let claims =
            CARDS.iter().filter(|claim| claim.run.split('?').next() == Some(self.definition.name)).gather();
        let is_card = self.is_switched_on("card") && !claims.is_empty();
        self.card = is_card.then(|| self.card.take().unwrap_or(Verification::new(claims, false)));
    }

    /// `names` were set or removed on the element.
    pub fn attributes_changed(&mut self, names: &[String]) {
        let params =
            self.definition.params.iter().filter(|param| names.iter().any(|name| name == param.name));
        let value = |param: &Param| self.host.get_attribute(param.name).unwrap_or(param.default.into());
        let mut changes = params.map(|param| (param.name.into(), value(param))).gather();
        if query::get(&changes, "code").is_some_and(|code| !code.is_empty())
            && self.definition.work == Work::Nothing
        {
            let has_picker = ["method", "methods"].iter().any(|name| self.host.get_attribute(name).is_some());
            changes = if has_picker { changes } else { self.definition.with_mine_for_code(changes) };
        }
        if names.iter().any(|name| OPTIONS.contains(&name.as_str())) {
            self.read_options();
            self.stage.restyle();
        }
        if !changes.is_empty() {
            self.base = self.definition.apply(&self.base, &changes).0;
            self.apply(&changes);
        }
    }
}
