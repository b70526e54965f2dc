//! Weighing each option by itself.
//!
//! An option is worth what its hint says. With no hint, it is worth the change in the value `score`
//! that it brings, on branches in which the unseen things have been dealt afresh.

use super::Branch;
use super::judge::{Judge, MOST_QUESTIONS, Worth, has_hint, hints_of};
use super::stance::Stance;
use crate::model::Stream;
use crate::play::{Deal, Question};

/// Options by their places, each with its worth.
pub(super) type Weighed = Vec<(usize, f64)>;

/// What the hints say of each open option. Those that are never to be taken are left out, unless all are.
pub(super) fn by_hints(
    judge: Judge,
    question: &Question,
    stance: &Stance,
    seed: u64,
) -> mlua::Result<Vec<(usize, Worth)>> {
    let vm = judge.vm;
    let ask = || hints_of(vm, question, &stance.open, judge.reads_hints);
    let mut open = if judge.reads_hints && stance.open.iter().any(|&at| has_hint(vm, question, &question.offers[at])) {
        let mut blind = vm.state().clone();
        blind.deal(&vm.book, &Deal { seed, ..stance.deal(vm, question) });
        vm.amend(blind, ask)?.0
    } else {
        ask()?
    };
    drop_the_unwanted(&mut open);
    Ok(open)
}

fn drop_the_unwanted(open: &mut Vec<(usize, Worth)>) {
    if open.iter().any(|(_, worth)| !matches!(worth, Worth::Never)) {
        open.retain(|(_, worth)| !matches!(worth, Worth::Never));
    }
}

/// The mean gain in score from an option, over some deals. One that involves no chance is tried only once.
fn look_ahead(judge: Judge, deals: &[Branch], option: usize, (now, is_guesswork): (f64, bool)) -> mlua::Result<Worth> {
    let mut total = 0.0;
    for dealt in deals {
        let Some(reached) = judge.take(dealt, option, None)? else { return Ok(Worth::Known(0.0)) };
        let gain = judge.score(&reached.state, dealt.asked.stance.who)? - now;
        if !reached.chanced && !is_guesswork {
            // It would look as good again the next time, and so for ever.
            let (before, after) = (dealt.undealt(), &reached.state);
            let is_same_turn = after.outcome.is_none() && before.turns == after.turns && before.frames == after.frames;
            let is_idle = gain == 0.0 && dealt.asked.options[option].is_free && is_same_turn;
            return Ok(if is_idle { Worth::Never } else { Worth::Known(gain) });
        }
        total += gain;
    }
    Ok(Worth::Known(total / deals.len() as f64))
}

/// The worth of each option that may be wanted. One with no hint is tried on so many deals.
pub(super) fn weigh(
    judge: Judge,
    question: &Question,
    stance: &Stance,
    seed: u64,
    samples: u32,
) -> mlua::Result<Weighed> {
    let (vm, mut open) = (judge.vm, by_hints(judge, question, stance, seed)?);
    let needs_a_look = open.len() > 1 && open.iter().any(|(_, worth)| matches!(worth, Worth::Unknown));
    if needs_a_look && !question.asking.is_chance && samples > 0 {
        let here = Branch::at(vm, question, stance.clone());
        if here.position.tape.len() + here.position.picks.len() < MOST_QUESTIONS {
            // Every option meets the same deals, so that luck does not decide between them.
            let deals: Vec<Branch> =
                (0..samples).map(|sample| here.dealt(&vm.book, seed.wrapping_add(sample.into()))).collect();
            let is_secret = question.offers.iter().any(|offer| offer.committer().is_some());
            let standing =
                (judge.score(&deals[0].state(&vm.book), stance.who)?, is_secret || here.is_guesswork(&vm.book));
            for (at, worth) in open.iter_mut().filter(|(_, worth)| matches!(worth, Worth::Unknown)) {
                *worth = look_ahead(judge, &deals, *at, standing)?;
            }
            drop_the_unwanted(&mut open);
        }
    }
    Ok(open.into_iter().map(|(at, worth)| (at, if let Worth::Known(worth) = worth { worth } else { 0.0 })).collect())
}

/// One of the options that are worth most.
pub(super) fn best(weighed: &[(usize, f64)], ties: u64) -> Option<usize> {
    let most = weighed.iter().map(|(_, worth)| *worth).fold(f64::NEG_INFINITY, f64::max);
    let equals: Vec<usize> = weighed.iter().filter(|(_, worth)| *worth == most).map(|(at, _)| *at).collect();
    match equals[..] {
        [only] => Some(only),
        _ => equals.get(Stream::new(ties, "ties").below(equals.len())).copied(),
    }
}
