//! Positions, and what is going on while one is being played on from.

use std::cell::RefCell;
use std::rc::Rc;

use super::deaths::Batch;
use super::event::Open;
use super::stop::Debugger;
use super::{Deal, Move, Offer, Pause, Policy};
use crate::fault::Fault;
use crate::model::{Data, EntityId, Name, State};

/// One input since the checkpoint, as a player gave it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Taped {
    /// An option's id, and the key of the rule that asked.
    Answer { asker: String, id: String },
    /// Lua that was typed at a question or, with `event`, at a breakpoint.
    Edit { code: String, event: Option<u32> },
}

/// One input since the checkpoint, as a bot gave it. It needs no words, and is never saved.
#[derive(Clone, Debug)]
pub(crate) enum Pick {
    /// The choice of the next action, which then need not be listed again.
    Move(Move),
    /// The place of an answer among the offers.
    Offer(usize),
    /// Made while a question is open, before its answer.
    Deal(Deal),
}

/// A moment of a game: the state before the present step, and the inputs since.
#[derive(Clone, Debug, Default)]
pub(crate) struct Position {
    pub checkpoint: Rc<State>,
    pub tape: Vec<Taped>,
    /// They follow the tape.
    pub picks: Vec<Pick>,
    /// At a breakpoint, the number of the step's event that is about to happen.
    pub cursor: Option<u32>,
}

impl Position {
    /// Whether it can be reached only by counting events, as an observer does.
    pub(super) fn names_events(&self) -> bool {
        self.cursor.is_some() || self.tape.iter().any(|entry| matches!(entry, Taped::Edit { event: Some(_), .. }))
    }
}

/// Why a step is unwinding, if not for an error.
pub(super) enum Halt {
    /// The policy has no answer.
    Rest,
    Pause(Pause),
    /// The step is over early, and what it did stands.
    Commit,
    /// The tape does not fit the rules.
    Misfit(String),
    /// A fault whose place is not in a script.
    Fault(Fault),
}

#[derive(Default)]
pub(super) struct Run {
    /// Where the present step began, if checkpoints are being taken.
    pub checkpoint: Option<Rc<State>>,
    pub tape: Vec<Taped>,
    pub picks: Vec<Pick>,
    /// How many entries of the tape, and then picks, have been used.
    pub read: usize,
    /// Answers once those have run out.
    pub policy: Option<Rc<RefCell<dyn Policy>>>,
    /// See [`Drive`](super::Drive) for these three.
    pub keeps_to_the_map: bool,
    pub ends_at_action: bool,
    pub settles_chance: bool,
    pub halt: Option<Halt>,
    /// An empty list whose memory is used again.
    pub spare_offers: Vec<Offer>,
    /// A die has been thrown, or an unseen card uncovered.
    pub chanced: bool,
    /// It has come to rest where a hidden tile would be revealed.
    pub met_the_unknown: bool,
    /// Steps since the last decision.
    pub steps: u32,
    /// The phase or named step that is running.
    pub step: Option<Name>,
    /// The events that are under way, outermost first.
    pub open: Vec<Open>,
    /// Where their tables start on the shelf, and the most that have been there.
    pub first_table: usize,
    pub deepest: usize,
    /// The card that gives the action which is being taken.
    pub acting_card: Option<EntityId>,
    /// The event that was left last had been replaced.
    pub was_replaced: bool,
    /// The deaths that are happening at once, outermost first.
    pub batches: Vec<Batch>,
    /// The faces after the first, of an answer that has just told a whole roll.
    pub later_faces: Vec<Data>,
    /// The values that were being read when the stack overflowed, innermost first.
    pub overflowed: Vec<String>,
    pub debugger: Debugger,
    /// An "at any time" action is running, so no more are offered.
    pub interrupting: bool,
    /// While an edit runs, how many events were open when it began.
    pub editing: Option<usize>,
    /// The deal that was made at the question which was answered last, if one was.
    pub last_deal: Option<Deal>,
    /// The value of the last edit.
    pub result: Option<Data>,
}

impl Run {
    pub fn next_table(&self) -> usize {
        self.first_table + self.open.len()
    }

    #[inline]
    pub fn next_entry(&self) -> Option<&Taped> {
        self.tape.get(self.read)
    }

    /// The picks that have not been used, once the tape has been.
    #[inline]
    pub fn next_picks(&self) -> &[Pick] {
        self.read.checked_sub(self.tape.len()).and_then(|read| self.picks.get(read..)).unwrap_or_default()
    }

    /// Whether the step has yet to reach the position that it is being run again for.
    #[inline]
    pub fn is_replaying(&self) -> bool {
        self.read < self.tape.len() + self.picks.len()
    }
}
