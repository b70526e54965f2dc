//! Looking at entities and definitions.

use serde::Serialize;

use super::Game;
use crate::book::Def;
use crate::data::{Data, EntityId};
use crate::error::{Error, Result};
use crate::name::Name;
use crate::state::Part;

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
    /// Its fields that have a value, by name, as Lua would write them.
    pub fields: Vec<(String, String)>,
    /// What it holds, but for face-down cards.
    pub contents: Vec<String>,
    /// How many of its cards are face down.
    pub face_down: usize,
    /// Its hooks and actions, each with its file and line.
    pub rules: Vec<String>,
}

impl Game {
    /// The id of the entity that a name means: an id, a seat such as `p1`, or a definition with one copy.
    pub fn entity(&self, name: &str) -> Result<String> {
        Ok(self.now.state[self.world().lookup(name).map_err(Error::Refused)?].id.to_string())
    }

    /// The ids of everything in play, squares included, and of all definitions and dice.
    #[doc(hidden)]
    pub fn names(&self) -> Vec<String> {
        let (state, book) = (&self.now.state, self.rules.book());
        let entities = state.in_play.iter().chain(&state.board.cells).map(|&id| &*state[id].id);
        let declared = book.defs.iter().map(|def| def.id).chain(book.dice.keys().copied()).map(|id| id.as_str());
        let mut names: Vec<String> = entities.chain(declared).map(str::to_string).collect();
        names.sort();
        names.dedup();
        names
    }

    /// The ids of the party, in seating order.
    pub fn party(&self) -> Vec<String> {
        self.now.state.party.iter().map(|&id| self.now.state[id].id.to_string()).collect()
    }

    /// The ids of all actions, whether or not they are on offer.
    #[doc(hidden)]
    pub fn actions(&self) -> impl Iterator<Item = &str> + Clone {
        self.rules.book().actions.iter().map(|action| action.id.as_str())
    }

    /// Stands for the state, as [`Playout::digest`](crate::Playout::digest) does for a game's last.
    pub fn digest(&self) -> u64 {
        super::fingerprint(&self.now.state)
    }

    /// How many turns have begun.
    pub fn turns(&self) -> u32 {
        self.now.state.turns
    }

    /// The options that a game of these rules can start with, each with its description.
    pub fn options(&self) -> Vec<(&str, &str)> {
        self.rules.book().options.iter().map(|option| (option.id.as_str(), option.doc.as_str())).collect()
    }

    /// The scenario's name, and the text that introduces it.
    pub fn title(&self) -> (String, Option<String>) {
        let (world, names) = (self.world(), &self.rules.book().names);
        let id = world.scenario().or(world.get(EntityId::GAME, names.campaign).as_entity()).unwrap_or(EntityId::GAME);
        (world.label(id), world.get(id, names.text).as_text().map(str::to_string))
    }

    /// The forced rolls and stacked cards that have not been used.
    #[doc(hidden)]
    pub fn unused_forcing(&self) -> Vec<String> {
        let (state, world) = (&self.now.state, self.world());
        let rolls = state.forced.iter().map(|(die, face)| format!("the roll {die} {}", world.prose(face)));
        rolls.chain(state.stacked.iter().map(|&card| format!("the card {}", state[card].def))).collect()
    }

    pub(super) fn stand_in_notice(&self) -> Option<String> {
        let book = self.rules.book();
        let invented = |def: &Def| def.data(book.names.stand_in).is_true();
        let scenario = book.plans[0].def.is_some_and(|id| invented(book.def(id)));
        let dice = book.specs.iter().any(|spec| spec.what == "die" && spec.is_stand_in());
        let pieces = self.now.state.present().any(|id| invented(self.world().def(id)));
        let what =
            if scenario { "This scenario is, in whole or part, a stand-in" } else { "Some pieces are stand-ins" };
        (scenario || dice || pieces)
            .then(|| format!("{what}: what the rulebook does not print is invented. `show NAME` tells which."))
    }

    /// Describes an entity, or failing that a definition. `reveal` lists face-down cards too.
    pub fn sheet(&self, name: &str, reveal: bool) -> Result<Sheet> {
        let (world, book) = (self.world(), self.rules.book());
        let found = world.lookup(name);
        let def = match &found {
            Ok(id) => world.def(*id),
            Err(why) => book.def_named(name).map_err(|_| Error::Refused(why.clone()))?,
        };
        let id = found.ok();
        let value = |field: Name| id.map_or(def.data(field), |id| world.get(id, field));
        let names = &book.names;
        let shown = |field: &&Name| {
            let kernels = book.defs[0].slots.contains_key(field);
            *value(**field) != Data::Nil && !(kernels && value(**field) == book.defs[0].data(**field))
        };
        let left_out = [names.name, names.text, names.symbol, names.ink, names.deck, names.copies];
        let listed = def.slots.keys().filter(shown).filter(|field| !left_out.contains(field));
        let mut fields: Vec<(String, String)> =
            listed.map(|&field| (field.to_string(), world.code(value(field)))).collect();
        fields.sort();
        let holder = id.filter(|&id| reveal || !world.is_unseen(id)).and_then(|id| world.state[id].at);
        fields.splice(
            0..0,
            holder.filter(|&at| at != EntityId::GAME).map(|at| ("at".into(), world.state[at].id.to_string())),
        );
        let held = id
            .map_or(&[][..], |id| &world.state[id].contents)
            .iter()
            .filter(|&&inner| !matches!(world.state[inner].part, Part::Cell(_)));
        let (hidden, open): (Vec<EntityId>, Vec<EntityId>) =
            held.partition(|&&inner| !reveal && world.is_unseen(inner));
        let hooks = def.hooks.iter().filter(|_| def.id != names.game).map(|&hook| &book.hooks[hook]);
        let hooks = hooks.map(|hook| format!("{} {} \"{}\" ({})", hook.timing.word(), hook.on, hook.name, hook.origin));
        let actions =
            def.actions.iter().map(|&ix| format!("action {} ({})", book.actions[ix].id, book.actions[ix].origin));
        Ok(Sheet {
            id: id.map_or(def.id.to_string(), |id| world.state[id].id.to_string()),
            name: id
                .map_or_else(|| def.data(names.name).as_text().unwrap_or(&def.id).to_string(), |id| world.label(id)),
            kind: def.kind.to_string(),
            text: value(names.text).as_text().map(str::to_string),
            defined_at: def.origin.to_string(),
            fields,
            contents: open.into_iter().map(|inner| world.state[inner].id.to_string()).collect(),
            face_down: hidden.len(),
            rules: hooks.chain(actions).collect(),
        })
    }
}
