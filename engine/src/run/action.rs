//! Asking for an action, and taking one.

use mlua::{FromLuaMulti, Function, MultiValue, Value};
use smallvec::SmallVec;

use super::{Asking, Halt, Offer, Question};
use crate::book::Phase;
use crate::data::{Data, EntityId};
use crate::name::Name;
use crate::script::convert::{List, handle, to_lua};
use crate::script::fast::Callee;
use crate::script::{Vm, fail};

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

impl<'a> Vm<'a> {
    /// The phase whose actions are being taken, and its actor.
    pub(super) fn acting(self) -> Option<(&'a Phase, Option<EntityId>)> {
        let state = self.state();
        Some((self.book.phases.get(&state.frames.last()?.phase)?, state.active()))
    }

    /// What a phase's `each` or `team` lists.
    pub(super) fn members(self, list: &Callee, actor: Option<EntityId>) -> mlua::Result<Vec<EntityId>> {
        if list.function == self.exports.party {
            return Ok(self.state().party.clone());
        }
        let ordinary = || Ok(self.pure(|| list.function.call::<List<EntityId>>(actor))?.0);
        list.try_entities(self, actor).map_or_else(ordinary, Ok)
    }

    pub(super) fn actors(self) -> mlua::Result<Vec<EntityId>> {
        match self.acting() {
            Some((Phase { team: Some(team), .. }, actor)) => self.members(team, actor),
            acting => Ok(acting.and_then(|(_, actor)| actor).into_iter().collect()),
        }
    }

    /// The source and the arguments, as an action's functions take them.
    pub fn move_args(self, taken: &Move) -> mlua::Result<MultiValue> {
        self.lua_args(taken.source, &taken.args)
    }

    /// Calls one of the kernel's Lua functions that make an action's event.
    pub(super) fn with_event<T: FromLuaMulti>(self, function: &Function, taken: &Move) -> mlua::Result<T> {
        let event = self.book.actions[taken.action].event;
        function.call((event, taken.actor, taken.cost, self.move_args(taken)?))
    }

    pub(super) fn lua_args(self, first: EntityId, rest: &[Data]) -> mlua::Result<MultiValue> {
        std::iter::once(Ok(handle(first))).chain(rest.iter().map(|arg| to_lua(self.lua, arg))).collect()
    }

    /// Asks for the next action of the present phase, and takes it.
    pub(super) fn act(self, phase: &Phase, actor: Option<EntityId>) -> mlua::Result<()> {
        let mut offers = {
            let mut run = self.kernel.run.borrow_mut();
            if run.read >= run.tape.len() && run.policy.as_ref().is_some_and(|policy| policy.is_done()) {
                drop(run);
                return Err(self.halt(Halt::Pause));
            }
            std::mem::take(&mut run.spare_offers)
        };
        let team = phase.team.as_ref().map(|team| self.members(team, actor)).transpose()?;
        let actors = team.as_deref().unwrap_or(actor.as_slice());
        self.offer_actions(actors, phase.points, &mut offers)?;
        if offers.is_empty() {
            return Err(fail(format!(
                "the game is stuck: the phase `{}` ({}) has no action on offer",
                phase.id, phase.origin
            )));
        }
        self.offer_anytime_actions(&mut offers)?;
        let who = if let [only] = actors { Some(*only) } else { None };
        let mut question = Question { asking: Asking { who, ..Asking::default() }, offers };
        if let Some(Offer::Move(taken)) = question.offers.get(self.answer(&question)?) {
            self.perform(taken, phase.points)?;
        }
        question.offers.clear();
        self.kernel.run.borrow_mut().spare_offers = question.offers;
        Ok(())
    }

    /// The actor's field that actions are now paid from.
    pub(super) fn points(self) -> Option<Name> {
        self.acting()?.0.points
    }

    /// Pays for an action and raises it as an event. One that a hook cancels stays paid for.
    pub(super) fn perform(self, taken: &Move, points: Option<Name>) -> mlua::Result<()> {
        let action = &self.book.actions[taken.action];
        if let Some(points) = points.filter(|_| taken.cost != 0) {
            let left = self.read(|world| world.get(taken.actor, points).as_int()).unwrap_or(0);
            self.set_field(taken.actor, points, &Value::Integer(left.saturating_sub(taken.cost)))?;
        }
        if let Some(limit) = action.limit {
            self.count_use(taken.source, action.key, limit)?;
        }
        self.count(action.key);
        if self.is_verbose() || self.book.events[action.event].has_hooks {
            return self.with_event(&self.exports.raise_action, taken);
        }
        action.run.call(self, Some(taken.source), &taken.args)
    }

    pub(super) fn action_prompt(self) -> mlua::Result<String> {
        match self.acting() {
            Some((Phase { prompt: Some(prompt), .. }, actor)) => self.pure(|| prompt.call(actor)),
            _ => Ok("Choose an action".into()),
        }
    }

    pub(super) fn move_label(self, taken: &Move) -> mlua::Result<String> {
        let action = &self.book.actions[taken.action];
        let label = action.label.as_ref().map(|label| self.amount(label, self.move_args(taken)?)).transpose()?;
        Ok(self.read(|world| match label.as_ref().and_then(Data::as_text) {
            Some(template) => world.fill(template, &taken.args),
            None => {
                let args = taken.args.iter().filter(|arg| **arg != Data::Nil).map(|arg| world.prose(arg));
                let mut label = std::iter::once(action.id.replace('-', " ")).chain(args).collect::<Vec<_>>().join(" ");
                label.get_mut(..1).map(str::make_ascii_uppercase);
                label
            }
        }))
    }
}
