//! Where a figure that covers several cells can be. Its *body* is their offsets from the cell that holds it.

use super::{Border, CellIx, Cells, EdgeIx, Layout, Offset, Place, Step, side_key, square_name};

/// Why a body cannot be somewhere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Misfit {
    OffTheMap,
    /// A wall or a closed door is in this side.
    Parted([Place; 2]),
}

impl std::fmt::Display for Misfit {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Misfit::OffTheMap => f.write_str("a part of it would be off the map"),
            Misfit::Parted([a, b]) => {
                write!(
                    f,
                    "it would stand across {}|{}, which is not open",
                    square_name(a.0, a.1),
                    square_name(b.0, b.1)
                )
            }
        }
    }
}

impl Layout {
    fn under(&self, holder: CellIx, body: &[Offset]) -> impl Iterator<Item = Option<CellIx>> {
        let start = self.cell(holder).place();
        body.iter().map(move |&offset| self.at(self.topology.shifted(start, offset)))
    }

    /// The cells of a body that are on the map, the holder first.
    pub fn covered(&self, holder: CellIx, body: &[Offset]) -> Cells {
        self.under(holder, body).flatten().collect()
    }

    /// The cells that could hold a body so that it covers a cell.
    pub fn holders_over(&self, cell: CellIx, body: &[Offset]) -> impl Iterator<Item = CellIx> {
        let place = self.cell(cell).place();
        body.iter().filter_map(move |&(q, r)| self.at(self.topology.shifted(place, (-q, -r))))
    }

    pub fn misfit(&self, holder: CellIx, body: &[Offset], open: impl Fn(EdgeIx) -> bool) -> Option<Misfit> {
        let cells = self.covered(holder, body);
        if cells.len() < body.len() {
            return Some(Misfit::OffTheMap);
        }
        let places = || cells.iter().map(|&cell| self.cell(cell).place());
        let sides = places().flat_map(|own| self.topology.around(own).map(move |beside| [own, beside]));
        let mut shut = sides.filter(|&[own, beside]| match self.border(own, beside) {
            Border::Clear => false,
            Border::Wall => true,
            Border::Door(door) => !open(door),
        });
        shut.find(|&[_, beside]| places().any(|own| own == beside)).map(|side| Misfit::Parted(side_key(side)))
    }

    /// Whether each cell of a body has a step to where it will be once its holder has taken one.
    pub fn carries(&self, from: CellIx, to: CellIx, body: &[Offset], crosses: impl Fn(&Step) -> bool) -> bool {
        self.under(from, body).zip(self.under(to, body)).all(|ends| match ends {
            (Some(from), Some(to)) => self.steps(from).iter().any(|step| step.to == to && !step.link && crosses(step)),
            _ => false,
        })
    }
}
