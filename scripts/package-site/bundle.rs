//! `steplab.js`: the wasm-bindgen glue, the loader, the element and its styles in one classic script.

use crate::cores::{Core, fingerprint};
use crate::languages::Language;
use crate::{Files, Outcome, source};
use base64::prelude::{BASE64_STANDARD, Engine};
use regex::Regex;
use serde_json::{Value, json};

/// Drops indentation, blank lines and comments that fill their lines. No string in these files spans lines.
fn compact(text: &str, is_comment: fn(&str) -> bool) -> String {
    text.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !is_comment(line))
        .flat_map(|line| [line, "\n"])
        .collect()
}

pub fn compact_css(css: &str) -> String {
    compact(css, |line| line.starts_with("/*") && line.ends_with("*/"))
}

/// In ASCII a script reads the same whatever charset the host page declares.
fn ascii(script: &str) -> String {
    let escape =
        |unit: u16| if unit < 128 { (unit as u8 as char).to_string() } else { format!("\\u{unit:04x}") };
    script.encode_utf16().map(escape).collect()
}

/// A script that hands over `text`, for where it cannot be fetched.
pub fn carrier(text: &str) -> Vec<u8> {
    ascii(&format!("document.currentScript.dataset.text = {};\n", json!(text))).into()
}

/// Each carrier's name and text.
fn carried(cores: &[Core], languages: &[Language]) -> Vec<(String, String)> {
    let wasm = cores.iter().map(|core| (format!("{}.js", core.name), BASE64_STANDARD.encode(&core.wasm)));
    let translations = languages.iter().filter(|language| language.tag != "en");
    wasm.chain(
        translations.map(|language| (format!("{}/messages.js", language.tag), language.messages.clone())),
    )
    .collect()
}

/// What the script may ask for.
pub fn files(cores: &[Core], languages: &[Language]) -> Files {
    let wasm = cores.iter().map(|core| (format!("{}.wasm", core.name), core.wasm.clone()));
    let messages = languages
        .iter()
        .map(|language| (format!("{}/messages.ftl", language.tag), language.messages.clone().into()));
    wasm.chain(messages)
        .chain(carried(cores, languages).into_iter().map(|(name, text)| (name, carrier(&text))))
        .collect()
}

/// With `is_alone`, it holds all those files itself.
pub fn script(cores: &[Core], languages: &[Language], is_alone: bool) -> Outcome<String> {
    let describe = |language: &Language| {
        (
            language.tag.clone(),
            json!({ "version": fingerprint(language.messages.as_bytes()), "words": language.notices() }),
        )
    };
    let build = json!({
        "cores": cores.iter().map(|core| json!({ "name": core.name, "experiments": core.experiments })).collect::<Value>(),
        "styles": compact_css(&(source("www/palette.css")? + &source("www/figure.css")?)),
        "languages": languages.iter().map(describe).collect::<Value>(),
        "inline": carried(cores, languages).into_iter().filter(|_| is_alone).collect::<Value>(),
    });
    let glue = cores.last().map_or("", |whole| &whole.glue);
    let own = source("www/loader.js")? + &source("www/element.js")?;
    let code = format!("function createBindings() {{\n{glue}\nreturn wasm_bindgen;\n}}\n{own}");
    let code =
        compact(&Regex::new(r"(?ms)^\s*/\*.*?\*/")?.replace_all(&code, ""), |line| line.starts_with("//"));
    Ok(ascii(&format!(
        "/* steplab, MIT licence */\n(() => {{\n\"use strict\";\nconst BUILD = {build};\n{code}}})();\n"
    )))
}
