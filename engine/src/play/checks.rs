//! Running a rule set's own checks on a scenario.

use std::cell::RefCell;

use mlua::{LuaString, MultiValue, Value};

use super::{Vm, condition};
use crate::fault::{Fault, Source};
use crate::lua::convert::entity_of;
use crate::rules::Plan;

/// A fault at the first line of a file that has some words, or else their two halves the other way round.
pub(crate) fn fault_near(source: &Source, words: &str, message: String) -> Fault {
    let reversed = words.split_once('|').map_or(words.to_string(), |(a, b)| format!("{b}|{a}"));
    let forms = [format!("\"{words}\""), format!("\"{reversed}\""), format!("{words} ="), words.to_string()];
    let line = forms.iter().find_map(|form| source.text().lines().position(|line| line.contains(form)));
    Fault::at(source, line.unwrap_or(0) + 1, message)
}

/// Runs the rule set's fatal checks, or its others, on the scenario that has just been laid out.
pub(crate) fn run(vm: &Vm, plan: &Plan, fatal: bool) -> mlua::Result<Vec<Fault>> {
    let mut checks = vm.book.checks.iter().filter(|check| check.fatal == fatal).peekable();
    let Some(source) = plan.source.as_ref().filter(|_| checks.peek().is_some()) else { return Ok(Vec::new()) };
    let faults = RefCell::new(Vec::new());
    vm.host.lua.scope(|scope| {
        let report = scope.create_function(|_, (place, template, args): (Value, LuaString, MultiValue)| {
            let words = entity_of(&place).map_or_else(|| place.to_string(), |id| Ok(vm.state()[id].id.to_string()));
            vm.spend(source.text().len())?;
            let message = condition::fill(vm, &template, args)?;
            faults.borrow_mut().push(if place.is_nil() {
                Fault::new(message)
            } else {
                fault_near(source, &words?, message)
            });
            Ok(())
        })?;
        checks.try_for_each(|check| vm.pure(|| check.run.call::<()>(&report)))
    })?;
    Ok(faults.into_inner())
}
