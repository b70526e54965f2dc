//! The authoring kit: starting a pack, checking it, and reading about the rules that it builds on.

mod check;
mod doc;
mod new;
mod types;

pub use check::Check;
pub use doc::Doc;
pub use new::{Export, New, copied, write_bare_pack};
use rulekeeper_engine::{Library, Pack, Result};
pub use types::{SCHEMA_LINE, Types};

/// A pack and all that it requires, itself first.
fn lineage(library: &Library, pack: &str) -> Result<Vec<Pack>> {
    let mut alone = Library::default();
    library.packs().for_each(|pack| alone.add(pack.clone()));
    let mut packs: Vec<Pack> = alone.bundle_pack(pack, false)?.packs().cloned().collect();
    packs.reverse();
    Ok(packs)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
