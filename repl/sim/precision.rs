//! Playing until an interval is as narrow as was asked.
//!
//! A rule that stops as soon as a difference shows finds differences where there are none. This one looks only at the
//! interval's width, and never at where it lies. It waits for enough games that a lucky run cannot make that seem narrow.

use super::summary::Estimate;

/// The width is looked at after every so many games, however many workers there are.
pub const GAMES_A_LOOK: u64 = 10;
const FEWEST_GAMES: u64 = 100;
/// Without `--games`.
pub const MOST_GAMES: u64 = 100_000;

pub fn points(text: &str) -> Result<f64, String> {
    let points = text.trim_end_matches('%').parse().ok().filter(|points| (0.01..=50.0).contains(points));
    points.ok_or_else(|| "give points of win rate from 0.01 to 50, such as 2 for plus or minus 2".into())
}

/// Whether each interval reaches no farther than so many points from its middle.
pub fn is_reached(points: f64, games: u64, mut rates: impl Iterator<Item = Estimate>) -> bool {
    games >= FEWEST_GAMES && rates.all(|rate| 50.0 * (rate.high - rate.low) <= points)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::super::summary::{Paired, Summary};
    use super::*;

    /// The share of 2,000 runs, each stopped by the rule, whose interval holds the truth.
    fn coverage(truth: f64, chances: [f64; 2], estimate: impl Fn(u64, [u64; 2]) -> Estimate) -> f64 {
        let mut rng = StdRng::seed_from_u64(1);
        let mut holds = || {
            let mut counts = [0, 0];
            for games in 1.. {
                let draw: f64 = rng.random();
                counts[0] += u64::from(draw < chances[0]);
                counts[1] += u64::from(1.0 - draw < chances[1]);
                let rate = estimate(games, counts);
                if games % GAMES_A_LOOK == 0 && is_reached(4.0, games, [rate].into_iter()) {
                    return (rate.low..=rate.high).contains(&truth);
                }
            }
            false
        };
        (0..2000).filter(|_| holds()).count() as f64 / 2000.0
    }

    #[test]
    fn an_interval_at_which_it_stops_holds_the_truth_about_as_often_as_it_claims() {
        for rate in [0.02, 0.1, 0.5, 0.85] {
            let held =
                coverage(rate, [rate, 0.0], |games, [won, _]| Summary { games, ..Summary::default() }.share(won));
            assert!(held > 0.925, "{held} at a win rate of {rate}");
        }
        for [gains, losses] in [[0.01, 0.01], [0.05, 0.01], [0.1, 0.1], [0.2, 0.1]] {
            let change =
                |pairs, [gained, lost]: [u64; 2]| Paired { pairs, gained, lost, ..Paired::new(&[], &[]) }.win_rate();
            let held = coverage(gains - losses, [gains, losses], change);
            assert!(held > 0.925, "{held} at {gains} gained and {losses} lost");
        }
    }
}
