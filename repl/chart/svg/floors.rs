//! The floor of each cell: its tile's tint, its terrain and its heat.

use rulekeeper_engine::Square;

use super::{HALO, colour, ring, text, text_width};
use crate::chart::frame::{Frame, Rect};
use crate::chart::names::shortened;
use crate::chart::terrain::terrain;
use crate::chart::zone::is_zone;

const TILE_FILLS: [&str; 6] = ["#f4f1ea", "#e9eef4", "#edf3ea", "#f5ecec", "#f0ecf5", "#f5f3e3"];
/// For cells that cost more than 1.
const HATCH: &str = "<defs><pattern id=\"hatch\" width=\"7\" height=\"7\" patternUnits=\"userSpaceOnUse\" \
    patternTransform=\"rotate(45)\"><path d=\"M3 0V7\" stroke=\"#222222\" stroke-opacity=\"0.3\"/></pattern></defs>\n";
const SMALL: &str = "font-size=\"11\" font-weight=\"bold\"";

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

/// The terrain's symbol and its cost, at the foot of a cell.
fn terrain_label(frame: &Frame, cell: &Square, symbol: &str) -> String {
    let symbol = shortened(symbol, |symbol| text_width(symbol, 11) <= 30);
    let label = if cell.move_cost == 1 { symbol } else { format!("{symbol} {}", cell.move_cost) };
    let style = format!("{SMALL} fill=\"{}\" {HALO}", colour(&cell.own, "#444444"));
    if frame.view.topology.has_hexes() {
        let (x, y) = frame.middle((cell.x, cell.y));
        return text(x, y + 27, &format!("text-anchor=\"middle\" {style}"), &label);
    }
    let ([left, _, _, bottom], gap) = (frame.rect(cell), if frame.view.areas { 12 } else { 5 });
    text(left + gap, bottom - gap, &style, &label)
}

fn heat_label(frame: &Frame, cell: &Square, amount: f64) -> String {
    let label = format!("{amount:.0}");
    if frame.view.topology.has_hexes() {
        let (x, y) = frame.middle((cell.x, cell.y));
        // The foot of the hex may hold its terrain.
        let down = if terrain(frame.view, cell).is_some() { -19 } else { 27 };
        return text(x, y + down, &format!("text-anchor=\"middle\" {SMALL}"), &label);
    }
    let [_, _, right, bottom] = frame.rect(cell);
    text(right - 5, bottom - 5, &format!("text-anchor=\"end\" {SMALL}"), &label)
}

/// `heat` tints cells, by name, and writes a figure in each. It takes the place of all other tints.
pub fn shapes(frame: &Frame, heat: &[(String, f64)]) -> String {
    let hottest = heat.iter().map(|(_, amount)| *amount).fold(0.0, f64::max);
    let mut floor = String::new();
    if frame.view.squares.iter().any(|cell| cell.move_cost > 1) {
        floor += HATCH;
    }
    for cell in &frame.view.squares {
        let fill = if heat.is_empty() { TILE_FILLS[cell.tile % TILE_FILLS.len()] } else { "#fafafa" };
        let rim = if is_zone(cell) { "none" } else { "#c8c8c8" };
        floor += &painted(frame, cell, &format!("fill=\"{fill}\" stroke=\"{rim}\""));
        if let Some((_, amount)) = heat.iter().find(|(name, amount)| *name == cell.name && *amount > 0.0) {
            let opacity = 0.08 + 0.72 * amount / hottest;
            floor += &painted(frame, cell, &format!("fill=\"#e4572e\" fill-opacity=\"{opacity:.2}\""));
            floor += &heat_label(frame, cell, *amount);
        }
        let Some(symbol) = terrain(frame.view, cell) else { continue };
        if heat.is_empty() {
            floor += &painted(frame, cell, &format!("fill=\"{}\" fill-opacity=\"0.18\"", colour(&cell.own, "#777777")));
        }
        if cell.move_cost > 1 {
            floor += &painted(frame, cell, "fill=\"url(#hatch)\"");
        }
        floor += &terrain_label(frame, cell, symbol);
    }
    floor
}
