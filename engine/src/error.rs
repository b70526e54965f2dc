//! What can go wrong, and how it is worded.

use std::fmt;

use crate::source::Source;

/// A result whose error is the engine's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why the engine did not do what was asked. The game is always as it was before the call.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input does not apply here: an option that is not on offer, or nothing to undo.
    #[error("{0}")]
    Refused(String),
    /// The caller named a scenario, pack, party or option that does not exist or does not fit.
    #[error("{0}")]
    Usage(String),
    /// Files are faulty, or a script failed.
    #[error("{}", .0.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))]
    Faults(Vec<Fault>),
}

/// The message of a script that has been stopped from outside.
pub(crate) const INTERRUPTION: &str = "interrupted";

impl Error {
    /// Whether a script was stopped by [`set_interrupted`](crate::set_interrupted), through no fault of its own.
    pub fn is_interruption(&self) -> bool {
        matches!(self, Error::Faults(faults) if faults.iter().any(|fault| fault.message == INTERRUPTION))
    }
}

/// One thing that is wrong, and where.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The file, as the user would name it.
    pub file: Option<String>,
    /// The line, counted from 1.
    pub line: Option<usize>,
    /// What is wrong.
    pub message: String,
    /// The quoted line, a traceback, the events that led here.
    pub notes: Vec<String>,
}

impl Fault {
    /// A fault that belongs to no file.
    pub fn new(message: impl Into<String>) -> Fault {
        Fault { message: message.into(), ..Fault::default() }
    }

    /// A fault of a whole file.
    pub fn in_file(file: impl fmt::Display, message: impl fmt::Display) -> Fault {
        Fault { file: Some(file.to_string()), ..Fault::new(message.to_string()) }
    }

    /// A fault at a line, which it quotes.
    pub fn at(source: &Source, line: usize, message: impl fmt::Display) -> Fault {
        let quoted = source.line(line).map(str::trim).filter(|text| !text.is_empty());
        let notes = quoted.map(|text| format!("{line} | {}", text.chars().take(160).collect::<String>()));
        Fault { line: Some(line), notes: notes.into_iter().collect(), ..Fault::in_file(source.path(), message) }
    }
}

impl Fault {
    pub(crate) fn is_at(&self, other: &Fault) -> bool {
        (&self.file, self.line) == (&other.file, other.line)
    }

    /// Orders faults by file and line, and drops repeats.
    #[doc(hidden)]
    pub fn sort(faults: &mut Vec<Fault>) {
        faults.sort_by(|a, b| (&a.file, a.line, &a.message).cmp(&(&b.file, b.line, &b.message)));
        faults.dedup_by(|a, b| a.is_at(b) && a.message == b.message);
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            _ => {}
        }
        f.write_str(&self.message)?;
        self.notes.iter().try_for_each(|note| write!(f, "\n  {note}"))
    }
}

impl std::error::Error for Fault {}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Error {
        Error::Faults(vec![fault])
    }
}

/// Like [`suggest`], but with no near word it lists them all, after some words such as "it has".
pub(crate) fn suggest_or_list<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>, lead: &str) -> String {
    let mut known: Vec<String> = known.into_iter().map(|word| word.as_ref().to_string()).collect();
    known.sort();
    known.dedup();
    let hint = suggest(typed, &known);
    if hint.is_empty() && !known.is_empty() { format!("; {lead} {}", known.join(", ")) } else { hint }
}

/// `"; did you mean `x`?"` for the known word nearest to a mistyped one, or nothing if none is near.
///
/// ```
/// assert_eq!(rulekeeper_engine::suggest("udno", ["undo", "redo"]), "; did you mean `undo`?");
/// ```
#[doc(hidden)]
pub fn suggest<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> String {
    let typed: String = typed.to_lowercase().chars().take(80).collect();
    let allowed = typed.chars().count().div_ceil(3);
    let nearest = known
        .into_iter()
        .filter_map(|word| {
            let lower = word.as_ref().to_lowercase();
            let edits = strsim::damerau_levenshtein(&typed, &lower);
            let near = edits <= allowed || (typed.len() >= 3 && lower.contains(&typed));
            near.then(|| (edits, word.as_ref().to_string()))
        })
        .min();
    nearest.map_or_else(String::new, |(_, word)| format!("; did you mean `{word}`?"))
}
