//! Steps, distances and routes.

use smallvec::SmallVec;

use super::places::{COST_PER_PAIR, cells_of, charge_for_pairs, cost_of_pairs, send_cells};
use super::way::way;
use super::{Natives, no_settings, verdict};
use crate::lua::{Args, Plain, Returned};
use crate::model::board::{CellIx, Cells, Cost, Passage, Search};
use crate::model::{Data, EntityId};
use crate::play::ground::Distances;
use crate::play::{Measure, Vm, Walker, Way};

/// In Lua instructions.
const COST_PER_SEARCH: usize = 40;

pub(super) fn install(natives: &Natives) -> mlua::Result<()> {
    steps(natives)?;
    distances(natives)?;
    routes(natives)?;
    natives.add_raw("costs_from", |vm, args| table_of_costs(vm, args, false))?;
    natives.add_raw("costs_to", |vm, args| table_of_costs(vm, args, true))
}

fn steps(natives: &Natives) -> mlua::Result<()> {
    natives.add_raw("touches", |vm, args| {
        no_settings(args, 3)?;
        let (from, to) = (args.entity(1)?, args.entity(2)?);
        let (own, theirs) = (cells_of(vm, from), cells_of(vm, to));
        vm.spend(cost_of_pairs(own.len(), theirs.len()))?;
        verdict(vm, vm.read(|world| world.touches(&own, &theirs)), |world| {
            let (layout, cells) = (&world.state.board.layout, world.state.cell_of(from).zip(world.state.cell_of(to)));
            let is_beside = |&(a, b): &(CellIx, CellIx)| match (layout.cell(a).place(), layout.cell(b).place()) {
                (a, b) if layout.topology.has_hexes() => layout.topology.share_a_side(a, b),
                (a, b) => a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) == 1,
            };
            Some(match cells.filter(is_beside).and_then(|(a, b)| world.blocker(a, b, &[])) {
                Some(blocker) => format!("{blocker} is in the way"),
                None => format!("{} is not one step from {}", world.label(to), world.label(from)),
            })
        })
    })?;
    natives.add_raw("adjacent", |vm, args| {
        let (from, way) = (args.entity(1)?, way(vm, args, 2)?);
        let cells = Walker::with(vm, &way, Measure::Range, |walker| {
            let own = walker.starts(from);
            vm.spend(cost_of_pairs(own.len(), own.len())).map(|()| walker.adjacent(&own))
        })?;
        Ok(send_cells(vm, cells?))
    })?;
    natives.add_raw("linked", |vm, args| {
        let (from, way) = (args.entity(1)?, way(vm, args, 2)?);
        let tiles = vm.read(|world| world.linked(from, &way));
        vm.spend(tiles.len() * tiles.len())?;
        Ok(vm.host.send_entities(tiles))
    })
}

fn distances(natives: &Natives) -> mlua::Result<()> {
    natives.add_raw("distance", |vm, args| {
        let (from, to) = (args.entity(1)?, args.entity(2)?);
        if args.at(3).is_nil()
            && let Some(gaps) = tabulated(vm, from, &[to])?
        {
            return Ok(Returned::One(gaps[0].map_or(Plain::NIL, |gap| Plain::integer(gap.into()))));
        }
        let cost = search(vm, &way(vm, args, 3)?, Measure::Range, |search, walker| {
            let goals = Some(walker.ends(to)).filter(|goals| !goals.is_empty())?;
            search.spread(walker, &walker.starts(from), &goals)
        })?;
        Ok(Returned::One(amount(cost)))
    })?;
    natives.add_raw("nearest", |vm, args| {
        no_settings(args, 2)?;
        let (from, among) = (args.entity(1)?, args.entities(2)?);
        charge_for_pairs(vm, 1, &among)?;
        if args.at(3).is_nil()
            && let Some(gaps) = tabulated(vm, from, &among)?
        {
            let least = gaps.iter().flatten().min().copied();
            let ties = among.into_iter().zip(gaps).filter(|&(_, gap)| gap.is_some() && gap == least).map(|(id, _)| id);
            return Ok(vm
                .host
                .send_entities_and(ties.collect(), least.map_or(Plain::NIL, |gap| Plain::integer(gap.into()))));
        }
        let found = search(vm, &way(vm, args, 3)?, Measure::Range, |search, walker| {
            let best = search.spread(walker, &walker.starts(from), &all_ends(walker, &among)?)?;
            let is_nearest = |&cell: &CellIx| search.cost(cell).is_some_and(|cost| cost.ties(best));
            Some((among.iter().copied().filter(|&id| walker.ends(id).iter().any(is_nearest)).collect::<Vec<_>>(), best))
        })?;
        let (ties, cost) = found.unzip();
        Ok(vm.host.send_entities_and(ties.unwrap_or_default(), amount(cost)))
    })?;
    natives.add_raw("effort", |vm, args| {
        no_settings(args, 2)?;
        let (from, goals) = (args.entity(1)?, args.entities(2)?);
        charge_for_pairs(vm, 1, &goals)?;
        let found = search(vm, &way(vm, args, 3)?, Measure::Effort, |search, walker| {
            let ends = all_ends(walker, &goals)?;
            let best = search.spread(walker, &walker.starts(from), &ends)?;
            let first = ends.into_iter().filter(|&cell| search.cost(cell) == Some(best)).min()?;
            Some((best, goals.iter().copied().find(|&id| walker.ends(id).contains(&first))))
        })?;
        let (cost, goal) = found.unzip();
        Ok(Returned::Two(amount(cost), Plain::maybe(goal.flatten())))
    })?;
    natives.add_raw("reach", |vm, args| {
        let (from, most, mut way) = (args.entity(1)?, args.get::<u32>(2)?, way(vm, args, 3)?);
        way.limit = Some(way.limit.map_or(most, |limit| limit.min(most)));
        way.shunned.clear();
        let cells = search(vm, &way, Measure::Range, |search, walker| {
            let starts = walker.starts(from);
            search.spread(walker, &starts, &[]);
            let ends = search.reached().iter().copied().filter(|cell| walker.may_stop(*cell) || starts.contains(cell));
            ends.collect::<Vec<_>>()
        })?;
        Ok(send_cells(vm, cells))
    })
}

fn routes(natives: &Natives) -> mlua::Result<()> {
    natives.add_raw("path", |vm, args| {
        let (from, to) = (args.entity(1)?, args.entity(2)?);
        charge_for_starts(vm, from)?;
        let route = search(vm, &way(vm, args, 3)?, Measure::Cost, |search, walker| {
            let goals = walker.ends(to);
            let routes = walker.starts(from).into_iter().filter_map(|start| search.route(walker, start, &goals));
            routes.min_by_key(|(_, cost)| *cost)
        })?;
        Ok(route.map_or(Returned::One(Plain::NIL), |(route, _)| send_cells(vm, route)))
    })?;
    natives.add_raw("toward", |vm, args| {
        let (from, to) = (args.entity(1)?, args.entity(2)?);
        charge_for_starts(vm, from)?;
        let steps = search(vm, &way(vm, args, 3)?, Measure::Cost, |search, walker| {
            let goals = walker.ends(to);
            let first_steps = |start: CellIx| {
                let cost = search.spread_back(walker, &[start], &goals)?;
                Some((cost, search.steps_back(walker, start)))
            };
            let (_, mut steps) =
                walker.starts(from).into_iter().filter_map(first_steps).min_by_key(|(cost, _)| *cost)?;
            steps.retain(|&cell| walker.enters(cell));
            Some(steps)
        })?;
        Ok(send_cells(vm, steps.unwrap_or_default()))
    })
}

/// On a small board, how many steps each of some things is from another, by a search with no settings. Each search
/// covers the whole board, and is kept until that changes.
#[inline]
fn tabulated(vm: &Vm, from: EntityId, things: &[EntityId]) -> mlua::Result<Option<SmallVec<[Option<u8>; 8]>>> {
    let (ground, starts) = (vm.read(|world| vm.memo.ground(world)), cells_of(vm, from));
    if ground.distances.is_empty() {
        return Ok(None);
    }
    let spread = |start: CellIx| -> Distances {
        let mut search = Search::default();
        // With no settings, no script has a say, and so none can fail.
        let _ = Walker::with(vm, &Way::default(), Measure::Range, |walker| search.spread(walker, &[start], &[]));
        (0..ground.distances.len() as CellIx).map(|cell| search.cost(cell).map(|cost| cost.amount() as u8)).collect()
    };
    let mut gaps = SmallVec::new();
    for ends in things.iter().map(|&thing| cells_of(vm, thing)) {
        vm.spend(starts.len() * ends.len())?;
        let rows = starts.iter().map(|&start| ground.distances[start as usize].get_or_init(|| spread(start)));
        gaps.push(rows.flat_map(|row| ends.iter().filter_map(|&end| row[end as usize])).min());
    }
    vm.spend(COST_PER_SEARCH).map(|()| Some(gaps))
}

/// A list of tables by cell: its cost, and then for each rank how many shunned cells its route enters.
fn table_of_costs(vm: &Vm, args: Args, is_towards: bool) -> mlua::Result<Returned> {
    no_settings(args, 1)?;
    let things = args.at(1).entity().map_or_else(|| args.entities(1), |only| Ok(vec![only]))?;
    charge_for_pairs(vm, 1, &things)?;
    let way = way(vm, args, 2)?;
    let costs: Vec<(CellIx, Cost)> = search(vm, &way, Measure::Cost, |search, walker| {
        if is_towards {
            search.spread_back(walker, &[], &all_ends(walker, &things).unwrap_or_default());
        } else {
            search.spread(walker, &things.iter().flat_map(|&id| walker.starts(id)).collect::<Cells>(), &[]);
        }
        search.reached().iter().filter_map(|&cell| Some((cell, search.cost(cell)?))).collect()
    })?;
    let state = vm.state();
    let table = |of: &dyn Fn(Cost) -> u32| {
        let entry =
            |&(cell, cost): &(CellIx, Cost)| (Data::Entity(state.cell_entity(cell)), Data::Int(of(cost).into()));
        Data::Map(costs.iter().map(entry).collect())
    };
    let ranks = (0..way.shunned.len()).map(|rank| table(&|cost| cost.shunned(rank)));
    Ok(vm.host.send(&Data::List([table(&Cost::amount)].into_iter().chain(ranks).collect())))
}

fn amount(cost: Option<Cost>) -> Plain {
    cost.map_or(Plain::NIL, |cost| Plain::integer(cost.amount().into()))
}

/// Where a route to any of some things may end, if anywhere.
fn all_ends(walker: &Walker, things: &[EntityId]) -> Option<Cells> {
    Some(things.iter().flat_map(|&id| walker.ends(id)).collect::<Cells>()).filter(|ends| !ends.is_empty())
}

/// Charges in advance for a search from each further cell that something is in.
fn charge_for_starts(vm: &Vm, from: EntityId) -> mlua::Result<()> {
    vm.spend(COST_PER_PAIR * cells_of(vm, from).len().saturating_sub(1) * vm.state().board.cells.len())
}

#[inline]
pub(super) fn search<T>(
    vm: &Vm,
    way: &Way,
    measure: Measure,
    work: impl FnOnce(&mut Search, &Walker) -> T,
) -> mlua::Result<T> {
    // A script that says what a step costs may search too, so the memory is taken and not borrowed.
    let mut search = vm.search.take().unwrap_or_default();
    let found = Walker::with(vm, way, measure, |walker| work(&mut search, walker));
    let work = search.take_work();
    vm.search.set(Some(search));
    vm.spend(COST_PER_SEARCH + work).and(found)
}
