//! The border between Lua and Rust without mlua's bookkeeping, which costs more than most of the calls
//! that cross it. This is the engine's only code that touches Lua's stack.
//!
//! Everything here is a shortcut for the common case. Anything unusual, and every error, is left to
//! the ordinary mlua function, which is then called with the same arguments.
//!
//! Lua reports a lack of memory with `longjmp`, which must not pass a Rust destructor. So a shortcut
//! works out a plain [`Out`] first, and touches the stack only once its borrows have ended.

use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use mlua::ffi::{self, lua_State};
use mlua::{Function, IntoLua, Lua, RegistryKey, Table};

use super::Kernel;
use crate::book::{Book, Word};
use crate::data::{Data, EntityId};

/// A Lua value that can be pushed without mlua.
#[derive(Clone)]
pub(crate) struct Pinned(Rc<RegistryKey>);

impl Pinned {
    pub fn new(lua: &Lua, value: impl IntoLua) -> mlua::Result<Pinned> {
        Ok(Pinned(Rc::new(lua.create_registry_value(value)?)))
    }

    pub fn out(&self) -> Out {
        Out::Pinned(self.0.id())
    }
}

/// A pure script function that is called often.
#[derive(Clone)]
pub(crate) struct Condition {
    pub function: Function,
    pinned: Pinned,
}

/// A value on its way to Lua.
#[derive(Clone, Copy)]
pub(crate) enum Out {
    Nil,
    Bool(bool),
    Int(i64),
    Entity(EntityId),
    Pinned(c_int),
    /// The entities in [`Kernel::listed`].
    List,
}

impl Out {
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

/// The stack of a running Lua function. Only this file makes one.
#[derive(Clone, Copy)]
pub(crate) struct Stack(*mut lua_State);

// SAFETY, for this block: the state is live, and Lua allows any small positive index to be read in a C
// function, giving "none" past the top. No call here allocates or raises an error.
impl Stack {
    fn kind(self, at: c_int) -> c_int {
        unsafe { ffi::lua_type(self.0, at) }
    }

    pub fn is_absent(self, at: c_int) -> bool {
        self.kind(at) <= ffi::LUA_TNIL
    }

    pub fn entity(self, at: c_int) -> Option<EntityId> {
        let address =
            (self.kind(at) == ffi::LUA_TLIGHTUSERDATA).then(|| unsafe { ffi::lua_touserdata(self.0, at) }.addr())?;
        Some(EntityId(address.checked_sub(1)? as u32))
    }

    pub fn integer(self, at: c_int) -> Option<i64> {
        unsafe { (ffi::lua_isinteger(self.0, at) != 0).then(|| ffi::lua_tointeger(self.0, at)) }
    }

    pub fn word(self, at: c_int, book: &Book) -> Option<Word> {
        let text = (self.kind(at) == ffi::LUA_TSTRING).then(|| unsafe { ffi::lua_tostring(self.0, at) })?;
        book.words.at(text.addr())
    }

    /// A value that needs no allocation.
    pub fn scalar(self, at: c_int) -> Option<Data> {
        match self.kind(at) {
            ffi::LUA_TNIL => Some(Data::Nil),
            ffi::LUA_TBOOLEAN => Some(Data::Bool(unsafe { ffi::lua_toboolean(self.0, at) } != 0)),
            ffi::LUA_TNUMBER => self.integer(at).map(Data::Int),
            _ => self.entity(at).map(Data::Entity),
        }
    }
}

impl Stack {
    /// # Safety
    /// There must be room for two values. For a list, which can raise, the caller's frames must have no destructors.
    unsafe fn push(self, kernel: &Kernel, out: Out) {
        unsafe {
            match out {
                Out::Nil => ffi::lua_pushnil(self.0),
                Out::Bool(flag) => ffi::lua_pushboolean(self.0, flag.into()),
                Out::Int(n) => ffi::lua_pushinteger(self.0, n),
                Out::Entity(id) => ffi::lua_pushlightuserdata(self.0, std::ptr::without_provenance_mut(id.index() + 1)),
                Out::Pinned(id) => drop(ffi::lua_rawgeti(self.0, ffi::LUA_REGISTRYINDEX, id.into())),
                Out::List => {
                    let count = kernel.listed.borrow().len();
                    ffi::lua_createtable(self.0, count as c_int, 0);
                    // The table has its full size, so filling it allocates nothing.
                    for (&id, at) in kernel.listed.borrow().iter().zip(1..) {
                        self.push(kernel, Out::Entity(id));
                        ffi::lua_rawseti(self.0, -2, at);
                    }
                }
            }
        }
    }
}

/// Answers a call, or gives `None`, having changed nothing, to leave it to the ordinary function.
pub(crate) type Shortcut = fn(&Kernel, &Book, Stack) -> Option<Out>;

/// Its upvalues are the kernel, the shortcut and the ordinary function.
unsafe extern "C-unwind" fn call_shortcut(state: *mut lua_State) -> c_int {
    // SAFETY: `install` made the upvalues. The ordinary function owns an `Rc` of the kernel, so the kernel
    // outlives this closure. Lua gives a C function room for 20 values. Only `Copy` values are live at
    // the calls that can raise, and a panic is caught before it reaches Lua's frames.
    unsafe {
        let kernel = &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast::<Kernel>();
        let shortcut = std::mem::transmute::<*mut std::ffi::c_void, Shortcut>(ffi::lua_touserdata(
            state,
            ffi::lua_upvalueindex(2),
        ));
        let attempt = || shortcut(kernel, &kernel.ready.get()?.0, Stack(state));
        if let Some(out) = catch_unwind(AssertUnwindSafe(attempt)).ok().flatten() {
            Stack(state).push(kernel, out);
            return 1;
        }
        ffi::lua_pushvalue(state, ffi::lua_upvalueindex(3));
        ffi::lua_insert(state, 1);
        ffi::lua_call(state, ffi::lua_gettop(state) - 1, ffi::LUA_MULTRET);
        ffi::lua_gettop(state)
    }
}

/// Puts a shortcut in front of a function that the table holds, and that owns an `Rc` of this kernel.
pub(crate) fn install(
    lua: &Lua,
    kernel: &Rc<Kernel>,
    natives: &Table,
    name: &str,
    shortcut: Shortcut,
) -> mlua::Result<()> {
    let pointers = [Rc::as_ptr(kernel).cast_mut().cast(), shortcut as *mut std::ffi::c_void].map(mlua::LightUserData);
    let upvalues = (pointers[0], pointers[1], natives.raw_get::<Function>(name)?);
    // SAFETY: the three arguments are on the stack, and become the closure's upvalues.
    let function: Function = unsafe { lua.exec_raw(upvalues, |state| ffi::lua_pushcclosure(state, call_shortcut, 3))? };
    natives.raw_set(name, function)
}

impl Condition {
    pub fn new(lua: &Lua, function: Function) -> mlua::Result<Condition> {
        Ok(Condition { pinned: Pinned::new(lua, &function)?, function })
    }

    /// Calls it and reads its first result. After `None`, which includes any error, being pure it can be called again.
    fn try_call<T>(
        &self,
        lua: &Lua,
        kernel: &Kernel,
        first: EntityId,
        rest: &[Data],
        read: impl FnOnce(Stack) -> Option<T>,
    ) -> Option<T> {
        let (state, outer) = (lua.state(), kernel.pure.replace(true));
        // SAFETY: the room is checked, no list is pushed, the call is protected, and the stack is put back.
        let result = unsafe {
            let top = ffi::lua_gettop(state);
            let outs = [self.pinned.out(), Out::Entity(first)].into_iter().map(Some).chain(rest.iter().map(Out::of));
            let pushed = ffi::lua_checkstack(state, rest.len() as c_int + 4) != 0
                && outs.map(|out| out.map(|out| Stack(state).push(kernel, out))).all(|done| done.is_some());
            let returned = pushed && ffi::lua_pcall(state, rest.len() as c_int + 1, 1, 0) == ffi::LUA_OK;
            let result = returned.then(|| read(Stack(state))).flatten();
            ffi::lua_settop(state, top);
            result
        };
        kernel.pure.set(outer);
        result
    }

    pub fn try_test(&self, lua: &Lua, kernel: &Kernel, first: EntityId, rest: &[Data]) -> Option<bool> {
        // SAFETY: the result is on top.
        self.try_call(lua, kernel, first, rest, |stack| Some(unsafe { ffi::lua_toboolean(stack.0, -1) } != 0))
    }

    /// Calls it for a plain list of scalars, or nothing.
    pub fn try_list(&self, lua: &Lua, kernel: &Kernel, first: EntityId, rest: &[Data]) -> Option<Vec<Data>> {
        // SAFETY: the result is on top, with room above it. Raw reads of a table cannot raise.
        self.try_call(lua, kernel, first, rest, |stack| unsafe {
            if stack.kind(-1) != ffi::LUA_TTABLE || ffi::lua_getmetatable(stack.0, -1) != 0 {
                return (stack.kind(-1) == ffi::LUA_TNIL).then(Vec::new);
            }
            let item = |at| {
                ffi::lua_rawgeti(stack.0, -1, at);
                let item = stack.scalar(-1).filter(|item| *item != Data::Nil);
                ffi::lua_pop(stack.0, 1);
                item
            };
            (1..=ffi::lua_rawlen(stack.0, -1) as i64).map(item).collect()
        })
    }
}
