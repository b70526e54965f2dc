//! Planning a turn by the rule set's `score` alone.
//!
//! A *beam* keeps the best few sequences of actions at each length, until chance has a part or the turn is over.
//! The best of those lines then race through the rest of the turn and the enemies' answer.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Branch;
use super::judge::{Judge, STAKES};
use super::planner::Rated;
use super::race::race;
use crate::model::{EntityId, State};
use crate::play::{Position, World};

/// The most actions in a line, and in what follows it in a race.
const LONGEST_LINE: usize = 10;
const LONGEST_SEQUEL: usize = 12;
/// Sets the deals on which a race is run apart from those on which it picks its moves.
const OTHER_DEALS: u64 = 1 << 32;

#[derive(Clone)]
struct Line {
    /// Each choice on the way, and the option that was taken there.
    steps: Vec<(Branch, usize)>,
    score: f64,
    end: End,
}

#[derive(Clone)]
enum End {
    /// The same actor goes on from this state.
    Open(Rc<State>),
    /// The turn goes on, but from where is up to chance.
    Chance,
    Finished,
}

pub(super) struct Beam<'a> {
    pub judge: Judge<'a>,
    pub root: &'a Branch,
    pub effort: u32,
    pub seed: u64,
    /// What is unseen may decide what an action does, so every line ends after one.
    pub is_guesswork: bool,
    pub notes: RefCell<Notes>,
}

/// What one search has learnt, so as not to work it out again.
#[derive(Default)]
pub(super) struct Notes {
    /// The free actions that only lose score at the root, such as throwing a card away. They can start a line, and no more.
    wasteful: Vec<String>,
    /// What [`Beam::next_step`] chose, by what was known there.
    next_steps: FxHashMap<u64, Option<usize>>,
}

fn sort(lines: &mut [Line]) {
    lines.sort_by(|a, b| b.score.total_cmp(&a.score));
}

impl Beam<'_> {
    fn who(&self) -> Option<EntityId> {
        self.root.asked.stance.who
    }

    /// The depth of the phase whose actions are being planned.
    fn depth(&self) -> usize {
        self.root.undealt().frames.len() - 1
    }

    fn is_same_turn(&self, state: &State) -> bool {
        state.is_acting_at(self.depth()) && state.frames.len() == self.depth() + 1
    }

    /// Every line that is one action longer, but for those that lead to a state which is known already.
    fn extend(&self, line: &Line, at: &Branch, open: &[usize], known: &mut FxHashSet<u64>) -> mlua::Result<Vec<Line>> {
        let (judge, book, mut lines) = (self.judge, &self.judge.vm.book, Vec::new());
        let mut more_deals: Option<Vec<Branch>> = None;
        for &option in open {
            let Some(reached) = judge.take(at, option, Some(self.depth()))? else { continue };
            let is_gamble = reached.chanced || self.is_guesswork;
            if !is_gamble && !known.insert(reached.state.fingerprint(Some(self.root.undealt()))) {
                continue;
            }
            let (mut score, mut goes_on) =
                (judge.score(&reached.state, self.who())?, self.is_same_turn(&reached.state));
            let end = if is_gamble {
                let seeds = (1..self.effort.max(2)).map(|deal| self.seed.wrapping_add(deal.into()));
                let mut count = 1.0;
                for dealt in more_deals.get_or_insert_with(|| seeds.map(|seed| at.dealt(book, seed)).collect()) {
                    let Some(other) = judge.take(dealt, option, Some(self.depth()))? else { continue };
                    (score, count) = (score + judge.score(&other.state, self.who())?, count + 1.0);
                    goes_on |= self.is_same_turn(&other.state);
                }
                score /= count;
                if goes_on { End::Chance } else { End::Finished }
            } else if goes_on {
                End::Open(reached.state)
            } else {
                End::Finished
            };
            lines.push(Line { steps: [&line.steps[..], &[(at.clone(), option)]].concat(), score, end });
        }
        Ok(lines)
    }

    /// Notes the free actions of which every line is worse than doing nothing.
    fn note_the_wasteful(&self, first_steps: &[Line], now: f64) {
        let options = || first_steps.iter().map(|line| (&self.root.asked.options[line.steps[0].1], line.score));
        let is_wasteful = |action: &&str| {
            options().filter(|(own, _)| own.action() == Some(action)).all(|(own, score)| own.is_free && score < now)
        };
        let actions = options().filter(|(_, score)| *score < now).filter_map(|(own, _)| own.action());
        self.notes.borrow_mut().wasteful = actions.filter(is_wasteful).map(String::from).collect();
    }

    /// The options that are tried after the first step.
    fn worthwhile(&self, at: &Branch) -> Vec<usize> {
        let (notes, open) = (self.notes.borrow(), &at.asked.stance.open);
        let is_worthwhile =
            |&option: &usize| notes.wasteful.iter().all(|action| at.asked.options[option].action() != Some(action));
        let kept: Vec<usize> = open.iter().copied().filter(is_worthwhile).collect();
        if kept.is_empty() || at.asked.stance.who != self.who() { open.to_vec() } else { kept }
    }

    /// The lines that are worth a race.
    fn finalists(&self, open: &[usize], now: f64) -> mlua::Result<Vec<Line>> {
        let (width, first) = (self.effort as usize / 2 + 1, self.root.dealt(&self.judge.vm.book, self.seed));
        let mut known = FxHashSet::from_iter([first.state(&self.judge.vm.book).fingerprint(Some(self.root.undealt()))]);
        let start = Line { steps: Vec::new(), score: 0.0, end: End::Chance };
        let (mut layer, mut finished, mut gambles) =
            (self.extend(&start, &first, open, &mut known)?, Vec::new(), Vec::new());
        self.note_the_wasteful(&layer, now);
        for length in 1..=LONGEST_LINE {
            finished.extend(layer.extract_if(.., |line| matches!(line.end, End::Finished)));
            sort(&mut layer);
            let (best, mut next) = (layer.first().map_or(0.0, |line| line.score), Vec::new());
            for line in layer.into_iter().take(width) {
                match &line.end {
                    End::Open(state) if length < LONGEST_LINE => {
                        let Some(at) = self.judge.branch(state.clone())? else { continue };
                        if at.asked.stance.who == self.who() && self.is_same_turn(at.undealt()) {
                            next.extend(self.extend(&line, &at, &self.worthwhile(&at), &mut known)?);
                        } else {
                            finished.push(line);
                        }
                    }
                    // One that leaves the turn open after so many actions is going nowhere.
                    End::Open(_) if !finished.is_empty() || !gambles.is_empty() => {}
                    // Lines of different lengths are compared by how they stand among their own.
                    _ => gambles.push(Line { score: line.score - best, ..line }),
                }
            }
            layer = next;
        }
        sort(&mut finished);
        sort(&mut gambles);
        let room = self.effort.max(2) as usize + 1;
        gambles.truncate((room / 2).max(room.saturating_sub(finished.len())));
        Ok(gambles.into_iter().chain(finished).take(room).collect())
    }

    /// The option that looks best one step ahead, on a deal of its own, so that it cannot pick its luck.
    fn next_step(&self, at: &Branch, seed: u64) -> mlua::Result<Option<usize>> {
        let (judge, stance, open) = (self.judge, &at.asked.stance, self.worthwhile(at));
        if let [only] = open[..] {
            return Ok(Some(only));
        }
        let known = at.known(&judge.vm.book);
        if let Some(&chosen) = self.notes.borrow().next_steps.get(&known) {
            return Ok(chosen.filter(|option| stance.open.contains(option)));
        }
        let (dealt, depth, mut best) = (at.dealt(&judge.vm.book, seed), at.undealt().frames.len() - 1, None);
        for option in open {
            let Some(reached) = judge.take(&dealt, option, Some(depth))? else { continue };
            // Of two that are as good, one that uses the turn up does not go round in circles.
            let worth = (
                judge.score(&reached.state, stance.who)?,
                !at.asked.options[option].is_free || !reached.state.is_acting_at(depth),
            );
            if best.is_none_or(|(_, most)| worth > most) {
                best = Some((option, worth));
            }
        }
        Ok(*self.notes.borrow_mut().next_steps.entry(known).or_insert(best.map(|(option, _)| option)))
    }

    /// Whether the one who acts in a state is on another side.
    fn is_rivals_turn(&self, state: &State) -> bool {
        let world = World { book: &self.judge.vm.book, state };
        match (state.active(), self.who()) {
            (Some(actor), Some(who)) => world.side_of(actor) != world.side_of(who),
            (Some(actor), None) => world.opposes_the_party(actor),
            (None, _) => false,
        }
    }

    /// The score after a line, the rest of its turn and the enemies' answer, on one deal.
    fn outcome(&self, line: &Line, sample: u64) -> mlua::Result<f64> {
        let (judge, seed) = (self.judge, self.seed.wrapping_add(OTHER_DEALS).wrapping_add(sample));
        let Some((last, option)) = line.steps.last() else { return Ok(-STAKES) };
        let Some(reached) = judge.take(&last.dealt(&judge.vm.book, seed), *option, Some(self.depth()))? else {
            return Ok(-STAKES);
        };
        let (mut state, mut is_own_turn) = (reached.state, true);
        for step in 1..=LONGEST_SEQUEL as u64 {
            if is_own_turn && !self.is_same_turn(&state) {
                let Some(reached) = judge.play(&Position { checkpoint: state.clone(), ..Position::default() }, None)?
                else {
                    break;
                };
                (state, is_own_turn) = (reached.state, false);
            }
            if state.outcome.is_some() || !(is_own_turn || self.is_rivals_turn(&state)) {
                break;
            }
            let Some(at) = judge.branch(state.clone())? else { break };
            let Some(option) = self.next_step(&at, seed.wrapping_add(step * OTHER_DEALS))? else { break };
            let Some(reached) = judge.take(&at, option, is_own_turn.then(|| self.depth()))? else { break };
            state = reached.state;
        }
        judge.score(&state, self.who())
    }

    /// The best lines that start with one of some options, the best first.
    pub fn rate(&self, open: &[usize], wants_worth: bool) -> mlua::Result<Vec<Rated>> {
        let book = &self.judge.vm.book;
        let now = self.judge.score(&self.root.dealt(book, self.seed).state(book), self.who())?;
        let lines = self.finalists(open, now)?;
        let order = match lines.len() {
            1 if !wants_worth => vec![(0, now)],
            count => race(count, |_| u64::from(self.effort / 2), |rival, sample| self.outcome(&lines[rival], sample))?,
        };
        Ok(order.into_iter().map(|(rival, mean)| Rated::of_steps(lines[rival].steps.clone(), mean - now)).collect())
    }
}
