//! A board of any topology as the same few shapes, so that the page needs no geometry.

use rulekeeper_engine::{EdgeView, MapView, Piece, Side, Square};
use serde_json::{Value, json};

use crate::chart::figures::with_drawn_facings;
use crate::chart::frame::{Frame, Rect};
use crate::chart::legend::{has_roads, is_beside};
use crate::chart::terrain::terrain;

type Point = (i32, i32);

const SQUARE: (i32, i32) = (100, 100);
const AREA: (i32, i32) = (260, 220);
const HALF_A_HEX_SIDE: f64 = 32.0;
/// The width of a way through an area's wall.
const GAP: i32 = 70;

/// What lies between cells.
#[derive(Default)]
struct Joints {
    /// As SVG path data.
    walls: String,
    doors: Vec<Value>,
    roads: Vec<Value>,
    /// Places for pieces that are in no cell.
    spots: Vec<Value>,
}

fn middle([left, top, right, bottom]: Rect) -> Point {
    ((left + right) / 2, (top + bottom) / 2)
}

fn around((x, y): Point, (across, down): Point) -> Rect {
    [x - across, y - down, x + across, y + down]
}

fn outline([left, top, right, bottom]: Rect) -> String {
    format!("M{left} {top}H{right}V{bottom}H{left}Z")
}

/// Of the square or the hex at a place, clockwise from the start of its first side.
pub fn corners_at(frame: &Frame, (x, y): Point) -> Vec<Point> {
    if frame.view.topology.has_hexes() {
        return frame.hex_corners_at((x, y));
    }
    [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)].map(|(x, y)| frame.corner(x, y)).into()
}

fn corners(frame: &Frame, cell: &Square) -> Vec<Point> {
    corners_at(frame, (cell.x, cell.y))
}

/// The part of a cell that its pieces are set in.
fn room(frame: &Frame, cell: &Square) -> Rect {
    if frame.view.areas { frame.rect(cell) } else { around(frame.middle((cell.x, cell.y)), (46, 46)) }
}

fn cell(frame: &Frame, cell: &Square) -> Value {
    let path: String = if frame.view.areas {
        frame.floor(cell).into_iter().map(outline).collect()
    } else {
        let points: Vec<String> = corners(frame, cell).iter().map(|(x, y)| format!("{x} {y}")).collect();
        format!("M{}Z", points.join("L"))
    };
    json!({
        "own": cell.own,
        "tile": cell.tile,
        "path": path,
        "room": room(frame, cell),
        "terrain": terrain(frame.view, cell),
        "cost": cell.move_cost,
        "pieces": cell.pieces,
    })
}

impl Joints {
    fn spot(&mut self, room: Rect, pieces: &[&Piece]) {
        self.spots.extend((!pieces.is_empty()).then(|| json!({ "room": room, "pieces": pieces })));
    }

    fn sides(&mut self, frame: &Frame, cell: &Square) {
        let corners = corners(frame, cell);
        let sides = if frame.view.topology.has_hexes() { &cell.hex_sides[..] } else { &cell.sides };
        for (side, (&from, &to)) in sides.iter().zip(corners.iter().zip(corners.iter().cycle().skip(1))) {
            if *side != Side::Clear {
                self.walls += &format!("M{} {}L{} {}", from.0, from.1, to.0, to.1);
            }
            let Side::Door { open, piece } = side else { continue };
            let along =
                |percent: i32| (from.0 + (to.0 - from.0) * percent / 100, from.1 + (to.1 - from.1) * percent / 100);
            // Both of its cells have it.
            if !self.doors.iter().any(|door| door["own"]["id"] == piece.id) {
                self.doors.push(json!({ "own": piece, "open": open, "from": along(16), "to": along(84) }));
            }
        }
    }

    /// Draws an edge in the wall between its areas, and gives its middle.
    fn opening(&mut self, frame: &Frame, edge: &EdgeView) -> Option<Point> {
        let is_in_wall = !has_roads(frame.view) && is_beside(frame.view, edge) && (edge.one_way || !edge.is_link);
        let walls = if is_in_wall { frame.walls(edge) } else { Vec::new() };
        for wall in &walls {
            let ((x, y), half) = (wall.middle, GAP.min(wall.length - 20).max(0) / 2);
            let (across, down) = match wall.length {
                0 => (14, if wall.falls { -14 } else { 14 }),
                _ if wall.upright => (0, half),
                _ => (half, 0),
            };
            if edge.one_way {
                let sign = if wall.onward { 22 } else { -22 };
                let ((x, y), (dx, dy)) = if wall.upright { ((x, y + 56), (sign, 0)) } else { ((x + 56, y), (0, sign)) };
                self.road(edge, [(x - dx, y - dy), (x + dx, y + dy)]);
            } else {
                let (from, to) = ((x - across, y - down), (x + across, y + down));
                self.doors.push(json!({ "own": edge.own, "open": edge.open, "from": from, "to": to }));
            }
        }
        walls.first().map(|wall| wall.middle)
    }

    fn road(&mut self, edge: &EdgeView, [from, to]: [Point; 2]) {
        self.roads.push(json!({
            "own": edge.own, "open": edge.open, "from": from, "to": to, "is_link": edge.is_link, "one_way": edge.one_way,
        }));
    }

    /// From the rim of one cell to the rim of the other.
    fn rims(frame: &Frame, edge: &EdgeView) -> [Point; 2] {
        let [a, b] = if frame.view.areas {
            frame.road_ends(edge)
        } else {
            edge.ends.map(|end| room(frame, &frame.view.squares[end]))
        };
        let (dx, dy) = (f64::from(middle(b).0 - middle(a).0), f64::from(middle(b).1 - middle(a).1));
        let rim = |rect: Rect, sign: f64| {
            let part =
                sign * (f64::from(rect[2] - rect[0]) / dx.abs()).min(f64::from(rect[3] - rect[1]) / dy.abs()) / 2.0;
            (middle(rect).0 + (dx * part) as i32, middle(rect).1 + (dy * part) as i32)
        };
        [rim(a, 1.0), rim(b, -1.0)]
    }

    fn edge(&mut self, frame: &Frame, edge: &EdgeView) {
        let opening = if frame.view.areas { self.opening(frame, edge) } else { None };
        let [from, to] = Joints::rims(frame, edge);
        if opening.is_none() && (frame.view.areas || edge.is_link) {
            self.road(edge, [from, to]);
        }
        let at = opening.unwrap_or(middle([from.0, from.1, to.0, to.1]));
        self.spot(around(at, (44, 22)), &edge.pieces.iter().collect::<Vec<_>>());
    }

    /// What lies on a tile as a whole goes at the foot of its first square.
    fn tokens(&mut self, frame: &Frame, tile: usize) {
        let view = frame.view;
        let Some(first) = view.squares.iter().find(|cell| cell.tile == tile) else { return };
        let ((x, y), (across, down)) = (frame.middle((first.x, first.y)), if view.areas { AREA } else { SQUARE });
        let pieces: Vec<&Piece> = view.tokens.iter().filter(|token| token.at == view.tiles[tile].id).collect();
        self.spot(around((x, y + down / 2 - frame.inset.1 - 26), (across / 2 - frame.inset.0 - 8, 20)), &pieces);
    }
}

fn bounds(frame: &Frame) -> Rect {
    let points = |cell: &Square| match frame.view.areas {
        true => frame.floor(cell).iter().flat_map(|own| [(own[0], own[1]), (own[2], own[3])]).collect(),
        false => corners(frame, cell),
    };
    let widen =
        |[left, top, right, bottom]: Rect, (x, y): Point| [left.min(x), top.min(y), right.max(x), bottom.max(y)];
    frame.view.squares.iter().flat_map(points).fold([i32::MAX, i32::MAX, i32::MIN, i32::MIN], widen)
}

pub fn frame_of(view: &MapView) -> Frame<'_> {
    let length = |squared: i32| (HALF_A_HEX_SIDE * f64::from(squared).sqrt()).round() as i32;
    let size = match view.topology {
        hexes if hexes.has_hexes() => (length(hexes.unit().0), length(hexes.unit().1)),
        _ if view.areas => AREA,
        _ => SQUARE,
    };
    let mut frame = Frame::new(view, (0, 0), size);
    // What is on the board stays where it is when a tile is revealed beside it.
    (frame.columns.0, frame.rows.0) = (0, 0);
    frame.inset = if has_roads(view) { (32, 30) } else { (0, 0) };
    frame
}

/// Null for a game with no board.
pub fn scene(view: &MapView) -> Value {
    if view.squares.is_empty() {
        return Value::Null;
    }
    let view = &with_drawn_facings(view);
    let (frame, mut joints) = (frame_of(view), Joints::default());
    for cell in &view.squares {
        if view.areas {
            joints.walls.extend(frame.outline(cell).into_iter().map(outline));
        } else {
            joints.sides(&frame, cell);
        }
    }
    view.edges.iter().for_each(|edge| joints.edge(&frame, edge));
    (0..view.tiles.len()).for_each(|tile| joints.tokens(&frame, tile));
    for corner in &view.corners {
        joints
            .spot(around(frame.corner(corner.at.0, corner.at.1), (44, 22)), &corner.pieces.iter().collect::<Vec<_>>());
    }
    json!({
        "areas": view.areas,
        "hexes": view.topology.has_hexes(),
        "bounds": bounds(&frame),
        "cells": view.squares.iter().map(|own| cell(&frame, own)).collect::<Vec<_>>(),
        "tiles": view.tiles,
        "walls": joints.walls,
        "doors": joints.doors,
        "roads": joints.roads,
        "spots": joints.spots,
    })
}
