//! What might happen after an option.

use std::cell::RefCell;
use std::time::Duration;

use super::Game;
use crate::fault::{Error, Result};
use crate::model::State;
use crate::play::{World, edit};
use crate::search::forecast::fate;
use crate::search::odds::{Tally, Wager};
use crate::search::{Forecast, Odds};
use crate::view::sight::locate;

const PATIENCE_OF_ODDS: Duration = Duration::from_secs(2);
/// A forecast is made while somebody points at a figure.
const PATIENCE_OF_FORECAST: Duration = Duration::from_millis(120);

impl Game {
    fn tally(
        &self,
        option: &str,
        judge: &dyn Fn(&State) -> Result<usize>,
        (patience, progress): (Duration, &dyn Fn()),
        is_strict: bool,
    ) -> Result<Tally> {
        let (id, here, vm) = (self.option_for(option)?, self.branch()?, self.vm());
        let unoffered = || Error::Refused(format!("`{option}` is not on offer"));
        let decision = self.whole_decision().ok_or_else(unoffered)?;
        let at = decision.options.iter().position(|own| own.id == id);
        let option = at.and_then(|at| here.asked.options.get(at)).ok_or_else(unoffered)?;
        let (eyes, is_secret) = (self.eyes_at(self.decision().unwrap_or(decision)), decision.is_secret);
        Wager { vm: &vm, here: &here, option, eyes, is_strict, is_secret, judge, patience, progress }.tally()
    }

    /// The chance that a Lua expression holds after an option, when an action is next to be chosen or the
    /// game is over. On the way, what is optional is declined, and any other question gets its first option.
    ///
    /// It takes a few seconds at most, and where the trials are slow there are fewer of them.
    pub fn odds(&self, option: &str, expression: &str) -> Result<Odds> {
        self.odds_with_progress(option, expression, &|| {})
    }

    /// Like [`Game::odds`], and calls `progress` before each trial.
    #[doc(hidden)]
    pub fn odds_with_progress(&self, option: &str, expression: &str, progress: &dyn Fn()) -> Result<Odds> {
        let (id, vm) = (self.option_for(option)?, self.vm());
        let test = vm.inspect(&self.now.state, || edit::compile(&vm, &format!("({expression}\n)")))?;
        let judge = |state: &State| Ok(usize::from(vm.inspect(state, || test.call::<bool>(()))?));
        Ok(self.tally(&id, &judge, (PATIENCE_OF_ODDS, progress), self.viewer.is_strict())?.odds(1))
    }

    /// What an option may do to a figure on the board, judged as by [`Game::odds`]. It looks at no hidden tile.
    #[doc(hidden)]
    pub fn forecast(&self, option: &str, figure: &str) -> Result<Forecast> {
        let (before, names) = (self.known_world(), RefCell::new(Vec::<String>::new()));
        let id = locate(before, figure)?;
        if before.state.hides(id) {
            return Err(Error::Refused(format!("{figure} is a secret")));
        }
        let judge = |state: &State| {
            let (name, mut names) = (fate(before, World { state, ..before }, id), names.borrow_mut());
            let place = names.iter().position(|known| *known == name).unwrap_or(names.len());
            if place == names.len() {
                names.push(name);
            }
            Ok(place)
        };
        let tally = self.tally(option, &judge, (PATIENCE_OF_FORECAST, &|| {}), true);
        let Tally { shares, exact, .. } = tally.map_err(|error| self.discreet(error))?;
        let mut fates: Vec<_> = names.take().into_iter().zip(shares.iter().map(|share| share.chance)).collect();
        fates.retain(|(_, chance)| *chance > 0.0);
        fates.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(Forecast { fates, exact })
    }
}
