//! Reading and writing text files. Every kind of file is decoded here and nowhere else.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::fault::{Fault, Source};

/// The largest script, scenario or test file that is read.
const MAX_BYTES: u64 = 8 << 20;
const MOST_LINKS: usize = 40;

impl Source {
    /// Decodes UTF-8, or UTF-16 that starts with a byte-order mark.
    pub fn decode(path: &str, bytes: &[u8]) -> Result<Source, Fault> {
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Source::new(path, &text);
        if is_malformed {
            let line = source.text().lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER));
            let format = if path.to_lowercase().ends_with(".csv") { "\"CSV UTF-8\"" } else { "UTF-8" };
            let message = format!("this line is in another encoding, such as Windows-1252; save the file as {format}");
            return Err(Fault::at(&source, line.unwrap_or(0) + 1, message));
        }
        Ok(source)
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
}

/// Where a link leads, even if no file is there yet.
fn behind_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.with_file_name("").join(link.read_link().ok()?));
    std::iter::successors(Some(path.into()), next).take(MOST_LINKS).last().unwrap_or_default()
}

/// Writes beside a file and then renames, so that a failure leaves its earlier contents whole. A link is written through.
pub fn write_whole(path: &Path, text: &str) -> Result<(), Fault> {
    let write = || -> std::io::Result<()> {
        let path = &behind_links(path);
        let old = path.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
            return Err(std::io::Error::other("it is read-only, or not a file"));
        }
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Made like any other file, it has the user's usual permissions.
        let made = tempfile::Builder::new().prefix(".rulekeeper-").make_in(folder, |name| File::create_new(name));
        let mut file = made.map_err(|error| error.kind())?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(path).map_err(|failure| failure.error)?;
        // The new name outlives a power cut only once its folder is on the disk. Not every system can do that.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    };
    write().map_err(|error| Fault::in_file(path.display(), format!("cannot be written: {error}")))
}
