//! Judging options by playing on from each: for two turns by the hints, or at random to the end of the game.

use std::cell::RefCell;
use std::rc::Rc;

use super::Branch;
use super::greedy::{self, Weighed};
use super::judge::{Judge, STAKES};
use super::planner::Rated;
use super::race::race;
use super::stance::Stance;
use crate::model::Stream;
use crate::play::drive::drive;
use crate::play::{Drive, Policy, Question, Vm, World};

/// How many of the options that the hints like best are tried.
const RIVALS: usize = 3;
/// A change in the score that is too small to overrule a hint for.
const TRIFLE: f64 = STAKES / 500.0;
const TURNS_AHEAD: u32 = 2;
const LONGEST_ROLLOUT: u64 = 60;
/// A game that is not over after this many random decisions counts as a draw.
const LONGEST_GAME: u64 = 400;
/// How many games are played out in each round of a race, for each unit of effort.
const GAMES_A_ROUND: u64 = 30;

/// Plays as `greedy` does, up to the first choice of an action in a later turn.
struct ForAWhile {
    last_turn: u32,
    decisions: u64,
    seed: u64,
}

impl Policy for ForAWhile {
    fn pick(&mut self, vm: &Vm, question: &Question) -> mlua::Result<Option<usize>> {
        self.decisions += 1;
        if self.decisions > LONGEST_ROLLOUT || (question.is_action() && vm.state().turns >= self.last_turn) {
            return Ok(None);
        }
        let (judge, stance) = (Judge { vm, seat: None, reads_hints: true }, Stance::of(vm, question, None));
        if let [only] = stance.open[..] {
            return Ok(Some(only));
        }
        let weighed =
            greedy::weigh(judge, question, &stance, self.seed ^ self.decisions, vm.book.ruleset.look_ahead.min(1))?;
        Ok(greedy::best(&weighed, self.seed).or(Some(0)))
    }
}

fn score_later(judge: Judge, dealt: &Branch, option: usize, seed: u64) -> mlua::Result<Option<f64>> {
    let policy = ForAWhile { last_turn: dealt.undealt().turns.saturating_add(TURNS_AHEAD), decisions: 0, seed: !seed };
    let (position, how) =
        (dealt.with(&dealt.asked.options[option]), Drive { keeps_to_the_map: true, ..Drive::default() });
    let played = judge.unless_it_fails(drive(judge.vm, &position, how, Rc::new(RefCell::new(policy))))?;
    // One that has been cut short cannot be compared with another.
    let whole = played.filter(|reached| !reached.met_the_unknown);
    whole.map(|reached| judge.score(&reached.state, dealt.asked.stance.who)).transpose()
}

/// The mean of some gains, and its standard error.
fn estimate(gains: &[f64]) -> (f64, f64) {
    let (count, mean) = (gains.len() as f64, gains.iter().sum::<f64>() / gains.len().max(1) as f64);
    (mean, (gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>() / (count * (count - 1.0)).max(1.0)).sqrt())
}

/// Tries the options that the hints like best on the same deals. One goes ahead of the favourite only if it gains more
/// than its standard error and its handicap.
pub(super) fn by_hints(
    judge: Judge,
    root: &Branch,
    mut weighed: Weighed,
    (effort, seed): (u32, u64),
) -> mlua::Result<Vec<Rated>> {
    weighed.truncate(RIVALS);
    let (book, samples) = (&judge.vm.book, u64::from(effort + effort / 2).max(2));
    let handicap = |rival: usize| if rival == 0 { 0.0 } else { TRIFLE + (weighed[0].1 - weighed[rival].1) / 2.0 };
    let gain_on = |sample: u64, option: usize| {
        let (seed, who) = (seed.wrapping_add(sample), root.asked.stance.who);
        let dealt = root.dealt(book, seed);
        let later = score_later(judge, &dealt, option, seed)?;
        later.map(|later| judge.score(&dealt.state(book), who).map(|now| later - now)).transpose()
    };
    let (mut gains, mut usual) = (vec![Vec::new(); weighed.len()], Vec::new());
    if weighed.len() > 1 {
        usual = vec![gain_on(0, weighed[0].0)?, gain_on(1, weighed[0].0)?];
    }
    // Where the favourite comes to no harm, a rival would mostly gain by putting things off.
    let is_at_risk = usual.iter().flatten().any(|&gain| gain < -TRIFLE);
    for sample in (0..samples).filter(|_| is_at_risk) {
        let is_running = |&rival: &usize| {
            let (gain, error) = estimate(&gains[rival]);
            sample < 2 || gain + (if sample < samples / 2 { error } else { 0.0 }) > handicap(rival)
        };
        let rivals: Vec<usize> = (1..weighed.len()).filter(is_running).collect();
        if rivals.is_empty() {
            break;
        } else if sample >= 2 {
            usual.push(gain_on(sample, weighed[0].0)?);
        }
        let Some(usual) = usual[sample as usize] else { continue };
        for rival in rivals {
            gains[rival].extend(gain_on(sample, weighed[rival].0)?.map(|own| own - usual));
        }
    }
    let usual: Vec<f64> = usual.into_iter().flatten().collect();
    let mut rated: Vec<(f64, Rated)> = Vec::new();
    for (rival, (&(option, hinted), gains)) in weighed.iter().zip(&gains).enumerate() {
        // One sample has no error to go by. With no samples, the hints say how far behind a rival is.
        let (gain, error) = estimate(gains);
        let lead = if gains.len() > 1 { gain - error - handicap(rival) } else { hinted - weighed[0].1 };
        let worth = if usual.is_empty() { hinted } else { estimate(&usual).0 + lead };
        rated.push((lead, Rated::of_option(root, option, worth)));
    }
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(rated.into_iter().map(|(_, own)| own).collect())
}

struct AtRandom {
    dice: Stream,
    decisions: u64,
}

impl Policy for AtRandom {
    fn pick(&mut self, vm: &Vm, question: &Question) -> mlua::Result<Option<usize>> {
        self.decisions += 1;
        let open = Stance::of(vm, question, None).open;
        Ok(open.get(self.dice.below(open.len())).copied().or(Some(0)).filter(|_| self.decisions <= LONGEST_GAME))
    }
}

/// Rates options by the share of random games after each that are won, less the share that are lost.
pub(super) fn to_the_end(
    judge: Judge,
    root: &Branch,
    open: &[usize],
    (effort, seed): (u32, u64),
) -> mlua::Result<Vec<Rated>> {
    let book = &judge.vm.book;
    let game = |rival: usize, sample: u64| {
        let seed = seed.wrapping_add(sample);
        let (dealt, policy) = (root.dealt(book, seed), AtRandom { dice: Stream::new(seed, "playout"), decisions: 0 });
        let (position, how) = (
            dealt.with(&root.asked.options[open[rival]]),
            Drive { forgets: true, keeps_to_the_map: true, ..Drive::default() },
        );
        let reached = judge.unless_it_fails(drive(judge.vm, &position, how, Rc::new(RefCell::new(policy))))?;
        let has_won = reached.and_then(|reached| World { book, state: &reached.state }.has_won(root.asked.stance.who));
        Ok(has_won.map_or(0.0, |has_won| if has_won { 1.0 } else { -1.0 }))
    };
    let order = race(open.len(), |running| GAMES_A_ROUND * u64::from(effort) / running as u64, game)?;
    Ok(order.into_iter().map(|(rival, mean)| Rated::of_option(root, open[rival], mean)).collect())
}
