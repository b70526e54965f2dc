//! From a position and a viewer to what they know of it. Every view is made from the state that this gives.

use std::rc::Rc;

use crate::model::{Data, EntityId, Eyes, Part, Seats, Stamp, State, Veil};
use crate::play::{Deal, World};
use crate::rules::Book;

/// Whose knowledge a [`Game`](crate::Game) shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Viewer {
    /// The whole party, at one screen. They are not told a secret unless they ask for it, and may edit the game.
    #[default]
    Party,
    /// These seats or sides, and strictly. Nothing that a game tells depends on what they have not seen, and it takes
    /// only their inputs.
    Seats(Vec<String>),
    /// One who sees everything.
    Author,
}

/// The seats that a word names, though they may have left the game.
pub(crate) fn seats_named(world: World, name: &str) -> Seats {
    let state = world.state;
    let gone = || state.ids().rev().find(|&id| *state[id].id == *name).into_iter().collect();
    Some(world.seats_named(name)).filter(|seats| !seats.is_empty()).unwrap_or_else(gone)
}

impl Viewer {
    pub(crate) fn eyes(&self, world: World) -> Eyes {
        match self {
            Viewer::Party => Eyes::Of(world.eyes_of(None)),
            Viewer::Seats(names) => Eyes::Of(names.iter().flat_map(|name| seats_named(world, name)).collect()),
            Viewer::Author => Eyes::All,
        }
    }

    /// Whether nothing may depend on a secret.
    pub fn is_strict(&self) -> bool {
        matches!(self, Viewer::Seats(_))
    }
}

fn veil(world: World, eyes: &Eyes, is_strict: bool) -> Veil {
    let (state, mut veil) = (world.state, Veil::default());
    for id in state.present() {
        veil.fields.extend(world.unknown_fields(id, eyes).map(|field| (id, field)));
        if state[id].part != Part::None || world.audience(id).includes(eyes) {
            continue;
        }
        veil.hidden.insert(id);
        if is_strict || world.is_private(id) {
            veil.masked.insert(id);
        }
        if state[id].at.is_none_or(|holder| !world.audience(holder).includes(eyes)) {
            veil.unplaced.insert(id);
        }
    }
    veil
}

/// A copy of a state in which what the eyes have not seen is a guess that depends on no secret, and is marked as unknown.
/// Scripts can run on it, and the kernel's views leave out what is marked.
///
/// Unless it is strict, the decks keep their order, since an older pack's status may show a card of one on purpose.
pub(crate) fn known(book: &Book, real: &Rc<State>, eyes: &Eyes, is_strict: bool) -> Rc<State> {
    let Eyes::Of(seats) = eyes else {
        return Rc::new(State { veil: Some(Rc::default()), ..State::clone(real) });
    };
    let mut state = State::clone(real);
    if is_strict {
        state.deal(book, &Deal { seed: 0, keeps_forcing: false, eyes: seats.clone(), is_pinned: false });
        state.made.clear();
    } else if (World { book, state: real }).has_private_secrets(eyes) {
        state.guess(book, eyes, 0, false);
    }
    let (world, names) = (World { book, state: &state }, &book.names);
    let veil = veil(world, eyes, is_strict);
    let backs: Vec<(EntityId, &str)> =
        veil.masked.iter().filter(|&&id| world.is_private(id)).map(|&id| (id, world.mask(id))).collect();
    for (id, back) in backs {
        for (field, data) in
            [(&names.name, Data::text(back)), (&names.text, Data::Nil), (&names.symbol, Data::text("?"))]
        {
            state.set(book, id, field, data);
        }
    }
    state.uses.retain(|uses| !veil.masked.contains(&uses.owner));
    state.timers.retain(|timer| !veil.hidden.contains(&timer.entity));
    if !veil.masked.is_empty() {
        state.hooks_stamp = Stamp::default();
    }
    state.veil = Some(Rc::new(veil));
    Rc::new(state)
}
