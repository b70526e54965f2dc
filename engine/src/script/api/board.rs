//! Sight, distance and paths. Wherever a cell is wanted, anything that stands on one will do.

use mlua::{LuaString, Table, Value};

use super::{Natives, unknown_setting};
use crate::board::{Blocker, CellIx, Passage, Search, Step};
use crate::data::EntityId;
use crate::script::convert::{List, thawed};
use crate::script::{Vm, fail};
use crate::state::Part;
use crate::world::{Way, World};

const WAY_KEYS: [&str; 5] = ["mover", "avoid", "doors", "links", "limit"];

type Pair = (EntityId, EntityId, Option<Table>);

pub(super) fn install(natives: &Natives) -> mlua::Result<()> {
    natives.add("sees", |vm, (from, to, blockers): (EntityId, EntityId, Option<List<EntityId>>)| {
        Ok(vm.read(|world| {
            let (Some(a), Some(b)) = (world.state.cell_of(from), world.state.cell_of(to)) else {
                let absent = if world.state.cell_of(from).is_none() { from } else { to };
                return (false, vm.is_verbose().then(|| format!("{} is not on the board", world.label(absent))));
            };
            let opaque: Vec<CellIx> =
                blockers.iter().flat_map(|list| &list.0).filter_map(|&id| world.state.cell_of(id)).collect();
            if world.sees(a, b) && opaque.is_empty() {
                return (true, None);
            }
            if opaque.is_empty() && !vm.is_verbose() {
                return (false, None);
            }
            let blocker = world.blocker(a, b, &opaque);
            (blocker.is_none(), blocker.filter(|_| vm.is_verbose()).map(|what| format!("no line of sight: {what}")))
        }))
    })?;
    natives.add("touches", |vm, (from, to): (EntityId, EntityId)| {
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
        vm.search(from, way, |search, passage, start| {
            let (world, way) = passage;
            let goal = world.state.cell_of(to)?;
            search.spread(&world.state.board.layout, passage, start, &[goal], way.limit.unwrap_or(u32::MAX))
        })
    })?;
    natives.add("path", |vm, (from, to, way): Pair| {
        vm.search(from, way, |search, passage, start| {
            let (World { state, .. }, way) = passage;
            let route =
                search.route(&state.board.layout, passage, start, state.cell_of(to)?, way.limit.unwrap_or(u32::MAX))?;
            Some(passage.0.cells(route))
        })
    })?;
    natives.add("toward", |vm, (from, to, way): Pair| {
        let steps = vm.search(from, way, |search, passage, start| {
            let (World { state, .. }, way) = passage;
            search.spread(&state.board.layout, passage, state.cell_of(to)?, &[start], way.limit.unwrap_or(u32::MAX))?;
            let mut steps = search.steps_back(&state.board.layout, passage, start);
            steps.retain(|&cell| passage.enters(cell));
            Some(passage.0.cells(steps))
        });
        Ok(steps?.unwrap_or_default())
    })?;
    natives.add("nearest", |vm, (from, List(among), way): (EntityId, List<EntityId>, Option<Table>)| {
        let found = vm.search(from, way, |search, passage, start| {
            let (World { state, .. }, way) = passage;
            let goals: Vec<CellIx> = among.iter().filter_map(|&id| state.cell_of(id)).collect();
            let limit = if goals.is_empty() { 0 } else { way.limit.unwrap_or(u32::MAX) };
            let distance = search.spread(&state.board.layout, passage, start, &goals, limit)?;
            let ties = among
                .iter()
                .copied()
                .filter(|&id| state.cell_of(id).and_then(|c| search.distance(c)) == Some(distance));
            Some((ties.collect::<Vec<_>>(), Some(distance)))
        });
        Ok(found?.unwrap_or_default())
    })?;
    natives.add("effort", |vm, (from, List(goals), way): (EntityId, List<EntityId>, Option<Table>)| {
        let found = vm.search(from, way, |search, passage, start| {
            let (world, state) = (passage.0, passage.0.state);
            let cells: Vec<CellIx> = goals.iter().filter_map(|&id| state.cell_of(id)).collect();
            let closed = |step: &Step| step.edges.iter().filter(|&&edge| !world.is_open(edge)).count() as u32;
            let (cost, cell) = search.cheapest(&state.board.layout, passage, start, &cells, closed)?;
            Some((Some(cost), goals.iter().copied().find(|&id| state.cell_of(id) == Some(cell))))
        });
        Ok(found?.unwrap_or_default())
    })?;
    natives.add("adjacent", |vm, (from, way): (EntityId, Option<Table>)| {
        let cells = vm.search(from, way, |_, (world, way), start| Some(world.cells(world.adjacent(start, way))));
        Ok(cells?.unwrap_or_default())
    })?;
    natives.add("reach", |vm, (from, steps, way): (EntityId, u32, Option<Table>)| {
        let cells = vm.search(from, way, |search, passage, start| {
            search.spread(&passage.0.state.board.layout, passage, start, &[], steps);
            Some(passage.0.cells(search.reached().iter().copied()))
        });
        Ok(cells?.unwrap_or_default())
    })?;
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
    natives.add("linked", |vm, (from, way): (EntityId, Option<Table>)| {
        let way = vm.way(way)?;
        Ok(vm.read(|world| world.linked(from, &way)))
    })?;
    natives.add("edges", |vm, (at, sort): (EntityId, Option<LuaString>)| {
        let sort = sort.map(|sort| vm.sort(&sort)).transpose()?;
        Ok(vm.read(|world| world.edges(at, sort).collect::<Vec<_>>()))
    })?;
    natives.add("coordinates", |vm, at: EntityId| {
        let cell = vm.read(|world| world.state.cell_of(at).map(|cell| world.state.board.layout.cell(cell)));
        Ok((cell.map(|cell| cell.x + 1), cell.map(|cell| cell.y + 1)))
    })?;
    natives.add("visible", |vm, (from, sort): (EntityId, LuaString)| {
        let sort = vm.sort(&sort)?;
        vm.kernel.spend(vm.state().in_play.len())?;
        Ok(vm.read(|world| world.visible(from, sort).collect::<Vec<_>>()))
    })
}

impl World<'_> {
    fn cells(self, cells: impl IntoIterator<Item = CellIx>) -> Vec<EntityId> {
        cells.into_iter().map(|cell| self.state.cell_entity(cell)).collect()
    }

    /// What cuts the line between two cells, in words.
    pub fn blocker(self, from: CellIx, to: CellIx, opaque: &[CellIx]) -> Option<String> {
        let board = &self.state.board;
        Some(match board.layout.blocker(from, to, |edge| self.is_open(edge), opaque)? {
            Blocker::Wall(name) => format!("the wall {name}"),
            Blocker::Door(edge) => format!("the closed door {}", self.state[board.edges[edge as usize]].id),
            Blocker::Cell(cell) => format!("what is in {}", board.layout.cell_name(cell)),
        })
    }

    /// The tile that something is on, then the tiles joined to it by chains of passable edges.
    pub fn linked(self, from: EntityId, way: &Way) -> Vec<EntityId> {
        let layout = &self.state.board.layout;
        let mut tiles: Vec<u32> = self.state.tile_of(from).into_iter().collect();
        let mut next = 0;
        while let Some(&tile) = tiles.get(next) {
            next += 1;
            for &ix in layout.edges_of_tile(tile) {
                let edge = layout.edges[ix as usize];
                if (way.links || !edge.link) && (way.closed_doors || self.is_open(ix)) && !way.avoid_edges.contains(&ix)
                {
                    let ends = edge.ends.map(|end| layout.cell(end).tile);
                    tiles.extend(ends.into_iter().find(|end| !tiles.contains(end)));
                }
            }
        }
        tiles.into_iter().map(|tile| self.state.board.tiles[tile as usize]).collect()
    }
}

impl Vm<'_> {
    fn way(self, settings: Option<Table>) -> mlua::Result<Way> {
        let mut way = Way::default();
        let Some(settings) = settings else { return Ok(way) };
        thawed(&settings).for_each(|key: LuaString, value: Value| {
            match &*key.as_bytes() {
                b"mover" => way.mover = Some(self.lua.unpack(value)?),
                b"doors" => way.closed_doors = self.lua.unpack(value)?,
                b"links" => way.links = self.lua.unpack(value)?,
                b"limit" => way.limit = Some(self.lua.unpack(value)?),
                b"avoid" => {
                    for id in self.lua.unpack::<List<EntityId>>(value)?.0 {
                        match self.state()[id].part {
                            Part::Edge(edge) => way.avoid_edges.push(edge),
                            Part::Tile(_) => way
                                .avoid_cells
                                .extend(self.state()[id].contents.iter().filter_map(|&c| self.state().cell_of(c))),
                            _ => way.avoid_cells.extend(self.state().cell_of(id)),
                        }
                    }
                }
                _ => return Err(unknown_setting(&key.to_string_lossy(), &WAY_KEYS)),
            }
            Ok(())
        })?;
        Ok(way)
    }

    /// Runs a search from an entity's cell. Off the board, the answer is `None`.
    fn search<T>(
        self,
        from: EntityId,
        settings: Option<Table>,
        work: impl FnOnce(&mut Search, &(World, &Way), CellIx) -> Option<T>,
    ) -> mlua::Result<Option<T>> {
        let way = self.way(settings)?;
        let mut search = self.kernel.search.borrow_mut();
        let found = self.read(|world| work(&mut search, &(world, &way), world.state.cell_of(from)?));
        self.kernel.spend(search.take_work())?;
        Ok(found)
    }
}
