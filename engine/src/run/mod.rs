//! Running the rules: from a position, step by step, to the next decision.
//!
//! A step that needs an answer which is not on its tape unwinds. Given the answer, it runs again
//! from its checkpoint. So no Lua call is ever suspended, and a position is plain data.

mod action;
mod chance;
mod decision;
mod drive;
mod event;
mod listeners;
mod listing;
mod question;
mod refusal;
mod sequencer;
mod setup;
mod stop;
mod trace;
mod value;

use std::rc::Rc;

use serde::{Deserialize, Serialize};

pub(crate) use action::Move;
pub use decision::{COMMAND_WORDS, Choice, Decision};
pub(crate) use drive::{Drive, Failure, Reached, Waiting};
pub(crate) use question::{Asking, Offer, Policy, Question};
pub use setup::Setup;
pub use stop::{Breakpoint, Stop, Stops};
pub use trace::CauseKind;
pub(crate) use trace::{Node, Trace};

use crate::data::Data;
use crate::error::Fault;
use crate::name::Name;
use crate::script::{Vm, fail};
use crate::state::State;

/// One input since the checkpoint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Entry {
    /// An option's id, and the key of the rule that asked.
    Answer { asker: String, id: String },
    /// Lua that was typed at a question or, with `event`, at a breakpoint.
    Edit { code: String, event: Option<u32> },
}

/// A moment of a game: the state before the present step, and the inputs since.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Position {
    pub checkpoint: Rc<State>,
    pub tape: Vec<Entry>,
    /// At a breakpoint, the number of the step's event that is about to happen.
    pub cursor: Option<u32>,
}

/// Why a step is unwinding, if not for an error.
enum Halt {
    Question(Decision),
    Stop(Stop),
    /// The step is over early, and what it did stands.
    Commit,
    /// The tape does not fit the rules.
    Misfit(String),
    /// A policy has seen enough.
    Pause,
    /// A fault whose place is not in a script.
    Fault(Fault),
}

/// What is going on during one call into the rules.
#[derive(Default)]
pub(crate) struct Run {
    tape: Vec<Entry>,
    read: usize,
    halt: Option<Halt>,
    policy: Option<Box<dyn Policy>>,
    /// The state before this step, if checkpoints are being taken.
    checkpoint: Option<Rc<State>>,
    /// The policy's answers in this step.
    picked: Vec<usize>,
    /// An empty list whose memory is used again.
    spare_offers: Vec<Offer>,
    /// A die has been thrown, or an unseen card uncovered.
    chanced: bool,
    /// Steps since the last decision.
    steps: u32,
    /// The phase or named step that is running.
    step: Option<Name>,
    open: Vec<event::Open>,
    stops: stop::Watching,
    /// An "at any time" action is running, so no more are offered.
    interrupting: bool,
    /// While an edit runs, how many events were open when it began.
    editing: Option<usize>,
    /// The value of the last edit.
    result: Option<Data>,
}

impl Vm<'_> {
    /// Unwinds the step. Scripts have no `pcall`, so nothing can catch this.
    fn halt(self, halt: Halt) -> mlua::Error {
        self.kernel.run.borrow_mut().halt = Some(halt);
        fail("the step has stopped")
    }

    /// What it takes to get here again: a position, and then a policy's answers.
    pub fn step_so_far(self) -> (Position, Vec<usize>) {
        let run = self.kernel.run.borrow();
        (
            Position { checkpoint: run.checkpoint.clone().unwrap_or_default(), tape: run.tape.clone(), cursor: None },
            run.picked.clone(),
        )
    }

    pub fn commit(self) -> mlua::Error {
        self.halt(Halt::Commit)
    }
}
