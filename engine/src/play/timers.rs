//! Effects that last until the end of a phase.

use super::sequencer::frame_of;
use super::{Vm, event};
use crate::lua::fail;
use crate::model::{EntityId, Part, Timer};
use crate::rules::Lasting;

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
    state.timers.push(Timer { entity, phase: phase.id.clone(), whose, running: lasting == Lasting::This });
    Ok(())
}

pub(super) fn expire(vm: &Vm, due: impl Fn(&Timer) -> bool) -> mlua::Result<()> {
    loop {
        let Some(at) = vm.state().timers.iter().position(&due) else { return Ok(()) };
        let entity = vm.write()?.timers.remove(at).entity;
        if let Some(event) = vm.book.events.iter().position(|event| event.name.as_str() == "expire") {
            event::raise_for(vm, event, &vm.book.names.entity, Some(entity))?;
        }
    }
}
