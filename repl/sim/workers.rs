//! Playing games on every core. Each worker has its own Lua states, and results are taken in the order
//! of their games, so that nothing depends on how many workers there are.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::sync_channel;

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use rulekeeper_engine::{Lineup, Playout, Rules, Spot, Usage};

use super::Arm;
use crate::start::STACK_BYTES;

/// Whoever waits for a simulation.
#[derive(Clone)]
pub struct Follower {
    /// Counts the games that have been played.
    pub progress: ProgressBar,
    /// Once it is on, the games under way are finished and no more begun.
    pub is_stopped: Arc<AtomicBool>,
}

impl Follower {
    /// A bar on the terminal. Ctrl-C stops the simulation, and a second one the program.
    pub fn at_the_terminal(games: u64) -> Result<Follower> {
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} games, {eta} left")?;
        let follower = Follower { progress: ProgressBar::new(games).with_style(style), is_stopped: Arc::default() };
        let is_stopped = follower.is_stopped.clone();
        ctrlc::set_handler(move || {
            if is_stopped.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        })?;
        Ok(follower)
    }
}

/// Whether a game is played a second time, as the prompt would play it. That is too dear for them all.
fn is_watched(game: u64) -> bool {
    game < 2 || game.is_multiple_of(500)
}

pub struct Plan<'a> {
    pub arms: &'a [Arm],
    pub lineup: &'a Lineup,
    pub games: u64,
    pub limit: u64,
    pub jobs: usize,
    /// How many games a worker plays before it reports.
    pub batch: u64,
    pub follower: &'a Follower,
}

/// A run of games, each with a playout for every arm; and for every arm, what was counted in them.
pub struct Batch {
    pub games: Vec<(u64, Vec<Playout>)>,
    pub counts: Vec<(Vec<Usage>, Vec<Spot>)>,
}

impl Plan<'_> {
    /// Plays batch after batch, and hands each to `out` with its number. `rules` has those of each arm.
    fn work(&self, rules: &[Rules], next: &AtomicU64, mut out: impl FnMut(u64, Batch) -> Result<()>) -> Result<()> {
        let size = self.batch;
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            let first = number.saturating_mul(size);
            let mut games = Vec::new();
            for game in (first..first.saturating_add(size).min(self.games))
                .take_while(|_| !self.follower.is_stopped.load(Ordering::Relaxed))
            {
                let playouts = self.arms.iter().zip(rules).map(|(arm, rules)| {
                    rules.play_out_with(&arm.setup(game), self.lineup, self.limit, is_watched(game))
                });
                games.push((game, playouts.collect::<Result<_, _>>()?));
            }
            self.follower.progress.inc(games.len() as u64);
            let counts = rules.iter().map(|rules| (rules.take_usage(), rules.take_spots())).collect();
            if games.is_empty() {
                return Ok(());
            }
            out(number, Batch { games, counts })?;
        }
    }

    /// Hands every batch to `take`, in order.
    /// A lone job plays on this thread, with the rules that have been `loaded` here for each arm.
    pub fn play(&self, loaded: &[Rules], mut take: impl FnMut(Batch) -> Result<()>) -> Result<()> {
        let outcome = match self.jobs.min(self.games.try_into().unwrap_or(usize::MAX)) {
            1 => self.work(loaded, &AtomicU64::new(0), |_, batch| take(batch)),
            jobs => self.share_out(jobs, take),
        };
        self.follower.progress.finish_and_clear();
        outcome
    }

    fn share_out(&self, jobs: usize, mut take: impl FnMut(Batch) -> Result<()>) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(STACK_BYTES).build()?;
        let next = &AtomicU64::new(0);
        pool.in_place_scope(|scope| {
            let (sender, batches) = sync_channel(2 * jobs);
            scope.spawn_broadcast(move |_, _| {
                let send = |number, batch| sender.send(Ok((number, batch))).map_err(|_| anyhow!("nobody is waiting"));
                let rules = self.arms.iter().map(|arm| Ok(Rules::load(&arm.bundle)?)).collect::<Result<Vec<_>>>();
                if let Err(error) = rules.and_then(|rules| self.work(&rules, next, send)) {
                    let _ = sender.send(Err(error));
                }
            });
            let (mut early, mut due) = (BTreeMap::new(), 0);
            for received in batches {
                let (number, batch) = received?;
                early.insert(number, batch);
                while let Some(batch) = early.remove(&due) {
                    take(batch)?;
                    due += 1;
                }
            }
            early.into_values().try_for_each(&mut take)
        })
    }
}
