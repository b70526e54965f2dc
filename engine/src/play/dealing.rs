//! Dealing afresh what somebody has not seen. The result depends only on what they have.

use smallvec::SmallVec;

use super::World;
use crate::model::{Audience, Data, EntityId, Eyes, Name, Seats, State, Stream};
use crate::rules::{Book, Type};

#[derive(Clone, Debug, Default)]
pub(crate) struct Deal {
    pub seed: u64,
    /// What has been forced at the prompt stays forced, and real dice stay real.
    pub keeps_forcing: bool,
    /// What any of these seats knows stays as it is.
    pub eyes: Seats,
    /// An option on offer names an unseen card, so every entity must keep its place.
    pub is_pinned: bool,
}

/// A place where an unknown card lies.
struct Slot {
    entity: EntityId,
    holder: EntityId,
    tier: Option<i64>,
}

impl World<'_> {
    fn is_unknown(self, id: EntityId, eyes: &Eyes) -> bool {
        !self.state.stacked.contains(&id) && !self.own_audience(id).includes(eyes)
    }

    /// The kind just below `entity`. Cards of one family could be mistaken for each other from the back.
    fn family(self, id: EntityId) -> Name {
        self.def(id).lineage.iter().rev().nth(1).unwrap_or(&self.state[id].def).clone()
    }

    /// Whether the table knows what went into a pile: it is refilled, or cards or a scenario name it.
    fn is_deck(self, pile: EntityId) -> bool {
        let (book, own) = (self.book, &self.state[pile].def);
        *self.get(pile, &Name::new("discards")) != Data::Nil
            || book.defs.iter().any(|def| def.data(&book.names.deck).as_text() == Some(own))
            || book
                .plans
                .iter()
                .flat_map(|plan| &plan.piles)
                .any(|(listed, cards)| listed == own && cards.iter().map(|(_, count)| count).sum::<usize>() > 1)
    }

    /// Whether a card came to its place in a way that tells the table nothing of it.
    fn could_be_anything(self, id: EntityId, holder: EntityId) -> bool {
        let is_alone = || self.state[holder].contents.len() == 1 && !self.is_deck(holder);
        self.state.doubts.of(id).is_none() && (!self.is_face_down(holder) || self.is_hand(holder) || is_alone())
    }

    /// The holders of unknown cards or pieces, in the order in which they were made.
    fn holders_of_unknown(self, eyes: &Eyes) -> Vec<EntityId> {
        let holder = |&id: &EntityId| match self.state[id].contents.is_empty() {
            _ if self.is_concealed(id) => self.state[id].at.filter(|_| self.is_unknown(id, eyes)),
            false if self.is_face_down(id) => Some(id),
            _ => None,
        };
        let mut holders: Vec<EntityId> = self.state.in_play.iter().filter_map(holder).collect();
        holders.sort_unstable();
        holders.dedup();
        holders
    }

    /// The holders whose unknown cards are not merely in an unknown order, and for each family that has a card which
    /// could be anything, all its holders.
    fn mixed_holders(self, eyes: &Eyes, is_pinned: bool) -> (Vec<EntityId>, Vec<(Name, Seats)>) {
        let (state, holders) = (self.state, self.holders_of_unknown(eyes));
        let unknown =
            |holder: EntityId| state[holder].contents.iter().copied().filter(move |&id| self.is_unknown(id, eyes));
        let is_small = |&&holder: &&EntityId| {
            state[holder].contents.len() == 1 || self.is_hand(holder) || !self.is_face_down(holder)
        };
        let mut families: Vec<(Name, Seats)> = Vec::new();
        for &holder in holders.iter().filter(is_small) {
            for family in unknown(holder).filter(|&id| self.could_be_anything(id, holder)).map(|id| self.family(id)) {
                if families.iter().all(|(known, _)| *known != family) {
                    let has_one = |&holder: &EntityId| unknown(holder).any(|id| self.family(id) == family);
                    families.push((family.clone(), holders.iter().copied().filter(has_one).collect()));
                }
            }
        }
        let is_mixed = |holder: &EntityId| {
            is_pinned
                || families.iter().any(|(_, own)| own.contains(holder))
                || state.doubts.all().iter().any(|(_, piles)| piles.contains(holder))
                || state.glimpses.iter().any(|glimpse| state[glimpse.what].at == Some(*holder))
        };
        (holders.iter().copied().filter(is_mixed).collect(), families)
    }

    /// The piles of which some eyes do not know the make-up.
    pub fn piles_in_doubt(self, eyes: &Eyes) -> Vec<EntityId> {
        self.mixed_holders(eyes, false).0
    }

    /// Whether any hand, face-down piece or secret field is unknown to them.
    pub fn has_private_secrets(self, eyes: &Eyes) -> bool {
        let state = self.state;
        let is_unknown = |id: EntityId| !self.own_audience(id).includes(eyes);
        let hides_something = |&id: &EntityId| {
            (self.is_concealed(id) && is_unknown(id))
                || (self.is_hand(id) && state[id].contents.iter().any(|&card| is_unknown(card)))
        };
        state.in_play.iter().any(hides_something)
            || state.glimpses.iter().any(|glimpse| is_unknown(glimpse.what))
            || (self.book.has_secret_fields && state.present().any(|id| self.unknown_fields(id, eyes).next().is_some()))
    }

    pub fn unknown_fields(self, id: EntityId, eyes: &Eyes) -> impl Iterator<Item = Name> {
        let secrets = self.def(id).secrets.iter().map(|secret| secret.field.clone());
        secrets.filter(move |field| !self.field_audience(id, field).includes(eyes))
    }

    /// What a secret field might be. With no better idea, it is as printed.
    fn guesses(self, id: EntityId, field: &Name) -> Vec<Data> {
        let (def, state) = (self.def(id), self.state);
        let listed = def.secrets.iter().find(|secret| secret.field == *field).map(|secret| secret.guesses.to_vec());
        let ty = if let Type::Optional(inner) = &*def.slots[field].ty { inner } else { &*def.slots[field].ty };
        let by_type = match ty {
            Type::Boolean => vec![Data::Bool(false), Data::Bool(true)],
            Type::Union(_) | Type::Literal(_) => ty.literals().into_iter().map(Data::text).collect(),
            Type::Entity(kind) => {
                let all = state.ids().filter(|&other| state[other].in_play && self.is(other, kind));
                all.filter(|&other| self.audience(other) == Audience::Public).map(Data::Entity).collect()
            }
            _ => Vec::new(),
        };
        [listed.unwrap_or_default(), by_type, vec![def.data(field).clone()]]
            .into_iter()
            .find(|own| !own.is_empty())
            .unwrap_or_default()
    }

    /// For each slot, the card that is dealt to it.
    fn assignment(self, slots: &[Slot], families: &[(Name, Seats)], stream: &mut Stream) -> Vec<EntityId> {
        let state = self.state;
        let places_of = |own: &Slot| {
            let mut holders =
                SmallVec::<[EntityId; 8]>::from_slice(state.doubts.of(own.entity).unwrap_or(&[own.holder]));
            let family = families.iter().find(|(family, _)| *family == self.family(own.entity));
            holders.extend(family.into_iter().flat_map(|(_, holders)| holders.iter().copied()));
            let fits = |&at: &usize| slots[at].tier == own.tier && holders.contains(&slots[at].holder);
            (0..slots.len()).filter(fits).collect::<Vec<usize>>()
        };
        let mut cards: Vec<(&Slot, Vec<usize>)> = slots.iter().map(|own| (own, places_of(own))).collect();
        // Those with the fewest places go first, so that the others leave them one.
        cards.sort_by_key(|(own, places)| (places.len(), &state[own.entity].id));
        let mut dealt = vec![None; slots.len()];
        for (own, mut places) in cards {
            places.retain(|&at| dealt[at].is_none());
            if places.is_empty() {
                places.extend((0..slots.len()).filter(|&at| dealt[at].is_none() && slots[at].tier == own.tier));
            }
            if let Some(&at) = places.get(stream.below(places.len())) {
                dealt[at] = Some(own.entity);
            }
        }
        dealt.into_iter().zip(slots).map(|(card, slot)| card.unwrap_or(slot.entity)).collect()
    }
}

impl State {
    pub fn deal(&mut self, book: &Book, deal: &Deal) {
        if !deal.keeps_forcing {
            self.forced.clear();
            self.stacked.clear();
            self.manual = false;
        }
        let mixed = self.guess(book, &Eyes::Of(deal.eyes.clone()), deal.seed, deal.is_pinned);
        self.reseed_but(book, deal.seed, &mixed);
    }

    /// Deals again what is unknown in hands, on the board and across piles, and guesses at secret fields. Returns the
    /// holders that it has dealt to.
    pub fn guess(&mut self, book: &Book, eyes: &Eyes, seed: u64, is_pinned: bool) -> Vec<EntityId> {
        let world = World { book, state: self };
        let (mixed, families) = world.mixed_holders(eyes, is_pinned);
        let with_secrets: Vec<EntityId> = if book.has_secret_fields {
            self.present().filter(|&id| !world.def(id).secrets.is_empty()).collect()
        } else {
            Vec::new()
        };
        if mixed.is_empty() && with_secrets.is_empty() {
            return mixed;
        }
        let mut stream = Stream::new(seed, "guess");
        let slot = |holder, entity| Slot { entity, holder, tier: world.get(entity, &book.names.tier).as_int() };
        let slots =
            mixed.iter().flat_map(|&holder| self[holder].contents.iter().map(move |&entity| slot(holder, entity)));
        let slots: Vec<Slot> = slots.filter(|slot| world.is_unknown(slot.entity, eyes)).collect();
        let cards = world.assignment(&slots, &families, &mut stream);
        self.swap_faces(book, &slots, &cards);
        for id in self.ids().filter(|_| !with_secrets.is_empty()) {
            let world = World { book, state: self };
            let unknown = world.unknown_fields(id, eyes).map(|field| (world.guesses(id, &field), field));
            for (mut guesses, field) in unknown.collect::<Vec<_>>() {
                self.set(book, id, &field, guesses.swap_remove(stream.below(guesses.len())));
            }
        }
        mixed
    }

    /// Gives each slot's entity the face of a card. No entity moves, so that whatever names one by its place still does.
    fn swap_faces(&mut self, book: &Book, slots: &[Slot], cards: &[EntityId]) {
        let (before, names) = (self.clone(), &book.names);
        let world = World { book, state: &before };
        for (slot, &card) in slots.iter().zip(cards).filter(|(slot, card)| slot.entity != **card) {
            let (entity, face) = (self.edit(slot.entity), &before[card]);
            (entity.id, entity.def, entity.fields) = (face.id.clone(), face.def.clone(), face.fields.clone());
            for field in [&names.concealed, &names.seen_by, &names.facing, &names.counters] {
                self.set(book, slot.entity, field, world.get(slot.entity, field).clone());
            }
        }
        let now = |card: EntityId| cards.iter().position(|&own| own == card).map_or(card, |at| slots[at].entity);
        self.doubts = before.doubts.all().iter().map(|(card, piles)| (now(*card), piles.clone())).collect();
        if slots.iter().any(|slot| before[slot.entity].in_play) {
            (self.play_stamp, self.hooks_stamp, self.ground_stamp) = Default::default();
        }
    }

    /// Starts every stream afresh from a new seed, and deals again within each pile the cards that nobody has seen.
    pub fn reseed(&mut self, book: &Book, seed: u64) {
        self.reseed_but(book, seed, &[]);
    }

    /// The result does not depend on the order in which the cards lay.
    fn reseed_but(&mut self, book: &Book, seed: u64, dealt: &[EntityId]) {
        self.seed = seed;
        self.streams.clear();
        let world = World { book, state: self };
        let face_down = |&id: &EntityId| {
            self[id].contents.len() > 1 && world.is_face_down(id) && !world.is_hand(id) && !dealt.contains(&id)
        };
        let piles: Vec<EntityId> = self.in_play.iter().copied().filter(face_down).collect();
        let mut stream = Stream::new(seed, "deal");
        for pile in piles {
            let world = World { book, state: self };
            let mut cards = self[pile].contents.clone();
            let is_glimpsed = |card| self.glimpses.iter().any(|glimpse| glimpse.what == card);
            let is_loose = |card: EntityId| !self[card].seen && !self.stacked.contains(&card) && !is_glimpsed(card);
            let with_tier = |at: usize| (world.get(cards[at], &book.names.tier).as_int(), at);
            let mut places: Vec<_> = (0..cards.len()).filter(|&at| is_loose(cards[at])).map(with_tier).collect();
            places.sort_unstable();
            for of_one_tier in places.chunk_by(|a, b| a.0 == b.0) {
                let mut unseen: Vec<EntityId> = of_one_tier.iter().map(|&(_, at)| cards[at]).collect();
                unseen.sort_unstable();
                stream.shuffle(&mut unseen);
                of_one_tier.iter().zip(unseen).for_each(|(&(_, at), card)| cards[at] = card);
            }
            self.edit(pile).contents = cards;
        }
    }
}
