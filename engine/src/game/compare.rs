//! How two positions differ, and where a replay of the journal parts from the game.

use serde::Serialize;

use super::history::Moment;
use super::{Game, Present, Waiting};
use crate::fault::Result;
use crate::play::World;
use crate::view::{Difference, difference};

/// The first input at which a replay differs from the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Divergence {
    /// Its number; 0 is the start of the game.
    pub input: usize,
    /// Its line.
    pub line: String,
    /// What differs, with the game's side first.
    pub how: Vec<String>,
}

fn waiting_for(present: &Present) -> String {
    match &present.waiting {
        Waiting::Decision(decision) => format!("{} ({})", decision.who, decision.prompt),
        Waiting::Stop(stop) => format!("stopped before {}", stop.event),
        Waiting::Nothing => "nothing".into(),
    }
}

impl Game {
    fn changes_from(&self, earlier: &Present) -> Vec<Difference> {
        let before = World { book: self.rules.book(), state: &self.known_state(earlier) };
        let mut found = difference::between(before, self.known_world());
        if self.viewer.is_strict() {
            return found;
        }
        let (from, to) = (waiting_for(earlier), waiting_for(&self.now));
        if from != to {
            found.push(Difference::plain(format!("waiting for: {from} -> {to}")));
        }
        if found.is_empty() && earlier.state.streams != self.now.state.streams {
            found.push(Difference::plain("the dice have been thrown a different number of times".into()));
        }
        found
    }

    /// What has to change to get from another game's position to this one's.
    pub fn differences(&self, from: &Game) -> Vec<Difference> {
        self.changes_from(&from.now)
    }

    /// The words of [`Game::differences`], a line each.
    pub fn diff(&self, from: &Game) -> Vec<String> {
        self.differences(from).into_iter().map(|difference| difference.text).collect()
    }

    /// How this game, which has just repeated a moment, differs from it.
    fn departure_from(&self, moment: &Moment) -> Vec<String> {
        let own = &self.moments[self.at];
        // In the middle of a step the hash covers only the answers, so the log must agree too.
        if own.hash == moment.hash && (self.now.position.tape.is_empty() || own.lines == moment.lines) {
            return Vec::new();
        }
        let (mut how, before) =
            (Vec::new(), self.moments[..self.at].iter().map(|earlier| earlier.lines.len()).sum::<usize>());
        if let Some(at) =
            (0..own.lines.len().max(moment.lines.len())).find(|&at| own.lines.get(at) != moment.lines.get(at))
        {
            let quoted = |moment: &Moment| moment.lines.get(at).map_or("nothing".into(), |line| format!("\"{line}\""));
            how.push(format!("log line {}: {} -> {}", before + at + 1, quoted(moment), quoted(own)));
        }
        let then = moment.position.as_ref().and_then(|position| Present::restore(&self.vm(), position, true).ok());
        how.extend(then.into_iter().flat_map(|(then, _)| self.changes_from(&then)).map(|found| found.text));
        how.extend(how.is_empty().then(|| format!("the position's hash: {} -> {}", moment.hash, own.hash)));
        how
    }

    /// Plays the journal again from the start by the present rules, on a copy. `None` means that it all agrees.
    pub fn replay(&self) -> Result<Option<Divergence>> {
        self.refuse_if_strict()?;
        let (mut game, _) = Game::start_obeying(&self.rules, &self.setup, self.interrupt.clone())?;
        for (input, moment) in (0..=self.at).map(|at| (at, self.whole_moment(at))) {
            let how = match game.repeat(moment) {
                Err(error) if error.is_interruption() => return Err(error),
                Ok(()) => game.departure_from(moment),
                Err(error) => vec![format!("it cannot be played: {error}")],
            };
            if !how.is_empty() {
                let line = moment.input.as_ref().map_or("the start of the game".into(), |input| input.line.clone());
                return Ok(Some(Divergence { input, line, how }));
            }
        }
        Ok(None)
    }
}
