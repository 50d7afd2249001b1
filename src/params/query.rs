//! `name=value&name=value`: the form of links, of saved work and of the lesson's own presets.

use crate::gather::Gather;

pub type Pairs = Vec<(String, String)>;

/// Never fails: a broken escape stays as typed, and a name without `=` has an empty value.
pub fn parse(query: &str) -> Pairs {
    let items = query.trim_start_matches(['#', '?']).split('&').filter(|item| !item.is_empty());
    items
        .map(|item| {
            let (name, value) = item.split_once('=').unwrap_or((item, ""));
            // Editors that escape a link twice leave "amp;" in front of a name.
            (decode(name.strip_prefix("amp;").unwrap_or(name)), decode(value))
        })
        .gather()
}

pub fn write(pairs: &[(String, String)]) -> String {
    let items = pairs.iter().map(|(name, value)| format!("{}={}", encode(name), encode(value))).gather();
    items.join("&")
}

pub fn get<'a>(pairs: &'a [(String, String)], name: &str) -> Option<&'a str> {
    pairs.iter().rfind(|pair| pair.0 == name).map(|pair| pair.1.as_str())
}

pub fn set(pairs: &mut Pairs, name: &str, value: &str) {
    remove(pairs, name);
    pairs.push((name.into(), value.into()));
}

pub fn remove(pairs: &mut Pairs, name: &str) {
    pairs.retain(|pair| pair.0 != name);
}

pub fn encode(text: &str) -> String {
    let mut encoded = String::new();
    for byte in text.bytes() {
        match byte {
            b' ' => encoded.push('+'),
            _ if byte.is_ascii_alphanumeric() || b"-._,/".contains(&byte) => encoded.push(byte as char),
            _ => encoded += &format!("%{byte:02X}"),
        }
    }
    encoded
}

fn decode(text: &str) -> String {
    let hex = |byte: &u8| (*byte as char).to_digit(16);
    let (mut rest, mut bytes) = (text.as_bytes(), Vec::new());
    while let [first, tail @ ..] = rest {
        let escaped = tail.first().and_then(hex).zip(tail.get(1).and_then(hex)).filter(|_| *first == b'%');
        let (byte, used) = match escaped {
            Some((high, low)) => ((16 * high + low) as u8, 2),
            None => (if *first == b'+' { b' ' } else { *first }, 0),
        };
        bytes.push(byte);
        rest = &tail[used..];
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
