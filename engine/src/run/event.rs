//! Raising an event: `forbid`, `before`, `instead`, the event's own resolution, then `after`.
//!
//! Lua allows only 200 nested calls through C, too few for a long chain of triggers. So Rust does
//! not call hooks: [`Vm::advance`] hands the next one to a loop in Lua, which calls it.

use std::rc::Rc;

use mlua::{Function, LuaString, Table, Value};

use super::listeners::Skip;
use super::{CauseKind, Halt};
use crate::book::{Event, Listener, Timing};
use crate::data::Data;
use crate::error::suggest;
use crate::script::convert::{handle, thawed, to_shown};
use crate::script::{Vm, fail};
use crate::world::World;

/// How many events may be open inside each other.
const MAX_DEPTH: usize = 1000;

/// A function for the loop in Lua to call, and its two arguments.
type Next = (Option<Function>, Value, Value);

/// An event that is under way.
pub(super) struct Open {
    pub event: usize,
    table: Table,
    /// `Forbid` before any hook is gathered; `Modify` while the event itself resolves.
    stage: Timing,
    listeners: Option<Rc<[Listener]>>,
    next: usize,
    pub running: Option<Listener>,
    /// The fields as they stood when the running function started, if causes are being kept.
    before: Vec<Data>,
}

impl Event {
    pub(super) fn snapshot(&self, table: &Table) -> Vec<Data> {
        self.fields.iter().map(|field| to_shown(&field.read(table))).collect()
    }

    /// The event and the fields that are set: `damage amount=1 target=leon`.
    pub(super) fn title(&self, world: World, table: &Table) -> String {
        let values = self.snapshot(table);
        let pair = |at: usize| format!("{}={}", self.fields[at].name, world.code(&values[at]));
        let is_action = self.name.starts_with("action:");
        let worth_showing = |&at: &usize| match self.fields[at].name.as_str() {
            "action" | "source" | "target" | "cost" if is_action => false,
            _ => values[at] != to_shown(&self.fields[at].default) && values[at] != Data::List([].into()),
        };
        let fields = (1..values.len()).filter(worth_showing).map(pair);
        std::iter::once(self.name.to_string()).chain(fields).collect::<Vec<_>>().join(" ")
    }
}

impl Vm<'_> {
    /// Whether raising this event could make any difference beyond its own resolution.
    #[inline]
    pub(super) fn is_heard(self, event: usize) -> bool {
        let event = &self.book.events[event];
        self.is_verbose() || (event.has_hooks && self.read(|world| world.hears(event)))
    }

    pub(super) fn raise(self, event: usize, table: Table) -> mlua::Result<Table> {
        self.exports.raise.call((event, table))
    }

    /// Checks an event's fields, except in a simulation, and arms its table against mistyped ones.
    pub fn admit(self, event: usize, table: &Table) -> mlua::Result<()> {
        let event = &self.book.events[event];
        if !self.is_verbose() && !table.has_metatable() {
            return table.set_metatable(Some(event.metatable.clone()));
        }
        if table.has_metatable() && thawed(table) != *table {
            return Err(fail(format!("the event `{}` needs a fresh table, which its hooks can change", event.name)));
        }
        let mut required = 0;
        table.for_each(|key: LuaString, value: Value| {
            let address = key.to_pointer();
            let field = event.fields.iter().find(|field| field.key.to_pointer() == address);
            let Some(field) = field.or_else(|| event.fields.iter().find(|field| field.key == key)) else {
                let (key, known) = (key.to_string_lossy(), event.fields.iter().map(|field| field.name));
                return Err(fail(format!("the event `{}` has no field `{key}`{}", event.name, suggest(&key, known))));
            };
            required += usize::from(field.is_required());
            let wrong = self.mismatch(&field.ty, &value);
            wrong.map_or(Ok(()), |why| Err(fail(format!("the event `{}`: `{}` {why}", event.name, field.name))))
        })?;
        let missing = || event.fields.iter().find(|field| field.is_required() && field.read(table).is_nil());
        if let Some(field) = (required < event.required).then(missing).flatten() {
            return Err(fail(format!("the event `{}` needs `{}` ({})", event.name, field.name, field.ty)));
        }
        table.set_metatable(Some(event.metatable.clone()))
    }

    /// Opens an event, and returns the first function to call for it.
    pub fn enter(self, ix: usize, table: Table) -> mlua::Result<Next> {
        self.impure("raise an event")?;
        if self.kernel.run.borrow().open.len() >= MAX_DEPTH {
            return Err(fail(self.runaway()));
        }
        let event = &self.book.events[ix];
        self.admit(ix, &table)?;
        if self.is_verbose() {
            self.at_event(event, &table)?;
            self.open_note(CauseKind::Event, |world| event.title(world, &table))?;
            let is_scripted = event.resolve.is_some() && !event.origin.source.path().starts_with("kernel/");
            self.annotate(|node| node.place = is_scripted.then(|| event.origin.to_string()));
        }
        if let Some(why) = self.refusal(ix, &table)? {
            event.cancel(&table)?;
            self.add_effects(vec![if why.is_empty() {
                "cannot happen".into()
            } else {
                format!("cannot happen: {why}")
            }]);
            self.close_note();
            return Ok(Next::default());
        }
        let open = Open {
            event: ix,
            table,
            stage: Timing::Forbid,
            listeners: None,
            next: 0,
            running: None,
            before: Vec::new(),
        };
        self.kernel.run.borrow_mut().open.push(open);
        self.advance()
    }

    /// Opens an event that has been resolved in Lua, for its `after` hooks.
    pub fn follow(self, event: usize, table: Table) -> mlua::Result<Next> {
        let open =
            Open { event, table, stage: Timing::Modify, listeners: None, next: 0, running: None, before: Vec::new() };
        self.kernel.run.borrow_mut().open.push(open);
        self.advance()
    }

    /// Names the hooks that keep setting each other off.
    fn runaway(self) -> String {
        let run = self.kernel.run.borrow();
        let link =
            |open: &Open| open.running.map_or(self.book.events[open.event].name, |l| self.book.hooks[l.hook].key);
        let recent: Vec<&str> = run.open.iter().rev().take(64).map(|open| link(open).as_str()).collect();
        let period = (1..=32).find(|&n| recent[..32] == recent[n..n + 32]).unwrap_or(8);
        let cycle: Vec<&str> = recent[..=period].iter().rev().copied().collect();
        format!("events are nested {MAX_DEPTH} deep, in a cycle: {}", cycle.join(" > "))
    }

    fn top<T>(self, work: impl FnOnce(&mut Open) -> T) -> mlua::Result<T> {
        self.kernel.run.borrow_mut().open.last_mut().map(work).ok_or_else(|| fail("no event is open"))
    }

    /// Records how the function that has just run changed its event.
    fn note_edits(self, event: &Event, table: &Table) -> mlua::Result<()> {
        let (before, after) = (self.top(|open| std::mem::take(&mut open.before))?, event.snapshot(table));
        let changed = before.iter().zip(&after).zip(&event.fields).filter(|((old, new), _)| old != new);
        let effects = changed.map(|((old, new), field)| match field.name.as_str() {
            "cancelled" => "cancelled".to_string(),
            name => self.read(|world| format!("{name}: {} -> {}", world.code(old), world.code(new))),
        });
        self.add_effects(effects.collect());
        Ok(())
    }

    /// The next function to call for the innermost open event, or none once it is over.
    pub fn advance(self) -> mlua::Result<Next> {
        let (ix, table, mut stage, ran) =
            self.top(|open| (open.event, open.table.clone(), open.stage, open.running.take()))?;
        let event = &self.book.events[ix];
        if self.is_verbose() {
            self.note_edits(event, &table)?;
            if let Some(listener) = ran {
                let blame = |error| {
                    self.halt(Halt::Fault(
                        self.book.hooks[listener.hook].origin.fault(self.kernel.fault(&error).message),
                    ))
                };
                self.admit(ix, &table).map_err(blame)?;
                self.close_note();
            }
        }
        let replaced = stage == Timing::Instead;
        if replaced {
            event.cancel(&table)?;
        }
        let over = replaced || (matches!(stage, Timing::Before | Timing::Modify) && event.is_cancelled(&table));
        if !over {
            loop {
                let next = |open: &mut Open| {
                    open.next += 1;
                    open.listeners.as_ref()?.get(open.next - 1).copied()
                };
                while let Some(listener) = self.top(next)? {
                    if let Some(call) = self.fire(listener, event, &table)? {
                        return Ok(call);
                    }
                }
                stage = match stage {
                    Timing::Forbid => Timing::Before,
                    Timing::Before => Timing::Instead,
                    Timing::Instead => Timing::Modify,
                    Timing::Modify if event.is_cancelled(&table) => break,
                    Timing::Modify => Timing::After,
                    Timing::After => break,
                };
                let channel =
                    Some(event.channel(stage)).filter(|channel| stage != Timing::Modify && !channel.is_empty());
                let listeners = channel.map(|channel| self.read(|world| world.listeners(channel)));
                self.top(|open| (open.stage, open.listeners, open.next) = (stage, listeners, 0))?;
                if let (Timing::Modify, Some(resolve)) = (stage, &event.resolve) {
                    self.remember(event, &table)?;
                    return Ok((Some(resolve.clone()), Value::Table(table), Value::Nil));
                }
            }
        }
        if self.is_verbose() && over && stage != Timing::Modify {
            self.add_effects(vec![if replaced { "replaced" } else { "cancelled" }.into()]);
        }
        self.close_note();
        self.kernel.run.borrow_mut().open.pop();
        Ok(Next::default())
    }

    fn remember(self, event: &Event, table: &Table) -> mlua::Result<()> {
        if self.is_verbose() { self.top(|open| open.before = event.snapshot(table)) } else { Ok(()) }
    }

    /// Starts one hook, unless something stops it.
    fn fire(self, listener: Listener, event: &Event, table: &Table) -> mlua::Result<Option<Next>> {
        let hook = &self.book.hooks[listener.hook];
        // A replacement does not apply to the events that it raises itself.
        if hook.timing == Timing::Instead
            && self.kernel.run.borrow().open.iter().any(|open| open.running == Some(listener))
        {
            return Ok(None);
        }
        let mut skip = self.test_on(listener, event, table)?;
        if let (None, Some(prompt)) = (&skip, &hook.may) {
            self.top(|open| open.running = Some(listener))?;
            skip = (!self.may(listener, prompt, table)?).then_some(Skip::Declined);
            self.top(|open| open.running = None)?;
        }
        if let Some(skip) = skip {
            if let Some(why) =
                self.is_verbose().then(|| self.skip_reason(listener, &skip, |at| event.fields[at].name)).flatten()
            {
                self.note(CauseKind::Skipped, |world| world.hook_title(listener))?;
                self.annotate(|node| (node.place, node.effects) = (Some(hook.origin.to_string()), vec![why]));
            }
            return Ok(None);
        }
        hook.limit.map(|limit| self.count_use(listener.owner, hook.key, limit)).transpose()?;
        self.count(hook.key);
        self.open_note(CauseKind::Hook, |world| world.hook_title(listener))?;
        self.annotate(|node| node.place = Some(hook.origin.to_string()));
        self.remember(event, table)?;
        self.top(|open| open.running = Some(listener))?;
        match &hook.run {
            Some(run) => Ok(Some((Some(run.clone()), handle(listener.owner), Value::Table(table.clone())))),
            None => self.advance().map(Some),
        }
    }
}
