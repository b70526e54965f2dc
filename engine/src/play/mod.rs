//! Playing by the rules: from a position, step by step, to the next decision.
//!
//! A step that needs an answer which is not on its tape unwinds. Given the answer, it runs again
//! from its checkpoint. So no Lua call is ever suspended, and a position is plain data.

pub(crate) mod action;
mod admit;
mod api;
pub(crate) mod chance;
pub(crate) mod checks;
mod commitment;
pub(crate) mod condition;
pub(crate) mod counts;
mod dealing;
mod deaths;
pub(crate) mod dice;
pub(crate) mod drive;
pub(crate) mod edit;
mod event;
pub(crate) mod fields;
mod footing;
mod ground;
mod lay_out;
pub(crate) mod listeners;
pub(crate) mod listing;
mod load;
mod memo;
mod option_ids;
mod ordering;
mod question;
mod record;
mod run;
mod sealed;
mod secrecy;
mod sequencer;
pub(crate) mod setup;
mod stop;
mod timers;
pub(crate) mod value;
mod vm;
mod walker;
mod world;

pub(crate) use action::Move;
pub(crate) use counts::Count;
pub(crate) use dealing::Deal;
pub(crate) use drive::{Drive, Failure, Reached};
pub(crate) use load::Loading;
pub use load::Rules;
pub(crate) use memo::Listener;
pub(crate) use question::{Asking, Hint, Offer, Policy, Question};
pub(crate) use record::{Noted, Record, Skip, Trace, Upshot};
pub(crate) use run::{Pick, Position, Taped};
pub(crate) use secrecy::{Secrecy, Secret};
pub use setup::Setup;
pub use stop::{Breakpoint, Stops};
pub(crate) use stop::{Pause, Reading, Trigger, WatchChange, events_in};
pub(crate) use vm::Vm;
pub(crate) use walker::{Measure, Walker};
pub(crate) use world::{HIDDEN_CARD, Way, World};
