//! How two states differ.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::lists::expiry;
use crate::model::{Data, EntityId, Part, State};
use crate::play::World;

/// One way in which a position differs from an earlier one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// In words, with the earlier side first.
    pub text: String,
    /// Where a field or a holder differs: Lua for the prompt that holds in the later position.
    pub holds: Option<String>,
}

impl Difference {
    pub(crate) fn plain(text: String) -> Difference {
        Difference { text, holds: None }
    }
}

/// A value as Lua for the prompt. A table has none, since `==` does not look inside one.
fn typed(state: &State, data: &Data) -> Option<String> {
    match data {
        Data::List(_) | Data::Map(_) => None,
        Data::Entity(id) if state.hides(*id) => None,
        Data::Entity(id) if state[*id].id.contains(['|', '>', '+', '/']) => Some(format!("find({:?})", state[*id].id)),
        Data::Entity(id) => Some(state[*id].id.replace('-', "_")),
        plain => Some(state.code(plain)),
    }
}

fn whereabouts(state: &State, id: EntityId) -> String {
    match state[id].at {
        _ if state.hides(id) => "face down".into(),
        _ if state[id].gone => "gone".into(),
        Some(holder) => state.id_of(holder),
        None => "aside".into(),
    }
}

/// All of the state that is not an entity, by topic.
fn topics(world: World) -> Vec<(&'static str, String)> {
    let state = world.state;
    let id = |id: EntityId| state.id_of(id);
    let join = |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(", ") };
    let phases = state
        .frames
        .iter()
        .map(|frame| format!("{}{}", frame.phase, frame.actor.map_or(String::new(), |a| format!(" of {}", id(a)))));
    vec![
        ("phases", join(phases.collect())),
        ("outcome", state.outcome.as_ref().map_or("none".into(), |outcome| outcome.word.clone())),
        (
            "lasting effects",
            join(state.timers.iter().map(|timer| format!("{} {}", id(timer.entity), expiry(state, timer))).collect()),
        ),
        ("limits used", join(state.uses.iter().map(|uses| format!("{} x{}", uses.key, uses.count)).collect())),
        ("disabled", join(state.disabled.iter().map(|key| key.to_string()).collect())),
        ("forced rolls", join(state.forced.iter().map(|(die, face)| format!("{die} {}", world.prose(face))).collect())),
        ("seed", state.seed.to_string()),
    ]
}

/// How one entity differs from its earlier self. What is hidden on either side is kept back.
fn of_entity((old, was): (World, EntityId), (new, id): (World, EntityId), found: &mut Vec<Difference>) {
    let (name, own) = (&new.state[id].id, typed(new.state, &Data::Entity(id)).unwrap_or_default());
    let holds = |field: &str, value: &Data| Some(format!("{own}.{field} == {}", typed(new.state, value)?));
    let (from, to) = (whereabouts(old.state, was), whereabouts(new.state, id));
    if from != to {
        let at = new.state[id].at.and_then(|at| holds("at", &Data::Entity(at))).filter(|_| !new.state.hides(id));
        let holds = if new.state[id].gone { Some(format!("{own}.gone")) } else { at };
        found.push(Difference { text: format!("{name}.at: {from} -> {to}"), holds });
    }
    if old.state.hides(was) || new.state.hides(id) {
        return;
    }
    let fields: BTreeSet<_> =
        old.state[was].fields.iter().chain(&new.state[id].fields).map(|(field, _)| field).collect();
    for field in
        fields.into_iter().filter(|field| !old.state.hides_field(was, field) && !new.state.hides_field(id, field))
    {
        let (from, to) = (old.state.code(old.get(was, field)), new.state.code(new.get(id, field)));
        if from != to {
            found.push(Difference {
                text: format!("{name}.{field}: {from} -> {to}"),
                holds: holds(field, new.get(id, field)),
            });
        }
    }
    let cards =
        |state: &State, pile: EntityId| state[pile].contents.iter().map(|&card| state.id_of(card)).collect::<Vec<_>>();
    let (from, to) = (cards(old.state, was), cards(new.state, id));
    if from != to && new.is(id, &new.book.names.pile) {
        found.push(Difference::plain(if from.len() == to.len() {
            format!("{name}: its cards lie in another order")
        } else {
            format!("{name}: {} -> {} cards", from.len(), to.len())
        }));
    }
}

/// Entities are matched by id.
pub(crate) fn between(old: World, new: World) -> Vec<Difference> {
    let by_id = |state: &State| state.ids().map(|id| (state[id].id.clone(), id)).collect::<FxHashMap<_, _>>();
    let (before, after, mut found) = (by_id(old.state), by_id(new.state), Vec::new());
    let mut present: Vec<EntityId> = new.state.ids().filter(|&id| after[&new.state[id].id] == id).collect();
    // Where a hidden card is in the list of entities depends on what it is.
    present.sort_by_key(|&id| new.state.hides(id).then(|| new.state[id].id.clone()));
    for id in present {
        let name = &new.state[id].id;
        match before.get(name) {
            Some(&was) => of_entity((old, was), (new, id), &mut found),
            None if new.state.hides(id) || matches!(new.state[id].part, Part::Cell(_)) => {}
            None => found.push(Difference::plain(format!("{name}: new, at {}", whereabouts(new.state, id)))),
        }
    }
    for id in old.state.present().filter(|&id| !after.contains_key(&old.state[id].id) && !old.state.hides(id)) {
        let text = format!("{}: was at {}, and does not exist", old.state[id].id, whereabouts(old.state, id));
        found.push(Difference::plain(text));
    }
    for ((topic, from), (_, to)) in topics(old).into_iter().zip(topics(new)).filter(|(from, to)| from != to) {
        found.push(Difference::plain(format!("{topic}: {from} -> {to}")));
    }
    found
}
