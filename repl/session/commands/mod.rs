//! The commands at the prompt. Each file holds one group, as `help` lists them.

mod args;
mod board;
mod bots;
mod explain;
mod play;
mod rules;
mod setup;
mod stopping;
mod time;

use rulekeeper_engine::{Error, Game, Result, suggest};

use super::{Answer, Help, Reply, Session, refuse};
use args::Args;

pub struct Command {
    /// The name, then its arguments.
    usage: &'static str,
    /// The first sentence is for the list, and the rest for `help NAME`.
    about: &'static str,
    example: &'static str,
    run: fn(&mut Session, &Args) -> Result<Reply>,
}

const GROUPS: &[(&str, &[Command])] = &[
    ("Playing", play::COMMANDS),
    ("Bots", bots::COMMANDS),
    ("The board", board::COMMANDS),
    ("Setting up a position", setup::COMMANDS),
    ("Explaining", explain::COMMANDS),
    ("Stopping", stopping::COMMANDS),
    ("History", time::COMMANDS),
    ("The rules", rules::COMMANDS),
];

/// Those that one who plays a seat may use. The others edit the game, or reveal it.
const FOR_SEATS: [&str; 30] = [
    "help", "options", "go", "status", "view", "show", "log", "undo", "redo", "quit", "hint", "auto", "map", "los",
    "path", "adjacent", "sees", "why", "whynot", "odds", "trace", "history", "rewind", "mark", "diff", "hooks", "doc",
    "effects", "piles", "queue",
];

/// Those that tell every secret when their last word is `reveal`.
const REVEALING: [&str; 12] =
    ["view", "status", "show", "log", "map", "why", "history", "diff", "hooks", "effects", "piles", "queue"];

fn all() -> impl Iterator<Item = &'static Command> + Clone {
    GROUPS.iter().flat_map(|(_, commands)| commands.iter())
}

pub fn names<'a>() -> impl Iterator<Item = &'a str> + Clone {
    all().map(|command| command.name())
}

pub fn find(name: &str) -> Option<&'static Command> {
    all().find(|command| command.name() == if name == "exit" { "quit" } else { name })
}

/// The command that a line's first word stands for. A pack that is older than a command may have taken its word, and
/// the command is then typed with a slash in front, as any may be.
pub fn meant(word: &str, game: &Game) -> Option<&'static Command> {
    if game.takes_word(word) { None } else { find(word.strip_prefix('/').unwrap_or(word)) }
}

impl Command {
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    fn is_open_in(&self, session: &Session) -> bool {
        !session.game.viewer().is_strict() || FOR_SEATS.contains(&self.name())
    }

    fn help(&self) -> Help {
        let summary = self.about.split_inclusive(". ").next().unwrap_or_default();
        Help { usage: self.usage, summary, about: self.about, example: self.example }
    }

    pub(super) fn run(&self, session: &mut Session, text: &str) -> Result<Reply> {
        if !self.is_open_in(session) {
            let kept =
                if self.name() == "save" { "; the game saves itself, and `play --resume` goes on with it" } else { "" };
            return refuse(format!(
                "`{}` edits or reveals the game, so one who plays a seat cannot use it{kept}",
                self.name()
            ));
        }
        let (rest, last) = text.rsplit_once(' ').unwrap_or(("", text));
        // A pack may have an event or a field called `reveal`, so that meaning is tried first.
        match self.run_as_it_is(session, text) {
            Err(Error::Refused(_)) if last.eq_ignore_ascii_case("reveal") && REVEALING.contains(&self.name()) => {
                let revealed = session.game.revealed()?;
                let game = std::mem::replace(&mut session.game, revealed);
                let reply = self.run_as_it_is(session, rest.trim_end());
                session.game = game;
                reply
            }
            reply => reply,
        }
    }

    fn run_as_it_is(&self, session: &mut Session, text: &str) -> Result<Reply> {
        let args = Args { command: self, text };
        if !self.usage.contains(' ') && !text.is_empty() {
            return args.misused();
        }
        (self.run)(session, &args)
    }
}

/// Text as a Lua string.
fn quote(text: &str) -> String {
    format!("{text:?}")
}

fn help(session: &mut Session, args: &Args) -> Result<Reply> {
    if args.text.is_empty() {
        let listed = |commands: &[Command]| {
            commands.iter().filter(|own| own.is_open_in(session)).map(Command::help).collect::<Vec<_>>()
        };
        let groups = GROUPS.iter().map(|(title, commands)| (*title, listed(commands)));
        return Ok(Answer::Commands(groups.filter(|(_, commands)| !commands.is_empty()).collect()).into());
    }
    match find(&args.text.to_lowercase()) {
        Some(command) => Ok(Answer::Help(command.help()).into()),
        None => refuse(format!("no command is called `{}`{}", args.text, suggest(args.text, names()))),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_option_can_be_mistaken_for_a_command() {
        let missing: Vec<_> = super::names().filter(|name| !rulekeeper_engine::COMMAND_WORDS.contains(name)).collect();
        assert_eq!(missing, Vec::<&str>::new());
    }
}
