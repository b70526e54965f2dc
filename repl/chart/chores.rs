//! What people must do to a real table, so that it shows what the game does.

use rulekeeper_engine::{Deck, Game, MapView, Piece, Result};
use serde::Serialize;

use super::legend::times;
use super::zone::places;

/// A game as it lies on a table.
#[derive(Clone, Default)]
pub struct Tabletop {
    title: String,
    pub map: MapView,
}

#[derive(Default, Serialize)]
pub struct Chores {
    /// The table is to be set afresh.
    pub is_set_up: bool,
    /// What to do on the board.
    pub board: Vec<String>,
    /// The decks to build.
    pub decks: Vec<String>,
}

fn pieces(map: &MapView) -> Vec<&Piece> {
    let on_joints = map.edges.iter().map(|edge| &edge.pieces).chain(map.corners.iter().map(|corner| &corner.pieces));
    map.squares.iter().map(|square| &square.pieces).chain([&map.tokens]).chain(on_joints).flatten().collect()
}

fn called(piece: &Piece) -> String {
    format!("{} {}", piece.name, piece.number).trim_end().into()
}

fn facing(piece: &Piece) -> String {
    piece.facing.as_ref().map_or(String::new(), |side| format!(", facing {side}"))
}

/// `3×2`, or `7 squares` for a tile that is no rectangle.
pub fn size_of_tile(map: &MapView, tile: usize) -> String {
    let all: Vec<_> = map.squares.iter().filter(|square| square.tile == tile).flat_map(places).collect();
    let length =
        |of: fn(&(i32, i32)) -> i32| all.iter().map(of).max().unwrap_or(0) - all.iter().map(of).min().unwrap_or(0) + 1;
    match (length(|place| place.0), length(|place| place.1)) {
        _ if map.topology.has_hexes() => format!("{} hexes", all.len()),
        (across, down) if (across * down) as usize == all.len() => format!("{across}×{down}"),
        _ => format!("{} squares", all.len()),
    }
}

pub fn cards_of(deck: &Deck) -> Vec<String> {
    deck.cards.iter().map(|(name, count)| format!("{name} {}", times(*count)).trim_end().into()).collect()
}

fn tiles(before: &MapView, now: &MapView) -> Vec<String> {
    let is_on = |map: &MapView, tile: &Piece| {
        map.tiles.iter().any(|own| own.id == tile.id && own.definition == tile.definition)
    };
    let named = |tile: &Piece| format!("{} {}", tile.id, tile.name).trim_end().to_string();
    let gone =
        before.tiles.iter().filter(|tile| !is_on(now, tile)).map(|tile| format!("Take away tile {}.", named(tile)));
    let new = now.tiles.iter().enumerate().filter(|(_, tile)| !is_on(before, tile)).map(|(at, tile)| {
        let first = now.squares.iter().filter(|square| square.tile == at).min_by_key(|square| (square.y, square.x));
        let first = first.map_or("", |square| &square.name);
        format!("Lay tile {} ({}) at {first}.", named(tile), size_of_tile(now, at))
    });
    gone.chain(new).collect()
}

fn doors(before: &MapView, now: &MapView) -> Vec<String> {
    let (mut lines, mut new) = (Vec::new(), Vec::new());
    for edge in &now.edges {
        let Piece { id, note, .. } = &edge.own;
        match before.edges.iter().find(|old| old.own.id == *id) {
            Some(old) if old.open != edge.open => {
                lines.push(format!("{} the door {id}.", if edge.open { "Open" } else { "Close" }))
            }
            None if !edge.open => new.push(note.as_ref().map_or(id.clone(), |note| format!("{id} ({note})"))),
            _ => {}
        }
    }
    lines.extend((!new.is_empty()).then(|| format!("Put a closed door at {}.", new.join(", "))));
    lines
}

fn moves(before: &MapView, now: &MapView) -> Vec<String> {
    let (old, new) = (pieces(before), pieces(now));
    let gone = old.iter().filter(|piece| new.iter().all(|own| own.id != piece.id));
    let mut lines: Vec<String> = gone.map(|piece| format!("Take {} off {}.", called(piece), piece.at)).collect();
    let mut put: Vec<(&str, Vec<String>)> = Vec::new();
    for piece in new {
        let (name, at) = (called(piece), &piece.at);
        match old.iter().find(|own| own.id == piece.id) {
            Some(was) if was.at != *at => lines.push(format!("Move {name} from {} to {at}{}.", was.at, facing(piece))),
            Some(was) if was.facing != piece.facing => lines.push(format!("Turn {name} on {at}{}.", facing(piece))),
            Some(_) => {}
            None => {
                let number = if piece.number.is_empty() { String::new() } else { format!(" (no. {})", piece.number) };
                let place = format!("{at}{number}{}", facing(piece));
                match put.iter_mut().find(|(known, _)| *known == piece.name) {
                    Some((_, places)) => places.push(place),
                    None => put.push((&piece.name, vec![place])),
                }
            }
        }
    }
    lines.extend(put.iter().map(|(name, places)| format!("Put {name} on {}.", places.join(", "))));
    lines
}

impl Tabletop {
    pub fn of(game: &Game) -> Result<Tabletop> {
        Ok(Tabletop { title: game.title().0, map: game.map()? })
    }

    /// Whether the same cells lie in the same places on both.
    pub fn has_the_floor_of(&self, other: &Tabletop) -> bool {
        let floor =
            |own: &Tabletop| own.map.squares.iter().map(|cell| (cell.name.clone(), cell.x, cell.y)).collect::<Vec<_>>();
        self.title == other.title && floor(self) == floor(other)
    }

    /// What turns an earlier table into this one, which is a game's. Another scenario starts from a bare one.
    pub fn chores_since(&self, earlier: &Tabletop, game: &Game) -> Chores {
        let (is_set_up, bare) = (earlier.title != self.title, MapView::default());
        let (before, now) = (if is_set_up { &bare } else { &earlier.map }, &self.map);
        let build = |deck: &Deck| {
            let how = if deck.is_face_down { "Shuffle" } else { "Lay out" };
            format!("{how} the {}: {}.", deck.name, cards_of(deck).join(", "))
        };
        Chores {
            is_set_up,
            board: [tiles(before, now), doors(before, now), moves(before, now)].concat(),
            decks: if is_set_up { game.decks().iter().map(build).collect() } else { Vec::new() },
        }
    }
}
