//! What stops a script that runs away: budgets of instructions, time and memory, and the user.

use std::cell::Cell;
use std::ffi::c_void;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use mlua::{Lua, ffi};

use super::fail;

/// The Lua instructions that may run between one decision and the next, or while packs load.
const FUEL: i64 = 50_000_000;
/// Stops a loop of few but slow instructions. Fuel runs out far sooner otherwise.
const TIME_LIMIT: Duration = Duration::from_secs(3);
/// A longer gap between two looks at the clock is more likely a suspended process than a slow script.
const LONGEST_GAP: Duration = Duration::from_millis(1500);
/// The clock is also read after this many calls into Rust, which no instruction count covers.
const CALLS_PER_LOOK: u32 = 16;
const MOST_COPIED: usize = 64 << 20;
const MEMORY_LIMIT: usize = 128 << 20;
/// No instruction can be interrupted, so none may have a string to work on that takes it long.
const LONGEST_STRING: usize = 1 << 20;

pub(super) const OUT_OF_MEMORY: &str = "the script ran past its memory budget of 128 MiB, or 1 MiB in one string";

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// While this is on, every script in the process fails as soon as it can, and its input is undone.
///
/// It may be called from any thread, such as one that handles Ctrl-C.
pub fn set_interrupted(on: bool) {
    INTERRUPTED.store(on, Ordering::Relaxed);
}

pub(crate) fn check_interruption() -> mlua::Result<()> {
    if INTERRUPTED.load(Ordering::Relaxed) { Err(fail("interrupted")) } else { Ok(()) }
}

thread_local! {
    /// How much has been copied out of Lua since the last refuelling. Values are converted where no kernel is at hand.
    static COPIED: Cell<usize> = const { Cell::new(0) };
}

/// Charges for a copy in Rust. One Lua string can stand in a list many times over, and each would be copied.
pub(super) fn copy(bytes: usize) -> Result<(), String> {
    COPIED.set(COPIED.get().saturating_add(bytes));
    if COPIED.get() > MOST_COPIED {
        Err(format!("the script handed over more than its budget of {} MB", MOST_COPIED >> 20))
    } else {
        Ok(())
    }
}

#[derive(Default)]
pub(crate) struct Budget {
    fuel: Cell<i64>,
    /// When the clock was last read since refuelling, and the time counted so far.
    clock: Cell<Option<(Instant, Duration)>>,
    calls: Cell<u32>,
}

impl Budget {
    pub fn refuel(&self) {
        self.fuel.set(FUEL);
        self.clock.set(None);
        COPIED.set(0);
    }

    pub fn is_spent(&self) -> bool {
        self.fuel.get() < 0 || self.clock.get().is_some_and(|(_, spent)| spent >= TIME_LIMIT)
    }

    pub fn check_clock(&self) -> mlua::Result<()> {
        let now = Instant::now();
        let spent = self.clock.get().map_or(Duration::ZERO, |(last, spent)| spent + (now - last).min(LONGEST_GAP));
        self.clock.set(Some((now, spent)));
        if spent >= TIME_LIMIT {
            return Err(fail(format!("the script ran past its budget of {TIME_LIMIT:?}; is there an endless loop?")));
        }
        copy(0).map_err(fail).and_then(|()| check_interruption())
    }

    pub fn count_call(&self) -> mlua::Result<()> {
        self.calls.set((self.calls.get() + 1) % CALLS_PER_LOOK);
        if self.calls.get() == 0 { self.check_clock() } else { Ok(()) }
    }

    /// Charges for work, whether Lua did it or Rust did it on a script's behalf.
    #[inline]
    pub fn spend(&self, amount: usize) -> mlua::Result<()> {
        self.fuel.set(self.fuel.get().saturating_sub(amount.try_into().unwrap_or(i64::MAX)));
        if self.fuel.get() < 0 {
            return Err(fail(format!(
                "the script ran past its budget of {FUEL} instructions; is there an endless loop?"
            )));
        }
        Ok(())
    }
}

/// mlua's allocator, which keeps the total within its limit. It is the same function for every state.
static INNER: OnceLock<ffi::lua_Alloc> = OnceLock::new();

/// Refuses a long string, and the second try that Lua makes after a refusal and a full collection.
/// Near the limit, every allocation would otherwise cost such a collection.
unsafe extern "C" fn allocate(data: *mut c_void, block: *mut c_void, old: usize, new: usize) -> *mut c_void {
    thread_local!(static REFUSED: Cell<bool> = const { Cell::new(false) });
    let Some(inner) = INNER.get() else { return std::ptr::null_mut() };
    // For a new block, `old` is the type of the object.
    let grows = if block.is_null() { new > 0 } else { new > old };
    let is_long = block.is_null() && old == ffi::LUA_TSTRING as usize && new > LONGEST_STRING + 64;
    if grows && (REFUSED.replace(false) || is_long) {
        return std::ptr::null_mut();
    }
    // SAFETY: these are Lua's own arguments, with the data that was installed along with `inner`.
    let moved = unsafe { inner(data, block, old, new) };
    if grows && moved.is_null() {
        REFUSED.set(true);
    }
    moved
}

pub(super) fn limit_memory(lua: &Lua) -> mlua::Result<()> {
    lua.set_memory_limit(MEMORY_LIMIT)?;
    // SAFETY: the new allocator hands every block to the old one, or refuses to grow, which Lua allows.
    unsafe {
        lua.exec_raw((), |state| {
            let mut data = std::ptr::null_mut();
            let inner = ffi::lua_getallocf(state, &mut data);
            INNER.get_or_init(|| inner);
            ffi::lua_setallocf(state, allocate, data);
        })
    }
}
