//! What an observer is told: typed records, which make a tree of causes. Words are made from them elsewhere.

use std::rc::Rc;

use super::{Secrecy, Vm, World};
use crate::fault::Origin;
use crate::lua::fail;
use crate::model::{Audience, Data, EntityId, Name};
use crate::rules::{EventSort, HookTag, Limit, Operation};

/// The most that one input may record, and write to the log.
const MAX_BYTES: usize = 32 << 20;
const MAX_SAID: usize = 256 << 10;

/// One thing that happened. It refers to no book, and so outlives a reload.
#[derive(Clone, Debug)]
pub(crate) enum Record {
    Phase {
        phase: Name,
        actor: Option<EntityId>,
        is_end: bool,
        origin: Origin,
    },
    Step {
        name: Name,
        args: Vec<Data>,
        origin: Option<Origin>,
    },
    /// With the fields that differ from their defaults. It has an origin if a pack resolves it.
    Event {
        name: Name,
        sort: EventSort,
        fields: Vec<(Name, Data)>,
        origin: Option<Origin>,
    },
    Hook {
        hook: Rc<HookTag>,
        owner: EntityId,
    },
    Skipped {
        hook: Rc<HookTag>,
        owner: EntityId,
        why: Skip,
    },
    Value {
        name: Name,
        subject: Data,
    },
    Base {
        value: Data,
        origin: Origin,
    },
    /// A value was held to its `min` or `max`.
    Bound {
        operation: Operation,
        value: Data,
    },
    Field {
        entity: EntityId,
        field: Name,
        from: Data,
        to: Data,
    },
    /// It is secret only in a viewer's copy of the trace, where the card is not to be named.
    Moved {
        entity: EntityId,
        from: Option<EntityId>,
        to: Option<EntityId>,
        is_destroyed: bool,
        is_secret: bool,
    },
    Die {
        die: Name,
        face: Data,
        is_forced: bool,
    },
    /// `who` comes with the name that it had then. `about` has the entities that the option names.
    Answer {
        who: Option<(EntityId, String)>,
        option: String,
        about: Vec<EntityId>,
        prompt: Option<String>,
    },
    Edit {
        code: String,
    },
    Said(String),
}

/// What stopped a hook that listened.
#[derive(Clone, Debug)]
pub(crate) enum Skip {
    Disabled,
    Declined,
    /// Its owner left play while the event was resolved.
    LeftPlay,
    Limit(Limit),
    /// With the script's reason.
    Condition(Option<String>),
    NotOwner(Name),
    NotHolder(Name),
    NotOfSort(Name, Name),
    NotEqual(Name, Data),
}

/// What came of an event, a hook or a value.
#[derive(Clone, Debug)]
pub(crate) enum Upshot {
    /// With the rule's reason.
    Refused(Option<String>),
    Cancelled,
    Replaced,
    Edited {
        field: Name,
        from: Data,
        to: Data,
    },
    Applied {
        operation: Operation,
        amount: Data,
        result: Data,
    },
    Result(Data),
}

/// A record in its tree.
#[derive(Clone, Debug)]
pub(crate) struct Noted {
    pub parent: Option<usize>,
    pub record: Record,
    pub upshots: Vec<Upshot>,
    pub secrecy: Option<Box<Secrecy>>,
}

/// The observer: all that was recorded during one input, parents before their children.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    pub notes: Vec<Noted>,
    /// Earlier notes repeat what an earlier input did in the same step.
    pub fresh_from: usize,
    pub(super) open: Vec<usize>,
    pub bytes: usize,
    /// How many of them are the log's, which is kept for good.
    said: usize,
    /// Who may know the next event, if it is a secret action.
    pub(super) next_event: Audience,
    /// Who knows all that was named in the text that scripts have made since the last record.
    pub(super) of_reasons: Audience,
}

impl Record {
    /// About how many bytes it takes besides its own place.
    fn weight(&self) -> usize {
        match self {
            Record::Step { args, .. } => args.iter().map(|arg| size_of::<Data>() + arg.weight()).sum(),
            Record::Event { fields, .. } => fields.iter().map(|(_, data)| size_of::<Data>() + data.weight()).sum(),
            Record::Value { subject: data, .. } | Record::Base { value: data, .. } => data.weight(),
            Record::Field { from, to, .. } => from.weight() + to.weight(),
            Record::Skipped { why: Skip::Condition(Some(text)), .. } => text.len(),
            Record::Answer { prompt: Some(text), .. } | Record::Edit { code: text } | Record::Said(text) => text.len(),
            _ => 0,
        }
    }
}

impl Trace {
    pub fn fresh(&self) -> impl DoubleEndedIterator<Item = (usize, &Noted)> {
        self.notes.iter().enumerate().skip(self.fresh_from)
    }

    /// The new sentences of the log, each with its place among the notes.
    pub fn said(&self) -> impl Iterator<Item = (usize, &str)> {
        self.fresh().filter_map(|(at, noted)| match &noted.record {
            Record::Said(text) => Some((at, text.as_str())),
            _ => None,
        })
    }

    /// The records that are open, outermost first.
    pub(super) fn stack(&self) -> Vec<Record> {
        self.open.iter().map(|&at| self.notes[at].record.clone()).collect()
    }

    /// Where a policy answers, the limits count from each answer, and what is over is forgotten.
    pub(super) fn begin_input(&mut self) {
        (self.bytes, self.said) = (0, 0);
        if self.open.is_empty() {
            self.notes.clear();
        }
    }

    fn add(
        &mut self,
        world: World,
        (record, secrecy): (Record, Option<Box<Secrecy>>),
        stays_open: bool,
    ) -> mlua::Result<()> {
        // The limit is on text, so that it does not depend on how large a record is in memory.
        self.bytes += record.weight() + 128;
        if let Record::Said(text) = &record {
            self.said += text.len() + 1;
        }
        if self.said > MAX_SAID {
            return Err(fail(format!(
                "one input wrote over {} KB to the log; is there an endless loop?",
                MAX_SAID >> 10
            )));
        }
        if self.bytes > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            return Err(fail(format!("one input recorded over {limit} MB of events; is there an endless loop?")));
        }
        let (mut noted, of_reasons) = (
            Noted { parent: self.open.last().copied(), record, upshots: Vec::new(), secrecy },
            std::mem::take(&mut self.of_reasons),
        );
        noted.note_knowledge(world);
        let audience = match noted.record {
            Record::Event { .. } => std::mem::take(&mut self.next_event),
            Record::Skipped { why: Skip::Condition(Some(_)), .. } => of_reasons,
            _ => Audience::Public,
        };
        if !audience.is_public() {
            noted.secrecy().audience = audience;
        }
        self.notes.push(noted);
        if stays_open {
            self.open.push(self.notes.len() - 1);
        }
        Ok(())
    }
}

#[inline(always)]
pub(super) fn is_observed(vm: &Vm) -> bool {
    vm.mode.get().observed
}

#[inline(never)]
fn add(vm: &Vm, record: impl FnOnce() -> mlua::Result<Record>, stays_open: bool) -> mlua::Result<()> {
    let record = record()?;
    vm.read(|world| vm.trace.borrow_mut().add(world, (record, None), stays_open))
}

/// Like [`note`], for a record that comes with what is secret in it.
pub(super) fn note_secret(vm: &Vm, record: impl FnOnce() -> mlua::Result<(Record, Secrecy)>) -> mlua::Result<()> {
    if !is_observed(vm) {
        return Ok(());
    }
    let (record, secrecy) = record()?;
    let is_plain = secrecy.audience.is_public() && secrecy.names.is_empty();
    vm.read(|world| vm.trace.borrow_mut().add(world, (record, (!is_plain).then(|| secrecy.into())), false))
}

/// Tells the observer, if there is one. Otherwise the record is not even made.
#[inline(always)]
pub(super) fn note(vm: &Vm, record: impl FnOnce() -> mlua::Result<Record>) -> mlua::Result<()> {
    if is_observed(vm) { add(vm, record, false) } else { Ok(()) }
}

/// Notes a record that holds all that follows, until [`close`].
#[inline(always)]
pub(super) fn open(vm: &Vm, record: impl FnOnce() -> mlua::Result<Record>) -> mlua::Result<()> {
    if is_observed(vm) { add(vm, record, true) } else { Ok(()) }
}

/// Adds to the innermost open record.
#[inline(always)]
pub(super) fn upshot(vm: &Vm, upshot: impl FnOnce() -> Upshot) {
    if is_observed(vm) {
        let (upshot, trace) = (upshot(), &mut *vm.trace.borrow_mut());
        if let Upshot::Edited { from, to, .. } | Upshot::Applied { amount: from, result: to, .. } = &upshot {
            trace.bytes += from.weight() + to.weight();
        }
        if let Some(&at) = trace.open.last() {
            let (noted, of_reasons) = (&mut trace.notes[at], std::mem::take(&mut trace.of_reasons));
            if matches!(upshot, Upshot::Refused(Some(_))) && !of_reasons.is_public() {
                noted.secrecy().details = of_reasons;
            }
            vm.read(|world| noted.conclude(world, upshot));
        }
    }
}

#[inline(always)]
pub(super) fn close(vm: &Vm) {
    if is_observed(vm) {
        vm.trace.borrow_mut().open.pop();
    }
}

/// Notes that an entity is about to move, or to be destroyed.
#[inline]
pub(super) fn moved(vm: &Vm, entity: EntityId, to: Option<EntityId>, is_destroyed: bool) -> mlua::Result<()> {
    note(vm, || Ok(Record::Moved { entity, from: vm.state()[entity].at, to, is_destroyed, is_secret: false }))
}
