//! What a simulation counts: measures, where they happened, and how often each card and rule was used.
//! None of it is part of a game's state.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Vm, World};
use crate::model::{EntityId, Name, NameMap, Part};

#[derive(Clone, Copy, Default)]
pub(crate) struct Count {
    pub times: u64,
    pub games: u64,
    /// One more than the number of the last game that it was used in.
    last_game: u64,
}

#[derive(Default)]
pub(crate) struct Counts {
    games: u64,
    pub used: NameMap<Count>,
    /// At how many decisions each action or optional hook was on offer.
    pub offered: NameMap<u64>,
    /// What has been used in games that were observed.
    pub fired: FxHashSet<Name>,
    /// This game's tallies, by measure.
    tallies: Vec<i64>,
    /// By measure, scenario and square.
    pub spots: FxHashMap<(Name, Name, Rc<str>), i64>,
}

impl Counts {
    /// Returns the game's tallies, by measure. The list may stop short.
    pub fn end_game(&mut self) -> Vec<i64> {
        self.games += 1;
        std::mem::take(&mut self.tallies)
    }
}

/// Counts a use of a definition, a hook or an action, in a game that is really being played.
#[inline]
pub(super) fn count(vm: &Vm, key: &Name) {
    let mode = vm.mode.get();
    if mode.observed {
        vm.counts.borrow_mut().fired.insert(key.clone());
    }
    if mode.counted {
        let counts = &mut *vm.counts.borrow_mut();
        let count = counts.used.get_or_insert_with(key, Count::default);
        count.times += 1;
        count.games += u64::from(std::mem::replace(&mut count.last_game, counts.games + 1) != counts.games + 1);
    }
}

/// Counts a decision at which a bot could have used an action or an optional hook.
pub(crate) fn offer(vm: &Vm, key: &Name) {
    if vm.mode.get().counted {
        *vm.counts.borrow_mut().offered.get_or_insert_with(key, || 0) += 1;
    }
}

fn arrives(world: World, id: EntityId, to: Option<EntityId>, is_new: bool) -> bool {
    let names = &world.book.names;
    let stores = |holder: EntityId| world.is(holder, &names.pile) && !world.get(holder, &names.live).is_true();
    (is_new || world.state[id].at.is_some_and(stores)) && !to.is_some_and(stores)
}

/// Counts an entity that is about to come out of a pile, or is new, unless it only goes into a pile.
pub(super) fn arrival(vm: &Vm, id: EntityId, to: Option<EntityId>, is_new: bool) {
    if vm.mode.get().counted && vm.read(|world| arrives(world, id, to, is_new)) {
        count(vm, &vm.state()[id].def);
    }
}

/// Counts a card that is about to be drawn, if its arrival will not.
pub(super) fn drawing(vm: &Vm, card: EntityId, to: Option<EntityId>) {
    if vm.mode.get().counted && !vm.read(|world| arrives(world, card, to, false)) {
        count(vm, &vm.state()[card].def);
    }
}

pub(super) fn tally(vm: &Vm, measure: usize, amount: i64, at: Option<EntityId>) {
    if !vm.mode.get().counted {
        return;
    }
    let counts = &mut *vm.counts.borrow_mut();
    counts.tallies.resize(vm.book.measures.len(), 0);
    counts.tallies[measure] = counts.tallies[measure].saturating_add(amount);
    vm.read(|world| {
        let state = world.state;
        let square = at.and_then(|at| state.chain(at).find(|&holder| matches!(state[holder].part, Part::Cell(_))));
        if let Some((square, scenario)) = square.zip(world.scenario()) {
            let key = (vm.book.measures[measure].id.clone(), state[scenario].def.clone(), state[square].id.clone());
            let sum = counts.spots.entry(key).or_default();
            *sum = sum.saturating_add(amount);
        }
    });
}
