//! The board as plain data for drawing, and questions about its squares.

use mlua::Value;

use super::Game;
use crate::board::{Border, CellIx};
use crate::data::EntityId;
use crate::error::{Error, Result};
use crate::script::Vm;
use crate::script::convert::List;
use crate::state::Part;
use crate::world::Way;

/// What lies along one side of a square.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Side {
    /// Nothing.
    #[default]
    Clear,
    /// A wall.
    Wall,
    /// A door.
    Door {
        /// Whether it is open.
        open: bool,
        /// How the rule set marks it.
        piece: Piece,
    },
}

/// Something that is drawn on the map, or listed beside it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Piece {
    /// The id to type.
    pub id: String,
    /// Its definition's name, without a number.
    pub name: String,
    /// Its `symbol`, or else the first letter of its name.
    pub symbol: String,
    /// Which copy it is, if its copies are told apart.
    pub number: String,
    /// Its `ink`.
    pub ink: Option<String>,
    /// What its `describe` says.
    pub note: Option<String>,
    /// How much of a square it takes.
    pub size: i64,
    /// It is one of the party.
    pub is_player: bool,
    /// The square or tile that it is on.
    pub at: String,
}

/// One square of the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Square {
    /// As in `b2`.
    pub name: String,
    /// The column, from 0.
    pub x: i32,
    /// The row, from 0.
    pub y: i32,
    /// Its place in [`MapView::tiles`].
    pub tile: usize,
    /// North, east, south and west.
    pub sides: [Side; 4],
    /// What stands here: players first, then by size.
    pub pieces: Vec<Piece>,
}

/// The board as it stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MapView {
    /// In reading order.
    pub squares: Vec<Square>,
    /// The tiles.
    pub tiles: Vec<Piece>,
    /// What is on a tile as a whole.
    pub tokens: Vec<Piece>,
}

/// The answer to "can this square see that one?".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sight {
    /// What cuts the line, if anything does.
    pub blocker: Option<String>,
    /// The squares that the line passes through, with both ends.
    pub line: Vec<String>,
}

impl Vm<'_> {
    /// What an entity's `describe` says.
    pub(super) fn description(self, id: EntityId) -> mlua::Result<Option<String>> {
        match self.field(id, self.book.names.describe)? {
            Some(Value::Function(describe)) => describe.call(id),
            _ => Ok(None),
        }
    }

    fn piece(self, id: EntityId, at: EntityId) -> mlua::Result<Piece> {
        let note = self.description(id)?;
        Ok(self.read(|world| {
            let (entity, names) = (&world.state[id], &self.book.names);
            let text = |field| world.get(id, field).as_text().map(str::to_string);
            let name = text(names.name)
                .unwrap_or_else(|| if entity.part == Part::None { entity.def.to_string() } else { String::new() });
            Piece {
                id: entity.id.to_string(),
                symbol: text(names.symbol).unwrap_or_else(|| name.chars().take(1).collect()),
                number: entity
                    .id
                    .strip_prefix(entity.def.as_str())
                    .filter(|_| !world.def(id).anonymous)
                    .unwrap_or("")
                    .replace('-', ""),
                name,
                ink: text(names.ink),
                note,
                size: world.size(id),
                is_player: world.state.party.contains(&id),
                at: world.state[at].id.to_string(),
            }
        }))
    }

    fn map(self) -> mlua::Result<MapView> {
        let board = self.state().board.clone();
        let mut view = MapView::default();
        for (cell, &id) in board.layout.cells.iter().zip(&board.cells) {
            let mut sides: [Side; 4] = Default::default();
            for (side, (dx, dy)) in sides.iter_mut().zip([(0, -1), (1, 0), (0, 1), (-1, 0)]) {
                *side = match board.layout.border((cell.x, cell.y), (cell.x + dx, cell.y + dy)) {
                    Border::Clear => Side::Clear,
                    Border::Wall => Side::Wall,
                    Border::Door(edge) => Side::Door {
                        open: self.read(|world| world.is_open(edge)),
                        piece: self.piece(board.edges[edge as usize], id)?,
                    },
                };
            }
            let mut here = self.state()[id].contents.clone();
            self.read(|world| {
                here.sort_by_key(|piece| (!world.state.party.contains(piece), std::cmp::Reverse(world.size(*piece))))
            });
            let pieces = here.into_iter().map(|piece| self.piece(piece, id)).collect::<mlua::Result<_>>()?;
            let name = self.state()[id].id.to_string();
            view.squares.push(Square { name, x: cell.x, y: cell.y, tile: cell.tile as usize, sides, pieces });
        }
        for &tile in &board.tiles {
            view.tiles.push(self.piece(tile, tile)?);
            let contents = self.state()[tile].contents.clone();
            for token in contents.into_iter().filter(|&inner| self.state()[inner].part == Part::None) {
                view.tokens.push(self.piece(token, tile)?);
            }
        }
        Ok(view)
    }
}

impl Game {
    /// The board and all that is on it.
    pub fn map(&self) -> Result<MapView> {
        let vm = self.rules.vm();
        vm.inspect(&self.now.state, || vm.map())
    }

    /// The rule set's status lines: one for each player, and its tracks.
    pub fn status(&self) -> Result<Vec<String>> {
        let vm = self.rules.vm();
        let lines =
            || vm.book.ruleset.status.as_ref().map_or(Ok(Vec::new()), |status| Ok(status.call::<List<String>>(())?.0));
        vm.inspect(&self.now.state, lines)
    }

    /// The cell that a square's name or a figure's means, and the figure if it is one.
    fn locate(&self, name: &str) -> Result<(CellIx, Option<EntityId>)> {
        let state = &self.now.state;
        let looks_like_square =
            name.ends_with(|c: char| c.is_ascii_digit()) && name.matches(char::is_alphabetic).count() <= 2;
        let id = self.world().lookup(name);
        let id = id.map_err(|why| {
            Error::Refused(if looks_like_square { format!("the map has no square `{name}`") } else { why })
        })?;
        let cell = state.cell_of(id).ok_or_else(|| Error::Refused(format!("`{name}` is not on a square")))?;
        Ok((cell, (state[id].part == Part::None).then_some(id)))
    }

    fn square_names(&self, cells: impl IntoIterator<Item = CellIx>) -> Vec<String> {
        cells.into_iter().map(|cell| self.now.state.board.layout.cell_name(cell)).collect()
    }

    /// The line of sight between two squares or figures.
    pub fn sight(&self, from: &str, to: &str) -> Result<Sight> {
        let ((from, _), (to, _)) = (self.locate(from)?, self.locate(to)?);
        let between = self.now.state.board.layout.line(from, to);
        Ok(Sight {
            blocker: self.world().blocker(from, to, &[]),
            line: self.square_names([from].into_iter().chain(between).chain([to])),
        })
    }

    /// Every square that can be seen from a square or figure.
    pub fn visible(&self, from: &str) -> Result<Vec<String>> {
        let ((from, _), world) = (self.locate(from)?, self.world());
        let layout = &world.state.board.layout;
        Ok(self.square_names((0..layout.cells.len() as CellIx).filter(|&to| world.sees(from, to))))
    }

    /// A shortest route, without its first square. A figure goes around squares that have no room for it.
    pub fn path(&self, from: &str, to: &str) -> Result<Option<Vec<String>>> {
        let ((from, mover), (to, _)) = (self.locate(from)?, self.locate(to)?);
        let passage = (self.world(), &Way { mover, ..Way::default() });
        let route =
            self.rules.vm().kernel.search.take().route(&self.now.state.board.layout, &passage, from, to, u32::MAX);
        Ok(route.map(|route| self.square_names(route)))
    }

    /// The squares one step away, in reading order. For a figure, those that have room for it.
    pub fn adjacent(&self, from: &str) -> Result<Vec<String>> {
        let (from, mover) = self.locate(from)?;
        Ok(self.square_names(self.world().adjacent(from, &Way { mover, ..Way::default() })))
    }
}
