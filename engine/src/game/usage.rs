//! What games that were played out have used, and where their measures were tallied.

use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::fault::Span;
use crate::model::Name;
use crate::play::{Count, Rules};
use crate::rules::{Book, Def};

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
    /// At how many decisions an action or an optional hook was on offer. Actions are not counted for the random bot.
    pub offered: u64,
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

/// A name that lives as long as the process, as release 1 promised of those in this file. Each is kept once, and only
/// when a simulation's figures are asked for.
fn lasting(name: &Name) -> &'static str {
    static KEPT: Mutex<FxHashSet<&'static str>> = Mutex::new(FxHashSet::with_hasher(FxBuildHasher));
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    kept.get(name.as_str()).copied().unwrap_or_else(|| {
        let name: &str = name.to_string().leak();
        kept.insert(name);
        name
    })
}

/// Whether a definition is a card or a piece, and not a part of the table.
fn is_card(book: &Book, def: &Def) -> bool {
    let names = &book.names;
    let table = [
        &names.game,
        &names.scenario,
        &names.campaign,
        &names.cell,
        &names.tile,
        &names.corner,
        &names.edge,
        &names.pile,
    ];
    def.id != book.defs[0].id && !table.iter().any(|kind| def.is(kind))
}

impl Rules {
    /// The ids of the measures that the rule set declares.
    pub fn measures(&self) -> Vec<&'static str> {
        self.book().measures.iter().map(|measure| lasting(&measure.id)).collect()
    }

    /// Every card, hook and action, with its use in the games played out since this was last called.
    pub fn take_usage(&self) -> Vec<Usage> {
        let (book, used) = (self.book(), std::mem::take(&mut self.vm().counts.borrow_mut().used));
        let offers = std::mem::take(&mut self.vm().counts.borrow_mut().offered);
        let cards = book.defs.iter().filter(|def| is_card(book, def)).map(|def| ("card", &def.id));
        let hooks = book.hooks.iter().map(|hook| ("hook", &hook.tag.key));
        let all = cards.chain(hooks).chain(book.actions.iter().map(|action| ("action", &action.key)));
        let usage = |(sort, key): (&'static str, &Name)| {
            let Count { times, games, .. } = used.get(key).copied().unwrap_or_default();
            let is_added = |pack: &str| self.bundle().add_ons().any(|own| own.name() == pack);
            let add_on = book.find_def(key).map_or_else(|| key.split('/').take(1).any(is_added), |def| def.add_on);
            Usage { sort, key: lasting(key), add_on, times, games, offered: offers.get(key).copied().unwrap_or(0) }
        };
        all.map(usage).collect()
    }

    /// The key and place of each of a pack's hooks, and whether it has fired in any [`Game`](crate::Game) of these rules.
    pub fn hooks_fired(&self, pack: &str) -> Vec<(String, Span, bool)> {
        let fired = &self.vm().counts.borrow().fired;
        let own =
            self.book().hooks.iter().map(|hook| &hook.tag).filter(|hook| hook.key.split('/').next() == Some(pack));
        own.map(|hook| (hook.key.to_string(), hook.origin.span(), fired.contains(&hook.key))).collect()
    }

    /// Where measures were tallied in the games played out since this was last called, in no order.
    pub fn take_spots(&self) -> Vec<Spot> {
        let spots = std::mem::take(&mut self.vm().counts.borrow_mut().spots).into_iter();
        spots
            .map(|((measure, scenario, square), amount)| Spot {
                measure: lasting(&measure),
                scenario: lasting(&scenario),
                square: square.to_string(),
                amount,
            })
            .collect()
    }
}
