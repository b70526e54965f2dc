//! What a rule set says that things are worth: its hints, and its `score`.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::Value;

use super::Branch;
use super::stance::Stance;
use crate::lua::convert::describe;
use crate::lua::{Callee, Plain, Raw, Shape, fail};
use crate::model::{EntityId, State};
use crate::play::drive::drive;
use crate::play::{Drive, Failure, Hint, Offer, Policy, Position, Question, Reached, Vm, World, value};
use crate::rules::Computed;

/// What winning adds to the score, and losing takes from it.
pub(super) const STAKES: f64 = 1000.0;
/// A look ahead gives up after this many further questions. In a step that has had this many already
/// there is none, so that chance breaks a circle of answers that each look best.
pub(super) const MOST_QUESTIONS: usize = 40;

#[derive(Clone, Copy)]
pub(super) enum Worth {
    Known(f64),
    Unknown,
    Never,
}

/// The terms on which one decision is weighed.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub vm: &'a Vm,
    /// The seat that the bot plays, if it does not play them all.
    pub seat: Option<EntityId>,
    pub reads_hints: bool,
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

fn hinted(vm: &Vm, question: &Question, offer: &Offer, reads_hints: bool) -> mlua::Result<Worth> {
    let said = match (offer, &question.asking.hint) {
        _ if !reads_hints => None,
        (Offer::Move(taken), _) => match &vm.book.actions[taken.action].hint {
            Some(hint) => taken.with_args(vm, |args| read_hint(vm, hint, args))?,
            None => None,
        },
        (_, None) => None,
        (Offer::Answer { value: Value::Nil, .. }, Some(_)) => Some(Worth::Known(0.0)),
        // Where the hint leaves a yes to look-ahead, the no is weighed in the same way.
        (Offer::Answer { value: Value::Boolean(false), .. }, Some(Hint::OfHook(hint, owner, event))) => {
            read_hint(vm, hint, &[Plain::entity(*owner), event.plain()])?.map(|_| Worth::Known(0.0))
        }
        (_, Some(Hint::OfHook(hint, owner, event))) => read_hint(vm, hint, &[Plain::entity(*owner), event.plain()])?,
        (Offer::Answer { value, .. }, Some(Hint::OfAnswer(hint))) => {
            vm.host.look_at(value, |value| read_hint(vm, hint, &[value.plain()]))?
        }
    };
    // In the middle of a rule there is no fair way to weigh an interruption against an answer.
    let interrupts = offer.as_move().is_some() && !question.is_action();
    Ok(said.unwrap_or(if interrupts { Worth::Never } else { Worth::Unknown }))
}

/// What the hints say of some options, by their places, in the state as it stands.
pub(super) fn hints_of(
    vm: &Vm,
    question: &Question,
    open: &[usize],
    reads_hints: bool,
) -> mlua::Result<Vec<(usize, Worth)>> {
    let hint = |&at: &usize| Ok((at, hinted(vm, question, &question.offers[at], reads_hints)?));
    vm.standing_still(|| open.iter().map(hint).collect())
}

/// Whether a script has anything to say of an option.
pub(super) fn has_hint(vm: &Vm, question: &Question, offer: &Offer) -> bool {
    offer.as_move().map_or(question.asking.hint.is_some(), |taken| vm.book.actions[taken.action].hint.is_some())
}

/// Answers the questions of a look ahead by their hints alone.
struct ByHints {
    questions: usize,
    reads_hints: bool,
}

impl Policy for ByHints {
    fn pick(&mut self, vm: &Vm, question: &Question) -> mlua::Result<Option<usize>> {
        self.questions += 1;
        let mut best = (f64::NEG_INFINITY, 0);
        for (at, worth) in hints_of(vm, question, &Stance::of(vm, question, None).open, self.reads_hints)? {
            let worth = match (worth, &question.offers[at]) {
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

impl Judge<'_> {
    fn score_value(&self) -> Option<&Computed> {
        self.vm.book.values.iter().find(|value| value.name == self.vm.book.names.score)
    }

    /// Whether any pack says how a game stands.
    pub fn has_score(self) -> bool {
        self.score_value().is_some_and(|score| score.is_from_a_pack || score.channel.number.is_some())
    }

    /// Whether the rule set is played by hints: at least half of the actions that everybody has have one.
    pub fn has_hints(self) -> bool {
        let book = &self.vm.book;
        let common =
            || book.common_actions.iter().map(|&action| &book.actions[action]).filter(|action| !action.concedes);
        self.reads_hints && 2 * common().filter(|action| action.hint.is_some()).count() >= common().count().max(1)
    }

    /// How well a game stands for a seat, or for the party.
    pub fn score(self, state: &State, who: Option<EntityId>) -> mlua::Result<f64> {
        let vm = self.vm;
        let stakes = World { book: &vm.book, state }.has_won(who).map_or(0.0, |has| if has { STAKES } else { -STAKES });
        let Some(score) = self.score_value() else { return Ok(stakes) };
        let compute = || vm.host.look(Plain::maybe(who), |who| value::compute(vm, score, who, Plain::NIL));
        let (score, _) = vm.amend(state.clone(), || vm.standing_still(compute))?;
        let score = score.as_number().filter(|score| score.is_finite());
        Ok(stakes + score.ok_or_else(|| fail("the value `score` must be a number"))?)
    }

    /// If a script fails in a look ahead, the fault is reported when the game really gets there.
    pub fn unless_it_fails<T>(self, outcome: Result<T, Failure>) -> mlua::Result<Option<T>> {
        self.vm.host.budget.check_interruption().map(|()| outcome.ok())
    }

    /// Plays on to the next choice of an action or, sooner, to the end of the actions of the phase at a depth.
    pub fn play(self, from: &Position, ends_with_phase: Option<usize>) -> mlua::Result<Option<Reached>> {
        let how =
            Drive { forgets: true, ends_at_action: true, ends_with_phase, keeps_to_the_map: true, ..Drive::default() };
        let policy = Rc::new(RefCell::new(ByHints { questions: 0, reads_hints: self.reads_hints }));
        self.unless_it_fails(drive(self.vm, from, how, policy))
    }

    /// The same, after one of a branch's options.
    pub fn take(self, branch: &Branch, option: usize, ends_with_phase: Option<usize>) -> mlua::Result<Option<Reached>> {
        self.play(&branch.with(&branch.asked.options[option]), ends_with_phase)
    }

    /// The choice of an action that a state between two steps leads to.
    pub fn branch(self, state: Rc<State>) -> mlua::Result<Option<Branch>> {
        let position = Position { checkpoint: state, ..Position::default() };
        let reached = self.unless_it_fails(Branch::reach(self.vm, &position, Drive::default(), self.seat))?;
        Ok(reached.filter(|branch| branch.asked.is_action && !branch.asked.stance.open.is_empty()))
    }
}
