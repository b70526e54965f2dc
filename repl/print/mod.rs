//! `rulekeeper print`: a pack's cards, or a scenario's set-up sheet, as one page that needs nothing else.

mod cards;
mod set_up;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rulekeeper_engine::{Error, FileKind, Phrase, Rules};

use crate::catalog::Catalog;
use crate::chart::escape;
use crate::console;

#[derive(clap::Args)]
pub struct Print {
    /// A pack's folder or name, for its cards; or a scenario's file or id, for its set-up sheet
    #[arg(value_name = "PACK_OR_SCENARIO")]
    subject: PathBuf,
    /// The page to write. It prints on A4 or Letter
    #[arg(long, value_name = "FILE")]
    html: PathBuf,
}

/// A page, and a few words on what is in it.
pub struct Printout {
    pub page: String,
    summary: String,
}

fn page(title: &str, style: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{}</title>\n<style>\n{}{style}</style>\n{body}</html>\n",
        escape(title),
        include_str!("page.css"),
    )
}

/// The class that gives a thing its colour.
fn ink(ink: Option<&str>) -> String {
    format!("ink-{}", ink.filter(|ink| ink.chars().all(|c| c.is_ascii_lowercase())).unwrap_or("none"))
}

/// Text that keeps its lines.
fn paragraphs(text: &str) -> String {
    text.lines().filter(|line| !line.trim().is_empty()).map(|line| format!("<p>{}</p>", escape(line))).collect()
}

fn phrase(phrase: &Phrase) -> String {
    match (&phrase.label, phrase.value.zip(phrase.max)) {
        (Some(label), Some((value, max))) => escape(format!("{label} {value}/{max}").trim()),
        (None, _) if !phrase.parts.is_empty() => phrase.parts.iter().map(self::phrase).collect::<Vec<_>>().join(", "),
        _ => escape(&phrase.text),
    }
}

/// The rows of a panel or a card. The first of several cells is a heading.
fn rows(rows: &[Vec<Phrase>]) -> String {
    let row = |cells: &Vec<Phrase>| match &cells[..] {
        [first, rest @ ..] if first.label.is_none() && !rest.is_empty() => {
            let rest: Vec<String> = rest.iter().map(phrase).collect();
            format!("<tr><th>{}</th><td>{}</td></tr>", phrase(first), rest.join(", "))
        }
        all => format!("<tr><td colspan=\"2\">{}</td></tr>", all.iter().map(phrase).collect::<Vec<_>>().join(", ")),
    };
    if rows.is_empty() { String::new() } else { format!("<table>{}</table>", rows.iter().map(row).collect::<String>()) }
}

/// The set-up sheet of a scenario, or one for each scenario of a campaign.
pub fn scenario(mut catalog: Catalog, scenario: &str) -> Result<Printout> {
    let bundle = catalog.bundle(scenario, None)?;
    let (title, mut sheets) = (bundle.scenario().name()?, Vec::new());
    for listed in bundle.listed_scenarios() {
        sheets.push(set_up::sheet(&Rules::load(&catalog.bundle(listed.id(), None)?)?.briefing()?));
    }
    let summary = if sheets.is_empty() { "the set-up sheet".into() } else { format!("{} set-up sheets", sheets.len()) };
    if sheets.is_empty() {
        sheets.push(set_up::sheet(&Rules::load(&bundle)?.briefing()?));
    }
    Ok(Printout {
        page: page(&title, include_str!("set-up.css"), &sheets.concat()),
        summary: format!("{summary} of {title}"),
    })
}

/// The cards of a pack. A game's include those of the packs that it builds on.
pub fn pack(mut catalog: Catalog, pack: &Path) -> Result<Printout> {
    let name = catalog.pack_meant(pack)?;
    let library = catalog.library()?;
    let rules = crate::catalog::rules_of(&library, &name)?;
    let is_a_game = library.scenarios().any(|scenario| scenario.ruleset().is_ok_and(|own| own == name));
    let loaded = rules.bundle().packs().map(|pack| pack.name());
    let packs: Vec<&str> = loaded.filter(|own| is_a_game || *own == name).collect();
    let run = rules.print_run(&packs)?;
    let count: usize = run.iter().map(|(_, copies)| copies).fold(0, |sum, copies| copies.saturating_add(sum));
    if !(1..=cards::MOST).contains(&count) {
        let why = format!(
            "`{name}` has {count} cards, and a page takes from 1 to {}; name a scenario for its set-up sheet",
            cards::MOST
        );
        return Err(Error::Usage(why).into());
    }
    let (body, sheets) = cards::sheets(&name, run, rules.bundle());
    let summary = format!(
        "{count} card{} on {sheets} sheet{}",
        if count == 1 { "" } else { "s" },
        if sheets == 1 { "" } else { "s" }
    );
    Ok(Printout { page: page(&name, include_str!("cards.css"), &body), summary })
}

impl Print {
    pub fn run(&self, catalog: Catalog) -> Result<()> {
        let (subject, text) = (&self.subject, self.subject.to_string_lossy());
        let is_toml = subject.extension().is_some_and(|own| own.eq_ignore_ascii_case("toml"));
        let is_id = !subject.exists() && text.contains('/') && !text.starts_with('.');
        let is_scenario = is_id || (is_toml && !subject.ends_with("pack.toml"));
        let printout = if is_scenario { scenario(catalog, &text)? } else { pack(catalog, subject)? };
        FileKind::Page.may_replace(&self.html).map_err(Error::from)?;
        let file = self.html.display();
        std::fs::write(&self.html, printout.page).with_context(|| format!("{file}: cannot be written"))?;
        Ok(console::print(&format!(
            "Wrote {} to {file}. Open it in a browser, and print it at 100%.\n",
            printout.summary
        ))?)
    }
}
