//! Turning declarations into a [`Book`], and gathering every fault on the way.

use std::cell::RefCell;

use mlua::{Lua, Table, Value};
use rustc_hash::FxHashMap;

use super::{Book, Check, Measure, PROPERTIES, Ruleset, Spec, Type, spec};
use crate::error::{Fault, suggest};
use crate::library::Bundle;
use crate::name::Name;
use crate::script::convert::describe;
use crate::script::files::Files;

pub(super) struct Builder<'a> {
    pub lua: &'a Lua,
    /// What `lua/kernel.lua` exports to Rust.
    pub kernel: &'a Table,
    pub specs: &'a [Spec],
    pub book: Book,
    pub kind_names: Vec<Name>,
    /// Kinds whose hooks run first, in order.
    pub owners: Vec<Name>,
    pub defs_by_sort: FxHashMap<Name, Vec<usize>>,
    pub hooks_by_key: FxHashMap<Name, usize>,
    faults: RefCell<Vec<Fault>>,
    /// The ids of declarations that have faults, and so may be missing from the book.
    failed: Vec<Name>,
}

/// An error from Lua while building can only be a lack of memory.
pub(super) fn lua_fault(error: mlua::Error) -> Fault {
    Fault::new(format!("the rules could not be loaded: {error}"))
}

/// The book is whole only if there are no faults.
pub(crate) fn build(
    lua: &Lua,
    kernel: &Table,
    records: &[Table],
    files: &Files,
    bundle: &Bundle,
) -> (Book, Vec<Fault>) {
    let mut faults = Vec::new();
    let (specs, conflicts) = spec::read_all(records, files, &mut faults);
    let kind_names = specs.iter().filter(|spec| spec.what == "kind").map(|spec| spec.id).collect();
    let (book, owners, defs_by_sort, hooks_by_key, failed) = Default::default();
    let mut builder = Builder {
        lua,
        kernel,
        specs: &specs,
        book,
        kind_names,
        owners,
        defs_by_sort,
        hooks_by_key,
        faults: faults.into(),
        failed,
    };
    builder.run(bundle);
    let (mut book, mut faults) = (builder.book, builder.faults.into_inner());
    faults.retain(|fault| !builder.failed.iter().any(|id| fault.message.contains(&format!("is called `{id}`"))));
    (book.specs, book.conflicts) = (specs, conflicts);
    (book, faults)
}

impl<'a> Builder<'a> {
    /// Each pass goes on past faults, unless what the later ones lean on is missing.
    fn run(&mut self, bundle: &Bundle) {
        self.each("kind", |builder, spec| builder.kind(spec, 0));
        self.each("die", Builder::die);
        self.each("option", Builder::option);
        if self.book.kinds.len() < self.kind_names.len() {
            return;
        }
        for spec in self.specs.iter().filter(|spec| spec.is_content()) {
            self.attempt(|builder| builder.def(spec, 0));
        }
        self.each("event", Builder::event);
        self.each("value", Builder::value);
        self.each("phase", Builder::phase);
        self.each("step", Builder::step);
        self.each("measure", |builder, spec| {
            builder.book.measures.push(Measure { id: spec.id, value: spec.function("value")? });
            spec.finish().and(spec.no_items())
        });
        self.each("check", |builder, spec| {
            let run = spec.function("run")?.ok_or_else(|| spec.fault("`run` is missing"))?;
            builder.book.checks.push(Check { run, fatal: spec.flag("fatal")? });
            spec.finish().and(spec.no_items())
        });
        self.each("ruleset", Builder::ruleset);
        self.each("rule", |_, spec| spec.text("name").and(spec.text("option")).and(spec.finish()));
        self.check_fields();
        let names = &self.book.names;
        let own = [names.game, names.tile, names.cell, names.corner, names.door, names.border, names.link];
        if own.iter().any(|&id| self.book.find_def(id).is_none()) {
            return self.note(Fault::new("the kernel's own definitions cannot be removed"));
        }
        self.actions();
        self.hooks();
        for scenario in &bundle.scenarios {
            self.attempt(|builder| builder.plan(scenario));
        }
        self.attempt(|builder| builder.intern().map_err(lua_fault));
        for def in &self.book.defs {
            let duration = def.data(self.book.names.lasts).as_text().map(|text| self.book.duration(text));
            self.keep(duration.transpose().map_err(|why| def.origin.of_key("lasts").fault(why)));
        }
    }

    pub fn note(&self, fault: Fault) {
        self.faults.borrow_mut().push(fault);
    }

    /// The value, or else nothing, with the fault noted.
    pub fn keep<T>(&self, outcome: Result<T, Fault>) -> Option<T> {
        outcome.map_err(|fault| self.note(fault)).ok()
    }

    pub fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Fault>) -> bool {
        let outcome = work(self);
        self.keep(outcome).is_some()
    }

    fn each(&mut self, what: &str, work: impl Fn(&mut Self, &'a Spec) -> Result<(), Fault>) {
        for spec in self.specs.iter().filter(|spec| spec.what == what) {
            if !self.attempt(|builder| work(builder, spec)) {
                self.failed.push(spec.id);
            }
        }
    }

    pub fn spec(&self, what: &str, id: &str) -> Result<&'a Spec, String> {
        let known = || self.specs.iter().filter(|spec| spec.what == what);
        let found = known().find(|spec| spec.id.as_str() == id);
        found.ok_or_else(|| format!("no {what} is called `{id}`{}", suggest(id, known().map(|spec| spec.id))))
    }

    /// Says why a written value does not have a type. `square` tells which names are parts of a board.
    pub fn mismatch(&self, field: &str, ty: &Type, value: &Value, square: &dyn Fn(&str) -> bool) -> Option<String> {
        let names = |ty: &Type, value: &Value| match (ty, value.as_string().map(|text| text.to_string_lossy())) {
            (Type::Id(kind), Some(id)) => self.book.ids_of(*kind).any(|known| known.as_str() == id),
            (Type::Entity(_), Some(name)) => square(&name),
            _ => false,
        };
        (!ty.admits(value, &names)).then(|| format!("`{field}` {}", ty.complaint(&self.book, value, &names, describe)))
    }

    fn step(&mut self, spec: &Spec) -> Result<(), Fault> {
        let run = spec.function("run")?;
        spec.finish().and(spec.no_items())?;
        if self.book.phases.contains_key(&spec.id) {
            return Err(spec.fault("a phase has this name already"));
        }
        self.book.steps.insert(spec.id, run.ok_or_else(|| spec.fault("`run` is missing"))?);
        Ok(())
    }

    fn ruleset(&mut self, spec: &Spec) -> Result<(), Fault> {
        if let Some(first) = self.specs.iter().find(|other| other.what == "ruleset" && other.id != spec.id) {
            return Err(spec.fault(format!("a game has one rule set, but {} is loaded too", first.title())));
        }
        let seats = spec.text("seats")?.map(|kind| self.spec("kind", &kind).map_err(|why| spec.fault_at("seats", why)));
        let seats = seats.transpose()?.map(|kind| kind.id);
        let party = spec.names("party")?;
        if let Some(stranger) =
            party.iter().find(|&&id| !seats.zip(self.book.find_def(id)).is_some_and(|(s, def)| def.is(s)))
        {
            return Err(spec.fault_at("party", format!("`{stranger}` is not of the kind that `seats` names")));
        }
        self.owners = spec.names("owners")?;
        for owner in self.owners.iter().filter(|owner| owner.as_str() != "rule") {
            self.spec("kind", owner).map_err(|why| spec.fault_at("owners", why))?;
        }
        let size = |key| Ok::<_, Fault>(spec.integer(key)?.map_or(party.len(), |n| n.max(0) as usize));
        let party_sizes = (size("min_party")?, size("max_party")?);
        let look_ahead = spec.integer("look_ahead")?.unwrap_or(0).clamp(0, 100) as u32;
        self.book.ruleset = Ruleset { seats, party_sizes, party, status: spec.function("status")?, look_ahead };
        spec.finish().and(spec.no_items())
    }

    fn intern(&mut self) -> mlua::Result<()> {
        let book = &mut self.book;
        let declared = self.specs.iter().map(|spec| spec.id);
        let defs = book.defs.iter().flat_map(|def| def.slots.keys().copied().chain([def.id]));
        let event_fields = book.events.iter().flat_map(|event| event.fields.iter().map(|field| field.name));
        let actions = book.actions.iter().map(|action| action.id);
        let properties = PROPERTIES.iter().map(|(name, _)| Name::new(name));
        for name in declared.chain(defs).chain(event_fields).chain(actions).chain(properties).collect::<Vec<_>>() {
            let is_sort = book.is_sort(name);
            book.words.add(self.lua, name, is_sort)?;
        }
        Ok(())
    }
}
