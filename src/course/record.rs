//! Saved work, in format 1: a query whose first pair is `format=1`, and whose other names are `figure.parameter`.

use crate::params::query::{self, Pairs};

const FORMAT: &str = "1";
/// SCORM 1.2's limit on `cmi.suspend_data`.
pub const SUSPEND_DATA_LIMIT: usize = 4096;
/// Lists the names that did not fit, separated by commas.
const OMITTED: &str = "omitted";

/// None for a format that this release does not know. Such text must be left as it is.
pub fn read(text: &str) -> Option<Pairs> {
    let mut pairs = query::parse(text);
    let is_known = pairs.is_empty() || query::get(&pairs, "format") == Some(FORMAT);
    query::remove(&mut pairs, "format");
    is_known.then_some(pairs)
}

pub fn write(pairs: &[(String, String)]) -> String {
    query::write(&[&[("format".into(), FORMAT.into())], pairs].concat())
}

/// The record within SCORM's limit, and whether all of it fitted. The longest values are left out first, whole.
pub fn write_suspended(pairs: &[(String, String)]) -> (String, bool) {
    let (mut kept, mut omitted) = (pairs.to_vec(), Vec::new());
    let mut text = write(&kept);
    while let Some(longest) =
        (0..kept.len()).max_by_key(|&index| kept[index].1.len()).filter(|_| text.len() > SUSPEND_DATA_LIMIT)
    {
        omitted.push(kept.remove(longest).0);
        text = format!("{}&{OMITTED}={}", write(&kept), query::encode(&omitted.join(",")));
    }
    (text, omitted.is_empty())
}

/// The LMS's record, completed from this browser's wherever it had to leave something out.
pub fn resume(mut suspended: Pairs, local: &[(String, String)]) -> Pairs {
    let omitted = query::get(&suspended, OMITTED).unwrap_or("").to_owned();
    query::remove(&mut suspended, OMITTED);
    suspended.extend(local.iter().filter(|pair| omitted.split(',').any(|name| name == pair.0)).cloned());
    suspended
}
