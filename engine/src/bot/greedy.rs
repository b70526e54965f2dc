//! The bot that plays to win.
//!
//! An option is worth what its hint says. With no hint, it is worth the change in the value `score`
//! that it brings, on copies of the game in which the unseen things have been dealt afresh.

use std::rc::Rc;

use mlua::Value;

use super::willing;
use crate::random::Stream;
use crate::run::{Drive, Offer, Policy, Position, Question};
use crate::script::convert::{describe, handle};
use crate::script::{Vm, fail};
use crate::state::State;

/// What winning adds to the score, and losing takes from it.
const STAKES: f64 = 1000.0;
/// A look ahead gives up after this many further questions. In a step that has had this many already
/// there is none, so that chance breaks a circle of answers that each look best.
const MOST_QUESTIONS: usize = 40;

#[derive(Clone, Copy)]
enum Worth {
    Known(f64),
    Unknown,
    Never,
}

impl State {
    /// Forgets all that the players cannot know.
    fn blind(&mut self, vm: Vm, seed: u64) {
        self.forced.clear();
        self.stacked.clear();
        self.manual = false;
        self.reseed(vm.book, seed);
    }
}

fn hinted(vm: Vm, question: &Question, offer: &Offer) -> mlua::Result<Worth> {
    let (hint, unhinted) = match offer {
        Offer::Move(taken) => {
            let action = &vm.book.actions[taken.action];
            let hint = action.hint.as_ref().map(|hint| vm.pure(|| hint.call(vm.move_args(taken)?)));
            // In the middle of a rule there is no fair way to weigh an interruption against an answer.
            (hint, if question.asking.prompt.is_some() { Worth::Never } else { Worth::Unknown })
        }
        Offer::Pick { value: Value::Nil, .. } if question.asking.hint.is_some() => (None, Worth::Known(0.0)),
        Offer::Pick { value, .. } => {
            (question.asking.hint.as_ref().map(|hint| vm.pure(|| hint.call(value))), Worth::Unknown)
        }
    };
    match hint.transpose()?.unwrap_or(Value::Nil) {
        Value::Nil => Ok(unhinted),
        Value::Boolean(false) => Ok(Worth::Never),
        Value::Integer(worth) => Ok(Worth::Known(worth as f64)),
        Value::Number(worth) if !worth.is_nan() => Ok(Worth::Known(worth)),
        other => Err(fail(format!("a hint must be a number, false or nil, not {}", describe(&other)))),
    }
}

/// Plays one option on a copy: the step's earlier answers, the option, then hints up to the next action.
struct Trial {
    earlier: std::vec::IntoIter<usize>,
    option: Option<usize>,
    seed: u64,
    questions: usize,
}

impl Policy for Trial {
    fn pick(&mut self, vm: Vm, question: &Question) -> mlua::Result<Option<usize>> {
        if let Some(earlier) = self.earlier.next() {
            return Ok(Some(earlier));
        }
        if let Some(option) = self.option.take() {
            vm.write()?.blind(vm, self.seed);
            return Ok(Some(option));
        }
        self.questions += 1;
        let mut best = (f64::NEG_INFINITY, 0);
        for at in willing(vm, question) {
            let worth = match (hinted(vm, question, &question.offers[at])?, &question.offers[at]) {
                (Worth::Known(worth), _) => worth,
                // Taking none is the one answer that is sure to bring a run of questions to its end.
                (Worth::Unknown, Offer::Pick { value: Value::Nil, .. }) => f64::MIN_POSITIVE,
                (Worth::Unknown, _) => 0.0,
                (Worth::Never, _) => continue,
            };
            best = if worth > best.0 { (worth, at) } else { best };
        }
        Ok((self.questions < MOST_QUESTIONS).then_some(best.1))
    }

    fn is_done(&self) -> bool {
        self.earlier.len() == 0 && self.option.is_none()
    }
}

impl Vm<'_> {
    fn score(self, state: State, question: &Question) -> mlua::Result<f64> {
        let stakes = match state.outcome.as_ref().map(|outcome| outcome.word.as_str()) {
            Some("won") => STAKES,
            Some("lost") => -STAKES,
            _ => 0.0,
        };
        let Some(score) = self.book.values.iter().position(|value| value.name == self.book.names.score) else {
            return Ok(stakes);
        };
        let who = question.asking.who.map_or(Value::Nil, handle);
        let value = self.aside(state, || self.pure(|| self.compute(score, &who, &Value::Nil)))?;
        Ok(stakes + self.lua.unpack::<f64>(value).map_err(|_| fail("the value `score` must be a number"))?)
    }

    /// The mean score after an option. One that involves no chance is tried only once.
    fn look_ahead(
        self,
        question: &Question,
        (from, earlier): &(Position, Vec<usize>),
        option: usize,
        seed: u64,
    ) -> mlua::Result<Option<f64>> {
        let (mut total, samples) = (0.0, self.book.ruleset.look_ahead);
        for sample in 0..samples {
            // Every option meets the same deals, so that luck does not decide between them.
            let trial = Trial {
                earlier: earlier.clone().into_iter(),
                option: Some(option),
                seed: seed + u64::from(sample),
                questions: 0,
            };
            let drive = Drive { policy: Some(Box::new(trial)), ..Drive::default() };
            // If a script fails here, the fault is reported when the game really gets there.
            let Ok(reached) = self.aside(State::default(), || self.drive(from, drive)) else { return Ok(None) };
            let score = self.score(Rc::unwrap_or_clone(reached.state), question)?;
            if !reached.chanced {
                return Ok(Some(score));
            }
            total += score;
        }
        Ok((samples > 0).then(|| total / f64::from(samples)))
    }
}

pub(super) fn choose(vm: Vm, question: &Question, seed: u64) -> mlua::Result<Option<usize>> {
    let mut blind = vm.state().clone();
    blind.blind(vm, seed);
    let hints = vm.aside(blind.clone(), || {
        willing(vm, question)
            .map(|at| Ok((at, hinted(vm, question, &question.offers[at])?)))
            .collect::<mlua::Result<Vec<_>>>()
    })?;
    let open: Vec<(usize, Worth)> = hints.iter().copied().filter(|(_, worth)| !matches!(worth, Worth::Never)).collect();
    let open = if open.is_empty() { hints } else { open };
    let step = vm.step_so_far();
    let looks_ahead =
        open.len() > 1 && vm.book.ruleset.look_ahead > 0 && step.0.tape.len() + step.1.len() < MOST_QUESTIONS;
    let (mut present, mut worths) = (None, Vec::new());
    for &(at, worth) in &open {
        worths.push(match worth {
            Worth::Known(worth) => worth,
            Worth::Unknown if looks_ahead => {
                let now = present.map_or_else(|| vm.score(blind.clone(), question), Ok)?;
                present = Some(now);
                vm.look_ahead(question, &step, at, seed)?.map_or(0.0, |after| after - now)
            }
            _ => 0.0,
        });
    }
    let best = worths.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let ties: Vec<usize> =
        open.iter().zip(worths).filter(|(_, worth)| *worth == best).map(|((at, _), _)| *at).collect();
    Ok(ties.get(Stream::new(seed, "ties").below(ties.len())).copied())
}
