//! Figures that cover several cells, and the way that a piece faces.

use std::collections::HashMap;

use rulekeeper_engine::{MapView, Piece, Square};

/// The compass points, clockwise from the north.
const COMPASS: [(&str, &str); 8] = [
    ("north", "↑"),
    ("north-east", "↗"),
    ("east", "→"),
    ("south-east", "↘"),
    ("south", "↓"),
    ("south-west", "↙"),
    ("west", "←"),
    ("north-west", "↖"),
];

/// The way that a piece faces, in eighths of a turn from the north.
pub fn eighths(piece: &Piece) -> Option<usize> {
    COMPASS.iter().position(|(word, _)| Some(*word) == piece.facing.as_deref())
}

/// The arrow for the way that a piece faces, or nothing.
pub fn arrow(piece: &Piece) -> &'static str {
    eighths(piece).map_or("", |at| COMPASS[at].1)
}

/// The board with only the facings that are drawn. On areas those are figures' alone: a rule set may give every
/// fixture a `facing` that means something for only a few.
pub fn with_drawn_facings(view: &MapView) -> MapView {
    let mut view = view.clone();
    let in_cells = view.squares.iter_mut().flat_map(|square| &mut square.pieces);
    let on_edges = view.edges.iter_mut().flat_map(|edge| &mut edge.pieces);
    let on_corners = view.corners.iter_mut().flat_map(|corner| &mut corner.pieces);
    for piece in in_cells.chain(on_edges).chain(on_corners).chain(&mut view.tokens) {
        if view.areas && !piece.is_figure {
            piece.facing = None;
        }
    }
    view
}

pub fn is_large(piece: &Piece) -> bool {
    piece.covers.len() > 1
}

/// The large figures that are drawn, each with the cells that it covers.
pub fn large(view: &MapView) -> Vec<(&Piece, Vec<&Square>)> {
    let named: HashMap<&String, &Square> = view.squares.iter().map(|square| (&square.name, square)).collect();
    let pieces = view.squares.iter().flat_map(|square| &square.pieces);
    let drawn = pieces.filter(|piece| is_large(piece) && !piece.symbol.is_empty());
    drawn.map(|piece| (piece, piece.covers.iter().filter_map(|name| named.get(name).copied()).collect())).collect()
}
