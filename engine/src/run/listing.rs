//! Which actions are on offer, and what stands in the way of the others.

use std::fmt;

use mlua::Table;
use smallvec::SmallVec;

use super::question::MAX_OPTIONS;
use super::{Move, Offer};
use crate::book::{Action, Amount, Argument, Limit, Timing, Type};
use crate::data::{Data, EntityId};
use crate::name::Name;
use crate::script::convert::List;
use crate::script::fast::Callee;
use crate::script::{Vm, fail};
use crate::world::World;

/// What keeps an action from being offered.
pub(super) enum Bar {
    Absent,
    Phase(Name),
    Disabled,
    Limit(Limit),
    Cost {
        cost: i64,
        points: Name,
        left: i64,
    },
    /// A script's reason, which is empty if none is wanted or given.
    Rule(String),
}

impl fmt::Display for Bar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Bar::Absent => f.write_str("it is not part of this game"),
            Bar::Phase(phase) => write!(f, "it belongs to the phase `{phase}`"),
            Bar::Disabled => f.write_str("it is disabled"),
            Bar::Limit(limit) => write!(f, "its limit of {limit} is used up"),
            Bar::Cost { cost, points, left } => write!(f, "it costs {cost}, and `{points}` is {left}"),
            Bar::Rule(why) => f.write_str(why),
        }
    }
}

/// Actions, each with its source.
type Sourced = SmallVec<[(usize, EntityId); 16]>;

impl World<'_> {
    /// Adds the actions that are written in an entity, or in what it holds in play.
    fn add_owned_actions(self, holder: EntityId, found: &mut Sourced) {
        self.def(holder).actions.iter().for_each(|&action| found.push((action, holder)));
        let in_play = self.state[holder].contents.iter().filter(|&&inner| self.state[inner].in_play);
        in_play.for_each(|&inner| self.add_owned_actions(inner, found));
    }

    /// The actions that an actor has.
    pub(super) fn actions_of(self, actor: EntityId) -> Sourced {
        let mut found = self.book.common_actions.iter().map(|&action| (action, actor)).collect();
        self.add_owned_actions(actor, &mut found);
        found
    }

    pub(super) fn same_move(self, a: &Move, b: &Move) -> bool {
        a.action == b.action
            && (a.actor == b.actor || self.book.actions[a.action].shared)
            && a.args.iter().zip(&b.args).all(|(a, b)| self.same_choice(a, b))
    }

    /// What closes an action, of all that needs no script to tell.
    #[inline]
    fn closes(self, action: &Action, source: EntityId) -> Option<Bar> {
        let in_scope = |scope| self.scenario().is_some_and(|id| self.state[id].def == scope);
        if !action.scope.is_none_or(in_scope) || !self.option_is_on(action.option) {
            return Some(Bar::Absent);
        }
        if let Some(phase) = action.phase.filter(|&own| self.state.frames.last().is_none_or(|top| top.phase != own)) {
            return Some(Bar::Phase(phase));
        }
        if self.state.disabled.contains(&action.key) {
            return Some(Bar::Disabled);
        }
        action.limit.filter(|&limit| self.uses_left(source, action.key, limit) == 0).map(Bar::Limit)
    }
}

impl Vm<'_> {
    /// Like [`Vm::objection`], by the short way if no reason is needed.
    fn fails(self, condition: &Callee, first: EntityId, rest: &[Data]) -> mlua::Result<Option<Bar>> {
        match (!self.is_verbose()).then(|| condition.try_test(self, Some(first), rest)).flatten() {
            Some(holds) => Ok((!holds).then(|| Bar::Rule(String::new()))),
            None => Ok(self.objection(&condition.function, self.lua_args(first, rest)?)?.map(Bar::Rule)),
        }
    }

    /// Why a source cannot take this action now, whatever its arguments.
    #[inline(always)]
    pub(super) fn closed(self, action: &Action, source: EntityId, ask_when: bool) -> mlua::Result<Option<Bar>> {
        match (self.read(|world| world.closes(action, source)), &action.when) {
            (None, Some(when)) if ask_when => self.fails(when, source, &[]),
            (plain, _) => Ok(plain),
        }
    }

    /// Why these arguments will not do. Fills in the cost, which is paid from `points`.
    #[inline(always)]
    pub(super) fn barred(self, taken: &mut Move, points: Option<Name>) -> mlua::Result<Option<Bar>> {
        let action = &self.book.actions[taken.action];
        if let Some(can) = &action.can
            && let Some(bar) = self.fails(can, taken.source, &taken.args)?
        {
            return Ok(Some(bar));
        }
        taken.cost = match action.cost {
            Amount::Fixed(Data::Int(cost)) => cost,
            _ => self.computed_cost(action, taken)?,
        };
        if let Some(points) = points.filter(|_| taken.cost > 0) {
            let left = self.read(|world| world.get(taken.actor, points).as_int()).unwrap_or(0);
            if left < taken.cost {
                return Ok(Some(Bar::Cost { cost: taken.cost, points, left }));
            }
        }
        let event = &self.book.events[action.event];
        if event.has_hooks { self.forbidden(taken) } else { Ok(None) }
    }

    fn computed_cost(self, action: &Action, taken: &Move) -> mlua::Result<i64> {
        let cost = self.amount(&action.cost, self.move_args(taken)?)?.as_int();
        cost.ok_or_else(|| fail(format!("the cost of the action at {} is not a whole number", action.origin)))
    }

    fn forbidden(self, taken: &Move) -> mlua::Result<Option<Bar>> {
        let ix = self.book.actions[taken.action].event;
        let event = &self.book.events[ix];
        if !self.read(|world| world.may_apply(event.channel(Timing::Forbid), |_| None)) {
            return Ok(None);
        }
        let table: Table = self.with_event(&self.exports.action_event, taken)?;
        table.set_metatable(Some(event.metatable.clone()))?;
        Ok(self.refusal(ix, &table)?.map(Bar::Rule))
    }

    pub(super) fn candidates(self, argument: &Argument, partial: &Move) -> mlua::Result<Vec<Data>> {
        let mut candidates = match (&argument.from, argument.ty.element()) {
            (Some(from), _) => match from.try_scalars(self, partial.source, &partial.args) {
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

    /// Adds every legal completion of a move that lacks arguments.
    pub(super) fn complete(self, partial: &mut Move, points: Option<Name>, out: &mut Vec<Offer>) -> mlua::Result<()> {
        let arguments = &self.book.actions[partial.action].args;
        let Some(argument) = arguments.get(partial.args.len()) else { return Ok(()) };
        for candidate in self.candidates(argument, partial)? {
            self.kernel.spend(100)?;
            partial.args.push(candidate);
            if partial.args.len() < arguments.len() {
                self.complete(partial, points, out)?;
            } else if self.is_new_option(partial, points, out)? {
                out.push(Offer::Move(partial.clone()));
            }
            partial.args.pop();
        }
        Ok(())
    }

    #[inline(always)]
    fn is_new_option(self, taken: &mut Move, points: Option<Name>, known: &[Offer]) -> mlua::Result<bool> {
        let is_twin = |other: &Move| other.action == taken.action && self.read(|world| world.same_move(other, taken));
        if known.iter().filter_map(Offer::as_move).any(is_twin) || self.barred(taken, points)?.is_some() {
            return Ok(false);
        }
        if known.len() >= MAX_OPTIONS {
            let origin = &self.book.actions[taken.action].origin;
            return Err(fail(format!("the action at {origin} makes over {MAX_OPTIONS} options")));
        }
        Ok(true)
    }

    #[inline(always)]
    fn add_moves(
        self,
        actor: EntityId,
        wanted: impl Fn(&Action) -> bool,
        ask_when: bool,
        points: Option<Name>,
        out: &mut Vec<Offer>,
    ) -> mlua::Result<()> {
        let mut owned = Sourced::new();
        if self.book.has_owned_actions {
            self.read(|world| world.add_owned_actions(actor, &mut owned));
        }
        for (ix, source) in self.book.common_actions.iter().map(|&ix| (ix, actor)).chain(owned.iter().copied()) {
            let action = &self.book.actions[ix];
            if wanted(action) && self.closed(action, source, ask_when)?.is_none() {
                let mut taken = Move { action: ix, actor, source, args: SmallVec::new(), cost: 0 };
                if !action.args.is_empty() {
                    self.complete(&mut taken, points, out)?;
                } else if self.is_new_option(&mut taken, points, out)? {
                    out.push(Offer::Move(taken));
                }
            }
        }
        Ok(())
    }

    /// Fills an empty list with what the actors can do: their own actions, then shared ones, then fallbacks.
    pub(super) fn offer_actions(
        self,
        actors: &[EntityId],
        points: Option<Name>,
        out: &mut Vec<Offer>,
    ) -> mlua::Result<()> {
        for &actor in actors {
            self.add_moves(actor, |action| !action.anytime, true, points, out)?;
        }
        let action = |offer: &Offer| offer.as_move().map(|taken| &self.book.actions[taken.action]);
        if out.iter().filter_map(action).all(|action| action.concedes) {
            actors.iter().try_for_each(|&actor| self.add_moves(actor, |action| action.fallback, false, points, out))?;
        }
        if out.iter().filter_map(action).any(|action| action.fallback || action.shared) {
            out.sort_by_key(|offer| action(offer).map(|action| (action.fallback, action.shared)));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn offer_anytime_actions(self, out: &mut Vec<Offer>) -> mlua::Result<()> {
        if self.book.has_anytime_actions {
            let (party, points, mut own) = (self.state().party.clone(), self.points(), Vec::new());
            party
                .into_iter()
                .try_for_each(|actor| self.add_moves(actor, |action| action.anytime, true, points, &mut own))?;
            out.append(&mut own);
        }
        Ok(())
    }
}
