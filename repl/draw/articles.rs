//! Articles of the reference.

use std::collections::BTreeMap;

use rulekeeper_engine::{Article, Entry};

use crate::articles::{Lookup, SECTIONS};
use crate::markup::{Ink, table, wrap};

fn in_full(article: &Article, width: usize) -> String {
    let place = article.place.as_ref().map_or(String::new(), |place| format!(", {place}"));
    let mut text = format!(
        "{} {}  {}\n",
        article.what,
        Ink::Bold.paint(&article.name),
        Ink::Grey.paint(format!("{}{place}", article.pack))
    );
    text.extend(
        (article.usage != format!("{} \"{}\"", article.what, article.name))
            .then(|| format!("  {}\n", Ink::Cyan.paint(&article.usage))),
    );
    text.extend((!article.doc.is_empty()).then(|| wrap("  ", article.doc.split_whitespace(), " ", width)));
    let row = |entry: &Entry| {
        let value = (!entry.value.is_empty()).then(|| format!("= {}", entry.value));
        let ty = Some(&entry.ty).filter(|ty| !ty.is_empty() && !article.is_definition).cloned();
        vec![
            format!("    {}", entry.name),
            ty.into_iter().chain(value).collect::<Vec<_>>().join(" "),
            entry.doc.clone(),
        ]
    };
    text += &table(&article.entries.iter().map(row).collect::<Vec<_>>());
    text.extend((!article.inherited.is_empty()).then(|| wrap("    also: ", &article.inherited, ", ", width)));
    let changes = article.changes.iter().map(|[pack, mode, place]| [format!("{pack} {mode}s it"), place.clone()]);
    let rows = changes
        .chain(article.rules.iter().cloned())
        .map(|[what, place]| vec![format!("  {what}"), Ink::Grey.paint(place)]);
    text + &table(&rows.collect::<Vec<_>>())
}

fn index(articles: &[Article], width: usize) -> String {
    let mut names = BTreeMap::<_, Vec<&str>>::new();
    for article in articles {
        let section = SECTIONS.iter().position(|(what, _)| *what == article.what).unwrap_or(usize::MAX);
        names.entry((section, &article.what)).or_default().push(&article.name);
    }
    let line = |((_, what), mut names): ((usize, &String), Vec<&str>)| {
        names.sort_unstable();
        names.dedup();
        wrap(&format!("{}: ", Ink::Bold.paint(what)), names, " ", width)
    };
    names.into_iter().map(line).collect()
}

pub fn lookup(lookup: &Lookup, width: usize) -> String {
    match lookup {
        Lookup::Index(all) => index(all, width),
        Lookup::Found(found) => found.iter().map(|article| in_full(article, width)).collect::<Vec<_>>().join("\n"),
    }
}
