//! Events, values, questions, the log and the order of play.

use mlua::{LuaString, MultiValue, Table, Value};

use super::{Natives, no, unknown, unknown_setting};
use crate::fault::Complaint;
use crate::lua::convert::{entries, to_shown};
use crate::lua::{Args, Callee, Plain, Raw, Returned, Shape, fail};
use crate::model::{Audience, Data, EntityId, Outcome, Stamp};
use crate::play::condition::{fill, sentence};
use crate::play::deaths::{self, Leg};
use crate::play::{Asking, Hint, Record, Vm, admit, counts, event, question, record, sequencer, value};
use crate::rules::Phase;

/// What an event or a value costs besides its scripts, in Lua instructions.
const RULE_COST: usize = 20;

pub(super) fn install(natives: &Natives) -> mlua::Result<()> {
    natives.add_raw("enter", |vm, args| {
        vm.spend(RULE_COST)?;
        let leg = match args.at(3).integer() {
            None => Leg::Whole,
            Some(1) => Leg::Before,
            Some(2) => Leg::Resolution,
            Some(_) => Leg::After,
        };
        event::enter(vm, args.at(1).integer().unwrap_or(0) as usize, args.table(2)?, leg)
    })?;
    natives.add_raw("advance", |vm, args| event::advance(vm, args.at(1)))?;
    natives.add("current", |vm, event: usize| event::current(vm, event))?;
    natives.add_raw("first_changed", |_, args| Ok(Returned::One(Plain::integer(first_changed(args.table(1)?)?))))?;
    natives.add("choose", |vm, (who, prompt, options, settings): (Value, LuaString, Value, Option<Table>)| {
        let who = match &who {
            Value::String(word) if *word == "team" => None,
            other => Some(vm.host.lua.unpack::<EntityId>(other.clone())?),
        };
        question::choose(vm, asking(vm, who, &prompt, settings)?, &options)
    })?;
    natives.add("tally", |vm, (id, amount, at): (LuaString, i64, Option<EntityId>)| {
        vm.impure("tally")?;
        let known = || vm.book.measures.iter().map(|measure| &measure.id);
        let measure = known().position(|known| id == known.as_str());
        let measure = measure.ok_or_else(|| fail(Complaint::unknown("measure", &id.to_string_lossy(), known())))?;
        counts::tally(vm, measure, amount, at);
        Ok(())
    })?;
    natives.add_raw("stands_still", |vm, _| {
        vm.has_cached.set(true);
        Ok(Returned::flag(vm.mode.get().stands_still))
    })?;
    natives.add("switch", |vm, (name, on): (String, bool)| switch(vm, &name, on))?;
    dying(natives)?;
    texts(natives)?;
    phases(natives)
}

/// In a list of `{ function, index, value }`, the place of the first whose local no longer holds that value, or else
/// the place after the last.
fn first_changed(watched: Raw) -> mlua::Result<i64> {
    let is_kept = |entry: Raw| {
        if entry.is_nil() {
            return Ok(false);
        }
        let index = entry.item(2, |index| Ok(index.integer().unwrap_or(0)))?;
        entry.item(1, |function| entry.item(3, |value| function.captures(index, value)))
    };
    let mut place = 1;
    while watched.item(place, is_kept)? {
        place += 1;
    }
    Ok(place)
}

fn dying(natives: &Natives) -> mlua::Result<()> {
    natives.add_raw("dying", |vm, args| deaths::is_dying(vm, args.entity(1)?, None).map(Returned::flag))?;
    natives.add("open_batch", |vm, ()| deaths::open_batch(vm))?;
    natives.add("close_batch", |vm, ()| deaths::close_batch(vm))?;
    natives.add("drop_batch", |vm, ()| {
        deaths::drop_batch(vm);
        Ok(())
    })?;
    natives.add("recall", |vm, (entity, read): (EntityId, mlua::Function)| deaths::recall(vm, entity, &read))
}

/// `can.EVENT`, whose number is that of the event.
pub(crate) fn can(vm: &Vm, args: Args) -> mlua::Result<Returned> {
    vm.spend(RULE_COST)?;
    let event = &vm.book.events[args.number()];
    let judge = |table: Raw| {
        admit::check_fields(vm, event, table)?;
        match admit::veto(vm, event, table)? {
            Some(veto) => no(vm, || veto.reason(vm, event, table)),
            None => Ok(Returned::flag(true)),
        }
    };
    if args.at(1).is_true() {
        judge(args.table(1)?)
    } else {
        vm.host.look_at(&Value::Table(vm.host.lua.create_table()?), judge)
    }
}

/// `value.NAME`, whose number is that of the value.
pub(crate) fn value(vm: &Vm, args: Args) -> mlua::Result<Returned> {
    let (value, subject) = (&vm.book.values[args.number()], args.at(1));
    match value::compute(vm, value, subject, args.at(2).plain()) {
        Ok(result) => Ok(vm.host.send(&result)),
        Err(error) => Err(value::naming_a_cycle(vm, value, subject, error)),
    }
}

fn texts(natives: &Natives) -> mlua::Result<()> {
    natives.add("text", |vm, (template, args): (LuaString, MultiValue)| fill(vm, &template, args))?;
    natives.add_raw("no", |vm, args| no(vm, || fill(vm, &args.get(1)?, args.from(2)?).map(Some)))?;
    natives.add_raw("say", |vm, args| {
        if args.at(1).shape() != Shape::Text {
            args.get::<LuaString>(1)?;
        }
        record::note_secret(vm, || sentence(vm, &args.get(1)?, args.from(2)?, Audience::Public))?;
        Ok(Returned::Nothing)
    })?;
    natives.add_raw("print", |vm, args| {
        record::note(vm, || {
            let shown: Vec<Data> = args.from(1)?.iter().map(to_shown).collect();
            let word = |data: &Data| data.as_text().map_or_else(|| vm.state().code(data), str::to_string);
            Ok(Record::Said(shown.iter().map(word).collect::<Vec<_>>().join(" ")))
        })?;
        Ok(Returned::Nothing)
    })
}

/// The phase that the first argument names.
#[inline]
fn phase<'a>(vm: &'a Vm, args: Args) -> mlua::Result<&'a Phase> {
    let phase = vm.book.words.at(args.at(1)).and_then(|word| vm.book.phases.get(&word.name));
    phase.ok_or_else(|| unknown(args, 1, |name| fail(Complaint::unknown("phase", name, vm.book.phases.keys()))))
}

fn phases(natives: &Natives) -> mlua::Result<()> {
    natives.add_raw("active", |vm, _| Ok(Returned::entity(vm.state().active())))?;
    natives.add_raw("during", |vm, args| {
        let phase = phase(vm, args)?;
        Ok(Returned::flag(vm.state().frames.iter().any(|frame| frame.phase == phase.id)))
    })?;
    natives
        .add("later", |vm, (name, args): (String, mlua::Variadic<Data>)| sequencer::later(vm, &name, args.to_vec()))?;
    natives.add_raw("end_phase", |vm, args| sequencer::end_phase(vm, phase(vm, args)?).map(|_| Returned::Nothing))?;
    natives
        .add_raw("abort_phase", |vm, args| sequencer::abort_phase(vm, phase(vm, args)?).map(|()| Returned::Nothing))?;
    natives.add("switch_phase", |vm, (old, new): (String, String)| {
        let successor = vm.book.phase_named(&new).map_err(fail)?;
        sequencer::switch_phase(vm, vm.book.phase_named(&old).map_err(fail)?, successor)
    })?;
    natives.add("finish", |vm, (word, reason, winners): (String, Option<String>, Value)| {
        sequencer::finish(vm, Outcome { word, reason, winners: super::secrets::winners(vm, &winners)? })
    })?;
    natives.add_raw("queue", |vm, args| {
        let frame = sequencer::frame_of(vm, phase(vm, args)?)?;
        Ok(vm.host.send_entities(vm.state().frames[frame].queue.iter().copied()))
    })?;
    natives.add_raw("set_queue", |vm, args| {
        let (actors, frame) = (args.entities(2)?, sequencer::frame_of(vm, phase(vm, args)?)?);
        vm.write()?.frames[frame].queue = actors;
        Ok(Returned::Nothing)
    })
}

pub(super) fn asking(
    vm: &Vm,
    who: Option<EntityId>,
    prompt: &LuaString,
    settings: Option<Table>,
) -> mlua::Result<Asking> {
    let (lua, prompt) = (&vm.host.lua, prompt.to_string_lossy());
    vm.spend(prompt.len() / 16)?;
    let mut asking = Asking { who, prompt: Some(prompt), ..Asking::default() };
    for (key, value) in settings.as_ref().map(entries).transpose()?.unwrap_or_default() {
        match key.to_string()?.as_str() {
            "verb" => asking.verb = Some(lua.unpack(value)?),
            "none" => asking.none = Some(lua.unpack(value)?),
            "can" => asking.can = Some(Callee::new(lua, lua.unpack(value)?)?),
            "hint" => asking.hint = Some(Hint::OfAnswer(Callee::new(lua, lua.unpack(value)?)?)),
            other => return Err(unknown_setting(other, &["verb", "none", "can", "hint"])),
        }
    }
    Ok(asking)
}

/// Switches off or on every hook and action whose key is, or has as whole parts, `name`.
fn switch(vm: &Vm, name: &str, on: bool) -> mlua::Result<Vec<String>> {
    let keys: Vec<_> = vm.book.keys_named(name).cloned().collect();
    if keys.is_empty() {
        return Err(fail(Complaint::unknown("rule", name, vm.book.keys().flat_map(|key| key.split('/')))));
    }
    let mut state = vm.write()?;
    state.disabled.retain(|key| !keys.contains(key));
    if !on {
        state.disabled.extend(keys.iter().cloned());
    }
    state.disabled.sort();
    state.hooks_stamp = Stamp::default();
    Ok(keys.iter().map(|key| key.to_string()).collect())
}
