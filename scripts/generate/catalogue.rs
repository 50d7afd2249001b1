//! Lists the experiments from their `pub mod` lines. A macro could declare both, but would hide them from rustfmt.

pub const LIST: &str = "src/experiments/mod.rs";

pub struct Listed<'a> {
    pub folder: &'a str,
    /// The line above it, which may name features.
    above: &'a str,
}

impl Listed<'_> {
    pub fn is_in(&self, has_feature: impl Fn(&str) -> bool) -> bool {
        !self.above.starts_with("#[cfg") || self.above.split('"').skip(1).step_by(2).any(has_feature)
    }
}

pub fn read(list: &str) -> Vec<Listed<'_>> {
    let pairs = list.lines().zip(list.lines().skip(1));
    pairs
        .filter_map(|(above, line)| {
            Some(Listed { folder: line.strip_prefix("pub mod ")?.strip_suffix(';')?, above })
        })
        .collect()
}
