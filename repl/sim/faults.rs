//! Games that failed, and saving them just before the fault.

use std::path::PathBuf;

use anyhow::Context;
use rulekeeper_engine::{Error, Game, Lineup, Rules};
use serde::Serialize;

use super::{Arm, Sim, Sweep};

#[derive(Serialize)]
pub struct Failed {
    #[serde(skip)]
    game: u64,
    seed: u64,
    error: String,
    /// The save, and the option that fails in it.
    save: Option<PathBuf>,
    option: Option<String>,
    #[serde(skip)]
    unsaved: Option<String>,
}

impl Failed {
    pub fn new(game: u64, error: &Error) -> Failed {
        Failed { game, seed: 0, error: error.to_string(), save: None, option: None, unsaved: None }
    }
}

impl std::fmt::Display for Failed {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "error with seed {}: {}", self.seed, self.error)?;
        match (&self.save, &self.unsaved) {
            (Some(save), _) => {
                let next = self.option.as_deref().unwrap_or("hint");
                write!(f, "\n  to see it: rulekeeper play --load {}, then `{next}`", save.display())
            }
            (_, why) => write!(f, "\n  there is no save: {}", why.as_deref().unwrap_or_default()),
        }
    }
}

/// Plays the game again with a journal, which the bot does exactly as before, and saves it where it fails.
pub fn save(failed: &mut Failed, arm: &Arm, at: usize, sim: &Sim, lineup: &Lineup) {
    let setup = arm.setup(failed.game);
    failed.seed = setup.seed;
    let mut attempt = || -> anyhow::Result<PathBuf> {
        let is_unsaveable = sim.sweep.as_ref().is_some_and(Sweep::is_of_a_field);
        anyhow::ensure!(!is_unsaveable, "{} is in no pack; write it into one, and play this seed", arm.name);
        let (mut game, _) =
            Game::start(&Rules::load(&arm.bundle)?, &setup).ok().context("it fails before the first decision")?;
        while let Some(id) = game.decision().and_then(|_| game.suggest_with(lineup).ok()) {
            if let Err(error) = game.answer(&id) {
                (failed.option, failed.error) = (Some(id), error.to_string());
                break;
            }
            anyhow::ensure!(game.input_count() as u64 <= sim.limit, "it did not fail again");
        }
        let which = match (at, &sim.sweep) {
            (0, _) => String::new(),
            (_, None) => "-compared".into(),
            (_, Some(_)) => format!("-value-{}", at + 1),
        };
        let file = sim.faults.join(format!("fault-{}{which}.save", setup.seed));
        std::fs::create_dir_all(&sim.faults)?;
        game.save().write(&file)?;
        Ok(file)
    };
    match attempt() {
        Ok(file) => failed.save = Some(file),
        Err(why) => failed.unsaved = Some(why.to_string()),
    }
}
