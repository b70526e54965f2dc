//! A bot at work.

use std::ops::Range;

use super::greedy;
use crate::model::Stream;
use crate::play::{Offer, Policy, Question, Vm};

/// A way of choosing among options. Neither sees face-down cards or future rolls, and neither gives up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bot {
    /// Any option, each as likely as the others.
    #[default]
    Random,
    /// The best option by the rule set's hints, and by a look ahead where there is none.
    Greedy,
}

/// Its choice depends only on the position and on how many decisions came before.
pub(crate) struct Player {
    bot: Bot,
    dice: Stream,
    pub decisions: u64,
    /// It stops once it has made this many.
    limit: u64,
    /// Each of its choices, if it has been asked to keep them.
    pub choices: Option<Vec<usize>>,
}

impl Player {
    pub fn new(bot: Bot, seed: u64, decisions: Range<u64>) -> Player {
        // The seed decides the future rolls, so the greedy bot's own draws must not follow from it.
        let dice = Stream::new(if bot == Bot::Random { seed } else { 0 }, "the bot");
        Player { bot, dice, decisions: decisions.start, limit: decisions.end, choices: None }
    }

    /// Whether it needs the position of each question.
    pub fn looks_ahead(&self) -> bool {
        self.bot != Bot::Random
    }
}

/// The places of the options that do not give the game up.
pub(super) fn willing(vm: &Vm, question: &Question) -> impl Iterator<Item = usize> + Clone {
    let concedes = move |offer: &Offer| offer.as_move().is_some_and(|taken| vm.book.actions[taken.action].concedes);
    question.offers.iter().enumerate().filter(move |(_, offer)| !concedes(offer)).map(|(at, _)| at)
}

impl Policy for Player {
    fn pick(&mut self, vm: &Vm, question: &Question) -> mlua::Result<Option<usize>> {
        if self.decisions >= self.limit {
            return Ok(None);
        }
        self.dice.seek(self.decisions);
        self.decisions += 1;
        let chosen = match self.bot {
            Bot::Random => match willing(vm, question).count() {
                all if all == question.offers.len() => Some(self.dice.below(all)),
                some => willing(vm, question).nth(self.dice.below(some)),
            },
            Bot::Greedy => greedy::choose(vm, question, self.dice.below(usize::MAX) as u64)?,
        };
        let chosen = chosen.unwrap_or(0);
        if let Some(choices) = &mut self.choices {
            choices.push(chosen);
        }
        Ok(Some(chosen))
    }
}

/// Lets a player choose, and has the game rest before the choice takes effect.
pub(crate) struct Adviser {
    pub player: Player,
    pub advice: Option<usize>,
}

impl Policy for Adviser {
    fn pick(&mut self, vm: &Vm, question: &Question) -> mlua::Result<Option<usize>> {
        self.advice = self.player.pick(vm, question)?;
        Ok(None)
    }
}
