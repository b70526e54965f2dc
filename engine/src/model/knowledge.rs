//! Who knows what.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{EntityId, Name};

/// A *seat* is an entity that decides and that may know things: a member of the party, or one such as an overlord.
pub(crate) type Seats = SmallVec<[EntityId; 2]>;

/// Whose knowledge counts.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Eyes {
    All,
    /// All that any of them knows.
    Of(Seats),
}

/// Who may know something.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Audience {
    #[default]
    Public,
    Only(Seats),
}

impl Audience {
    pub fn nobody() -> Audience {
        Audience::Only(Seats::new())
    }

    pub fn is_public(&self) -> bool {
        *self == Audience::Public
    }

    pub fn includes(&self, eyes: &Eyes) -> bool {
        match (self, eyes) {
            (Audience::Only(seats), Eyes::Of(own)) => seats.iter().any(|seat| own.contains(seat)),
            _ => true,
        }
    }

    /// Those who are in either.
    pub fn or(self, other: Audience) -> Audience {
        match (self, other) {
            (Audience::Only(own), Audience::Only(more)) => Audience::Only(own.into_iter().chain(more).collect()),
            _ => Audience::Public,
        }
    }

    /// Those who are in both.
    pub fn and(self, other: Audience) -> Audience {
        match (self, other) {
            (Audience::Only(own), Audience::Only(theirs)) => {
                Audience::Only(own.into_iter().filter(|seat| theirs.contains(seat)).collect())
            }
            (Audience::Public, only) | (only, Audience::Public) => only,
        }
    }
}

/// One seat has been shown a card, or a secret field. `game` stands for all.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Glimpse {
    pub what: EntityId,
    pub field: Option<Name>,
    pub by: EntityId,
}

/// A card, and the holders that it might be in for all that the table has seen. There are at least two.
pub(crate) type Doubt = (EntityId, SmallVec<[EntityId; 4]>);

/// The doubts of a game. Most have none.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Doubts(Option<Rc<[Doubt]>>);

impl Doubts {
    pub fn all(&self) -> &[Doubt] {
        self.0.as_deref().unwrap_or_default()
    }

    pub fn of(&self, card: EntityId) -> Option<&[EntityId]> {
        self.all().iter().find(|(own, _)| *own == card).map(|(_, piles)| &piles[..])
    }
}

impl FromIterator<Doubt> for Doubts {
    fn from_iter<T: IntoIterator<Item = Doubt>>(doubts: T) -> Doubts {
        let real: Rc<[Doubt]> = doubts.into_iter().filter(|(_, piles)| piles.len() > 1).collect();
        Doubts((!real.is_empty()).then_some(real))
    }
}

/// What a copy of a state must not tell its viewer. No game's own state has one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Veil {
    /// The kernel's views know these only by their places.
    pub hidden: FxHashSet<EntityId>,
    /// Of those, the ones that a script's text cannot name either, and whose hooks are silent.
    pub masked: FxHashSet<EntityId>,
    /// Of those, the ones whose very places are unknown.
    pub unplaced: FxHashSet<EntityId>,
    pub fields: FxHashSet<(EntityId, Name)>,
}
