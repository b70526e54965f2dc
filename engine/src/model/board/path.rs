//! The search for cheapest routes, which serves every query. It stops as soon as it has its answer.

use std::ops::Add;

use super::queue::Queue;
use super::{CellIx, Cells, Layout, Step};

/// How many sorts of cell a route can be asked to shun.
pub(crate) const RANKS: usize = 3;
/// The most that one step may cost.
pub(crate) const DEAREST_STEP: u32 = 10_000;

/// Terrain that costs less than this has a quicker search.
const BUCKETS: usize = 32;

/// What a route costs. From the weightiest down, it holds how many shunned cells of each rank the route enters, its
/// amount, and how many of its steps are free. The last makes every step count for something, so no route has a loop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost(u128);

impl Cost {
    /// Each count has room for a route through every cell of the largest board.
    const COUNT_BITS: usize = 20;
    const AMOUNT_BITS: usize = 32;

    pub fn of_step(amount: u32) -> Cost {
        if amount == 0 { Cost(1) } else { Cost::of_amount(amount) }
    }

    fn of_amount(amount: u32) -> Cost {
        Cost(u128::from(amount) << Cost::COUNT_BITS)
    }

    fn shift_of(rank: usize) -> usize {
        Cost::AMOUNT_BITS + Cost::COUNT_BITS * (RANKS - rank)
    }

    pub fn of_shunned(rank: usize) -> Cost {
        Cost(1 << Cost::shift_of(rank))
    }

    pub fn amount(self) -> u32 {
        (self.0 >> Cost::COUNT_BITS) as u32
    }

    pub fn shunned(self, rank: usize) -> u32 {
        (self.0 >> Cost::shift_of(rank)) as u32 & ((1 << Cost::COUNT_BITS) - 1)
    }

    /// Whether it is as good as another, whatever their numbers of free steps.
    pub fn ties(self, other: Cost) -> bool {
        self.0 >> Cost::COUNT_BITS == other.0 >> Cost::COUNT_BITS
    }
}

impl Add for Cost {
    type Output = Cost;
    fn add(self, other: Cost) -> Cost {
        Cost(self.0 + other.0)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pricing {
    /// Every step costs 1.
    Even,
    Priced,
    /// Some cells are shunned, so a cheaper route may have the greater amount.
    Ranked,
}

/// What one mover may do.
pub(crate) trait Passage {
    fn layout(&self) -> &Layout;
    /// Whether it can take a step, in either direction.
    fn crosses(&self, from: CellIx, step: &Step) -> bool;
    /// Whether a route may pass through the cell. Its two ends are exempt.
    fn enters(&self, cell: CellIx) -> bool;
    fn pricing(&self) -> Pricing;
    /// What a step costs, or `None` if it is barred.
    fn price(&self, from: CellIx, to: CellIx, step: &Step) -> Option<Cost>;
    /// What each cell costs to enter, if that is the whole price of every step.
    fn terrain(&self) -> Option<&[u32]>;
    /// The greatest amount that a route may have.
    fn limit(&self) -> u32;
}

/// Working memory, kept between searches so that a search costs only what it visits.
#[derive(Default)]
pub(crate) struct Search {
    /// For each cell, the search that last reached it and, if costs are plain amounts, its amount then.
    marks: Vec<(u64, u32)>,
    /// Otherwise, its cost.
    costs: Vec<Cost>,
    is_even: bool,
    is_plain: bool,
    /// The cells that wait their turn on terrain, each under the remainder of its amount.
    buckets: [Vec<CellIx>; BUCKETS],
    /// Those that wait where steps have prices.
    queue: Queue<Cost>,
    serial: u64,
    reached: Vec<CellIx>,
    work: usize,
}

fn goal_test(goals: &[CellIx]) -> impl Fn(CellIx) -> bool {
    let mut goals = Cells::from_slice(goals);
    goals.sort_unstable();
    move |cell| goals.binary_search(&cell).is_ok()
}

impl Search {
    /// Spreads from `starts` to the limit, or until it has every goal that ties for nearest. Returns their cost.
    pub fn spread(&mut self, passage: &impl Passage, starts: &[CellIx], goals: &[CellIx]) -> Option<Cost> {
        self.spread_by(passage, starts, goals, false)
    }

    /// Spreads from the far end, so that each cost is that of the way to it, and [`Search::steps_back`] leads there.
    pub fn spread_back(&mut self, passage: &impl Passage, from: &[CellIx], to: &[CellIx]) -> Option<Cost> {
        self.spread_by(passage, to, from, true)
    }

    fn spread_by(
        &mut self,
        passage: &impl Passage,
        starts: &[CellIx],
        goals: &[CellIx],
        backwards: bool,
    ) -> Option<Cost> {
        self.marks.resize(self.marks.len().max(passage.layout().cells.len()), (0, 0));
        self.is_even = passage.pricing() == Pricing::Even;
        self.serial += 1;
        self.reached.clear();
        for &start in starts {
            if std::mem::replace(&mut self.marks[start as usize], (self.serial, 0)).0 != self.serial {
                self.reached.push(start);
            }
        }
        let is_mild =
            |costs: &&[u32]| costs.iter().fold(0, |bits, cost| bits | cost | cost.wrapping_sub(1)) < BUCKETS as u32;
        let terrain = passage.terrain().filter(is_mild);
        self.is_plain = self.is_even || terrain.is_some();
        match terrain {
            _ if self.is_even => self.ring_by_ring(passage, goal_test(goals), backwards).map(Cost::of_amount),
            Some(costs) => self.over_terrain(passage, costs, goal_test(goals), backwards).map(Cost::of_amount),
            None => self.cheapest_first(passage, goal_test(goals), backwards),
        }
    }

    /// Where all steps cost the same, cells are found in the order of their cost, and need no queue of their own.
    fn ring_by_ring(
        &mut self,
        passage: &impl Passage,
        is_goal: impl Fn(CellIx) -> bool,
        backwards: bool,
    ) -> Option<u32> {
        let (steps, limit) = (passage.layout().all_steps(backwards), passage.limit());
        let mut found = self.reached.iter().any(|&start| is_goal(start)).then_some(0);
        let mut next = 0;
        while let Some(&cell) = self.reached.get(next) {
            next += 1;
            let distance = self.marks[cell as usize].1;
            if distance >= found.unwrap_or(limit) {
                break;
            }
            for step in &steps[cell as usize] {
                if self.marks[step.to as usize].0 == self.serial || !passage.crosses(cell, step) {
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

    /// Where a step costs only what its cell does, from 1 up, the first way that is found to a cell is the cheapest.
    /// Going forwards, a cell is paid for on entering it, and going backwards on leaving it.
    fn over_terrain(
        &mut self,
        passage: &impl Passage,
        costs: &[u32],
        is_goal: impl Fn(CellIx) -> bool,
        backwards: bool,
    ) -> Option<u32> {
        let (steps, limit) = (passage.layout().all_steps(backwards), passage.limit());
        let mut found = self.reached.iter().any(|&start| is_goal(start)).then_some(0);
        let (mut waiting, mut amount) = (self.reached.len(), 0);
        self.buckets.iter_mut().for_each(Vec::clear);
        for &start in &self.reached {
            self.buckets[if backwards { costs[start as usize] as usize } else { 0 }].push(start);
        }
        if !backwards {
            self.reached.clear();
        }
        while waiting > 0 && amount <= found.unwrap_or(limit) {
            let mut cells = std::mem::take(&mut self.buckets[amount as usize % BUCKETS]);
            waiting -= cells.len();
            self.work += 10 * cells.len();
            for cell in cells.drain(..) {
                if !backwards {
                    self.reached.push(cell);
                    if is_goal(cell) {
                        found = Some(amount);
                        continue;
                    }
                }
                for step in self.steps_to_the_unreached(&steps[cell as usize]) {
                    let to = step.to as usize;
                    if self.marks[to].0 == self.serial || !passage.crosses(cell, step) {
                        continue;
                    }
                    let (due, is_wanted) = (amount + costs[to], is_goal(step.to));
                    let own = if backwards { amount } else { due };
                    if own > limit || !(is_wanted || passage.enters(step.to)) {
                        continue;
                    }
                    self.marks[to] = (self.serial, own);
                    if backwards {
                        self.reached.push(step.to);
                        found = found.or(is_wanted.then_some(amount));
                    }
                    self.buckets[due as usize % BUCKETS].push(step.to);
                    waiting += 1;
                }
            }
            self.buckets[amount as usize % BUCKETS] = cells;
            amount += 1;
        }
        found
    }

    /// Leaves out steps to cells that have been reached, though perhaps not all. On uneven ground the processor cannot
    /// guess which those are, so they are gathered as bits, which takes no branch.
    #[inline(always)]
    fn steps_to_the_unreached<'a>(&self, steps: &'a [Step]) -> impl Iterator<Item = &'a Step> + use<'a> {
        let (few, more) = steps.split_at(steps.len().min(u32::BITS as usize));
        let is_new = |step: &Step| u32::from(self.marks[step.to as usize].0 != self.serial);
        let mut bits = few.iter().rev().fold(0, |bits, step| bits << 1 | is_new(step));
        let next = move || {
            let step = few.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(step)
        };
        std::iter::from_fn(next).chain(more)
    }

    fn cheapest_first(
        &mut self,
        passage: &impl Passage,
        is_goal: impl Fn(CellIx) -> bool,
        backwards: bool,
    ) -> Option<Cost> {
        let (steps, limit) = (passage.layout().all_steps(backwards), passage.limit());
        // Beyond the limit, a route that shuns more must still be found, since it beats one that is within it.
        let horizon = if passage.pricing() == Pricing::Ranked { u32::MAX } else { limit };
        self.costs.resize(self.marks.len(), Cost::default());
        self.reached.iter().for_each(|&start| self.costs[start as usize] = Cost::default());
        self.queue.clear();
        self.reached.drain(..).for_each(|start| self.queue.push(Cost::default(), start));
        let mut found: Option<Cost> = None;
        while let Some((cost, cells)) = self.queue.pop().filter(|(cost, _)| found.is_none_or(|best| best.ties(*cost))) {
            self.work += 10 * cells.len();
            for &cell in &cells {
                if self.costs[cell as usize] != cost {
                    continue;
                }
                if cost.amount() <= limit {
                    self.reached.push(cell);
                }
                if is_goal(cell) {
                    found = found.or(Some(cost).filter(|cost| cost.amount() <= limit));
                    continue;
                }
                for step in &steps[cell as usize] {
                    let to = step.to as usize;
                    let known = if self.marks[to].0 == self.serial { self.costs[to] } else { Cost(u128::MAX) };
                    if known <= cost || !passage.crosses(cell, step) || !(passage.enters(step.to) || is_goal(step.to)) {
                        continue;
                    }
                    let (before, after) = if backwards { (step.to, cell) } else { (cell, step.to) };
                    let total = passage.price(before, after, step).map(|price| cost + price);
                    if let Some(total) = total.filter(|&total| total < known && total.amount() <= horizon) {
                        (self.marks[to].0, self.costs[to]) = (self.serial, total);
                        self.queue.push(total, step.to);
                    }
                }
            }
            self.queue.give_back(cells);
        }
        found
    }

    /// The steps that have been tried since this was last asked.
    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    /// The cost that the last spread found for a cell.
    #[inline]
    pub fn cost(&self, cell: CellIx) -> Option<Cost> {
        let &(_, distance) = self.marks.get(cell as usize).filter(|mark| mark.0 == self.serial)?;
        Some(if self.is_plain { Cost::of_amount(distance) } else { self.costs[cell as usize] })
    }

    /// The cells of the last spread, cheapest first.
    pub fn reached(&self) -> &[CellIx] {
        &self.reached
    }

    /// The steps from `from` that lead back towards the start of the last spread, straightest first.
    pub fn steps_back(&self, passage: &impl Passage, from: CellIx) -> Vec<CellIx> {
        let (layout, mut cells) = (passage.layout(), Vec::new());
        let (Some(&start), Some(cost)) = (self.reached.first(), self.cost(from)) else { return cells };
        for step in layout.steps(from) {
            let price = || if self.is_even { Some(Cost::of_step(1)) } else { passage.price(from, step.to, step) };
            let rest = self.cost(step.to).filter(|&rest| rest < cost && passage.crosses(from, step));
            if rest.is_some_and(|rest| price().is_some_and(|price| rest + price == cost)) && !cells.contains(&step.to) {
                cells.push(step.to);
            }
        }
        cells.sort_by_key(|&cell| layout.topology.gap(layout.cell(cell).place(), layout.cell(start).place()));
        cells
    }

    /// A cheapest route, without its first cell, and its cost.
    pub fn route(&mut self, passage: &impl Passage, from: CellIx, to: &[CellIx]) -> Option<(Vec<CellIx>, Cost)> {
        let cost = self.spread_back(passage, &[from], to)?;
        let next = |cell: &CellIx| self.steps_back(passage, *cell).first().copied();
        Some((std::iter::successors(next(&from), next).collect(), cost))
    }
}
