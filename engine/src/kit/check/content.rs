//! Content that loads, but can never do what it says.

use mlua::ObjectLike;
use rustc_hash::FxHashSet;

use crate::fault::{Fault, Nature};
use crate::lua::scanner::tokens;
use crate::model::Data;
use crate::packs::Bundle;
use crate::rules::{Book, Computed, Def, Draft, Hook, Match, Timing};

/// The faults of what the named packs, and the scenarios, declare.
pub(super) fn faults(draft: &Draft, bundle: &Bundle, packs: &[&str]) -> Vec<Fault> {
    // Where a script is broken, the reader of a value may be in it.
    if draft.faults.iter().any(|fault| fault.nature == Nature::Syntax) {
        return Vec::new();
    }
    let subjects =
        draft.host.files.iter().skip(1).filter(|file| file.module.is_none() || packs.contains(&file.pack.as_str()));
    let paths: Vec<&str> = subjects.map(|file| file.source.path()).collect();
    let mut found = [idle_modifiers(draft, bundle), unfit_rooms(draft), hooks_on_scenarios(&draft.book)].concat();
    found.retain(|fault| fault.file.as_deref().is_some_and(|file| paths.contains(&file)));
    found
}

/// The names after `value.` in any script, or `None` if one might read a value in another way.
fn values_read<'a>(draft: &'a Draft, bundle: &'a Bundle) -> Option<FxHashSet<&'a [u8]>> {
    let own = &draft.book.names;
    let read_by_the_kernel = [&own.score, &own.step_cost, &own.can_stand, &own.can_pass];
    let mut names = FxHashSet::from_iter(read_by_the_kernel.map(|name| name.as_bytes()));
    let of_scenarios = bundle.packs().flat_map(|pack| pack.scenarios()).filter_map(|scenario| scenario.files().1);
    for script in draft.host.files.iter().map(|file| &file.source).chain(of_scenarios) {
        let all: Vec<&[u8]> = tokens(script.text().as_bytes()).map(|(_, token)| token).collect();
        let is_renamed =
            |window: &[&[u8]]| matches!(window, [b"local", _, b"=", b"value", next] if !matches!(*next, b"." | b"["));
        if all.windows(5).any(is_renamed) {
            return None;
        }
        for window in all.windows(3) {
            match window {
                [b"value", b".", name] => drop(names.insert(*name)),
                [b"value", b"[", name] if name.starts_with(b"\"") || name.starts_with(b"'") => {
                    names.extend(name.get(1..name.len() - 1));
                }
                [b"value", b"[", _] => return None,
                _ => {}
            }
        }
        if all.contains(&&b"last_known"[..]) {
            names.extend(all.iter().filter_map(|token| token.strip_prefix(b"\"")?.strip_suffix(b"\"")));
        }
    }
    Some(names)
}

/// Whether a modifier's `of` leaves only subjects that have no base for the value.
fn has_no_subject(book: &Book, ix: usize, hook: &Hook, value: &Computed) -> bool {
    let is_subject = |def: &&Def| match hook.matches.first() {
        Some((_, Match::Owner)) => def.hooks.contains(&ix),
        Some((_, Match::Sort(sort))) => def.is(sort),
        _ => true,
    };
    let mut subjects = book.defs.iter().filter(is_subject).peekable();
    value.base.is_none() && subjects.peek().is_some() && subjects.all(|def| !def.slots.contains_key(&value.name))
}

/// Whether a modifier is in the pack that declares its value, and that pack is only there to be built on.
fn is_for_others(book: &Book, bundle: &Bundle, hook: &Hook) -> bool {
    let declared = book.specs.iter().find(|spec| spec.what == "value" && spec.id == hook.tag.on);
    let home = bundle.packs().find(|pack| declared.is_some_and(|spec| !spec.add_on && spec.pack == pack.name()));
    home.is_some_and(|pack| pack.scenarios().is_empty() && hook.tag.key.split('/').next() == Some(pack.name()))
}

fn idle_modifiers(draft: &Draft, bundle: &Bundle) -> Vec<Fault> {
    let (book, read, mut faults) = (&draft.book, values_read(draft, bundle), Vec::new());
    for (ix, hook) in book.hooks.iter().enumerate().filter(|(_, hook)| hook.tag.timing == Timing::Modify) {
        let Some(value) = book.values.iter().find(|value| value.name == hook.tag.on) else { continue };
        let name = &value.name;
        let why = if read.as_ref().is_some_and(|read| !read.contains(name.as_bytes()))
            && !is_for_others(book, bundle, hook)
        {
            format!("no rule reads `value.{name}(...)`, and a field that is read directly is never modified")
        } else if has_no_subject(book, ix, hook, value) {
            format!("what its `of` names has no field `{name}`, so the value is never read of it")
        } else {
            continue;
        };
        faults.push(hook.tag.origin.fault(format!("nothing reads this modifier: {why}")));
    }
    faults
}

/// The tiles that `lay_tile` would refuse.
fn unfit_rooms(draft: &Draft) -> Vec<Fault> {
    let (book, rooms) = (&draft.book, crate::model::Name::new("rooms"));
    let unfit = |def: &Def| {
        let slot = def.slots.get(&rooms).filter(|slot| def.is(&book.names.tile) && slot.data != Data::Nil)?;
        draft.host.budget.refuel();
        let error = draft.half.call_function::<()>("check_rooms", (def.id.as_str(), &slot.lua)).err()?;
        Some(def.origin.of_key("rooms").fault(draft.host.fault(&error).message))
    };
    book.defs.iter().filter_map(unfit).collect()
}

/// A scenario is no piece in play, so a hook in its kind has no owner.
fn hooks_on_scenarios(book: &Book) -> Vec<Fault> {
    let kinds = book
        .specs
        .iter()
        .filter(|spec| spec.what == "kind" && [&book.names.scenario, &book.names.campaign].contains(&&spec.id));
    let items = kinds.flat_map(|kind| &kind.items);
    items.map(|item| item.fault("a scenario is never in play, so this does nothing; put it in a `rule`")).collect()
}
