//! Packs and scenarios as text: reading them, and choosing those that one game needs.

mod disk;
mod file_kind;
mod interface;
mod library;
mod pack;
mod renames;
mod scenario;
mod spreadsheet;
mod toml;

pub use disk::write_whole;
pub use file_kind::FileKind;
pub use interface::INTERFACE;
pub(crate) use interface::Interface;
pub use library::{Bundle, Library};
pub use pack::Pack;
pub(crate) use renames::Renames;
pub use scenario::Scenario;
pub(crate) use spreadsheet::{Grid, Jotting, Spreadsheet};
pub(crate) use toml::{Item, Toml};
