//! A game in progress: its position, the inputs that led there, and what can be asked of it.

mod advice;
mod chances;
mod compare;
mod explain;
mod format1;
mod history;
mod input;
mod mending;
mod node;
mod past;
mod playout;
mod present;
mod profile;
mod queries;
mod reload;
mod renaming;
mod rolls;
mod save;
mod save_file;
mod unwatched;
mod usage;
mod viewing;

use std::cell::RefCell;
use std::rc::Rc;

pub use advice::Advice;
pub use compare::Divergence;
use history::Moment;
pub use history::{Input, LogLine, PastInput};
pub use node::Node;
use past::Past;
pub use playout::{Playout, Standing};
use present::{Obeying, Present, Ran, Waiting};
pub use save::Save;
pub use save_file::SaveFile;
pub use usage::{Spot, Usage};

use crate::fault::Result;
use crate::lua::Interrupt;
use crate::model::Outcome;
use crate::play::{Drive, Position, Rules, Setup, Stops, World, setup};
use crate::search::Memory;
use crate::view::{Decision, Stop, Traced, Viewer, sheet};

/// One game. A clone is a separate game from the same position, with the same history.
///
/// Every call that returns an error leaves the game as it was.
#[derive(Clone)]
pub struct Game {
    rules: Rules,
    setup: Setup,
    /// The start, then one for each input. Those after `at` have been undone.
    moments: Vec<Rc<Moment>>,
    at: usize,
    /// What a load has left to be played again.
    past: Option<Rc<Past>>,
    now: Present,
    /// It has been loaded or reloaded, so a position of its past may not fit its rules.
    has_had_other_rules: bool,
    interrupt: Option<Interrupt>,
    viewer: Viewer,
    /// What its bots have planned.
    memory: RefCell<Memory>,
    /// Where the game is to stop.
    pub stops: Stops,
}

/// What came of a call.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// What happened in the game.
    pub log: Vec<LogLine>,
    /// What the engine has to say about it.
    pub notices: Vec<String>,
    /// The events and hooks that ran.
    pub events: Vec<Traced>,
    /// The value of Lua code, with entities as ids.
    pub result: serde_json::Value,
    /// The same value as Lua would write it.
    pub shown: String,
    /// Whether the call was an input, which can be undone.
    pub is_input: bool,
}

impl Game {
    /// Sets a game up and plays to its first decision.
    pub fn start(rules: &Rules, setup: &Setup) -> Result<(Game, Report)> {
        Game::start_obeying(rules, setup, None)
    }

    fn start_obeying(rules: &Rules, setup: &Setup, interrupt: Option<Interrupt>) -> Result<(Game, Report)> {
        let vm = Obeying::new(rules, &interrupt);
        let seating = setup::seating(&vm, setup)?;
        let ran = Ran::from(&vm, &Position::default(), Drive { start: Some(&seating), ..Drive::default() })?;
        let now = ran.present();
        let first = Moment::default().extended(&now, ran);
        let (rules, setup, moments) = (rules.clone(), setup.clone(), vec![Rc::new(first)]);
        let (past, stops, viewer, memory) = Default::default();
        let game = Game {
            rules,
            setup,
            moments,
            at: 0,
            past,
            now,
            has_had_other_rules: false,
            interrupt,
            viewer,
            memory,
            stops,
        };
        let mut report = Report { log: game.log(), ..Report::default() };
        report.notices.extend(sheet::stand_in_notice(game.world()));
        report.notices.extend(vm.book.conflicts.iter().map(|conflict| format!("Two packs disagree: {conflict}")));
        Ok((game, report))
    }

    /// From now on, this switch stops its scripts. So it does those of its later clones and nodes, until one is given
    /// another.
    pub fn obey(&mut self, interrupt: &Interrupt) {
        self.interrupt = Some(interrupt.clone());
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The seed, party and options that it started with.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// What the game is waiting for. There is none when it is over or stopped, or has no turns. A
    /// [strict viewer](Viewer::Seats) gets only their own options, and none while only another seat has any.
    pub fn decision(&self) -> Option<&Decision> {
        if self.viewer.is_strict() { self.shown().decision.as_ref() } else { self.whole_decision() }
    }

    fn whole_decision(&self) -> Option<&Decision> {
        match &self.now.waiting {
            Waiting::Decision(decision) => Some(decision),
            _ => None,
        }
    }

    /// The event that is about to happen, if the game is stopped at a breakpoint.
    pub fn stop(&self) -> Option<&Stop> {
        match &self.now.waiting {
            Waiting::Stop(stop) => Some(stop),
            _ => None,
        }
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.now.state.outcome.as_ref()
    }

    /// Identifies the position. Equal seeds and inputs give equal hashes, in any process. For a
    /// [strict viewer](Viewer::Seats), it is made only from their own inputs and the log that they have been told.
    pub fn hash(&self) -> &str {
        if self.viewer.is_strict() { &self.shown().hash } else { &self.now.hash }
    }

    fn world(&self) -> World<'_> {
        World { book: self.rules.book(), state: &self.now.state }
    }

    fn vm(&self) -> Obeying<'_> {
        Obeying::new(&self.rules, &self.interrupt)
    }
}
