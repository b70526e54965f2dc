//! Faces of dice that show several symbols. Such a face is text: `hit+hit+surge`, or `range:5+hit:2`.

use std::collections::BTreeMap;

use super::Data;

/// The face with no symbol.
const BLANK: &str = "blank";

fn is_symbol(word: &str) -> bool {
    !word.is_empty() && !word.contains(|c: char| c.is_whitespace() || c == '+' || c == ':')
}

/// A face as a die declares it: a word, a number, a list of those, or a table of words and how often each is shown.
pub(crate) fn face_of(declared: &Data) -> Option<Data> {
    let listed = |item: &Data| match item {
        Data::Int(n) => Some(n.to_string()),
        Data::Text(word) if is_symbol(word) => Some(word.to_string()),
        _ => None,
    };
    let entry = |pair: &(Data, Data)| match pair {
        (Data::Int(_), item) => listed(item),
        (Data::Text(word), Data::Int(count @ 0..)) if is_symbol(word) => Some(format!("{word}:{count}")),
        _ => None,
    };
    let parts: Vec<String> = match declared {
        Data::Int(_) | Data::Text(_) => return Some(declared.clone()),
        Data::List(items) if matches!(items[..], [Data::Int(_)]) => return items.first().cloned(),
        Data::List(items) => items.iter().map(listed).collect::<Option<_>>()?,
        Data::Map(pairs) => pairs.iter().map(entry).collect::<Option<_>>()?,
        _ => return None,
    };
    Some(if parts.is_empty() { Data::text(BLANK) } else { Data::text(&parts.join("+")) })
}

/// Each symbol of a face, and how often it is shown. Plain numbers add up under the empty word.
pub(crate) fn symbols(face: &str) -> BTreeMap<&str, i64> {
    let mut counts = BTreeMap::<&str, i64>::new();
    for part in face.split('+').filter(|part| !part.is_empty()) {
        let counted = part.split_once(':').and_then(|(word, count)| Some((word, count.parse().ok()?)));
        let (word, count) = counted.or_else(|| Some(("", part.parse().ok()?))).unwrap_or((part, 1));
        let total = counts.entry(word).or_default();
        *total = total.saturating_add(count);
    }
    counts
}

/// Whether two faces show the same, in any order and letter case.
pub(crate) fn are_alike(a: &str, b: &str) -> bool {
    symbols(&a.to_lowercase()) == symbols(&b.to_lowercase())
}
