//! Sight, distance and paths. Wherever a cell is wanted, anything that stands on one will do.

use mlua::{LuaString, Table, Value};

use super::{Natives, unknown_setting};
use crate::board::{CellIx, Cells, Heading, Passage, Search, Step};
use crate::data::EntityId;
use crate::error::suggest;
use crate::script::convert::{List, thawed};
use crate::script::{Vm, fail};
use crate::state::Part;
use crate::world::{Links, Way, World};

const COST_PER_PAIR: usize = 20;
const WAY_KEYS: [&str; 5] = ["mover", "avoid", "doors", "links", "limit"];

type Pair = (EntityId, EntityId, Option<Table>);

pub(super) fn install(natives: &Natives) -> mlua::Result<()> {
    sight(natives).and_then(|()| paths(natives)).and_then(|()| places(natives))
}

fn sight(natives: &Natives) -> mlua::Result<()> {
    natives.add("sees", |vm, (from, to, blockers): (EntityId, EntityId, Option<List<EntityId>>)| {
        vm.charge_for_pairs(from, [to].iter().chain(blockers.iter().flat_map(|list| &list.0)))?;
        Ok(vm.read(|world| {
            let (own, theirs) = (world.state.cells_of(from), world.state.cells_of(to));
            if own.is_empty() || theirs.is_empty() {
                let absent = if own.is_empty() { from } else { to };
                return (false, vm.is_verbose().then(|| format!("{} is not on the board", world.label(absent))));
            }
            let opaque = world.all_cells(blockers.as_ref().map_or(&[], |list| &list.0));
            let is_clear = |a, b| world.sees(a, b) && (opaque.is_empty() || world.blocker(a, b, &opaque).is_none());
            if own.iter().any(|&a| theirs.iter().any(|&b| is_clear(a, b))) {
                return (true, None);
            }
            let blocker = vm.is_verbose().then(|| world.blocker(own[0], theirs[0], &opaque)).flatten();
            (false, blocker.map(|what| format!("no line of sight: {what}")))
        }))
    })?;
    natives.add("visible", |vm, (from, sort): (EntityId, LuaString)| {
        let sort = vm.sort(&sort)?;
        vm.charge_for_pairs(from, &vm.read(|world| world.all(sort).collect::<Vec<_>>()))?;
        Ok(vm.read(|world| world.visible(from, sort).collect::<Vec<_>>()))
    })?;
    natives.add("ray", |vm, (from, word): (EntityId, String)| {
        let heading = heading(&word)?;
        Ok(vm.read(|world| {
            let ray = |from| world.state.board.layout.ray(from, heading, |edge| world.is_clear(edge));
            world.cells(world.state.cell_of(from).into_iter().flat_map(ray))
        }))
    })?;
    natives.add("heading", |vm, (from, to): (EntityId, EntityId)| {
        let state = vm.state();
        let ends = state.cells_of(from).first().copied().zip(state.cells_of(to).first().copied());
        Ok(ends.and_then(|(from, to)| state.board.layout.heading(from, to)).map(Heading::word))
    })
}

pub(super) fn heading(word: &str) -> mlua::Result<Heading> {
    let known = Heading::ALL.iter().map(|(word, _)| word);
    Heading::named(word).ok_or_else(|| fail(format!("`{word}` is not a compass point{}", suggest(word, known))))
}

fn paths(natives: &Natives) -> mlua::Result<()> {
    natives.add("touches", |vm, (from, to): (EntityId, EntityId)| {
        vm.charge_for_pairs(from, &[to])?;
        Ok(vm.read(|world| {
            let (layout, cells) = (&world.state.board.layout, world.state.cell_of(from).zip(world.state.cell_of(to)));
            if world.touches(from, to) {
                return (true, None);
            }
            let beside = |&(a, b): &(CellIx, CellIx)| {
                layout.cell(a).x.abs_diff(layout.cell(b).x).max(layout.cell(a).y.abs_diff(layout.cell(b).y)) == 1
            };
            let why = || match cells.filter(beside).and_then(|(a, b)| world.blocker(a, b, &[])) {
                Some(blocker) => format!("{blocker} is in the way"),
                None => format!("{} is not one step from {}", world.label(to), world.label(from)),
            };
            (false, vm.is_verbose().then(why))
        }))
    })?;
    natives.add("distance", |vm, (from, to, way): Pair| {
        vm.search(from, way, |search, passage, starts| {
            let (World { state, .. }, way) = passage;
            let goals = Some(state.cells_of(to)).filter(|goals| !goals.is_empty())?;
            search.spread(&state.board.layout, passage, starts, &goals, way.limit.unwrap_or(u32::MAX))
        })
    })?;
    natives.add("path", |vm, (from, to, way): Pair| {
        vm.charge_for_starts(from)?;
        vm.search(from, way, |search, passage, starts| {
            let (World { state, .. }, way) = passage;
            let (goals, limit) = (state.cells_of(to), way.limit.unwrap_or(u32::MAX));
            let routes =
                starts.iter().filter_map(|&start| search.route(&state.board.layout, passage, start, &goals, limit));
            Some(passage.0.cells(routes.min_by_key(Vec::len)?))
        })
    })?;
    natives.add("toward", |vm, (from, to, way): Pair| {
        vm.charge_for_starts(from)?;
        let steps = vm.search(from, way, |search, passage, starts| {
            let (World { state, .. }, way) = passage;
            let (layout, goals, limit) = (&state.board.layout, state.cells_of(to), way.limit.unwrap_or(u32::MAX));
            let first_steps = |&start: &CellIx| {
                let distance = search.spread_back(layout, passage, start, &goals, limit)?;
                Some((distance, search.steps_back(layout, passage, start)))
            };
            let (_, steps) = starts.iter().filter_map(first_steps).min_by_key(|(distance, _)| *distance)?;
            Some(passage.0.cells(steps.into_iter().filter(|&cell| passage.enters(cell))))
        });
        Ok(steps?.unwrap_or_default())
    })?;
    natives.add("nearest", |vm, (from, List(among), way): (EntityId, List<EntityId>, Option<Table>)| {
        vm.charge_for_pairs(EntityId::GAME, &among)?;
        let found = vm.search(from, way, |search, passage, starts| {
            let (World { state, .. }, way) = passage;
            let goals = passage.0.all_cells(&among);
            let limit = if goals.is_empty() { 0 } else { way.limit.unwrap_or(u32::MAX) };
            let distance = search.spread(&state.board.layout, passage, starts, &goals, limit)?;
            let ties = |id: &EntityId| state.cells_of(*id).iter().any(|&cell| search.distance(cell) == Some(distance));
            Some((among.iter().copied().filter(ties).collect::<Vec<_>>(), Some(distance)))
        });
        Ok(found?.unwrap_or_default())
    })?;
    natives.add("effort", |vm, (from, List(goals), way): (EntityId, List<EntityId>, Option<Table>)| {
        vm.charge_for_pairs(EntityId::GAME, &goals)?;
        let found = vm.search(from, way, |search, passage, starts| {
            let (world, state) = (passage.0, passage.0.state);
            let closed = |step: &Step| step.edges.iter().filter(|&&edge| !world.is_open(edge)).count() as u32;
            let (cost, cell) =
                search.cheapest(&state.board.layout, passage, starts, &world.all_cells(&goals), closed)?;
            Some((Some(cost), goals.iter().copied().find(|&id| state.cells_of(id).contains(&cell))))
        });
        Ok(found?.unwrap_or_default())
    })?;
    natives.add("adjacent", |vm, (from, way): (EntityId, Option<Table>)| {
        vm.charge_for_pairs(from, &[from])?;
        let cells = vm.search(from, way, |_, (world, way), starts| Some(world.cells(world.adjacent(starts, way))));
        Ok(cells?.unwrap_or_default())
    })?;
    natives.add("reach", |vm, (from, steps, way): (EntityId, u32, Option<Table>)| {
        let cells = vm.search(from, way, |search, passage, starts| {
            search.spread(&passage.0.state.board.layout, passage, starts, &[], steps);
            Some(passage.0.cells(search.reached().iter().copied()))
        });
        Ok(cells?.unwrap_or_default())
    })?;
    natives.add("linked", |vm, (from, way): (EntityId, Option<Table>)| {
        let way = vm.way(way)?;
        Ok(vm.read(|world| world.linked(from, &way)))
    })
}

fn places(natives: &Natives) -> mlua::Result<()> {
    natives.add("fits", |vm, (what, holder): (Value, EntityId)| {
        let (size, except) = match &what {
            Value::String(def) => {
                (vm.book.def_named(&def.to_str()?).map_err(fail)?.data(vm.book.names.size).as_int(), None)
            }
            other => {
                let id = vm.lua.unpack::<EntityId>(other.clone())?;
                (Some(vm.read(|world| world.size(id))), Some(id))
            }
        };
        let fits = vm.read(|world| world.has_room(holder, size.unwrap_or(0), except));
        Ok((
            fits,
            (!fits && vm.is_verbose()).then(|| format!("there is no room in {}", vm.read(|world| world.label(holder)))),
        ))
    })?;
    natives.add("edges", |vm, (at, sort): (EntityId, Option<LuaString>)| {
        let sort = sort.map(|sort| vm.sort(&sort)).transpose()?;
        Ok(vm.read(|world| world.edges(at, sort).collect::<Vec<_>>()))
    })?;
    natives.add("between", |vm, (a, b): (EntityId, EntityId)| {
        let state = vm.state();
        let edge = state.cell_of(a).zip(state.cell_of(b)).and_then(|(a, b)| state.board.layout.between(a, b));
        Ok(edge.map(|edge| state.board.edges[edge as usize]))
    })?;
    natives.add("coordinates", |vm, at: EntityId| {
        let cell = vm.read(|world| world.state.cells_of(at).first().map(|&cell| world.state.board.layout.cell(cell)));
        Ok((cell.map(|cell| cell.x + 1), cell.map(|cell| cell.y + 1)))
    })?;
    natives.add("cell_at", |vm, (column, row): (i32, i32)| {
        let state = vm.state();
        Ok(state.board.layout.at((column.saturating_sub(1), row.saturating_sub(1))).map(|cell| state.cell_entity(cell)))
    })?;
    natives.add("cells_of", |vm, at: EntityId| Ok(vm.read(|world| world.cells(world.state.cells_of(at)))))?;
    natives.add("occupants", |vm, (at, sort): (EntityId, LuaString)| {
        let sort = vm.sort(&sort)?;
        vm.charge_for_pairs(at, &vm.read(|world| world.all(sort).collect::<Vec<_>>()))?;
        Ok(vm.read(|world| world.occupants(at, sort).collect::<Vec<_>>()))
    })
}

impl World<'_> {
    fn cells(self, cells: impl IntoIterator<Item = CellIx>) -> Vec<EntityId> {
        cells.into_iter().map(|cell| self.state.cell_entity(cell)).collect()
    }

    fn all_cells(self, things: &[EntityId]) -> Cells {
        things.iter().flat_map(|&id| self.state.cells_of(id)).collect()
    }
}

impl Vm<'_> {
    /// Charges in advance for work on every pair of cells, since a tile may have thousands.
    fn charge_for_pairs<'t>(self, from: EntityId, others: impl IntoIterator<Item = &'t EntityId>) -> mlua::Result<()> {
        let own = self.state().cells_of(from).len().max(1);
        others
            .into_iter()
            .try_for_each(|&other| self.kernel.spend(COST_PER_PAIR * own * self.state().cells_of(other).len().max(1)))
    }

    /// Charges in advance for a search from each further cell that something is in.
    fn charge_for_starts(self, from: EntityId) -> mlua::Result<()> {
        let state = self.state();
        self.kernel.spend(COST_PER_PAIR * state.cells_of(from).len().saturating_sub(1) * state.board.cells.len())
    }

    fn way(self, settings: Option<Table>) -> mlua::Result<Way> {
        let mut way = Way::default();
        let Some(settings) = settings else { return Ok(way) };
        thawed(&settings).for_each(|key: LuaString, value: Value| {
            match &*key.as_bytes() {
                b"mover" => way.mover = Some(self.lua.unpack(value)?),
                b"doors" => way.closed_doors = self.lua.unpack(value)?,
                b"links" => {
                    way.links = match value {
                        Value::Boolean(too) => {
                            if too {
                                Links::Too
                            } else {
                                Links::No
                            }
                        }
                        Value::String(word) if word == "only" => Links::Only,
                        _ => return Err(fail("`links` must be true, false or \"only\"")),
                    }
                }
                b"limit" => way.limit = Some(self.lua.unpack(value)?),
                b"avoid" => {
                    let List(avoided) = self.lua.unpack::<List<EntityId>>(value)?;
                    self.charge_for_pairs(EntityId::GAME, &avoided)?;
                    for id in avoided {
                        match self.state()[id].part {
                            Part::Edge(edge) => way.avoid_edges.push(edge),
                            _ => way.avoid_cells.extend(self.state().cells_of(id)),
                        }
                    }
                }
                _ => return Err(unknown_setting(&key.to_string_lossy(), &WAY_KEYS)),
            }
            Ok(())
        })?;
        way.avoid_cells.sort_unstable();
        way.avoid_edges.sort_unstable();
        Ok(way)
    }

    /// Runs a search from an entity's cells. Off the board, the answer is `None`.
    fn search<T>(
        self,
        from: EntityId,
        settings: Option<Table>,
        work: impl FnOnce(&mut Search, &(World, &Way), &[CellIx]) -> Option<T>,
    ) -> mlua::Result<Option<T>> {
        let way = self.way(settings)?;
        let mut search = self.kernel.search.borrow_mut();
        let starts = Some(self.state().cells_of(from)).filter(|starts| !starts.is_empty());
        let found = self.read(|world| work(&mut search, &(world, &way), &starts?));
        self.kernel.spend(search.take_work())?;
        Ok(found)
    }
}
