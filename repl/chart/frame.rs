//! Where the cells of a board, and the openings between them, lie on a page.

use rulekeeper_engine::{EdgeView, MapView, Piece, Square};

use super::zone::{Place, is_zone, main_part, ninths, places};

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

impl Wall {
    fn between([a, b]: [Rect; 2]) -> Option<Wall> {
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
}

pub struct Frame<'a> {
    pub view: &'a MapView,
    /// The first and the last column, and the first and the last row.
    pub columns: (i32, i32),
    pub rows: (i32, i32),
    /// Where the first square starts, and the size of each. On hexes, the size is that of one unit of the topology.
    pub origin: (i32, i32),
    pub size: (i32, i32),
    /// The space that is left around each area, for roads.
    pub inset: (i32, i32),
}

impl<'a> Frame<'a> {
    pub fn new(view: &'a MapView, origin: (i32, i32), size: (i32, i32)) -> Frame<'a> {
        let range = |of: fn(Place) -> i32| {
            let all = view.squares.iter().flat_map(places).map(of);
            (all.clone().min().unwrap_or(0), all.max().unwrap_or(0))
        };
        Frame { view, columns: range(|(x, _)| x), rows: range(|(_, y)| y), origin, size, inset: (0, 0) }
    }

    /// The top left of a square.
    pub fn corner(&self, x: i32, y: i32) -> (i32, i32) {
        (self.origin.0 + (x - self.columns.0) * self.size.0, self.origin.1 + (y - self.rows.0) * self.size.1)
    }

    /// The middle of a square or a hex.
    pub fn middle(&self, (x, y): Place) -> (i32, i32) {
        let topology = self.view.topology;
        if !topology.has_hexes() {
            let (left, top) = self.corner(x, y);
            return (left + self.size.0 / 2, top + self.size.1 / 2);
        }
        // Every second column or row lies aside, so a step is measured over two.
        let (centre, two_steps) = (topology.centre((x, y)), topology.centre((2, 2)));
        let reach = topology.corners().iter().fold((0, 0), |most, &(x, y)| (x.max(most.0), y.max(most.1)));
        let across = centre.0 - self.columns.0 * two_steps.0 / 2 + reach.0;
        let down = centre.1 - self.rows.0 * two_steps.1 / 2 + reach.1;
        (self.origin.0 + across * self.size.0, self.origin.1 + down * self.size.1)
    }

    /// Clockwise. Each side runs from the corner of its number to the next.
    pub fn hex_corners(&self, hex: &Square) -> Vec<(i32, i32)> {
        self.hex_corners_at((hex.x, hex.y))
    }

    pub fn hex_corners_at(&self, place: Place) -> Vec<(i32, i32)> {
        let (x, y) = self.middle(place);
        let corners = self.view.topology.corners().iter();
        corners.map(|(across, down)| (x + across * self.size.0, y + down * self.size.1)).collect()
    }

    pub fn far_corner(&self) -> (i32, i32) {
        if !self.view.topology.has_hexes() {
            return self.corner(self.columns.1 + 1, self.rows.1 + 1);
        }
        let corners = self.view.squares.iter().flat_map(|hex| self.hex_corners(hex));
        corners.fold(self.origin, |most, (x, y)| (x.max(most.0), y.max(most.1)))
    }

    /// The rectangle from one square to another.
    fn span(&self, [first, last]: [Place; 2]) -> Rect {
        let ((left, top), (right, bottom)) = (self.corner(first.0, first.1), self.corner(last.0 + 1, last.1 + 1));
        [left + self.inset.0, top + self.inset.1, right - self.inset.0, bottom - self.inset.1]
    }

    /// Where a cell's name and pieces go: all of it, or the main part of a zone.
    pub fn rect(&self, area: &Square) -> Rect {
        if is_zone(area) {
            return self.span(main_part(area));
        }
        let [left, top, right, bottom] = self.span([(area.x, area.y); 2]);
        let (across, down) = ((left + right) / 2, (top + bottom) / 2);
        match area.half {
            Some(0) => [left, top, right, down],
            Some(1) => [across, top, right, bottom],
            Some(2) => [left, down, right, bottom],
            Some(_) => [left, top, across, bottom],
            None => [left, top, right, bottom],
        }
    }

    /// Where one of a zone's [`ninths`] lies.
    fn ninth(&self, (x, y): Place) -> Rect {
        let start = |x: i32, y: i32| {
            let (left, top) = self.corner(x.div_euclid(3), y.div_euclid(3));
            let past = |part: i32, inset: i32, size: i32| [0, inset, size - inset][part.rem_euclid(3) as usize];
            (left + past(x, self.inset.0, self.size.0), top + past(y, self.inset.1, self.size.1))
        };
        let ((left, top), (right, bottom)) = (start(x, y), start(x + 1, y + 1));
        [left, top, right, bottom]
    }

    /// Rectangles that together cover an area.
    pub fn floor(&self, area: &Square) -> Vec<Rect> {
        if !is_zone(area) {
            return vec![self.rect(area)];
        }
        let rects = ninths(area).into_iter().map(|ninth| self.ninth(ninth));
        rects.filter(|[left, top, right, bottom]| left < right && top < bottom).collect()
    }

    /// Rectangles whose sides are an area's walls. Those of a zone are mere lines.
    pub fn outline(&self, area: &Square) -> Vec<Rect> {
        if !is_zone(area) {
            return vec![self.rect(area)];
        }
        let (ninths, mut lines) = (ninths(area), Vec::new());
        for &(x, y) in &ninths {
            let [left, top, right, bottom] = self.ninth((x, y));
            let sides = [
                ((x, y - 1), [left, top, right, top]),
                ((x + 1, y), [right, top, right, bottom]),
                ((x, y + 1), [left, bottom, right, bottom]),
                ((x - 1, y), [left, top, left, bottom]),
            ];
            lines.extend(sides.iter().filter(|(beyond, _)| !ninths.contains(beyond)).map(|(_, line)| *line));
        }
        lines.retain(|[left, top, right, bottom]| left < right || top < bottom);
        lines
    }

    /// The part of each of an edge's areas that is on a given square.
    fn parts(&self, edge: &EdgeView, squares: [Place; 2]) -> [Rect; 2] {
        [0, 1].map(|end| {
            let area = &self.view.squares[edge.ends[end]];
            if is_zone(area) { self.span([squares[end]; 2]) } else { self.rect(area) }
        })
    }

    /// The stretches of wall that an edge is drawn in. Only a door or a border of a zone has more than one.
    pub fn walls(&self, edge: &EdgeView) -> Vec<Wall> {
        let ends = edge.ends.map(|end| &self.view.squares[end]);
        if !ends.into_iter().any(is_zone) {
            return Wall::between(ends.map(|area| self.rect(area))).into_iter().collect();
        }
        let walls = edge.openings.iter().filter_map(|&side| Wall::between(self.parts(edge, side)));
        walls.take(if edge.is_link { 1 } else { usize::MAX }).collect()
    }

    /// The parts of its two areas that a road joins: those at an opening, or else the nearest.
    pub fn road_ends(&self, edge: &EdgeView) -> [Rect; 2] {
        let [a, b] = edge.ends.map(|end| &self.view.squares[end]);
        let pairs = places(a).flat_map(|from| places(b).map(move |to| [from, to]));
        let nearest = || pairs.min_by_key(|[from, to]| (from.0 - to.0).pow(2) + (from.1 - to.1).pow(2));
        self.parts(edge, edge.openings.first().copied().or_else(nearest).unwrap_or_default())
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
