//! The board as plain data for drawing.

use schemars::JsonSchema;
use serde::Serialize;

use crate::lua::convert::{Brief, brief};
use crate::model::board::{Border, Heading, Join};
use crate::model::{Data, EntityId, Part};
use crate::play::{Vm, World, fields};

/// What lies along one side of a square.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "release 1 offers the door's piece without a box")]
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Piece {
    /// The id to type.
    pub id: String,
    /// Its definition's name, without a number.
    pub name: String,
    /// Its `symbol`, or else the first letter of its name.
    pub symbol: String,
    /// Its `icon`.
    pub icon: Option<String>,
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CornerView {
    /// The column and the row of the square to its bottom right.
    pub at: (i32, i32),
    /// What lies on it.
    pub pieces: Vec<Piece>,
}

/// The board as it stands, without its hidden tiles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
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

/// What an entity's `describe` says.
fn description(vm: &Vm, id: EntityId) -> mlua::Result<Option<String>> {
    let Some(describe) = fields::method(vm, id, &vm.book.names.describe) else { return Ok(None) };
    Ok(describe.call::<Option<Brief>>(id)?.map(|note| note.0))
}

/// Text with no breaks, and none of the characters that Unicode keeps for a program's own use.
fn on_one_line(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() && c != ' ' && c != '\u{a0}', " ")
        .replace(|c| matches!(c, '\u{fdd0}'..='\u{fdef}'), "\u{fffd}")
}

/// `2 poison`, for each sort of counter that lies on an entity.
fn counters(world: World, id: EntityId) -> Vec<String> {
    let Data::Map(counters) = world.get(id, &world.book.names.counters) else { return Vec::new() };
    let lying = counters.iter().filter(|(_, count)| count.as_int() != Some(0));
    lying.map(|(name, count)| on_one_line(&brief(&format!("{} {}", world.prose(count), world.prose(name))))).collect()
}

fn piece(vm: &Vm, id: EntityId, at: EntityId) -> mlua::Result<Piece> {
    let described = description(vm, id)?.map(|note| on_one_line(&note));
    let notes: Vec<String> = described.into_iter().chain(vm.read(|world| counters(world, id))).collect();
    let note = (!notes.is_empty()).then(|| notes.join(", "));
    Ok(vm.read(|world| {
        let (entity, names) = (&world.state[id], &vm.book.names);
        let text = |field| world.get(id, field).as_text().map(|text| on_one_line(&brief(text)));
        let name = text(&names.name)
            .unwrap_or_else(|| if entity.part == Part::None { entity.def.to_string() } else { String::new() });
        Piece {
            id: entity.id.to_string(),
            symbol: text(&names.symbol).unwrap_or_else(|| name.chars().take(1).collect()),
            number: entity
                .id
                .strip_prefix(entity.def.as_str())
                .filter(|_| !world.def(id).anonymous && entity.part == Part::None)
                .unwrap_or("")
                .replace('-', ""),
            name,
            icon: text(&names.icon),
            ink: text(&names.ink),
            note,
            is_figure: world.size(id) > 0 || world.get(id, &names.disc).is_true() || world.state.party.contains(&id),
            is_player: world.state.party.contains(&id),
            at: world.state[at].id.to_string(),
        }
    }))
}

/// What a part holds: players first, then by size.
fn pieces(vm: &Vm, holder: EntityId) -> mlua::Result<Vec<Piece>> {
    let here = vm.read(|world| {
        let mut here: Vec<_> = world.held(holder, None).filter(|&id| world.state[id].part == Part::None).collect();
        here.sort_by_key(|piece| (!world.state.party.contains(piece), std::cmp::Reverse(world.size(*piece))));
        here
    });
    here.into_iter().map(|id| piece(vm, id, holder)).collect()
}

pub(crate) fn map(vm: &Vm) -> mlua::Result<MapView> {
    let board = vm.state().board.clone();
    let (layout, is_open) = (&board.layout, |edge| vm.read(|world| world.is_open(edge)));
    let mut view = MapView { areas: !layout.squares, ..MapView::default() };
    let mut tiles = Vec::new();
    for &tile in &board.tiles {
        let is_shown = !vm.read(|world| world.get(tile, &vm.book.names.hidden).is_true());
        tiles.push(is_shown.then_some(view.tiles.len()));
        if is_shown {
            view.tiles.push(piece(vm, tile, tile)?);
            view.tokens.extend(pieces(vm, tile)?);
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
                    Side::Door { open: is_open(edge), piece: piece(vm, board.edges[edge as usize], id)? }
                }
            };
        }
        let (own, pieces) = (piece(vm, id, id)?, pieces(vm, id)?);
        let half = Heading::ALL.iter().position(|(_, side)| Some(*side) == cell.half);
        view.squares.push(Square { name: own.id.clone(), x: cell.x, y: cell.y, tile, half, own, sides, pieces });
    }
    for ((edge, &id), ix) in layout.edges.iter().zip(&board.edges).zip(0..) {
        if let [Some(a), Some(b)] = edge.ends.map(|end| cells[end as usize]) {
            let (own, pieces, one_way) = (piece(vm, id, id)?, pieces(vm, id)?, edge.join == Join::Arrow);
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
        view.corners.push(CornerView { at: (x + 1, y + 1), pieces: pieces(vm, id)? });
    }
    Ok(view)
}
