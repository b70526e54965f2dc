//! The chance that something holds after an option: by following every way that the dice and the
//! unseen cards can fall, or by sampling where there are too many.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Function, Value};
use serde::Serialize;

use super::Game;
use crate::error::{Error, Result};
use crate::random::Stream;
use crate::run::{Drive, Offer, Policy, Question};
use crate::script::{Vm, fail};

/// With more ways than this, the chance is sampled.
const MOST_WAYS: usize = 5000;
const SAMPLES: usize = 4000;
const MOST_QUESTIONS: usize = 500;
const MOST_LISTED: usize = 8;

/// The answer of [`Game::odds`].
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
    option: usize,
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

    fn factors(&self) -> impl Iterator<Item = (u128, u128)> {
        self.forks.iter().map(|fork| (fork.weights[fork.taken] as u128, fork.weights.iter().sum::<usize>() as u128))
    }
}

impl Policy for Rc<RefCell<Walk>> {
    fn pick(&mut self, vm: Vm, question: &Question) -> mlua::Result<Option<usize>> {
        let mut walk = self.borrow_mut();
        walk.passed.1 += 1;
        if walk.passed.1 == 1 {
            let seed = walk.dice.as_mut().map_or(0, |dice| dice.below(usize::MAX));
            vm.write()?.reseed(vm.book, seed as u64);
            return Ok(Some(walk.option));
        }
        let Some(prompt) = &question.asking.prompt else { return Ok(None) };
        if walk.passed.1 > MOST_QUESTIONS {
            return Err(fail(format!("over {MOST_QUESTIONS} questions follow this option")));
        }
        let declines = |offer: &Offer| matches!(offer, Offer::Pick { value: Value::Nil | Value::Boolean(false), .. });
        let chosen = question.offers.iter().position(declines).unwrap_or(0);
        if walk.answers.len() < MOST_LISTED {
            let answer = format!(
                "{} `{}`",
                prompt.to_string_lossy(),
                vm.read(|world| world.option_ids(question).swap_remove(chosen))
            );
            let is_new = !walk.answers.contains(&answer);
            walk.answers.extend(is_new.then_some(answer));
        }
        Ok(Some(chosen))
    }

    fn settles_chance(&self) -> bool {
        self.borrow().passed.1 > 0
    }

    fn chance(&mut self, weights: Vec<usize>) -> usize {
        let walk = &mut *self.borrow_mut();
        if let Some(dice) = &mut walk.dice {
            let mut ticket = dice.below(weights.iter().sum());
            return weights
                .iter()
                .position(|&weight| ticket.checked_sub(weight).map(|rest| ticket = rest).is_none())
                .unwrap_or(0);
        }
        if walk.passed.0 == walk.forks.len() {
            walk.forks.push(Fork { weights, taken: 0 });
        }
        walk.passed.0 += 1;
        walk.forks[walk.passed.0 - 1].taken
    }
}

fn lowest_terms((top, bottom): (u128, u128)) -> (u128, u128) {
    let (mut a, mut b) = (top, bottom);
    while b != 0 {
        (a, b) = (b, a % b);
    }
    (top / a, bottom / a)
}

/// A sum plus a product of fractions, unless the numbers grow too large.
fn add_product(sum: (u128, u128), mut factors: impl Iterator<Item = (u128, u128)>) -> Option<(u128, u128)> {
    let (top, bottom) = factors
        .try_fold((1_u128, 1_u128), |(a, b), (c, d)| Some(lowest_terms((a.checked_mul(c)?, b.checked_mul(d)?))))?;
    Some(lowest_terms((sum.0.checked_mul(bottom)?.checked_add(top.checked_mul(sum.1)?)?, sum.1.checked_mul(bottom)?)))
}

impl Game {
    fn trial(&self, walk: &Rc<RefCell<Walk>>, test: &Function) -> Result<bool> {
        let vm = self.rules.vm();
        walk.borrow_mut().passed = (0, 0);
        let reached = vm.drive(
            &self.now.position,
            Drive { verbose: true, policy: Some(Box::new(walk.clone())), ..Drive::default() },
        )?;
        vm.inspect(&reached.state, || test.call(()))
    }

    /// The chance that a Lua expression holds after an option, when an action is next to be chosen or the
    /// game is over. On the way, what is optional is declined, and any other question gets its first option.
    pub fn odds(&self, option: &str, expression: &str) -> Result<Odds> {
        let id = self.option_for(option)?;
        let option = self.decision().and_then(|decision| decision.options.iter().position(|option| option.id == id));
        let option = option.ok_or_else(|| Error::Refused(format!("`{id}` is not on offer")))?;
        let vm = self.rules.vm();
        let test = vm.inspect(&self.now.state, || vm.compile(&format!("({expression}\n)")))?;
        let walk = Rc::new(RefCell::new(Walk { option, ..Walk::default() }));

        let (mut chance, mut fraction) = (0.0, Some((0, 1)));
        for trials in 1..=MOST_WAYS {
            let holds = self.trial(&walk, &test)?;
            let mut walk = walk.borrow_mut();
            if holds {
                chance += walk.factors().map(|(top, bottom)| top as f64 / bottom as f64).product::<f64>();
                fraction = fraction.and_then(|sum| add_product(sum, walk.factors()));
            }
            if !walk.turn() {
                let fraction: Option<(u64, u64)> =
                    fraction.and_then(|(top, bottom)| top.try_into().ok().zip(bottom.try_into().ok()));
                let chance = fraction.map_or(chance, |(top, bottom)| top as f64 / bottom as f64);
                return Ok(Odds {
                    chance,
                    exact: true,
                    fraction,
                    trials,
                    error: 0.0,
                    answers: std::mem::take(&mut walk.answers),
                });
            }
            if walk.forks.iter().map(|fork| fork.weights.len() as f64).product::<f64>() > 10.0 * MOST_WAYS as f64 {
                break;
            }
        }

        walk.replace(Walk { option, dice: Some(Stream::new(0, "odds")), ..Walk::default() });
        let hits = (0..SAMPLES).try_fold(0, |hits, _| self.trial(&walk, &test).map(|holds| hits + u32::from(holds)))?;
        // Agresti and Coull's interval, which does not shrink to nothing at 0 and 1.
        let (padded, count) = ((f64::from(hits) + 2.0) / (SAMPLES as f64 + 4.0), SAMPLES as f64 + 4.0);
        let error = 1.96 * (padded * (1.0 - padded) / count).sqrt();
        Ok(Odds {
            chance: f64::from(hits) / SAMPLES as f64,
            exact: false,
            fraction: None,
            trials: SAMPLES,
            error,
            answers: walk.take().answers,
        })
    }
}
