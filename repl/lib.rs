//! The `rulekeeper` program, and the packs that it ships.
//!
//! To play games from Rust, give [`builtin_library`] to the `rulekeeper-engine` crate.

#![deny(missing_docs)]

mod articles;
mod cases;
mod catalog;
mod chart;
mod cli;
mod console;
mod draw;
mod home;
mod kit;
mod markup;
mod pipe;
mod print;
mod session;
mod sim;
mod start;
mod table;
mod terminal;
mod workshop;

pub use catalog::builtin_library;
#[doc(hidden)]
pub use cli::run;

/// Runs the Rust samples of the guide.
#[cfg(doctest)]
#[doc = include_str!("../docs/guides/embedding.md")]
struct EmbeddingGuide;
