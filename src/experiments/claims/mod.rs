//! Each number that the lesson states is a claim: a run, a key of its summary, and the text that it must match.

mod cards;
#[cfg(not(target_arch = "wasm32"))]
mod prose;

pub use cards::CARDS;
#[cfg(not(target_arch = "wasm32"))]
pub use prose::PROSE;

use super::definition::read_line;
use super::{Definition, Experiment, Json};
use crate::params::format::{fixed, rounded};
use crate::params::{Settings, number};

#[derive(Clone, Copy)]
pub enum Test {
    /// Rounds to the digits stated; or, for a word, is that word.
    Is,
    /// Its size is at most what is stated.
    Within,
    Above,
}

pub struct Claim {
    /// The `data-claim` of the numbers in the prose that state it.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "only the command line prints it"))]
    pub id: &'static str,
    /// `experiment?query`.
    pub run: &'static str,
    /// A path into the summary, or two joined by " - ".
    pub key: &'static str,
    pub test: Test,
    pub stated: &'static str,
    /// With `#` where the stated value goes.
    wording: &'static str,
}

const fn claim(
    id: &'static str,
    run: &'static str,
    key: &'static str,
    test: Test,
    stated: &'static str,
    wording: &'static str,
) -> Claim {
    Claim { id, run, key, test, stated, wording }
}

pub struct Finding {
    pub measured: String,
    pub holds: bool,
}

impl Claim {
    pub fn statement(&self) -> String {
        self.wording.replace('#', self.stated)
    }

    pub fn judge(&self, summary: &Json) -> Finding {
        let (digits, scale, unit) =
            self.stated.strip_suffix('%').map_or((self.stated, 1.0, ""), |digits| (digits, 100.0, "%"));
        let value = match self.key.split_once(" - ") {
            Some((first, second)) => {
                summary.number_at(first).zip(summary.number_at(second)).map(|(first, second)| first - second)
            }
            None => summary.number_at(self.key),
        };
        let (Some(value), Ok(stated)) = (value.map(|value| value * scale), number::read(digits, "")) else {
            let measured = summary.at(self.key).text().replace('"', "");
            return Finding { holds: measured == self.stated, measured };
        };
        let places = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len() as i32);
        let holds = match self.test {
            Test::Is if digits.contains('/') => (value / stated - 1.0).abs() < 1e-12,
            Test::Is => fixed(value, places) == fixed(stated, places),
            Test::Within => value.abs() <= stated,
            Test::Above => value > stated,
        };
        Finding { measured: rounded(value, 5) + unit, holds }
    }
}

/// Checks a list of claims in slices, running each experiment once for the claims in a row that share it.
pub struct Verification {
    pub claims: Vec<&'static Claim>,
    pub findings: Vec<Finding>,
    quick: bool,
    running: Option<(&'static Definition, Settings, Box<dyn Experiment>)>,
}

impl Verification {
    pub fn new(claims: Vec<&'static Claim>, quick: bool) -> Self {
        Verification { claims, findings: Vec::new(), quick, running: None }
    }

    pub fn is_finished(&self) -> bool {
        self.findings.len() == self.claims.len()
    }

    pub fn advance(&mut self) {
        let Some(run) = self.claims.get(self.findings.len()).map(|claim| claim.run) else { return };
        if self.running.is_none() {
            let started = read_line(run, self.quick).ok();
            self.running = started
                .map(|(definition, settings)| (definition, settings.clone(), (definition.start)(&settings)));
        }
        if self.running.as_mut().is_some_and(|running| running.2.advance() < 1.0) {
            return;
        }
        let summary = self.running.take().map_or(Json::Null, |(definition, settings, experiment)| {
            definition.summary(&settings, &*experiment)
        });
        let sharing = self.claims[self.findings.len()..].iter().take_while(|claim| claim.run == run);
        self.findings.extend(sharing.map(|claim| claim.judge(&summary)));
    }
}

#[cfg(test)]
mod tests;
