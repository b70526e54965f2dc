//! Trees of causes, made from what an observer has recorded.

use std::rc::Rc;

use serde::Serialize;

use super::{Consequence, Fact, wording};
use crate::fault::{Origin, Span};
use crate::model::{EntityId, State};
use crate::play::{Noted, Record, Trace};
use crate::rules::EventSort;

/// Deeper causes are cut off: a runaway chain says no more at its thousandth link.
const MAX_DEPTH: usize = 100;

/// What a node of the tree of causes stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CauseKind {
    /// A phase or a queued step.
    Step,
    /// An event, with its fields.
    Event,
    /// A hook that fired.
    Hook,
    /// A hook that listened and did not fire, and what stopped it.
    Skipped,
    /// A computed value that some modifier changed.
    Value,
    /// A field that changed, or an entity that moved.
    Change,
    /// A die that was thrown.
    Die,
    /// An answer or an edit.
    Input,
    /// A line of the log.
    Said,
}

/// One node of a tree of causes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cause {
    /// What it stands for.
    pub kind: CauseKind,
    /// What happened.
    pub fact: Fact,
    /// The same in words: an event with its fields, a hook with its name and owner, a change with both values.
    pub text: String,
    /// Where the rule is written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
    /// The same, as a file and a line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// What it did to its event or its value.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub consequences: Vec<Consequence>,
    /// The same in words, or what stopped it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<String>,
    /// It is what was asked about.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub asked: bool,
    /// What it led to, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Cause>,
}

/// One event or hook of an input, in the order in which they began.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Traced {
    /// How many events and hooks it is inside.
    pub depth: usize,
    /// As in a [`Cause`], with its effects.
    pub text: String,
}

impl Cause {
    fn new(kind: CauseKind, fact: Fact, text: String, origin: Option<&Origin>, children: Vec<Cause>) -> Cause {
        let (span, place) = (origin.map(Origin::span), origin.map(Origin::to_string));
        Cause { kind, fact, text, span, place, consequences: Vec::new(), effects: Vec::new(), asked: false, children }
    }

    /// An input, or without a line the start of the game, above what it led to.
    pub(crate) fn of_input(number: usize, line: Option<&str>, children: Vec<Cause>) -> Cause {
        let text = line.map_or_else(|| "the start of the game".into(), |line| format!("input {number}: {line}"));
        Cause::new(CauseKind::Input, Fact::Input { number, line: line.map(Into::into) }, text, None, children)
    }

    /// A field as it is now, above each of its changes.
    pub(crate) fn of_field(
        state: &State,
        (entity, field, value): (EntityId, &str, &crate::model::Data),
        origin: &Origin,
        changes: Vec<Cause>,
    ) -> Cause {
        let count = match changes.len() {
            0 => "as it was made".to_string(),
            1 => "after 1 change".to_string(),
            count => format!("after {count} changes"),
        };
        let text = format!("{}.{field} is {}, {count}", state[entity].id, state.code(value));
        let fact = Fact::History { entity: state.id_of(entity), field: field.into(), value: state.json(value) };
        Cause::new(CauseKind::Change, fact, text, Some(origin), changes)
    }
}

/// A step has a span to link to, but its line of text names no place.
fn span_of(record: &Record) -> Option<Span> {
    match record {
        Record::Step { origin, .. } => origin.as_ref().map(Origin::span),
        other => wording::origin(other).map(Origin::span),
    }
}

fn kind_of(record: &Record) -> CauseKind {
    match record {
        Record::Phase { .. } | Record::Step { .. } => CauseKind::Step,
        Record::Event { .. } => CauseKind::Event,
        Record::Hook { .. } => CauseKind::Hook,
        Record::Skipped { .. } => CauseKind::Skipped,
        Record::Value { .. } | Record::Base { .. } | Record::Bound { .. } => CauseKind::Value,
        Record::Field { .. } | Record::Moved { .. } => CauseKind::Change,
        Record::Die { .. } => CauseKind::Die,
        Record::Answer { .. } | Record::Edit { .. } => CauseKind::Input,
        Record::Said(_) => CauseKind::Said,
    }
}

/// A trace, and the state that it came to rest in, which has every entity that it names.
pub(crate) struct Account {
    pub trace: Trace,
    pub state: Rc<State>,
}

impl Account {
    /// A note, then its parent, and so on.
    fn lineage(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), |&inner| self.trace.notes[inner].parent)
    }

    fn effects(&self, noted: &Noted) -> Vec<String> {
        match &noted.record {
            Record::Skipped { why, .. } => vec![wording::skip(&self.state, why)],
            _ => noted.upshots.iter().map(|upshot| wording::upshot(&self.state, upshot)).collect(),
        }
    }

    fn cause(&self, noted: &Noted, asked: bool, children: Vec<Cause>) -> Cause {
        let (state, record) = (&*self.state, &noted.record);
        let (fact, text) = (Fact::of(state, record), wording::record(state, record));
        Cause {
            consequences: noted.upshots.iter().map(|upshot| Consequence::of(state, upshot)).collect(),
            effects: self.effects(noted),
            asked,
            span: span_of(record),
            ..Cause::new(kind_of(record), fact, text, wording::origin(record), children)
        }
    }

    /// The trees that hold the wanted notes. Phases in which nothing happened are left out.
    fn trees(&self, wanted: impl IntoIterator<Item = usize>, asked: Option<usize>) -> Vec<Cause> {
        let notes = &self.trace.notes;
        let mut kept = vec![false; notes.len()];
        for at in wanted {
            self.lineage(at).take_while(|&inner| !std::mem::replace(&mut kept[inner], true)).for_each(drop);
        }
        // Children come after their parents, so going backwards finishes each before it is needed.
        let mut children: Vec<Vec<Cause>> = vec![Vec::new(); notes.len()];
        let mut roots = Vec::new();
        for (at, noted) in notes.iter().enumerate().rev().filter(|(at, _)| kept[*at]) {
            let mut own = std::mem::take(&mut children[at]);
            own.reverse();
            let is_of_phase = matches!(
                noted.record,
                Record::Phase { .. } | Record::Step { .. } | Record::Event { sort: EventSort::Phase, .. }
            );
            let is_idle = is_of_phase && own.is_empty() && noted.upshots.is_empty();
            if !is_idle && self.lineage(at).nth(MAX_DEPTH).is_none() {
                let cause = self.cause(noted, asked == Some(at), own);
                noted.parent.map_or(&mut roots, |parent| &mut children[parent]).push(cause);
            }
        }
        roots.reverse();
        roots
    }

    /// All that is new in it.
    pub fn causes(&self) -> Vec<Cause> {
        self.trees(self.trace.fresh().map(|(at, _)| at), None)
    }

    /// A note's step as far as the end of the event or hook that it is in.
    pub fn leading_to(&self, at: usize) -> Vec<Cause> {
        let notes = &self.trace.notes;
        let root = self.lineage(at).last().unwrap_or(at);
        let holder = notes[at].parent.filter(|&parent| parent != root).unwrap_or(at);
        let inside = (at..notes.len()).take_while(|&later| self.lineage(later).any(|outer| outer == holder));
        self.trees((root..at).chain(inside), Some(at))
    }

    /// For each change to a field, or with `at` each move, what led to it.
    pub fn changes_of(&self, id: EntityId, name: &str) -> Vec<Vec<Cause>> {
        let own = self.trace.fresh().filter(|(_, noted)| match &noted.record {
            Record::Field { entity, field, .. } => *entity == id && field == name,
            Record::Moved { entity, is_secret, .. } => *entity == id && name == "at" && !is_secret,
            _ => false,
        });
        own.map(|(at, _)| self.trees([at], Some(at))).collect()
    }

    /// How the value that an edit read came about. The values that its conditions read come before it.
    pub fn last_value(&self) -> Vec<Cause> {
        let values = || self.trace.fresh().filter(|(_, noted)| matches!(noted.record, Record::Value { .. }));
        let edit = values().next().and_then(|(_, first)| first.parent);
        let own = values().rfind(|(_, noted)| noted.parent == edit).map(|(at, _)| at);
        let inside =
            self.trace.fresh().map(|(at, _)| at).filter(|&at| self.lineage(at).any(|outer| Some(outer) == own));
        let mut trees = self.trees(inside, None);
        while let Some(outer) = trees.pop_if(|tree| tree.kind != CauseKind::Value) {
            trees = outer.children;
        }
        trees
    }

    pub fn traced(&self) -> Vec<Traced> {
        let counts = |at: usize| matches!(self.trace.notes[at].record, Record::Event { .. } | Record::Hook { .. });
        let line = |(at, noted): (usize, &Noted)| {
            let (mut text, effects) = (wording::record(&self.state, &noted.record), self.effects(noted));
            if !effects.is_empty() {
                text += &format!(" => {}", effects.join(", "));
            }
            Traced { depth: self.lineage(at).skip(1).take(MAX_DEPTH).filter(|&outer| counts(outer)).count(), text }
        };
        self.trace.fresh().filter(|(at, _)| counts(*at)).map(line).collect()
    }
}
