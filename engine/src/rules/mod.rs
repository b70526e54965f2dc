//! The rules as loaded: every declaration of every pack, checked and indexed. Nothing here changes in play.

mod action;
mod aliases;
mod board_fields;
mod book;
mod build;
mod commands;
mod content;
mod cost;
mod event;
mod hook;
mod load;
mod map;
mod merge;
mod parts;
mod plan;
mod reader;
mod sides;
mod spec;
mod stages;
mod stock;
mod types;
mod words;

pub(crate) use action::{Action, Argument, Phase};
pub(crate) use board_fields::turns_of;
pub(crate) use book::{Book, Check, Lasting, Measure, Panel, Ruleset};
pub use commands::COMMAND_WORDS;
pub(crate) use commands::is_command;
pub(crate) use content::{Def, Die, GameOption, Kind, Slot};
pub(crate) use event::{Computed, Event, EventSort};
pub(crate) use hook::{Amount, Channel, Hook, HookIx, HookTag, Limit, Match, Operation, Timing};
pub(crate) use load::{Draft, PARTS, lua_fault};
pub(crate) use plan::{Fields, Plan};
pub(crate) use spec::Spec;
pub(crate) use stages::Priority;
pub(crate) use types::Type;
pub(crate) use words::{PROPERTIES, Property, Word, Words};
