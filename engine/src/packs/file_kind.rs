//! Telling the kinds of file apart, so that no slip of the keyboard writes one over another.

use std::io::Read;
use std::path::Path;

use crate::fault::Fault;

/// How much of a file's start is read.
const GLANCE: u64 = 8 << 10;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A saved game.
    Save,
    /// Lua.
    Script,
    /// A scenario, a `pack.toml` or a profile.
    Toml,
    /// Test cases.
    Cases,
    /// SVG.
    Picture,
    /// HTML.
    Page,
    /// CSV.
    Table,
}

impl FileKind {
    fn words(self) -> &'static str {
        match self {
            FileKind::Save => "a save",
            FileKind::Script => "a script",
            FileKind::Toml => "a scenario or other TOML",
            FileKind::Cases => "test cases",
            FileKind::Picture => "a picture",
            FileKind::Page => "a web page",
            FileKind::Table => "a table",
        }
    }

    /// By how Rulekeeper starts such a file, or else by the file's extension.
    fn of(path: &Path, start: &str) -> Option<FileKind> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Some(match extension.as_str() {
            _ if start.starts_with('{') && start.contains("\"rulekeeper-save\"") => FileKind::Save,
            _ if start.starts_with("<svg") => FileKind::Picture,
            _ if start.starts_with("<!doctype html") => FileKind::Page,
            _ if start.starts_with("game,seed,") => FileKind::Table,
            "lua" => FileKind::Script,
            "toml" => FileKind::Toml,
            "test" => FileKind::Cases,
            _ if start.lines().any(|line| line.starts_with("=== ")) && start.contains("scenario ") => FileKind::Cases,
            "save" => FileKind::Save,
            "svg" => FileKind::Picture,
            "html" | "htm" => FileKind::Page,
            "csv" => FileKind::Table,
            _ => return None,
        })
    }

    /// Fails if writing a file of this kind here would spoil one of another kind.
    pub fn may_replace(self, path: &Path) -> Result<(), Fault> {
        let mut bytes = Vec::new();
        if path.is_file() {
            let read = std::fs::File::open(path).and_then(|file| file.take(GLANCE).read_to_end(&mut bytes));
            read.map_err(|error| Fault::in_file(path.display(), format!("cannot be written: {error}")))?;
        }
        let start = encoding_rs::UTF_8.decode(&bytes).0.trim().to_lowercase();
        let real = path.canonicalize().unwrap_or_else(|_| path.into());
        match FileKind::of(&real, &start) {
            found if start.is_empty() || found == Some(self) => Ok(()),
            found => {
                let held = found.map_or("something else", FileKind::words);
                let why = format!("this file holds {held}, and not {}; give another name", self.words());
                Err(Fault::in_file(path.display(), why))
            }
        }
    }
}
