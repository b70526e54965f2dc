//! Profiles: the options that outlive a game, in a small TOML file with a table for each pack.

use std::path::Path;

use toml_edit::{Array, DocumentMut, Item, Table, Value};

use super::Game;
use crate::fault::{Fault, Result, Source, suggest};
use crate::model::{Data, EntityId};
use crate::packs::{Toml, write_whole};
use crate::play::{Rules, setup};

/// A profile that does not exist yet is empty.
fn read(path: &Path) -> Result<Source, Fault> {
    if path.exists() { Source::read(path) } else { Ok(Source::new(&path.display().to_string(), "")) }
}

/// A value as `--option` would give it.
fn as_typed(data: &Data) -> Option<String> {
    match data {
        Data::Text(text) => Some(text.to_string()),
        Data::Int(n) => Some(n.to_string()),
        Data::Bool(flag) => Some(flag.to_string()),
        Data::List(items) => {
            let words: Option<Vec<_>> = items.iter().map(|item| as_typed(item).filter(|w| !w.contains(','))).collect();
            Some(words?.join(","))
        }
        _ => None,
    }
}

fn as_toml(data: &Data) -> Option<Value> {
    match data {
        Data::Text(text) => Some(Value::from(&**text)),
        Data::Int(n) => Some(Value::from(*n)),
        Data::Bool(flag) => Some(Value::from(*flag)),
        Data::List(items) => Some(items.iter().filter_map(as_toml).collect::<Array>().into()),
        _ => None,
    }
}

/// A profile only grows, so that neither undo nor an old save can take anything from it.
fn grown(old: &Data, new: &Data) -> Data {
    match (old, new) {
        (Data::List(old), Data::List(new)) => {
            Data::List(old.iter().chain(new.iter().filter(|item| !old.contains(item))).cloned().collect())
        }
        (Data::Int(old), Data::Int(new)) => Data::Int(*old.max(new)),
        (Data::Bool(old), Data::Bool(new)) => Data::Bool(*old || *new),
        _ => new.clone(),
    }
}

impl Rules {
    /// The options that a profile sets, for [`Setup::options`](crate::Setup::options).
    pub fn read_profile(&self, path: &Path) -> Result<Vec<(String, String)>> {
        let (root, vm) = (Toml::parse(&read(path)?)?, self.vm());
        let mut options = Vec::new();
        for (pack, table) in root.entries()? {
            let kept =
                || vm.book.options.iter().filter(|option| option.kept.as_ref().is_some_and(|own| own == pack.as_str()));
            // The tables of other games are not ours to judge.
            for (name, node) in table.entries()?.iter().filter(|_| kept().count() > 0) {
                if kept().all(|option| *option.id != **name) {
                    let hint = suggest(name, kept().map(|option| &option.id));
                    return Err(node.fault(format!("`{pack}` keeps no option `{name}`{hint}")).into());
                }
                let typed = as_typed(&node.data()).ok_or_else(|| node.fault("this cannot be an option's value"))?;
                setup::option_value(vm, name, &typed).map_err(|why| node.fault(why))?;
                options.push((name.clone(), typed));
            }
        }
        Ok(options)
    }
}

impl Game {
    /// Adds what this game has gained to a profile. Returns whether there was anything to add.
    pub fn update_profile(&self, path: &Path) -> Result<bool> {
        let (source, world) = (read(path)?, self.world());
        let root = Toml::parse(&source)?;
        if root.entries()?.iter().any(|(_, table)| table.entries().is_err()) {
            return Err(Fault::in_file(path.display(), "this file is no profile; give another name").into());
        }
        let mut document: DocumentMut = source.text().parse().map_err(|why| Fault::in_file(source.path(), why))?;
        for (option, pack) in world.book.options.iter().filter_map(|option| Some((option, option.kept.as_ref()?))) {
            let written = root.entries_of(pack)?.iter().find(|(name, _)| **name == *option.id);
            let old = written.map_or_else(|| world.def(EntityId::GAME).data(&option.field).clone(), |(_, n)| n.data());
            let new = grown(&old, world.get(EntityId::GAME, &option.field));
            let value = as_toml(&new).filter(|_| new != old);
            let table =
                value.as_ref().and_then(|_| document.entry(pack).or_insert(Table::new().into()).as_table_like_mut());
            if let Some((table, value)) = table.zip(value) {
                *table.entry(&option.id).or_insert(Item::None) = value.into();
            }
        }
        let text = document.to_string();
        let has_grown = text.trim() != source.text().trim();
        has_grown.then(|| write_whole(path, &text)).transpose()?;
        Ok(has_grown)
    }
}
