//! The report as one page that needs nothing else: no script, font or picture from anywhere.

use std::collections::BTreeMap;

use rulekeeper_engine::{Game, MapView, Rules};

use super::{Arm, Results};
use crate::chart::{escape, svg};

const STYLE: &str = "body{font:15px/1.5 system-ui,sans-serif;color:#222;max-width:960px;margin:2em auto;padding:0 1em}\
h1{margin-bottom:0}h2{margin-top:1.8em;border-bottom:1px solid #ddd}table{border-collapse:collapse}\
td,th{padding:2px 22px 2px 0;text-align:left;font-variant-numeric:tabular-nums}tr+tr td{border-top:1px solid #eee}\
svg{max-width:100%;height:auto}.note{color:#666}.verdict{background:#f3f5f9;padding:.7em 1em;font-weight:600}\
.bar{height:13px;min-width:1px}pre{background:#fbeeee;padding:1em;overflow:auto}";
/// One for each arm. They differ in lightness as well as hue.
const COLOURS: [&str; 2] = ["#2f5fa8", "#f0a030"];
const MOST_BINS: u32 = 40;

pub fn table(rows: &[Vec<String>]) -> String {
    let row = |(at, cells): (usize, &Vec<String>)| {
        let tag = if at == 0 { "th" } else { "td" };
        format!(
            "<tr>{}</tr>\n",
            cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escape(cell))).collect::<String>()
        )
    };
    format!("<table>\n{}</table>\n", rows.iter().enumerate().map(row).collect::<String>())
}

/// A bar for each arm under each label, as a share of that arm's games.
fn bars(results: &Results, counts: impl Fn(&super::Summary) -> Vec<(&str, u64)>) -> String {
    let mut labels: Vec<&str> = Vec::new();
    for (label, _) in results.arms.iter().flat_map(|(_, summary)| counts(summary)) {
        labels.extend((!labels.contains(&label)).then_some(label));
    }
    let mut rows = String::new();
    for label in labels.into_iter().take(12) {
        let (mut lengths, mut figures) = (String::new(), Vec::new());
        for ((_, summary), colour) in results.arms.iter().zip(COLOURS) {
            let count = counts(summary).into_iter().find(|(own, _)| *own == label).map_or(0, |(_, count)| count);
            let share = count as f64 / summary.games.max(1) as f64;
            lengths += &format!("<div class=\"bar\" style=\"width:{:.0}px;background:{colour}\"></div>", 360.0 * share);
            figures.push(format!("{:.1}%", 100.0 * share));
        }
        rows += &format!("<tr><td>{}</td><td>{lengths}</td><td>{}</td></tr>\n", escape(label), figures.join(" / "));
    }
    if rows.is_empty() { "<p class=\"note\">None.</p>\n".into() } else { format!("<table>\n{rows}</table>\n") }
}

/// How many games took how many turns. The longest 1% share the last bar.
fn histogram(results: &Results) -> String {
    let longest = results.arms.iter().map(|(_, summary)| summary.length_at(0.99)).max().unwrap_or(0);
    let size = longest / MOST_BINS + 1;
    let bins = longest / size + 1;
    let binned = |summary: &super::Summary| {
        let mut counts = vec![0; bins as usize];
        summary.lengths.iter().for_each(|(turns, count)| counts[(turns / size).min(bins - 1) as usize] += count);
        counts
    };
    let arms: Vec<Vec<u64>> = results.arms.iter().map(|(_, summary)| binned(summary)).collect();
    let tallest = arms.iter().flatten().copied().max().unwrap_or(0).max(1);
    let (slot, mut shapes) = (800.0 / f64::from(bins), String::new());
    let text = |x: f64, y: f64, anchor: &str, words: String| {
        format!("<text x=\"{x:.0}\" y=\"{y:.0}\" text-anchor=\"{anchor}\">{words}</text>")
    };
    for (at, (counts, colour)) in arms.iter().zip(COLOURS).enumerate() {
        let width = 0.9 * slot / arms.len() as f64;
        for (&count, bin) in counts.iter().zip(0_u32..) {
            let (x, height) = (70.0 + slot * f64::from(bin) + width * at as f64, 180.0 * count as f64 / tallest as f64);
            let frame = format!("x=\"{x:.1}\" y=\"{:.1}\" width=\"{width:.1}\" height=\"{height:.1}\"", 200.0 - height);
            shapes += &format!("<rect {frame} fill=\"{colour}\"><title>{count} games</title></rect>");
        }
    }
    let ticks = (0..bins).step_by(bins as usize / 10 + 1);
    shapes.extend(
        ticks.map(|bin| text(70.0 + slot * (f64::from(bin) + 0.45), 216.0, "middle", (bin * size).to_string())),
    );
    shapes += &(text(62.0, 25.0, "end", tallest.to_string()) + &text(62.0, 203.0, "end", "0".into()));
    shapes += &(text(62.0, 114.0, "end", "games".into()) + &text(470.0, 236.0, "middle", "turns".into()));
    format!(
        "<svg viewBox=\"0 0 880 242\" width=\"880\" font-size=\"13\" fill=\"#444\"><path d=\"M68 20V200H872\" fill=\"none\" stroke=\"#999\"/>{shapes}</svg>\n"
    )
}

/// A scenario's name and its board as it starts, without the players.
fn board(arm: &Arm, scenario: &str) -> Option<(String, MapView)> {
    let bundle = match arm.bundle.scenario().id() == scenario {
        true => arm.bundle.clone(),
        false => arm.catalog.clone().bundle(scenario, None).ok()?,
    };
    let mut setup = arm.setup.clone();
    setup.options.clear();
    let (game, _) = Game::start(&Rules::load(&bundle).ok()?, &setup).ok()?;
    let mut view = game.map().ok()?;
    view.squares.iter_mut().for_each(|square| square.pieces.retain(|piece| !piece.is_player));
    Some((game.title().0, view))
}

fn heat_map(arm: &Arm, (measure, scenario): (&str, &str), squares: &BTreeMap<String, i64>) -> Option<String> {
    let (name, view) = board(arm, scenario)?;
    let heat: Vec<(String, f64)> = squares.iter().map(|(square, &amount)| (square.clone(), amount as f64)).collect();
    let about = escape(&format!(
        "{measure}, {}: the total on each square over all games, on the board as it starts.",
        arm.name
    ));
    Some(format!("<p class=\"note\">{about}</p>\n{}", svg(&view, &name, &[], &heat)))
}

pub fn head(results: &Results) -> String {
    let title = escape(&results.title);
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n<p class=\"note\">{}</p>\n",
        escape(&results.subtitle())
    )
}

pub fn errors(results: &Results) -> String {
    let faults = results.arms.iter().flat_map(|(_, summary)| &summary.faults);
    let faults: String = faults.map(|fault| format!("<pre>{}</pre>\n", escape(&fault.to_string()))).collect();
    if faults.is_empty() { faults } else { format!("<h2>The first errors</h2>\n{faults}") }
}

pub fn report(results: &Results) -> String {
    let mut page = head(results);
    page.extend(
        results
            .paired()
            .iter()
            .map(|paired| format!("<p class=\"verdict\">{}</p>\n", escape(&results.verdict(paired)))),
    );
    page += &table(&results.figures());
    let key = results
        .arms
        .iter()
        .zip(COLOURS)
        .map(|((arm, _), colour)| format!("<span style=\"color:{colour}\">■</span> {} ", escape(&arm.name)));
    let key = results.paired().map_or(String::new(), |_| format!("<p>{}</p>\n", key.collect::<String>()));
    let outcomes =
        bars(results, |summary| summary.outcomes.iter().map(|(word, count)| (word.as_str(), *count)).collect());
    page += &format!(
        "<h2>Outcomes</h2>\n{key}{outcomes}<h2>Causes of defeat</h2>\n{}",
        bars(results, |summary| summary.causes())
    );
    page += &format!("<h2>Length of a game</h2>\n{key}{}", histogram(results));
    let maps = results
        .arms
        .iter()
        .flat_map(|(arm, summary)| summary.spots.iter().filter_map(|(key, squares)| heat_map(arm, *key, squares)));
    let maps: String = maps.collect();
    page.extend((!maps.is_empty()).then(|| format!("<h2>Where it happened</h2>\n{maps}")));
    let last = &results.arms[results.arms.len() - 1].1;
    page += &format!("<h2>What came into play</h2>\n{}<h2>What never did</h2>\n", table(&last.usage_rows(|_| true)));
    for sort in ["card", "hook", "action"] {
        let keys = last.never_used(sort);
        page += &format!(
            "<p><b>{sort}s:</b> {}</p>\n",
            if keys.is_empty() { "none".into() } else { escape(&keys.join(", ")) }
        );
    }
    let spurned: Vec<&str> = last.never_taken().map(|used| used.key).collect();
    page.extend(
        (!spurned.is_empty())
            .then(|| format!("<p><b>offered, and never taken:</b> {}</p>\n", escape(&spurned.join(", ")))),
    );
    page + &errors(results) + "</html>\n"
}
