//! A simulation that runs while the page asks how it is getting on.

use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use crate::catalog::Catalog;
use crate::home::state_folder;
use crate::sim::{Follower, Sim};
use crate::start::STACK_BYTES;

const MOST_GAMES: u64 = 100_000;

/// It stops when it is dropped.
pub struct Trial {
    games: u64,
    follower: Follower,
    /// The report's page, or why there is none.
    outcome: Arc<OnceLock<Result<String, String>>>,
}

impl Trial {
    pub fn start(catalog: Catalog, scenario: &str, games: u64, bot: &str) -> Result<Trial> {
        ensure!((1..=MOST_GAMES).contains(&games), "the workshop plays from 1 to {MOST_GAMES} games");
        let sim = Sim::of(scenario, games, bot, &state_folder().unwrap_or_else(std::env::temp_dir).join("faults"))?;
        let follower = Follower { progress: ProgressBar::hidden(), is_stopped: Arc::default() };
        let trial = Trial { games, follower: follower.clone(), outcome: Arc::default() };
        let outcome = trial.outcome.clone();
        let run = move || outcome.set(sim.page(&catalog, &follower).map_err(|error| format!("{error:#}")));
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run)?;
        Ok(trial)
    }

    /// The games under way are finished, and the report is of all that were played.
    pub fn stop(&self) {
        self.follower.is_stopped.store(true, Ordering::Relaxed);
    }

    pub fn progress(&self) -> Value {
        let failure = self.outcome.get().and_then(|outcome| outcome.as_ref().err());
        let (played, is_over) = (self.follower.progress.position(), self.outcome.get().is_some());
        json!({ "played": played, "games": self.games, "is_over": is_over, "failure": failure })
    }

    pub fn report(&self) -> Option<String> {
        self.outcome.get()?.clone().ok()
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        self.stop();
    }
}
