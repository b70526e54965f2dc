//! Straight lines over a grid, in exact integers: the sides that they touch, and the cells that they enter.

use std::cmp::Ordering;

use super::{Border, CellIx, Layout, Place, Point, Sighting, Topology};

/// Points are scaled by this, so that one can lie just inside a corner.
const FINE: i64 = 1000;

type Fine = (i64, i64);
pub(super) type Segment = [Fine; 2];

/// A wall or a door.
pub(super) struct Barrier {
    pub between: [Place; 2],
    pub border: Border,
    pub along: Segment,
}

fn fine((x, y): Point) -> Fine {
    (i64::from(x) * FINE, i64::from(y) * FINE)
}

/// On which side of a line a point lies.
fn side_of([from, to]: Segment, point: Fine) -> Ordering {
    ((to.0 - from.0) * (point.1 - from.1)).cmp(&((to.1 - from.1) * (point.0 - from.0)))
}

/// Whether two segments have a point in common.
pub(super) fn touch(a: Segment, b: Segment) -> bool {
    let overlap = |of: fn(Fine) -> i64| {
        of(a[0]).min(of(a[1])) <= of(b[0]).max(of(b[1])) && of(b[0]).min(of(b[1])) <= of(a[0]).max(of(a[1]))
    };
    let straddles = |line: Segment, [p, q]: Segment| side_of(line, p) != side_of(line, q) || side_of(line, p).is_eq();
    overlap(|point| point.0) && overlap(|point| point.1) && straddles(a, b) && straddles(b, a)
}

impl Topology {
    /// The corners of a cell, each `inset` towards its centre.
    fn outline(self, place: Place, inset: i64) -> impl Iterator<Item = Fine> + Clone {
        let (centre, reach) = (fine(self.centre(place)), FINE - inset);
        self.corners().iter().map(move |&(x, y)| (centre.0 + i64::from(x) * reach, centre.1 + i64::from(y) * reach))
    }

    fn sides_of(self, place: Place) -> impl Iterator<Item = Segment> {
        self.outline(place, 0).zip(self.outline(place, 0).cycle().skip(1)).map(|(from, to)| [from, to])
    }

    pub(super) fn between_centres(self, from: Place, to: Place) -> Segment {
        [from, to].map(|place| fine(self.centre(place)))
    }

    /// Whether a segment passes through the inside of a cell.
    pub(super) fn enters(self, line: Segment, place: Place) -> bool {
        let has_corner = |side: Ordering| self.outline(place, 0).any(|corner| side_of(line, corner) == side);
        let is_beyond = |side: Segment| line.iter().all(|&end| side_of(side, end).is_le());
        has_corner(Ordering::Less) && has_corner(Ordering::Greater) && !self.sides_of(place).any(is_beyond)
    }

    /// Whether a segment runs along the side that a cell shares with one of some others.
    pub(super) fn runs_between(self, line: Segment, place: Place, is_other: impl Fn(Place) -> bool) -> bool {
        let is_along = |side: Segment| {
            let middle = ((side[0].0 + side[1].0) / 2, (side[0].1 + side[1].1) / 2);
            side.iter().all(|&end| side_of(line, end).is_eq()) && touch(line, [middle, middle])
        };
        self.sides_of(place).zip(self.around(place)).any(|(side, beside)| is_along(side) && is_other(beside))
    }
}

impl Layout {
    /// The lines of which one must be clear for two cells to see each other.
    pub(super) fn sight_lines(&self, from: Place, to: Place) -> Vec<Segment> {
        let topology = self.topology;
        let centres = topology.between_centres(from, to);
        let corners = |inset| {
            topology.outline(from, inset).flat_map(move |own| topology.outline(to, inset).map(move |far| [own, far]))
        };
        match self.sighting {
            Sighting::Centres => vec![centres],
            Sighting::Corners if topology.has_hexes() => corners(0).collect(),
            // Every corner in a corridor of squares is on a wall.
            Sighting::Corners => [centres].into_iter().chain(corners(1)).collect(),
        }
    }

    /// Every cell that a line from one cell to another could touch, and a few more, nearest to the first first.
    pub(super) fn cells_along(&self, from: Place, to: Place) -> Vec<CellIx> {
        const MARGIN: i32 = 3;
        let is_steep = (to.1 - from.1).abs() > (to.0 - from.0).abs();
        let upright = |(x, y): Place| if is_steep { (y, x) } else { (x, y) };
        let (start, end) = (upright(from), upright(to));
        let mut cells = Vec::new();
        for along in start.0.min(end.0) - 1..=start.0.max(end.0) + 1 {
            let aside = start.1 + ((end.1 - start.1) * (along - start.0)).checked_div(end.0 - start.0).unwrap_or(0);
            cells.extend((aside - MARGIN..=aside + MARGIN).filter_map(|aside| self.at(upright((along, aside)))));
        }
        cells.sort_by_key(|&cell| self.topology.gap(from, self.cell(cell).place()));
        cells
    }

    /// The walls and doors around some cells, in their order.
    pub(super) fn barriers_of(&self, cells: &[CellIx]) -> Vec<&Barrier> {
        let of_cell = |place: Place| {
            let sides = self.topology.around(place).zip(self.topology.sides_of(place));
            let all = sides.map(|(beside, along)| Barrier {
                between: [place.min(beside), place.max(beside)],
                border: self.border(place, beside),
                along,
            });
            all.filter(|barrier| barrier.border != Border::Clear).collect()
        };
        let all = self.caches.barriers.get_or_init(|| self.cells.iter().map(|cell| of_cell(cell.place())).collect());
        cells.iter().flat_map(|&cell| &all[cell as usize]).collect()
    }
}
