//! What the marks on a map stand for.

use rulekeeper_engine::{EdgeView, MapView, Piece, Side, Square};

use super::figures::is_large;
use super::names::CutNames;
use super::terrain::terrain;
use super::zone::is_zone;
use crate::markup::{Ink, pad};

pub fn ink(piece: &Piece) -> Ink {
    Ink::named(piece.ink.as_deref()).unwrap_or(if piece.is_player { Ink::Cyan } else { Ink::Plain })
}

/// Pieces that nothing tells apart, each with how many there are.
pub fn counted<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> Vec<(&'a Piece, usize)> {
    let look = |p: &'a Piece| (&p.name, &p.symbol, &p.number, &p.ink, &p.note, &p.at, &p.facing);
    let mut groups: Vec<(&Piece, usize)> = Vec::new();
    for piece in pieces {
        match groups.iter_mut().find(|(known, _)| look(known) == look(piece)) {
            Some((_, count)) => *count += 1,
            None => groups.push((piece, 1)),
        }
    }
    groups
}

pub fn times(count: usize) -> String {
    if count > 1 { format!("×{count}") } else { String::new() }
}

/// Whether an edge's two areas lie side by side, so that it can be drawn in the wall between them.
pub fn is_beside(view: &MapView, edge: &EdgeView) -> bool {
    let [a, b] = edge.ends.map(|end| &view.squares[end]);
    if is_zone(a) || is_zone(b) {
        return !edge.openings.is_empty();
    }
    (a.x - b.x).abs() + (a.y - b.y).abs() <= 1
}

/// Whether areas that do not touch are joined, so that the board is one of roads and not of walls.
pub fn has_roads(view: &MapView) -> bool {
    view.areas && view.edges.iter().any(|edge| !edge.is_link && !is_beside(view, edge))
}

fn noted(text: String, piece: &Piece) -> String {
    piece.note.as_ref().map_or(text.clone(), |note| format!("{text} ({note})"))
}

/// The way that a piece faces and the further cells that it covers, to follow its place.
fn stance(piece: &Piece) -> String {
    let mut text = piece.facing.as_ref().map_or(String::new(), |facing| format!(", facing {facing}"));
    if is_large(piece) {
        let others: Vec<&str> = piece.covers.iter().filter(|cell| **cell != piece.at).map(String::as_str).collect();
        text += &format!(", also on {}", others.join(" "));
    }
    text
}

/// One entry for each sort of piece, with its places.
pub fn pieces(view: &MapView) -> Vec<(String, Vec<String>)> {
    let on_joints = view.edges.iter().map(|edge| &edge.pieces).chain(view.corners.iter().map(|corner| &corner.pieces));
    let all = view.squares.iter().map(|square| &square.pieces).chain([&view.tokens]).chain(on_joints);
    let mut pieces: Vec<_> = all.flat_map(counted).collect();
    pieces.sort_by_key(|(piece, _)| (!piece.is_player, &piece.name, &piece.symbol, piece.number.len(), &piece.number));
    let place = |&(piece, count): &(&Piece, usize)| {
        let first_square = || view.squares.iter().find(|square| view.tiles[square.tile].id == piece.at);
        let at = match first_square().filter(|_| view.tokens.contains(piece)) {
            Some(square) if view.areas => format!("tile {}{}", rulekeeper_engine::column_name(square.x), square.y + 1),
            Some(_) => format!("tile {}", piece.at),
            None => piece.at.clone(),
        };
        let number = if piece.number.is_empty() { String::new() } else { format!("{} at ", piece.number) };
        noted(format!("{number}{at} {}", times(count)).trim_end().to_string() + &stance(piece), piece)
    };
    let entry = |copies: &[(&Piece, usize)]| {
        let (first, _) = copies[0];
        (format!("{} {}: ", ink(first).paint(pad(&first.symbol, 1)), first.name), copies.iter().map(place).collect())
    };
    pieces.chunk_by(|(a, _), (b, _)| (&a.name, &a.symbol) == (&b.name, &b.symbol)).map(entry).collect()
}

fn part(piece: &Piece) -> String {
    noted(format!("{} {}", ink(piece).paint(&piece.id), piece.name).trim().into(), piece)
}

/// One entry for each sort of terrain, with its cells.
pub fn terrains(view: &MapView) -> Vec<(String, Vec<String>)> {
    let mut entries: Vec<(String, Vec<String>)> = Vec::new();
    for cell in &view.squares {
        let Some(symbol) = terrain(view, cell) else { continue };
        let name = if cell.own.name.is_empty() { "Terrain" } else { &cell.own.name };
        let cost = if cell.move_cost == 1 { String::new() } else { format!(", costs {}", cell.move_cost) };
        let lead = format!("{} {name}{cost}: ", ink(&cell.own).paint(symbol));
        let item = noted(cell.name.clone(), &cell.own);
        match entries.iter_mut().find(|(known, _)| *known == lead) {
            Some((_, cells)) => cells.push(item),
            None => entries.push((lead, vec![item])),
        }
    }
    entries
}

/// Half of a cell's sides, so that one that two cells share comes up once.
fn own_sides(cell: &Square) -> &[Side] {
    cell.hex_sides.get(1..=3).unwrap_or(&cell.sides[1..=2])
}

/// Each entry is a lead and the items after it. `door_key` says how closed and open doors look.
pub fn legend(view: &MapView, door_key: [String; 2], cut_names: CutNames) -> Vec<(String, Vec<String>)> {
    let doors = view.squares.iter().flat_map(own_sides).filter_map(|side| match side {
        Side::Door { piece, .. } => Some(piece),
        _ => None,
    });
    let special = doors.clone().filter(|door| door.note.is_some());
    let special =
        special.map(|door| noted(format!("{} {}", ink(door).paint(&door.symbol), door.id).trim().into(), door));
    let doors = if doors.count() > 0 { door_key.into_iter().chain(special).collect() } else { Vec::new() };
    let has_roads = has_roads(view);
    let is_drawn = |edge: &EdgeView| !has_roads && is_beside(view, edge) && (edge.one_way || !edge.is_link);
    // Stairs and the like say where they lead.
    let is_told = |edge: &EdgeView| {
        let [a, b] = edge.ends.map(|end| &view.squares[end]);
        let notes = a.pieces.iter().filter_map(|piece| piece.note.as_ref());
        notes.flat_map(|note| note.split(|c: char| !c.is_alphanumeric())).any(|word| word == b.name)
    };
    let ways = view.edges.iter().filter(|edge| match view.areas {
        true => edge.own.note.is_some() || !is_drawn(edge),
        false => edge.is_link && !is_told(edge),
    });
    let ways = ways.map(|edge| part(&edge.own) + if edge.open || is_drawn(edge) { "" } else { " (closed)" });
    let is_listed = |piece: &&Piece| piece.note.is_some() || !(view.areas || piece.name.is_empty());
    let mut tiles: Vec<&Piece> = view.tiles.iter().filter(is_listed).collect();
    tiles.sort_by_key(|tile| &tile.id);
    let bare = view.squares.iter().filter(|square| terrain(view, square).is_none());
    let cells = bare.map(|square| &square.own).filter(is_listed).map(part).collect();
    let parts = [
        ("Doors", doors),
        ("Ways", ways.collect()),
        ("Places", cells),
        ("Tiles", tiles.into_iter().map(part).collect()),
        ("Cut short", cut_names.0),
    ];
    let parts =
        parts.into_iter().filter(|(_, items)| !items.is_empty()).map(|(lead, items)| (format!("{lead}: "), items));
    pieces(view).into_iter().chain(terrains(view)).chain(parts).collect()
}
