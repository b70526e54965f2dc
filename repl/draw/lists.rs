//! Answers that are lists, with a line for each entry.

use rulekeeper_engine::{Effect, LiveHook, LogLine, OpenPhase, Pile};

use crate::markup::{Ink, table, wrap};
use crate::session::{Help, PastInput};

fn listing(rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows: Vec<_> = rows.collect();
    if rows.is_empty() { "None.".into() } else { table(&rows) }
}

pub fn commands(groups: &[(&str, Vec<Help>)]) -> String {
    let mut rows = Vec::new();
    for (title, commands) in groups {
        rows.push(vec![Ink::Bold.paint(title)]);
        rows.extend(commands.iter().map(|help| vec![format!("  {}", help.usage), help.summary.into()]));
    }
    format!("Pick an option by its number or its words. `help NAME` tells more.\n{}", table(&rows))
}

pub fn log(lines: &[LogLine]) -> String {
    let numbered = |line: &LogLine| {
        let number = line.number.map_or_else(String::new, |number| number.to_string());
        format!("{} {}\n", Ink::Grey.paint(format!("{number:>4}")), line.text)
    };
    lines.iter().map(numbered).collect()
}

pub fn stops(entries: &[String]) -> String {
    if entries.is_empty() {
        return "None.".into();
    }
    entries.iter().zip(1..).map(|(entry, number)| format!("{number}. {entry}\n")).collect()
}

pub fn history(inputs: &[PastInput], present: usize) -> String {
    let row = |input: &PastInput| {
        let mut notes: Vec<String> = input.marks.iter().map(|mark| Ink::Cyan.paint(format!("[{mark}]"))).collect();
        if input.is_undone {
            notes.push(Ink::Grey.paint("(undone)"));
        }
        let pointer = if input.number == present { '>' } else { ' ' };
        vec![format!("{pointer}{:>4}", input.number), input.line.replace('\n', " "), notes.join(" ")]
    };
    table(&inputs.iter().map(row).collect::<Vec<_>>())
}

pub fn hooks(hooks: &[LiveHook]) -> String {
    listing(hooks.iter().map(|hook| {
        let owner = if hook.owner == "game" { String::new() } else { format!(" of {}", hook.owner) };
        vec![
            format!("{} {}", hook.timing, hook.on),
            format!("\"{}\"{owner}", hook.name),
            Ink::Grey.paint(&hook.place),
            hook.notes.join("; "),
        ]
    }))
}

pub fn effects(effects: &[Effect]) -> String {
    listing(effects.iter().map(|effect| vec![effect.id.clone(), format!("on {}", effect.bearer), effect.until.clone()]))
}

pub fn piles(piles: &[Pile], width: usize) -> String {
    let run = |cards: &[Option<String>]| match (&cards[0], cards.len()) {
        (None, count) => format!("{count} face down"),
        (Some(card), 1) => card.clone(),
        (Some(card), count) => format!("{card} x{count}"),
    };
    listing(piles.iter().map(|pile| {
        let lead = format!("{} ({}): ", pile.id, pile.cards.len());
        let line = wrap(&lead, pile.cards.chunk_by(|a, b| a == b).map(run), ", ", width);
        vec![line.trim_end().trim_end_matches(':').into()]
    }))
}

pub fn phases(phases: &[OpenPhase]) -> String {
    listing(phases.iter().enumerate().map(|(depth, open)| {
        let actor = open.actor.as_ref().map_or(String::new(), |actor| format!(" of {actor}"));
        let labelled =
            [("then", &open.waiting), ("queued", &open.steps)].into_iter().filter(|(_, items)| !items.is_empty());
        let notes: Vec<String> = labelled.map(|(label, items)| format!("{label}: {}", items.join(", "))).collect();
        vec![format!("{}{}{actor}", "  ".repeat(depth), open.phase), notes.join("; ")]
    }))
}
