use crate::{steplab, steplab_reading};

const STARTER_OUTPUT: &str =
    "explicit x=0.750 v=-1.000 E=0.781 ratio=1.563\nsymplectic x=0.313 v=-0.875 E=0.432 ratio=0.863\n";

/// The same text as different editors and shells save it.
fn encodings(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.replace(' ', "\t").into(),
        text.replace('\n', "\r").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.chars().map(|c| c as u8).collect(),
        windows.into(),
    ]
}

#[test]
fn the_starter_script_prints_the_same_however_it_was_saved() {
    assert_eq!(steplab("run examples/starter.run").out, STARTER_OUTPUT);
    for bytes in encodings(&include_str!("../../examples/starter.run").replace("0.5", "0,5")) {
        assert_eq!(steplab_reading("run -", &bytes).out, STARTER_OUTPUT);
    }
}

#[test]
fn code_reads_the_same_however_it_was_saved() {
    for bytes in encodings("a = force(p) / m # café\nv += a × dt\np += v · dt\n") {
        assert_eq!(steplab_reading("check semi-implicit -", &bytes).status, 0);
    }
}

#[test]
fn code_adds_mine_to_scripts_and_experiments() {
    let mine = "mine x=0.313 v=-0.875 E=0.432 ratio=0.863\n";
    assert_eq!(
        steplab("run examples/starter.run --code examples/symplectic.step").out,
        STARTER_OUTPUT.to_owned() + mine
    );
    assert_eq!(
        steplab("trace --json --code examples/symplectic.step").json()["methods"]["mine"]["x"],
        0.3125
    );
    assert_eq!(
        steplab("sweep --json --quick --code examples/explicit.step").json()["marker"]["verdict"],
        "grows"
    );
}

#[test]
fn check_tells_right_from_wrong_from_unreadable_by_its_status() {
    let status = |file: &str| steplab(&format!("check symplectic examples/{file}")).status;
    assert_eq!(
        ["symplectic.step", "symplectic-starter.step", "verlet.step", "starter.run"].map(status),
        [0, 1, 1, 2]
    );
    let report = steplab("check symplectic examples/explicit.step --json").json();
    assert_eq!(
        [&report["correct"], &report["matches"], &report["determinant"]],
        [&false.into(), &"explicit".into(), &serde_json::json!(1.25)]
    );
    assert!(
        report["diagnosis"].as_str().unwrap().contains("old velocity")
            && (report["order"].as_f64().unwrap() - 1.0).abs() < 0.1
    );
}
