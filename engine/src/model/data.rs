//! Plain values: everything that a rule can store in the state.

use std::cmp::Ordering;
use std::rc::Rc;

/// An entity's place in the state's list. Ids are never reused within a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct EntityId(pub u32);

impl EntityId {
    /// The root that holds everything in play.
    pub const GAME: EntityId = EntityId(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A Lua value without functions or cycles.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Data {
    Float(f64),
    Entity(EntityId),
    /// Sorted by key.
    Map(Rc<[(Data, Data)]>),
    #[default]
    Nil,
    Bool(bool),
    Int(i64),
    Text(Rc<str>),
    List(Rc<[Data]>),
}

impl Data {
    pub fn text(text: &str) -> Data {
        Data::Text(text.into())
    }

    /// A table from its pairs: a list if the keys are 1 to n, otherwise a map.
    pub fn table(mut pairs: Vec<(Data, Data)>) -> Data {
        pairs.sort_by(|a, b| a.0.key_order(&b.0));
        if pairs.iter().zip(1..).all(|((key, _), n)| *key == Data::Int(n)) {
            Data::List(pairs.into_iter().map(|(_, value)| value).collect())
        } else {
            Data::Map(pairs.into())
        }
    }

    pub fn entities(ids: impl IntoIterator<Item = EntityId>) -> Data {
        Data::List(ids.into_iter().map(Data::Entity).collect())
    }

    /// About how many bytes it takes besides its own place.
    #[inline]
    pub fn weight(&self) -> usize {
        match self {
            Data::Text(text) => text.len(),
            Data::List(_) | Data::Map(_) => self.weight_of_table(),
            _ => 0,
        }
    }

    fn weight_of_table(&self) -> usize {
        match self {
            Data::List(items) => items.iter().map(|item| 24 + item.weight()).sum(),
            Data::Map(pairs) => pairs.iter().map(|(key, value)| 48 + key.weight() + value.weight()).sum(),
            _ => 0,
        }
    }

    pub fn is_true(&self) -> bool {
        !matches!(self, Data::Nil | Data::Bool(false))
    }

    pub fn as_int(&self) -> Option<i64> {
        match self {
            Data::Int(n) => Some(*n),
            _ => None,
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            Data::Int(n) => Some(*n as f64),
            Data::Float(n) => Some(*n),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Data::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_entity(&self) -> Option<EntityId> {
        match self {
            Data::Entity(id) => Some(*id),
            _ => None,
        }
    }

    /// The entities that it is, or that it lists.
    pub fn mentions(&self) -> Vec<EntityId> {
        match self {
            Data::Entity(id) => vec![*id],
            Data::List(items) => items.iter().flat_map(Data::mentions).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether every entity that this mentions passes `test`.
    pub fn all_entities(&self, test: &impl Fn(EntityId) -> bool) -> bool {
        match self {
            Data::Entity(id) => test(*id),
            Data::List(items) => items.iter().all(|item| item.all_entities(test)),
            Data::Map(pairs) => pairs.iter().all(|(k, v)| k.all_entities(test) && v.all_entities(test)),
            _ => true,
        }
    }

    /// The order of `pairs`: numbers, strings, booleans, then entities by age.
    pub fn key_order(&self, other: &Data) -> Ordering {
        let rank = |data: &Data| match data {
            Data::Int(_) | Data::Float(_) => 0,
            Data::Text(_) => 1,
            Data::Bool(_) => 2,
            _ => 3,
        };
        match (self, other) {
            (Data::Int(a), Data::Int(b)) => a.cmp(b),
            (Data::Text(a), Data::Text(b)) => a.cmp(b),
            (Data::Bool(a), Data::Bool(b)) => a.cmp(b),
            (Data::Entity(a), Data::Entity(b)) => a.cmp(b),
            _ => match (self.as_number(), other.as_number()) {
                (Some(a), Some(b)) => a.total_cmp(&b),
                _ => rank(self).cmp(&rank(other)),
            },
        }
    }
}
