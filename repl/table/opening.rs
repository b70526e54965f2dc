//! The ways in which a game comes to the table. Each runs on the game's own thread.

use std::path::PathBuf;

use anyhow::Result;
use rulekeeper_engine::{Bot, Game, Save, Viewer};

use crate::catalog::Catalog;
use crate::session::{Autosave, Reply, Resumed, Session};
use crate::start::Bots;

pub type Opener = Box<dyn FnOnce() -> Result<(Session, Reply)> + Send>;

/// What the command line says of every game.
#[derive(Clone)]
pub struct Terms {
    pub catalog: Catalog,
    pub bots: Bots,
    pub profile: Option<PathBuf>,
    pub saves: bool,
}

impl Terms {
    pub fn session(&self, game: Game, catalog: Catalog) -> Result<Session> {
        let mut session = Session::new(game, catalog);
        // A seat that is named may be another game's.
        session.lineup = self.bots.lineup(Bot::Search, |word| Ok(session.game.seat(word).unwrap_or(word.into())))?;
        session.is_trusted = true;
        session.profile.clone_from(&self.profile);
        Ok(session)
    }

    pub(super) fn reopening(&self, resumed: Resumed) -> Opener {
        let terms = self.clone();
        Box::new(move || {
            let save = Save::read(&resumed.file)?;
            let mut catalog = terms.catalog.keeping(|name| save.packs().any(|(own, _)| own == name));
            let (mut game, report) = catalog.load(&resumed.file)?;
            if !resumed.seats.is_empty() {
                game.set_viewer(Viewer::Seats(resumed.seats.clone()))?;
            }
            let mut session = terms.session(game, catalog)?;
            session.profile.clone_from(&resumed.profile);
            // If the packs have changed, the old save may hold what the new one will not.
            if terms.saves && report.notices.is_empty() {
                session.autosave = Some(Autosave::continuing(&session.game, &resumed));
            }
            Ok((session, report.into()))
        })
    }
}
