//! What is written in a square or a hex.

use std::collections::HashMap;

use rulekeeper_engine::{MapView, Piece, Square};

use super::canvas::{Mark, width};
use crate::chart::figures::{arrow, large};
use crate::chart::legend::ink;
use crate::chart::names::{CutNames, shortened};
use crate::chart::terrain::{name_bearers, terrain};
use crate::markup::{Ink, columns};

/// A door's ink, and its own symbol if that takes one column.
pub fn door_mark(door: &Piece, otherwise: char) -> (Ink, char) {
    let own = door.symbol.chars().next().filter(|symbol| columns(&symbol.to_string()) == 1);
    (Ink::named(door.ink.as_deref()).unwrap_or(Ink::Yellow), own.unwrap_or(otherwise))
}

pub fn terrain_mark(view: &MapView, cell: &Square) -> Option<Mark> {
    Some((ink(&cell.own), terrain(view, cell)?.into()))
}

pub struct Cells<'a> {
    view: &'a MapView,
    marked: &'a [String],
    /// By the name of a cell, the large figures that cover it but are held by another.
    overhanging: HashMap<&'a str, Vec<&'a Piece>>,
    name_bearers: Vec<Option<&'a Square>>,
}

impl<'a> Cells<'a> {
    pub fn new(view: &'a MapView, marked: &'a [String]) -> Cells<'a> {
        let mut overhanging = HashMap::<&str, Vec<&Piece>>::new();
        for (figure, cells) in large(view) {
            for cell in cells.into_iter().filter(|cell| cell.name != figure.at) {
                overhanging.entry(&cell.name).or_default().push(figure);
            }
        }
        // A hex has a row for the name below that of its pieces.
        let is_free = |cell: &Square| {
            view.topology.has_hexes() || (cell.pieces.is_empty() && !overhanging.contains_key(&*cell.name))
        };
        Cells { view, marked, name_bearers: name_bearers(view, is_free), overhanging }
    }

    fn shown(&self, cell: &'a Square) -> Vec<&'a Piece> {
        let overhanging = self.overhanging.get(&*cell.name).into_iter().flatten().copied();
        overhanging.chain(&cell.pieces).filter(|piece| !piece.symbol.is_empty()).collect()
    }

    pub fn is_empty(&self, cell: &Square) -> bool {
        self.shown(cell).is_empty()
    }

    /// A cell's pieces and its `*`, with as much as fits. Numbers are left out first, then arrows, then pieces for a `+`.
    pub fn pieces(&self, cell: &Square, room: usize) -> Vec<Mark> {
        let shown = self.shown(cell);
        let star = self.marked.contains(&cell.name).then(|| (Ink::Magenta, "*".to_string()));
        let row = |pieces: &[&Piece], has_numbers: bool, has_arrows: bool| -> Vec<Mark> {
            let mark = |piece: &&Piece| {
                let number = if has_numbers { &piece.number } else { "" };
                let arrow = if has_arrows && piece.at == cell.name { arrow(piece) } else { "" };
                (ink(piece), format!("{}{number}{arrow}", piece.symbol))
            };
            pieces.iter().map(mark).chain(star.clone()).collect()
        };
        let first_few = |count| [row(&shown[..count], false, false), vec![(Ink::Plain, "+".into())]].concat();
        let all =
            [row(&shown, true, true), row(&shown, false, true), row(&shown, true, false), row(&shown, false, false)];
        let mut tries = all.into_iter().chain((0..shown.len().min(room)).rev().map(first_few));
        tries.find(|marks| width(marks) <= room).unwrap_or_default()
    }

    pub fn terrain(&self, cell: &Square, room: usize) -> Option<Mark> {
        let (ink, symbol) = terrain_mark(self.view, cell)?;
        Some((ink, shortened(&symbol, |text| columns(text) <= room)))
    }

    /// The name of a cell's tile, if this is the cell that shows it. Brackets go before any of the name does.
    pub fn tile_name(&self, cell: &Square, room: usize, cut_names: &mut CutNames) -> Option<Mark> {
        if self.name_bearers[cell.tile]?.name != cell.name {
            return None;
        }
        let (tile, fits) = (&self.view.tiles[cell.tile], |text: &str| columns(text) <= room);
        let whole = [format!("[{}]", tile.id), format!("[{}", tile.id), tile.id.clone()];
        let name = whole.into_iter().find(|name| fits(name)).unwrap_or_else(|| {
            cut_names.add_tile(tile, cell);
            shortened(&tile.id, fits)
        });
        Some((Ink::named(tile.ink.as_deref()).unwrap_or(Ink::Grey), name))
    }
}
