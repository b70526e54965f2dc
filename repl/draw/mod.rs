//! Turning the game into text for people.

mod areas;
mod frame;
mod legend;
mod map;
mod squares;
mod svg;

use std::path::Path;

pub use map::map;
use rulekeeper_engine::{Cause, CauseKind, Choice, Decision, Error, Fault, Game};
pub use svg::{escape, svg};

use crate::screen::{Ink, columns, pad};
use crate::session::Reply;

/// Options that start with the same word share a line once there are this many.
const GROUP_FROM: usize = 3;

/// Rows in aligned columns.
pub fn table(rows: &[Vec<String>]) -> String {
    let width =
        |at: usize| rows.iter().filter(|row| row.len() > at + 1).map(|row| columns(&row[at])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells: Vec<String> = row.iter().zip(&widths).map(|(cell, &width)| pad(cell, width)).collect();
        format!("{}\n", cells.join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

/// Items after a lead, broken into lines that hang from the end of the lead.
pub fn wrap<S: AsRef<str>>(lead: &str, items: impl IntoIterator<Item = S>, gap: &str, width: usize) -> String {
    let (mut out, indent) = (lead.to_string(), columns(lead));
    let mut used = indent;
    for item in items {
        let size = columns(item.as_ref());
        if used > indent && used + gap.len() + size >= width {
            out += &format!("{}\n{}", gap.trim_end(), " ".repeat(indent));
            used = indent;
        } else if used > indent {
            out += gap;
            used += gap.len();
        }
        out += item.as_ref();
        used += size;
    }
    out + "\n"
}

/// The rule set's status lines. Tabs in them part columns.
pub fn status(lines: &[String]) -> String {
    table(&lines.iter().map(|line| line.split('\t').map(str::to_string).collect()).collect::<Vec<_>>())
}

/// The log, the notices and the answer.
pub fn reply(reply: &Reply) -> String {
    let mut out = String::new();
    out.extend(
        reply
            .events
            .iter()
            .map(|event| Ink::Grey.paint(format!("   ~ {}{}", "  ".repeat(event.depth), event.text)) + "\n"),
    );
    for line in &reply.log {
        let number = line.number.map_or_else(String::new, |number| number.to_string());
        out += &format!("{} {}\n", Ink::Grey.paint(format!("{number:>4}")), line.text);
    }
    out.extend(reply.notices.iter().map(|notice| format!("{}\n", Ink::Yellow.paint(notice))));
    out.extend(reply.text.lines().map(|line| format!("{line}\n")));
    out
}

pub fn error(error: &Error) -> String {
    match error {
        Error::Refused(why) => format!("Refused: {why}"),
        other => format!("Error: {other}\nThe game is as it was."),
    }
}

fn numbered(number: usize, text: &str) -> String {
    format!("{} {text}", Ink::Cyan.paint(format!("{number})")))
}

/// Every option on a line of its own, with its label.
pub fn all_options(decision: &Decision) -> String {
    let row =
        |(option, number): (&Choice, usize)| vec![format!("  {}", numbered(number, &option.id)), option.label.clone()];
    table(&decision.options.iter().zip(1..).map(row).collect::<Vec<_>>())
}

/// The options in short: a run of them that starts with the same word shares a line.
fn options(decision: &Decision, width: usize) -> String {
    let all: Vec<(&Choice, usize)> = decision.options.iter().zip(1..).collect();
    let verb = |option: &Choice| option.id.split_once(' ').map(|(verb, _)| verb.to_string());
    let mut out = String::new();
    for run in all.chunk_by(|(a, _), (b, _)| verb(a).is_some() && verb(a) == verb(b)) {
        let (first, _) = run[0];
        let self_evident = |option: &Choice| option.id.to_lowercase().ends_with(&option.label.to_lowercase());
        let grouped = first.anytime || (run.len() >= GROUP_FROM && (decision.is_action() || self_evident(first)));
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
    out
}

/// One line on what the game is waiting for.
pub fn headline(game: &Game) -> String {
    match (game.decision(), game.stop(), game.outcome()) {
        (Some(decision), ..) => {
            let who = game.sheet(&decision.who, false).map_or_else(|_| "The team".into(), |sheet| sheet.name);
            format!("{who}: {}", decision.prompt)
        }
        (_, Some(stop), _) => format!("Stopped ({}) before: {}", stop.reason, stop.event),
        (.., Some(outcome)) => {
            format!(
                "Game over: {}.{}",
                outcome.word,
                outcome.reason.as_ref().map_or_else(String::new, |why| format!(" {why}"))
            )
        }
        _ => "This rule set has no turns. Try `los`, `path` and `adjacent`.".into(),
    }
}

/// What the game is waiting for, with the options.
pub fn waiting(game: &Game, width: usize) -> String {
    let detail = match (game.decision(), game.stop()) {
        (Some(decision), _) => options(decision, width),
        (_, Some(stop)) => stop.stack.iter().rev().map(|link| format!("  during {link}\n")).collect(),
        _ if game.outcome().is_some() => format!("{}\n", Ink::Grey.paint("`undo` goes back, and `quit` leaves.")),
        _ => String::new(),
    };
    format!("{}\n{detail}", Ink::Bold.paint(headline(game)))
}

fn cause(node: &Cause, lead: &str, indent: &str, out: &mut String) {
    let text = match node.kind {
        CauseKind::Said => Ink::Green.paint(format!("\"{}\"", node.text)),
        CauseKind::Skipped => Ink::Grey.paint(format!("not fired: {}", node.text)),
        CauseKind::Hook => Ink::Magenta.paint(&node.text),
        CauseKind::Die => Ink::Cyan.paint(format!("die {}", node.text)),
        CauseKind::Change => Ink::Yellow.paint(&node.text),
        CauseKind::Input => Ink::Bold.paint(&node.text),
        _ => node.text.clone(),
    };
    let effects = (!node.effects.is_empty()).then(|| format!(" => {}", node.effects.join(", ")));
    let place = node.place.as_ref().map(|place| Ink::Grey.paint(format!("  {place}")));
    let pointer = node.asked.then(|| Ink::Bold.paint("  <--"));
    out.extend(
        [Ink::Grey.paint(lead), text].into_iter().chain(effects).chain(place).chain(pointer).chain(["\n".into()]),
    );
    for (at, child) in node.children.iter().enumerate() {
        let (branch, stem) = if at + 1 == node.children.len() { ("└ ", "  ") } else { ("├ ", "│ ") };
        cause(child, &format!("{indent}{branch}"), &format!("{indent}{stem}"), out);
    }
}

/// Trees of causes.
pub fn causes(roots: &[Cause]) -> String {
    let mut out = String::new();
    roots.iter().for_each(|root| cause(root, "", "", &mut out));
    out
}

pub fn write_svg(game: &Game, file: &Path) -> Result<(), Error> {
    let view = game.map()?;
    if view.squares.is_empty() {
        return Err(Error::Usage("this game has no board to draw".into()));
    }
    let written = std::fs::write(file, svg(&view, &game.title().0, &game.status()?, &[]));
    Ok(written.map_err(|error| Fault::in_file(file.display(), format!("cannot be written: {error}")))?)
}
