//! Lua's memory: its limits, and the strings that are long enough to make one instruction slow.

use std::cell::Cell;
use std::ffi::c_void;
use std::sync::OnceLock;

use mlua::{Lua, ffi};

use super::budget::Hook;

const MEMORY_LIMIT: usize = 128 << 20;
/// No instruction can be interrupted, so none may have a string to work on that takes it long.
const LONGEST_STRING: usize = 1 << 20;
/// With a longer string about, a count of instructions says little about time, and the clock must be watched.
const SLOW_STRING: usize = 4 << 10;

pub(super) const OUT_OF_MEMORY: &str = "the script ran past its memory budget of 128 MiB, or 1 MiB in one string";

/// mlua's allocator, which keeps the total within its limit. It is the same function for every state.
static INNER: OnceLock<ffi::lua_Alloc> = OnceLock::new();

thread_local! {
    /// The state that was last refuelled, which is the one whose scripts run.
    static RUNNING: Cell<Option<(Allocator, Hook)>> = const { Cell::new(None) };
    static HAS_SLOW_STRINGS: Cell<bool> = const { Cell::new(false) };
    static REFUSED: Cell<bool> = const { Cell::new(false) };
}

/// Tells one Lua state's allocations from another's.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Allocator(*mut c_void);

impl Allocator {
    /// Has the hook switched on as soon as a slow string is made. Returns whether this thread has made one before.
    pub fn watch_for_slow_strings(self, hook: Hook) -> bool {
        RUNNING.set(Some((self, hook)));
        HAS_SLOW_STRINGS.get()
    }

    #[cold]
    fn note_slow_string(self) {
        HAS_SLOW_STRINGS.set(true);
        // A state that allocates is live, and so then is its hook.
        if let Some((_, hook)) = RUNNING.get().filter(|(running, _)| *running == self) {
            hook.switch(true);
        }
    }
}

/// Refuses a long string, and the second try that Lua makes after a refusal and a full collection.
/// Near the limit, every allocation would otherwise cost such a collection.
unsafe extern "C" fn allocate(data: *mut c_void, block: *mut c_void, old: usize, new: usize) -> *mut c_void {
    let Some(inner) = INNER.get() else { return std::ptr::null_mut() };
    // For a new block, `old` is the type of the object.
    let grows = if block.is_null() { new > 0 } else { new > old };
    if grows && REFUSED.replace(false) {
        return std::ptr::null_mut();
    }
    if new > SLOW_STRING && block.is_null() && old == ffi::LUA_TSTRING as usize {
        if new > LONGEST_STRING + 64 {
            return std::ptr::null_mut();
        }
        Allocator(data).note_slow_string();
    }
    // SAFETY: these are Lua's own arguments, with the data that was installed along with `inner`.
    let moved = unsafe { inner(data, block, old, new) };
    if grows && moved.is_null() {
        REFUSED.set(true);
    }
    moved
}

pub(super) fn limit(lua: &Lua) -> mlua::Result<Allocator> {
    lua.set_memory_limit(MEMORY_LIMIT)?;
    // The last state may be gone, and this one may have taken its address.
    RUNNING.set(None);
    let mut data = std::ptr::null_mut();
    // SAFETY: the new allocator hands every block to the old one, or refuses to grow, which Lua allows.
    unsafe {
        lua.exec_raw::<()>((), |state| {
            let inner = ffi::lua_getallocf(state, &mut data);
            INNER.get_or_init(|| inner);
            ffi::lua_setallocf(state, allocate, data);
        })?;
    }
    Ok(Allocator(data))
}
