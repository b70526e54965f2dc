//! Declarations as the scripts wrote them, with `extend`, `override` and `remove` applied.

use std::cell::RefCell;
use std::collections::BTreeMap;

use mlua::{Function, Table, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{Fault, suggest, suggest_or_list};
use crate::name::Name;
use crate::script::convert::{describe, entries, sequence};
use crate::script::files::Files;
use crate::source::Origin;

/// What the kernel declares. Any other declaration is of a kind, and all those share one set of ids.
const FORMS: [&str; 12] =
    ["check", "measure", "kind", "event", "value", "die", "action", "phase", "step", "rule", "option", "ruleset"];
const LONGEST_TEXT: usize = 4000;
const HOOKS: [&str; 5] = ["before", "instead", "after", "forbid", "modify"];

/// One declaration that made or changed something.
#[derive(Clone)]
pub(crate) struct Change {
    /// `define`, `extend` or `override`.
    pub mode: String,
    pub pack: Name,
    pub origin: Origin,
    /// What an `extend` replaces.
    keys: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct Spec {
    pub what: String,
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
    asked: RefCell<Vec<&'static str>>,
}

/// A name in the form that keys use: `Cool Under Fire` becomes `cool-under-fire`.
pub(crate) fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect::<Vec<_>>().join("-")
}

impl Spec {
    pub fn is_hook(&self) -> bool {
        HOOKS.contains(&self.what.as_str())
    }

    pub fn is_content(&self) -> bool {
        !FORMS.contains(&self.what.as_str())
    }

    pub fn is_stand_in(&self) -> bool {
        self.get("stand_in").is_some_and(|mark| mark.as_boolean() != Some(false))
    }

    fn namespace(&self) -> String {
        if self.is_content() { String::new() } else { self.what.clone() }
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

    pub fn fault(&self, message: impl std::fmt::Display) -> Fault {
        self.origin.fault(format!("{}: {message}", self.title()))
    }

    pub fn fault_at(&self, key: &str, message: impl std::fmt::Display) -> Fault {
        let origin = self.fields.get(key).and_then(|layers| layers.last()).map_or(&self.origin, |(_, origin)| origin);
        origin.of_key(key).fault(format!("{}: {message}", self.title()))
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

    /// The key `hint`, where a constant stands for a function that returns it.
    pub fn hint(&self, lua: &mlua::Lua) -> Result<Option<Function>, Fault> {
        self.typed("hint", "a function, a number or `false`", |value| match value.clone() {
            Value::Function(function) => Some(function),
            fixed @ (Value::Integer(_) | Value::Number(_) | Value::Boolean(false)) => {
                lua.create_function(move |_, ()| Ok(fixed.clone())).ok()
            }
            _ => None,
        })
    }

    pub fn text(&self, key: &'static str) -> Result<Option<String>, Fault> {
        let short = |value: &Value| {
            Some(value.as_string().filter(|text| text.as_bytes().len() <= LONGEST_TEXT)?.to_string_lossy())
        };
        self.typed(key, if self.get(key).is_some_and(Value::is_string) { "shorter" } else { "a string" }, short)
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
            own.sort_by_key(|(name, ..)| *name);
            all.extend(own);
        }
        Ok(all)
    }

    /// The keys that no reader has asked for.
    pub fn other_keys(&self) -> Vec<&str> {
        let asked = self.asked.borrow();
        self.fields.keys().map(String::as_str).filter(|key| !asked.contains(key)).collect()
    }

    pub fn unknown_key(&self, key: &str, also: impl IntoIterator<Item = Name>) -> Fault {
        let asked = self.asked.borrow();
        let known = asked.iter().copied().chain(also.into_iter().map(Name::as_str));
        self.fault_at(key, format!("unknown field `{key}`{}", suggest_or_list(key, known, "it takes")))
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

struct Reader<'a> {
    files: &'a Files,
    /// The address of every table that a declarator made.
    declared: FxHashSet<usize>,
}

impl Reader<'_> {
    fn mode(record: &Table) -> String {
        record.raw_get("mode").unwrap_or_default()
    }

    fn nested(&self, record: &Table) -> Vec<Value> {
        let Ok(body) = record.raw_get::<Table>("body") else { return Vec::new() };
        body.sequence_values().map_while(Result::ok).collect()
    }

    fn read(&self, record: &Table, depth: usize) -> Result<Spec, Fault> {
        let file = self.files.get(record.raw_get("file").unwrap_or_default());
        let origin = Origin { source: file.source.clone(), line: record.raw_get("line").unwrap_or(1) };
        let mut spec = Spec {
            what: record.raw_get("what").unwrap_or_default(),
            id: Name::new(&record.raw_get::<String>("id").unwrap_or_default()),
            origin: origin.clone(),
            pack: file.pack,
            scope: file.scope,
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

#[derive(Default)]
struct Merged {
    specs: Vec<Option<Spec>>,
    places: FxHashMap<(String, Name), usize>,
    conflicts: Vec<Fault>,
}

/// What a change undoes of an earlier one, if anything.
fn undone(earlier: &Change, later: &Change) -> Option<String> {
    match (&*earlier.mode, &*later.mode) {
        ("define", _) => None,
        ("extend", "extend") => {
            later.keys.iter().find(|key| earlier.keys.contains(key)).map(|key| format!("sets `{key}`"))
        }
        ("override", "extend") => None,
        (mode, _) => Some(format!("{mode}s it")),
    }
}

impl Merged {
    fn remove_item(&mut self, request: &Spec) -> Result<(), Fault> {
        let mut keys = Vec::new();
        for owner in self.specs.iter_mut().flatten() {
            let own: Vec<String> = owner.items.iter().map(|item| format!("{}/{}", owner.id, item.key_name())).collect();
            let meant = |key: &String| *request.id == *key || request.id.ends_with(&format!("/{key}"));
            if let Some(at) = own.iter().position(meant) {
                owner.items.remove(at);
                return Ok(());
            }
            keys.extend(own);
        }
        Err(request.fault(format!("there is no such hook to remove{}", suggest(&request.id, keys))))
    }

    fn apply(&mut self, mode: &str, mut spec: Spec, builds_on: &dyn Fn(Name) -> bool) -> Result<(), Fault> {
        if spec.is_hook() {
            return Err(spec.fault("a hook belongs inside a definition, or inside rule \"its-name\" { ... }"));
        }
        if mode != "define" && spec.scope.is_some() {
            let message = format!("`{mode}` here would reach the other scenarios of the campaign; use a hook instead");
            return Err(spec.fault(message));
        }
        if mode == "remove" && spec.what == "hook" {
            return self.remove_item(&spec);
        }
        let owners = self.specs.iter_mut().flatten().take_while(|_| mode == "extend" && spec.what == "action");
        if let Some(owned) =
            owners.flat_map(|owner| &mut owner.items).find(|item| (&item.what, item.id) == (&spec.what, spec.id))
        {
            spec.fields.into_iter().for_each(|(key, layers)| owned.fields.entry(key).or_default().extend(layers));
            return Ok(());
        }
        let key = (spec.namespace(), spec.id);
        let place = self.places.get(&key).copied();
        let mut keys = Vec::new();
        for (key, (value, _)) in spec.fields.iter().filter_map(|(key, layers)| Some((key, layers.last()?))) {
            let inner = value.as_table().filter(|_| ["fields", "defaults", "methods"].contains(&key.as_str()));
            match inner.and_then(|table| entries(table).ok()) {
                Some(inner) => keys.extend(inner.iter().filter_map(|(name, _)| name.to_string().ok())),
                None => keys.push(key.clone()),
            }
        }
        let change = Change { mode: mode.into(), pack: spec.pack, origin: spec.origin.clone(), keys };
        spec.history =
            place.and_then(|at| self.specs[at].as_ref()).map_or_else(Vec::new, |first| first.history.clone());
        for earlier in spec.history.iter().filter(|earlier| mode != "define" && !builds_on(earlier.pack)) {
            let (other, cure) =
                (earlier.pack, "load only one of them, or have the later one list the other in `requires`");
            let conflict = |what| spec.fault(format!("the pack `{other}` also {what}, at {}; {cure}", earlier.origin));
            self.conflicts.extend(undone(earlier, &change).map(conflict));
        }
        spec.history.push(change);
        match (mode, place.and_then(|at| Some((at, self.specs[at].as_mut()?)))) {
            ("define", None) => {
                self.places.insert(key, self.specs.len());
                self.specs.push(Some(spec));
            }
            ("define", Some((_, first))) => {
                let cure = format!("to change it, write `extend.{0}` or `override.{0}`", first.what);
                return Err(spec.fault(format!("this id is already defined at {}; {cure}", first.origin)));
            }
            (_, None) => {
                let known = self.specs.iter().flatten().filter(|known| known.what == spec.what).map(|known| known.id);
                return Err(spec.fault(format!(
                    "there is no such {} to {mode}{}",
                    spec.what,
                    suggest(&spec.id, known)
                )));
            }
            (_, Some((_, first))) if first.what != spec.what => {
                return Err(spec.fault(format!("this id is defined as {} at {}", first.title(), first.origin)));
            }
            ("extend", Some((_, first))) => {
                spec.fields.into_iter().for_each(|(key, layers)| first.fields.entry(key).or_default().extend(layers));
                first.items.extend(spec.items);
                first.history = spec.history;
            }
            ("override", Some((_, first))) => *first = Spec { add_on: first.add_on, ..spec },
            (_, Some((at, _))) => self.specs[at] = None,
        }
        Ok(())
    }
}

/// Reads what the declarators collected. Within a pack, definitions come before changes, so the
/// names of its files do not matter. Also returns where one pack undoes the change of another that it does not know.
pub(super) fn read_all(records: &[Table], files: &Files, faults: &mut Vec<Fault>) -> (Vec<Spec>, Vec<Fault>) {
    let reader = Reader { files, declared: records.iter().map(|record| record.to_pointer() as usize).collect() };
    let nested: FxHashSet<usize> =
        records.iter().flat_map(|r| reader.nested(r)).map(|item| item.to_pointer() as usize).collect();
    let mut top: Vec<&Table> =
        records.iter().filter(|record| !nested.contains(&(record.to_pointer() as usize))).collect();
    top.sort_by_cached_key(|record| {
        (files.get(record.raw_get("file").unwrap_or_default()).group, Reader::mode(record) != "define")
    });
    let mut merged = Merged::default();
    for record in top {
        let builds_on = |pack: Name| files.get(record.raw_get("file").unwrap_or_default()).reach.contains(&pack);
        let applied = reader.read(record, 0).and_then(|spec| merged.apply(&Reader::mode(record), spec, &builds_on));
        faults.extend(applied.err());
    }
    (merged.specs.into_iter().flatten().collect(), merged.conflicts)
}
