//! Finding the next hook of an event's present stage that applies, and starting it.

use super::{Open, advance, remember, top};
use crate::lua::{Plain, Raw, Returned};
use crate::play::listeners::{self, Obstacle};
use crate::play::{Listener, Record, Vm, admit, counts, ordering, question, record, stop};
use crate::rules::{Event, Timing};

/// Starts the next hook of the present stage that applies.
pub(super) fn next_hook(vm: &Vm, event: &Event, table: Raw) -> mlua::Result<Option<Returned>> {
    let (Some(mut listeners), next) = top(vm, |open| (open.listeners.clone(), open.next))? else { return Ok(None) };
    for at in next..listeners.len() {
        if let Some(chooser) = &vm.book.ruleset.orders_hooks
            && let Some(ordered) = ordering::ask(vm, chooser, (event, table), &listeners, at)?
        {
            listeners = ordered;
            top(vm, |open| open.listeners = Some(listeners.clone()))?;
        }
        let listener = listeners[at];
        if applies(vm, listener, event, table)? {
            top(vm, |open| (open.next, open.running) = (at + 1, Some(listener)))?;
            return start(vm, listener, event, table).map(Some);
        }
    }
    Ok(None)
}

/// What keeps a hook from applying to the innermost event, before any question.
#[inline(always)]
fn obstacle(vm: &Vm, listener: Listener, event: &Event, table: Raw) -> mlua::Result<Option<Obstacle>> {
    // A replacement does not apply to the events that it raises itself.
    let is_instead = vm.book.hooks[listener.hook].tag.timing == Timing::Instead;
    if is_instead && vm.run.borrow().open.iter().any(|open| open.running == Some(listener)) {
        return Ok(Some(Obstacle::Absent));
    }
    let its_memory =
        |open: &mut Open| open.death.as_ref().filter(|own| own.last_words.contains(&listener))?.memory.clone();
    match if event.death_of.is_some() { top(vm, its_memory)? } else { None } {
        Some(memory) => admit::posthumous_obstacle(vm, listener, (event, table), &memory),
        None => admit::obstacle(vm, listener, event, table),
    }
}

pub(in crate::play) fn would_apply(vm: &Vm, listener: Listener, event: &Event, table: Raw) -> mlua::Result<bool> {
    Ok(obstacle(vm, listener, event, table)?.is_none())
}

/// Whether a hook is to fire, which may take a question.
#[inline]
fn applies(vm: &Vm, listener: Listener, event: &Event, table: Raw) -> mlua::Result<bool> {
    let hook = &vm.book.hooks[listener.hook];
    let mut obstacle = obstacle(vm, listener, event, table)?;
    if let (None, Some(prompt)) = (obstacle, &hook.may) {
        top(vm, |open| open.running = Some(listener))?;
        obstacle = (!question::may(vm, listener, prompt, table)?).then_some(Obstacle::Declined);
        top(vm, |open| open.running = None)?;
    }
    let Some(obstacle) = obstacle else { return Ok(true) };
    if record::is_observed(vm) {
        let args = [Plain::entity(listener.owner), table.plain()];
        listeners::note_skipped(vm, listener, obstacle, &args, |at| event.fields[at].name.clone())?;
    }
    Ok(false)
}

fn start(vm: &Vm, Listener { hook, owner }: Listener, event: &Event, table: Raw) -> mlua::Result<Returned> {
    let hook = &vm.book.hooks[hook];
    if record::is_observed(vm) {
        stop::at_hook(vm, &hook.tag, owner, table)?;
    }
    if let Some(limit) = &hook.limit {
        listeners::count_use(vm, owner, &hook.tag.key, limit)?;
    }
    counts::count(vm, &hook.tag.key);
    record::open(vm, || Ok(Record::Hook { hook: hook.tag.clone(), owner }))?;
    remember(vm, event, table)?;
    match &hook.run {
        Some(run) => Ok(Returned::Two(run.plain(), Plain::entity(owner))),
        None => advance(vm, table),
    }
}
