//! What games add up to, in memory that does not grow with their number.

use std::collections::BTreeMap;

use rulekeeper_engine::{Playout, Spot, Usage};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::faults::Failed;

/// The normal distribution's two-sided 95% point.
const Z: f64 = 1.959_964;
const MOST_FAULTS: usize = 3;
const MOST_CAUSES: usize = 200;

/// A figure with its 95% interval.
#[derive(Clone, Copy, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn excludes_zero(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}

/// A running mean and variance, by Welford's method.
#[derive(Clone, Copy, Default)]
pub struct Mean {
    count: f64,
    mean: f64,
    squares: f64,
}

impl Mean {
    fn add(&mut self, sample: f64) {
        self.count += 1.0;
        let step = sample - self.mean;
        self.mean += step / self.count;
        self.squares += step * (sample - self.mean);
    }

    /// Student's interval. Its quantile is a series in 1/n, exact for 2 samples and within 3% from 3 on.
    pub fn estimate(self) -> Estimate {
        let freedom = self.count - 1.0;
        let quantile = if freedom == 1.0 {
            12.706
        } else {
            Z + 2.372 / freedom + 2.823 / freedom.powi(2) + 2.556 / freedom.powi(3)
        };
        let half = if freedom > 0.0 { quantile * (self.squares / freedom / self.count).sqrt() } else { f64::INFINITY };
        Estimate { value: self.mean, low: self.mean - half, high: self.mean + half }
    }
}

/// `won`, `lost`, a rule set's own word, `unfinished` or `error`.
pub fn ending(playout: &Playout) -> &str {
    match (&playout.outcome, &playout.error) {
        (_, Some(_)) => "error",
        (Some(outcome), _) => &outcome.word,
        _ => "unfinished",
    }
}

fn count_in(counts: &mut BTreeMap<String, u64>, key: &str) {
    let key = if counts.len() >= MOST_CAUSES && !counts.contains_key(key) { "(other)" } else { key };
    match counts.get_mut(key) {
        Some(count) => *count += 1,
        None => drop(counts.insert(key.into(), 1)),
    }
}

/// The games of one arm.
#[derive(Default)]
pub struct Summary {
    pub games: u64,
    pub outcomes: BTreeMap<String, u64>,
    pub errors: u64,
    pub turns: u64,
    pub decisions: u64,
    pub digest: u64,
    pub length: Mean,
    /// How many games took each number of turns.
    pub lengths: BTreeMap<u32, u64>,
    /// Why games were lost.
    pub defeats: BTreeMap<String, u64>,
    /// How many games each seat, and each side, has won.
    pub wins: BTreeMap<String, u64>,
    pub wins_by_side: BTreeMap<String, u64>,
    pub measures: Vec<Mean>,
    pub usage: Vec<Usage>,
    /// By measure and scenario, then by square.
    pub spots: BTreeMap<(&'static str, &'static str), BTreeMap<String, i64>>,
    pub faults: Vec<Failed>,
    pub first_unfinished: Option<u64>,
}

impl Summary {
    pub fn new(measures: usize) -> Summary {
        Summary { measures: vec![Mean::default(); measures], ..Summary::default() }
    }

    pub fn add(&mut self, game: u64, playout: &Playout) {
        self.games += 1;
        self.decisions += playout.decisions;
        self.digest = xxh3_64_with_seed(&playout.digest.to_le_bytes(), self.digest);
        if let Some(error) = &playout.error {
            self.errors += 1;
            self.faults.extend((self.faults.len() < MOST_FAULTS).then(|| Failed::new(game, error)));
            return;
        }
        self.first_unfinished = self.first_unfinished.or(playout.outcome.is_none().then_some(game));
        count_in(&mut self.outcomes, ending(playout));
        if let Some(lost) = playout.outcome.as_ref().filter(|outcome| outcome.word == "lost") {
            count_in(&mut self.defeats, lost.reason.as_deref().unwrap_or("(no reason given)"));
        }
        let mut sides = BTreeMap::new();
        for standing in &playout.standings {
            *self.wins.entry(standing.seat.clone()).or_default() += u64::from(standing.has_won);
            standing.side.iter().for_each(|side| *sides.entry(side).or_default() |= standing.has_won);
        }
        sides.into_iter().for_each(|(side, has_won): (_, bool)| {
            *self.wins_by_side.entry(side.clone()).or_default() += u64::from(has_won)
        });
        self.turns += u64::from(playout.turns);
        self.length.add(playout.turns.into());
        *self.lengths.entry(playout.turns).or_default() += 1;
        self.measures.iter_mut().zip(&playout.measures).for_each(|(mean, &sample)| mean.add(sample));
    }

    pub fn add_counts(&mut self, usage: Vec<Usage>, spots: Vec<Spot>) {
        if self.usage.is_empty() {
            self.usage = usage;
        } else {
            for (total, more) in self.usage.iter_mut().zip(usage) {
                (total.times, total.games) = (total.times + more.times, total.games + more.games);
                total.offered += more.offered;
            }
        }
        for Spot { measure, scenario, square, amount, .. } in spots {
            let total = self.spots.entry((measure, scenario)).or_default().entry(square).or_default();
            *total = total.saturating_add(amount);
        }
    }

    /// The share of won games among those without an error, with Wilson's interval.
    pub fn win_rate(&self) -> Estimate {
        self.share(self.outcomes.get("won").copied().unwrap_or(0))
    }

    /// The same for any count of games.
    pub fn share(&self, games: u64) -> Estimate {
        let (won, played) = (games as f64, (self.games - self.errors) as f64);
        if played == 0.0 {
            return Estimate { value: 0.0, low: 0.0, high: 1.0 };
        }
        let centre = (won + Z * Z / 2.0) / (played + Z * Z);
        let half = Z * (won * (played - won) / played + Z * Z / 4.0).sqrt() / (played + Z * Z);
        Estimate { value: won / played, low: (centre - half).max(0.0), high: (centre + half).min(1.0) }
    }

    /// The actions and optional hooks that the bot could have used and never did.
    pub fn never_taken(&self) -> impl Iterator<Item = &Usage> {
        self.usage.iter().filter(|used| used.offered > 0 && used.times == 0)
    }

    /// The number of turns that this share of the games took at most.
    pub fn length_at(&self, share: f64) -> u32 {
        let (wanted, mut passed) = (share * (self.games - self.errors) as f64, 0);
        let reached = self.lengths.iter().find(|(_, count)| {
            passed += **count;
            passed as f64 >= wanted
        });
        reached.map_or(0, |(turns, _)| *turns)
    }

    /// The causes of defeat, commonest first.
    pub fn causes(&self) -> Vec<(&str, u64)> {
        let mut causes: Vec<(&str, u64)> = self.defeats.iter().map(|(cause, count)| (cause.as_str(), *count)).collect();
        causes.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        causes
    }

    pub fn never_used(&self, sort: &str) -> Vec<&'static str> {
        self.usage
            .iter()
            .filter(|usage| usage.times == 0 && usage.offered == 0 && usage.sort == sort)
            .map(|usage| usage.key)
            .collect()
    }
}

/// The second arm less the first, seed by seed. Seeds on which either had an error are left out.
pub struct Paired {
    pub pairs: u64,
    /// Seeds that only the second arm won, and only the first.
    pub gained: u64,
    pub lost: u64,
    pub length: Mean,
    /// The measures that both arms have, with their places in each.
    pub measures: Vec<(&'static str, [usize; 2], Mean)>,
}

impl Paired {
    pub fn new(first: &[&'static str], second: &[&'static str]) -> Paired {
        let shared = |(at, id): (usize, &&'static str)| {
            Some((*id, [at, second.iter().position(|other| other == id)?], Mean::default()))
        };
        Paired {
            pairs: 0,
            gained: 0,
            lost: 0,
            length: Mean::default(),
            measures: first.iter().enumerate().filter_map(shared).collect(),
        }
    }

    pub fn add(&mut self, first: &Playout, second: &Playout) {
        if first.error.is_some() || second.error.is_some() {
            return;
        }
        let (was_won, is_won) = (ending(first) == "won", ending(second) == "won");
        self.pairs += 1;
        self.gained += u64::from(is_won && !was_won);
        self.lost += u64::from(was_won && !is_won);
        self.length.add(f64::from(second.turns) - f64::from(first.turns));
        self.measures.iter_mut().for_each(|(_, [a, b], mean)| mean.add(second.measures[*b] - first.measures[*a]));
    }

    /// The change in the win rate, with Agresti and Min's interval for paired shares.
    pub fn win_rate(&self) -> Estimate {
        let (gained, lost, pairs) = (self.gained as f64 + 0.5, self.lost as f64 + 0.5, self.pairs as f64 + 2.0);
        let (centre, half) =
            ((gained - lost) / pairs, Z * (gained + lost - (gained - lost).powi(2) / pairs).sqrt() / pairs);
        Estimate {
            value: (gained - lost) / (self.pairs.max(1) as f64),
            low: (centre - half).max(-1.0),
            high: (centre + half).min(1.0),
        }
    }

    /// What else is compared: the length of a game, and the measures.
    pub fn others(&self) -> Vec<(&'static str, Estimate)> {
        let measures = self.measures.iter().map(|(id, _, mean)| (*id, mean.estimate()));
        std::iter::once(("turns", self.length.estimate())).chain(measures).collect()
    }

    /// The finding, in plain words.
    pub fn verdict(&self) -> String {
        let (rate, seeds) = (self.win_rate(), self.pairs);
        let interval =
            format!("95% interval {:+.1} to {:+.1} points, {seeds} seeds", 100.0 * rate.low, 100.0 * rate.high);
        let first = match rate.excludes_zero() {
            true => {
                let way = if rate.value > 0.0 { "rises" } else { "falls" };
                format!(
                    "The win rate {way} by {:.1} points, which is distinguishable from no change ({interval}).",
                    100.0 * rate.value.abs()
                )
            }
            false => format!("The change in the win rate is not distinguishable from none ({interval})."),
        };
        let moved: Vec<&str> =
            self.others().into_iter().filter(|(_, change)| change.excludes_zero()).map(|(id, _)| id).collect();
        if moved.is_empty() { first } else { format!("{first} These differ: {}.", moved.join(", ")) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn close(estimate: Estimate, low: f64, high: f64) {
        assert!(
            (estimate.low - low).abs() < 0.001 && (estimate.high - high).abs() < 0.001,
            "{} to {}",
            estimate.low,
            estimate.high
        );
    }

    #[test]
    fn intervals_match_calculations_by_hand() {
        // (50 + 1.92 ± 1.96 √(25 + 0.96)) / 103.84
        close(
            Summary { games: 100, outcomes: [("won".into(), 50)].into(), ..Summary::default() }.win_rate(),
            0.4038,
            0.5962,
        );
        // (20 ± 1.96 √(41 - 400 / 102)) / 102
        close(Paired { pairs: 100, gained: 30, lost: 10, ..Paired::new(&[], &[]) }.win_rate(), 0.0791, 0.3131);
        // 6 ± 2.228 √(11 / 11)
        let mut mean = Mean::default();
        (1..=11).for_each(|sample| mean.add(sample.into()));
        close(mean.estimate(), 3.772, 8.228);
    }
}
