//! One declaration as the scripts wrote it, and reading its keys.

use std::cell::RefCell;
use std::collections::BTreeMap;

use mlua::{Function, Lua, Value};

use super::load::lua_fault;
use crate::fault::{Complaint, Fault, Origin, suggest_or_list};
use crate::lua::Callee;
use crate::lua::convert::{describe, entries, sequence};
use crate::model::Name;

const LONGEST_TEXT: usize = 4000;

pub(super) fn is_hook(what: &str) -> bool {
    ["before", "instead", "after", "forbid", "modify"].contains(&what)
}

/// One declaration that made or changed something.
#[derive(Clone)]
pub(crate) struct Change {
    /// `define`, `extend` or `override`.
    pub mode: String,
    pub pack: Name,
    pub origin: Origin,
    /// What an `extend` replaces.
    pub(super) keys: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct Spec {
    pub what: String,
    /// It is a card or a piece of the kind `what`, and not one of the kernel's forms.
    pub is_content: bool,
    /// The version of the script interface that it is written for.
    pub interface: i64,
    pub id: Name,
    pub origin: Origin,
    pub pack: Name,
    /// The scenario of a campaign whose script declares it.
    pub scope: Option<Name>,
    /// Declared by a pack that was added to the rule set.
    pub add_on: bool,
    /// For each key, what each pack in turn has set it to.
    pub fields: BTreeMap<String, Vec<(Value, Origin)>>,
    /// The hooks and actions inside it.
    pub items: Vec<Spec>,
    /// Its definition, then each change to it.
    pub history: Vec<Change>,
    pub(super) asked: RefCell<Vec<&'static str>>,
}

/// A name in the form that keys use: `Cool Under Fire` becomes `cool-under-fire`.
pub(crate) fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect::<Vec<_>>().join("-")
}

impl Spec {
    pub fn is_hook(&self) -> bool {
        is_hook(&self.what)
    }

    pub fn is_as_the_kernel_has_it(&self) -> bool {
        self.history.iter().all(|change| change.origin.is_in_kernel())
    }

    pub fn is_stand_in(&self) -> bool {
        self.get("stand_in").is_some_and(|mark| mark.as_boolean() != Some(false))
    }

    /// What it does, if it is a declaration of this mode.
    pub(super) fn change(&self, mode: &str) -> Change {
        let mut keys = Vec::new();
        for (key, (value, _)) in self.fields.iter().filter_map(|(key, layers)| Some((key, layers.last()?))) {
            let inner = value.as_table().filter(|_| ["fields", "defaults", "methods"].contains(&key.as_str()));
            match inner.and_then(|table| entries(table).ok()) {
                Some(inner) => keys.extend(inner.iter().filter_map(|(name, _)| name.to_string().ok())),
                None => keys.push(key.clone()),
            }
        }
        Change { mode: mode.into(), pack: self.pack.clone(), origin: self.origin.clone(), keys }
    }

    pub(super) fn namespace(&self) -> String {
        if self.is_content { String::new() } else { self.what.clone() }
    }

    pub fn title(&self) -> String {
        format!("{} \"{}\"", self.what, self.id)
    }

    /// The last part of a hook's or an action's key.
    pub fn key_name(&self) -> String {
        match self.fields.get("name").and_then(|layers| layers.last()) {
            _ if !self.is_hook() => self.id.to_string(),
            Some((Value::String(name), _)) => slug(&name.to_string_lossy()),
            _ => slug(&format!("{} {}", self.what, self.id)),
        }
    }

    pub fn fault(&self, complaint: impl Into<Complaint>) -> Fault {
        self.origin.fault(complaint.into().after(self.title() + ": "))
    }

    pub fn fault_at(&self, key: &str, complaint: impl Into<Complaint>) -> Fault {
        let origin = self.fields.get(key).and_then(|layers| layers.last()).map_or(&self.origin, |(_, origin)| origin);
        origin.of_key(key).fault(complaint.into().after(self.title() + ": "))
    }

    pub fn get(&self, key: &'static str) -> Option<&Value> {
        self.asked.borrow_mut().push(key);
        self.fields.get(key)?.last().map(|(value, _)| value)
    }

    fn typed<T>(
        &self,
        key: &'static str,
        wanted: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>, Fault> {
        let wrong = |value| self.fault_at(key, format!("`{key}` must be {wanted}, not {}", describe(value)));
        self.get(key).map(|value| read(value).ok_or_else(|| wrong(value))).transpose()
    }

    pub fn function(&self, key: &'static str) -> Result<Option<Function>, Fault> {
        self.typed(key, "a function", |value| value.as_function().cloned())
    }

    pub fn callee(&self, lua: &Lua, key: &'static str) -> Result<Option<Callee>, Fault> {
        self.function(key)?.map(|function| Callee::new(lua, function)).transpose().map_err(lua_fault)
    }

    /// The key `hint`, where a constant stands for a function that returns it.
    pub fn hint(&self, lua: &Lua) -> Result<Option<Callee>, Fault> {
        let hint = self.typed("hint", "a function, a number or `false`", |value| match value.clone() {
            Value::Function(function) => Some(function),
            fixed @ (Value::Integer(_) | Value::Number(_) | Value::Boolean(false)) => {
                lua.create_function(move |_, ()| Ok(fixed.clone())).ok()
            }
            _ => None,
        })?;
        hint.map(|function| Callee::new(lua, function)).transpose().map_err(lua_fault)
    }

    pub fn text(&self, key: &'static str) -> Result<Option<String>, Fault> {
        let short = |value: &Value| {
            Some(value.as_string().filter(|text| text.as_bytes().len() <= LONGEST_TEXT)?.to_string_lossy())
        };
        if self.get(key).is_some_and(|value| value.is_string() && short(value).is_none()) {
            return Err(self.fault_at(key, format!("`{key}` may be at most {LONGEST_TEXT} bytes long")));
        }
        self.typed(key, "a string", short)
    }

    pub fn integer(&self, key: &'static str) -> Result<Option<i64>, Fault> {
        self.typed(key, "a whole number", Value::as_integer)
    }

    pub fn flag(&self, key: &'static str) -> Result<bool, Fault> {
        Ok(self.typed(key, "true or false", Value::as_boolean)?.unwrap_or(false))
    }

    pub fn list(&self, key: &'static str) -> Result<Vec<Value>, Fault> {
        Ok(self.typed(key, "a list", |value| sequence(value.as_table()?).ok())?.unwrap_or_default())
    }

    pub fn names(&self, key: &'static str) -> Result<Vec<Name>, Fault> {
        let name = |value: &Value| Some(Name::new(&value.as_string()?.to_string_lossy()));
        let names = |value: &Value| sequence(value.as_table()?).ok()?.iter().map(name).collect();
        Ok(self.typed(key, "a list of strings", names)?.unwrap_or_default())
    }

    /// The entries of a table that each pack adds to, such as `fields`.
    pub fn merged(&self, key: &'static str) -> Result<Vec<(Name, Value, Origin)>, Fault> {
        self.get(key);
        let mut all = Vec::new();
        for (layer, origin) in self.fields.get(key).into_iter().flatten() {
            let wrong =
                || origin.of_key(key).fault(format!("{}: `{key}` must be a table of named entries", self.title()));
            let mut own = Vec::new();
            for (name, value) in layer.as_table().and_then(|table| entries(table).ok()).ok_or_else(wrong)? {
                let name = Name::new(&name.as_string().ok_or_else(wrong)?.to_string_lossy());
                own.push((name, value, origin.clone()));
            }
            own.sort_by(|a, b| a.0.cmp(&b.0));
            all.extend(own);
        }
        Ok(all)
    }

    /// The keys that no reader has asked for.
    pub fn other_keys(&self) -> Vec<&str> {
        let asked = self.asked.borrow();
        self.fields.keys().map(String::as_str).filter(|key| !asked.contains(key)).collect()
    }

    pub fn unknown_key<'a>(&self, key: &str, also: impl IntoIterator<Item = &'a Name>) -> Fault {
        let asked = self.asked.borrow();
        let known = asked.iter().copied().chain(also.into_iter().map(Name::as_str));
        self.fault_at(
            key,
            Complaint::lacks(key, format!("unknown field `{key}`{}", suggest_or_list(key, known, "it takes"))),
        )
    }

    /// Complains of a key that no reader has asked for.
    pub fn finish(&self) -> Result<(), Fault> {
        self.text("doc")?;
        self.get("stand_in");
        self.other_keys().first().map_or(Ok(()), |key| Err(self.unknown_key(key, [])))
    }

    pub fn no_items(&self) -> Result<(), Fault> {
        self.items.first().map_or(Ok(()), |item| Err(item.fault(format!("this cannot be inside {}", self.title()))))
    }
}
