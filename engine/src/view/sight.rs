//! Questions about squares: sight, steps and routes.

use crate::fault::{Error, Result};
use crate::model::board::{CellIx, Search};
use crate::model::{EntityId, Part};
use crate::play::{Way, World};

/// The answer to "can this square see that one?".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sight {
    /// What cuts the line, if anything does.
    pub blocker: Option<String>,
    /// The squares that the line passes through, with both ends.
    pub line: Vec<String>,
}

/// The cell that a square's name or a figure's means, and the figure if it is one.
fn locate(world: World, name: &str) -> Result<(CellIx, Option<EntityId>)> {
    let state = world.state;
    let looks_like_square =
        name.ends_with(|c: char| c.is_ascii_digit()) && name.matches(char::is_alphabetic).count() <= 2;
    let id = world.lookup(name);
    let id = id.map_err(|why| {
        Error::Refused(if looks_like_square { format!("the map has no square `{name}`") } else { why.message })
    })?;
    let cell =
        state.cells_of(id).first().copied().ok_or_else(|| Error::Refused(format!("`{name}` is not on a square")))?;
    Ok((cell, (state[id].part == Part::None).then_some(id)))
}

fn square_names(world: World, cells: impl IntoIterator<Item = CellIx>) -> Vec<String> {
    cells.into_iter().map(|cell| world.state.board.layout.cell_name(cell)).collect()
}

pub(crate) fn sight(world: World, from: &str, to: &str) -> Result<Sight> {
    let ((from, _), (to, _)) = (locate(world, from)?, locate(world, to)?);
    let between = world.state.board.layout.line(from, to);
    Ok(Sight {
        blocker: world.blocker(from, to, &[]),
        line: square_names(world, [from].into_iter().chain(between).chain([to])),
    })
}

pub(crate) fn visible(world: World, from: &str) -> Result<Vec<String>> {
    let (from, _) = locate(world, from)?;
    let layout = &world.state.board.layout;
    Ok(square_names(world, (0..layout.cells.len() as CellIx).filter(|&to| world.sees(from, to))))
}

pub(crate) fn path(world: World, from: &str, to: &str) -> Result<Option<Vec<String>>> {
    let ((from, mover), (to, _)) = (locate(world, from)?, locate(world, to)?);
    let passage = (world, &Way { mover, ..Way::default() });
    let route = Search::default().route(&world.state.board.layout, &passage, from, &[to], u32::MAX);
    Ok(route.map(|route| square_names(world, route)))
}

pub(crate) fn adjacent(world: World, from: &str) -> Result<Vec<String>> {
    let (from, mover) = locate(world, from)?;
    Ok(square_names(world, world.adjacent(&[from], &Way { mover, ..Way::default() })))
}
