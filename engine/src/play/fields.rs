//! Reading and writing the fields of entities, by their types.

use mlua::Value;

use super::run::Halt;
use super::{Record, Vm, record};
use crate::fault::Complaint;
use crate::lua::convert::to_lua;
use crate::lua::{Raw, fail};
use crate::model::{Data, EntityId, Name, Stamp};
use crate::rules::{Slot, Type};

/// The most memory that the fields of all entities may take, which Lua's own limit does not see.
const MAX_STORED: usize = 32 << 20;

/// The function in a field. Only a definition can hold one.
pub(crate) fn method(vm: &Vm, id: EntityId, field: &Name) -> Option<mlua::Function> {
    let state = vm.state();
    let slot = vm.book.def(&state[id].def).slots.get(field).filter(|_| state[id].stored(field).is_none())?;
    slot.lua.as_function().cloned()
}

/// Why a value does not have a type, if it does not.
#[inline(always)]
pub(super) fn mismatch(vm: &Vm, ty: &Type, value: Raw) -> mlua::Result<Option<Complaint>> {
    let names = |ty: &Type, value: Raw| match ty {
        Type::Entity(kind) => value.entity().is_some_and(|id| vm.read(|world| world.is(id, kind))),
        Type::Id(kind) => vm.book.words.at(value).is_some_and(|word| vm.book.is_id_of(&word.name, kind)),
        _ => false,
    };
    ty.mismatch(&vm.book, value, &names, &|value| value.entity().map(|id| vm.state().id_of(id)))
}

/// Whether a value that is no part of a game yet has a type.
pub(crate) fn admits(vm: &Vm, ty: &Type, data: &Data) -> bool {
    let check = |value: Value| vm.host.look_at(&value, |value| mismatch(vm, ty, value));
    matches!(to_lua(&vm.host.lua, data).and_then(check), Ok(None))
}

#[cold]
pub(super) fn no_field(vm: &Vm, id: EntityId, field: &str) -> mlua::Error {
    vm.read(|world| fail(format!("{}: {}", world.state[id].id, world.def(id).no_field(field))))
}

#[cold]
fn unfit(vm: &Vm, id: EntityId, field: &Name, why: impl std::fmt::Display) -> mlua::Error {
    fail(format!("{}.{field}: {why}", vm.state()[id].id))
}

/// An assignment, as a script makes it.
#[inline]
pub(super) fn set(vm: &Vm, id: EntityId, field: &Name, value: Raw) -> mlua::Result<()> {
    let def = vm.book.def(&vm.state()[id].def);
    let slot = def.slots.get(field).ok_or_else(|| no_field(vm, id, field))?;
    let data = match value.scalar() {
        Some(scalar) => scalar,
        None => value.to_data()?.map_err(|why| unfit(vm, id, field, why))?,
    };
    if let Some(why) = mismatch(vm, &slot.ty, value)? {
        return Err(unfit(vm, id, field, why));
    }
    if vm.book.is_board_field(field) {
        prepare_the_board(vm, id, field, &data)?;
    }
    if data.weight() > 0 {
        charge_for_storing(vm, id, field, &data)?;
    }
    if record::is_observed(vm) {
        note_change(vm, id, field, &data)?;
    }
    if !def.secrets.is_empty() && vm.read(|world| *world.get(id, field) != data) {
        vm.write()?.glimpses.retain(|glimpse| glimpse.what != id || glimpse.field.as_ref() != Some(field));
    }
    store(vm, id, field, data, slot)
}

#[cold]
fn prepare_the_board(vm: &Vm, id: EntityId, field: &Name, data: &Data) -> mlua::Result<()> {
    let board = Some(vm.state().board.layout.clone()).filter(|layout| !layout.cells.is_empty());
    if let Some(why) = vm.book.board_objection(field, data, board.map(|layout| layout.topology)) {
        return Err(unfit(vm, id, field, why));
    }
    let is_revealed = *field == vm.book.names.hidden && !data.is_true() && vm.read(|world| world.is_off_the_map(id));
    if is_revealed && vm.run.borrow().keeps_to_the_map && !vm.run.borrow().is_replaying() {
        vm.run.borrow_mut().met_the_unknown = true;
        return Err(vm.halt(Halt::Rest));
    }
    Ok(())
}

fn charge_for_storing(vm: &Vm, id: EntityId, field: &Name, data: &Data) -> mlua::Result<()> {
    let (old, new) = (vm.state()[id].stored(field).map_or(0, Data::weight), data.weight());
    vm.spend(new)?;
    if new > old && vm.state().stored_bytes.0 + new - old > MAX_STORED {
        return Err(unfit(
            vm,
            id,
            field,
            format!("a game may store at most {} MB of text and tables", MAX_STORED >> 20),
        ));
    }
    Ok(())
}

fn note_change(vm: &Vm, entity: EntityId, field: &Name, to: &Data) -> mlua::Result<()> {
    let from = vm.read(|world| world.get(entity, field).clone());
    if from == *to {
        return Ok(());
    }
    record::note(vm, || Ok(Record::Field { entity, field: field.clone(), from, to: to.clone() }))
}

#[inline]
fn store(vm: &Vm, id: EntityId, field: &Name, data: Data, slot: &Slot) -> mlua::Result<()> {
    let mut state = vm.write()?;
    state.store(id, field, data, &slot.data);
    if vm.book.is_ground_field(field) {
        state.ground_stamp = Stamp::default();
    } else if *field == vm.book.names.live {
        state[id].contents.clone().into_iter().for_each(|inner| state.refresh(&vm.book, inner));
    }
    Ok(())
}
