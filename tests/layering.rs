//! Imports go one way, as docs/architecture.md says.

use std::{fs, path::Path};

/// Each may use only those before it.
const LAYERS: [&str; 8] = ["numerics", "params", "language", "experiments", "plots", "course", "cli", "web"];

fn sources(folder: &Path) -> Vec<(String, String)> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.file_stem().unwrap() != "tests");
    paths
        .flat_map(|path| {
            if path.is_dir() {
                sources(&path)
            } else {
                vec![(path.display().to_string(), fs::read_to_string(&path).unwrap())]
            }
        })
        .collect()
}

#[test]
fn no_layer_uses_a_later_one() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let forbidden = if *layer == "params" {
            [&LAYERS[..1], &LAYERS[2..]].concat()
        } else {
            LAYERS[index + 1..].to_vec()
        };
        for (path, source) in sources(&Path::new("src").join(layer)) {
            assert_eq!(
                forbidden.iter().find(|later| source.contains(&format!("crate::{later}"))),
                None,
                "{path}"
            );
        }
    }
}
