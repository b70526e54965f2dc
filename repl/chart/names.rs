//! Names that are too long for their place on a map.

use rulekeeper_engine::{Piece, Square, column_name};

/// The text if it fits, or else as much of it as fits with a `…`.
pub fn shortened(text: &str, fits: impl Fn(&str) -> bool) -> String {
    if fits(text) {
        return text.into();
    }
    let starts = text.char_indices().map(|(at, _)| format!("{}…", text[..at].trim_end()));
    starts.take_while(|start| fits(start)).last().unwrap_or("…".into())
}

/// An area's id, then its `name`.
pub fn title(area: &Square) -> String {
    format!("{} {}", area.name, area.own.name).trim().into()
}

fn square_name(cell: &Square) -> String {
    format!("{}{}", column_name(cell.x), cell.y + 1)
}

/// The names that a drawing has cut, whole, for its legend.
#[derive(Default)]
pub struct CutNames(pub Vec<String>);

impl CutNames {
    pub fn add_area(&mut self, area: &Square) {
        let square = square_name(area);
        let is_named_after_it = area.name == square || area.half.is_some();
        self.0.push(if is_named_after_it { title(area) } else { format!("{} at {square}", title(area)) });
    }

    pub fn add_tile(&mut self, tile: &Piece, shown_in: &Square) {
        self.0.push(format!("tile {} at {}", tile.id, shown_in.name));
    }
}
