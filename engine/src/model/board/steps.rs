//! The steps that lead out of each cell.

use super::{Border, CellIx, Diagonals, Doors, Join, Layout, Place, Topology};

/// A way from one cell to another, if the edges on it allow. Where there are two ways round a corner, each is a step.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub to: CellIx,
    pub edges: Doors,
    pub link: bool,
}

impl Layout {
    /// The steps out of a cell in reading order, then its links.
    pub fn steps(&self, from: CellIx) -> &[Step] {
        &self.all_steps(false)[from as usize]
    }

    /// By cell. `backwards` follows arrows against their direction, for a search that starts from its goal.
    pub(super) fn all_steps(&self, backwards: bool) -> &[Vec<Step>] {
        self.caches.steps[usize::from(backwards)].get_or_init(|| self.work_out_steps(backwards))
    }

    /// The doors in these sides, or `None` if one is a wall.
    pub fn doors_in(&self, sides: impl IntoIterator<Item = [Place; 2]>) -> Option<Doors> {
        let mut doors = Doors::new();
        for [a, b] in sides {
            match self.border(a, b) {
                Border::Wall => return None,
                Border::Door(door) => doors.push(door),
                Border::Clear => {}
            }
        }
        Some(doors)
    }

    /// For each way to a square that shares only a corner, the doors on it.
    fn ways_past_corner(&self, from: Place, to: Place) -> Vec<Doors> {
        let (across, down) = ((to.0, from.1), (from.0, to.1));
        match self.diagonals {
            Diagonals::None => Vec::new(),
            Diagonals::Clear => Vec::from_iter(self.doors_in([[from, across], [from, down], [across, to], [down, to]])),
            Diagonals::Round => {
                let ways = [across, down].into_iter().filter_map(|by| self.doors_in([[from, by], [by, to]]));
                let ways: Vec<Doors> = ways.collect();
                if ways.iter().any(Doors::is_empty) { vec![Doors::new()] } else { ways }
            }
        }
    }

    fn steps_on_grid(&self, from: Place) -> Vec<Step> {
        let mut steps = Vec::new();
        for place in self.topology.around(from) {
            let way = self.at(place).zip(self.doors_in([[from, place]]));
            steps.extend(way.map(|(to, edges)| Step { to, edges, link: false }));
        }
        if self.topology == Topology::Squares {
            for place in self.topology.corners().iter().map(|corner| (from.0 + corner.0, from.1 + corner.1)) {
                let Some(to) = self.at(place) else { continue };
                steps.extend(self.ways_past_corner(from, place).into_iter().map(|edges| Step {
                    to,
                    edges,
                    link: false,
                }));
            }
        }
        steps
    }

    fn work_out_steps(&self, backwards: bool) -> Vec<Vec<Step>> {
        let is_grid = self.topology.is_grid();
        let own = |cell: &super::Cell| if is_grid { self.steps_on_grid(cell.place()) } else { Vec::new() };
        let mut all: Vec<Vec<Step>> = self.cells.iter().map(own).collect();
        for (&edge, ix) in self.edges.iter().zip(0..).filter(|(edge, _)| edge.is_link() || !is_grid) {
            let [a, b] = edge.ends;
            for (from, to, against) in [(a, b, false), (b, a, true)] {
                if edge.join != Join::Arrow || against == backwards {
                    all[from as usize].push(Step { to, edges: Doors::from_slice(&[ix]), link: edge.is_link() });
                }
            }
        }
        let place = |ix: CellIx| (self.cell(ix).y, self.cell(ix).x, self.cell(ix).half.map(|half| (half.1, half.0)));
        all.iter_mut().for_each(|steps| steps.sort_by_key(|step| (!step.link).then(|| place(step.to)).ok_or(())));
        all
    }

    /// The cells in groups that no step, door or link leads out of.
    pub fn islands(&self) -> Vec<Vec<CellIx>> {
        let (mut parts, mut seen) = (Vec::new(), vec![false; self.cells.len()]);
        for first in 0..self.cells.len() as CellIx {
            let mut is_new = |cell: &CellIx| !std::mem::replace(&mut seen[*cell as usize], true);
            let (mut part, mut next) = (Vec::from_iter(Some(first).filter(&mut is_new)), 0);
            while let Some(&cell) = part.get(next) {
                let steps = self.steps(cell).iter().chain(&self.all_steps(true)[cell as usize]);
                part.extend(steps.map(|step| step.to).filter(&mut is_new));
                next += 1;
            }
            parts.extend((next > 0).then_some(part));
        }
        parts
    }
}
