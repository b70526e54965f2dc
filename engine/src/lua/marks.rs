//! Marks, which are written into a script to learn which of its statements run.

use std::collections::BTreeSet;

use mlua::{Lua, Table, Value};

/// More than any pack has, so that a script which makes up marks cannot fill the memory.
const MOST: usize = 1 << 20;

#[derive(Default)]
struct Passed(BTreeSet<usize>);

/// The statement that notes a mark. It takes no line of its own.
pub(crate) fn statement(mark: usize) -> String {
    format!(";(''):__mark({mark});")
}

pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    lua.set_app_data(Passed::default());
    let note = lua.create_function(|lua, (_, mark): (Value, usize)| {
        if let Some(mut passed) = lua.app_data_mut::<Passed>().filter(|passed| passed.0.len() < MOST) {
            passed.0.insert(mark);
        }
        Ok(())
    })?;
    lua.globals().raw_get::<Table>("string")?.raw_set("__mark", note)
}

/// The marks that have been passed since this was last called.
pub(crate) fn take(lua: &Lua) -> BTreeSet<usize> {
    lua.app_data_mut::<Passed>().map(|mut passed| std::mem::take(&mut passed.0)).unwrap_or_default()
}
