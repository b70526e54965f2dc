//! Calling a pure script function. After `None`, which includes any error, it can be called again the ordinary way.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua};

use super::{Out, Pinned, Stack};
use crate::data::{Data, EntityId};
use crate::script::Vm;

/// A longer list goes the ordinary way, which checks its size.
const LONGEST_LIST: usize = 1000;

/// A pure script function that is called often.
#[derive(Clone)]
pub(crate) struct Condition {
    pub function: Function,
    pinned: Pinned,
    /// That of the rules that own it. Scripts have no coroutines, so it is the one that runs.
    state: *mut lua_State,
}

impl Condition {
    pub fn new(lua: &Lua, function: Function) -> mlua::Result<Condition> {
        Ok(Condition { pinned: Pinned::new(lua, &function)?, function, state: lua.state() })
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
            stack.push(vm.kernel, self.pinned.out());
            stack.push(vm.kernel, Out::maybe(first));
            rest.iter().filter_map(Out::of).for_each(|out| stack.push(vm.kernel, out));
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
