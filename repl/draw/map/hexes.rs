//! A board of hexes in characters. Walls are lines, and open sides are dots.

use rulekeeper_engine::{MapView, Side, Topology, column_name};

use super::canvas::Canvas;
use super::cell::{Cells, door_mark};
use crate::chart::frame::Frame;
use crate::chart::names::CutNames;
use crate::markup::Ink;

/// A `/` would read as a wall.
pub const OPEN_DOOR: char = 'o';
/// The columns for the rows' numbers, and the row for the columns' letters.
const MARGIN: (i32, i32) = (4, 1);

/// The characters of one side of a hex, from the hex's top left.
struct Stroke {
    places: Vec<(i32, i32)>,
    wall: &'static str,
    open: &'static str,
}

impl Stroke {
    fn new((x, y): (i32, i32), (across, down): (i32, i32), length: i32) -> Stroke {
        let (wall, open) = match (across, down) {
            (_, 0) => ("▁", "."),
            (0, _) => ("┃", ":"),
            (1, _) => ("╲", "·"),
            _ => ("╱", "·"),
        };
        Stroke { places: (0..length).map(|step| (x + step * across, y + step * down)).collect(), wall, open }
    }

    fn draw(&self, side: &Side, (left, top): (i32, i32), canvas: &mut Canvas) {
        let (ink, glyph) = match side {
            Side::Wall => (Ink::Bold, self.wall.into()),
            Side::Door { open, piece } => {
                let (ink, mark) = door_mark(piece, if *open { OPEN_DOOR } else { '+' });
                (ink, mark.to_string())
            }
            _ => (Ink::Grey, self.open.into()),
        };
        self.places.iter().for_each(|(x, y)| canvas.put((left + x, top + y), ink, &glyph));
    }
}

/// A hex of one size.
struct Stencil {
    /// In the order in which the topology counts them.
    sides: [Stroke; 6],
    size: (i32, i32),
    /// From one column and row to the next.
    step: (i32, i32),
    /// How far every second row lies to the right, and every second column lower.
    shift: (i32, i32),
    /// The middle of the row for pieces. Terrain and the tile's name are in the row below.
    middle: (i32, i32),
    /// The columns in each of those rows.
    room: usize,
}

impl Stencil {
    /// With a flat top so many columns long.
    fn flat(top: i32) -> Stencil {
        let sides = [
            Stroke::new((2, 0), (1, 0), top),
            Stroke::new((top + 2, 1), (1, 1), 2),
            Stroke::new((top + 3, 3), (-1, 1), 2),
            Stroke::new((2, 4), (1, 0), top),
            Stroke::new((0, 3), (1, 1), 2),
            Stroke::new((1, 1), (-1, 1), 2),
        ];
        let (size, middle) = ((top + 4, 5), ((top + 3) / 2, 2));
        Stencil { sides, size, step: (top + 2, 4), shift: (0, 2), middle, room: top as usize + 2 }
    }

    /// With slopes so many characters long.
    fn pointed(slope: i32) -> Stencil {
        let (half, width) = (slope + 1, 2 * slope + 2);
        let sides = [
            Stroke::new((width, slope), (0, 1), 2),
            Stroke::new((width - 1, slope + 2), (-1, 1), slope),
            Stroke::new((1, slope + 2), (1, 1), slope),
            Stroke::new((0, slope), (0, 1), 2),
            Stroke::new((half - 1, 0), (-1, 1), slope),
            Stroke::new((half + 1, 0), (1, 1), slope),
        ];
        let (size, step) = ((width + 1, width), (width, slope + 2));
        Stencil { sides, size, step, shift: (half, 0), middle: (half, slope), room: width as usize - 1 }
    }

    /// The widest with which the board fits, or else the narrowest.
    fn fitting(frame: &Frame, width: usize) -> Stencil {
        let (wider, narrowest) = match frame.view.topology {
            Topology::FlatHexes => (vec![Stencil::flat(4), Stencil::flat(3)], Stencil::flat(2)),
            _ => (vec![Stencil::pointed(2)], Stencil::pointed(1)),
        };
        wider.into_iter().find(|stencil| stencil.far_corner(frame).0 as usize <= width).unwrap_or(narrowest)
    }

    fn top_left(&self, frame: &Frame, (x, y): (i32, i32)) -> (i32, i32) {
        let across = (x - frame.columns.0) * self.step.0 + (y & 1) * self.shift.0;
        let down = (y - frame.rows.0) * self.step.1 + (x & 1) * self.shift.1;
        (MARGIN.0 + across, MARGIN.1 + down)
    }

    fn middle(&self, frame: &Frame, place: (i32, i32)) -> (i32, i32) {
        let (left, top) = self.top_left(frame, place);
        (left + self.middle.0, top + self.middle.1)
    }

    fn far_corner(&self, frame: &Frame) -> (i32, i32) {
        let starts = frame.view.squares.iter().map(|hex| self.top_left(frame, (hex.x, hex.y)));
        starts.fold(MARGIN, |most, (x, y)| (most.0.max(x + self.size.0), most.1.max(y + self.size.1)))
    }
}

/// The board's lines, as wide as fits, with a `*` in the marked hexes.
pub(super) fn lines(view: &MapView, marked: &[String], width: usize) -> (Vec<String>, CutNames) {
    let frame = Frame::new(view, MARGIN, (1, 1));
    let stencil = Stencil::fitting(&frame, width);
    let (right, bottom) = stencil.far_corner(&frame);
    let mut canvas = Canvas::new(right + stencil.shift.0, bottom);
    for x in frame.columns.0..=frame.columns.1 {
        canvas.put((stencil.middle(&frame, (x, frame.rows.0)).0, 0), Ink::Grey, &column_name(x));
    }
    for y in frame.rows.0..=frame.rows.1 {
        canvas.put((0, stencil.middle(&frame, (frame.columns.0, y)).1), Ink::Grey, &format!("{:>3}", y + 1));
    }
    let (cells, mut cut_names) = (Cells::new(view, marked), CutNames::default());
    for hex in &view.squares {
        for (stroke, side) in stencil.sides.iter().zip(&hex.hex_sides) {
            stroke.draw(side, stencil.top_left(&frame, (hex.x, hex.y)), &mut canvas);
        }
        let (x, y) = stencil.middle(&frame, (hex.x, hex.y));
        canvas.put_centred((x, y), &cells.pieces(hex, stencil.room));
        let below = cells.tile_name(hex, stencil.room, &mut cut_names).or_else(|| cells.terrain(hex, stencil.room));
        canvas.put_centred((x, y + 1), below.as_slice());
    }
    (canvas.lines(), cut_names)
}
