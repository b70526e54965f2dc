//! Whether a live hook applies now.

use super::{Listener, Record, Skip, Vm, World, condition, record};
use crate::lua::{Plain, Raw};
use crate::model::{EntityId, Name, Uses};
use crate::rules::{Hook, Limit, Match};

/// What keeps a live hook from applying.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    /// It is not part of this game, or has left play.
    Absent,
    Disabled,
    /// The place of a matcher among the hook's.
    Matcher(usize),
    Limit,
    Condition,
    Declined,
}

impl World<'_> {
    pub fn uses_left(self, owner: EntityId, key: &Name, limit: &Limit) -> u32 {
        let used = self.state.uses.iter().find(|uses| uses.owner == owner && uses.key == *key);
        limit.count.saturating_sub(used.map_or(0, |uses| uses.count))
    }

    #[inline]
    pub fn option_is_on(self, option: &Option<Name>) -> bool {
        option.as_ref().is_none_or(|field| self.get(EntityId::GAME, field).is_true())
    }

    /// Whether what a scenario's script declares counts now.
    #[inline]
    pub fn is_in_scope(self, scope: &Option<Name>) -> bool {
        scope.as_ref().is_none_or(|scope| self.scenario().is_some_and(|id| self.state[id].def == *scope))
    }

    #[inline]
    pub(super) fn matches(self, wanted: &Match, owner: EntityId, value: Raw) -> mlua::Result<bool> {
        Ok(match wanted {
            Match::Owner => value.entity() == Some(owner),
            Match::Holder => value.entity().is_some_and(|id| self.state[owner].at == Some(id)),
            Match::Sort(sort) => value.entity().is_some_and(|id| self.is(id, sort)),
            Match::Equal(other, _) => value.equals(other.plain())?,
        })
    }

    /// What stops a hook, of all that needs no script to tell. `matches` judges a matcher by the place of its field.
    #[inline]
    pub(super) fn obstacle(
        self,
        hook: &Hook,
        owner: EntityId,
        matches: impl Fn(usize, &Match) -> mlua::Result<bool>,
    ) -> mlua::Result<Option<Obstacle>> {
        if !self.state[owner].in_play || !self.option_is_on(&hook.option) {
            return Ok(Some(Obstacle::Absent));
        }
        for (at, (field, wanted)) in hook.matches.iter().enumerate() {
            if !matches(*field, wanted)? {
                return Ok(Some(Obstacle::Matcher(at)));
            }
        }
        if self.state.disabled.contains(&hook.tag.key) {
            return Ok(Some(Obstacle::Disabled));
        }
        let is_spent = hook.limit.as_ref().is_some_and(|limit| self.uses_left(owner, &hook.tag.key, limit) == 0);
        Ok(is_spent.then_some(Obstacle::Limit))
    }
}

/// Tells the observer why a hook did not apply. `args` are those of its condition, and `field` names a matcher's field.
pub(super) fn note_skipped(
    vm: &Vm,
    Listener { hook, owner }: Listener,
    obstacle: Obstacle,
    args: &[Plain],
    field: impl Fn(usize) -> Name,
) -> mlua::Result<()> {
    let hook = &vm.book.hooks[hook];
    let why = match (obstacle, &hook.limit, &hook.when) {
        _ if hook.is_quiet => return Ok(()),
        (Obstacle::Disabled, ..) => Skip::Disabled,
        (Obstacle::Declined, ..) => Skip::Declined,
        (Obstacle::Limit, Some(limit), _) => Skip::Limit(limit.clone()),
        (Obstacle::Condition, _, Some(when)) => Skip::Condition(condition::observed_reason(vm, when, args)),
        (Obstacle::Matcher(at), ..) => match &hook.matches[at] {
            (at, Match::Owner) => Skip::NotOwner(field(*at)),
            (at, Match::Holder) => Skip::NotHolder(field(*at)),
            (at, Match::Sort(sort)) => Skip::NotOfSort(field(*at), sort.clone()),
            (at, Match::Equal(_, shown)) => Skip::NotEqual(field(*at), shown.clone()),
        },
        _ => return Ok(()),
    };
    record::note(vm, || Ok(Record::Skipped { hook: hook.tag.clone(), owner, why }))
}

pub(super) fn count_use(vm: &Vm, owner: EntityId, key: &Name, limit: &Limit) -> mlua::Result<()> {
    let mut state = vm.write()?;
    match state.uses.iter_mut().find(|uses| uses.owner == owner && uses.key == *key) {
        Some(uses) => uses.count = uses.count.saturating_add(1),
        None => state.uses.push(Uses { owner, key: key.clone(), phase: limit.phase.clone(), count: 1 }),
    }
    Ok(())
}
