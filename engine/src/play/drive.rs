//! The loop that takes checkpoints and runs steps.

use std::cell::RefCell;
use std::rc::Rc;

use super::run::{Halt, Run};
use super::setup::{self, Seating};
use super::stop::{self, Debugger};
use super::vm::Mode;
use super::{Pause, Policy, Position, Record, Stops, Trace, Vm, WatchChange, sequencer};
use crate::fault::{Fault, Origin};
use crate::model::{Data, Name, State};

/// How many steps may follow each other with no decision between them.
const MAX_STEPS: u32 = 20_000;

/// How to run. Nothing but the first field has any bearing on what the rules do.
#[derive(Default)]
pub(crate) struct Drive<'a> {
    /// Start a game instead of going on from the position.
    pub start: Option<&'a Seating>,
    /// Record a trace, and heed `stops`.
    pub observed: bool,
    /// Count what happens, for a simulation.
    pub counted: bool,
    /// Nobody will ask for a position, so no checkpoint is taken.
    pub forgets: bool,
    /// Come to rest at the next choice of an action, without listing it.
    pub ends_at_action: bool,
    /// Come to rest as soon as the phase at this depth takes no more actions.
    pub ends_with_phase: Option<usize>,
    /// Come to rest just before a hidden tile is revealed, since what is on it cannot be dealt afresh.
    pub keeps_to_the_map: bool,
    /// Once the position has been reached, throws and draws go to [`Policy::chance`] instead of the game's streams.
    pub settles_chance: bool,
    pub stops: Stops,
    /// Go on past the position's cursor.
    pub resumes: bool,
    /// Record how every computed value comes about.
    pub explains: bool,
}

/// Where a run came to rest.
pub(crate) struct Reached {
    pub position: Position,
    /// The state as it stood at that moment, which may be in the middle of a step.
    pub state: Rc<State>,
    pub pause: Option<Pause>,
    pub trace: Trace,
    /// How many events the observer saw after the last input. At a stop, it is a place as [`Stops::after`] takes it.
    pub events: u32,
    /// The value of the last edit.
    pub result: Option<Data>,
    /// Watches that changed after the last event.
    pub watches: Vec<WatchChange>,
    /// Whether chance had a part.
    pub chanced: bool,
    /// Whether it came to rest for [`Drive::keeps_to_the_map`].
    pub met_the_unknown: bool,
    /// How many steps were completed.
    pub steps: u32,
}

pub(crate) enum Failure {
    /// The tape does not fit the rules, and why.
    Misfit(String),
    Fault(Box<Fault>),
    /// A script's error, with the records that were open and the state that they refer to.
    During(Box<(Fault, Vec<Record>, State)>),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        Failure::Fault(Box::new(fault))
    }
}

/// Runs from a position until the policy has no answer, or the game is over. Nothing outside the result changes.
pub(crate) fn drive(vm: &Vm, from: &Position, how: Drive, policy: Rc<RefCell<dyn Policy>>) -> Result<Reached, Failure> {
    let mode = Mode { observed: how.observed || from.names_events(), counted: how.counted, ..Mode::default() };
    let run = Run {
        checkpoint: (!how.forgets).then(|| from.checkpoint.clone()),
        tape: from.tape.clone(),
        picks: from.picks.clone(),
        policy: Some(policy),
        ends_at_action: how.ends_at_action,
        keeps_to_the_map: how.keeps_to_the_map,
        settles_chance: how.settles_chance,
        debugger: Debugger::new(how.stops, from.cursor, how.resumes, how.explains),
        ..Run::default()
    };
    let (reached, _) =
        vm.with_run(State::clone(&from.checkpoint), run, mode, || run_steps(vm, how.start, how.ends_with_phase));
    // This is too dear for each look-ahead, and a local that has been changed stays so until it is found.
    if how.observed || how.counted {
        check_locals(vm)?;
    }
    reached
}

/// Fails if a rule has changed a file-level local, which is put back.
pub(crate) fn check_locals(vm: &Vm) -> Result<(), Fault> {
    vm.host.budget.refuel();
    vm.exports.changed_local.call(()).map_err(|error| vm.host.fault(&error))
}

fn run_steps(vm: &Vm, start: Option<&Seating>, ends_with_phase: Option<usize>) -> Result<Reached, Failure> {
    if let Some(seating) = start {
        setup::set_up(vm, seating).map_err(|error| failure(vm, &error))?;
    }
    if vm.run.borrow().next_entry().is_none() && vm.run.borrow().debugger.cursor.is_none() {
        stop::changed_watches(vm);
    }
    let (takes_checkpoints, mut steps) = (vm.run.borrow().checkpoint.is_some(), 0);
    let pause = loop {
        if takes_checkpoints && (steps > 0 || start.is_some()) && sequencer::may_rest(vm) {
            let checkpoint = Rc::new(vm.state().clone());
            vm.run.borrow_mut().checkpoint = Some(checkpoint);
        }
        match sequencer::step(vm) {
            Ok(true) => {}
            Ok(false) => break None,
            Err(error) => {
                let halt = vm.run.borrow_mut().halt.take();
                match halt {
                    Some(Halt::Commit) => {}
                    Some(Halt::Rest) => break None,
                    Some(Halt::Pause(pause)) => break Some(pause),
                    Some(Halt::Misfit(why)) => return Err(Failure::Misfit(why)),
                    Some(Halt::Fault(fault)) => return Err(fault.into()),
                    None => return Err(failure(vm, &error)),
                }
            }
        }
        finish_step(vm)?;
        steps += 1;
        if ends_with_phase.is_some_and(|depth| !vm.state().is_acting_at(depth)) {
            break None;
        }
    };
    if vm.run.borrow().is_replaying() {
        return Err(Failure::Misfit("the step no longer asks for them".into()));
    }
    let watches = if pause.is_some() { Vec::new() } else { stop::changed_watches(vm) };
    let run = &mut *vm.run.borrow_mut();
    let events = run.debugger.fresh + if pause.is_some() { run.debugger.hooks } else { 0 };
    let position = Position {
        checkpoint: run.checkpoint.take().unwrap_or_default(),
        tape: std::mem::take(&mut run.tape),
        picks: std::mem::take(&mut run.picks),
        cursor: pause.is_some().then_some(run.debugger.entered + run.debugger.hooks),
    };
    let (state, trace, result) = (Rc::new(vm.state.take()), vm.trace.take(), run.result.take());
    Ok(Reached {
        position,
        state,
        pause,
        trace,
        events,
        result,
        watches,
        chanced: run.chanced || run.met_the_unknown,
        met_the_unknown: run.met_the_unknown,
        steps,
    })
}

#[inline]
fn finish_step(vm: &Vm) -> Result<(), Failure> {
    let run = &mut *vm.run.borrow_mut();
    if run.is_replaying() {
        return Err(Failure::Misfit("the step no longer asks for them".into()));
    }
    if run.read > 0 {
        run.tape.clear();
        run.picks.clear();
        (run.read, run.editing) = (0, None);
    }
    if vm.mode.get().observed {
        run.debugger.end_step();
        vm.trace.borrow_mut().open.clear();
    }
    if !(run.open.is_empty() && run.batches.is_empty()) {
        run.open.clear();
        run.batches.clear();
    }
    run.interrupting = false;
    run.steps += 1;
    if run.steps > MAX_STEPS { Err(stuck(vm, run.step.as_ref()).into()) } else { Ok(()) }
}

fn origin_of_step<'a>(vm: &'a Vm, step: &Name) -> Option<&'a Origin> {
    let mut specs = vm.book.specs.iter().filter(|spec| spec.what == "step" || spec.what == "phase");
    specs.find(|spec| spec.id == *step).map(|spec| &spec.origin)
}

#[cold]
fn stuck(vm: &Vm, step: Option<&Name>) -> Fault {
    let name = step.map_or("", Name::as_str);
    let why = format!("the game is stuck: {MAX_STEPS} steps have run with no decision, the last in `{name}`");
    match step.and_then(|step| origin_of_step(vm, step)) {
        Some(origin) => origin.fault(why),
        None => Fault::new(why),
    }
}

/// The declaration of the innermost rule that was running, since a tail call leaves no frame of the script that made it.
fn running_rule(vm: &Vm) -> Option<&Origin> {
    let run = vm.run.borrow();
    let innermost = run.open.iter().skip(run.editing.unwrap_or(0)).rfind(|open| open.is_under_way());
    let innermost = innermost.map(|open| match open.running {
        Some(listener) => &vm.book.hooks[listener.hook].tag.origin,
        None => &vm.book.events[open.event].origin,
    });
    let step = run.step.as_ref().filter(|_| run.editing.is_none()).and_then(|step| origin_of_step(vm, step));
    innermost.into_iter().chain(step).find(|origin| !origin.is_in_kernel())
}

/// A script's error, with what led to it.
fn failure(vm: &Vm, error: &mlua::Error) -> Failure {
    let halt = vm.run.borrow_mut().halt.take();
    let mut fault = match halt {
        Some(Halt::Fault(fault)) => return fault.into(),
        Some(_) => Fault::new("an `init` cannot ask a question or end the game while the game is being set up"),
        None => vm.host.fault(error),
    };
    if let (None, Some(origin)) = (&fault.file, running_rule(vm)) {
        fault = origin.fault(fault.complaint());
    }
    // What the script held is garbage now, and must not count against the next one.
    vm.forget_tables();
    let _ = vm.host.lua.gc_collect();
    Failure::During(Box::new((fault, vm.trace.borrow().stack(), vm.state.take())))
}
