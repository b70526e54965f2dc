//! The sides of a square as shapes.

use rulekeeper_engine::{Side, Square};

use super::WALL;
use super::grid::{door_leaf, door_symbol};
use crate::chart::frame::Frame;

pub const CELL: i32 = 56;

/// One side, from its top or left end.
fn side(side: &Side, x: i32, y: i32, upright: bool) -> String {
    let line = |from: i32, to: i32, style: &str| match upright {
        true => format!("<path d=\"M{x} {}V{}\" {style}/>\n", y + from, y + to),
        false => format!("<path d=\"M{} {y}H{}\" {style}/>\n", x + from, x + to),
    };
    match side {
        Side::Wall => line(0, CELL, WALL),
        Side::Door { open, piece } => {
            let leaf = line(12, CELL - 12, &door_leaf(*open, piece));
            let middle = if upright { (x, y + CELL / 2) } else { (x + CELL / 2, y) };
            line(0, 10, WALL) + &line(CELL - 10, CELL, WALL) + &leaf + &door_symbol(*open, piece, middle)
        }
        _ => String::new(),
    }
}

pub fn sides(frame: &Frame, square: &Square) -> String {
    let (x, y) = frame.corner(square.x, square.y);
    let starts = [(0, 0, false), (CELL, 0, true), (0, CELL, false), (0, 0, true)];
    square.sides.iter().zip(starts).map(|(own, (dx, dy, upright))| side(own, x + dx, y + dy, upright)).collect()
}
