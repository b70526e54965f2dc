//! Shortest paths, by a breadth-first search that stops as soon as it has its answer.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{CellIx, Layout, Step};

/// What one mover may do.
pub(crate) trait Passage {
    fn crosses(&self, step: &Step) -> bool;
    /// Whether a route may pass through the cell. Its two ends are exempt.
    fn enters(&self, cell: CellIx) -> bool;
}

/// Working memory, kept between searches so that a search costs only what it visits.
#[derive(Default)]
pub(crate) struct Search {
    /// For each cell, the search that last reached it and its distance then.
    marks: Vec<(u64, u32)>,
    serial: u64,
    reached: Vec<CellIx>,
    work: usize,
}

fn goal_test(goals: &[CellIx]) -> impl Fn(CellIx) -> bool {
    let mut goals = super::Cells::from_slice(goals);
    goals.sort_unstable();
    move |cell| goals.binary_search(&cell).is_ok()
}

impl Search {
    /// Spreads from `starts` for at most `limit` steps, or until the ring with the first goal is whole.
    /// Returns that ring's distance.
    pub fn spread(
        &mut self,
        layout: &Layout,
        passage: &impl Passage,
        starts: &[CellIx],
        goals: &[CellIx],
        limit: u32,
    ) -> Option<u32> {
        self.spread_by(layout, passage, (starts, goals), limit, false)
    }

    /// Spreads from the far end, so that [`Search::steps_back`] leads to it.
    pub fn spread_back(
        &mut self,
        layout: &Layout,
        passage: &impl Passage,
        from: CellIx,
        to: &[CellIx],
        limit: u32,
    ) -> Option<u32> {
        self.spread_by(layout, passage, (to, &[from]), limit, true)
    }

    fn spread_by(
        &mut self,
        layout: &Layout,
        passage: &impl Passage,
        (starts, goals): (&[CellIx], &[CellIx]),
        limit: u32,
        backwards: bool,
    ) -> Option<u32> {
        self.begin(layout, starts);
        let is_goal = goal_test(goals);
        let mut found = starts.iter().any(|&start| is_goal(start)).then_some(0);
        let mut next = 0;
        while let Some(&cell) = self.reached.get(next) {
            next += 1;
            let distance = self.marks[cell as usize].1;
            if distance >= found.unwrap_or(limit) {
                break;
            }
            for step in layout.steps_by(cell, backwards) {
                if self.marks[step.to as usize].0 == self.serial || !passage.crosses(step) {
                    continue;
                }
                if is_goal(step.to) {
                    found = Some(distance + 1);
                } else if !passage.enters(step.to) {
                    continue;
                }
                self.marks[step.to as usize] = (self.serial, distance + 1);
                self.reached.push(step.to);
            }
        }
        self.work += 8 * next;
        found
    }

    /// The cheapest way to any goal, where a step costs 1 and `toll` more: the cost, and that goal.
    pub fn cheapest(
        &mut self,
        layout: &Layout,
        passage: &impl Passage,
        starts: &[CellIx],
        goals: &[CellIx],
        toll: impl Fn(&Step) -> u32,
    ) -> Option<(u32, CellIx)> {
        self.begin(layout, starts);
        let is_goal = goal_test(goals);
        let mut queue: BinaryHeap<_> = starts.iter().map(|&start| Reverse((0, start))).collect();
        while let Some(Reverse((cost, cell))) = queue.pop() {
            if is_goal(cell) {
                return Some((cost, cell));
            }
            self.work += 8;
            let is_current = self.distance(cell) == Some(cost);
            for step in layout.steps(cell).iter().filter(|_| is_current) {
                let improves = |cost: u32| self.distance(step.to).is_none_or(|known| cost < known);
                if improves(cost + 1) && passage.crosses(step) && (is_goal(step.to) || passage.enters(step.to)) {
                    let cost = cost + 1 + toll(step);
                    if improves(cost) {
                        self.marks[step.to as usize] = (self.serial, cost);
                        queue.push(Reverse((cost, step.to)));
                    }
                }
            }
        }
        None
    }

    fn begin(&mut self, layout: &Layout, starts: &[CellIx]) {
        self.marks.resize(self.marks.len().max(layout.cells.len()), (0, 0));
        self.serial += 1;
        self.reached.clear();
        self.reached.extend(starts);
        starts.iter().for_each(|&start| self.marks[start as usize] = (self.serial, 0));
    }

    /// The steps that have been tried since this was last asked.
    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    /// The distance that the last spread found to a cell.
    pub fn distance(&self, cell: CellIx) -> Option<u32> {
        self.marks.get(cell as usize).filter(|mark| mark.0 == self.serial).map(|mark| mark.1)
    }

    /// The cells of the last spread, nearest first.
    pub fn reached(&self) -> &[CellIx] {
        &self.reached
    }

    /// The steps from `from` that lead back towards the start of the last spread, straightest first.
    pub fn steps_back(&self, layout: &Layout, passage: &impl Passage, from: CellIx) -> Vec<CellIx> {
        let (Some(&start), Some(distance @ 1..)) = (self.reached.first(), self.distance(from)) else {
            return Vec::new();
        };
        let nearer = |step: &&Step| self.distance(step.to) == Some(distance - 1) && passage.crosses(step);
        let mut cells: Vec<CellIx> = layout.steps(from).iter().filter(nearer).map(|step| step.to).collect();
        if cells.len() > 1 && layout.steps(from).iter().any(|step| step.link) {
            cells =
                cells.iter().enumerate().filter(|(at, cell)| !cells[..*at].contains(cell)).map(|(_, &c)| c).collect();
        }
        let goal = layout.cell(start);
        cells.sort_by_key(|&cell| (layout.cell(cell).x - goal.x).pow(2) + (layout.cell(cell).y - goal.y).pow(2));
        cells
    }

    /// A shortest route, without its first cell.
    pub fn route(
        &mut self,
        layout: &Layout,
        passage: &impl Passage,
        from: CellIx,
        to: &[CellIx],
        limit: u32,
    ) -> Option<Vec<CellIx>> {
        self.spread_back(layout, passage, from, to, limit)?;
        let next = |cell: &CellIx| self.steps_back(layout, passage, *cell).first().copied();
        Some(std::iter::successors(next(&from), next).collect())
    }
}
