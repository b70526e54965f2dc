//! A board of squares or hexes as shapes.

use rulekeeper_engine::{Piece, Square};

use super::pieces::{large_figure, piece};
use super::squares::CELL;
use super::{colour, hexes, squares, text, text_width};
use crate::chart::figures::{is_large, large};
use crate::chart::frame::Frame;
use crate::chart::names::{CutNames, shortened};
use crate::chart::terrain::name_bearers;

/// The style of the line that is a door.
pub fn door_leaf(is_open: bool, door: &Piece) -> String {
    let leaf = if is_open { "stroke-width=\"3\" stroke-dasharray=\"3 4\"" } else { "stroke-width=\"10\"" };
    format!("stroke=\"{}\" {leaf}", colour(door, "#b5722a"))
}

pub fn door_symbol(is_open: bool, door: &Piece, (x, y): (i32, i32)) -> String {
    if is_open || door.symbol.is_empty() {
        return String::new();
    }
    text(x, y + 4, "text-anchor=\"middle\" font-size=\"10\" font-weight=\"bold\" fill=\"#ffffff\"", &door.symbol)
}

/// All but large figures, in rows around the middle of a cell.
fn pieces(frame: &Frame, cell: &Square) -> String {
    let shown: Vec<&Piece> = cell.pieces.iter().filter(|piece| !piece.symbol.is_empty() && !is_large(piece)).collect();
    let (x, y) = frame.middle((cell.x, cell.y));
    let across = (1..).find(|across| across * across >= shown.len() as i32).unwrap_or(1);
    let (slot, rows) = ((CELL - 6) / across, (shown.len() as i32 + across - 1) / across);
    let (left, top) = (x - CELL / 2 + 3, y - CELL / 2 + (CELL - rows * slot) / 2);
    let at = |(own, number): (&&Piece, i32)| {
        let (x, y) = (left + slot * (number % across) + slot / 2, top + slot * (number / across) + slot / 2);
        piece(frame.view.topology, own, x, y, (slot / 2 - 1).clamp(3, 16))
    };
    shown.iter().zip(0..).map(at).collect()
}

fn tile_name(frame: &Frame, cell: &Square, cut_names: &mut CutNames) -> String {
    let (tile, (x, y)) = (&frame.view.tiles[cell.tile], frame.middle((cell.x, cell.y)));
    let name = shortened(&tile.id, |name| text_width(name, 12) <= CELL - 10);
    if name != tile.id {
        cut_names.add_tile(tile, cell);
    }
    let style = format!("font-size=\"12\" font-weight=\"bold\" fill=\"{}\"", colour(tile, "#777777"));
    if frame.view.topology.has_hexes() {
        text(x, y - 16, &format!("text-anchor=\"middle\" {style}"), &name)
    } else {
        text(x - CELL / 2 + 6, y - CELL / 2 + 15, &style, &name)
    }
}

/// The walls, doors, tiles' names and pieces.
pub fn shapes(frame: &Frame, cut_names: &mut CutNames) -> String {
    let view = frame.view;
    let sides = if view.topology.has_hexes() { hexes::sides } else { squares::sides };
    let mut shapes: String = view.squares.iter().map(|cell| sides(frame, cell)).collect();
    let large = large(view);
    shapes.extend(large.iter().map(|(figure, cells)| large_figure(frame, figure, cells)));
    let uncovered = name_bearers(view, |cell| !large.iter().any(|(figure, _)| figure.covers.contains(&cell.name)));
    let any = name_bearers(view, |_| true);
    for cell in &view.squares {
        if uncovered[cell.tile].or(any[cell.tile]).is_some_and(|bearer| bearer.name == cell.name) {
            shapes += &tile_name(frame, cell, cut_names);
        }
        shapes += &pieces(frame, cell);
    }
    shapes
}
