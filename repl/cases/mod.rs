//! Test cases: the front end that takes its lines from `.test` files.

mod mutate;
mod open;
mod parse;
mod runner;
mod suite;
mod transcript;

pub use open::open;
pub use suite::{Test, unreadable};

/// How many lines of its transcript a failure shows.
const CONTEXT: usize = 30;
