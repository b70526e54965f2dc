//! The names that a pack has changed, so that its players' saves can follow.

use super::Toml;
use crate::fault::{Fault, Source};

/// Each old name with the new one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Renames(Vec<(String, String)>);

/// A name without what differs between an id, a field and a hook's key.
fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Renames {
    /// Reads the table `renamed` of a `pack.toml`. A new name must stand in one of the pack's files.
    pub fn read<'a>(manifest: &Toml, files: impl Iterator<Item = &'a Source>) -> Result<Renames, Fault> {
        let entries = manifest.entries_of("renamed")?;
        let texts: Vec<String> = files.take_while(|_| !entries.is_empty()).map(|file| letters(file.text())).collect();
        let mut pairs = Vec::new();
        for (old, written) in entries {
            let new = written.text()?;
            let is_renamed_again = entries.iter().any(|(other, _)| other == new);
            if old == new || !(is_renamed_again || texts.iter().any(|text| text.contains(&letters(new)))) {
                return Err(written.fault(format!("this pack has no new name `{new}`; write OLD = \"NEW\"")));
            }
            pairs.push((old.clone(), new.to_string()));
        }
        Ok(Renames(pairs))
    }

    pub fn joined<'a>(all: impl Iterator<Item = &'a Renames>) -> Renames {
        Renames(all.flat_map(|own| own.0.clone()).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The names that one has had since, in order.
    pub fn after<'a>(&'a self, old: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let next = |name: &str| self.0.iter().find(|(old, _)| old == name).map(|(_, new)| new.as_str());
        std::iter::successors(next(old), move |name| next(name)).take(self.0.len())
    }

    /// What a name that is no longer known has become.
    pub fn follow(&self, old: &str, is_known: impl Fn(&str) -> bool) -> Option<&str> {
        self.after(old).find(|new| is_known(new)).filter(|_| !is_known(old))
    }
}
