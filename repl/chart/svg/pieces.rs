//! Pieces as shapes: discs, plates and large figures, with a pointer for the way that they face.

use rulekeeper_engine::{Piece, Square, Topology};

use super::{colour, escape, ring, text};
use crate::chart::figures::eighths;
use crate::chart::frame::Frame;
use crate::markup::columns;

/// How far a large figure reaches beyond the middles of its cells.
const LARGE_RADIUS: i32 = 18;

type Point = (i32, i32);

fn label(piece: &Piece) -> String {
    format!("{}{}", piece.symbol, piece.number)
}

fn ink(piece: &Piece) -> &'static str {
    colour(piece, if piece.is_player { "#1e56b3" } else { "#444444" })
}

fn lettering(label: &str, (x, y): Point, size: i32, fill: &str) -> String {
    let style = format!("text-anchor=\"middle\" font-weight=\"bold\" font-size=\"{size}\" fill=\"{fill}\"");
    text(x, y + size * 7 / 20, &style, label)
}

fn titled(piece: &Piece, shapes: String) -> String {
    format!("<g><title>{}</title>{shapes}</g>\n", escape(&piece.name))
}

/// The way that a piece faces, in degrees clockwise from the north.
fn angle(topology: Topology, piece: &Piece) -> Option<i32> {
    let slant = match topology {
        Topology::FlatHexes => 60,
        Topology::PointedHexes => 30,
        _ => 45,
    };
    Some([0, slant, 90, 180 - slant, 180, 180 + slant, 270, 360 - slant][eighths(piece)?])
}

/// A triangle on the rim of a disc.
fn pointer((x, y): Point, angle: i32, radius: i32, ink: &str) -> String {
    let (half, base) = (radius / 2, -radius * 7 / 8);
    let path = ring(&[(-half, base), (0, -radius * 8 / 5), (half, base)]);
    format!("<path d=\"{path}\" transform=\"translate({x} {y}) rotate({angle})\" fill=\"{ink}\"/>")
}

/// A figure is a disc, and anything else a small plate.
pub fn piece(topology: Topology, piece: &Piece, x: i32, y: i32, radius: i32) -> String {
    let (label, ink) = (label(piece), ink(piece));
    let size = match columns(&label).saturating_sub(usize::from(piece.is_figure)) {
        0 | 1 => radius,
        2 => radius * 7 / 8,
        _ => radius * 5 / 8,
    };
    let (shape, letters) = if piece.is_figure {
        (format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{ink}\"/>"), "#ffffff")
    } else {
        let (half, side) = (radius * 3 / 4, radius * 3 / 4 * 2);
        let frame = format!("x=\"{}\" y=\"{}\" width=\"{side}\" height=\"{side}\" rx=\"3\"", x - half, y - half);
        (format!("<rect {frame} fill=\"#ffffff\" stroke=\"{ink}\"/>"), ink)
    };
    let pointer = angle(topology, piece).map_or(String::new(), |angle| pointer((x, y), angle, radius, ink));
    titled(piece, pointer + &shape + &lettering(&label, (x, y), size, letters))
}

fn mean(points: &[Point]) -> Point {
    let (sum, count) = (points.iter().fold((0, 0), |sum, (x, y)| (sum.0 + x, sum.1 + y)), points.len().max(1) as i32);
    (sum.0 / count, sum.1 / count)
}

/// The point between those that score highest, if that is on the figure, or else the first of them.
fn best(middles: &[Point], score: impl Fn(Point) -> f64) -> Point {
    let highest = middles.iter().map(|&middle| score(middle)).fold(f64::MIN, f64::max);
    let tied: Vec<Point> = middles.iter().copied().filter(|&middle| score(middle) > highest - 3.0).collect();
    let between = mean(&tied);
    let is_on_figure = middles.iter().any(|&middle| distance(middle, between) < 42.0);
    if is_on_figure { between } else { tied.first().copied().unwrap_or(between) }
}

fn distance(a: Point, b: Point) -> f64 {
    f64::from(a.0 - b.0).hypot(f64::from(a.1 - b.1))
}

/// A path that joins the middles of neighbouring cells, and fills the space around each corner that they surround.
fn skeleton(frame: &Frame, cells: &[&Square]) -> String {
    let (topology, mut path) = (frame.view.topology, String::new());
    let places: Vec<Point> = cells.iter().map(|cell| (cell.x, cell.y)).collect();
    let sides = topology.corners().len();
    for &place in &places {
        let mut parts = vec![vec![place, place]];
        for side in 0..sides {
            let (ahead, turned) = (topology.beside(place, side), (side + 1) % sides);
            let mut corner = vec![place, ahead, topology.beside(place, turned)];
            if !topology.has_hexes() {
                corner.insert(2, topology.beside(ahead, turned));
            }
            parts.extend([vec![place, ahead], corner]);
        }
        for part in parts.iter().filter(|part| part.iter().all(|place| places.contains(place))) {
            path += &ring(&part.iter().map(|&place| frame.middle(place)).collect::<Vec<_>>());
        }
    }
    path
}

/// One rounded shape over all of a figure's cells.
pub fn large_figure(frame: &Frame, piece: &Piece, cells: &[&Square]) -> String {
    let middles: Vec<Point> = cells.iter().map(|cell| frame.middle((cell.x, cell.y))).collect();
    let (ink, centre) = (ink(piece), mean(&middles));
    let mut shapes = format!(
        "<path d=\"{}\" fill=\"{ink}\" stroke=\"{ink}\" stroke-width=\"{}\" stroke-linejoin=\"round\" \
         stroke-linecap=\"round\"/>",
        skeleton(frame, cells),
        2 * LARGE_RADIUS
    );
    if let Some(angle) = angle(frame.view.topology, piece) {
        let (across, up) = f64::from(angle).to_radians().sin_cos();
        let front = best(&middles, |(x, y)| f64::from(x) * across - f64::from(y) * up);
        shapes += &pointer(front, angle, LARGE_RADIUS + 2, ink);
    }
    shapes += &lettering(&label(piece), best(&middles, |middle| -distance(middle, centre)), 22, "#ffffff");
    titled(piece, format!("<g opacity=\"0.85\">{shapes}</g>"))
}
