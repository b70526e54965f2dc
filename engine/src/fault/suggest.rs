//! Guessing what a mistyped word was meant to be.

/// The known word nearest to a mistyped one, if any is near.
pub(crate) fn nearest<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
    let typed: String = typed.to_lowercase().chars().take(80).collect();
    let allowed = typed.chars().count().div_ceil(3);
    let near = known.into_iter().filter_map(|word| {
        let lower = word.as_ref().to_lowercase();
        let edits = strsim::damerau_levenshtein(&typed, &lower);
        let is_near = edits <= allowed || (typed.len() >= 3 && lower.contains(&typed));
        is_near.then(|| (edits, word.as_ref().to_string()))
    });
    near.min().map(|(_, word)| word)
}

/// `"; did you mean `x`?"` for the known word nearest to a mistyped one, or nothing if none is near.
///
/// ```
/// assert_eq!(rulekeeper_engine::suggest("udno", ["undo", "redo"]), "; did you mean `undo`?");
/// ```
pub fn suggest<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> String {
    nearest(typed, known).map_or_else(String::new, |word| format!("; did you mean `{word}`?"))
}

/// Like [`suggest`], but with no near word it lists them all, after some words such as "it has".
pub(crate) fn suggest_or_list<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>, lead: &str) -> String {
    let mut known: Vec<String> = known.into_iter().map(|word| word.as_ref().to_string()).collect();
    known.sort();
    known.dedup();
    let hint = suggest(typed, &known);
    if hint.is_empty() && !known.is_empty() { format!("; {lead} {}", known.join(", ")) } else { hint }
}
