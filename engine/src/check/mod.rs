//! Finding every fault that can be found without a player.

mod calls;
mod lint;
mod scenario;
mod survey;

use crate::bot::Bot;
use crate::error::{Error, Fault};
use crate::game::Game;
use crate::library::Bundle;
use crate::run::Setup;
use crate::script::{Draft, Rules};

/// Games that keep a log make checks on scripts which simulated ones leave out, and are slower.
const LOGGED_GAMES: u64 = 2;
const LOGGED_DECISIONS: usize = 200;
const QUICK_DECISIONS: u64 = 3000;

fn faults_of(error: Error) -> Vec<Fault> {
    match error {
        Error::Faults(faults) => faults,
        other => vec![Fault::new(other.to_string())],
    }
}

/// Loads a bundle, reads its scripts and scenarios for mistakes, and has the random bot play some games.
///
/// Only the scripts of the named packs, and of the scenarios, are read closely. Returns the faults in order of file
/// and line, and how many games were played.
pub fn check(bundle: &Bundle, packs: &[&str], games: u64) -> (Vec<Fault>, u64) {
    let mut draft = match Draft::read(bundle) {
        Ok(draft) => draft,
        Err(error) => return (faults_of(error), 0),
    };
    let is_loadable = draft.faults.is_empty();
    // A fault in a kind ends the build before there is anything to judge names by.
    if draft.book.find_def(draft.book.names.game).is_none() {
        return (draft.faults, 0);
    }
    let found = [lint::lint(&draft, packs), draft.book.conflicts.clone(), scenario::unreachable(&draft.book)];
    found.into_iter().for_each(|found| draft.add(found));
    if !is_loadable {
        return (draft.faults, 0);
    }
    let (mut faults, mut played) = (std::mem::take(&mut draft.faults), 0);
    let tried = draft.finish(bundle).and_then(|rules| {
        if !bundle.scenario().is_placeholder() {
            faults.extend(rules.vm().advice()?);
            played = if faults.is_empty() && rules.has_turns() { games } else { 0 };
        }
        (1..=played).try_for_each(|seed| play(&rules, seed))
    });
    faults.extend(tried.err().into_iter().flat_map(faults_of));
    Fault::sort(&mut faults);
    (faults, played)
}

fn play(rules: &Rules, seed: u64) -> Result<(), Error> {
    let setup = Setup { seed, ..Setup::default() };
    let logged = || {
        let (mut game, _) = Game::start(rules, &setup)?;
        for _ in 0..LOGGED_DECISIONS {
            game.map().and(game.status())?;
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
