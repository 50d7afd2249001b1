//! Reads text files in whatever encoding an editor or a shell saved them.

use crate::language::Program;
use crate::text::{self, Locale, Text, say};
use clap::ArgMatches;
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::fs::File;
use std::io::{Read, stdin};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Enough for the largest script allowed, even in UTF-32. The readers apply the real limits.
const MOST_BYTES: u64 = (4 << 20) + 8;

/// `-` is standard input.
pub fn read(path: &Path) -> Result<String, Text> {
    let mut bytes = Vec::new();
    let outcome = if path == Path::new("-") {
        stdin().take(MOST_BYTES).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes))
    };
    outcome.map_err(|error| {
        say!(cli_cannot_read, path = path.display().to_string(), cause = error.to_string())
    })?;
    Ok(decode(&bytes))
}

/// The language of `--lang`, whose folder is named after it.
pub fn locale(matches: &ArgMatches) -> Result<Rc<Locale>, Text> {
    let Some(folder) = matches.get_one::<PathBuf>("lang") else { return Ok(Locale::english()) };
    Ok(Locale::translated(
        &folder.file_name().unwrap_or_default().to_string_lossy(),
        &read(&folder.join("messages.ftl"))?,
    ))
}

pub fn blame(path: &Path, cause: Text) -> Text {
    say!(cli_in_file, path = path.display().to_string(), cause)
}

pub fn compile(path: &Path, code: &str) -> Result<Program, Text> {
    Program::compile(code).map_err(|error| blame(path, text::syntax::error(&error)))
}

/// The encodings are those that docs/command-line.md promises. encoding_rs follows a byte-order mark, but has no UTF-32.
fn decode(bytes: &[u8]) -> String {
    let utf32 = |unit: fn([u8; 4]) -> u32| {
        bytes.as_chunks().0.iter().map(|&chunk| char::from_u32(unit(chunk)).unwrap_or('\u{fffd}')).collect()
    };
    let encoding = match bytes {
        [0xff, 0xfe, 0, 0, ..] => return utf32(u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, ..] => return utf32(u32::from_be_bytes),
        [_, 0, ..] => UTF_16LE,
        [0, _, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    encoding.decode(bytes).0.into_owned()
}
