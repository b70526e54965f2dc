//! An observer's records as front ends get them, with entities as ids and values as JSON.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::model::{EntityId, State};
use crate::play::{Record, Skip, Upshot};

/// What a [`Cause`](crate::Cause) says, as data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is told with its variant")]
pub enum Fact {
    /// The start of the game, or an input by its number and its line.
    Input { number: usize, line: Option<String> },
    /// A field as it is now, with each of its changes below.
    History { entity: String, field: String, value: Value },
    /// The start of a phase, or its end.
    Phase { phase: String, actor: Option<String>, is_end: bool },
    /// A step that was queued with `later`.
    Step { step: String, args: Vec<Value> },
    /// An event, with the fields that differ from their defaults.
    Event { event: String, fields: Map<String, Value> },
    /// A hook or a modifier that applied.
    Hook { key: String, owner: String },
    /// One that listened and did not apply.
    Skipped { key: String, owner: String, why: Hindrance },
    /// A computed value that was read.
    Value { value: String, subject: Value },
    /// What such a value starts from.
    Base { value: Value },
    /// Its `min` or `max` took effect.
    Bound { operation: &'static str, value: Value },
    /// A field changed.
    Field { entity: String, field: String, from: Value, to: Value },
    /// An entity changed its holder. A card that stays unseen is not named.
    Move { entity: Option<String>, from: Option<String>, to: Option<String>, is_destroyed: bool },
    /// A die was thrown.
    Die { die: String, face: Value, is_forced: bool },
    /// A player, or else the team, picked an option.
    Answer { who: Option<String>, option: String },
    /// Lua was typed.
    Edit { code: String },
    /// A line of the log, which is the cause's text.
    Said,
}

/// What kept a hook from applying.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is told with its variant")]
pub enum Hindrance {
    /// It was switched off at the prompt.
    Disabled,
    /// It is optional, and was not wanted.
    Declined,
    /// Its owner left play while the event was resolved.
    LeftPlay,
    /// It has been used so many times in this phase.
    Limit { count: u32, phase: String },
    /// Its `when` is false, for this reason.
    Condition { reason: Option<String> },
    /// A field of the event is not what it asks for.
    Matcher { field: String },
}

/// What came of an event, a hook or a value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is told with its variant")]
pub enum Consequence {
    /// The event's `can`, or a `forbid`, said no.
    Refused { reason: Option<String> },
    /// The event was cancelled.
    Cancelled,
    /// An `instead` took its place.
    Replaced,
    /// A field of the event changed.
    Edited { field: String, from: Value, to: Value },
    /// A modifier brought a value to this result.
    Applied { operation: &'static str, amount: Value, result: Value },
    /// What a value came to.
    Result { value: Value },
}

impl Fact {
    pub(super) fn of(state: &State, record: &Record) -> Fact {
        let id = |id: &EntityId| state.id_of(*id);
        match record {
            Record::Phase { phase, actor, is_end, .. } => {
                Fact::Phase { phase: phase.to_string(), actor: actor.as_ref().map(id), is_end: *is_end }
            }
            Record::Step { name, args, .. } => {
                Fact::Step { step: name.to_string(), args: args.iter().map(|arg| state.json(arg)).collect() }
            }
            Record::Event { name, fields, .. } => {
                let fields = fields.iter().map(|(field, value)| (field.to_string(), state.json(value)));
                Fact::Event { event: name.to_string(), fields: fields.collect() }
            }
            Record::Hook { hook, owner } => Fact::Hook { key: hook.key.to_string(), owner: id(owner) },
            Record::Skipped { hook, owner, why } => {
                Fact::Skipped { key: hook.key.to_string(), owner: id(owner), why: Hindrance::of(why) }
            }
            Record::Value { name, subject } => Fact::Value { value: name.to_string(), subject: state.json(subject) },
            Record::Base { value, .. } => Fact::Base { value: state.json(value) },
            Record::Bound { operation, value } => Fact::Bound { operation: operation.word(), value: state.json(value) },
            Record::Field { entity, field, from, to } => {
                Fact::Field { entity: id(entity), field: field.to_string(), from: state.json(from), to: state.json(to) }
            }
            Record::Moved { entity, from, to, is_destroyed, is_secret } => Fact::Move {
                entity: (!is_secret).then(|| id(entity)),
                from: from.as_ref().map(id),
                to: to.as_ref().map(id),
                is_destroyed: *is_destroyed,
            },
            Record::Die { die, face, is_forced } => {
                Fact::Die { die: die.to_string(), face: state.json(face), is_forced: *is_forced }
            }
            Record::Answer { who, option, .. } => {
                Fact::Answer { who: who.as_ref().map(|(who, _)| id(who)), option: option.clone() }
            }
            Record::Edit { code } => Fact::Edit { code: code.clone() },
            Record::Said(_) => Fact::Said,
        }
    }
}

impl Hindrance {
    fn of(skip: &Skip) -> Hindrance {
        match skip {
            Skip::Disabled => Hindrance::Disabled,
            Skip::Declined => Hindrance::Declined,
            Skip::LeftPlay => Hindrance::LeftPlay,
            Skip::Limit(limit) => Hindrance::Limit { count: limit.count, phase: limit.phase.to_string() },
            Skip::Condition(reason) => Hindrance::Condition { reason: reason.clone() },
            Skip::NotOwner(field) | Skip::NotHolder(field) | Skip::NotOfSort(field, _) | Skip::NotEqual(field, _) => {
                Hindrance::Matcher { field: field.to_string() }
            }
        }
    }
}

impl Consequence {
    pub(super) fn of(state: &State, upshot: &Upshot) -> Consequence {
        match upshot {
            Upshot::Refused(reason) => Consequence::Refused { reason: reason.clone() },
            Upshot::Cancelled => Consequence::Cancelled,
            Upshot::Replaced => Consequence::Replaced,
            Upshot::Edited { field, from, to } => {
                Consequence::Edited { field: field.to_string(), from: state.json(from), to: state.json(to) }
            }
            Upshot::Applied { operation, amount, result } => Consequence::Applied {
                operation: operation.word(),
                amount: state.json(amount),
                result: state.json(result),
            },
            Upshot::Result(value) => Consequence::Result { value: state.json(value) },
        }
    }
}
