//! Asking for an action, and taking one.

use smallvec::SmallVec;

use super::condition::with_args;
use super::run::Halt;
use super::{Asking, Offer, Question, Vm, counts, event, fields, listeners, listing, question, record};
use crate::lua::{Callee, Plain, Raw, fail};
use crate::model::{Audience, Data, EntityId, Name};
use crate::rules::Phase;

/// An action with all its arguments.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Move {
    pub action: usize,
    pub actor: EntityId,
    /// The entity that the action is written in, or else the actor.
    pub source: EntityId,
    pub args: SmallVec<[Data; 3]>,
    pub cost: i64,
}

impl Move {
    /// A move that has no arguments yet.
    pub fn new(action: usize, actor: EntityId, source: EntityId) -> Move {
        Move { action, actor, source, args: SmallVec::new(), cost: 0 }
    }

    /// Makes a call with the source and the arguments, as an action's functions take them.
    #[inline(always)]
    pub fn with_args<T>(&self, vm: &Vm, call: impl FnOnce(&[Plain]) -> mlua::Result<T>) -> mlua::Result<T> {
        with_args(vm, &[Plain::entity(self.source)], &self.args, call)
    }

    /// Calls one of the kernel's Lua functions that make an action's event.
    pub(super) fn with_event<T>(
        &self,
        vm: &Vm,
        function: &Callee,
        read: impl FnOnce(Raw) -> mlua::Result<T>,
    ) -> mlua::Result<T> {
        let action = &vm.book.actions[self.action];
        let (event, id) = (Plain::integer(action.event as i64), vm.book.words.string(&action.id));
        let first = [event, id, Plain::entity(self.actor), Plain::integer(self.cost), Plain::entity(self.source)];
        with_args(vm, &first, &self.args, |args| function.call(&vm.host, args, read))
    }
}

/// The phase whose actions are being taken, and its actor.
pub(crate) fn acting(vm: &Vm) -> Option<(&Phase, Option<EntityId>)> {
    let state = vm.state();
    Some((vm.book.phases.get(&state.frames.last()?.phase)?, state.active()))
}

/// The actor's field that actions are now paid from.
pub(crate) fn points(vm: &Vm) -> Option<&Name> {
    acting(vm)?.0.points.as_ref()
}

/// What a phase's `each` or `team` lists.
pub(super) fn members(vm: &Vm, list: &Callee, actor: Option<EntityId>) -> mlua::Result<Vec<EntityId>> {
    if list.is(&vm.exports.party) {
        return Ok(vm.state().party.clone());
    }
    vm.tersely(|| list.call(&vm.host, &[Plain::maybe(actor)], |members| members.entities()))
}

/// Those who may act now.
pub(crate) fn actors(vm: &Vm) -> mlua::Result<Vec<EntityId>> {
    match acting(vm) {
        Some((Phase { team: Some(team), .. }, actor)) => members(vm, team, actor),
        acting => Ok(acting.and_then(|(_, actor)| actor).into_iter().collect()),
    }
}

/// Asks for the next action of the present phase, and takes it.
pub(super) fn act(vm: &Vm, phase: &Phase, actor: Option<EntityId>) -> mlua::Result<()> {
    let (is_replaying, ends_here) = (vm.run.borrow().is_replaying(), vm.run.borrow().ends_at_action);
    if is_replaying && let Some(taken) = question::replay_move(vm)? {
        return perform(vm, &taken, phase.points.as_ref());
    }
    if ends_here && !is_replaying {
        return Err(vm.halt(Halt::Rest));
    }
    let mut offers = std::mem::take(&mut vm.run.borrow_mut().spare_offers);
    let team = phase.team.as_ref().map(|team| members(vm, team, actor)).transpose()?;
    let actors = team.as_deref().unwrap_or(actor.as_slice());
    listing::offer_actions(vm, actors, phase.points.as_ref(), &mut offers)?;
    if offers.is_empty() {
        return Err(fail(format!(
            "the game is stuck: the phase `{}` ({}) has no action on offer",
            phase.id, phase.origin
        )));
    }
    listing::offer_anytime_actions(vm, &mut offers)?;
    let who = if let [only] = actors { Some(*only) } else { None };
    let mut question = Question { asking: Asking { who, ..Asking::default() }, offers };
    if let Some(Offer::Move(taken)) = question.offers.get(question::answer(vm, &question)?) {
        perform(vm, taken, phase.points.as_ref())?;
    }
    question.offers.clear();
    vm.run.borrow_mut().spare_offers = question.offers;
    Ok(())
}

/// Pays for an action and raises it as an event. One that a hook cancels stays paid for.
pub(super) fn perform(vm: &Vm, taken: &Move, points: Option<&Name>) -> mlua::Result<()> {
    let action = &vm.book.actions[taken.action];
    if let Some(points) = points.filter(|_| taken.cost != 0) {
        let left = vm.read(|world| world.get(taken.actor, points).as_int()).unwrap_or(0).saturating_sub(taken.cost);
        vm.host.look(Plain::integer(left), |left| fields::set(vm, taken.actor, points, left))?;
    }
    if let Some(limit) = &action.limit {
        listeners::count_use(vm, taken.source, &action.key, limit)?;
    }
    counts::count(vm, &action.key);
    vm.run.borrow_mut().acting_card = (taken.source != taken.actor).then_some(taken.source);
    if action.secret && record::is_observed(vm) {
        vm.trace.borrow_mut().next_event = Audience::Only(vm.read(|world| world.with_holders(taken.actor)));
    }
    // An action can put a card into play that then hears it, so any declared hook counts.
    if record::is_observed(vm) || vm.book.events[action.event].has_hooks {
        return taken.with_event(vm, &vm.exports.raise_action, |_| Ok(()));
    }
    event::resolve_unheard(vm, action.event, || taken.with_args(vm, |args| action.run.run(&vm.host, args)))
}
