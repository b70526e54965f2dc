//! One sitting at a game: it turns a line into a [`Reply`]. The terminal, the pipe and test cases all feed it.

mod alarm;
mod autosave;
pub mod commands;
mod edits;
pub mod expect;
mod option;
mod record;
mod reply;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Component, PathBuf};

pub use alarm::Alarm;
pub use autosave::{Autosave, Resumed, newest_save, saves};
pub use edits::Edits;
pub use reply::{Answer, Help, PastInput, Reply, Waiting};
use rulekeeper_engine::{Bot, Bundle, Error, Game, Lineup, Result, Rules};
use tempfile::TempDir;

use crate::catalog::Catalog;

/// In bytes.
pub const LONGEST_LINE: usize = 64 << 10;

pub struct Session {
    pub game: Game,
    pub catalog: Catalog,
    /// The bots of the other seats, and the effort of `hint` and `auto`.
    pub lineup: Lineup,
    /// A few words that only one option has are enough to pick it. Programs and tests must be exact.
    pub forgiving: bool,
    /// After each line, bots play the seats that are not a strict viewer's.
    pub plays_others: bool,
    /// Answers about the board come with a map.
    pub wants_maps: bool,
    /// While tracing, the words that a line must have one of. None lets every line through.
    pub trace: Option<Vec<String>>,
    pub marks: BTreeMap<String, Game>,
    /// The file that keeps what outlives the game.
    pub profile: Option<PathBuf>,
    pub autosave: Option<Autosave>,
    /// The lines come from the user. Those of a case or a save may be a stranger's, and reach no file of the user's.
    pub is_trusted: bool,
    /// Is told how long work is getting on.
    pub progress: Box<dyn Fn(&str)>,
    /// Where the files of lines that are not trusted go.
    scratch: OnceCell<TempDir>,
}

/// The strings of a list that the engine gives as a report's result.
fn strings_in(list: &serde_json::Value) -> Vec<String> {
    list.as_array().into_iter().flatten().filter_map(|item| item.as_str()).map(str::to_string).collect()
}

fn refuse<T>(why: impl Into<String>) -> Result<T> {
    Err(Error::Refused(why.into()))
}

/// A line's first word in small letters, and the rest.
pub fn split_command(line: &str) -> (String, &str) {
    let line = line.trim_start_matches('\u{feff}').trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_lowercase(), rest.trim_start())
}

impl Session {
    pub fn new(game: Game, catalog: Catalog) -> Session {
        Session {
            game,
            catalog,
            lineup: Bot::Search.into(),
            forgiving: false,
            plays_others: true,
            wants_maps: true,
            trace: None,
            marks: BTreeMap::new(),
            profile: None,
            autosave: None,
            is_trusted: false,
            progress: Box::new(|_| {}),
            scratch: OnceCell::new(),
        }
    }

    /// Goes on with another game, keeping the debugger's settings.
    fn replace_game(&mut self, mut game: Game) {
        game.stops = self.game.stops.clone();
        self.game = game;
    }

    /// The file that a command may use for the one that it names.
    fn file(&self, named: PathBuf) -> Result<PathBuf> {
        if self.is_trusted {
            return Ok(named);
        }
        if !matches!(named.components().collect::<Vec<_>>()[..], [Component::Normal(_)]) {
            return refuse("a case's files go in a temporary folder, so give a name with no folder");
        }
        if self.scratch.get().is_none() {
            let made = TempDir::new().or_else(|error| refuse(format!("there is no temporary folder: {error}")))?;
            self.scratch.get_or_init(|| made);
        }
        Ok(self.scratch.get().map_or_else(PathBuf::new, |folder| folder.path().join(named)))
    }

    /// Whether a line is Lua that stops short, so that the next line continues it.
    pub fn is_unfinished(&self, line: &str) -> bool {
        line.len() <= LONGEST_LINE
            && matches!(split_command(line), (word, code) if word == "lua" && (code.is_empty() || self.game.is_unfinished(code)))
    }

    /// Runs one line. After an error the game is as it was.
    pub fn execute(&mut self, line: &str) -> Result<Reply> {
        if line.len() > LONGEST_LINE {
            return refuse(format!("a line may be at most {} KB long", LONGEST_LINE >> 10));
        }
        if line.contains(['\0', char::REPLACEMENT_CHARACTER]) {
            return refuse("this line is in another encoding, such as UTF-16 or Windows-1252; send UTF-8");
        }
        let (word, rest) = split_command(line);
        if word.is_empty() || word.starts_with('#') {
            return Ok(Reply::default());
        }
        let reply = match commands::meant(&word, &self.game) {
            Some(command) => command.run(self, rest)?,
            None => {
                let id = self.option(line.trim_start_matches('\u{feff}').trim())?;
                self.game.answer(&id)?.into()
            }
        };
        Ok(self.settle(reply))
    }

    /// Does what follows any change to the game: the other seats play, and it is saved.
    pub fn settle(&mut self, mut reply: Reply) -> Reply {
        if self.plays_others && (reply.moved || self.game.decision().is_none()) {
            self.let_others_play(&mut reply);
        }
        self.keep_what_is_traced(&mut reply);
        reply.notices.extend(self.keep_saved());
        if reply.moved {
            reply.notices.extend(self.keep_profile());
        }
        reply
    }

    /// Has bots play the seats that are not the viewer's, unless that would lose what can be redone.
    pub fn let_others_play(&mut self, reply: &mut Reply) {
        let game = &mut self.game;
        if game.viewer().is_strict() && (game.decision().is_none() || !game.can_redo()) {
            (self.progress)("the bots are playing");
            let report = game.play_others(&self.lineup);
            if report.is_input || !report.notices.is_empty() {
                reply.absorb(report);
                self.keep_what_is_traced(reply);
            }
        }
    }

    fn keep_what_is_traced(&self, reply: &mut Reply) {
        let wanted = |words: &Vec<String>, text: &str| {
            words.is_empty() || words.iter().any(|word| text.to_lowercase().contains(word))
        };
        reply.events.retain(|event| self.trace.as_ref().is_some_and(|words| wanted(words, &event.text)));
    }

    fn keep_profile(&self) -> Option<String> {
        let file = self.profile.as_ref()?;
        match self.game.update_profile(file) {
            Ok(true) => Some(format!("The profile {} has grown.", file.display())),
            Ok(false) => None,
            Err(why) => Some(format!("The profile is not up to date: {why}")),
        }
    }

    fn keep_saved(&mut self) -> Option<String> {
        self.autosave.as_mut()?.update(&self.game, self.profile.as_deref())
    }

    /// The game's files as they are now.
    fn fresh_bundle(&self) -> Result<Bundle> {
        self.catalog.library()?.refresh(self.game.rules().bundle())
    }

    fn reload(&mut self) -> Result<Reply> {
        let report = self.game.reload(&Rules::load(&self.fresh_bundle()?)?)?;
        // The last save stays as it is, since it holds whatever these rules have dropped.
        if let Some(autosave) = self.autosave.as_mut().filter(|_| !report.notices.is_empty()) {
            *autosave = Autosave::default();
        }
        let changes = strings_in(&report.result);
        Ok(Reply::from(report).with(Answer::Reloaded { changes }))
    }
}
