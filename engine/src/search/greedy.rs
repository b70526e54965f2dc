//! The bot that plays to win.
//!
//! An option is worth what its hint says. With no hint, it is worth the change in the value `score`
//! that it brings, on branches in which the unseen things have been dealt afresh.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::Value;

use super::Branch;
use super::player::willing;
use crate::lua::convert::describe;
use crate::lua::{Callee, Plain, Raw, Shape, fail};
use crate::model::{EntityId, State, Stream};
use crate::play::{Deal, Hint, Offer, Policy, Question, Vm, value};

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

/// What a hint says. One that says `nil` gives `None`.
fn read_hint(vm: &Vm, hint: &Callee, args: &[Plain]) -> mlua::Result<Option<Worth>> {
    let read = |said: Raw| match (said.shape(), said.number()) {
        (Shape::Nil, _) => Ok(None),
        (Shape::Bool, _) if !said.is_true() => Ok(Some(Worth::Never)),
        (_, Some(worth)) if !worth.is_nan() => Ok(Some(Worth::Known(worth))),
        _ => Err(fail(format!("a hint must be a number, false or nil, not {}", describe(&said.value()?)))),
    };
    vm.tersely(|| hint.call(&vm.host, args, read))
}

fn hinted(vm: &Vm, question: &Question, offer: &Offer) -> mlua::Result<Worth> {
    let said = match (offer, &question.asking.hint) {
        (Offer::Move(taken), _) => match &vm.book.actions[taken.action].hint {
            Some(hint) => taken.with_args(vm, |args| read_hint(vm, hint, args))?,
            None => None,
        },
        (_, None) => None,
        (Offer::Answer { value: Value::Nil, .. }, Some(_))
        | (Offer::Answer { value: Value::Boolean(false), .. }, Some(Hint::OfHook(..))) => Some(Worth::Known(0.0)),
        (_, Some(Hint::OfHook(hint, owner, event))) => read_hint(vm, hint, &[Plain::entity(*owner), event.plain()])?,
        (Offer::Answer { value, .. }, Some(Hint::OfAnswer(hint))) => {
            vm.host.look_at(value, |value| read_hint(vm, hint, &[value.plain()]))?
        }
    };
    // In the middle of a rule there is no fair way to weigh an interruption against an answer.
    let interrupts = offer.as_move().is_some() && !question.is_action();
    Ok(said.unwrap_or(if interrupts { Worth::Never } else { Worth::Unknown }))
}

/// Answers the questions of a look ahead by their hints alone.
#[derive(Default)]
struct ByHints {
    questions: usize,
}

impl Policy for ByHints {
    fn pick(&mut self, vm: &Vm, question: &Question) -> mlua::Result<Option<usize>> {
        self.questions += 1;
        let mut best = (f64::NEG_INFINITY, 0);
        for at in willing(vm, question) {
            let worth = match (hinted(vm, question, &question.offers[at])?, &question.offers[at]) {
                (Worth::Known(worth), _) => worth,
                // Taking none is the one answer that is sure to bring a run of questions to its end.
                (Worth::Unknown, Offer::Answer { value: Value::Nil, .. }) => f64::MIN_POSITIVE,
                (Worth::Unknown, _) => 0.0,
                (Worth::Never, _) => continue,
            };
            if worth > best.0 {
                best = (worth, at);
            }
        }
        Ok((self.questions < MOST_QUESTIONS).then_some(best.1))
    }
}

fn score(vm: &Vm, state: State, who: Option<EntityId>) -> mlua::Result<f64> {
    let stakes = match state.outcome.as_ref().map(|outcome| outcome.word.as_str()) {
        Some("won") => STAKES,
        Some("lost") => -STAKES,
        _ => 0.0,
    };
    let Some(score) = vm.book.values.iter().find(|value| value.name == vm.book.names.score) else { return Ok(stakes) };
    let compute = || vm.host.look(Plain::maybe(who), |who| value::compute(vm, score, who, Plain::NIL));
    let (score, _) = vm.amend(state, || vm.tersely(compute))?;
    Ok(stakes + score.as_number().ok_or_else(|| fail("the value `score` must be a number"))?)
}

/// The mean score after an option. One that involves no chance is tried only once.
fn look_ahead(vm: &Vm, here: &Branch, option: usize, seed: u64) -> mlua::Result<Option<f64>> {
    let (mut total, samples) = (0.0, vm.book.ruleset.look_ahead);
    for sample in 0..samples {
        // Every option meets the same deals, so that luck does not decide between them.
        let dealt = here.dealt(Deal { seed: seed + u64::from(sample), keeps_forcing: false });
        let followed = dealt.follow(vm, &here.options[option], Rc::new(RefCell::new(ByHints::default())), false);
        // If a script fails here, the fault is reported when the game really gets there.
        let Ok(reached) = followed else { return vm.host.budget.check_interruption().map(|()| None) };
        let score = score(vm, Rc::unwrap_or_clone(reached.state), here.who)?;
        if !reached.chanced {
            return Ok(Some(score));
        }
        total += score;
    }
    Ok((samples > 0).then(|| total / f64::from(samples)))
}

pub(super) fn choose(vm: &Vm, question: &Question, seed: u64) -> mlua::Result<Option<usize>> {
    let mut blind = vm.state().clone();
    blind.deal(&vm.book, Deal { seed, keeps_forcing: false });
    let hint = |at: usize| Ok((at, hinted(vm, question, &question.offers[at])?));
    let (mut open, blind) = vm.amend(blind, || willing(vm, question).map(hint).collect::<mlua::Result<Vec<_>>>())?;
    if open.iter().any(|(_, worth)| !matches!(worth, Worth::Never)) {
        open.retain(|(_, worth)| !matches!(worth, Worth::Never));
    }
    let needs_a_look = open.len() > 1 && open.iter().any(|(_, worth)| matches!(worth, Worth::Unknown));
    if needs_a_look && !question.asking.is_chance && vm.book.ruleset.look_ahead > 0 {
        let here = Branch::at(vm, question);
        if here.position.tape.len() + here.position.picks.len() < MOST_QUESTIONS {
            let now = score(vm, blind, here.who)?;
            for (at, worth) in open.iter_mut().filter(|(_, worth)| matches!(worth, Worth::Unknown)) {
                *worth = Worth::Known(look_ahead(vm, &here, *at, seed)?.map_or(0.0, |after| after - now));
            }
        }
    }
    let number = |worth: Worth| if let Worth::Known(worth) = worth { worth } else { 0.0 };
    let best = open.iter().map(|(_, worth)| number(*worth)).fold(f64::NEG_INFINITY, f64::max);
    let ties: Vec<usize> = open.iter().filter(|(_, worth)| number(*worth) == best).map(|(at, _)| *at).collect();
    Ok(ties.get(Stream::new(seed, "ties").below(ties.len())).copied())
}
