//! Laying out a scenario: its board, its pieces and its piles.

use std::rc::Rc;

use super::run::Halt;
use super::setup::{initialise, make};
use super::{Vm, checks, counts};
use crate::fault::{Complaint, Origin, suggest};
use crate::lua::fail;
use crate::model::board::{Board, Layout};
use crate::model::{Data, EntityId, Name, Part, Stamp, State};
use crate::rules::{Fields, Plan, Type};

/// Makes the entity that holds a scenario's or a campaign's fields, as that field of `game`.
pub(super) fn name_plan(vm: &Vm, plan: &Plan, field: &Name) -> mlua::Result<EntityId> {
    let id = make(vm, vm.book.def(plan.def.as_ref().unwrap_or(field)), None)?;
    let mut state = vm.write()?;
    state.set(&vm.book, EntityId::GAME, field, Data::Entity(id));
    state.hooks_stamp = Stamp::default();
    state.relocate(&vm.book, id, Some(EntityId::GAME), None).map_err(fail)?;
    Ok(id)
}

/// Clears the board and lays out one of the campaign's scenarios.
pub(super) fn lay_out(vm: &Vm, id: &str) -> mlua::Result<()> {
    let plans = || vm.book.plans.iter().filter(|plan| !plan.is_campaign);
    let plan = plans().find(|plan| plan.def.as_ref().is_some_and(|def| def.as_str() == id)).ok_or_else(|| {
        fail(format!("this game has no scenario `{id}`{}", suggest(id, plans().filter_map(|plan| plan.def.as_ref()))))
    })?;
    let old = vm.read(|world| world.scenario());
    let mut state = vm.write()?;
    for member in state.party.clone() {
        if !state.cells_of(member).is_empty() {
            state.relocate(&vm.book, member, Some(EntityId::GAME), None).map_err(fail)?;
        }
    }
    let board = std::mem::take(&mut state.board);
    board
        .tiles
        .iter()
        .chain(&board.edges)
        .chain(&board.corners)
        .chain(&old)
        .for_each(|&part| state.destroy(&vm.book, part));
    drop(state);
    lay_out_plan(vm, plan)
}

/// Stores written fields, turning the names of squares, tiles and pieces into entities.
fn write_fields(vm: &Vm, id: EntityId, fields: &[(Name, Data)]) -> mlua::Result<()> {
    fn resolve(state: &State, data: &Data) -> Data {
        match data {
            Data::Text(name) => state.find(name).map_or(Data::Nil, Data::Entity),
            Data::List(items) => Data::List(items.iter().map(|item| resolve(state, item)).collect()),
            other => other.clone(),
        }
    }
    let mut state = vm.write()?;
    let def = vm.book.def(&state[id].def);
    for (field, data) in fields {
        let names_entities = def.slots.get(field).is_some_and(|slot| matches!(slot.ty.element(), Type::Entity(_)));
        let data = if names_entities { resolve(&state, data) } else { data.clone() };
        state.set(&vm.book, id, field, data);
    }
    Ok(())
}

fn lay_out_board(vm: &Vm, plan: &Plan) -> mlua::Result<Rc<Board>> {
    let (book, names, layout) = (&vm.book, &vm.book.names, &plan.layout);
    let mut state = vm.write()?;
    let mut add = |kind: &Name, id: String, part: Part, holder: EntityId| {
        let made = state.create(book.def(kind), Some(id.into()))?;
        state.edit(made).part = part;
        state.relocate(book, made, Some(holder), None).map(|()| made)
    };
    let mut board = Board { layout: layout.clone(), ..Board::default() };
    for ((mark, tile), ix) in layout.tiles.iter().zip(&plan.tiles).zip(0..) {
        board.tiles.push(add(&tile.def, mark.clone(), Part::Tile(ix), EntityId::GAME).map_err(fail)?);
    }
    for (cell, ix) in plan.cells.iter().zip(0..) {
        let tile = board.tiles[layout.cell(ix).tile as usize];
        board.cells.push(add(&cell.def, layout.cell_name(ix), Part::Cell(ix), tile).map_err(fail)?);
    }
    for ((&edge, own), ix) in layout.edges.iter().zip(&plan.edges).zip(0..) {
        board.edges.push(add(&own.def, layout.edge_name(edge), Part::Edge(ix), EntityId::GAME).map_err(fail)?);
    }
    for (&corner, ix) in layout.corners.iter().zip(0..) {
        let name = Layout::corner_name(corner);
        board.corners.push(add(&names.corner, name, Part::Corner(ix), EntityId::GAME).map_err(fail)?);
    }
    for (&corner, &id) in layout.corners.iter().zip(&board.corners) {
        let around = layout.around(corner).into_iter().map(|cell| board.cells[cell as usize]);
        state.set(book, id, &names.sides, Data::entities(around));
    }
    for (edge, &id) in layout.edges.iter().zip(&board.edges) {
        state.set(book, id, &names.sides, Data::entities(edge.ends.map(|end| board.cells[end as usize])));
    }
    (state.board, state.play_stamp) = (Rc::new(board), Stamp::default());
    Ok(state.board.clone())
}

pub(super) fn lay_out_plan(vm: &Vm, plan: &Plan) -> mlua::Result<()> {
    let scenario = name_plan(vm, plan, &vm.book.names.scenario)?;
    let board = lay_out_board(vm, plan)?;
    let blame = |origin: &Origin, why: Complaint| vm.halt(Halt::Fault(origin.fault(why)));
    let made = plan.pieces.iter().map(|piece| {
        make(vm, vm.book.def(&piece.def), piece.id.as_deref())
            .map_err(|error| blame(&piece.origin, vm.host.fault(&error).complaint()))
    });
    let pieces = made.collect::<mlua::Result<Vec<EntityId>>>()?;
    for (piece, &id) in plan.pieces.iter().zip(&pieces) {
        let holder = vm.state().find(&piece.at);
        write_fields(vm, id, &piece.fields)?;
        counts::count(vm, &piece.def);
        vm.write()?.relocate(&vm.book, id, holder, None).map_err(|why| blame(&piece.origin, why.into()))?;
    }
    let parts = || board.tiles.iter().chain(&board.cells).chain(&board.edges);
    for (&id, own) in parts().zip(plan.tiles.iter().chain(&plan.cells).chain(&plan.edges)) {
        write_fields(vm, id, &own.fields)?;
    }
    let slots = vm.book.def(&vm.state()[scenario].def).slots.iter();
    let places = slots.filter(|(_, slot)| matches!(slot.ty.element(), Type::Entity(_)));
    write_fields(vm, scenario, &places.map(|(field, slot)| (field.clone(), slot.data.clone())).collect::<Fields>())?;
    parts().chain(&board.corners).chain(&pieces).try_for_each(|&id| initialise(vm, id))?;
    fill_piles(vm, plan)?;
    let mut faults = checks::run(vm, plan, true)?.into_iter();
    let Some(mut first) = faults.next() else { return Ok(()) };
    first.notes.extend(faults.map(|fault| fault.to_string()));
    Err(vm.halt(Halt::Fault(first)))
}

/// Deals the scenario's cards, and every card that names a `deck` and is not listed there.
fn fill_piles(vm: &Vm, plan: &Plan) -> mlua::Result<()> {
    let names = &vm.book.names;
    let listed =
        plan.piles.iter().flat_map(|(pile, cards)| cards.iter().map(|(card, count)| (pile.as_str(), card, *count)));
    let joining = vm.book.defs.iter().filter_map(|def| {
        let copies = def.data(&names.copies).as_int().unwrap_or(i64::from(def.add_on));
        let unlisted = || listed.clone().all(|(_, card, _)| *card != def.id);
        let wanted = copies > 0 && (def.scope.is_none() || def.scope == plan.def) && unlisted();
        let pile = def.data(&names.deck).as_text().filter(|_| wanted)?;
        // In a campaign, some copies may be left from an earlier scenario.
        let left = vm.read(|world| world.state.present().filter(|&id| world.state[id].def == def.id).count());
        Some((pile, &def.id, (copies as usize).saturating_sub(left)))
    });
    for (pile, card, count) in listed.clone().chain(joining) {
        let pile = vm.state().find(pile);
        for _ in 0..count {
            let id = make(vm, vm.book.def(card), None)?;
            vm.write()?.relocate(&vm.book, id, pile, Some(usize::MAX)).map_err(fail)?;
            initialise(vm, id)?;
        }
    }
    Ok(())
}
