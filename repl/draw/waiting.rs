//! What the game is waiting for, and the options.

use rulekeeper_engine::{Choice, Decision, RealDie};

use crate::markup::{Ink, pad, table, wrap};
use crate::session::Waiting;

/// Options that start with the same word share a line once there are this many.
const GROUP_FROM: usize = 3;

fn numbered(number: usize, text: &str) -> String {
    format!("{} {text}", Ink::Cyan.paint(format!("{number})")))
}

/// Every option on a line of its own, with its label.
fn all_options(decision: &Decision) -> String {
    let row =
        |(option, number): (&Choice, usize)| vec![format!("  {}", numbered(number, &option.id)), option.label.clone()];
    table(&decision.options.iter().zip(1..).map(row).collect::<Vec<_>>())
}

/// The options in short: a run of them that starts with the same word shares a line.
fn options(decision: &Decision, is_anothers: &[bool], width: usize) -> String {
    let all: Vec<(&Choice, usize)> =
        decision.options.iter().zip(1..).filter(|(_, number)| !is_anothers[number - 1]).collect();
    let verb = |option: &Choice| option.id.split_once(' ').map(|(verb, _)| verb.to_string());
    let mut out = String::new();
    for run in all.chunk_by(|(a, _), (b, _)| verb(a).is_some() && verb(a) == verb(b)) {
        let (first, _) = run[0];
        let self_evident = |option: &Choice| option.id.to_lowercase().ends_with(&option.label.to_lowercase());
        let grouped = first.anytime
            || decision.is_chance()
            || (run.len() >= GROUP_FROM && (decision.is_action() || self_evident(first)));
        match verb(first).filter(|_| grouped) {
            Some(verb) => {
                let items = run.iter().map(|(option, number)| numbered(*number, &option.id[verb.len() + 1..]));
                out += &wrap(&format!("  {} ", pad(&Ink::Bold.paint(&verb), 8)), items, "  ", width);
            }
            None => {
                for (option, number) in run {
                    let label = if self_evident(option) { String::new() } else { Ink::Grey.paint(&option.label) };
                    out += format!("  {}  {label}", pad(&numbered(*number, &option.id), 26)).trim_end();
                    out.push('\n');
                }
            }
        }
    }
    if is_anothers.contains(&true) {
        out += &format!(
            "{}\n",
            Ink::Grey
                .paint("The other side's options are kept back. `options` shows them, and `auto 1` has a bot choose.")
        );
    }
    out
}

/// The faces of each sort of die in a roll, and how to tell it.
fn faces(dice: &[RealDie], width: usize) -> String {
    let sorts = dice.iter().enumerate().filter(|(at, die)| !dice[..*at].contains(die));
    let lines =
        sorts.map(|(_, die)| wrap(&format!("  {} ", pad(&Ink::Bold.paint(&die.id), 8)), &die.faces, "  ", width));
    let example: Vec<&str> = dice.iter().filter_map(|die| die.faces.last()).map(String::as_str).collect();
    let gap = if example.iter().any(|face| face.contains(' ')) { ", " } else { " " };
    let how = Ink::Grey.paint(format!("  Type all {} faces, as in `{}`.", dice.len(), example.join(gap)));
    format!("{}{how}\n", lines.collect::<String>())
}

/// One line on what the game is waiting for.
pub fn headline(waiting: &Waiting) -> String {
    match waiting {
        Waiting::Decision { decision, .. } if decision.is_chance() => decision.prompt.clone(),
        Waiting::Decision { decision, name, .. } => {
            format!("{}: {}", name.as_deref().unwrap_or("The team"), decision.prompt)
        }
        Waiting::Stopped(stop) => format!("Stopped ({}) before: {}", stop.reason, stop.event),
        Waiting::Over(outcome) => {
            let winners = outcome.winners.as_ref().filter(|winners| !winners.is_empty());
            let ending = winners.map_or(outcome.word.clone(), |winners| format!("won by {}", winners.join(", ")));
            format!("Game over: {ending}. {}", outcome.reason.as_deref().unwrap_or_default()).trim_end().into()
        }
        Waiting::Others => "Another seat is to decide.".into(),
        Waiting::NoTurns => "This rule set has no turns. Try `los`, `path` and `adjacent`.".into(),
    }
}

/// The headline, with the options in short.
pub fn waiting(waiting: &Waiting, width: usize) -> String {
    let detail = match waiting {
        Waiting::Decision { decision, name, is_anothers } if !is_anothers.contains(&false) => {
            let headline = Ink::Bold.paint(format!("{} is to decide.", name.as_deref().unwrap_or("The other side")));
            return format!("{headline}\n{}", options(decision, is_anothers, width));
        }
        Waiting::Decision { decision, .. } if decision.dice.len() > 1 => faces(&decision.dice, width),
        Waiting::Decision { decision, is_anothers, .. } => options(decision, is_anothers, width),
        Waiting::Stopped(stop) => stop.stack.iter().rev().map(|link| format!("  during {link}\n")).collect(),
        Waiting::Over(_) => format!("{}\n", Ink::Grey.paint("`undo` goes back, and `quit` leaves.")),
        Waiting::NoTurns | Waiting::Others => String::new(),
    };
    format!("{}\n{detail}", Ink::Bold.paint(headline(waiting)))
}

/// The headline, with every option in full.
pub fn in_full(waiting: &Waiting) -> String {
    let list = match waiting {
        Waiting::Decision { decision, .. } => all_options(decision),
        _ => String::new(),
    };
    format!("{}\n{list}", headline(waiting))
}
