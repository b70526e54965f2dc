//! Stopping at an event: breakpoints, watches and stepping.

use mlua::{Table, Value};
use serde::Serialize;

use super::{CauseKind, Halt};
use crate::book::Event;
use crate::script::Vm;
use crate::script::convert::to_shown;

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

#[derive(Default)]
pub(super) struct Watching {
    pub stops: Stops,
    /// Events entered in this step.
    pub entered: u32,
    /// Events entered since the input.
    pub fresh: u32,
    /// The event at which the position stands, until it has been reached.
    pub cursor: Option<u32>,
    /// Go on past the cursor.
    pub resume: bool,
    /// The watches' last values.
    pub values: Vec<String>,
    /// An edit at a breakpoint is running, and its events do not count.
    pub muted: bool,
    /// Every computed value records how it came about.
    pub explaining: bool,
}

impl Vm<'_> {
    /// Evaluates typed Lua that may change nothing.
    fn observe(self, code: &str, event: Option<&Table>) -> Result<Value, String> {
        self.pure(|| self.compile(code)?.call(event)).map_err(|error| self.kernel.fault(&error).message)
    }

    /// Reads the watches again, and describes those that have changed.
    pub(super) fn changed_watches(self) -> Vec<String> {
        let watches = self.kernel.run.borrow().stops.stops.watches.clone();
        let read = |code: &String| match self.observe(code, None) {
            Ok(value) => self.read(|world| world.code(&to_shown(&value))),
            Err(why) => format!("({why})"),
        };
        let now: Vec<String> = watches.iter().map(read).collect();
        let before = std::mem::replace(&mut self.kernel.run.borrow_mut().stops.values, now.clone());
        let changes = watches.iter().zip(before.iter().zip(&now)).filter(|(_, (old, new))| old != new);
        changes.map(|(code, (old, new))| format!("watch {code}: {old} -> {new}")).collect()
    }

    fn reason_to_stop(self, event: &Event, table: &Table) -> Option<String> {
        let (stepped, breakpoints) = {
            let watching = &mut self.kernel.run.borrow_mut().stops;
            watching.fresh += 1;
            (watching.stops.after == Some(watching.fresh), watching.stops.breakpoints.clone())
        };
        let hit =
            |breakpoint: &Breakpoint| match breakpoint.condition.as_ref().map(|code| self.observe(code, Some(table))) {
                Some(Ok(Value::Nil | Value::Boolean(false))) => None,
                Some(Err(why)) => Some(format!("break {breakpoint}, whose condition failed: {why}")),
                _ => Some(format!("break {breakpoint}")),
            };
        let mut reasons = self.changed_watches();
        reasons.extend(breakpoints.iter().filter(|breakpoint| event.answers_to(&breakpoint.event)).filter_map(hit));
        reasons.extend((stepped && reasons.is_empty()).then(|| "step".to_string()));
        (!reasons.is_empty()).then(|| reasons.join("; "))
    }

    /// Called just before each event. Replays the edits that were typed here, and stops if it should.
    pub(super) fn at_event(self, event: &Event, table: &Table) -> mlua::Result<()> {
        let number = {
            let watching = &mut self.kernel.run.borrow_mut().stops;
            if watching.muted {
                return Ok(());
            }
            watching.entered += 1;
            watching.entered
        };
        let mut edited = false;
        while self.replay_edit(Some((number, table)))? {
            edited = true;
        }
        let (cursor, resume) = {
            let watching = &self.kernel.run.borrow().stops;
            (watching.cursor, watching.resume)
        };
        let reason = match cursor {
            _ if self.next_entry().is_some() => None,
            Some(cursor) if cursor != number => None,
            Some(_) if resume => {
                self.kernel.run.borrow_mut().stops.cursor = None;
                self.begin_fresh();
                None
            }
            Some(_) => Some("still".into()),
            None if edited => None,
            None => self.reason_to_stop(event, table),
        };
        let Some(reason) = reason else { return Ok(()) };
        let stack = self.chain_of_causes();
        Err(self.halt(Halt::Stop(Stop { event: self.read(|world| event.title(world, table)), reason, stack })))
    }

    /// The open steps, events and hooks, outermost first.
    pub(super) fn chain_of_causes(self) -> Vec<String> {
        let trace = self.kernel.trace.borrow();
        let line = |node: &super::trace::Node| match (&node.place, node.kind) {
            (Some(place), CauseKind::Hook) => format!("{} ({place})", node.text),
            _ => node.text.clone(),
        };
        trace.stack().map(line).collect()
    }
}
