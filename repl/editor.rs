//! Reading lines: with editing, history and completion on a terminal, and plainly off one.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;
use rustyline::completion::{Completer, FilenameCompleter};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context};

use crate::session::{Session, split_command};
use crate::{commands, pipe, screen};

pub enum Line {
    Text(String),
    Interrupted,
    End,
}

#[derive(Default)]
struct Words {
    options: Vec<String>,
    names: Vec<String>,
}

impl Words {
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
        if ["save ", "load ", "record "].iter().any(|command| line.starts_with(command)) {
            let (start, files) = FilenameCompleter::new().complete_path(line, at)?;
            return Ok((start, files.into_iter().map(|file| file.replacement).collect()));
        }
        let (start, words) = self.candidates(&line[..at]);
        Ok((start, words.iter().map(|word| screen::plain(word)).collect()))
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Words {}
impl rustyline::validate::Validator for Words {}
impl rustyline::Helper for Words {}

enum Input {
    Terminal(Box<rustyline::Editor<Words, DefaultHistory>>),
    Piped(Box<dyn Iterator<Item = io::Result<String>>>),
}

pub struct Editor {
    input: Input,
    /// The rest of a paste of several lines.
    pasted: VecDeque<String>,
}

fn history_file() -> Option<PathBuf> {
    let state = std::env::var_os("XDG_STATE_HOME").map(PathBuf::from);
    let folder = state.or_else(|| Some(std::env::home_dir()?.join(".local/state")))?.join("rulekeeper");
    std::fs::create_dir_all(&folder).ok().map(|()| folder.join("history"))
}

impl Editor {
    pub fn new() -> Result<Editor> {
        if !io::stdin().is_terminal() {
            return Ok(Editor { input: Input::Piped(Box::new(pipe::input_lines())), pasted: VecDeque::new() });
        }
        let config = Config::builder().completion_type(CompletionType::List).max_history_size(1000)?.build();
        let mut editor = rustyline::Editor::with_config(config)?;
        // History is a convenience: the game goes on without it.
        history_file().map(|file| editor.load_history(&file));
        Ok(Editor { input: Input::Terminal(Box::new(editor)), pasted: VecDeque::new() })
    }

    pub fn read(&mut self, prompt: &str, session: &Session) -> Result<Line> {
        let echoed = |line: String| screen::print(&format!("{prompt}{line}\n")).map(|()| Line::Text(line));
        if let Some(line) = self.pasted.pop_front() {
            return Ok(echoed(line)?);
        }
        let editor = match &mut self.input {
            Input::Piped(lines) => return Ok(lines.next().map_or(Ok(Line::End), |line| echoed(line?))?),
            Input::Terminal(editor) => editor,
        };
        let options = session.game.decision().into_iter().flat_map(|decision| &decision.options);
        editor.set_helper(Some(Words {
            options: options.map(|option| option.id.clone()).collect(),
            names: session.game.names(),
        }));
        match editor.readline(prompt) {
            Ok(text) => {
                if editor.add_history_entry(&text)? {
                    history_file().map(|file| editor.append_history(&file));
                }
                self.pasted.extend(text.lines().map(str::to_string));
                Ok(Line::Text(self.pasted.pop_front().unwrap_or_default()))
            }
            Err(ReadlineError::Interrupted) => Ok(Line::Interrupted),
            Err(ReadlineError::Eof) => Ok(Line::End),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => Ok(Line::Interrupted),
            Err(error) => Err(error.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Words;

    #[test]
    fn completes_commands_options_and_names() {
        let strings = |words: &[&str]| words.iter().map(|word| word.to_string()).collect::<Vec<_>>();
        let words = Words { options: strings(&["move b2", "move c3", "end"]), names: strings(&["leon", "item-a"]) };
        assert_eq!(words.candidates("m").1[..2], strings(&["map", "move"])[..]);
        assert_eq!(words.candidates("move c"), (5, strings(&["c3"])));
        assert_eq!(words.candidates("show le"), (5, strings(&["leon"])));
        assert_eq!(words.candidates("lua #ite"), (5, strings(&["item_a"])));
    }
}
