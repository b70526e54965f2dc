//! Faults of a scenario that its syntax and types do not show.

use crate::fault::{Fault, Nature, Origin, Result};
use crate::model::{Data, State};
use crate::play::checks::{self, fault_near};
use crate::play::{Setup, Vm, setup};
use crate::rules::Book;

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
            if !written.map_or(book.def(&own.def).data(&book.names.isolated).is_true(), Data::is_true) {
                let (name, mark) = (layout.cell_name(part[0]), &layout.tiles[tile]);
                let cure = "add a door or a link, or give the tile `isolated = true`";
                let message = format!("nothing leads to {name}, on tile {mark}, from the rest of the map; {cure}");
                let map = source.text().lines().position(|line| line.trim_start().starts_with("map"));
                let is_stock = *book.def(&own.def).data(&book.names.floor_plan) != Data::Nil;
                let fault = match map {
                    _ if is_stock => Origin::line(source, 1).of_key(mark).fault(message),
                    Some(line) => Fault::at(source, line + 2 + cell.y as usize, message),
                    None => fault_near(source, &name, message),
                };
                faults.push(Fault { nature: Nature::OfPart(mark.clone().into()), ..fault });
            }
        }
    }
    faults
}

/// What the checks that do not stop a game have to say of the scenario.
pub(super) fn advice(vm: &Vm) -> Result<Vec<Fault>> {
    let (seating, plan) = (setup::seating(vm, &Setup::default())?, &vm.book.plans[0]);
    let checked = vm.amend(State::default(), || {
        // A fault in setting up shows in the games that follow, with its causes.
        if plan.is_campaign || setup::set_up(vm, &seating).is_err() {
            Ok(Vec::new())
        } else {
            checks::run(vm, plan, false)
        }
    });
    Ok(checked.map_err(|error| vm.host.fault(&error))?.0)
}
