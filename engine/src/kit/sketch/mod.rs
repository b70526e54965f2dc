//! A scenario that is still being drawn: its board as far as it can be laid out, its faults, and what can go on it.

mod palette;
mod placing;

pub use palette::{Palette, Sample, StockTile};
pub use placing::PlacedFault;

use super::check::{faults_of, read_closely};
use crate::fault::Fault;
use crate::game::Game;
use crate::model::State;
use crate::packs::Bundle;
use crate::play::{Loading, Rules, Setup, checks, setup};
use crate::view::{MapView, board};

/// What [`sketch`] makes of a scenario.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sketch {
    /// With its hidden tiles, and before any rule has run. There is none if it cannot be laid out at all.
    pub board: Option<MapView>,
    /// What `check` finds before it plays.
    pub faults: Vec<PlacedFault>,
    /// There is none if the packs themselves do not load.
    pub palette: Option<Palette>,
}

/// What the rule set's checks say of a scenario that has been laid out, or else why it cannot start.
fn objections(rules: &Rules, state: &State) -> Vec<Fault> {
    let (vm, plan) = (rules.vm(), &rules.book().plans[0]);
    let run = |fatal| vm.inspect(state, || checks::run(vm, plan, fatal)).unwrap_or_else(|fault| vec![fault]);
    let fatal = run(true);
    if !fatal.is_empty() {
        return fatal;
    }
    let failure = Game::start(rules, &Setup::default()).err();
    run(false).into_iter().chain(failure.into_iter().flat_map(faults_of)).collect()
}

/// Lays out a bundle's scenario, leaving out what is at fault in it.
pub fn sketch(bundle: &Bundle) -> Sketch {
    let (mut sketch, source) = (Sketch::default(), bundle.scenario().files().0);
    let placed = |mut faults: Vec<Fault>| {
        Fault::sort(&mut faults);
        placing::placed(source, faults)
    };
    let mut loading = match Loading::read(bundle) {
        Ok(loading) => loading,
        Err(error) => return Sketch { faults: placed(faults_of(error)), ..sketch },
    };
    let is_whole = loading.draft.faults.is_empty();
    let are_packs_whole = loading.draft.faults.iter().all(|fault| fault.file.as_deref() == Some(source.path()));
    read_closely(&mut loading.draft, bundle, &[], &mut Vec::new());
    let mut faults = std::mem::take(&mut loading.draft.faults);
    match are_packs_whole.then(|| loading.finish(bundle)) {
        Some(Ok(rules)) => {
            sketch.palette = Some(Palette::of(&rules));
            let vm = rules.vm();
            match setup::laid_out(vm) {
                Ok(Some(state)) => {
                    let shown = setup::with_no_tile_hidden(vm, &state);
                    sketch.board = vm.inspect(&shown, || board::map(vm)).map_err(|fault| faults.push(fault)).ok();
                    faults.extend(if is_whole { objections(&rules, &state) } else { Vec::new() });
                }
                Ok(None) => {}
                Err(error) => faults.extend(faults_of(error)),
            }
        }
        Some(Err(error)) => faults.extend(faults_of(error)),
        None => {}
    }
    Sketch { faults: placed(faults), ..sketch }
}
