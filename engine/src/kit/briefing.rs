//! What it takes to set a scenario up on a real table.

use super::check::faults_of;
use crate::fault::{Error, Result};
use crate::game::Game;
use crate::model::{Data, Name, Part};
use crate::play::{Rules, Setup, World, setup};
use crate::view::card::{self, in_words};
use crate::view::{Card, Deck, MapView, PanelView, board, decks, panels};

/// A scenario before any card is shuffled or any player has chosen.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Briefing {
    /// The scenario's name, its text and its plain fields.
    pub card: Card,
    /// With its hidden tiles. It is empty where the board is laid only in play.
    pub board: MapView,
    /// Each field of the scenario that names cells, in words, with those cells.
    pub marks: Vec<(String, Vec<String>)>,
    /// The piles that it fills.
    pub decks: Vec<Deck>,
    /// The rule set's panels that are `for_set_up`.
    pub panels: Vec<PanelView>,
}

fn marks(world: World) -> Vec<(String, Vec<String>)> {
    let Some(scenario) = world.scenario() else { return Vec::new() };
    let mut fields: Vec<&Name> = world.def(scenario).slots.keys().collect();
    fields.sort();
    let cells = |data: &Data| {
        let cells = data.mentions().into_iter().filter(|&id| matches!(world.state[id].part, Part::Cell(_)));
        cells.map(|id| world.state.id_of(id)).collect::<Vec<_>>()
    };
    let marks = fields.into_iter().map(|field| (in_words(field), cells(world.get(scenario, field))));
    marks.filter(|(_, cells)| !cells.is_empty()).collect()
}

impl Rules {
    /// How to set up the scenario. A campaign has none of its own.
    #[doc(hidden)]
    pub fn briefing(&self) -> Result<Briefing> {
        Game::start(self, &Setup::default()).map_err(|error| Error::Faults(faults_of(error)))?;
        let (vm, none) = (self.vm(), || Error::Usage("only a scenario has a set-up sheet".into()));
        let state = setup::with_no_tile_hidden(vm, &setup::laid_out(vm)?.ok_or_else(none)?);
        let world = World { book: &vm.book, state: &state };
        let scenario = world.scenario().ok_or_else(none)?;
        let (board, panels) = vm.inspect(&state, || Ok((board::map(vm)?, panels::for_set_up(vm)?)))?;
        let card = card::printed(world, Some(scenario), world.def(scenario));
        Ok(Briefing { card, board, marks: marks(world), decks: decks::decks(world), panels })
    }
}
