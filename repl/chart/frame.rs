//! Where the areas of a board, and the openings between them, lie on a page.

use rulekeeper_engine::{EdgeView, MapView, Piece, Square};

/// Left, top, right and bottom, on the lines of the walls.
pub type Rect = [i32; 4];

/// The stretch of wall that two areas share.
pub struct Wall {
    pub middle: (i32, i32),
    pub upright: bool,
    /// The edge leads right or down.
    pub onward: bool,
    /// It is 0 where two halves meet only at a point.
    pub length: i32,
    /// The area on the left lies above the other.
    pub falls: bool,
}

pub struct Frame<'a> {
    pub view: &'a MapView,
    /// The first and the last column, and the first and the last row.
    pub columns: (i32, i32),
    pub rows: (i32, i32),
    /// Where the first square starts, and the size of each.
    pub origin: (i32, i32),
    pub size: (i32, i32),
    /// The space that is left around each area, for roads.
    pub inset: (i32, i32),
}

impl<'a> Frame<'a> {
    pub fn new(view: &'a MapView, origin: (i32, i32), size: (i32, i32)) -> Frame<'a> {
        let range = |of: fn(&Square) -> i32| {
            let all = view.squares.iter().map(of);
            (all.clone().min().unwrap_or(0), all.max().unwrap_or(0))
        };
        Frame { view, columns: range(|square| square.x), rows: range(|square| square.y), origin, size, inset: (0, 0) }
    }

    /// The top left of a square.
    pub fn corner(&self, x: i32, y: i32) -> (i32, i32) {
        (self.origin.0 + (x - self.columns.0) * self.size.0, self.origin.1 + (y - self.rows.0) * self.size.1)
    }

    pub fn far_corner(&self) -> (i32, i32) {
        self.corner(self.columns.1 + 1, self.rows.1 + 1)
    }

    pub fn rect(&self, area: &Square) -> Rect {
        let ((left, top), (right, bottom)) = (self.corner(area.x, area.y), self.corner(area.x + 1, area.y + 1));
        let [left, top, right, bottom] =
            [left + self.inset.0, top + self.inset.1, right - self.inset.0, bottom - self.inset.1];
        let (across, down) = ((left + right) / 2, (top + bottom) / 2);
        match area.half {
            Some(0) => [left, top, right, down],
            Some(1) => [across, top, right, bottom],
            Some(2) => [left, down, right, bottom],
            Some(_) => [left, top, across, bottom],
            None => [left, top, right, bottom],
        }
    }

    pub fn wall(&self, edge: &EdgeView) -> Option<Wall> {
        let [a, b] = edge.ends.map(|end| self.rect(&self.view.squares[end]));
        let [left, top, right, bottom] = [a[0].max(b[0]), a[1].max(b[1]), a[2].min(b[2]), a[3].min(b[3])];
        let (upright, length) = (left == right, right - left + bottom - top);
        let onward = if upright { a[0] < b[0] } else { a[1] < b[1] };
        let middle = ((left + right) / 2, (top + bottom + 1) / 2);
        (left <= right && top <= bottom).then_some(Wall {
            middle,
            upright,
            onward,
            length,
            falls: (a[0] < b[0]) == (a[1] < b[1]),
        })
    }

    /// What is drawn in an area: its pieces, and what lies on its tile if the tile is on this one square.
    pub fn pieces(&self, area: &'a Square) -> impl Iterator<Item = &'a Piece> {
        let view = self.view;
        let is_small =
            view.squares.iter().all(|other| other.tile != area.tile || (other.x, other.y) == (area.x, area.y));
        let tokens = view.tokens.iter().filter(move |token| is_small && token.at == view.tiles[area.tile].id);
        area.pieces.iter().chain(tokens).filter(|piece| !piece.symbol.is_empty())
    }
}
