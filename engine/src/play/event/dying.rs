//! What sets a death apart on its way through the stages of an event.

use std::rc::Rc;

use super::{Progress, cancel, top};
use crate::lua::Raw;
use crate::play::deaths::{self, Leg};
use crate::play::{Listener, Record, Skip, Upshot, Vm, record};
use crate::rules::{Event, Match, Timing};

/// Whether this run of a death goes on to a stage.
pub(super) fn death_goes_on(vm: &Vm, event: &Event, table: Raw, next: Progress) -> mlua::Result<bool> {
    match (next, top(vm, |open| open.leg())?) {
        (Progress::Resolving, Leg::Before) | (Progress::Hooks(Timing::After), Leg::Resolution) => return Ok(false),
        (Progress::Resolving, _) if deaths::is_forestalled(vm, event, table)? => {
            record::upshot(vm, || Upshot::Cancelled);
            return cancel(table).map(|()| false);
        }
        (Progress::Resolving, Leg::Whole) => {
            let memory = deaths::remember(vm)?;
            top(vm, |open| open.death.as_mut().map(|death| death.memory = Some(memory)))?;
        }
        _ => {}
    }
    Ok(true)
}

/// The live `after` hooks, with those of the dead that still hear this event. The observer is told of any other that
/// waited for its own owner's event, and has left play with it.
#[inline(never)]
pub(super) fn with_the_departed(
    vm: &Vm,
    event: &Event,
    table: Raw,
    live: Option<Rc<[Listener]>>,
) -> mlua::Result<Option<Rc<[Listener]>>> {
    if event.is_cancelled(table)? {
        return Ok(None);
    }
    let (mut death, waited) = top(vm, |open| (open.death.take(), open.listeners.take()))?;
    let heard = death.as_ref().map_or(Ok(Vec::new()), |death| deaths::last_words(vm, event, table, death))?;
    death.iter_mut().for_each(|death| death.last_words.clone_from(&heard));
    top(vm, |open| open.death = death)?;
    for listener in waited.iter().flat_map(|waited| waited.iter()).filter(|listener| !heard.contains(listener)) {
        let (hook, owner) = (&vm.book.hooks[listener.hook], listener.owner);
        let is_its_own = |(at, wanted): &(usize, Match)| {
            let named = event.fields[*at].read(&vm.host, table, |value| Ok(value.entity())).ok().flatten();
            matches!(wanted, Match::Holder) || (matches!(wanted, Match::Owner) && named == Some(owner))
        };
        if hook.tag.timing == Timing::After && !vm.state()[owner].in_play && hook.matches.iter().any(is_its_own) {
            record::note(vm, || Ok(Record::Skipped { hook: hook.tag.clone(), owner, why: Skip::LeftPlay }))?;
        }
    }
    if heard.is_empty() {
        return Ok(live);
    }
    let mut all = [heard.as_slice(), live.as_deref().unwrap_or_default()].concat();
    all.sort_by_key(|listener| vm.book.hooks[listener.hook].place_in_order());
    Ok(Some(all.into()))
}
