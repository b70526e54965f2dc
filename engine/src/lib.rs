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

mod board;
mod book;
mod bot;
mod check;
mod data;
mod document;
mod error;
mod game;
mod library;
mod name;
mod pack;
mod random;
mod reference;
mod run;
mod script;
mod source;
mod state;
mod world;

pub use board::column_name;
pub use bot::{Bot, Playout, Spot, Usage};
pub use check::check;
pub use error::{Error, Fault, Result, suggest};
pub use game::{
    Cause, CornerView, Divergence, EdgeView, Effect, Game, Input, LiveHook, LogLine, MapView, Odds, OpenPhase, Piece,
    Pile, Report, Save, Sheet, Side, Sight, Square, Traced,
};
pub use library::{Bundle, Library};
pub use pack::{INTERFACE, Pack, Scenario};
pub use reference::{Article, Entry};
pub use run::{Breakpoint, COMMAND_WORDS, CauseKind, Choice, Decision, Setup, Stop, Stops};
pub use script::{Rules, set_interrupted};
pub use source::Source;
pub use state::Outcome;
