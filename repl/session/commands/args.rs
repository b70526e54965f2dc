//! Reading what follows a command's name.

use rulekeeper_engine::Result;

use super::Command;
use crate::session::refuse;

pub struct Args<'a> {
    pub command: &'a Command,
    pub text: &'a str,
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

    /// A file's name, which may have spaces and may be in quotes. Completion leaves the closing one out.
    pub fn file(&self) -> Result<std::path::PathBuf> {
        let text = self.rest()?;
        let text = ['"', '\'']
            .iter()
            .find_map(|&quote| Some(text.strip_prefix(quote)?.trim_end_matches(quote)))
            .unwrap_or(text);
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
