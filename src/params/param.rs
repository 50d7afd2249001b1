//! One parameter: its name, unit, limits and control.

use super::{Slider, format, number, text};
use crate::gather::Gather;

#[derive(Clone, Copy)]
pub struct Choice {
    pub id: &'static str,
    pub label: &'static str,
    pub aliases: &'static [&'static str],
    /// Whether the word `all` includes it.
    pub in_all: bool,
}

impl Choice {
    pub const fn new(id: &'static str, label: &'static str) -> Self {
        Choice { id, label, aliases: &[], in_all: true }
    }
}

#[derive(Clone, Copy)]
pub enum Kind {
    Number { low: f64, high: f64, whole: bool, slider: Slider },
    Switch,
    OneOf(&'static [Choice]),
    SomeOf(&'static [Choice]),
    Text,
}

#[derive(Clone, Copy)]
pub struct Param {
    /// The attribute, URL key and flag.
    pub name: &'static str,
    pub label: &'static str,
    pub unit: &'static str,
    pub kind: Kind,
    pub default: &'static str,
    /// Whether its control is in view from the start, or under "More settings".
    pub prominent: bool,
    /// A switch that must be on for it to matter.
    pub needs: Option<&'static str>,
}

impl Param {
    pub const fn new(name: &'static str, label: &'static str, kind: Kind) -> Self {
        Param { name, label, unit: "", kind, default: "", prominent: false, needs: None }
    }

    pub const fn number(
        name: &'static str,
        label: &'static str,
        unit: &'static str,
        limits: (f64, f64),
        slider: Slider,
    ) -> Self {
        Param {
            unit,
            ..Param::new(name, label, Kind::Number { low: limits.0, high: limits.1, whole: false, slider })
        }
    }

    pub const fn whole(name: &'static str, label: &'static str, limits: (f64, f64), slider: Slider) -> Self {
        Param::new(name, label, Kind::Number { low: limits.0, high: limits.1, whole: true, slider })
    }

    /// In view from the start, with this default.
    pub const fn shown(self, default: &'static str) -> Self {
        Param { default, prominent: true, ..self }
    }

    /// Under "More settings", with this default.
    pub const fn tucked(self, default: &'static str) -> Self {
        Param { default, prominent: false, ..self }
    }

    pub const fn labelled(self, label: &'static str) -> Self {
        Param { label, ..self }
    }

    pub const fn needing(self, switch: &'static str) -> Self {
        Param { needs: Some(switch), ..self }
    }

    pub const fn sliding(mut self, range: Slider) -> Self {
        if let Kind::Number { slider, .. } = &mut self.kind {
            *slider = range;
        }
        self
    }

    /// The value as text to keep, and as a number (1 or 0 for a switch). The error names the parameter.
    pub fn read(&self, typed: &str) -> Result<(String, f64), String> {
        let value = match self.kind {
            Kind::Number { low, high, whole, .. } => self.read_number(typed, low, high, whole),
            Kind::Switch => match typed.trim().to_ascii_lowercase().as_str() {
                "" | "on" | "true" | "yes" | "1" => Ok(("on".into(), 1.0)),
                "off" | "false" | "no" | "0" => Ok(("off".into(), 0.0)),
                _ => Err(format!("{} is neither on nor off", text::quoted(typed))),
            },
            Kind::OneOf(choices) => choose(choices, typed).map(|id| (id.into(), 0.0)),
            Kind::SomeOf(choices) => self.read_list(choices, typed).map(|list| (list, 0.0)),
            Kind::Text => Ok((text::normalised(typed), 0.0)),
        };
        value.map_err(|cause| format!("{}: {cause}.", self.name))
    }

    fn read_number(&self, typed: &str, low: f64, high: f64, whole: bool) -> Result<(String, f64), String> {
        let value = number::read(typed, self.unit)?;
        let typed = typed.trim();
        let past = |side: &str, limit: f64| {
            let limit = format!("{} {}", format::exact(limit), self.unit);
            Err(format!("{} is {side} the limit of {}", text::quoted(typed), limit.trim_end()))
        };
        if value < low {
            past("below", low)
        } else if value > high {
            past("above", high)
        } else if whole && value.fract() != 0.0 {
            Err(format!("{} is not a whole number", text::quoted(typed)))
        } else {
            // 1/240 says more than its decimals do.
            let is_fraction =
                typed.contains('/') && typed.bytes().all(|byte| byte.is_ascii_digit() || byte == b'/');
            Ok((if is_fraction { typed.into() } else { format::exact(value) }, value))
        }
    }

    fn read_list(&self, choices: &'static [Choice], typed: &str) -> Result<String, String> {
        let may_be_empty = self.default.is_empty();
        let mut ids = Vec::new();
        for item in typed.split([',', ';', ' ', '\t', '\n']).map(str::trim).filter(|item| !item.is_empty()) {
            let named = if item.eq_ignore_ascii_case("all") {
                choices.iter().filter(|choice| choice.in_all).map(|choice| choice.id).gather()
            } else if may_be_empty && item.eq_ignore_ascii_case("none") {
                Vec::new()
            } else {
                vec![choose(choices, item)?]
            };
            for id in named {
                if !ids.contains(&id) {
                    ids.push(id);
                }
            }
        }
        if ids.is_empty() && !may_be_empty { Err("choose at least one".into()) } else { Ok(ids.join(",")) }
    }
}

fn choose(choices: &'static [Choice], typed: &str) -> Result<&'static str, String> {
    let is_typed = |name: &&str| name.eq_ignore_ascii_case(typed.trim());
    let found = choices.iter().find(|choice| is_typed(&choice.id) || choice.aliases.iter().any(is_typed));
    found.map(|choice| choice.id).ok_or_else(|| {
        let ids = choices.iter().map(|choice| choice.id).gather();
        format!("{} is not one of {}", text::quoted(typed), text::listed(&ids, "or"))
    })
}
