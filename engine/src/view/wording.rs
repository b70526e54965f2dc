//! The words for an observer's records. They are made last, and no code reads them.

use serde::Serialize;

use crate::fault::{Error, Origin};
use crate::model::{Data, EntityId, Name, State};
use crate::play::{Failure, Pause, Reading, Record, Skip, Trigger, Upshot, WatchChange};
use crate::rules::{EventSort, HookTag};

/// How many of the events that led to an error are named.
const MOST_LINKS: usize = 12;

/// The event that is about to happen in a stopped game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stop {
    /// The event and its fields.
    pub event: String,
    /// What stopped the game.
    pub reason: String,
    /// The steps, events and hooks that it is inside, outermost first.
    pub stack: Vec<String>,
}

/// `step-name arg arg`.
pub(super) fn step(state: &State, name: &Name, args: &[Data]) -> String {
    args.iter().fold(name.to_string(), |text, arg| format!("{text} {}", state.code(arg)))
}

/// `before damage "Tough" of mikhail`.
fn hook(state: &State, hook: &HookTag, owner: EntityId) -> String {
    let owner = if owner == EntityId::GAME { String::new() } else { format!(" of {}", state[owner].id) };
    format!("{} {} \"{}\"{owner}", hook.timing.word(), hook.on, hook.name)
}

/// `damage amount=1 target=leon`.
fn event(state: &State, name: &Name, sort: EventSort, fields: &[(Name, Data)]) -> String {
    let mut text = name.to_string();
    for (field, value) in fields {
        let is_implied = sort == EventSort::Action && ["action", "source", "target", "cost"].contains(&field.as_str());
        let is_empty = matches!(value, Data::List(items) if items.is_empty());
        if !is_implied && !is_empty {
            text += &format!(" {field}={}", state.code(value));
        }
    }
    text
}

pub(crate) fn record(state: &State, record: &Record) -> String {
    let holder = |holder: &Option<EntityId>, none: &str| holder.map_or(none.into(), |holder| state.id_of(holder));
    match record {
        Record::Phase { phase, actor, is_end, .. } => {
            let actor = actor.map_or_else(String::new, |id| format!(" of {}", state[id].id));
            format!("{}phase {phase}{actor}", if *is_end { "the end of " } else { "" })
        }
        Record::Step { name, args, .. } => format!("step {}", step(state, name, args)),
        Record::Event { name, sort, fields, .. } => event(state, name, *sort, fields),
        Record::Hook { hook: tag, owner } | Record::Skipped { hook: tag, owner, .. } => hook(state, tag, *owner),
        Record::Value { name, subject } => format!("{name} of {}", state.code(subject)),
        Record::Base { value, .. } => format!("base {}", state.code(value)),
        Record::Bound { operation, value } => format!("held to its {} of {}", operation.word(), state.code(value)),
        Record::Field { entity, field, from, to } => {
            format!("{}.{field}: {} -> {}", state[*entity].id, state.code(from), state.code(to))
        }
        Record::Moved { entity, from, to, is_destroyed, is_secret } => {
            let what = if *is_secret { "a card" } else { &state[*entity].id };
            format!(
                "{what}.at: {} -> {}",
                holder(from, "aside"),
                holder(to, if *is_destroyed { "destroyed" } else { "aside" })
            )
        }
        Record::Die { die, face, is_forced } => {
            let face = face.as_text().map_or_else(|| state.code(face), str::to_string);
            format!("{die}: {face}{}", if *is_forced { " (forced)" } else { "" })
        }
        Record::Answer { who, option, prompt, .. } => {
            let prompt = prompt.as_ref().map_or_else(String::new, |text| format!(" ({text})"));
            format!("{} chose `{option}`{prompt}", who.as_ref().map_or("the team", |(_, name)| name))
        }
        Record::Edit { code } => format!("lua {code}"),
        Record::Said(text) => text.clone(),
    }
}

/// Where the rule behind a record is written.
pub(super) fn origin(record: &Record) -> Option<&Origin> {
    match record {
        Record::Phase { origin, .. } | Record::Base { origin, .. } => Some(origin),
        Record::Event { origin, .. } => origin.as_ref(),
        Record::Hook { hook, .. } | Record::Skipped { hook, .. } => Some(&hook.origin),
        _ => None,
    }
}

pub(super) fn skip(state: &State, skip: &Skip) -> String {
    let unmatched = |field: &Name, wanted: &str| format!("its condition is false: `{field}` is not {wanted}");
    match skip {
        Skip::Disabled => "it is disabled".into(),
        Skip::Declined => "it was declined".into(),
        Skip::LeftPlay => "its owner had left play by then".into(),
        Skip::Limit(limit) => format!("its limit of {limit} is used up"),
        Skip::Condition(None) => "its condition is false".into(),
        Skip::Condition(Some(why)) => format!("its condition is false: {why}"),
        Skip::NotOwner(field) => unmatched(field, "its owner"),
        Skip::NotHolder(field) => unmatched(field, "its holder"),
        Skip::NotOfSort(field, sort) => unmatched(field, &format!("of the sort `{sort}`")),
        Skip::NotEqual(field, value) => unmatched(field, &state.code(value)),
    }
}

pub(super) fn upshot(state: &State, upshot: &Upshot) -> String {
    match upshot {
        Upshot::Refused(None) => "cannot happen".into(),
        Upshot::Refused(Some(why)) => format!("cannot happen: {why}"),
        Upshot::Cancelled => "cancelled".into(),
        Upshot::Replaced => "replaced".into(),
        Upshot::Edited { field, from, to } => format!("{field}: {} -> {}", state.code(from), state.code(to)),
        Upshot::Applied { operation, amount, result } => {
            format!("{} {} -> {}", operation.word(), state.code(amount), state.code(result))
        }
        Upshot::Result(value) => format!("is {}", state.code(value)),
    }
}

/// One of the open steps, events and hooks.
fn link(state: &State, open: &Record) -> String {
    match open {
        Record::Hook { hook, .. } => format!("{} ({})", record(state, open), hook.origin),
        _ => record(state, open),
    }
}

pub(crate) fn watch(state: &State, WatchChange { code, from, to }: &WatchChange) -> String {
    let reading = |reading: &Reading| reading.as_ref().map_or_else(|why| format!("({why})"), |value| state.code(value));
    format!("watch {code}: {} -> {}", reading(from), reading(to))
}

pub(crate) fn stop(state: &State, pause: &Pause) -> Stop {
    let trigger = |trigger: &Trigger| match trigger {
        Trigger::Watch(change) => watch(state, change),
        Trigger::Breakpoint(breakpoint, None) => format!("break {breakpoint}"),
        Trigger::Breakpoint(breakpoint, Some(why)) => format!("break {breakpoint}, whose condition failed: {why}"),
        Trigger::Step => "step".into(),
        Trigger::Still => "still".into(),
    };
    Stop {
        event: record(state, &pause.event),
        reason: pause.triggers.iter().map(trigger).collect::<Vec<_>>().join("; "),
        stack: pause.stack.iter().map(|open| link(state, open)).collect(),
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Error {
        match failure {
            Failure::Misfit(why) => Error::Refused(format!("the answers so far no longer fit: {why}")),
            Failure::Fault(fault) => (*fault).into(),
            Failure::During(during) => {
                let (mut fault, open, state) = *during;
                fault
                    .notes
                    .extend(open.iter().rev().take(MOST_LINKS).map(|open| format!("during {}", link(&state, open))));
                if open.len() > MOST_LINKS {
                    fault.notes.push(format!("and {} more", open.len() - MOST_LINKS));
                }
                fault.into()
            }
        }
    }
}
