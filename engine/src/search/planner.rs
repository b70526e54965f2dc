//! The bot that plans. How it does depends on what the rule set gives it: hints, a `score`, or neither.

use super::beam::Beam;
use super::judge::{Judge, MOST_QUESTIONS, Worth};
use super::stance::Stance;
use super::{Branch, greedy, rollout};
use crate::model::Stream;
use crate::play::Question;

/// An option, what it is worth, and what the bot means to do after it.
pub(crate) struct Rated {
    pub option: usize,
    /// What it is expected to add to the score.
    pub worth: f64,
    /// Each choice on the way, from this one on, and the option that is taken there.
    pub steps: Vec<(Branch, usize)>,
}

impl Rated {
    pub(super) fn of_steps(steps: Vec<(Branch, usize)>, worth: f64) -> Rated {
        Rated { option: steps.first().map_or(0, |(_, option)| *option), worth, steps }
    }

    pub(super) fn of_option(at: &Branch, option: usize, worth: f64) -> Rated {
        Rated::of_steps(vec![(at.clone(), option)], worth)
    }
}

/// What one decision of a bot may depend on, besides what its seat knows.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub effort: u32,
    /// Of its deals. It does not follow from the game's seed, which decides the future rolls.
    pub seed: u64,
    /// Breaks its ties. It does follow from the game's seed, so that games differ.
    pub ties: u64,
    /// The worth is wanted even where there is no choice.
    pub explains: bool,
}

/// Options by their worth, and in an order of chance where that is the same. Taking none goes before its equals.
fn in_order(mut weighed: greedy::Weighed, root: &Branch, ties: u64) -> greedy::Weighed {
    Stream::new(ties, "ties").shuffle(&mut weighed);
    let declines = |option: usize| root.asked.options[option].declines;
    weighed.sort_by(|a, b| b.1.total_cmp(&a.1).then(declines(b.0).cmp(&declines(a.0))));
    weighed
}

/// The best few of the open options, the best first.
pub(super) fn rate(judge: Judge, question: &Question, stance: &Stance, terms: Terms) -> mlua::Result<Vec<Rated>> {
    let (vm, root) = (judge.vm, Branch::at(judge.vm, question, stance.clone()));
    let Terms { effort, seed, ties, explains } = terms;
    let one_by_one =
        |samples: u32| greedy::weigh(judge, question, stance, seed, samples).map(|all| in_order(all, &root, ties));
    let as_they_are = |weighed: greedy::Weighed| {
        weighed.into_iter().map(|(option, worth)| Rated::of_option(&root, option, worth)).collect()
    };
    if question.asking.is_chance || root.position.tape.len() + root.position.picks.len() >= MOST_QUESTIONS {
        return one_by_one(0).map(as_they_are);
    }
    if judge.has_hints() && judge.has_score() && question.is_action() {
        return rollout::by_hints(judge, &root, one_by_one(vm.book.ruleset.look_ahead.max(1))?, (effort, seed));
    }
    if judge.has_hints() || (judge.has_score() && !question.is_action()) {
        return one_by_one(vm.book.ruleset.look_ahead.max(2 * effort)).map(as_they_are);
    }
    let hinted = greedy::by_hints(judge, question, stance, seed)?.into_iter();
    let hinted = hinted.map(|(option, worth)| (option, if let Worth::Known(worth) = worth { worth } else { 0.0 }));
    let open: Vec<usize> = in_order(hinted.collect(), &root, ties).into_iter().map(|(option, _)| option).collect();
    let rated = match judge.has_score() {
        _ if open.len() == 1 && !explains => Vec::new(),
        true => Beam {
            judge,
            root: &root,
            effort,
            seed,
            is_guesswork: root.is_guesswork(&vm.book),
            notes: Default::default(),
        }
        .rate(&open, explains)?,
        false => rollout::to_the_end(judge, &root, &open, (effort, seed))?,
    };
    Ok(if rated.is_empty() { as_they_are(open.into_iter().map(|option| (option, 0.0)).collect()) } else { rated })
}
