//! Who knows an entity or a field, and how that changes when cards move.

use super::World;
use crate::model::{Audience, Data, Doubt, EntityId, Eyes, Glimpse, Name, Part, Seats, State};
use crate::rules::Book;

impl World<'_> {
    /// Whether it is a pile that only some see.
    #[inline]
    pub fn is_hand(self, holder: EntityId) -> bool {
        self.is(holder, &self.book.names.pile) && *self.get(holder, &self.book.names.seen_by) != Data::Nil
    }

    #[inline]
    pub fn is_face_down(self, holder: EntityId) -> bool {
        self.get(holder, &self.book.names.face_down).is_true() || self.is_hand(holder)
    }

    #[inline]
    pub fn is_concealed(self, id: EntityId) -> bool {
        self.get(id, &self.book.names.concealed).is_true()
    }

    /// Whether it lies face down, and not everybody knows what it is.
    pub fn is_unseen(self, id: EntityId) -> bool {
        let entity = &self.state[id];
        !entity.seen && entity.at.is_some_and(|holder| self.is_face_down(holder) || self.is_concealed(id))
    }

    /// Whether it is unseen in a way that tells seats apart, or is a face-down piece. Release 1 had neither.
    pub fn is_private(self, id: EntityId) -> bool {
        let is_glimpsed = |id| self.state.glimpses.iter().any(|glimpse| glimpse.what == id && glimpse.field.is_none());
        let is_in_a_hand = |id: EntityId| self.state[id].at.is_some_and(|holder| self.is_hand(holder));
        self.state
            .chain(id)
            .any(|id| self.is_unseen(id) && (self.is_concealed(id) || is_in_a_hand(id) || is_glimpsed(id)))
    }

    /// Whether an option must name it by its place to somebody. An older pack's options name what they did.
    pub fn is_masked_from(self, id: EntityId, who: Option<EntityId>) -> bool {
        let is_newer = || self.state[id].at.is_some_and(|holder| self.def(holder).interface > 1);
        self.is_unseen(id)
            && (self.is_private(id) || is_newer())
            && !self.audience(id).includes(&Eyes::Of(self.eyes_of(who)))
    }

    fn named_seers(self, id: EntityId) -> Seats {
        self.seats_in(self.get(id, &self.book.names.seen_by), Some(id))
    }

    fn glimpsers(self, id: EntityId, field: Option<&Name>) -> impl Iterator<Item = EntityId> {
        let own = self.state.glimpses.iter().filter(move |own| own.what == id && own.field.as_ref() == field);
        own.map(|glimpse| glimpse.by)
    }

    /// Who knows what it is, if they know what holds it.
    pub fn own_audience(self, id: EntityId) -> Audience {
        let Some(holder) = self.state[id].at.filter(|_| self.is_unseen(id)) else { return Audience::Public };
        let mut seats: Seats = self.glimpsers(id, None).collect();
        if self.is_face_down(holder) {
            seats.extend(self.named_seers(holder));
        } else {
            seats.extend(self.named_seers(id));
        }
        Audience::Only(seats)
    }

    /// Whether it is a `hidden` tile, or lies on one, or is an edge that touches only such tiles.
    pub fn is_off_the_map(self, id: EntityId) -> bool {
        self.state.chain(id).any(|own| match self.state[own].part {
            Part::Tile(_) => self.get(own, &self.book.names.hidden).is_true(),
            Part::Edge(edge) => {
                self.state.board.layout.edges[edge as usize].ends.iter().all(|&end| self.is_hidden(end))
            }
            _ => false,
        })
    }

    /// Who knows that it is where it is.
    pub fn audience(self, id: EntityId) -> Audience {
        if self.is_off_the_map(id) && !self.state.party.contains(&id) {
            return Audience::nobody();
        }
        self.state.chain(id).fold(Audience::Public, |audience, own| audience.and(self.own_audience(own)))
    }

    /// Who knows a field of an entity that they know.
    pub fn field_audience(self, id: EntityId, field: &Name) -> Audience {
        let is_secret = self.def(id).secrets.iter().any(|secret| secret.field == *field);
        if !is_secret || self.glimpsers(id, Some(field)).any(|seat| seat == EntityId::GAME) {
            return Audience::Public;
        }
        let own = self.with_holders(id).into_iter().chain(self.named_seers(id));
        Audience::Only(own.chain(self.glimpsers(id, Some(field))).collect())
    }
}

impl State {
    /// Lets some seats, or everybody, know a card as it lies, or a secret field as it is.
    pub fn disclose(&mut self, book: &Book, what: EntityId, field: Option<&Name>, to: Audience) {
        let is_known = match field {
            Some(field) => World { book, state: self }.field_audience(what, field).is_public(),
            None => !World { book, state: self }.is_unseen(what),
        };
        let seats = match to {
            _ if is_known => return,
            Audience::Public if field.is_none() => {
                self.edit(what).seen = true;
                return self.forget_card(what);
            }
            Audience::Public => Seats::from_slice(&[EntityId::GAME]),
            Audience::Only(seats) => seats,
        };
        for glimpse in seats.into_iter().map(|by| Glimpse { what, field: field.cloned(), by }) {
            if !self.glimpses.contains(&glimpse) {
                self.glimpses.push(glimpse);
            }
        }
    }

    /// Drops what single seats know of where a card is, and the table's doubts about it.
    #[inline]
    pub fn forget_card(&mut self, card: EntityId) {
        self.glimpses.retain(|glimpse| glimpse.what != card || glimpse.field.is_some());
        if self.doubts.of(card).is_some() {
            self.doubts = self.doubts.all().iter().filter(|(own, _)| *own != card).cloned().collect();
        }
    }

    /// Makes some cards of a pile unknown to all but those who see the whole pile.
    pub fn lose_track(&mut self, cards: &[EntityId]) {
        self.glimpses.retain(|glimpse| glimpse.field.is_some() || !cards.contains(&glimpse.what));
        for &card in cards {
            if self[card].seen {
                self.edit(card).seen = false;
            }
        }
    }

    /// Notes that some card or piece has changed holders face down, and the table did not see which.
    pub(super) fn doubt(&mut self, book: &Book, card: EntityId, from: EntityId, to: EntityId) {
        let left: Vec<EntityId> =
            self[from].contents.iter().copied().filter(|&own| World { book, state: self }.is_unseen(own)).collect();
        let certain = left.iter().chain([&card]).filter(|&&own| self.doubts.of(own).is_none());
        let all = self.doubts.all().iter().cloned().chain(certain.map(|&own| (own, [from].into_iter().collect())));
        let widened = |(own, mut piles): Doubt| {
            if piles.contains(&from) && !piles.contains(&to) {
                piles.push(to);
            }
            piles.retain(|pile| *pile != from || !left.is_empty());
            (own, piles)
        };
        let mut doubts: Vec<Doubt> = all.map(widened).collect();
        doubts.sort();
        self.doubts = doubts.into_iter().collect();
    }
}
