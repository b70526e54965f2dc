//! Hooks on events and modifiers of values.

use std::cmp::Reverse;
use std::rc::Rc;

use mlua::{Lua, Value};
use rustc_hash::FxHashMap;

use super::build::Builder;
use super::load::lua_fault;
use super::{Priority, Spec, Type};
use crate::fault::{Fault, Origin};
use crate::lua::convert::{to_data, to_shown};
use crate::lua::{Callee, Pinned};
use crate::model::{Data, Name};

pub(crate) type HookIx = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Timing {
    Forbid,
    Before,
    Instead,
    After,
    Modify,
}

impl Timing {
    pub const ON_EVENTS: [Timing; 4] = [Timing::Forbid, Timing::Before, Timing::Instead, Timing::After];

    pub fn word(self) -> &'static str {
        ["forbid", "before", "instead", "after", "modify"][self as usize]
    }
}

/// The stages of a computed value, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Operation {
    Set,
    Add,
    Multiply,
    Min,
    Max,
}

impl Operation {
    const ALL: [Operation; 5] = [Operation::Set, Operation::Add, Operation::Multiply, Operation::Min, Operation::Max];

    pub fn word(self) -> &'static str {
        ["set", "add", "multiply", "min", "max"][self as usize]
    }
}

/// A constant, or a pure function that gives one.
#[derive(Clone)]
pub(crate) enum Amount {
    Fixed(Data),
    Computed(Callee),
}

impl Amount {
    pub(super) fn read(lua: &Lua, spec: &Spec, key: &'static str) -> Result<Option<Amount>, Fault> {
        let amount = |value: &Value| match value {
            Value::Function(function) => Callee::new(lua, function.clone()).map(Amount::Computed).map_err(lua_fault),
            fixed => to_data(fixed).map(Amount::Fixed).map_err(|why| spec.fault_at(key, why)),
        };
        spec.get(key).map(amount).transpose()
    }
}

/// What a field of the event, or a modifier's subject, must be for the hook to apply.
#[derive(Clone)]
pub(crate) enum Match {
    Owner,
    Holder,
    Sort(Name),
    /// The value, and a copy of it to show.
    Equal(Pinned, Data),
}

#[derive(Clone, Debug)]
pub(crate) struct Limit {
    pub count: u32,
    pub phase: Name,
}

impl std::fmt::Display for Limit {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.count {
            1 => write!(f, "once per {}", self.phase),
            count => write!(f, "{count} per {}", self.phase),
        }
    }
}

/// What tells a hook from others. Records share it, and so outlive a reload.
#[derive(Debug)]
pub(crate) struct HookTag {
    /// `pack/definition/name`.
    pub key: Name,
    pub name: String,
    pub origin: Origin,
    pub timing: Timing,
    /// The event or value.
    pub on: Name,
}

pub(crate) struct Hook {
    pub tag: Rc<HookTag>,
    pub priority: Priority,
    /// The named stage that gives it that priority.
    pub stage: Option<String>,
    /// Its owner's place in the rule set's order of owners.
    pub rank: usize,
    /// By the index of the event's field. A modifier's subject is index 0.
    pub matches: Vec<(usize, Match)>,
    pub when: Option<Callee>,
    pub run: Option<Callee>,
    pub operations: Vec<(Operation, Amount)>,
    /// Why a `forbid` says no.
    pub reason: String,
    pub limit: Option<Limit>,
    /// The question that makes it optional.
    pub may: Option<Amount>,
    /// How much a bot wants to say yes.
    pub hint: Option<Callee>,
    /// The observer is told of it only when it fires.
    pub is_quiet: bool,
    pub option: Option<Name>,
    pub scope: Option<Name>,
}

impl Hook {
    /// Hooks with a lesser one run first.
    pub fn place_in_order(&self) -> (Reverse<Priority>, usize) {
        (Reverse(self.priority), self.rank)
    }
}

/// The hooks of one timing on one event, or the modifiers of one value.
#[derive(Default)]
pub(crate) struct Channel {
    /// Its place among the channels that have hooks, if it has any.
    pub number: Option<usize>,
    pub by_def: FxHashMap<Name, Vec<HookIx>>,
}

impl<'a> Builder<'a> {
    /// Every hook or action that is written inside something, with that something.
    pub(super) fn items(&self) -> Vec<(&'a Spec, &'a Spec)> {
        self.specs.iter().flat_map(|owner| owner.items.iter().map(move |item| (owner, item))).collect()
    }

    /// The definitions whose copies own what is written inside `owner`.
    pub(super) fn defs_under(&self, owner: &Spec) -> Vec<usize> {
        let sort = if owner.what == "rule" { &self.book.names.game } else { &owner.id };
        self.defs_by_sort.get(sort).cloned().unwrap_or_default()
    }

    pub(super) fn limit(&self, spec: &Spec) -> Result<Option<Limit>, Fault> {
        let Some(text) = spec.text("limit")? else { return Ok(None) };
        let wrong = || spec.fault_at("limit", "write a limit as \"once per turn\" or \"2 per round\"");
        let (count, phase) = text.split_once(" per ").ok_or_else(wrong)?;
        let count = match count {
            "once" => 1,
            "twice" => 2,
            number => number.parse().map_err(|_| wrong())?,
        };
        Ok(Some(Limit {
            count,
            phase: self.spec("phase", phase).map_err(|why| spec.fault_at("limit", why))?.id.clone(),
        }))
    }

    pub(super) fn hooks(&mut self) {
        for (owner, item) in self.items().into_iter().filter(|(_, item)| item.is_hook()) {
            self.attempt(|builder| builder.hook(owner, item));
        }
    }

    fn matcher(&self, spec: &Spec, key: &str, ty: &Type, value: &Value) -> Result<Match, Fault> {
        match (ty.element(), value.as_string().map(|text| text.to_string_lossy()).as_deref()) {
            (Type::Entity(_) | Type::Any, Some("self")) => Ok(Match::Owner),
            (Type::Entity(_) | Type::Any, Some("holder")) => Ok(Match::Holder),
            (Type::Entity(_) | Type::Any, Some(sort)) if self.book.is_sort(&Name::new(sort)) => {
                Ok(Match::Sort(Name::new(sort)))
            }
            (Type::Entity(_), Some(sort)) => Err(spec.fault_at(key, self.book.no_sort(sort))),
            _ => match self.mismatch(key, ty, value, &|_| false) {
                Some(why) => Err(spec.fault_at(key, why)),
                None => Ok(Match::Equal(Pinned::new(self.lua, value).map_err(lua_fault)?, to_shown(value))),
            },
        }
    }

    fn hook(&mut self, owner: &Spec, spec: &Spec) -> Result<(), Fault> {
        let timing = Timing::ON_EVENTS.into_iter().find(|timing| timing.word() == spec.what).unwrap_or(Timing::Modify);
        let key = Name::new(&format!("{}/{}/{}", spec.pack, owner.id, spec.key_name()));
        if let Some(twin) = self.hooks_by_key.get(&key).map(|&ix| &self.book.hooks[ix]) {
            return Err(
                spec.fault(format!("the hook at {} has the key `{key}` too; give each a `name`", twin.tag.origin))
            );
        }
        let defs = self.defs_under(owner);
        if defs.iter().any(|&def| self.book.defs[def].id == self.book.names.cell) {
            return Err(spec.fault("plain cells cannot own hooks; put this in a rule"));
        }
        let owner_name =
            owner.fields.get("name").and_then(|layers| layers.last()?.0.as_string()).map(|s| s.to_string_lossy());
        let ranks = |kind: &Name| match owner.what.as_str() {
            "rule" => kind.as_str() == "rule",
            _ => defs.first().is_some_and(|&def| self.book.defs[def].is(kind)),
        };
        let name = spec.text("name")?.or(owner_name).unwrap_or_else(|| owner.id.to_string());
        let (priority, stage) = self.priority(spec)?;
        let mut hook = Hook {
            reason: format!("{name} forbids it"),
            tag: Rc::new(HookTag { key: key.clone(), name, origin: spec.origin.clone(), timing, on: spec.id.clone() }),
            priority,
            stage,
            rank: self.owners.iter().position(ranks).unwrap_or(usize::MAX),
            matches: Vec::new(),
            when: spec.callee(self.lua, "when")?,
            run: None,
            operations: Vec::new(),
            limit: None,
            may: None,
            hint: None,
            is_quiet: false,
            option: self.option_of(spec, owner)?,
            scope: spec.scope.clone(),
        };
        let targets =
            if timing == Timing::Modify { self.modifier(spec, &mut hook)? } else { self.listener(spec, &mut hook)? };
        let ix = self.book.hooks.len();
        self.hooks_by_key.insert(key, self.book.hooks.len());
        self.book.hooks.push(hook);
        for def in defs {
            let book = &mut self.book;
            book.defs[def].hooks.push(ix);
            for &target in &targets {
                let channel = match timing {
                    Timing::Modify => &mut book.values[target].channel,
                    _ => book.events[target].channel_mut(timing),
                };
                if channel.number.is_none() {
                    channel.number = Some(book.channels);
                    book.channels += 1;
                }
                channel.by_def.entry(book.defs[def].id.clone()).or_default().push(ix);
            }
        }
        Ok(())
    }

    /// Reads what only a modifier has, and returns the value that it modifies.
    fn modifier(&self, spec: &Spec, hook: &mut Hook) -> Result<Vec<usize>, Fault> {
        self.spec("value", &spec.id).map_err(|why| spec.fault(why))?;
        for operation in Operation::ALL {
            hook.operations.extend(Amount::read(self.lua, spec, operation.word())?.map(|amount| (operation, amount)));
        }
        if let Some(of) = spec.get("of") {
            hook.matches.push((0, self.matcher(spec, "of", &Type::Entity(Name::new("entity")), of)?));
        }
        spec.finish()?;
        if hook.operations.is_empty() {
            return Err(spec.fault("a modifier needs one of `set`, `add`, `multiply`, `min` and `max`"));
        }
        Ok(self.book.values.iter().position(|value| value.name == spec.id).into_iter().collect())
    }

    /// The question that makes a hook of this name optional.
    pub(super) fn may(&self, spec: &Spec, name: &str) -> Result<Option<Amount>, Fault> {
        Ok(match spec.get("may") {
            Some(Value::Boolean(may)) => may.then(|| Amount::Fixed(Data::text(&format!("Use {name}?")))),
            Some(Value::Function(_)) => Amount::read(self.lua, spec, "may")?,
            _ => spec.text("may")?.map(|question| Amount::Fixed(Data::text(&question))),
        })
    }

    /// Reads what only a hook on an event has, and returns the events that it hears.
    fn listener(&self, spec: &Spec, hook: &mut Hook) -> Result<Vec<usize>, Fault> {
        let events = &self.book.events;
        let heard: Vec<usize> = (0..events.len()).filter(|&ix| events[ix].answers_to(&spec.id)).collect();
        let fields = &self.book.event_named(&spec.id).map_err(|why| spec.fault(why))?.fields;
        if hook.tag.timing == Timing::Forbid {
            hook.reason = spec.text("reason")?.unwrap_or(hook.reason.clone());
        } else {
            (hook.run, hook.limit, hook.hint) =
                (spec.callee(self.lua, "run")?, self.limit(spec)?, spec.hint(self.lua)?);
            hook.may = self.may(spec, &hook.tag.name)?;
            self.cost(spec, hook)?;
        }
        hook.is_quiet = fields.iter().all(|field| field.name != "quiet") && spec.flag("quiet")?;
        spec.text("doc")?;
        for key in spec.other_keys() {
            let at = fields.iter().position(|field| field.name.as_str() == key);
            let at = at.ok_or_else(|| spec.unknown_key(key, fields.iter().map(|field| &field.name)))?;
            let value = spec.fields[key].last().map_or(&Value::Nil, |(value, _)| value);
            hook.matches.push((at, self.matcher(spec, key, &fields[at].ty, value)?));
        }
        if hook.run.is_none() && matches!(hook.tag.timing, Timing::Before | Timing::After) {
            return Err(spec.fault("`run` is missing; add `run = function(self, e) ... end`"));
        }
        Ok(heard)
    }
}
