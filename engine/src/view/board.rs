//! The board as plain data for drawing.

use schemars::JsonSchema;
use serde::Serialize;

use crate::lua::convert::{Brief, brief};
use crate::model::board::{Border, CellIx, Heading, Join, Topology};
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
    /// The id of its definition, unless it is face down.
    pub definition: Option<String>,
    /// Its `icon`.
    pub icon: Option<String>,
    /// Which copy it is, if its copies are told apart.
    pub number: String,
    /// Its `tint`, or else its `ink`.
    pub ink: Option<String>,
    /// What its `describe` says.
    pub note: Option<String>,
    /// It is a member of the party, takes up room, or is marked as a `disc`.
    pub is_figure: bool,
    /// It is one of the party.
    pub is_player: bool,
    /// The part of the board that it is on.
    pub at: String,
    /// The compass point that it faces.
    pub facing: Option<String>,
    /// The names of its cells, if it covers several.
    pub covers: Vec<String>,
}

/// One cell of the map: a square, a hex, or an area that is drawn on one square or more.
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
    /// Of a square: north, east, south and west. Areas have [`MapView::edges`] instead.
    pub sides: [Side; 4],
    /// Of a hex: its six sides, as its [`Topology`] counts them.
    pub hex_sides: Vec<Side>,
    /// Of a zone: the column and the row of each of its further squares.
    pub spans: Vec<(i32, i32)>,
    /// What entering it costs.
    pub move_cost: i64,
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
    /// The sides that it lies in, each as the squares of its first cell and its second. There are none if those do not touch.
    pub openings: Vec<[(i32, i32); 2]>,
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
    /// What its cells are.
    pub topology: Topology,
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

/// What a known entity's `describe` says, and its counters.
pub(super) fn note(vm: &Vm, id: EntityId) -> mlua::Result<Option<String>> {
    let described = description(vm, id)?.map(|note| on_one_line(&note));
    let notes: Vec<String> = described.into_iter().chain(vm.read(|world| counters(world, id))).collect();
    Ok((!notes.is_empty()).then(|| notes.join(", ")))
}

/// What a known entity's `tint` says.
pub(super) fn tint(vm: &Vm, id: EntityId) -> mlua::Result<Option<String>> {
    let Some(tint) = fields::method(vm, id, &vm.book.names.tint) else { return Ok(None) };
    Ok(tint.call::<Option<Brief>>(id)?.map(|ink| on_one_line(&ink.0)))
}

fn piece(vm: &Vm, id: EntityId, at: EntityId) -> mlua::Result<Piece> {
    if vm.state().hides(id) {
        return Ok(vm.read(|world| Piece {
            id: world.state.id_of(id),
            name: "Face-down piece".into(),
            symbol: "?".into(),
            note: Some(counters(world, id).join(", ")).filter(|note| !note.is_empty()),
            at: world.state.id_of(at),
            ..Piece::default()
        }));
    }
    let (note, tint) = (note(vm, id)?, tint(vm, id)?);
    Ok(vm.read(|world| {
        let (entity, names, layout) = (&world.state[id], &vm.book.names, &world.state.board.layout);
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
            definition: Some(entity.def.to_string()),
            icon: text(&names.icon),
            ink: tint.or_else(|| text(&names.ink)),
            note,
            is_figure: world.size(id) > 0 || world.get(id, &names.disc).is_true() || world.state.party.contains(&id),
            is_player: world.state.party.contains(&id),
            at: world.state[at].id.to_string(),
            facing: text(&names.facing),
            covers: world.large_cells(id).into_iter().flatten().map(|cell| layout.cell_name(cell)).collect(),
        }
    }))
}

/// What a part holds: players first, then by size.
fn pieces(vm: &Vm, holder: EntityId) -> mlua::Result<Vec<Piece>> {
    let here = vm.read(|world| {
        let mut here: Vec<_> = world.held(holder, None).filter(|&id| world.state[id].part == Part::None).collect();
        here.retain(|&id| !world.state.hides_place(id));
        let size = |id: EntityId| if world.state.hides(id) { 0 } else { world.size(id) };
        here.sort_by_key(|piece| (!world.state.party.contains(piece), std::cmp::Reverse(size(*piece))));
        here
    });
    here.into_iter().map(|id| piece(vm, id, holder)).collect()
}

/// What lies along each side of a square or a hex.
fn sides(vm: &Vm, cell: CellIx) -> mlua::Result<Vec<Side>> {
    let board = vm.state().board.clone();
    let (layout, place) = (&board.layout, board.layout.cell(cell).place());
    let side = |beside| {
        let Border::Door(edge) = layout.border(place, beside) else {
            return Ok(if layout.border(place, beside) == Border::Wall { Side::Wall } else { Side::Clear });
        };
        let (open, is_passable) = vm.read(|world| (world.is_open(edge), world.is_passable(edge)));
        let piece = piece(vm, board.edges[edge as usize], board.cells[cell as usize])?;
        let is_seam = layout.edges[edge as usize].join == Join::Border && is_passable && piece.symbol.is_empty();
        Ok(if is_seam { Side::Clear } else { Side::Door { open, piece } })
    };
    layout.topology.around(place).map(side).collect()
}

fn square(vm: &Vm, ix: CellIx, tile: usize) -> mlua::Result<Square> {
    let (layout, id) = (vm.state().board.layout.clone(), vm.state().cell_entity(ix));
    let (cell, own) = (layout.cell(ix), piece(vm, id, id)?);
    let all = if layout.topology.is_grid() { sides(vm, ix)? } else { Vec::new() };
    let (sides, hex_sides) = match all.try_into() {
        Ok(four) => (four, Vec::new()),
        Err(others) => (Default::default(), others),
    };
    Ok(Square {
        name: own.id.clone(),
        x: cell.x,
        y: cell.y,
        tile,
        half: Heading::ALL.iter().position(|(_, side)| Some(*side) == cell.half),
        own,
        sides,
        hex_sides,
        spans: layout.places(ix)[1..].to_vec(),
        move_cost: vm.read(|world| world.get(id, &vm.book.names.move_cost).as_int().unwrap_or(1)),
        pieces: pieces(vm, id)?,
    })
}

pub(crate) fn map(vm: &Vm) -> mlua::Result<MapView> {
    let board = vm.state().board.clone();
    let (layout, is_open) = (&board.layout, |edge| vm.read(|world| world.is_open(edge)));
    let mut view = MapView { topology: layout.topology, areas: !layout.topology.is_grid(), ..MapView::default() };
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
    for (cell, ix) in layout.cells.iter().zip(0..) {
        let tile = tiles[cell.tile as usize];
        cells.push(tile.map(|_| view.squares.len()));
        view.squares.extend(tile.map(|tile| square(vm, ix, tile)).transpose()?);
    }
    for ((edge, &id), ix) in layout.edges.iter().zip(&board.edges).zip(0..) {
        if let [Some(a), Some(b)] = edge.ends.map(|end| cells[end as usize]) {
            let (own, pieces, one_way) = (piece(vm, id, id)?, pieces(vm, id)?, edge.join == Join::Arrow);
            let shared = layout.shared_sides(edge.ends[0], edge.ends[1]);
            view.edges.push(EdgeView {
                ends: [a, b],
                is_link: edge.is_link(),
                one_way,
                open: is_open(ix),
                openings: shared.into_iter().filter(|&side| !layout.is_screened(side)).collect(),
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
