//! The cells that wait their turn in a search, by cost. Its memory serves one search after another.

use std::collections::VecDeque;

use super::CellIx;

#[derive(Default)]
pub(super) struct Queue<C> {
    /// The cheapest first. Most searches have only two or three at a time.
    levels: VecDeque<(C, Vec<CellIx>)>,
    spare: Vec<Vec<CellIx>>,
}

impl<C: Ord> Queue<C> {
    pub fn clear(&mut self) {
        while let Some((_, cells)) = self.pop() {
            self.give_back(cells);
        }
    }

    #[inline]
    pub fn push(&mut self, cost: C, cell: CellIx) {
        let found = self.levels.binary_search_by(|(own, _)| own.cmp(&cost));
        let at = found.unwrap_or_else(|at| {
            self.levels.insert(at, (cost, self.spare.pop().unwrap_or_default()));
            at
        });
        self.levels[at].1.push(cell);
    }

    /// The cheapest cells, in the order in which they came.
    pub fn pop(&mut self) -> Option<(C, Vec<CellIx>)> {
        self.levels.pop_front()
    }

    pub fn give_back(&mut self, mut cells: Vec<CellIx>) {
        cells.clear();
        self.spare.push(cells);
    }
}
