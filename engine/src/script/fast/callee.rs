//! Calling a script function. The `try_` calls are for pure ones, and give `None` for anything unusual, errors
//! included. The function is then called again the ordinary way.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua, RegistryKey, Table, Variadic};

use super::{Out, Pinned, Stack};
use crate::data::{Data, EntityId};
use crate::script::Vm;

/// A longer list goes the ordinary way, which checks its size.
const LONGEST_LIST: usize = 1000;

/// What a call needs in order to fail as one through mlua would.
pub(crate) struct Catcher {
    traceback: Pinned,
    /// A place in the registry for the last error.
    thrown: RegistryKey,
}

impl Catcher {
    pub fn new(lua: &Lua) -> mlua::Result<Catcher> {
        let traceback: Function = lua.globals().raw_get::<Table>("debug")?.raw_get("traceback")?;
        Ok(Catcher { traceback: Pinned::new(lua, traceback)?, thrown: lua.create_registry_value(false)? })
    }

    #[cold]
    fn throw_again(&self, lua: &Lua) -> mlua::Result<()> {
        // SAFETY: mlua protects the closure, which has nothing to drop.
        unsafe {
            lua.exec_raw((), |state| {
                ffi::lua_rawgeti(state, ffi::LUA_REGISTRYINDEX, self.thrown.id().into());
                ffi::lua_error(state);
            })
        }
    }
}

/// A script function that is called often.
#[derive(Clone)]
pub(crate) struct Callee {
    pub function: Function,
    pinned: Pinned,
    /// That of the rules that own it. Scripts have no coroutines, so it is the one that runs.
    state: *mut lua_State,
}

impl Callee {
    pub fn new(lua: &Lua, function: Function) -> mlua::Result<Callee> {
        Ok(Callee { pinned: Pinned::new(lua, &function)?, function, state: lua.state() })
    }

    /// Calls it for its effects.
    #[inline]
    pub fn call(&self, vm: Vm, first: Option<EntityId>, rest: &[Data]) -> mlua::Result<()> {
        let (stack, count, catcher) = (Stack(self.state), rest.len() as c_int + 1, &vm.exports.catcher);
        // SAFETY: as in `try_call`. The place in the registry exists, so setting it allocates nothing.
        unsafe {
            if rest.iter().any(|arg| Out::of(arg).is_none()) || ffi::lua_checkstack(stack.0, count + 3) == 0 {
                return self.function.call((first, Variadic::from_iter(rest)));
            }
            stack.push(vm.kernel, catcher.traceback.out());
            self.push_call(vm, first, rest);
            if ffi::lua_pcall(stack.0, count, 0, -count - 2) == ffi::LUA_OK {
                ffi::lua_pop(stack.0, 1);
                return Ok(());
            }
            ffi::lua_rawseti(stack.0, ffi::LUA_REGISTRYINDEX, catcher.thrown.id().into());
            ffi::lua_pop(stack.0, 1);
        }
        catcher.throw_again(vm.lua)
    }

    /// # Safety
    /// There must be room for the function, its arguments and one more value.
    #[inline(always)]
    unsafe fn push_call(&self, vm: Vm, first: Option<EntityId>, rest: &[Data]) {
        let push = |out| unsafe { Stack(self.state).push(vm.kernel, out) };
        push(self.pinned.out());
        push(Out::maybe(first));
        rest.iter().filter_map(Out::of).for_each(push);
    }

    /// Calls it and reads its first result.
    #[inline]
    fn try_call<T>(
        &self,
        vm: Vm,
        first: Option<EntityId>,
        rest: &[Data],
        read: impl FnOnce(Stack) -> Option<T>,
    ) -> Option<T> {
        let (stack, count) = (Stack(self.state), rest.len() as c_int + 1);
        // SAFETY: the `Vm` keeps the state live, the room is checked, no list is pushed, the call is protected,
        // and the stack is put back.
        vm.pure(|| unsafe {
            if rest.iter().any(|arg| Out::of(arg).is_none()) || ffi::lua_checkstack(stack.0, count + 3) == 0 {
                return None;
            }
            self.push_call(vm, first, rest);
            let result = (ffi::lua_pcall(stack.0, count, 1, 0) == ffi::LUA_OK).then(|| read(stack)).flatten();
            ffi::lua_pop(stack.0, 1);
            result
        })
    }

    pub fn try_test(&self, vm: Vm, first: Option<EntityId>, rest: &[Data]) -> Option<bool> {
        // SAFETY: the result is on top.
        self.try_call(vm, first, rest, |stack| Some(unsafe { ffi::lua_toboolean(stack.0, -1) } != 0))
    }

    /// Calls it for a plain list whose every item `read` can take from the top. `nil` gives `absent`.
    fn try_list<T>(
        &self,
        vm: Vm,
        first: Option<EntityId>,
        rest: &[Data],
        absent: Option<Vec<T>>,
        read: impl Fn(Stack) -> Option<T>,
    ) -> Option<Vec<T>> {
        // SAFETY: the result is on top, with room above it. Raw reads of a table cannot raise.
        self.try_call(vm, first, rest, |stack| unsafe {
            if stack.kind(-1) != ffi::LUA_TTABLE {
                return absent.filter(|_| stack.is_absent(-1));
            }
            if ffi::lua_getmetatable(stack.0, -1) != 0 {
                ffi::lua_pop(stack.0, 1);
                return None;
            }
            let count = Some(ffi::lua_rawlen(stack.0, -1)).filter(|&count| count <= LONGEST_LIST)?;
            let mut items = Vec::with_capacity(count);
            for at in 1..=count as i64 {
                ffi::lua_rawgeti(stack.0, -1, at);
                let item = read(stack);
                ffi::lua_pop(stack.0, 1);
                items.push(item?);
            }
            Some(items)
        })
    }

    pub fn try_scalars(&self, vm: Vm, first: EntityId, rest: &[Data]) -> Option<Vec<Data>> {
        let scalar = |stack: Stack| stack.entity(-1).map(Data::Entity).or_else(|| stack.scalar(-1));
        self.try_list(vm, Some(first), rest, Some(Vec::new()), |stack| scalar(stack).filter(|item| *item != Data::Nil))
    }

    pub fn try_entities(&self, vm: Vm, first: Option<EntityId>) -> Option<Vec<EntityId>> {
        self.try_list(vm, first, &[], None, |stack| stack.entity(-1))
    }
}
