//! The geometry of squares and hexes, in exact integers: neighbours, corners and turning.

use schemars::JsonSchema;
use serde::Serialize;
use smallvec::SmallVec;

/// A column and a row, from 0.
pub(crate) type Place = (i32, i32);
/// The way from one place to another. On hexes it is axial, so that it means the same from every place.
pub(crate) type Offset = (i32, i32);
/// A point of the plane, on a scale at which every centre and corner is whole.
pub(crate) type Point = (i32, i32);

/// One of the eight compass points, as the signs of a move across and down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Heading(pub i8, pub i8);

impl Heading {
    pub const ALL: [(&str, Heading); 8] = [
        ("north", Heading(0, -1)),
        ("east", Heading(1, 0)),
        ("south", Heading(0, 1)),
        ("west", Heading(-1, 0)),
        ("north-east", Heading(1, -1)),
        ("south-east", Heading(1, 1)),
        ("south-west", Heading(-1, 1)),
        ("north-west", Heading(-1, -1)),
    ];

    pub fn named(word: &str) -> Option<Heading> {
        Heading::ALL.iter().find(|(known, _)| *known == word).map(|(_, heading)| *heading)
    }

    pub fn of((across, down): (i32, i32)) -> Option<Heading> {
        ((across, down) != (0, 0)).then_some(Heading(across.signum() as i8, down.signum() as i8))
    }

    pub fn word(self) -> &'static str {
        Heading::ALL.iter().find(|(_, known)| *known == self).map_or("", |(word, _)| word)
    }

    /// Whether it is that of a side of a square.
    pub fn is_side(self) -> bool {
        Heading::ALL[..4].iter().any(|(_, side)| *side == self)
    }
}

/// What the cells of a board are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Topology {
    /// Steps and sight follow edges. Each area is drawn on one square or more.
    #[default]
    Areas,
    /// Sides are counted clockwise from the north.
    Squares,
    /// Columns b, d, f and so on lie half a hex lower. Sides are counted clockwise from the north.
    FlatHexes,
    /// Rows 2, 4, 6 and so on lie half a hex to the right. Sides are counted clockwise from the east.
    PointedHexes,
}

/// How a shape lies: first mirrored left to right or not, and then turned clockwise by so many sides.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Turning {
    pub turns: usize,
    pub is_mirrored: bool,
}

impl Topology {
    pub(crate) const ALL: [Topology; 4] =
        [Topology::Squares, Topology::FlatHexes, Topology::PointedHexes, Topology::Areas];

    /// Whether its cells are hexes, with either tops.
    pub fn has_hexes(self) -> bool {
        matches!(self, Topology::FlatHexes | Topology::PointedHexes)
    }

    /// Whether steps and sight follow from where cells lie.
    pub(crate) fn is_grid(self) -> bool {
        self != Topology::Areas
    }

    /// The middle of the cell in a column and a row. [`Topology::unit`] gives the scale.
    #[doc(hidden)]
    pub fn centre(self, (x, y): (i32, i32)) -> (i32, i32) {
        match self {
            Topology::Areas | Topology::Squares => (2 * x, 2 * y),
            Topology::FlatHexes => (3 * x, 2 * y + (x & 1)),
            Topology::PointedHexes => (2 * x + (y & 1), 3 * y),
        }
    }

    /// The corners of a cell from its centre, clockwise. Each side runs from the corner of its number to the next.
    #[doc(hidden)]
    pub fn corners(self) -> &'static [(i32, i32)] {
        match self {
            Topology::Areas | Topology::Squares => &[(-1, -1), (1, -1), (1, 1), (-1, 1)],
            Topology::FlatHexes => &[(-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0)],
            Topology::PointedHexes => &[(1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2)],
        }
    }

    /// The square of the true length of one unit across, and of one down, where a side is 2 long.
    #[doc(hidden)]
    pub fn unit(self) -> (i32, i32) {
        match self {
            Topology::Areas | Topology::Squares => (1, 1),
            Topology::FlatHexes => (1, 3),
            Topology::PointedHexes => (3, 1),
        }
    }

    /// The column and the row across one side.
    #[doc(hidden)]
    pub fn beside(self, place: (i32, i32), side: usize) -> (i32, i32) {
        let ahead = if self == Topology::PointedHexes { (1, 0) } else { (0, -1) };
        self.shifted(place, self.turned(ahead, Turning { turns: side, is_mirrored: false }))
    }

    /// The way that each side faces. A shape is drawn as facing the first.
    pub(crate) fn sides(self) -> &'static [Heading] {
        use Heading as H;
        match self {
            Topology::Areas | Topology::Squares => &[H(0, -1), H(1, 0), H(0, 1), H(-1, 0)],
            Topology::FlatHexes => &[H(0, -1), H(1, -1), H(1, 1), H(0, 1), H(-1, 1), H(-1, -1)],
            Topology::PointedHexes => &[H(1, 0), H(1, 1), H(-1, 1), H(-1, 0), H(-1, -1), H(1, -1)],
        }
    }

    /// The side that faces a compass point, or else the complaint.
    pub(crate) fn side_named(self, word: &str) -> Result<usize, String> {
        self.sides().iter().position(|side| side.word() == word).ok_or_else(|| {
            let known: Vec<&str> = self.sides().iter().map(|side| side.word()).collect();
            format!("no side faces `{word}` on this board; they face {}", known.join(", "))
        })
    }

    pub(crate) fn around(self, place: Place) -> impl Iterator<Item = Place> + Clone {
        (0..self.sides().len()).map(move |side| self.beside(place, side))
    }

    pub(crate) fn share_a_side(self, a: Place, b: Place) -> bool {
        self.around(a).any(|beside| beside == b)
    }

    /// The next place towards a compass point. Hexes have none towards their corners.
    pub(crate) fn onward(self, place: Place, heading: Heading) -> Option<Place> {
        if self.has_hexes() {
            return Some(self.beside(place, self.sides().iter().position(|&side| side == heading)?));
        }
        Some((place.0 + i32::from(heading.0), place.1 + i32::from(heading.1)))
    }

    fn axial(self, (x, y): Place) -> Offset {
        match self {
            Topology::Areas | Topology::Squares => (x, y),
            Topology::FlatHexes => (x, y - x.div_euclid(2)),
            Topology::PointedHexes => (x - y.div_euclid(2), y),
        }
    }

    pub(crate) fn offset(self, from: Place, to: Place) -> Offset {
        let (from, to) = (self.axial(from), self.axial(to));
        (to.0 - from.0, to.1 - from.1)
    }

    pub(crate) fn shifted(self, place: Place, by: Offset) -> Place {
        let from = self.axial(place);
        let (q, r) = (from.0 + by.0, from.1 + by.1);
        match self {
            Topology::Areas | Topology::Squares => (q, r),
            Topology::FlatHexes => (q, r + q.div_euclid(2)),
            Topology::PointedHexes => (q + r.div_euclid(2), r),
        }
    }

    pub(crate) fn turned(self, (q, r): Offset, turning: Turning) -> Offset {
        let start = match self {
            _ if !turning.is_mirrored => (q, r),
            Topology::Areas | Topology::Squares => (-q, r),
            Topology::FlatHexes => (-q, q + r),
            Topology::PointedHexes => (q + r, -r),
        };
        let turn = |(q, r): Offset, _| if self.has_hexes() { (-r, q + r) } else { (-r, q) };
        (0..turning.turns % self.sides().len()).fold(start, turn)
    }

    /// Every way in which a shape can lie.
    pub(crate) fn turnings(self) -> impl Iterator<Item = Turning> {
        let all = move |is_mirrored| (0..self.sides().len()).map(move |turns| Turning { turns, is_mirrored });
        all(false).chain(all(true))
    }

    /// The one by which a shape is placed: the leftmost of its top row or, with flat tops, the topmost of its left column.
    pub(crate) fn first(self, offsets: impl IntoIterator<Item = Offset>) -> Option<Offset> {
        offsets.into_iter().min_by_key(|&(q, r)| if self == Topology::FlatHexes { (q, r) } else { (r, q) })
    }

    /// The square of the distance between two centres.
    pub(crate) fn gap(self, a: Place, b: Place) -> i32 {
        let (a, b, unit) = (self.centre(a), self.centre(b), self.unit());
        unit.0 * (a.0 - b.0).pow(2) + unit.1 * (a.1 - b.1).pow(2)
    }

    /// Which way some places lie from others. On squares it is measured between the boxes around them, so that all
    /// that is straight ahead of a wide figure is ahead. On hexes, and where the boxes meet, it is between their middles.
    fn way_between(self, from: &[Place], to: &[Place]) -> (i64, i64) {
        let apart = |of: fn(&Place) -> i32| {
            let range = |places: &[Place]| (places.iter().map(of).min(), places.iter().map(of).max());
            match (range(from), range(to)) {
                ((Some(least), Some(most)), (Some(first), Some(last))) => (first - most).max(0) + (last - least).min(0),
                _ => 0,
            }
        };
        let boxes = (i64::from(apart(|place| place.0)), i64::from(apart(|place| place.1)));
        if !self.has_hexes() && boxes != (0, 0) {
            return boxes;
        }
        let sum = |places: &[Place]| {
            let centres = places.iter().map(|&place| self.centre(place));
            centres.fold((0, 0), |sum, centre| (sum.0 + i64::from(centre.0), sum.1 + i64::from(centre.1)))
        };
        let (own, theirs, counts) = (sum(from), sum(to), (from.len() as i64, to.len() as i64));
        (theirs.0 * counts.0 - own.0 * counts.1, theirs.1 * counts.0 - own.1 * counts.1)
    }

    /// The sides that face other places most nearly: one, two on the line between them, or none from the same place.
    pub(crate) fn bearings(self, from: &[Place], to: &[Place]) -> SmallVec<[usize; 2]> {
        let (way, unit) = (self.way_between(from, to), self.unit());
        let agreement = |side: usize| {
            let (across, down) = self.centre(self.beside((0, 0), side));
            way.0 * i64::from(across * unit.0) + way.1 * i64::from(down * unit.1)
        };
        let best = (0..self.sides().len()).map(agreement).max().unwrap_or(0);
        (0..self.sides().len()).filter(|&side| best > 0 && agreement(side) == best).collect()
    }

    /// The compass point from some places to others. Between two sides of a hex, it is the one further clockwise.
    pub(crate) fn heading(self, from: &[Place], to: &[Place]) -> Option<Heading> {
        if !self.has_hexes() {
            let (across, down) = self.way_between(from, to);
            return Heading::of((across.signum() as i32, down.signum() as i32));
        }
        match self.bearings(from, to)[..] {
            [0, 5] => Some(self.sides()[0]),
            [.., last] => Some(self.sides()[last]),
            [] => None,
        }
    }

    /// The name of the arc beyond each side of a figure, clockwise from its front.
    pub(crate) fn arcs(self) -> &'static [&'static str] {
        match self.has_hexes() {
            true => &["front", "front-right", "back-right", "back", "back-left", "front-left"],
            false => &["front", "right", "back", "left"],
        }
    }
}
