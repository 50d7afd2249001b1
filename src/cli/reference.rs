//! The parameter reference, made from the tables. `docs/parameters.md` is its output.

use crate::experiments::{ALL, Work};
use crate::params::{Choice, Kind, Param, format::exact};

pub fn accepted(param: &Param) -> String {
    let ids = |choices: &[Choice]| choices.iter().map(|choice| choice.id).collect::<Vec<_>>().join(", ");
    match param.kind {
        Kind::Number { low, high, whole, .. } => format!(
            "{}{} to {} {}",
            if whole { "a whole number, " } else { "" },
            exact(low),
            exact(high),
            param.unit
        )
        .trim_end()
        .into(),
        Kind::Switch => "on or off".into(),
        Kind::OneOf(choices) => format!("one of {}", ids(choices)),
        Kind::SomeOf(choices) => format!("all, or some of {}", ids(choices)),
        Kind::Text => "text".into(),
    }
}

pub fn markdown() -> String {
    let mut page = String::from(
        "# Parameters\n\nA parameter has one name as an attribute, a URL key and a flag. This page is the output of `steplab parameters`.\n\
         [The model](model.md) says how numbers may be typed, and lists the limits that involve more than one parameter.\n",
    );
    for definition in ALL.into_iter().filter(|definition| definition.work != Work::Answers) {
        page += &format!(
            "\n## `{}`: {}\n\n| name | meaning | default | accepts |\n|---|---|---|---|\n",
            definition.name, definition.title
        );
        for param in definition.params {
            let default = match param.default {
                "" => "none".into(),
                text if text.contains('\n') => "a starter".into(),
                text => format!("`{text}`"),
            };
            page += &format!("| `{}` | {} | {default} | {} |\n", param.name, param.label, accepted(param));
        }
    }
    page + "\n`checks` takes no parameters.\n"
}
