//! The floor of each cell: its tile's tint, its terrain and its heat.

use rulekeeper_engine::Square;

use super::{HALO, colour, ring, text, text_width};
use crate::chart::figures::large;
use crate::chart::frame::{Frame, Rect};
use crate::chart::names::shortened;
use crate::chart::terrain::terrain;
use crate::chart::zone::is_zone;

/// For tiles that have no ink. None has a hue, since a hue may mean something in the game.
const PLAIN_FILLS: [&str; 2] = ["#f7f7f7", "#ececec"];
/// For cells that cost more than 1.
const HATCH: &str = "<defs><pattern id=\"hatch\" width=\"7\" height=\"7\" patternUnits=\"userSpaceOnUse\" \
    patternTransform=\"rotate(45)\"><path d=\"M3 0V7\" stroke=\"#222222\" stroke-opacity=\"0.3\"/></pattern></defs>\n";
const SMALL: &str = "font-size=\"11\" font-weight=\"bold\"";

/// A pale shade of a tile's ink.
fn tile_fill(frame: &Frame, tile: usize) -> &'static str {
    match frame.view.tiles[tile].ink.as_deref() {
        Some("red") => "#f6b9b4",
        Some("green") => "#d3ebd0",
        Some("yellow") => "#fff3a3",
        Some("orange") => "#ffcf8f",
        Some("blue") => "#d2e0f7",
        Some("magenta") => "#ecd3f1",
        Some("cyan") => "#cdebef",
        Some("grey") => "#dddddd",
        _ => PLAIN_FILLS[tile % PLAIN_FILLS.len()],
    }
}

/// A cell's whole floor in some paint.
fn painted(frame: &Frame, cell: &Square, paint: &str) -> String {
    let path = if frame.view.topology.has_hexes() {
        ring(&frame.hex_corners(cell))
    } else if is_zone(cell) {
        let part = |[left, top, right, bottom]: Rect| format!("M{left} {top}H{right}V{bottom}H{left}Z");
        frame.floor(cell).into_iter().map(part).collect()
    } else {
        let [left, top, right, bottom] = frame.rect(cell);
        let (width, height) = (right - left, bottom - top);
        return format!("<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" {paint}/>\n");
    };
    format!("<path d=\"{path}\" {paint}/>\n")
}

/// The terrain's symbol and its cost. The symbol takes the middle of a square or a hex, unless a piece is there.
fn terrain_labels(frame: &Frame, cell: &Square, symbol: &str) -> String {
    let ink = format!("fill=\"{}\" {HALO}", colour(&cell.own, "#444444"));
    let cost = (cell.move_cost != 1).then(|| format!("cost {}", cell.move_cost));
    if frame.view.areas {
        let [left, _, right, bottom] = frame.rect(cell);
        let label = format!("{symbol} {}", cost.unwrap_or_default());
        let label = shortened(label.trim_end(), |label| text_width(label, 11) <= right - left - 20);
        return text(left + 12, bottom - 12, &format!("{SMALL} {ink}"), &label);
    }
    let (x, y) = frame.middle((cell.x, cell.y));
    let centred = |down: i32, size: i32, words: &str| {
        let style = format!("text-anchor=\"middle\" font-size=\"{size}\" font-weight=\"bold\" {ink}");
        text(x, y + down, &style, &shortened(words, |words| text_width(words, size) <= 54))
    };
    let foot = |words: &str| centred(if frame.view.topology.has_hexes() { 26 } else { 24 }, 9, words);
    if cell.pieces.iter().any(|piece| !piece.symbol.is_empty()) {
        return foot(cost.as_deref().unwrap_or(symbol));
    }
    centred(7, 20, symbol) + &cost.as_deref().map(foot).unwrap_or_default()
}

fn heat_of(cell: &Square, heat: &[(String, f64)]) -> Option<f64> {
    heat.iter().find(|(name, amount)| *name == cell.name && *amount > 0.0).map(|(_, amount)| *amount)
}

fn heat_label(frame: &Frame, cell: &Square, amount: f64) -> String {
    let label = format!("{amount:.0}");
    // The foot of a square or a hex may hold its terrain's cost.
    let is_raised = !frame.view.areas && terrain(frame.view, cell).is_some();
    if frame.view.topology.has_hexes() {
        let (x, y) = frame.middle((cell.x, cell.y));
        return text(x, y + if is_raised { -19 } else { 27 }, &format!("text-anchor=\"middle\" {SMALL}"), &label);
    }
    let [_, top, right, bottom] = frame.rect(cell);
    text(right - 5, if is_raised { top + 14 } else { bottom - 5 }, &format!("text-anchor=\"end\" {SMALL}"), &label)
}

/// The heat of the cells that large figures hide, to be written over them.
pub fn hidden_heat(frame: &Frame, heat: &[(String, f64)]) -> String {
    let cells = large(frame.view).into_iter().flat_map(|(_, cells)| cells);
    let labels = cells.filter_map(|cell| Some(heat_label(frame, cell, heat_of(cell, heat)?)));
    labels.map(|label| format!("<g {HALO}>{label}</g>\n")).collect()
}

/// `heat` tints cells, by name, and writes a figure in each. It takes the place of all other tints.
pub fn shapes(frame: &Frame, heat: &[(String, f64)]) -> String {
    let hottest = heat.iter().map(|(_, amount)| *amount).fold(0.0, f64::max);
    let mut floor = String::new();
    if frame.view.squares.iter().any(|cell| cell.move_cost > 1) {
        floor += HATCH;
    }
    for cell in &frame.view.squares {
        let fill = if heat.is_empty() { tile_fill(frame, cell.tile) } else { "#fafafa" };
        let rim = if is_zone(cell) { "none" } else { "#c8c8c8" };
        floor += &painted(frame, cell, &format!("fill=\"{fill}\" stroke=\"{rim}\""));
        if let Some(amount) = heat_of(cell, heat) {
            let opacity = 0.08 + 0.72 * amount / hottest;
            floor += &painted(frame, cell, &format!("fill=\"#e4572e\" fill-opacity=\"{opacity:.2}\""));
            floor += &heat_label(frame, cell, amount);
        }
        let Some(symbol) = terrain(frame.view, cell) else { continue };
        if heat.is_empty() {
            floor += &painted(frame, cell, &format!("fill=\"{}\" fill-opacity=\"0.18\"", colour(&cell.own, "#777777")));
        }
        if cell.move_cost > 1 {
            floor += &painted(frame, cell, "fill=\"url(#hatch)\"");
        }
        floor += &terrain_labels(frame, cell, symbol);
    }
    floor
}
