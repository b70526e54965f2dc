//! Applying `extend`, `override` and `remove`.

use std::collections::BTreeMap;

use mlua::{Lua, Table};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Spec;
use super::reader::Reader;
use super::spec::Change;
use super::spreadsheets::Row;
use crate::fault::{Complaint, Fault, suggest};
use crate::lua::Host;
use crate::model::Name;

#[derive(Default)]
struct Merged {
    specs: Vec<Option<Spec>>,
    places: FxHashMap<(String, Name), usize>,
    conflicts: Vec<Fault>,
    /// Who removed each declaration, by its namespace and id, and each hook, by `definition/name`.
    removals: BTreeMap<(String, Name), Change>,
}

/// The declarations as all the packs have left them.
pub(super) struct Merging {
    pub specs: Vec<Spec>,
    /// Where one pack undoes the change of another that it does not know.
    pub conflicts: Vec<Fault>,
    /// What has been removed, each with the words that say by whom.
    pub removed: Vec<(Name, String)>,
}

const HOOKS: &str = "hook";

fn removal(by: &Change) -> String {
    format!("the pack `{}` {}s it, at {}", by.pack, by.mode, by.origin)
}

fn conflict(later: &Spec, earlier: &Change, what: &str) -> Fault {
    let (own, other) = (&later.pack, &earlier.pack);
    later.fault(format!(
        "the pack `{other}` also {what}, at {}; load only one of `{other}` and `{own}`, or have the later one list the other in `requires`",
        earlier.origin
    ))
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
    /// A row corrects what its pack knows of, and otherwise defines its id.
    fn apply_row(&mut self, lua: &Lua, row: Row) -> Result<(), Fault> {
        let reach = row.reach.clone();
        let first = self.places.get(&(String::new(), row.id().clone())).and_then(|&at| self.specs[at].as_ref());
        let corrected = first.filter(|first| reach.contains(&first.pack));
        let mode = if corrected.is_some() { "extend" } else { "define" };
        let spec = row.into_spec(lua, corrected)?;
        self.apply(mode, spec, &|pack| reach.contains(pack))
    }

    /// A change to something that has been removed is lost. That is a fault only where its pack could have known.
    fn too_late(
        &mut self,
        mode: &str,
        spec: &Spec,
        by: &Change,
        builds_on: &dyn Fn(&Name) -> bool,
    ) -> Result<(), Fault> {
        if builds_on(&by.pack) {
            return Err(spec.fault(format!("there is nothing left to {mode}: {}", removal(by))));
        }
        if mode != "remove" || by.mode != "remove" {
            self.conflicts.push(conflict(spec, by, &format!("{}s it", by.mode)));
        }
        Ok(())
    }

    /// Notes that the hooks of a declaration go with it.
    fn lose_items(&mut self, at: usize, change: &Change) {
        if let Some(owner) = &self.specs[at] {
            for item in &owner.items {
                let key = Name::new(&format!("{}/{}", owner.id, item.key_name()));
                self.removals.insert((HOOKS.into(), key), change.clone());
            }
        }
    }

    fn remove_item(&mut self, request: &Spec, builds_on: &dyn Fn(&Name) -> bool) -> Result<(), Fault> {
        let meant = |key: &str| *request.id == *key || request.id.ends_with(&format!("/{key}"));
        let mut keys = Vec::new();
        for owner in self.specs.iter_mut().flatten() {
            let own: Vec<String> = owner.items.iter().map(|item| format!("{}/{}", owner.id, item.key_name())).collect();
            if let Some(at) = own.iter().position(|key| meant(key)) {
                owner.items.remove(at);
                self.removals.insert((HOOKS.into(), Name::new(&own[at])), request.change("remove"));
                return Ok(());
            }
            keys.extend(own);
        }
        if let Some((_, by)) = self.removals.iter().find(|((space, key), _)| space == HOOKS && meant(key)) {
            return self.too_late("remove", request, &by.clone(), builds_on);
        }
        Err(request.fault(format!("there is no such hook to remove{}", suggest(&request.id, keys))))
    }

    /// Gives a hook, which is named as `remove.hook` names it, a `hint` from another file.
    fn extend_hook(&mut self, request: Spec, builds_on: &dyn Fn(&Name) -> bool) -> Result<(), Fault> {
        let meant = |key: &str| *request.id == *key || request.id.ends_with(&format!("/{key}"));
        if let Some(other) = request.fields.keys().find(|key| *key != "hint") {
            return Err(
                request.fault_at(other, "this can set only `hint`; for more, remove the hook and write another")
            );
        }
        let mut keys = Vec::new();
        for Spec { id, items, .. } in self.specs.iter_mut().flatten() {
            for item in items.iter_mut().filter(|item| item.is_hook()) {
                let key = format!("{id}/{}", item.key_name());
                if meant(&key) {
                    request
                        .fields
                        .into_iter()
                        .for_each(|(key, layers)| item.fields.entry(key).or_default().extend(layers));
                    return request
                        .items
                        .first()
                        .map_or(Ok(()), |item| Err(item.fault("this cannot be inside a hook")));
                }
                keys.push(key);
            }
        }
        if let Some((_, by)) = self.removals.iter().find(|((space, key), _)| space == HOOKS && meant(key)) {
            return self.too_late("extend", &request, &by.clone(), builds_on);
        }
        Err(request.fault(format!("there is no such hook to extend{}", suggest(&request.id, keys))))
    }

    fn apply(&mut self, mode: &str, mut spec: Spec, builds_on: &dyn Fn(&Name) -> bool) -> Result<(), Fault> {
        if spec.is_hook() {
            return Err(spec.fault("a hook belongs inside a definition, or inside rule \"its-name\" { ... }"));
        }
        if mode != "define" && spec.scope.is_some() {
            let message = format!("`{mode}` here would reach the other scenarios of the campaign; use a hook instead");
            return Err(spec.fault(message));
        }
        if mode == "remove" && spec.what == "hook" {
            return self.remove_item(&spec, builds_on);
        }
        if mode == "extend" && spec.what == "hook" {
            return self.extend_hook(spec, builds_on);
        }
        let change = spec.change(mode);
        let owners = self.specs.iter_mut().flatten().take_while(|_| mode == "extend" && spec.what == "action");
        if let Some(owned) =
            owners.flat_map(|owner| &mut owner.items).find(|item| (&item.what, &item.id) == (&spec.what, &spec.id))
        {
            for earlier in owned.history.iter().filter(|earlier| !builds_on(&earlier.pack)) {
                self.conflicts.extend(undone(earlier, &change).map(|what| conflict(&spec, earlier, &what)));
            }
            owned.history.push(change);
            spec.fields.into_iter().for_each(|(key, layers)| owned.fields.entry(key).or_default().extend(layers));
            return Ok(());
        }
        let key = (spec.namespace(), spec.id.clone());
        let place = self.places.get(&key).copied();
        spec.history =
            place.and_then(|at| self.specs[at].as_ref()).map_or_else(Vec::new, |first| first.history.clone());
        for earlier in spec.history.iter().filter(|earlier| mode != "define" && !builds_on(&earlier.pack)) {
            self.conflicts.extend(undone(earlier, &change).map(|what| conflict(&spec, earlier, &what)));
        }
        if let Some(at) = place.filter(|_| mode == "remove" || mode == "override") {
            let is_its_hook =
                |(space, hook): &(String, Name)| space == HOOKS && hook.starts_with(&format!("{}/", spec.id));
            let others = self.removals.iter().filter(|(hook, by)| is_its_hook(hook) && !builds_on(&by.pack));
            let revived = others.filter(|(_, by)| mode == "override" && by.mode == "remove");
            self.conflicts.extend(revived.map(|(_, by)| conflict(&spec, by, "removes one of its hooks")));
            self.lose_items(at, &change);
        }
        spec.history.push(change.clone());
        match (mode, place.and_then(|at| Some((at, self.specs[at].as_mut()?)))) {
            ("define", None) => {
                self.removals.remove(&key);
                self.places.insert(key, self.specs.len());
                self.specs.push(Some(spec));
            }
            ("define", Some((_, first))) => {
                let cure = format!("to change it, write `extend.{0}` or `override.{0}`", first.what);
                let packs = format!(", so the packs `{}` and `{}` clash", first.pack, spec.pack);
                let packs = if builds_on(&first.pack) { "" } else { &packs };
                return Err(spec.fault(format!("this id is already defined at {}{packs}; {cure}", first.origin)));
            }
            (_, None) if self.removals.contains_key(&key) => {
                return self.too_late(mode, &spec, &self.removals[&key].clone(), builds_on);
            }
            (_, None) => {
                let known = self.specs.iter().flatten().filter(|known| known.what == spec.what).map(|known| &known.id);
                let text = format!("there is no such {} to {mode}{}", spec.what, suggest(&spec.id, known));
                return Err(spec.fault(Complaint::lacks(&spec.id, text)));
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
            (_, Some((at, _))) => {
                self.specs[at] = None;
                self.removals.insert(key, change);
            }
        }
        Ok(())
    }
}

/// Reads what the declarators collected. Within a pack, definitions come first, then the rows of its sheets, then
/// changes, so the names of its files do not matter.
pub(super) fn read_all(
    host: &Host,
    records: &[Table],
    rows: Vec<Row>,
    aliases: &[(String, String)],
    faults: &mut Vec<Fault>,
) -> Merging {
    let files = &*host.files;
    let reader =
        Reader { files, aliases, declared: records.iter().map(|record| record.to_pointer() as usize).collect() };
    let nested: FxHashSet<usize> =
        records.iter().flat_map(|r| reader.nested(r)).map(|item| item.to_pointer() as usize).collect();
    let mut top: Vec<&Table> =
        records.iter().filter(|record| !nested.contains(&(record.to_pointer() as usize))).collect();
    let order = |record: &Table| {
        (files.get(record.raw_get("file").unwrap_or_default()).group, Reader::mode(record) != "define")
    };
    top.sort_by_cached_key(|record| order(record));
    let (mut merged, mut rows) = (Merged::default(), rows.into_iter().peekable());
    for record in top {
        while let Some(row) = rows.next_if(|row| (row.group, false) < order(record)) {
            faults.extend(merged.apply_row(&host.lua, row).err());
        }
        let builds_on = |pack: &Name| files.get(record.raw_get("file").unwrap_or_default()).reach.contains(pack);
        let applied = reader.read(record, 0).and_then(|spec| merged.apply(&Reader::mode(record), spec, &builds_on));
        faults.extend(applied.err());
    }
    faults.extend(rows.filter_map(|row| merged.apply_row(&host.lua, row).err()));
    let removed = merged.removals.iter().map(|((_, id), by)| (id.clone(), removal(by))).collect();
    Merging { specs: merged.specs.into_iter().flatten().collect(), conflicts: merged.conflicts, removed }
}
