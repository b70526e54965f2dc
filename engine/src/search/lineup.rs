//! Which bot plays which seat.

use crate::model::EntityId;
use crate::play::World;

/// A way of choosing among options. None sees what its seat has not seen, or future rolls, and none gives up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bot {
    /// Any option, each as likely as the others.
    #[default]
    Random,
    /// The best option by the rule set's hints, and by a look ahead where there is none.
    Greedy,
    /// Plans its turn by the rule set's `score`.
    Search,
}

/// The bots of one game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lineup {
    /// That of each seat which has none of its own.
    pub bot: Bot,
    /// The id of a seat or the name of a side, and its bot. Of two that apply, the later stands.
    pub seats: Vec<(String, Bot)>,
    /// How much work [`Bot::Search`] does, which grows a little faster than this. It is a count and no clock.
    pub effort: u32,
    /// No bot reads the rule set's hints.
    pub ignores_hints: bool,
}

impl From<Bot> for Lineup {
    fn from(bot: Bot) -> Lineup {
        Lineup { bot, seats: Vec::new(), effort: Lineup::USUAL_EFFORT, ignores_hints: false }
    }
}

impl Lineup {
    /// The effort unless another is asked for.
    pub const USUAL_EFFORT: u32 = 4;

    pub(crate) fn bot_of(&self, world: World, seat: Option<EntityId>) -> Bot {
        let Some(seat) = seat else { return self.bot };
        let is_named = |name: &str| {
            world.side_of(seat) == Some(name)
                || world.with_holders(seat).iter().any(|&own| *world.state[own].id == *name)
        };
        self.seats.iter().rfind(|(name, _)| is_named(name)).map_or(self.bot, |(_, bot)| *bot)
    }

    /// Whether any of its bots needs the position of each question.
    pub(crate) fn looks_ahead(&self) -> bool {
        self.bot != Bot::Random || self.seats.iter().any(|(_, bot)| *bot != Bot::Random)
    }
}
