//! A board of areas in box-drawing characters.

use rulekeeper_engine::{EdgeView, MapView, Piece, Square, column_name};

use super::canvas::{Canvas, Mark};
use super::cell::terrain_mark;
use crate::chart::figures::arrow;
use crate::chart::frame::{Frame, Rect, Wall};
use crate::chart::legend::{counted, has_roads, ink, is_beside, times};
use crate::chart::names::{CutNames, shortened, title};
use crate::markup::{Ink, columns};

/// The most and the fewest columns of a square, one wall included.
const WIDEST: i32 = 20;
const NARROWEST: i32 = 10;

fn marks<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> Vec<Mark> {
    let shown = counted(pieces.into_iter().filter(|piece| !piece.symbol.is_empty())).into_iter();
    shown
        .map(|(piece, count)| (ink(piece), format!("{}{}{}{}", piece.symbol, piece.number, arrow(piece), times(count))))
        .collect()
}

fn cut(text: &str, room: usize) -> String {
    let prefixes = text.char_indices().map(|(at, _)| &text[..at]).chain([text]);
    prefixes.take_while(|prefix| columns(prefix) <= room).last().unwrap_or_default().to_string()
}

fn walls(frame: &Frame, canvas: &mut Canvas) {
    let mut arms = std::collections::BTreeMap::<(i32, i32), usize>::new();
    for [left, top, right, bottom] in frame.view.squares.iter().flat_map(|area| frame.outline(area)) {
        for (x, y) in (left..right).flat_map(|x| [(x, top), (x, bottom)]) {
            *arms.entry((x, y)).or_default() |= 2;
            *arms.entry((x + 1, y)).or_default() |= 8;
        }
        for (x, y) in (top..bottom).flat_map(|y| [(left, y), (right, y)]) {
            *arms.entry((x, y)).or_default() |= 4;
            *arms.entry((x, y + 1)).or_default() |= 1;
        }
    }
    for (place, bits) in arms {
        canvas.put(place, Ink::Plain, &" ╵╶└╷│┌├╴┘─┴┐┤┬┼".chars().nth(bits).unwrap_or(' ').to_string());
    }
}

/// The area's name, then as many of its pieces as fit.
fn inside(frame: &Frame, area: &Square, is_marked: bool, canvas: &mut Canvas, cut_names: &mut CutNames) {
    let [left, top, right, bottom] = frame.rect(area);
    let room = (right - left - 3) as usize;
    let own = Ink::named(area.own.ink.as_deref().or(frame.view.tiles[area.tile].ink.as_deref()));
    let shown = shortened(&title(area), |text| columns(text) <= room + 1);
    if shown != title(area) {
        cut_names.add_area(area);
    }
    canvas.put((left + 1, top + 1), own.unwrap_or(Ink::Grey), &shown);
    let mut marks = marks(frame.pieces(area));
    marks.extend(terrain_mark(frame.view, area));
    marks.splice(..0, is_marked.then(|| (Ink::Magenta, "*".into())));
    let gap = usize::from(
        marks.iter().map(|(_, mark)| columns(mark) + 1).sum::<usize>() <= (room + 1) * (bottom - top - 2) as usize,
    );
    let (mut used, mut row) = (0, top + 2);
    for (ink, mark) in marks {
        if used > 0 && used + columns(&mark) > room {
            (used, row) = (0, row + 1);
        }
        if row >= bottom {
            return canvas.put((right - 1, bottom - 1), Ink::Plain, "…");
        }
        canvas.put((left + 2 + used as i32, row), ink, &cut(&mark, room));
        used += columns(&mark) + gap;
    }
}

/// One side that an edge lies in, with any pieces that are drawn in that side.
fn opening(edge: &EdgeView, wall: &Wall, pieces: &[Piece], canvas: &mut Canvas) {
    let (x, y) = wall.middle;
    if edge.one_way {
        let aside = if wall.onward { 1 } else { -1 };
        let place = if wall.upright { (x, y + aside) } else { (x + aside * (wall.length / 2 - 1).min(4), y) };
        let arrow = [["↑", "↓"], ["←", "→"]][usize::from(wall.upright)][usize::from(wall.onward)];
        return canvas.put(place, Ink::named(edge.own.ink.as_deref()).unwrap_or(Ink::Red), arrow);
    }
    if edge.is_link {
        return;
    }
    let gap = if wall.upright { 1 } else { (wall.length - 3).clamp(1, 5) as usize };
    canvas.put_centred(wall.middle, &[(Ink::Plain, " ".repeat(gap))]);
    let symbol = match &*edge.own.symbol {
        "" if !edge.open => "+",
        _ if edge.open && wall.length == 0 => {
            if wall.falls {
                "╲"
            } else {
                "╱"
            }
        }
        own => own,
    };
    let own = vec![(Ink::named(edge.own.ink.as_deref()).unwrap_or(Ink::Yellow), symbol.to_string())];
    canvas.put_centred(wall.middle, &Some(marks(pieces)).filter(|marks| !marks.is_empty()).unwrap_or(own));
}

/// A dotted line between the middles of two areas, wherever it is outside all areas.
fn road(frame: &Frame, edge: &EdgeView, floors: &[Rect], canvas: &mut Canvas) {
    let [(x, y), (to_x, to_y)] =
        frame.road_ends(edge).map(|[left, top, right, bottom]| ((left + right) / 2, (top + bottom) / 2));
    let steps = (to_x - x).abs().max((to_y - y).abs()).max(1);
    let between = |from: i32, to: i32, step: i32| (2 * (from * (steps - step) + to * step) + steps) / (2 * steps);
    let is_outside = |&(x, y): &(i32, i32)| {
        !floors.iter().any(|rect| (rect[0]..=rect[2]).contains(&x) && (rect[1]..=rect[3]).contains(&y))
    };
    let places: Vec<_> =
        (0..=steps).map(|step| (between(x, to_x, step), between(y, to_y, step))).filter(is_outside).collect();
    let ink = Ink::named(edge.own.ink.as_deref()).unwrap_or(Ink::Yellow);
    places.iter().for_each(|&place| canvas.put(place, ink, "·"));
    let mut marks = marks(&edge.pieces);
    marks.extend((!edge.open).then(|| (ink, "+".into())));
    places.get(places.len() / 2).into_iter().for_each(|&middle| canvas.put_centred(middle, &marks));
}

/// The board's lines, as wide as fits, with a `*` in the marked areas.
pub(super) fn lines(view: &MapView, marked: &[String], width: usize) -> (Vec<String>, CutNames) {
    let is_split = view.squares.iter().any(|area| area.half.is_some());
    let mut frame = Frame::new(view, (4, 1), (0, if is_split { 6 } else { 4 }));
    frame.size.0 = ((width as i32 - 6) / (frame.columns.1 - frame.columns.0 + 1)).clamp(NARROWEST, WIDEST);
    if has_roads(view) {
        (frame.size.1, frame.inset) = (5, (2, 1));
    }
    let (right, bottom) = frame.far_corner();
    let mut canvas = Canvas::new(right + 3, bottom + 1);
    for x in frame.columns.0..=frame.columns.1 {
        canvas.put((frame.corner(x, 0).0 + frame.size.0 / 2, 0), Ink::Grey, &column_name(x));
    }
    for y in frame.rows.0..=frame.rows.1 {
        canvas.put((0, frame.corner(0, y).1 + frame.size.1 / 2), Ink::Grey, &format!("{:>3}", y + 1));
    }
    walls(&frame, &mut canvas);
    let mut cut_names = CutNames::default();
    for area in &view.squares {
        inside(&frame, area, marked.contains(&area.name), &mut canvas, &mut cut_names);
    }
    for edge in view.edges.iter().filter(|edge| is_beside(view, edge)) {
        for (at, wall) in frame.walls(edge).iter().enumerate() {
            opening(edge, wall, if at == 0 { &edge.pieces } else { &[] }, &mut canvas);
        }
    }
    let floors: Vec<Rect> = view.squares.iter().flat_map(|area| frame.floor(area)).collect();
    for edge in view.edges.iter().filter(|edge| !edge.is_link && frame.inset.0 > 0) {
        road(&frame, edge, &floors, &mut canvas);
    }
    for corner in &view.corners {
        let marks = Some(marks(&corner.pieces)).filter(|marks| !marks.is_empty());
        canvas.put_centred(frame.corner(corner.at.0, corner.at.1), &marks.unwrap_or(vec![(Ink::Grey, "○".into())]));
    }
    (canvas.lines(), cut_names)
}
