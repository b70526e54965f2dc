//! Text files as people save them. Every kind of file is decoded here and nowhere else.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::Fault;

/// The largest script, scenario or test file that is read.
const MAX_BYTES: u64 = 8 << 20;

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

    /// Decodes UTF-8, or UTF-16 that starts with a byte-order mark.
    pub fn decode(path: &str, bytes: &[u8]) -> Result<Source, Fault> {
        let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
            let units: Vec<u16> = rest.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
            String::from_utf16(&units).map_err(|_| Fault::in_file(path, "this is damaged UTF-16; save it as UTF-8"))
        };
        let text = match bytes {
            [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
            [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
            [0, ..] | [_, 0, ..] => return Err(Fault::in_file(path, "this looks like UTF-16; save it as UTF-8")),
            _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
                let before = &bytes[..error.utf8_error().valid_up_to()];
                let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
                let message = "this line is in another encoding, such as Windows-1252; save the file as UTF-8";
                Fault { line: Some(line), ..Fault::in_file(path, message) }
            })?,
        };
        Ok(Source::new(path, &text))
    }

    /// Reads and decodes a file.
    pub fn read(path: &Path) -> Result<Source, Fault> {
        Source::read_at_most(path, MAX_BYTES)
    }

    pub(crate) fn read_at_most(path: &Path, limit: u64) -> Result<Source, Fault> {
        let name = path.display().to_string();
        let failed = |error: std::io::Error| Fault::in_file(&name, format!("cannot be read: {error}"));
        let metadata = std::fs::metadata(path).map_err(failed)?;
        if !metadata.is_file() {
            return Err(Fault::in_file(&name, "this is not a file"));
        }
        if metadata.len() > limit {
            return Err(Fault::in_file(&name, format!("this file is over the limit of {} MB", limit >> 20)));
        }
        Source::decode(&name, &std::fs::read(path).map_err(failed)?)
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

    /// A fault for a parser's complaint, with its likely cause.
    pub(crate) fn syntax_fault(&self, line: usize, message: &str) -> Fault {
        Fault::at(self, line, format!("{message}{}", self.syntax_hint(line, message)))
    }

    /// What a word processor, a web page or another language may have left in a line.
    pub(crate) fn syntax_hint(&self, line: usize, message: &str) -> &'static str {
        match self.line(line).unwrap_or_default() {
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

/// Writes beside a file and then renames, so that a failure leaves its earlier contents whole.
pub(crate) fn write_whole(path: &Path, text: &str) -> Result<(), Fault> {
    let write = || -> std::io::Result<()> {
        // A link is written through, and not replaced.
        let path = &path.canonicalize().unwrap_or_else(|_| path.into());
        if path.metadata().is_ok_and(|old| !old.is_file() || old.permissions().readonly()) {
            return Err(std::io::Error::other("it is read-only, or not a file"));
        }
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file =
            tempfile::Builder::new().prefix(".rulekeeper-").tempfile_in(folder).map_err(|error| error.kind())?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(path).map_err(|failure| failure.error)?;
        // The new name outlives a power cut only once its folder is on the disk. Not every system can do that.
        let _ = std::fs::File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    };
    write().map_err(|error| Fault::in_file(path.display(), format!("cannot be written: {error}")))
}

/// Where something was written.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub source: Source,
    pub line: usize,
}

impl Origin {
    pub fn fault(&self, message: impl std::fmt::Display) -> Fault {
        Fault::at(&self.source, self.line, message)
    }

    /// The first line from here on that assigns `key`. Lua tables do not remember their lines.
    pub fn of_key(&self, key: &str) -> Origin {
        let assigns = |text: &str| {
            text.match_indices(key).any(|(at, _)| {
                !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_' || c == '.')
                    && text[at + key.len()..].trim_start().starts_with("= ")
            })
        };
        let offset = self.source.text().lines().skip(self.line.saturating_sub(1)).take(200).position(assigns);
        Origin { source: self.source.clone(), line: self.line + offset.unwrap_or(0) }
    }
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}:{}", self.source.path(), self.line)
    }
}
