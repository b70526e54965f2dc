//! The bots of one game at work.

use std::ops::Range;

use super::judge::Judge;
use super::planner::{self, Rated, Terms};
use super::stance::Stance;
use super::{Bot, Branch, Lineup, greedy};
use crate::model::{EntityId, Stream};
use crate::play::{Offer, Policy, Question, Vm, counts};

/// What the bots keep from one decision to the next.
#[derive(Clone, Default)]
pub(crate) struct Memory {
    /// What they mean to do next, each by what is [known](Branch::known) at the choice where they will.
    plan: Vec<(u64, usize)>,
    /// The free actions of this turn: the state's fingerprint, the option, and the number of the decision.
    free_actions: Vec<(u64, usize, u64)>,
    turn: u32,
}

/// Its choice depends only on what its seat knows, on the decisions that came before, and for ties on the seed.
pub(crate) struct Player {
    lineup: Lineup,
    /// The seat that it plays, if it does not play them all.
    pub seat: Option<EntityId>,
    /// One follows from the game's seed, and the other from nothing.
    dice: Stream,
    deals: Stream,
    pub decisions: u64,
    /// It stops once it has made this many.
    limit: u64,
    pub memory: Memory,
    /// Each of its choices, if it has been asked to keep them.
    pub choices: Option<Vec<usize>>,
}

fn count_offers(vm: &Vm, question: &Question, stance: &Stance) {
    let mut actions: Vec<usize> =
        stance.open.iter().filter_map(|&at| Some(question.offers[at].as_move()?.action)).collect();
    actions.sort_unstable();
    actions.dedup();
    actions.into_iter().for_each(|action| counts::offer(vm, &vm.book.actions[action].key));
}

impl Player {
    pub fn new(lineup: Lineup, seed: u64, decisions: Range<u64>) -> Player {
        let (dice, deals, memory) = (Stream::new(seed, "the bot"), Stream::new(0, "the bot"), Memory::default());
        Player {
            lineup,
            seat: None,
            dice,
            deals,
            decisions: decisions.start,
            limit: decisions.end,
            memory,
            choices: None,
        }
    }

    /// Whether it needs the position of each question.
    pub fn looks_ahead(&self) -> bool {
        self.lineup.looks_ahead()
    }

    /// Where the party decides as one, it is the bot of the first who has an option.
    fn bot(&self, vm: &Vm, question: &Question, stance: &Stance) -> Bot {
        if self.lineup.seats.is_empty() {
            return self.lineup.bot;
        }
        let owner = || stance.open.iter().find_map(|&at| question.offers[at].owner(&vm.book));
        vm.read(|world| {
            self.lineup.bot_of(world, stance.who.or_else(owner).or(self.seat).or(world.state.party.first().copied()))
        })
    }

    fn judge<'a>(&self, vm: &'a Vm) -> Judge<'a> {
        Judge { vm, seat: self.seat, reads_hints: !self.lineup.ignores_hints }
    }

    fn terms(&mut self) -> Terms {
        self.dice.seek(self.decisions);
        self.deals.seek(self.decisions);
        let (seed, ties) = (self.deals.below(usize::MAX) as u64, self.dice.below(usize::MAX) as u64);
        Terms { effort: self.lineup.effort.max(1), seed, ties, explains: false }
    }

    fn plan(
        &mut self,
        judge: Judge,
        question: &Question,
        stance: &Stance,
        terms: Terms,
    ) -> mlua::Result<Option<usize>> {
        let book = &judge.vm.book;
        if question.is_action() && !self.memory.plan.is_empty() {
            let here = Branch::at(judge.vm, question, stance.clone()).known(book);
            if let Some(&(_, option)) =
                self.memory.plan.iter().find(|(at, option)| *at == here && stance.open.contains(option))
            {
                return Ok(Some(option));
            }
        }
        let Some(best) = planner::rate(judge, question, stance, terms)?.into_iter().next() else { return Ok(None) };
        if question.is_action() {
            self.memory.plan = best.steps[1..].iter().map(|(at, option)| (at.known(book), *option)).collect();
        }
        Ok(Some(best.option))
    }

    /// Whether an option is a free action that it has taken in this very state before. If not, it now has.
    fn goes_in_a_circle(&mut self, vm: &Vm, offer: &Offer, option: usize) -> bool {
        if offer.as_move().is_none_or(|taken| taken.cost != 0) {
            return false;
        }
        let (state, memory) = (vm.state(), &mut self.memory);
        if std::mem::replace(&mut memory.turn, state.turns) != state.turns {
            memory.free_actions.clear();
        }
        memory.free_actions.retain(|&(.., decision)| decision < self.decisions);
        let own = (state.fingerprint(None), option);
        let is_known = memory.free_actions.iter().any(|&(state, option, _)| (state, option) == own);
        memory.free_actions.extend((!is_known).then_some((own.0, option, self.decisions)));
        is_known
    }

    fn choose(&mut self, vm: &Vm, question: &Question, mut stance: Stance, bot: Bot) -> mlua::Result<Option<usize>> {
        let (judge, terms) = (self.judge(vm), self.terms());
        count_offers(vm, question, &stance);
        loop {
            let chosen = if bot == Bot::Search {
                self.plan(judge, question, &stance, terms)?
            } else if let [only] = stance.open[..] {
                Some(only)
            } else {
                let samples = if judge.reads_hints {
                    vm.book.ruleset.look_ahead
                } else {
                    vm.book.ruleset.look_ahead.max(terms.effort)
                };
                greedy::best(&greedy::weigh(judge, question, &stance, terms.seed, samples)?, terms.ties)
            };
            match chosen {
                Some(option)
                    if stance.open.len() > 1 && self.goes_in_a_circle(vm, &question.offers[option], option) =>
                {
                    stance.open.retain(|open| *open != option);
                }
                _ => return Ok(chosen),
            }
        }
    }

    /// The best few options as its seat's bot rates them, the best first.
    fn rate(&mut self, vm: &Vm, question: &Question) -> mlua::Result<Vec<Rated>> {
        let (stance, judge) = (Stance::of(vm, question, self.seat), self.judge(vm));
        planner::rate(judge, question, &stance, Terms { explains: true, ..self.terms() })
    }
}

impl Policy for Player {
    #[inline]
    fn pick(&mut self, vm: &Vm, question: &Question) -> mlua::Result<Option<usize>> {
        if self.decisions >= self.limit {
            return Ok(None);
        }
        let stance = Stance::of(vm, question, self.seat);
        let chosen = match self.bot(vm, question, &stance) {
            Bot::Random => {
                self.dice.seek(self.decisions);
                stance.open.get(self.dice.below(stance.open.len())).copied()
            }
            bot => self.choose(vm, question, stance, bot)?,
        };
        self.decisions += 1;
        let chosen = chosen.unwrap_or(0);
        if let Some(choices) = &mut self.choices {
            choices.push(chosen);
        }
        Ok(Some(chosen))
    }
}

/// Lets a player choose or rate the options, and has the game rest before any takes effect.
pub(crate) struct Adviser {
    pub player: Player,
    /// The options are to be rated, as the bot that plans would.
    pub explains: bool,
    pub advice: Option<usize>,
    pub rated: Vec<Rated>,
}

impl Policy for Adviser {
    fn pick(&mut self, vm: &Vm, question: &Question) -> mlua::Result<Option<usize>> {
        if self.explains {
            self.rated = self.player.rate(vm, question)?;
        } else {
            self.advice = self.player.pick(vm, question)?;
        }
        Ok(None)
    }
}
