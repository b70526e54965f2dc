//! Reading entities, which takes both the state and the definitions.

mod board;
mod change;
mod knowing;
mod room;
mod seats;
mod words;

pub(crate) use board::{EdgeState, Links, Toll, Way};
pub(crate) use words::HIDDEN_CARD;

use crate::model::{Data, EntityId, Name, State};
use crate::rules::{Book, Def};

/// The state, read through the definitions.
#[derive(Clone, Copy)]
pub(crate) struct World<'a> {
    pub book: &'a Book,
    pub state: &'a State,
}

impl<'a> World<'a> {
    #[inline]
    pub fn def(self, id: EntityId) -> &'a Def {
        self.book.def(&self.state[id].def)
    }

    /// A field's value: the entity's own, or else its definition's.
    pub fn get(self, id: EntityId, field: &Name) -> &'a Data {
        let defined = || self.def(id).slots.get(field).map(|slot| &slot.data);
        self.state[id].stored(field).or_else(defined).unwrap_or(&Data::Nil)
    }

    /// Whether the entity is of this kind, or is a copy of this definition.
    #[inline]
    pub fn is(self, id: EntityId, kind: &Name) -> bool {
        self.def(id).is(kind)
    }

    /// What an entity holds directly, or that of one sort.
    pub fn held(self, id: EntityId, sort: Option<&'a Name>) -> impl Iterator<Item = EntityId> + 'a {
        self.state[id].contents.iter().copied().filter(move |&inner| sort.is_none_or(|sort| self.is(inner, sort)))
    }

    pub fn scenario(self) -> Option<EntityId> {
        self.get(EntityId::GAME, &self.book.names.scenario).as_entity()
    }

    pub fn size(self, id: EntityId) -> i64 {
        self.get(id, &self.book.names.size).as_int().unwrap_or(0)
    }

    /// Whether two entities are copies that no choice between them could tell apart.
    pub fn alike(self, a: EntityId, b: EntityId) -> bool {
        let (first, second) = (&self.state[a], &self.state[b]);
        let marked =
            |id| self.state.uses.iter().any(|u| u.owner == id) || self.state.timers.iter().any(|t| t.entity == id);
        a == b
            || (first.def == second.def && first.at == second.at && first.fields == second.fields)
                && self.def(a).anonymous
                && first.contents.is_empty()
                && second.contents.is_empty()
                && !marked(a)
                && !marked(b)
    }
}
