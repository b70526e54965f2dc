//! For authors: finding a pack's faults, testing its cases, describing what it declares, and drawing and printing it.

mod briefing;
mod check;
mod comparing;
mod mutation;
mod print_run;
mod reference;
mod sketch;
mod syntax;

pub use briefing::Briefing;
pub use check::{Findings, check, examine};
pub use mutation::{Mutant, Mutation};
pub use reference::{Article, Entry};
pub use sketch::{Palette, PlacedFault, Sample, Sketch, StockTile, sketch};
