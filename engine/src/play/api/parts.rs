//! Making and removing parts of the board in play. `tiles.lua` builds `lay_tile` and `add_edge` on these.

use std::rc::Rc;

use super::Natives;
use super::sight::heading;
use crate::lua::fail;
use crate::model::board::{Cell, Edge, Join, MAX_SIDE};
use crate::model::{Data, EntityId, Name, Part, Stamp, State};
use crate::play::{Vm, lay_out, record, setup};
use crate::rules::Def;

/// Changing a layout costs about this many instructions for each cell that it has.
const COST_PER_CELL: usize = 20;

pub(super) fn install(natives: &Natives) -> mlua::Result<()> {
    natives.add("add_tile", |vm, def: String| {
        let def = part_def(vm, &def, &vm.book.names.tile)?;
        let is_first = vm.state().find(&def.id).is_none();
        let id = setup::make(vm, def, is_first.then_some(&def.id))?;
        add_part(vm, id, EntityId::GAME, |state| {
            let name = state[id].id.to_string();
            Part::Tile(Rc::make_mut(&mut state.board).add_tile(id, name))
        })
    })?;
    natives.add("add_area", |vm, (def, tile, column, row, half): (String, EntityId, i64, i64, Option<String>)| {
        let (def, half) = (part_def(vm, &def, &vm.book.names.cell)?, half.as_deref().map(heading).transpose()?);
        let (x, y) = (column.saturating_sub(1), row.saturating_sub(1));
        let Part::Tile(ix) = vm.state()[tile].part else { return Err(fail("an area must be on a tile")) };
        let name = vm.state().board.layout.vacancy((x, y), half).map_err(fail)?;
        let id = vm.write()?.create(def, Some(name.as_str().into())).map_err(fail)?;
        let cell = Cell { x: x as i32, y: y as i32, tile: ix, half };
        add_part(vm, id, tile, |state| Part::Cell(Rc::make_mut(&mut state.board).add_area(id, cell, name)))
    })?;
    natives.add("lay_stock", |vm, (def, column, row, turns): (String, i64, i64, Option<i64>)| {
        let def = part_def(vm, &def, &vm.book.names.tile)?;
        let index = |n: i64| n.saturating_sub(1).clamp(-1, MAX_SIDE as i64) as i32;
        vm.spend(COST_PER_CELL * vm.state().board.cells.len())?;
        lay_out::lay_stock(vm, def, ((index(column), index(row)), turns.unwrap_or(0)))
    })?;
    natives.add("add_edge", |vm, (def, a, b): (String, EntityId, EntityId)| {
        let (def, names) = (part_def(vm, &def, &vm.book.names.edge)?, &vm.book.names);
        let cell = |id| vm.state().cell_of(id).ok_or_else(|| fail(format!("`{}` is not on a cell", vm.state()[id].id)));
        let kinds = [(&names.link, Join::Link), (&names.door, Join::Door)];
        let join = kinds.iter().find(|(kind, _)| def.is(kind)).map_or(Join::Border, |(_, join)| *join);
        let edge = Edge { ends: [cell(a)?, cell(b)?], join };
        if let Some(why) = vm.state().board.layout.objection(edge) {
            return Err(fail(why));
        }
        let name = vm.state().board.layout.edge_name(edge);
        let id = vm.write()?.create(def, Some(name.into())).map_err(fail)?;
        add_part(vm, id, EntityId::GAME, |state| {
            state.set(&vm.book, id, &names.sides, Data::entities(edge.ends.map(|end| state.cell_entity(end))));
            Part::Edge(Rc::make_mut(&mut state.board).add_edge(id, edge))
        })
    })
}

fn part_def<'a>(vm: &'a Vm, id: &str, kind: &Name) -> mlua::Result<&'a Def> {
    let def = vm.book.def_named(id).map_err(fail)?;
    if def.is(kind) { Ok(def) } else { Err(fail(format!("`{id}` is not of the kind `{kind}`"))) }
}

fn add_part(vm: &Vm, id: EntityId, holder: EntityId, add: impl FnOnce(&mut State) -> Part) -> mlua::Result<EntityId> {
    vm.spend(COST_PER_CELL * vm.state().board.cells.len())?;
    record::moved(vm, id, Some(holder), false)?;
    let mut state = vm.write()?;
    state.edit(id).part = add(&mut state);
    state.ground_stamp = Stamp::default();
    state.relocate(&vm.book, id, Some(holder), None).map_err(fail)?;
    Ok(id)
}

/// Destroys a tile with the edges that end on it, or an edge, or a corner.
pub(super) fn remove(vm: &Vm, id: EntityId) -> mlua::Result<()> {
    vm.spend(COST_PER_CELL * vm.state().board.cells.len())?;
    let mut state = vm.write()?;
    let mut board = (*state.board).clone();
    let edges = match state[id].part {
        Part::Tile(tile) => board.layout.edges_of_tile(tile),
        _ => &[],
    };
    edges.iter().map(|&edge| board.edges[edge as usize]).chain([id]).for_each(|part| state.destroy(&vm.book, part));
    board.drop_parts(|part| state[part].gone);
    board.parts().for_each(|(id, part)| state.edit(id).part = part);
    (state.board, state.play_stamp, state.ground_stamp) = (Rc::new(board), Stamp::default(), Stamp::default());
    Ok(())
}
