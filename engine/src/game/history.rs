//! The journal: every input with the position that it led to, for undo, the log and replay.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Game, Present, Ran, Report, Waiting};
use crate::fault::{Error, Result};
use crate::play::{Drive, Position, Stops, events_in};
use crate::view::cause::Account;

/// `why` reaches back this many inputs, or as far as their causes fit in so many bytes.
const EXPLAINED_INPUTS: usize = 2000;
const MOST_CAUSES: usize = 64 << 20;

/// Something that a player did: an answer, or an edit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Input {
    /// An option's id, or a command as it was typed.
    pub line: String,
    /// For an edit, the Lua that it ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
}

/// One sentence of the log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LogLine {
    /// Its place in the game's log, from 1. What a query prints is not part of that.
    pub number: Option<usize>,
    /// The sentence.
    pub text: String,
}

/// The start of the game or one input, and what came of it.
#[derive(Clone, Default)]
pub(super) struct Moment {
    pub input: Option<Input>,
    pub hash: Rc<str>,
    /// If it ended at a breakpoint, after how many events.
    pub stopped_after: Option<u32>,
    pub lines: Rc<[String]>,
    /// How many lines of the log come before.
    pub lines_before: usize,
    /// After a load, there is none where replay no longer matches.
    pub position: Option<Position>,
    /// One for the input, and one for each `continue`.
    pub accounts: Vec<Rc<Account>>,
}

impl Moment {
    /// The same moment, gone on as far as a run has.
    pub fn extended(mut self, now: &Present, ran: Ran) -> Moment {
        let events = events_in(self.stopped_after.unwrap_or(0)).saturating_add(ran.events);
        self.stopped_after = matches!(now.waiting, Waiting::Stop(_)).then_some(events);
        self.lines = self.lines.iter().cloned().chain(ran.account.trace.said().map(|(_, text)| text.into())).collect();
        self.accounts.push(Rc::new(ran.account));
        Moment { hash: now.hash.clone(), position: Some(now.position.clone()), ..self }
    }

    pub fn lines_after(&self) -> usize {
        self.lines_before + self.lines.len()
    }

    pub fn log(&self) -> Vec<LogLine> {
        let numbered = self.lines.iter().zip(self.lines_before + 1..);
        numbered.map(|(text, number)| LogLine { number: Some(number), text: text.clone() }).collect()
    }
}

impl Game {
    /// The inputs that led to the present position.
    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.moments[..=self.at].iter().filter_map(|moment| moment.input.as_ref())
    }

    /// How many inputs led to the present position.
    pub fn input_count(&self) -> usize {
        self.at
    }

    /// Every input with the hash after it, those that can be redone included.
    pub fn journal(&self) -> impl Iterator<Item = (&Input, &str)> {
        self.moments.iter().filter_map(|moment| Some((moment.input.as_ref()?, &*moment.hash)))
    }

    /// If the game stayed at a breakpoint after this input, what [`Stops::after`] would stop it there again.
    pub fn stopped_after(&self, input: usize) -> Option<u32> {
        self.moments.get(input)?.stopped_after
    }

    /// The whole log so far.
    pub fn log(&self) -> Vec<LogLine> {
        self.moments[..=self.at].iter().flat_map(|moment| moment.log()).collect()
    }

    /// Takes back the last input. The same input again gives the same rolls.
    pub fn undo(&mut self) -> Result<Report> {
        self.rewind(self.at.checked_sub(1).ok_or_else(|| Error::Refused("there is nothing to undo".into()))?)
    }

    /// Makes again an input that was taken back.
    pub fn redo(&mut self) -> Result<Report> {
        if self.at + 1 == self.moments.len() {
            return Err(Error::Refused("there is nothing to redo".into()));
        }
        let next = self.moments[self.at + 1].clone();
        if let (None, Some(input)) = (&next.position, &next.input) {
            return Err(Error::Refused(format!(
                "the rules have changed since the save, and `{}` no longer leads where it did; type it to go on",
                input.line
            )));
        }
        let report = self.rewind(self.at + 1)?;
        Ok(Report { log: self.moments[self.at].log(), ..report })
    }

    /// Goes to the position after an input, counted from 1; 0 is the start. Later inputs can be redone.
    pub fn rewind(&mut self, input: usize) -> Result<Report> {
        let (now, notices) = Present::restore(&self.vm(), self.stored_position(input)?, self.has_had_other_rules)?;
        (self.now, self.at) = (now, input);
        Ok(Report { notices, ..Report::default() })
    }

    pub(super) fn stored_position(&self, input: usize) -> Result<&Position> {
        let last = self.moments.len() - 1;
        let moment = self
            .moments
            .get(input)
            .ok_or_else(|| Error::Refused(format!("there is no input {input}; the last is {last}")))?;
        moment.position.as_ref().ok_or_else(|| {
            let matching = self.moments.iter().take_while(|moment| moment.position.is_some()).count();
            Error::Refused(match matching.checked_sub(1) {
                Some(last) => {
                    format!("the rules have changed since the save, and replay matches only up to input {last}")
                }
                None => "the rules have changed since the save, and the game no longer starts the same way".into(),
            })
        })
    }

    /// Lets go of the causes of one input that has grown old, and of as many more as make room for a heavy one.
    pub(super) fn forget_old_causes(&mut self) {
        let weight = |moment: &Rc<Moment>| moment.accounts.iter().map(|account| account.trace.bytes).sum::<usize>();
        let is_heavy = self.moments.last().is_some_and(|last| weight(last) > MOST_CAUSES / EXPLAINED_INPUTS);
        let mut kept = 0;
        let too_many = self.moments.iter().rev().take_while(|_| is_heavy).position(|moment| {
            kept += weight(moment);
            kept > MOST_CAUSES
        });
        let recent = too_many.unwrap_or(EXPLAINED_INPUTS).clamp(1, EXPLAINED_INPUTS);
        let old = self.moments.iter_mut().rev().skip(recent).take_while(|moment| !moment.accounts.is_empty());
        old.for_each(|moment| Rc::make_mut(moment).accounts = Vec::new());
    }

    /// Makes a journalled input again, stopping where it stopped.
    pub(super) fn repeat(&mut self, moment: &Moment) -> Result<()> {
        let Some(input) = &moment.input else { return Ok(()) };
        let stops = Stops { after: moment.stopped_after, ..Stops::default() };
        let input = if input.code.is_some() {
            input.clone()
        } else {
            Input { line: self.option_for(&input.line)?, code: None }
        };
        let was_stopped = self.stop().is_some();
        let ran = self.run(&input, Drive { stops: stops.clone(), ..Drive::default() })?;
        self.commit(input, ran);
        if was_stopped && self.stop().is_some() && moment.stopped_after != Some(0) {
            self.stops = stops;
            self.resume()?;
        }
        Ok(())
    }
}
