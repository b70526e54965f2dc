//! Interned names: of kinds, fields, definitions, events and phases.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A name that compares and hashes by address, and sorts by text.
///
/// Names are never freed, so only what packs declare is interned, never what a rule computes.
#[derive(Clone, Copy)]
pub(crate) struct Name(&'static (usize, &'static str));

impl Name {
    pub fn new(text: &str) -> Name {
        static NAMES: LazyLock<Mutex<FxHashMap<&'static str, Name>>> = LazyLock::new(Mutex::default);
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&known) = names.get(text) {
            return known;
        }
        let name = Name(Box::leak(Box::new((names.len(), &*Box::leak(text.into())))));
        names.insert(name.as_str(), name);
        name
    }

    pub fn as_str(self) -> &'static str {
        self.0.1
    }

    /// A small number that no other name has, for indexing. It differs between runs.
    fn number(self) -> usize {
        self.0.0
    }
}

impl Deref for Name {
    type Target = str;
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Name) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(std::ptr::from_ref(self.0).addr());
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Name) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Name) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Name, D::Error> {
        Ok(Name::new(&String::deserialize(deserializer)?))
    }
}

/// The places of names in a list, read without hashing, for the lookups that play makes all the time.
#[derive(Clone, Default)]
pub(crate) struct NameIndex(Vec<u32>);

impl NameIndex {
    /// The item of the list that a name stands for.
    #[inline]
    pub fn find<'a, T>(&self, name: Name, list: &'a [T]) -> Option<&'a T> {
        list.get(*self.0.get(name.number())? as usize)
    }

    pub fn insert(&mut self, name: Name, place: usize) {
        // No list reaches this far, so it stands for no place.
        self.0.resize(self.0.len().max(name.number() + 1), u32::MAX);
        self.0[name.number()] = place as u32;
    }
}

/// A map with a [`NameIndex`]. It keeps the order of insertion.
#[derive(Clone)]
pub(crate) struct NameMap<T> {
    entries: Vec<(Name, T)>,
    places: NameIndex,
}

impl<T> Default for NameMap<T> {
    fn default() -> NameMap<T> {
        NameMap { entries: Vec::new(), places: NameIndex::default() }
    }
}

impl<T> NameMap<T> {
    #[inline]
    pub fn get(&self, name: &Name) -> Option<&T> {
        self.places.find(*name, &self.entries).map(|(_, value)| value)
    }

    pub fn contains_key(&self, name: &Name) -> bool {
        self.get(name).is_some()
    }

    pub fn keys(&self) -> impl Iterator<Item = &Name> + Clone {
        self.entries.iter().map(|(name, _)| name)
    }

    /// The value under a name, which is made if there is none.
    #[inline]
    pub fn get_or_insert_with(&mut self, name: Name, make: impl FnOnce() -> T) -> &mut T {
        if !self.contains_key(&name) {
            self.places.insert(name, self.entries.len());
            self.entries.push((name, make()));
        }
        &mut self.entries[self.places.0[name.number()] as usize].1
    }
}
