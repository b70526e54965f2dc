//! What can go wrong, and where.

mod source;
mod suggest;

use std::fmt;

use serde::Serialize;

pub(crate) use source::Origin;
pub use source::{Source, Span};
pub use suggest::suggest;
pub(crate) use suggest::{nearest, suggest_or_list};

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

impl Error {
    /// Whether a script was stopped by an [`Interrupt`](crate::Interrupt), through no fault of its own.
    pub fn is_interruption(&self) -> bool {
        matches!(self, Error::Faults(faults) if faults.iter().any(|fault| fault.nature == Nature::Interruption))
    }

    pub(crate) fn refused(why: impl fmt::Display) -> Error {
        Error::Refused(why.to_string())
    }
}

/// What the engine needs to know of a fault, so that it never reads the message.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Nature {
    #[default]
    Other,
    /// Nothing is declared under this name, which may follow from a fault in its declaration.
    Lacks(String),
    /// It is about the part of a board that has this name.
    OfPart(Box<str>),
    Syntax,
    OutOfMemory,
    Interruption,
    /// Calls are nested too deeply.
    Overflow,
}

/// What is wrong, before it is known where.
#[derive(Clone, Debug)]
pub(crate) struct Complaint {
    pub text: String,
    pub nature: Nature,
}

impl Complaint {
    pub fn lacks(name: &str, text: String) -> Complaint {
        Complaint { text, nature: Nature::Lacks(name.into()) }
    }

    /// "no phase is called `trun`; did you mean `turn`?"
    pub fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> Complaint {
        Complaint::lacks(name, format!("no {what} is called `{name}`{}", suggest(name, known)))
    }

    /// The same, with some words in front.
    pub fn after(self, lead: impl fmt::Display) -> Complaint {
        Complaint { text: format!("{lead}{}", self.text), ..self }
    }
}

impl<T: Into<String>> From<T> for Complaint {
    fn from(text: T) -> Complaint {
        Complaint { text: text.into(), nature: Nature::Other }
    }
}

impl fmt::Display for Complaint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// One thing that is wrong, and where.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// The file, as the user would name it.
    pub file: Option<String>,
    /// The line, counted from 1.
    pub line: Option<usize>,
    /// The part of that line which is at fault.
    pub span: Option<Box<Span>>,
    /// What is wrong.
    pub message: String,
    /// The quoted line, a traceback, the events that led here.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(crate) nature: Nature,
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
        Origin::line(source, line).fault(message.to_string())
    }

    /// Orders faults by file and line, and drops repeats.
    pub fn sort(faults: &mut Vec<Fault>) {
        faults.sort_by(|a, b| (&a.file, a.line, &a.message).cmp(&(&b.file, b.line, &b.message)));
        faults.dedup_by(|a, b| a.is_at(b) && a.message == b.message);
    }

    pub(crate) fn is_at(&self, other: &Fault) -> bool {
        (&self.file, self.line) == (&other.file, other.line)
    }

    /// What is wrong, to be told at another place.
    pub(crate) fn complaint(self) -> Complaint {
        Complaint { text: self.message, nature: self.nature }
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
