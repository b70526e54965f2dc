//! Adding parts to a board, and taking them away, in play.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Board, Cell, CellIx, Edge, Heading, Join, Layout, MAX_SIDE, Place, square_name};
use crate::model::EntityId;

impl Layout {
    /// The name that a new area would have there, if it may be laid.
    pub fn vacancy(&self, (x, y): (i64, i64), half: Option<Heading>) -> Result<String, String> {
        if self.topology.is_grid() {
            return Err("a tile with `rooms` can be laid only on a board of areas; give it a `floor_plan`".into());
        }
        if [x, y].iter().any(|n| !(0..MAX_SIDE as i64).contains(n)) {
            return Err(format!("columns and rows run from 1 to {MAX_SIDE}"));
        }
        let (x, y) = (x as i32, y as i32);
        let fits = |other: &Cell| half.zip(other.half).is_some_and(|(a, b)| (a.0, a.1) == (-b.0, -b.1));
        let name = square_name(x, y) + half.map_or("", |half| &half.word()[..1]);
        let is_free = self.cells.iter().all(|other| other.place() != (x, y) || fits(other))
            && self.spans.iter().all(|&(_, place)| place != (x, y));
        match is_free && self.named(&name).is_none() {
            true => Ok(name),
            false => Err(format!("`{name}` is taken; two rooms of a tile must have opposite halves")),
        }
    }

    /// Why an edge cannot be added, if it cannot.
    pub fn objection(&self, edge: Edge) -> Option<String> {
        let ([a, b], name) = (edge.ends, self.edge_name(edge));
        let is_beside = self.topology.share_a_side(self.cell(a).place(), self.cell(b).place());
        if a == b {
            Some(format!("`{name}` joins a cell to itself"))
        } else if self.topology.is_grid() && !edge.is_link() && !is_beside {
            Some(format!("the squares of `{name}` do not share a side"))
        } else {
            let same = |other: &Edge| match (edge.join == Join::Arrow, other.join == Join::Arrow) {
                (false, false) => other.ends == [a, b] || other.ends == [b, a],
                (own, theirs) => own && theirs && other.ends == edge.ends,
            };
            self.edges.iter().any(same).then(|| format!("`{name}` exists already"))
        }
    }
}

/// Drops the items whose entity is gone, and returns the new place of each that is left.
fn sift<T>(ids: &mut Vec<EntityId>, items: &mut Vec<T>, is_gone: &impl Fn(EntityId) -> bool) -> Vec<Option<u32>> {
    let mut next = 0..;
    let places: Vec<Option<u32>> = ids.iter().map(|&id| if is_gone(id) { None } else { next.next() }).collect();
    let mut kept = places.iter();
    items.retain(|_| kept.next().is_some_and(Option::is_some));
    ids.retain(|&id| !is_gone(id));
    places
}

impl Board {
    pub fn reshape(&mut self) -> &mut Layout {
        let layout = Rc::make_mut(&mut self.layout);
        layout.changed();
        layout
    }

    pub fn add_tile(&mut self, id: EntityId, name: String) -> u32 {
        self.reshape().tiles.push(name);
        self.tiles.push(id);
        self.tiles.len() as u32 - 1
    }

    pub fn add_area(&mut self, id: EntityId, cell: Cell, name: String) -> CellIx {
        let layout = self.reshape();
        layout.cells.push(cell);
        layout.names.push(name);
        self.cells.push(id);
        self.cells.len() as u32 - 1
    }

    pub fn add_edge(&mut self, id: EntityId, edge: Edge) -> u32 {
        self.reshape().edges.push(edge);
        self.edges.push(id);
        self.edges.len() as u32 - 1
    }

    /// Forgets the parts whose entities are gone. No edge that is left may end at such a cell.
    pub fn drop_parts(&mut self, is_gone: impl Fn(EntityId) -> bool) {
        self.reshape();
        let layout = Rc::make_mut(&mut self.layout);
        sift(&mut self.cells.clone(), &mut layout.names, &is_gone);
        let cells = sift(&mut self.cells, &mut layout.cells, &is_gone);
        let tiles = sift(&mut self.tiles, &mut layout.tiles, &is_gone);
        sift(&mut self.edges, &mut layout.edges, &is_gone);
        sift(&mut self.corners, &mut layout.corners, &is_gone);
        let moved = |[a, b]: [CellIx; 2]| Some([cells[a as usize]?, cells[b as usize]?]);
        layout.walls = layout.walls.iter().filter_map(|&ends| moved(ends)).collect();
        layout.edges.iter_mut().for_each(|edge| edge.ends = moved(edge.ends).unwrap_or_default());
        layout.cells.iter_mut().for_each(|cell| cell.tile = tiles[cell.tile as usize].unwrap_or_default());
        layout.spans = layout.spans.iter().filter_map(|&(cell, place)| Some((cells[cell as usize]?, place))).collect();
        let left: FxHashSet<Place> =
            layout.cells.iter().map(|cell| cell.place()).chain(layout.spans.iter().map(|&(_, place)| place)).collect();
        layout.screens.retain(|side| side.iter().all(|place| left.contains(place)));
        layout.exits.retain(|[inside, _]| left.contains(inside));
    }
}
