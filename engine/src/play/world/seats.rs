//! Seats, their sides, and who has won.

use super::World;
use crate::model::{Data, EntityId, Part, Seats};

impl<'a> World<'a> {
    /// The side that an entity, or what holds it, plays for.
    pub fn side_of(self, id: EntityId) -> Option<&'a str> {
        self.state.chain(id).find_map(|holder| self.get(holder, &self.book.names.plays_for).as_text())
    }

    /// The party, then all else in play that has a side.
    pub fn seats(self) -> Seats {
        let has_side =
            |id: &EntityId| !self.state.party.contains(id) && *self.get(*id, &self.book.names.plays_for) != Data::Nil;
        self.state.party.iter().copied().chain(self.state.in_play.iter().copied().filter(has_side)).collect()
    }

    /// The seat with an id, or else the seats of the side with that name.
    pub fn seats_named(self, name: &str) -> Seats {
        let own = self.state.find(name).filter(|&id| self.state[id].part == Part::None && id != EntityId::GAME);
        let mut seats = Seats::from_iter(own);
        seats.extend(self.seats().into_iter().filter(|&seat| Some(seat) != own && self.side_of(seat) == Some(name)));
        seats
    }

    /// The seats that a script's value names: by id, by side or as entities, alone or in a list.
    pub fn seats_in(self, written: &Data, holder_of: Option<EntityId>) -> Seats {
        match written {
            Data::Entity(seat) => Seats::from_slice(&[*seat]),
            Data::Text(word) if &**word == "holder" => holder_of.map_or(Seats::new(), |id| self.with_holders(id)),
            Data::Text(word) => self.seats_named(word),
            Data::List(several) => several.iter().flat_map(|one| self.seats_in(one, holder_of)).collect(),
            _ => Seats::new(),
        }
    }

    /// An entity and the figures or piles that it is in.
    pub fn with_holders(self, id: EntityId) -> Seats {
        self.state.chain(id).take_while(|&own| own != EntityId::GAME && self.state[own].part == Part::None).collect()
    }

    /// Whose knowledge somebody decides by. The team has that of the whole party.
    pub fn eyes_of(self, who: Option<EntityId>) -> Seats {
        who.map_or_else(|| Seats::from_slice(&self.state.party), |who| self.with_holders(who))
    }

    /// Whether it plays for a side that nobody in the party does.
    pub fn opposes_the_party(self, who: EntityId) -> bool {
        self.side_of(who).is_some_and(|side| self.state.party.iter().all(|&member| self.side_of(member) != Some(side)))
    }

    /// Whether a seat, or the team, has won or lost. It is `None` in a draw, and before the end.
    pub fn has_won(self, who: Option<EntityId>) -> Option<bool> {
        let outcome = self.state.outcome.as_ref()?;
        match (&outcome.winners, outcome.word.as_str()) {
            (Some(winners), _) if !winners.is_empty() => {
                let is_winner = |seat: EntityId| winners.iter().any(|id| **id == *self.state[seat].id);
                let side = who.and_then(|who| self.side_of(who));
                let mut allies = self.seats().into_iter().filter(|&seat| side.is_some() && self.side_of(seat) == side);
                let is_seat = who.is_some_and(|who| self.seats().contains(&who));
                Some(self.eyes_of(who).into_iter().any(is_winner) || (!is_seat && allies.any(is_winner)))
            }
            (Some(_), word) => (word == "lost").then_some(false),
            (None, word @ ("won" | "lost")) => {
                Some((word == "won") != who.is_some_and(|who| self.opposes_the_party(who)))
            }
            _ => None,
        }
    }
}
