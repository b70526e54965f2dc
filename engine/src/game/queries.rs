//! What can be asked of a game without changing it. The view layer has the answers.

use super::{Game, format1};
use crate::fault::{Error, Result};
use crate::model::EntityId;
use crate::play::World;
use crate::rules::{Hook, Timing};
use crate::view::sight::locate;
use crate::view::{
    self, Card, Deck, Effect, LiveHook, MapView, OpenPhase, PanelView, Pile, Route, Sheet, Sight, View, Viewer,
};

impl Game {
    /// All that the viewer may know.
    pub fn view(&self) -> Result<View> {
        let vm = self.vm();
        Ok(vm.inspect(&self.shown().state, || View::of(&vm, self.decision(), &self.viewer))?)
    }

    /// The id of the entity that a name means: an id, a seat such as `p1`, or a definition with one copy.
    pub fn entity(&self, name: &str) -> Result<String> {
        // One who may edit may name anything.
        let world = if self.viewer.is_strict() { self.known_world() } else { self.world() };
        Ok(world.state.id_of(world.lookup(name).map_err(Error::refused)?))
    }

    /// The ids of everything in play that the viewer knows, squares included, and of all definitions and dice.
    pub fn names(&self) -> Vec<String> {
        let world @ World { state, book } = self.known_world();
        let is_known = |&&id: &&EntityId| self.viewer == Viewer::Author || !world.is_off_the_map(id);
        let entities = state.in_play.iter().chain(&state.board.cells).filter(is_known).map(|&id| state.id_of(id));
        let declared = book.defs.iter().map(|def| &def.id).chain(book.dice.keys()).map(|id| id.to_string());
        let mut names: Vec<String> = entities.chain(declared).collect();
        names.sort();
        names.dedup();
        names
    }

    /// The ids of the party, in seating order.
    pub fn party(&self) -> Vec<String> {
        self.now.state.party.iter().map(|&id| self.now.state[id].id.to_string()).collect()
    }

    /// The ids of all actions, whether or not they are on offer.
    pub fn actions(&self) -> impl Iterator<Item = &str> + Clone {
        self.rules.book().actions.iter().map(|action| action.id.as_str())
    }

    /// Stands for the state, as [`Playout::digest`](crate::Playout::digest) does for a game's last.
    pub fn digest(&self) -> u64 {
        format1::digest(&self.now.state)
    }

    /// How many turns have begun.
    pub fn turns(&self) -> u32 {
        self.now.state.turns
    }

    /// The options that a game of these rules can start with, each with its description.
    pub fn options(&self) -> Vec<(&str, &str)> {
        self.rules.book().options.iter().map(|option| (option.id.as_str(), option.doc.as_str())).collect()
    }

    /// Whether a line that starts with a command's word is meant for the game. Only a pack that is older than the
    /// command can have an action or an option that starts so.
    #[doc(hidden)]
    pub fn takes_word(&self, word: &str) -> bool {
        let options = self.decision().into_iter().flat_map(|decision| &decision.options);
        let mut first_words = options.filter_map(|option| option.id.split(' ').next()).chain(self.actions());
        first_words.any(|own| own.eq_ignore_ascii_case(word))
    }

    /// The scenario's name, and the text that introduces it.
    pub fn title(&self) -> (String, Option<String>) {
        view::sheet::title(self.world())
    }

    /// The forced rolls and stacked cards that have not been used.
    pub fn unused_forcing(&self) -> Vec<String> {
        let (state, world) = (&self.now.state, self.world());
        let rolls = state.forced.iter().map(|(die, face)| format!("the roll {die} {}", world.prose(face)));
        rolls.chain(state.stacked.iter().map(|&card| format!("the card {}", state[card].def))).collect()
    }

    /// Describes an entity, or failing that a definition. `reveal` lists face-down cards too.
    pub fn sheet(&self, name: &str, reveal: bool) -> Result<Sheet> {
        if reveal {
            return self.revealed()?.sheet(name, false);
        }
        let known = view::sheet::sheet(self.known_world(), name, self.viewer.is_strict());
        // The id of a face-down card says what it is a copy of, and no more.
        let printed = |why| match self.world().lookup(name) {
            Ok(id) if !self.viewer.is_strict() => {
                Ok(view::sheet::of_definition(self.known_world(), &self.now.state[id].def))
            }
            _ => Err(why),
        };
        known.or_else(printed)
    }

    /// The cards of entities or definitions, each with the name that it was asked for by. A name that means nothing to
    /// the viewer has none.
    pub fn cards(&self, names: &[impl AsRef<str>]) -> Result<Vec<(String, Card)>> {
        let (vm, mut cards) = (self.vm(), Vec::new());
        let looked = vm.inspect(&self.shown().state, || {
            for name in names.iter().map(AsRef::as_ref) {
                cards.extend(view::card::named(&vm, name)?.map(|card| (name.to_string(), card)));
            }
            Ok(())
        });
        looked.map(|()| cards).map_err(|fault| self.discreet(fault.into()))
    }

    /// Runs the `facts` of all that there is, for their faults.
    pub(crate) fn try_all_cards(&self) -> Result<()> {
        let (vm, state) = (self.vm(), &self.now.state);
        Ok(vm.inspect(state, || state.present().try_for_each(|id| view::card::of_entity(&vm, id).map(drop)))?)
    }

    /// A copy of the game for the author, which a strict viewer is refused.
    pub fn revealed(&self) -> Result<Game> {
        self.refuse_if_strict()?;
        self.seen_by(Viewer::Author)
    }

    /// The board and all that is on it.
    pub fn map(&self) -> Result<MapView> {
        let vm = self.vm();
        Ok(vm.inspect(&self.shown().state, || view::board::map(&vm))?)
    }

    /// The rule set's status lines: one for each player, and its tracks.
    pub fn status(&self) -> Result<Vec<String>> {
        let vm = self.vm();
        Ok(vm.inspect(&self.shown().state, || view::panels::status(&vm))?)
    }

    /// The status as a panel unless one replaces it, then each `panel` that has rows.
    pub fn panels(&self) -> Result<Vec<PanelView>> {
        let vm = self.vm();
        Ok(vm.inspect(&self.shown().state, || view::panels::all(&vm))?)
    }

    /// The line of sight between two squares or figures.
    pub fn sight(&self, from: &str, to: &str) -> Result<Sight> {
        view::sight::sight(self.known_world(), from, to)
    }

    /// Every square that can be seen from a square or figure.
    pub fn visible(&self, from: &str) -> Result<Vec<String>> {
        view::sight::visible(self.known_world(), from)
    }

    /// A cheapest route. A figure moves by its own costs, and goes around squares that have no room for it.
    pub fn route(&self, from: &str, to: &str) -> Result<Option<Route>> {
        let (vm, from, to) = (self.vm(), locate(self.known_world(), from)?, locate(self.known_world(), to)?);
        Ok(vm.inspect(&self.shown().state, || view::sight::route(&vm, from, to))?)
    }

    /// The squares of [`Game::route`].
    pub fn path(&self, from: &str, to: &str) -> Result<Option<Vec<String>>> {
        Ok(self.route(from, to)?.map(|route| route.squares))
    }

    /// The squares one step away, in reading order. For a figure, those that have room for it.
    pub fn adjacent(&self, from: &str) -> Result<Vec<String>> {
        let (vm, from) = (self.vm(), locate(self.known_world(), from)?);
        Ok(vm.inspect(&self.shown().state, || view::sight::adjacent(&vm, from))?)
    }

    /// Refuses a name that no hook could listen to.
    pub fn check_event(&self, name: &str) -> Result<()> {
        self.rules.book().event_named(name).map(drop).map_err(Error::refused)
    }

    /// Fails unless a [`Breakpoint`](crate::Breakpoint) can have this name: that of an event, or of a hook that runs.
    #[doc(hidden)]
    pub fn check_breakpoint(&self, name: &str) -> Result<()> {
        let book = self.rules.book();
        let runs = |hook: &&Hook| !matches!(hook.tag.timing, Timing::Forbid | Timing::Modify);
        let mut named =
            book.hooks.iter().filter(|hook| book.keys_named(name).any(|key| *key == hook.tag.key)).peekable();
        if book.event_named(name).is_ok() || named.clone().any(|hook| runs(&hook)) {
            return Ok(());
        }
        let hooks = book.hooks.iter().filter(runs).filter_map(|hook| hook.tag.key.rsplit('/').next());
        let known = book.events.iter().map(|event| event.name.as_str()).chain(["action"]).chain(hooks);
        Err(Error::refused(match named.peek() {
            Some(hook) => {
                format!("`{name}` is a `{}`, which never runs; `why` shows what it does", hook.tag.timing.word())
            }
            None => format!("no event is called `{name}`, and no hook{}", crate::fault::suggest(name, known)),
        }))
    }

    /// The live hooks, by event and in firing order, then the modifiers. `on` picks one event or value.
    pub fn hooks(&self, on: Option<&str>) -> Result<Vec<LiveHook>> {
        view::lists::hooks(self.rules.vm(), self.known_world(), on)
    }

    /// Everything in play that has an expiry, or is of the kind `effect`.
    pub fn effects(&self) -> Vec<Effect> {
        view::lists::effects(self.known_world())
    }

    /// Every pile in play. `reveal` names the unseen cards too, unless the viewer is strict.
    pub fn piles(&self, reveal: bool) -> Vec<Pile> {
        view::lists::piles(if reveal && !self.viewer.is_strict() { self.world() } else { self.known_world() })
    }

    /// What each pile is made of, so that it can be built from real cards. A strict viewer is told none.
    #[doc(hidden)]
    pub fn decks(&self) -> Vec<Deck> {
        if self.viewer.is_strict() { Vec::new() } else { view::decks::decks(self.world()) }
    }

    /// The open phases, outermost first.
    pub fn phases(&self) -> Vec<OpenPhase> {
        view::lists::phases(&self.shown().state, &self.viewer)
    }
}
