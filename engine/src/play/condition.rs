//! Calling the pure functions of scripts: conditions, their reasons, and amounts.
//!
//! A verdict is always reached with the reasons left empty, whoever is watching. Where a reason is wanted, the
//! condition is called a second time for that alone. So a reason can never change a game.

use std::ops::Range;

use mlua::{LuaString, Value};
use smallvec::SmallVec;

use super::vm::Mode;
use super::{Record, Secrecy, Vm, World};
use crate::lua::convert::to_shown;
use crate::lua::{Callee, Pinned, Plain};
use crate::model::{Audience, Data, EntityId};
use crate::rules::Amount;

/// Makes a call whose arguments are some plain values, and then some data.
#[inline(always)]
pub(crate) fn with_args<T>(
    vm: &Vm,
    first: &[Plain],
    rest: &[Data],
    call: impl FnOnce(&[Plain]) -> mlua::Result<T>,
) -> mlua::Result<T> {
    if rest.is_empty() {
        return call(first);
    }
    let (mut args, mut kept) = (SmallVec::<[Plain; 8]>::from_slice(first), Vec::new());
    for data in rest {
        let word = || Some(vm.book.words.string(vm.book.words.named(data.as_text()?)?));
        match Plain::of(data).or_else(word) {
            Some(plain) => args.push(plain),
            None => {
                let pinned = Pinned::new(&vm.host.lua, data)?;
                args.push(pinned.plain());
                kept.push(pinned);
            }
        }
    }
    call(&args)
}

#[inline]
pub(crate) fn holds(vm: &Vm, condition: &Callee, args: &[Plain]) -> mlua::Result<bool> {
    vm.tersely(|| condition.call(&vm.host, args, |verdict| Ok(verdict.is_true())))
}

/// What a condition says after `false`, if anything.
pub(crate) fn reason(vm: &Vm, condition: &Callee, args: &[Plain]) -> mlua::Result<Option<String>> {
    let mut results =
        vm.in_mode(Mode { pure: true, ..Mode::default() }, || condition.results(&vm.host, args))?.into_iter();
    match (results.next(), results.next()) {
        (Some(Value::Nil | Value::Boolean(false)), Some(Value::String(template))) => {
            Ok(Some(fill(vm, &template, results)?).filter(|reason| !reason.is_empty()))
        }
        _ => Ok(None),
    }
}

/// Like [`reason`], for an observer, whose curiosity must not fail a game.
pub(super) fn observed_reason(vm: &Vm, condition: &Callee, args: &[Plain]) -> Option<String> {
    reason(vm, condition, args).ok().flatten()
}

#[inline]
pub(crate) fn amount(vm: &Vm, amount: &Amount, args: &[Plain]) -> mlua::Result<Data> {
    match amount {
        Amount::Fixed(data) => Ok(data.clone()),
        Amount::Computed(function) => vm.pure(|| function.call(&vm.host, args, |result| result.data())),
    }
}

fn arguments(vm: &Vm, template: &str, args: impl IntoIterator<Item = Value>) -> mlua::Result<Vec<Data>> {
    let args: Vec<Data> = args.into_iter().map(|arg| to_shown(&arg)).collect();
    let longest = vm.read(|world| args.iter().map(|arg| world.prose(arg).len()).max());
    vm.spend(template.len() + template.matches('{').count() * longest.unwrap_or(0))?;
    Ok(args)
}

/// A script's template, filled with its arguments.
pub(crate) fn fill(vm: &Vm, template: &LuaString, args: impl IntoIterator<Item = Value>) -> mlua::Result<String> {
    let template = template.to_string_lossy();
    let args = arguments(vm, &template, args)?;
    Ok(vm.read(|world| {
        for id in args.iter().flat_map(Data::mentions).filter(|&id| world.is_private(id)) {
            let of_reasons = &mut vm.trace.borrow_mut().of_reasons;
            *of_reasons = of_reasons.clone().and(world.audience(id));
        }
        world.fill(&template, &args)
    }))
}

fn add_words(world: World, line: &mut String, data: &Data, names: &mut Vec<(Range<usize>, EntityId)>) {
    match data {
        Data::List(items) if !items.is_empty() => {
            for (at, item) in items.iter().enumerate() {
                line.push_str(if at > 0 { ", " } else { "" });
                add_words(world, line, item, names);
            }
        }
        _ => {
            let start = line.len();
            line.push_str(&world.prose(data));
            names.extend(data.as_entity().filter(|&id| world.is_private(id)).map(|id| (start..line.len(), id)));
        }
    }
}

/// A sentence for the log, with the places of the names in it that not everybody knows.
pub(super) fn sentence(
    vm: &Vm,
    template: &LuaString,
    args: Vec<Value>,
    audience: Audience,
) -> mlua::Result<(Record, Secrecy)> {
    let (template, mut names) = (template.to_string_lossy(), Vec::new());
    let args = arguments(vm, &template, args)?;
    let mut line =
        vm.read(|world| world.fill_by(&template, &args, |line, arg| add_words(world, line, arg, &mut names)));
    if let Some(first) = line.get_mut(..1).filter(|_| !template.starts_with('{')) {
        first.make_ascii_uppercase();
    }
    Ok((Record::Said(line), Secrecy { audience, names, ..Secrecy::default() }))
}
