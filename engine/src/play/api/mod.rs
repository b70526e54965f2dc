//! The functions that Rust gives to Lua. The kernel's Lua half decides which of them scripts see.

mod chance;
mod entity;
mod flow;
mod parts;
mod places;
mod routes;
mod secrets;
mod shapes;
mod sight;
mod way;

pub(super) use flow::{can, value};
use mlua::LuaString;

use super::{Vm, World};
use crate::fault::suggest;
use crate::lua::{Args, Plain, Raw, Returned, Shape, fail};
use crate::model::{Data, Name};

type Natives = crate::lua::Natives<Vm>;

pub(super) fn install(natives: &Natives) -> mlua::Result<()> {
    entity::install(natives)?;
    sight::install(natives)?;
    routes::install(natives)?;
    places::install(natives)?;
    shapes::install(natives)?;
    parts::install(natives)?;
    secrets::install(natives)?;
    chance::install(natives)?;
    flow::install(natives)
}

/// The kind or definition that an argument names.
#[inline(always)]
fn sort<'a>(vm: &'a Vm, args: Args, place: i32) -> mlua::Result<&'a Name> {
    match vm.book.words.at(args.at(place)) {
        Some(word) if word.is_sort => Ok(&word.name),
        _ => Err(unknown(args, place, |name| fail(vm.book.no_sort(name)))),
    }
}

#[inline]
fn optional_sort<'a>(vm: &'a Vm, args: Args, place: i32) -> mlua::Result<Option<&'a Name>> {
    if args.at(place).is_nil() { Ok(None) } else { sort(vm, args, place).map(Some) }
}

/// The error for an argument that names nothing, or is not even a string.
#[cold]
fn unknown(args: Args, place: i32, complain: impl FnOnce(&str) -> mlua::Error) -> mlua::Error {
    args.get::<LuaString>(place).map_or_else(|error| error, |name| complain(&name.to_string_lossy()))
}

/// `false` and its reason. That is left empty where only a verdict is wanted.
#[inline]
fn no(vm: &Vm, reason: impl FnOnce() -> mlua::Result<Option<String>>) -> mlua::Result<Returned> {
    if vm.mode.get().terse {
        return Ok(Returned::Two(Plain::flag(false), vm.exports.no_reason.plain()));
    }
    Ok(vm.host.send_refusal(reason()?.map_or(Data::Nil, |reason| Data::text(&reason))))
}

#[inline]
fn verdict(vm: &Vm, holds: bool, reason: impl FnOnce(World) -> Option<String>) -> mlua::Result<Returned> {
    if holds { Ok(Returned::flag(true)) } else { no(vm, || Ok(vm.read(reason))) }
}

/// Refuses a table of settings where a query takes none, or takes a list. Any other spare argument is let pass, since
/// a query may be a rule's own function, and be given more than it needs.
#[inline(always)]
fn no_settings(args: Args, place: i32) -> mlua::Result<()> {
    if args.at(place).shape() == Shape::Table { refuse_settings(args.at(place)) } else { Ok(()) }
}

/// The same, for a function that takes its arguments through mlua.
fn refuse_spare(vm: &Vm, spare: &mlua::Value) -> mlua::Result<()> {
    if spare.is_table() { vm.host.look_at(spare, refuse_settings) } else { Ok(()) }
}

fn refuse_settings(table: Raw) -> mlua::Result<()> {
    let mut keys = Vec::new();
    if table.is_from_a_script() && !table.is_an_event()? {
        table.thawed(|table| {
            table.for_each(|key, _| {
                keys.extend(key.bytes(|key| String::from_utf8_lossy(key).into_owned()).filter(|key| key != "n"));
                Ok(())
            })
        })?;
    }
    keys.iter().min().map_or(Ok(()), |key| Err(fail(format!("unknown setting `{key}`: none is taken in this place"))))
}

/// Refuses keys that a table of settings does not have.
fn unknown_setting(key: &str, known: &[&str]) -> mlua::Error {
    fail(format!("unknown setting `{key}`{}", suggest(key, known)))
}
