//! For authors: finding a pack's faults, and describing what it declares.

mod check;
mod reference;

pub use check::{Findings, check, examine};
pub use reference::{Article, Entry};
