//! What an option may do to a figure, told without knowing the game.

use serde::Serialize;

use crate::model::{Data, EntityId, Name};
use crate::play::World;

/// The answer of [`Game::forecast`](crate::Game::forecast).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Forecast {
    /// Each fate in a few words with its chance, the likeliest first.
    pub fates: Vec<(String, f64)>,
    /// Every way was followed.
    pub exact: bool,
}

/// What has become of a figure: it has left the board, or its known numbers have changed, or neither.
pub(crate) fn fate(before: World, after: World, id: EntityId) -> String {
    if after.state[id].gone || after.cells_of(id).is_empty() {
        return "removed".into();
    }
    let change = |field: &Name| match (before.get(id, field), after.get(id, field)) {
        (Data::Int(old), Data::Int(new)) if old != new && !before.state.hides_field(id, field) => {
            Some(format!("{} {:+}", field.replace('_', " "), new.saturating_sub(*old)))
        }
        _ => None,
    };
    let mut changes: Vec<String> = before.def(id).slots.keys().filter_map(change).collect();
    changes.sort();
    if changes.is_empty() { "unhurt".into() } else { changes.join(", ") }
}
