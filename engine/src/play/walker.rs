//! The terms of one search, as the rules and the state of the board make them.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::footing::{Footing, Mover, ask, in_force};
use super::ground::Ground;
use super::world::Toll;
use super::{Vm, Way};
use crate::lua::{Plain, fail};
use crate::model::board::{CellIx, Cells, Cost, DEAREST_STEP, EdgeIx, Layout, Passage, Pricing, Step};
use crate::model::{Data, EntityId, Part};
use crate::rules::Computed;

/// What a search counts.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Measure {
    /// Steps, as for a range. With a mover or a `cost`, it is their cost.
    Range,
    Cost,
    /// Cost, and 1 for each closed edge.
    Effort,
}

pub(crate) struct Walker<'a> {
    vm: &'a Vm,
    way: &'a Way,
    layout: Rc<Layout>,
    mover: Option<Mover<'a>>,
    measure: Measure,
    ground: &'a Ground,
    /// These two are left out where they do not count, or cannot differ from 1.
    move_costs: Option<&'a [u32]>,
    step_cost: Option<&'a Computed>,
    /// What scripts have said of each cell, so that they are asked once.
    footings: RefCell<FxHashMap<CellIx, Footing>>,
    step_costs: RefCell<FxHashMap<CellIx, Option<u32>>>,
    /// A search cannot fail, so after a script's error all is closed, and the error waits here.
    failure: RefCell<Option<mlua::Error>>,
}

/// The cost of one step as a script gives it. `false` bars the step.
fn amount(said: &Data) -> mlua::Result<Option<u32>> {
    match said.as_number() {
        _ if *said == Data::Bool(false) => Ok(None),
        Some(cost) if cost.fract() == 0.0 && (0.0..=f64::from(DEAREST_STEP)).contains(&cost) => Ok(Some(cost as u32)),
        _ => Err(fail(format!("the cost of a step must be a whole number from 0 to {DEAREST_STEP}, or `false`"))),
    }
}

impl<'a> Walker<'a> {
    /// Does some work on these terms. It fails if a script did on the way.
    #[inline]
    pub fn with<T>(vm: &Vm, way: &Way, measure: Measure, work: impl FnOnce(&Walker) -> T) -> mlua::Result<T> {
        let ground = vm.read(|world| vm.memo.ground(world));
        let counts_ground = (measure != Measure::Range || way.mover.is_some()) && way.cost.is_none();
        let (footings, step_costs, failure) = Default::default();
        let walker = Walker {
            vm,
            way,
            layout: vm.state().board.layout.clone(),
            mover: way.mover.map(|id| Mover::new(vm, id)),
            measure,
            ground: &ground,
            move_costs: if counts_ground { ground.move_costs.as_deref() } else { None },
            step_cost: if counts_ground && way.mover.is_some() {
                in_force(vm, vm.book.movement.step_cost)
            } else {
                None
            },
            footings,
            step_costs,
            failure,
        };
        let result = work(&walker);
        walker.failure.into_inner().map_or(Ok(result), Err)
    }

    fn attempt<T>(&self, work: impl FnOnce() -> mlua::Result<T>) -> Option<T> {
        if self.failure.borrow().is_some() {
            return None;
        }
        work().map_err(|error| self.failure.replace(Some(error))).ok()
    }

    #[inline]
    fn large_mover(&self) -> Option<&Mover<'a>> {
        self.mover.as_ref().filter(|mover| mover.body.is_some())
    }

    /// The cells that the mover would cover, were it held by one.
    pub fn cells_at(&self, holder: CellIx) -> Cells {
        self.mover.as_ref().map_or_else(|| Cells::from_slice(&[holder]), |mover| mover.cells_at(holder))
    }

    /// Where a route from something starts. That of a large mover is the route of the cell that holds it.
    #[inline]
    pub fn starts(&self, from: EntityId) -> Cells {
        match self.large_mover().and_then(|_| self.vm.state().cell_of(from)) {
            Some(holder) => Cells::from_slice(&[holder]),
            None => self.vm.read(|world| world.cells_of(from)),
        }
    }

    /// Where a route to something may end. A large mover goes to a cell to be held by it, and to anything else to cover it.
    #[inline]
    pub fn ends(&self, to: EntityId) -> Cells {
        let cells = self.vm.read(|world| world.cells_of(to));
        let Some(body) = self.mover.as_ref().and_then(|mover| mover.body.as_ref()) else { return cells };
        let mut holders = match self.vm.state()[to].part {
            Part::Cell(_) => cells,
            _ => cells.iter().flat_map(|&cell| self.layout.holders_over(cell, body)).collect(),
        };
        holders.retain(|holder| self.is_whole_at(*holder));
        holders
    }

    /// Where it stands now counts, though a door may have closed across it.
    fn is_whole_at(&self, holder: CellIx) -> bool {
        let Some((id, body)) = self.mover.as_ref().and_then(|mover| Some((mover.id, mover.body.as_ref()?))) else {
            return true;
        };
        self.vm.read(|world| world.state.cell_of(id) == Some(holder) || world.is_whole_at(holder, body))
    }

    #[inline]
    fn footing(&self, cell: CellIx) -> Footing {
        let is_avoided = |cell: &CellIx| self.way.avoid_cells.binary_search(cell).is_ok();
        match &self.mover {
            _ if is_avoided(&cell) => Footing::Closed,
            Some(mover) if !mover.is_plain() && mover.cells_at(cell).iter().any(is_avoided) => Footing::Closed,
            Some(mover) if !mover.is_plain() => self.footing_by_rules(mover, cell),
            Some(mover) if !mover.has_room(cell) => Footing::Closed,
            _ => Footing::Firm,
        }
    }

    fn footing_by_rules(&self, mover: &Mover, cell: CellIx) -> Footing {
        if let Some(&known) = self.footings.borrow().get(&cell) {
            return known;
        }
        let work = || self.vm.host.budget.count_call().and_then(|()| mover.footing(cell));
        let footing = self.attempt(work).unwrap_or(Footing::Closed);
        self.footings.borrow_mut().insert(cell, footing);
        footing
    }

    /// Whether a cell that the search has entered is one to stop on.
    #[inline]
    pub fn may_stop(&self, cell: CellIx) -> bool {
        !self.mover.as_ref().is_some_and(Mover::passes_anything) || self.footing(cell) == Footing::Firm
    }

    /// The cells that it can stop on after one step, in reading order.
    pub fn adjacent(&self, from: &[CellIx]) -> SmallVec<[CellIx; 8]> {
        let mut cells = SmallVec::new();
        for (cell, step) in from.iter().flat_map(|&cell| self.layout.steps(cell).iter().map(move |step| (cell, step))) {
            let is_new = !from.contains(&step.to) && !cells.contains(&step.to);
            let is_open = is_new && self.crosses(cell, step) && self.footing(step.to) == Footing::Firm;
            if is_open && (self.pricing() == Pricing::Even || self.price(cell, step.to, step).is_some()) {
                cells.push(step.to);
            }
        }
        cells
    }

    #[inline]
    fn amount_to_enter(&self, from: CellIx, cell: CellIx) -> Option<u32> {
        match (&self.way.cost, self.step_cost.zip(self.way.mover)) {
            (None, None) => Some(self.move_costs.map_or(1, |costs| costs[cell as usize])),
            (Some(Toll::Fixed(amount)), _) => Some(*amount),
            (Some(Toll::Computed(toll)), _) => {
                let args = [cell, from].map(|cell| Plain::entity(self.vm.state().cell_entity(cell)));
                self.attempt(|| amount(&self.vm.tersely(|| toll.call(&self.vm.host, &args, |said| said.data()))?))?
            }
            (None, Some((value, mover))) => {
                if let Some(&known) = self.step_costs.borrow().get(&cell) {
                    return known;
                }
                let own = self.vm.state().cell_entity(cell);
                let cost = self.attempt(|| amount(&ask(self.vm, value, mover, own)?)).flatten();
                self.step_costs.borrow_mut().insert(cell, cost);
                cost
            }
        }
    }

    /// What a step that enters these cells costs: as much as the dearest of them.
    #[inline(always)]
    fn price_of(&self, from: CellIx, entered: &[CellIx], step: &Step) -> Option<Cost> {
        let mut amount =
            entered.iter().try_fold(0, |most: u32, &cell| Some(most.max(self.amount_to_enter(from, cell)?)))?;
        if self.measure == Measure::Effort {
            amount += step.edges.iter().filter(|&&edge| !self.ground.edges[edge as usize].is_open).count() as u32;
        }
        if self.way.shunned.is_empty() {
            return Some(Cost::of_step(amount));
        }
        let ranks = self.way.shunned.iter().enumerate();
        let met = ranks.filter(|(_, shunned)| entered.iter().any(|cell| shunned.binary_search(cell).is_ok()));
        Some(met.fold(Cost::of_step(amount), |cost, (rank, _)| cost + Cost::of_shunned(rank)))
    }

    #[inline]
    fn passes(&self, edge: EdgeIx) -> bool {
        self.way.passes(edge, self.ground.edges[edge as usize])
    }

    #[cold]
    fn carries(&self, mover: &Mover, from: CellIx, step: &Step) -> bool {
        let (body, open) = (mover.body.as_deref().unwrap_or_default(), |edge| self.passes(edge));
        self.attempt(|| self.vm.spend(20 * body.len())).is_some()
            && (step.link || self.layout.carries(from, step.to, body, |own| self.way.allows(own, open)))
            && self.is_whole_at(step.to)
    }
}

impl Passage for Walker<'_> {
    #[inline]
    fn layout(&self) -> &Layout {
        &self.layout
    }

    #[inline]
    fn crosses(&self, from: CellIx, step: &Step) -> bool {
        self.way.allows(step, |edge| self.passes(edge))
            && self.large_mover().is_none_or(|mover| self.carries(mover, from, step))
    }

    #[inline]
    fn enters(&self, cell: CellIx) -> bool {
        self.footing(cell) != Footing::Closed
    }

    #[inline]
    fn pricing(&self) -> Pricing {
        let has_costs = self.move_costs.is_some() || self.step_cost.is_some() || self.measure == Measure::Effort;
        match &self.way.cost {
            _ if !self.way.shunned.is_empty() => Pricing::Ranked,
            None | Some(Toll::Fixed(1)) if !has_costs => Pricing::Even,
            _ => Pricing::Priced,
        }
    }

    #[inline]
    fn price(&self, from: CellIx, to: CellIx, step: &Step) -> Option<Cost> {
        let Some(mover) = self.large_mover() else { return self.price_of(from, &[to], step) };
        let (left, mut entered) = (mover.cells_at(from), mover.cells_at(to));
        entered.retain(|cell| !left.contains(cell));
        self.price_of(from, &entered, step)
    }

    fn terrain(&self) -> Option<&[u32]> {
        let has_rules = self.way.cost.is_some() || self.step_cost.is_some() || !self.way.shunned.is_empty();
        if has_rules || self.measure == Measure::Effort || self.large_mover().is_some() {
            return None;
        }
        self.move_costs
    }

    #[inline]
    fn limit(&self) -> u32 {
        self.way.limit.unwrap_or(u32::MAX)
    }
}
