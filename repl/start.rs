//! The flags that say how a game starts, and which bots play it.

use std::path::Path;

use anyhow::Result;
use clap::{Args, ValueEnum};
use rulekeeper_engine::{Bot, Game, Lineup, Report, Rules, Setup};

use crate::catalog::Catalog;

/// For a thread that plays. Deep chains of values and conditions cross between Lua and Rust up to 200 times.
pub const STACK_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Dice {
    /// The program rolls and draws
    Auto,
    /// The program asks what was rolled and drawn on a real table
    Manual,
}

/// How a game starts. A test case's `scenario` line takes the same flags.
#[derive(Args, Clone, Default, PartialEq)]
pub struct Start {
    /// Decides every roll and shuffle [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Who plays, in seating order
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    party: Vec<String>,
    /// Set one of the game's options
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<String>,
    /// Play by this pack's rules, and not those that the scenario names
    #[arg(long, value_name = "PACK")]
    pub ruleset: Option<String>,
    /// Who rolls the dice
    #[arg(long, value_enum)]
    dice: Option<Dice>,
}

const BOTS: [(&str, Bot); 3] = [("random", Bot::Random), ("greedy", Bot::Greedy), ("search", Bot::Search)];

pub fn bot_named(name: &str) -> Option<Bot> {
    BOTS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim())).map(|(_, bot)| *bot)
}

pub fn name_of(bot: Bot) -> &'static str {
    BOTS.iter().find(|(_, known)| *known == bot).map_or("", |(name, _)| name)
}

fn seat_and_bot(text: &str) -> Result<(Option<String>, Bot), String> {
    let (seat, name) = text.split_once('=').map_or((None, text), |(seat, name)| (Some(seat.to_string()), name));
    bot_named(name).map(|bot| (seat, bot)).ok_or_else(|| "the bots are random, greedy and search".into())
}

/// Which bots play, and how.
#[derive(Args, Clone)]
pub struct Bots {
    /// random, greedy or search: for every seat, or for one seat or side [default: random in sim, search in play]
    #[arg(long = "bot", value_name = "[SEAT=]NAME", value_parser = seat_and_bot)]
    bots: Vec<(Option<String>, Bot)>,
    /// How much work the search bot does
    #[arg(long, value_name = "N", default_value_t = Lineup::USUAL_EFFORT, value_parser = clap::value_parser!(u32).range(1..=100))]
    effort: u32,
    /// Have the bots go by the rule set's score alone
    #[arg(long)]
    ignore_hints: bool,
}

impl Bots {
    /// `seat` tells which seat or side a word means.
    pub fn lineup(&self, usual: Bot, seat: impl Fn(&str) -> Result<String>) -> Result<Lineup> {
        let mut lineup = Lineup::from(usual);
        (lineup.effort, lineup.ignores_hints) = (self.effort, self.ignore_hints);
        for (word, bot) in &self.bots {
            match word {
                Some(word) => lineup.seats.push((seat(word)?, *bot)),
                None => lineup.bot = *bot,
            }
        }
        Ok(lineup)
    }
}

impl Start {
    /// Reads `NAME=VALUE`. A name alone switches the option on.
    pub fn option(text: &str) -> (String, String) {
        let (name, value) = text.split_once('=').unwrap_or((text, "true"));
        (name.trim().to_string(), value.trim().to_string())
    }

    pub fn setup(&self) -> Setup {
        let mut setup = Setup::new(self.seed.unwrap_or_else(|| rand::random::<u32>().into()));
        setup.party.clone_from(&self.party);
        setup.options = self.options.iter().map(|text| Start::option(text)).collect();
        setup.manual_dice = self.dice == Some(Dice::Manual);
        setup
    }

    pub fn game(&self, catalog: &mut Catalog, scenario: &str, profile: Option<&Path>) -> Result<(Game, Report)> {
        let (rules, mut setup) = (Rules::load(&catalog.bundle(scenario, self.ruleset.as_deref())?)?, self.setup());
        setup.options.splice(..0, profile.map(|file| rules.read_profile(file)).transpose()?.unwrap_or_default());
        Ok(Game::start(&rules, &setup)?)
    }
}
