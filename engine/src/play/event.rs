//! Raising an event: `forbid`, `before`, `instead`, the event's own resolution, then `after`.
//!
//! Lua allows only 200 nested calls through C, too few for a long chain of triggers. So Rust does
//! not call hooks: [`advance`] hands the next one to a loop in Lua, which calls it.

use std::rc::Rc;

use mlua::{Table, Value};

use super::admit::{self, Veto};
use super::deaths::{self, Death, Leg};
use super::listeners::{self, Obstacle};
use super::run::Halt;
use super::{Listener, Record, Skip, Upshot, Vm, counts, ordering, question, record, stop};
use crate::lua::{Plain, Raw, Returned, fail};
use crate::model::{Data, EntityId, Name};
use crate::rules::{Event, Match, Timing};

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

/// Whether this run of a death goes on to a stage.
fn death_goes_on(vm: &Vm, event: &Event, table: Raw, next: Progress) -> mlua::Result<bool> {
    match (next, top(vm, |open| open.leg())?) {
        (Progress::Resolving, Leg::Before) | (Progress::Hooks(Timing::After), Leg::Resolution) => return Ok(false),
        (Progress::Resolving, _) if deaths::is_forestalled(vm, event, table)? => {
            record::upshot(vm, || Upshot::Cancelled);
            return cancel(table).map(|()| false);
        }
        (Progress::Resolving, Leg::Whole) => {
            let memory = deaths::remember(vm)?;
            top(vm, |open| open.death.as_mut().map(|death| death.memory = Some(memory)))?;
        }
        _ => {}
    }
    Ok(true)
}

/// The live `after` hooks, with those of the dead that still hear this event. The observer is told of any other that
/// waited for its own owner's event, and has left play with it.
#[inline(never)]
fn with_the_departed(
    vm: &Vm,
    event: &Event,
    table: Raw,
    live: Option<Rc<[Listener]>>,
) -> mlua::Result<Option<Rc<[Listener]>>> {
    if event.is_cancelled(table)? {
        return Ok(None);
    }
    let (mut death, waited) = top(vm, |open| (open.death.take(), open.listeners.take()))?;
    let heard = death.as_ref().map_or(Ok(Vec::new()), |death| deaths::last_words(vm, event, table, death))?;
    death.iter_mut().for_each(|death| death.last_words.clone_from(&heard));
    top(vm, |open| open.death = death)?;
    for listener in waited.iter().flat_map(|waited| waited.iter()).filter(|listener| !heard.contains(listener)) {
        let (hook, owner) = (&vm.book.hooks[listener.hook], listener.owner);
        let is_its_own = |(at, wanted): &(usize, Match)| {
            let named = event.fields[*at].read(&vm.host, table, |value| Ok(value.entity())).ok().flatten();
            matches!(wanted, Match::Holder) || (matches!(wanted, Match::Owner) && named == Some(owner))
        };
        if hook.tag.timing == Timing::After && !vm.state()[owner].in_play && hook.matches.iter().any(is_its_own) {
            record::note(vm, || Ok(Record::Skipped { hook: hook.tag.clone(), owner, why: Skip::LeftPlay }))?;
        }
    }
    if heard.is_empty() {
        return Ok(live);
    }
    let mut all = [heard.as_slice(), live.as_deref().unwrap_or_default()].concat();
    all.sort_by_key(|listener| vm.book.hooks[listener.hook].place_in_order());
    Ok(Some(all.into()))
}

/// Starts the next hook of the present stage that applies.
fn next_hook(vm: &Vm, event: &Event, table: Raw) -> mlua::Result<Option<Returned>> {
    let (Some(mut listeners), next) = top(vm, |open| (open.listeners.clone(), open.next))? else { return Ok(None) };
    for at in next..listeners.len() {
        if let Some(chooser) = &vm.book.ruleset.orders_hooks
            && let Some(ordered) = ordering::ask(vm, chooser, (event, table), &listeners, at)?
        {
            listeners = ordered;
            top(vm, |open| open.listeners = Some(listeners.clone()))?;
        }
        let listener = listeners[at];
        if applies(vm, listener, event, table)? {
            top(vm, |open| (open.next, open.running) = (at + 1, Some(listener)))?;
            return start(vm, listener, event, table).map(Some);
        }
    }
    Ok(None)
}

/// What keeps a hook from applying to the innermost event, before any question.
#[inline(always)]
fn obstacle(vm: &Vm, listener: Listener, event: &Event, table: Raw) -> mlua::Result<Option<Obstacle>> {
    // A replacement does not apply to the events that it raises itself.
    let is_instead = vm.book.hooks[listener.hook].tag.timing == Timing::Instead;
    if is_instead && vm.run.borrow().open.iter().any(|open| open.running == Some(listener)) {
        return Ok(Some(Obstacle::Absent));
    }
    let its_memory =
        |open: &mut Open| open.death.as_ref().filter(|own| own.last_words.contains(&listener))?.memory.clone();
    match if event.death_of.is_some() { top(vm, its_memory)? } else { None } {
        Some(memory) => admit::posthumous_obstacle(vm, listener, (event, table), &memory),
        None => admit::obstacle(vm, listener, event, table),
    }
}

pub(super) fn would_apply(vm: &Vm, listener: Listener, event: &Event, table: Raw) -> mlua::Result<bool> {
    Ok(obstacle(vm, listener, event, table)?.is_none())
}

/// Whether a hook is to fire, which may take a question.
#[inline]
fn applies(vm: &Vm, listener: Listener, event: &Event, table: Raw) -> mlua::Result<bool> {
    let hook = &vm.book.hooks[listener.hook];
    let mut obstacle = obstacle(vm, listener, event, table)?;
    if let (None, Some(prompt)) = (obstacle, &hook.may) {
        top(vm, |open| open.running = Some(listener))?;
        obstacle = (!question::may(vm, listener, prompt, table)?).then_some(Obstacle::Declined);
        top(vm, |open| open.running = None)?;
    }
    let Some(obstacle) = obstacle else { return Ok(true) };
    if record::is_observed(vm) {
        let args = [Plain::entity(listener.owner), table.plain()];
        listeners::note_skipped(vm, listener, obstacle, &args, |at| event.fields[at].name.clone())?;
    }
    Ok(false)
}

fn start(vm: &Vm, Listener { hook, owner }: Listener, event: &Event, table: Raw) -> mlua::Result<Returned> {
    let hook = &vm.book.hooks[hook];
    if record::is_observed(vm) {
        stop::at_hook(vm, &hook.tag, owner, table)?;
    }
    if let Some(limit) = &hook.limit {
        listeners::count_use(vm, owner, &hook.tag.key, limit)?;
    }
    counts::count(vm, &hook.tag.key);
    record::open(vm, || Ok(Record::Hook { hook: hook.tag.clone(), owner }))?;
    remember(vm, event, table)?;
    match &hook.run {
        Some(run) => Ok(Returned::Two(run.plain(), Plain::entity(owner))),
        None => advance(vm, table),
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
