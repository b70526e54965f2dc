//! Faults of a scenario that its syntax and types do not show.

use std::cell::RefCell;

use mlua::{LuaString, MultiValue, Value};

use crate::book::{Book, Plan};
use crate::data::Data;
use crate::error::{Fault, Result};
use crate::run::Setup;
use crate::script::Vm;
use crate::script::convert::entity_of;
use crate::source::Source;
use crate::state::State;

/// A fault at the first line of a file that has some words, or else their two halves the other way round.
fn fault_near(source: &Source, words: &str, message: String) -> Fault {
    let reversed = words.split_once('|').map_or(words.to_string(), |(a, b)| format!("{b}|{a}"));
    let forms = [format!("\"{words}\""), format!("\"{reversed}\""), format!("{words} ="), words.to_string()];
    let line = forms.iter().find_map(|form| source.text().lines().position(|line| line.contains(form)));
    Fault::at(source, line.unwrap_or(0) + 1, message)
}

/// The tiles that no chain of doors and links joins to the largest part of their map.
pub(super) fn unreachable(book: &Book) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (plan, source) in book.plans.iter().filter_map(|plan| Some((plan, plan.source.as_ref()?))) {
        let layout = &plan.layout;
        let parts = layout.islands();
        let largest = parts.iter().rev().max_by_key(|part| part.len());
        for part in parts.iter().filter(|part| Some(*part) != largest) {
            let (cell, tile) = (layout.cell(part[0]), layout.cell(part[0]).tile as usize);
            let own = &plan.tiles[tile];
            let written = own.fields.iter().find(|(name, _)| *name == book.names.isolated).map(|(_, data)| data);
            if !written.map_or(book.def(own.def).data(book.names.isolated).is_true(), Data::is_true) {
                let (name, mark) = (layout.cell_name(part[0]), &layout.tiles[tile]);
                let cure = "add a door or a link, or give the tile `isolated = true`";
                let message = format!("nothing leads to {name}, on tile {mark}, from the rest of the map; {cure}");
                let map = source.text().lines().position(|line| line.trim_start().starts_with("map"));
                faults.push(match map {
                    Some(line) => Fault::at(source, line + 2 + cell.y as usize, message),
                    None => fault_near(source, &name, message),
                });
            }
        }
    }
    faults
}

impl Vm<'_> {
    /// Runs the rule set's fatal checks, or its others, on the scenario that has just been laid out.
    pub fn run_checks(self, plan: &Plan, fatal: bool) -> mlua::Result<Vec<Fault>> {
        let mut checks = self.book.checks.iter().filter(|check| check.fatal == fatal).peekable();
        let Some(source) = plan.source.as_ref().filter(|_| checks.peek().is_some()) else { return Ok(Vec::new()) };
        let faults = RefCell::new(Vec::new());
        self.lua.scope(|scope| {
            let report = scope.create_function(|_, (place, template, args): (Value, LuaString, MultiValue)| {
                let words =
                    entity_of(&place).map_or_else(|| place.to_string(), |id| Ok(self.state()[id].id.to_string()));
                self.kernel.spend(source.text().len())?;
                let message = self.fill(&template, args)?;
                faults.borrow_mut().push(if place.is_nil() {
                    Fault::new(message)
                } else {
                    fault_near(source, &words?, message)
                });
                Ok(())
            })?;
            checks.try_for_each(|check| self.pure(|| check.run.call::<()>(&report)))
        })?;
        Ok(faults.into_inner())
    }

    /// What the checks that do not stop a game have to say of the scenario.
    pub(super) fn advice(self) -> Result<Vec<Fault>> {
        let (setup, plan) = (Setup::default(), &self.book.plans[0]);
        let seating = self.seating(&setup)?;
        let checked = self.amend(&State::default(), || {
            // A fault in setting up shows in the games that follow, with its causes.
            if plan.is_campaign || self.set_up(&setup, &seating).is_err() {
                Ok(Vec::new())
            } else {
                self.run_checks(plan, false)
            }
        });
        Ok(checked?.0)
    }
}
