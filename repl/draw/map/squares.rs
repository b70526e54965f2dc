//! A board of squares in box-drawing characters.

use std::collections::HashMap;

use rulekeeper_engine::{MapView, Piece, Side, Square, column_name};

use super::cell::{Cells, door_mark};
use crate::chart::names::CutNames;
use crate::markup::{Ink, columns, pad};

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
    cells: Cells<'a>,
    /// The columns inside a square.
    room: usize,
}

fn door(open: bool, piece: &Piece, upright: bool, room: usize) -> String {
    let (ink, mark) = door_mark(piece, if open { '/' } else { '+' });
    let paint = |text: String| ink.paint(text);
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
            _ => " ".repeat(if upright { 1 } else { self.room }),
        }
    }

    /// Its pieces if it has any, or else its tile's name or its terrain.
    fn inside(&self, square: &Square, cut_names: &mut CutNames) -> String {
        let mut marks = self.cells.pieces(square, self.room);
        if marks.is_empty()
            && let Some((ink, name)) = self.cells.tile_name(square, self.room, cut_names)
        {
            return pad(&ink.paint(name), self.room);
        }
        if self.cells.is_empty(square) {
            marks.splice(..0, self.cells.terrain(square, self.room - marks.len()));
        }
        let text: String = marks.iter().map(|(ink, mark)| ink.paint(mark)).collect();
        let lead = if columns(&text) < self.room - 1 { " " } else { "" };
        pad(&format!("{lead}{text}"), self.room)
    }

    fn lines(&self) -> (Vec<String>, CutNames) {
        let mut cut_names = CutNames::default();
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
            let mut inside = |x| {
                self.squares
                    .get(&(x, y))
                    .map_or_else(|| " ".repeat(self.room), |square| self.inside(square, &mut cut_names))
            };
            let row: String = (left..=right + 1).map(|x| self.edge(x, y, true) + &inside(x)).collect();
            lines.extend(
                (y <= bottom).then(|| format!("{} {}", Ink::Grey.paint(format!("{:>3}", y + 1)), row.trim_end())),
            );
        }
        (lines, cut_names)
    }
}

/// The board's lines, as wide as fits, with a `*` in the marked squares.
pub(super) fn lines(view: &MapView, marked: &[String], width: usize) -> (Vec<String>, CutNames) {
    let squares = view.squares.iter().map(|square| ((square.x, square.y), square)).collect();
    let mut grid = Grid { view, squares, cells: Cells::new(view, marked), room: WIDEST };
    let mut board = grid.lines();
    while board.0.iter().any(|line| columns(line) > width) && grid.room > NARROWEST {
        grid.room -= 1;
        board = grid.lines();
    }
    board
}
