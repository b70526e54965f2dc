//! Finding every fault that can be found without a player.

mod calls;
mod content;
mod lint;
mod scenario;
mod skim;

use crate::fault::{Error, Fault};
use crate::game::Game;
use crate::packs::Bundle;
use crate::play::{Loading, Rules, Setup};
use crate::rules::Draft;
use crate::search::Bot;

/// These are played as at the prompt, with the board and the panels drawn at each decision, and are slower.
const LOGGED_GAMES: u64 = 2;
const LOGGED_DECISIONS: usize = 200;
const DECISIONS_BETWEEN_CARDS: usize = 40;
const QUICK_DECISIONS: u64 = 3000;

pub(super) fn faults_of(error: Error) -> Vec<Fault> {
    match error {
        Error::Faults(faults) => faults,
        other => vec![Fault::new(other.to_string())],
    }
}

/// What [`examine`] has found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Findings {
    /// In order of file and line.
    pub faults: Vec<Fault>,
    /// What works, but an author should know of: names that have been added since a pack was written, and
    /// scripts that could not be read closely.
    pub notes: Vec<Fault>,
    /// How many games were played.
    pub games: u64,
}

/// The faults that [`examine`] finds, and how many games it played.
pub fn check(bundle: &Bundle, packs: &[&str], games: u64) -> (Vec<Fault>, u64) {
    let findings = examine(bundle, packs, games);
    (findings.faults, findings.games)
}

/// Adds to a draft's faults those that do not keep it from loading.
pub(super) fn read_closely(draft: &mut Draft, bundle: &Bundle, packs: &[&str], notes: &mut Vec<Fault>) {
    // A fault in a kind ends the build before there is anything to judge names by.
    if draft.book.find_def(&draft.book.names.game).is_some() {
        let found = [
            lint::lint(draft, packs, notes),
            content::faults(draft, bundle, packs),
            draft.book.conflicts.clone(),
            scenario::unreachable(&draft.book),
        ];
        found.into_iter().for_each(|found| draft.add(found));
    }
}

/// Loads a bundle, reads its scripts and scenarios for mistakes, and has the random bot play some games.
///
/// Only the scripts of the named packs, and of the scenarios, are read closely.
pub fn examine(bundle: &Bundle, packs: &[&str], games: u64) -> Findings {
    let mut loading = match Loading::read(bundle) {
        Ok(loading) => loading,
        Err(error) => return Findings { faults: faults_of(error), ..Findings::default() },
    };
    let draft = &mut loading.draft;
    let is_loadable = draft.faults.is_empty();
    let mut notes = draft.book.clashes.clone();
    read_closely(draft, bundle, packs, &mut notes);
    let mut findings = Findings { faults: std::mem::take(&mut draft.faults), notes, games: 0 };
    if !is_loadable {
        return findings;
    }
    let tried = loading.finish(bundle).and_then(|rules| {
        if !bundle.scenario().is_placeholder() {
            findings.faults.extend(scenario::advice(rules.vm())?);
            findings.games = if findings.faults.is_empty() && rules.has_turns() { games } else { 0 };
        }
        (1..=findings.games).try_for_each(|seed| play(&rules, seed))
    });
    findings.faults.extend(tried.err().into_iter().flat_map(faults_of));
    Fault::sort(&mut findings.faults);
    findings
}

fn play(rules: &Rules, seed: u64) -> Result<(), Error> {
    let setup = Setup { seed, ..Setup::default() };
    let logged = || {
        let (mut game, _) = Game::start(rules, &setup)?;
        for made in 0..LOGGED_DECISIONS {
            game.view()?;
            game.status()?;
            if made % DECISIONS_BETWEEN_CARDS == 0 {
                game.try_all_cards()?;
            }
            if game.decision().is_some() {
                game.answer(&game.suggest(Bot::Random)?)?;
            }
        }
        Ok(())
    };
    let outcome = if seed <= LOGGED_GAMES { logged() } else { Ok(()) };
    let outcome =
        outcome.and_then(|()| rules.play_out(&setup, Bot::Random, QUICK_DECISIONS)?.error.map_or(Ok(()), Err));
    outcome.map_err(|error| {
        let mut faults = faults_of(error);
        let note = format!("in a random game of {}, with the seed {seed}", rules.bundle().scenario().id());
        faults.iter_mut().for_each(|fault| fault.notes.push(note.clone()));
        Error::Faults(faults)
    })
}
