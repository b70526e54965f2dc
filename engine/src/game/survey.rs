//! Lists for the debugger: live hooks, lasting effects, piles and the order of play.

use serde::Serialize;

use super::Game;
use crate::book::{Channel, Timing};
use crate::data::EntityId;
use crate::error::{Error, Result, suggest};
use crate::state::Timer;
use crate::world::World;

/// A hook or modifier whose owner is in play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LiveHook {
    /// `forbid`, `before`, `instead`, `after` or `modify`.
    pub timing: &'static str,
    /// The event or value.
    pub on: String,
    /// Its name.
    pub name: String,
    /// What `disable` takes.
    pub key: String,
    /// Its owner's id.
    pub owner: String,
    /// Its file and line.
    pub place: String,
    /// Its priority, what is left of its limit, and whether it is disabled.
    pub notes: Vec<String>,
}

/// An effect or a card that is in play for a time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Effect {
    /// Its id.
    pub id: String,
    /// The id of what holds it.
    pub bearer: String,
    /// When it ends.
    pub until: String,
}

/// A pile and its cards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pile {
    /// Its id.
    pub id: String,
    /// The definitions of its cards, top first. One that is unseen is `None`.
    pub cards: Vec<Option<String>>,
}

/// A phase that is under way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OpenPhase {
    /// Its id.
    pub phase: String,
    /// Who is taking it.
    pub actor: Option<String>,
    /// Who will take it next.
    pub waiting: Vec<String>,
    /// The steps that run before it goes on.
    pub steps: Vec<String>,
}

impl World<'_> {
    pub(super) fn expiry(self, timer: &Timer) -> String {
        let which = match (timer.running, timer.whose) {
            (true, _) => "this".into(),
            (false, Some(whose)) => format!("{}'s next", self.state[whose].id),
            (false, None) => "the next".into(),
        };
        format!("until the end of {which} {}", timer.phase)
    }

    fn live(self, channel: &Channel) -> Vec<LiveHook> {
        let listeners = self.listeners(channel);
        let row = |listener: &crate::book::Listener| {
            let hook = &self.book.hooks[listener.hook];
            let notes = [
                (hook.priority != 0).then(|| format!("priority {}", hook.priority)),
                hook.limit.map(|limit| format!("{limit}, {} left", self.uses_left(listener.owner, hook.key, limit))),
                self.state.disabled.contains(&hook.key).then(|| "disabled".into()),
            ];
            self.option_is_on(hook.option).then(|| LiveHook {
                timing: hook.timing.word(),
                on: hook.on.to_string(),
                name: hook.name.clone(),
                key: hook.key.to_string(),
                owner: self.state[listener.owner].id.to_string(),
                place: hook.origin.to_string(),
                notes: notes.into_iter().flatten().collect(),
            })
        };
        listeners.iter().filter_map(row).collect()
    }
}

impl Game {
    fn id_of(&self, id: EntityId) -> String {
        self.now.state[id].id.to_string()
    }

    /// Refuses a name that no hook could listen to.
    #[doc(hidden)]
    pub fn check_event(&self, name: &str) -> Result<()> {
        self.rules.book().event_named(name).map(drop).map_err(Error::Refused)
    }

    /// The live hooks, by event and in firing order, then the modifiers. `on` picks one event or value.
    pub fn hooks(&self, on: Option<&str>) -> Result<Vec<LiveHook>> {
        let (world, book) = (self.world(), self.rules.book());
        let events = book.events.iter().filter(|event| on.is_none_or(|name| event.answers_to(name)));
        let values = book.values.iter().filter(|value| on.is_none_or(|name| value.name.as_str() == name));
        let on_events = events.flat_map(|event| Timing::ON_EVENTS.map(|timing| event.channel(timing)));
        let channels: Vec<&Channel> = on_events.chain(values.map(|value| &value.channel)).collect();
        if let Some(name) = on.filter(|_| channels.is_empty()) {
            let known = book.events.iter().map(|event| event.name).chain(book.values.iter().map(|value| value.name));
            return Err(Error::Refused(format!("no event or value is called `{name}`{}", suggest(name, known))));
        }
        let mut hooks: Vec<LiveHook> = Vec::new();
        for hook in channels.into_iter().flat_map(|channel| world.live(channel)) {
            // A hook on `action` is in the channel of every action.
            hooks.extend((!hooks.contains(&hook)).then_some(hook));
        }
        Ok(hooks)
    }

    /// Everything in play that has an expiry, or is of the kind `effect`.
    pub fn effects(&self) -> Vec<Effect> {
        let (world, state) = (self.world(), &self.now.state);
        let row = |&id: &EntityId| {
            let timer = state.timers.iter().find(|timer| timer.entity == id).map(|timer| world.expiry(timer));
            let until =
                timer.or_else(|| world.is(id, world.book.names.effect).then(|| "until a rule ends it".into()))?;
            Some(Effect { id: self.id_of(id), bearer: self.id_of(state[id].at?), until })
        };
        state.in_play.iter().filter_map(row).collect()
    }

    /// Every pile in play. `reveal` names the unseen cards too.
    pub fn piles(&self, reveal: bool) -> Vec<Pile> {
        let world = self.world();
        let card = |&id: &EntityId| (reveal || !world.is_unseen(id)).then(|| world.state[id].def.to_string());
        let pile =
            |id: EntityId| Pile { id: self.id_of(id), cards: world.state[id].contents.iter().map(card).collect() };
        world.all(world.book.names.pile).map(pile).collect()
    }

    /// The open phases, outermost first.
    pub fn phases(&self) -> Vec<OpenPhase> {
        let world = self.world();
        let row = |frame: &crate::state::Frame| OpenPhase {
            phase: frame.phase.to_string(),
            actor: frame.actor.map(|id| self.id_of(id)),
            waiting: frame.queue.iter().map(|&id| self.id_of(id)).collect(),
            steps: frame.later.iter().map(|(name, args)| world.step_title(*name, args)).collect(),
        };
        world.state.frames.iter().map(row).collect()
    }
}
