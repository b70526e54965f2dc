//! Stock tiles: those whose `floor_plan` gives their shape and what is printed on them.

use std::rc::Rc;

use super::build::Builder;
use super::map::{joined_to, read_map, square};
use super::parts::part_names;
use super::plan::{PartPlan, Placement};
use super::sides::read_sides;
use super::{Book, Def, Fields, Plan, Type, turns_of};
use crate::fault::{Fault, Origin};
use crate::model::board::{CellIx, Layout, Place, Placing, Topology, Turning, in_lines, square_name};
use crate::model::{Data, Name};
use crate::packs::{Item, Toml};

const KEYS: [&str; 7] = ["map", "walls", "doors", "links", "exits", "cells", "pieces"];

/// A floor plan as one topology reads it. A wall that is right for hexes may be wrong for squares.
pub(crate) struct Stock {
    def: Name,
    topology: Topology,
    plan: Result<Plan, Vec<Fault>>,
}

/// A script's table as a scenario would have it.
fn as_toml(data: &Data, origin: &Origin) -> Toml {
    let item = match data {
        Data::List(items) => Item::List(items.iter().map(|item| as_toml(item, origin)).collect()),
        Data::Map(pairs) => {
            let filled = pairs.iter().filter(|(_, value)| !matches!(value, Data::List(items) if items.is_empty()));
            let entry = |(key, value): &(Data, Data)| {
                let key = key.as_text().map_or_else(|| key.as_int().unwrap_or(0).to_string(), str::to_string);
                (key.clone(), as_toml(value, &origin.of_key(&key)))
            };
            Item::Table(filled.map(entry).collect())
        }
        plain => Item::Plain(plain.clone()),
    };
    Toml { origin: origin.clone(), item }
}

/// On areas, squares of one letter that hang together are one room.
fn rooms(layout: &Layout) -> Vec<(String, Vec<Place>)> {
    let (mut rooms, mut is_taken) = (Vec::new(), vec![false; layout.cells.len()]);
    for (at, cell) in layout.cells.iter().enumerate() {
        if !is_taken[at] {
            let places =
                joined_to(cell.place(), |place| layout.at(place).is_some_and(|ix| layout.cell(ix).tile == cell.tile));
            places.iter().filter_map(|&place| layout.at(place)).for_each(|ix| is_taken[ix as usize] = true);
            rooms.push((square_name(cell.x, cell.y), places));
        }
    }
    rooms
}

/// `true` is every outer side, `"north"` all that face north, and `"b1 north"` one.
fn read_exits(node: &Toml, layout: &Layout) -> Result<Vec<[Place; 2]>, Fault> {
    let topology = layout.topology;
    let outer = |side: usize| {
        let places = (0..layout.cells.len() as CellIx).flat_map(|cell| layout.places(cell));
        places.map(move |own| [own, topology.beside(own, side)]).filter(|&[_, outside]| layout.at(outside).is_none())
    };
    if let Data::Bool(all) = node.data() {
        return Ok((0..topology.sides().len()).filter(|_| all).flat_map(outer).collect());
    }
    let mut exits = Vec::new();
    for entry in node.list().unwrap_or(std::slice::from_ref(node)) {
        let text = entry.text()?.trim();
        let (name, word) = text.split_once(' ').map_or((None, text), |(name, word)| (Some(name), word.trim()));
        let side = topology.side_named(word).map_err(|why| entry.fault(why))?;
        let meant: Vec<_> = outer(side).filter(|&[own, _]| name.is_none_or(|name| square(name) == Some(own))).collect();
        if meant.is_empty() {
            return Err(entry.fault(format!("`{text}` is no outer side of this tile")));
        }
        exits.extend(meant);
    }
    exits.sort_unstable();
    exits.dedup();
    Ok(exits)
}

/// The same floor plan, where each key of `cells` that is a letter of the map has become its squares.
fn by_square(floor: &Toml, layout: &Layout) -> Result<Toml, Fault> {
    let (mut lettered, mut named) = (Vec::new(), Vec::new());
    for (key, node) in floor.entries_of("cells")? {
        let Some(tile) = layout.tiles.iter().position(|letter| letter == key) else {
            named.push((key.clone(), node.clone()));
            continue;
        };
        lettered.extend(layout.cells_of_tile(tile as u32).iter().map(|&cell| (layout.cell_name(cell), node.clone())));
    }
    let cells = Toml { origin: floor.origin.clone(), item: Item::Table([lettered, named].concat()) };
    let pieces = floor.get("pieces").map(|pieces| ("pieces".to_string(), pieces.clone()));
    Ok(Toml {
        origin: floor.origin.clone(),
        item: Item::Table([("cells".into(), cells)].into_iter().chain(pieces).collect()),
    })
}

impl Builder<'_> {
    fn floor_plan(&self, floor: &Toml, topology: Topology) -> Result<Plan, Fault> {
        if !matches!(floor.item, Item::Table(_)) {
            return Err(floor.fault("a `floor_plan` needs a `map`: { map = \"XX/XX\" }"));
        }
        floor.only_keys(&KEYS)?;
        let (map, mut layout) = (floor.need("map")?, Layout { topology, ..Layout::default() });
        read_map(map, &in_lines(map.text()?), |_| map.origin.clone(), &mut layout)?;
        if !topology.is_grid() {
            layout.merge(rooms(&layout));
        }
        let (lists, drawn) = (by_square(floor, &layout)?, layout.cells.len() as CellIx);
        layout.cells.iter_mut().for_each(|cell| cell.tile = 0);
        layout.tiles = vec![String::new()];
        let edges = read_sides(floor, &mut layout, drawn, &|fault| self.note(fault))?;
        layout.exits = floor.get("exits").map_or(Ok(Vec::new()), |exits| read_exits(exits, &layout))?;
        let (layout, mut plan) = (Rc::new(layout), Plan::default());
        self.book.plan_the_rest(&mut plan, &layout, [0; 3]);
        plan.layout = layout.clone();
        self.furnish(&lists, &edges, &mut plan, &part_names(&layout))?;
        self.check_room(&plan);
        match plan.pieces.iter().find(|piece| piece.id.is_some()) {
            Some(piece) => Err(piece.origin.fault("a printed piece has no `id`, since its tile may be laid twice")),
            None => Ok(plan),
        }
    }

    /// Reads every floor plan. Its faults are reported now if it is right for no topology, and otherwise when it is laid.
    pub(super) fn read_stock(&mut self) {
        let (mut all, field) = (Vec::new(), &self.book.names.floor_plan);
        for def in self.book.defs.iter().filter(|def| *def.data(field) != Data::Nil) {
            let floor = as_toml(def.data(field), &def.origin.of_key(field));
            let readings = Topology::ALL.map(|topology| {
                let plan = self.apart(|| self.floor_plan(&floor, topology));
                Stock { def: def.id.clone(), topology, plan }
            });
            let faults: Option<Vec<&Vec<Fault>>> = readings.iter().map(|own| own.plan.as_ref().err()).collect();
            let fewest = faults.into_iter().flatten().min_by_key(|faults| faults.len());
            fewest.into_iter().flatten().for_each(|fault| self.note(fault.clone()));
            all.extend(readings);
        }
        self.book.stock = all;
    }

    /// Lays one entry of a board's `stock`.
    pub(super) fn place_stock(
        &self,
        name: &str,
        entry: &Toml,
        layout: &mut Layout,
        plan: &mut Plan,
    ) -> Result<(), Fault> {
        entry.only_keys(&["is", "at", "turns"])?;
        let is_word = name.starts_with(char::is_alphanumeric) && name.chars().all(|c| c.is_alphanumeric() || c == '-');
        if !is_word || square(name).is_some() || layout.named(name).is_some() {
            return Err(entry.fault(format!("`{name}` cannot name a tile; use one word that does not read as a cell")));
        }
        if layout.tiles.iter().any(|tile| tile == name) {
            return Err(entry.fault(format!("the map has a tile `{name}` already")));
        }
        let (is, at) = (entry.need("is")?, entry.need("at")?);
        let def = self.def_at(is.text()?, is)?;
        let place =
            square(at.text()?).ok_or_else(|| at.fault("`at` is the square of the tile's first cell: \"b2\""))?;
        let turns = match entry.get("turns") {
            Some(turns) => turns.data().as_int().ok_or_else(|| turns.fault("`turns` must be a whole number"))?,
            None => 0,
        };
        let laid = self.book.lay_stock(def, name.into(), (place, turns), layout, plan);
        laid.map_err(|why| {
            entry.fault(format!("`{}` cannot be laid at {}: {why}", def.id, square_name(place.0, place.1)))
        })
    }
}

/// A stock tile that has just been added to a layout.
struct Laid<'a> {
    book: &'a Book,
    stock: &'a Layout,
    layout: &'a Layout,
    first_cell: CellIx,
    turns: usize,
}

impl Laid<'_> {
    /// What a cell or an edge of the floor plan is called on the board.
    fn name(&self, own: &str) -> String {
        let cell = |name: &str| self.stock.named(name.trim()).map(|cell| self.layout.cell_name(self.first_cell + cell));
        let edge = |sign: char| own.split_once(sign).and_then(|(a, b)| Some(format!("{}{sign}{}", cell(a)?, cell(b)?)));
        cell(own).or_else(|| edge('|')).or_else(|| edge('>')).unwrap_or_else(|| own.into())
    }

    fn names(&self, data: &Data) -> Data {
        match data {
            Data::Text(name) => Data::text(&self.name(name)),
            Data::List(items) => Data::List(items.iter().map(|item| self.names(item)).collect()),
            other => other.clone(),
        }
    }

    fn turned(&self, facing: &Data) -> Data {
        let topology = self.layout.topology;
        Data::text(topology.sides()[(turns_of(facing, topology) + self.turns) % topology.sides().len()].word())
    }

    fn fields(&self, def: &Name, written: &Fields) -> Fields {
        let (slots, facing) = (&self.book.def(def).slots, &self.book.names.facing);
        let names_parts =
            |field: &Name| slots.get(field).is_some_and(|slot| matches!(slot.ty.element(), Type::Entity(_)));
        let moved = |(field, data): &(Name, Data)| {
            (field.clone(), if names_parts(field) { self.names(data) } else { data.clone() })
        };
        let mut fields: Fields = written.iter().filter(|(field, _)| field != facing).map(moved).collect();
        let own = self.book.planned(def, written, facing);
        if *own != Data::Nil || (self.turns > 0 && self.book.def(def).footprint.is_some()) {
            fields.push((facing.clone(), self.turned(own)));
        }
        fields
    }

    fn part(&self, own: &PartPlan) -> PartPlan {
        PartPlan { def: own.def.clone(), fields: self.fields(&own.def, &own.fields) }
    }

    /// Where a large piece must be held to cover the same cells as it does on the floor plan.
    fn holder(&self, piece: &Placement) -> Option<String> {
        let (def, topology) = (self.book.def(&piece.def), self.layout.topology);
        let facing = self.book.planned(&piece.def, &piece.fields, &self.book.names.facing);
        let covered = self.stock.covered(self.stock.named(&piece.at)?, &def.body(topology, facing)?);
        let (mut cells, body): (Vec<CellIx>, _) =
            (covered.iter().map(|cell| self.first_cell + cell).collect(), def.body(topology, &self.turned(facing))?);
        cells.sort_unstable();
        let covers_them = |&&holder: &&CellIx| {
            self.layout.covered(holder, &body).iter().filter(|cell| cells.contains(cell)).count() == cells.len()
        };
        cells.iter().find(covers_them).map(|&holder| self.layout.cell_name(holder))
    }

    fn piece(&self, own: &Placement) -> Placement {
        let at = self.holder(own).unwrap_or_else(|| self.name(&own.at));
        Placement { at, fields: self.fields(&own.def, &own.fields), ..own.clone() }
    }
}

impl Book {
    /// Adds a stock tile to a layout, with its first cell at a place after so many turns clockwise, and adds its parts
    /// and pieces to a plan.
    pub fn lay_stock(
        &self,
        def: &Def,
        name: String,
        (at, turns): (Place, i64),
        layout: &mut Layout,
        plan: &mut Plan,
    ) -> Result<(), String> {
        let stock = self.stock.iter().find(|stock| stock.def == def.id && stock.topology == layout.topology);
        let own = stock.ok_or("it is not a tile with a `floor_plan`")?.plan.as_ref().map_err(|faults| {
            let place =
                |fault: &Fault| fault.file.as_ref().zip(fault.line).map(|(file, line)| format!("{file}:{line}: "));
            let first = faults.first().map(|fault| place(fault).unwrap_or_default() + &fault.message);
            format!("its floor plan does not suit this board; {}", first.unwrap_or_default())
        })?;
        let turns = turns.rem_euclid(layout.topology.sides().len() as i64) as usize;
        let first_cell = layout.cells.len() as CellIx;
        layout.add_stock(&own.layout, name, Placing { at, turning: Turning { turns, is_mirrored: false } })?;
        let laid = Laid { book: self, stock: &own.layout, layout, first_cell, turns };
        plan.tiles.push(PartPlan { def: def.id.clone(), fields: Fields::new() });
        plan.cells.extend(own.cells.iter().map(|cell| laid.part(cell)));
        plan.edges.extend(own.edges.iter().map(|edge| laid.part(edge)));
        plan.pieces.extend(own.pieces.iter().map(|piece| laid.piece(piece)));
        Ok(())
    }
}
