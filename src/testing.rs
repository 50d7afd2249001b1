//! What the unit tests share.

use crate::experiments::{Definition, Experiment, read_line};
use crate::params::{Kind, Param, Settings, format::exact};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, unless `STEPLAB_SEED` asks for others.
pub fn seeded(cases: u32) -> Config {
    let seed =
        std::env::var("STEPLAB_SEED").map_or(20, |seed| seed.parse().expect("a seed is a whole number"));
    Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() }
}

/// Settings for `definition`, each number anywhere in its range and often at a corner of it.
pub fn any_settings(definition: &'static Definition) -> impl Strategy<Value = Settings> {
    let changes: Vec<_> = definition
        .params
        .iter()
        .map(|param| any_value(param).prop_map(|value| value.map(|value| (param.name.to_owned(), value))))
        .collect();
    changes.prop_map(|changes| {
        definition.apply(&definition.defaults(), &changes.into_iter().flatten().collect::<Vec<_>>()).0
    })
}

/// Linear, not linear, and faulty.
pub const SAMPLE_CODE: [&str; 6] = [
    include_str!("../examples/verlet.step"),
    "p += v * dt; v -= p^3 * dt",
    "v = (v - dt * k / m * p) / (1 + dt^2 * k / m); p += v * dt + 0.001 * t",
    "v += force(p) / v",
    "p = p * 1e200; v = v * 1e-200",
    "p = 0; v = 0",
];

fn any_value(param: &Param) -> BoxedStrategy<Option<String>> {
    let value = match param.kind {
        Kind::Number { low, high, whole, slider } => {
            let (least, most) = (low.max(1e-12).log10(), high.log10());
            let anywhere = (least..most, any::<bool>()).prop_map(move |(power, negative)| {
                10f64.powf(power) * if negative && low < 0.0 { -1.0 } else { 1.0 }
            });
            let on_slider =
                (0..=slider.last_position() as u32).prop_map(move |position| slider.value(position.into()));
            let corners =
                select(vec![low, high, 0.0, 1e-170, slider.value(0.0), slider.value(slider.last_position())]);
            prop_oneof![anywhere, on_slider, corners]
                .prop_map(move |value| exact(if whole { value.round() } else { value }))
                .boxed()
        }
        Kind::Switch => select(&["on", "off"]).prop_map(String::from).boxed(),
        Kind::OneOf(choices) => (0..choices.len()).prop_map(|index| choices[index].id.into()).boxed(),
        Kind::SomeOf(choices) => {
            subsequence(choices.iter().map(|choice| choice.id).collect::<Vec<_>>(), 0..=choices.len())
                .prop_map(|ids| ids.join(","))
                .boxed()
        }
        Kind::Text => select(&SAMPLE_CODE).prop_map(String::from).boxed(),
    };
    proptest::option::weighted(0.75, value).boxed()
}

/// The settings of a line such as `spring?dt=0.1`.
pub fn settings(line: &str) -> Settings {
    read_line(line, false).unwrap().1
}

pub fn finished<E: Experiment>(mut experiment: E) -> E {
    experiment.finish();
    experiment
}
