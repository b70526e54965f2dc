//! The board: cells in tiles, parted by walls and joined by edges.
//!
//! A [`Layout`] is the shape alone. Whether a door is open lives on the door's entity, so what the
//! layout caches (which doors a step or a sight line passes) holds until a part is added or removed.

mod areas;
mod body;
mod edit;
mod lines;
mod path;
mod queue;
mod shape;
mod sight;
mod steps;
mod stock;
mod topology;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

pub(crate) use path::{Cost, DEAREST_STEP, Passage, Pricing, RANKS, Search};
pub(crate) use shape::{Shape, in_lines};
pub(crate) use sight::Blocker;
pub(crate) use steps::Step;
pub(crate) use stock::Placing;
pub use topology::Topology;
pub(crate) use topology::{Heading, Offset, Place, Point, Turning};

use super::{EntityId, Part};

/// A cell's place in its layout.
pub(crate) type CellIx = u32;
/// An edge's place in its layout.
pub(crate) type EdgeIx = u32;
/// The doors that must be open for a line to be clear.
type Doors = SmallVec<[EdgeIx; 2]>;

/// The cells that one thing is in.
pub(crate) type Cells = SmallVec<[CellIx; 4]>;

/// The most rows, and the most columns, that a board may have.
pub(crate) const MAX_SIDE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cell {
    pub x: i32,
    pub y: i32,
    pub tile: u32,
    /// The side of its square that it takes, if it shares the square.
    pub half: Option<Heading>,
}

impl Cell {
    pub fn place(self) -> Place {
        (self.x, self.y)
    }
}

/// Where sight lines on a grid begin and end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Sighting {
    #[default]
    Centres,
    Corners,
}

/// When a figure may step between two squares that share only a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Diagonals {
    /// No wall touches that corner.
    #[default]
    Clear,
    None,
    /// It could also get there by two straight steps.
    Round,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Join {
    Door,
    Border,
    /// It carries no sight, and is walked only by those who ask to.
    Link,
    /// A link that leads from its first end to its second.
    Arrow,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edge {
    pub ends: [CellIx; 2],
    pub join: Join,
}

impl Edge {
    pub fn is_link(self) -> bool {
        matches!(self.join, Join::Link | Join::Arrow)
    }
}

/// What lies between two squares that share a side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Border {
    Clear,
    Wall,
    Door(EdgeIx),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Layout {
    pub topology: Topology,
    pub sighting: Sighting,
    pub diagonals: Diagonals,
    pub cells: Vec<Cell>,
    /// The name of each area. Squares are named by where they are.
    pub names: Vec<String>,
    pub tiles: Vec<String>,
    pub walls: Vec<[CellIx; 2]>,
    pub edges: Vec<Edge>,
    /// Each by the square to its top left.
    pub corners: Vec<Place>,
    /// The further squares of each zone, which is an area that has more than one.
    pub spans: Vec<(CellIx, Place)>,
    /// Sides of squares that are walls, though an edge joins their zones elsewhere. Each is a [`side_key`].
    pub screens: Vec<[Place; 2]>,
    /// The sides through which stock tiles join others, each from inside to outside.
    pub exits: Vec<[Place; 2]>,
    pub caches: Caches,
}

/// No part of a layout's value: a copy starts without them.
#[derive(Default)]
pub(crate) struct Caches {
    index: OnceCell<Index>,
    /// The steps out of each cell, and the steps into it, taken backwards.
    steps: [OnceCell<Vec<Vec<Step>>>; 2],
    lines: RefCell<FxHashMap<[CellIx; 2], sight::Openings>>,
    /// By cell.
    barriers: OnceCell<Vec<Vec<lines::Barrier>>>,
    legs: OnceCell<Vec<areas::Leg>>,
}

impl Clone for Caches {
    fn clone(&self) -> Caches {
        Caches::default()
    }
}

impl std::fmt::Debug for Caches {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("..")
    }
}

impl PartialEq for Caches {
    fn eq(&self, _: &Caches) -> bool {
        true
    }
}

#[derive(Debug, Default)]
struct Index {
    squares: FxHashMap<(i32, i32), CellIx>,
    names: FxHashMap<String, CellIx>,
    borders: FxHashMap<[CellIx; 2], Border>,
    edges_of_tile: Vec<Vec<EdgeIx>>,
    cells_of_tile: Vec<Cells>,
    spans: FxHashMap<CellIx, Vec<Place>>,
    screens: FxHashSet<[Place; 2]>,
}

pub(crate) fn ordered(a: CellIx, b: CellIx) -> [CellIx; 2] {
    [a.min(b), a.max(b)]
}

/// A side of a square, whichever way it is crossed.
pub(crate) fn side_key([a, b]: [Place; 2]) -> [Place; 2] {
    [a.min(b), a.max(b)]
}

/// The spreadsheet name of a column: `a` to `z`, then `aa`.
pub fn column_name(x: i32) -> String {
    let letter = char::from(b'a' + x.rem_euclid(26) as u8);
    if x < 26 { letter.to_string() } else { format!("{}{letter}", column_name(x / 26 - 1)) }
}

pub(crate) fn square_name(x: i32, y: i32) -> String {
    format!("{}{}", column_name(x), i64::from(y) + 1)
}

pub(crate) fn parse_square(name: &str) -> Option<(i32, i32)> {
    let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
    if !(1..=3).contains(&letters.len()) || !digits.starts_with(|c: char| ('1'..='9').contains(&c)) {
        return None;
    }
    let column = letters.bytes().fold(0, |sum, letter| sum * 26 + i32::from(letter.to_ascii_lowercase() - b'a') + 1);
    Some((column - 1, digits.parse::<i32>().ok()? - 1))
}

impl Layout {
    fn index(&self) -> &Index {
        self.caches.index.get_or_init(|| {
            let mut index = Index {
                names: self.names.iter().cloned().zip(0..).collect(),
                borders: self.walls.iter().map(|&[a, b]| (ordered(a, b), Border::Wall)).collect(),
                edges_of_tile: vec![Vec::new(); self.tiles.len()],
                cells_of_tile: vec![Cells::new(); self.tiles.len()],
                screens: self.screens.iter().copied().collect(),
                ..Index::default()
            };
            for (cell, ix) in self.cells.iter().zip(0..) {
                index.squares.entry((cell.x, cell.y)).or_insert(ix);
                index.cells_of_tile[cell.tile as usize].push(ix);
            }
            for &(cell, place) in &self.spans {
                index.squares.insert(place, cell);
                index.spans.entry(cell).or_default().push(place);
            }
            for (edge, ix) in self.edges.iter().zip(0..) {
                if !edge.is_link() {
                    index.borders.insert(ordered(edge.ends[0], edge.ends[1]), Border::Door(ix));
                }
                let [a, b] = edge.ends.map(|end| self.cell(end).tile as usize);
                index.edges_of_tile[a].push(ix);
                if a != b {
                    index.edges_of_tile[b].push(ix);
                }
            }
            index
        })
    }

    pub fn cell(&self, ix: CellIx) -> Cell {
        self.cells[ix as usize]
    }

    pub fn cell_name(&self, ix: CellIx) -> String {
        self.names.get(ix as usize).cloned().unwrap_or_else(|| square_name(self.cell(ix).x, self.cell(ix).y))
    }

    pub fn edge_name(&self, edge: Edge) -> String {
        let ([a, b], sign) =
            if edge.join == Join::Arrow { (edge.ends, '>') } else { (ordered(edge.ends[0], edge.ends[1]), '|') };
        format!("{}{sign}{}", self.cell_name(a), self.cell_name(b))
    }

    pub fn corner_name((x, y): (i32, i32)) -> String {
        format!("{}+{}", square_name(x, y), square_name(x + 1, y + 1))
    }

    /// The cells that meet at a corner, in reading order.
    pub fn around(&self, (x, y): (i32, i32)) -> Cells {
        let mut cells = Cells::new();
        for cell in [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)].into_iter().filter_map(|square| self.at(square)) {
            if !cells.contains(&cell) {
                cells.push(cell);
            }
        }
        cells
    }

    /// The door or border that joins two cells.
    pub fn between(&self, a: CellIx, b: CellIx) -> Option<EdgeIx> {
        match self.index().borders.get(&ordered(a, b))? {
            Border::Door(edge) => Some(*edge),
            _ => None,
        }
    }

    pub fn cells_of_tile(&self, tile: u32) -> &[CellIx] {
        &self.index().cells_of_tile[tile as usize]
    }

    /// The first cell on a square.
    pub fn at(&self, square: (i32, i32)) -> Option<CellIx> {
        self.index().squares.get(&square).copied()
    }

    pub fn named(&self, name: &str) -> Option<CellIx> {
        let on_square = || self.at(parse_square(name)?);
        if self.topology.is_grid() {
            return on_square();
        }
        let own = self.index().names.get(&name.to_lowercase()).copied();
        if own.is_some() || self.spans.is_empty() { own } else { on_square().filter(|&cell| self.is_zone(cell)) }
    }

    pub fn is_zone(&self, cell: CellIx) -> bool {
        !self.spans.is_empty() && self.index().spans.contains_key(&cell)
    }

    /// The squares that a cell is on.
    pub fn places(&self, cell: CellIx) -> SmallVec<[Place; 4]> {
        let further = self.index().spans.get(&cell).into_iter().flatten().copied();
        [self.cell(cell).place()].into_iter().chain(further).collect()
    }

    fn is_on(&self, cell: CellIx, place: Place) -> bool {
        self.cell(cell).place() == place || self.at(place) == Some(cell)
    }

    pub fn is_screened(&self, side: [Place; 2]) -> bool {
        self.index().screens.contains(&side_key(side))
    }

    /// Whether a wall, a door or a border is listed between two cells.
    pub fn is_parted_or_joined(&self, a: CellIx, b: CellIx) -> bool {
        self.index().borders.contains_key(&ordered(a, b))
    }

    /// Forgets what has been worked out, after a change.
    pub fn changed(&mut self) {
        self.caches = Caches::default();
    }

    /// What parts two squares that share a side. Either may be off the map.
    pub fn border(&self, a: (i32, i32), b: (i32, i32)) -> Border {
        match (self.at(a), self.at(b)) {
            (None, None) => Border::Clear,
            (Some(a), Some(b)) => match self.index().borders.get(&ordered(a, b)) {
                Some(border) => *border,
                None if self.cell(a).tile == self.cell(b).tile => Border::Clear,
                None => Border::Wall,
            },
            _ => Border::Wall,
        }
    }

    pub fn edges_of_tile(&self, tile: u32) -> &[EdgeIx] {
        &self.index().edges_of_tile[tile as usize]
    }

    /// Whether every index points at something. A layout from a file is checked before use.
    fn is_sound(&self) -> bool {
        let mut ends = self.walls.iter().chain(self.edges.iter().map(|edge| &edge.ends)).flatten();
        let on_map = |x: i32, y: i32| [x, y].iter().all(|n| (0..MAX_SIDE as i32).contains(n));
        let is_cell = |cell: &Cell| {
            (cell.tile as usize) < self.tiles.len() && on_map(cell.x, cell.y) && cell.half.is_none_or(Heading::is_side)
        };
        self.cells.iter().all(is_cell)
            && self.names.len() == if self.topology.is_grid() { 0 } else { self.cells.len() }
            && self.spans.iter().all(|&(cell, (x, y))| (cell as usize) < self.names.len() && on_map(x, y))
            && self.exits.iter().all(|&[(x, y), outside]| on_map(x, y) && self.topology.share_a_side((x, y), outside))
            && self.corners.iter().all(|&(x, y)| on_map(x, y))
            && ends.all(|&end| (end as usize) < self.cells.len())
    }
}

/// A layout, and the entities that stand for its parts in one game.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Board {
    pub layout: Rc<Layout>,
    pub cells: Vec<EntityId>,
    pub tiles: Vec<EntityId>,
    pub edges: Vec<EntityId>,
    pub corners: Vec<EntityId>,
}

impl Board {
    /// Each entity of the board, and the part that it stands for.
    pub fn parts(&self) -> impl Iterator<Item = (EntityId, Part)> {
        fn numbered(ids: &[EntityId], part: fn(u32) -> Part) -> impl Iterator<Item = (EntityId, Part)> {
            ids.iter().copied().zip((0..).map(part))
        }
        let floor = numbered(&self.cells, Part::Cell).chain(numbered(&self.tiles, Part::Tile));
        floor.chain(numbered(&self.edges, Part::Edge)).chain(numbered(&self.corners, Part::Corner))
    }

    pub fn holder_of(&self, part: Part) -> EntityId {
        if let Part::Cell(ix) = part { self.tiles[self.layout.cell(ix).tile as usize] } else { EntityId::GAME }
    }

    pub fn is_sound(&self) -> bool {
        let layout = &self.layout;
        layout.is_sound()
            && (self.cells.len(), self.tiles.len(), self.edges.len(), self.corners.len())
                == (layout.cells.len(), layout.tiles.len(), layout.edges.len(), layout.corners.len())
    }
}
