//! Lua's values, read in place. mlua's bookkeeping costs more than most calls in play do.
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
use super::layout::{Contents, Slot, Stack};
use super::{Host, fail};
use crate::model::{Data, EntityId};

/// The items and bytes of a value that is copied in place.
const SMALL: usize = 4096;

/// A value that can be pushed without allocating.
/// It is a scalar, or what a [`Pinned`] or a [`Raw`] keeps alive.
#[derive(Clone, Copy)]
pub(crate) struct Plain(pub(super) Slot);

impl Plain {
    pub const NIL: Plain = Plain(Slot::NIL);

    #[inline]
    pub fn flag(flag: bool) -> Plain {
        Plain(Slot::of_flag(flag))
    }

    #[inline]
    pub fn integer(n: i64) -> Plain {
        Plain(Slot::of_integer(n))
    }

    #[inline]
    pub fn entity(id: EntityId) -> Plain {
        Plain(Slot::of_light(id.index() + 1))
    }

    #[inline]
    pub fn of(data: &Data) -> Option<Plain> {
        match data {
            Data::Nil => Some(Plain::NIL),
            Data::Bool(flag) => Some(Plain::flag(*flag)),
            Data::Int(n) => Some(Plain::integer(*n)),
            Data::Float(n) => Some(Plain(Slot::of_float(*n))),
            Data::Entity(id) => Some(Plain::entity(*id)),
            Data::Text(_) | Data::List(_) | Data::Map(_) => None,
        }
    }

    #[inline]
    pub fn maybe(id: Option<EntityId>) -> Plain {
        id.map_or(Plain::NIL, Plain::entity)
    }

    /// # Safety
    /// The state must be live, with room for one value.
    #[inline(always)]
    pub(super) unsafe fn push(self, state: *mut lua_State) {
        unsafe { Stack::of(state).push(self.0) }
    }
}

/// Any Lua value, kept in the registry so that it is [`Plain`] for as long as this lives.
#[derive(Clone)]
pub(crate) struct Pinned {
    slot: Slot,
    _key: Option<Rc<RegistryKey>>,
}

impl Pinned {
    pub fn new(lua: &Lua, value: impl IntoLua) -> mlua::Result<Pinned> {
        let (value, mut slot) = (value.into_lua(lua)?, Slot::NIL);
        // SAFETY: the value is the one argument on the stack. Lua never moves what it has allocated.
        unsafe { lua.exec_raw::<()>(&value, |state| slot = Stack::of(state).at(1))? };
        let key = if slot.address() == 0 { None } else { Some(Rc::new(lua.create_registry_value(value)?)) };
        Ok(Pinned { slot, _key: key })
    }

    #[inline]
    pub fn plain(&self) -> Plain {
        Plain(self.slot)
    }
}

impl From<Plain> for Pinned {
    fn from(plain: Plain) -> Pinned {
        Pinned { slot: plain.0, _key: None }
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

/// A value that Lua keeps alive while it is read: one on the stack, one that is pinned, or a part of such a table.
#[derive(Clone, Copy)]
pub(crate) struct Raw<'a> {
    pub(super) host: &'a Host,
    pub(super) slot: Slot,
}

// SAFETY, for the rest of this file: the host keeps the state live. Whatever pushes makes room first, and pops again.
// Raw reads raise no error.
impl Host {
    #[inline(always)]
    pub(super) fn stack(&self) -> Stack {
        unsafe { Stack::of(self.state) }
    }

    #[inline]
    pub(super) fn make_room(&self, values: c_int) -> mlua::Result<()> {
        let has_room = self.stack().has_room(values) || unsafe { ffi::lua_checkstack(self.state, values) } != 0;
        if has_room { Ok(()) } else { Err(mlua::Error::StackError) }
    }

    /// Makes a call to Lua's C interface with two values on top of the stack.
    #[inline]
    fn with_pair<T>(&self, first: Slot, second: Slot, call: impl FnOnce(*mut lua_State) -> T) -> mlua::Result<T> {
        self.make_room(2)?;
        let (stack, height) = (self.stack(), self.stack().height());
        unsafe {
            stack.push(first);
            stack.push(second);
            let result = call(self.state);
            stack.cut_to(height);
            Ok(result)
        }
    }

    #[inline]
    pub fn look<T>(&self, value: Plain, read: impl FnOnce(Raw) -> mlua::Result<T>) -> mlua::Result<T> {
        read(Raw { host: self, slot: value.0 })
    }

    pub fn look_at<T>(&self, value: &Value, read: impl FnOnce(Raw) -> mlua::Result<T>) -> mlua::Result<T> {
        let mut slot = Slot::NIL;
        unsafe { self.lua.exec_raw::<()>(value, |state| slot = Stack::of(state).at(1))? };
        read(Raw { host: self, slot })
    }
}

impl Raw<'_> {
    #[inline]
    pub fn plain(self) -> Plain {
        Plain(self.slot)
    }

    #[inline]
    pub fn shape(self) -> Shape {
        match self.slot.type_of() {
            ffi::LUA_TNIL => Shape::Nil,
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
        self.slot.type_of() == ffi::LUA_TNIL
    }

    #[inline]
    pub fn is_true(self) -> bool {
        self.slot.is_true()
    }

    #[inline]
    pub fn entity(self) -> Option<EntityId> {
        Some(EntityId(self.slot.light()?.checked_sub(1)?.try_into().ok()?))
    }

    #[inline]
    pub fn integer(self) -> Option<i64> {
        self.slot.integer()
    }

    #[inline]
    pub fn number(self) -> Option<f64> {
        self.slot.float().or(self.integer().map(|n| n as f64))
    }

    /// Lua keeps one copy of each short string, so this tells such strings apart without reading them.
    #[inline]
    pub fn address(self) -> usize {
        self.slot.address()
    }

    /// Reads a string's bytes. Any other value gives `None`.
    #[inline]
    pub fn bytes<T>(self, read: impl FnOnce(&[u8]) -> T) -> Option<T> {
        self.slot.bytes().map(read)
    }

    #[inline]
    pub fn is_string(self, string: &Pinned) -> bool {
        self.slot.is_string(string.slot)
    }

    #[inline]
    pub fn equals(self, other: Plain) -> mlua::Result<bool> {
        self.host.with_pair(self.slot, other.0, |state| unsafe { ffi::lua_rawequal(state, -1, -2) != 0 })
    }

    /// Whether it is a function whose captured local with this index holds a value.
    pub fn captures(self, index: i64, value: Raw) -> mlua::Result<bool> {
        self.host.make_room(3)?;
        self.host.with_pair(self.slot, value.slot, |state| unsafe {
            !ffi::lua_getupvalue(state, -2, index as c_int).is_null() && ffi::lua_rawequal(state, -1, -2) != 0
        })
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
        match self.scalar().or_else(|| self.small_copy()) {
            Some(data) => Ok(Ok(data)),
            None => Ok(to_data(&self.value()?)),
        }
    }

    /// What [`to_data`] makes of a value that is far within its limits, and has nothing wrong with it.
    fn small_copy(self) -> Option<Data> {
        let mut left = SMALL;
        let data = self.copy_within(0, &mut left)?;
        super::budget::copy((SMALL - left) * size_of::<Data>()).ok().map(|()| data)
    }

    fn copy_within(self, depth: usize, left: &mut usize) -> Option<Data> {
        *left = left.checked_sub(1 + self.bytes(<[u8]>::len).unwrap_or(0))?;
        match self.shape() {
            Shape::Text => self.bytes(|bytes| std::str::from_utf8(bytes).ok().map(Data::text))?,
            Shape::Table if depth < MAX_DEPTH => {
                let (contents, mut pairs) = (self.thawed(|table| table.contents()).ok()?, Vec::new());
                for (key, value) in contents.array().chain(contents.hashed()) {
                    let key = Some(Raw { slot: key, ..self }).filter(|key| key.shape() != Shape::Table)?;
                    let value = Raw { slot: value, ..self }.copy_within(depth + 1, left)?;
                    pairs.push((key.copy_within(depth + 1, left)?, value));
                }
                Some(Data::table(pairs))
            }
            _ => self.scalar(),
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

    #[inline(always)]
    pub fn scalar(self) -> Option<Data> {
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
    fn contents(self) -> mlua::Result<Contents> {
        self.slot.table().ok_or_else(|| self.no_table())
    }

    #[cold]
    fn no_table(self) -> mlua::Error {
        self.value().map_or_else(|error| error, |value| fail(format!("expected a list, not {}", describe(&value))))
    }

    /// Reads the value under a string, by looking at every key. That is quickest in a table as small as an event's.
    #[inline]
    pub fn field<T>(self, key: &Pinned, read: impl FnOnce(Raw) -> mlua::Result<T>) -> mlua::Result<T> {
        let found = self.contents()?.hashed().find(|(own, _)| own.is_string(key.slot));
        read(Raw { slot: found.map_or(Slot::NIL, |(_, value)| value), ..self })
    }

    #[inline]
    pub fn item<T>(self, index: i64, read: impl FnOnce(Raw) -> mlua::Result<T>) -> mlua::Result<T> {
        let slot = self.contents()?.in_array(index).map_or_else(|| self.hashed_item(index), Ok)?;
        read(Raw { slot, ..self })
    }

    fn hashed_item(self, index: i64) -> mlua::Result<Slot> {
        let stack = self.host.stack();
        self.host.with_pair(self.slot, Slot::of_integer(index), |state| {
            unsafe { ffi::lua_rawget(state, -2) };
            stack.at(stack.height())
        })
    }

    /// Visits each key and value, in no particular order. `visit` must not change the table.
    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(Raw, Raw) -> mlua::Result<()>) -> mlua::Result<()> {
        let contents = self.contents()?;
        for (key, value) in contents.array().chain(contents.hashed()) {
            visit(Raw { slot: key, ..self }, Raw { slot: value, ..self })?;
        }
        Ok(())
    }

    /// Reads the table that holds a frozen table's contents, or else the table itself.
    #[inline]
    pub fn thawed<T>(self, read: impl FnOnce(Raw) -> mlua::Result<T>) -> mlua::Result<T> {
        let held = match self.contents()?.metatable() {
            Some(slot) => Raw { slot, ..self }.item(1, |held| Ok(held.slot))?,
            None => Slot::NIL,
        };
        read(if held.is_true() { Raw { slot: held, ..self } } else { self })
    }

    #[inline]
    pub fn is_frozen(self) -> mlua::Result<bool> {
        self.thawed(|contents| Ok(contents.address() != self.address()))
    }

    /// Whether the running function was called by a script, and not by the kernel as a rule's own function.
    pub fn is_from_a_script(self) -> bool {
        self.host.lua.inspect_stack(1, |caller| caller.source().what != "C").unwrap_or(false)
    }

    /// Only frozen tables and those of events have metatables.
    pub fn is_an_event(self) -> mlua::Result<bool> {
        Ok(self.contents()?.metatable().is_some() && !self.is_frozen()?)
    }

    #[inline]
    pub fn set_metatable(self, metatable: &Pinned) -> mlua::Result<()> {
        self.contents()?;
        self.host.with_pair(self.slot, metatable.slot, |state| unsafe { ffi::lua_setmetatable(state, -2) }).map(drop)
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
    pub fn checksum(self) -> mlua::Result<u64> {
        self.checksum_within(0, &mut MAX_SIZE.clone())
    }

    /// A sum over the fields of a table, which changes when one of them does. `usual` gives the checksum of what a
    /// field has when it is left out, which is never an entity.
    #[inline]
    pub fn checksum_of_fields(self, usual: impl Fn(Raw) -> u64) -> mlua::Result<u64> {
        let mut sum = 0_u64;
        for (key, value) in self.contents()?.hashed() {
            let own = match value.light() {
                Some(entity) => entity as u64,
                None => Raw { slot: value, ..self }.checksum()?.wrapping_sub(usual(Raw { slot: key, ..self })),
            };
            sum = sum.wrapping_add(own.wrapping_mul(key.address() as u64 | 1));
        }
        Ok(sum)
    }

    fn checksum_within(self, depth: usize, budget: &mut usize) -> mlua::Result<u64> {
        let (mut hasher, shape) = (FxHasher::default(), self.shape());
        hasher.write_u8(shape as u8);
        *budget = budget.saturating_sub(1);
        match shape {
            Shape::Bool => hasher.write_u8(self.is_true().into()),
            Shape::Number => hasher.write_u64(self.number().unwrap_or(0.0).to_bits()),
            Shape::Entity => hasher.write_usize(self.slot.light().unwrap_or(0)),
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
