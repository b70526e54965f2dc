//! Asking a bot: for its choice, for how it rates the options, and to play the seats that are not the viewer's.

use std::cell::RefCell;
use std::rc::Rc;

use serde::Serialize;

use super::{Game, Input, Report};
use crate::fault::{Error, Result};
use crate::model::{EntityId, Eyes, Seats};
use crate::play::Drive;
use crate::play::drive::drive;
use crate::search::{Adviser, Bot, Lineup, Player, Rated};
use crate::view::decision::Awaited;

/// How many options advice has.
const MOST_ADVISED: usize = 3;
/// The other seats give the game back after this many decisions in a row.
const MOST_DECISIONS: usize = 20_000;

/// One of the options that the bot which plans likes best.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// The option's id.
    pub id: String,
    /// Its label.
    pub label: String,
    /// What it is expected to add to the rule set's `score`. With no `score`, the share of games won less that lost.
    pub worth: f64,
    /// The ids of the options that the bot would take after it, until chance has a part.
    pub line: Vec<String>,
}

impl Game {
    fn consult(&self, lineup: &Lineup, seat: Option<EntityId>, (seed, explains): (u64, bool)) -> Result<Adviser> {
        let answers = self.moments[..=self.at].iter().filter_map(|moment| moment.input.as_ref());
        let made = answers.filter(|input| input.code.is_none()).count() as u64;
        let mut player = Player::new(lineup.clone(), seed, made..made + 1);
        (player.seat, player.memory) = (seat, self.memory.borrow().clone());
        let adviser = Rc::new(RefCell::new(Adviser { player, explains, advice: None, rated: Vec::new() }));
        drive(&self.vm(), &self.now.position, Drive::default(), adviser.clone())
            .map_err(|failure| self.discreet(failure.into()))?;
        let adviser = Rc::into_inner(adviser).ok_or_else(no_option)?.into_inner();
        self.memory.replace(adviser.player.memory.clone());
        Ok(adviser)
    }

    /// Asks a bot in the viewer's place. A strict one's ties must not follow from the seed.
    fn consult_for_viewer(&self, lineup: &Lineup, explains: bool) -> Result<Adviser> {
        let Some(decision) = self.decision() else { return Err(self.option_for("").err().unwrap_or_else(no_option)) };
        if !self.viewer.is_strict() {
            return self.consult(lineup, None, (self.setup.seed, explains));
        }
        let own = self.eyes_as_seats().first().copied();
        self.consult(lineup, decision.choosers.iter().find_map(|chooser| *chooser).or(own), (0, explains))
    }

    pub(super) fn eyes_as_seats(&self) -> Seats {
        if let Eyes::Of(seats) = self.eyes() { seats } else { self.world().eyes_of(None) }
    }

    fn id_of_option(&self, place: Option<usize>) -> Result<String> {
        let option = self.whole_decision().zip(place).and_then(|(decision, at)| decision.options.get(at));
        option.map(|option| option.id.clone()).ok_or_else(no_option)
    }

    /// The id of the option that a bot would pick. It is the same that it picks in
    /// [`Rules::play_out`](crate::Rules::play_out).
    pub fn suggest(&self, bot: Bot) -> Result<String> {
        self.suggest_with(&bot.into())
    }

    /// The same, with a bot for each seat.
    pub fn suggest_with(&self, lineup: &Lineup) -> Result<String> {
        self.id_of_option(self.consult_for_viewer(lineup, false)?.advice)
    }

    /// The best few options as [`Bot::Search`] rates them, the best first.
    pub fn advice(&self, lineup: &Lineup) -> Result<Vec<Advice>> {
        let (mut all, vm) = (Vec::<Advice>::new(), self.vm());
        for Rated { option, worth, steps } in self.consult_for_viewer(lineup, true)?.rated {
            let own = self.whole_decision().and_then(|decision| decision.options.get(option)).ok_or_else(no_option)?;
            if all.len() == MOST_ADVISED || all.iter().any(|known| known.id == own.id) {
                continue;
            }
            let later = steps[1..].iter().map_while(|(at, option)| {
                let awaited = Rc::new(RefCell::new(Awaited::default()));
                drive(&vm, &at.position, Drive::default(), awaited.clone()).ok()?;
                Some(awaited.take().0?.options.get(*option)?.id.clone())
            });
            all.push(Advice { id: own.id.clone(), label: own.label.clone(), worth, line: later.collect() });
        }
        Ok(all)
    }

    /// What a bot of another seat does next, if the game waits for one. Where all may act, each is asked in turn, and
    /// leaves what is the whole team's to the viewer.
    fn anothers_choice(&self, lineup: &Lineup) -> Result<Option<String>> {
        let Some(decision) = self.whole_decision() else { return Ok(None) };
        let (world, own) = (self.world(), self.eyes_as_seats());
        let is_anothers = |seat: &EntityId| world.with_holders(*seat).iter().all(|holder| !own.contains(holder));
        let offered = decision.options.iter().zip(&decision.choosers).filter(|(option, _)| !option.anytime);
        let mut others: Vec<EntityId> = offered.filter_map(|(_, chooser)| *chooser).filter(is_anothers).collect();
        others.dedup();
        let mut of_the_team = None;
        for seat in
            others.iter().copied().map(Some).chain((others.is_empty() && self.decision().is_none()).then_some(None))
        {
            let advice = self.consult(lineup, seat, (self.setup.seed, false))?.advice;
            if advice.is_some_and(|option| decision.choosers.get(option) == Some(&seat)) {
                return self.id_of_option(advice).map(Some);
            }
            of_the_team = of_the_team.or(advice);
        }
        of_the_team.filter(|_| self.decision().is_none()).map(|option| self.id_of_option(Some(option))).transpose()
    }

    /// Has a bot make the next input of a seat that is not a [strict viewer](crate::Viewer::Seats)'s, if there is one.
    #[doc(hidden)]
    pub fn play_another(&mut self, lineup: &Lineup) -> Result<Option<Report>> {
        let choice = if self.viewer.is_strict() { self.anothers_choice(lineup)? } else { None };
        choice.map(|line| self.take(Input { line, code: None })).transpose()
    }

    /// Has bots play the seats that are not a [strict viewer](crate::Viewer::Seats)'s, until it is the viewer's turn.
    /// If a rule fails on the way, what was played before stands, and the report has a notice.
    pub fn play_others(&mut self, lineup: &Lineup) -> Report {
        let mut all = Report::default();
        for _ in 0..MOST_DECISIONS {
            match self.play_another(lineup) {
                Ok(None) => break,
                Ok(Some(report)) => {
                    all.log.extend(report.log);
                    all.events.extend(report.events);
                    all.is_input = true;
                }
                Err(error) => {
                    all.notices.push(format!("The bots have stopped: {error}"));
                    break;
                }
            }
        }
        all
    }
}

fn no_option() -> Error {
    Error::Refused("there is no option to pick".into())
}
