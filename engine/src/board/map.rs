//! Reading a scenario's `[board]`.

use super::{Cell, CellIx, Edge, Layout, ordered};
use crate::document::Node;
use crate::error::Fault;
use crate::source::Origin;

/// The most rows, and the most columns, that a map may have.
pub(super) const MAX_SIDE: usize = 256;

pub(crate) fn read_layout(board: &Node) -> Result<Layout, Fault> {
    board.only_keys(&["map", "walls", "doors", "links"])?;
    // Looking up a square fills a layout's caches, so walls and edges go into a fresh one.
    let bare = read_map(board.need("map")?)?;
    let mut layout = Layout { cells: bare.cells.clone(), tiles: bare.tiles.clone(), ..Layout::default() };
    let mut taken = rustc_hash::FxHashSet::default();
    let mut border = |node: &Node, link: bool| {
        let ends = pair(&bare, node)?;
        let [a, b] = ends.map(|end| bare.cell(end));
        if !link && (a.x - b.x).abs() + (a.y - b.y).abs() != 1 {
            return Err(node.fault(format!("the squares of `{}` do not share a side", node.text()?)));
        }
        if !taken.insert(ordered(ends[0], ends[1])) {
            return Err(node.fault(format!("`{}` is listed twice", node.text()?)));
        }
        Ok(ends)
    };
    for wall in board.list_of("walls")? {
        layout.walls.push(border(wall, false)?);
    }
    for (key, link) in [("doors", false), ("links", true)] {
        for edge in board.list_of(key)? {
            let between = if edge.text().is_ok() { edge } else { edge.need("between")? };
            layout.edges.push(Edge { ends: border(between, link)?, link });
        }
    }
    Ok(layout)
}

/// The two squares of `"a1|b1"`.
fn pair(layout: &Layout, node: &Node) -> Result<[CellIx; 2], Fault> {
    let text = node.text()?;
    let (a, b) = text.split_once('|').ok_or_else(|| node.fault(format!("write `{text}` as two squares: \"a1|b1\"")))?;
    let square = |name: &str| {
        layout.named(name.trim()).ok_or_else(|| node.fault(format!("the map has no square `{}`", name.trim())))
    };
    Ok([square(a)?, square(b)?])
}

fn read_map(node: &Node) -> Result<Layout, Fault> {
    let lines: Vec<&str> = node.text()?.lines().map(str::trim_end).collect();
    let opens_alone = node
        .origin
        .source
        .line(node.origin.line)
        .is_some_and(|line| line.trim_end().ends_with("'''") || line.trim_end().ends_with("\"\"\""));
    let blank = lines.iter().take_while(|line| line.is_empty()).count();
    let fault = |row: usize, message: String| {
        let line = node.origin.line + usize::from(opens_alone) + blank + row;
        Origin { source: node.origin.source.clone(), line }.fault(message)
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
                    layout.cells.push(Cell { x: x as i32, y: y as i32, tile: tile as u32 });
                }
            }
        }
    }
    if layout.cells.is_empty() {
        return Err(node.fault("the map has no squares"));
    }
    Ok(layout)
}
