//! Raising an event: `forbid`, `before`, `instead`, the event's own resolution, then `after`.
//!
//! Lua allows only 200 nested calls through C, too few for a long chain of triggers. So Rust does
//! not call hooks: [`advance`] hands the next one to a loop in Lua, which calls it.

mod dying;
mod hooks;

use std::rc::Rc;

use dying::{death_goes_on, with_the_departed};
use hooks::next_hook;
pub(super) use hooks::would_apply;
use mlua::{Table, Value};

use super::admit::{self, Veto};
use super::deaths::{self, Death, Leg};
use super::run::Halt;
use super::{Listener, Record, Upshot, Vm, record, stop};
use crate::lua::{Plain, Raw, Returned, fail};
use crate::model::{Data, EntityId, Name};
use crate::rules::{Event, Timing};

/// How many events may be open inside each other.
const MAX_DEPTH: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    /// It is not yet known whether it may happen.
    Proposed,
    Hooks(Timing),
    Resolving,
}

/// An event that is under way.
pub(super) struct Open {
    pub event: usize,
    progress: Progress,
    /// The hooks of this stage, and how many of them have had their turn.
    listeners: Option<Rc<[Listener]>>,
    next: usize,
    pub running: Option<Listener>,
    /// For the observer: the fields as they stood when the running function started.
    before: Vec<Data>,
    pub death: Option<Box<Death>>,
}

impl Open {
    fn new(event: usize, progress: Progress) -> Open {
        Open { event, progress, listeners: None, next: 0, running: None, before: Vec::new(), death: None }
    }

    pub fn is_under_way(&self) -> bool {
        self.progress != Progress::Proposed
    }

    /// Whether it has been allowed, and is neither being replaced nor over.
    pub fn is_bound_to_happen(&self) -> bool {
        matches!(self.progress, Progress::Hooks(Timing::Before) | Progress::Resolving)
    }

    fn leg(&self) -> Leg {
        self.death.as_ref().map_or(Leg::Whole, |death| death.leg)
    }

    /// The key of the hook that is running, or else the event's name.
    pub fn rule<'a>(&self, vm: &'a Vm) -> &'a Name {
        self.running.map_or(&vm.book.events[self.event].name, |listener| &vm.book.hooks[listener.hook].tag.key)
    }
}

/// Whether a hook or an observer would notice an event. If not, and nothing that it does can change that, it needs no
/// table, and is nothing but its resolution.
#[inline]
pub(super) fn is_heard(vm: &Vm, event: usize) -> bool {
    let event = &vm.book.events[event];
    let is_live = |timing: &Timing| vm.read(|world| vm.memo.listeners(world, event.channel(*timing)).is_some());
    record::is_observed(vm) || (event.has_hooks && Timing::ON_EVENTS.iter().any(is_live))
}

/// Resolves an event that nobody hears.
#[inline]
pub(super) fn resolve_unheard(vm: &Vm, event: usize, resolve: impl FnOnce() -> mlua::Result<()>) -> mlua::Result<()> {
    vm.run.borrow_mut().open.push(Open::new(event, Progress::Resolving));
    resolve()?;
    vm.run.borrow_mut().open.pop();
    Ok(())
}

/// Raises one of the kernel's events that have one field, for an entity. Returns whether it was cancelled.
pub(super) fn raise_for(vm: &Vm, event: usize, field: &Name, entity: Option<EntityId>) -> mlua::Result<bool> {
    let args = [Plain::integer(event as i64), vm.book.words.string(field), Plain::maybe(entity)];
    vm.exports.raise_for.call(&vm.host, &args, |table| vm.book.events[event].is_cancelled(table))
}

/// The table of the innermost such event that is under way.
pub(super) fn current(vm: &Vm, event: usize) -> mlua::Result<Value> {
    let run = vm.run.borrow();
    let depth = run.open.iter().rposition(|open| open.event == event);
    depth.map_or(Ok(Value::Nil), |depth| vm.tables.get(run.first_table + depth))
}

fn fields_of(vm: &Vm, event: &Event, table: Raw) -> mlua::Result<Vec<Data>> {
    event.fields.iter().map(|field| field.read(&vm.host, table, |value| value.shown())).collect()
}

pub(super) fn record_of(vm: &Vm, event: &Event, table: Raw) -> mlua::Result<Record> {
    let values = event.fields.iter().zip(fields_of(vm, event, table)?).skip(1);
    let given = values.filter(|(field, value)| *value != field.shown_default);
    let is_scripted = event.resolve.is_some() && !event.origin.is_in_kernel();
    Ok(Record::Event {
        name: event.name.clone(),
        sort: event.sort,
        fields: given.map(|(field, value)| (field.name.clone(), value)).collect(),
        origin: is_scripted.then(|| event.origin.clone()),
    })
}

/// Opens an event, or one leg of a death, and returns what [`advance`] does.
#[inline]
pub(super) fn enter(vm: &Vm, ix: usize, table: Raw, leg: Leg) -> mlua::Result<Returned> {
    vm.impure("raise an event")?;
    if vm.run.borrow().open.len() >= MAX_DEPTH {
        return Err(runaway(vm));
    }
    let event = &vm.book.events[ix];
    admit::check_fields(vm, event, table)?;
    if event.death_of.is_some() && deaths::is_gathering(vm) {
        let is_twice = deaths::twice(vm, event, table)?.is_some();
        return if is_twice { cancel(table) } else { deaths::gather(vm, ix, table) }.map(|()| Returned::Nothing);
    }
    let death = if event.death_of.is_some() { Some(deaths::begin(vm, leg)?) } else { None };
    {
        let run = &mut *vm.run.borrow_mut();
        vm.tables.put(&vm.host, run.next_table(), table.plain())?;
        run.open.push(Open { death, ..Open::new(ix, Progress::Proposed) });
        run.deepest = run.deepest.max(run.open.len());
    }
    if record::is_observed(vm) {
        if matches!(leg, Leg::Whole | Leg::Before) {
            stop::at_event(vm, event, table)?;
        }
        record::open(vm, || record_of(vm, event, table))?;
    }
    let done = match leg {
        Leg::Whole | Leg::Before => match admit::veto(vm, event, table)? {
            Some(veto) => return refuse(vm, event, table, veto),
            None => Progress::Proposed,
        },
        Leg::Resolution => Progress::Hooks(Timing::Instead),
        Leg::After => Progress::Resolving,
    };
    proceed(vm, event, table, done)
}

fn refuse(vm: &Vm, event: &Event, table: Raw, veto: Veto) -> mlua::Result<Returned> {
    record::upshot(vm, || Upshot::Refused(veto.reason(vm, event, table).ok().flatten()));
    cancel(table)?;
    Ok(leave(vm))
}

fn cancel(table: Raw) -> mlua::Result<()> {
    table.get::<Table>()?.raw_set("cancelled", true)
}

#[inline]
fn leave(vm: &Vm) -> Returned {
    record::close(vm);
    let run = &mut *vm.run.borrow_mut();
    run.open.pop();
    run.was_replaced = false;
    Returned::Nothing
}

/// Names the hooks that keep setting each other off.
#[cold]
fn runaway(vm: &Vm) -> mlua::Error {
    let recent: Vec<&str> = vm.run.borrow().open.iter().rev().take(64).map(|open| open.rule(vm).as_str()).collect();
    let period = (1..=32).find(|&n| recent[..32] == recent[n..n + 32]).unwrap_or(8);
    let cycle: Vec<&str> = recent[..=period].iter().rev().copied().collect();
    fail(format!("events are nested {MAX_DEPTH} deep, in a cycle: {}", cycle.join(" > ")))
}

#[inline(always)]
fn top<T>(vm: &Vm, work: impl FnOnce(&mut Open) -> T) -> mlua::Result<T> {
    vm.run.borrow_mut().open.last_mut().map(work).ok_or_else(|| fail("no event is open"))
}

/// Called when a function of the innermost event has run. Returns the next: a hook and its owner, the resolution
/// alone, or nothing once the event is over.
pub(super) fn advance(vm: &Vm, table: Raw) -> mlua::Result<Returned> {
    let (ix, progress, ran) = top(vm, |open| (open.event, open.progress, open.running.take()))?;
    let event = &vm.book.events[ix];
    if record::is_observed(vm) {
        note_edits(vm, event, table)?;
    }
    if let Some(listener) = ran {
        let origin = &vm.book.hooks[listener.hook].tag.origin;
        let blame = |error| vm.halt(Halt::Fault(origin.fault(vm.host.fault(&error).complaint())));
        admit::check_fields(vm, event, table).map_err(blame)?;
        record::close(vm);
    }
    match progress {
        Progress::Hooks(Timing::Instead) => {
            cancel(table)?;
            record::upshot(vm, || Upshot::Replaced);
            let left = leave(vm);
            vm.run.borrow_mut().was_replaced = true;
            Ok(left)
        }
        Progress::Hooks(Timing::Before) if event.is_cancelled(table)? => {
            record::upshot(vm, || Upshot::Cancelled);
            Ok(leave(vm))
        }
        _ => proceed(vm, event, table, progress),
    }
}

/// Goes through the rest of a stage, and through the later stages, until there is a function to call.
#[inline]
fn proceed(vm: &Vm, event: &Event, table: Raw, mut progress: Progress) -> mlua::Result<Returned> {
    if matches!(progress, Progress::Hooks(_))
        && let Some(call) = next_hook(vm, event, table)?
    {
        return Ok(call);
    }
    loop {
        progress = match progress {
            Progress::Proposed => Progress::Hooks(Timing::Before),
            Progress::Hooks(Timing::Before) => Progress::Hooks(Timing::Instead),
            Progress::Hooks(Timing::Instead) => Progress::Resolving,
            Progress::Resolving => Progress::Hooks(Timing::After),
            Progress::Hooks(_) => return Ok(leave(vm)),
        };
        if event.death_of.is_some() && !death_goes_on(vm, event, table, progress)? {
            return Ok(leave(vm));
        }
        match (progress, &event.resolve) {
            (Progress::Hooks(timing), _) => {
                let mut live = vm.read(|world| vm.memo.listeners(world, event.channel(timing)));
                if timing == Timing::After && (event.death_of.is_some() || record::is_observed(vm)) {
                    live = with_the_departed(vm, event, table, live)?;
                }
                let Some(listeners) = live else { continue };
                if timing == Timing::After && event.is_cancelled(table)? {
                    continue;
                }
                top(vm, |open| (open.progress, open.listeners, open.next) = (progress, Some(listeners), 0))?;
                if let Some(call) = next_hook(vm, event, table)? {
                    return Ok(call);
                }
            }
            (_, Some(resolve)) => {
                top(vm, |open| open.progress = progress)?;
                if record::is_observed(vm) {
                    let waiting = vm.read(|world| vm.memo.listeners(world, event.channel(Timing::After)));
                    top(vm, |open| open.listeners = waiting)?;
                }
                remember(vm, event, table)?;
                return Ok(Returned::One(resolve.plain()));
            }
            (_, None) => {}
        }
    }
}

#[inline]
fn remember(vm: &Vm, event: &Event, table: Raw) -> mlua::Result<()> {
    if record::is_observed(vm) {
        let fields = fields_of(vm, event, table)?;
        top(vm, |open| open.before = fields)?;
    }
    Ok(())
}

/// Tells the observer how the function that has just run changed its event.
fn note_edits(vm: &Vm, event: &Event, table: Raw) -> mlua::Result<()> {
    let (before, after) = (top(vm, |open| std::mem::take(&mut open.before))?, fields_of(vm, event, table)?);
    for (at, (from, to)) in before.into_iter().zip(after).enumerate().filter(|(_, (from, to))| from != to) {
        let field = event.fields[at].name.clone();
        record::upshot(vm, || if at == 0 { Upshot::Cancelled } else { Upshot::Edited { field, from, to } });
    }
    Ok(())
}
