//! The board as plain data for drawing, and questions about its squares.

use mlua::Value;

use super::Game;
use crate::board::{Border, CellIx, Heading, Join};
use crate::data::EntityId;
use crate::error::{Error, Result};
use crate::script::Vm;
use crate::script::convert::{Brief, List, brief};
use crate::state::Part;
use crate::world::Way;

/// What lies along one side of a square.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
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
#[non_exhaustive]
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
    /// It is a member of the party, takes up room, or is marked as a `disc`.
    pub is_figure: bool,
    /// It is one of the party.
    pub is_player: bool,
    /// The part of the board that it is on.
    pub at: String,
}

/// One cell of the map: a square, or an area that is drawn on one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Square {
    /// As in `b2`.
    pub name: String,
    /// The column, from 0.
    pub x: i32,
    /// The row, from 0.
    pub y: i32,
    /// Its place in [`MapView::tiles`].
    pub tile: usize,
    /// Of an area that shares its square: the side that it takes, as a place in `sides`.
    pub half: Option<usize>,
    /// The cell itself.
    pub own: Piece,
    /// North, east, south and west. Areas have [`MapView::edges`] instead.
    pub sides: [Side; 4],
    /// What stands here: players first, then by size.
    pub pieces: Vec<Piece>,
}

/// A door, border or link.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EdgeView {
    /// Its cells, as places in [`MapView::squares`].
    pub ends: [usize; 2],
    /// It carries no sight, and only some may use it.
    pub is_link: bool,
    /// It leads from its first end to its second.
    pub one_way: bool,
    /// Whether it is open.
    pub open: bool,
    /// The edge itself.
    pub own: Piece,
    /// What lies on it.
    pub pieces: Vec<Piece>,
}

/// A point where squares meet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CornerView {
    /// The column and the row of the square to its bottom right.
    pub at: (i32, i32),
    /// What lies on it.
    pub pieces: Vec<Piece>,
}

/// The board as it stands, without its hidden tiles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapView {
    /// Its cells are areas.
    pub areas: bool,
    /// Those whose ends are both shown.
    pub edges: Vec<EdgeView>,
    /// The corners that the scenario lists.
    pub corners: Vec<CornerView>,
    /// The cells.
    pub squares: Vec<Square>,
    /// The tiles.
    pub tiles: Vec<Piece>,
    /// What is on a tile as a whole.
    pub tokens: Vec<Piece>,
}

/// The answer to "can this square see that one?".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
            Some(Value::Function(describe)) => Ok(describe.call::<Option<Brief>>(id)?.map(|note| note.0)),
            _ => Ok(None),
        }
    }

    fn piece(self, id: EntityId, at: EntityId) -> mlua::Result<Piece> {
        let note = self.description(id)?;
        Ok(self.read(|world| {
            let (entity, names) = (&world.state[id], &self.book.names);
            let text = |field| world.get(id, field).as_text().map(brief);
            let name = text(names.name)
                .unwrap_or_else(|| if entity.part == Part::None { entity.def.to_string() } else { String::new() });
            Piece {
                id: entity.id.to_string(),
                symbol: text(names.symbol).unwrap_or_else(|| name.chars().take(1).collect()),
                number: entity
                    .id
                    .strip_prefix(entity.def.as_str())
                    .filter(|_| !world.def(id).anonymous && entity.part == Part::None)
                    .unwrap_or("")
                    .replace('-', ""),
                name,
                ink: text(names.ink),
                note,
                is_figure: world.size(id) > 0 || world.get(id, names.disc).is_true() || world.state.party.contains(&id),
                is_player: world.state.party.contains(&id),
                at: world.state[at].id.to_string(),
            }
        }))
    }

    /// What a part holds: players first, then by size.
    fn pieces(self, holder: EntityId) -> mlua::Result<Vec<Piece>> {
        let here = self.read(|world| {
            let mut here: Vec<_> = world.held(holder, None).filter(|&id| world.state[id].part == Part::None).collect();
            here.sort_by_key(|piece| (!world.state.party.contains(piece), std::cmp::Reverse(world.size(*piece))));
            here
        });
        here.into_iter().map(|piece| self.piece(piece, holder)).collect()
    }

    fn map(self) -> mlua::Result<MapView> {
        let board = self.state().board.clone();
        let (layout, is_open) = (&board.layout, |edge| self.read(|world| world.is_open(edge)));
        let mut view = MapView { areas: !layout.squares, ..MapView::default() };
        let mut tiles = Vec::new();
        for &tile in &board.tiles {
            let is_shown = !self.read(|world| world.get(tile, self.book.names.hidden).is_true());
            tiles.push(is_shown.then_some(view.tiles.len()));
            if is_shown {
                view.tiles.push(self.piece(tile, tile)?);
                view.tokens.extend(self.pieces(tile)?);
            }
        }
        let mut cells = Vec::new();
        for (cell, &id) in layout.cells.iter().zip(&board.cells) {
            cells.push(tiles[cell.tile as usize].map(|_| view.squares.len()));
            let Some(tile) = tiles[cell.tile as usize] else { continue };
            let mut sides: [Side; 4] = Default::default();
            for (side, (_, Heading(dx, dy))) in sides.iter_mut().zip(Heading::ALL).filter(|_| layout.squares) {
                *side = match layout.border((cell.x, cell.y), (cell.x + i32::from(dx), cell.y + i32::from(dy))) {
                    Border::Clear => Side::Clear,
                    Border::Wall => Side::Wall,
                    Border::Door(edge) => {
                        Side::Door { open: is_open(edge), piece: self.piece(board.edges[edge as usize], id)? }
                    }
                };
            }
            let (own, pieces) = (self.piece(id, id)?, self.pieces(id)?);
            let half = Heading::ALL.iter().position(|(_, side)| Some(*side) == cell.half);
            view.squares.push(Square { name: own.id.clone(), x: cell.x, y: cell.y, tile, half, own, sides, pieces });
        }
        for ((edge, &id), ix) in layout.edges.iter().zip(&board.edges).zip(0..) {
            if let [Some(a), Some(b)] = edge.ends.map(|end| cells[end as usize]) {
                let (own, pieces, one_way) = (self.piece(id, id)?, self.pieces(id)?, edge.join == Join::Arrow);
                view.edges.push(EdgeView {
                    ends: [a, b],
                    is_link: edge.is_link(),
                    one_way,
                    open: is_open(ix),
                    own,
                    pieces,
                });
            }
        }
        for (&(x, y), &id) in layout.corners.iter().zip(&board.corners) {
            view.corners.push(CornerView { at: (x + 1, y + 1), pieces: self.pieces(id)? });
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
        let lines = || {
            vm.book.ruleset.status.as_ref().map_or(Ok(Vec::new()), |status| {
                Ok(status.call::<List<Brief>>(())?.0.into_iter().map(|line| line.0).collect())
            })
        };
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
        let cell = state
            .cells_of(id)
            .first()
            .copied()
            .ok_or_else(|| Error::Refused(format!("`{name}` is not on a square")))?;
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
            self.rules.vm().kernel.search.take().route(&self.now.state.board.layout, &passage, from, &[to], u32::MAX);
        Ok(route.map(|route| self.square_names(route)))
    }

    /// The squares one step away, in reading order. For a figure, those that have room for it.
    pub fn adjacent(&self, from: &str) -> Result<Vec<String>> {
        let (from, mover) = self.locate(from)?;
        Ok(self.square_names(self.world().adjacent(&[from], &Way { mover, ..Way::default() })))
    }
}
