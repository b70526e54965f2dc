//! The words for each [`Answer`].

use rulekeeper_engine::{MapView, Route};

use super::{articles, explain, lists, map, panels, sheets, waiting};
use crate::markup::{tabbed, wrap};
use crate::session::Answer;

fn route_sentence(from: &str, to: &str, route: Option<&Route>) -> String {
    let Some(Route { squares, cost, .. }) = route else { return format!("There is no way from {from} to {to}.") };
    let cost = if *cost as usize == squares.len() { String::new() } else { format!(", at a cost of {cost}") };
    match &squares[..] {
        [] => "0 steps.".into(),
        [only] => format!("1 step{cost}: {only}."),
        _ => format!("{} steps{cost}: {}.", squares.len(), squares.join(", ")),
    }
}

pub fn answer(answer: &Answer, width: usize) -> String {
    let under_map = |view: &Option<MapView>, marked: &[String], sentence: String| match view {
        Some(view) => map(view, marked, width) + &sentence,
        None => sentence,
    };
    match answer {
        Answer::Nothing | Answer::Quit | Answer::BotPlayed(_) | Answer::Edited(_) => String::new(),

        Answer::Commands(groups) => lists::commands(groups),
        Answer::Help(help) => sheets::help(help, width),
        Answer::Options(now) => waiting::in_full(now),
        Answer::Status(lines) => tabbed(lines),
        Answer::View(view) => {
            let piles = if view.piles.is_empty() { String::new() } else { lists::piles(&view.piles, width) };
            let parts = [map(&view.board, &[], width), panels(&view.panels, width), piles];
            parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
        }
        Answer::Scenario { name, brief, options } => sheets::scenario(name, brief.as_deref(), options, width),
        Answer::Sheet { sheet, facts } => sheets::sheet(sheet, facts, width),
        Answer::Log(lines) => lists::log(lines),
        Answer::Undone { line } => format!("Took back `{line}`."),
        Answer::Saved(file) => format!("Saved to {}.", file.display()),
        Answer::Loaded(file) => format!("Loaded {}.", file.display()),

        Answer::Hint { id, label, advice } => format!("Try `{id}`: {label}.\n{}", explain::advice(advice)),

        Answer::Map(view) if view.squares.is_empty() => "This game has no board.".into(),
        Answer::Map(view) => map(view, &[], width),
        Answer::MapWritten(file) => format!("Drew the map in {}.", file.display()),
        Answer::Sight { from, to, sight, map } => {
            let sentence = match &sight.blocker {
                None => format!("{from} sees {to}."),
                Some(blocker) => format!("{from} does not see {to}: {blocker} is in the way."),
            };
            under_map(map, &sight.line, sentence)
        }
        Answer::Route { from, to, route, map } => {
            under_map(map, route.as_ref().map_or(&[], |route| &route.squares), route_sentence(from, to, route.as_ref()))
        }
        Answer::Visible { from, squares, map } => {
            under_map(map, squares, format!("{from} sees {} squares.", squares.len()))
        }
        Answer::Adjacent(squares) if squares.is_empty() => "None.".into(),
        Answer::Adjacent(squares) => squares.join(", "),

        Answer::Evaluated { shown, .. } => shown.clone().unwrap_or_default(),
        Answer::Created { id } => format!("Made {id}."),

        Answer::Causes(roots) => explain::causes(roots),
        Answer::Offered { id } => format!("`{id}` is on offer."),
        Answer::NotOffered { reason } => reason.clone(),
        Answer::Odds(odds) => explain::odds(odds),

        Answer::Stops(entries) => lists::stops(entries),
        Answer::WillStop { event } => format!("The next input will stop at its event {event}."),
        Answer::Tracing(None) => "Tracing is off.".into(),
        Answer::Tracing(Some(words)) if words.is_empty() => "Tracing every event and hook.".into(),
        Answer::Tracing(Some(words)) => format!("Tracing what mentions {}.", words.join(" or ")),

        Answer::History { inputs, present } => lists::history(inputs, *present),
        Answer::Rewound { input } => format!("At input {input}."),
        Answer::Marked { input, name } => format!("Input {input} is marked `{name}`."),
        Answer::Differences(changes) if changes.is_empty() => "No difference.".into(),
        Answer::Differences(changes) => changes.join("\n"),
        Answer::Reseeded(seed) => format!("The seed is now {seed}."),
        Answer::Replayed { inputs, divergence } => explain::replay(*inputs, divergence.as_ref()),
        Answer::Recorded(file) => format!("Added a case to {}.", file.display()),

        Answer::Hooks(hooks) => lists::hooks(hooks),
        Answer::Articles(lookup) => articles::lookup(lookup, width),
        Answer::Effects(effects) => lists::effects(effects),
        Answer::Piles(piles) => lists::piles(piles, width),
        Answer::Phases(phases) => lists::phases(phases),
        Answer::Reloaded { changes } if changes.is_empty() => "Reloaded; nothing has changed.".into(),
        Answer::Reloaded { changes } => format!("Reloaded:\n  {}", changes.join("\n  ")),
        Answer::Switched { on, keys } => wrap(if *on { "Enabled " } else { "Disabled " }, keys, ", ", width),
    }
}
