//! Small helpers for text that people read and write.

use crate::gather::Gather;

/// Someone's text inside a message: in quotes, on one line and not too long.
pub fn quoted(text: &str) -> String {
    let mut shown: String =
        text.chars().take(40).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    if text.chars().nth(40).is_some() {
        shown.push('…');
    }
    format!("“{shown}”")
}

pub fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: &[&str], conjunction: &str) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.join(""),
    }
}

/// Text as any editor saved it, without its byte-order mark and with plain line ends.
pub fn normalised(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\u{200b}', '\u{1a}'], "")
}

/// The candidate that takes the fewest edits to reach from `name`, ignoring case.
pub fn nearest<'a>(name: &str, candidates: &[&'a str]) -> Option<&'a str> {
    let name = &name.as_bytes()[..name.len().min(40)];
    let distance = |candidate: &str| {
        let mut row: Vec<usize> = (0..=name.len()).gather();
        for (done, letter) in candidate.bytes().take(40).enumerate() {
            let mut diagonal = std::mem::replace(&mut row[0], done + 1);
            for (index, other) in name.iter().enumerate() {
                let best = (diagonal + usize::from(!letter.eq_ignore_ascii_case(other)))
                    .min(row[index].min(row[index + 1]) + 1);
                diagonal = std::mem::replace(&mut row[index + 1], best);
            }
        }
        // Among equals, prefer the one that starts alike: "vel" is nearer to v than to p.
        let same_start =
            candidate.bytes().next().zip(name.first()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b));
        2 * row[name.len()] + usize::from(!same_start)
    };
    candidates.iter().copied().min_by_key(|candidate| distance(candidate))
}

/// Safe between tags or inside a double-quoted attribute, in HTML and in SVG.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
