//! What is known of one entity or definition.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::fault::{Error, Result, Span};
use crate::model::{Data, EntityId, Name, Part};
use crate::play::World;
use crate::rules::{Book, Def};

/// All that is known of one entity or definition.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sheet {
    /// Its id.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// Its kind.
    pub kind: String,
    /// Its rules, for players to read.
    pub text: Option<String>,
    /// The file and line of its definition.
    pub defined_at: String,
    /// The same, as data.
    pub span: Span,
    /// The id of what holds it, if that is known and is not the game itself.
    pub at: Option<String>,
    /// Its fields that have a value, with entities as ids.
    pub values: Map<String, Value>,
    /// `at` and then the same, as Lua would write them.
    pub fields: Vec<(String, String)>,
    /// What it holds, but for face-down cards.
    pub contents: Vec<String>,
    /// How many of its cards are face down.
    pub face_down: usize,
    /// Its hooks and actions.
    pub abilities: Vec<Ability>,
    /// The same in words, each with its file and line.
    pub rules: Vec<String>,
}

/// A hook, a modifier or an action on a [`Sheet`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Ability {
    /// `forbid`, `before`, `instead`, `after`, `modify` or `action`.
    pub form: &'static str,
    /// The event, the value, or the action's id.
    pub on: String,
    /// The name of a hook or a modifier.
    pub name: Option<String>,
    /// What `disable` takes.
    pub key: String,
    /// Where it is written.
    pub span: Span,
}

impl std::fmt::Display for Ability {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let name = self.name.as_ref().map_or_else(String::new, |name| format!(" \"{name}\""));
        write!(f, "{} {}{name} ({})", self.form, self.on, self.span)
    }
}

fn abilities(book: &Book, def: &Def) -> Vec<Ability> {
    // The game owns the hooks of every `rule`.
    let hooks = if def.id == book.names.game { &[][..] } else { &def.hooks };
    let hooks = hooks.iter().map(|&ix| &book.hooks[ix].tag).map(|hook| Ability {
        form: hook.timing.word(),
        on: hook.on.to_string(),
        name: Some(hook.name.clone()),
        key: hook.key.to_string(),
        span: hook.origin.span(),
    });
    let actions = def.actions.iter().map(|&ix| &book.actions[ix]).map(|action| Ability {
        form: "action",
        on: action.id.to_string(),
        name: None,
        key: action.key.to_string(),
        span: action.origin.span(),
    });
    hooks.chain(actions).collect()
}

/// Of something that is known only by its place.
fn of_the_unknown(world: World, id: EntityId) -> Sheet {
    let (state, blank) = (world.state, &world.book.defs[0]);
    let at = state[id].at.filter(|&at| at != EntityId::GAME).map(|at| state.id_of(at));
    let (values, contents, abilities, rules) = Default::default();
    Sheet {
        id: state.id_of(id),
        name: if state.hides(id) { world.mask(id) } else { "a hidden part of the map" }.into(),
        kind: blank.kind.to_string(),
        text: None,
        defined_at: blank.origin.to_string(),
        span: blank.origin.span(),
        fields: at.iter().map(|at| ("at".to_string(), at.clone())).collect(),
        at,
        face_down: 0,
        values,
        contents,
        abilities,
        rules,
    }
}

/// Describes an entity, or failing that a definition.
pub(crate) fn sheet(world: World, name: &str, hides_tiles: bool) -> Result<Sheet> {
    match world.lookup(name) {
        Ok(id) if world.state.hides(id) || (hides_tiles && world.is_off_the_map(id)) => Ok(of_the_unknown(world, id)),
        Ok(id) => Ok(of(world, Some(id), world.def(id))),
        Err(why) => Ok(of(world, None, world.book.def_named(name).map_err(|_| Error::refused(why))?)),
    }
}

pub(crate) fn of_definition(world: World, def: &Name) -> Sheet {
    of(world, None, world.book.def(def))
}

/// The fields that are known, have a value and are not about its look, by name.
pub(super) fn listed_fields<'a>(world: World, id: Option<EntityId>, def: &'a Def) -> Vec<&'a Name> {
    let (book, state, names) = (world.book, world.state, &world.book.names);
    let value = |field: &Name| id.map_or(def.data(field), |id| world.get(id, field));
    let left_out = [&names.name, &names.text, &names.symbol, &names.icon, &names.ink, &names.deck, &names.copies];
    let is_listed = |field: &&Name| {
        let is_kernels_default = book.defs[0].slots.get(*field).is_some_and(|slot| slot.data == *value(field));
        let is_secret = id.is_some_and(|id| state.hides_field(id, field));
        !is_secret && *value(field) != Data::Nil && !is_kernels_default && !left_out.contains(field)
    };
    let mut listed: Vec<&Name> = def.slots.keys().filter(is_listed).collect();
    listed.sort();
    listed
}

fn of(world: World, id: Option<EntityId>, def: &Def) -> Sheet {
    let (book, state, names) = (world.book, world.state, &world.book.names);
    let value = |field: &Name| id.map_or(def.data(field), |id| world.get(id, field));
    let listed = listed_fields(world, id, def);
    let is_known = |id: &EntityId| !state.hides(*id);
    let at = id.and_then(|id| state[id].at).filter(|&at| at != EntityId::GAME).map(|at| state.id_of(at));
    let fields = listed.iter().map(|field| (field.to_string(), state.code(value(field))));
    let held = id
        .iter()
        .flat_map(|&id| &state[id].contents)
        .filter(|&&inner| !matches!(state[inner].part, Part::Cell(_)) && !state.hides_place(inner));
    let (known, hidden): (Vec<EntityId>, Vec<EntityId>) = held.copied().partition(is_known);
    let abilities = abilities(book, def);
    Sheet {
        id: id.map_or(def.id.to_string(), |id| state.id_of(id)),
        name: id.map_or_else(|| def.data(&names.name).as_text().unwrap_or(&def.id).to_string(), |id| world.label(id)),
        kind: def.kind.to_string(),
        text: value(&names.text).as_text().map(str::to_string),
        defined_at: def.origin.to_string(),
        span: def.origin.span(),
        values: listed.iter().map(|field| (field.to_string(), state.json(value(field)))).collect(),
        fields: at.iter().map(|at| ("at".to_string(), at.clone())).chain(fields).collect(),
        at,
        contents: known.into_iter().map(|inner| state.id_of(inner)).collect(),
        face_down: hidden.len(),
        rules: abilities.iter().map(Ability::to_string).collect(),
        abilities,
    }
}

/// The scenario's name, and the text that introduces it.
pub(crate) fn title(world: World) -> (String, Option<String>) {
    let names = &world.book.names;
    let id = world.scenario().or(world.get(EntityId::GAME, &names.campaign).as_entity()).unwrap_or(EntityId::GAME);
    (world.label(id), world.get(id, &names.text).as_text().map(str::to_string))
}

/// What players are told at the start if something in their game is invented.
pub(crate) fn stand_in_notice(world: World) -> Option<String> {
    let book = world.book;
    let is_invented = |def: &Def| def.data(&book.names.stand_in).is_true();
    let scenario = book.plans[0].def.as_ref().is_some_and(|id| is_invented(book.def(id)));
    let dice = book.specs.iter().any(|spec| spec.what == "die" && spec.is_stand_in());
    let pieces = world.state.present().any(|id| is_invented(world.def(id)));
    let what = if scenario { "This scenario is, in whole or part, a stand-in" } else { "Some pieces are stand-ins" };
    (scenario || dice || pieces)
        .then(|| format!("{what}: what the rulebook does not print is invented. `show NAME` tells which."))
}
