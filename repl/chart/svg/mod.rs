//! The board as a picture fit to print: on white, and readable without colour.

mod areas;
mod floors;
mod grid;
mod hexes;
mod pieces;
mod squares;

use rulekeeper_engine::{MapView, Piece, column_name};

use super::figures::with_drawn_facings;
use super::frame::Frame;
use super::legend::legend;
use super::names::CutNames;
use crate::markup::{columns, plain, tabbed, wrap};

const WALL: &str = "stroke=\"#222222\" stroke-width=\"4\" stroke-linecap=\"square\"";
/// The width of a letter in the legend.
const LETTER: i32 = 8;
const MARGIN: i32 = 36;
const LINE: i32 = 17;
/// A white rim that keeps small text clear of what lies under it.
const HALO: &str = "stroke=\"#ffffff\" stroke-width=\"3\" paint-order=\"stroke\"";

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
        Some("orange") => "#c25400",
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

fn line((x, y): (i32, i32), (to_x, to_y): (i32, i32), style: &str) -> String {
    format!("<path d=\"M{x} {y}L{to_x} {to_y}\" {style}/>\n")
}

/// A closed path through some points.
fn ring(points: &[(i32, i32)]) -> String {
    let points: Vec<String> = points.iter().map(|(x, y)| format!("{x} {y}")).collect();
    format!("M{}Z", points.join("L"))
}

/// About how wide bold text is. The viewer chooses the font, so this reckons with a wide one.
fn text_width(words: &str, font_size: i32) -> i32 {
    let hundredths = |letter: char| match letter {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | '\'' => 36,
        'f' | 'r' | 't' | '-' => 48,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' => 105,
        'a'..='z' | '0'..='9' => 69,
        _ => 80 * columns(&letter.to_string()) as i32,
    };
    words.chars().map(hundredths).sum::<i32>() * font_size / 100
}

/// `top` is the room that is left above the columns' letters.
fn framed(view: &MapView, top: i32) -> Frame<'_> {
    let size = if view.areas {
        areas::SIZE
    } else if view.topology.has_hexes() {
        hexes::unit(view.topology)
    } else {
        (squares::CELL, squares::CELL)
    };
    let mut frame = Frame::new(view, (MARGIN, top + MARGIN), size);
    frame.inset = if super::legend::has_roads(view) { (26, 26) } else { (0, 0) };
    frame
}

/// The board, with the names of its columns and rows.
fn board(frame: &Frame, heat: &[(String, f64)], cut_names: &mut CutNames) -> String {
    let (mut shapes, grey) = (String::new(), "text-anchor=\"middle\" font-size=\"13\" fill=\"#666666\"");
    for x in frame.columns.0..=frame.columns.1 {
        shapes += &text(frame.middle((x, frame.rows.0)).0, frame.origin.1 - 10, grey, &column_name(x));
    }
    for y in frame.rows.0..=frame.rows.1 {
        shapes += &text(MARGIN / 2, frame.middle((frame.columns.0, y)).1 + 5, grey, &(y + 1).to_string());
    }
    shapes += &floors::shapes(frame, heat);
    shapes += &if frame.view.areas { areas::shapes(frame, cut_names) } else { grid::shapes(frame, cut_names) };
    shapes + &floors::hidden_heat(frame, heat)
}

fn picture(width: i32, height: i32, shapes: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" height=\"{height}\" \
         font-family=\"sans-serif\">\n<rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n{shapes}</svg>\n"
    )
}

/// The map alone, for a page that has its own lists.
pub fn bare_svg(view: &MapView) -> String {
    let view = &with_drawn_facings(view);
    let frame = framed(view, 0);
    let (edge, foot) = frame.far_corner();
    picture(edge + LETTER, foot + LETTER, &board(&frame, &[], &mut CutNames::default()))
}

/// The map under a title, then its legend and the status lines.
pub fn svg(view: &MapView, title: &str, status: &[String], heat: &[(String, f64)]) -> String {
    let view = &with_drawn_facings(view);
    let frame = framed(view, MARGIN);
    let (edge, foot) = frame.far_corner();
    let status = if status.is_empty() { String::new() } else { format!("\n{}", tabbed(status)) };
    let width =
        status.lines().map(|line| columns(line) as i32 * LETTER + MARGIN).fold(edge, i32::max).max(524) + MARGIN;

    let mut cut_names = CutNames::default();
    let mut shapes = text(MARGIN, MARGIN - 4, "font-size=\"19\" font-weight=\"bold\"", title);
    shapes += &board(&frame, heat, &mut cut_names);

    let key = ["a bar is closed".to_string(), "dots are open".to_string()];
    let room = ((width - 2 * MARGIN) / LETTER) as usize;
    let notes =
        legend(view, key, cut_names).iter().map(|(lead, items)| wrap(lead, items, ", ", room)).collect::<String>()
            + &status;
    let style = "font-size=\"13\" font-family=\"monospace\" xml:space=\"preserve\"";
    shapes.extend(notes.lines().zip(2..).map(|(line, row)| text(MARGIN, foot + row * LINE, style, line)));
    picture(width, foot + (notes.lines().count() as i32 + 3) * LINE, &shapes)
}
