//! A board of areas as shapes.

use rulekeeper_engine::{EdgeView, Piece, Square, Topology};

use super::pieces::piece;
use super::{HALO, WALL, colour, line, text, text_width};
use crate::chart::frame::{Frame, Rect, Wall};
use crate::chart::legend::{counted, is_beside, times};
use crate::chart::names::{CutNames, shortened};
use crate::markup::wrap;

pub const SIZE: (i32, i32) = (176, 148);
/// The width of an opening in a wall.
const GAP: i32 = 44;
const TITLE_ROWS: usize = 3;

/// Pieces in rows, around the middle of a rectangle.
fn cluster<'a>(pieces: impl IntoIterator<Item = &'a Piece>, [left, top, right, bottom]: Rect) -> String {
    let groups = counted(pieces.into_iter().filter(|piece| !piece.symbol.is_empty()));
    let count = groups.len() as i32;
    let holds = |slot: &i32| ((right - left) / slot) * ((bottom - top) / slot) >= count;
    let slot = (8..=36).rev().find(holds).unwrap_or(8);
    let across = ((right - left) / slot).clamp(1, count.max(1));
    let (x, y) = ((left + right - (across - 1) * slot) / 2, (top + bottom - (count - 1) / across * slot) / 2);
    let shape = |(&(own, copies), at): (&(&Piece, usize), i32)| {
        let (x, y, radius) = (x + at % across * slot, y + at / across * slot, slot * 2 / 5);
        let style = format!("font-size=\"12\" font-weight=\"bold\" {HALO}");
        piece(Topology::Areas, own, x, y, radius)
            + &if copies > 1 { text(x + radius / 3, y + radius + 4, &style, &times(copies)) } else { String::new() }
    };
    groups.iter().zip(0..).map(shape).collect()
}

fn around((x, y): (i32, i32), upright: bool) -> Rect {
    if upright { [x - 15, y - 30, x + 15, y + 30] } else { [x - 45, y - 15, x + 45, y + 15] }
}

/// A short arrow through a point.
fn arrow((x, y): (i32, i32), (dx, dy): (f64, f64), ink: &str) -> String {
    let turn = format!("translate({x} {y}) rotate({:.0})", dy.atan2(dx).to_degrees());
    format!("<path d=\"M-11 -3H2V-8L12 0L2 8V3H-11Z\" transform=\"{turn}\" fill=\"{ink}\" stroke=\"#ffffff\"/>\n")
}

fn opening(edge: &EdgeView, wall: &Wall) -> String {
    let (x, y) = wall.middle;
    let along = |by: i32| if wall.upright { (x, y + by) } else { (x + by, y) };
    if edge.one_way {
        let sign = if wall.onward { 1 } else { -1 };
        let way = if wall.upright { (sign.into(), 0.0) } else { (0.0, sign.into()) };
        return arrow(along(sign * (GAP / 2 + 16)), way, colour(&edge.own, "#b3261e"));
    }
    if wall.length == 0 {
        let (dy, ink) = (if wall.falls { 14 } else { -14 }, colour(&edge.own, "#b5722a"));
        let slant = |style: &str| line((x - 14, y - dy), (x + 14, y + dy), style);
        let floor = if edge.open { "#f7f6f2" } else { ink };
        return slant("stroke=\"#222222\" stroke-width=\"20\"")
            + &slant(&format!("stroke=\"{floor}\" stroke-width=\"14\" stroke-linecap=\"square\""));
    }
    let half = GAP.min(wall.length - 16).max(0) / 2;
    let leaf = match (edge.open, edge.own.symbol.is_empty()) {
        (true, true) => "stroke-width=\"0\"",
        (true, false) => "stroke-width=\"3\" stroke-dasharray=\"3 4\"",
        (false, _) => "stroke-width=\"10\"",
    };
    line(along(-half), along(half), "stroke=\"#f7f6f2\" stroke-width=\"6\"")
        + &line(along(-half), along(half), &format!("stroke=\"{}\" {leaf}", colour(&edge.own, "#b5722a")))
}

/// An edge between areas that do not touch: a line from the rim of one to the rim of the other.
fn road(frame: &Frame, edge: &EdgeView) -> (String, (i32, i32)) {
    let [a, b] = frame.road_ends(edge);
    let centre = |[left, top, right, bottom]: Rect| ((left + right) / 2, (top + bottom) / 2);
    let (dx, dy) = (f64::from(centre(b).0 - centre(a).0), f64::from(centre(b).1 - centre(a).1));
    let rim = |rect: Rect, sign: f64| {
        let part =
            sign * (f64::from(rect[2] - rect[0] - 4) / dx.abs()).min(f64::from(rect[3] - rect[1] - 4) / dy.abs()) / 2.0;
        (centre(rect).0 + (dx * part) as i32, centre(rect).1 + (dy * part) as i32)
    };
    let (from, to, ink) = (rim(a, 1.0), rim(b, -1.0), colour(&edge.own, "#b5722a"));
    let middle = ((from.0 + to.0) / 2, (from.1 + to.1) / 2);
    let dashes = if edge.is_link { " stroke-dasharray=\"8 6\"" } else { "" };
    let mut shapes = line(from, to, &format!("stroke=\"{ink}\" stroke-width=\"5\" stroke-linecap=\"round\"{dashes}"));
    shapes.extend(edge.one_way.then(|| arrow(middle, (dx, dy), ink)));
    shapes.extend(
        (!edge.open).then(|| {
            line((middle.0 - 10, middle.1), (middle.0 + 10, middle.1), "stroke=\"#222222\" stroke-width=\"20\"")
        }),
    );
    (shapes, middle)
}

/// An area's name in rows that fit a width.
fn title_rows(area: &Square, width: i32, cut_names: &mut CutNames) -> Vec<String> {
    let words = [&area.name, &area.own.name].into_iter().flat_map(|words| words.split(' '));
    let wrapped = wrap("", words, " ", (width - 10) as usize / 7);
    let mut whole: Vec<String> = wrapped.lines().map(String::from).collect();
    if whole.len() > TITLE_ROWS {
        let rest = whole.split_off(TITLE_ROWS - 1).join(" ");
        whole.push(rest);
    }
    let rows: Vec<String> = whole.iter().map(|row| shortened(row, |row| text_width(row, 11) <= width - 14)).collect();
    if rows != whole {
        cut_names.add_area(area);
    }
    rows
}

fn inside(frame: &Frame, area: &Square, cut_names: &mut CutNames) -> String {
    let [left, top, right, bottom] = frame.rect(area);
    let ink = colour(&area.own, colour(&frame.view.tiles[area.tile], "#666666"));
    let title = title_rows(area, right - left, cut_names);
    let style = format!("font-size=\"11\" font-weight=\"bold\" fill=\"{ink}\"");
    let rows = title.iter().zip(0..).map(|(words, row)| text(left + 12, top + 24 + 12 * row, &style, words));
    let below = top + 16 + 12 * title.len() as i32;
    rows.collect::<String>() + &cluster(frame.pieces(area), [left + 12, below, right - 12, bottom - 8])
}

/// The walls, openings, names and pieces.
pub fn shapes(frame: &Frame, cut_names: &mut CutNames) -> String {
    let view = frame.view;
    let outline = |[left, top, right, bottom]: Rect| {
        if left == right || top == bottom {
            return line((left, top), (right, bottom), WALL);
        }
        format!("<path d=\"M{left} {top}H{right}V{bottom}H{left}Z\" fill=\"none\" {WALL}/>\n")
    };
    let mut shapes: String = view.squares.iter().flat_map(|area| frame.outline(area)).map(outline).collect();
    let mut things: String = view.squares.iter().map(|area| inside(frame, area, cut_names)).collect();
    for edge in &view.edges {
        let is_in_wall = is_beside(view, edge) && (edge.one_way || !edge.is_link);
        let walls = if is_in_wall { frame.walls(edge) } else { Vec::new() };
        if let Some(first) = walls.first() {
            shapes.extend(walls.iter().map(|wall| opening(edge, wall)));
            things += &cluster(&edge.pieces, around(first.middle, first.upright));
        } else {
            let (road, middle) = road(frame, edge);
            shapes += &road;
            things += &cluster(&edge.pieces, around(middle, false));
        }
    }
    for corner in &view.corners {
        let (x, y) = frame.corner(corner.at.0, corner.at.1);
        things += &format!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"9\" fill=\"#ffffff\" stroke=\"#222222\" stroke-width=\"2\"/>\n"
        );
        things += &cluster(&corner.pieces, [x - 40, y - 20, x + 40, y + 20]);
    }
    shapes + &things
}
