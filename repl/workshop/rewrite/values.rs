//! Values between TOML and JSON. A path lists the keys that lead to a value, and leaves out places in lists.

use serde_json::{Value as Json, json};
use toml_edit::{InlineTable, Item, RawString, Table, Value};

use super::arrays;

/// In the lists of edges and of pieces, a name alone stands for a table with this key.
fn lone_key(path: &[&str]) -> Option<&'static str> {
    match path {
        ["board", "doors" | "links" | "borders"] => Some("between"),
        ["pieces", _] => Some("at"),
        _ => None,
    }
}

pub fn json_of_value(value: &Value, path: &[&str]) -> Json {
    match value {
        Value::String(text) => lone_key(path).map_or_else(|| json!(text.value()), |key| json!({ key: text.value() })),
        Value::Integer(number) => json!(number.value()),
        Value::Float(number) => json!(number.value()),
        Value::Boolean(flag) => json!(flag.value()),
        Value::Datetime(date) => json!(date.value().to_string()),
        Value::Array(items) => items.iter().map(|item| json_of_value(item, path)).collect(),
        Value::InlineTable(table) => {
            table.iter().map(|(key, own)| (key, json_of_value(own, &[path, &[key]].concat()))).collect()
        }
    }
}

pub fn json_of_table(table: &Table, path: &[&str]) -> Json {
    table.iter().map(|(key, own)| (key, json_of_item(own, &[path, &[key]].concat()))).collect()
}

pub fn json_of_item(item: &Item, path: &[&str]) -> Json {
    match item {
        Item::Value(value) => json_of_value(value, path),
        Item::Table(table) => json_of_table(table, path),
        Item::ArrayOfTables(tables) => tables.iter().map(|table| json_of_table(table, path)).collect(),
        Item::None => Json::Null,
    }
}

/// JavaScript has one sort of number, so `1.0` comes back from the page as `1`.
pub fn is_same(a: &Json, b: &Json) -> bool {
    match (a, b) {
        (Json::Number(a), Json::Number(b)) => a.as_f64() == b.as_f64(),
        (Json::Array(a), Json::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
        (Json::Object(a), Json::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| is_same(a, b)))
        }
        _ => a == b,
    }
}

/// Text of several lines is written as it looks, if it can be.
fn new_text(text: &str) -> Value {
    let as_it_looks = format!("'''\n{text}'''").parse::<Value>().ok();
    as_it_looks.filter(|own| text.contains('\n') && own.as_str() == Some(text)).unwrap_or_else(|| text.into())
}

pub fn new_value(wanted: &Json, path: &[&str]) -> Value {
    match wanted {
        Json::Null => "".into(),
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().unwrap_or(0.0).into(), Value::from),
        Json::String(text) => new_text(text),
        Json::Array(items) => arrays::laid_out(items.iter().map(|item| new_value(item, path)).collect()).into(),
        Json::Object(entries) => match lone_key(path).and_then(|key| entries.get(key)?.as_str()) {
            Some(name) if entries.len() == 1 => name.into(),
            _ => entries
                .iter()
                .map(|(key, own)| (key, new_value(own, &[path, &[key]].concat())))
                .collect::<InlineTable>()
                .into(),
        },
    }
}

pub fn text_of(space: Option<&RawString>) -> &str {
    space.and_then(RawString::as_str).unwrap_or_default()
}

/// The lines of some white space that are comments.
pub fn comments_in(space: Option<&RawString>) -> String {
    text_of(space).lines().filter(|line| line.contains('#')).map(|line| format!("{line}\n")).collect()
}
