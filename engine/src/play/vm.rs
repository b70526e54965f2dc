//! The machine that games run on: a Lua state, its rules, and the run that is under way.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::rc::Rc;

use super::counts::Counts;
use super::load::Exports;
use super::memo::Memo;
use super::run::{Halt, Run};
use super::sealed::Readings;
use super::{Trace, World};
use crate::fault::{Fault, Result};
use crate::lua::{Context, Host, Shelf, fail};
use crate::model::board::Search;
use crate::model::{EntityId, Name, State, Stream};
use crate::rules::Book;

/// Room for the tables of the open events of a game, and of the look-aheads inside it.
const MOST_TABLES: usize = 4096;

/// What the code that is running may do, and who takes notice.
#[derive(Clone, Copy, Default)]
pub(super) struct Mode {
    /// Nothing may change.
    pub pure: bool,
    /// Only a verdict is wanted, so the reasons that go with `false` are left empty.
    pub terse: bool,
    /// The trace is being recorded. No result depends on this.
    pub observed: bool,
    /// A simulation is really playing, and not looking ahead. No result depends on this either.
    pub counted: bool,
    /// A bot is weighing the state as it stands, so the results of `cached` functions are kept.
    pub stands_still: bool,
}

/// Outside a call from a game it holds no game's state. Never hold a borrow of it across a call into Lua.
pub(crate) struct Vm {
    pub host: Host,
    pub book: Book,
    pub exports: Exports,
    pub memo: Memo,
    pub counts: RefCell<Counts>,
    pub(super) state: RefCell<State>,
    pub(super) run: RefCell<Run>,
    pub(super) trace: RefCell<Trace>,
    pub(super) mode: Cell<Mode>,
    /// The table of each open event.
    pub(super) tables: Shelf,
    /// Generators for the state's streams, in its order, with the names and seeds that they were made for.
    pub(super) streams: RefCell<Vec<(Rc<str>, u64, Stream)>>,
    pub(super) search: Cell<Option<Box<Search>>>,
    pub(super) readings: Readings,
    /// While `odds` runs, the piles that it has dealt across, and whether a script has looked into one.
    pub guessed_piles: RefCell<Vec<EntityId>>,
    pub has_used_a_guess: Cell<bool>,
    /// Lua's cache may have something in it.
    pub(super) has_cached: Cell<bool>,
    /// In a comparison, the definitions that the other rules lack.
    pub(super) added: Vec<Name>,
}

impl Context for Vm {
    #[inline]
    fn host(&self) -> &Host {
        &self.host
    }
}

#[cold]
fn not_pure(doing: &str) -> mlua::Error {
    fail(format!("a condition, value or list of options cannot {doing}; do that in a `run`"))
}

impl Vm {
    pub(super) fn new(host: Host, book: Book, exports: Exports, added: Vec<Name>) -> mlua::Result<Vm> {
        let (tables, memo) = (Shelf::new(&host.lua, MOST_TABLES)?, Memo::new(&book));
        let (counts, state, run, trace, mode, streams, search, readings) = Default::default();
        let (guessed_piles, has_used_a_guess, has_cached) = Default::default();
        Ok(Vm {
            host,
            book,
            exports,
            added,
            memo,
            counts,
            state,
            run,
            trace,
            mode,
            tables,
            streams,
            search,
            readings,
            guessed_piles,
            has_used_a_guess,
            has_cached,
        })
    }

    #[inline]
    pub fn state(&self) -> Ref<'_, State> {
        self.state.borrow()
    }

    #[inline(always)]
    pub fn read<T>(&self, look: impl FnOnce(World) -> T) -> T {
        look(World { book: &self.book, state: &self.state() })
    }

    /// Fails inside a condition. `doing` completes "a condition cannot ...".
    #[inline]
    pub fn impure(&self, doing: &str) -> mlua::Result<()> {
        if self.mode.get().pure { Err(not_pure(doing)) } else { Ok(()) }
    }

    #[inline]
    pub fn write(&self) -> mlua::Result<RefMut<'_, State>> {
        self.impure("change the game")?;
        Ok(self.state.borrow_mut())
    }

    /// Charges for work that Rust does on a script's behalf.
    #[inline]
    pub fn spend(&self, amount: usize) -> mlua::Result<()> {
        self.host.budget.spend(amount)
    }

    #[inline(always)]
    pub(super) fn in_mode<T>(&self, mode: Mode, work: impl FnOnce() -> T) -> T {
        let outer = self.mode.replace(mode);
        let result = work();
        self.mode.set(outer);
        result
    }

    /// Runs script code that must not roll, ask or write.
    #[inline(always)]
    pub fn pure<T>(&self, work: impl FnOnce() -> T) -> T {
        self.in_mode(Mode { pure: true, ..self.mode.get() }, work)
    }

    /// Runs pure script code whose reasons nobody will read.
    #[inline(always)]
    pub fn tersely<T>(&self, work: impl FnOnce() -> T) -> T {
        self.in_mode(Mode { pure: true, terse: true, ..self.mode.get() }, work)
    }

    /// Runs a bot's hints or its score, which all look at the present state.
    pub fn standing_still<T>(&self, work: impl FnOnce() -> mlua::Result<T>) -> mlua::Result<T> {
        let result = self.in_mode(Mode { pure: true, terse: true, stands_still: true, ..self.mode.get() }, work);
        if self.has_cached.take() {
            self.exports.cache.clear()?;
        }
        result
    }

    /// Unwinds the step. Scripts have no `pcall`, so nothing can catch this.
    pub(super) fn halt(&self, halt: Halt) -> mlua::Error {
        self.run.borrow_mut().halt = Some(halt);
        fail("the step has stopped")
    }

    /// Does some work on a state, with whatever was running set aside. Returns the state as it has become.
    pub(super) fn with_run<T>(&self, state: State, run: Run, mode: Mode, work: impl FnOnce() -> T) -> (T, State) {
        let first_table = self.run.borrow().next_table();
        let outer = (self.state.replace(state), self.run.replace(Run { first_table, ..run }), self.trace.take());
        self.host.budget.refuel();
        let result = self.in_mode(mode, work);
        self.host.budget.refuel();
        self.forget_tables();
        self.run.replace(outer.1);
        self.trace.replace(outer.2);
        (result, self.state.replace(outer.0))
    }

    /// Lets go of the tables of this run's events, so that they do not count against the next.
    pub(super) fn forget_tables(&self) {
        let run = self.run.borrow();
        for place in run.first_table..run.first_table + run.deepest {
            // A place that is out of range holds nothing.
            let _ = self.tables.put(&self.host, place, crate::lua::Plain::NIL);
        }
    }

    /// Runs code on a state, outside any step. Returns the state as it has become.
    pub fn amend<T>(&self, state: State, work: impl FnOnce() -> mlua::Result<T>) -> mlua::Result<(T, State)> {
        let (result, state) = self.with_run(state, Run::default(), Mode::default(), work);
        Ok((result?, state))
    }

    /// Runs code that only looks at a state.
    pub fn inspect<T>(&self, state: &State, look: impl FnOnce() -> mlua::Result<T>) -> Result<T, Fault> {
        let looked = self.amend(state.clone(), || self.pure(look));
        looked.map(|(result, _)| result).map_err(|error| self.host.fault(&error))
    }
}
