//! The Lua state: loading packs into it, and what its callbacks share.

mod api;
mod budget;
pub(crate) mod convert;
mod failure;
pub(crate) mod fast;
pub(crate) mod files;
mod load;
mod memory;
pub(crate) mod ticks;

use std::cell::{Cell, OnceCell, Ref, RefCell, RefMut};
use std::rc::Rc;

use mlua::{Function, Lua, Table};

use crate::board::Search;
use crate::book::Book;
use crate::bot::Stats;
use crate::data::EntityId;
use crate::library::Bundle;
use crate::random::Stream;
use crate::run::{Run, Trace};
use crate::state::State;
use crate::world::World;
use budget::Budget;
pub(crate) use budget::check_interruption;
pub use budget::set_interrupted;
use files::Files;
pub(crate) use load::{Draft, PARTS};

/// The rules of one scenario, loaded into a Lua state and ready to start games.
///
/// Lua keeps nothing of a game, so any number of games can share one `Rules`. Cloning is cheap.
#[derive(Clone)]
pub struct Rules(Rc<Loaded>);

struct Loaded {
    kernel: Rc<Kernel>,
    lua: Lua,
    bundle: Bundle,
}

/// What `lua/kernel.lua` offers to Rust.
pub(crate) struct Exports {
    pub raise: Function,
    pub action_event: Function,
    pub raise_action: Function,
    pub party: Function,
    pub catcher: fast::Catcher,
    pub seal: Function,
    pub set_verbose: Function,
    pub set_open: Function,
    pub changed_local: Function,
    pub fingerprint: Function,
    /// The environment of code typed at the prompt.
    pub prompt: Table,
}

/// Everything that Lua's callbacks reach. Outside a call from a game it holds no game's state.
#[derive(Default)]
pub(crate) struct Kernel {
    pub files: Files,
    ready: OnceCell<(Book, Exports)>,
    pub state: RefCell<State>,
    pub run: RefCell<Run>,
    pub trace: RefCell<Trace>,
    /// Log lines, causes and reasons are being kept.
    pub verbose: Cell<bool>,
    /// A condition is running, so nothing may change.
    pub pure: Cell<bool>,
    /// A simulation is really playing, and not looking ahead.
    pub counting: Cell<bool>,
    pub stats: RefCell<Stats>,
    budget: Budget,
    /// Generators for the state's streams, in its order, with the names and seeds that they were made for.
    pub streams: RefCell<Vec<(Rc<str>, u64, Stream)>>,
    pub search: RefCell<Search>,
    /// A list on its way to Lua.
    listed: RefCell<Vec<EntityId>>,
}

/// A loaded Lua state and its rules. Never hold a borrow of the state across a call into Lua.
#[derive(Clone, Copy)]
pub(crate) struct Vm<'a> {
    pub lua: &'a Lua,
    pub kernel: &'a Kernel,
    pub book: &'a Book,
    pub exports: &'a Exports,
}

/// An error for the script that is running.
pub(crate) fn fail(message: impl std::fmt::Display) -> mlua::Error {
    mlua::Error::runtime(message)
}

#[cold]
fn not_pure(doing: &str) -> mlua::Error {
    fail(format!("a condition, value or list of options cannot {doing}; do that in a `run`"))
}

impl Rules {
    /// The text that these rules were loaded from.
    pub fn bundle(&self) -> &Bundle {
        &self.0.bundle
    }

    pub(crate) fn vm(&self) -> Vm<'_> {
        self.0.kernel.vm(&self.0.lua).expect("rules exist only once they are loaded")
    }

    pub(crate) fn book(&self) -> &Book {
        self.vm().book
    }
}

impl Kernel {
    fn vm<'a>(&'a self, lua: &'a Lua) -> mlua::Result<Vm<'a>> {
        match self.ready.get() {
            Some((book, exports)) => Ok(Vm { lua, kernel: self, book, exports }),
            None => Err(fail("there is no game while packs load; do this inside a function, such as a hook's `run`")),
        }
    }

    pub fn refuel(&self) {
        self.budget.refuel();
    }

    /// Charges for work, whether Lua did it or Rust did it on a script's behalf.
    pub fn spend(&self, amount: usize) -> mlua::Result<()> {
        self.budget.spend(amount)
    }
}

impl<'a> Vm<'a> {
    pub fn state(self) -> Ref<'a, State> {
        self.kernel.state.borrow()
    }

    #[inline(always)]
    pub fn read<T>(self, look: impl FnOnce(World) -> T) -> T {
        look(World { book: self.book, state: &self.state() })
    }

    /// Fails inside a condition. `doing` completes "a condition cannot ...".
    #[inline]
    pub fn impure(self, doing: &str) -> mlua::Result<()> {
        if self.kernel.pure.get() { Err(not_pure(doing)) } else { Ok(()) }
    }

    #[inline]
    pub fn write(self) -> mlua::Result<RefMut<'a, State>> {
        self.impure("change the game")?;
        Ok(self.kernel.state.borrow_mut())
    }

    /// Runs script code that must not roll, ask or write.
    pub fn pure<T>(self, work: impl FnOnce() -> T) -> T {
        let outer = self.kernel.pure.replace(true);
        let result = work();
        self.kernel.pure.set(outer);
        result
    }

    /// Sets the game that is running aside while some work is done on another state.
    pub fn aside<T>(self, state: State, work: impl FnOnce() -> T) -> T {
        let kernel = self.kernel;
        let outer = (kernel.state.replace(state), kernel.run.take(), kernel.trace.take());
        let (pure, counting, verbose) = (kernel.pure.replace(false), kernel.counting.replace(false), self.is_verbose());
        kernel.refuel();
        let open = self.exports.set_open.call::<Table>(());
        let result = work();
        kernel.refuel();
        // These allocate nothing and have just been refuelled, so they cannot fail.
        let _ = (self.set_verbose(verbose), self.exports.set_open.call::<()>(open.ok()));
        kernel.state.replace(outer.0);
        kernel.run.replace(outer.1);
        kernel.trace.replace(outer.2);
        kernel.pure.set(pure);
        kernel.counting.set(counting);
        result
    }

    pub fn is_verbose(self) -> bool {
        self.kernel.verbose.get()
    }

    pub fn set_verbose(self, verbose: bool) -> mlua::Result<()> {
        if self.kernel.verbose.replace(verbose) != verbose {
            self.exports.set_verbose.call::<()>(verbose)?;
        }
        Ok(())
    }
}
