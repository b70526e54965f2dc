//! The board in box-drawing characters, with its legend.

use std::collections::HashMap;

use rulekeeper_engine::{MapView, Piece, Side, Square, column_name};

use super::wrap;
use crate::screen::{Ink, columns, pad};

/// The most and the fewest columns inside a square. A wide map gets fewer, to fit the terminal.
const WIDEST: usize = 4;
const NARROWEST: usize = 2;
const NORTH: usize = 0;
const EAST: usize = 1;
const SOUTH: usize = 2;
const WEST: usize = 3;

struct Grid<'a> {
    view: &'a MapView,
    squares: HashMap<(i32, i32), &'a Square>,
    marked: &'a [String],
    /// The columns inside a square.
    room: usize,
}

fn ink(piece: &Piece) -> Ink {
    Ink::named(piece.ink.as_deref()).unwrap_or(if piece.is_player { Ink::Cyan } else { Ink::Plain })
}

fn door(open: bool, piece: &Piece, upright: bool, room: usize) -> String {
    let own = piece.symbol.chars().next().filter(|symbol| columns(&symbol.to_string()) == 1);
    let mark = own.unwrap_or(if open { '/' } else { '+' });
    let paint = |text: String| Ink::named(piece.ink.as_deref()).unwrap_or(Ink::Yellow).paint(text);
    match (upright, open) {
        (true, _) => paint(mark.to_string()),
        (false, true) => paint(format!("{mark}{}{mark}", " ".repeat(room - 2))),
        (false, false) if room == NARROWEST => paint(format!("{mark}{mark}")),
        (false, false) => format!("─{}─", paint(mark.to_string().repeat(room - 2))),
    }
}

impl Grid<'_> {
    /// The side above a square, or to its left, whichever square of the two exists.
    fn side(&self, x: i32, y: i32, upright: bool) -> &Side {
        let (own, other, theirs) = if upright { (WEST, (x - 1, y), EAST) } else { (NORTH, (x, y - 1), SOUTH) };
        let side = self.squares.get(&(x, y)).map(|square| &square.sides[own]);
        side.or_else(|| self.squares.get(&other).map(|square| &square.sides[theirs])).unwrap_or(&Side::Clear)
    }

    /// The corner at a square's top left.
    fn corner(&self, x: i32, y: i32) -> String {
        let arms =
            [self.side(x, y - 1, true), self.side(x, y, false), self.side(x, y, true), self.side(x - 1, y, false)];
        let bits = arms.iter().enumerate().map(|(bit, side)| usize::from(**side != Side::Clear) << bit).sum();
        match " ╵╶└╷│┌├╴┘─┴┐┤┬┼".chars().nth(bits) {
            Some(' ') if self.squares.contains_key(&(x, y)) => Ink::Grey.paint('·'),
            glyph => glyph.unwrap_or(' ').to_string(),
        }
    }

    fn edge(&self, x: i32, y: i32, upright: bool) -> String {
        match self.side(x, y, upright) {
            Side::Door { open, piece } => door(*open, piece, upright, self.room),
            Side::Wall if upright => "│".into(),
            Side::Wall => "─".repeat(self.room),
            Side::Clear => " ".repeat(if upright { 1 } else { self.room }),
        }
    }

    /// As much as fits: symbols with their numbers, then without, then the first few and a `+`.
    fn inside(&self, square: &Square) -> String {
        let shown: Vec<&Piece> = square.pieces.iter().filter(|piece| !piece.symbol.is_empty()).collect();
        let mark = if self.marked.contains(&square.name) { Ink::Magenta.paint('*') } else { String::new() };
        let row = |pieces: &[&Piece], numbered: bool| -> String {
            let glyph = |piece: &&Piece| {
                ink(piece).paint(format!("{}{}", piece.symbol, if numbered { &piece.number } else { "" }))
            };
            pieces.iter().map(glyph).chain([mark.clone()]).collect()
        };
        let shortened = (0..shown.len().min(self.room)).rev().map(|count| row(&shown[..count], false) + "+");
        let text = [row(&shown, true), row(&shown, false)]
            .into_iter()
            .chain(shortened)
            .find(|text| columns(text) <= self.room);
        let tile = &self.view.tiles[square.tile];
        let first_of_tile =
            || self.view.squares.iter().find(|other| other.tile == square.tile && other.pieces.is_empty());
        match text.unwrap_or_default() {
            text if text.is_empty() && first_of_tile().is_some_and(|first| first.name == square.name) => pad(
                &Ink::named(tile.ink.as_deref()).unwrap_or(Ink::Grey).paint(if self.room > NARROWEST {
                    format!("[{}]", tile.id)
                } else {
                    format!("[{}", tile.id)
                }),
                self.room,
            ),
            text if columns(&text) < self.room - 1 => pad(&format!(" {text}"), self.room),
            text => pad(&text, self.room),
        }
    }

    fn lines(&self) -> Vec<String> {
        let range = |of: fn(&Square) -> i32| {
            let all = self.view.squares.iter().map(of);
            (all.clone().min().unwrap_or(0), all.max().unwrap_or(0))
        };
        let ((left, right), (top, bottom)) = (range(|square| square.x), range(|square| square.y));
        let letters: String = (left..=right)
            .map(|x| pad(&format!("{}{}", " ".repeat(self.room / 2), column_name(x)), self.room + 1))
            .collect();
        let mut lines = vec![format!("    {}", Ink::Grey.paint(letters.trim_end()))];
        for y in top..=bottom + 1 {
            let above: String = (left..=right + 1).map(|x| self.corner(x, y) + &self.edge(x, y, false)).collect();
            lines.push(format!("    {}", above.trim_end()));
            let inside =
                |x| self.squares.get(&(x, y)).map_or_else(|| " ".repeat(self.room), |square| self.inside(square));
            let row: String = (left..=right + 1).map(|x| self.edge(x, y, true) + &inside(x)).collect();
            lines.extend(
                (y <= bottom).then(|| format!("{} {}", Ink::Grey.paint(format!("{:>3}", y + 1)), row.trim_end())),
            );
        }
        lines
    }
}

fn noted(text: String, piece: &Piece) -> String {
    piece.note.as_ref().map_or(text.clone(), |note| format!("{text} ({note})"))
}

/// Each entry is a lead and the items after it.
pub(super) fn legend(view: &MapView, door_key: [String; 2]) -> Vec<(String, Vec<String>)> {
    let mut pieces: Vec<&Piece> = view.squares.iter().flat_map(|square| &square.pieces).chain(&view.tokens).collect();
    pieces.sort_by_key(|piece| (!piece.is_player, &piece.name, piece.number.len(), &piece.number));
    let mut entries = Vec::new();
    for copies in pieces.chunk_by(|a, b| (&a.name, &a.symbol) == (&b.name, &b.symbol)) {
        let place = |piece: &&Piece| {
            let tile = if view.tokens.contains(piece) { "tile " } else { "" };
            let number = if piece.number.is_empty() { String::new() } else { format!("{} at ", piece.number) };
            noted(format!("{number}{tile}{}", piece.at), piece)
        };
        let lead = format!("{} {}: ", ink(copies[0]).paint(pad(&copies[0].symbol, 1)), copies[0].name);
        entries.push((lead, copies.iter().map(place).collect()));
    }
    let doors = view.squares.iter().flat_map(|square| &square.sides[EAST..=SOUTH]).filter_map(|side| match side {
        Side::Door { piece, .. } => Some(piece),
        _ => None,
    });
    let special = doors.clone().filter(|door| door.note.is_some());
    let special =
        special.map(|door| noted(format!("{} {}", ink(door).paint(&door.symbol), door.id).trim().into(), door));
    entries.extend((doors.count() > 0).then(|| ("Doors: ".into(), door_key.into_iter().chain(special).collect())));
    let mut tiles: Vec<&Piece> =
        view.tiles.iter().filter(|tile| !tile.name.is_empty() || tile.note.is_some()).collect();
    tiles.sort_by_key(|tile| &tile.id);
    let tiles: Vec<String> = tiles
        .into_iter()
        .map(|tile| noted(format!("{} {}", ink(tile).paint(&tile.id), tile.name).trim().into(), tile))
        .collect();
    entries.extend((!tiles.is_empty()).then(|| ("Tiles: ".into(), tiles)));
    entries
}

/// The map, with a `*` in the marked squares. The legend goes beside it if there is room.
pub fn map(view: &MapView, marked: &[String], width: usize) -> String {
    if view.squares.is_empty() {
        return String::new();
    }
    let squares = view.squares.iter().map(|square| ((square.x, square.y), square)).collect();
    let mut grid = Grid { view, squares, marked, room: WIDEST };
    let widest = |lines: &[String]| lines.iter().map(|line| columns(line)).max().unwrap_or(0);
    let mut board = grid.lines();
    while widest(&board) > width && grid.room > NARROWEST {
        grid.room -= 1;
        board = grid.lines();
    }
    let used = widest(&board) + 3;
    let beside = width >= used + 36;
    let room = if beside { width - used } else { width };
    let door_key = [format!("{} closed", Ink::Yellow.paint('+')), format!("{} open", Ink::Yellow.paint('/'))];
    let legend: String = legend(view, door_key).iter().map(|(lead, items)| wrap(lead, items, ", ", room)).collect();
    if !beside {
        return format!("{}\n{legend}", board.join("\n"));
    }
    let legend: Vec<&str> = std::iter::once("").chain(legend.lines()).collect();
    let line = |at: usize| pad(board.get(at).map_or("", String::as_str), used) + legend.get(at).unwrap_or(&"");
    (0..board.len().max(legend.len())).map(|at| format!("{}\n", line(at).trim_end())).collect()
}
