//! One entity or definition as a player would read it.

use serde::Serialize;

use super::phrase::{self, Phrase};
use super::{board, sheet};
use crate::model::{Data, EntityId, Name, Part};
use crate::play::{Vm, World, fields};
use crate::rules::Def;

/// What players are shown when they point at something.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Card {
    /// Its id.
    pub id: String,
    /// The id of its definition, unless it is unknown.
    pub definition: Option<String>,
    /// What players call it.
    pub name: String,
    /// Its kind, in words.
    pub kind: String,
    /// Its rules.
    pub text: Option<String>,
    /// Its `icon`.
    pub icon: Option<String>,
    /// Its `ink`.
    pub ink: Option<String>,
    /// What its `describe` says, and its counters.
    pub note: Option<String>,
    /// The rows of its `facts`, or else its plain fields.
    pub facts: Vec<Vec<Phrase>>,
    /// The rules give it `facts`.
    pub has_own_facts: bool,
    /// What it holds, as far as that is known.
    pub holds: Vec<Phrase>,
    /// How many unknown cards it holds.
    pub face_down: usize,
    /// Some or all of it is invented.
    pub is_stand_in: bool,
    /// It is a cell, a tile, an edge or a corner.
    pub is_of_board: bool,
    /// The id of what holds it.
    pub at: Option<String>,
}

/// `max_ammo` as `Max ammo`.
pub(crate) fn in_words(name: &str) -> String {
    let mut words = name.replace(['_', '-'], " ");
    words.get_mut(..1).map(str::make_ascii_uppercase);
    words
}

/// The fields that a pack has declared and that a few words can give.
fn plain_facts(world: World, id: Option<EntityId>, def: &Def) -> Vec<Vec<Phrase>> {
    let is_packs_own = |field: &&Name| !world.book.defs[0].slots.contains_key(*field);
    let fact = |field: &Name| {
        let (name, data) = (Phrase::plain(&in_words(field)), id.map_or(def.data(field), |id| world.get(id, field)));
        let is_plain = |item: &Data| !matches!(item, Data::List(_) | Data::Map(_));
        match data {
            Data::Bool(true) => Some(vec![name]),
            Data::Bool(false) | Data::Map(_) => None,
            Data::List(items) if items.is_empty() || !items.iter().all(is_plain) => None,
            _ => Some(vec![name, Phrase::of(world, data).ok()?]),
        }
    };
    sheet::listed_fields(world, id, def).into_iter().filter(is_packs_own).filter_map(fact).collect()
}

pub(crate) fn printed(world: World, id: Option<EntityId>, def: &Def) -> Card {
    let names = &world.book.names;
    let value = |field: &Name| id.map_or(def.data(field), |id| world.get(id, field));
    let words = |field: &Name| value(field).as_text().map(str::to_string);
    Card {
        id: def.id.to_string(),
        definition: Some(def.id.to_string()),
        name: words(&names.name).unwrap_or_else(|| in_words(&def.id)),
        kind: in_words(&def.kind),
        text: words(&names.text),
        icon: words(&names.icon),
        ink: words(&names.ink),
        facts: plain_facts(world, id, def),
        is_stand_in: value(&names.stand_in).is_true(),
        ..Card::default()
    }
}

fn known(world: World, id: EntityId) -> Card {
    let (state, printed) = (world.state, printed(world, Some(id), world.def(id)));
    let held = state[id].contents.iter().filter(|&&inner| state[inner].part == Part::None && !state.hides_place(inner));
    let (hidden, known): (Vec<EntityId>, Vec<EntityId>) = held.partition(|&&inner| state.hides(inner));
    let is_named = state[id].part != Part::None || !world.def(id).unique;
    Card {
        id: state.id_of(id),
        name: if is_named { world.label(id) } else { printed.name.clone() },
        holds: known.into_iter().map(|inner| Phrase::of_entity(world, inner)).collect(),
        face_down: hidden.len(),
        is_of_board: state[id].part != Part::None,
        at: state[id].at.filter(|&at| at != EntityId::GAME).map(|at| state.id_of(at)),
        ..printed
    }
}

pub(crate) fn of_entity(vm: &Vm, id: EntityId) -> mlua::Result<Card> {
    if vm.read(|world| world.state.hides(id) || world.is_off_the_map(id)) {
        return Ok(vm.read(|world| Card { id: world.state.id_of(id), name: "Face down".into(), ..Card::default() }));
    }
    let mut card = vm.read(|world| known(world, id));
    if vm.state()[id].gone {
        return Ok(card);
    }
    if vm.state()[id].in_play {
        card.note = board::note(vm, id)?;
    }
    card.ink = board::tint(vm, id)?.or(card.ink);
    if let Some(facts) = fields::method(vm, id, &vm.book.names.facts) {
        let def = vm.state()[id].def.clone();
        card.has_own_facts = true;
        card.facts = phrase::rows(vm, (&facts, &vm.book.def(&def).origin), Some(id))?;
    }
    Ok(card)
}

/// Describes an entity, or failing that a definition.
pub(crate) fn named(vm: &Vm, name: &str) -> mlua::Result<Option<Card>> {
    match vm.read(|world| world.lookup(name).ok()) {
        Some(id) => of_entity(vm, id).map(Some),
        None => Ok(vm.read(|world| world.book.def_named(name).ok().map(|def| printed(world, None, def)))),
    }
}
