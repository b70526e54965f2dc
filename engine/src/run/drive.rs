//! The loop that takes checkpoints and runs steps, and the tape that it replays.

use std::rc::Rc;

use mlua::{Function, Table, Value};

use super::setup::Seating;
use super::stop::Watching;
use super::{CauseKind, Decision, Entry, Halt, Policy, Position, Run, Setup, Stop, Stops, Trace};
use crate::data::Data;
use crate::error::{Error, Fault};
use crate::name::Name;
use crate::script::Vm;
use crate::script::convert::to_shown;
use crate::script::ticks::{self, Author};
use crate::source::Origin;
use crate::state::State;

/// How many steps may follow each other with no decision between them.
const MAX_STEPS: u32 = 20_000;

/// How to run.
#[derive(Default)]
pub(crate) struct Drive<'a> {
    /// Keep the log and the causes, and check for state hidden in Lua.
    pub verbose: bool,
    /// Start a game instead of going on from the position.
    pub setup: Option<(&'a Setup, &'a Seating)>,
    /// Answers once the tape has run out. Checkpoints are then taken only if it looks ahead.
    pub policy: Option<Box<dyn Policy>>,
    /// Count what happens, for a simulation.
    pub counting: bool,
    pub stops: Stops,
    /// Go on past the position's cursor.
    pub resume: bool,
    /// Record how every computed value comes about.
    pub explain: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Waiting {
    Decision(Decision),
    Stop(Stop),
    Nothing,
}

/// Where a run came to rest.
pub(crate) struct Reached {
    pub position: Position,
    /// The state as it stood at that moment, which may be in the middle of a step.
    pub state: Rc<State>,
    pub waiting: Waiting,
    pub trace: Trace,
    /// How many events happened after the last input.
    pub events: u32,
    /// The value of the last edit.
    pub result: Option<Data>,
    /// Watches that changed after the last event.
    pub notices: Vec<String>,
    /// Whether chance had a part.
    pub chanced: bool,
    /// How many steps were completed.
    pub steps: u32,
}

pub(crate) enum Failure {
    /// The tape does not fit the rules, and why.
    Misfit(String),
    Fault(Fault),
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Error {
        match failure {
            Failure::Misfit(why) => Error::Refused(format!("the answers so far no longer fit: {why}")),
            Failure::Fault(fault) => fault.into(),
        }
    }
}

impl<'a> Vm<'a> {
    fn origin_of_step(self, step: Name) -> Option<&'a Origin> {
        let mut specs = self.book.specs.iter().filter(|spec| spec.what == "step" || spec.what == "phase");
        specs.find(|spec| spec.id == step).map(|spec| &spec.origin)
    }

    /// Runs from a position until the game needs an input. Nothing outside the result changes.
    pub fn drive(self, from: &Position, drive: Drive) -> Result<Reached, Failure> {
        // A tape names events and the rules that asked, which only a verbose run keeps track of.
        let counted = from.cursor.is_some() || !from.tape.is_empty();
        let checkpoints = drive.policy.as_ref().is_none_or(|policy| policy.looks_ahead());
        let stops = Watching {
            stops: drive.stops,
            cursor: from.cursor,
            resume: drive.resume,
            explaining: drive.explain,
            ..Watching::default()
        };
        let run = Run { tape: from.tape.clone(), policy: drive.policy, stops, ..Run::default() };
        self.enter_state(State::clone(&from.checkpoint), run, drive.verbose || counted)
            .map_err(|e| self.failure(&e))?;
        self.kernel.counting.set(drive.counting);
        self.kernel.run.borrow_mut().checkpoint = Some(from.checkpoint.clone());
        let reached = self.run_steps(drive.setup, checkpoints);
        self.kernel.counting.set(false);
        self.kernel.run.take();
        let hidden = if drive.verbose || drive.counting { self.changed_local() } else { None };
        hidden.map_or(reached, |fault| Err(Failure::Fault(fault)))
    }

    fn enter_state(self, state: State, run: Run, verbose: bool) -> mlua::Result<()> {
        self.kernel.state.replace(state);
        self.kernel.run.replace(run);
        self.kernel.trace.take();
        self.kernel.pure.set(false);
        self.kernel.refuel();
        self.exports.set_open.call::<()>(())?;
        self.set_verbose(verbose)
    }

    /// Runs code that only looks at a state.
    pub fn inspect<T>(self, state: &State, look: impl FnOnce() -> mlua::Result<T>) -> Result<T, Error> {
        self.amend(state, || self.pure(look)).map(|(result, _)| result)
    }

    /// Runs code on a copy of a state, outside any step.
    pub fn amend<T>(self, state: &State, work: impl FnOnce() -> mlua::Result<T>) -> Result<(T, State), Error> {
        let result = self.enter_state(state.clone(), Run::default(), true).and_then(|()| work());
        Ok((result.map_err(|error| self.kernel.fault(&error))?, self.kernel.state.take()))
    }

    /// A file-level local that a rule has changed. It is put back.
    fn changed_local(self) -> Option<Fault> {
        self.kernel.refuel();
        self.exports.changed_local.call::<()>(()).err().map(|error| self.kernel.fault(&error))
    }

    fn run_steps(self, setup: Option<(&Setup, &Seating)>, checkpoints: bool) -> Result<Reached, Failure> {
        let mut steps = 0;
        let take_checkpoint = || self.kernel.run.borrow_mut().checkpoint = Some(Rc::new(self.state().clone()));
        if let Some((setup, seating)) = setup {
            self.set_up(setup, seating).map_err(|error| self.failure(&error))?;
            checkpoints.then(take_checkpoint);
        }
        if !self.has_entry() && self.kernel.run.borrow().stops.cursor.is_none() {
            self.changed_watches();
        }
        let waiting = loop {
            match self.step() {
                Ok(true) => {}
                Ok(false) => break Waiting::Nothing,
                Err(error) => {
                    let halt = self.kernel.run.borrow_mut().halt.take();
                    match halt {
                        Some(Halt::Commit) => self.exports.set_open.call(()).map_err(|error| self.failure(&error))?,
                        Some(Halt::Pause) => break Waiting::Nothing,
                        Some(Halt::Question(decision)) => break Waiting::Decision(decision),
                        Some(Halt::Stop(stop)) => break Waiting::Stop(stop),
                        Some(Halt::Misfit(why)) => return Err(Failure::Misfit(why)),
                        Some(Halt::Fault(fault)) => return Err(Failure::Fault(fault)),
                        None => return Err(self.failure(&error)),
                    }
                }
            }
            self.finish_step()?;
            steps += 1;
            checkpoints.then(take_checkpoint);
        };
        if self.has_entry() {
            return Err(Failure::Misfit("the step no longer asks for them".into()));
        }
        self.kernel.pure.set(false);
        let notices = if matches!(waiting, Waiting::Stop(_)) { Vec::new() } else { self.changed_watches() };
        let run = self.kernel.run.take();
        let cursor = matches!(waiting, Waiting::Stop(_)).then_some(run.stops.entered);
        let (state, trace) = (Rc::new(self.kernel.state.take()), self.kernel.trace.take());
        let position = Position { checkpoint: run.checkpoint.unwrap_or_default(), tape: run.tape, cursor };
        Ok(Reached {
            position,
            state,
            waiting,
            trace,
            events: run.stops.fresh,
            result: run.result,
            notices,
            chanced: run.chanced,
            steps,
        })
    }

    fn finish_step(self) -> Result<(), Failure> {
        let mut run = self.kernel.run.borrow_mut();
        // Only a verbose run has a tape, a cursor or a trace.
        if self.is_verbose() {
            if run.read < run.tape.len() {
                return Err(Failure::Misfit("the step no longer asks for them".into()));
            }
            run.tape.clear();
            (run.read, run.editing, run.stops.entered, run.stops.cursor, run.stops.muted) = (0, None, 0, None, false);
            self.kernel.trace.borrow_mut().close_all();
        }
        if !run.open.is_empty() {
            run.open.clear();
        }
        run.picked.clear();
        run.interrupting = false;
        run.steps += 1;
        if run.steps > MAX_STEPS {
            let step = run.step.map_or("", |name| name.as_str());
            let why = format!("the game is stuck: {MAX_STEPS} steps have run with no decision, the last in `{step}`");
            let origin = run.step.and_then(|step| self.origin_of_step(step));
            return Err(Failure::Fault(origin.map_or_else(|| Fault::new(&why), |origin| origin.fault(&why))));
        }
        Ok(())
    }

    /// A script's error, with the events that led to it.
    fn failure(self, error: &mlua::Error) -> Failure {
        let mut run = self.kernel.run.borrow_mut();
        let mut fault = match run.halt.take() {
            Some(Halt::Fault(fault)) => return Failure::Fault(fault),
            Some(_) => Fault::new("an `init` cannot ask a question or end the game while the game is being set up"),
            None => self.kernel.fault(error),
        };
        // A tail call leaves no frame of the script that made it.
        let innermost = run.open.iter().skip(run.editing.unwrap_or(0)).next_back().map(|open| match open.running {
            Some(listener) => &self.book.hooks[listener.hook].origin,
            None => &self.book.events[open.event].origin,
        });
        let step = run.step.filter(|_| run.editing.is_none()).and_then(|step| self.origin_of_step(step));
        let is_script = |origin: &&Origin| fault.file.is_none() && !origin.source.path().starts_with("kernel/");
        if let Some(origin) = innermost.filter(is_script).or(step.filter(is_script)) {
            fault = origin.fault(&fault.message);
        }
        drop(run);
        // What the script held is garbage now, and must not count against the next one.
        let _ = (self.exports.set_open.call::<()>(()), self.lua.gc_collect());
        let chain = self.chain_of_causes();
        fault.notes.extend(chain.iter().rev().take(12).map(|link| format!("during {link}")));
        fault.notes.extend((chain.len() > 12).then(|| format!("and {} more", chain.len() - 12)));
        Failure::Fault(fault)
    }

    #[inline(always)]
    pub(super) fn has_entry(self) -> bool {
        let run = self.kernel.run.borrow();
        run.read < run.tape.len()
    }

    pub(super) fn next_entry(self) -> Option<Entry> {
        let run = self.kernel.run.borrow();
        run.tape.get(run.read).cloned()
    }

    pub(super) fn consume_entry(self) {
        let mut run = self.kernel.run.borrow_mut();
        run.read += 1;
        if run.read == run.tape.len() {
            drop(run);
            self.begin_fresh();
        }
    }

    /// What came before this moment was a replay; what follows is new.
    pub(super) fn begin_fresh(self) {
        self.changed_watches();
        self.kernel.trace.borrow_mut().mark_fresh();
    }

    /// Compiles typed Lua as an expression if it is one, and otherwise as statements.
    pub fn compile(self, code: &str) -> mlua::Result<Function> {
        let load =
            |text: String| ticks::compile(self.lua, &text, "=prompt", Some(&self.exports.prompt), Author::Script);
        let lead = "local e = ...;";
        // The brackets prevent a tail call, which would leave an error to be blamed on the rule that is asking.
        let single = load(format!("{lead} return ({code}\n)"));
        single
            .or_else(|_| {
                load(format!("{lead} return {code}\n")).and_then(|_| load(format!("{lead} return {{ {code}\n}}")))
            })
            .or_else(|expression| {
                let unfinished =
                    |error: &mlua::Error| matches!(error, mlua::Error::SyntaxError { incomplete_input: true, .. });
                load(format!("{lead} {code}\n"))
                    .map_err(|statements| if unfinished(&expression) { expression } else { statements })
            })
    }

    /// Runs the tape's next entry if it is an edit that was typed here: at a decision, or at this event.
    #[inline(always)]
    pub(super) fn replay_edit(self, at: Option<(u32, &Table)>) -> mlua::Result<bool> {
        if self.has_entry() { self.replay_if_edit(at) } else { Ok(false) }
    }

    fn replay_if_edit(self, at: Option<(u32, &Table)>) -> mlua::Result<bool> {
        let code = match self.next_entry() {
            Some(Entry::Edit { code, event }) if event == at.map(|(number, _)| number) => code,
            _ => return Ok(false),
        };
        self.consume_entry();
        let muted = self.kernel.run.borrow().stops.muted;
        self.kernel.run.borrow_mut().stops.muted = muted || at.is_some();
        let open = self.kernel.run.borrow().open.len();
        let editing = self.kernel.run.borrow_mut().editing.replace(open);
        self.open_note(CauseKind::Input, |_| format!("lua {code}"))?;
        let result: Value = self.compile(&code)?.call(at.map(|(_, table)| table))?;
        self.close_note();
        let mut run = self.kernel.run.borrow_mut();
        (run.stops.muted, run.editing, run.result) = (muted, editing, Some(to_shown(&result)));
        Ok(true)
    }
}
