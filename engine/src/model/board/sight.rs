//! Line of sight. Between squares it runs from centre to centre, in exact integers.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::{Border, CellIx, Doors, EdgeIx, Layout, ordered, square_name};

type Square = (i32, i32);

/// The first thing that a line meets.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Blocker {
    /// With the wall's name, as in `a1|b1`.
    Wall(String),
    Door(EdgeIx),
    Cell(CellIx),
    /// No straight way joins two areas.
    Bend,
}

enum Met {
    Border(Square, Square),
    Square(Square),
}

/// Visits, in order, each border that the line touches and each square that it enters.
/// A line through a corner touches all four borders that meet there.
fn walk<B>(from: Square, to: Square, mut visit: impl FnMut(Met) -> ControlFlow<B>) -> ControlFlow<B> {
    let (width, height) = ((to.0 - from.0).abs(), (to.1 - from.1).abs());
    let (sx, sy) = ((to.0 - from.0).signum(), (to.1 - from.1).signum());
    let mut here = from;
    while here != to {
        let (across, down) = ((here.0 + sx, here.1), (here.0, here.1 + sy));
        // The line reaches the next column at (2i + 1) / 2w of its length, the next row at (2j + 1) / 2h.
        let column = (2 * (here.0 - from.0).abs() + 1) * height;
        let row = (2 * (here.1 - from.1).abs() + 1) * width;
        let next = match column.cmp(&row) {
            Ordering::Less => across,
            Ordering::Greater => down,
            Ordering::Equal => (across.0, down.1),
        };
        if column == row {
            for (a, b) in [(here, across), (here, down), (across, next), (down, next)] {
                visit(Met::Border(a, b))?;
            }
        } else {
            visit(Met::Border(here, next))?;
        }
        here = next;
        if here != to {
            visit(Met::Square(here))?;
        }
    }
    ControlFlow::Continue(())
}

impl Layout {
    fn square(&self, ix: CellIx) -> Square {
        (self.cell(ix).x, self.cell(ix).y)
    }

    /// The doors that the line touches, or `None` if it touches a wall.
    pub(super) fn doors_on_line(&self, from: CellIx, to: CellIx) -> Option<Doors> {
        let mut doors = Doors::new();
        let walked = walk(self.square(from), self.square(to), |met| {
            if let Met::Border(a, b) = met {
                match self.border(a, b) {
                    Border::Wall => return ControlFlow::Break(()),
                    Border::Door(door) => doors.push(door),
                    Border::Clear => {}
                }
            }
            ControlFlow::Continue(())
        });
        walked.is_continue().then_some(doors)
    }

    pub fn sees(&self, from: CellIx, to: CellIx, open: impl Fn(EdgeIx) -> bool) -> bool {
        const MOST_CACHED: usize = 1 << 18;
        if !self.squares {
            return self.straight(from, to, |_, edge| open(edge)).is_some();
        }
        let mut lines = self.caches.lines.borrow_mut();
        if lines.len() >= MOST_CACHED {
            lines.clear();
        }
        let doors = lines.entry(ordered(from, to)).or_insert_with(|| self.doors_on_line(from, to));
        doors.as_ref().is_some_and(|doors| doors.iter().all(|&door| open(door)))
    }

    /// What cuts the line, if anything. `opaque` cells block only strictly between the two ends.
    pub fn blocker(
        &self,
        from: CellIx,
        to: CellIx,
        open: impl Fn(EdgeIx) -> bool,
        opaque: &[CellIx],
    ) -> Option<Blocker> {
        if !self.squares {
            return self.area_blocker((from, to), open, opaque);
        }
        let walked = walk(self.square(from), self.square(to), |met| match met {
            Met::Border(a, b) => match self.border(a, b) {
                Border::Wall => {
                    let (a, b) = (a.min(b), a.max(b));
                    ControlFlow::Break(Blocker::Wall(format!("{}|{}", square_name(a.0, a.1), square_name(b.0, b.1))))
                }
                Border::Door(door) if !open(door) => ControlFlow::Break(Blocker::Door(door)),
                _ => ControlFlow::Continue(()),
            },
            Met::Square(square) => match self.at(square).filter(|cell| opaque.contains(cell)) {
                Some(cell) => ControlFlow::Break(Blocker::Cell(cell)),
                None => ControlFlow::Continue(()),
            },
        });
        walked.break_value()
    }

    /// The cells that the line passes through, strictly between its ends.
    pub fn line(&self, from: CellIx, to: CellIx) -> Vec<CellIx> {
        if !self.squares {
            let way = self.straight(from, to, |_, _| true).unwrap_or_default();
            return way.into_iter().map(|(_, cell)| cell).filter(|&cell| cell != to).collect();
        }
        let mut cells = Vec::new();
        let _ = walk::<()>(self.square(from), self.square(to), |met| {
            if let Met::Square(square) = met {
                cells.extend(self.at(square));
            }
            ControlFlow::Continue(())
        });
        cells
    }
}
