//! Calling the pure functions of scripts: conditions, their reasons, and amounts.
//!
//! A verdict is always reached with the reasons left empty, whoever is watching. Where a reason is wanted, the
//! condition is called a second time for that alone. So a reason can never change a game.

use mlua::{LuaString, Value};
use smallvec::SmallVec;

use super::Vm;
use super::vm::Mode;
use crate::lua::convert::to_shown;
use crate::lua::{Callee, Pinned, Plain};
use crate::model::Data;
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

/// A script's template, filled with its arguments.
pub(crate) fn fill(vm: &Vm, template: &LuaString, args: impl IntoIterator<Item = Value>) -> mlua::Result<String> {
    let args: Vec<Data> = args.into_iter().map(|arg| to_shown(&arg)).collect();
    let template = template.to_string_lossy();
    let longest = vm.read(|world| args.iter().map(|arg| world.prose(arg).len()).max());
    vm.spend(template.len() + template.matches('{').count() * longest.unwrap_or(0))?;
    Ok(vm.read(|world| world.fill(&template, &args)))
}
