//! The chance that something holds after an option: by following every way that the dice and the
//! unseen cards can fall, or by sampling where there are too many.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedMul};
use serde::Serialize;

use super::{Branch, Prospect};
use crate::fault::{Error, Result};
use crate::lua::fail;
use crate::model::{Eyes, Seats, State, Stream};
use crate::play::{Deal, Offer, Policy, Question, Vm, World};

/// With more ways than this, the chance is sampled.
const MOST_WAYS: usize = 5000;
const MOST_SAMPLES: usize = 4000;
const MOST_QUESTIONS: usize = 500;
const MOST_LISTED: usize = 8;

/// The answer of [`Game::odds`](crate::Game::odds).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// From 0 to 1.
    pub chance: f64,
    /// Every way was followed.
    pub exact: bool,
    /// An exact chance in lowest terms, if the numbers are not too large.
    pub fraction: Option<(u64, u64)>,
    /// How many ways were followed, or samples taken.
    pub trials: usize,
    /// Half the width of a 95% interval. It is 0 if exact.
    pub error: f64,
    /// The first few different questions on the way, each with its answer.
    pub answers: Vec<String>,
}

/// One throw or draw: how likely each outcome is, and which is being followed.
struct Fork {
    weights: Vec<usize>,
    taken: usize,
}

#[derive(Default)]
struct Walk {
    /// Samples instead of following `forks`.
    dice: Option<Stream>,
    forks: Vec<Fork>,
    /// How many forks, and how many questions, this trial has passed.
    passed: (usize, usize),
    answers: Vec<String>,
}

impl Walk {
    /// Turns to the next way. Returns false after the last.
    fn turn(&mut self) -> bool {
        while self.forks.pop_if(|fork| fork.taken + 1 == fork.weights.len()).is_some() {}
        self.forks.last_mut().map(|fork| fork.taken += 1).is_some()
    }

    fn factors(&self) -> impl Iterator<Item = Ratio<u128>> {
        self.forks
            .iter()
            .map(|fork| Ratio::new(fork.weights[fork.taken] as u128, fork.weights.iter().sum::<usize>() as u128))
    }
}

impl Policy for Walk {
    fn pick(&mut self, vm: &Vm, question: &Question) -> mlua::Result<Option<usize>> {
        self.passed.1 += 1;
        if self.passed.1 >= MOST_QUESTIONS {
            return Err(fail(format!("over {MOST_QUESTIONS} questions follow this option")));
        }
        let chosen = question.offers.iter().position(Offer::declines).unwrap_or(0);
        if self.answers.len() < MOST_LISTED {
            let id = question.ids(vm).swap_remove(chosen);
            let answer = format!("{} `{id}`", question.asking.prompt.as_deref().unwrap_or_default());
            if !self.answers.contains(&answer) {
                self.answers.push(answer);
            }
        }
        Ok(Some(chosen))
    }

    fn chance(&mut self, weights: Vec<usize>) -> usize {
        if let Some(dice) = &mut self.dice {
            let ticket = dice.below(weights.iter().sum());
            let mut reach = 0;
            let holds_ticket = |weight: &usize| {
                reach += weight;
                ticket < reach
            };
            return weights.iter().position(holds_ticket).unwrap_or(0);
        }
        if self.passed.0 == self.forks.len() {
            self.forks.push(Fork { weights, taken: 0 });
        }
        self.passed.0 += 1;
        self.forks[self.passed.0 - 1].taken
    }
}

fn as_float(fraction: Ratio<u128>) -> f64 {
    *fraction.numer() as f64 / *fraction.denom() as f64
}

/// How likely one sort of result is.
#[derive(Clone)]
pub(crate) struct Share {
    pub chance: f64,
    /// It is given up if its numbers grow too large.
    fraction: Option<Ratio<u128>>,
}

const NEVER: Share = Share { chance: 0.0, fraction: Some(Ratio::new_raw(0, 1)) };

/// What the trials have come to.
pub(crate) struct Tally {
    /// By the numbers that the judge gives.
    pub shares: Vec<Share>,
    pub exact: bool,
    trials: usize,
    answers: Vec<String>,
}

fn share_of(shares: &mut Vec<Share>, sort: usize) -> &mut Share {
    shares.resize(shares.len().max(sort + 1), NEVER);
    &mut shares[sort]
}

impl Tally {
    /// The odds of one sort of result.
    pub fn odds(mut self, sort: usize) -> Odds {
        let Share { chance, fraction } = share_of(&mut self.shares, sort).clone();
        let Tally { exact, trials, answers, .. } = self;
        if exact {
            let short = |own: Ratio<u128>| u64::try_from(*own.numer()).ok().zip(u64::try_from(*own.denom()).ok());
            let (chance, fraction) = (fraction.map_or(chance, as_float), fraction.and_then(short));
            return Odds { chance, exact, fraction, trials, error: 0.0, answers };
        }
        // Agresti and Coull's interval, which does not shrink to nothing at 0 and 1.
        let count = trials as f64 + 4.0;
        let padded = (chance * trials as f64 + 2.0) / count;
        Odds { chance, exact, fraction: None, trials, error: 1.96 * (padded * (1.0 - padded) / count).sqrt(), answers }
    }
}

/// What is asked: how likely each sort of result is after an option.
pub(crate) struct Wager<'a> {
    pub vm: &'a Vm,
    pub here: &'a Branch,
    pub option: &'a Prospect,
    /// What these seats know is taken as given.
    pub eyes: Seats,
    /// They may know nothing of forced rolls or hidden tiles either.
    pub is_strict: bool,
    /// Numbers the sorts of result from 0.
    pub judge: &'a dyn Fn(&State) -> Result<usize>,
    /// Following every way is given up after this long, and so is sampling.
    pub patience: Duration,
    /// Others are choosing in secret.
    pub is_secret: bool,
    /// Is told of each trial.
    pub progress: &'a dyn Fn(),
}

impl Wager<'_> {
    pub fn tally(&self) -> Result<Tally> {
        let (vm, eyes) = (self.vm, Eyes::Of(self.eyes.clone()));
        let world = World { book: &vm.book, state: self.here.undealt() };
        // Only throws and draws can be followed every way. What else is unknown is guessed at afresh for each sample.
        if self.is_secret || self.here.asked.deal.is_pinned || world.has_private_secrets(&eyes) {
            return self.sampled();
        }
        vm.guessed_piles.replace(world.piles_in_doubt(&eyes));
        vm.has_used_a_guess.set(false);
        let exact = self.exactly();
        vm.guessed_piles.take();
        exact?.map_or_else(|| self.sampled(), Ok)
    }

    fn trial(&self, walk: &Rc<RefCell<Walk>>) -> Result<usize> {
        (self.progress)();
        walk.borrow_mut().passed = (0, 0);
        let seed = walk.borrow_mut().dice.as_mut().map_or(0, |dice| dice.below(usize::MAX)) as u64;
        let dealt = self.here.dealt_by(
            &self.vm.book,
            Deal { seed, keeps_forcing: !self.is_strict, eyes: self.eyes.clone(), ..self.here.asked.deal },
        );
        let reached = dealt.follow(self.vm, self.option, walk.clone(), self.is_strict)?;
        if reached.met_the_unknown {
            return Err(Error::Refused("that depends on a part of the map that is still hidden".into()));
        }
        (self.judge)(&reached.state)
    }

    /// Follows every way, unless there are too many.
    fn exactly(&self) -> Result<Option<Tally>> {
        let (walk, began, mut shares) = (Rc::new(RefCell::new(Walk::default())), Instant::now(), Vec::new());
        for trials in (1..=MOST_WAYS).take_while(|_| began.elapsed() < self.patience) {
            let share = share_of(&mut shares, self.trial(&walk)?);
            if self.vm.has_used_a_guess.get() {
                break;
            }
            let mut walk = walk.borrow_mut();
            share.chance += walk.factors().map(as_float).product::<f64>();
            let product = walk.factors().try_fold(Ratio::from(1), |product, factor| product.checked_mul(&factor));
            share.fraction = share.fraction.zip(product).and_then(|(sum, product)| sum.checked_add(&product));
            if !walk.turn() {
                return Ok(Some(Tally { shares, exact: true, trials, answers: std::mem::take(&mut walk.answers) }));
            }
            if walk.forks.iter().map(|fork| fork.weights.len() as f64).product::<f64>() > 10.0 * MOST_WAYS as f64 {
                break;
            }
        }
        Ok(None)
    }

    fn sampled(&self) -> Result<Tally> {
        let walk = Rc::new(RefCell::new(Walk { dice: Some(Stream::new(0, "odds")), ..Walk::default() }));
        let (began, mut shares, mut trials) = (Instant::now(), Vec::new(), 0);
        while trials == 0 || (trials < MOST_SAMPLES && began.elapsed() < self.patience) {
            share_of(&mut shares, self.trial(&walk)?).chance += 1.0;
            trials += 1;
        }
        shares.iter_mut().for_each(|share| share.chance /= trials as f64);
        Ok(Tally { shares, exact: false, trials, answers: walk.take().answers })
    }
}
