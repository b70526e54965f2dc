//! The border between Lua and Rust without mlua's bookkeeping, which costs more than most of the calls
//! that cross it. This is the engine's only code that touches Lua's stack in play.
//!
//! Everything here is a shortcut for the common case. Anything unusual, and every error, is left to
//! the ordinary mlua function, which is then called with the same arguments.
//!
//! Lua reports a lack of memory with `longjmp`, which must not pass a Rust destructor. So a shortcut
//! works out a plain [`Out`] first, and touches the stack only once its borrows have ended.

mod callee;
mod stack;

use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;
use std::rc::Rc;

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua, Table};

pub(crate) use callee::{Callee, Catcher};
pub(crate) use stack::{Out, Pinned, Stack, address_of};

use super::Kernel;
use crate::book::Book;

/// Answers a call, or gives `None`, having changed nothing, to leave it to the ordinary function.
/// It must capture nothing.
pub(crate) trait Shortcut: Fn(&Kernel, &Book, Stack) -> Option<Out> + Copy {}

impl<F: Fn(&Kernel, &Book, Stack) -> Option<Out> + Copy> Shortcut for F {}

/// Its one upvalue is the ordinary function.
unsafe extern "C-unwind" fn call_shortcut<F: Shortcut>(state: *mut lua_State) -> c_int {
    // SAFETY: `install` was given an `F`, which has no bytes to read, and put the kernel in the state's extra
    // space. The ordinary function owns an `Rc` of that kernel, which so outlives this closure. Lua gives a C
    // function room for 20 values. Only `Copy` values are live at the calls that can raise, and a panic is
    // caught before it reaches Lua's frames.
    unsafe {
        let (kernel, shortcut) = (&**ffi::lua_getextraspace(state).cast::<*const Kernel>(), NonNull::<F>::dangling());
        let attempt = || shortcut.as_ref()(kernel, &kernel.ready.get()?.0, Stack(state));
        if let Some(out) = catch_unwind(AssertUnwindSafe(attempt)).ok().flatten() {
            Stack(state).push(kernel, out);
            return 1;
        }
        ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
        ffi::lua_insert(state, 1);
        ffi::lua_call(state, ffi::lua_gettop(state) - 1, ffi::LUA_MULTRET);
        ffi::lua_gettop(state)
    }
}

/// Puts a shortcut in front of a function that the table holds, and that owns an `Rc` of this state's kernel.
pub(crate) fn install<F: Shortcut>(
    lua: &Lua,
    kernel: &Rc<Kernel>,
    natives: &Table,
    name: &str,
    _: F,
) -> mlua::Result<()> {
    const { assert!(size_of::<F>() == 0) };
    // SAFETY: the extra space has room for a pointer, and mlua does not use it. Scripts have no coroutines, so
    // there is no other thread to tell. The argument is on the stack, and becomes the closure's upvalue.
    let function: Function = unsafe {
        lua.exec_raw(natives.raw_get::<Function>(name)?, |state| {
            ffi::lua_getextraspace(state).cast::<*const Kernel>().write(Rc::as_ptr(kernel));
            ffi::lua_pushcclosure(state, call_shortcut::<F>, 1);
        })?
    };
    natives.raw_set(name, function)
}
