//! Copying a stock tile into a layout, and joining tiles where their exits meet.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{Cell, CellIx, Edge, Join, Layout, MAX_SIDE, Place, Turning, ordered, side_key, square_name};

/// Where a stock tile goes: its first cell, once it has been turned, is `at`.
#[derive(Clone, Copy)]
pub(crate) struct Placing {
    pub at: Place,
    pub turning: Turning,
}

impl Layout {
    /// Adds the cells and the edges of another layout as one tile, after this one's and in their order.
    pub fn add_stock(&mut self, stock: &Layout, name: String, placing: Placing) -> Result<(), String> {
        let topology = self.topology;
        let turned = |place: Place| topology.turned(topology.offset((0, 0), place), placing.turning);
        let own = |cell: CellIx| stock.places(cell);
        let all = || (0..stock.cells.len() as CellIx).flat_map(own);
        let first = topology.first(all().map(turned)).unwrap_or_default();
        let moved = |place: Place| topology.shifted(placing.at, (turned(place).0 - first.0, turned(place).1 - first.1));
        for (x, y) in all().map(moved) {
            if [x, y].iter().any(|n| !(0..MAX_SIDE as i32).contains(n)) {
                return Err(format!(
                    "a part of it would be off the map, whose columns and rows run from 1 to {MAX_SIDE}"
                ));
            }
            if let Some(taken) = self.at((x, y)) {
                let tile = &self.tiles[self.cell(taken).tile as usize];
                return Err(format!("it would cover {}, which tile {tile} has already", square_name(x, y)));
            }
            if self.named(&square_name(x, y)).is_some() {
                return Err(format!("an area is called {} already", square_name(x, y)));
            }
        }
        let (base, tile) = (self.cells.len() as CellIx, self.tiles.len() as u32);
        self.changed();
        self.tiles.push(name);
        for cell in 0..stock.cells.len() as CellIx {
            let mut places: Vec<Place> = own(cell).into_iter().map(moved).collect();
            places.sort_by_key(|&(x, y)| (y, x));
            let (x, y) = places[0];
            self.cells.push(Cell { x, y, tile, half: None });
            self.spans.extend(places[1..].iter().map(|&place| (base + cell, place)));
            if !topology.is_grid() {
                self.names.push(square_name(x, y));
            }
        }
        self.walls.extend(stock.walls.iter().map(|ends| ends.map(|end| base + end)));
        self.edges.extend(stock.edges.iter().map(|edge| Edge { ends: edge.ends.map(|end| base + end), ..*edge }));
        self.screens.extend(stock.screens.iter().map(|side| side_key(side.map(moved))));
        self.exits.extend(stock.exits.iter().map(|side| side.map(moved)));
        Ok(())
    }

    /// Adds a border wherever an exit of a tile from `first_new` on meets another, and nothing else is in that side.
    pub fn join_exits(&mut self, first_new: u32) {
        let exits: FxHashSet<[Place; 2]> = self.exits.iter().copied().collect();
        let mut meetings: BTreeMap<[CellIx; 2], Vec<[Place; 2]>> = BTreeMap::new();
        for &[inside, outside] in self.exits.iter().filter(|&&[inside, outside]| exits.contains(&[outside, inside])) {
            let Some((a, b)) = self.at(inside).zip(self.at(outside)) else { continue };
            let is_new = self.cell(a).tile.max(self.cell(b).tile) >= first_new;
            if is_new && a < b && !self.is_parted_or_joined(a, b) && !self.is_screened([inside, outside]) {
                meetings.entry(ordered(a, b)).or_default().push([inside, outside]);
            }
        }
        let mut screens = Vec::new();
        for (&[a, b], open) in &meetings {
            screens.extend(self.shared_sides(a, b).into_iter().filter(|side| !open.contains(side)).map(side_key));
        }
        self.screens.extend(screens);
        self.edges.extend(meetings.into_keys().map(|ends| Edge { ends, join: Join::Border }));
        self.changed();
    }
}
