//! Reading and pushing plain values.

use std::ffi::c_int;
use std::rc::Rc;

use mlua::ffi::{self, lua_State};
use mlua::{IntoLua, Lua, LuaString, RegistryKey, Value};

use crate::book::{Book, Word};
use crate::data::{Data, EntityId};
use crate::script::Kernel;

/// A value on its way to Lua.
#[derive(Clone, Copy)]
pub(crate) enum Out {
    Nil,
    Bool(bool),
    Int(i64),
    Entity(EntityId),
    /// What the registry holds under this number.
    Pinned(c_int),
    /// The entities in [`Kernel::listed`].
    List,
}

impl Out {
    #[inline]
    pub fn of(data: &Data) -> Option<Out> {
        match data {
            Data::Nil => Some(Out::Nil),
            Data::Bool(flag) => Some(Out::Bool(*flag)),
            Data::Int(n) => Some(Out::Int(*n)),
            Data::Entity(id) => Some(Out::Entity(*id)),
            _ => None,
        }
    }

    pub fn maybe(id: Option<EntityId>) -> Out {
        id.map_or(Out::Nil, Out::Entity)
    }
}

/// A Lua value that can be pushed without mlua.
#[derive(Clone)]
pub(crate) struct Pinned {
    out: Out,
    _key: Option<Rc<RegistryKey>>,
}

impl Pinned {
    pub fn new(lua: &Lua, value: impl IntoLua) -> mlua::Result<Pinned> {
        let plain = |out| Pinned { out, _key: None };
        Ok(match value.into_lua(lua)? {
            Value::Nil => plain(Out::Nil),
            Value::Boolean(flag) => plain(Out::Bool(flag)),
            Value::Integer(n) => plain(Out::Int(n)),
            other => {
                let key = lua.create_registry_value(other)?;
                Pinned { out: Out::Pinned(key.id()), _key: Some(Rc::new(key)) }
            }
        })
    }

    pub fn out(&self) -> Out {
        self.out
    }
}

/// The address by which [`Stack::word`] finds a string.
pub(crate) fn address_of(lua: &Lua, string: &LuaString) -> mlua::Result<usize> {
    let mut address = 0;
    // SAFETY: the argument is on the stack.
    unsafe { lua.exec_raw::<()>(string, |state| address = ffi::lua_topointer(state, -1).addr())? };
    Ok(address)
}

/// The stack of a running Lua function.
#[derive(Clone, Copy)]
pub(crate) struct Stack(pub(super) *mut lua_State);

// SAFETY, for this block: the state is live, and Lua allows any small positive index to be read in a C
// function, giving "none" past the top. No call here allocates or raises an error.
impl Stack {
    #[inline]
    pub(super) fn kind(self, at: c_int) -> c_int {
        unsafe { ffi::lua_type(self.0, at) }
    }

    #[inline]
    pub fn is_absent(self, at: c_int) -> bool {
        self.kind(at) <= ffi::LUA_TNIL
    }

    /// Scripts are given no userdata but entities, and any other value has no address here.
    #[inline]
    pub fn entity(self, at: c_int) -> Option<EntityId> {
        let address = unsafe { ffi::lua_touserdata(self.0, at) }.addr();
        Some(EntityId(address.checked_sub(1)?.try_into().ok()?))
    }

    #[inline]
    pub fn integer(self, at: c_int) -> Option<i64> {
        unsafe { (ffi::lua_isinteger(self.0, at) != 0).then(|| ffi::lua_tointeger(self.0, at)) }
    }

    #[inline]
    pub fn word(self, at: c_int, book: &Book) -> Option<Word> {
        book.words.at(unsafe { ffi::lua_topointer(self.0, at) }.addr())
    }

    /// A value that needs no allocation.
    #[inline]
    pub fn scalar(self, at: c_int) -> Option<Data> {
        self.integer(at).map(Data::Int).or_else(|| match self.kind(at) {
            ffi::LUA_TNIL => Some(Data::Nil),
            ffi::LUA_TBOOLEAN => Some(Data::Bool(unsafe { ffi::lua_toboolean(self.0, at) } != 0)),
            _ => self.entity(at).map(Data::Entity),
        })
    }

    /// The entity, if any, that a table holds under a string. `None` if these are no table and no string.
    pub fn entity_under(self, at: c_int, key: &Pinned) -> Option<Option<EntityId>> {
        let Out::Pinned(key) = key.out() else { return None };
        (self.kind(at) == ffi::LUA_TTABLE).then(|| unsafe {
            ffi::lua_rawgeti(self.0, ffi::LUA_REGISTRYINDEX, key.into());
            ffi::lua_rawget(self.0, at);
            let entity = self.entity(-1);
            ffi::lua_pop(self.0, 1);
            entity
        })
    }
}

impl Stack {
    /// # Safety
    /// There must be room for two values. For a list, which can raise, the caller's frames must have no destructors.
    #[inline(always)]
    pub(super) unsafe fn push(self, kernel: &Kernel, out: Out) {
        unsafe {
            match out {
                Out::Nil => ffi::lua_pushnil(self.0),
                Out::Bool(flag) => ffi::lua_pushboolean(self.0, flag.into()),
                Out::Int(n) => ffi::lua_pushinteger(self.0, n),
                Out::Entity(id) => self.push_entity(id),
                Out::Pinned(id) => drop(ffi::lua_rawgeti(self.0, ffi::LUA_REGISTRYINDEX, id.into())),
                Out::List => self.push_list(kernel),
            }
        }
    }

    #[inline]
    unsafe fn push_entity(self, id: EntityId) {
        unsafe { ffi::lua_pushlightuserdata(self.0, std::ptr::without_provenance_mut(id.index() + 1)) }
    }

    unsafe fn push_list(self, kernel: &Kernel) {
        let count = kernel.listed.borrow().len();
        unsafe {
            ffi::lua_createtable(self.0, count as c_int, 0);
            // The table has its full size, so filling it allocates nothing.
            for (&id, at) in kernel.listed.borrow().iter().zip(1..) {
                self.push_entity(id);
                ffi::lua_rawseti(self.0, -2, at);
            }
        }
    }
}
