//! What happened, in the order in which a table would show it.

use serde::Serialize;

use super::card::in_words;
use super::cause::Account;
use crate::model::{Data, EntityId, Part, State};
use crate::play::{Record, World};
use crate::rules::Book;

/// One thing that can be seen to happen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is told with its variant")]
pub enum Beat {
    /// A line of the log.
    Said { text: String },
    /// A die was thrown.
    Die { die: String, face: String },
    /// A known card came off a face-down pile.
    Drawn { entity: String, pile: String },
    /// Something came to a part of the board, or left it for good.
    Moved { entity: String, to: Option<String> },
    /// A number went up or down. `field` is in words.
    Counted { entity: String, field: String, by: i64 },
}

fn is_of_board(state: &State, holder: Option<EntityId>) -> bool {
    holder.is_some_and(|holder| state[holder].part != Part::None)
}

fn beat(world: World, record: &Record) -> Option<Beat> {
    let (state, book) = (world.state, world.book);
    let id = |id: &EntityId| state[*id].id.to_string();
    // A definition may have gone with a reload since.
    let is_face_down =
        |pile: EntityId| book.find_def(&state[pile].def).is_some() && world.get(pile, &book.names.face_down).is_true();
    let phases = || book.phases.keys().filter_map(|name| book.phases.get(name));
    let is_points = |field| phases().any(|phase| phase.points.as_ref() == Some(field));
    match record {
        Record::Said(text) => Some(Beat::Said { text: text.clone() }),
        Record::Die { die, face, .. } => {
            let face = if face.mentions().is_empty() { world.prose(face) } else { state.code(face) };
            Some(Beat::Die { die: die.to_string(), face })
        }
        Record::Moved { is_secret: true, .. } => None,
        Record::Moved { entity, from: Some(pile), to, is_destroyed: false, .. }
            if is_face_down(*pile) && !to.is_some_and(is_face_down) =>
        {
            Some(Beat::Drawn { entity: id(entity), pile: id(pile) })
        }
        Record::Moved { entity, from, to, .. } if is_of_board(state, *from) || is_of_board(state, *to) => {
            Some(Beat::Moved { entity: id(entity), to: to.filter(|_| is_of_board(state, *to)).as_ref().map(id) })
        }
        Record::Field { entity, field, from: Data::Int(from), to: Data::Int(to) } if !is_points(field) => {
            Some(Beat::Counted { entity: id(entity), field: in_words(field), by: to.saturating_sub(*from) })
        }
        _ => None,
    }
}

impl Account {
    pub fn beats(&self, book: &Book) -> Vec<Beat> {
        let world = World { book, state: &self.state };
        self.trace.fresh().filter_map(|(_, noted)| beat(world, &noted.record)).collect()
    }
}
