//! Tables and listings, which the page and the command line each lay out in their own way.

use crate::gather::Gather;
use crate::params::format::exact;

#[derive(Default)]
pub struct Row {
    /// The method whose line sample goes before the first cell.
    pub method: &'static str,
    pub cells: Vec<String>,
    pub active: bool,
    /// Indices of the cells that hold a wrong or alarming value.
    pub flagged: Vec<usize>,
}

impl Row {
    pub fn of(method: &'static str, cells: Vec<String>) -> Row {
        Row { method, cells: [vec![method.into()], cells].concat(), ..Row::default() }
    }
}

pub struct Table {
    pub head: &'static [&'static str],
    pub rows: Vec<Row>,
}

pub struct Line {
    pub code: String,
    pub arithmetic: String,
    pub active: bool,
}

#[derive(Default)]
pub struct Panel {
    pub title: String,
    pub method: &'static str,
    pub listing: Vec<Line>,
    pub table: Option<Table>,
    pub note: String,
}

impl Panel {
    pub fn table(head: &'static [&'static str], rows: Vec<Row>) -> Panel {
        Panel { table: Some(Table { head, rows }), ..Panel::default() }
    }
}

/// A CSV line in full precision, led by `label` if there is one. A missing value is an empty field.
pub fn csv_line(label: &str, values: &[f64]) -> String {
    let mut fields =
        values.iter().map(|&value| if value.is_finite() { exact(value) } else { String::new() }).gather();
    if !label.is_empty() {
        fields.insert(0, label.into());
    }
    fields.join(",")
}

pub fn or_not_applicable(value: Option<f64>, show: fn(f64) -> String) -> String {
    value.map_or("n/a".into(), show)
}
