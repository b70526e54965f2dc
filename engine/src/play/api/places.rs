//! Where things are, and where they fit.

use mlua::LuaString;

use super::{Natives, no, no_settings, optional_sort, sort, verdict};
use crate::lua::{Args, Plain, Returned, Shape, fail};
use crate::model::board::{CellIx, Cells};
use crate::model::{Data, EntityId, Part};
use crate::play::Vm;
use crate::play::footing::{Footing, Mover};

/// In Lua instructions.
pub(super) const COST_PER_PAIR: usize = 20;

pub(super) fn install(natives: &Natives) -> mlua::Result<()> {
    natives.add_raw("fits", fits)?;
    natives.add_raw("may_stop", |vm, args| has_footing(vm, args, Footing::Firm))?;
    natives.add_raw("may_pass", |vm, args| has_footing(vm, args, Footing::InPassing))?;
    natives
        .add_raw("passes_anything", |vm, args| Ok(Returned::flag(Mover::new(vm, args.entity(1)?).passes_anything())))?;
    natives.add_raw("edges", |vm, args| {
        no_settings(args, 3)?;
        let (at, sort) = (args.entity(1)?, optional_sort(vm, args, 2)?);
        Ok(vm.read(|world| vm.host.send_entities(world.edges(at, sort))))
    })?;
    natives.add_raw("between", |vm, args| {
        no_settings(args, 3)?;
        let (a, b) = (args.entity(1)?, args.entity(2)?);
        let state = vm.state();
        let edge = state.cell_of(a).zip(state.cell_of(b)).and_then(|(a, b)| state.board.layout.between(a, b));
        Ok(Returned::entity(edge.map(|edge| state.board.edges[edge as usize])))
    })?;
    natives.add_raw("coordinates", |vm, args| {
        no_settings(args, 2)?;
        let at = args.entity(1)?;
        let state = vm.state();
        Ok(match state.cells_under(at).first().map(|&cell| state.board.layout.cell(cell)) {
            Some(cell) => Returned::Two(Plain::integer(i64::from(cell.x) + 1), Plain::integer(i64::from(cell.y) + 1)),
            None => Returned::Two(Plain::NIL, Plain::NIL),
        })
    })?;
    natives.add("cell_at", |vm, (column, row): (i32, i32)| {
        let state = vm.state();
        Ok(state.board.layout.at((column.saturating_sub(1), row.saturating_sub(1))).map(|cell| state.cell_entity(cell)))
    })?;
    natives.add_raw("cells_of", |vm, args| {
        no_settings(args, 2)?;
        let at = args.entity(1)?;
        let cells = cells_of(vm, at);
        vm.spend(cells.len())?;
        Ok(send_cells(vm, cells))
    })?;
    natives.add_raw("occupants", |vm, args| {
        no_settings(args, 3)?;
        let (at, sort) = (args.entity(1)?, sort(vm, args, 2)?);
        let (own, all) = vm.read(|world| (world.cells_of(at), vm.memo.all(world, sort)));
        charge_for_pairs(vm, own.len(), &all)?;
        let shares = |&id: &EntityId| cells_of(vm, id).iter().any(|cell| own.contains(cell));
        Ok(vm.host.send_entities(all.iter().copied().filter(shares)))
    })
}

fn fits(vm: &Vm, args: Args) -> mlua::Result<Returned> {
    no_settings(args, 3)?;
    let holder = args.entity(2)?;
    let (size, body, except) = if args.at(1).shape() == Shape::Text {
        let (def, names) = (vm.book.def_named(&args.get::<LuaString>(1)?.to_str()?).map_err(fail)?, &vm.book.names);
        let body = def.body(vm.state().board.layout.topology, def.data(&names.facing));
        (def.data(&names.size).as_int().unwrap_or(0), body, None)
    } else {
        let id = args.at(1).entity().map_or_else(|| args.at(1).get(), Ok)?;
        vm.read(|world| (world.size(id), world.body(id), Some(id)))
    };
    let shape = (size, body.as_deref());
    let fits = vm.read(|world| match body {
        Some(_) => world.why_no_room(holder, shape, except).is_none(),
        None => world.has_room(holder, size, except),
    });
    verdict(vm, fits, |world| world.why_no_room(holder, shape, except))
}

/// Takes a figure, a cell, and perhaps the way that it would face there.
fn has_footing(vm: &Vm, args: Args, least: Footing) -> mlua::Result<Returned> {
    let (mut mover, at) = (Mover::new(vm, args.entity(1)?), args.entity(2)?);
    if args.at(3).shape() == Shape::Text {
        let (word, topology) = (args.get::<String>(3)?, vm.state().board.layout.topology);
        topology.side_named(&word).map_err(fail)?;
        mover.body = vm.read(|world| world.def(mover.id).body(topology, &Data::text(&word)));
    }
    let Part::Cell(cell) = vm.state()[at].part else {
        return fits(vm, args);
    };
    let holds = if mover.is_plain() { mover.has_room(cell) } else { mover.footing(cell)? >= least };
    if holds { Ok(Returned::flag(true)) } else { no(vm, || mover.why_not(cell)) }
}

#[inline]
pub(super) fn cells_of(vm: &Vm, id: EntityId) -> Cells {
    vm.read(|world| world.cells_of(id))
}

pub(super) fn send_cells(vm: &Vm, cells: impl IntoIterator<Item = CellIx>) -> Returned {
    let state = vm.state();
    vm.host.send_entities(cells.into_iter().map(|cell| state.cell_entity(cell)))
}

/// One pair of cells is next to free, but a tile may have thousands.
#[inline]
pub(super) fn cost_of_pairs(own: usize, theirs: usize) -> usize {
    1 + COST_PER_PAIR * (own.max(1) * theirs.max(1) - 1)
}

/// Charges in advance for work on every pair of one of `own` cells and a cell of one of the others.
#[inline]
pub(super) fn charge_for_pairs(vm: &Vm, own: usize, others: &[EntityId]) -> mlua::Result<()> {
    let state = vm.state();
    let cells = |id: EntityId| if state.cell_of(id).is_some() { 1 } else { state.cells_under(id).len() };
    others.iter().try_for_each(|&other| vm.spend(cost_of_pairs(own, cells(other))))
}
