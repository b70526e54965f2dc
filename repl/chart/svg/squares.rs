//! A board of squares as shapes.

use rulekeeper_engine::{Piece, Side, Square};

use super::{WALL, colour, piece, text};
use crate::chart::frame::Frame;

pub const CELL: i32 = 56;

fn pieces(square: &Square, x: i32, y: i32) -> String {
    let shown: Vec<&Piece> = square.pieces.iter().filter(|piece| !piece.symbol.is_empty()).collect();
    let across = (1..).find(|across| across * across >= shown.len() as i32).unwrap_or(1);
    let (slot, rows) = ((CELL - 6) / across, (shown.len() as i32 + across - 1) / across);
    let at = |(own, number): (&&Piece, i32)| {
        let top = y + (CELL - rows * slot) / 2;
        piece(
            own,
            x + 3 + slot * (number % across) + slot / 2,
            top + slot * (number / across) + slot / 2,
            (slot / 2 - 1).clamp(3, 16),
        )
    };
    shown.iter().zip(0..).map(at).collect()
}

/// One side, from its top or left end.
fn side(side: &Side, x: i32, y: i32, upright: bool) -> String {
    let line = |from: i32, to: i32, style: &str| match upright {
        true => format!("<path d=\"M{x} {}V{}\" {style}/>\n", y + from, y + to),
        false => format!("<path d=\"M{} {y}H{}\" {style}/>\n", x + from, x + to),
    };
    match side {
        Side::Wall => line(0, CELL, WALL),
        Side::Door { open, piece } => {
            let leaf = if *open { "stroke-width=\"3\" stroke-dasharray=\"3 4\"" } else { "stroke-width=\"10\"" };
            let leaf = line(12, CELL - 12, &format!("stroke=\"{}\" {leaf}", colour(piece, "#b5722a")));
            let (middle_x, middle_y) = if upright { (x, y + CELL / 2) } else { (x + CELL / 2, y) };
            let style = "text-anchor=\"middle\" font-size=\"10\" font-weight=\"bold\" fill=\"#ffffff\"";
            let mark = (!open && !piece.symbol.is_empty()).then(|| text(middle_x, middle_y + 4, style, &piece.symbol));
            line(0, 10, WALL) + &line(CELL - 10, CELL, WALL) + &leaf + &mark.unwrap_or_default()
        }
        _ => String::new(),
    }
}

/// The walls, doors, tiles' letters and pieces.
pub fn shapes(frame: &Frame) -> String {
    let (mut walls, mut things) = (String::new(), String::new());
    let mut named = vec![false; frame.view.tiles.len()];
    for square in &frame.view.squares {
        let ((x, y), tile) = (frame.corner(square.x, square.y), &frame.view.tiles[square.tile]);
        if !std::mem::replace(&mut named[square.tile], true) {
            let style = format!("font-size=\"12\" font-weight=\"bold\" fill=\"{}\"", colour(tile, "#777777"));
            things += &text(x + 6, y + 15, &style, &tile.id);
        }
        let starts = [(0, 0, false), (CELL, 0, true), (0, CELL, false), (0, 0, true)];
        for (own, (dx, dy, upright)) in square.sides.iter().zip(starts) {
            walls += &side(own, x + dx, y + dy, upright);
        }
        things += &pieces(square, x, y);
    }
    walls + &things
}
