//! Interned names: of kinds, fields, definitions, events and phases.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

/// A name that compares and hashes by address, and sorts by text. It is forgotten when its last copy is dropped.
#[derive(Clone)]
pub(crate) struct Name(Rc<Interned>);

struct Interned {
    text: Rc<str>,
    /// A small number that no other live name has, for indexing.
    number: usize,
}

#[derive(Default)]
struct Interner {
    live: FxHashMap<Rc<str>, Weak<Interned>>,
    spare_numbers: Vec<usize>,
}

thread_local! {
    /// Rules and their games stay on one thread, and so do their names.
    static INTERNER: RefCell<Interner> = RefCell::default();
}

impl Drop for Interned {
    fn drop(&mut self) {
        // A thread that is ending may have dropped its interner already.
        let _ = INTERNER.try_with(|interner| {
            let interner = &mut *interner.borrow_mut();
            interner.live.remove(&self.text);
            interner.spare_numbers.push(self.number);
        });
    }
}

impl Name {
    pub fn new(text: &str) -> Name {
        INTERNER.with_borrow_mut(|interner| {
            if let Some(known) = interner.live.get(text).and_then(Weak::upgrade) {
                return Name(known);
            }
            let number = interner.spare_numbers.pop().unwrap_or(interner.live.len());
            let interned = Rc::new(Interned { text: text.into(), number });
            interner.live.insert(interned.text.clone(), Rc::downgrade(&interned));
            Name(interned)
        })
    }

    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    /// Its text, without a copy.
    pub fn text(&self) -> Rc<str> {
        self.0.text.clone()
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
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl PartialEq<str> for Name {
    fn eq(&self, other: &str) -> bool {
        self.as_str() == other
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(Rc::as_ptr(&self.0).addr());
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

/// A map that is read without hashing, for the lookups that play makes all the time. It keeps the order of insertion.
#[derive(Clone)]
pub(crate) struct NameMap<T> {
    entries: Vec<(Name, T)>,
    /// For the number of each name, its place in `entries`.
    places: Vec<u32>,
}

impl<T> Default for NameMap<T> {
    fn default() -> NameMap<T> {
        NameMap { entries: Vec::new(), places: Vec::new() }
    }
}

impl<T> NameMap<T> {
    #[inline]
    pub fn get(&self, name: &Name) -> Option<&T> {
        self.entries.get(*self.places.get(name.0.number)? as usize).map(|(_, value)| value)
    }

    pub fn contains_key(&self, name: &Name) -> bool {
        self.get(name).is_some()
    }

    pub fn keys(&self) -> impl Iterator<Item = &Name> + Clone {
        self.entries.iter().map(|(name, _)| name)
    }

    /// The value under a name, which is made if there is none.
    #[inline]
    pub fn get_or_insert_with(&mut self, name: &Name, make: impl FnOnce() -> T) -> &mut T {
        let number = name.0.number;
        if !self.contains_key(name) {
            // No list reaches this far, so it stands for no place.
            self.places.resize(self.places.len().max(number + 1), u32::MAX);
            self.places[number] = self.entries.len() as u32;
            self.entries.push((name.clone(), make()));
        }
        &mut self.entries[self.places[number] as usize].1
    }
}

#[cfg(test)]
mod tests {
    use super::{INTERNER, Name};

    #[test]
    fn names_are_forgotten_and_their_numbers_used_again() {
        let kept = Name::new("kept");
        for round in 0..1000 {
            let (first, second) = (Name::new(&format!("a{round}")), Name::new(&format!("b{round}")));
            assert!(first == Name::new(&format!("a{round}")) && first != second);
            let mut numbers = [&kept, &first, &second].map(|name| name.0.number);
            numbers.sort_unstable();
            assert_eq!(numbers, [0, 1, 2]);
        }
        assert_eq!(INTERNER.with_borrow(|interner| interner.live.len()), 1);
    }
}
