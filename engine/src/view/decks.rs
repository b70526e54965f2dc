//! What each pile is made of, for those who must build it from real cards.

use std::collections::BTreeMap;

use serde::Serialize;

use super::card::in_words;
use crate::model::EntityId;
use crate::play::World;

/// The make-up of a pile. It tells nothing of the order of face-down cards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Deck {
    /// What players call it.
    pub name: String,
    /// Whether it lies face down.
    pub is_face_down: bool,
    /// Each card's name and its number of copies, by name.
    pub cards: Vec<(String, usize)>,
}

/// Those that have cards, and are nobody's hand.
pub(crate) fn decks(world: World) -> Vec<Deck> {
    let (state, names) = (world.state, &world.book.names);
    let name = |id: EntityId| world.get(id, &names.name).as_text().map_or_else(|| in_words(&state[id].def), Into::into);
    let deck = |&pile: &EntityId| {
        let mut cards = BTreeMap::<String, usize>::new();
        state[pile].contents.iter().for_each(|&card| *cards.entry(name(card)).or_default() += 1);
        Deck { name: name(pile), is_face_down: world.is_face_down(pile), cards: cards.into_iter().collect() }
    };
    let is_deck = |&&id: &&EntityId| world.is(id, &names.pile) && !world.is_hand(id) && !state[id].contents.is_empty();
    state.in_play.iter().filter(is_deck).map(deck).collect()
}
