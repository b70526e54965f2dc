//! What Tab completes.

use rulekeeper_engine::Game;
use rustyline::Context;
use rustyline::completion::{Completer, FilenameCompleter};

use crate::markup::plain;
use crate::session::{commands, split_command};

pub struct Words {
    options: Vec<String>,
    names: Vec<String>,
}

impl Words {
    pub fn of(game: &Game) -> Words {
        let options = game.decision().into_iter().flat_map(|decision| &decision.options);
        let own = options.enumerate().filter(|(at, _)| !game.is_anothers(*at));
        Words { options: own.map(|(_, option)| option.id.clone()).collect(), names: game.names() }
    }

    /// Where the word under the cursor starts, and what it could become.
    fn candidates(&self, typed: &str) -> (usize, Vec<String>) {
        let after = |found: Option<(usize, char)>| found.map_or(0, |(at, c)| at + c.len_utf8());
        let (command, _) = split_command(typed);
        let mut start = after(typed.char_indices().rfind(|(_, c)| c.is_whitespace()));
        let next_words = |lead: &str| -> Vec<String> {
            let rests = self.options.iter().filter_map(|id| id.strip_prefix(lead));
            rests.filter_map(|rest| rest.split(' ').next()).map(str::to_string).collect()
        };
        let mut words = match command.as_str() {
            _ if start == 0 => next_words("").into_iter().chain(commands::names().map(str::to_string)).collect(),
            "help" => commands::names().map(str::to_string).collect(),
            "whynot" | "odds" => {
                next_words(typed[..start].trim_start().get(command.len()..).unwrap_or("").trim_start())
            }
            "lua" | "watch" => {
                start = after(typed.char_indices().rfind(|(_, c)| !c.is_alphanumeric() && *c != '_'));
                self.names.iter().map(|name| name.replace('-', "_")).collect()
            }
            _ if commands::find(&command).is_some() => self.names.clone(),
            _ => next_words(typed[..start].trim_start()),
        };
        words.retain(|word| word.starts_with(&typed[start..].to_lowercase()));
        words.sort();
        words.dedup();
        (start, words)
    }
}

impl Completer for Words {
    type Candidate = String;

    fn complete(&self, line: &str, at: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let (command, _) = split_command(line);
        if let Some((_, name)) = line[..at].trim_start().split_once(char::is_whitespace)
            && ["save", "load", "record", "map"].contains(&command.trim_start_matches('/'))
        {
            // A file's name is all the rest of the line. Inside a quote, the completer takes it so, and escapes nothing.
            let name = name.trim_start().trim_start_matches(['"', '\'']);
            let (_, files) = FilenameCompleter::new().complete_path(&format!("'{name}"), name.len() + 1)?;
            return Ok((at - name.len(), files.into_iter().map(|file| file.replacement).collect()));
        }
        let (start, words) = self.candidates(&line[..at]);
        let space = if words.len() == 1 && !line.starts_with("lua") { " " } else { "" };
        Ok((start, words.iter().map(|word| plain(word) + space).collect()))
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Words {}
impl rustyline::validate::Validator for Words {}
impl rustyline::Helper for Words {}

#[cfg(test)]
mod tests {
    use super::Words;

    #[test]
    fn completes_commands_options_and_names() {
        let strings = |words: &[&str]| words.iter().map(|word| word.to_string()).collect::<Vec<_>>();
        let words = Words { options: strings(&["move b2", "move c3", "end"]), names: strings(&["leon", "item-a"]) };
        assert_eq!(words.candidates("m"), (0, strings(&["map", "mark", "move"])));
        assert_eq!(words.candidates("move c"), (5, strings(&["c3"])));
        assert_eq!(words.candidates("show le"), (5, strings(&["leon"])));
        assert_eq!(words.candidates("lua #ite"), (5, strings(&["item_a"])));
    }
}
