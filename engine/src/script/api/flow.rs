//! Events, values, questions, the log and the order of play.

use mlua::{LuaString, MultiValue, Table, Value};

use super::{Natives, unknown_setting};
use crate::data::{Data, EntityId};
use crate::error::suggest;
use crate::run::{Asking, CauseKind};
use crate::script::convert::{List, entries, to_shown};
use crate::script::{Vm, fail};
use crate::state::Stamp;

pub(super) fn install(natives: &Natives) -> mlua::Result<()> {
    natives.add("enter", |vm, (event, table): (usize, Table)| vm.enter(event, table))?;
    natives.add("advance", |vm, ()| vm.advance())?;
    natives.add("can", |vm, (event, table): (usize, Table)| {
        vm.admit(event, &table)?;
        let refusal = vm.refusal(event, &table)?;
        Ok((refusal.is_none(), refusal.filter(|why| !why.is_empty())))
    })?;
    // These only spare work, so where their shortcuts have no answer, it is yes.
    for name in ["is_awaited", "is_followed", "is_forbidden", "is_modified"] {
        natives.add(name, |_, ()| Ok(true))?;
    }
    natives.add("follow", |vm, (event, table): (usize, Table)| vm.follow(event, table))?;
    natives
        .add("value", |vm, (value, subject, context): (usize, Value, Value)| vm.compute(value, &subject, &context))?;
    natives.add("choose", |vm, (who, prompt, options, settings): (Value, LuaString, Value, Option<Table>)| {
        let who = match &who {
            Value::String(word) if *word == "team" => None,
            other => Some(vm.lua.unpack::<EntityId>(other.clone())?),
        };
        vm.choose(asking(vm, who, prompt, settings)?, &options)
    })?;
    natives.add("text", |vm, (template, args): (LuaString, MultiValue)| vm.fill(&template, args))?;
    natives.add("say", |vm, (template, args): (LuaString, MultiValue)| {
        let mut line = vm.fill(&template, args)?;
        if let Some(first) = line.get_mut(..1).filter(|_| !template.as_bytes().starts_with(b"{")) {
            first.make_ascii_uppercase();
        }
        vm.note(CauseKind::Said, |_| line)
    })?;
    natives.add("print", |vm, args: MultiValue| {
        let shown: Vec<Data> = args.iter().map(to_shown).collect();
        vm.note(CauseKind::Said, |world| {
            shown
                .iter()
                .map(|data| data.as_text().map_or_else(|| world.code(data), str::to_string))
                .collect::<Vec<_>>()
                .join(" ")
        })
    })?;

    natives.add("tally", |vm, (id, amount, at): (LuaString, i64, Option<EntityId>)| {
        vm.impure("tally")?;
        let known = || vm.book.measures.iter().map(|measure| measure.id);
        let measure = known().position(|known| id == known.as_str()).ok_or_else(|| {
            fail(format!("no measure is called `{}`{}", id.display(), suggest(&id.to_string_lossy(), known())))
        })?;
        vm.tally(measure, amount, at);
        Ok(())
    })?;

    natives.add("active", |vm, ()| Ok(vm.state().active()))?;
    natives.add("during", |vm, phase: LuaString| {
        let phase = vm.book.phase_named(&phase.to_str()?).map_err(fail)?.id;
        Ok(vm.state().frames.iter().any(|frame| frame.phase == phase))
    })?;
    natives.add("later", |vm, (name, args): (String, mlua::Variadic<Data>)| vm.later(&name, args.to_vec()))?;
    natives.add("end_phase", |vm, phase: LuaString| vm.end_phase(&phase.to_str()?).map(drop))?;
    natives.add("abort_phase", |vm, phase: String| vm.abort_phase(&phase))?;
    natives.add("switch_phase", |vm, (old, new): (String, String)| vm.switch_phase(&old, &new))?;
    natives.add("finish", |vm, (word, reason): (String, Option<String>)| vm.finish(word, reason))?;
    natives.add("queue", |vm, phase: String| Ok(vm.state().frames[vm.frame_of(&phase)?].queue.clone()))?;
    natives.add("set_queue", |vm, (phase, List(actors)): (String, List<EntityId>)| {
        let frame = vm.frame_of(&phase)?;
        vm.write()?.frames[frame].queue = actors;
        Ok(())
    })?;
    natives.add("switch", |vm, (name, on): (String, bool)| switch(vm, &name, on))
}

fn asking(vm: Vm, who: Option<EntityId>, prompt: LuaString, settings: Option<Table>) -> mlua::Result<Asking> {
    let mut asking = Asking { who, prompt: Some(prompt), ..Asking::default() };
    for (key, value) in settings.as_ref().map(entries).transpose()?.unwrap_or_default() {
        match key.to_string()?.as_str() {
            "verb" => asking.verb = Some(vm.lua.unpack(value)?),
            "none" => asking.none = Some(vm.lua.unpack(value)?),
            "can" => asking.can = Some(vm.lua.unpack(value)?),
            "hint" => asking.hint = Some(vm.lua.unpack(value)?),
            other => return Err(unknown_setting(other, &["verb", "none", "can", "hint"])),
        }
    }
    Ok(asking)
}

/// Switches off or on every hook and action whose key is, or has as whole parts, `name`.
fn switch(vm: Vm, name: &str, on: bool) -> mlua::Result<Vec<&'static str>> {
    let wanted = format!("/{}/", name.to_lowercase().replace(' ', "-"));
    let keys: Vec<_> = vm.book.keys().filter(|key| format!("/{key}/").contains(&wanted)).collect();
    if keys.is_empty() {
        let parts = vm.book.keys().flat_map(|key| key.as_str().split('/'));
        return Err(fail(format!("no rule is called `{name}`{}", suggest(name, parts))));
    }
    let mut state = vm.write()?;
    state.disabled.retain(|key| !keys.contains(key));
    state.disabled.extend(keys.iter().filter(|_| !on));
    state.disabled.sort();
    state.hooks_stamp = Stamp::default();
    Ok(keys.into_iter().map(|key| key.as_str()).collect())
}

impl Vm<'_> {
    pub fn fill(self, template: &LuaString, args: impl IntoIterator<Item = Value>) -> mlua::Result<String> {
        let args: Vec<Data> = args.into_iter().map(|arg| to_shown(&arg)).collect();
        let template = template.to_string_lossy();
        let longest = self.read(|world| args.iter().map(|arg| world.prose(arg).len()).max());
        self.kernel.spend(template.len() + template.matches('{').count() * longest.unwrap_or(0))?;
        Ok(self.read(|world| world.fill(&template, &args)))
    }
}
