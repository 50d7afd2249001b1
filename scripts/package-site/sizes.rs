//! What each page fetches, against the budget.

use crate::cores::Core;
use crate::{Files, Outcome};
use std::io::Write;

/// Gzipped.
const BUDGET_BYTES: usize = 500_000;
/// Each page, with the feature of the core that it gets.
const PAGES: [(&str, &str); 3] =
    [("index.html", "lesson"), ("scenes.html", "scenes"), ("clinic.html", "clinic")];

fn gzipped(contents: &[u8]) -> Outcome<usize> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(contents)?;
    Ok(encoder.finish()?.len())
}

pub fn check(files: &Files, cores: &[Core]) -> Outcome {
    let mut largest = 0;
    for core in cores {
        let size = gzipped(&core.wasm)?;
        println!("{:7.1} KB  the core `{}`, gzipped", size as f64 / 1000.0, core.feature);
        let own =
            |name: &str| PAGES.iter().any(|(page, feature)| *feature == core.feature && name.ends_with(page));
        for name in files.keys().filter(|name| own(name)) {
            let messages = name.split_once('/').map(|(tag, _)| format!("{tag}/messages.ftl"));
            let names = [name, "lesson.css", "icon.svg", "steplab.js"].into_iter().chain(messages.as_deref());
            let total = size + names.map(|name| gzipped(&files[name])).sum::<Outcome<usize>>()?;
            println!("{:7.1} KB    {name}, with all that it needs", total as f64 / 1000.0);
            largest = total.max(largest);
        }
    }
    // Another compiler may give a few bytes more, which should stop a release but not someone's first run.
    if largest > BUDGET_BYTES && std::env::var_os("STEPLAB_ENFORCE_BUDGET").is_some() {
        return Err(format!("a page is over its budget of {} KB", BUDGET_BYTES / 1000).into());
    }
    Ok(())
}
