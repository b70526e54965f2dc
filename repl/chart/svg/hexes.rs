//! The sides of a hex as shapes.

use rulekeeper_engine::{Side, Square, Topology};

use super::grid::{door_leaf, door_symbol};
use super::line;
use crate::chart::frame::Frame;

/// Round ends meet cleanly at a hex's corners.
const WALL: &str = "stroke=\"#222222\" stroke-width=\"4\" stroke-linecap=\"round\"";
const HALF_A_SIDE: f64 = 19.0;

/// The length of one of the topology's units, across and down.
pub fn unit(topology: Topology) -> (i32, i32) {
    let length = |squared: i32| (HALF_A_SIDE * f64::from(squared).sqrt()).round() as i32;
    (length(topology.unit().0), length(topology.unit().1))
}

fn side(side: &Side, ends: [(i32, i32); 2]) -> String {
    // Both hexes draw a side that they share. From the same end, their dots coincide.
    let (from, to) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
    let at = |percent: i32| (from.0 + (to.0 - from.0) * percent / 100, from.1 + (to.1 - from.1) * percent / 100);
    match side {
        Side::Wall => line(from, to, WALL),
        Side::Door { open, piece } => {
            let leaf = line(at(18), at(82), &door_leaf(*open, piece));
            line(from, at(12), WALL) + &line(at(88), to, WALL) + &leaf + &door_symbol(*open, piece, at(50))
        }
        _ => String::new(),
    }
}

pub fn sides(frame: &Frame, hex: &Square) -> String {
    let corners = frame.hex_corners(hex);
    let ends = corners.iter().zip(corners.iter().cycle().skip(1));
    hex.hex_sides.iter().zip(ends).map(|(own, (&from, &to))| side(own, [from, to])).collect()
}
