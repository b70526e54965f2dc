//! Which hooks are live, and whether one of them applies now.

use std::cell::Ref;
use std::rc::Rc;

use mlua::{Function, IntoLuaMulti, MultiValue, Table, Value};

use super::Halt;
use crate::book::{Channel, Event, Limit, Listener, Match, Timing};
use crate::data::EntityId;
use crate::name::Name;
use crate::script::Vm;
use crate::script::convert::{entity_of, to_shown};
use crate::state::Uses;
use crate::world::World;

/// What stopped a hook that listened.
pub(super) enum Skip {
    /// It is not part of this game, or has left play.
    Absent,
    Disabled,
    Field(usize),
    Limit(Limit),
    Condition(String),
    Declined,
}

impl World<'_> {
    /// The entities in play that have hooks, in order of entry.
    fn hook_owners(self) -> Rc<[EntityId]> {
        let mut cache = self.book.hook_owners.borrow_mut();
        if cache.0 != self.state.hooks_stamp.0 {
            let owners = self.state.in_play.iter().copied().filter(|&id| !self.def(id).hooks.is_empty());
            *cache = (self.state.hooks_stamp.0, owners.collect());
        }
        cache.1.clone()
    }

    #[cold]
    fn gather(self, channel: &Channel) {
        let scenario = self.scenario().map(|id| self.state[id].def);
        let mut live = Vec::new();
        for &owner in self.hook_owners().iter() {
            let hooks = channel.by_def.get(&self.state[owner].def).into_iter().flatten();
            let in_scope = hooks.filter(|&&hook| self.book.hooks[hook].scope.is_none_or(|s| Some(s) == scenario));
            live.extend(in_scope.map(|&hook| Listener { hook, owner }));
        }
        live.sort_by_key(|listener| {
            let hook = &self.book.hooks[listener.hook];
            (std::cmp::Reverse(hook.priority), hook.rank)
        });
        let mut cache = channel.cache.borrow_mut();
        cache.0 = self.state.hooks_stamp.0;
        if *cache.1 != *live {
            cache.1 = live.into();
        }
    }

    #[inline]
    fn cached(self, channel: &Channel) -> Ref<'_, Rc<[Listener]>> {
        if channel.cache.borrow().0 != self.state.hooks_stamp.0 {
            self.gather(channel);
        }
        Ref::map(channel.cache.borrow(), |cache| &cache.1)
    }

    /// The live hooks of a channel, in firing order: priority, the rule set's order of owners,
    /// entry into play, then order of declaration.
    pub fn listeners(self, channel: &Channel) -> Rc<[Listener]> {
        self.cached(channel).clone()
    }

    #[inline]
    pub fn is_listening(self, channel: &Channel) -> bool {
        !channel.is_empty() && !self.cached(channel).is_empty()
    }

    /// False only if no live hook of a channel applies. `field` gives the entity, or the lack of one, in a field
    /// of the event, where it can tell.
    #[inline]
    pub fn may_apply(self, channel: &Channel, field: impl Fn(usize) -> Option<Option<EntityId>>) -> bool {
        let may_apply = |&Listener { hook, owner }: &Listener| {
            let may_match = |(at, wanted): &(usize, Match)| {
                matches!(wanted, Match::Equal(_)) || field(*at).is_none_or(|found| self.is_wanted(wanted, owner, found))
            };
            let hook = &self.book.hooks[hook];
            self.option_is_on(hook.option) && hook.matches.iter().all(may_match)
        };
        !channel.is_empty() && self.cached(channel).iter().any(may_apply)
    }

    /// Whether any live hook is on an event.
    pub fn hears(self, event: &Event) -> bool {
        Timing::ON_EVENTS.iter().any(|&timing| self.is_listening(event.channel(timing)))
    }

    pub fn uses_left(self, owner: EntityId, key: Name, limit: Limit) -> u32 {
        let used = self.state.uses.iter().find(|uses| uses.owner == owner && uses.key == key);
        limit.count.saturating_sub(used.map_or(0, |uses| uses.count))
    }

    pub fn option_is_on(self, option: Option<Name>) -> bool {
        option.is_none_or(|field| self.get(EntityId::GAME, field).is_true())
    }

    fn is_wanted(self, wanted: &Match, owner: EntityId, found: Option<EntityId>) -> bool {
        found.is_some_and(|id| match wanted {
            Match::Owner => id == owner,
            Match::Holder => found == self.state[owner].at,
            Match::Sort(sort) => self.is(id, *sort),
            Match::Equal(_) => false,
        })
    }

    fn matches(self, wanted: &Match, owner: EntityId, value: &Value) -> bool {
        match wanted {
            Match::Equal(other) => value == other,
            _ => self.is_wanted(wanted, owner, entity_of(value)),
        }
    }

    /// A hook as the debugger names it: `before damage "Tough" of mikhail`.
    pub fn hook_title(self, listener: Listener) -> String {
        let hook = &self.book.hooks[listener.hook];
        let owner = if listener.owner == EntityId::GAME {
            String::new()
        } else {
            format!(" of {}", self.state[listener.owner].id)
        };
        format!("{} {} \"{}\"{owner}", hook.timing.word(), hook.on, hook.name)
    }
}

impl Vm<'_> {
    /// Calls a pure condition. `None` means that it holds; the reason is empty if none is wanted or given.
    pub fn objection(self, condition: &Function, args: impl IntoLuaMulti) -> mlua::Result<Option<String>> {
        if !self.is_verbose() {
            return Ok((!self.pure(|| condition.call::<bool>(args))?).then(String::new));
        }
        let (holds, reason, args): (bool, Value, MultiValue) = self.pure(|| condition.call(args))?;
        Ok(match reason {
            _ if holds => None,
            Value::String(template) => Some(self.fill(&template, args)?),
            _ => Some(String::new()),
        })
    }

    /// Why the event may not happen: its own `can`, or a `forbid` hook.
    pub fn refusal(self, event: usize, table: &Table) -> mlua::Result<Option<String>> {
        let event = &self.book.events[event];
        if let Some(why) = event.can.as_ref().map(|can| self.objection(can, table)).transpose()?.flatten() {
            return Ok(Some(why));
        }
        let channel = event.channel(Timing::Forbid);
        if !channel.is_empty() {
            for &listener in self.read(|world| world.listeners(channel)).iter() {
                if self.test_on(listener, event, table)?.is_none() {
                    self.count(self.book.hooks[listener.hook].key);
                    return Ok(Some(self.book.hooks[listener.hook].reason.clone()));
                }
            }
        }
        Ok(None)
    }

    /// Whether a hook applies now. `field` reads the event, and `args` follow the owner into `when`.
    pub(super) fn test(
        self,
        listener: Listener,
        field: impl Fn(usize) -> Value,
        args: impl IntoLuaMulti,
    ) -> mlua::Result<Option<Skip>> {
        let (hook, owner) = (&self.book.hooks[listener.hook], listener.owner);
        let skip = self.read(|world| {
            if !world.state[owner].in_play || !world.option_is_on(hook.option) {
                return Some(Skip::Absent);
            }
            let unmatched = hook.matches.iter().find(|(at, wanted)| !world.matches(wanted, owner, &field(*at)));
            let spent = || hook.limit.filter(|&limit| world.uses_left(owner, hook.key, limit) == 0);
            let disabled = || world.state.disabled.contains(&hook.key).then_some(Skip::Disabled);
            unmatched.map(|(at, _)| Skip::Field(*at)).or_else(disabled).or_else(|| spent().map(Skip::Limit))
        });
        match (&hook.when, skip) {
            (Some(when), None) => Ok(self.objection(when, (owner, args))?.map(Skip::Condition)),
            (_, skip) => Ok(skip),
        }
    }

    pub(super) fn test_on(self, listener: Listener, event: &Event, table: &Table) -> mlua::Result<Option<Skip>> {
        let hook = &self.book.hooks[listener.hook];
        let untouched = (self.is_verbose() && hook.when.is_some()).then(|| event.snapshot(table));
        let skip = self.test(listener, |at| event.fields[at].read(table), table)?;
        if untouched.is_some_and(|before| before != event.snapshot(table)) {
            return Err(self.halt(Halt::Fault(hook.origin.fault("a condition cannot change its event"))));
        }
        Ok(skip)
    }

    /// A skip in words, or `None` if the hook is no part of the game. `field` names the event's fields.
    pub(super) fn skip_reason(self, listener: Listener, skip: &Skip, field: impl Fn(usize) -> Name) -> Option<String> {
        let hook = &self.book.hooks[listener.hook];
        Some(match skip {
            Skip::Absent => return None,
            Skip::Disabled => "it is disabled".into(),
            Skip::Declined => "it was declined".into(),
            Skip::Limit(limit) => format!("its limit of {limit} is used up"),
            Skip::Condition(why) if why.is_empty() => "its condition is false".into(),
            Skip::Condition(why) => format!("its condition is false: {why}"),
            Skip::Field(at) => {
                let wanted = match &hook.matches.iter().find(|(index, _)| index == at)?.1 {
                    Match::Owner => "its owner".into(),
                    Match::Holder => "its holder".into(),
                    Match::Sort(sort) => format!("of the sort `{sort}`"),
                    Match::Equal(value) => self.read(|world| world.code(&to_shown(value))),
                };
                format!("its condition is false: `{}` is not {wanted}", field(*at))
            }
        })
    }

    pub(super) fn count_use(self, owner: EntityId, key: Name, limit: Limit) -> mlua::Result<()> {
        let mut state = self.write()?;
        match state.uses.iter_mut().find(|uses| uses.owner == owner && uses.key == key) {
            Some(uses) => uses.count = uses.count.saturating_add(1),
            None => state.uses.push(Uses { owner, key, phase: limit.phase, count: 1 }),
        }
        Ok(())
    }
}
