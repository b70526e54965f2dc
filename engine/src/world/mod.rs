//! Reading entities, which takes both the state and the definitions.

mod change;
mod words;

use std::rc::Rc;

pub(crate) use change::MAX_NESTING;

use crate::board::{CellIx, EdgeIx, Passage, Step};
use crate::book::{Book, Def};
use crate::data::{Data, EntityId};
use crate::name::Name;
use crate::state::State;

/// The state, read through the definitions.
#[derive(Clone, Copy)]
pub(crate) struct World<'a> {
    pub book: &'a Book,
    pub state: &'a State,
}

impl<'a> World<'a> {
    pub fn def(self, id: EntityId) -> &'a Def {
        self.book.def(self.state[id].def)
    }

    /// A field's value: the entity's own, or else its definition's.
    pub fn get(self, id: EntityId, field: Name) -> &'a Data {
        let defined = || self.def(id).slots.get(&field).map(|slot| &slot.data);
        self.state[id].stored(field).or_else(defined).unwrap_or(&Data::Nil)
    }

    /// Whether the entity is of this kind, or is a copy of this definition.
    pub fn is(self, id: EntityId, kind: Name) -> bool {
        self.def(id).is(kind)
    }

    /// Everything of a kind that is in play, in order of entry.
    pub fn all(self, kind: Name) -> impl Iterator<Item = EntityId> + 'a {
        let (state, mut cache) = (self.state, self.book.in_play.borrow_mut());
        let (stamp, found) = cache.entry(kind).or_default();
        if *stamp != state.play_stamp.0 {
            let pool = if kind == self.book.names.cell { &state.board.cells } else { &state.in_play };
            (*stamp, *found) = (state.play_stamp.0, pool.iter().copied().filter(|&id| self.is(id, kind)).collect());
        }
        let found: Rc<[EntityId]> = found.clone();
        (0..found.len()).map(move |at| found[at])
    }

    /// What an entity holds directly, or that of one sort.
    pub fn held(self, id: EntityId, sort: Option<Name>) -> impl Iterator<Item = EntityId> + 'a {
        self.state[id].contents.iter().copied().filter(move |&inner| sort.is_none_or(|sort| self.is(inner, sort)))
    }

    pub fn sees(self, from: CellIx, to: CellIx) -> bool {
        self.state.board.layout.sees(from, to, |edge| self.is_open(edge))
    }

    /// Everything of a sort that something sees.
    pub fn visible(self, from: EntityId, sort: Name) -> impl Iterator<Item = EntityId> + 'a {
        let from = self.state.cell_of(from);
        self.all(sort).filter(move |&id| from.zip(self.state.cell_of(id)).is_some_and(|(from, to)| self.sees(from, to)))
    }

    /// The doors and links of the cell that something is on, or of a tile.
    pub fn edges(self, at: EntityId, sort: Option<Name>) -> impl Iterator<Item = EntityId> + 'a {
        let (board, cell) = (&self.state.board, self.state.cell_of(at));
        let edges = self.state.tile_of(at).map_or(&[][..], |tile| board.layout.edges_of_tile(tile)).iter();
        let here =
            edges.filter(move |&&edge| cell.is_none_or(|cell| board.layout.edges[edge as usize].ends.contains(&cell)));
        here.map(|&edge| board.edges[edge as usize]).filter(move |&id| sort.is_none_or(|sort| self.is(id, sort)))
    }

    /// The cells one step away, in reading order.
    pub fn adjacent(self, from: CellIx, way: &Way) -> impl Iterator<Item = CellIx> {
        let steps = self.state.board.layout.steps(from).iter();
        steps.filter(move |step| (self, way).crosses(step) && (self, way).enters(step.to)).map(|step| step.to)
    }

    /// Whether two things are exactly one step apart.
    pub fn touches(self, from: EntityId, to: EntityId) -> bool {
        self.state.cell_of(from).zip(self.state.cell_of(to)).is_some_and(|(from, to)| {
            self.state
                .board
                .layout
                .steps(from)
                .iter()
                .any(|step| step.to == to && (self, &Way::default()).crosses(step))
        })
    }

    pub fn scenario(self) -> Option<EntityId> {
        self.get(EntityId::GAME, self.book.names.scenario).as_entity()
    }

    pub fn is_open(self, edge: EdgeIx) -> bool {
        self.get(self.state.board.edges[edge as usize], self.book.names.open).is_true()
    }

    /// Whether a holder has room for `size` more, not counting `except`.
    pub fn has_room(self, holder: EntityId, size: i64, except: Option<EntityId>) -> bool {
        let names = &self.book.names;
        let Some(capacity) = self.get(holder, names.capacity).as_int() else {
            return true;
        };
        let others = self.state[holder].contents.iter().filter(|&&other| Some(other) != except);
        size == 0 || others.fold(size, |sum, &other| sum.saturating_add(self.size(other))) <= capacity
    }

    pub fn size(self, id: EntityId) -> i64 {
        self.get(id, self.book.names.size).as_int().unwrap_or(0)
    }

    /// Whether the players cannot know that this card lies where it does.
    pub fn is_unseen(self, id: EntityId) -> bool {
        let entity = &self.state[id];
        !entity.seen && entity.at.is_some_and(|holder| self.get(holder, self.book.names.face_down).is_true())
    }

    /// Whether two entities are copies that no choice between them could tell apart.
    pub fn alike(self, a: EntityId, b: EntityId) -> bool {
        let (first, second) = (&self.state[a], &self.state[b]);
        let marked =
            |id| self.state.uses.iter().any(|u| u.owner == id) || self.state.timers.iter().any(|t| t.entity == id);
        a == b
            || (first.def == second.def && first.at == second.at && first.fields == second.fields)
                && self.def(a).anonymous
                && first.contents.is_empty()
                && second.contents.is_empty()
                && !marked(a)
                && !marked(b)
    }
}

/// The terms of one search for paths.
#[derive(Default)]
pub(crate) struct Way {
    /// Cells without room for this entity are closed.
    pub mover: Option<EntityId>,
    pub avoid_cells: Vec<CellIx>,
    pub avoid_edges: Vec<EdgeIx>,
    pub closed_doors: bool,
    pub links: bool,
    pub limit: Option<u32>,
}

impl Passage for (World<'_>, &Way) {
    fn crosses(&self, step: &Step) -> bool {
        let (world, way) = self;
        let passable = |edge: &EdgeIx| !way.avoid_edges.contains(edge) && (way.closed_doors || world.is_open(*edge));
        (way.links || !step.link) && step.edges.iter().all(passable)
    }

    fn enters(&self, cell: CellIx) -> bool {
        let (world, way) = self;
        let holder = world.state.cell_entity(cell);
        !way.avoid_cells.contains(&cell)
            && way.mover.is_none_or(|mover| world.has_room(holder, world.size(mover), Some(mover)))
    }
}
