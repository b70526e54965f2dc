//! The board: cells in tiles, parted by walls and joined by edges.
//!
//! A [`Layout`] is the part that play does not change. Whether a door is open lives on the door's
//! entity, so what the layout caches (which doors a step or a sight line passes) never goes stale.

mod map;
mod path;
mod sight;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub(crate) use map::read_layout;
pub(crate) use path::{Passage, Search};
pub(crate) use sight::Blocker;

use crate::data::EntityId;

/// A cell's place in its layout. Cells are in reading order.
pub(crate) type CellIx = u32;
/// An edge's place in its layout.
pub(crate) type EdgeIx = u32;
/// The doors that must be open for a line to be clear.
type Doors = SmallVec<[EdgeIx; 2]>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cell {
    pub x: i32,
    pub y: i32,
    pub tile: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Edge {
    pub ends: [CellIx; 2],
    /// A link joins any two cells, carries no sight and is walked only by those who ask to.
    pub link: bool,
}

/// What lies between two squares that share a side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Border {
    Clear,
    Wall,
    Door(EdgeIx),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Layout {
    pub cells: Vec<Cell>,
    pub tiles: Vec<String>,
    pub walls: Vec<[CellIx; 2]>,
    pub edges: Vec<Edge>,
    #[serde(skip)]
    index: OnceCell<Index>,
    #[serde(skip)]
    steps: OnceCell<Vec<Vec<Step>>>,
    #[serde(skip)]
    lines: RefCell<FxHashMap<[CellIx; 2], Option<Doors>>>,
}

impl PartialEq for Layout {
    fn eq(&self, other: &Layout) -> bool {
        (&self.cells, &self.tiles, &self.walls, &self.edges) == (&other.cells, &other.tiles, &other.walls, &other.edges)
    }
}

#[derive(Clone, Debug)]
struct Index {
    squares: FxHashMap<(i32, i32), CellIx>,
    borders: FxHashMap<[CellIx; 2], Border>,
    edges_of_tile: Vec<Vec<EdgeIx>>,
}

/// A way from one cell to another, if the edges on it allow.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub to: CellIx,
    pub edges: Doors,
    pub link: bool,
}

fn ordered(a: CellIx, b: CellIx) -> [CellIx; 2] {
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

fn parse_square(name: &str) -> Option<(i32, i32)> {
    let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
    if !(1..=3).contains(&letters.len()) || !digits.starts_with(|c: char| ('1'..='9').contains(&c)) {
        return None;
    }
    let column = letters.bytes().fold(0, |sum, letter| sum * 26 + i32::from(letter.to_ascii_lowercase() - b'a') + 1);
    Some((column - 1, digits.parse::<i32>().ok()? - 1))
}

impl Layout {
    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let squares = self.cells.iter().zip(0..).map(|(cell, ix)| ((cell.x, cell.y), ix)).collect();
            let mut borders: FxHashMap<_, _> = self.walls.iter().map(|&[a, b]| (ordered(a, b), Border::Wall)).collect();
            let mut edges_of_tile = vec![Vec::new(); self.tiles.len()];
            for (edge, ix) in self.edges.iter().zip(0..) {
                if !edge.link {
                    borders.insert(ordered(edge.ends[0], edge.ends[1]), Border::Door(ix));
                }
                let [a, b] = edge.ends.map(|end| self.cell(end).tile as usize);
                edges_of_tile[a].push(ix);
                if a != b {
                    edges_of_tile[b].push(ix);
                }
            }
            Index { squares, borders, edges_of_tile }
        })
    }

    pub fn cell(&self, ix: CellIx) -> Cell {
        self.cells[ix as usize]
    }

    pub fn cell_name(&self, ix: CellIx) -> String {
        square_name(self.cell(ix).x, self.cell(ix).y)
    }

    pub fn edge_name(&self, edge: Edge) -> String {
        let [a, b] = ordered(edge.ends[0], edge.ends[1]);
        format!("{}|{}", self.cell_name(a), self.cell_name(b))
    }

    pub fn at(&self, square: (i32, i32)) -> Option<CellIx> {
        self.index().squares.get(&square).copied()
    }

    pub fn named(&self, name: &str) -> Option<CellIx> {
        self.at(parse_square(name)?)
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

    /// The steps out of a cell in reading order, then its links. A step is a sight line of length 1.
    pub fn steps(&self, from: CellIx) -> &[Step] {
        let all = self.steps.get_or_init(|| {
            let around = |(cell, from): (&Cell, CellIx)| {
                let squares = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (cell.x + dx, cell.y + dy)));
                let cells = squares.filter_map(|square| self.at(square)).filter(|&to| to != from);
                cells.filter_map(|to| Some(Step { to, edges: self.doors_on_line(from, to)?, link: false })).collect()
            };
            let mut all: Vec<Vec<Step>> = self.cells.iter().zip(0..).map(around).collect();
            for (&Edge { ends: [a, b], .. }, ix) in self.edges.iter().zip(0..).filter(|(edge, _)| edge.link) {
                for (from, to) in [(a, b), (b, a)] {
                    all[from as usize].push(Step { to, edges: Doors::from_slice(&[ix]), link: true });
                }
            }
            all
        });
        &all[from as usize]
    }

    /// Whether every index points at something. A layout from a file is checked before use.
    fn is_sound(&self) -> bool {
        let mut ends = self.walls.iter().chain(self.edges.iter().map(|edge| &edge.ends)).flatten();
        let on_map = |n: i32| (0..map::MAX_SIDE as i32).contains(&n);
        self.cells.iter().all(|cell| (cell.tile as usize) < self.tiles.len() && on_map(cell.x) && on_map(cell.y))
            && ends.all(|&end| (end as usize) < self.cells.len())
    }
}

/// A layout, and the entities that stand for its parts in one game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Board {
    pub layout: Rc<Layout>,
    pub cells: Vec<EntityId>,
    pub tiles: Vec<EntityId>,
    pub edges: Vec<EntityId>,
}

impl Board {
    pub fn is_sound(&self) -> bool {
        let layout = &self.layout;
        layout.is_sound()
            && (self.cells.len(), self.tiles.len(), self.edges.len())
                == (layout.cells.len(), layout.tiles.len(), layout.edges.len())
    }
}
