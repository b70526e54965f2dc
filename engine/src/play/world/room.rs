//! The cells that a figure covers, and whether there is room for it.

use smallvec::SmallVec;

use super::World;
use crate::model::board::{CellIx, Cells, Offset, Place};
use crate::model::{EntityId, Part};

impl<'a> World<'a> {
    /// The offsets of its cells as it now faces, if it covers several.
    #[inline]
    pub fn body(self, id: EntityId) -> Option<Vec<Offset>> {
        let def = self.def(id);
        def.footprint.as_ref()?;
        def.body(self.state.board.layout.topology, self.get(id, &self.book.names.facing))
    }

    /// The cells of a large figure that stands on the board.
    fn covered_by(self, id: EntityId) -> Option<Cells> {
        let body = self.body(id)?;
        let Part::Cell(holder) = self.state[self.state[id].at?].part else { return None };
        Some(self.state.board.layout.covered(holder, &body))
    }

    /// The cells of the large figure that something is, or is held by.
    #[inline]
    pub fn large_cells(self, id: EntityId) -> Option<Cells> {
        if !self.book.has_footprints {
            return None;
        }
        self.state.chain(id).find_map(|holder| self.covered_by(holder))
    }

    /// The cells that something is in: one, those of a large figure or a tile, or all around an edge or a corner.
    #[inline]
    pub fn cells_of(self, id: EntityId) -> Cells {
        self.large_cells(id).unwrap_or_else(|| self.state.cells_under(id))
    }

    /// The cells of a large figure, and of anything else the first.
    pub fn whole_figure(self, id: EntityId) -> Cells {
        self.large_cells(id).unwrap_or_else(|| self.state.cells_under(id).into_iter().take(1).collect())
    }

    /// The squares or hexes that something is on.
    pub fn places_of(self, id: EntityId) -> Vec<Place> {
        self.cells_of(id).into_iter().flat_map(|cell| self.state.board.layout.places(cell)).collect()
    }

    /// The large figures that cover a cell which does not hold them.
    fn overhanging(self, holder: EntityId) -> SmallVec<[EntityId; 2]> {
        let (true, Part::Cell(cell)) = (self.book.has_footprints, self.state[holder].part) else {
            return SmallVec::new();
        };
        let covers = |&id: &EntityId| self.covered_by(id).is_some_and(|cells| cells[1..].contains(&cell));
        self.state.in_play.iter().copied().filter(covers).collect()
    }

    /// All that is directly in a holder or stands over it, but for one entity.
    #[inline]
    pub fn crowd(self, holder: EntityId, except: Option<EntityId>) -> impl Iterator<Item = EntityId> + 'a {
        let all = self.state[holder].contents.iter().copied().chain(self.overhanging(holder));
        all.filter(move |&other| Some(other) != except)
    }

    /// Whether a holder has room for `size` more, not counting `except`.
    #[inline]
    pub fn has_room(self, holder: EntityId, size: i64, except: Option<EntityId>) -> bool {
        let Some(capacity) = self.get(holder, &self.book.names.capacity).as_int() else {
            return true;
        };
        size == 0
            || self.crowd(holder, except).fold(size, |sum, other| sum.saturating_add(self.size(other))) <= capacity
    }

    /// Whether a body would be whole at a cell: on the map, and across no wall or closed door.
    pub fn is_whole_at(self, holder: CellIx, body: &[Offset]) -> bool {
        self.state.board.layout.misfit(holder, body, |edge| self.is_passable(edge)).is_none()
    }

    /// Why something of a size and perhaps a body does not fit in a holder, if it does not.
    pub fn why_no_room(
        self,
        holder: EntityId,
        (size, body): (i64, Option<&[Offset]>),
        except: Option<EntityId>,
    ) -> Option<String> {
        let full = |holder: EntityId| {
            (!self.has_room(holder, size, except)).then(|| format!("there is no room in {}", self.label(holder)))
        };
        let (Some(body), Part::Cell(cell)) = (body, self.state[holder].part) else { return full(holder) };
        let layout = &self.state.board.layout;
        match layout.misfit(cell, body, |edge| self.is_passable(edge)) {
            Some(why) => Some(format!("it does not fit at {}: {why}", self.label(holder))),
            None => layout.covered(cell, body).into_iter().find_map(|cell| full(self.state.cell_entity(cell))),
        }
    }
}
