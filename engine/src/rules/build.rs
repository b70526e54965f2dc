//! Turning declarations into a [`Book`], and gathering every fault on the way.

use std::cell::RefCell;

use mlua::{Lua, Table, Value};
use rustc_hash::FxHashMap;

use super::aliases::Aliases;
use super::book::Names;
use super::load::lua_fault;
use super::merge::Merging;
use super::spreadsheets::Row;
use super::{Book, Check, Measure, PROPERTIES, Panel, Ruleset, Spec, Type, merge};
use crate::fault::{Complaint, Fault, Nature};
use crate::lua::{Host, Raw};
use crate::model::Name;
use crate::packs::{Bundle, Renames};

pub(super) struct Builder<'a> {
    pub host: &'a Host,
    pub lua: &'a Lua,
    /// What the kernel's Lua half exports.
    pub half: &'a Table,
    pub bundle: &'a Bundle,
    pub aliases: &'a Aliases,
    pub specs: &'a [Spec],
    pub book: Book,
    pub kind_names: Vec<Name>,
    /// Kinds whose hooks run first, in order.
    pub owners: Vec<Name>,
    pub defs_by_sort: FxHashMap<Name, Vec<usize>>,
    pub hooks_by_key: FxHashMap<Name, usize>,
    faults: RefCell<Vec<Fault>>,
    /// The ids of declarations that may be missing from the book, each with its fault.
    failed: Vec<(Name, Fault)>,
}

/// The rows of the packs' sheets, and their faults. Their cells are read by the types that the scripts alone declare.
fn read_spreadsheets(
    host: &Host,
    half: &Table,
    records: &[Table],
    bundle: &Bundle,
    aliases: &Aliases,
) -> (Vec<Row>, Vec<Fault>) {
    if bundle.packs().all(|pack| pack.spreadsheets.is_empty()) {
        return Default::default();
    }
    let specs = merge::read_all(host, records, Vec::new(), &aliases.of_kernel(), &mut Vec::new()).specs;
    let mut builder = Builder::new(host, half, bundle, aliases, &specs);
    builder.each("kind", |builder, spec| builder.kind(spec, 0));
    builder.faults.take();
    (builder.spreadsheet_rows(), builder.faults.take())
}

/// The book is whole only if there are no faults.
pub(super) fn build(
    host: &Host,
    half: &Table,
    records: &[Table],
    bundle: &Bundle,
    aliases: &Aliases,
) -> (Book, Vec<Fault>) {
    let ((rows, of_sheets), mut faults) = (read_spreadsheets(host, half, records, bundle, aliases), Vec::new());
    let Merging { specs, conflicts, removed } = merge::read_all(host, records, rows, &aliases.of_kernel(), &mut faults);
    let mut builder = Builder::new(host, half, bundle, aliases, &specs);
    (builder.book.conflicts, builder.book.removed, builder.faults) = (conflicts, removed, faults.into());
    builder.run();
    let (mut book, mut faults) = (builder.book, builder.faults.into_inner());
    let follows = |fault: &Fault| match &fault.nature {
        Nature::Lacks(name) => builder.failed.iter().any(|(id, _)| id == name.as_str()),
        _ => false,
    };
    faults.retain(|fault| !follows(fault) || builder.failed.iter().any(|(_, own)| own == fault));
    for fault in &mut faults {
        let removal = if let Nature::Lacks(name) = &fault.nature { book.removal_of(name) } else { None };
        let removal = removal.filter(|words| !fault.message.contains(words));
        fault.message.extend(removal);
    }
    // What a faulty sheet leaves out is then missed, in its own rows and elsewhere.
    let is_lack = |fault: &Fault| matches!(fault.nature, Nature::Lacks(_));
    faults.retain(|fault| !of_sheets.iter().any(|own| own.file == fault.file || is_lack(fault)));
    book.specs = specs;
    (book, [of_sheets, faults].concat())
}

impl<'a> Builder<'a> {
    fn new(
        host: &'a Host,
        half: &'a Table,
        bundle: &'a Bundle,
        aliases: &'a Aliases,
        specs: &'a [Spec],
    ) -> Builder<'a> {
        let book = Book {
            names: Names::new(&aliases.of_kernel()),
            interface: bundle.oldest_interface(),
            clashes: aliases.notices(bundle),
            renames: Renames::joined(bundle.packs().map(|pack| &pack.renames)),
            ..Book::default()
        };
        Builder {
            host,
            lua: &host.lua,
            half,
            bundle,
            aliases,
            specs,
            book,
            kind_names: specs.iter().filter(|spec| spec.what == "kind").map(|spec| spec.id.clone()).collect(),
            owners: Vec::new(),
            defs_by_sort: FxHashMap::default(),
            hooks_by_key: FxHashMap::default(),
            faults: RefCell::default(),
            failed: Vec::new(),
        }
    }

    /// Each pass goes on past faults, unless what the later ones lean on is missing.
    fn run(&mut self) {
        self.each("kind", |builder, spec| builder.kind(spec, 0));
        self.each("die", Builder::die);
        self.each("option", Builder::option);
        if self.book.kinds.len() < self.kind_names.len() {
            return;
        }
        for spec in self.specs.iter().filter(|spec| spec.is_content) {
            self.attempt(|builder| builder.def(spec, 0));
        }
        self.each("event", Builder::event);
        self.each("value", Builder::value);
        self.each("phase", Builder::phase);
        self.each("step", Builder::step);
        self.each("measure", |builder, spec| {
            builder.book.measures.push(Measure { id: spec.id.clone(), value: spec.function("value")? });
            spec.finish().and(spec.no_items())
        });
        self.each("check", |builder, spec| {
            let run = spec.function("run")?.ok_or_else(|| spec.fault("`run` is missing"))?;
            builder.book.checks.push(Check { run, fatal: spec.flag("fatal")? });
            spec.finish().and(spec.no_items())
        });
        self.each("panel", Builder::panel);
        self.each("hook_stage", Builder::stage);
        self.each("ruleset", Builder::ruleset);
        self.each("rule", |_, spec| spec.text("name").and(spec.text("option")).and(spec.finish()));
        self.check_fields();
        let names = &self.book.names;
        let own = [&names.game, &names.tile, &names.cell, &names.corner, &names.door, &names.border, &names.link];
        if own.iter().any(|&id| self.book.find_def(id).is_none()) {
            return self.note(Fault::new("the kernel's own definitions cannot be removed"));
        }
        self.actions();
        self.hooks();
        self.board_fields();
        self.read_stock();
        for scenario in &self.bundle.scenarios {
            self.attempt(|builder| builder.plan(scenario));
        }
        self.check_seers();
        self.attempt(|builder| builder.intern().map_err(lua_fault));
        for def in &self.book.defs {
            let duration = def.data(&self.book.names.lasts).as_text().map(|text| self.book.duration(text));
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

    /// Does some work whose faults are not yet the book's.
    pub fn apart<T>(&self, work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Vec<Fault>> {
        let earlier = self.faults.take();
        let outcome = self.keep(work());
        let own = self.faults.replace(earlier);
        outcome.filter(|_| own.is_empty()).ok_or(own)
    }

    pub fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Fault>) {
        let outcome = work(self);
        self.keep(outcome);
    }

    fn each(&mut self, form: &str, work: impl Fn(&mut Self, &'a Spec) -> Result<(), Fault>) {
        for spec in self.specs.iter().filter(|spec| !spec.is_content && spec.what == form) {
            if let Err(fault) = work(self, spec) {
                self.failed.push((spec.id.clone(), fault.clone()));
                self.note(fault);
            }
        }
    }

    pub fn spec(&self, what: &str, id: &str) -> Result<&'a Spec, Complaint> {
        let known = || self.specs.iter().filter(|spec| spec.what == what);
        let found = known().find(|spec| spec.id == id);
        found.ok_or_else(|| Complaint::unknown(what, id, known().map(|spec| &spec.id)))
    }

    /// Says why a written value does not have a type. `square` tells which names are parts of a board.
    pub fn mismatch(&self, field: &str, ty: &Type, value: &Value, square: &dyn Fn(&str) -> bool) -> Option<Complaint> {
        let names = |ty: &Type, value: Raw| match (ty, value.bytes(|text| String::from_utf8_lossy(text).into_owned())) {
            (Type::Id(kind), Some(id)) => self.book.is_id_of(&Name::new(&id), kind),
            (Type::Entity(_), Some(name)) => square(&name),
            _ => false,
        };
        let wrong = self.host.look_at(value, |value| ty.mismatch(&self.book, value, &names, &|_| None));
        let wrong = wrong.unwrap_or_else(|error| Some(format!("cannot be read: {error}").into()));
        wrong.map(|why| why.after(format!("`{field}` ")))
    }

    /// Whether a pack that loads after a panel's has changed the status, and so may say more than the panel does.
    fn has_later_status(&self, panel: &Spec) -> bool {
        let place = |name: &Name| self.bundle.packs().position(|pack| pack.name() == name.as_str());
        let changes = self.specs.iter().filter(|spec| spec.what == "ruleset").flat_map(|spec| &spec.history);
        let mut of_status =
            changes.filter(|change| change.mode != "extend" || change.keys.iter().any(|key| key == "status"));
        of_status.any(|change| place(&change.pack).is_none_or(|own| Some(own) > place(&panel.pack)))
    }

    fn panel(&mut self, spec: &Spec) -> Result<(), Fault> {
        let (name, rows) = (spec.text("name")?.unwrap_or_else(|| spec.id.to_string()), spec.function("rows")?);
        let each = spec.function("each")?;
        let replaces_status = spec.flag("replaces_status")? && !self.has_later_status(spec);
        let is_for_set_up = spec.flag("for_set_up")?;
        spec.finish().and(spec.no_items())?;
        let rows = rows.ok_or_else(|| spec.fault("`rows` is missing; add `rows = function() return { ... } end`"))?;
        let (id, origin, scope) = (spec.id.clone(), spec.origin.clone(), spec.scope.clone());
        self.book.panels.push(Panel { id, name, origin, each, rows, replaces_status, is_for_set_up, scope });
        Ok(())
    }

    fn step(&mut self, spec: &Spec) -> Result<(), Fault> {
        let run = spec.callee(self.lua, "run")?;
        spec.finish().and(spec.no_items())?;
        if self.book.phases.contains_key(&spec.id) {
            return Err(spec.fault("a phase has this name already"));
        }
        let run = run.ok_or_else(|| spec.fault("`run` is missing"))?;
        self.book.steps.get_or_insert_with(&spec.id, || (run, spec.origin.clone()));
        Ok(())
    }

    fn ruleset(&mut self, spec: &Spec) -> Result<(), Fault> {
        if let Some(first) = self.specs.iter().find(|other| other.what == "ruleset" && other.id != spec.id) {
            return Err(spec.fault(format!("a game has one rule set, but {} is loaded too", first.title())));
        }
        let seats = spec.text("seats")?.map(|kind| self.spec("kind", &kind).map_err(|why| spec.fault_at("seats", why)));
        let seats = seats.transpose()?.map(|kind| kind.id.clone());
        let party = spec.names("party")?;
        if let Some(stranger) =
            party.iter().find(|id| !seats.as_ref().zip(self.book.find_def(id)).is_some_and(|(s, def)| def.is(s)))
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
        let (status, orders_hooks) = (spec.function("status")?, spec.callee(self.lua, "orders_hooks")?);
        self.book.ruleset = Ruleset { seats, party_sizes, party, status, look_ahead, orders_hooks };
        spec.finish().and(spec.no_items())
    }

    fn intern(&mut self) -> mlua::Result<()> {
        let book = &mut self.book;
        let declared = self.specs.iter().map(|spec| &spec.id);
        let defs = book.defs.iter().flat_map(|def| def.slots.keys().chain([&def.id]));
        let event_fields = book.events.iter().flat_map(|event| event.fields.iter().map(|field| &field.name));
        let actions = book.actions.iter().map(|action| &action.id);
        let mut names: Vec<Name> = declared.chain(defs).chain(event_fields).chain(actions).cloned().collect();
        names.extend(PROPERTIES.iter().map(|(name, _)| Name::new(name)));
        for name in &names {
            let is_sort = book.is_sort(name);
            book.words.add(self.host, name, is_sort)?;
        }
        Ok(())
    }
}
