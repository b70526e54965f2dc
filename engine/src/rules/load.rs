//! Running the packs' files in a new Lua state.

use mlua::{Function, Lua, LuaString, ObjectLike, Table, Value};

use super::aliases::{Aliases, Declared};
use super::build::build;
use super::{Book, spec, spreadsheets};
use crate::fault::{Complaint, Error, Fault, Nature, Origin, Result, suggest};
use crate::lua::convert::entries;
use crate::lua::globals::{self, Use};
use crate::lua::ticks::{self, Author};
use crate::lua::{Context, Files, Host, Natives, check_copies, fail};
use crate::packs::Bundle;

/// The kernel's Lua half, in order. Each part adds to the table that it is given.
pub(crate) const PARTS: [&str; 11] = [
    include_str!("../../lua/sandbox.lua"),
    include_str!("../../lua/freeze.lua"),
    include_str!("../../lua/list.lua"),
    include_str!("../../lua/kernel.lua"),
    include_str!("../../lua/events.lua"),
    include_str!("../../lua/verbs.lua"),
    include_str!("../../lua/moves.lua"),
    include_str!("../../lua/cached.lua"),
    include_str!("../../lua/costs.lua"),
    include_str!("../../lua/tiles.lua"),
    include_str!("../../lua/prompt.lua"),
];

/// Rules that have been read as far as their faults allow.
pub(crate) struct Draft {
    pub host: Host,
    /// What the kernel's Lua half exports.
    pub half: Table,
    pub book: Book,
    pub faults: Vec<Fault>,
    /// The numbers of the files that did not run to their end. What they declared is left out.
    broken: Vec<usize>,
}

/// Gives a Lua state the functions that scripts call in play.
type Install<C> = fn(&Natives<C>) -> mlua::Result<()>;

/// The state could not be made, which can only be for lack of memory.
pub(crate) fn lua_fault(error: mlua::Error) -> Fault {
    Fault::new(format!("the rules could not be loaded: {error}"))
}

impl Draft {
    pub fn read<C: Context>(bundle: &Bundle, install: Install<C>) -> Result<(Draft, Natives<C>)> {
        let guessed = Aliases::guessed(bundle);
        let (mut draft, mut natives) = Draft::run_files(bundle, &guessed, install)?;
        let aliases = Aliases::needed(bundle, &draft.declared_names(bundle).map_err(lua_fault)?);
        if !aliases.agrees_with(&guessed) {
            (draft, natives) = Draft::run_files(bundle, &aliases, install)?;
        }
        draft.build(bundle, &aliases).map_err(|error| draft.host.fault(&error))?;
        Ok((draft, natives))
    }

    fn run_files<C: Context>(bundle: &Bundle, aliases: &Aliases, install: Install<C>) -> Result<(Draft, Natives<C>)> {
        let mut files = Files::of(bundle);
        files.iter_mut().for_each(|file| file.source = aliases.applied(&file.source, &file.pack, bundle));
        let (host, natives) = Host::new(files).map_err(lua_fault)?;
        let half = install(&natives).and_then(|()| prepare(&host, &natives.table, aliases));
        let half = half.map_err(|error| host.fault(&error))?;
        let (mut faults, mut broken) = (Vec::<Fault>::new(), Vec::new());
        for (number, file) in host.files.iter().enumerate() {
            let Err(error) = half.call_function::<()>("run_file", number) else { continue };
            let mut fault = host.fault(&error);
            fault.file.get_or_insert_with(|| file.source.path().into());
            let has_run_away = host.budget.is_spent() || fault.nature == Nature::OutOfMemory;
            if !faults.iter().any(|known| known.is_at(&fault)) {
                faults.push(fault);
            }
            broken.push(number);
            // Each further file could run away too, and take as long again.
            if has_run_away {
                return Err(Error::Faults(faults));
            }
        }
        host.budget.refuel();
        Ok((Draft { host, half, book: Book::default(), faults, broken }, natives))
    }

    /// Every id and field that the scripts and sheets have declared, rightly or wrongly.
    fn declared_names(&self, bundle: &Bundle) -> mlua::Result<Vec<Declared>> {
        let mut all = Vec::new();
        for record in self.half.raw_get::<Vec<Table>>("declared")? {
            let (what, file) = (record.raw_get::<String>("what")?, self.host.files.get(record.raw_get("file")?));
            let origin = Origin::line(&file.source, record.raw_get("line")?);
            let mut add = |name: &LuaString| {
                all.push(Declared { name: name.to_string_lossy(), pack: file.pack.to_string(), origin: origin.clone() })
            };
            if record.raw_get::<String>("mode")? == "define" && !spec::is_hook(&what) {
                add(&record.raw_get("id")?);
            }
            let body = record.raw_get::<Table>("body").ok().filter(|_| what == "kind" || what == "event");
            for fields in ["fields", "methods"].iter().filter_map(|&key| body.as_ref()?.raw_get::<Table>(key).ok()) {
                entries(&fields).unwrap_or_default().iter().filter_map(|(name, _)| name.as_string()).for_each(&mut add);
            }
        }
        let rows = spreadsheets::ids(bundle).into_iter();
        all.extend(rows.map(|(name, pack, origin)| Declared { name, pack: pack.name().into(), origin }));
        Ok(all)
    }

    fn build(&mut self, bundle: &Bundle, aliases: &Aliases) -> mlua::Result<()> {
        let mut declared = self.half.raw_get::<Vec<Table>>("declared")?;
        declared.retain(|record| !self.broken.contains(&record.raw_get("file").unwrap_or_default()));
        let unknown = self.unknown_globals()?;
        let (book, mut found) = build(&self.host, &self.half, &declared, bundle, aliases);
        if let (Err(why), Some(last)) = (check_copies(), book.specs.last()) {
            found = vec![last.origin.fault(why)];
        }
        self.book = book;
        self.add(unknown);
        self.add(found);
        Ok(())
    }

    /// A kind may be used before the file that declares it has run, so these are known only at the end.
    fn unknown_globals(&self) -> mlua::Result<Vec<Fault>> {
        let fault = |found: Table| {
            let origin = Origin::line(&self.host.files.get(found.raw_get("file")?).source, found.raw_get("line")?);
            Ok(origin.fault(Complaint::lacks(&found.raw_get::<String>("name")?, found.raw_get("message")?)))
        };
        self.half.raw_get::<Function>("unknown_globals")?.call::<Vec<Table>>(())?.into_iter().map(fault).collect()
    }

    /// Whether a file that did not run to its end seems to declare a name.
    fn may_declare(&self, name: &str) -> bool {
        self.broken.iter().map(|&number| self.host.files.get(number).source.text()).any(|text| {
            let is_field = text.contains("fields") && text.contains(&format!("{name} ="));
            is_field || text.split(['"', '\'']).any(|quoted| quoted == name)
        })
    }

    /// Adds faults, except those on a line that has one already, and those that may follow from a broken file.
    pub fn add(&mut self, mut found: Vec<Fault>) {
        let follows = |fault: &Fault| matches!(&fault.nature, Nature::Lacks(name) if self.may_declare(name));
        found.retain(|fault| !follows(fault) && !self.faults.iter().any(|known| known.is_at(fault)));
        self.faults.extend(found);
        Fault::sort(&mut self.faults);
    }
}

/// Adds the functions that loading needs, and runs the kernel's Lua half.
fn prepare(host: &Host, native: &Table, aliases: &Aliases) -> mlua::Result<Table> {
    let (lua, files) = (&host.lua, host.files.clone());
    let compile = move |lua: &Lua, (number, environment): (usize, Table)| {
        let text = files.get(number).source.text();
        ticks::compile(lua, text, &Files::chunk_name(number), Some(&environment), Author::Script)
    };
    native.raw_set("compile", lua.create_function(compile)?)?;
    let files = host.files.clone();
    let unassigned = move |lua: &Lua, (number, names): (usize, Table)| {
        let found = lua.create_table()?;
        for (name, usage) in globals::uses(files.get(number).source.text()) {
            let name = lua.create_string(name)?;
            if usage != Use::Assigned && !names.raw_get::<Value>(&name)?.is_nil() {
                found.raw_set(name, usage == Use::Called)?;
            }
        }
        Ok(found)
    };
    native.raw_set("unassigned", lua.create_function(unassigned)?)?;
    let files = host.files.clone();
    let module = move |_: &Lua, (from, name): (usize, String)| find_module(&files, from, &name).map_err(fail);
    native.raw_set("module", lua.create_function(module)?)?;
    let files = host.files.clone();
    let source = move |_: &Lua, (number, first, last): (usize, usize, usize)| {
        let lines = files.get(number).source.text().lines().take(last).skip(first.saturating_sub(1));
        Ok(lines.map(str::trim).collect::<Vec<_>>().join("\n"))
    };
    native.raw_set("source", lua.create_function(source)?)?;
    let hint = |_: &Lua, (typed, known): (LuaString, Vec<String>)| Ok(suggest(&typed.to_string_lossy(), known));
    native.raw_set("suggest", lua.create_function(hint)?)?;
    host.add_library(native)?;

    let half = lua.create_table_from([("native", native)])?;
    for part in PARTS {
        ticks::compile(lua, part, "=kernel", None, Author::Kernel)?.call::<()>(&half)?;
    }
    for names in aliases.of_kernel() {
        half.call_function::<()>("rename_global", names)?;
    }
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
