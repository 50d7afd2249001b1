//! Just enough JSON for a summary. A general library would outweigh several experiments in the wasm.

use crate::gather::Gather;
use crate::params::format::exact;

#[derive(Clone, Debug, PartialEq)]
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    Object(Vec<(&'static str, Json)>),
}

macro_rules! object {
    ($($key:literal: $value:expr),* $(,)?) => {
        $crate::experiments::Json::Object(vec![$(($key, $crate::experiments::Json::from($value))),*])
    };
}
pub(crate) use object;

impl From<f64> for Json {
    fn from(value: f64) -> Self {
        if value.is_finite() { Json::Number(value) } else { Json::Null }
    }
}

impl From<usize> for Json {
    fn from(value: usize) -> Self {
        Json::Number(value as f64)
    }
}

impl From<bool> for Json {
    fn from(value: bool) -> Self {
        Json::Bool(value)
    }
}

impl From<&str> for Json {
    fn from(value: &str) -> Self {
        Json::Text(value.into())
    }
}

impl<T: Into<Json>> From<Option<T>> for Json {
    fn from(value: Option<T>) -> Self {
        value.map_or(Json::Null, Into::into)
    }
}

impl Json {
    /// Follows keys separated by dots.
    pub fn at(&self, path: &str) -> &Json {
        path.split('.').fold(self, |found, key| match found {
            Json::Object(entries) => {
                entries.iter().find(|entry| entry.0 == key).map_or(&Json::Null, |entry| &entry.1)
            }
            _ => &Json::Null,
        })
    }

    pub fn number_at(&self, path: &str) -> Option<f64> {
        if let Json::Number(value) = self.at(path) { Some(*value) } else { None }
    }

    pub fn with(mut self, key: &'static str, value: Json) -> Json {
        if let Json::Object(entries) = &mut self {
            entries.push((key, value));
        }
        self
    }

    pub fn text(&self) -> String {
        match self {
            Json::Null => "null".into(),
            Json::Bool(value) => value.to_string(),
            Json::Number(value) => exact(*value),
            Json::Text(text) => {
                let mut quoted = String::from('"');
                for c in text.chars() {
                    match c {
                        '"' | '\\' => quoted.extend(['\\', c]),
                        ..' ' => quoted += &format!("\\u00{:02X}", c as u8),
                        _ => quoted.push(c),
                    }
                }
                quoted + "\""
            }
            Json::Object(entries) => {
                let entries = entries
                    .iter()
                    .map(|(key, value)| format!("\"{key}\": {}", value.text().replace('\n', "\n  ")))
                    .gather();
                format!("{{\n  {}\n}}", entries.join(",\n  "))
            }
        }
    }
}
