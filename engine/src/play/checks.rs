//! Running a rule set's own checks on a scenario.

use std::cell::RefCell;

use mlua::{LuaString, MultiValue, Value};

use super::{Vm, condition};
use crate::fault::{Fault, Nature, Source};
use crate::lua::convert::entity_of;
use crate::model::{EntityId, Part, State};
use crate::rules::Plan;

/// A fault at the first line of a file that has some words, or else their two halves the other way round.
pub(crate) fn fault_near(source: &Source, words: &str, message: String) -> Fault {
    let reversed = words.split_once('|').map_or(words.to_string(), |(a, b)| format!("{b}|{a}"));
    let forms = [format!("\"{words}\""), format!("\"{reversed}\""), format!("{words} ="), words.to_string()];
    let line = forms.iter().find_map(|form| source.text().lines().position(|line| line.contains(form)));
    Fault::at(source, line.unwrap_or(0) + 1, message)
}

/// The words that an entity is written as. A tile's letter alone would be found anywhere, so its entry is sought.
fn sought(state: &State, id: EntityId, source: &Source) -> String {
    let entry = format!("{} = {{", state[id].id);
    let has_entry = matches!(state[id].part, Part::Tile(_)) && source.text().contains(&entry);
    if has_entry { entry } else { state[id].id.to_string() }
}

/// Runs the rule set's fatal checks, or its others, on the scenario that has just been laid out.
pub(crate) fn run(vm: &Vm, plan: &Plan, fatal: bool) -> mlua::Result<Vec<Fault>> {
    let mut checks = vm.book.checks.iter().filter(|check| check.fatal == fatal).peekable();
    let Some(source) = plan.source.as_ref().filter(|_| checks.peek().is_some()) else { return Ok(Vec::new()) };
    let faults = RefCell::new(Vec::new());
    vm.host.lua.scope(|scope| {
        let report = scope.create_function(|_, (place, template, args): (Value, LuaString, MultiValue)| {
            let words = entity_of(&place).map_or_else(|| place.to_string(), |id| Ok(sought(&vm.state(), id, source)));
            vm.spend(source.text().len())?;
            let message = condition::fill(vm, &template, args)?;
            let mut fault = if place.is_nil() { Fault::new(message) } else { fault_near(source, &words?, message) };
            let state = vm.state();
            if let Some(part) =
                entity_of(&place).and_then(|id| state.chain(id).find(|&own| state[own].part != Part::None))
            {
                fault.nature = Nature::OfPart(state.id_of(part).into());
            }
            faults.borrow_mut().push(fault);
            Ok(())
        })?;
        checks.try_for_each(|check| vm.pure(|| check.run.call::<()>(&report)))
    })?;
    Ok(faults.into_inner())
}
