//! Calling a script's function.

use std::ffi::c_int;

use mlua::{Function, Lua, ffi};

use super::{Host, Pinned, Plain, Raw};

/// A function that the kernel calls in play.
#[derive(Clone)]
pub(crate) struct Callee {
    pub function: Function,
    pinned: Pinned,
    identity: usize,
}

impl Callee {
    pub fn new(lua: &Lua, function: Function) -> mlua::Result<Callee> {
        Ok(Callee { pinned: Pinned::new(lua, &function)?, identity: function.to_pointer().addr(), function })
    }

    #[inline]
    pub fn plain(&self) -> Plain {
        self.pinned.plain()
    }

    pub fn is(&self, other: &Callee) -> bool {
        self.identity == other.identity
    }

    /// Calls it, and reads its first result.
    #[inline]
    pub fn call<T>(&self, host: &Host, args: &[Plain], read: impl FnOnce(Raw) -> mlua::Result<T>) -> mlua::Result<T> {
        let base = self.call_for(host, args, 1)?;
        let result = read(Raw { host, slot: host.stack().at(base + 2) });
        // SAFETY: this only pops.
        unsafe { host.stack().cut_to(base) };
        result
    }

    /// Calls it for its effects.
    #[inline]
    pub fn run(&self, host: &Host, args: &[Plain]) -> mlua::Result<()> {
        self.call(host, args, |_| Ok(()))
    }

    /// Calls it, and hands all its results to mlua.
    pub fn results(&self, host: &Host, args: &[Plain]) -> mlua::Result<Vec<mlua::Value>> {
        let base = self.call_for(host, args, ffi::LUA_MULTRET)?;
        let stack = host.stack();
        let results = (base + 2..=stack.height()).map(|at| Raw { host, slot: stack.at(at) }.value()).collect();
        // SAFETY: this only pops.
        unsafe { stack.cut_to(base) };
        results
    }

    /// Returns the height that the stack had. Above that are now the error handler and the results.
    fn call_for(&self, host: &Host, args: &[Plain], results: c_int) -> mlua::Result<c_int> {
        let (state, count) = (host.state, c_int::try_from(args.len()).map_err(|_| mlua::Error::StackError)?);
        host.make_room(count + 2)?;
        // SAFETY: there is room for all that is pushed, and the call is protected.
        unsafe {
            let base = host.stack().height();
            host.traceback.plain().push(state);
            self.plain().push(state);
            args.iter().for_each(|arg| arg.push(state));
            match ffi::lua_pcall(state, count, results, base + 1) {
                ffi::LUA_OK => Ok(base),
                _ => Err(caught(host, base)),
            }
        }
    }
}

/// The error on top of the stack, as mlua would give it. The stack is cut back to `base`.
#[cold]
fn caught(host: &Host, base: c_int) -> mlua::Error {
    let (kept, hatch) = (host.hatch.put(host, 0, Plain(host.stack().at(base + 2))), host.hatch.pinned.plain());
    // SAFETY: this pops, and then raises inside a closure that mlua protects and that has nothing to drop.
    let raised = unsafe {
        host.stack().cut_to(base);
        kept.and_then(|()| {
            host.lua.exec_raw::<()>((), |state| {
                hatch.push(state);
                ffi::lua_rawgeti(state, -1, 1);
                ffi::lua_error(state);
            })
        })
    };
    raised.err().unwrap_or(mlua::Error::StackError)
}
