//! The declared words, as scripts name them.

use mlua::LuaString;
use rustc_hash::FxHashMap;

use crate::lua::{Host, Pinned, Plain, Raw};
use crate::model::{Name, NameMap};

/// A property that every entity has, kept by the kernel and read-only to scripts.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Property {
    Id,
    Def,
    Kind,
    At,
    Cell,
    Tile,
    InPlay,
    Gone,
}

pub(crate) const PROPERTIES: [(&str, Property); 8] = [
    ("id", Property::Id),
    ("def", Property::Def),
    ("kind", Property::Kind),
    ("at", Property::At),
    ("cell", Property::Cell),
    ("tile", Property::Tile),
    ("in_play", Property::InPlay),
    ("gone", Property::Gone),
];

#[derive(Clone)]
pub(crate) struct Word {
    pub name: Name,
    pub property: Option<Property>,
    /// It names a kind or a definition.
    pub is_sort: bool,
}

#[derive(Default)]
pub(crate) struct Words {
    /// Lua keeps one copy of each short string, so this finds a field without reading its name.
    by_address: FxHashMap<usize, Word>,
    by_text: FxHashMap<Box<[u8]>, Word>,
    strings: NameMap<Pinned>,
}

impl Words {
    pub(super) fn add(&mut self, host: &Host, name: &Name, is_sort: bool) -> mlua::Result<()> {
        if !self.strings.contains_key(name) {
            let property = PROPERTIES.iter().find(|(text, _)| name == text).map(|(_, property)| *property);
            let (word, string) =
                (Word { name: name.clone(), property, is_sort }, Pinned::new(&host.lua, name.as_str())?);
            self.by_address.insert(host.look(string.plain(), |raw| Ok(raw.address()))?, word.clone());
            self.by_text.insert(name.as_bytes().into(), word);
            self.strings.get_or_insert_with(name, || string);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn at(&self, raw: Raw) -> Option<&Word> {
        self.by_address.get(&raw.address()).or_else(|| self.spelled(raw))
    }

    #[cold]
    fn spelled(&self, raw: Raw) -> Option<&Word> {
        raw.bytes(|text| self.by_text.get(text))?
    }

    pub fn of(&self, string: &LuaString) -> Option<&Word> {
        self.by_text.get(&*string.as_bytes())
    }

    pub fn named(&self, text: &str) -> Option<&Name> {
        self.by_text.get(text.as_bytes()).map(|word| &word.name)
    }

    /// The Lua string of a word, or `nil`.
    #[inline]
    pub fn string(&self, name: &Name) -> Plain {
        self.strings.get(name).map_or(Plain::NIL, Pinned::plain)
    }
}
