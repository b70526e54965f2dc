//! Headings, and sight between areas: along edges, for as long as the heading stays the same.

use super::{Blocker, CellIx, EdgeIx, Layout};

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

    pub fn word(self) -> &'static str {
        Heading::ALL.iter().find(|(_, known)| *known == self).map_or("", |(word, _)| word)
    }

    pub fn is_side(self) -> bool {
        Heading::ALL[..4].iter().any(|(_, side)| *side == self)
    }
}

/// A cell on a ray, with the edge that leads to it and the place in the ray of the cell before.
struct Reached {
    cell: CellIx,
    by: Option<(EdgeIx, usize)>,
}

impl Layout {
    pub fn heading(&self, from: CellIx, to: CellIx) -> Option<Heading> {
        let (a, b) = (self.cell(from), self.cell(to));
        let (dx, dy) = match (a.half, b.half) {
            (Some(own), Some(other)) if (a.x, a.y) == (b.x, b.y) => {
                ((other.0 - own.0).into(), (other.1 - own.1).into())
            }
            _ => (b.x - a.x, b.y - a.y),
        };
        ((dx, dy) != (0, 0)).then_some(Heading(dx.signum() as i8, dy.signum() as i8))
    }

    fn follow(&self, from: CellIx, heading: Heading, passes: impl Fn(CellIx, EdgeIx) -> bool) -> Vec<Reached> {
        let (mut ray, mut next) = (vec![Reached { cell: from, by: None }], 0);
        while let Some(&Reached { cell, .. }) = ray.get(next) {
            for step in self.steps(cell).iter().filter(|step| !step.link) {
                if self.heading(cell, step.to) == Some(heading)
                    && passes(cell, step.edges[0])
                    && ray.iter().all(|known| known.cell != step.to)
                {
                    ray.push(Reached { cell: step.to, by: Some((step.edges[0], next)) });
                }
            }
            next += 1;
        }
        ray
    }

    /// The cells that can be seen in one direction, nearest first.
    pub fn ray(&self, from: CellIx, heading: Heading, clear: impl Fn(EdgeIx) -> bool) -> Vec<CellIx> {
        if !self.squares {
            return self.follow(from, heading, |_, edge| clear(edge))[1..].iter().map(|seen| seen.cell).collect();
        }
        let start = self.cell(from);
        let squares = (1..).map(|n| (start.x + n * i32::from(heading.0), start.y + n * i32::from(heading.1)));
        squares.map_while(|square| self.at(square).filter(|&to| self.sees(from, to, &clear))).collect()
    }

    /// A straight way between two areas: each edge, and the cell after it.
    pub(super) fn straight(
        &self,
        from: CellIx,
        to: CellIx,
        passes: impl Fn(CellIx, EdgeIx) -> bool,
    ) -> Option<Vec<(EdgeIx, CellIx)>> {
        let Some(heading) = self.heading(from, to) else { return Some(Vec::new()) };
        let ray = self.follow(from, heading, passes);
        let last = ray.iter().find(|seen| seen.cell == to)?;
        let back = std::iter::successors(Some(last), |seen| Some(&ray[seen.by?.1]));
        let mut way: Vec<_> = back.filter_map(|seen| Some((seen.by?.0, seen.cell))).collect();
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
