//! Whose game it is: the viewer, and the one state from which all that they are shown is made.

use std::rc::Rc;

use super::{Game, Moment, Present, format1};
use crate::fault::{Error, Fault, Result, suggest};
use crate::model::{Audience, EntityId, Eyes, Seats, State};
use crate::play::World;
use crate::view::cause::Account;
use crate::view::known::{known, seats_named};
use crate::view::{Decision, Seat, Viewer, lists};

/// A position as its viewer has it.
#[derive(Clone)]
pub(super) struct Shown {
    pub state: Rc<State>,
    /// These two are only for a strict viewer.
    pub decision: Option<Decision>,
    pub hash: String,
}

impl Game {
    /// Whose knowledge it shows.
    pub fn viewer(&self) -> &Viewer {
        &self.viewer
    }

    /// From now on, every query and report has only what this viewer may know. It fails on a name that is no seat's.
    pub fn set_viewer(&mut self, viewer: Viewer) -> Result<()> {
        self.viewer = match viewer {
            Viewer::Seats(names) => Viewer::Seats(names.iter().map(|name| self.seat(name)).collect::<Result<_>>()?),
            other => other,
        };
        self.now.shown.take();
        Ok(())
    }

    /// A copy of the game, for another viewer.
    pub fn seen_by(&self, viewer: Viewer) -> Result<Game> {
        let mut game = self.clone();
        game.set_viewer(viewer).map(|()| game)
    }

    /// The party, then every other seat.
    pub fn seats(&self) -> Vec<Seat> {
        lists::seats(self.known_world(), &self.viewer)
    }

    /// The id of the seat, or the name of the side, that a word means.
    pub fn seat(&self, word: &str) -> Result<String> {
        let (world, word) = (self.world(), word.trim());
        let is_seat = |&id: &EntityId| {
            world.seats().contains(&id) || (world.def(id).unique && !world.is(id, &world.book.names.pile))
        };
        let named = seats_named(world, word).into_iter().filter(is_seat).collect::<Seats>();
        if let Some(side) = named.iter().find_map(|&seat| world.side_of(seat).filter(|side| *side == word)) {
            return Ok(side.into());
        }
        let by_number = || world.lookup(word).ok().filter(|id| world.state.party.contains(id));
        named.first().copied().or_else(by_number).map(|seat| world.state.id_of(seat)).ok_or_else(|| {
            let seats: Vec<&str> = world.seats().into_iter().map(|seat| &*world.state[seat].id).collect();
            let known = if seats.is_empty() { "it has none".into() } else { format!("it has {}", seats.join(", ")) };
            Error::Usage(format!("`{word}` is no seat or side of this game ({known}){}", suggest(word, seats)))
        })
    }

    /// Whether a seat or a side knows an entity where it is, or one of its fields.
    pub fn knows(&self, seat: &str, entity: &str, field: Option<&str>) -> Result<bool> {
        self.refuse_if_strict()?;
        let (world, eyes) = (self.world(), Viewer::Seats(vec![self.seat(seat)?]).eyes(self.world()));
        let id = world.lookup(entity).map_err(Error::refused)?;
        let field = field.map(|name| {
            let known = world.book.words.named(name).filter(|field| world.def(id).slots.contains_key(*field));
            known.ok_or_else(|| Error::refused(world.def(id).no_field(name)))
        });
        let of_field = field.transpose()?.map_or(Audience::Public, |field| world.field_audience(id, field));
        Ok(world.audience(id).and(of_field).includes(&eyes))
    }

    /// Whether an option of the decision is one that only a seat outside the viewer should see.
    #[doc(hidden)]
    pub fn is_anothers(&self, option: usize) -> bool {
        let (world, chooser) = (self.world(), self.decision().and_then(|decision| *decision.choosers.get(option)?));
        chooser.is_some_and(|who| {
            world.opposes_the_party(who) && !Audience::Only(world.with_holders(who)).includes(&self.eyes())
        })
    }

    pub(super) fn eyes(&self) -> Eyes {
        self.viewer.eyes(self.world())
    }

    pub(super) fn refuse_if_strict(&self) -> Result<()> {
        if self.viewer.is_strict() {
            Err(Error::Refused("one who plays a seat cannot edit the game or look behind it".into()))
        } else {
            Ok(())
        }
    }

    /// A script's message may name anything, so a strict viewer is told only where it failed.
    pub(super) fn discreet(&self, error: Error) -> Error {
        match error {
            Error::Faults(mut faults) if self.viewer.is_strict() && !error.is_interruption() => {
                for Fault { message, notes, .. } in &mut faults {
                    (*message, *notes) = (
                        "a rule has failed here; its message is kept back, since it may tell a secret".into(),
                        Vec::new(),
                    );
                }
                Error::Faults(faults)
            }
            other => other,
        }
    }

    /// Whether an input was the viewer's own to make.
    pub(super) fn is_own(&self, moment: &Moment, eyes: &Eyes) -> bool {
        let seat = moment.by.filter(|seat| seat.index() < self.now.state.entities.len());
        let is_answer = moment.input.as_ref().is_some_and(|input| input.code.is_none());
        is_answer && Audience::Only(self.world().eyes_of(seat)).includes(eyes)
    }

    pub(super) fn known_state(&self, present: &Present) -> Rc<State> {
        known(self.rules.book(), &present.state, &self.eyes(), self.viewer.is_strict())
    }

    pub(super) fn shown(&self) -> &Shown {
        self.now.shown.get_or_init(|| {
            let state = self.known_state(&self.now);
            let (Eyes::Of(seats), true) = (self.eyes(), self.viewer.is_strict()) else {
                return Shown { state, decision: None, hash: String::new() };
            };
            let decision = self.whole_decision().and_then(|decision| decision.for_seats(self.world(), &seats));
            let log: Vec<String> = self.log().into_iter().map(|line| line.text).collect();
            let told = format1::to_json(&(self.inputs().collect::<Vec<_>>(), log, &decision));
            Shown { state, decision, hash: format!("{:016x}", format1::checksum(&told)) }
        })
    }

    /// The state as the viewer knows it.
    pub(super) fn known_world(&self) -> World<'_> {
        World { book: self.rules.book(), state: &self.shown().state }
    }

    pub(super) fn as_told(&self, account: &Rc<Account>) -> Rc<Account> {
        account.as_told(&self.eyes(), !self.viewer.is_strict())
    }
}
