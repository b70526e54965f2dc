//! The shape of an area that covers several squares.

use std::collections::BTreeSet;

use rulekeeper_engine::Square;

/// A column and a row.
pub type Place = (i32, i32);

/// All the squares that a cell is drawn on.
pub fn places(cell: &Square) -> impl Iterator<Item = Place> + Clone {
    std::iter::once((cell.x, cell.y)).chain(cell.spans.iter().copied())
}

pub fn is_zone(cell: &Square) -> bool {
    !cell.spans.is_empty()
}

/// The first and the last square of the largest rectangle that starts at one of a zone's left walls.
pub fn main_part(zone: &Square) -> [Place; 2] {
    let all: BTreeSet<Place> = places(zone).collect();
    let (mut best, mut most) = ([(zone.x, zone.y); 2], 1);
    for (left, top) in places(zone).filter(|&(x, y)| !all.contains(&(x - 1, y))) {
        let mut width = i32::MAX;
        for y in (top..).take_while(|&y| all.contains(&(left, y))) {
            width = (0..width).take_while(|along| all.contains(&(left + along, y))).count() as i32;
            let size = width * (y - top + 1);
            if size > most {
                (best, most) = ([(left, top), (left + width - 1, y)], size);
            }
        }
    }
    best
}

/// With each square cut three by three into a middle and its margins, the ninths that a zone fills. It fills a margin
/// only where it goes on beyond it.
pub fn ninths(zone: &Square) -> BTreeSet<Place> {
    let all: BTreeSet<Place> = places(zone).collect();
    let mut ninths = BTreeSet::new();
    for &(x, y) in &all {
        for (across, down) in (-1..=1).flat_map(|across| (-1..=1).map(move |down| (across, down))) {
            if [(x + across, y), (x, y + down), (x + across, y + down)].iter().all(|place| all.contains(place)) {
                ninths.insert((3 * x + 1 + across, 3 * y + 1 + down));
            }
        }
    }
    ninths
}
