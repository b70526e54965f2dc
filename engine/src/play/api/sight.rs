//! Sight and direction. Wherever a cell is wanted, anything that stands on one will do.

use mlua::Value;

use super::places::{cells_of, charge_for_pairs, cost_of_pairs};
use super::{Natives, no_settings, refuse_spare, sort, verdict};
use crate::fault::suggest;
use crate::lua::{Args, Returned, fail};
use crate::model::EntityId;
use crate::model::board::{CellIx, Cells, Heading};
use crate::play::Vm;

pub(super) fn install(natives: &Natives) -> mlua::Result<()> {
    natives.add_raw("sees", sees)?;
    natives.add_raw("visible", |vm, args| {
        no_settings(args, 3)?;
        let (own, sort) = (cells_of(vm, args.entity(1)?), sort(vm, args, 2)?);
        let all = vm.read(|world| vm.memo.all(world, sort));
        charge_for_pairs(vm, own.len(), &all)?;
        let mut seen = Vec::new();
        for &id in all.iter() {
            if any_sees(vm, &own, &cells_of(vm, id), &[])? {
                seen.push(id);
            }
        }
        Ok(vm.host.send_entities(seen))
    })?;
    natives.add("ray", |vm, (from, word, spare): (EntityId, String, Value)| {
        refuse_spare(vm, &spare)?;
        ray(vm, from, &word)
    })?;
    natives.add("heading", |vm, (from, to, spare): (EntityId, EntityId, Value)| {
        refuse_spare(vm, &spare)?;
        Ok(vm.read(|world| {
            let (layout, state) = (&world.state.board.layout, world.state);
            if world.large_cells(from).or_else(|| world.large_cells(to)).is_some() {
                return layout.topology.heading(&world.places_of(from), &world.places_of(to)).map(Heading::word);
            }
            layout.heading(*state.cells_under(from).first()?, *state.cells_under(to).first()?).map(Heading::word)
        }))
    })?;
    natives.add("cells_between", |vm, (from, to): (EntityId, EntityId)| {
        let (own, theirs) = (whole_figure(vm, from), whole_figure(vm, to));
        vm.spend(cost_of_pairs(own.len(), theirs.len()))?;
        Ok(vm.read(|world| {
            let line =
                world.clearest_pair(&own, &theirs).into_iter().flat_map(|(a, b)| world.state.board.layout.line(a, b));
            let between = line.filter(|cell| !own.contains(cell) && !theirs.contains(cell) && !world.is_hidden(*cell));
            between.map(|cell| world.state.cell_entity(cell)).collect::<Vec<_>>()
        }))
    })
}

/// The cells of a large figure, and of anything else the first.
fn whole_figure(vm: &Vm, id: EntityId) -> Cells {
    vm.read(|world| world.whole_figure(id))
}

#[inline]
fn any_sees(vm: &Vm, own: &[CellIx], theirs: &[CellIx], opaque: &[CellIx]) -> mlua::Result<bool> {
    for (a, b) in own.iter().flat_map(|&a| theirs.iter().map(move |&b| (a, b))) {
        // A line that is not cached yet may take far longer than it is charged for.
        vm.host.budget.count_call()?;
        if vm.read(|world| world.sees_past(a, b, opaque)) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn sees(vm: &Vm, args: Args) -> mlua::Result<Returned> {
    no_settings(args, 3).and(no_settings(args, 4))?;
    let (from, to) = (args.entity(1)?, args.entity(2)?);
    let blockers = if args.at(3).is_nil() { Vec::new() } else { args.entities(3)? };
    let (own, theirs) = (cells_of(vm, from), cells_of(vm, to));
    vm.spend(cost_of_pairs(own.len(), theirs.len()))?;
    charge_for_pairs(vm, own.len(), &blockers)?;
    let mut opaque: Cells = blockers.iter().flat_map(|&id| cells_of(vm, id)).collect();
    // A large figure does not hide itself.
    for body in [from, to].into_iter().filter_map(|id| vm.read(|world| world.large_cells(id))) {
        opaque.retain(|cell| !body.contains(cell));
    }
    verdict(vm, any_sees(vm, &own, &theirs, &opaque)?, |world| {
        match world.clearest_pair(&world.whole_figure(from), &world.whole_figure(to)) {
            Some((a, b)) => world.blocker(a, b, &opaque).map(|what| format!("no line of sight: {what}")),
            None => Some(format!("{} is not on the board", world.label(if own.is_empty() { from } else { to }))),
        }
    })
}

fn ray(vm: &Vm, from: EntityId, word: &str) -> mlua::Result<Vec<EntityId>> {
    let (heading, topology) = (heading(word)?, vm.state().board.layout.topology);
    if topology.has_hexes() {
        topology.side_named(word).map_err(fail)?;
    }
    Ok(vm.read(|world| {
        let own = world.large_cells(from).unwrap_or_else(|| world.state.cell_of(from).into_iter().collect());
        let mut seen: Vec<(usize, CellIx)> = Vec::new();
        for &start in &own {
            let ray = world.state.board.layout.ray(start, heading, |edge| world.is_clear(edge));
            // Of the cells in one line, only the foremost looks out.
            if ray.first().is_some_and(|first| !own.contains(first)) {
                seen.extend(ray.into_iter().take_while(|cell| !own.contains(cell)).enumerate());
            }
        }
        seen.sort_by_key(|&(distance, _)| distance);
        seen.into_iter().map(|(_, cell)| world.state.cell_entity(cell)).collect()
    }))
}

pub(super) fn heading(word: &str) -> mlua::Result<Heading> {
    let known = Heading::ALL.iter().map(|(word, _)| word);
    Heading::named(word).ok_or_else(|| fail(format!("`{word}` is not a compass point{}", suggest(word, known))))
}
