//! Footprints and templates: sets of cells that can be turned and mirrored.

use super::{MAX_SIDE, Offset, Place, Topology, Turning};
use crate::model::Data;

const MOST_CELLS: usize = 1024;
const FORMS: &str = "write a shape as a picture, \"XX/XX\", or as a list of offsets, { { 0, -1 }, { 1, -1 } }";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    /// Its places are those of a map. `origin` has the ones that are drawn as `@`.
    Drawn { origin: Vec<Place>, others: Vec<Place> },
    /// Offsets from the origin.
    Listed(Vec<Offset>),
}

/// A picture with a line for each row, where they may have been parted by `/`.
pub(crate) fn in_lines(picture: &str) -> String {
    picture.replace('/', "\n")
}

fn drawn(picture: &str) -> Result<Shape, String> {
    let (mut origin, mut others) = (Vec::new(), Vec::new());
    let picture = in_lines(picture);
    let rows = || picture.lines().map(str::trim_end).skip_while(|row| row.is_empty());
    let indent = rows().filter(|row| !row.is_empty()).map(|row| row.len() - row.trim_start_matches(' ').len()).min();
    for (row, y) in rows().zip(0..) {
        for (mark, x) in row.chars().skip(indent.unwrap_or(0)).zip(0..) {
            match mark {
                '.' | ' ' => {}
                _ if x.max(y) >= MAX_SIDE as i32 => return Err(format!("a shape is at most {MAX_SIDE} cells across")),
                '@' => origin.push((x, y)),
                '#' => others.push((x, y)),
                _ if mark.is_alphabetic() => others.push((x, y)),
                _ => {
                    return Err(format!("{mark:?} cannot be in a shape; draw it with `X`, `@` and dots, as \"XX/XX\""));
                }
            }
        }
    }
    Ok(Shape::Drawn { origin, others })
}

fn offset(pair: &Data) -> Option<Offset> {
    let Data::List(pair) = pair else { return None };
    let number = |data: &Data| data.as_int().filter(|n| n.unsigned_abs() <= MAX_SIDE as u64).map(|n| n as i32);
    match &pair[..] {
        [q, r] => number(q).zip(number(r)),
        _ => None,
    }
}

impl Shape {
    pub fn read(written: &Data) -> Result<Shape, String> {
        let shape = match written {
            Data::Text(picture) => drawn(picture)?,
            Data::List(pairs) => Shape::Listed(pairs.iter().map(offset).collect::<Option<_>>().ok_or(FORMS)?),
            _ => return Err(FORMS.into()),
        };
        match shape.size() {
            0 if matches!(shape, Shape::Drawn { .. }) => Err(format!("this shape has no cells; {FORMS}")),
            ..=MOST_CELLS => Ok(shape),
            _ => Err(format!("a shape has at most {MOST_CELLS} cells")),
        }
    }

    pub fn size(&self) -> usize {
        match self {
            Shape::Drawn { origin, others } => origin.len() + others.len(),
            Shape::Listed(offsets) => offsets.len(),
        }
    }

    /// As a template: the cells of whoever uses it, and those that it covers. Each is an offset from the first of the
    /// former. A picture with no `@` is laid by its first cell.
    pub fn as_template(&self, topology: Topology, turning: Turning) -> (Vec<Offset>, Vec<Offset>) {
        let turned = |places: &[Place]| -> Vec<Offset> {
            places.iter().map(|&place| topology.turned(topology.offset((0, 0), place), turning)).collect()
        };
        let (origin, covered) = match self {
            Shape::Listed(offsets) => (vec![(0, 0)], offsets.iter().map(|&by| topology.turned(by, turning)).collect()),
            Shape::Drawn { origin, others } if origin.is_empty() => {
                (topology.first(turned(others)).into_iter().collect(), turned(others))
            }
            Shape::Drawn { origin, others } => (turned(origin), turned(others)),
        };
        let first = topology.first(origin.iter().copied()).unwrap_or_default();
        let from_first = |offsets: Vec<Offset>| offsets.into_iter().map(|(q, r)| (q - first.0, r - first.1)).collect();
        (from_first(origin), from_first(covered))
    }

    /// As a figure's footprint: each cell as an offset from the one that holds the figure, which comes first.
    pub fn as_footprint(&self, topology: Topology, turns: usize) -> Vec<Offset> {
        let (origin, covered) = self.as_template(topology, Turning { turns, is_mirrored: false });
        let mut cells: Vec<Offset> = origin.into_iter().chain(covered).collect();
        cells.sort_by_key(|&(q, r)| ((q, r) != (0, 0), r, q));
        cells.dedup();
        cells
    }
}
