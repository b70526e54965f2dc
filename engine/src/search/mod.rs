//! Bots and odds. They play on branches of a game, with no observer and no words.

mod beam;
mod branch;
pub(crate) mod forecast;
mod greedy;
mod judge;
mod lineup;
pub(crate) mod odds;
mod planner;
mod player;
mod race;
mod rollout;
mod stance;

pub(crate) use branch::Branch;
pub use branch::Prospect;
pub use forecast::Forecast;
pub use lineup::{Bot, Lineup};
pub use odds::Odds;
pub(crate) use planner::Rated;
pub(crate) use player::{Adviser, Memory, Player};
