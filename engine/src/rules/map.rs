//! Reading a scenario's `[board]`.

use rustc_hash::FxHashSet;

use crate::fault::{Fault, Origin, suggest};
use crate::model::board::{Cell, CellIx, Edge, Join, Layout, MAX_SIDE, ordered, parse_square, square_name};
use crate::packs::Toml;

/// The keys that list edges, in the order in which a layout has them.
const EDGE_KEYS: [(&str, Join); 3] = [("doors", Join::Door), ("links", Join::Link), ("borders", Join::Border)];

/// The layout, and the entries that its first edges were read from. A faulty entry is noted and left out.
pub(crate) fn read_layout<'a>(board: &'a Toml, note: &dyn Fn(Fault)) -> Result<(Layout, Vec<&'a Toml>), Fault> {
    let known = ["style", "map", "cells", "walls", "doors", "links", "borders", "corners"];
    board.only_keys(&known).unwrap_or_else(note);
    // Looking up a cell fills a layout's caches, so the rest goes into a copy.
    let bare = read_cells(board)?;
    let (mut layout, on_map) = (bare.clone(), board.get("map").is_some());
    let mut taken = FxHashSet::default();
    let mut read_edge = |node: &Toml, join: Join| {
        let (edge, text) = (pair(&bare, node, join)?, node.text()?);
        let [a, b] = edge.ends.map(|end| bare.cell(end));
        if on_map && !edge.is_link() && (a.x - b.x).abs() + (a.y - b.y).abs() != 1 {
            return Err(node.fault(format!(
                "the squares of `{text}` do not share a side; join two that do, or list a stair under `links`"
            )));
        }
        let is_arrow = edge.join == Join::Arrow;
        if !taken.insert((if is_arrow { edge.ends } else { ordered(edge.ends[0], edge.ends[1]) }, is_arrow)) {
            return Err(node.fault(format!("`{text}` is listed twice")));
        }
        bare.objection(edge).map_or(Ok(edge), |why| Err(node.fault(why)))
    };
    for wall in board.list_of("walls")? {
        layout.walls.extend(read_edge(wall, Join::Door).map_err(note).ok().map(|wall| wall.ends));
    }
    let mut entries = Vec::new();
    for (key, join) in EDGE_KEYS {
        for edge in board.list_of(key)? {
            let between = if edge.text().is_ok() { Ok(edge) } else { edge.need("between") };
            if let Ok(read) = between.and_then(|between| read_edge(between, join)).map_err(note) {
                layout.edges.push(read);
                entries.push(edge);
            }
        }
    }
    for (cell, from) in bare.cells.iter().zip(0..).filter(|_| on_map && !bare.squares) {
        let beside = [(cell.x + 1, cell.y), (cell.x, cell.y + 1)].into_iter().filter_map(|square| bare.at(square));
        let free = beside.filter(|&to| !taken.contains(&([from, to], false)));
        layout.edges.extend(free.map(|to| Edge { ends: [from, to], join: Join::Border }));
    }
    for node in board.list_of("corners")? {
        match corner(&bare, node) {
            Ok(corner) if layout.corners.contains(&corner) => {
                note(node.fault(format!("`{}` is listed twice", node.text()?)))
            }
            Ok(corner) => layout.corners.push(corner),
            Err(fault) => note(fault),
        }
    }
    Ok((layout, entries))
}

fn read_cells(board: &Toml) -> Result<Layout, Fault> {
    let named = board.get("cells");
    let squares = match board.get("style").map(|style| Ok::<_, Fault>((style, style.text()?))).transpose()? {
        None => named.is_none(),
        Some((_, "areas")) => false,
        Some((_, "squares")) if named.is_none() => true,
        Some((style, "squares")) => return Err(style.fault("a board of squares needs a `map`, not `cells`")),
        Some((style, other)) => {
            let hint = suggest(other, ["squares", "areas"]);
            return Err(style.fault(format!("`style` must be \"squares\" or \"areas\", not \"{other}\"{hint}")));
        }
    };
    let Some(named) = named else {
        let map = read_map(board.need("map")?)?;
        let names = (0..map.cells.len() as CellIx).filter(|_| !squares).map(|cell| map.cell_name(cell)).collect();
        return Ok(Layout { squares, names, ..map });
    };
    if let Some(map) = board.get("map") {
        return Err(map.fault("give a board a `map` or `cells`, not both"));
    }
    let (mut layout, mut taken) = (Layout { tiles: vec!["board".into()], ..Layout::default() }, FxHashSet::default());
    for (name, place) in named.entries()? {
        let legal = |c: char| c.is_alphanumeric() && !c.is_uppercase() || c == '-';
        if !name.starts_with(char::is_alphabetic) || !name.chars().all(legal) {
            return Err(place.fault("a cell's name starts with a letter, and has only small letters, digits and `-`"));
        }
        let square = parse_square(place.text()?.trim()).filter(|&(x, y)| (x.max(y) as usize) < MAX_SIDE);
        let (x, y) =
            square.ok_or_else(|| place.fault(format!("give `{name}` the square where it is drawn: \"b2\"")))?;
        if !taken.insert((x, y)) {
            return Err(place.fault(format!("another cell is drawn at `{}` already", place.text()?)));
        }
        layout.cells.push(Cell { x, y, tile: 0, half: None });
        layout.names.push(name.clone());
    }
    if layout.cells.is_empty() { Err(named.fault("the board has no cells")) } else { Ok(layout) }
}

/// The edge `"a1|b1"`, or the arrow `"a1>b1"`.
fn pair(layout: &Layout, node: &Toml, join: Join) -> Result<Edge, Fault> {
    let text = node.text()?;
    let join = match text.contains('>') {
        true if join == Join::Link => Join::Arrow,
        true => return Err(node.fault(format!("only a link can lead one way; list `{text}` under `links`"))),
        false => join,
    };
    let (a, b) =
        text.split_once(['|', '>']).ok_or_else(|| node.fault(format!("write `{text}` as two squares: \"a1|b1\"")))?;
    let cell = |name: &str| {
        let missing = || node.fault(format!("the map has no square `{name}`{}", layout.suggest(name)));
        layout.named(name).ok_or_else(missing)
    };
    Ok(Edge { ends: [cell(a.trim())?, cell(b.trim())?], join })
}

/// The corner `"a1+b2"`, as the square to its top left.
fn corner(layout: &Layout, node: &Toml) -> Result<(i32, i32), Fault> {
    let text = node.text()?;
    let squares = text.split_once('+').and_then(|(a, b)| Some((parse_square(a.trim())?, parse_square(b.trim())?)));
    match squares.filter(|(a, b)| (a.0 + 1, a.1 + 1) == *b && (b.0.max(b.1) as usize) < MAX_SIDE) {
        Some((square, _)) if !layout.around(square).is_empty() => Ok(square),
        Some(_) => Err(node.fault(format!("no cell touches the corner `{text}`"))),
        None => Err(node.fault(format!("write `{text}` as the squares to its top left and bottom right: \"a1+b2\""))),
    }
}

impl Layout {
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

fn read_map(node: &Toml) -> Result<Layout, Fault> {
    let lines: Vec<&str> = node.text()?.lines().map(str::trim_end).collect();
    let opens_alone = node
        .origin
        .source
        .line(node.origin.line)
        .is_some_and(|line| line.trim_end().ends_with("'''") || line.trim_end().ends_with("\"\"\""));
    let blank = lines.iter().take_while(|line| line.is_empty()).count();
    let fault = |row: usize, message: String| {
        let line = node.origin.line + usize::from(opens_alone) + blank + row;
        Origin::line(&node.origin.source, line).fault(message)
    };
    let rows = &lines[blank..];
    let indent =
        rows.iter().filter(|row| !row.is_empty()).map(|row| row.len() - row.trim_start_matches(' ').len()).min();
    let mut layout = Layout::default();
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
    Ok(layout)
}
