//! From a bundle to rules that can be played by.

use std::rc::Rc;

use mlua::{Function, Table, Value};

use super::{Vm, api};
use crate::fault::{Error, Result};
use crate::lua::{Callee, Host, Natives, Pinned};
use crate::model::Name;
use crate::packs::Bundle;
use crate::rules::{Book, Draft, EventSort};

/// The rules of one scenario, loaded into a Lua state and ready to start games.
///
/// Lua keeps nothing of a game, so any number of games can share one `Rules`. Cloning is cheap.
#[derive(Clone)]
pub struct Rules {
    vm: Rc<Vm>,
    bundle: Rc<Bundle>,
}

/// What the kernel's Lua half offers to Rust.
pub(crate) struct Exports {
    pub(super) raise_for: Callee,
    pub(super) action_event: Callee,
    pub(super) raise_action: Callee,
    pub(super) seal: Callee,
    /// The global `party`, which need not be called to know its result.
    pub(super) party: Callee,
    pub(super) changed_local: Function,
    /// The results of `cached` functions.
    pub(super) cache: Table,
    /// The empty string, which stands for a reason that nobody will read.
    pub(super) no_reason: Pinned,
    /// The event `roll`, unless a pack has changed it.
    pub(super) plain_roll: Option<usize>,
    /// The environment of code typed at the prompt.
    pub(super) prompt: Table,
    /// Gives text that changes when a declared value does.
    pub spelled_out: Function,
}

/// Rules whose scripts have run, and that may have faults.
pub(crate) struct Loading {
    pub draft: Draft,
    natives: Natives<Vm>,
}

impl Loading {
    pub fn read(bundle: &Bundle) -> Result<Loading> {
        Draft::read(bundle, api::install).map(|(draft, natives)| Loading { draft, natives })
    }

    pub fn finish(self, bundle: &Bundle) -> Result<Rules> {
        let Draft { host, half, book, faults, .. } = self.draft;
        if !faults.is_empty() {
            return Err(Error::Faults(faults));
        }
        host.budget.refuel();
        let exports = freeze(&host, &half, &book, &self.natives).map_err(|error| host.fault(&error))?;
        let is_added =
            |id: &Name| bundle.paired.as_ref().is_some_and(|known| known.iter().all(|own| own != id.as_str()));
        let added = book.defs.iter().map(|def| def.id.clone()).filter(is_added).collect();
        let vm = Rc::new(Vm::new(host, book, exports, added).map_err(crate::rules::lua_fault)?);
        self.natives.link.attach(&vm);
        Ok(Rules { vm, bundle: Rc::new(bundle.clone()) })
    }
}

impl Rules {
    /// Runs every script and checks what it declares. All the faults that are found are reported.
    pub fn load(bundle: &Bundle) -> Result<Rules> {
        Loading::read(bundle)?.finish(bundle)
    }

    /// The text that these rules were loaded from.
    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    /// Whether there is a game to play, and not just a board.
    pub fn has_turns(&self) -> bool {
        self.book().phases.contains_key(&self.book().names.game)
    }

    pub(crate) fn vm(&self) -> &Vm {
        &self.vm
    }

    pub(crate) fn book(&self) -> &Book {
        &self.vm.book
    }
}

/// Tells the Lua half what has been declared, and has it freeze all that scripts can reach.
fn freeze(host: &Host, half: &Table, book: &Book, natives: &Natives<Vm>) -> mlua::Result<Exports> {
    let lua = &host.lua;
    let (events, tests, values) = (lua.create_table()?, lua.create_table()?, lua.create_table()?);
    for (ix, event) in book.events.iter().enumerate().filter(|(_, event)| event.sort == EventSort::Declared) {
        events.raw_set(event.name.as_str(), ix)?;
        tests.raw_set(event.name.as_str(), natives.raw(ix, api::can)?)?;
    }
    for (ix, value) in book.values.iter().enumerate() {
        values.raw_set(value.name.as_str(), natives.raw(ix, api::value)?)?;
    }
    let definitions = lua.create_table()?;
    for def in &book.defs {
        let fields = lua.create_table_from(def.slots.iter().map(|(name, slot)| (name.as_str(), &slot.lua)))?;
        fields.raw_set("id", def.id.as_str())?;
        fields.raw_set("kind", def.kind.as_str())?;
        definitions.raw_set(def.id.as_str(), fields)?;
    }
    half.raw_get::<Function>("finish")?.call::<Value>((events, tests, values, definitions))?;
    let callee = |name: &str| Callee::new(lua, half.raw_get(name)?);
    let is_untouched =
        book.specs.iter().any(|spec| spec.what == "event" && spec.id == "roll" && spec.is_as_the_kernel_has_it());
    Ok(Exports {
        raise_for: callee("raise_for")?,
        action_event: callee("action_event")?,
        raise_action: callee("raise_action")?,
        seal: callee("seal")?,
        party: Callee::new(lua, natives.table.raw_get("party")?)?,
        changed_local: half.raw_get("changed_local")?,
        cache: half.raw_get("cache")?,
        no_reason: Pinned::new(lua, "")?,
        plain_roll: book.events.iter().position(|event| event.name == "roll").filter(|_| is_untouched),
        prompt: half.raw_get("prompt")?,
        spelled_out: half.raw_get("spelled_out")?,
    })
}
