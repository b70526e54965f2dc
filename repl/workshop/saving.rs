//! Opening and saving a scenario's file, so that no version of it is ever lost.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail};
use rulekeeper_engine::{Source, write_whole};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use crate::table::hall::locked;

const MOST_COPIES: usize = 1000;

/// Two pages must not both find the file unchanged.
static SAVING: Mutex<()> = Mutex::new(());

fn read(file: &Path) -> Result<(Vec<u8>, Source)> {
    let bytes = std::fs::read(file).with_context(|| format!("{}: cannot be read", file.display()))?;
    let source = Source::decode(&file.to_string_lossy(), &bytes)?;
    Ok((bytes, source))
}

fn version_of(bytes: &[u8]) -> String {
    format!("{:016x}", xxh3_64(bytes))
}

pub fn open(file: &Path) -> Result<Value> {
    let (bytes, source) = read(file)?;
    Ok(json!({ "text": source.text(), "version": version_of(&bytes), "file": file.to_string_lossy() }))
}

/// Text with the line endings and the byte-order mark of the file that it replaces.
fn in_the_manner_of(old: &[u8], text: &str) -> String {
    let mark = if old.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
    let ending = if old.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
    format!("{mark}{}", text.replace('\n', ending))
}

/// Writes a copy beside a file, as `STEM.toml.WHOSE-1`, which no pack reads. A copy that is there already will do.
fn keep_beside(file: &Path, whose: &str, bytes: &[u8]) -> Result<PathBuf> {
    for number in 1..=MOST_COPIES {
        let copy = file.with_added_extension(format!("{whose}-{number}"));
        match File::create_new(&copy).and_then(|mut own| own.write_all(bytes)) {
            Ok(()) => return Ok(copy),
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                bail!("{}: cannot be written: {error}", copy.display())
            }
            Err(_) if std::fs::read(&copy).is_ok_and(|kept| kept == bytes) => return Ok(copy),
            Err(_) => {}
        }
    }
    bail!("{} has {MOST_COPIES} copies beside it; delete some", file.display())
}

/// Where the file has changed since `version`, one of the two texts is kept beside it: the page's, or with
/// `overwrites` the file's own.
pub fn save(file: &Path, text: &str, version: &str, overwrites: bool) -> Result<Value> {
    let _alone = locked(&SAVING);
    let ((old, source), text) = (read(file)?, Source::new("", text));
    if source.text() == text.text() {
        return Ok(json!({ "version": version_of(&old) }));
    }
    let (new, has_changed) = (in_the_manner_of(&old, text.text()), version_of(&old) != version);
    if has_changed && !overwrites {
        return Ok(
            json!({ "has_changed": true, "kept": keep_beside(file, "workshop", new.as_bytes())?.to_string_lossy() }),
        );
    }
    let kept = has_changed.then(|| keep_beside(file, "replaced", &old)).transpose()?;
    write_whole(file, &new)?;
    Ok(json!({ "version": version_of(new.as_bytes()), "kept": kept.as_deref().map(Path::to_string_lossy) }))
}
