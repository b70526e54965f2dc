//! Where the program keeps its own files.

use std::path::PathBuf;

use etcetera::base_strategy::{BaseStrategy, Xdg};

/// The folder for history and saves. It follows XDG on every system, since that is where players' saves are.
pub fn state_folder() -> Option<PathBuf> {
    Some(Xdg::new().ok()?.state_dir()?.join("rulekeeper"))
}
