//! Reads text files in whatever encoding an editor or a shell saved them.

use std::fs::File;
use std::io::{Read, stdin};
use std::path::Path;

/// Enough for the largest script allowed, even in UTF-32. The readers apply the real limits.
const MOST_BYTES: u64 = (4 << 20) + 8;

/// `-` is standard input.
pub fn read(path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    let outcome = if path == Path::new("-") {
        stdin().take(MOST_BYTES).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes))
    };
    outcome.map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    Ok(decode(&bytes))
}

fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let utf32 = |unit: fn([u8; 4]) -> u32| {
        bytes.as_chunks().0.iter().map(|&chunk| char::from_u32(unit(chunk)).unwrap_or('\u{fffd}')).collect()
    };
    match bytes {
        [0xff, 0xfe, 0, 0, ..] => utf32(u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, ..] => utf32(u32::from_be_bytes),
        // Without a byte-order mark, the zero half of an ASCII letter gives UTF-16 away.
        [0xff, 0xfe, ..] | [_, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, _, ..] => utf16(u16::from_be_bytes),
        // What is not UTF-8 is taken as Windows-1252, which has ×, · and a dash that stands for minus.
        _ => String::from_utf8(bytes.into()).unwrap_or_else(|_| {
            bytes.iter().map(|&byte| if byte == 0x96 { '−' } else { byte as char }).collect()
        }),
    }
}
