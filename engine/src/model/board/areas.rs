//! Sight between areas: along edges, in a straight line from any square of one to a square of the other.

use super::{Blocker, CellIx, EdgeIx, Heading, Layout, Place};

/// A move across and down, in its lowest terms.
type Direction = (i32, i32);

/// A stretch of a sight line: to the next square of a zone, or over an edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    /// The cell and the square where it starts.
    from: (CellIx, Place),
    /// And where it ends.
    cell: CellIx,
    to: Place,
    along: Direction,
    edge: Option<EdgeIx>,
}

/// A leg that sight has followed, and the place in the list of the one before.
type Followed = (Leg, Option<usize>);

fn direction(from: Place, to: Place) -> Direction {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let common = num_integer::gcd(across, down).max(1);
    (across / common, down / common)
}

impl Layout {
    /// The direction between two areas that are on one square each.
    fn direction(&self, from: CellIx, to: CellIx) -> Direction {
        let (a, b) = (self.cell(from), self.cell(to));
        match (a.half, b.half) {
            (Some(own), Some(other)) if a.place() == b.place() => {
                direction((own.0.into(), own.1.into()), (other.0.into(), other.1.into()))
            }
            _ => direction(a.place(), b.place()),
        }
    }

    /// The compass point from one cell to another.
    pub fn heading(&self, from: CellIx, to: CellIx) -> Option<Heading> {
        if self.topology.has_hexes() || self.is_zone(from) || self.is_zone(to) {
            return self.topology.heading(&self.places(from), &self.places(to));
        }
        Heading::of(self.direction(from, to))
    }

    /// The sides of squares that two areas share, from the first to the second.
    pub fn shared_sides(&self, from: CellIx, to: CellIx) -> Vec<[Place; 2]> {
        let sides = |own: Place| self.topology.around(own).map(move |beside| [own, beside]);
        self.places(from).into_iter().flat_map(sides).filter(|&[_, beside]| self.is_on(to, beside)).collect()
    }

    fn legs_from(&self, from: CellIx) -> Vec<Leg> {
        let leg =
            |[own, to]: [Place; 2], cell, edge| Leg { from: (from, own), to, along: direction(own, to), cell, edge };
        let mut legs: Vec<Leg> = self.shared_sides(from, from).into_iter().map(|side| leg(side, from, None)).collect();
        for step in self.steps(from).iter().filter(|step| !step.link) {
            let (sides, edge) = (self.shared_sides(from, step.to), Some(step.edges[0]));
            if sides.is_empty() {
                let road = leg([self.cell(from).place(), self.cell(step.to).place()], step.to, edge);
                legs.push(Leg { along: self.direction(from, step.to), ..road });
            }
            legs.extend(sides.into_iter().filter(|&side| !self.is_screened(side)).map(|side| leg(side, step.to, edge)));
        }
        legs.sort_by_key(|leg| leg.from);
        legs
    }

    /// Every leg of the straight lines that leave a cell in a wanted direction, nearest first.
    fn follow(
        &self,
        from: CellIx,
        is_wanted: impl Fn(Direction) -> bool,
        passes: impl Fn(CellIx, EdgeIx) -> bool,
    ) -> Vec<Followed> {
        let all = self
            .caches
            .legs
            .get_or_init(|| (0..self.cells.len() as CellIx).flat_map(|cell| self.legs_from(cell)).collect());
        let own = all[all.partition_point(|leg| leg.from.0 < from)..].iter().take_while(|leg| leg.from.0 == from);
        let starts = own.filter(|leg| is_wanted(leg.along) && leg.edge.is_some_and(|edge| passes(from, edge)));
        let mut followed: Vec<Followed> = starts.map(|&leg| (leg, None)).collect();
        let (mut is_followed, mut next) = (vec![false; all.len()], 0);
        while let Some(&(last, _)) = followed.get(next) {
            let (end, first) = ((last.cell, last.to), all.partition_point(|leg| leg.from < (last.cell, last.to)));
            for (&leg, at) in all[first..].iter().take_while(|leg| leg.from == end).zip(first..) {
                if leg.along == last.along && !is_followed[at] && leg.edge.is_none_or(|edge| passes(last.cell, edge)) {
                    is_followed[at] = true;
                    followed.push((leg, Some(next)));
                }
            }
            next += 1;
        }
        followed
    }

    pub(super) fn ray_over_areas(&self, from: CellIx, heading: Heading, clear: impl Fn(EdgeIx) -> bool) -> Vec<CellIx> {
        let mut ray = Vec::new();
        for (leg, _) in self.follow(from, |along| Heading::of(along) == Some(heading), |_, edge| clear(edge)) {
            if leg.cell != from && !ray.contains(&leg.cell) {
                ray.push(leg.cell);
            }
        }
        ray
    }

    /// A straight way between two areas: each edge, and the cell after it.
    pub(super) fn straight(
        &self,
        from: CellIx,
        to: CellIx,
        passes: impl Fn(CellIx, EdgeIx) -> bool,
    ) -> Option<Vec<(EdgeIx, CellIx)>> {
        if from == to {
            return Some(Vec::new());
        }
        let (has_zone, direct) = (self.is_zone(from) || self.is_zone(to), self.direction(from, to));
        let followed = self.follow(from, |along| has_zone || along == direct, passes);
        let last = followed.iter().find(|(leg, _)| leg.cell == to)?;
        let back = std::iter::successors(Some(last), |(_, before)| Some(&followed[(*before)?]));
        let mut way: Vec<_> = back.filter_map(|(leg, _)| Some((leg.edge?, leg.cell))).collect();
        way.reverse();
        Some(way)
    }

    pub(super) fn area_blocker(
        &self,
        (from, to): (CellIx, CellIx),
        clear: impl Fn(EdgeIx) -> bool,
        opaque: &[CellIx],
    ) -> Option<Blocker> {
        if self.straight(from, to, |cell, edge| clear(edge) && (cell == from || !opaque.contains(&cell))).is_some() {
            return None;
        }
        let obstacle = |(edge, cell): (EdgeIx, CellIx)| match clear(edge) {
            true => opaque.contains(&cell).then_some(Blocker::Cell(cell)),
            false => Some(Blocker::Door(edge)),
        };
        let way = self.straight(from, to, |_, _| true).unwrap_or_default();
        Some(way.into_iter().find_map(obstacle).unwrap_or(Blocker::Bend))
    }
}
