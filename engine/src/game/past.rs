//! The past of a loaded game, which is played again only when something reaches for it.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{Game, Moment};
use crate::play::{Rules, Setup};

pub(super) struct Past {
    /// Those that the game was loaded with.
    rules: Rules,
    setup: Setup,
    /// As it was saved: with lines and hashes, and without positions and causes.
    journal: Vec<Rc<Moment>>,
    replayed: OnceCell<Vec<Rc<Moment>>>,
}

impl Past {
    pub fn new(rules: &Rules, setup: &Setup, journal: &[Rc<Moment>]) -> Past {
        Past { rules: rules.clone(), setup: setup.clone(), journal: journal.to_vec(), replayed: OnceCell::new() }
    }

    /// The first moments of the journal, played again for as long as they come out the same.
    pub fn replayed(&self) -> &[Rc<Moment>] {
        self.replayed.get_or_init(|| {
            let Ok((mut game, _)) = Game::start(&self.rules, &self.setup) else { return Vec::new() };
            let repeats = |moment: &&Rc<Moment>| game.repeat(moment).is_ok() && game.now.hash == moment.hash;
            let matching = self.journal.iter().take_while(repeats).count();
            game.moments.truncate(matching);
            game.moments
        })
    }
}

impl Game {
    /// A moment with its position and its causes, as far as they can be known.
    pub(super) fn whole_moment(&self, at: usize) -> &Moment {
        let own = &self.moments[at];
        let is_as_saved = |past: &&Rc<Past>| past.journal.get(at).is_some_and(|saved| saved.is(own));
        self.past.as_ref().filter(is_as_saved).and_then(|past| past.replayed().get(at)).unwrap_or(own)
    }
}
