//! The board as it stands: its layout, with the state of its doors and what is in its cells.

use super::World;
use crate::model::board::{Blocker, CellIx, EdgeIx, Join, Passage, Step};
use crate::model::{EntityId, Name};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Links {
    #[default]
    No,
    Too,
    Only,
}

/// The terms of one search for paths.
#[derive(Default)]
pub(crate) struct Way {
    /// Cells without room for this entity are closed.
    pub mover: Option<EntityId>,
    /// These two are sorted.
    pub avoid_cells: Vec<CellIx>,
    pub avoid_edges: Vec<EdgeIx>,
    pub closed_doors: bool,
    pub links: Links,
    pub limit: Option<u32>,
}

impl Way {
    fn uses(&self, link: bool) -> bool {
        self.links != if link { Links::No } else { Links::Only }
    }

    fn passes(&self, world: World, edge: EdgeIx) -> bool {
        self.avoid_edges.binary_search(&edge).is_err()
            && (self.closed_doors || world.is_open(edge))
            && world.is_known(edge)
    }
}

impl Passage for (World<'_>, &Way) {
    fn crosses(&self, step: &Step) -> bool {
        let (world, way) = *self;
        way.uses(step.link) && step.edges.iter().all(|&edge| way.passes(world, edge))
    }

    fn enters(&self, cell: CellIx) -> bool {
        let (world, way) = self;
        let holder = world.state.cell_entity(cell);
        way.avoid_cells.binary_search(&cell).is_err()
            && way.mover.is_none_or(|mover| world.has_room(holder, world.size(mover), Some(mover)))
    }
}

impl<'a> World<'a> {
    pub fn is_open(self, edge: EdgeIx) -> bool {
        self.get(self.state.board.edges[edge as usize], &self.book.names.open).is_true()
    }

    /// Whether a cell is on a `hidden` tile.
    pub fn is_hidden(self, cell: CellIx) -> bool {
        let board = &self.state.board;
        self.get(board.tiles[board.layout.cell(cell).tile as usize], &self.book.names.hidden).is_true()
    }

    fn is_known(self, edge: EdgeIx) -> bool {
        !self.state.board.layout.edges[edge as usize].ends.iter().any(|&end| self.is_hidden(end))
    }

    pub fn is_clear(self, edge: EdgeIx) -> bool {
        self.is_open(edge)
            && !self.get(self.state.board.edges[edge as usize], &self.book.names.opaque).is_true()
            && self.is_known(edge)
    }

    pub fn sees(self, from: CellIx, to: CellIx) -> bool {
        self.state.board.layout.sees(from, to, |edge| self.is_clear(edge))
    }

    pub fn any_sees(self, from: &[CellIx], to: EntityId) -> bool {
        let seen = |to: CellIx| from.iter().any(|&from| self.sees(from, to));
        self.state.cell_of(to).map_or_else(|| self.state.cells_of(to).into_iter().any(seen), seen)
    }

    /// What cuts the line between two cells, in words.
    pub fn blocker(self, from: CellIx, to: CellIx, opaque: &[CellIx]) -> Option<String> {
        let board = &self.state.board;
        Some(match board.layout.blocker(from, to, |edge| self.is_clear(edge), opaque)? {
            Blocker::Wall(name) => format!("the wall {name}"),
            Blocker::Door(edge) => {
                let id = board.edges[edge as usize];
                let name = self.get(id, &self.book.names.name).as_text().filter(|_| self.is_open(edge));
                let plain = if self.is_open(edge) { "opaque edge" } else { "closed door" };
                format!("the {} {}", name.map_or(plain.into(), str::to_lowercase), self.state[id].id)
            }
            Blocker::Cell(cell) => format!("what is in {}", board.layout.cell_name(cell)),
            Blocker::Bend => "a wall or a bend".into(),
        })
    }

    /// The edges of the cell that something is on, or of a tile.
    pub fn edges(self, at: EntityId, sort: Option<&'a Name>) -> impl Iterator<Item = EntityId> + 'a {
        let (board, cell) = (&self.state.board, self.state.cell_of(at));
        let edges = self.state.tile_of(at).map_or(&[][..], |tile| board.layout.edges_of_tile(tile)).iter();
        let here =
            edges.filter(move |&&edge| cell.is_none_or(|cell| board.layout.edges[edge as usize].ends.contains(&cell)));
        here.map(|&edge| board.edges[edge as usize]).filter(move |&id| sort.is_none_or(|sort| self.is(id, sort)))
    }

    /// The cells one step away, in reading order.
    pub fn adjacent(self, from: &[CellIx], way: &Way) -> smallvec::SmallVec<[CellIx; 8]> {
        let mut cells = smallvec::SmallVec::new();
        for step in from.iter().flat_map(|&cell| self.state.board.layout.steps(cell)) {
            let is_new = (from.len() == 1 && !step.link) || !(from.contains(&step.to) || cells.contains(&step.to));
            if is_new && (self, way).crosses(step) && (self, way).enters(step.to) {
                cells.push(step.to);
            }
        }
        cells
    }

    /// Whether what is in some cells is exactly one step from what is in others.
    pub fn touches(self, from: &[CellIx], to: &[CellIx]) -> bool {
        let mut steps = from.iter().flat_map(|&cell| self.state.board.layout.steps(cell));
        !from.iter().any(|cell| to.contains(cell))
            && steps.any(|step| to.contains(&step.to) && (self, &Way::default()).crosses(step))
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
                if way.uses(edge.is_link()) && way.passes(self, ix) {
                    let ends = edge.ends.map(|end| layout.cell(end).tile);
                    let onward = &ends[usize::from(edge.join == Join::Arrow)..];
                    tiles.extend(onward.iter().copied().find(|end| !tiles.contains(end)));
                }
            }
        }
        tiles.into_iter().map(|tile| self.state.board.tiles[tile as usize]).collect()
    }
}
