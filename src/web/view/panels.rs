//! Tables and listings.

use super::{says, swatch};
use crate::experiments::{Line, Panel, Row, Table};
use crate::web::tree::{Node, element, nothing};

pub fn view(panels: &[Panel]) -> Node {
    element("div.panels").children(panels.iter().map(panel))
}

fn panel(panel: &Panel) -> Node {
    let title = if panel.title.is_empty() {
        nothing()
    } else {
        element("div.subtitle").child(swatch(panel.method)).text(&panel.title)
    };
    let listing = if panel.listing.is_empty() {
        nothing()
    } else {
        element("div.listing").children(panel.listing.iter().map(line))
    };
    element("div.panel")
        .child(title)
        .child(listing)
        .child(panel.table.as_ref().map_or_else(nothing, table))
        .child(says("p.note", &panel.note))
}

fn line(line: &Line) -> Node {
    element("div")
        .flag("aria-current", line.active)
        .child(says("code", &line.code))
        .child(element("span").text(&line.arithmetic))
}

fn table(table: &Table) -> Node {
    let head = element("tr").children(table.head.iter().map(|title| says("th", title).attr("scope", "col")));
    let body = element("tbody").children(table.rows.iter().map(|cells| row(cells, table.head)));
    let table = element("table").attr("data-columns", &table.head.len().to_string());
    element("div.table").child(table.child(element("thead").child(head)).child(body))
}

fn row(row: &Row, head: &[&str]) -> Node {
    let cell = |(index, text): (usize, &String)| match index {
        0 => element("th").attr("scope", "row").child(swatch(row.method)).text(text),
        // A narrow screen shows a wide table as a list, with the heading beside each value.
        _ => element("td")
            .attr("data-head", head[index])
            .flag("data-flagged", row.flagged.contains(&index))
            // Where a number must wrap, it does so before its power of ten.
            .text(&text.replace("×1", "\u{200b}×1")),
    };
    element("tr").flag("aria-current", row.active).children(row.cells.iter().enumerate().map(cell))
}
