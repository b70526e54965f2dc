//! The Lua state: its sandbox and budgets, and the values that cross its border. All `unsafe` code is here.

mod budget;
mod callee;
pub(crate) mod convert;
mod failure;
mod files;
pub(crate) mod globals;
mod layout;
mod library;
pub(crate) mod marks;
mod memory;
mod natives;
mod patterns;
mod raw;
pub(crate) mod scanner;
mod shelf;
pub(crate) mod ticks;

use std::rc::Rc;

use mlua::state::GcMode;
use mlua::{Function, Lua, LuaOptions, StdLib, Table, ffi};

pub(crate) use budget::{Budget, check_copies};
pub use budget::{Interrupt, set_interrupted};
pub(crate) use callee::Callee;
pub(crate) use files::{File, Files};
pub(crate) use natives::{Args, Context, Natives, Returned};
pub(crate) use raw::{Pinned, Plain, Raw, Shape};
pub(crate) use shelf::Shelf;

/// A Lua state under its budgets, and the files that run in it.
pub(crate) struct Host {
    pub lua: Lua,
    pub files: Rc<Files>,
    pub budget: Rc<Budget>,
    /// Scripts have no coroutines, so this is the thread that runs.
    state: *mut ffi::lua_State,
    traceback: Pinned,
    /// Where a value passes between Lua's stack and mlua.
    hatch: Shelf,
    outbox: Rc<natives::Outbox>,
    _heap: memory::Lease,
}

/// An error for the script that is running.
pub(crate) fn fail(message: impl std::fmt::Display) -> mlua::Error {
    mlua::Error::runtime(message)
}

impl Host {
    /// A new Lua state, and the means to give it functions that work on a `C`.
    pub fn new<C: Context>(files: Files) -> mlua::Result<(Host, Natives<C>)> {
        let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::UTF8 | StdLib::DEBUG;
        // SAFETY: the debug library is what makes this unsafe. Only the kernel's own Lua can reach
        // it: scripts run in an allow-listed environment, and are never loaded as bytecode.
        let lua = unsafe { Lua::unsafe_new_with(libraries, LuaOptions::new()) };
        let mut state = std::ptr::null_mut();
        // SAFETY: the closure touches no stack.
        unsafe { lua.exec_raw::<()>((), |own| state = own)? };
        // Nearly all that a rule allocates is dead by its end, and the frozen rules need not be walked again.
        lua.gc_set_mode(GcMode::Generational(Default::default()));
        let traceback: Function = lua.globals().raw_get::<Table>("debug")?.raw_get("traceback")?;
        let lease = memory::Lease::new(&lua, state)?;
        marks::install(&lua)?;
        let host = Host {
            budget: budget::install(&lua, state, lease.heap.clone())?,
            _heap: lease,
            traceback: Pinned::new(&lua, traceback)?,
            hatch: Shelf::new(&lua, 1)?,
            files: Rc::new(files),
            outbox: Rc::default(),
            lua,
            state,
        };
        let natives = Natives::new(&host)?;
        Ok((host, natives))
    }
}
