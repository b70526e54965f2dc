//! Which actions are on offer, and what stands in the way of the others.

use smallvec::SmallVec;

use super::question::MAX_OPTIONS;
use super::{Move, Offer, Vm, World, action, admit, condition};
use crate::lua::{Plain, Raw, fail};
use crate::model::{Data, EntityId, Name};
use crate::rules::{Action, Amount, Argument, HookIx, Timing, Type};

/// What keeps an action from being offered.
#[derive(Clone, Copy)]
pub(crate) enum Bar {
    /// It is not part of this game.
    Absent,
    Phase,
    Disabled,
    Limit,
    When,
    Can,
    /// With the points that are left.
    Cost(i64),
    Forbidden(HookIx),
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
    pub fn actions_of(self, actor: EntityId) -> Sourced {
        let mut found = self.book.common_actions.iter().map(|&action| (action, actor)).collect();
        self.add_owned_actions(actor, &mut found);
        found
    }

    pub fn same_move(self, a: &Move, b: &Move) -> bool {
        a.action == b.action
            && (a.actor == b.actor || self.book.actions[a.action].shared)
            && a.args.iter().zip(&b.args).all(|(own, other)| self.same_choice(own, other, Some(a.actor)))
    }

    /// What closes an action, of all that needs no script to tell.
    #[inline]
    fn closes(self, action: &Action, source: EntityId) -> Option<Bar> {
        let is_innermost = |phase: &Name| self.state.frames.last().is_some_and(|top| top.phase == *phase);
        if !self.is_in_scope(&action.scope) || !self.option_is_on(&action.option) {
            Some(Bar::Absent)
        } else if !action.phase.as_ref().is_none_or(is_innermost) {
            Some(Bar::Phase)
        } else if self.state.disabled.contains(&action.key) {
            Some(Bar::Disabled)
        } else if action.limit.as_ref().is_some_and(|limit| self.uses_left(source, &action.key, limit) == 0) {
            Some(Bar::Limit)
        } else {
            None
        }
    }
}

/// Why a source cannot take this action now, whatever its arguments.
#[inline(always)]
pub(crate) fn closed(vm: &Vm, action: &Action, source: EntityId, ask_when: bool) -> mlua::Result<Option<Bar>> {
    match (vm.read(|world| world.closes(action, source)), &action.when) {
        (None, Some(when)) if ask_when && !condition::holds(vm, when, &[Plain::entity(source)])? => Ok(Some(Bar::When)),
        (plain, _) => Ok(plain),
    }
}

/// Why these arguments will not do. Fills in the cost, which is paid from `points`.
#[inline(always)]
pub(crate) fn barred(vm: &Vm, taken: &mut Move, points: Option<&Name>) -> mlua::Result<Option<Bar>> {
    let action = &vm.book.actions[taken.action];
    if let Some(can) = &action.can
        && !taken.with_args(vm, |args| condition::holds(vm, can, args))?
    {
        return Ok(Some(Bar::Can));
    }
    taken.cost = match action.cost {
        Amount::Fixed(Data::Int(cost)) => cost,
        _ => computed_cost(vm, action, taken)?,
    };
    if let Some(points) = points.filter(|_| taken.cost > 0) {
        let left = vm.read(|world| world.get(taken.actor, points).as_int()).unwrap_or(0);
        if left < taken.cost {
            return Ok(Some(Bar::Cost(left)));
        }
    }
    if vm.book.events[action.event].has_hooks { forbidden(vm, taken) } else { Ok(None) }
}

fn computed_cost(vm: &Vm, action: &Action, taken: &Move) -> mlua::Result<i64> {
    let cost = vm.tersely(|| taken.with_args(vm, |args| condition::amount(vm, &action.cost, args)))?.as_int();
    cost.ok_or_else(|| fail(format!("the cost of the action at {} is not a whole number", action.origin)))
}

fn forbidden(vm: &Vm, taken: &Move) -> mlua::Result<Option<Bar>> {
    let event = &vm.book.events[vm.book.actions[taken.action].event];
    let is_in_game =
        |listener: &super::Listener| vm.read(|world| world.option_is_on(&vm.book.hooks[listener.hook].option));
    let live = vm.read(|world| vm.memo.listeners(world, event.channel(Timing::Forbid)));
    if !live.is_some_and(|live| live.iter().any(is_in_game)) {
        return Ok(None);
    }
    taken.with_event(vm, &vm.exports.action_event, |table| {
        table.set_metatable(&event.metatable)?;
        Ok(admit::forbidder(vm, event, table)?.map(Bar::Forbidden))
    })
}

pub(crate) fn candidates(vm: &Vm, argument: &Argument, partial: &Move) -> mlua::Result<Vec<Data>> {
    let read = |list: Raw| if list.is_nil() { Ok(Vec::new()) } else { list.list(|item| item.data()) };
    let mut candidates = match (&argument.from, argument.ty.element()) {
        (Some(from), _) => vm.tersely(|| partial.with_args(vm, |args| from.call(&vm.host, args, read)))?,
        (None, Type::Entity(kind)) => {
            vm.read(|world| vm.memo.all(world, kind).iter().copied().map(Data::Entity).collect())
        }
        (None, _) => Vec::new(),
    };
    if matches!(argument.ty, Type::Optional(_)) {
        candidates.insert(0, Data::Nil);
    }
    Ok(candidates)
}

/// Adds every legal completion of a move that lacks arguments.
pub(crate) fn complete(vm: &Vm, partial: &mut Move, points: Option<&Name>, out: &mut Vec<Offer>) -> mlua::Result<()> {
    let arguments = &vm.book.actions[partial.action].args;
    let Some(argument) = arguments.get(partial.args.len()) else { return Ok(()) };
    for candidate in candidates(vm, argument, partial)? {
        vm.spend(100)?;
        partial.args.push(candidate);
        if partial.args.len() < arguments.len() {
            complete(vm, partial, points, out)?;
        } else if is_new_option(vm, partial, points, out)? {
            out.push(Offer::Move(partial.clone()));
        }
        partial.args.pop();
    }
    Ok(())
}

#[inline(always)]
fn is_new_option(vm: &Vm, taken: &mut Move, points: Option<&Name>, known: &[Offer]) -> mlua::Result<bool> {
    let is_twin = |other: &Move| other.action == taken.action && vm.read(|world| world.same_move(other, taken));
    if known.iter().filter_map(Offer::as_move).any(is_twin) || barred(vm, taken, points)?.is_some() {
        return Ok(false);
    }
    if known.len() >= MAX_OPTIONS {
        let origin = &vm.book.actions[taken.action].origin;
        return Err(fail(format!("the action at {origin} makes over {MAX_OPTIONS} options")));
    }
    Ok(true)
}

#[inline(always)]
fn add_moves(
    vm: &Vm,
    actor: EntityId,
    wanted: impl Fn(&Action) -> bool,
    ask_when: bool,
    points: Option<&Name>,
    out: &mut Vec<Offer>,
) -> mlua::Result<()> {
    let mut owned = Sourced::new();
    if vm.book.has_owned_actions {
        vm.read(|world| world.add_owned_actions(actor, &mut owned));
    }
    for (ix, source) in vm.book.common_actions.iter().map(|&ix| (ix, actor)).chain(owned.iter().copied()) {
        let action = &vm.book.actions[ix];
        if wanted(action) && closed(vm, action, source, ask_when)?.is_none() {
            let mut taken = Move::new(ix, actor, source);
            if !action.args.is_empty() {
                complete(vm, &mut taken, points, out)?;
            } else if is_new_option(vm, &mut taken, points, out)? {
                out.push(Offer::Move(taken));
            }
        }
    }
    Ok(())
}

/// Fills an empty list with what the actors can do: their own actions, then shared ones, then fallbacks.
pub(super) fn offer_actions(
    vm: &Vm,
    actors: &[EntityId],
    points: Option<&Name>,
    out: &mut Vec<Offer>,
) -> mlua::Result<()> {
    for &actor in actors {
        add_moves(vm, actor, |action| !action.anytime, true, points, out)?;
    }
    let action = |offer: &Offer| offer.as_move().map(|taken| &vm.book.actions[taken.action]);
    if out.iter().filter_map(action).all(|action| action.concedes) {
        actors.iter().try_for_each(|&actor| add_moves(vm, actor, |action| action.fallback, false, points, out))?;
    }
    if out.iter().filter_map(action).any(|action| action.fallback || action.shared) {
        out.sort_by_key(|offer| action(offer).map(|action| (action.fallback, action.shared)));
    }
    Ok(())
}

#[inline]
pub(super) fn offer_anytime_actions(vm: &Vm, out: &mut Vec<Offer>) -> mlua::Result<()> {
    if vm.book.has_anytime_actions {
        let (party, points, mut own) = (vm.state().party.clone(), action::points(vm), Vec::new());
        party
            .into_iter()
            .try_for_each(|actor| add_moves(vm, actor, |action| action.anytime, true, points, &mut own))?;
        out.append(&mut own);
    }
    Ok(())
}
