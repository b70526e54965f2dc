//! What players may know, as typed data, and the words for it. Nothing here changes a game.

mod beat;
pub(crate) mod board;
pub(crate) mod card;
pub(crate) mod cause;
mod choices;
pub(crate) mod decision;
pub(crate) mod decks;
pub(crate) mod difference;
mod fact;
pub(crate) mod known;
pub(crate) mod lists;
pub(crate) mod panels;
mod phrase;
pub(crate) mod refusal;
pub(crate) mod sheet;
pub(crate) mod sight;
pub(crate) mod telling;
pub(crate) mod wording;

pub use beat::Beat;
pub use board::{CornerView, EdgeView, MapView, Piece, Side, Square};
pub use card::Card;
pub use cause::{Cause, CauseKind, Traced};
pub use choices::{SetupChoices, SetupOption};
pub use decision::{Choice, Decision, RealDie};
pub use decks::Deck;
pub use difference::Difference;
pub use fact::{Consequence, Fact, Hindrance};
pub use known::Viewer;
pub use lists::{Effect, LiveHook, OpenPhase, Pile, Seat};
pub use panels::PanelView;
pub use phrase::Phrase;
pub use refusal::Refusal;
use schemars::JsonSchema;
use serde::Serialize;
pub use sheet::{Ability, Sheet};
pub use sight::{Route, Sight};
pub use wording::Stop;

use crate::model::Outcome;
use crate::play::Vm;

/// All that a viewer may know of a position.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct View {
    /// The scenario's name.
    pub title: String,
    /// The text that introduces it.
    pub brief: Option<String>,
    /// The ids of the players' figures, in seating order.
    pub party: Vec<String>,
    /// The party, then every other seat.
    pub seats: Vec<Seat>,
    /// How many turns have begun.
    pub turns: u32,
    /// It has no squares in a game without a board.
    pub board: MapView,
    /// The rule set's status unless a panel replaces it, then each `panel` that has rows.
    pub panels: Vec<PanelView>,
    /// Every pile in play.
    pub piles: Vec<Pile>,
    /// What is in play for a time.
    pub effects: Vec<Effect>,
    /// The phases that are under way, outermost first.
    pub phases: Vec<OpenPhase>,
    /// What the game is waiting for.
    pub decision: Option<Decision>,
    /// How the game ended, if it has.
    pub outcome: Option<Outcome>,
}

impl View {
    /// Of the state that is being inspected.
    pub(crate) fn of(vm: &Vm, decision: Option<&Decision>, viewer: &Viewer) -> mlua::Result<View> {
        let (board, panels) = (board::map(vm)?, panels::all(vm)?);
        Ok(vm.read(|world| {
            let (title, brief) = sheet::title(world);
            View {
                title,
                brief,
                party: world.state.party.iter().map(|&id| world.state.id_of(id)).collect(),
                seats: lists::seats(world, viewer),
                turns: world.state.turns,
                board,
                panels,
                piles: lists::piles(world),
                effects: lists::effects(world),
                phases: lists::phases(world.state, viewer),
                decision: decision.cloned(),
                outcome: world.state.outcome.clone(),
            }
        }))
    }

    /// The JSON Schema of a view.
    pub fn schema() -> serde_json::Value {
        let settings = schemars::generate::SchemaSettings::draft07().for_serialize();
        settings.into_generator().into_root_schema_for::<View>().to_value()
    }
}
