//! A valid value for each parameter of one experiment.

use super::{Param, query::Pairs};
use crate::gather::Gather;

#[derive(Clone)]
pub struct Settings {
    pub params: &'static [Param],
    values: Vec<(String, f64)>,
}

impl Settings {
    pub fn defaults(params: &'static [Param]) -> Self {
        Settings {
            params,
            values: params.iter().map(|param| param.read(param.default).unwrap_or_default()).gather(),
        }
    }

    fn index(&self, name: &str) -> Option<usize> {
        self.params.iter().position(|param| param.name.eq_ignore_ascii_case(name))
    }

    pub fn param(&self, name: &str) -> Option<&'static Param> {
        Some(&self.params[self.index(name)?])
    }

    /// An unknown name is ignored, so that links made by a later release still open.
    pub fn set(&mut self, name: &str, typed: &str) -> Result<(), String> {
        if let Some(index) = self.index(name) {
            self.values[index] = self.params[index].read(typed)?;
        }
        Ok(())
    }

    /// Empty for a parameter that this experiment does not have.
    pub fn text(&self, name: &str) -> &str {
        self.index(name).map_or("", |index| &self.values[index].0)
    }

    /// Zero for a parameter that this experiment does not have.
    pub fn number(&self, name: &str) -> f64 {
        self.index(name).map_or(0.0, |index| self.values[index].1)
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.number(name) != 0.0
    }

    pub fn list(&self, name: &str) -> Vec<&str> {
        self.text(name).split(',').filter(|item| !item.is_empty()).gather()
    }

    pub fn changes_from(&self, base: &Settings) -> Pairs {
        let changed = self.params.iter().filter(|param| self.text(param.name) != base.text(param.name));
        changed.map(|param| (param.name.into(), self.text(param.name).into())).gather()
    }

    pub fn differs_only_in(&self, other: &Settings, names: &[&str]) -> bool {
        self.changes_from(other).iter().all(|(name, _)| names.contains(&name.as_str()))
    }
}

#[cfg(test)]
impl std::fmt::Debug for Settings {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&super::query::write(&self.changes_from(&Settings::defaults(self.params))))
    }
}
