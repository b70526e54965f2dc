//! The state of a game as one plain value, and the geometry of its board.

pub(crate) mod board;
mod data;
mod fingerprint;
mod knowledge;
mod name;
mod random;
mod state;
pub(crate) mod symbols;

pub(crate) use data::{Data, EntityId};
pub(crate) use knowledge::{Audience, Doubt, Doubts, Eyes, Glimpse, Seats, Veil};
pub(crate) use name::{Name, NameMap};
pub(crate) use random::Stream;
pub use state::Outcome;
pub(crate) use state::{Entity, Frame, MAX_NESTING, Part, Stage, Stamp, State, Timer, Uses};
