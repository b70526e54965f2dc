//! Questions about squares: sight, steps and routes.

use crate::fault::{Error, Result};
use crate::model::board::{CellIx, Search};
use crate::model::{EntityId, Part};
use crate::play::{Measure, Vm, Walker, Way, World};

/// The answer to "can this square see that one?".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sight {
    /// What cuts the line, if anything does.
    pub blocker: Option<String>,
    /// The squares that the line passes through, with both ends.
    pub line: Vec<String>,
}

/// A cheapest way from one square or figure to another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// Its squares, without the first.
    pub squares: Vec<String>,
    /// What entering them costs.
    pub cost: u32,
}

/// What a square's name or a figure's means. It is on the board.
pub(crate) fn locate(world: World, name: &str) -> Result<EntityId> {
    let looks_like_square =
        name.ends_with(|c: char| c.is_ascii_digit()) && name.matches(char::is_alphabetic).count() <= 2;
    let id = world.lookup(name).map_err(|why| {
        Error::Refused(if looks_like_square { format!("the map has no square `{name}`") } else { why.message })
    })?;
    if world.cells_of(id).is_empty() { Err(Error::Refused(format!("`{name}` is not on a square"))) } else { Ok(id) }
}

fn square_names(world: World, cells: impl IntoIterator<Item = CellIx>) -> Vec<String> {
    cells.into_iter().map(|cell| world.state.board.layout.cell_name(cell)).collect()
}

pub(crate) fn sight(world: World, from: &str, to: &str) -> Result<Sight> {
    let (from, to) = (world.whole_figure(locate(world, from)?), world.whole_figure(locate(world, to)?));
    let (from, to) = world.clearest_pair(&from, &to).unwrap_or_default();
    let between = world.state.board.layout.line(from, to);
    Ok(Sight {
        blocker: world.blocker(from, to, &[]),
        line: square_names(world, [from].into_iter().chain(between).chain([to])),
    })
}

pub(crate) fn visible(world: World, from: &str) -> Result<Vec<String>> {
    let own = world.whole_figure(locate(world, from)?);
    let all = 0..world.state.board.cells.len() as CellIx;
    Ok(square_names(world, all.filter(|&to| own.iter().any(|&from| world.sees(from, to)))))
}

/// A figure moves as itself, and a part of the board as nobody.
fn way_of(vm: &Vm, from: EntityId) -> Way {
    Way { mover: (vm.state()[from].part == Part::None).then_some(from), ..Way::default() }
}

pub(crate) fn route(vm: &Vm, from: EntityId, to: EntityId) -> mlua::Result<Option<Route>> {
    let found = Walker::with(vm, &way_of(vm, from), Measure::Cost, |walker| {
        Search::default().route(walker, *walker.starts(from).first()?, &walker.ends(to))
    })?;
    Ok(found.map(|(cells, cost)| Route { squares: vm.read(|world| square_names(world, cells)), cost: cost.amount() }))
}

pub(crate) fn adjacent(vm: &Vm, from: EntityId) -> mlua::Result<Vec<String>> {
    let cells = Walker::with(vm, &way_of(vm, from), Measure::Range, |walker| {
        walker.starts(from).first().map(|&first| walker.adjacent(&[first])).unwrap_or_default()
    })?;
    Ok(vm.read(|world| square_names(world, cells)))
}
