//! The languages in `locales/`. Each becomes one `messages.ftl`, in a folder named after it.

use crate::{Outcome, ROOT};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

pub struct Language {
    pub tag: String,
    pub messages: String,
}

impl Language {
    /// The loader's own messages.
    pub fn notices(&self) -> BTreeMap<&str, &str> {
        self.messages
            .lines()
            .filter(|line| line.starts_with("loader-"))
            .filter_map(|line| line.split_once(" = "))
            .collect()
    }
}

fn names_in(folder: &Path) -> Outcome<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.sort();
    Ok(names)
}

pub fn all() -> Outcome<Vec<Language>> {
    let read = |tag: String| {
        let folder = Path::new(ROOT).join("locales").join(&tag);
        let files = names_in(&folder)?.into_iter().filter(|name| name.ends_with(".ftl") && name != "cli.ftl");
        let texts = files.map(|name| fs::read_to_string(folder.join(name))).collect::<Result<Vec<_>, _>>()?;
        Ok(Language { tag, messages: texts.join("\n") })
    };
    names_in(&Path::new(ROOT).join("locales"))?.into_iter().map(read).collect()
}
