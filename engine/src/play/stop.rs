//! Stopping at an event: breakpoints, watches and stepping. All of it is the observer's doing.

use mlua::Value;

use super::run::Halt;
use super::{Record, Vm, edit, event};
use crate::lua::Raw;
use crate::lua::convert::to_shown;
use crate::model::Data;
use crate::rules::Event;

/// Stops the game just before an event.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breakpoint {
    /// The event's name, as a hook would give it.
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
        (self.entered, self.cursor, self.is_muted) = (0, None, false);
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

fn triggers(vm: &Vm, event: &Event, table: Raw) -> Vec<Trigger> {
    let (has_stepped, breakpoints) = {
        let debugger = &mut vm.run.borrow_mut().debugger;
        debugger.fresh += 1;
        (debugger.stops.after == Some(debugger.fresh), debugger.stops.breakpoints.clone())
    };
    let mut triggers: Vec<Trigger> = changed_watches(vm).into_iter().map(Trigger::Watch).collect();
    for breakpoint in breakpoints.into_iter().filter(|breakpoint| event.answers_to(&breakpoint.event)) {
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

/// Called just before each event. Replays the edits that were typed here, and stops if it should.
pub(super) fn at_event(vm: &Vm, event: &Event, table: Raw) -> mlua::Result<()> {
    let number = {
        let debugger = &mut vm.run.borrow_mut().debugger;
        if debugger.is_muted {
            return Ok(());
        }
        debugger.entered += 1;
        debugger.entered
    };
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
        None => triggers(vm, event, table),
    };
    if triggers.is_empty() {
        return Ok(());
    }
    let (event, stack) = (event::record_of(vm, event, table)?, vm.trace.borrow().stack());
    Err(vm.halt(Halt::Pause(Pause { event, triggers, stack })))
}
