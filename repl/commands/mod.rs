//! The commands at the prompt. Each file holds one group, as `help` lists them.

mod board;
mod bots;
mod explain;
mod play;
mod rules;
mod setup;
mod stopping;
mod time;

use rulekeeper_engine::{Result, suggest};

use crate::draw;
use crate::screen::Ink;
use crate::session::{Reply, Session, refuse};

pub struct Command {
    /// The name, then its arguments.
    usage: &'static str,
    /// The first sentence is for the list, and the rest for `help NAME`.
    about: &'static str,
    example: &'static str,
    run: fn(&mut Session, &Args) -> Result<Reply>,
}

/// What follows a command's name.
pub struct Args<'a> {
    command: &'a Command,
    pub text: &'a str,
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

fn all() -> impl Iterator<Item = &'static Command> + Clone {
    GROUPS.iter().flat_map(|(_, commands)| commands.iter())
}

pub fn names<'a>() -> impl Iterator<Item = &'a str> + Clone {
    all().map(|command| command.name())
}

pub fn find(name: &str) -> Option<&'static Command> {
    all().find(|command| command.name() == if name == "exit" { "quit" } else { name })
}

impl Command {
    fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    pub fn run(&self, session: &mut Session, text: &str) -> Result<Reply> {
        let args = Args { command: self, text };
        if !self.usage.contains(' ') && !text.is_empty() {
            return args.misused();
        }
        (self.run)(session, &args)
    }
}

impl<'a> Args<'a> {
    pub fn misused<T>(&self) -> Result<T> {
        refuse(format!("write this as `{}`, for example `{}`", self.command.usage, self.command.example))
    }

    pub fn words(&self) -> Vec<&'a str> {
        self.text.split_whitespace().collect()
    }

    pub fn exactly<const N: usize>(&self) -> Result<[&'a str; N]> {
        self.words().try_into().or_else(|_| self.misused())
    }

    /// All that follows the name, which must be something.
    pub fn rest(&self) -> Result<&'a str> {
        if self.text.is_empty() { self.misused() } else { Ok(self.text) }
    }

    /// A file's name, which may have spaces and may be in quotes.
    pub fn file(&self) -> Result<std::path::PathBuf> {
        let text = self.rest()?;
        let text = ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text);
        let in_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        Ok(in_home.unwrap_or_else(|| text.into()))
    }

    /// A number, or a default if nothing follows the name.
    pub fn number<T: std::str::FromStr>(&self, default: T) -> Result<T> {
        if self.text.is_empty() { Ok(default) } else { self.text.parse().or_else(|_| self.misused()) }
    }

    /// The whole line, for the journal.
    pub fn line(&self) -> String {
        format!("{} {}", self.command.name(), self.text).trim_end().to_string()
    }
}

/// Text as a Lua string.
pub fn quote(text: &str) -> String {
    format!("{text:?}")
}

fn help(session: &mut Session, args: &Args) -> Result<Reply> {
    if !args.text.is_empty() {
        let unknown = || refuse(format!("no command is called `{}`{}", args.text, suggest(args.text, names())));
        let Some(command) = find(&args.text.to_lowercase()) else { return unknown() };
        let about = draw::wrap("  ", command.about.split_whitespace(), " ", session.width.min(100));
        return Ok(Reply::text(format!("{}\n{about}  Example: {}\n", Ink::Bold.paint(command.usage), command.example)));
    }
    let mut rows = Vec::new();
    for (title, commands) in GROUPS {
        rows.push(vec![Ink::Bold.paint(title)]);
        for command in *commands {
            rows.push(vec![
                format!("  {}", command.usage),
                command.about.split_inclusive(". ").next().unwrap_or_default().into(),
            ]);
        }
    }
    Ok(Reply::text(format!(
        "Pick an option by its number or its words. `help NAME` tells more.\n{}",
        draw::table(&rows)
    )))
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_option_can_be_mistaken_for_a_command() {
        let missing: Vec<_> = super::names().filter(|name| !rulekeeper_engine::COMMAND_WORDS.contains(name)).collect();
        assert_eq!(missing, Vec::<&str>::new());
    }
}
