//! Reading what the declarators have collected.

use std::cell::RefCell;
use std::collections::BTreeMap;

use mlua::{Table, Value};
use rustc_hash::FxHashSet;

use super::Spec;
use crate::fault::{Fault, Origin};
use crate::lua::Files;
use crate::lua::convert::{describe, entries};
use crate::model::Name;

/// What the kernel declares. Any other declaration is of a kind, and all those share one set of ids.
const FORMS: [&str; 14] = [
    "check",
    "measure",
    "kind",
    "event",
    "value",
    "die",
    "action",
    "phase",
    "step",
    "rule",
    "option",
    "ruleset",
    "panel",
    "hook_stage",
];

pub(super) struct Reader<'a> {
    pub files: &'a Files,
    /// The kernel's names that go by another, each with that alias.
    pub aliases: &'a [(String, String)],
    /// The address of every table that a declarator made.
    pub declared: FxHashSet<usize>,
}

impl Reader<'_> {
    pub fn mode(record: &Table) -> String {
        record.raw_get("mode").unwrap_or_default()
    }

    /// The form that a declarator's name stands for, if it is not a kind's.
    fn form(&self, what: &str) -> Option<&'static str> {
        FORMS.into_iter().find(|form| match self.aliases.iter().find(|(name, _)| name == form) {
            Some((_, alias)) => alias == what,
            None => *form == what,
        })
    }

    pub fn nested(&self, record: &Table) -> Vec<Value> {
        let Ok(body) = record.raw_get::<Table>("body") else { return Vec::new() };
        body.sequence_values().map_while(Result::ok).collect()
    }

    pub fn read(&self, record: &Table, depth: usize) -> Result<Spec, Fault> {
        let file = self.files.get(record.raw_get("file").unwrap_or_default());
        let origin = Origin::line(&file.source, record.raw_get("line").unwrap_or(1));
        let what: String = record.raw_get("what").unwrap_or_default();
        let form = self.form(&what);
        let mut spec = Spec {
            is_content: form.is_none(),
            what: form.map_or(what, str::to_string),
            interface: file.interface,
            id: Name::new(&record.raw_get::<String>("id").unwrap_or_default()),
            origin: origin.clone(),
            pack: file.pack.clone(),
            scope: file.scope.clone(),
            add_on: file.add_on,
            fields: BTreeMap::new(),
            items: Vec::new(),
            history: Vec::new(),
            asked: RefCell::default(),
        };
        let legal = |c: char| c.is_alphanumeric() && !c.is_uppercase() || c == '-' || c == '_';
        let defines = Reader::mode(record) == "define" && !spec.is_hook();
        if defines && (!spec.id.starts_with(char::is_alphabetic) || !spec.id.chars().all(legal)) {
            return Err(spec.fault("an id starts with a letter, and has only small letters, digits, `-` and `_`"));
        }
        let Ok(body) = record.raw_get::<Table>("body") else {
            return if Reader::mode(record) == "remove" {
                Ok(spec)
            } else {
                Err(spec.fault("a table must follow: { ... }"))
            };
        };
        for (key, value) in entries(&body).unwrap_or_default() {
            if let Value::String(key) = key {
                spec.fields.insert(key.to_string_lossy(), vec![(value, origin.clone())]);
            }
        }
        for item in self.nested(record) {
            let inner =
                item.as_table().filter(|table| depth == 0 && self.declared.contains(&(table.to_pointer() as usize)));
            let stray = || spec.fault(format!("{} has no field name, and is not a hook or an action", describe(&item)));
            let inner = self.read(inner.ok_or_else(stray)?, depth + 1)?;
            if !inner.is_hook() && inner.what != "action" {
                return Err(inner.fault(format!("this cannot be inside {}", spec.title())));
            }
            spec.items.push(inner);
        }
        Ok(spec)
    }
}
