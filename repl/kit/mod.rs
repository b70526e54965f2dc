//! The authoring kit: starting a pack, checking it, and reading about the rules that it builds on.

mod check;
mod doc;
mod new;
mod types;

use std::path::Path;

pub use check::Check;
pub use doc::Doc;
pub use new::{Export, New};
use rulekeeper_engine::{Error, Library, Pack, Result, Rules};
pub use types::Types;

use crate::catalog::{Catalog, builtin_at, pack_around};

/// The name of the pack that some text means: a path in a pack, or else a name. A folder is added to the catalog.
fn pack_meant(catalog: &mut Catalog, text: &Path) -> Result<String> {
    let around = text.exists().then(|| pack_around(&text.join("pack.toml"))).flatten();
    match (builtin_at(text), around) {
        (Some(name), _) => Ok(name),
        (None, Some(dir)) => {
            let name = Pack::read(&dir)?.name().to_string();
            catalog.packs.push(dir);
            Ok(name)
        }
        (None, None) => {
            let (mut library, name) = (catalog.library()?, text.to_string_lossy().to_lowercase());
            if library.pack(&name).is_none() && (text.exists() || text.components().count() > 1) {
                return Err(Error::Usage(format!(
                    "{} is not in a pack: no pack.toml is there, or above it",
                    text.display()
                )));
            }
            library.enable(&name).map(|()| name)
        }
    }
}

/// A pack's rules with no scenario, for reading about.
fn rules_of(library: &Library, pack: &str) -> Result<Rules> {
    Rules::load(&library.bundle_pack(pack, true)?).or_else(|_| Rules::load(&library.bundle_pack(pack, false)?))
}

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
