//! Line of sight. On a grid, two cells see each other if one of their sight lines touches no wall or closed door.

use smallvec::SmallVec;

use super::lines::{Barrier, Segment, touch};
use super::{Border, CellIx, Doors, EdgeIx, Heading, Layout, Place, Sighting, ordered, square_name};

/// The doors on each of the sight lines that touch no wall.
pub(super) type Openings = SmallVec<[Doors; 1]>;

/// The first thing that a line meets.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Blocker {
    /// With the wall's name, as in `a1|b1`.
    Wall(String),
    /// A wall with no cell behind it, by the name of the cell that it bounds.
    Rim(String),
    Door(EdgeIx),
    Cell(CellIx),
    /// No straight way joins two areas.
    Bend,
}

/// The doors that a line touches, or `None` if it touches a wall.
fn doors_on(line: Segment, barriers: &[&Barrier]) -> Option<Doors> {
    let mut doors = Doors::new();
    for barrier in barriers.iter().filter(|barrier| touch(line, barrier.along)) {
        match barrier.border {
            Border::Door(door) if doors.contains(&door) => {}
            Border::Door(door) => doors.push(door),
            _ => return None,
        }
    }
    Some(doors)
}

impl Layout {
    /// The doors between two hexes that see each other for being at most a step apart.
    fn at_arms_length(&self, from: Place, to: Place) -> Option<Doors> {
        if self.sighting != Sighting::Corners || !self.topology.has_hexes() {
            return None;
        }
        if self.topology.share_a_side(from, to) { self.doors_in([[from, to]]) } else { None }
    }

    fn openings(&self, from: Place, to: Place) -> Openings {
        let barriers = self.barriers_of(&self.cells_along(from, to));
        let mut openings = Openings::from_iter(self.at_arms_length(from, to));
        for line in self.sight_lines(from, to) {
            match doors_on(line, &barriers) {
                Some(doors) if doors.is_empty() => return Openings::from_iter([doors]),
                Some(doors) if !openings.contains(&doors) => openings.push(doors),
                _ => {}
            }
        }
        openings
    }

    pub fn sees(&self, from: CellIx, to: CellIx, open: impl Fn(EdgeIx) -> bool) -> bool {
        const MOST_CACHED: usize = 1 << 18;
        if !self.topology.is_grid() {
            return self.straight(from, to, |_, edge| open(edge)).is_some();
        }
        if from == to {
            return true;
        }
        let mut lines = self.caches.lines.borrow_mut();
        if lines.len() >= MOST_CACHED {
            lines.clear();
        }
        let work_out = || self.openings(self.cell(from).place(), self.cell(to).place());
        lines.entry(ordered(from, to)).or_insert_with(work_out).iter().any(|doors| doors.iter().all(|&door| open(door)))
    }

    fn wall(&self, [a, b]: [Place; 2]) -> Blocker {
        let name = |(x, y): Place| square_name(x, y);
        match [a, b].map(|(x, y)| x >= 0 && y >= 0) {
            [true, true] => Blocker::Wall(format!("{}|{}", name(a), name(b))),
            [is_first, _] => Blocker::Rim(name(if is_first { a } else { b })),
        }
    }

    /// Whether one of some opaque cells is in the way of a line.
    fn hides(&self, cell: CellIx, line: Segment, opaque: &[CellIx]) -> bool {
        let (place, topology) = (self.cell(cell).place(), self.topology);
        let is_opaque = |place: Place| self.at(place).is_some_and(|cell| opaque.contains(&cell));
        topology.enters(line, place) || (topology.has_hexes() && topology.runs_between(line, place, is_opaque))
    }

    /// Like [`Layout::sees`], where `opaque` cells block too, strictly between the two.
    pub fn sees_past(&self, from: CellIx, to: CellIx, open: impl Fn(EdgeIx) -> bool, opaque: &[CellIx]) -> bool {
        if !self.sees(from, to, &open) {
            return false;
        }
        if opaque.is_empty() {
            return true;
        }
        if !self.topology.is_grid() || self.sighting == Sighting::Corners {
            return self.blocker(from, to, open, opaque).is_none();
        }
        let line = self.topology.between_centres(self.cell(from).place(), self.cell(to).place());
        !opaque.iter().any(|&cell| cell != from && cell != to && self.hides(cell, line, opaque))
    }

    /// What cuts one line first. `near` is what `cells_along` gives for it.
    fn cut(
        &self,
        line: Segment,
        near: &[CellIx],
        open: &impl Fn(EdgeIx) -> bool,
        opaque: &[CellIx],
    ) -> Option<Blocker> {
        near.iter().find_map(|&cell| {
            if opaque.contains(&cell) && self.hides(cell, line, opaque) {
                return Some(Blocker::Cell(cell));
            }
            let mut touched = self.barriers_of(&[cell]).into_iter().filter(|barrier| touch(line, barrier.along));
            touched.find_map(|barrier| match barrier.border {
                Border::Door(door) if open(door) => None,
                Border::Door(door) => Some(Blocker::Door(door)),
                _ => Some(self.wall(barrier.between)),
            })
        })
    }

    /// What keeps two cells from seeing each other, if anything. `opaque` cells block only strictly between them.
    pub fn blocker(
        &self,
        from: CellIx,
        to: CellIx,
        open: impl Fn(EdgeIx) -> bool,
        opaque: &[CellIx],
    ) -> Option<Blocker> {
        if !self.topology.is_grid() {
            return self.area_blocker((from, to), open, opaque);
        }
        let (start, end) = (self.cell(from).place(), self.cell(to).place());
        if from == to || self.at_arms_length(start, end).is_some_and(|doors| doors.into_iter().all(&open)) {
            return None;
        }
        let near = self.cells_along(start, end);
        let opaque: Vec<CellIx> =
            near.iter().copied().filter(|cell| ![from, to].contains(cell) && opaque.contains(cell)).collect();
        let lines = self.sight_lines(start, end);
        let cuts = lines.into_iter().map(|line| self.cut(line, &near, &open, &opaque)).collect::<Option<Vec<_>>>()?;
        // What lies between the centres is the easiest to find on the map.
        self.cut(self.topology.between_centres(start, end), &near, &open, &opaque).or(cuts.into_iter().next())
    }

    /// The cells that the line between two centres passes through, strictly between its ends.
    pub fn line(&self, from: CellIx, to: CellIx) -> Vec<CellIx> {
        let mut cells: Vec<CellIx> = if self.topology.is_grid() {
            let (topology, start, end) = (self.topology, self.cell(from).place(), self.cell(to).place());
            let line = topology.between_centres(start, end);
            let is_on_it = |place| topology.enters(line, place) || topology.runs_between(line, place, |_| true);
            self.cells_along(start, end).into_iter().filter(|&cell| is_on_it(self.cell(cell).place())).collect()
        } else {
            self.straight(from, to, |_, _| true).unwrap_or_default().into_iter().map(|(_, cell)| cell).collect()
        };
        cells.retain(|&cell| cell != from && cell != to);
        cells
    }

    /// The cells that can be seen in one direction, nearest first.
    pub fn ray(&self, from: CellIx, heading: Heading, clear: impl Fn(EdgeIx) -> bool) -> Vec<CellIx> {
        if !self.topology.is_grid() {
            return self.ray_over_areas(from, heading, clear);
        }
        let (mut ray, mut here) = (Vec::new(), self.cell(from).place());
        while let Some((next, cell)) = self.topology.onward(here, heading).and_then(|next| Some((next, self.at(next)?)))
        {
            let doors = doors_on(
                self.topology.between_centres(here, next),
                &self.barriers_of(&[*ray.last().unwrap_or(&from), cell]),
            );
            if !doors.is_some_and(|doors| doors.into_iter().all(&clear)) {
                break;
            }
            ray.push(cell);
            here = next;
        }
        ray
    }
}
