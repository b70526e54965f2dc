//! Changing a scenario's TOML in place. The page says what its values are to be, and only what differs is touched.

mod arrays;
mod values;

use anyhow::Result;
use serde_json::{Map, Value as Json};
use toml_edit::{DocumentMut, InlineTable, Item, Table, Value};
use values::{comments_in, is_same, json_of_item, json_of_value, new_value, text_of};

/// A scenario's values. An edge or a piece that is only a name is given as a table, so that all are alike.
pub fn document(text: &str) -> Result<Map<String, Json>> {
    let root = text.parse::<DocumentMut>()?;
    Ok(root.iter().map(|(key, item)| (key.into(), json_of_item(item, &[key]))).collect())
}

/// The text with other values, its comments, and the order and the layout of all that stays.
pub fn rewritten(text: &str, wanted: &Map<String, Json>) -> Result<String> {
    if is_same(&document(text)?.into(), &wanted.clone().into()) {
        return Ok(text.into());
    }
    let mut root = text.parse::<DocumentMut>()?;
    let orphans = update_table(&mut root, wanted, &[]);
    let trailing = orphans + root.trailing().as_str().unwrap_or_default();
    root.set_trailing(trailing);
    Ok(root.to_string())
}

/// A table has a heading of its own at the top of the file, and under `board` and `piles`.
fn new_item(wanted: &Json, path: &[&str]) -> Item {
    match wanted {
        Json::Object(entries) if matches!(path, [_] | ["board" | "piles", _]) => {
            let mut table = Table::new();
            table.set_implicit(!entries.is_empty());
            update_table(&mut table, entries, path);
            Item::Table(table)
        }
        _ => Item::Value(new_value(wanted, path)),
    }
}

/// The lines of comment above an entry.
fn comments_above(table: &Table, key: &str) -> String {
    match (table.get(key).and_then(Item::as_table), table.key(key)) {
        (Some(inner), _) if !inner.is_dotted() => comments_in(inner.decor().prefix()),
        (_, key) => comments_in(key.and_then(|key| key.leaf_decor().prefix())),
    }
}

/// Puts lines of comment above an entry, if it has a line of its own.
fn put_above(table: &mut Table, key: &str, comments: &mut String) {
    let Some((mut key, item)) = table.get_key_value_mut(key).filter(|_| !comments.is_empty()) else { return };
    let (decor, usual) = match item {
        Item::Value(_) => (key.leaf_decor_mut(), ""),
        Item::Table(inner) if !inner.is_implicit() && !inner.is_dotted() => (inner.decor_mut(), "\n"),
        _ => return,
    };
    decor.set_prefix(std::mem::take(comments) + decor.prefix().map_or(usual, |own| text_of(Some(own))));
}

/// The comments above an entry that goes may head those after it too, so they stay. Gives those that found no place.
fn update_table(table: &mut Table, wanted: &Map<String, Json>, path: &[&str]) -> String {
    let mut orphans = String::new();
    for key in table.iter().map(|(key, _)| key.to_string()).collect::<Vec<_>>() {
        let Some(own) = wanted.get(&key) else {
            orphans += &comments_above(table, &key);
            if let Some(Item::Table(mut inner)) = table.remove(&key) {
                orphans += &update_table(&mut inner, &Map::new(), path);
            }
            continue;
        };
        put_above(table, &key, &mut orphans);
        orphans += &update_item(&mut table[&key], own, &[path, &[&key]].concat());
    }
    for (key, own) in wanted {
        if !table.contains_key(key) {
            table.insert(key, new_item(own, &[path, &[key]].concat()));
        }
    }
    orphans
}

fn update_item(item: &mut Item, wanted: &Json, path: &[&str]) -> String {
    match (&mut *item, wanted) {
        (Item::Table(table), Json::Object(entries)) => return update_table(table, entries, path),
        (Item::ArrayOfTables(tables), Json::Array(items)) if items.iter().all(Json::is_object) => {
            return arrays::update_tables(tables, items, path);
        }
        (Item::Value(value), _) => update_value(value, wanted, path),
        _ => *item = Item::Value(new_value(wanted, path)),
    }
    String::new()
}

fn update_inline(table: &mut InlineTable, wanted: &Map<String, Json>, path: &[&str]) {
    let has_same_keys = table.len() == wanted.len() && wanted.keys().all(|key| table.contains_key(key));
    let is_on_one_line = !table.clone().to_string().trim().contains('\n');
    table.retain(|key, _| wanted.contains_key(key));
    for (key, own) in wanted {
        let path = [path, &[key]].concat();
        match table.get_mut(key) {
            Some(value) => update_value(value, own, &path),
            None => drop(table.insert(key, new_value(own, &path))),
        }
    }
    if !has_same_keys && is_on_one_line {
        table.fmt();
    }
}

fn update_value(value: &mut Value, wanted: &Json, path: &[&str]) {
    if is_same(&json_of_value(value, path), wanted) {
        return;
    }
    let mut new = new_value(wanted, path);
    match (&mut *value, wanted) {
        (Value::Array(array), Json::Array(items)) => arrays::update(array, items, path),
        (Value::InlineTable(table), Json::Object(entries)) if new.is_inline_table() => {
            update_inline(table, entries, path)
        }
        _ => {
            *new.decor_mut() = value.decor().clone();
            *value = new;
        }
    }
}

#[cfg(test)]
mod tests;
