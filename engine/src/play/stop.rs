//! Stopping at an event: breakpoints, watches and stepping. All of it is the observer's doing.

use std::rc::Rc;

use mlua::Value;

use super::run::Halt;
use super::{Record, Vm, edit, event};
use crate::lua::Raw;
use crate::lua::convert::to_shown;
use crate::model::{Data, EntityId};
use crate::rules::{Event, HookTag};

/// A place in a step is a count of events. Just before a hook, the hooks that have started since the last event are
/// counted too, in these units, so that the numbers of events stay those that saves have.
const HOOK: u32 = 1 << 24;

/// The events that are counted in a place.
pub(crate) fn events_in(place: u32) -> u32 {
    place % HOOK
}

/// Stops the game just before an event, or a hook.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breakpoint {
    /// The event's name, as a hook would give it; or else the name or the key of a hook.
    pub event: String,
    /// A Lua expression that must hold, in which `e` is the event.
    pub condition: Option<String>,
}

impl Breakpoint {
    /// Stops at an event, or only where a condition holds.
    pub fn new(event: &str, condition: Option<&str>) -> Breakpoint {
        Breakpoint { event: event.into(), condition: condition.map(Into::into) }
    }
}

impl std::fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.event)?;
        self.condition.as_ref().map_or(Ok(()), |condition| write!(f, " if {condition}"))
    }
}

/// Where a game stops. These belong to the debugger, and are no part of the position.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stops {
    /// Events to stop at.
    pub breakpoints: Vec<Breakpoint>,
    /// Lua expressions. The game stops at the first event after one has changed.
    pub watches: Vec<String>,
    /// Stop at this event, counted from 1, of the next input only.
    pub after: Option<u32>,
}

/// The value of a watch, or the message of its error.
pub(crate) type Reading = Result<Data, String>;

pub(crate) struct WatchChange {
    pub code: String,
    pub from: Reading,
    pub to: Reading,
}

/// What has stopped a game.
pub(crate) enum Trigger {
    Watch(WatchChange),
    /// With the message of its condition's error, if that failed.
    Breakpoint(Breakpoint, Option<String>),
    Step,
    /// It was stopped here before.
    Still,
}

/// A stop just before an event.
pub(crate) struct Pause {
    pub event: Record,
    pub triggers: Vec<Trigger>,
    /// What the event is inside, outermost first.
    pub stack: Vec<Record>,
}

#[derive(Default)]
pub(super) struct Debugger {
    stops: Stops,
    /// Events entered in this step.
    pub entered: u32,
    /// Events entered since the input.
    pub fresh: u32,
    /// Hooks started since the last event was entered, in units of [`HOOK`].
    pub hooks: u32,
    /// The event at which the position stands, until it has been reached.
    pub cursor: Option<u32>,
    /// Go on past the cursor.
    resumes: bool,
    /// The watches' last values.
    readings: Vec<Reading>,
    /// An edit at a breakpoint is running, and its events do not count.
    pub is_muted: bool,
    /// Every computed value records how it came about.
    pub explains: bool,
}

impl Debugger {
    pub fn new(stops: Stops, cursor: Option<u32>, resumes: bool, explains: bool) -> Debugger {
        Debugger { stops, cursor, resumes, explains, ..Debugger::default() }
    }

    pub fn end_step(&mut self) {
        (self.entered, self.hooks, self.cursor, self.is_muted) = (0, 0, None, false);
    }
}

/// Evaluates typed Lua that may change nothing.
fn evaluate(vm: &Vm, code: &str, event: Option<Raw>) -> Reading {
    let value = vm.pure(|| edit::compile(vm, code)?.call::<Value>(event.map(Raw::value).transpose()?));
    value.map(|value| to_shown(&value)).map_err(|error| vm.host.fault(&error).message)
}

/// Reads the watches again, and returns those that have changed.
pub(super) fn changed_watches(vm: &Vm) -> Vec<WatchChange> {
    let watches = vm.run.borrow().debugger.stops.watches.clone();
    let now: Vec<Reading> = watches.iter().map(|code| evaluate(vm, code, None)).collect();
    let before = std::mem::replace(&mut vm.run.borrow_mut().debugger.readings, now.clone());
    let all = watches.into_iter().zip(before).zip(now).map(|((code, from), to)| WatchChange { code, from, to });
    all.filter(|change| change.from != change.to).collect()
}

/// What came before this moment was a replay; what follows is new.
pub(super) fn begin_fresh(vm: &Vm) {
    changed_watches(vm);
    let trace = &mut *vm.trace.borrow_mut();
    trace.fresh_from = trace.notes.len();
}

/// What stops the game here, of some triggers and of the breakpoints that `is_meant` picks.
fn triggers(vm: &Vm, mut triggers: Vec<Trigger>, table: Raw, is_meant: impl Fn(&str) -> bool) -> Vec<Trigger> {
    let (has_stepped, breakpoints) = {
        let debugger = &vm.run.borrow().debugger;
        (
            debugger.stops.after == Some(debugger.fresh.saturating_add(debugger.hooks)),
            debugger.stops.breakpoints.clone(),
        )
    };
    for breakpoint in breakpoints.into_iter().filter(|breakpoint| is_meant(&breakpoint.event)) {
        match breakpoint.condition.as_ref().map(|code| evaluate(vm, code, Some(table))) {
            Some(Ok(verdict)) if !verdict.is_true() => {}
            reading => triggers.push(Trigger::Breakpoint(breakpoint, reading.and_then(Result::err))),
        }
    }
    if has_stepped && triggers.is_empty() {
        triggers.push(Trigger::Step);
    }
    triggers
}

/// Moves the count on, and returns the place that has been reached. There is none inside an edit at a stop.
fn count(vm: &Vm, advance: impl FnOnce(&mut Debugger) -> Option<()>) -> Option<u32> {
    let debugger = &mut vm.run.borrow_mut().debugger;
    if debugger.is_muted { None } else { advance(debugger).map(|()| debugger.entered.saturating_add(debugger.hooks)) }
}

/// Called just before each event.
pub(super) fn at_event(vm: &Vm, event: &Event, table: Raw) -> mlua::Result<()> {
    let entered = count(vm, |debugger| {
        (debugger.entered, debugger.hooks) = (debugger.entered + 1, 0);
        Some(())
    });
    let Some(place) = entered else { return Ok(()) };
    let fresh = || {
        vm.run.borrow_mut().debugger.fresh += 1;
        triggers(vm, changed_watches(vm).into_iter().map(Trigger::Watch).collect(), table, |name| {
            event.answers_to(name)
        })
    };
    at_place(vm, place, table, fresh, || event::record_of(vm, event, table))
}

/// Called just before a hook runs.
pub(super) fn at_hook(vm: &Vm, hook: &Rc<HookTag>, owner: EntityId, table: Raw) -> mlua::Result<()> {
    let Some(place) = count(vm, |debugger| debugger.hooks.checked_add(HOOK).map(|hooks| debugger.hooks = hooks)) else {
        return Ok(());
    };
    let is_meant =
        |name: &str| vm.book.event_named(name).is_err() && vm.book.keys_named(name).any(|key| *key == hook.key);
    at_place(
        vm,
        place,
        table,
        || triggers(vm, Vec::new(), table, is_meant),
        || Ok(Record::Hook { hook: hook.clone(), owner }),
    )
}

/// Replays the edits that were typed at a place, and stops there if it should. `fresh` is asked unless it is a replay.
fn at_place(
    vm: &Vm,
    number: u32,
    table: Raw,
    fresh: impl FnOnce() -> Vec<Trigger>,
    next: impl FnOnce() -> mlua::Result<Record>,
) -> mlua::Result<()> {
    let mut is_edited = false;
    while edit::replay(vm, Some((number, table)))? {
        is_edited = true;
    }
    let (cursor, resumes, is_replaying) = {
        let run = vm.run.borrow();
        (run.debugger.cursor, run.debugger.resumes, run.next_entry().is_some())
    };
    let triggers = match cursor {
        _ if is_replaying => return Ok(()),
        Some(cursor) if cursor != number => return Ok(()),
        Some(_) if resumes => {
            vm.run.borrow_mut().debugger.cursor = None;
            begin_fresh(vm);
            return Ok(());
        }
        Some(_) => vec![Trigger::Still],
        None if is_edited => return Ok(()),
        None => fresh(),
    };
    if triggers.is_empty() {
        return Ok(());
    }
    let (event, stack) = (next()?, vm.trace.borrow().stack());
    Err(vm.halt(Halt::Pause(Pause { event, triggers, stack })))
}
