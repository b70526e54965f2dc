//! `play` and `serve`, which open a game by the same flags.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use rulekeeper_engine::{Bot, Error, Viewer};

use crate::catalog::{Catalog, pack_around};
use crate::session::{Autosave, Edits, Reply, Resumed, Session, newest_save};
use crate::start::{Bots, Start};
use crate::table::{Address, First, Terms};
use crate::{cases, pipe, table, terminal, workshop};

/// How much of its log a resumed game shows.
const RECALLED_LINES: usize = 10;

/// Which game is played, and from where.
#[derive(Args, Clone)]
struct Sitting {
    /// A scenario's id or TOML file
    scenario: Option<String>,
    #[command(flatten)]
    start: Start,
    /// Play only these seats or sides, and see only what they do. Bots play the others
    #[arg(long = "seat", value_name = "A,B", value_delimiter = ',', conflicts_with_all = ["case", "watch"])]
    seats: Vec<String>,
    #[command(flatten)]
    bots: Bots,
    /// Go on with a saved game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scenario", "seed", "party", "options", "dice", "ruleset"])]
    load: Option<PathBuf>,
    /// Go on with the last game that was played, or with the last of SCENARIO
    #[arg(long, conflicts_with_all = ["load", "case", "seed", "party", "options", "dice", "ruleset"])]
    resume: bool,
    /// Do not save after each input
    #[arg(long)]
    no_autosave: bool,
    /// Open a .test file's first failing case at the line that fails, or any case at FILE:LINE
    #[arg(long, value_name = "FILE[:LINE]", conflicts_with_all = ["scenario", "load", "seed", "party", "options", "dice", "ruleset"])]
    case: Option<String>,
    /// Read unlocks and the like from this file, and add to it what the game gains
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Reload whenever a pack's file is saved
    #[arg(long)]
    watch: bool,
}

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    sitting: Sitting,
    /// Answer each line of standard input with one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct Serve {
    #[command(flatten)]
    sitting: Sitting,
    /// The port to listen on; 0 picks a free one [default: 7853, or the next that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on. With 0.0.0.0, people on your network can join by the links that you give them
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_browser: bool,
}

impl Sitting {
    fn resumed(&self) -> Result<Option<Resumed>> {
        Ok(self.resume.then(|| newest_save(self.scenario.as_deref())).transpose()?)
    }

    /// The game that the flags name, for its viewer, and what to show of it at first.
    fn game(&self, mut catalog: Catalog, resumed: Option<&Resumed>) -> Result<(Session, Reply)> {
        if let Some(case) = &self.case {
            return cases::open(case, catalog);
        }
        let seats = resumed.filter(|_| self.seats.is_empty()).map_or(&self.seats, |resumed| &resumed.seats);
        let saved = self.load.as_ref().or(resumed.map(|resumed| &resumed.file));
        let (mut game, mut report) = match saved {
            Some(file) => catalog.load(file)?,
            None => {
                let mut start = self.start.clone();
                // One of the usual short seeds could be found by trying them all against the rolls.
                start.seed = start.seed.or((!seats.is_empty()).then(rand::random));
                start.game(&mut catalog, self.scenario.as_deref().unwrap_or_default(), self.profile.as_deref())?
            }
        };
        if !seats.is_empty() {
            game.set_viewer(Viewer::Seats(seats.clone()))?;
        }
        if resumed.is_some() {
            report.log = game.log();
            report.log.drain(..report.log.len().saturating_sub(RECALLED_LINES));
        } else if saved.is_none() {
            report.log = game.log();
        }
        Ok((Session::new(game, catalog), report.into()))
    }

    fn open(&self, catalog: Catalog, resumed: Option<&Resumed>) -> Result<(Session, Reply)> {
        let (mut session, opening) = self.game(catalog, resumed)?;
        session.lineup = self.bots.lineup(Bot::Search, |word| Ok(session.game.seat(word)?))?;
        session.is_trusted = true;
        session.profile = self.profile.clone().or(resumed.and_then(|resumed| resumed.profile.clone()));
        Ok((session, opening))
    }
}

impl Play {
    pub fn run(self, catalog: Catalog) -> Result<()> {
        let (sitting, resumed) = (&self.sitting, self.sitting.resumed()?);
        let (mut session, mut opening) = sitting.open(catalog, resumed.as_ref())?;
        // One who plays a seat cannot `save`, since the file has every secret.
        let is_wanted = sitting.resume || !self.json || session.game.viewer().is_strict();
        // If the packs have changed, the old save may hold what the new one will not.
        let latest = resumed.filter(|_| opening.notices.is_empty()).map(|resumed| resumed.file);
        session.autosave =
            (is_wanted && !sitting.no_autosave && sitting.case.is_none()).then(|| Autosave::new(&session.game, latest));
        session.let_others_play(&mut opening);
        let edits = sitting.watch.then(|| Edits::new(&session));
        if self.json { pipe::play(session, opening, edits) } else { terminal::play(session, opening, edits) }
    }
}

impl Serve {
    pub fn run(self, catalog: Catalog) -> Result<()> {
        let mut sitting = self.sitting;
        let terms = Terms {
            catalog: catalog.clone(),
            bots: sitting.bots.clone(),
            profile: sitting.profile.clone(),
            saves: !sitting.no_autosave && sitting.case.is_none(),
        };
        let mut own = catalog.clone();
        own.packs.extend(sitting.scenario.iter().map(Path::new).filter(|file| file.is_file()).filter_map(pack_around));
        let first = if let Some(mut resumed) = sitting.resumed()? {
            if !sitting.seats.is_empty() {
                resumed.seats = sitting.seats;
            }
            First::Saved(resumed)
        } else if sitting.scenario.is_some() || sitting.load.is_some() || sitting.case.is_some() {
            // Guests could find one of the usual short seeds by trying them all against the rolls.
            sitting.start.seed.get_or_insert_with(rand::random);
            First::New(Box::new(move || sitting.open(catalog, None)))
        } else if sitting.start != Start::default() || !sitting.seats.is_empty() {
            bail!(Error::Usage("these flags are for one game, so name its scenario too".into()));
        } else {
            First::Lobby
        };
        let opens_browser = !self.no_browser && std::io::stdout().is_terminal();
        table::serve(
            Address { host: self.host, port: self.port },
            terms,
            first,
            opens_browser,
            workshop::routes(own, ".".into()),
        )
    }
}
