//! The text of a file, and places in it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Complaint, Fault, Nature};

const LONGEST_QUOTE: usize = 160;

/// A file's text, without a byte-order mark and with `\n` line endings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    path: Arc<str>,
    text: Arc<str>,
}

impl Source {
    /// Text that did not come from a file. `path` names it in messages.
    pub fn new(path: &str, text: &str) -> Source {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Source { path: path.into(), text: text.into() }
    }

    /// The name that messages use.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// One line, counted from 1.
    pub fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?)
    }

    /// What a word processor, a web page or another language may have left in a line.
    pub(crate) fn syntax_hint(&self, line: usize, message: &str) -> &'static str {
        match self.line(line).unwrap_or_default() {
            text if text.contains('\0') => "; this looks like UTF-16, so save it as UTF-8",
            text if text.starts_with("```") => "; this line is a Markdown fence, and must go",
            text if text.contains(['“', '”', '‘', '’']) => {
                "; this line has curly quotes, and needs straight ones"
            }
            text if text.contains('\u{a0}') => "; this line has a no-break space, and needs a plain one",
            _ if !self.path.ends_with(".lua") => "",
            text if text.contains("!=") => "; write `~=` for \"is not\"",
            text if ["+=", "-=", "++"].iter().any(|sign| text.contains(sign)) => "; write `x = x + 1`",
            text if text.contains("&&") || text.contains("||") => "; write `and` and `or`",
            text if text.trim_start().starts_with("//") => "; a comment starts with `--`",
            _ if message.starts_with("'}' expected") && message.contains("<eof>") => "; close the table with `}`",
            _ if message.starts_with("'}' expected") => "; is a comma missing before this?",
            _ if message.starts_with("'then' expected near '='") => "; compare with `==`",
            _ if message.contains("near '}'") || message.contains("'end' expected") => {
                "; is the `end` of a function, an `if` or a loop missing before this?"
            }
            _ => "",
        }
    }
}

/// A stretch of one line of a file. Where nothing narrower is known, it is the line without its indentation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Span {
    /// The file, as the user would name it.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Its first character, counted from 1.
    pub column: usize,
    /// The character after its last.
    pub end_column: usize,
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// Where something was written.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub source: Source,
    pub line: usize,
    /// The bytes of the line, if they are known.
    pub within: Option<Range<usize>>,
}

impl Origin {
    pub fn line(source: &Source, line: usize) -> Origin {
        Origin { source: source.clone(), line, within: None }
    }

    /// The place of some bytes of a file, which start on a given line.
    pub fn bytes(source: &Source, line: usize, bytes: Range<usize>) -> Origin {
        let before = source.text().get(..bytes.start).unwrap_or_default();
        let start = before.bytes().rev().take_while(|&byte| byte != b'\n').count();
        Origin { within: Some(start..start + bytes.len()), ..Origin::line(source, line) }
    }

    /// Whether it is in the kernel's own declarations, which no author can open.
    pub fn is_in_kernel(&self) -> bool {
        self.source.path().starts_with("kernel/")
    }

    pub fn span(&self) -> Span {
        let text = self.source.line(self.line).unwrap_or_default().trim_end();
        let bytes = self.within.clone().unwrap_or(text.len() - text.trim_start().len()..text.len());
        let column = |byte: usize| 1 + text.char_indices().take_while(|(at, _)| *at < byte).count();
        let (file, line) = (self.source.path().into(), self.line);
        Span { file, line, column: column(bytes.start), end_column: column(bytes.end) }
    }

    /// A fault here, which quotes its line.
    pub fn fault(&self, complaint: impl Into<Complaint>) -> Fault {
        let Complaint { text: message, nature } = complaint.into();
        let quoted: String =
            self.source.line(self.line).unwrap_or_default().trim().chars().take(LONGEST_QUOTE).collect();
        let notes = if quoted.is_empty() { Vec::new() } else { vec![format!("{} | {quoted}", self.line)] };
        let (file, line) = (Some(self.source.path().into()), Some(self.line));
        Fault { file, line, span: Some(Box::new(self.span())), message, notes, nature }
    }

    /// A fault for a parser's complaint, with its likely cause.
    pub fn syntax_fault(&self, message: &str) -> Fault {
        let text = format!("{message}{}", self.source.syntax_hint(self.line, message));
        self.fault(Complaint { text, nature: Nature::Syntax })
    }

    /// The first place from here on that assigns `key`. Lua tables do not remember their lines.
    pub fn of_key(&self, key: &str) -> Origin {
        // A spreadsheet's row has all its keys on the one line.
        if [".csv", ".tsv"].iter().any(|ending| self.source.path().to_lowercase().ends_with(ending)) {
            return self.clone();
        }
        let assigned_at = |text: &str| {
            text.match_indices(key).map(|(at, _)| at).find(|&at| {
                !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_' || c == '.')
                    && text[at + key.len()..].trim_start().starts_with("= ")
            })
        };
        let lines = self.source.text().lines().skip(self.line.saturating_sub(1)).take(200);
        let found = lines.zip(self.line..).find_map(|(text, line)| Some((line, assigned_at(text)?)));
        match found {
            Some((line, at)) => Origin { source: self.source.clone(), line, within: Some(at..at + key.len()) },
            None => self.clone(),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.source.path(), self.line)
    }
}
