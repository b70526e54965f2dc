//! `rulekeeper doc`: the reference, in the terminal or as a page.

use std::path::{Path, PathBuf};

use rulekeeper_engine::{Article, Entry, Error};

use crate::articles::{SECTIONS, look_up};
use crate::catalog::rules_of;
use crate::catalog::{Catalog, pack_around};
use crate::markup::FIXED_WIDTH;
use crate::{console, draw};

#[derive(clap::Args)]
pub struct Doc {
    /// A kind, event, value, function or card, with or without its sort: `damage`, `event damage`. None lists them all
    name: Vec<String>,
    /// Look in this pack and what it requires [default: the pack around this folder, or else every built-in pack]
    #[arg(long = "for", value_name = "PACK")]
    pack: Option<PathBuf>,
    /// Print a page on all that the pack declares, or with no pack on the kernel
    #[arg(long, conflicts_with = "name")]
    markdown: bool,
}

fn grid(headings: &[&str], rows: Vec<Vec<String>>) -> String {
    let used: Vec<usize> = (0..headings.len()).filter(|&at| rows.iter().any(|row| !row[at].is_empty())).collect();
    let line =
        |cell: &dyn Fn(usize) -> String| used.iter().map(|&at| format!("| {} ", cell(at))).collect::<String>() + "|\n";
    let escaped = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|");
    let body: String = rows.iter().map(|row| line(&|at| escaped(&row[at]))).collect();
    if rows.is_empty() {
        body
    } else {
        format!("\n{}{}{body}", line(&|at| headings[at].into()), line(&|_| "---".into()))
    }
}

/// Line numbers are left out of a page, since every edit would shift them.
fn page(articles: &[Article], pack: &str) -> String {
    let code = |text: &str| if text.is_empty() { String::new() } else { format!("`{text}`") };
    let file = |article: &Article| {
        article
            .place
            .as_ref()
            .filter(|_| pack != "kernel")
            .and_then(|place| place.rsplit_once(':'))
            .map_or(String::new(), |(file, _)| code(file))
    };
    let own = |wanted: &dyn Fn(&Article) -> bool| {
        let mut found: Vec<&Article> =
            articles.iter().filter(|article| article.pack == pack && wanted(article)).collect();
        found.sort_by_key(|article| (&article.what, &article.name));
        found
    };
    let flag = if pack == "kernel" { String::new() } else { format!(" --for {pack}") };
    let mut text = format!(
        "# Reference: {pack}\n\nWritten by `rulekeeper doc --markdown{flag}`. `rulekeeper doc NAME` tells more.\n"
    );
    let detailed = |article: &Article| {
        let row = |entry: &Entry| vec![code(&entry.name), code(&entry.ty), code(&entry.value), entry.doc.clone()];
        let about = [code(&article.usage), file(article)]
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(" · ");
        let doc = if article.doc.is_empty() { String::new() } else { format!("\n{}\n", article.doc) };
        format!(
            "\n### {}\n\n{about}\n{doc}{}",
            article.name,
            grid(&["Name", "Type", "Default", "Meaning"], article.entries.iter().map(row).collect())
        )
    };
    for (what, title) in SECTIONS {
        let found = own(&|article| article.what == what);
        let brief = |article: &&Article| {
            let returns: Vec<&str> =
                article.entries.iter().filter(|entry| entry.name == "returns").map(|entry| &*entry.ty).collect();
            let name = if what == "function" { &article.usage } else { &article.name };
            vec![code(name), code(&returns.join(", ")), article.doc.clone(), file(article)]
        };
        text.extend((!found.is_empty()).then(|| format!("\n## {title}\n")));
        text += &match what {
            "form" | "kind" | "event" => found.into_iter().map(detailed).collect(),
            _ => grid(&["Name", "Returns", "Meaning", "File"], found.iter().map(brief).collect()),
        };
    }
    let row = |article: &Article| vec![code(&article.what), code(&article.name), article.doc.clone()];
    let definitions =
        grid(&["Kind", "Id", "Text"], own(&|article| article.is_definition).into_iter().map(row).collect());
    let modes = |article: &Article| {
        let own = article.changes.iter().find(|[by, ..]| by == pack && article.pack != pack)?;
        let file = own[2].rsplit_once(':').map_or("", |(file, _)| file);
        Some(vec![code(&format!("{}.{} \"{}\"", own[1], article.what, article.name)), article.pack.clone(), code(file)])
    };
    let changes = grid(&["Change", "To", "File"], articles.iter().filter_map(modes).collect());
    let added = articles.iter().flat_map(|article| {
        let own = article.entries.iter().filter(|entry| entry.added_by.as_deref() == Some(pack));
        let to = code(&format!("{} \"{}\"", article.what, article.name));
        own.map(move |entry| {
            vec![to.clone(), code(&entry.name), code(&entry.ty), code(&entry.value), entry.doc.clone()]
        })
    });
    let added = grid(&["To", "Name", "Type", "Default", "Meaning"], added.collect());
    for (title, body) in [("Added fields", added), ("Definitions", definitions), ("Changes to other packs", changes)] {
        text.extend((!body.is_empty()).then(|| format!("\n## {title}\n{body}")));
    }
    text
}

impl Doc {
    pub fn run(&self, mut catalog: Catalog) -> anyhow::Result<()> {
        let here = || pack_around(Path::new("pack.toml")).or(catalog.packs.last().cloned());
        let pack = self.pack.clone().or_else(here).map(|pack| catalog.pack_meant(&pack)).transpose()?;
        let library = catalog.library()?;
        if self.markdown {
            let articles = rules_of(&library, pack.as_deref().unwrap_or("blank"))?.articles();
            return Ok(console::print(&page(&articles, pack.as_deref().unwrap_or("kernel")))?);
        }
        let mut packs: Vec<&str> = library
            .packs()
            .map(|own| own.name())
            .filter(|name| pack.as_deref().is_none_or(|pack| pack == *name))
            .collect();
        // The first account of a thing stands, so a pack comes before those that change it.
        packs.sort_by_key(|name| library.pack(name).map(|pack| pack.requires().count()));
        let mut articles: Vec<Article> = Vec::new();
        for name in packs {
            for article in rules_of(&library, name)?.articles() {
                match articles.iter_mut().find(|known| {
                    (&known.name, &known.what, &known.pack) == (&article.name, &article.what, &article.pack)
                }) {
                    Some(known) => {
                        let new: Vec<_> =
                            article.changes.into_iter().filter(|change| !known.changes.contains(change)).collect();
                        known.changes.extend(new);
                    }
                    None => articles.push(article),
                }
            }
        }
        let lookup = look_up(articles, &self.name.join(" ")).map_err(|why| Error::Usage(why.to_string()))?;
        Ok(console::print(&draw::lookup(&lookup, console::width().min(FIXED_WIDTH)))?)
    }
}
