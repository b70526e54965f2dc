//! The board as a picture fit to print: on white, and readable without colour.

mod areas;
mod squares;

use rulekeeper_engine::{MapView, Piece, column_name};

use super::frame::Frame;
use super::legend::legend;
use crate::markup::{columns, plain, tabbed, wrap};

const WALL: &str = "stroke=\"#222222\" stroke-width=\"4\" stroke-linecap=\"square\"";
/// The width of a letter in the legend.
const LETTER: i32 = 8;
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

/// A figure is a disc, and anything else a small plate.
fn piece(piece: &Piece, x: i32, y: i32, radius: i32) -> String {
    let (label, ink) = (
        format!("{}{}", piece.symbol, piece.number),
        colour(piece, if piece.is_player { "#1e56b3" } else { "#444444" }),
    );
    let size = match columns(&label).saturating_sub(usize::from(piece.is_figure)) {
        0 | 1 => radius,
        2 => radius * 7 / 8,
        _ => radius * 5 / 8,
    };
    let (shape, letters) = if piece.is_figure {
        (format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{ink}\"/>"), "#ffffff")
    } else {
        let (half, side) = (radius * 3 / 4, radius * 3 / 4 * 2);
        let frame = format!("x=\"{}\" y=\"{}\" width=\"{side}\" height=\"{side}\" rx=\"3\"", x - half, y - half);
        (format!("<rect {frame} fill=\"#ffffff\" stroke=\"{ink}\"/>"), ink)
    };
    let style = format!("text-anchor=\"middle\" font-weight=\"bold\" font-size=\"{size}\" fill=\"{letters}\"");
    format!("<g><title>{}</title>{shape}{}</g>\n", escape(&piece.name), text(x, y + size * 7 / 20, &style, &label))
}

/// The floor of each cell. `heat` tints cells, by name, and writes a figure in each.
fn floors(frame: &Frame, heat: &[(String, f64)]) -> String {
    let hottest = heat.iter().map(|(_, amount)| *amount).fold(0.0, f64::max);
    let mut floor = String::new();
    for square in &frame.view.squares {
        let [left, top, right, bottom] = frame.rect(square);
        let (width, height) = (right - left, bottom - top);
        let rect =
            |paint: String| format!("<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" {paint}/>\n");
        let fill = if heat.is_empty() { TILE_FILLS[square.tile % TILE_FILLS.len()] } else { "#fafafa" };
        floor += &rect(format!("fill=\"{fill}\" stroke=\"#c8c8c8\""));
        if let Some((_, amount)) = heat.iter().find(|(name, amount)| *name == square.name && *amount > 0.0) {
            floor += &rect(format!("fill=\"#e4572e\" fill-opacity=\"{:.2}\"", 0.08 + 0.72 * amount / hottest));
            let style = "text-anchor=\"end\" font-size=\"11\" font-weight=\"bold\"";
            floor += &text(right - 5, bottom - 5, style, &format!("{amount:.0}"));
        }
    }
    floor
}

/// The map under a title, then its legend and the status lines.
pub fn svg(view: &MapView, title: &str, status: &[String], heat: &[(String, f64)]) -> String {
    let mut frame =
        Frame::new(view, (MARGIN, 2 * MARGIN), if view.areas { areas::SIZE } else { (squares::CELL, squares::CELL) });
    frame.inset = if super::legend::has_roads(view) { (26, 26) } else { (0, 0) };
    let (edge, foot) = frame.far_corner();
    let status = if status.is_empty() { String::new() } else { format!("\n{}", tabbed(status)) };
    let width =
        status.lines().map(|line| columns(line) as i32 * LETTER + MARGIN).fold(edge, i32::max).max(524) + MARGIN;

    let mut shapes = text(MARGIN, MARGIN - 4, "font-size=\"19\" font-weight=\"bold\"", title);
    let grey = "text-anchor=\"middle\" font-size=\"13\" fill=\"#666666\"";
    for x in frame.columns.0..=frame.columns.1 {
        shapes += &text(frame.corner(x, 0).0 + frame.size.0 / 2, 2 * MARGIN - 10, grey, &column_name(x));
    }
    for y in frame.rows.0..=frame.rows.1 {
        shapes += &text(MARGIN / 2, frame.corner(0, y).1 + frame.size.1 / 2 + 5, grey, &(y + 1).to_string());
    }
    shapes += &floors(&frame, heat);
    shapes += &if view.areas { areas::shapes(&frame) } else { squares::shapes(&frame) };

    let key = ["a bar is closed".to_string(), "dots are open".to_string()];
    let room = ((width - 2 * MARGIN) / LETTER) as usize;
    let notes =
        legend(view, key).iter().map(|(lead, items)| wrap(lead, items, ", ", room)).collect::<String>() + &status;
    let style = "font-size=\"13\" font-family=\"monospace\" xml:space=\"preserve\"";
    shapes.extend(notes.lines().zip(2..).map(|(line, row)| text(MARGIN, foot + row * LINE, style, line)));
    let height = foot + (notes.lines().count() as i32 + 3) * LINE;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" height=\"{height}\" \
         font-family=\"sans-serif\">\n<rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n{shapes}</svg>\n"
    )
}
