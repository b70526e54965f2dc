//! Making a Lua state and running the packs' files in it.

use std::rc::Rc;

use mlua::state::GcMode;
use mlua::{Function, Lua, LuaOptions, ObjectLike, StdLib, Table, Value};

use super::fast::Catcher;
use super::files::Files;
use super::ticks::{self, Author};
use super::{Exports, Kernel, Loaded, Rules, api, budget, fail, memory};
use crate::book::{Amount, Book, Timing, build};
use crate::error::{Error, Fault, Result, suggest};
use crate::library::Bundle;

/// The kernel's Lua half, in order. Each part adds to the table that it is given.
pub(crate) const PARTS: [&str; 8] = [
    include_str!("../lua/sandbox.lua"),
    include_str!("../lua/freeze.lua"),
    include_str!("../lua/list.lua"),
    include_str!("../lua/kernel.lua"),
    include_str!("../lua/events.lua"),
    include_str!("../lua/verbs.lua"),
    include_str!("../lua/tiles.lua"),
    include_str!("../lua/prompt.lua"),
];

/// Rules that have been read as far as their faults allow.
pub(crate) struct Draft {
    pub lua: Lua,
    pub kernel: Rc<Kernel>,
    /// What the kernel's Lua half exports.
    pub half: Table,
    pub book: Book,
    pub faults: Vec<Fault>,
    /// The numbers of the files that did not run to their end. What they declared is left out.
    pub broken: Vec<usize>,
}

impl Rules {
    /// Runs every script and checks what it declares. All the faults that are found are reported.
    pub fn load(bundle: &Bundle) -> Result<Rules> {
        Draft::read(bundle)?.finish(bundle)
    }
}

impl Draft {
    pub fn read(bundle: &Bundle) -> Result<Draft> {
        let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::UTF8 | StdLib::DEBUG;
        // SAFETY: the debug library is what makes this unsafe. Only the kernel's own Lua can reach
        // it: scripts run in an allow-listed environment, and are never loaded as bytecode.
        let lua = unsafe { Lua::unsafe_new_with(libraries, LuaOptions::new()) };
        let kernel = Rc::new(Kernel { files: Files::of(bundle), ..Kernel::default() });
        let blame = |error: mlua::Error| Error::from(kernel.fault(&error));
        let half = prepare(&lua, &kernel).map_err(blame)?;

        let (mut faults, mut broken) = (Vec::<Fault>::new(), Vec::new());
        for number in 0..kernel.files.iter().count() {
            if let Err(error) = half.call_function::<()>("run_file", number) {
                let mut fault = kernel.fault(&error);
                fault.file.get_or_insert_with(|| kernel.files.get(number).source.path().into());
                if !faults.iter().any(|known| known.is_at(&fault)) {
                    faults.push(fault);
                }
                broken.push(number);
                // Each further file could run away too, and take as long again.
                if kernel.budget.is_spent() || faults.iter().any(|fault| fault.message == memory::OUT_OF_MEMORY) {
                    return Err(Error::Faults(faults));
                }
            }
        }
        kernel.refuel();
        let mut declared = half.raw_get::<Vec<Table>>("declared").map_err(blame)?;
        declared.retain(|record| !broken.contains(&record.raw_get("file").unwrap_or_default()));
        let guessed = unknown_globals(&half, &kernel).map_err(blame)?;
        let (book, mut found) = build(&lua, &half, &declared, &kernel.files, bundle);
        if let Some((Err(why), last)) = Some(budget::copy(0)).zip(book.specs.last()) {
            found = vec![last.origin.fault(why)];
        }
        let mut draft = Draft { lua, kernel, half, book, faults, broken };
        draft.add(guessed);
        draft.add(found);
        Ok(draft)
    }

    /// Adds faults, except those on a line that has one already, and those that may follow from a broken file.
    pub fn add(&mut self, mut found: Vec<Fault>) {
        let may_declare = |word: &str| {
            let files = self.broken.iter().map(|&number| self.kernel.files.get(number));
            let is_field = |text: &str| text.contains("fields") && text.contains(&format!("{word} ="));
            files
                .map(|file| file.source.text())
                .any(|text| text.split(['"', '\'']).any(|quoted| quoted == word) || is_field(text))
        };
        let follows = |fault: &Fault| {
            let missing = fault.message.split("; did you mean").next().unwrap_or_default();
            let is_about_absence = ["no ", "unknown", "nothing", "not "].iter().any(|word| missing.contains(word));
            is_about_absence && missing.split(['`', '"']).skip(1).step_by(2).last().is_some_and(may_declare)
        };
        found.retain(|fault| !follows(fault) && !self.faults.iter().any(|known| known.is_at(fault)));
        self.faults.extend(found);
        Fault::sort(&mut self.faults);
    }

    pub fn finish(self, bundle: &Bundle) -> Result<Rules> {
        let Draft { lua, kernel, half, book, faults, .. } = self;
        if !faults.is_empty() {
            return Err(Error::Faults(faults));
        }
        kernel.refuel();
        let exports = finish(&lua, &half, &book).map_err(|error| kernel.fault(&error))?;
        let _ = kernel.ready.set((book, exports));
        Ok(Rules(Rc::new(Loaded { kernel, lua, bundle: bundle.clone() })))
    }
}

fn prepare(lua: &Lua, kernel: &Rc<Kernel>) -> mlua::Result<Table> {
    budget::install(lua, kernel)?;
    let native = api::install(lua, kernel)?;
    let shared = kernel.clone();
    let compile = move |lua: &Lua, (number, environment): (usize, Table)| {
        let text = shared.files.get(number).source.text();
        ticks::compile(lua, text, &Files::chunk_name(number), Some(&environment), Author::Script)
    };
    native.raw_set("compile", lua.create_function(compile)?)?;
    let shared = kernel.clone();
    let module = move |_: &Lua, (from, name): (usize, String)| find_module(&shared.files, from, &name).map_err(fail);
    native.raw_set("module", lua.create_function(module)?)?;
    let shared = kernel.clone();
    let source = move |_: &Lua, (number, first, last): (usize, usize, usize)| {
        let lines = shared.files.get(number).source.text().lines().take(last).skip(first.saturating_sub(1));
        Ok(lines.map(str::trim).collect::<Vec<_>>().join("\n"))
    };
    native.raw_set("source", lua.create_function(source)?)?;

    let half = lua.create_table_from([("native", native)])?;
    for part in PARTS {
        ticks::compile(lua, part, "=kernel", None, Author::Kernel)?.call::<()>(&half)?;
    }
    // Nearly all that a rule allocates is dead by its end, and the frozen rules need not be walked again.
    lua.gc_set_mode(GcMode::Generational(Default::default()));
    Ok(half)
}

/// The file that `require` means: `name` in the same pack, or `pack/name` in one that it requires.
fn find_module(files: &Files, from: usize, name: &str) -> Result<usize, String> {
    let asker = files.get(from);
    let mut known = Vec::new();
    for (number, file) in files.iter().enumerate().filter(|(_, file)| asker.reach.contains(&file.pack)) {
        let Some(module) = &file.module else { continue };
        known.push((number, format!("{}/{module}", file.pack)));
        known.extend(asker.homes.contains(&file.pack).then(|| (number, module.clone())));
    }
    let found = known.iter().rev().find(|(_, known)| *known == name.replace('.', "/")).map(|(number, _)| *number);
    found.ok_or_else(|| {
        let hint = suggest(name, known.iter().map(|(_, name)| name));
        format!("there is no file `{name}` in this pack or those that it requires{hint}")
    })
}

/// A kind may be used before the file that declares it has run, so these are known only at the end.
fn unknown_globals(half: &Table, kernel: &Kernel) -> mlua::Result<Vec<Fault>> {
    let fault = |found: Table| {
        let source = &kernel.files.get(found.raw_get("file")?).source;
        Ok(Fault::at(source, found.raw_get("line")?, found.raw_get::<String>("message")?))
    };
    half.raw_get::<Function>("unknown_globals")?.call::<Vec<Table>>(())?.into_iter().map(fault).collect()
}

/// Tells the Lua half what has been declared, and has it freeze all that scripts can reach.
fn finish(lua: &Lua, half: &Table, book: &Book) -> mlua::Result<Exports> {
    let events = lua.create_table()?;
    for (ix, event) in book.events.iter().enumerate() {
        let record = lua.create_table_from([("resolve", event.resolve.as_ref()), ("can", event.can.as_ref())])?;
        record.raw_set("name", event.name.as_str())?;
        record.raw_set("metatable", &event.metatable)?;
        let [forbid, before, instead, after] = Timing::ON_EVENTS.map(|timing| !event.channel(timing).is_empty());
        record.raw_set("has_forbids", forbid)?;
        record.raw_set("has_early_hooks", forbid || before || instead)?;
        record.raw_set("has_late_hooks", after)?;
        events.raw_set(ix, record)?;
    }
    let values = lua.create_table()?;
    for (ix, value) in book.values.iter().enumerate() {
        let record = lua.create_table_from([("number", ix)])?;
        if let (Some(Amount::Computed(base)), None) = (&value.base, value.min.or(value.max)) {
            record.raw_set("base", base)?;
            record.raw_set("has_modifiers", !value.channel.is_empty())?;
        }
        values.raw_set(value.name.as_str(), record)?;
    }
    let definitions = lua.create_table()?;
    for def in &book.defs {
        let fields = lua.create_table_from(def.slots.iter().map(|(name, slot)| (name.as_str(), &slot.lua)))?;
        for (key, name) in [("id", def.id), ("kind", def.kind)] {
            fields.raw_set(key, book.words.string(name))?;
        }
        definitions.raw_set(def.id.as_str(), fields)?;
    }
    half.raw_get::<Function>("finish")?.call::<Value>((events, values, definitions))?;
    half.call_function::<()>("set_verbose", false)?;
    Ok(Exports {
        raise: half.raw_get("raise")?,
        action_event: half.raw_get("action_event")?,
        raise_action: half.raw_get("raise_action")?,
        party: half.raw_get::<Table>("native")?.raw_get("party")?,
        catcher: Catcher::new(lua)?,
        seal: half.raw_get("seal")?,
        set_open: half.raw_get("set_open")?,
        set_verbose: half.raw_get("set_verbose")?,
        changed_local: half.raw_get("changed_local")?,
        fingerprint: half.raw_get("fingerprint")?,
        prompt: half.raw_get("prompt")?,
    })
}
