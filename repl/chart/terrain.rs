//! Which cells are drawn as terrain, and with what symbol.

use rulekeeper_engine::{MapView, Square};

/// The symbol of a cell's terrain. A cell that has only a name has none.
pub fn terrain<'a>(view: &MapView, cell: &'a Square) -> Option<&'a str> {
    let own = &cell.own;
    // A cell with no `symbol` is given the first letter of its name.
    let has_symbol = !own.symbol.is_empty() && !own.symbol.chars().eq(own.name.chars().take(1));
    // An area's ink already shows in its name.
    let is_inked = own.ink.is_some() && !view.areas;
    if has_symbol {
        Some(&own.symbol)
    } else if cell.move_cost > 1 {
        Some("~")
    } else if !is_inked && cell.move_cost == 1 {
        None
    } else if own.symbol.is_empty() {
        Some("░")
    } else {
        Some(&own.symbol)
    }
}

/// For each tile, the cell that shows its name: the first of those that are free, and one without terrain if there is any.
pub fn name_bearers(view: &MapView, is_free: impl Fn(&Square) -> bool) -> Vec<Option<&Square>> {
    let mut bearers: Vec<Option<&Square>> = vec![None; view.tiles.len()];
    let is_bare = |cell: &Square| terrain(view, cell).is_none();
    for cell in view.squares.iter().filter(|cell| is_free(cell)) {
        if bearers[cell.tile].is_none_or(|known| !is_bare(known) && is_bare(cell)) {
            bearers[cell.tile] = Some(cell);
        }
    }
    bearers
}
