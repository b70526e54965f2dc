//! The board as searches see it, read once for as long as the state's `ground_stamp` stays the same.

use std::cell::OnceCell;

use super::World;
use super::world::EdgeState;
use crate::model::EntityId;
use crate::model::board::{CellIx, DEAREST_STEP, EdgeIx};

/// On a larger board, a search that stops at its goal costs less than a table of all distances saves.
const MOST_TABULATED: usize = 200;

/// For each cell, how many steps it is from one other, if any lead there.
pub(super) type Distances = Box<[Option<u8>]>;

#[derive(Default)]
pub(super) struct Ground {
    pub stamp: u64,
    /// The `move_cost` of each cell, unless all are 1.
    pub move_costs: Option<Box<[u32]>>,
    pub edges: Box<[EdgeState]>,
    /// From each cell, by a search with no settings. It is empty on a large board.
    pub distances: Box<[OnceCell<Distances>]>,
}

impl Ground {
    #[cold]
    pub fn of(world: World) -> Ground {
        let (board, stamp) = (&world.state.board, world.state.ground_stamp.0);
        let cost = |&cell: &EntityId| world.get(cell, &world.book.names.move_cost).as_int().unwrap_or(1);
        let costs = board.cells.iter().map(|cell| cost(cell).clamp(0, DEAREST_STEP.into()) as u32);
        let is_even = costs.clone().all(|cost| cost == 1);
        let tabulated = if board.cells.len() <= MOST_TABULATED { board.cells.len() as CellIx } else { 0 };
        Ground {
            stamp,
            move_costs: (!is_even).then(|| costs.collect()),
            edges: (0..board.edges.len() as EdgeIx).map(|edge| world.edge_state(edge)).collect(),
            distances: (0..tabulated).map(|_| OnceCell::new()).collect(),
        }
    }
}
