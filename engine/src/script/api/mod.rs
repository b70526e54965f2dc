//! The functions that Rust gives to Lua. `lua/kernel.lua` decides which of them scripts see.

mod board;
mod chance;
mod entity;
mod flow;
mod parts;
mod shortcuts;

use std::rc::Rc;

use mlua::{FromLuaMulti, IntoLuaMulti, Lua, LuaString, Table};

use super::fast::{self, Out, Stack};
use super::{Kernel, Vm, fail};
use crate::book::Book;
use crate::error::suggest;
use crate::name::Name;

/// What a call into Rust costs, in Lua instructions.
const CALL_COST: usize = 40;

struct Natives<'a> {
    lua: &'a Lua,
    kernel: &'a Rc<Kernel>,
    table: Table,
}

impl Natives<'_> {
    fn add<A, R>(&self, name: &str, work: impl Fn(Vm, A) -> mlua::Result<R> + 'static) -> mlua::Result<()>
    where
        A: FromLuaMulti,
        R: IntoLuaMulti,
    {
        let kernel = self.kernel.clone();
        let function = self.lua.create_function(move |lua, args: A| {
            kernel.spend(CALL_COST).and_then(|()| kernel.budget.count_call())?;
            work(kernel.vm(lua)?, args).and_then(|result| super::budget::copy(0).map(|()| result).map_err(fail))
        })?;
        self.table.raw_set(name, function)
    }

    /// Puts a shortcut in front of a function that has been added.
    fn shorten(&self, name: &str, shortcut: impl Fn(&Kernel, &Book, Stack) -> Option<Out> + Copy) -> mlua::Result<()> {
        fast::install(self.lua, self.kernel, &self.table, name, shortcut)
    }
}

pub(super) fn install(lua: &Lua, kernel: &Rc<Kernel>) -> mlua::Result<Table> {
    let natives = Natives { lua, kernel, table: lua.create_table()? };
    entity::install(&natives)?;
    board::install(&natives)?;
    parts::install(&natives)?;
    chance::install(&natives)?;
    flow::install(&natives)?;
    shortcuts::install(&natives)?;
    let suggest =
        lua.create_function(|_, (typed, known): (LuaString, Vec<String>)| Ok(suggest(&typed.to_string_lossy(), known)));
    natives.table.raw_set("suggest", suggest?)?;
    let shared = kernel.clone();
    natives.table.raw_set("spend", lua.create_function(move |_, amount: f64| shared.spend(amount as usize))?)?;
    Ok(natives.table)
}

impl Vm<'_> {
    /// The kind or definition that a string names.
    fn sort(self, name: &LuaString) -> mlua::Result<Name> {
        let known = self.book.words.of(name).filter(|word| word.is_sort).map(|word| word.name);
        known.ok_or_else(|| fail(self.book.no_sort(&name.to_string_lossy())))
    }
}

/// Refuses keys that a table of settings does not have.
fn unknown_setting(key: &str, known: &[&str]) -> mlua::Error {
    fail(format!("unknown setting `{key}`{}", suggest(key, known)))
}
