//! Lists of live hooks, lasting effects, piles and open phases.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Viewer, wording};
use crate::fault::{Complaint, Error, Result};
use crate::model::{Audience, EntityId, Frame, State, Timer};
use crate::play::{Listener, Vm, World};
use crate::rules::{Channel, Timing};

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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Pile {
    /// Its id.
    pub id: String,
    /// The definitions of its cards, top first. One that is unseen is `None`.
    pub cards: Vec<Option<String>>,
}

/// One who decides.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Seat {
    /// Its entity's id.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// What it `plays_for`.
    pub side: Option<String>,
    /// The viewer knows what it knows.
    pub is_viewer: bool,
}

/// A phase that is under way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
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

pub(super) fn expiry(state: &State, timer: &Timer) -> String {
    let which = match (timer.running, timer.whose) {
        (true, _) => "this".into(),
        (false, Some(whose)) => format!("{}'s next", state.id_of(whose)),
        (false, None) => "the next".into(),
    };
    format!("until the end of {which} {}", timer.phase)
}

fn live_hook(world: World, Listener { hook, owner }: Listener) -> LiveHook {
    let (hook, tag) = (&world.book.hooks[hook], &world.book.hooks[hook].tag);
    let notes = [
        match &hook.stage {
            Some(stage) => Some(format!("stage {stage}")),
            None => (hook.priority.number != 0).then(|| format!("priority {}", hook.priority.number)),
        },
        hook.limit.as_ref().map(|limit| format!("{limit}, {} left", world.uses_left(owner, &tag.key, limit))),
        world.state.disabled.contains(&tag.key).then(|| "disabled".into()),
    ];
    LiveHook {
        timing: tag.timing.word(),
        on: tag.on.to_string(),
        name: tag.name.clone(),
        key: tag.key.to_string(),
        owner: world.state.id_of(owner),
        place: tag.origin.to_string(),
        notes: notes.into_iter().flatten().collect(),
    }
}

pub(crate) fn hooks(vm: &Vm, world: World, on: Option<&str>) -> Result<Vec<LiveHook>> {
    let book = world.book;
    let events = book.events.iter().filter(|event| on.is_none_or(|name| event.answers_to(name)));
    let values = book.values.iter().filter(|value| on.is_none_or(|name| value.name == name));
    let on_events = events.flat_map(|event| Timing::ON_EVENTS.map(|timing| event.channel(timing)));
    let channels: Vec<&Channel> = on_events.chain(values.map(|value| &value.channel)).collect();
    if let Some(name) = on.filter(|_| channels.is_empty()) {
        let known = book.events.iter().map(|event| &event.name).chain(book.values.iter().map(|value| &value.name));
        return Err(Error::refused(Complaint::unknown("event or value", name, known)));
    }
    let mut listeners: Vec<Listener> = Vec::new();
    for live in channels.into_iter().filter_map(|channel| vm.memo.listeners(world, channel)) {
        for listener in live.iter().filter(|listener| world.option_is_on(&book.hooks[listener.hook].option)) {
            // A hook on `action` is in the channel of every action.
            if !listeners.contains(listener) && !world.state.hides(listener.owner) {
                listeners.push(*listener);
            }
        }
    }
    Ok(listeners.into_iter().map(|listener| live_hook(world, listener)).collect())
}

pub(crate) fn effects(world: World) -> Vec<Effect> {
    let state = world.state;
    let row = |&id: &EntityId| {
        let until = match state.timers.iter().find(|timer| timer.entity == id) {
            Some(timer) => expiry(state, timer),
            None if world.is(id, &world.book.names.effect) => "until a rule ends it".into(),
            None => return None,
        };
        Some(Effect { id: state.id_of(id), bearer: state.id_of(state[id].at?), until })
    };
    state.in_play.iter().filter(|&&id| !state.hides(id)).filter_map(row).collect()
}

pub(crate) fn piles(world: World) -> Vec<Pile> {
    let state = world.state;
    let card = |&id: &EntityId| (!state.hides(id)).then(|| state[id].def.to_string());
    let pile = |&id: &EntityId| Pile { id: state.id_of(id), cards: state[id].contents.iter().map(card).collect() };
    state.in_play.iter().filter(|&&id| world.is(id, &world.book.names.pile) && !state.hides(id)).map(pile).collect()
}

pub(crate) fn phases(state: &State, viewer: &Viewer) -> Vec<OpenPhase> {
    let row = |frame: &Frame| OpenPhase {
        phase: frame.phase.to_string(),
        actor: frame.actor.map(|id| state.id_of(id)),
        waiting: frame.queue.iter().map(|&id| state.id_of(id)).collect(),
        steps: frame
            .later
            .iter()
            .map(|(name, args)| wording::step(state, name, if viewer.is_strict() { &[] } else { args }))
            .collect(),
    };
    state.frames.iter().map(row).collect()
}

pub(crate) fn seats(world: World, viewer: &Viewer) -> Vec<Seat> {
    let (state, eyes) = (world.state, viewer.eyes(world));
    let row = |seat: EntityId| Seat {
        id: state.id_of(seat),
        name: world.label(seat),
        side: world.side_of(seat).map(Into::into),
        is_viewer: Audience::Only(world.with_holders(seat)).includes(&eyes),
    };
    world.seats().into_iter().filter(|&seat| !state.hides(seat)).map(row).collect()
}
