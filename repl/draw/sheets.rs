//! Descriptions of one thing: a card or a figure, the scenario, a command.

use rulekeeper_engine::{Phrase, Sheet};

use super::panels::running;
use crate::markup::{Ink, table, wrap};
use crate::session::Help;

/// Prose is hard to read in lines longer than this, however wide the terminal is.
const WIDEST_PROSE: usize = 100;

pub fn paragraph(indent: &str, text: &str, width: usize) -> String {
    wrap(indent, text.split_whitespace(), " ", width.min(WIDEST_PROSE))
}

pub fn sheet(sheet: &Sheet, facts: &[Vec<Phrase>], width: usize) -> String {
    let mut out = format!("{} ({}, {}, {})\n", Ink::Bold.paint(&sheet.name), sheet.id, sheet.kind, sheet.defined_at);
    out.extend(sheet.text.iter().map(|text| paragraph("  ", text, width)));
    if !facts.is_empty() {
        out += &running("  ", facts, width.min(WIDEST_PROSE));
    }
    let fields: Vec<String> = sheet.fields.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    let face_down = (sheet.face_down > 0).then(|| format!("{} face down", sheet.face_down));
    let contents: Vec<String> = sheet.contents.iter().cloned().chain(face_down).collect();
    for (lead, items) in [("  Fields: ", &fields), ("  Holds:  ", &contents), ("  Rules:  ", &sheet.rules)] {
        out.extend((!items.is_empty()).then(|| wrap(lead, items, ", ", width)));
    }
    out
}

pub fn scenario(name: &str, brief: Option<&str>, options: &[(String, String)], width: usize) -> String {
    let rows: Vec<_> = options.iter().map(|(id, about)| vec![format!("--option {id}"), about.clone()]).collect();
    format!("{}\n{}{}", Ink::Bold.paint(name), paragraph("", brief.unwrap_or_default(), width), table(&rows))
}

pub fn help(help: &Help, width: usize) -> String {
    format!("{}\n{}  Example: {}\n", Ink::Bold.paint(help.usage), paragraph("  ", help.about, width), help.example)
}
