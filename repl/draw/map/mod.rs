//! The board for the terminal, with its legend.

mod areas;
mod canvas;
mod cell;
mod hexes;
mod squares;

use rulekeeper_engine::MapView;

use crate::chart::figures::with_drawn_facings;
use crate::chart::legend::legend;
use crate::markup::{Ink, columns, pad, wrap};

/// The map, with a `*` in the marked squares. The legend goes beside it if there is room.
pub fn map(view: &MapView, marked: &[String], width: usize) -> String {
    if view.squares.is_empty() {
        return String::new();
    }
    let view = &with_drawn_facings(view);
    let ((board, cut_names), open_door) = if view.areas {
        (areas::lines(view, marked, width), '/')
    } else if view.topology.has_hexes() {
        (hexes::lines(view, marked, width), hexes::OPEN_DOOR)
    } else {
        (squares::lines(view, marked, width), '/')
    };
    let used = board.iter().map(|line| columns(line)).max().unwrap_or(0) + 3;
    let beside = width >= used + 36;
    let room = if beside { width - used } else { width };
    let door_key = [format!("{} closed", Ink::Yellow.paint('+')), format!("{} open", Ink::Yellow.paint(open_door))];
    let legend: String =
        legend(view, door_key, cut_names).iter().map(|(lead, items)| wrap(lead, items, ", ", room)).collect();
    if !beside {
        return format!("{}\n{legend}", board.join("\n"));
    }
    let legend: Vec<&str> = std::iter::once("").chain(legend.lines()).collect();
    let line = |at: usize| pad(board.get(at).map_or("", String::as_str), used) + legend.get(at).unwrap_or(&"");
    (0..board.len().max(legend.len())).map(|at| format!("{}\n", line(at).trim_end())).collect()
}
