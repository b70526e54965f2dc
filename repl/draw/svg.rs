//! The board as a picture fit to print: on white, and readable without colour.

use rulekeeper_engine::{MapView, Piece, Side, Square, column_name};

use super::map::legend;
use super::wrap;
use crate::screen::{columns, plain};

const CELL: i32 = 56;
const MARGIN: i32 = 36;
const LINE: i32 = 17;
const TILE_FILLS: [&str; 6] = ["#f4f1ea", "#e9eef4", "#edf3ea", "#f5ecec", "#f0ecf5", "#f5f3e3"];

/// Text that stays text in XML and HTML.
pub fn escape(text: &str) -> String {
    plain(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

fn colour(piece: &Piece, otherwise: &'static str) -> &'static str {
    match piece.ink.as_deref() {
        Some("red") => "#b3261e",
        Some("green") => "#2e7d32",
        Some("yellow") => "#9a7400",
        Some("blue") => "#1e56b3",
        Some("magenta") => "#9c27b0",
        Some("cyan") => "#00798a",
        Some("grey") => "#777777",
        _ => otherwise,
    }
}

fn text(x: i32, y: i32, style: &str, words: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" {style}>{}</text>\n", escape(words))
}

/// A figure is a disc, and anything that takes no room a small plate.
fn piece(piece: &Piece, x: i32, y: i32, radius: i32) -> String {
    let (label, ink) = (
        format!("{}{}", piece.symbol, piece.number),
        colour(piece, if piece.is_player { "#1e56b3" } else { "#444444" }),
    );
    let size = if columns(&label) > 2 { radius * 7 / 8 } else { radius };
    let (shape, letters) = if piece.size > 0 {
        (format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{ink}\"/>"), "#ffffff")
    } else {
        let (half, side) = (radius * 3 / 4, radius * 3 / 4 * 2);
        let frame = format!("x=\"{}\" y=\"{}\" width=\"{side}\" height=\"{side}\" rx=\"3\"", x - half, y - half);
        (format!("<rect {frame} fill=\"#ffffff\" stroke=\"{ink}\"/>"), ink)
    };
    let style = format!("text-anchor=\"middle\" font-weight=\"bold\" font-size=\"{size}\" fill=\"{letters}\"");
    format!("<g><title>{}</title>{shape}{}</g>\n", escape(&piece.name), text(x, y + size * 7 / 20, &style, &label))
}

fn pieces(square: &Square, x: i32, y: i32) -> String {
    let shown: Vec<&Piece> = square.pieces.iter().filter(|piece| !piece.symbol.is_empty()).collect();
    let across = (1..).find(|across| across * across >= shown.len() as i32).unwrap_or(1);
    let (slot, rows) = ((CELL - 6) / across, (shown.len() as i32 + across - 1) / across);
    let at = |(own, number): (&&Piece, i32)| {
        let top = y + (CELL - rows * slot) / 2;
        piece(
            own,
            x + 3 + slot * (number % across) + slot / 2,
            top + slot * (number / across) + slot / 2,
            (slot / 2 - 1).clamp(3, 16),
        )
    };
    shown.iter().zip(0..).map(at).collect()
}

/// One side, from its top or left end.
fn side(side: &Side, x: i32, y: i32, upright: bool) -> String {
    let line = |from: i32, to: i32, style: &str| match upright {
        true => format!("<path d=\"M{x} {}V{}\" {style}/>\n", y + from, y + to),
        false => format!("<path d=\"M{} {y}H{}\" {style}/>\n", x + from, x + to),
    };
    let wall = "stroke=\"#222222\" stroke-width=\"4\" stroke-linecap=\"square\"";
    match side {
        Side::Clear => String::new(),
        Side::Wall => line(0, CELL, wall),
        Side::Door { open, piece } => {
            let leaf = if *open { "stroke-width=\"3\" stroke-dasharray=\"3 4\"" } else { "stroke-width=\"10\"" };
            let leaf = line(12, CELL - 12, &format!("stroke=\"{}\" {leaf}", colour(piece, "#b5722a")));
            let (middle_x, middle_y) = if upright { (x, y + CELL / 2) } else { (x + CELL / 2, y) };
            let style = "text-anchor=\"middle\" font-size=\"10\" font-weight=\"bold\" fill=\"#ffffff\"";
            let mark = (!open && !piece.symbol.is_empty()).then(|| text(middle_x, middle_y + 4, style, &piece.symbol));
            line(0, 10, wall) + &line(CELL - 10, CELL, wall) + &leaf + &mark.unwrap_or_default()
        }
    }
}

/// The map under a title, with its legend. `heat` tints squares, by name, and writes a figure in each.
pub fn svg(view: &MapView, title: &str, heat: &[(String, f64)]) -> String {
    let (left, top) =
        view.squares.iter().fold((i32::MAX, i32::MAX), |(x, y), square| (x.min(square.x), y.min(square.y)));
    let (right, bottom) =
        view.squares.iter().fold((left.min(0), top.min(0)), |(x, y), square| (x.max(square.x), y.max(square.y)));
    let (left, top) = (left.min(right), top.min(bottom));
    let corner = |x: i32, y: i32| (MARGIN + (x - left) * CELL, 2 * MARGIN + (y - top) * CELL);
    let (edge, foot) = corner(right + 1, bottom + 1);
    let width = (edge + MARGIN).max(560);
    let hottest = heat.iter().map(|(_, amount)| *amount).fold(0.0, f64::max);

    let (mut floor, mut walls, mut things) = (String::new(), String::new(), String::new());
    let grey = "text-anchor=\"middle\" font-size=\"13\" fill=\"#666666\"";
    floor.extend((left..=right).map(|x| text(corner(x, top).0 + CELL / 2, 2 * MARGIN - 10, grey, &column_name(x))));
    floor
        .extend((top..=bottom).map(|y| text(MARGIN / 2, corner(left, y).1 + CELL / 2 + 5, grey, &(y + 1).to_string())));
    let mut named = vec![false; view.tiles.len()];
    for square in &view.squares {
        let ((x, y), tile) = (corner(square.x, square.y), &view.tiles[square.tile]);
        let rect = |paint: String| format!("<rect x=\"{x}\" y=\"{y}\" width=\"{CELL}\" height=\"{CELL}\" {paint}/>\n");
        let fill = if heat.is_empty() { TILE_FILLS[square.tile % TILE_FILLS.len()] } else { "#fafafa" };
        floor += &rect(format!("fill=\"{fill}\" stroke=\"#c8c8c8\""));
        if let Some((_, amount)) = heat.iter().find(|(name, amount)| *name == square.name && *amount > 0.0) {
            floor += &rect(format!("fill=\"#e4572e\" fill-opacity=\"{:.2}\"", 0.08 + 0.72 * amount / hottest));
            things += &text(
                x + CELL - 5,
                y + CELL - 5,
                "text-anchor=\"end\" font-size=\"11\" font-weight=\"bold\"",
                &format!("{amount:.0}"),
            );
        }
        if !std::mem::replace(&mut named[square.tile], true) {
            things += &text(
                x + 6,
                y + 15,
                &format!("font-size=\"12\" font-weight=\"bold\" fill=\"{}\"", colour(tile, "#777777")),
                &tile.id,
            );
        }
        for (own, (dx, dy, upright)) in
            square.sides.iter().zip([(0, 0, false), (CELL, 0, true), (0, CELL, false), (0, 0, true)])
        {
            walls += &side(own, x + dx, y + dy, upright);
        }
        things += &pieces(square, x, y);
    }
    let key = ["a bar is closed".to_string(), "dots are open".to_string()];
    let entries = legend(view, key)
        .iter()
        .map(|(lead, items)| wrap(lead, items, ", ", (width - 2 * MARGIN) as usize / 8))
        .collect::<String>();
    let style = "font-size=\"13\" font-family=\"monospace\" xml:space=\"preserve\"";
    things.extend(entries.lines().zip(2..).map(|(line, row)| text(MARGIN, foot + row * LINE, style, line)));
    let height = foot + (entries.lines().count() as i32 + 3) * LINE;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" height=\"{height}\" \
         font-family=\"sans-serif\">\n<rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n{}{floor}{walls}{things}</svg>\n",
        text(MARGIN, MARGIN - 4, "font-size=\"19\" font-weight=\"bold\"", title)
    )
}
