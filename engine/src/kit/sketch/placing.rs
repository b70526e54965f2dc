//! Finding what a fault of a scenario is about, so that it can be shown on the map and in the forms.

use serde::Serialize;

use crate::fault::{Fault, Nature, Source};
use crate::packs::{Item, Toml};

/// A fault, and what it is about.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlacedFault {
    /// The fault.
    #[serde(flatten)]
    pub fault: Fault,
    /// The name of a cell, a tile or an edge.
    pub part: Option<String>,
    /// The scenario's key that it is under.
    pub key: Option<String>,
}

/// A value of the file, with the top key that it is under and the part of the board that it describes.
struct Written<'a> {
    node: &'a Toml,
    key: &'a str,
    part: Option<&'a str>,
}

/// The part that an item of a list names: `"a1"`, `{ at = "a1" }` or `{ between = "a1|b1" }`.
fn named_by(item: &Toml) -> Option<&str> {
    item.get("at").or(item.get("between")).unwrap_or(item).text().ok()
}

/// Lists the values under a node, each before those inside it. `path` has the keys that lead to the node.
fn gather<'a>(node: &'a Toml, path: &[&'a str], part: Option<&'a str>, all: &mut Vec<Written<'a>>) {
    all.extend(path.first().map(|key| Written { node, key, part }));
    match &node.item {
        Item::Table(entries) => {
            let is_by_part = matches!(path, ["tiles" | "cells"] | ["board", "stock" | "zones" | "cells"]);
            for (key, inner) in entries {
                gather(inner, &[path, &[key]].concat(), if is_by_part { Some(key) } else { part }, all);
            }
        }
        Item::List(items) => {
            let lists_parts = matches!(path, ["pieces" | "board", _]);
            items.iter().for_each(|item| gather(item, path, part.or(named_by(item).filter(|_| lists_parts)), all));
        }
        Item::Plain(_) => {}
    }
}

pub(super) fn placed(source: &Source, faults: Vec<Fault>) -> Vec<PlacedFault> {
    let (root, mut all) = (Toml::parse(source), Vec::new());
    root.iter().for_each(|root| gather(root, &[], None, &mut all));
    let place = |fault: Fault| {
        let span = fault.span.as_deref().filter(|span| span.file == source.path());
        let on_line = || all.iter().filter(|own| span.is_some_and(|span| span.line == own.node.origin.line));
        let written = on_line().find(|own| span == Some(&own.node.origin.span())).or_else(|| on_line().next());
        let part = match &fault.nature {
            Nature::OfPart(part) => Some(part.to_string()),
            _ => written.and_then(|own| own.part).map(|part| part.trim().to_string()),
        };
        PlacedFault { part, key: written.map(|own| own.key.into()), fault }
    };
    faults.into_iter().map(place).collect()
}
