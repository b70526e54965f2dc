//! Changing a list, so that the items which stay keep their places and their comments.

use serde_json::Value as Json;
use similar::{Algorithm, capture_diff_slices};
use toml_edit::{Array, ArrayOfTables, Table, Value};

use super::values::{comments_in, json_of_table, json_of_value, new_value, text_of};
use super::{update_table, update_value};

/// In characters, without the key.
const LONGEST_LINE: usize = 96;
const NEW_LINE: &str = "\n  ";

/// The old items and the wanted ones, in order, each with the other that it becomes or comes from.
fn paired<T>(old: Vec<T>, json_of: impl Fn(&T) -> Json, wanted: &[Json]) -> Vec<(Option<T>, Option<&Json>)> {
    let before: Vec<String> = old.iter().map(|item| json_of(item).to_string()).collect();
    let after: Vec<String> = wanted.iter().map(Json::to_string).collect();
    let (mut old, mut pairs) = (old.into_iter(), Vec::new());
    for change in capture_diff_slices(Algorithm::Myers, &before, &after) {
        let (count, new) = (change.old_range().len(), &wanted[change.new_range()]);
        pairs.extend((0..count.max(new.len())).map(|at| (if at < count { old.next() } else { None }, new.get(at))));
    }
    pairs
}

fn bare(value: &Value) -> String {
    value.clone().decorated("", "").to_string()
}

/// Whether an item starts a line in a list of several lines, where the line so far has this length.
fn starts_a_line(item: &Value, before: Option<&Value>, length: usize) -> bool {
    let is_large = |value: &Value| value.is_inline_table() || value.is_array();
    before.is_none_or(is_large) || is_large(item) || length + bare(item).len() > LONGEST_LINE
}

/// Gives each item that has no white space yet what suits the list, which may have grown too long for one line.
pub fn laid_out(mut array: Array) -> Array {
    let is_broken = |item: &Value| text_of(item.decor().prefix()).contains('\n');
    let has_lines = array.iter().any(is_broken) || text_of(Some(array.trailing())).contains('\n');
    if !has_lines {
        array.fmt();
        if array.iter().map(|item| bare(item).len() + 2).sum::<usize>() <= LONGEST_LINE {
            return array;
        }
        array.set_trailing("\n");
        array.set_trailing_comma(true);
    }
    let indent =
        array.iter().find_map(|item| Some(format!("\n{}", text_of(item.decor().prefix()).rsplit_once('\n')?.1)));
    let (indent, mut before, mut length) = (indent.unwrap_or(NEW_LINE.into()), None, 0);
    for item in array.iter_mut() {
        if !has_lines || item.decor().prefix().is_none() {
            let space = if starts_a_line(item, before.as_ref(), length) { &indent } else { " " };
            item.decor_mut().set_prefix(space);
        }
        length = if is_broken(item) { 0 } else { length } + bare(item).len() + 2;
        before = Some(item.clone());
    }
    array
}

pub fn update(array: &mut Array, wanted: &[Json], path: &[&str]) {
    let (mut old, mut trailing) =
        (array.iter().cloned().collect::<Vec<_>>(), text_of(Some(array.trailing())).to_string());
    // With no comma after it, the last item holds what comes before the bracket.
    if let Some(last) = old.last_mut().filter(|_| !array.trailing_comma()) {
        trailing.insert_str(0, text_of(last.decor().suffix()));
        last.decor_mut().set_suffix("");
    }
    let (mut left, mut items, mut freed) = (old.len(), Vec::new(), String::new());
    for (was, wanted) in paired(old, |item| json_of_value(item, path), wanted) {
        let (is_new, space) = (was.is_none(), was.as_ref().map_or("", |was| text_of(was.decor().prefix())).to_string());
        left -= usize::from(!is_new);
        let Some(wanted) = wanted else {
            freed = joined(&freed, &space);
            continue;
        };
        let mut item = was.unwrap_or_else(|| new_value(wanted, path));
        update_value(&mut item, wanted, path);
        // A comment at the end of the last line stays on that line.
        if is_new && left == 0 && trailing.contains('#') {
            freed = joined(&freed, &(std::mem::replace(&mut trailing, "\n".into()) + "  "));
        }
        if !freed.is_empty() {
            item.decor_mut().set_prefix(joined(&std::mem::take(&mut freed), &space));
        }
        items.push(item);
    }
    array.clear();
    items.into_iter().for_each(|item| array.push_formatted(item));
    array.set_trailing(if freed.contains('#') { joined(&freed, &trailing) } else { trailing });
    let decor = array.decor().clone();
    *array = laid_out(std::mem::take(array));
    *array.decor_mut() = decor;
}

/// The white space before an item that has gone, and that before the next, as one that has the comments of both.
fn joined(first: &str, second: &str) -> String {
    match first.rsplit_once('\n') {
        Some((lines, _)) if second.contains('\n') => format!("{lines}{second}"),
        Some(_) => first.into(),
        None => second.into(),
    }
}

/// For a list that is written as `[[board.doors]]`. Gives the comments that found no place.
pub fn update_tables(tables: &mut ArrayOfTables, wanted: &[Json], path: &[&str]) -> String {
    let (old, mut orphans) = (std::mem::take(tables).into_iter().collect(), String::new());
    for (was, wanted) in paired(old, |table| json_of_table(table, path), wanted) {
        let mut table: Table = was.unwrap_or_default();
        match wanted.and_then(Json::as_object) {
            Some(entries) => {
                orphans += &update_table(&mut table, entries, path);
                tables.push(table);
            }
            None => orphans += &comments_in(table.decor().prefix()),
        }
    }
    orphans
}
