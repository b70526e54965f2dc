//! The order of play: a stack of open phases, advanced one small step at a time.

use super::condition::{holds, with_args};
use super::run::Halt;
use super::timers::{self, expire};
use super::{Record, Vm, action, edit, event, record};
use crate::fault::Complaint;
use crate::lua::{Plain, fail};
use crate::model::{Data, EntityId, Frame, Name, Outcome, Stage, Timer};
use crate::rules::Phase;

/// How many phases may be open inside each other.
const MAX_FRAMES: usize = 100;
/// How many steps may be queued, and how large the arguments of each may be.
const MAX_QUEUED: usize = 10_000;
const MAX_ARGUMENTS: usize = 4096;

#[inline]
fn frame<T>(vm: &Vm, work: impl FnOnce(&mut Frame) -> T) -> mlua::Result<T> {
    vm.state.borrow_mut().frames.last_mut().map(work).ok_or_else(|| fail("no phase is open"))
}

#[inline]
fn set_stage(vm: &Vm, stage: Stage) -> mlua::Result<()> {
    frame(vm, |frame| frame.stage = stage)
}

fn push_frame(vm: &Vm, frame: Frame) -> mlua::Result<()> {
    let mut state = vm.write()?;
    if state.frames.len() >= MAX_FRAMES {
        return Err(fail(format!("phases are open {MAX_FRAMES} deep; is `{}` a part of itself?", frame.phase)));
    }
    state.frames.push(frame);
    Ok(())
}

/// Whether the next step could come to rest, and so needs a checkpoint. The others run no script that can ask.
pub(super) fn may_rest(vm: &Vm) -> bool {
    let state = vm.state();
    let is_plain = |frame: &Frame| {
        frame.later.is_empty() && matches!(frame.stage, Stage::Gather | Stage::Parts(_) | Stage::Repeat)
    };
    state.outcome.is_some() || !state.frames.last().is_some_and(is_plain)
}

/// Runs one step. Returns false if there is nothing left to run.
pub(super) fn step(vm: &Vm) -> mlua::Result<bool> {
    let state = vm.state();
    let Some(top) = state.frames.last().filter(|_| state.outcome.is_none()) else {
        drop(state);
        return edit::replay(vm, None);
    };
    let gone = || fail(format!("the phase `{}` is gone from the rules", top.phase));
    let phase = vm.book.phases.get(&top.phase).ok_or_else(gone)?;
    let (stage, has_queued) = (top.stage.clone(), !top.later.is_empty());
    drop(state);
    name_step(vm, &phase.id);
    let actor = || vm.state().active();
    match stage {
        _ if has_queued => run_queued(vm)?,
        Stage::Gather => gather(vm, phase)?,
        Stage::Start => start(vm, phase)?,
        Stage::Act if edit::replay(vm, None)? => {}
        Stage::Act => match &phase.done {
            Some(done) if holds(vm, done, &[Plain::maybe(actor())])? => set_stage(vm, Stage::Parts(None))?,
            _ => action::act(vm, phase, actor())?,
        },
        Stage::Parts(last) => next_part(vm, phase, last)?,
        Stage::End if ends_unnoticed(vm, phase) => repeat(vm, phase)?,
        Stage::End => {
            set_stage(vm, Stage::Expire)?;
            note_phase(vm, phase, actor(), true)?;
            phase_event(vm, phase.end_event, actor())?;
        }
        Stage::Expire => {
            note_phase(vm, phase, actor(), true)?;
            expire(vm, |timer| timer.phase == phase.id && timer.running)?;
            set_stage(vm, Stage::Repeat)?;
        }
        Stage::Repeat => repeat(vm, phase)?,
    }
    Ok(true)
}

#[inline]
fn name_step(vm: &Vm, name: &Name) {
    let step = &mut vm.run.borrow_mut().step;
    if step.as_ref() != Some(name) {
        *step = Some(name.clone());
    }
}

fn next_part(vm: &Vm, phase: &Phase, last: Option<Name>) -> mlua::Result<()> {
    let after = |last: Name| {
        let at = phase.parts.iter().position(|part| *part == last);
        at.map(|at| at + 1).ok_or_else(|| fail(format!("the phase `{}` no longer has the part `{last}`", phase.id)))
    };
    match phase.parts.get(last.map_or(Ok(0), after)?) {
        Some(part) => {
            set_stage(vm, Stage::Parts(Some(part.clone())))?;
            push_frame(vm, Frame::new(part))
        }
        None if ends_unnoticed(vm, phase) => repeat(vm, phase),
        None => set_stage(vm, Stage::End),
    }
}

/// Whether nobody hears a phase's end and no effect waits for it, so that its last two stages would do nothing.
#[inline(always)]
fn ends_unnoticed(vm: &Vm, phase: &Phase) -> bool {
    !event::is_heard(vm, phase.end_event) && vm.state().timers.is_empty()
}

#[inline(always)]
fn note_phase(vm: &Vm, phase: &Phase, actor: Option<EntityId>, is_end: bool) -> mlua::Result<()> {
    record::open(vm, || Ok(Record::Phase { phase: phase.id.clone(), actor, is_end, origin: phase.origin.clone() }))
}

/// Raises the start or the end of a phase. Returns whether a hook cancelled it.
#[inline(always)]
fn phase_event(vm: &Vm, ix: usize, actor: Option<EntityId>) -> mlua::Result<bool> {
    if event::is_heard(vm, ix) { event::raise_for(vm, ix, &vm.book.names.actor, actor) } else { Ok(false) }
}

fn gather(vm: &Vm, phase: &Phase) -> mlua::Result<()> {
    let Some(each) = &phase.each else {
        return set_stage(vm, Stage::Start);
    };
    frame(vm, |frame| frame.actor = None)?;
    let outer = vm.state().active();
    let actors = action::members(vm, each, outer)?;
    timers::note_actors(vm, phase, &actors)?;
    frame(vm, |frame| {
        frame.last |= actors.is_empty();
        (frame.stage, frame.queue) = (if actors.is_empty() { Stage::Repeat } else { Stage::Start }, actors);
    })
}

fn start(vm: &Vm, phase: &Phase) -> mlua::Result<()> {
    let own = frame(vm, |frame| {
        let next = (!frame.queue.is_empty()).then(|| frame.queue.remove(0));
        frame.actor = next.or(frame.actor.filter(|_| phase.each.is_none()));
        frame.stage = if phase.actions { Stage::Act } else { Stage::Parts(None) };
        next
    })?;
    if phase.each.is_some() && own.is_none() {
        return set_stage(vm, Stage::Repeat);
    }
    let actor = vm.state().active();
    note_phase(vm, phase, actor, false)?;
    // A phase that is skipped still uses up the effects that were waiting for this actor's.
    let own_timer = |timer: &Timer| timer.phase == phase.id && timer.whose.is_some() && timer.whose == actor;
    if let Some(when) = &phase.when
        && !holds(vm, when, &[Plain::maybe(actor)])?
    {
        frame(vm, |frame| (frame.stage, frame.last) = (Stage::Repeat, frame.last || phase.each.is_none()))?;
        return expire(vm, own_timer);
    }
    let started = {
        let mut state = vm.write()?;
        state.uses.retain(|uses| uses.phase != phase.id);
        timers::start_run(&mut state, phase, actor)
    };
    if phase_event(vm, phase.start_event, actor)? {
        set_stage(vm, Stage::Repeat)?;
        vm.write()?
            .timers
            .iter_mut()
            .filter(|timer| started.contains(&timer.entity))
            .for_each(|timer| timer.running = false);
        // What a hook has begun for this run ends with it, unless the same phase is open further out.
        let is_only_run = vm.state().frames.iter().filter(|frame| frame.phase == phase.id).count() == 1;
        return expire(vm, |timer| own_timer(timer) || (is_only_run && timer.running && timer.phase == phase.id));
    }
    let mut state = vm.write()?;
    state.turns = state.turns.saturating_add(u32::from(own.is_some()));
    let ended = state.frames.last().is_none_or(|frame| frame.stage == Stage::End);
    drop(state);
    match &phase.run {
        Some(run) if !ended => run.run(&vm.host, &[Plain::maybe(actor)]),
        _ => Ok(()),
    }
}

#[inline(always)]
fn repeat(vm: &Vm, phase: &Phase) -> mlua::Result<()> {
    let (more, last) = frame(vm, |frame| (!frame.queue.is_empty(), frame.last))?;
    if more && !last {
        return set_stage(vm, Stage::Start);
    }
    if phase.repeats && !last {
        return set_stage(vm, Stage::Gather);
    }
    let mut state = vm.write()?;
    if let Some(successor) = state.frames.pop().and_then(|frame| frame.successor) {
        if let Some(new) = vm.book.phases.get(&successor).filter(|_| !state.timers.is_empty()) {
            timers::hand_over(&vm.book, &mut state, phase, new);
        }
        state.frames.push(Frame::new(&successor));
    }
    if state.frames.is_empty() {
        return Err(fail(format!(
            "the phase `{}` ({}) is over, but no rule has called `finish`",
            phase.id, phase.origin
        )));
    }
    Ok(())
}

fn run_queued(vm: &Vm) -> mlua::Result<()> {
    let (name, args) = frame(vm, |frame| frame.later.remove(0))?;
    if let Some(phase) = vm.book.phases.get(&name) {
        return push_frame(
            vm,
            match args.first().and_then(Data::as_entity) {
                Some(actor) if phase.each.is_some() => {
                    Frame { stage: Stage::Start, queue: vec![actor], last: true, ..Frame::new(&name) }
                }
                actor => Frame { actor, ..Frame::new(&name) },
            },
        );
    }
    name_step(vm, &name);
    let step = vm.book.steps.get(&name);
    let origin = || step.map(|(_, origin)| origin.clone());
    record::open(vm, || Ok(Record::Step { name: name.clone(), args: args.clone(), origin: origin() }))?;
    match step {
        Some((run, _)) => with_args(vm, &[], &args, |args| run.run(&vm.host, args)),
        None => Ok(()),
    }
}

/// Queues a named step, or a whole phase, to run when the present step is over.
pub(super) fn later(vm: &Vm, name: &str, args: Vec<Data>) -> mlua::Result<()> {
    vm.impure("queue a step")?;
    let known = || vm.book.steps.keys().chain(vm.book.phases.keys());
    let found = known().find(|known| known.as_str() == name);
    let name = found.ok_or_else(|| fail(Complaint::unknown("step or phase", name, known())))?.clone();
    if args.iter().map(|arg| 24 + arg.weight()).sum::<usize>() > MAX_ARGUMENTS {
        return Err(fail(format!(
            "the arguments of a step may take at most {MAX_ARGUMENTS} bytes; store the rest in a field"
        )));
    }
    if vm.state().frames.iter().map(|frame| frame.later.len()).sum::<usize>() >= MAX_QUEUED {
        return Err(fail(format!("at most {MAX_QUEUED} steps may be queued")));
    }
    // A phase that has been told to end takes no more steps.
    frame(vm, |frame| frame.later.extend((frame.stage != Stage::End).then_some((name, args))))
}

/// The innermost open frame of a phase.
pub(super) fn frame_of(vm: &Vm, Phase { id, .. }: &Phase) -> mlua::Result<usize> {
    let found = vm.state().frames.iter().rposition(|frame| frame.phase == *id);
    found.ok_or_else(|| fail(format!("the phase `{id}` is not under way")))
}

/// Ends a phase and all inside it, once the present step is over. Their queued steps are dropped.
pub(super) fn end_phase(vm: &Vm, phase: &Phase) -> mlua::Result<usize> {
    let target = frame_of(vm, phase)?;
    vm.write()?.end_frame(target);
    Ok(target)
}

/// Ends a phase in the middle of the present step. The phases inside it raise no `end of` event.
pub(super) fn abort_phase(vm: &Vm, phase: &Phase) -> mlua::Result<()> {
    let target = end_phase(vm, phase)?;
    for inner in vm.write()?.frames[target + 1..].iter_mut().filter(|inner| inner.stage == Stage::End) {
        inner.stage = Stage::Expire;
    }
    Err(vm.halt(Halt::Commit))
}

/// Ends a phase for good, and has another take its place.
pub(super) fn switch_phase(vm: &Vm, old: &Phase, new: &Phase) -> mlua::Result<()> {
    let target = end_phase(vm, old)?;
    let frame = &mut vm.write()?.frames[target];
    (frame.last, frame.successor) = (true, Some(new.id.clone()));
    Ok(())
}

/// Ends the game at once. The first call stands, since it unwinds the step.
pub(super) fn finish(vm: &Vm, outcome: Outcome) -> mlua::Result<()> {
    vm.write()?.outcome.get_or_insert(outcome);
    Err(vm.halt(Halt::Commit))
}
