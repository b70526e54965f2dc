//! A scenario's set-up sheet: its map, and the lists that it takes to lay it out.

use std::collections::BTreeMap;

use rulekeeper_engine::{Briefing, Deck, EdgeView, MapView, Piece};

use super::{ink, paragraphs, rows};
use crate::chart::chores::{cards_of, size_of_tile};
use crate::chart::legend::{pieces, terrains};
use crate::chart::{bare_svg, escape};

/// A titled table, unless it has no rows. Each row is a heading and its words, which are markup already.
fn section(title: &str, rows: impl IntoIterator<Item = (String, String)>) -> String {
    let rows: String =
        rows.into_iter().map(|(lead, words)| format!("<tr><th>{lead}</th><td>{words}</td></tr>")).collect();
    if rows.is_empty() { rows } else { format!("<section><h2>{}</h2><table>{rows}</table></section>\n", escape(title)) }
}

fn stairs(map: &MapView) -> impl Iterator<Item = (&EdgeView, usize)> {
    map.edges.iter().filter(|edge| edge.is_link && !map.areas).zip(1..)
}

fn mark(map: &mut MapView, cell: usize, symbol: String, ink: &str) {
    let mut piece = Piece::default();
    (piece.symbol, piece.ink, piece.is_figure) = (symbol, Some(ink.into()), true);
    map.squares[cell].pieces.insert(0, piece);
}

/// The first two letters of a field's name.
fn initials(name: &str) -> String {
    name.chars().take(2).collect()
}

/// The map, with a disc on each cell that the scenario names and on both ends of each link.
fn marked_map(briefing: &Briefing) -> MapView {
    let mut map = briefing.board.clone();
    for (name, cells) in &briefing.marks {
        for at in cells.iter().filter_map(|cell| briefing.board.squares.iter().position(|own| own.name == *cell)) {
            mark(&mut map, at, initials(name), "blue");
        }
    }
    for (link, number) in stairs(&briefing.board) {
        link.ends.into_iter().for_each(|end| mark(&mut map, end, format!("↕{number}"), "cyan"));
    }
    map
}

/// For each tile, its floor, counted from 1: tiles that doors and borders join are on the same one.
fn floors(map: &MapView) -> Vec<usize> {
    let mut groups: Vec<usize> = (0..map.tiles.len()).collect();
    for edge in map.edges.iter().filter(|edge| !edge.is_link) {
        let [a, b] = edge.ends.map(|end| groups[map.squares[end].tile]);
        groups.iter_mut().filter(|group| **group == a.max(b)).for_each(|group| *group = a.min(b));
    }
    let mut firsts = groups.clone();
    firsts.sort_unstable();
    firsts.dedup();
    groups.iter().map(|group| firsts.partition_point(|first| first <= group)).collect()
}

fn tiles(map: &MapView) -> String {
    let mut by_floor = BTreeMap::<usize, Vec<usize>>::new();
    let has_floors = stairs(map).next().is_some();
    for (tile, floor) in floors(map).into_iter().enumerate() {
        by_floor.entry(if has_floors { floor } else { 1 }).or_default().push(tile);
    }
    let row = |&at: &usize| {
        let tile = &map.tiles[at];
        let words = [Some(tile.name.clone()), Some(size_of_tile(map, at)), tile.note.clone()];
        let words: Vec<String> = words.into_iter().flatten().filter(|word| !word.is_empty()).collect();
        (
            format!("<span class=\"swatch {}\">{}</span>", ink(tile.ink.as_deref()), escape(&tile.id)),
            escape(&words.join(", ")),
        )
    };
    let count = by_floor.len();
    let floor = |(floor, mut tiles): (usize, Vec<usize>)| {
        tiles.sort_by_key(|&at| &map.tiles[at].id);
        section(&if count > 1 { format!("Tiles of floor {floor}") } else { "Tiles".into() }, tiles.iter().map(row))
    };
    by_floor.into_iter().map(floor).collect()
}

fn ways(map: &MapView) -> String {
    let end = |at: usize| format!("{} on tile {}", map.squares[at].name, map.tiles[map.squares[at].tile].id);
    let pair = |(link, number): (&EdgeView, usize)| {
        let joint = if link.one_way { "one way to" } else { "and" };
        (format!("↕{number}"), escape(&format!("{} {joint} {}", end(link.ends[0]), end(link.ends[1]))))
    };
    let noted = |edge: &EdgeView| Some((escape(&edge.own.id), escape(edge.own.note.as_ref()?)));
    section("Paired stairs", stairs(map).map(pair)) + &section("Special doors", map.edges.iter().filter_map(noted))
}

fn deck(deck: &Deck) -> (String, String) {
    let count: usize = deck.cards.iter().map(|(_, count)| count).sum();
    (escape(&format!("{} ({count})", deck.name)), escape(&cards_of(deck).join(", ")))
}

pub fn sheet(briefing: &Briefing) -> String {
    let Briefing { card, board, marks, decks, panels, .. } = briefing;
    let entry =
        |(lead, items): (String, Vec<String>)| (escape(lead.trim_end_matches([':', ' '])), escape(&items.join(", ")));
    let mark = |(name, cells): &(String, Vec<String>)| entry((format!("{} {name}", initials(name)), cells.clone()));
    let map = if board.squares.is_empty() {
        "<p class=\"faint\">The board is laid in play.</p>".into()
    } else {
        format!("<figure>{}</figure>", bare_svg(&marked_map(briefing)))
    };
    let panel = |title: &str, table: String| format!("<section><h2>{}</h2>{table}</section>\n", escape(title));
    let mut own: Vec<String> = panels.iter().map(|own| panel(&own.name, rows(&own.rows))).collect();
    if own.is_empty() && !card.facts.is_empty() {
        own.push(panel("Scenario", rows(&card.facts)));
    }
    let lists = [
        section("Marked squares", marks.iter().map(mark)),
        tiles(board),
        ways(board),
        section("Pieces", pieces(board).into_iter().chain(terrains(board)).map(entry)),
        section("Decks", decks.iter().map(deck)),
        own.concat(),
    ];
    let stand_in =
        if card.is_stand_in { "<p class=\"faint\">This scenario is a stand-in, in whole or in part.</p>" } else { "" };
    format!(
        "<main><h1>{}</h1>\n{}{stand_in}\n{map}\n<div class=\"lists\">\n{}</div></main>\n",
        escape(&card.name),
        paragraphs(card.text.as_deref().unwrap_or_default()),
        lists.concat()
    )
}
