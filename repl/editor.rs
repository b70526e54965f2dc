//! Reading lines: with editing, history and completion on a terminal, and plainly off one.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use anyhow::Result;
use rustyline::completion::{Completer, FilenameCompleter};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, ExternalPrinter};

use crate::session::{Session, split_command};
use crate::{commands, pipe, screen};

pub enum Line {
    Text(String),
    Interrupted,
    Idle,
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
        let space = if words.len() == 1 && !line.starts_with("lua") { " " } else { "" };
        Ok((start, words.iter().map(|word| screen::plain(word) + space).collect()))
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Words {}
impl rustyline::validate::Validator for Words {}
impl rustyline::Helper for Words {}

fn history_file() -> Option<PathBuf> {
    let folder = crate::autosave::state_folder()?;
    std::fs::create_dir_all(&folder).ok().map(|()| folder.join("history"))
}

type Terminal = rustyline::Editor<Words, DefaultHistory>;

fn read_terminal(terminal: &mut Terminal, prompt: &str) -> Result<Line> {
    match terminal.readline(prompt) {
        Ok(text) => {
            // History is a convenience: the game goes on without it.
            if terminal.add_history_entry(&text)? {
                history_file().map(|file| terminal.append_history(&file));
            }
            Ok(Line::Text(text))
        }
        Err(ReadlineError::Interrupted) => Ok(Line::Interrupted),
        Err(ReadlineError::Eof) => Ok(Line::End),
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => Ok(Line::Interrupted),
        Err(error) => Err(error.into()),
    }
}

/// Lines are read on another thread, so that the game can reload while the prompt waits.
pub struct Editor {
    requests: Sender<(&'static str, Words)>,
    lines: Receiver<Result<Line>>,
    is_reading: bool,
    is_terminal: bool,
    /// Writes above the line that is being typed.
    printer: Option<Box<dyn ExternalPrinter>>,
    /// The rest of a paste of several lines.
    pasted: VecDeque<String>,
}

impl Editor {
    /// `interrupts` is whether anything will be written while a line is being read.
    pub fn new(interrupts: bool) -> Result<Editor> {
        let (mut terminal, mut printer) = (None, None);
        if io::stdin().is_terminal() {
            let config = Config::builder().completion_type(CompletionType::List).max_history_size(1000)?.build();
            let own = terminal.insert(Terminal::with_config(config)?);
            history_file().map(|file| own.load_history(&file));
            let made = interrupts.then(|| own.create_external_printer().ok()).flatten();
            printer = made.map(|printer| Box::new(printer) as Box<dyn ExternalPrinter>);
        }
        let ((requests, requested), (answers, lines)) = (channel::<(&str, Words)>(), channel());
        let is_terminal = terminal.is_some();
        std::thread::spawn(move || {
            for (prompt, words) in requested {
                let line = match &mut terminal {
                    Some(terminal) => {
                        terminal.set_helper(Some(words));
                        read_terminal(terminal, prompt)
                    }
                    None => pipe::input_lines().next().map_or(Ok(Line::End), |line| Ok(Line::Text(line?))),
                };
                if answers.send(line).is_err() {
                    break;
                }
            }
        });
        Ok(Editor { requests, lines, is_reading: false, is_terminal, printer, pasted: VecDeque::new() })
    }

    /// The next line, or [`Line::Idle`] if there is none within the time given.
    pub fn read(&mut self, prompt: &'static str, session: &Session, patience: Duration) -> Result<Line> {
        let echoed = |line: String| screen::print(&format!("{prompt}{line}\n")).map(|()| Line::Text(line));
        if let Some(line) = self.pasted.pop_front() {
            return Ok(echoed(line)?);
        }
        if !std::mem::replace(&mut self.is_reading, true) {
            let options = session.game.decision().into_iter().flat_map(|decision| &decision.options);
            let words =
                Words { options: options.map(|option| option.id.clone()).collect(), names: session.game.names() };
            self.requests.send((prompt, words)).map_err(|_| anyhow::anyhow!("the input can no longer be read"))?;
        }
        let line = match self.lines.recv_timeout(patience) {
            Err(RecvTimeoutError::Timeout) => return Ok(Line::Idle),
            received => received??,
        };
        self.is_reading = false;
        match line {
            Line::Text(text) if !self.is_terminal => Ok(echoed(text)?),
            Line::Text(text) => {
                self.pasted.extend(text.lines().map(str::to_string));
                Ok(Line::Text(self.pasted.pop_front().unwrap_or_default()))
            }
            other => Ok(other),
        }
    }

    pub fn print(&mut self, text: &str) -> Result<()> {
        match self.printer.as_mut().filter(|_| self.is_reading) {
            Some(printer) => Ok(printer.print(screen::for_stdout(text))?),
            None => Ok(screen::print(text)?),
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
        assert_eq!(words.candidates("m"), (0, strings(&["map", "mark", "move"])));
        assert_eq!(words.candidates("move c"), (5, strings(&["c3"])));
        assert_eq!(words.candidates("show le"), (5, strings(&["leon"])));
        assert_eq!(words.candidates("lua #ite"), (5, strings(&["item_a"])));
    }
}
