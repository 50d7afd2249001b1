use crate::experiments::{ALL, read_line, spring};
use crate::params::{Kind, query};

#[test]
fn every_default_preset_and_slider_end_is_accepted() {
    for definition in ALL {
        let mut queries: Vec<_> = definition.presets.iter().map(|preset| preset.1.to_owned()).collect();
        for param in definition.params {
            queries.push(format!("{}={}", param.name, query::encode(param.default)));
            if let Kind::Number { slider, .. } = param.kind {
                queries.extend(
                    [0.0, slider.last_position()]
                        .map(|position| format!("{}={}", param.name, slider.value(position))),
                );
            }
        }
        for given in queries {
            assert_eq!(
                definition.apply_all(&query::parse(&given)).err(),
                None,
                "{}?{given}",
                definition.name
            );
        }
    }
}

#[test]
fn a_refusal_names_the_parameter_and_the_limit() {
    for (line, message) in [
        ("spring?dt=11", "dt: “11” is above the limit of 10 s."),
        ("spring?k=0", "k: “0” is below the limit of 1e-9 N/m."),
        ("spring?m=heavy", "m: “heavy” is not a number of kg."),
        ("trace?steps=2.5", "steps: “2.5” is not a whole number."),
        ("spring?dt=1e-7", "duration 8 at dt 1e-7 takes 8×10⁷ steps, above the limit of 10 million."),
        ("sweep?dt-min=2", "dt-min (2) must be below dt-max (1)."),
        ("spring?methods=", "methods: choose at least one."),
        ("spring?methods=mine", "code: the method mine needs some code to run."),
    ] {
        assert_eq!(read_line(line, false).err().as_deref(), Some(message));
    }
}

#[test]
fn a_bad_value_is_refused_alone_and_the_rest_apply() {
    let apply = |given| spring::DEFINITION.apply(&spring::DEFINITION.defaults(), &query::parse(given));
    let (settings, refusals) = apply("dt=1e-7&k=160&m=x&unknown=1&METHODS= Semi-Implicit , RK4");
    assert_eq!(refusals.iter().map(|refusal| refusal.name.as_str()).collect::<Vec<_>>(), ["m", "dt"]);
    assert_eq!(
        [settings.text("dt"), settings.text("k"), settings.text("methods")],
        ["0.05", "160", "symplectic,rk4"]
    );
    assert_eq!(apply("dt=1e-7&duration=1").1, []);
}
