//! Events that are somebody's death: each happens once, several can happen at once, and the dead have a last word.

use std::rc::Rc;

use mlua::{Function, MultiValue, Table, Value};

use super::vm::Mode;
use super::{Listener, Vm, World};
use crate::lua::{Raw, fail};
use crate::model::{Entity, EntityId, Part, State};
use crate::rules::{Event, Match, Timing};

/// How much of a death is to be run. Those that happen at once take each leg in turn.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Leg {
    #[default]
    Whole,
    /// Up to its resolution.
    Before,
    Resolution,
    After,
}

/// What an open event keeps, if it is a death.
#[derive(Default)]
pub(super) struct Death {
    pub leg: Leg,
    /// The game just before it was resolved.
    pub memory: Option<Rc<State>>,
    /// The `after` hooks that fire although their owners have left play.
    pub last_words: Vec<Listener>,
}

/// Deaths that happen at once.
#[derive(Default)]
pub(super) struct Batch {
    /// The number and the table of each event.
    deaths: Vec<(usize, Table)>,
    /// Until this is set, a death that is raised only joins the list.
    is_closed: bool,
    memory: Option<Rc<State>>,
    is_resolved: bool,
}

fn victim(vm: &Vm, event: &Event, table: Raw) -> mlua::Result<Option<EntityId>> {
    event.death_of.map_or(Ok(None), |field| event.fields[field].read(&vm.host, table, |victim| Ok(victim.entity())))
}

/// The victim of a death that is still to happen or has happened.
fn doomed(vm: &Vm, (event, table): &(usize, Table)) -> mlua::Result<Option<EntityId>> {
    let event = &vm.book.events[*event];
    let read = |table: Raw| if event.is_cancelled(table)? { Ok(None) } else { victim(vm, event, table) };
    vm.host.look_at(&Value::Table(table.clone()), read)
}

/// The deaths that have been allowed, and are not yet resolved or being replaced.
fn pending(vm: &Vm) -> mlua::Result<Vec<(usize, Table)>> {
    let run = vm.run.borrow();
    let waiting = run.batches.iter().filter(|batch| !batch.is_resolved).flat_map(|batch| &batch.deaths);
    let mut found: Vec<_> = waiting.cloned().collect();
    for (depth, open) in run.open.iter().enumerate().filter(|(_, open)| open.death.is_some()) {
        let table: Table = vm.host.lua.unpack(vm.tables.get(run.first_table + depth)?)?;
        found.retain(|(_, other)| *other != table);
        if open.is_bound_to_happen() {
            found.push((open.event, table));
        }
    }
    vm.spend(run.open.len() + 10 * found.len())?;
    Ok(found)
}

/// Whether a death of an entity is pending: any, or one by this event.
pub(super) fn is_dying(vm: &Vm, entity: EntityId, by: Option<&Event>) -> mlua::Result<bool> {
    for death in pending(vm)? {
        if by.is_none_or(|event| event.name == vm.book.events[death.0].name) && doomed(vm, &death)? == Some(entity) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The victim of a death that cannot happen, since it has happened or is happening.
pub(super) fn twice(vm: &Vm, event: &Event, table: Raw) -> mlua::Result<Option<EntityId>> {
    let Some(victim) = victim(vm, event, table)? else { return Ok(None) };
    let is_gone = vm.state()[victim].gone;
    Ok((is_gone || is_dying(vm, victim, Some(event))?).then_some(victim))
}

/// Whether the victim has been destroyed since its death was allowed.
pub(super) fn is_forestalled(vm: &Vm, event: &Event, table: Raw) -> mlua::Result<bool> {
    Ok(victim(vm, event, table)?.is_some_and(|victim| vm.state()[victim].gone))
}

/// Starts to gather deaths. Returns false if that is being done already.
pub(super) fn open_batch(vm: &Vm) -> mlua::Result<bool> {
    vm.impure("raise an event")?;
    let is_new = !is_gathering(vm);
    if is_new {
        vm.run.borrow_mut().batches.push(Batch::default());
    }
    Ok(is_new)
}

pub(super) fn is_gathering(vm: &Vm) -> bool {
    vm.run.borrow().batches.last().is_some_and(|batch| !batch.is_closed)
}

fn with_batch<T>(vm: &Vm, work: impl FnOnce(&mut Batch) -> T) -> mlua::Result<T> {
    vm.run.borrow_mut().batches.last_mut().map(work).ok_or_else(|| fail("no deaths are happening at once"))
}

pub(super) fn gather(vm: &Vm, event: usize, table: Raw) -> mlua::Result<()> {
    let table = table.get()?;
    with_batch(vm, |batch| batch.deaths.push((event, table)))
}

/// Ends the gathering. Returns the number of each event, and the table of each.
pub(super) fn close_batch(vm: &Vm) -> mlua::Result<(Vec<usize>, Vec<Table>)> {
    with_batch(vm, |batch| {
        batch.is_closed = true;
        batch.deaths.iter().cloned().unzip()
    })
}

pub(super) fn drop_batch(vm: &Vm) {
    vm.run.borrow_mut().batches.pop();
}

/// What a death starts with. Those of a batch share the memory of the game before the first was resolved.
pub(super) fn begin(vm: &Vm, leg: Leg) -> mlua::Result<Box<Death>> {
    let memory = match leg {
        Leg::Whole | Leg::Before => None,
        Leg::Resolution | Leg::After => Some(with_batch(vm, |batch| {
            batch.is_resolved = leg == Leg::After;
            batch.memory.get_or_insert_with(|| Rc::new(vm.state().clone())).clone()
        })?),
    };
    Ok(Box::new(Death { leg, memory, ..Death::default() }))
}

pub(super) fn remember(vm: &Vm) -> mlua::Result<Rc<State>> {
    vm.spend(vm.state().entities.len())?;
    Ok(Rc::new(vm.state().clone()))
}

/// A state that has been, with a place for each entity that has been made since, so that no id is out of range.
fn as_it_was(vm: &Vm, memory: &State) -> State {
    let (mut past, now) = (memory.clone(), vm.state());
    past.entities.extend(now.entities.iter().skip(memory.entities.len()).map(|later| {
        Rc::new(Entity { at: None, contents: Vec::new(), part: Part::None, in_play: false, ..Entity::clone(later) })
    }));
    past
}

/// Does some pure work in the game as it was.
pub(super) fn in_memory<T>(vm: &Vm, memory: &State, work: impl FnOnce() -> mlua::Result<T>) -> mlua::Result<T> {
    vm.spend(vm.state().entities.len())?;
    let past = as_it_was(vm, memory);
    let now = vm.state.replace(past);
    let result = vm.in_mode(Mode { pure: true, stands_still: false, ..vm.mode.get() }, work);
    vm.state.replace(now);
    result
}

/// Calls a function in the game as it was just before the latest death that found an entity in play, or else as it is.
pub(super) fn recall(vm: &Vm, entity: EntityId, read: &Function) -> mlua::Result<MultiValue> {
    let had_it = |memory: &&Rc<State>| memory.entities.get(entity.index()).is_some_and(|then| then.in_play);
    let memory =
        vm.run.borrow().open.iter().filter_map(|open| open.death.as_ref()?.memory.as_ref()).rfind(had_it).cloned();
    match memory {
        Some(memory) => in_memory(vm, &memory, || read.call(())),
        None => vm.pure(|| read.call(())),
    }
}

/// The `after` hooks whose owners have left play with this death, and that still hear it: those that wait for their
/// owner's or their holder's own death, and all of whoever else has died at once.
pub(super) fn last_words(vm: &Vm, event: &Event, table: Raw, death: &Death) -> mlua::Result<Vec<Listener>> {
    let (Some(past), Some(victim)) = (&death.memory, victim(vm, event, table)?) else { return Ok(Vec::new()) };
    let batch = if death.leg == Leg::After { with_batch(vm, |batch| batch.deaths.clone())? } else { Vec::new() };
    let others: Vec<EntityId> =
        batch.iter().filter_map(|other| doomed(vm, other).transpose()).collect::<Result<_, _>>()?;
    let hears = |&Listener { hook, owner }: &Listener| {
        let is_its_own = |(field, wanted): &(usize, Match)| match wanted {
            Match::Owner => Some(*field) == event.death_of && owner == victim,
            Match::Holder => Some(*field) == event.death_of && past[owner].at == Some(victim),
            _ => false,
        };
        let died_too = past.chain(owner).any(|holder| holder != victim && others.contains(&holder));
        !vm.state()[owner].in_play && (died_too || vm.book.hooks[hook].matches.iter().any(is_its_own))
    };
    let then = vm.memo.listeners(World { book: &vm.book, state: past }, event.channel(Timing::After));
    Ok(then.iter().flat_map(|then| then.iter().copied()).filter(hears).collect())
}
