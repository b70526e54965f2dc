//! The lines of a rule's source, to show beside a cause.

use std::collections::BTreeMap;

use rulekeeper_engine::{Cause, Game, Sheet, Span};

use super::links::Role;

const MOST_LINES: usize = 16;
const LONGEST_LINE: usize = 200;

/// Each excerpt by its `file:line`.
pub type Excerpts = BTreeMap<String, Vec<String>>;

fn depth(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// A line with those that are indented under it, and the one that closes them.
fn block(text: &str, first: usize) -> Vec<String> {
    let mut lines = text.lines().skip(first.saturating_sub(1)).take(MOST_LINES);
    let Some(head) = lines.next() else { return Vec::new() };
    let mut block = vec![head];
    for line in lines {
        let is_inside = line.trim().is_empty() || depth(line) > depth(head);
        if is_inside || line.trim_start().starts_with(['}', ')']) || line.trim() == "end" {
            block.push(line);
        }
        if !is_inside {
            break;
        }
    }
    let shown =
        |line: &&str| line.get(depth(head).min(depth(line))..).unwrap_or(line).chars().take(LONGEST_LINE).collect();
    let length = block.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1);
    block[..length].iter().map(shown).collect()
}

fn of_spans<'a>(game: &Game, spans: impl IntoIterator<Item = &'a Span>, role: &Role) -> Excerpts {
    let (bundle, mut excerpts) = (game.rules().bundle(), Excerpts::new());
    // A scenario's files say what is hidden where.
    let is_trusted = *role == Role::Host && !game.viewer().is_strict();
    let scripts = || bundle.packs().flat_map(|pack| pack.scripts()).map(|(_, source)| source).collect();
    let sources = if is_trusted { bundle.sources() } else { scripts() };
    for span in spans {
        if let Some(source) = sources.iter().find(|source| source.path() == span.file) {
            excerpts.entry(format!("{}:{}", span.file, span.line)).or_insert_with(|| block(source.text(), span.line));
        }
    }
    excerpts
}

pub fn of_causes(game: &Game, causes: &[Cause], role: &Role) -> Excerpts {
    let (mut waiting, mut spans) = (causes.iter().collect::<Vec<_>>(), Vec::new());
    while let Some(cause) = waiting.pop() {
        spans.extend(&cause.span);
        waiting.extend(&cause.children);
    }
    of_spans(game, spans, role)
}

pub fn of_sheet(game: &Game, sheet: &Sheet, role: &Role) -> Excerpts {
    of_spans(game, sheet.abilities.iter().map(|ability| &ability.span).chain([&sheet.span]), role)
}
