//! One sitting at a game. The terminal, the pipe and test cases all feed it lines.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Component, PathBuf};

use rulekeeper_engine::{Bundle, Error, Game, LogLine, Report, Result, Rules, Traced, suggest};
use serde::Serialize;
use serde_json::Value;
use tempfile::TempDir;

use crate::autosave::Autosave;
use crate::catalog::Catalog;
use crate::commands;

/// In bytes.
pub const LONGEST_LINE: usize = 64 << 10;

pub struct Session {
    pub game: Game,
    pub catalog: Catalog,
    /// A few words that only one option has are enough to pick it. Programs and tests must be exact.
    pub forgiving: bool,
    /// The width to draw for.
    pub width: usize,
    /// Answers about the board come with a map.
    pub draws: bool,
    /// While tracing, the words that a line must have one of. None lets every line through.
    pub trace: Option<Vec<String>>,
    pub marks: BTreeMap<String, Game>,
    /// The file that keeps what outlives the game.
    pub profile: Option<PathBuf>,
    pub autosave: Option<Autosave>,
    /// The lines come from the user. Those of a case or a save may be a stranger's, and reach no file of the user's.
    pub is_trusted: bool,
    /// Where the files of lines that are not trusted go.
    scratch: OnceCell<TempDir>,
}

/// What a line came to.
#[derive(Default)]
pub struct Reply {
    pub log: Vec<LogLine>,
    pub notices: Vec<String>,
    /// The events that are being traced.
    pub events: Vec<Traced>,
    /// For people.
    pub text: String,
    /// For programs.
    pub result: Value,
    /// The decision should be shown again.
    pub moved: bool,
    pub quit: bool,
}

impl From<Report> for Reply {
    fn from(report: Report) -> Reply {
        let Report { log, notices, events, result, .. } = report;
        Reply { log, notices, events, result, moved: true, ..Reply::default() }
    }
}

impl Reply {
    /// The answer to a query, in both forms.
    pub fn answer(text: impl Into<String>, result: impl Serialize) -> Reply {
        Reply { text: text.into(), result: serde_json::to_value(result).unwrap_or_default(), ..Reply::default() }
    }

    /// An answer that is only text.
    pub fn text(text: impl Into<String>) -> Reply {
        let text = text.into();
        Reply::answer(&text, crate::screen::plain(&text))
    }

    pub fn absorb(&mut self, report: Report) {
        self.log.extend(report.log);
        self.notices.extend(report.notices);
        self.events.extend(report.events);
        self.moved = true;
    }
}

pub fn refuse<T>(why: impl Into<String>) -> Result<T> {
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
            forgiving: false,
            width: 110,
            draws: true,
            trace: None,
            marks: BTreeMap::new(),
            profile: None,
            autosave: None,
            is_trusted: false,
            scratch: OnceCell::new(),
        }
    }

    /// Goes on with another game, keeping the debugger's settings.
    pub fn replace_game(&mut self, mut game: Game) {
        game.stops = self.game.stops.clone();
        self.game = game;
    }

    /// The file that a command may use for the one that it names.
    pub fn file(&self, named: PathBuf) -> Result<PathBuf> {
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
        let mut reply = match commands::find(&word) {
            Some(command) => command.run(self, rest)?,
            None => {
                let id = self.option(line.trim_start_matches('\u{feff}').trim())?;
                self.game.answer(&id)?.into()
            }
        };
        let wanted = |words: &Vec<String>, text: &str| {
            words.is_empty() || words.iter().any(|word| text.to_lowercase().contains(word))
        };
        reply.events.retain(|event| self.trace.as_ref().is_some_and(|words| wanted(words, &event.text)));
        reply.notices.extend(self.keep_saved());
        if let Some(file) = self.profile.as_ref().filter(|_| reply.moved) {
            match self.game.update_profile(file) {
                Ok(grown) => reply.notices.extend(grown.then(|| format!("The profile {} has grown.", file.display()))),
                Err(why) => reply.notices.push(format!("The profile is not up to date: {why}")),
            }
        }
        Ok(reply)
    }

    fn keep_saved(&mut self) -> Option<String> {
        self.autosave.as_mut()?.update(&self.game, self.profile.as_deref())
    }

    /// The game's files as they are now.
    pub fn fresh_bundle(&self) -> Result<Bundle> {
        self.catalog.library()?.refresh(self.game.rules().bundle())
    }

    pub fn reload(&mut self) -> Result<Reply> {
        let report = self.game.reload(&Rules::load(&self.fresh_bundle()?)?)?;
        // The last save stays as it is, since it holds whatever these rules have dropped.
        if let Some(autosave) = self.autosave.as_mut().filter(|_| !report.notices.is_empty()) {
            *autosave = Autosave::default();
        }
        let changes: String = report.shown.lines().map(|change| format!("\n  {change}")).collect();
        Ok(Reply {
            text: if changes.is_empty() {
                "Reloaded; nothing has changed.".into()
            } else {
                format!("Reloaded:{changes}")
            },
            ..report.into()
        })
    }

    /// The id of the option that some text or a number means.
    pub fn option(&self, text: &str) -> Result<String> {
        let options = self.game.decision().map_or(&[][..], |decision| &decision.options);
        if let (Ok(number), false) = (text.parse::<usize>(), options.is_empty()) {
            let picked = number.checked_sub(1).and_then(|at| options.get(at)).map(|option| option.id.clone());
            return picked.map_or_else(|| refuse(format!("the options are numbered from 1 to {}", options.len())), Ok);
        }
        let why = match self.game.option_for(text) {
            Err(Error::Refused(why)) => why,
            other => return other,
        };
        let lower = text.to_lowercase();
        let has_words =
            |id: &str| lower.split_whitespace().all(|word| id.to_lowercase().split(' ').any(|own| own == word));
        let mut matching = options.iter().filter(|option| !option.concedes && !option.anytime && has_words(&option.id));
        if let (true, Some(only), None) = (self.forgiving, matching.next(), matching.next()) {
            return Ok(only.id.clone());
        }
        let (word, _) = split_command(text);
        let first_words = options.iter().filter_map(|option| option.id.split(' ').next());
        let known = first_words.chain(self.game.actions());
        if known.clone().any(|known| known == word) {
            return refuse(why);
        }
        let hint = suggest(&word, commands::names().chain(known));
        match self.game.decision() {
            Some(decision) if decision.is_action() && why.starts_with("no action is called") => {
                let hint = if hint.is_empty() { "; `options` and `help` list them".into() } else { hint };
                refuse(format!("`{word}` is neither an option nor a command{hint}"))
            }
            _ if word.len() < 3 || why.contains("did you mean") || self.game.entity(&word).is_ok() => refuse(why),
            _ => refuse(why + &hint),
        }
    }
}
