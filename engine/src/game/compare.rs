//! How two positions differ, and where a replay of the journal parts from the game.

use std::collections::BTreeSet;

use serde::Serialize;

use super::history::Moment;
use super::{Game, Present};
use crate::data::EntityId;
use crate::error::Result;
use crate::run::Waiting;
use crate::state::Part;
use crate::world::World;

/// The first input at which a replay differs from the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Divergence {
    /// Its number; 0 is the start of the game.
    pub input: usize,
    /// Its line.
    pub line: String,
    /// What differs, with the game's side first.
    pub how: Vec<String>,
}

impl World<'_> {
    /// Where an entity is, as far as the players know.
    fn whereabouts(self, id: EntityId) -> String {
        match self.state[id].at {
            _ if self.state[id].gone => "gone".into(),
            Some(holder) => self.state[holder].id.to_string(),
            None => "aside".into(),
        }
    }

    /// All of the state that is not an entity, by topic.
    fn summary(self) -> Vec<(&'static str, String)> {
        let state = self.state;
        let id = |id: EntityId| &*state[id].id;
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
                join(state.timers.iter().map(|timer| format!("{} {}", id(timer.entity), self.expiry(timer))).collect()),
            ),
            ("limits used", join(state.uses.iter().map(|uses| format!("{} x{}", uses.key, uses.count)).collect())),
            ("disabled", join(state.disabled.iter().map(|key| key.to_string()).collect())),
            (
                "forced rolls",
                join(state.forced.iter().map(|(die, face)| format!("{die} {}", self.prose(face))).collect()),
            ),
            ("seed", state.seed.to_string()),
        ]
    }
}

fn waiting_for(present: &Present) -> String {
    match &present.waiting {
        Waiting::Decision(decision) => format!("{} ({})", decision.who, decision.prompt),
        Waiting::Stop(stop) => format!("stopped before {}", stop.event),
        Waiting::Nothing => "nothing".into(),
    }
}

/// Entities are matched by id. The identity of a card that is face down on both sides is not given away.
fn entity_changes(old: World, new: World) -> Vec<String> {
    let by_id = |world: World| {
        world.state.ids().map(|id| (world.state[id].id.clone(), id)).collect::<rustc_hash::FxHashMap<_, _>>()
    };
    let (before, after) = (by_id(old), by_id(new));
    let mut lines = Vec::new();
    for id in new.state.ids().filter(|&id| after[&new.state[id].id] == id) {
        let (name, place) = (&new.state[id].id, new.whereabouts(id));
        let Some(&was) = before.get(name) else {
            lines.extend(
                (!new.is_unseen(id) && !matches!(new.state[id].part, Part::Cell(_)))
                    .then(|| format!("{name}: new, at {place}")),
            );
            continue;
        };
        if old.whereabouts(was) != place && !(old.is_unseen(was) && new.is_unseen(id)) {
            lines.push(format!("{name}.at: {} -> {place}", old.whereabouts(was)));
        }
        let fields: BTreeSet<_> =
            old.state[was].fields.iter().chain(&new.state[id].fields).map(|(field, _)| *field).collect();
        for field in fields {
            let (from, to) = (old.code(old.get(was, field)), new.code(new.get(id, field)));
            lines.extend((from != to).then(|| format!("{name}.{field}: {from} -> {to}")));
        }
        let cards = |world: World, pile: EntityId| {
            world.state[pile].contents.iter().map(|&c| world.state[c].id.clone()).collect::<Vec<_>>()
        };
        match (cards(old, was), cards(new, id)) {
            (from, to) if from == to || !new.is(id, new.book.names.pile) => {}
            (from, to) if from.len() == to.len() => lines.push(format!("{name}: its cards lie in another order")),
            (from, to) => lines.push(format!("{name}: {} -> {} cards", from.len(), to.len())),
        }
    }
    let missing = old.state.present().filter(|&id| !after.contains_key(&old.state[id].id) && !old.is_unseen(id));
    lines.extend(missing.map(|id| format!("{}: was at {}, and does not exist", old.state[id].id, old.whereabouts(id))));
    lines
}

impl Game {
    fn changes_from(&self, earlier: &Present) -> Vec<String> {
        let (old, new) = (World { book: self.rules.book(), state: &earlier.state }, self.world());
        let mut lines = entity_changes(old, new);
        let topics = |world: World, present| world.summary().into_iter().chain([("waiting for", waiting_for(present))]);
        let changed = topics(old, earlier).zip(topics(new, &self.now)).filter(|(from, to)| from != to);
        lines.extend(changed.map(|((topic, from), (_, to))| format!("{topic}: {from} -> {to}")));
        if lines.is_empty() && old.state.streams != new.state.streams {
            lines.push("the dice have been thrown a different number of times".into());
        }
        lines
    }

    /// What has to change to get from another game's position to this one's, a line each.
    pub fn diff(&self, from: &Game) -> Vec<String> {
        self.changes_from(&from.now)
    }

    /// How this game, which has just repeated a moment, differs from it.
    fn departure_from(&self, moment: &Moment) -> Vec<String> {
        let own = &self.moments[self.at];
        // In the middle of a step the hash covers only the answers, so the log must agree too.
        if own.hash == moment.hash && (self.now.position.tape.is_empty() || own.lines == moment.lines) {
            return Vec::new();
        }
        let mut how = Vec::new();
        if let Some(at) =
            (0..own.lines.len().max(moment.lines.len())).find(|&at| own.lines.get(at) != moment.lines.get(at))
        {
            let quoted = |moment: &Moment| moment.lines.get(at).map_or("nothing".into(), |line| format!("\"{line}\""));
            how.push(format!("log line {}: {} -> {}", moment.lines_before + at + 1, quoted(moment), quoted(own)));
        }
        let then = moment.position.as_ref().and_then(|position| Present::restore(&self.rules, position).ok());
        how.extend(then.into_iter().flat_map(|(then, _)| self.changes_from(&then)));
        how.extend(how.is_empty().then(|| format!("the position's hash: {} -> {}", moment.hash, own.hash)));
        how
    }

    /// Plays the journal again from the start by the present rules, on a copy. `None` means that it all agrees.
    pub fn replay(&self) -> Result<Option<Divergence>> {
        let (mut game, _) = Game::start(&self.rules, &self.setup)?;
        for (input, moment) in self.moments[..=self.at].iter().enumerate() {
            let how = match game.repeat(moment) {
                Ok(()) => game.departure_from(moment),
                Err(error) => vec![format!("it cannot be played: {error}")],
            };
            if !how.is_empty() {
                let line = moment.input.as_ref().map_or("the start of the game".into(), |input| input.line.clone());
                return Ok(Some(Divergence { input, line, how }));
            }
        }
        Ok(None)
    }
}
