//! Keeping a value from Lua's stack for later, without allocating.

use mlua::{Lua, Table, Value, ffi};

use super::{Host, Pinned, Plain, fail};

/// A fixed number of places for Lua values, counted from 0.
pub(crate) struct Shelf {
    table: Table,
    pub(super) pinned: Pinned,
    size: usize,
}

impl Shelf {
    pub fn new(lua: &Lua, size: usize) -> mlua::Result<Shelf> {
        let table = lua.create_table_with_capacity(size, 0)?;
        Ok(Shelf { pinned: Pinned::new(lua, &table)?, table, size })
    }

    fn index(&self, place: usize) -> mlua::Result<i64> {
        if place < self.size { Ok(place as i64 + 1) } else { Err(fail("too much is under way at once")) }
    }

    #[inline]
    pub fn put(&self, host: &Host, place: usize, value: Plain) -> mlua::Result<()> {
        let index = self.index(place)?;
        host.make_room(2)?;
        // SAFETY: there is room. The index is within the table's array, which never shrinks since the table gets no
        // other key, so nothing is allocated or raised.
        unsafe {
            self.pinned.plain().push(host.state);
            value.push(host.state);
            ffi::lua_rawseti(host.state, -2, index);
            host.stack().cut_to(host.stack().height() - 1);
        }
        Ok(())
    }

    /// The value in a place, which is left empty.
    pub fn take(&self, host: &Host, place: usize) -> mlua::Result<Value> {
        let value = self.get(place)?;
        self.put(host, place, Plain::NIL).map(|()| value)
    }

    pub fn get(&self, place: usize) -> mlua::Result<Value> {
        self.table.raw_get(self.index(place)?)
    }
}
