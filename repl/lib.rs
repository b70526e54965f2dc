//! The `rulekeeper` program, and the packs that it ships.
//!
//! To play games from Rust, give [`builtin_library`] to the `rulekeeper-engine` crate.

#![deny(missing_docs)]

mod autosave;
mod cases;
mod catalog;
mod cli;
mod commands;
mod draw;
mod editor;
mod kit;
mod pipe;
mod screen;
mod session;
mod sim;
mod terminal;
mod watcher;

pub use catalog::builtin_library;
#[doc(hidden)]
pub use cli::run;

/// Runs the Rust samples of the guide.
#[cfg(doctest)]
#[doc = include_str!("../docs/guides/embedding.md")]
struct EmbeddingGuide;
