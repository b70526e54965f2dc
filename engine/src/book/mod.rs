//! The rules as loaded: every declaration of every pack, checked and indexed.

mod action;
mod build;
mod content;
mod event;
mod hook;
mod plan;
mod spec;
mod types;

use std::cell::RefCell;

use mlua::{Function, LuaString, Value};
use rustc_hash::FxHashMap;

pub(crate) use action::{Action, Argument, Phase};
pub(crate) use build::build;
pub(crate) use content::{Def, Die, GameOption, Kind, Slot};
pub(crate) use event::{Computed, Event};
pub(crate) use hook::{Amount, Channel, Hook, HookIx, Limit, Listener, Match, Operation, Timing};
pub(crate) use plan::{Fields, Plan};
pub(crate) use spec::Spec;
pub(crate) use types::Type;

use crate::data::EntityId;
use crate::error::{Fault, suggest};
use crate::name::{Name, NameIndex, NameMap};
use crate::script::fast::address_of;
use crate::state::Stamped;

macro_rules! names {
    ($($name:ident)*) => {
        /// The kinds and fields that the kernel itself reads. `lua/core.lua` declares them.
        pub(crate) struct Names { $(pub $name: Name,)* }
        impl Default for Names {
            fn default() -> Names {
                Names { $($name: Name::new(stringify!($name)),)* }
            }
        }
    };
}

names!(game scenario campaign cell tile edge door link border corner hidden isolated opaque pile effect name text symbol ink disc size capacity open sides
    face_down live tier deck copies lasts init describe stand_in score);

/// A property that every entity has, kept by the kernel and read-only to scripts.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Property {
    Id,
    Def,
    Kind,
    At,
    Cell,
    Tile,
    InPlay,
    Gone,
}

pub(crate) const PROPERTIES: [(&str, Property); 8] = [
    ("id", Property::Id),
    ("def", Property::Def),
    ("kind", Property::Kind),
    ("at", Property::At),
    ("cell", Property::Cell),
    ("tile", Property::Tile),
    ("in_play", Property::InPlay),
    ("gone", Property::Gone),
];

/// A declared word, as found from a Lua string.
#[derive(Clone, Copy)]
pub(crate) struct Word {
    pub name: Name,
    pub property: Option<Property>,
    /// It names a kind or a definition.
    pub is_sort: bool,
}

/// The declared words, by the address of their Lua strings. Lua keeps one copy of each short
/// string, so this finds a field without reading its name.
#[derive(Default)]
pub(crate) struct Words {
    by_address: FxHashMap<usize, Word>,
    by_text: FxHashMap<&'static str, Word>,
    strings: FxHashMap<Name, LuaString>,
}

impl Words {
    fn add(&mut self, lua: &mlua::Lua, name: Name, is_sort: bool) -> mlua::Result<()> {
        if !self.strings.contains_key(&name) {
            let property = PROPERTIES.iter().find(|(text, _)| *text == name.as_str()).map(|(_, property)| *property);
            let string = lua.create_string(name.as_str())?;
            self.by_address.insert(address_of(lua, &string)?, Word { name, property, is_sort });
            self.by_text.insert(name.as_str(), Word { name, property, is_sort });
            self.strings.insert(name, string);
        }
        Ok(())
    }

    pub fn of(&self, string: &LuaString) -> Option<Word> {
        self.by_text.get(&*string.to_str().ok()?).copied()
    }

    #[inline]
    pub fn at(&self, address: usize) -> Option<Word> {
        self.by_address.get(&address).copied()
    }

    pub fn named(&self, text: &str) -> Option<Name> {
        self.by_text.get(text).map(|word| word.name)
    }

    pub fn string(&self, name: Name) -> Value {
        self.strings.get(&name).cloned().map_or(Value::Nil, Value::String)
    }
}

/// Which run of a phase an effect lasts to the end of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Span {
    This,
    Next,
    OwnNext,
}

/// What holds for the game as a whole.
#[derive(Default)]
pub(crate) struct Ruleset {
    /// The kind of the party's members.
    pub seats: Option<Name>,
    pub party_sizes: (usize, usize),
    pub party: Vec<Name>,
    pub status: Option<Function>,
    /// How many times the greedy bot tries an option that has no hint.
    pub look_ahead: u32,
}

/// A figure that a simulation reports: what rules have tallied, plus a value at the end of the game.
pub(crate) struct Measure {
    pub id: Name,
    pub value: Option<Function>,
}

/// A rule set's own test of a scenario that has just been laid out.
pub(crate) struct Check {
    pub run: Function,
    /// What it finds stops the game from starting. Otherwise only `rulekeeper check` runs it.
    pub fatal: bool,
}

#[derive(Default)]
pub(crate) struct Book {
    pub names: Names,
    pub words: Words,
    /// Every declaration after extends and overrides, in order.
    pub specs: Vec<Spec>,
    /// Where one pack undoes the change of another that it does not require.
    pub conflicts: Vec<Fault>,
    pub kinds: FxHashMap<Name, Kind>,
    pub defs: Vec<Def>,
    def_index: NameIndex,
    pub events: Vec<Event>,
    pub values: Vec<Computed>,
    pub hooks: Vec<Hook>,
    pub actions: Vec<Action>,
    /// The actions that belong to no entity.
    pub common_actions: Vec<usize>,
    pub has_owned_actions: bool,
    pub has_anytime_actions: bool,
    pub phases: NameMap<Phase>,
    pub steps: FxHashMap<Name, Function>,
    pub dice: FxHashMap<Name, Die>,
    pub options: Vec<GameOption>,
    pub measures: Vec<Measure>,
    pub checks: Vec<Check>,
    pub ruleset: Ruleset,
    /// The scenario that is played, then those that it lists.
    pub plans: Vec<Plan>,
    /// A cache of what is in play, by sort, as of a state's `play_stamp`.
    pub in_play: RefCell<NameMap<Stamped<EntityId>>>,
    /// A cache of the entities in play that have hooks, as of a state's `hooks_stamp`.
    pub hook_owners: RefCell<Stamped<EntityId>>,
}

impl Book {
    #[inline]
    pub fn find_def(&self, id: Name) -> Option<&Def> {
        self.def_index.find(id, &self.defs)
    }

    /// An entity's definition. One that a reload removed reads as the first, a blank.
    #[inline]
    pub fn def(&self, id: Name) -> &Def {
        self.find_def(id).unwrap_or(&self.defs[0])
    }

    pub fn def_named(&self, id: &str) -> Result<&Def, String> {
        let known = self.words.named(id).or_else(|| self.words.named(&id.to_lowercase()));
        known
            .and_then(|id| self.find_def(id))
            .ok_or_else(|| format!("nothing is defined as `{id}`{}", suggest(id, self.defs.iter().map(|def| def.id))))
    }

    /// The values of the type `id:KIND`.
    pub fn ids_of(&self, kind: Name) -> impl Iterator<Item = Name> {
        let dice = self.dice.keys().copied().filter(move |_| kind.as_str() == "die");
        self.defs.iter().filter(move |def| def.is(kind)).map(|def| def.id).chain(dice)
    }

    /// Whether `is`, `all` and the like can be asked about this name.
    pub fn is_sort(&self, name: Name) -> bool {
        self.kinds.contains_key(&name) || self.find_def(name).is_some()
    }

    pub fn no_sort(&self, name: &str) -> String {
        let known = self.kinds.keys().chain(self.defs.iter().map(|def| &def.id));
        format!("no kind or definition is called `{name}`{}", suggest(name, known))
    }

    pub fn phase_named(&self, name: &str) -> Result<&Phase, String> {
        let phase = self.words.named(name).and_then(|name| self.phases.get(&name));
        phase.ok_or_else(|| format!("no phase is called `{name}`{}", suggest(name, self.phases.keys())))
    }

    /// The first event that a hook on this name would hear.
    pub fn event_named(&self, name: &str) -> Result<&Event, String> {
        self.events.iter().find(|event| event.answers_to(name)).ok_or_else(|| {
            let known = self.events.iter().map(|event| event.name.as_str()).chain(["action"]);
            format!("no event is called `{name}`{}", suggest(name, known))
        })
    }

    /// Reads a duration such as `next turn`.
    pub fn duration(&self, text: &str) -> Result<(Span, Name), String> {
        let spans = [("this ", Span::This), ("next ", Span::Next), ("own next ", Span::OwnNext)];
        let parsed = spans.into_iter().find_map(|(words, span)| Some((span, text.strip_prefix(words)?)));
        let (span, phase) = parsed.ok_or("write a duration as \"this turn\", \"next turn\" or \"own next turn\"")?;
        Ok((span, self.phase_named(phase)?.id))
    }

    /// The keys of all hooks and actions.
    pub fn keys(&self) -> impl Iterator<Item = Name> {
        self.hooks.iter().map(|hook| hook.key).chain(self.actions.iter().map(|action| action.key))
    }
}
