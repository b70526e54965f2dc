//! The small tables that stand beside the board.

use rulekeeper_engine::{PanelView, Phrase};

use crate::markup::{Ink, columns, pad, table, wrap};

/// A longer title has a line to itself.
const WIDEST_TITLE: usize = 20;

/// A row as words, in pieces that a line may break between.
fn pieces(row: &[Phrase]) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    for (at, cell) in row.iter().enumerate() {
        let is_heading = at == 0 && row.len() > 1 && cell.label.is_none() && cell.refers.is_empty();
        let is_list = !cell.parts.is_empty() && cell.label.is_none();
        for part in if is_list { &cell.parts[..] } else { std::slice::from_ref(cell) } {
            if is_heading {
                pieces.push(Ink::Grey.paint(format!("{}:", part.text)));
            } else {
                pieces.extend(part.text.split(' ').map(str::to_string));
                pieces.last_mut().into_iter().for_each(|last| last.push(','));
            }
        }
    }
    pieces.last_mut().map(String::pop);
    pieces
}

/// Rows one after another, after a lead.
pub fn running(lead: &str, rows: &[Vec<Phrase>], width: usize) -> String {
    let rows: Vec<Vec<String>> = rows.iter().map(|row| pieces(row)).collect();
    wrap(lead, rows.join(&Ink::Grey.paint("·")), " ", width)
}

/// Titles stand to the left. The status has none, and keeps its columns.
pub fn panels(panels: &[PanelView], width: usize) -> String {
    let titles = panels.iter().filter(|panel| panel.id.is_some()).map(|panel| columns(&panel.name));
    let margin = titles.filter(|&own| own <= WIDEST_TITLE).max().unwrap_or(0) + 4;
    let mut out = String::new();
    for panel in panels {
        if panel.id.is_none() {
            let row = |row: &Vec<Phrase>| row.iter().map(|cell| cell.text.clone()).collect();
            out += &table(&panel.rows.iter().map(row).collect::<Vec<_>>());
            continue;
        }
        let mut lead = format!("  {}", Ink::Bold.paint(&panel.name));
        if columns(&panel.name) > WIDEST_TITLE {
            out += &(std::mem::take(&mut lead) + "\n");
        }
        let together = if panel.about.is_some() { panel.rows.len().max(1) } else { 1 };
        for rows in panel.rows.chunks(together) {
            out += &running(&pad(&std::mem::take(&mut lead), margin), rows, width);
        }
    }
    out
}
