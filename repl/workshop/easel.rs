//! All that the editor shows of a scenario's text: its values, its board on a grid of empty places, and its faults.

use std::collections::HashMap;

use anyhow::Result;
use rulekeeper_engine::{Error, MapView, StockTile, Topology, column_name, sketch};
use serde_json::{Map, Value, json};

use super::rewrite;
use super::shelf::Found;
use crate::chart::frame::Frame;
use crate::chart::zone::{Place, places};
use crate::table::scene::{corners_at, frame_of, scene};

const MOST_SQUARES_ON_A_SIDE: i32 = 256;

/// A board with no cells, of the style that a scenario names.
fn bare_board(document: Option<&Map<String, Value>>) -> MapView {
    let board = document.and_then(|own| own.get("board")).unwrap_or(&Value::Null);
    let is = |key: &str, word: &str| board[key].as_str().is_some_and(|own| own.trim().eq_ignore_ascii_case(word));
    let mut view = MapView::default();
    view.areas = is("style", "areas") || board["cells"].is_object();
    view.topology = match (is("style", "hexes"), is("tops", "pointed")) {
        (true, true) => Topology::PointedHexes,
        (true, false) => Topology::FlatHexes,
        _ if view.areas => Topology::Areas,
        _ => Topology::Squares,
    };
    view
}

fn from(origin: Place, point: Place) -> Place {
    (point.0 - origin.0, point.1 - origin.1)
}

/// Every place that the board covers, and a margin to grow into.
fn grid(frame: &Frame) -> Value {
    let view = frame.view;
    let cells: HashMap<Place, _> =
        view.squares.iter().flat_map(|cell| places(cell).map(move |place| (place, cell))).collect();
    let (least, margin) = if view.areas { ((5, 4), 2) } else { ((18, 12), 5) };
    let columns = (frame.columns.1 + margin).clamp(least.0, MOST_SQUARES_ON_A_SIDE);
    let rows = (frame.rows.1 + margin).clamp(least.1, MOST_SQUARES_ON_A_SIDE);
    let spot = |(x, y): Place| {
        let cell = cells.get(&(x, y));
        json!({
            "name": format!("{}{}", column_name(x), y + 1),
            "x": x,
            "y": y,
            "middle": frame.middle((x, y)),
            "cell": cell.map(|cell| &cell.name),
            "tile": cell.map(|cell| &view.tiles[cell.tile].id),
        })
    };
    json!({
        "areas": view.areas,
        "hexes": view.topology.has_hexes(),
        "corners": corners_at(frame, (0, 0)).into_iter().map(|corner| from(frame.middle((0, 0)), corner)).collect::<Vec<_>>(),
        "places": (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))).map(spot).collect::<Vec<_>>(),
    })
}

/// For each number of turns, how far the middle of each of its places lies from that of its first.
fn shapes(frame: &Frame, tile: &StockTile) -> Value {
    let offset = |&place: &Place| from(frame.middle(tile.first), frame.middle(place));
    let turns: Vec<Vec<Place>> = tile.turns.iter().map(|places| places.iter().map(offset).collect()).collect();
    json!({ "id": tile.id, "turns": turns })
}

pub fn draft(found: &Found, text: &str, wanted: Option<&Map<String, Value>>) -> Result<Value> {
    let text = wanted.map_or_else(|| Ok(text.to_string()), |wanted| rewrite::rewritten(text, wanted))?;
    let document = rewrite::document(&text).ok();
    let bundle = found.catalog.library().and_then(|library| library.bundle(&found.scenario.with_text(&text)));
    let sketch = bundle.as_ref().map(sketch).unwrap_or_default();
    let faults = match bundle {
        Ok(_) => json!(sketch.faults),
        Err(Error::Faults(faults)) => json!(faults),
        Err(other) => json!([{ "message": other.to_string() }]),
    };
    let board = sketch.board.filter(|board| !board.squares.is_empty()).unwrap_or_else(|| bare_board(document.as_ref()));
    let frame = frame_of(&board);
    let stock = sketch.palette.iter().flat_map(|palette| &palette.stock).filter(|tile| tile.topology == board.topology);
    Ok(json!({
        "text": text,
        "document": document,
        "faults": faults,
        "scene": scene(&board),
        "grid": grid(&frame),
        "stock": stock.map(|tile| shapes(&frame, tile)).collect::<Vec<_>>(),
        "palette": sketch.palette,
        "has_script": found.scenario.files().1.is_some(),
    }))
}
