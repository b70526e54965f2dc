//! The Rulekeeper kernel. It plays tabletop games whose rules are written in Lua.
//!
//! A [`Library`] holds [`Pack`]s. It gathers what one scenario needs into a [`Bundle`], which is
//! loaded as [`Rules`]. A [`Game`] then offers a [`Decision`] and takes an answer, until it has an
//! [`Outcome`].
//!
//! ```
//! use rulekeeper_engine::{Game, Library, Pack, Rules, Save, Setup, Source};
//!
//! let files = [
//!     ("pack.toml", r#"name = "race""#),
//!     ("scenarios/short.toml", "name = 'A short race'\nruleset = 'race'"),
//!     ("rules.lua", r#"
//!         kind "runner" { unique = true, fields = { distance = 0 } }
//!         runner "hare" { name = "Hare" }
//!         die "d6" { faces = { 1, 2, 3, 4, 5, 6 } }
//!         ruleset "race" { seats = "runner", party = { "hare" } }
//!         phase "game" { each = party, actions = true }
//!         action "run" {
//!           run = function(runner)
//!             runner.distance = runner.distance + roll("d6", runner)
//!             if runner.distance >= 10 then finish "won" end
//!           end,
//!         }
//!     "#),
//! ];
//! let mut library = Library::default();
//! library.add(Pack::from_files(files.map(|(path, text)| (path.to_string(), Source::new(path, text))))?);
//! let rules = Rules::load(&library.bundle(library.scenario("race/short")?)?)?;
//! let (mut game, _) = Game::start(&rules, &Setup::new(7))?;
//!
//! let start = game.clone();
//! game.answer("run")?;
//! game.undo()?;
//! assert_eq!(game.hash(), start.hash());
//!
//! while let Some(decision) = game.decision() {
//!     let id = decision.options[0].id.clone();
//!     game.answer(&id)?;
//! }
//! assert_eq!(game.outcome().map(|outcome| outcome.word.as_str()), Some("won"));
//!
//! let text = game.save().to_json();
//! let (loaded, _) = Game::load(&library, &Save::parse(&Source::new("game.save", &text))?)?;
//! assert_eq!(loaded.hash(), game.hash());
//! # Ok::<(), rulekeeper_engine::Error>(())
//! ```

#![deny(missing_docs)]

// The layers, which `docs/architecture.md` describes. Each uses only those before it here.
mod fault;

mod model;

mod packs;

mod lua;

mod rules;

mod play;

mod view;

mod search;

mod game;

mod kit;

pub use fault::{Error, Fault, Result, Source, Span, suggest};
pub use game::{
    Advice, Divergence, Game, Input, LogLine, Node, PastInput, Playout, Report, Save, SaveFile, Spot, Standing, Usage,
};
pub use kit::{Article, Entry, check};
pub use lua::{Interrupt, set_interrupted};
pub use model::Outcome;
pub use model::board::{Topology, column_name};
pub use packs::{Bundle, INTERFACE, Library, Pack, Scenario};
pub use play::{Breakpoint, Rules, Setup, Stops};
pub use rules::COMMAND_WORDS;
pub use search::{Bot, Lineup, Odds, Prospect};
pub use view::{
    Ability, Card, Cause, CauseKind, Choice, Consequence, CornerView, Decision, Difference, EdgeView, Effect, Fact,
    Hindrance, LiveHook, MapView, OpenPhase, PanelView, Phrase, Piece, Pile, RealDie, Route, Seat, Sheet, Side, Sight,
    Square, Stop, Traced, View, Viewer,
};

// These serve the `rulekeeper` program alone, and may change in any release. So may every hidden method.
#[doc(hidden)]
pub use {
    kit::{Briefing, Findings, Mutant, Mutation, Palette, PlacedFault, Sample, Sketch, StockTile, examine, sketch},
    packs::{FileKind, write_whole},
    search::Forecast,
    view::{Beat, Deck, Refusal, SetupChoices, SetupOption},
};
