//! What the parts of a board are copies of, and the pieces that start on them.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::build::Builder;
use super::map::read_cells;
use super::plan::{PartPlan, Placement};
use super::sides::read_sides;
use super::{Book, Def, Fields, Plan};
use crate::fault::Fault;
use crate::model::board::{CellIx, Cells, Join, Layout};
use crate::model::{Data, Name};
use crate::packs::Toml;

const BOARD_KEYS: [&str; 13] = [
    "style",
    "tops",
    "sight",
    "diagonals",
    "map",
    "cells",
    "zones",
    "stock",
    "walls",
    "doors",
    "links",
    "borders",
    "corners",
];

/// The entry of each edge that is listed, with its place in the layout.
pub(super) type EdgeEntries<'a> = Vec<(usize, &'a Toml)>;

/// Tells whether a name is that of a cell, a tile, an edge or a corner.
pub(super) fn part_names(layout: &Layout) -> impl Fn(&str) -> bool {
    let edges = layout.edges.iter().map(|&edge| layout.edge_name(edge));
    let joints: FxHashSet<String> = edges.chain(layout.corners.iter().copied().map(Layout::corner_name)).collect();
    move |name: &str| {
        let plain = name.to_lowercase();
        layout.named(name).is_some()
            || layout.tiles.iter().any(|tile| tile == name)
            || joints.contains(&plain)
            || plain.split_once('|').is_some_and(|(a, b)| joints.contains(&format!("{b}|{a}")))
    }
}

impl Book {
    /// A field as it is written, or else as the definition has it.
    pub(super) fn planned<'a>(&'a self, def: &Name, fields: &'a Fields, field: &Name) -> &'a Data {
        let own = fields.iter().rfind(|(name, _)| name == field).map(|(_, data)| data);
        own.unwrap_or(self.def(def).data(field))
    }

    /// Gives a plan a plain entry for each part of a layout that it has none for. It starts with the parts that come
    /// after so many tiles, cells and edges.
    pub fn plan_the_rest(&self, plan: &mut Plan, layout: &Layout, before: [usize; 3]) {
        let (names, plain) = (&self.names, |def: &Name| PartPlan { def: def.clone(), fields: Fields::new() });
        plan.tiles.resize(layout.tiles.len() - before[0], plain(&names.tile));
        plan.cells.resize(layout.cells.len() - before[1], plain(&names.cell));
        for edge in &layout.edges[before[2] + plan.edges.len()..] {
            plan.edges.push(plain(match edge.join {
                Join::Door => &names.door,
                Join::Border => &names.border,
                Join::Link | Join::Arrow => &names.link,
            }));
        }
    }
}

impl Builder<'_> {
    /// Reads a `[board]` into a plan.
    pub(super) fn board<'t>(&self, board: &'t Toml, plan: &mut Plan) -> Result<EdgeEntries<'t>, Fault> {
        self.keep(board.only_keys(&BOARD_KEYS));
        let mut layout = read_cells(board)?;
        let drawn = if board.get("map").is_some() { layout.cells.len() as CellIx } else { 0 };
        self.book.plan_the_rest(plan, &layout, [0; 3]);
        for (name, entry) in board.entries_of("stock")? {
            self.place_stock(name, entry, &mut layout, plan)?;
        }
        let entries = read_sides(board, &mut layout, drawn, &|fault| self.note(fault))?;
        for (name, node) in board.entries_of("zones")?.iter().chain(board.entries_of("cells")?) {
            let is_party = |def: &Def| self.book.ruleset.seats.as_ref().is_some_and(|seats| def.is(seats));
            if layout.named(name).is_some_and(|cell| layout.is_zone(cell))
                && self.book.find_def(&Name::new(name)).is_some_and(is_party)
            {
                self.note(node.fault(format!("`{name}` is the id of a player's figure; give the zone another name")));
            }
        }
        layout.join_exits(0);
        self.book.plan_the_rest(plan, &layout, [0; 3]);
        plan.layout = Rc::new(layout);
        Ok(entries)
    }

    /// Adds what a table says of a part to what is planned for it.
    fn describe(
        &self,
        part: &mut PartPlan,
        node: &Toml,
        skip: &[&str],
        names: &dyn Fn(&str) -> bool,
    ) -> Result<(), Fault> {
        let known = &self.book.names;
        let mut def = self.book.def(&part.def);
        if let Some(id) = node.get("is") {
            if *def.data(&known.floor_plan) != Data::Nil {
                return Err(
                    id.fault(format!("this is a stock tile, and so a `{}`; change it under `board.stock`", def.id))
                );
            }
            let kinds = [&known.tile, &known.cell, &known.door, &known.border, &known.link];
            let kind = kinds.into_iter().find(|kind| def.is(kind)).unwrap_or(&def.kind);
            def = Some(self.def_at(id.text()?, id)?)
                .filter(|def| def.is(kind))
                .ok_or_else(|| id.fault(format!("`is` must name a definition of the kind `{kind}`")))?;
        }
        part.def = def.id.clone();
        part.fields.retain(|(field, _)| def.slots.contains_key(field) && node.get(field).is_none());
        part.fields.extend(self.written(def, node.entries()?, skip, names));
        Ok(())
    }

    /// Reads the `tiles`, `cells` and `pieces` of a table, and the fields of the edges, into a plan that has its layout.
    pub(super) fn furnish(
        &self,
        root: &Toml,
        edges: &[(usize, &Toml)],
        plan: &mut Plan,
        names: &dyn Fn(&str) -> bool,
    ) -> Result<(), Fault> {
        let layout = plan.layout.clone();
        for (mark, node) in root.entries_of("tiles")? {
            let at = layout.tiles.iter().position(|tile| tile == mark);
            let missing = || node.fault(format!("the map has no tile `{mark}`; it has {}", layout.tiles.join(", ")));
            self.keep(at.ok_or_else(missing).and_then(|at| self.describe(&mut plan.tiles[at], node, &["is"], names)));
        }
        for (name, node) in root.entries_of("cells")? {
            let missing = || node.fault(format!("the map has no square `{name}`{}", layout.suggest(name)));
            let at = layout.named(name).ok_or_else(missing);
            self.keep(at.and_then(|at| self.describe(&mut plan.cells[at as usize], node, &["is"], names)));
        }
        for &(at, node) in edges.iter().filter(|(_, node)| node.entries().is_ok()) {
            self.keep(self.describe(&mut plan.edges[at], node, &["between", "is"], names));
        }
        for (id, places) in root.entries_of("pieces")? {
            let Some((def, places)) = self.keep(self.def_at(id, places)).zip(self.keep(places.list())) else {
                continue;
            };
            plan.pieces.extend(places.iter().filter_map(|place| self.keep(self.piece(def, place, &layout, names))));
        }
        Ok(())
    }

    /// The cells that a piece will cover, or why it cannot be there.
    fn planned_cells(&self, plan: &Plan, piece: &Placement, holder: CellIx) -> Result<Cells, Fault> {
        let (book, layout) = (&self.book, &plan.layout);
        let facing = book.planned(&piece.def, &piece.fields, &book.names.facing);
        if let Some(why) = book.board_objection(&book.names.facing, facing, Some(layout.topology)) {
            return Err(piece.origin.fault(format!("`{}` at {}: {why}", piece.def, piece.at)));
        }
        let Some(body) = book.def(&piece.def).body(layout.topology, facing) else {
            return Ok(Cells::from_slice(&[holder]));
        };
        let is_open = |edge: u32| {
            let own = &plan.edges[edge as usize];
            book.planned(&own.def, &own.fields, &book.names.open).is_true()
        };
        match layout.misfit(holder, &body, is_open) {
            Some(why) => Err(piece.origin.fault(format!("`{}` does not fit at {}: {why}", piece.def, piece.at))),
            None => Ok(layout.covered(holder, &body)),
        }
    }

    /// Notes each piece that does not fit where it is.
    pub(super) fn check_room(&self, plan: &Plan) {
        let (book, mut used) = (&self.book, vec![0_i64; plan.cells.len()]);
        for (piece, holder) in plan.pieces.iter().filter_map(|piece| Some((piece, plan.layout.named(&piece.at)?))) {
            let size = book.planned(&piece.def, &piece.fields, &book.names.size).as_int().unwrap_or(0);
            for cell in self.keep(self.planned_cells(plan, piece, holder)).unwrap_or_default() {
                let (own, used) = (&plan.cells[cell as usize], &mut used[cell as usize]);
                *used = used.saturating_add(size);
                let capacity = book.planned(&own.def, &own.fields, &book.names.capacity).as_int();
                if let Some(capacity) = capacity.filter(|&capacity| size > 0 && *used > capacity) {
                    let (def, at) = (&piece.def, plan.layout.cell_name(cell));
                    let cure = format!("the sizes there may add up to {capacity}, so move one to another square");
                    self.note(piece.origin.fault(format!("there is no room for another `{def}` in {at}; {cure}")));
                }
            }
        }
    }

    fn piece(
        &self,
        def: &Def,
        place: &Toml,
        layout: &Layout,
        names: &dyn Fn(&str) -> bool,
    ) -> Result<Placement, Fault> {
        let at = if place.text().is_ok() { place } else { place.need("at")? };
        let holder = at.text()?.trim();
        if !names(holder) {
            let hint =
                if layout.cells.is_empty() { "; this scenario has no [board]".into() } else { layout.suggest(holder) };
            return Err(at.fault(format!("the map has no square `{holder}`{hint}")));
        }
        Ok(Placement {
            def: def.id.clone(),
            at: holder.to_string(),
            id: place.get("id").map(Toml::text).transpose()?.map(str::to_string),
            fields: self.written(def, place.entries().unwrap_or_default(), &["at", "id"], names),
            origin: place.origin.clone(),
        })
    }
}
