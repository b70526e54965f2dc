//! The flags that say how a game starts.

use std::path::Path;

use anyhow::Result;
use clap::{Args, ValueEnum};
use rulekeeper_engine::{Game, Report, Rules, Setup};

use crate::catalog::Catalog;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Dice {
    /// The program rolls and draws
    Auto,
    /// The program asks what was rolled and drawn on a real table
    Manual,
}

/// How a game starts. A test case's `scenario` line takes the same flags.
#[derive(Args, Clone, Default)]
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
