//! Sight, distance and paths. Wherever a cell is wanted, anything that stands on one will do.

use mlua::{LuaString, Value};

use super::{Natives, no_settings, optional_sort, refuse_spare, sort, unknown_setting, verdict};
use crate::fault::suggest;
use crate::lua::{Args, Plain, Raw, Returned, Shape, fail};
use crate::model::board::{CellIx, Cells, Heading, Passage, Search, Step};
use crate::model::{EntityId, Part};
use crate::play::world::Links;
use crate::play::{Vm, Way, World};

/// In Lua instructions.
const COST_PER_PAIR: usize = 20;
const COST_PER_SEARCH: usize = 40;
const WAY_KEYS: [&str; 5] = ["mover", "avoid", "doors", "links", "limit"];

pub(super) fn install(natives: &Natives) -> mlua::Result<()> {
    sight(natives).and_then(|()| steps(natives)).and_then(|()| paths(natives)).and_then(|()| places(natives))
}

fn sight(natives: &Natives) -> mlua::Result<()> {
    natives.add_raw("sees", sees)?;
    natives.add_raw("visible", |vm, args| {
        no_settings(args, 3)?;
        let (from, sort) = (args.entity(1)?, sort(vm, args, 2)?);
        let (own, all) = vm.read(|world| (world.state.cells_of(from), vm.memo.all(world, sort)));
        charge_for_pairs(vm, own.len(), &all)?;
        Ok(vm.read(|world| vm.host.send_entities(all.iter().copied().filter(|&id| world.any_sees(&own, id)))))
    })?;
    natives.add("ray", |vm, (from, word, spare): (EntityId, String, Value)| {
        refuse_spare(vm, &spare)?;
        let heading = heading(&word)?;
        Ok(vm.read(|world| {
            let ray = |from| world.state.board.layout.ray(from, heading, |edge| world.is_clear(edge));
            let cells = world.state.cell_of(from).into_iter().flat_map(ray);
            cells.map(|cell| world.state.cell_entity(cell)).collect::<Vec<_>>()
        }))
    })?;
    natives.add("heading", |vm, (from, to, spare): (EntityId, EntityId, Value)| {
        refuse_spare(vm, &spare)?;
        let state = vm.state();
        let ends = state.cells_of(from).first().copied().zip(state.cells_of(to).first().copied());
        Ok(ends.and_then(|(from, to)| state.board.layout.heading(from, to)).map(Heading::word))
    })
}

fn sees(vm: &Vm, args: Args) -> mlua::Result<Returned> {
    no_settings(args, 3).and(no_settings(args, 4))?;
    let (from, to) = (args.entity(1)?, args.entity(2)?);
    let blockers = if args.at(3).is_nil() { Vec::new() } else { args.entities(3)? };
    let (own, theirs) = (vm.state().cells_of(from), vm.state().cells_of(to));
    vm.spend(cost_of_pairs(own.len(), theirs.len()))?;
    charge_for_pairs(vm, own.len(), &blockers)?;
    let opaque = vm.read(|world| world.all_cells(&blockers));
    let holds = vm.read(|world| {
        let is_clear = |a, b| world.sees(a, b) && (opaque.is_empty() || world.blocker(a, b, &opaque).is_none());
        own.iter().any(|&a| theirs.iter().any(|&b| is_clear(a, b)))
    });
    verdict(vm, holds, |world| match (own.first(), theirs.first()) {
        (Some(&a), Some(&b)) => world.blocker(a, b, &opaque).map(|what| format!("no line of sight: {what}")),
        (None, _) => Some(format!("{} is not on the board", world.label(from))),
        (_, None) => Some(format!("{} is not on the board", world.label(to))),
    })
}

pub(super) fn heading(word: &str) -> mlua::Result<Heading> {
    let known = Heading::ALL.iter().map(|(word, _)| word);
    Heading::named(word).ok_or_else(|| fail(format!("`{word}` is not a compass point{}", suggest(word, known))))
}

fn steps(natives: &Natives) -> mlua::Result<()> {
    natives.add_raw("touches", |vm, args| {
        no_settings(args, 3)?;
        let (from, to) = (args.entity(1)?, args.entity(2)?);
        let (own, theirs) = (vm.state().cells_of(from), vm.state().cells_of(to));
        vm.spend(cost_of_pairs(own.len(), theirs.len()))?;
        verdict(vm, vm.read(|world| world.touches(&own, &theirs)), |world| {
            let (layout, cells) = (&world.state.board.layout, world.state.cell_of(from).zip(world.state.cell_of(to)));
            let is_beside = |&(a, b): &(CellIx, CellIx)| {
                layout.cell(a).x.abs_diff(layout.cell(b).x).max(layout.cell(a).y.abs_diff(layout.cell(b).y)) == 1
            };
            Some(match cells.filter(is_beside).and_then(|(a, b)| world.blocker(a, b, &[])) {
                Some(blocker) => format!("{blocker} is in the way"),
                None => format!("{} is not one step from {}", world.label(to), world.label(from)),
            })
        })
    })?;
    natives.add_raw("adjacent", |vm, args| {
        let (from, way) = (args.entity(1)?, way(vm, args, 2)?);
        let own = vm.state().cells_of(from);
        vm.spend(cost_of_pairs(own.len(), own.len()))?;
        Ok(send_cells(vm, vm.read(|world| world.adjacent(&own, &way))))
    })?;
    natives.add_raw("linked", |vm, args| {
        let (from, way) = (args.entity(1)?, way(vm, args, 2)?);
        let tiles = vm.read(|world| world.linked(from, &way));
        vm.spend(tiles.len() * tiles.len())?;
        Ok(vm.host.send_entities(tiles))
    })
}

fn paths(natives: &Natives) -> mlua::Result<()> {
    natives.add_raw("distance", |vm, args| {
        let (from, to) = (args.entity(1)?, args.entity(2)?);
        let distance = search(vm, from, way(vm, args, 3)?, |search, passage, starts| {
            let (World { state, .. }, way) = passage;
            let goals = Some(state.cells_of(to)).filter(|goals| !goals.is_empty())?;
            search.spread(&state.board.layout, passage, starts, &goals, way.limit.unwrap_or(u32::MAX))
        })?;
        Ok(Returned::One(count(distance)))
    })?;
    natives.add_raw("path", |vm, args| {
        let (from, to) = (args.entity(1)?, args.entity(2)?);
        charge_for_starts(vm, from)?;
        let route = search(vm, from, way(vm, args, 3)?, |search, passage, starts| {
            let (World { state, .. }, way) = passage;
            let (goals, limit) = (state.cells_of(to), way.limit.unwrap_or(u32::MAX));
            let routes =
                starts.iter().filter_map(|&start| search.route(&state.board.layout, passage, start, &goals, limit));
            routes.min_by_key(Vec::len)
        })?;
        Ok(route.map_or(Returned::One(Plain::NIL), |route| send_cells(vm, route)))
    })?;
    natives.add_raw("toward", |vm, args| {
        let (from, to) = (args.entity(1)?, args.entity(2)?);
        charge_for_starts(vm, from)?;
        let steps = search(vm, from, way(vm, args, 3)?, |search, passage, starts| {
            let (World { state, .. }, way) = passage;
            let (layout, goals, limit) = (&state.board.layout, state.cells_of(to), way.limit.unwrap_or(u32::MAX));
            let first_steps = |&start: &CellIx| {
                let distance = search.spread_back(layout, passage, start, &goals, limit)?;
                Some((distance, search.steps_back(layout, passage, start)))
            };
            let (_, mut steps) = starts.iter().filter_map(first_steps).min_by_key(|(distance, _)| *distance)?;
            steps.retain(|&cell| passage.enters(cell));
            Some(steps)
        })?;
        Ok(send_cells(vm, steps.unwrap_or_default()))
    })?;
    natives.add_raw("nearest", |vm, args| {
        no_settings(args, 2)?;
        let (from, among) = (args.entity(1)?, args.entities(2)?);
        charge_for_pairs(vm, 1, &among)?;
        let found = search(vm, from, way(vm, args, 3)?, |search, passage, starts| {
            let (World { state, .. }, way) = passage;
            let goals = passage.0.all_cells(&among);
            let limit = if goals.is_empty() { 0 } else { way.limit.unwrap_or(u32::MAX) };
            let distance = search.spread(&state.board.layout, passage, starts, &goals, limit)?;
            let ties = |id: &EntityId| state.cells_of(*id).iter().any(|&cell| search.distance(cell) == Some(distance));
            Some((among.iter().copied().filter(ties).collect::<Vec<_>>(), distance))
        })?;
        let (ties, distance) = found.unzip();
        Ok(vm.host.send_entities_and(ties.unwrap_or_default(), count(distance)))
    })?;
    natives.add_raw("effort", |vm, args| {
        no_settings(args, 2)?;
        let (from, goals) = (args.entity(1)?, args.entities(2)?);
        charge_for_pairs(vm, 1, &goals)?;
        let found = search(vm, from, way(vm, args, 3)?, |search, passage, starts| {
            let (world, state) = (passage.0, passage.0.state);
            let closed = |step: &Step| step.edges.iter().filter(|&&edge| !world.is_open(edge)).count() as u32;
            let (cost, cell) =
                search.cheapest(&state.board.layout, passage, starts, &world.all_cells(&goals), closed)?;
            Some((cost, goals.iter().copied().find(|&id| state.cells_of(id).contains(&cell))))
        })?;
        let (cost, goal) = found.unzip();
        Ok(Returned::Two(count(cost), Plain::maybe(goal.flatten())))
    })?;
    natives.add_raw("reach", |vm, args| {
        let (from, steps) = (args.entity(1)?, args.get::<u32>(2)?);
        let cells = search(vm, from, way(vm, args, 3)?, |search, passage, starts| {
            search.spread(
                &passage.0.state.board.layout,
                passage,
                starts,
                &[],
                passage.1.limit.map_or(steps, |limit| limit.min(steps)),
            );
            Some(search.reached().to_vec())
        })?;
        Ok(send_cells(vm, cells.unwrap_or_default()))
    })
}

fn places(natives: &Natives) -> mlua::Result<()> {
    natives.add_raw("fits", |vm, args| {
        no_settings(args, 3)?;
        let holder = args.entity(2)?;
        let (size, except) = if args.at(1).shape() == Shape::Text {
            let def = vm.book.def_named(&args.get::<LuaString>(1)?.to_str()?).map_err(fail)?;
            (def.data(&vm.book.names.size).as_int().unwrap_or(0), None)
        } else {
            let id = args.at(1).entity().map_or_else(|| args.at(1).get(), Ok)?;
            (vm.read(|world| world.size(id)), Some(id))
        };
        let fits = vm.read(|world| world.has_room(holder, size, except));
        verdict(vm, fits, |world| Some(format!("there is no room in {}", world.label(holder))))
    })?;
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
        Ok(match state.cells_of(at).first().map(|&cell| state.board.layout.cell(cell)) {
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
        let cells = vm.state().cells_of(at);
        vm.spend(cells.len())?;
        Ok(send_cells(vm, cells))
    })?;
    natives.add_raw("occupants", |vm, args| {
        no_settings(args, 3)?;
        let (at, sort) = (args.entity(1)?, sort(vm, args, 2)?);
        let (own, all) = vm.read(|world| (world.state.cells_of(at), vm.memo.all(world, sort)));
        charge_for_pairs(vm, own.len(), &all)?;
        let state = vm.state();
        let shares = |&id: &EntityId| state.cells_of(id).iter().any(|cell| own.contains(cell));
        Ok(vm.host.send_entities(all.iter().copied().filter(shares)))
    })
}

fn count(steps: Option<u32>) -> Plain {
    steps.map_or(Plain::NIL, |steps| Plain::integer(steps.into()))
}

fn send_cells(vm: &Vm, cells: impl IntoIterator<Item = CellIx>) -> Returned {
    let state = vm.state();
    vm.host.send_entities(cells.into_iter().map(|cell| state.cell_entity(cell)))
}

impl World<'_> {
    fn all_cells(self, things: &[EntityId]) -> Cells {
        things.iter().flat_map(|&id| self.state.cells_of(id)).collect()
    }
}

/// One pair of cells is next to free, but a tile may have thousands.
#[inline]
fn cost_of_pairs(own: usize, theirs: usize) -> usize {
    1 + COST_PER_PAIR * (own.max(1) * theirs.max(1) - 1)
}

/// Charges in advance for work on every pair of one of `own` cells and a cell of one of the others.
#[inline]
fn charge_for_pairs(vm: &Vm, own: usize, others: &[EntityId]) -> mlua::Result<()> {
    let state = vm.state();
    let cells = |id: EntityId| if state.cell_of(id).is_some() { 1 } else { state.cells_of(id).len() };
    others.iter().try_for_each(|&other| vm.spend(cost_of_pairs(own, cells(other))))
}

/// Charges in advance for a search from each further cell that something is in.
fn charge_for_starts(vm: &Vm, from: EntityId) -> mlua::Result<()> {
    let state = vm.state();
    vm.spend(COST_PER_PAIR * state.cells_of(from).len().saturating_sub(1) * state.board.cells.len())
}

/// The terms of a search, from a table of settings that may be left out.
#[inline]
fn way(vm: &Vm, args: Args, place: i32) -> mlua::Result<Way> {
    let mut way = Way::default();
    if !args.at(place).is_nil() {
        args.table(place)?.thawed(|settings| settings.for_each(|key, value| read_setting(vm, &mut way, key, value)))?;
        way.avoid_cells.sort_unstable();
        way.avoid_edges.sort_unstable();
    }
    Ok(way)
}

fn read_setting(vm: &Vm, way: &mut Way, key: Raw, value: Raw) -> mlua::Result<()> {
    match key.bytes(|key| WAY_KEYS.into_iter().find(|known| known.as_bytes() == key)).flatten() {
        Some("mover") => way.mover = Some(value.entity().map_or_else(|| value.get(), Ok)?),
        Some("doors") => way.closed_doors = value.is_true(),
        Some("links") if value.shape() == Shape::Bool => {
            way.links = if value.is_true() { Links::Too } else { Links::No }
        }
        Some("links") if value.bytes(|word| word == b"only") == Some(true) => way.links = Links::Only,
        Some("links") => return Err(fail("`links` must be true, false or \"only\"")),
        Some("limit") => {
            way.limit = Some(value.integer().and_then(|n| n.try_into().ok()).map_or_else(|| value.get(), Ok)?);
        }
        Some(_) => {
            let avoided = value.entities()?;
            charge_for_pairs(vm, 1, &avoided)?;
            for id in avoided {
                match vm.state()[id].part {
                    Part::Edge(edge) => way.avoid_edges.push(edge),
                    _ => way.avoid_cells.extend(vm.state().cells_of(id)),
                }
            }
        }
        None => return Err(unknown_setting(&key.get::<LuaString>()?.to_string_lossy(), &WAY_KEYS)),
    }
    Ok(())
}

/// Runs a search from an entity's cells. Off the board, the answer is `None`.
fn search<T>(
    vm: &Vm,
    from: EntityId,
    way: Way,
    work: impl FnOnce(&mut Search, &(World, &Way), &[CellIx]) -> Option<T>,
) -> mlua::Result<Option<T>> {
    let (mut search, starts) = (vm.search.borrow_mut(), vm.state().cells_of(from));
    let found = if starts.is_empty() { None } else { vm.read(|world| work(&mut search, &(world, &way), &starts)) };
    vm.spend(COST_PER_SEARCH + search.take_work())?;
    Ok(found)
}
