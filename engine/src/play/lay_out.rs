//! Laying out a scenario: its board, its pieces and its piles.

use std::rc::Rc;

use super::run::Halt;
use super::setup::{initialise, make};
use super::{Vm, checks, counts, record};
use crate::fault::{Complaint, Origin, suggest};
use crate::lua::fail;
use crate::model::board::{Board, Layout, Place, parse_square};
use crate::model::{Data, EntityId, Name, Part, Stamp, State};
use crate::rules::{Def, Fields, Plan, Type};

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
        if !state.cells_under(member).is_empty() {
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

/// Makes the entities for the parts of a layout that come after those that the board has. `plan` has just those.
/// Returns the new tiles, cells, edges and corners, in that order.
fn make_parts(vm: &Vm, layout: Rc<Layout>, plan: &Plan) -> mlua::Result<Vec<EntityId>> {
    let (book, names) = (&vm.book, &vm.book.names);
    let mut state = vm.write()?;
    let (mut board, first) = (Board { layout: layout.clone(), ..Board::clone(&state.board) }, state.entities.len());
    let mut add = |kind: &Name, id: String, part: Part, holder: EntityId, sides: &[EntityId]| {
        let made = state.create(book.def(kind), Some(id.into())).map_err(fail)?;
        state.edit(made).part = part;
        if !sides.is_empty() {
            state.set(book, made, &names.sides, Data::entities(sides.iter().copied()));
        }
        state.relocate(book, made, Some(holder), None).map(|()| made).map_err(fail)
    };
    for (tile, ix) in plan.tiles.iter().zip(board.tiles.len() as u32..) {
        board.tiles.push(add(&tile.def, layout.tiles[ix as usize].clone(), Part::Tile(ix), EntityId::GAME, &[])?);
    }
    for (cell, ix) in plan.cells.iter().zip(board.cells.len() as u32..) {
        let tile = board.tiles[layout.cell(ix).tile as usize];
        board.cells.push(add(&cell.def, layout.cell_name(ix), Part::Cell(ix), tile, &[])?);
    }
    for (own, ix) in plan.edges.iter().zip(board.edges.len() as u32..) {
        let edge = layout.edges[ix as usize];
        let sides = edge.ends.map(|end| board.cells[end as usize]);
        board.edges.push(add(&own.def, layout.edge_name(edge), Part::Edge(ix), EntityId::GAME, &sides)?);
    }
    for (&corner, ix) in layout.corners.iter().zip(0..).skip(board.corners.len()) {
        let around: Vec<EntityId> = layout.around(corner).into_iter().map(|cell| board.cells[cell as usize]).collect();
        board.corners.push(add(&names.corner, Layout::corner_name(corner), Part::Corner(ix), EntityId::GAME, &around)?);
    }
    (state.board, state.play_stamp, state.ground_stamp) = (Rc::new(board), Stamp::default(), Stamp::default());
    Ok(state.ids().skip(first).collect())
}

/// Makes the new parts of a layout and the pieces on them. Returns them all, with no `init` run yet.
fn furnish(vm: &Vm, layout: Rc<Layout>, plan: &Plan) -> mlua::Result<Vec<EntityId>> {
    let parts = make_parts(vm, layout, plan)?;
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
    for (&id, own) in parts.iter().zip(plan.tiles.iter().chain(&plan.cells).chain(&plan.edges)) {
        write_fields(vm, id, &own.fields)?;
    }
    Ok([parts, pieces].concat())
}

/// Adds a stock tile to the board in play. Returns the tile, and then all else that is new, with no `init` run yet.
pub(super) fn lay_stock(vm: &Vm, def: &Def, placing: (Place, i64)) -> mlua::Result<Vec<EntityId>> {
    let (mut layout, mut plan) = (Layout::clone(&vm.state().board.layout), Plan::default());
    let before = [layout.tiles.len(), layout.cells.len(), layout.edges.len()];
    let numbered = (2..).map(|number| format!("{}-{number}", def.id));
    let mut names = std::iter::once(def.id.to_string()).chain(numbered);
    let name = names.find(|name| vm.state().find(name).is_none() && parse_square(name).is_none()).unwrap_or_default();
    let laid = vm.book.lay_stock(def, name, placing, &mut layout, &mut plan);
    laid.map_err(|why| fail(format!("`{}` cannot be laid there: {why}", def.id)))?;
    layout.join_exits(before[0] as u32);
    vm.book.plan_the_rest(&mut plan, &layout, before);
    let made = furnish(vm, Rc::new(layout), &plan)?;
    record::moved(vm, made[0], Some(EntityId::GAME), false)?;
    Ok(made)
}

pub(super) fn lay_out_plan(vm: &Vm, plan: &Plan) -> mlua::Result<()> {
    let scenario = name_plan(vm, plan, &vm.book.names.scenario)?;
    let made = furnish(vm, plan.layout.clone(), plan)?;
    let slots = vm.book.def(&vm.state()[scenario].def).slots.iter();
    let places = slots.filter(|(_, slot)| matches!(slot.ty.element(), Type::Entity(_)));
    write_fields(vm, scenario, &places.map(|(field, slot)| (field.clone(), slot.data.clone())).collect::<Fields>())?;
    made.into_iter().try_for_each(|id| initialise(vm, id))?;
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
