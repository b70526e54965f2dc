//! Reading the cells of a `[board]`: its style, its map and its zones.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::fault::{Fault, Origin, suggest};
use crate::model::board::{
    Cell, CellIx, Diagonals, Layout, MAX_SIDE, Place, Sighting, Topology, parse_square, square_name,
};
use crate::packs::{Item, Toml};

/// The meaning of a key whose value is one of some words, and its node.
fn word<'a, T: Copy>(board: &'a Toml, key: &str, words: &[(&str, T)]) -> Result<Option<(T, &'a Toml)>, Fault> {
    let Some(node) = board.get(key) else { return Ok(None) };
    let (text, known) = (node.text()?, || words.iter().map(|(word, _)| *word));
    let found = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
        let all: Vec<String> = known().map(|word| format!("\"{word}\"")).collect();
        node.fault(format!("`{key}` must be {}, not \"{text}\"{}", all.join(" or "), suggest(text, known())))
    })?;
    Ok(Some((found.1, node)))
}

/// A layout with no cells yet.
fn read_style(board: &Toml) -> Result<Layout, Fault> {
    let styles = [("squares", Topology::Squares), ("hexes", Topology::FlatHexes), ("areas", Topology::Areas)];
    let has_names = board.get("cells").is_some();
    let topology = match word(board, "style", &styles)? {
        Some((topology, node)) if topology.is_grid() && has_names => {
            return Err(node.fault(format!("a board of {} needs a `map`, not `cells`", node.text()?)));
        }
        Some((topology, _)) => topology,
        None if has_names => Topology::Areas,
        None => Topology::Squares,
    };
    let only_on = |key: &str, fits: bool, style: &str| match board.get(key) {
        Some(node) if !fits => Err(node.fault(format!("`{key}` has a meaning only on a board of {style}"))),
        _ => Ok(()),
    };
    only_on("tops", topology.has_hexes(), "hexes; add `style = \"hexes\"`")?;
    only_on("sight", topology.is_grid(), "squares or hexes")?;
    only_on("diagonals", topology == Topology::Squares, "squares")?;
    only_on("corners", !topology.has_hexes(), "squares or areas")?;
    only_on("zones", !topology.is_grid() && board.get("map").is_some(), "areas that has a `map`")?;
    let tops = [("flat", Topology::FlatHexes), ("pointed", Topology::PointedHexes)];
    let sightings = [("centres", Sighting::Centres), ("corners", Sighting::Corners)];
    let diagonals = [("clear", Diagonals::Clear), ("none", Diagonals::None), ("round", Diagonals::Round)];
    Ok(Layout {
        topology: word(board, "tops", &tops)?.map_or(topology, |(own, _)| own),
        sighting: word(board, "sight", &sightings)?.map(|(own, _)| own).unwrap_or_default(),
        diagonals: word(board, "diagonals", &diagonals)?.map(|(own, _)| own).unwrap_or_default(),
        ..Layout::default()
    })
}

/// The cells that a board draws or names. Those of its stock tiles come later.
pub(super) fn read_cells(board: &Toml) -> Result<Layout, Fault> {
    let mut layout = read_style(board)?;
    match (board.get("map"), board.get("cells")) {
        (Some(map), Some(_)) => return Err(map.fault("give a board a `map` or `cells`, not both")),
        (None, Some(named)) => read_named(named, &mut layout)?,
        (None, None) if !board.entries_of("stock")?.is_empty() => {}
        _ => {
            let map = board.need("map")?;
            let opening = map.origin.source.line(map.origin.line).unwrap_or_default().trim_end();
            let first_line = map.origin.line + usize::from(opening.ends_with("'''") || opening.ends_with("\"\"\""));
            read_map(map, map.text()?, |row| Origin::line(&map.origin.source, first_line + row), &mut layout)?;
            let zones = read_zones(board, &layout)?;
            layout.merge(zones);
        }
    }
    Ok(layout)
}

fn check_name(name: &str, node: &Toml) -> Result<(), Fault> {
    let legal = |c: char| c.is_alphanumeric() && !c.is_uppercase() || c == '-';
    if name.starts_with(char::is_alphabetic) && name.chars().all(legal) {
        return Ok(());
    }
    Err(node.fault("a cell's name starts with a letter, and has only small letters, digits and `-`"))
}

pub(super) fn square(text: &str) -> Option<Place> {
    parse_square(text.trim()).filter(|&(x, y)| (x.max(y) as usize) < MAX_SIDE)
}

/// The squares of an area, in reading order. They are written `"b2"`, `"b2:c3"`, or as a list of those.
fn squares_of(name: &str, node: &Toml) -> Result<Vec<Place>, Fault> {
    let forms = || node.fault(format!("give `{name}` the square where it is drawn, \"b2\", or several: \"b2:c3\""));
    let mut places = FxHashSet::default();
    for part in if let Item::List(parts) = &node.item { &parts[..] } else { std::slice::from_ref(node) } {
        let text = part.text()?;
        let (first, last) = text.split_once(':').unwrap_or((text, text));
        let (a, b) = square(first).zip(square(last)).ok_or_else(forms)?;
        places.extend((a.1.min(b.1)..=a.1.max(b.1)).flat_map(|y| (a.0.min(b.0)..=a.0.max(b.0)).map(move |x| (x, y))));
    }
    let first = places.iter().copied().min_by_key(|&(x, y)| (y, x)).ok_or_else(forms)?;
    let joined = joined_to(first, |place| places.contains(&place));
    if joined.len() < places.len() {
        return Err(node.fault(format!("the squares of `{name}` must hang together, side to side")));
    }
    Ok(joined)
}

/// The squares that can be reached from one through their sides, in reading order.
pub(super) fn joined_to(first: Place, belongs: impl Fn(Place) -> bool) -> Vec<Place> {
    let (mut joined, mut seen, mut next) = (vec![first], FxHashSet::from_iter([first]), 0);
    while let Some(&place) = joined.get(next) {
        joined.extend(Topology::Areas.around(place).filter(|&beside| belongs(beside) && seen.insert(beside)));
        next += 1;
    }
    joined.sort_by_key(|&(x, y)| (y, x));
    joined
}

fn read_named(named: &Toml, layout: &mut Layout) -> Result<(), Fault> {
    let mut taken = FxHashSet::default();
    layout.tiles.push("board".into());
    for (name, node) in named.entries()? {
        check_name(name, node)?;
        let places = squares_of(name, node)?;
        if let Some(&(x, y)) = places.iter().find(|&&place| !taken.insert(place)) {
            return Err(node.fault(format!("another cell is drawn at `{}` already", square_name(x, y))));
        }
        let ((x, y), cell) = (places[0], layout.cells.len() as CellIx);
        layout.cells.push(Cell { x, y, tile: 0, half: None });
        layout.names.push(name.clone());
        layout.spans.extend(places[1..].iter().map(|&place| (cell, place)));
    }
    if layout.cells.is_empty() { Err(named.fault("the board has no cells")) } else { Ok(()) }
}

/// The name and the squares of each zone of a map.
fn read_zones(board: &Toml, layout: &Layout) -> Result<Vec<(String, Vec<Place>)>, Fault> {
    let (mut zones, mut taken) = (Vec::new(), FxHashMap::default());
    for (name, node) in board.entries_of("zones")? {
        check_name(name, node)?;
        let places = squares_of(name, node)?;
        if square(name).is_some_and(|place| layout.at(place).is_some() && !places.contains(&place)) {
            return Err(node.fault(format!("`{name}` is the name of another square")));
        }
        let tile_of = |place: Place| layout.at(place).map(|cell| layout.cell(cell).tile);
        for &place in &places {
            let own = square_name(place.0, place.1);
            let objection = match (tile_of(place), taken.insert(place, name)) {
                (None, _) => format!("the map has no square `{own}`{}", layout.suggest(&own)),
                (_, Some(other)) => format!("{own} is in the zone `{other}` already"),
                (tile, _) if tile != tile_of(places[0]) => format!("a zone lies on one tile, and {own} is on another"),
                _ => continue,
            };
            return Err(node.fault(objection));
        }
        zones.push((name.clone(), places));
    }
    Ok(zones)
}

impl Layout {
    /// Makes one area of the squares of each zone. It must have no edges yet.
    pub(super) fn merge(&mut self, zones: Vec<(String, Vec<Place>)>) {
        if zones.is_empty() {
            return;
        }
        let zone_at: FxHashMap<Place, _> =
            zones.iter().flat_map(|zone| zone.1.iter().map(move |&place| (place, zone))).collect();
        let (cells, names) = (std::mem::take(&mut self.cells), std::mem::take(&mut self.names));
        for (cell, own) in cells.into_iter().zip(names) {
            match zone_at.get(&cell.place()) {
                None => self.names.push(own),
                Some((name, places)) if places[0] == cell.place() => {
                    self.spans.extend(places[1..].iter().map(|&place| (self.cells.len() as CellIx, place)));
                    self.names.push(name.clone());
                }
                Some(_) => continue,
            }
            self.cells.push(cell);
        }
        self.changed();
    }

    /// What to add to a complaint about a name that is no cell's.
    pub fn suggest(&self, typed: &str) -> String {
        let own: Vec<_> = self.names.iter().filter(|name| parse_square(name).is_none()).collect();
        let last = self.cells.iter().map(|cell| (cell.x, cell.y)).reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)));
        match last.filter(|_| own.is_empty()) {
            Some((x, y)) => format!("; it reaches from a1 to {}, and a dot is no square", square_name(x, y)),
            None => suggest(typed, own),
        }
    }
}

/// Fills a layout from a picture, each of whose characters is a tile. `line_of` tells where a row is written.
pub(super) fn read_map(
    node: &Toml,
    picture: &str,
    line_of: impl Fn(usize) -> Origin,
    layout: &mut Layout,
) -> Result<(), Fault> {
    let lines: Vec<&str> = picture.lines().map(str::trim_end).collect();
    let blank = lines.iter().take_while(|line| line.is_empty()).count();
    let fault = |row: usize, message: String| line_of(blank + row).fault(message);
    let rows = &lines[blank..];
    let indent =
        rows.iter().filter(|row| !row.is_empty()).map(|row| row.len() - row.trim_start_matches(' ').len()).min();
    for (y, row) in rows.iter().enumerate() {
        for (x, mark) in row.chars().skip(indent.unwrap_or(0)).enumerate() {
            match mark {
                '.' | ' ' => {}
                '\t' => return Err(fault(y, "a tab in a map has no fixed width; use spaces or dots".into())),
                _ if !mark.is_alphanumeric() => {
                    return Err(fault(y, format!("{mark:?} cannot be in a map; use letters, digits, dots and spaces")));
                }
                _ if x.max(y) >= MAX_SIDE => {
                    return Err(fault(y, format!("a map is at most {MAX_SIDE} squares on a side")));
                }
                _ => {
                    let known = layout.tiles.iter().position(|tile| tile.starts_with(mark));
                    let tile = known.unwrap_or_else(|| {
                        layout.tiles.push(mark.to_string());
                        layout.tiles.len() - 1
                    });
                    layout.cells.push(Cell { x: x as i32, y: y as i32, tile: tile as u32, half: None });
                }
            }
        }
    }
    if layout.cells.is_empty() {
        return Err(node.fault("the map has no squares"));
    }
    if !layout.topology.is_grid() {
        layout.names = layout.cells.iter().map(|cell| square_name(cell.x, cell.y)).collect();
    }
    Ok(())
}
