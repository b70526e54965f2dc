//! Reading what lies between the cells of a board: walls, edges and corners.

use rustc_hash::FxHashSet;

use super::map::square;
use crate::fault::Fault;
use crate::model::board::{CellIx, Edge, Join, Layout, MAX_SIDE, Place, ordered, parse_square, side_key};
use crate::packs::Toml;

/// The keys that list edges, in the order in which a layout has them.
const EDGE_KEYS: [(&str, Join); 3] = [("doors", Join::Door), ("links", Join::Link), ("borders", Join::Border)];

/// A wall or an edge as it is written.
struct Written {
    edge: Edge,
    /// Which of the sides that two zones share is meant, if it names one.
    side: Option<[Place; 2]>,
}

struct Reader {
    /// Looking up a cell fills a layout's caches, so this is a copy from before anything was added.
    bare: Layout,
    is_drawn: bool,
    /// The ends of what has been listed, and whether it is an arrow.
    taken: FxHashSet<([CellIx; 2], bool)>,
}

impl Reader {
    /// The edge `"a1|b1"`, or the arrow `"a1>b1"`.
    fn read(&self, node: &Toml, join: Join) -> Result<Written, Fault> {
        let (layout, text) = (&self.bare, node.text()?);
        let join = match text.contains('>') {
            true if join == Join::Link => Join::Arrow,
            true => return Err(node.fault(format!("only a link can lead one way; list `{text}` under `links`"))),
            false => join,
        };
        let malformed = || node.fault(format!("write `{text}` as two squares: \"a1|b1\""));
        let (first, second) = text.split_once(['|', '>']).ok_or_else(malformed)?;
        let cell = |name: &str| {
            let missing = || node.fault(format!("the map has no square `{name}`{}", layout.suggest(name)));
            layout.named(name).ok_or_else(missing)
        };
        let edge @ Edge { ends: [a, b], .. } = Edge { ends: [cell(first.trim())?, cell(second.trim())?], join };
        let own_square = |name: &str, cell: CellIx| match square(name) {
            _ if !layout.is_zone(cell) => Some(layout.cell(cell).place()),
            named => named.filter(|&place| layout.at(place) == Some(cell)),
        };
        let has_zone = layout.is_zone(a) || layout.is_zone(b);
        let side = own_square(first, a).zip(own_square(second, b)).filter(|_| has_zone && !edge.is_link());
        let is_apart = match side {
            Some((own, other)) => !layout.topology.share_a_side(own, other),
            None => self.is_drawn && !edge.is_link() && layout.shared_sides(a, b).is_empty(),
        };
        if is_apart {
            return Err(node.fault(format!(
                "the squares of `{text}` do not share a side; join two that do, or list a stair under `links`"
            )));
        }
        layout.objection(edge).map_or(Ok(Written { edge, side: side.map(Into::into) }), |why| Err(node.fault(why)))
    }

    fn take(&mut self, node: &Toml, edge: Edge) -> Result<(), Fault> {
        let is_arrow = edge.join == Join::Arrow;
        let [a, b] = edge.ends;
        if self.taken.insert((if is_arrow { edge.ends } else { ordered(a, b) }, is_arrow)) {
            return Ok(());
        }
        let why = if self.bare.is_zone(a) || self.bare.is_zone(b) { "; two zones have one edge at most" } else { "" };
        Err(node.fault(format!("`{}` is listed twice{why}", node.text()?)))
    }

    fn wall(&mut self, node: &Toml, layout: &mut Layout) -> Result<(), Fault> {
        match self.read(node, Join::Door)? {
            Written { side: Some(side), .. } => layout.screens.push(side_key(side)),
            Written { edge, .. } => self.take(node, edge).map(|()| layout.walls.push(edge.ends))?,
        }
        Ok(())
    }

    fn edge(&mut self, entry: &Toml, join: Join, layout: &mut Layout) -> Result<(), Fault> {
        let node = if entry.text().is_ok() { entry } else { entry.need("between")? };
        let Written { edge, side } = self.read(node, join)?;
        self.take(node, edge)?;
        layout.edges.push(edge);
        if let Some(own) = side {
            let shared = self.bare.shared_sides(edge.ends[0], edge.ends[1]);
            layout.screens.extend(shared.into_iter().filter(|&other| other != own).map(side_key));
        }
        Ok(())
    }

    /// Joins the first so many areas wherever they share a side that nothing else is in.
    fn join_neighbours(&mut self, count: CellIx, layout: &mut Layout) {
        let screens: FxHashSet<[Place; 2]> = layout.screens.iter().copied().collect();
        for from in 0..count {
            let sides =
                self.bare.places(from).into_iter().flat_map(|(x, y)| [[(x, y), (x + 1, y)], [(x, y), (x, y + 1)]]);
            for to in sides.filter(|side| !screens.contains(side)).filter_map(|[_, beside]| self.bare.at(beside)) {
                if to != from && to < count && self.taken.insert((ordered(from, to), false)) {
                    layout.edges.push(Edge { ends: [from, to], join: Join::Border });
                }
            }
        }
    }
}

/// Adds a board's walls, edges and corners to a layout, of whose cells the first `drawn` are on its `map`. Returns the
/// entry of each listed edge, with its place in the layout. A faulty entry is noted and left out.
pub(super) fn read_sides<'a>(
    board: &'a Toml,
    layout: &mut Layout,
    drawn: CellIx,
    note: &dyn Fn(Fault),
) -> Result<Vec<(usize, &'a Toml)>, Fault> {
    let is_drawn = board.get("map").is_some() || board.get("stock").is_some();
    let taken = layout.walls.iter().map(|&[a, b]| (ordered(a, b), false)).collect();
    let (mut reader, mut entries) = (Reader { bare: layout.clone(), is_drawn, taken }, Vec::new());
    for wall in board.list_of("walls")? {
        reader.wall(wall, layout).unwrap_or_else(note);
    }
    for (key, join) in EDGE_KEYS {
        for entry in board.list_of(key)? {
            match reader.edge(entry, join, layout) {
                Ok(()) => entries.push((layout.edges.len() - 1, entry)),
                Err(fault) => note(fault),
            }
        }
    }
    if !layout.topology.is_grid() {
        reader.join_neighbours(drawn, layout);
    }
    for node in board.list_of("corners")? {
        match corner(&reader.bare, node) {
            Ok(corner) if layout.corners.contains(&corner) => {
                note(node.fault(format!("`{}` is listed twice", node.text()?)))
            }
            Ok(corner) => layout.corners.push(corner),
            Err(fault) => note(fault),
        }
    }
    layout.changed();
    Ok(entries)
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
