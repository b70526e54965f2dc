//! Judging an event's table: whether its fields are right, whether it may happen, and whether a hook applies to it.

use mlua::LuaString;

use super::listeners::Obstacle;
use super::run::Halt;
use super::{Listener, Vm, condition, counts, deaths, fields};
use crate::fault::suggest;
use crate::lua::{Plain, Raw, fail};
use crate::model::{EntityId, State};
use crate::rules::{Event, HookIx, Timing};

/// What says that an event may not happen.
#[derive(Clone, Copy)]
pub(super) enum Veto {
    /// Its own `can`.
    Can,
    Forbidden(HookIx),
    /// It is the death of one who is dead or dying.
    Twice(EntityId),
}

impl Veto {
    pub(super) fn reason(self, vm: &Vm, event: &Event, table: Raw) -> mlua::Result<Option<String>> {
        match (self, &event.can) {
            (Veto::Forbidden(hook), _) => Ok(Some(vm.book.hooks[hook].reason.clone()).filter(|why| !why.is_empty())),
            (Veto::Can, Some(can)) => condition::reason(vm, can, &[table.plain()]),
            (Veto::Twice(victim), _) => Ok(Some(format!("{} is dead or dying", vm.read(|world| world.label(victim))))),
            (Veto::Can, None) => Ok(None),
        }
    }
}

/// Checks the fields of an event's table, and arms it against mistyped ones.
pub(super) fn check_fields(vm: &Vm, event: &Event, table: Raw) -> mlua::Result<()> {
    if table.is_frozen()? {
        return Err(fail(format!("the event `{}` needs a fresh table, which its hooks can change", event.name)));
    }
    let mut required = 0;
    table.for_each(|key, value| {
        let field = event.field(key).ok_or_else(|| no_field(event, key))?;
        required += usize::from(field.is_required);
        match fields::mismatch(vm, &field.ty, value)? {
            Some(why) => Err(fail(format!("the event `{}`: `{}` {why}", event.name, field.name))),
            None => Ok(()),
        }
    })?;
    if required < event.required {
        for field in event.fields.iter().filter(|field| field.is_required) {
            if table.field(&field.key, |value| Ok(value.is_nil()))? {
                return Err(fail(format!("the event `{}` needs `{}` ({})", event.name, field.name, field.ty)));
            }
        }
    }
    table.set_metatable(&event.metatable)
}

#[cold]
fn no_field(event: &Event, key: Raw) -> mlua::Error {
    let complain = |key: LuaString| {
        let key = key.to_string_lossy();
        let hint = suggest(&key, event.fields.iter().map(|field| &field.name));
        fail(format!("the event `{}` has no field `{key}`{hint}", event.name))
    };
    key.get().map_or_else(|error| error, complain)
}

#[inline]
pub(super) fn veto(vm: &Vm, event: &Event, table: Raw) -> mlua::Result<Option<Veto>> {
    if let Some(can) = &event.can
        && !condition::holds(vm, can, &[table.plain()])?
    {
        return Ok(Some(Veto::Can));
    }
    if event.death_of.is_some()
        && let Some(victim) = deaths::twice(vm, event, table)?
    {
        return Ok(Some(Veto::Twice(victim)));
    }
    Ok(forbidder(vm, event, table)?.map(Veto::Forbidden))
}

/// The first `forbid` that applies.
#[inline]
pub(super) fn forbidder(vm: &Vm, event: &Event, table: Raw) -> mlua::Result<Option<HookIx>> {
    let Some(listeners) = vm.read(|world| vm.memo.listeners(world, event.channel(Timing::Forbid))) else {
        return Ok(None);
    };
    for &listener in listeners.iter() {
        if obstacle(vm, listener, event, table)?.is_none() {
            counts::count(vm, &vm.book.hooks[listener.hook].tag.key);
            return Ok(Some(listener.hook));
        }
    }
    Ok(None)
}

/// What keeps a live hook from applying to an event, if anything does.
#[inline]
pub(super) fn obstacle(vm: &Vm, listener: Listener, event: &Event, table: Raw) -> mlua::Result<Option<Obstacle>> {
    judged(vm, listener, event, table, plain_obstacle(vm, listener, event, table)?)
}

/// The same for a hook whose owner has died. All but its condition is judged in the game as it was.
pub(super) fn posthumous_obstacle(
    vm: &Vm,
    listener: Listener,
    (event, table): (&Event, Raw),
    memory: &State,
) -> mlua::Result<Option<Obstacle>> {
    let plain = deaths::in_memory(vm, memory, || plain_obstacle(vm, listener, event, table))?;
    judged(vm, listener, event, table, plain)
}

#[inline(always)]
fn plain_obstacle(vm: &Vm, listener: Listener, event: &Event, table: Raw) -> mlua::Result<Option<Obstacle>> {
    let (hook, owner) = (&vm.book.hooks[listener.hook], listener.owner);
    vm.read(|world| {
        world.obstacle(hook, owner, |at, wanted| {
            event.fields[at].read(&vm.host, table, |value| world.matches(wanted, owner, value))
        })
    })
}

/// Asks a hook's condition, unless something plainer is in its way.
#[inline(always)]
fn judged(
    vm: &Vm,
    listener: Listener,
    event: &Event,
    table: Raw,
    plain: Option<Obstacle>,
) -> mlua::Result<Option<Obstacle>> {
    let (hook, owner) = (&vm.book.hooks[listener.hook], listener.owner);
    let (None, Some(when)) = (plain, &hook.when) else { return Ok(plain) };
    let before = event.checksum(table)?;
    let holds = condition::holds(vm, when, &[Plain::entity(owner), table.plain()])?;
    if event.checksum(table)? != before {
        return Err(vm.halt(Halt::Fault(hook.tag.origin.fault("a condition cannot change its event"))));
    }
    Ok((!holds).then_some(Obstacle::Condition))
}
