//! Text for people, with its colours as tags. It knows no game, and prints nothing.

mod ink;
mod layout;

pub use ink::{Ink, ansi, plain};
pub use layout::{columns, pad, tabbed, table, wrap};

/// The width to draw for off a terminal, so that output does not depend on where it was made.
pub const FIXED_WIDTH: usize = 110;
