//! The journal: every input with the position that it led to, for undo, the log and replay.

use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Game, Present, Ran, Report, Waiting};
use crate::fault::{Error, Result};
use crate::model::{Audience, EntityId, Eyes};
use crate::play::{Drive, Position, Secret, Stops, events_in};
use crate::view::cause::Account;
use crate::view::telling;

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

/// An input as a viewer knows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PastInput {
    /// An option's id or a command, unless it is a secret.
    pub line: Option<String>,
    /// The id of the seat that made it, unless it is the team's or an edit.
    pub by: Option<String>,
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
    /// What not everybody may read of them, each with the place of its line.
    pub secrets: Vec<(usize, Secret)>,
    /// The seat whose input it is, unless it is the team's or an edit.
    pub by: Option<EntityId>,
    /// Who may know the input.
    pub audience: Audience,
    /// After a load, there is none until it is replayed, and none where replay no longer matches.
    pub position: Option<Position>,
    /// One for the input, and one for each `continue`.
    pub accounts: Vec<Rc<Account>>,
}

impl Moment {
    /// Whether both are the same making of an input, and not just alike.
    pub fn is(&self, other: &Moment) -> bool {
        Rc::ptr_eq(&self.hash, &other.hash)
    }

    /// The same moment, gone on as far as a run has.
    pub fn extended(mut self, now: &Present, ran: Ran) -> Moment {
        let events = events_in(self.stopped_after.unwrap_or(0)).saturating_add(ran.events);
        self.stopped_after = matches!(now.waiting, Waiting::Stop(_)).then_some(events);
        let (trace, first) = (&ran.account.trace, self.lines.len());
        for ((at, _), line) in trace.said().zip(first..) {
            self.secrets.extend(trace.notes[at].secrets().into_iter().map(|secret| (line, secret)));
        }
        self.lines = self.lines.iter().cloned().chain(ran.account.trace.said().map(|(_, text)| text.into())).collect();
        self.accounts.push(ran.account);
        Moment { hash: now.hash.clone(), position: Some(now.position.clone()), ..self }
    }

    /// Its lines as some eyes may read them.
    pub fn told(&self, eyes: &Eyes) -> impl Iterator<Item = String> {
        self.lines.iter().enumerate().filter_map(|(at, text)| {
            telling::line(text, self.secrets.iter().filter(|(line, _)| *line == at).map(|(_, secret)| secret), eyes)
        })
    }

    pub fn count_told(&self, eyes: &Eyes) -> usize {
        if self.secrets.is_empty() { self.lines.len() } else { self.told(eyes).count() }
    }
}

impl Game {
    /// The places in the journal of the inputs that count for the viewer: all, or a strict viewer's own.
    pub(super) fn counted(&self) -> impl DoubleEndedIterator<Item = usize> {
        let (eyes, is_strict) = (self.eyes(), self.viewer.is_strict());
        (1..self.moments.len()).filter(move |&at| !is_strict || self.is_own(&self.moments[at], &eyes))
    }

    /// The places in the journal from the input that the viewer knows by a number, or from the start, to their next.
    pub(super) fn stretch(&self, input: usize) -> Option<Range<usize>> {
        if !self.viewer.is_strict() {
            return (input < self.moments.len()).then_some(input..input + 1);
        }
        let mut firsts = [0].into_iter().chain(self.counted()).skip(input);
        Some(firsts.next()?..firsts.next().unwrap_or(self.moments.len()))
    }

    /// The inputs that led to the present position. For a strict viewer, here and in all numbering, only their own count.
    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.counted().take_while(|&at| at <= self.at).filter_map(|at| self.moments[at].input.as_ref())
    }

    /// How many inputs led to the present position.
    pub fn input_count(&self) -> usize {
        if self.viewer.is_strict() { self.inputs().count() } else { self.at }
    }

    pub(super) fn past_input(&self, moment: &Moment) -> PastInput {
        let state = &self.now.state;
        PastInput {
            line: moment
                .input
                .as_ref()
                .filter(|_| moment.audience.includes(&self.eyes()))
                .map(|input| input.line.clone()),
            by: moment.by.filter(|seat| seat.index() < state.entities.len()).map(|seat| state.id_of(seat)),
        }
    }

    /// Whether any input has been taken back, and could be made again.
    pub fn can_redo(&self) -> bool {
        self.stretch(self.input_count() + 1).is_some()
    }

    /// The input that `undo` would take back.
    #[doc(hidden)]
    pub fn last_input(&self) -> Option<PastInput> {
        self.counted().rfind(|&at| at <= self.at).map(|at| self.past_input(&self.moments[at]))
    }

    /// Every input as the viewer knows it, those that can be redone included.
    pub fn history(&self) -> Vec<PastInput> {
        self.counted().map(|at| self.past_input(&self.moments[at])).collect()
    }

    /// Every input with the hash after it, those that can be redone included. It has every seat's secrets.
    pub fn journal(&self) -> impl Iterator<Item = (&Input, &str)> {
        self.moments.iter().filter_map(|moment| Some((moment.input.as_ref()?, &*moment.hash)))
    }

    /// If the game stayed at a breakpoint after this input, what [`Stops::after`] would stop it there again.
    pub fn stopped_after(&self, input: usize) -> Option<u32> {
        self.moments.get(input)?.stopped_after
    }

    /// The whole log so far.
    pub fn log(&self) -> Vec<LogLine> {
        self.log_of(0..self.at + 1)
    }

    /// The lines of some moments, numbered among those that the viewer is told.
    pub(super) fn log_of(&self, moments: Range<usize>) -> Vec<LogLine> {
        let eyes = self.eyes();
        let before: usize = self.moments[..moments.start].iter().map(|moment| moment.count_told(&eyes)).sum();
        let lines = self.moments[moments].iter().flat_map(|moment| moment.told(&eyes));
        lines.zip(before + 1..).map(|(text, number)| LogLine { number: Some(number), text }).collect()
    }

    /// Takes back the last input. The same input again gives the same rolls.
    pub fn undo(&mut self) -> Result<Report> {
        self.rewind(self.input_count().checked_sub(1).ok_or_else(|| Error::Refused("there is nothing to undo".into()))?)
    }

    /// Makes again an input that was taken back.
    pub fn redo(&mut self) -> Result<Report> {
        let (number, before) = (self.input_count() + 1, self.at);
        let stretch = self.stretch(number).ok_or_else(|| Error::Refused("there is nothing to redo".into()))?;
        if let (Err(_), Some(input)) = (self.stored_position(stretch.start), &self.moments[stretch.start].input) {
            return Err(Error::Refused(format!(
                "the rules have changed since the save, and `{}` no longer leads where it did; type it to go on",
                input.line
            )));
        }
        let report = self.rewind(number)?;
        Ok(Report { log: self.log_of(before + 1..self.at + 1), ..report })
    }

    /// Goes to the position after an input, counted from 1; 0 is the start. Later inputs can be redone.
    pub fn rewind(&mut self, input: usize) -> Result<Report> {
        let missing = || Error::Refused(format!("there is no input {input}; the last is {}", self.counted().count()));
        let at = self.stretch(input).ok_or_else(missing)?.end - 1;
        let position = self.stored_position(at)?;
        let (now, notices) = Present::restore(&self.vm(), position, self.has_had_other_rules)?;
        (self.now, self.at) = (now, at);
        Ok(Report { notices, ..Report::default() })
    }

    pub(super) fn stored_position(&self, input: usize) -> Result<&Position> {
        let position_at =
            |at: usize| self.moments[at].position.as_ref().or_else(|| self.whole_moment(at).position.as_ref());
        position_at(input).ok_or_else(|| {
            let matching = (0..self.moments.len()).map_while(position_at).count();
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
            Input { line: self.answer_meant(&input.line)?, code: None }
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
