//! What stops a script that runs away: budgets of instructions and time, and the user.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use mlua::{HookTriggers, Lua, Table, Value, VmState, ffi};

use super::memory::Heap;
use super::{Files, fail};

/// The Lua instructions that may run between one decision and the next, or while packs load.
const FUEL: i64 = 50_000_000;
/// Stops a loop of few but slow instructions. Fuel runs out far sooner otherwise.
const TIME_LIMIT: Duration = Duration::from_secs(3);
/// A longer gap between two looks at the clock is more likely a suspended process than a slow script.
const LONGEST_GAP: Duration = Duration::from_millis(1500);
/// The clock is also read after this many calls into Rust, which no instruction count covers.
const CALLS_PER_LOOK: u32 = 16;
const MOST_COPIED: usize = 64 << 20;
/// The hook stays off for this much work after a refuelling, which is more than nearly any decision needs.
const UNWATCHED: i64 = 200_000;
/// How far the counter of [`super::ticks`] runs before it is charged for.
const TICKS_PER_CHARGE: i64 = 20_000;
const INSTRUCTIONS_PER_LOOK: u32 = 500;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// While this is on, every script in the process fails as soon as it can, and its input is undone.
///
/// It may be called from any thread, such as one that handles Ctrl-C. To stop one game alone, use an [`Interrupt`].
pub fn set_interrupted(on: bool) {
    INTERRUPTED.store(on, Ordering::Relaxed);
}

/// A switch that stops the scripts of the games that [obey](crate::Game::obey) it, and of no others.
///
/// Its clones are the same switch, and may be sent to other threads.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// While it is on, a script fails as soon as it can, and its input is undone.
    pub fn set(&self, on: bool) {
        self.0.store(on, Ordering::Relaxed);
    }

    fn is_on(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub(super) struct Interrupted;

thread_local! {
    /// How much has been copied out of Lua since the last refuelling. Values are converted where no host is at hand.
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

/// Fails if more has been copied than the budget allows.
pub(crate) fn check_copies() -> Result<(), String> {
    copy(0)
}

/// Lua's instruction hook, which counts and reads the clock. It slows every instruction while it is on.
#[derive(Clone, Copy)]
pub(super) struct Hook {
    state: *mut ffi::lua_State,
    function: Option<ffi::lua_Hook>,
}

// SAFETY, for this block: a budget is used only while its Lua state is live. Lua allows a hook to be set at
// any moment, even in its allocator.
impl Hook {
    fn is_on(self) -> bool {
        unsafe { ffi::lua_gethookmask(self.state) != 0 }
    }

    pub fn switch(self, on: bool) {
        if on != self.is_on() {
            let mask = if on { ffi::LUA_MASKCOUNT } else { 0 };
            unsafe { ffi::lua_sethook(self.state, self.function, mask, INSTRUCTIONS_PER_LOOK as i32) }
        }
    }
}

pub(crate) struct Budget {
    heap: Rc<Heap>,
    /// That of the game whose scripts are running.
    pub interrupt: RefCell<Option<Interrupt>>,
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
        self.switch_hook(self.heap.has_slow_strings.get());
    }

    fn switch_hook(&self, on: bool) {
        self.heap.hook.get().inspect(|hook| hook.switch(on));
    }

    #[inline]
    pub fn check_interruption(&self) -> mlua::Result<()> {
        if INTERRUPTED.load(Ordering::Relaxed) || self.interrupt.borrow().as_ref().is_some_and(Interrupt::is_on) {
            return Err(mlua::Error::external(Interrupted));
        }
        Ok(())
    }

    /// How much more may be spent.
    pub fn left(&self) -> usize {
        self.fuel.get().max(0) as usize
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
        check_copies().map_err(fail).and_then(|()| self.check_interruption())
    }

    pub fn count_call(&self) -> mlua::Result<()> {
        self.calls.set((self.calls.get() + 1) % CALLS_PER_LOOK);
        if self.calls.get() == 0 { self.check_clock() } else { Ok(()) }
    }

    /// Charges for work, whether Lua did it or Rust did it on a script's behalf.
    #[inline]
    pub fn spend(&self, amount: usize) -> mlua::Result<()> {
        self.fuel.set(self.fuel.get().saturating_sub(amount.try_into().unwrap_or(i64::MAX)));
        if self.fuel.get() < FUEL - UNWATCHED { self.watch() } else { Ok(()) }
    }

    #[cold]
    fn watch(&self) -> mlua::Result<()> {
        self.switch_hook(true);
        if self.fuel.get() < 0 {
            return Err(fail(format!(
                "the script ran past its budget of {FUEL} instructions; is there an endless loop?"
            )));
        }
        Ok(())
    }

    /// Charges for the ticks that have run the counter down to `left`, unless the hook has counted them.
    fn refill(&self, left: i64) -> i64 {
        if !self.heap.hook.get().is_some_and(Hook::is_on) {
            // Ticks overstate, so they only ever start the hook.
            let _ = self.spend(TICKS_PER_CHARGE.saturating_sub(left).clamp(0, UNWATCHED + 1) as usize);
        }
        TICKS_PER_CHARGE
    }
}

/// Puts a new Lua state under its budgets.
pub(super) fn install(lua: &Lua, state: *mut ffi::lua_State, heap: Rc<Heap>) -> mlua::Result<Rc<Budget>> {
    let (interrupt, fuel, clock, calls) = Default::default();
    let budget = Rc::new(Budget { heap, interrupt, fuel, clock, calls });
    let shared = budget.clone();
    let refill = lua.create_function(move |_, (_, left): (Value, i64)| Ok(shared.refill(left)))?;
    lua.globals().raw_get::<Table>("string")?.raw_set("__refill", refill)?;
    let shared = budget.clone();
    lua.set_global_hook(HookTriggers::new().every_nth_instruction(INSTRUCTIONS_PER_LOOK), move |lua, _| {
        let charged = shared.spend(INSTRUCTIONS_PER_LOOK as usize).and(shared.check_clock());
        charged.map(|()| VmState::Continue).map_err(|error| located(lua, error))
    })?;
    // SAFETY: the state is live.
    budget.heap.hook.set(Some(Hook { state, function: unsafe { ffi::lua_gethook(state) } }));
    budget.refuel();
    Ok(budget)
}

/// An error from the instruction hook has no traceback, so it is given the line of the nearest script.
fn located(lua: &Lua, error: mlua::Error) -> mlua::Error {
    let frames = (0..100).map_while(|level| {
        lua.inspect_stack(level, |frame| Some(format!("{}:{}:", frame.source().short_src?, frame.current_line()?)))
    });
    let in_script = |frame: &String| Files::locate(frame).is_some_and(|(number, ..)| number != 0);
    match (frames.flatten().find(in_script), error) {
        (Some(place), mlua::Error::RuntimeError(message)) => fail(format!("{place} {message}")),
        (_, error) => error,
    }
}
