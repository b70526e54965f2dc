//! What a simulation counts: measures, where they happened, and how often each card and rule was used.
//! None of it is part of a game's state.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::book::{Book, Def};
use crate::data::EntityId;
use crate::error::Result;
use crate::name::{Name, NameMap};
use crate::script::{Rules, Vm};
use crate::state::{Part, State};

/// How often a card came into play, a hook fired or an action was taken.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// `card`, `hook` or `action`.
    pub sort: &'static str,
    /// A definition's id, or a rule's key.
    pub key: &'static str,
    /// It comes from a pack that was added to the rule set.
    pub add_on: bool,
    /// In all.
    pub times: u64,
    /// In how many games at least once.
    pub games: u64,
}

/// How much of a measure was tallied on one square.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spot {
    /// The measure's id.
    pub measure: &'static str,
    /// The scenario's id.
    pub scenario: &'static str,
    /// The square's name.
    pub square: String,
    /// The sum.
    pub amount: i64,
}

#[derive(Clone, Copy, Default)]
struct Count {
    times: u64,
    games: u64,
    /// One more than the number of the last game that it was used in.
    last_game: u64,
}

#[derive(Default)]
pub(crate) struct Stats {
    games: u64,
    used: NameMap<Count>,
    /// What has been used in games that keep a log.
    fired: FxHashSet<Name>,
    /// This game's tallies, by measure.
    tallies: Vec<i64>,
    spots: FxHashMap<(Name, Name, std::rc::Rc<str>), i64>,
}

impl Stats {
    pub fn end_game(&mut self) {
        self.games += 1;
        self.tallies.clear();
    }
}

impl Book {
    /// Whether a definition is a card or a piece, and not a part of the table.
    fn is_card(&self, def: &Def) -> bool {
        let names = &self.names;
        let table =
            [names.game, names.scenario, names.campaign, names.cell, names.tile, names.corner, names.edge, names.pile];
        def.id != self.defs[0].id && !table.iter().any(|&kind| def.is(kind))
    }
}

impl Vm<'_> {
    /// Counts a use of a definition, a hook or an action, in a game that is really being played.
    #[inline]
    pub fn count(self, key: Name) {
        if self.is_verbose() {
            self.kernel.stats.borrow_mut().fired.insert(key);
        }
        if self.kernel.counting.get() {
            let stats = &mut *self.kernel.stats.borrow_mut();
            let count = stats.used.get_or_insert_with(key, Count::default);
            count.times += 1;
            count.games += u64::from(std::mem::replace(&mut count.last_game, stats.games + 1) != stats.games + 1);
        }
    }

    /// Counts an entity that is about to come out of a pile, or is new, unless it only goes into a pile.
    pub fn count_arrival(self, id: EntityId, to: Option<EntityId>, is_new: bool) {
        let arrives = |world: crate::world::World| {
            let stores = |holder: EntityId| {
                world.is(holder, self.book.names.pile) && !world.get(holder, self.book.names.live).is_true()
            };
            (is_new || world.state[id].at.is_some_and(stores)) && !to.is_some_and(stores)
        };
        if self.kernel.counting.get() && self.read(arrives) {
            self.count(self.state()[id].def);
        }
    }

    pub fn tally(self, measure: usize, amount: i64, at: Option<EntityId>) {
        if !self.kernel.counting.get() {
            return;
        }
        let stats = &mut *self.kernel.stats.borrow_mut();
        stats.tallies.resize(self.book.measures.len(), 0);
        stats.tallies[measure] = stats.tallies[measure].saturating_add(amount);
        self.read(|world| {
            let square = at
                .and_then(|at| world.state.chain(at).find(|&holder| matches!(world.state[holder].part, Part::Cell(_))));
            if let Some((square, scenario)) = square.zip(world.scenario()) {
                let key = (self.book.measures[measure].id, world.state[scenario].def, world.state[square].id.clone());
                let sum = stats.spots.entry(key).or_default();
                *sum = sum.saturating_add(amount);
            }
        });
    }

    /// Each measure's tally in the game that has just ended, plus its value in the last state.
    pub(super) fn final_measures(self, state: &State) -> Result<Vec<f64>> {
        if self.book.measures.is_empty() {
            return Ok(Vec::new());
        }
        let tallies = self.kernel.stats.borrow().tallies.clone();
        let measure = |(at, measure): (usize, &crate::book::Measure)| -> mlua::Result<f64> {
            let value = measure.value.as_ref().map_or(Ok(0.0), |value| value.call::<f64>(()))?;
            Ok(value + tallies.get(at).map_or(0.0, |&tally| tally as f64))
        };
        let values: mlua::Result<_> =
            self.aside(state.clone(), || self.pure(|| self.book.measures.iter().enumerate().map(measure).collect()));
        Ok(values.map_err(|error: mlua::Error| self.kernel.fault(&error))?)
    }
}

impl Rules {
    /// Every card, hook and action, with its use in the games played out since this was last called.
    pub fn take_usage(&self) -> Vec<Usage> {
        let (book, used) = (self.book(), std::mem::take(&mut self.vm().kernel.stats.borrow_mut().used));
        let cards = book.defs.iter().filter(|def| book.is_card(def)).map(|def| ("card", def.id));
        let hooks = book.hooks.iter().map(|hook| ("hook", hook.key));
        let all = cards.chain(hooks).chain(book.actions.iter().map(|action| ("action", action.key)));
        let usage = |(sort, key): (&'static str, Name)| {
            let Count { times, games, .. } = used.get(&key).copied().unwrap_or_default();
            let is_added = |pack: &str| self.bundle().add_ons().any(|own| own.name() == pack);
            let add_on = book.find_def(key).map_or_else(|| key.split('/').take(1).any(is_added), |def| def.add_on);
            Usage { sort, key: key.as_str(), add_on, times, games }
        };
        all.map(usage).collect()
    }

    /// The key and place of each of a pack's hooks, and whether it has fired in any [`Game`](crate::Game) of these rules.
    #[doc(hidden)]
    pub fn hooks_fired(&self, pack: &str) -> Vec<(&'static str, String, bool)> {
        let fired = &self.vm().kernel.stats.borrow().fired;
        let own = self.book().hooks.iter().filter(|hook| hook.key.split('/').next() == Some(pack));
        own.map(|hook| (hook.key.as_str(), hook.origin.to_string(), fired.contains(&hook.key))).collect()
    }

    /// Where measures were tallied in the games played out since this was last called, in no order.
    pub fn take_spots(&self) -> Vec<Spot> {
        let spots = std::mem::take(&mut self.vm().kernel.stats.borrow_mut().spots).into_iter();
        spots
            .map(|((measure, scenario, square), amount)| Spot {
                measure: measure.as_str(),
                scenario: scenario.as_str(),
                square: square.to_string(),
                amount,
            })
            .collect()
    }
}
