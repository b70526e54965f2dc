//! Whole games that a bot plays, with no history and no unwinding.

use std::cell::RefCell;
use std::rc::Rc;

use super::format1;
use super::unwatched::ENDS_DIFFERENTLY;
use crate::fault::{Error, Fault, Result};
use crate::model::{EntityId, Outcome, State};
use crate::play::drive::{check_locals, drive};
use crate::play::setup::{self, Seating};
use crate::play::{Drive, Policy, Position, Question, Rules, Setup, Vm, World};
use crate::search::{Bot, Lineup, Player};
use crate::view::Decision;

/// One game that a bot has played.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Playout {
    /// How it ended. There is none after an error, or at the limit of decisions.
    pub outcome: Option<Outcome>,
    /// The script error, or the stuck position, that ended it.
    pub error: Option<Error>,
    /// How many turns began.
    pub turns: u32,
    /// How many decisions were made.
    pub decisions: u64,
    /// Stands for its last state.
    pub digest: u64,
    /// In the order of [`Rules::measures`].
    pub measures: Vec<f64>,
    /// How each seat fared. There are none unless the rules name winners, or have sides.
    pub standings: Vec<Standing>,
}

/// One seat at the end of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// Its id.
    pub seat: String,
    /// What it played for in the end.
    pub side: Option<String>,
    /// It is among the winners.
    pub has_won: bool,
}

fn standings(world: World) -> Vec<Standing> {
    let (state, mut seats) = (world.state, world.seats());
    let Some(outcome) = &state.outcome else { return Vec::new() };
    if outcome.winners.is_none() && seats.iter().all(|&seat| world.side_of(seat).is_none()) {
        return Vec::new();
    }
    // Those who have left the game count too, and so does a winner who has no side.
    let was_seat = |id: EntityId| {
        let is_of_the_party =
            world.book.ruleset.seats.as_ref().is_some_and(|kind| world.is(id, kind)) && state[id].gone;
        is_of_the_party || outcome.winners.iter().flatten().any(|winner| **winner == *state[id].id)
    };
    seats.extend(state.ids().filter(|id| was_seat(*id) && !world.seats().contains(id)));
    let standing = |seat| Standing {
        seat: state.id_of(seat),
        side: world.side_of(seat).map(Into::into),
        has_won: world.has_won(Some(seat)) == Some(true),
    };
    seats.into_iter().map(standing).collect()
}

/// Makes a bot's choices again, and does at each decision what the prompt would.
struct Witness {
    choices: std::vec::IntoIter<usize>,
    fault: Option<Fault>,
}

impl Policy for Witness {
    fn pick(&mut self, vm: &Vm, question: &Question) -> mlua::Result<Option<usize>> {
        Decision::of(vm, question)?;
        self.fault = check_locals(vm).err();
        Ok(self.choices.next().filter(|_| self.fault.is_none()))
    }
}

/// Each measure's tally, plus its value in the last state.
fn final_measures(vm: &Vm, state: &State, tallies: &[i64]) -> Result<Vec<f64>, Fault> {
    if vm.book.measures.is_empty() {
        return Ok(Vec::new());
    }
    let measure = |(at, measure): (usize, &crate::rules::Measure)| -> mlua::Result<f64> {
        let value = measure.value.as_ref().map_or(Ok(0.0), |value| value.call::<f64>(()))?;
        Ok(value + tallies.get(at).map_or(0.0, |&tally| tally as f64))
    };
    vm.inspect(state, || vm.book.measures.iter().enumerate().map(measure).collect())
}

/// Plays a game again with an observer, and fails unless it ends in the same state.
fn watch(vm: &Vm, seating: &Seating, choices: Vec<usize>, unwatched: &State) -> Result<()> {
    let witness = Rc::new(RefCell::new(Witness { choices: choices.into_iter(), fault: None }));
    let how = Drive { start: Some(seating), observed: true, forgets: true, ..Drive::default() };
    let reached = drive(vm, &Position::default(), how, witness.clone())?;
    if let Some(fault) = witness.borrow_mut().fault.take() {
        return Err(fault.into());
    }
    if *reached.state != *unwatched {
        return Err(Fault::new(ENDS_DIFFERENTLY).into());
    }
    Ok(())
}

impl Rules {
    /// Has a bot play a whole game, of at most `limit` decisions. It fails only if the set-up does not
    /// fit the rules. The game is also counted towards [`Rules::take_usage`] and [`Rules::take_spots`].
    pub fn play_out(&self, setup: &Setup, bot: Bot, limit: u64) -> Result<Playout> {
        self.play_out_with(setup, &bot.into(), limit, false)
    }

    /// The same, with a bot for each seat. A game that `is_watched` is then played again with the same choices as the prompt
    /// would play it, with a log and with labels. What fails there, or a last state that differs, is the playout's error.
    pub fn play_out_with(&self, setup: &Setup, lineup: &Lineup, limit: u64, is_watched: bool) -> Result<Playout> {
        let (vm, mut player) = (self.vm(), Player::new(lineup.clone(), setup.seed, 0..limit));
        player.choices = is_watched.then(Vec::new);
        let seating = setup::seating(vm, setup)?;
        let how = Drive { start: Some(&seating), counted: true, forgets: !player.looks_ahead(), ..Drive::default() };
        let player = Rc::new(RefCell::new(player));
        let reached = drive(vm, &Position::default(), how, player.clone());
        let (tallies, mut player) = (vm.counts.borrow_mut().end_game(), player.borrow_mut());
        let ended = reached.map_err(Error::from).and_then(|reached| {
            let state = &*reached.state;
            if let Some(choices) = player.choices.take() {
                watch(vm, &seating, choices, state)?;
            }
            let (outcome, measures) = (state.outcome.clone(), final_measures(vm, state, &tallies)?);
            let (digest, standings) = (format1::digest(state), standings(World { book: &vm.book, state }));
            Ok(Playout { outcome, turns: state.turns, digest, measures, standings, ..Playout::default() })
        });
        let playout = ended.unwrap_or_else(|error| Playout { error: Some(error), ..Playout::default() });
        Ok(Playout { decisions: player.decisions, ..playout })
    }
}
