//! What can be chosen before a game starts.

use serde::Serialize;

use super::Card;
use super::card::{in_words, printed};
use crate::model::{Data, State};
use crate::play::{Rules, World};
use crate::rules::{Book, Type};

/// The choices that a [`Setup`](crate::Setup) has under some rules.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SetupChoices {
    /// All who can be in the party.
    pub candidates: Vec<Card>,
    /// The ids of those who are if nobody is named.
    pub party: Vec<String>,
    /// The least and the greatest size of the party.
    pub party_sizes: (usize, usize),
    /// The game's options.
    pub options: Vec<SetupOption>,
}

/// One of a game's options.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SetupOption {
    /// Its id.
    pub id: String,
    /// The same in words.
    pub name: String,
    /// What it does.
    pub doc: String,
    /// What it is if it is not set.
    pub usual: serde_json::Value,
    /// All that it can be, if that is one of some words.
    pub words: Vec<String>,
}

fn words_of(book: &Book, ty: &Type) -> Option<Vec<String>> {
    match ty {
        Type::Literal(word) => Some(vec![word.clone()]),
        Type::Id(kind) => Some(book.ids_of(kind).into_iter().map(|id| id.to_string()).collect()),
        Type::Optional(inner) => words_of(book, inner),
        Type::Union(parts) => Some(parts.iter().map(|part| words_of(book, part)).collect::<Option<Vec<_>>>()?.concat()),
        _ => None,
    }
}

impl Rules {
    /// The party and the options that a game can start with.
    #[doc(hidden)]
    pub fn setup_choices(&self) -> SetupChoices {
        let (book, state) = (self.book(), State::default());
        let (plan, game) = (&book.plans[0], book.def(&book.names.game));
        let eligible = book.ruleset.seats.as_ref().map_or_else(Vec::new, |kind| book.ids_of(kind));
        let party = if plan.party.is_empty() { &book.ruleset.party } else { &plan.party };
        let options = book.options.iter().map(|option| {
            let planned = plan.options.iter().rfind(|(field, _)| *field == option.field);
            let usual: &Data = planned.map_or(game.data(&option.field), |(_, data)| data);
            SetupOption {
                id: option.id.to_string(),
                name: in_words(&option.id),
                doc: option.doc.clone(),
                usual: state.json(usual),
                words: game.slots.get(&option.field).and_then(|slot| words_of(book, &slot.ty)).unwrap_or_default(),
            }
        });
        SetupChoices {
            candidates: eligible.iter().map(|id| printed(World { book, state: &state }, None, book.def(id))).collect(),
            party: party.iter().map(|id| id.to_string()).collect(),
            party_sizes: book.ruleset.party_sizes,
            options: options.collect(),
        }
    }
}
