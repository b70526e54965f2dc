//! Bots and odds. They play on branches of a game, with no observer and no words.

mod branch;
mod greedy;
pub(crate) mod odds;
mod player;

pub(crate) use branch::Branch;
pub use branch::Prospect;
pub use odds::Odds;
pub use player::Bot;
pub(crate) use player::{Adviser, Player};
