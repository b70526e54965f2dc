//! For authors: finding a pack's faults, describing what it declares, and drawing and printing it.

mod briefing;
mod check;
mod print_run;
mod reference;
mod sketch;

pub use briefing::Briefing;
pub use check::{Findings, check, examine};
pub use reference::{Article, Entry};
pub use sketch::{Palette, PlacedFault, Sample, Sketch, StockTile, sketch};
