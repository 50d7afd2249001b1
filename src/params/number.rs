//! Reads numbers as people type them: 0,05 and 5e-2 and 1/20 and 50 ms.

use super::text::quoted;

/// Other units in which a value may be typed: the parameter's unit, the other one, and how many make one.
const OTHER_UNITS: &[(&str, &str, f64)] = &[
    ("s", "sec", 1.0),
    ("s", "ms", 1e3),
    ("s", "us", 1e6),
    ("s", "µs", 1e6),
    ("s", "μs", 1e6),
    ("m", "cm", 1e2),
    ("m", "mm", 1e3),
    ("kg", "g", 1e3),
    ("m/s²", "m/s^2", 1.0),
    ("m/s²", "m/s2", 1.0),
    ("N·s/m", "Ns/m", 1.0),
    ("N·s/m", "N*s/m", 1.0),
    ("N·s/m", "kg/s", 1.0),
    ("1/s", "/s", 1.0),
    ("", "%", 1e2),
];

/// The value of `text` in `unit`, or why it has none.
pub fn read(text: &str, unit: &str) -> Result<f64, String> {
    let text = text.trim();
    if text.is_empty() {
        return Err("a number is needed".into());
    }
    let plain = text.replace(['−', '–'], "-");
    let (body, per_unit) = without_unit(&plain, unit);
    let part = |part: &str| match with_decimal_point(part.trim())?.as_deref().and_then(decimal) {
        Some(value) => Ok(value),
        None if unit.is_empty() => Err(format!("{} is not a number", quoted(text))),
        None => Err(format!("{} is not a number of {unit}", quoted(text))),
    };
    let value = match body.split_once('/') {
        Some((above, below)) => match (part(above)?, part(below)?) {
            (_, 0.0) => return Err(format!("{} divides by zero", quoted(text))),
            (above, below) => above / below,
        },
        None => part(body)?,
    };
    // Adding zero turns −0 into 0.
    if value.is_finite() { Ok(value / per_unit + 0.0) } else { Err(format!("{} is too large", quoted(text))) }
}

fn without_unit<'a>(text: &'a str, unit: &str) -> (&'a str, f64) {
    let strip = |suffix: &str| {
        let (body, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
        let body = body.trim_end();
        (end.eq_ignore_ascii_case(suffix) && body.ends_with(|c: char| c.is_ascii_digit() || c == '.'))
            .then_some(body)
    };
    let mut others = OTHER_UNITS.iter().filter(|other| other.0 == unit);
    let other = others.find_map(|&(_, suffix, per_unit)| Some((strip(suffix)?, per_unit)));
    other.unwrap_or((strip(unit).unwrap_or(text), 1.0))
}

/// Drops thousands separators and turns a decimal comma into a point. None if the separators make no sense.
fn with_decimal_point(text: &str) -> Result<Option<String>, String> {
    let is_grouped = |whole: &str, separator: char| {
        let mut groups = whole.trim_start_matches(['-', '+']).split(separator);
        let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
        let first = groups.next().unwrap_or("");
        (1..=3).contains(&first.len())
            && digits(first)
            && !first.starts_with('0')
            && groups.all(|group| group.len() == 3 && digits(group))
    };
    let text = text.replace(['\u{a0}', '\u{202f}', '\u{2009}', '\'', '_'], " ");
    let (commas, points) = (text.matches(',').count(), text.matches('.').count());
    if commas == 1 && is_grouped(&text, ',') {
        return Err(format!(
            "{} could mean {} or {}; write one of those",
            quoted(&text),
            text.replace(',', "."),
            text.replace(',', "")
        ));
    }
    let mark = text
        .rfind([',', '.'])
        .filter(|&at| if text[at..].starts_with(',') { commas == 1 } else { points == 1 });
    let (whole, fraction) = text.split_at(mark.unwrap_or(text.len()));
    let separator = whole.chars().find(|c| [',', '.', ' '].contains(c));
    Ok(separator
        .is_none_or(|separator| is_grouped(whole, separator))
        .then(|| whole.replace([',', '.', ' '], "") + &fraction.replace(',', ".")))
}

/// A plain decimal number such as -1.5e3. Words such as "inf" are not numbers.
pub fn decimal(text: &str) -> Option<f64> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte)) {
        return None;
    }
    // The browser has a correctly rounded reader already, and Rust's own brings a 10 KB table.
    #[cfg(target_arch = "wasm32")]
    return Some(wasm_bindgen::JsValue::from_str(text).unchecked_into_f64()).filter(|value| !value.is_nan());
    #[cfg(not(target_arch = "wasm32"))]
    text.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::read;

    #[test]
    fn one_timestep_has_many_spellings() {
        for text in [
            "0.05", "0,05", ".05", ",05", "5e-2", "5E−2", "1/20", " 0.05 s ", "50 ms", "50ms", "1 / 20 s",
            "0,050",
        ] {
            assert_eq!(read(text, "s"), Ok(0.05), "{text}");
        }
        assert_eq!(read("−9.81 m/s²", "m/s²"), Ok(-9.81));
        assert_eq!(read("10%", ""), Ok(0.1));
    }

    #[test]
    fn thousands_are_read_only_where_they_are_unambiguous() {
        for (text, value) in
            [("1,000,000", 1e6), ("1,000.5", 1000.5), ("1.000,5", 1000.5), ("10 000", 1e4), ("1.000", 1.0)]
        {
            assert_eq!(read(text, ""), Ok(value), "{text}");
        }
        assert!(read("1,000", "").unwrap_err().contains("1.000 or 1000"));
    }

    #[test]
    fn what_is_not_a_number_is_refused() {
        for text in [
            "", " ", "NaN", "inf", "1/0", "0/0", "1e999", "5 kg", "1,2,3", "1 2", "0x10", "1/2/3", "-",
            "1.2.3",
        ] {
            assert!(read(text, "s").is_err(), "{text}");
        }
    }
}
