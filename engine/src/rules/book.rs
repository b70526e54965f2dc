//! The book: all that the packs declare.

use mlua::Function;
use rustc_hash::FxHashMap;

use super::spec::slug;
use super::stock::Stock;
use super::{Action, Computed, Def, Die, Event, GameOption, Hook, Kind, Phase, Plan, Spec, Words};
use crate::fault::{Complaint, Fault, Origin, suggest};
use crate::lua::Callee;
use crate::model::{Name, NameMap};
use crate::packs::Renames;

macro_rules! names {
    ($($name:ident)*) => {
        /// The kinds and fields that the kernel itself reads. `core.lua` declares them.
        pub(crate) struct Names { $(pub $name: Name,)* }

        impl Names {
            /// `aliases` has the names that go by another in these rules.
            pub(super) fn new(aliases: &[(String, String)]) -> Names {
                let name = |own: &str| Name::new(aliases.iter().find(|(name, _)| name == own).map_or(own, |pair| &pair.1));
                Names { $($name: name(stringify!($name)),)* }
            }
        }
    };
}

names!(game scenario campaign cell tile edge door link border corner hidden isolated opaque pile effect name text symbol
    icon ink disc size capacity open sides face_down live tier deck copies lasts init describe facts tint stand_in score actor entity
    counters on_destroy footprint facing move_cost floor_plan step_cost can_stand can_pass seen_by concealed plays_for);

impl Default for Names {
    fn default() -> Names {
        Names::new(&[])
    }
}

/// Which run of a phase an effect lasts to the end of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lasting {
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
    /// Says who chooses among the hooks of an event that could run next.
    pub orders_hooks: Option<Callee>,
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

/// A small table that front ends show beside the board.
pub(crate) struct Panel {
    pub id: Name,
    pub name: String,
    pub origin: Origin,
    /// Lists those who have one each.
    pub each: Option<Function>,
    pub rows: Function,
    /// It says all that the rule set's status does.
    pub replaces_status: bool,
    /// It goes on the set-up sheet, and not beside the board.
    pub is_for_set_up: bool,
    pub scope: Option<Name>,
}

/// The kernel's values that say how a figure moves, as places among the values.
#[derive(Default)]
pub(crate) struct Movement {
    pub step_cost: Option<usize>,
    pub can_stand: Option<usize>,
    pub can_pass: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Book {
    pub names: Names,
    pub words: Words,
    /// The oldest version of the script interface among the packs.
    pub interface: i64,
    /// Every declaration after extends and overrides, in order.
    pub specs: Vec<Spec>,
    /// Where one pack undoes the change of another that it does not require.
    pub conflicts: Vec<Fault>,
    /// Where a pack has a name that has been added since it was written. That is no fault.
    pub clashes: Vec<Fault>,
    pub renames: Renames,
    /// What a pack has removed, each with the words that say so.
    pub removed: Vec<(Name, String)>,
    pub kinds: FxHashMap<Name, Kind>,
    pub defs: Vec<Def>,
    pub(super) def_places: NameMap<usize>,
    pub events: Vec<Event>,
    pub values: Vec<Computed>,
    pub hooks: Vec<Hook>,
    /// How many channels have hooks.
    pub channels: usize,
    pub actions: Vec<Action>,
    /// The actions that belong to no entity.
    pub common_actions: Vec<usize>,
    pub has_owned_actions: bool,
    pub has_anytime_actions: bool,
    pub phases: NameMap<Phase>,
    pub steps: NameMap<(Callee, Origin)>,
    pub dice: NameMap<Die>,
    pub options: Vec<GameOption>,
    pub measures: Vec<Measure>,
    pub checks: Vec<Check>,
    pub panels: Vec<Panel>,
    pub ruleset: Ruleset,
    /// Some definition covers several cells.
    pub has_footprints: bool,
    pub has_secret_fields: bool,
    pub movement: Movement,
    /// For each tile with a `floor_plan`, that plan as each topology reads it.
    pub stock: Vec<Stock>,
    /// The scenario that is played, then those that it lists.
    pub plans: Vec<Plan>,
}

impl Book {
    #[inline]
    pub fn find_def(&self, id: &Name) -> Option<&Def> {
        self.defs.get(*self.def_places.get(id)?)
    }

    /// An entity's definition. One that a reload removed reads as the first, a blank.
    #[inline]
    pub fn def(&self, id: &Name) -> &Def {
        self.find_def(id).unwrap_or_else(|| &self.defs[0])
    }

    pub fn def_named(&self, id: &str) -> Result<&Def, Complaint> {
        let known = self.words.named(id).or_else(|| self.words.named(&id.to_lowercase()));
        known.and_then(|id| self.find_def(id)).ok_or_else(|| self.no_def(id))
    }

    pub(super) fn no_def(&self, id: &str) -> Complaint {
        let hint = self.removal_of(id).unwrap_or_else(|| suggest(id, self.defs.iter().map(|def| &def.id)));
        Complaint::lacks(id, format!("nothing is defined as `{id}`{hint}"))
    }

    /// Which pack has removed a name, as the end of a complaint.
    pub(super) fn removal_of(&self, name: &str) -> Option<String> {
        self.removed.iter().find(|(id, _)| id == name).map(|(_, words)| format!("; {words}"))
    }

    /// The values of the type `id:KIND`.
    pub fn ids_of(&self, kind: &Name) -> Vec<&Name> {
        let dice = self.dice.keys().filter(|_| kind == "die");
        self.defs.iter().filter(|def| def.is(kind)).map(|def| &def.id).chain(dice).collect()
    }

    /// Whether a name is a value of the type `id:KIND`.
    #[inline]
    pub fn is_id_of(&self, id: &Name, kind: &Name) -> bool {
        (kind == "die" && self.dice.contains_key(id)) || self.find_def(id).is_some_and(|def| def.is(kind))
    }

    /// Whether `is`, `all` and the like can be asked about this name.
    pub fn is_sort(&self, name: &Name) -> bool {
        self.kinds.contains_key(name) || self.find_def(name).is_some()
    }

    pub fn no_sort(&self, name: &str) -> Complaint {
        Complaint::unknown("kind or definition", name, self.kinds.keys().chain(self.defs.iter().map(|def| &def.id)))
    }

    pub fn phase_named(&self, name: &str) -> Result<&Phase, Complaint> {
        let phase = self.words.named(name).and_then(|name| self.phases.get(name));
        phase.ok_or_else(|| Complaint::unknown("phase", name, self.phases.keys()))
    }

    /// The first event that a hook on this name would hear.
    pub fn event_named(&self, name: &str) -> Result<&Event, Complaint> {
        self.events.iter().find(|event| event.answers_to(name)).ok_or_else(|| {
            Complaint::unknown("event", name, self.events.iter().map(|event| event.name.as_str()).chain(["action"]))
        })
    }

    /// Reads a duration such as `next turn`.
    pub fn duration(&self, text: &str) -> Result<(Lasting, &Phase), Complaint> {
        let forms = [("this ", Lasting::This), ("next ", Lasting::Next), ("own next ", Lasting::OwnNext)];
        let parsed = forms.into_iter().find_map(|(words, lasting)| Some((lasting, text.strip_prefix(words)?)));
        let (lasting, phase) = parsed.ok_or("write a duration as \"this turn\", \"next turn\" or \"own next turn\"")?;
        Ok((lasting, self.phase_named(phase)?))
    }

    /// The keys of all hooks and actions.
    pub fn keys(&self) -> impl Iterator<Item = &Name> {
        self.hooks.iter().map(|hook| &hook.tag.key).chain(self.actions.iter().map(|action| &action.key))
    }

    /// The keys that have a name as whole parts: a hook's own, its card's or its pack's.
    pub fn keys_named(&self, name: &str) -> impl Iterator<Item = &Name> {
        let wanted = format!("/{}/", name.split('/').map(slug).collect::<Vec<_>>().join("/"));
        let exact = format!("/{}/", name.to_lowercase().replace(' ', "-"));
        self.keys().filter(move |key| [&wanted, &exact].iter().any(|own| format!("/{key}/").contains(*own)))
    }

    /// What a field of a kind is for.
    pub fn field_doc(&self, kind: &Name, field: &Name) -> String {
        let lineage = self.kinds.get(kind).into_iter().flat_map(|kind| &kind.lineage);
        let declared = lineage.filter_map(|kind| self.kinds.get(kind)?.docs.get(field)).next();
        let option = self.options.iter().find(|option| *kind == self.names.game && option.field == *field);
        declared.or(option.map(|option| &option.doc)).cloned().unwrap_or_default()
    }
}
