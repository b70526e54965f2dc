//! Looking a name up in the reference, for `doc` at the prompt and on the command line.

use rulekeeper_engine::{Article, Entry, Error, Result, suggest};

/// The sections of a page, each with what it lists. Definitions follow, by kind.
pub const SECTIONS: [(&str, &str); 15] = [
    ("form", "Declarations"),
    ("function", "Functions"),
    ("kind", "Kinds"),
    ("event", "Events"),
    ("value", "Values"),
    ("option", "Options"),
    ("action", "Actions"),
    ("phase", "Phases"),
    ("step", "Steps"),
    ("rule", "Rules"),
    ("hook_stage", "Stages of hooks"),
    ("panel", "Panels"),
    ("check", "Checks"),
    ("die", "Dice"),
    ("measure", "Measures"),
];

pub enum Lookup {
    /// No name was given, so these are all that there are.
    Index(Vec<Article>),
    Found(Vec<Article>),
}

/// The articles that some words mean.
pub fn look_up(articles: Vec<Article>, typed: &str) -> Result<Lookup> {
    let folded = |name: &str| name.to_lowercase().replace('_', "-");
    let words = folded(typed).replace(['"', '\'', '(', ')'], "");
    let words = words
        .trim()
        .replace("emit.", "event ")
        .replace("can.", "event ")
        .replace("value.", "value ")
        .replace("action:", "action ");
    if words.is_empty() {
        return Ok(Lookup::Index(articles));
    }
    let (what, name) = words.split_once(' ').map_or((None, &*words), |(what, name)| (Some(what), name.trim()));
    let is_meant = |article: &&Article| {
        let own = folded(&article.name);
        what.is_none_or(|what| what == folded(&article.what))
            && (own == name || own.rsplit([':', '.']).next() == Some(name))
    };
    let mut found: Vec<Article> = articles.iter().filter(is_meant).cloned().collect();
    // A field is told too, unless the name is exactly that of something else.
    if !found.iter().any(|article| what.is_some() || article.name == typed.trim()) {
        let is_field = |entry: &Entry| folded(&entry.name) == name;
        for kind in articles.iter().filter(|article| article.what == "kind" && article.entries.iter().any(is_field)) {
            let mut excerpt = kind.clone();
            excerpt.entries.retain(is_field);
            excerpt.rules.clear();
            excerpt.inherited.clear();
            found.push(excerpt);
        }
    }
    if found.is_empty() {
        let hint = Some(suggest(name, articles.iter().map(|article| &article.name))).filter(|hint| !hint.is_empty());
        return Err(Error::Refused(format!(
            "nothing is called `{words}`{}",
            hint.as_deref().unwrap_or("; `doc` alone lists every name")
        )));
    }
    Ok(Lookup::Found(found))
}
