//! Effects that last until the end of a phase. None may last for ever, so each has a way to end when its actor takes no
//! more turns, or its phase is played no more.

use super::sequencer::frame_of;
use super::{Vm, event};
use crate::lua::fail;
use crate::model::{EntityId, Name, Part, State, Timer};
use crate::rules::{Book, Lasting, Phase, Timing};

/// Makes an entity in play expire at the end of a phase.
pub(super) fn start_timer(vm: &Vm, entity: EntityId, duration: &str, whose: Option<EntityId>) -> mlua::Result<()> {
    let (lasting, phase) = vm.book.duration(duration).map_err(fail)?;
    if lasting == Lasting::This {
        frame_of(vm, phase)?;
    }
    let mut state = vm.write()?;
    if !state[entity].in_play {
        return Err(fail(format!("`{}` is not in play, so it cannot last", state[entity].id)));
    }
    let player = || state.chain(entity).find(|holder| state.party.contains(holder));
    let holder = || state[entity].at.filter(|&at| at != EntityId::GAME && state[at].part == Part::None);
    let bearer = || player().or_else(holder).or(state.active());
    let whose = whose.or_else(bearer).filter(|_| lasting == Lasting::OwnNext);
    state.timers.retain(|timer| timer.entity != entity);
    let running = lasting == Lasting::This;
    state.timers.push(Timer { entity, phase: phase.id.clone(), whose, running, passed_over: 0 });
    Ok(())
}

/// Whether an actor has left the game, or the table, so that no turn of its own is coming.
fn is_out(state: &State, actor: EntityId) -> bool {
    let is_expected = state.party.contains(&actor) || state.frames.iter().any(|frame| frame.queue.contains(&actor));
    state[actor].gone || !(state[actor].in_play || is_expected)
}

/// Sets running the timers that wait for this run of a phase, and returns their entities.
#[inline]
pub(super) fn start_run(state: &mut State, phase: &Phase, actor: Option<EntityId>) -> Vec<EntityId> {
    let mut started = Vec::new();
    for at in 0..state.timers.len() {
        let timer = &state.timers[at];
        let is_its_run =
            timer.whose.is_none_or(|whose| actor.is_none_or(|actor| actor == whose) || is_out(state, whose));
        if !timer.running && timer.phase == phase.id && is_its_run {
            started.push(timer.entity);
            state.timers[at].running = true;
        }
    }
    started
}

/// A phase, and those that are among its parts at any depth. `enters` says which parts count.
fn phases_within<'a>(book: &'a Book, outer: &'a Phase, enters: impl Fn(&Phase) -> bool) -> Vec<&'a Name> {
    let (mut found, mut next) = (vec![&outer.id], 0);
    while let Some(phase) = found.get(next).and_then(|id| book.phases.get(id)) {
        for part in phase.parts.iter().filter(|part| book.phases.get(part).is_some_and(&enters)) {
            if !found.contains(&part) {
                found.push(part);
            }
        }
        next += 1;
    }
    found
}

/// Called when a phase has listed its actors. A timer whose actor has been left out for a whole round takes the next
/// run, whoever's that is. Some rule sets list a few actors at a time, so a round is as many turns as there are peers.
pub(super) fn note_actors(vm: &Vm, phase: &Phase, actors: &[EntityId]) -> mlua::Result<()> {
    let Some(&first) = actors.first().filter(|_| vm.state().timers.iter().any(|timer| timer.whose.is_some())) else {
        return Ok(());
    };
    let taken = phases_within(&vm.book, phase, |part| part.each.is_none());
    let is_whole_party = *actors == *vm.state().party;
    let peers = vm.read(|world| vm.memo.all(world, &world.def(first).kind).len().max(world.state.party.len()));
    for timer in vm.write()?.timers.iter_mut().filter(|timer| !timer.running && taken.contains(&&timer.phase)) {
        let is_left_out = timer.whose.is_some_and(|whose| !actors.contains(&whose));
        timer.passed_over = if is_left_out { timer.passed_over.saturating_add(actors.len() as u32) } else { 0 };
        let lists_only_the_party = is_whole_party && phase.each.as_ref().is_some_and(|each| each.is(&vm.exports.party));
        if is_left_out && (lists_only_the_party || timer.passed_over as usize >= peers) {
            (timer.whose, timer.passed_over) = (None, 0);
        }
    }
    Ok(())
}

/// Called when a phase has given way to another for good. What waited for a part of the old one ends with the first run
/// of the new one's first part that has actors, or else with the new one.
pub(super) fn hand_over(book: &Book, state: &mut State, old: &Phase, new: &Phase) {
    let (ended, coming) = (phases_within(book, old, |_| true), phases_within(book, new, |_| true));
    let is_a_turn = |id: &&&Name| book.phases.get(id).is_some_and(|phase| phase.each.is_some() || phase.actions);
    let heir = coming.iter().find(is_a_turn).map_or(&new.id, |id| *id);
    for timer in
        state.timers.iter_mut().filter(|timer| ended.contains(&&timer.phase) && !coming.contains(&&timer.phase))
    {
        (timer.phase, timer.whose, timer.running) = (heir.clone(), None, false);
    }
}

/// Raises `expire` for each timer that is due. One whose end a rule forbids or cancels is due again with its next run.
pub(super) fn expire(vm: &Vm, due: impl Fn(&Timer) -> bool) -> mlua::Result<()> {
    let mut put_off: Vec<EntityId> = Vec::new();
    loop {
        let is_due = |timer: &Timer| due(timer) && !put_off.contains(&timer.entity);
        let Some(at) = vm.state().timers.iter().position(is_due) else { return Ok(()) };
        let timer = vm.write()?.timers.remove(at);
        let Some(event) = vm.book.events.iter().position(|event| event.name == "expire") else { continue };
        // A card that discards itself can do so only in play, so it waits for its bearer's return.
        let minds_its_end =
            |timing| vm.book.events[event].channel(timing).by_def.contains_key(&vm.state()[timer.entity].def);
        let is_away = !vm.state()[timer.entity].in_play && Timing::ON_EVENTS.into_iter().any(minds_its_end);
        let is_put_off = is_away || {
            let is_cancelled = event::raise_for(vm, event, &vm.book.names.entity, Some(timer.entity))?;
            is_cancelled && !vm.run.borrow().was_replaced && vm.state()[timer.entity].in_play
        };
        let mut state = vm.write()?;
        if is_put_off && state.timers.iter().all(|other| other.entity != timer.entity) {
            put_off.push(timer.entity);
            state.timers.push(Timer { running: false, ..timer });
        }
    }
}
