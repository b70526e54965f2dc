//! Actions: which are on offer, and taking one.

use mlua::{FromLuaMulti, Function, MultiValue, Table, Value};
use smallvec::SmallVec;

use super::question::MAX_OPTIONS;
use super::{Asking, Halt, Offer, Question};
use crate::book::{Action, Amount, Argument, Phase, Timing, Type};
use crate::data::{Data, EntityId};
use crate::script::convert::{List, handle, to_lua};
use crate::script::fast::Condition;
use crate::script::{Vm, fail};
use crate::world::World;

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

impl World<'_> {
    /// The actions that an actor has, each with its source.
    pub(super) fn actions_of(self, actor: EntityId) -> SmallVec<[(usize, EntityId); 16]> {
        let mut found: SmallVec<[_; 16]> = self.book.common_actions.iter().map(|&action| (action, actor)).collect();
        let mut holders: SmallVec<[EntityId; 16]> = self.book.has_owned_actions.then_some(actor).into_iter().collect();
        while let Some(holder) = holders.pop() {
            found.extend(self.def(holder).actions.iter().map(|&action| (action, holder)));
            holders
                .extend(self.state[holder].contents.iter().rev().copied().filter(|&inner| self.state[inner].in_play));
        }
        found
    }

    pub(super) fn same_move(self, a: &Move, b: &Move) -> bool {
        a.action == b.action
            && (a.actor == b.actor || self.book.actions[a.action].shared)
            && a.args.iter().zip(&b.args).all(|(a, b)| self.same_choice(a, b))
    }
}

impl<'a> Vm<'a> {
    /// The phase whose actions are being taken, and its actor.
    fn acting(self) -> Option<(&'a Phase, Option<EntityId>)> {
        let state = self.state();
        Some((self.book.phases.get(&state.frames.last()?.phase)?, state.active()))
    }

    pub(super) fn actors(self) -> mlua::Result<SmallVec<[EntityId; 4]>> {
        match self.acting() {
            Some((Phase { team: Some(team), .. }, actor)) => {
                Ok(self.pure(|| team.call::<List<EntityId>>(actor))?.0.into())
            }
            Some((_, actor)) => Ok(actor.into_iter().collect()),
            None => Ok(SmallVec::new()),
        }
    }

    /// The source and the arguments, as an action's functions take them.
    pub fn move_args(self, taken: &Move) -> mlua::Result<MultiValue> {
        self.lua_args(taken.source, &taken.args)
    }

    /// Calls one of the kernel's Lua functions that make an action's event.
    fn with_event<T: FromLuaMulti>(self, function: &Function, taken: &Move) -> mlua::Result<T> {
        let event = self.book.actions[taken.action].event;
        function.call((event, taken.actor, taken.cost, self.move_args(taken)?))
    }

    fn lua_args(self, first: EntityId, rest: &[Data]) -> mlua::Result<MultiValue> {
        std::iter::once(Ok(handle(first))).chain(rest.iter().map(|arg| to_lua(self.lua, arg))).collect()
    }

    /// Like [`Vm::objection`], by the short way if no reason is needed.
    fn fails(self, condition: &Condition, first: EntityId, rest: &[Data]) -> mlua::Result<Option<String>> {
        match (!self.is_verbose()).then(|| condition.try_test(self.lua, self.kernel, first, rest)).flatten() {
            Some(holds) => Ok((!holds).then(String::new)),
            None => self.objection(&condition.function, self.lua_args(first, rest)?),
        }
    }

    /// Why a source cannot take this action now, whatever its arguments.
    pub(super) fn closed(self, action: &Action, source: EntityId, ask_when: bool) -> mlua::Result<Option<String>> {
        let words = |text: &dyn Fn() -> String| Some(if self.is_verbose() { text() } else { String::new() });
        let plain = self.read(|world| {
            let in_scope =
                action.scope.is_none_or(|scope| world.scenario().is_some_and(|id| world.state[id].def == scope));
            if !in_scope || !world.option_is_on(action.option) {
                return words(&|| "it is not part of this game".into());
            }
            if let Some(phase) =
                action.phase.filter(|&phase| world.state.frames.last().is_none_or(|top| top.phase != phase))
            {
                return words(&|| format!("it belongs to the phase `{phase}`"));
            }
            if world.state.disabled.contains(&action.key) {
                return words(&|| "it is disabled".into());
            }
            let spent = action.limit.filter(|&limit| world.uses_left(source, action.key, limit) == 0)?;
            words(&|| format!("its limit of {spent} is used up"))
        });
        match &action.when {
            Some(when) if plain.is_none() && ask_when => self.fails(when, source, &[]),
            _ => Ok(plain),
        }
    }

    /// Why these arguments will not do. Fills in the cost.
    pub(super) fn barred(self, taken: &mut Move) -> mlua::Result<Option<String>> {
        let action = &self.book.actions[taken.action];
        if let Some(why) =
            action.can.as_ref().map(|can| self.fails(can, taken.source, &taken.args)).transpose()?.flatten()
        {
            return Ok(Some(why));
        }
        let cost = match &action.cost {
            Amount::Fixed(cost) => cost.clone(),
            computed => self.amount(computed, self.move_args(taken)?)?,
        };
        taken.cost = cost
            .as_int()
            .ok_or_else(|| fail(format!("the cost of the action at {} is not a whole number", action.origin)))?;
        if let Some((Phase { points: Some(points), .. }, _)) = self.acting().filter(|_| taken.cost > 0) {
            let left = self.read(|world| world.get(taken.actor, *points).as_int()).unwrap_or(0);
            if left < taken.cost {
                return Ok(Some(format!("it costs {}, and `{points}` is {left}", taken.cost)));
            }
        }
        let event = &self.book.events[action.event];
        let forbids = event.channel(Timing::Forbid);
        if !self.read(|world| world.is_listening(forbids)) {
            return Ok(None);
        }
        let table: Table = self.with_event(&self.exports.action_event, taken)?;
        table.set_metatable(Some(event.metatable.clone()))?;
        self.refusal(action.event, &table)
    }

    pub(super) fn candidates(self, argument: &Argument, partial: &Move) -> mlua::Result<Vec<Data>> {
        let mut candidates = match (&argument.from, argument.ty.element()) {
            (Some(from), _) => match from.try_list(self.lua, self.kernel, partial.source, &partial.args) {
                Some(candidates) => candidates,
                None => {
                    let args = self.move_args(partial)?;
                    self.pure(|| from.function.call::<Option<List<Data>>>(args))?.map_or_else(Vec::new, |list| list.0)
                }
            },
            (None, Type::Entity(kind)) => self.read(|world| world.all(*kind).map(Data::Entity).collect()),
            (None, _) => Vec::new(),
        };
        if matches!(argument.ty, Type::Optional(_)) {
            candidates.insert(0, Data::Nil);
        }
        Ok(candidates)
    }

    /// Adds every legal completion of a move.
    pub(super) fn complete(self, partial: &mut Move, out: &mut Vec<Move>) -> mlua::Result<()> {
        let action = &self.book.actions[partial.action];
        if let Some(argument) = action.args.get(partial.args.len()) {
            for candidate in self.candidates(argument, partial)? {
                self.kernel.spend(100)?;
                partial.args.push(candidate);
                self.complete(partial, out)?;
                partial.args.pop();
            }
        } else if self.barred(partial)?.is_none()
            && !self.read(|world| out.iter().any(|known| world.same_move(known, partial)))
        {
            if out.len() >= MAX_OPTIONS {
                return Err(fail(format!("the action at {} makes over {MAX_OPTIONS} options", action.origin)));
            }
            out.push(partial.clone());
        }
        Ok(())
    }

    fn add_moves(
        self,
        actor: EntityId,
        wanted: impl Fn(&Action) -> bool,
        ask_when: bool,
        out: &mut Vec<Move>,
    ) -> mlua::Result<()> {
        for (ix, source) in self.read(|world| world.actions_of(actor)) {
            let action = &self.book.actions[ix];
            if wanted(action) && self.closed(action, source, ask_when)?.is_none() {
                self.complete(&mut Move { action: ix, actor, source, args: SmallVec::new(), cost: 0 }, out)?;
            }
        }
        Ok(())
    }

    pub(super) fn anytime_moves(self) -> mlua::Result<Vec<Move>> {
        let mut moves = Vec::new();
        if self.book.has_anytime_actions {
            let party = self.state().party.clone();
            party.into_iter().try_for_each(|actor| self.add_moves(actor, |action| action.anytime, true, &mut moves))?;
        }
        Ok(moves)
    }

    /// Asks for the next action of the present phase, and takes it.
    pub(super) fn act(self, phase: &Phase) -> mlua::Result<()> {
        if self.kernel.run.borrow().policy.as_ref().is_some_and(|policy| policy.is_done())
            && self.next_entry().is_none()
        {
            return Err(self.halt(Halt::Pause));
        }
        let actors = self.actors()?;
        let mut moves = Vec::new();
        for &actor in &actors {
            self.add_moves(actor, |action| !action.anytime, true, &mut moves)?;
        }
        if moves.iter().all(|taken| self.book.actions[taken.action].concedes) {
            actors.iter().try_for_each(|&actor| self.add_moves(actor, |action| action.fallback, false, &mut moves))?;
        }
        if moves.is_empty() {
            return Err(fail(format!(
                "the game is stuck: the phase `{}` ({}) has no action on offer",
                phase.id, phase.origin
            )));
        }
        moves.sort_by_key(|taken| (self.book.actions[taken.action].fallback, self.book.actions[taken.action].shared));
        moves.extend(self.anytime_moves()?);
        let who = if let [only] = actors[..] { Some(only) } else { None };
        let question = Question {
            asking: Asking { who, ..Asking::default() },
            offers: moves.into_iter().map(Offer::Move).collect(),
        };
        match question.offers.get(self.answer(&question)?) {
            Some(Offer::Move(taken)) => self.perform(taken),
            _ => Ok(()),
        }
    }

    /// Pays for an action and raises it as an event. One that a hook cancels stays paid for.
    pub(super) fn perform(self, taken: &Move) -> mlua::Result<()> {
        let action = &self.book.actions[taken.action];
        if let Some((Phase { points: Some(points), .. }, _)) = self.acting().filter(|_| taken.cost != 0) {
            let left = self.read(|world| world.get(taken.actor, *points).as_int()).unwrap_or(0);
            self.set_field(taken.actor, *points, &Value::Integer(left.saturating_sub(taken.cost)))?;
        }
        action.limit.map(|limit| self.count_use(taken.source, action.key, limit)).transpose()?;
        self.count(action.key);
        if self.is_verbose() || self.book.events[action.event].is_heard() {
            return self.with_event(&self.exports.raise_action, taken);
        }
        if taken.args.is_empty() { action.run.call(taken.source) } else { action.run.call(self.move_args(taken)?) }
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
