//! The order of play: a stack of open phases, advanced one small step at a time.

use mlua::MultiValue;

use super::CauseKind;
use crate::book::{Phase, Span};
use crate::data::{Data, EntityId};
use crate::error::suggest;
use crate::name::Name;
use crate::script::convert::to_lua;
use crate::script::fast::Callee;
use crate::script::{Vm, fail};
use crate::state::{Frame, Outcome, Part, Stage, Timer};

/// How many phases may be open inside each other.
const MAX_FRAMES: usize = 100;
/// How many steps may be queued, and how large the arguments of each may be.
const MAX_QUEUED: usize = 10_000;
const MAX_ARGUMENTS: usize = 4096;

impl Frame {
    pub(super) fn new(phase: Name) -> Frame {
        Frame {
            phase,
            stage: Stage::Gather,
            actor: None,
            queue: Vec::new(),
            later: Vec::new(),
            last: false,
            successor: None,
        }
    }
}

impl crate::world::World<'_> {
    pub fn step_title(self, name: Name, args: &[Data]) -> String {
        args.iter().fold(name.to_string(), |text, arg| format!("{text} {}", self.code(arg)))
    }
}

impl Vm<'_> {
    #[inline]
    fn frame<T>(self, work: impl FnOnce(&mut Frame) -> T) -> mlua::Result<T> {
        self.kernel.state.borrow_mut().frames.last_mut().map(work).ok_or_else(|| fail("no phase is open"))
    }

    fn holds(self, condition: &Callee, actor: Option<EntityId>) -> mlua::Result<bool> {
        condition.try_test(self, actor, &[]).map_or_else(|| self.pure(|| condition.function.call(actor)), Ok)
    }

    #[inline]
    fn set_stage(self, stage: Stage) -> mlua::Result<()> {
        self.frame(|frame| frame.stage = stage)
    }

    fn push_frame(self, frame: Frame) -> mlua::Result<()> {
        let mut state = self.write()?;
        if state.frames.len() >= MAX_FRAMES {
            return Err(fail(format!("phases are open {MAX_FRAMES} deep; is `{}` a part of itself?", frame.phase)));
        }
        state.frames.push(frame);
        Ok(())
    }

    /// Runs one step. Returns false if there is nothing left to run.
    pub(super) fn step(self) -> mlua::Result<bool> {
        let top = {
            let state = self.state();
            state
                .frames
                .last()
                .filter(|_| state.outcome.is_none())
                .map(|frame| (frame.phase, frame.stage, frame.later.is_empty()))
        };
        let Some((id, stage, nothing_queued)) = top else {
            return self.replay_edit(None);
        };
        let phase =
            self.book.phases.get(&id).ok_or_else(|| fail(format!("the phase `{id}` is gone from the rules")))?;
        let actor = || self.state().active();
        self.kernel.run.borrow_mut().step = Some(id);
        match stage {
            _ if !nothing_queued => self.run_queued()?,
            Stage::Gather => self.gather(phase)?,
            Stage::Start => self.start(phase)?,
            Stage::Act if self.replay_edit(None)? => {}
            Stage::Act => match &phase.done {
                Some(done) if self.holds(done, actor())? => self.set_stage(Stage::Parts(None))?,
                _ => self.act(phase, actor())?,
            },
            Stage::Parts(last) => {
                let gone = |last: Name| fail(format!("the phase `{id}` no longer has the part `{last}`"));
                let next = last.map_or(Ok(0), |last| {
                    phase.parts.iter().position(|&p| p == last).map(|at| at + 1).ok_or_else(|| gone(last))
                })?;
                match phase.parts.get(next) {
                    Some(&part) => {
                        self.set_stage(Stage::Parts(Some(part))).and_then(|()| self.push_frame(Frame::new(part)))?
                    }
                    None if self.ends_quietly(phase) => self.repeat(phase)?,
                    None => self.set_stage(Stage::End)?,
                }
            }
            Stage::End if self.ends_quietly(phase) => self.repeat(phase)?,
            Stage::End => {
                self.set_stage(Stage::Expire)?;
                self.open_step("the end of ", phase, actor())?;
                self.phase_event(phase.end_event, actor())?;
            }
            Stage::Expire => {
                self.open_step("the end of ", phase, actor())?;
                self.expire(|timer| timer.phase == id && timer.running)?;
                self.set_stage(Stage::Repeat)?;
            }
            Stage::Repeat => self.repeat(phase)?,
        }
        Ok(true)
    }

    /// Whether no hook and no effect waits for a phase's end, so that its stages can be passed over.
    #[inline(always)]
    fn ends_quietly(self, phase: &Phase) -> bool {
        !self.is_heard(phase.end_event) && self.state().timers.is_empty()
    }

    #[inline(always)]
    fn open_step(self, lead: &str, phase: &Phase, actor: Option<EntityId>) -> mlua::Result<()> {
        if self.is_verbose() { self.note_step(lead, phase, actor) } else { Ok(()) }
    }

    fn note_step(self, lead: &str, phase: &Phase, actor: Option<EntityId>) -> mlua::Result<()> {
        self.open_note(CauseKind::Step, |world| {
            format!(
                "{lead}phase {}{}",
                phase.id,
                actor.map_or_else(String::new, |id| format!(" of {}", world.state[id].id))
            )
        })?;
        self.annotate(|node| node.place = Some(phase.origin.to_string()));
        Ok(())
    }

    /// Raises the start or the end of a phase. Returns whether a hook cancelled it.
    #[inline(always)]
    fn phase_event(self, event: usize, actor: Option<EntityId>) -> mlua::Result<bool> {
        if self.is_heard(event) { self.raise_phase_event(event, actor) } else { Ok(false) }
    }

    fn raise_phase_event(self, event: usize, actor: Option<EntityId>) -> mlua::Result<bool> {
        let table = self.raise(event, self.lua.create_table_from([("actor", actor)])?)?;
        Ok(self.book.events[event].is_cancelled(&table))
    }

    fn gather(self, phase: &Phase) -> mlua::Result<()> {
        let Some(each) = &phase.each else {
            return self.set_stage(Stage::Start);
        };
        self.frame(|frame| frame.actor = None)?;
        let outer = self.state().active();
        let actors = self.members(each, outer)?;
        self.frame(|frame| {
            frame.last |= actors.is_empty();
            (frame.stage, frame.queue) = (if actors.is_empty() { Stage::Repeat } else { Stage::Start }, actors);
        })
    }

    fn start(self, phase: &Phase) -> mlua::Result<()> {
        let own = self.frame(|frame| {
            let next = (!frame.queue.is_empty()).then(|| frame.queue.remove(0));
            frame.actor = next.or(frame.actor.filter(|_| phase.each.is_none()));
            frame.stage = if phase.actions { Stage::Act } else { Stage::Parts(None) };
            next
        })?;
        if phase.each.is_some() && own.is_none() {
            return self.set_stage(Stage::Repeat);
        }
        let actor = self.state().active();
        self.open_step("", phase, actor)?;
        // A phase that is skipped still uses up the effects that were waiting for this actor's.
        let own_timer = |timer: &Timer| timer.phase == phase.id && timer.whose.is_some() && timer.whose == actor;
        if let Some(when) = &phase.when
            && !self.holds(when, actor)?
        {
            self.frame(|frame| (frame.stage, frame.last) = (Stage::Repeat, frame.last || phase.each.is_none()))?;
            return self.expire(own_timer);
        }
        let mut started = Vec::new();
        {
            let mut state = self.write()?;
            state.uses.retain(|uses| uses.phase != phase.id);
            for timer in state
                .timers
                .iter_mut()
                .filter(|t| !t.running && t.phase == phase.id && (t.whose.is_none() || t.whose == actor))
            {
                timer.running = true;
                started.push(timer.entity);
            }
        }
        if self.phase_event(phase.start_event, actor)? {
            self.set_stage(Stage::Repeat)?;
            self.write()?
                .timers
                .iter_mut()
                .filter(|timer| started.contains(&timer.entity))
                .for_each(|timer| timer.running = false);
            return self.expire(own_timer);
        }
        let mut state = self.write()?;
        state.turns = state.turns.saturating_add(u32::from(own.is_some()));
        let ended = state.frames.last().is_none_or(|frame| frame.stage == Stage::End);
        drop(state);
        match &phase.run {
            Some(run) if !ended => run.call(self, actor, &[]),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn repeat(self, phase: &Phase) -> mlua::Result<()> {
        let (more, last, successor) = self.frame(|frame| (!frame.queue.is_empty(), frame.last, frame.successor))?;
        if more && !last {
            return self.set_stage(Stage::Start);
        }
        if phase.repeats && !last {
            return self.set_stage(Stage::Gather);
        }
        let mut state = self.write()?;
        state.frames.pop();
        state.frames.extend(successor.map(Frame::new));
        if state.frames.is_empty() {
            return Err(fail(format!(
                "the phase `{}` ({}) is over, but no rule has called `finish`",
                phase.id, phase.origin
            )));
        }
        Ok(())
    }

    fn run_queued(self) -> mlua::Result<()> {
        let (name, args) = self.frame(|frame| frame.later.remove(0))?;
        if let Some(phase) = self.book.phases.get(&name) {
            return self.push_frame(match args.first().and_then(Data::as_entity) {
                Some(actor) if phase.each.is_some() => {
                    Frame { stage: Stage::Start, queue: vec![actor], last: true, ..Frame::new(name) }
                }
                actor => Frame { actor, ..Frame::new(name) },
            });
        }
        self.kernel.run.borrow_mut().step = Some(name);
        self.open_note(CauseKind::Step, |world| format!("step {}", world.step_title(name, &args)))?;
        let args = args.iter().map(|arg| to_lua(self.lua, arg)).collect::<mlua::Result<MultiValue>>()?;
        self.book.steps.get(&name).map_or(Ok(()), |run| run.call(args))
    }

    /// Queues a named step, or a whole phase, to run when the present step is over.
    pub fn later(self, name: &str, args: Vec<Data>) -> mlua::Result<()> {
        self.impure("queue a step")?;
        let known = || self.book.steps.keys().chain(self.book.phases.keys());
        let found = known().find(|known| known.as_str() == name);
        let name =
            *found.ok_or_else(|| fail(format!("no step or phase is called `{name}`{}", suggest(name, known()))))?;
        if args.iter().map(|arg| 24 + arg.weight()).sum::<usize>() > MAX_ARGUMENTS {
            return Err(fail(format!(
                "the arguments of a step may take at most {MAX_ARGUMENTS} bytes; store the rest in a field"
            )));
        }
        if self.state().frames.iter().map(|frame| frame.later.len()).sum::<usize>() >= MAX_QUEUED {
            return Err(fail(format!("at most {MAX_QUEUED} steps may be queued")));
        }
        // A phase that has been told to end takes no more steps.
        self.frame(|frame| frame.later.extend((frame.stage != Stage::End).then_some((name, args))))
    }

    /// The innermost open frame of a phase.
    pub fn frame_of(self, name: &str) -> mlua::Result<usize> {
        let id = self.book.phase_named(name).map_err(fail)?.id;
        let found = self.state().frames.iter().rposition(|frame| frame.phase == id);
        found.ok_or_else(|| fail(format!("the phase `{id}` is not under way")))
    }

    /// Ends a phase and all inside it, once the present step is over. Their queued steps are dropped.
    pub fn end_phase(self, name: &str) -> mlua::Result<usize> {
        let target = self.frame_of(name)?;
        self.write()?.end_frame(target);
        Ok(target)
    }

    /// Ends a phase in the middle of the present step. The phases inside it raise no `end of` event.
    pub fn abort_phase(self, name: &str) -> mlua::Result<()> {
        let target = self.end_phase(name)?;
        for inner in self.write()?.frames[target + 1..].iter_mut().filter(|inner| inner.stage == Stage::End) {
            inner.stage = Stage::Expire;
        }
        Err(self.commit())
    }

    /// Ends a phase for good, and has another take its place.
    pub fn switch_phase(self, old: &str, new: &str) -> mlua::Result<()> {
        let successor = self.book.phase_named(new).map_err(fail)?.id;
        let target = self.end_phase(old)?;
        let frame = &mut self.write()?.frames[target];
        (frame.last, frame.successor) = (true, Some(successor));
        Ok(())
    }

    /// Ends the game at once. The first call stands, since it unwinds the step.
    pub fn finish(self, word: String, reason: Option<String>) -> mlua::Result<()> {
        self.write()?.outcome.get_or_insert(Outcome { word, reason });
        Err(self.commit())
    }

    /// Makes an entity in play expire at the end of a phase.
    pub fn start_timer(self, entity: EntityId, duration: &str, whose: Option<EntityId>) -> mlua::Result<()> {
        let (span, phase) = self.book.duration(duration).map_err(fail)?;
        if span == Span::This {
            self.frame_of(&phase)?;
        }
        let mut state = self.write()?;
        if !state[entity].in_play {
            return Err(fail(format!("`{}` is not in play, so it cannot last", state[entity].id)));
        }
        let player = || state.chain(entity).find(|holder| state.party.contains(holder));
        let holder = || state[entity].at.filter(|&at| at != EntityId::GAME && state[at].part == Part::None);
        let bearer = || player().or_else(holder).or(state.active());
        let whose = whose.or_else(bearer).filter(|_| span == Span::OwnNext);
        state.timers.retain(|timer| timer.entity != entity);
        state.timers.push(Timer { entity, phase, whose, running: span == Span::This });
        Ok(())
    }

    fn expire(self, due: impl Fn(&Timer) -> bool) -> mlua::Result<()> {
        loop {
            let Some(at) = self.state().timers.iter().position(&due) else { return Ok(()) };
            let entity = self.write()?.timers.remove(at).entity;
            if let Some(event) = self.book.events.iter().position(|event| event.name.as_str() == "expire") {
                self.raise(event, self.lua.create_table_from([("entity", entity)])?)?;
            }
        }
    }
}
