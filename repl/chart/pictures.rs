//! The pictures that a game's packs supply, in their `pictures` folders.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rulekeeper_engine::Bundle;

const PICTURE_BYTES: u64 = 4 << 20;
const ENDINGS: [&str; 6] = ["png", "svg", "jpg", "jpeg", "webp", "gif"];

/// Each file by the word that it stands for: an `icon`, or a definition's id.
pub type Pictures = BTreeMap<String, PathBuf>;

/// No link is followed, since it may lead out of the pack.
pub fn is_picture(file: &Path) -> bool {
    let has_ending = file.extension().is_some_and(|own| ENDINGS.iter().any(|known| own.eq_ignore_ascii_case(known)));
    let is_plain = file.symlink_metadata().is_ok_and(|about| about.is_file() && about.len() <= PICTURE_BYTES);
    has_ending && is_plain && !file.parent().is_some_and(Path::is_symlink)
}

/// A later pack's picture takes the place of an earlier one's.
pub fn of(bundle: &Bundle) -> Pictures {
    let folders = bundle.packs().filter_map(|pack| pack.dir()?.join("pictures").read_dir().ok());
    let files = folders.flatten().flatten().map(|entry| entry.path()).filter(|file| is_picture(file));
    files.filter_map(|file| Some((file.file_stem()?.to_str()?.to_lowercase(), file))).collect()
}
