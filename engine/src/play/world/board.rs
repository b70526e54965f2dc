//! The board as it stands: its layout, with the state of its doors and what is in its cells.

use super::World;
use crate::lua::Callee;
use crate::model::board::{Blocker, CellIx, EdgeIx, Join, Step};
use crate::model::{EntityId, Name};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Links {
    #[default]
    No,
    Too,
    Only,
}

/// What a script says that each step of one search costs.
pub(crate) enum Toll {
    Fixed(u32),
    /// It is given the cell that is entered, and the one that is left.
    Computed(Callee),
}

/// How an edge stands.
#[derive(Clone, Copy)]
pub(crate) struct EdgeState {
    pub is_open: bool,
    /// Neither end is on a hidden tile.
    pub is_known: bool,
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
    pub cost: Option<Toll>,
    /// The cells of each rank that a route enters as few of as it can, sorted.
    pub shunned: Vec<Vec<CellIx>>,
}

impl Way {
    fn uses(&self, link: bool) -> bool {
        self.links != if link { Links::No } else { Links::Only }
    }

    #[inline]
    pub fn passes(&self, edge: EdgeIx, EdgeState { is_open, is_known }: EdgeState) -> bool {
        is_known && (is_open || self.closed_doors) && self.avoid_edges.binary_search(&edge).is_err()
    }

    /// Whether its edges allow a step. `open` tells that for an edge.
    #[inline]
    pub fn allows(&self, step: &Step, open: impl Fn(EdgeIx) -> bool) -> bool {
        self.uses(step.link) && step.edges.iter().all(|&edge| open(edge))
    }
}

impl World<'_> {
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

    pub fn edge_state(self, edge: EdgeIx) -> EdgeState {
        EdgeState { is_open: self.is_open(edge), is_known: self.is_known(edge) }
    }

    pub fn is_passable(self, edge: EdgeIx) -> bool {
        self.is_open(edge) && self.is_known(edge)
    }

    pub fn is_clear(self, edge: EdgeIx) -> bool {
        self.is_open(edge)
            && !self.get(self.state.board.edges[edge as usize], &self.book.names.opaque).is_true()
            && self.is_known(edge)
    }

    pub fn sees(self, from: CellIx, to: CellIx) -> bool {
        self.state.board.layout.sees(from, to, |edge| self.is_clear(edge))
    }

    /// Whether they see each other though some cells are opaque.
    pub fn sees_past(self, from: CellIx, to: CellIx, opaque: &[CellIx]) -> bool {
        self.state.board.layout.sees_past(from, to, |edge| self.is_clear(edge), opaque)
    }

    /// Of the cells of two things, two that see each other, or else the nearest two.
    pub fn clearest_pair(self, from: &[CellIx], to: &[CellIx]) -> Option<(CellIx, CellIx)> {
        let layout = &self.state.board.layout;
        let pairs = from.iter().flat_map(|&a| to.iter().map(move |&b| (a, b)));
        pairs.min_by_key(|&(a, b)| {
            (!self.sees(a, b), layout.topology.gap(layout.cell(a).place(), layout.cell(b).place()))
        })
    }

    /// What cuts the line between two cells, in words.
    pub fn blocker(self, from: CellIx, to: CellIx, opaque: &[CellIx]) -> Option<String> {
        let board = &self.state.board;
        Some(match board.layout.blocker(from, to, |edge| self.is_clear(edge), opaque)? {
            Blocker::Wall(name) => format!("the wall {name}"),
            Blocker::Rim(name) => format!("the outer wall of {name}"),
            Blocker::Door(edge) => {
                let id = board.edges[edge as usize];
                let name = self.get(id, &self.book.names.name).as_text().filter(|_| self.is_open(edge));
                let plain = if self.is_open(edge) { "opaque edge" } else { "closed door" };
                format!("the {} {}", name.map_or(plain.into(), str::to_lowercase), self.state[id].id)
            }
            Blocker::Cell(cell) => {
                let mut bulky = self.crowd(board.cells[cell as usize], None).filter(|&id| self.size(id) > 0);
                let which =
                    bulky.next().filter(|_| bulky.next().is_none()).map(|only| format!(" ({})", self.label(only)));
                format!("what is in {}{}", board.layout.cell_name(cell), which.unwrap_or_default())
            }
            Blocker::Bend => "a wall or a bend".into(),
        })
    }

    /// The edges of the cells that something stands on, or of a tile.
    pub fn edges(self, at: EntityId, sort: Option<&Name>) -> Vec<EntityId> {
        let (board, layout) = (&self.state.board, &self.state.board.layout);
        let ends_at =
            |edge: EdgeIx, cells: &[CellIx]| layout.edges[edge as usize].ends.iter().any(|end| cells.contains(end));
        let of_tile = self.state.tile_of(at).map_or(&[][..], |tile| layout.edges_of_tile(tile)).iter().copied();
        let edges: Vec<EdgeIx> = match (self.large_cells(at), self.state.cell_of(at)) {
            (Some(cells), _) => (0..layout.edges.len() as EdgeIx).filter(|&edge| ends_at(edge, &cells)).collect(),
            (None, Some(cell)) => of_tile.filter(|&edge| ends_at(edge, &[cell])).collect(),
            (None, None) => of_tile.collect(),
        };
        let ids = edges.into_iter().map(|edge| board.edges[edge as usize]);
        ids.filter(|&id| sort.is_none_or(|sort| self.is(id, sort))).collect()
    }

    /// Whether what is in some cells is exactly one step from what is in others.
    pub fn touches(self, from: &[CellIx], to: &[CellIx]) -> bool {
        let mut steps = from.iter().flat_map(|&cell| self.state.board.layout.steps(cell));
        !from.iter().any(|cell| to.contains(cell))
            && steps.any(|step| {
                to.contains(&step.to) && !step.link && step.edges.iter().all(|&edge| self.is_passable(edge))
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
                let may_be_passed = way.uses(edge.is_link()) && (way.closed_doors || self.is_open(ix));
                if may_be_passed && way.passes(ix, self.edge_state(ix)) {
                    let ends = edge.ends.map(|end| layout.cell(end).tile);
                    let onward = &ends[usize::from(edge.join == Join::Arrow)..];
                    tiles.extend(onward.iter().copied().find(|end| !tiles.contains(end)));
                }
            }
        }
        tiles.into_iter().map(|tile| self.state.board.tiles[tile as usize]).collect()
    }
}
