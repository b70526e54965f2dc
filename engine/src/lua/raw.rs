//! Values on Lua's stack, read in place. mlua's bookkeeping costs more than most calls in play do.
//!
//! Lua reports an error with `longjmp`, which must not pass a Rust destructor. So nothing here allocates in Lua or
//! runs a metamethod.

use std::ffi::c_int;
use std::hash::Hasher;
use std::rc::Rc;

use mlua::ffi::{self, lua_State};
use mlua::{FromLua, IntoLua, Lua, RegistryKey, Value};
use rustc_hash::FxHasher;

use super::convert::{MAX_DEPTH, MAX_ITEMS, MAX_SIZE, describe, to_data, to_shown, too_many_items};
use super::{Host, fail};
use crate::model::{Data, EntityId};

/// A value that can be pushed without allocating.
#[derive(Clone, Copy)]
pub(crate) enum Plain {
    Nil,
    Bool(bool),
    Int(i64),
    Float(f64),
    Entity(EntityId),
    /// What the registry holds under this number.
    Pinned(c_int),
    /// What the stack holds at this index.
    Stack(c_int),
}

impl Plain {
    #[inline]
    pub fn of(data: &Data) -> Option<Plain> {
        match data {
            Data::Nil => Some(Plain::Nil),
            Data::Bool(flag) => Some(Plain::Bool(*flag)),
            Data::Int(n) => Some(Plain::Int(*n)),
            Data::Float(n) => Some(Plain::Float(*n)),
            Data::Entity(id) => Some(Plain::Entity(*id)),
            Data::Text(_) | Data::List(_) | Data::Map(_) => None,
        }
    }

    #[inline]
    pub fn maybe(id: Option<EntityId>) -> Plain {
        id.map_or(Plain::Nil, Plain::Entity)
    }

    /// # Safety
    /// The state must be live, with room for one value.
    #[inline(always)]
    pub(super) unsafe fn push(self, state: *mut lua_State) {
        unsafe {
            match self {
                Plain::Nil => ffi::lua_pushnil(state),
                Plain::Bool(flag) => ffi::lua_pushboolean(state, flag.into()),
                Plain::Int(n) => ffi::lua_pushinteger(state, n),
                Plain::Float(n) => ffi::lua_pushnumber(state, n),
                Plain::Entity(id) => {
                    ffi::lua_pushlightuserdata(state, std::ptr::without_provenance_mut(id.index() + 1))
                }
                Plain::Pinned(id) => drop(ffi::lua_rawgeti(state, ffi::LUA_REGISTRYINDEX, id.into())),
                Plain::Stack(at) => ffi::lua_pushvalue(state, at),
            }
        }
    }
}

/// Any Lua value, kept in the registry so that it is [`Plain`] for as long as this lives.
#[derive(Clone)]
pub(crate) struct Pinned {
    plain: Plain,
    _key: Option<Rc<RegistryKey>>,
}

impl Pinned {
    pub fn new(lua: &Lua, value: impl IntoLua) -> mlua::Result<Pinned> {
        Ok(match value.into_lua(lua)? {
            Value::Nil => Plain::Nil.into(),
            Value::Boolean(flag) => Plain::Bool(flag).into(),
            Value::Integer(n) => Plain::Int(n).into(),
            other => {
                let key = lua.create_registry_value(other)?;
                Pinned { plain: Plain::Pinned(key.id()), _key: Some(Rc::new(key)) }
            }
        })
    }

    #[inline]
    pub fn plain(&self) -> Plain {
        self.plain
    }
}

impl From<Plain> for Pinned {
    fn from(plain: Plain) -> Pinned {
        Pinned { plain, _key: None }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    Nil,
    Bool,
    Number,
    Text,
    Entity,
    Table,
    Function,
}

/// A value on the stack of the running function.
#[derive(Clone, Copy)]
pub(crate) struct Raw<'a> {
    pub(super) host: &'a Host,
    pub(super) at: c_int,
}

// SAFETY, for the rest of this file: the host keeps the state live, and the index of a `Raw` is one that Lua accepts.
// Whatever pushes makes room first, and pops again. Raw reads raise no error.
impl Host {
    #[inline]
    pub(super) fn make_room(&self, values: c_int) -> mlua::Result<()> {
        if unsafe { ffi::lua_checkstack(self.state, values) } != 0 { Ok(()) } else { Err(mlua::Error::StackError) }
    }

    /// Reads the value on top, and pops it.
    #[inline(always)]
    fn read_top<T>(&self, read: impl FnOnce(Raw) -> T) -> T {
        let at = unsafe { ffi::lua_gettop(self.state) };
        let result = read(Raw { host: self, at });
        unsafe { ffi::lua_settop(self.state, at - 1) };
        result
    }

    #[inline]
    pub fn look<T>(&self, value: Plain, read: impl FnOnce(Raw) -> mlua::Result<T>) -> mlua::Result<T> {
        self.make_room(1)?;
        unsafe { value.push(self.state) };
        self.read_top(read)
    }

    pub fn look_at<T>(&self, value: &Value, read: impl FnOnce(Raw) -> mlua::Result<T>) -> mlua::Result<T> {
        self.hatch.set(0, value)?;
        self.hatch.look(self, 0, read)
    }
}

impl Raw<'_> {
    #[inline]
    pub fn plain(self) -> Plain {
        Plain::Stack(self.at)
    }

    #[inline]
    pub fn shape(self) -> Shape {
        match unsafe { ffi::lua_type(self.host.state, self.at) } {
            ffi::LUA_TNONE | ffi::LUA_TNIL => Shape::Nil,
            ffi::LUA_TBOOLEAN => Shape::Bool,
            ffi::LUA_TNUMBER => Shape::Number,
            ffi::LUA_TSTRING => Shape::Text,
            ffi::LUA_TLIGHTUSERDATA => Shape::Entity,
            ffi::LUA_TTABLE => Shape::Table,
            // Scripts are given no threads, and no userdata but entities.
            _ => Shape::Function,
        }
    }

    #[inline]
    pub fn is_nil(self) -> bool {
        self.shape() == Shape::Nil
    }

    #[inline]
    pub fn is_true(self) -> bool {
        unsafe { ffi::lua_toboolean(self.host.state, self.at) != 0 }
    }

    #[inline]
    pub fn entity(self) -> Option<EntityId> {
        let address = unsafe { ffi::lua_touserdata(self.host.state, self.at) }.addr();
        Some(EntityId(address.checked_sub(1)?.try_into().ok()?))
    }

    #[inline]
    pub fn integer(self) -> Option<i64> {
        let state = self.host.state;
        unsafe { (ffi::lua_isinteger(state, self.at) != 0).then(|| ffi::lua_tointeger(state, self.at)) }
    }

    #[inline]
    pub fn number(self) -> Option<f64> {
        (self.shape() == Shape::Number).then(|| unsafe { ffi::lua_tonumber(self.host.state, self.at) })
    }

    /// Lua keeps one copy of each short string, so this tells such strings apart without reading them.
    #[inline]
    pub fn address(self) -> usize {
        unsafe { ffi::lua_topointer(self.host.state, self.at) }.addr()
    }

    /// Reads a string's bytes. Any other value gives `None`.
    #[inline]
    pub fn bytes<T>(self, read: impl FnOnce(&[u8]) -> T) -> Option<T> {
        if self.shape() != Shape::Text {
            return None;
        }
        let mut length = 0;
        let start = unsafe { ffi::lua_tolstring(self.host.state, self.at, &mut length) };
        Some(read(unsafe { std::slice::from_raw_parts(start.cast(), length) }))
    }

    #[inline]
    pub fn equals(self, other: Plain) -> mlua::Result<bool> {
        self.host.look(other, |other| Ok(unsafe { ffi::lua_rawequal(self.host.state, self.at, other.at) } != 0))
    }

    /// The same value, for mlua.
    pub fn value(self) -> mlua::Result<Value> {
        self.host.hatch.put(self.host, 0, self.plain())?;
        self.host.hatch.take(self.host, 0)
    }

    pub fn get<T: FromLua>(self) -> mlua::Result<T> {
        self.host.lua.unpack(self.value()?)
    }

    /// A copy that can be stored, or why there can be none.
    #[inline]
    pub fn to_data(self) -> mlua::Result<Result<Data, String>> {
        match self.scalar() {
            Some(scalar) => Ok(Ok(scalar)),
            None => Ok(to_data(&self.value()?)),
        }
    }

    #[inline]
    pub fn data(self) -> mlua::Result<Data> {
        self.to_data()?.map_err(fail)
    }

    /// A copy that is only to be shown.
    pub fn shown(self) -> mlua::Result<Data> {
        self.scalar().map_or_else(|| Ok(to_shown(&self.value()?)), Ok)
    }

    #[inline]
    fn scalar(self) -> Option<Data> {
        match self.shape() {
            Shape::Nil => Some(Data::Nil),
            Shape::Bool => Some(Data::Bool(self.is_true())),
            Shape::Entity => self.entity().map(Data::Entity),
            Shape::Number => {
                self.integer().map(Data::Int).or_else(|| self.number().filter(|n| n.is_finite()).map(Data::Float))
            }
            _ => None,
        }
    }
}

/// Reading tables. Any other value is an error.
impl Raw<'_> {
    #[inline]
    fn need_table(self, room: c_int) -> mlua::Result<()> {
        if self.shape() == Shape::Table { self.host.make_room(room) } else { Err(self.no_table()) }
    }

    #[cold]
    fn no_table(self) -> mlua::Error {
        self.value().map_or_else(|error| error, |value| fail(format!("expected a list, not {}", describe(&value))))
    }

    #[inline]
    pub fn field<T>(self, key: &Pinned, read: impl FnOnce(Raw) -> mlua::Result<T>) -> mlua::Result<T> {
        self.need_table(1)?;
        unsafe {
            key.plain().push(self.host.state);
            ffi::lua_rawget(self.host.state, self.at);
        }
        self.host.read_top(read)
    }

    #[inline]
    pub fn item<T>(self, index: i64, read: impl FnOnce(Raw) -> mlua::Result<T>) -> mlua::Result<T> {
        self.need_table(1)?;
        unsafe { ffi::lua_rawgeti(self.host.state, self.at, index) };
        self.host.read_top(read)
    }

    /// Visits each key and value, in no particular order. `visit` must not change the table.
    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(Raw, Raw) -> mlua::Result<()>) -> mlua::Result<()> {
        self.need_table(2)?;
        let (host, state) = (self.host, self.host.state);
        unsafe {
            let top = ffi::lua_gettop(state);
            ffi::lua_pushnil(state);
            while ffi::lua_next(state, self.at) != 0 {
                let visited = visit(Raw { host, at: top + 1 }, Raw { host, at: top + 2 });
                ffi::lua_settop(state, top + c_int::from(visited.is_ok()));
                visited?;
            }
        }
        Ok(())
    }

    /// Reads the table that holds a frozen table's contents, or else the table itself.
    #[inline]
    pub fn thawed<T>(self, read: impl FnOnce(Raw) -> mlua::Result<T>) -> mlua::Result<T> {
        self.need_table(1)?;
        if unsafe { ffi::lua_getmetatable(self.host.state, self.at) } == 0 {
            return read(self);
        }
        self.host.read_top(|meta| meta.item(1, |contents| read(if contents.is_nil() { self } else { contents })))
    }

    #[inline]
    pub fn is_frozen(self) -> mlua::Result<bool> {
        self.thawed(|contents| Ok(contents.at != self.at))
    }

    #[inline]
    pub fn set_metatable(self, metatable: &Pinned) -> mlua::Result<()> {
        self.need_table(1)?;
        unsafe {
            metatable.plain().push(self.host.state);
            ffi::lua_setmetatable(self.host.state, self.at);
        }
        Ok(())
    }

    /// The items of a list, frozen or not, up to its first `nil`.
    #[inline]
    pub fn list<T>(self, read: impl Fn(Raw) -> mlua::Result<T>) -> mlua::Result<Vec<T>> {
        self.thawed(|list| {
            let mut items = Vec::new();
            let next = |item: Raw| if item.is_nil() { Ok(None) } else { read(item).map(Some) };
            while let Some(item) = list.item(items.len() as i64 + 1, next)? {
                if items.len() == MAX_ITEMS {
                    return Err(too_many_items());
                }
                items.push(item);
            }
            Ok(items)
        })
    }

    pub fn entities(self) -> mlua::Result<Vec<EntityId>> {
        self.list(|item| item.entity().map_or_else(|| item.get(), Ok))
    }

    /// Whether it is a list and nothing more, and every item passes a test.
    pub fn is_list_of(self, test: impl Fn(Raw) -> mlua::Result<bool>) -> mlua::Result<bool> {
        self.thawed(|list| {
            let (mut count, mut last, mut fits) = (0, 0, true);
            list.for_each(|key, item| {
                let index = key.integer().unwrap_or(0);
                fits = fits && index > 0 && test(item)?;
                (count, last) = (count + 1, last.max(index));
                Ok(())
            })?;
            Ok(fits && count == last && count <= MAX_ITEMS as i64)
        })
    }

    /// A number that changes when the value does, or anything inside it.
    #[inline]
    pub fn checksum(self) -> mlua::Result<u64> {
        self.checksum_within(0, &mut MAX_SIZE.clone())
    }

    fn checksum_within(self, depth: usize, budget: &mut usize) -> mlua::Result<u64> {
        let (mut hasher, shape) = (FxHasher::default(), self.shape());
        hasher.write_u8(shape as u8);
        *budget = budget.saturating_sub(1);
        match shape {
            Shape::Bool => hasher.write_u8(self.is_true().into()),
            Shape::Number => hasher.write_u64(unsafe { ffi::lua_tonumber(self.host.state, self.at) }.to_bits()),
            Shape::Entity => hasher.write_usize(self.address()),
            Shape::Text => drop(self.bytes(|bytes| hasher.write(bytes))),
            Shape::Table if depth < MAX_DEPTH && *budget > 0 => {
                // A sum, since the order of the keys can change while the contents stay the same.
                let mut sum = 0_u64;
                self.thawed(|table| {
                    table.for_each(|key, value| {
                        let key = key.checksum_within(depth + 1, budget)? | 1;
                        sum = sum.wrapping_add(key.wrapping_mul(value.checksum_within(depth + 1, budget)?));
                        Ok(())
                    })
                })?;
                hasher.write_u64(sum);
            }
            _ => {}
        }
        Ok(hasher.finish())
    }
}
