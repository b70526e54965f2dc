//! Reading lines: with editing, history and completion on a terminal, and plainly off one.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

use anyhow::Result;
use rulekeeper_engine::Game;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, ExternalPrinter};

use super::completion::Words;
use crate::console;
use crate::home::state_folder;

/// What ends a wait at the prompt.
pub enum Heard {
    Line(String),
    Interrupt,
    /// Something was written in a watched folder. The line is still being typed.
    FilesTouched,
    End,
}

fn history_file() -> Option<PathBuf> {
    let folder = state_folder()?;
    std::fs::create_dir_all(&folder).ok().map(|()| folder.join("history"))
}

type Editor = rustyline::Editor<Words, DefaultHistory>;

fn read_edited(editor: &mut Editor, lead: &str) -> Result<Heard> {
    match editor.readline(lead) {
        Ok(text) => {
            // History is a convenience: the game goes on without it.
            if editor.add_history_entry(&text)? {
                history_file().map(|file| editor.append_history(&file));
            }
            Ok(Heard::Line(text))
        }
        Err(ReadlineError::Interrupted) => Ok(Heard::Interrupt),
        Err(ReadlineError::Eof) => Ok(Heard::End),
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => Ok(Heard::Interrupt),
        Err(error) => Err(error.into()),
    }
}

fn read_plain() -> Result<Heard> {
    Ok(console::read_line()?.map_or(Heard::End, Heard::Line))
}

/// Lines are read on another thread, so that the game can reload while the prompt waits.
pub struct Prompt {
    requests: Sender<(&'static str, Words)>,
    heard: Receiver<Result<Heard>>,
    is_reading: bool,
    is_terminal: bool,
    /// Writes above the line that is being typed.
    printer: Option<Box<dyn ExternalPrinter>>,
    /// The rest of a paste of several lines.
    pasted: VecDeque<String>,
}

impl Prompt {
    /// `can_wake` is whether anything will be written while a line is being read. If so, the sender ends a wait.
    pub fn new(can_wake: bool) -> Result<(Prompt, Option<Sender<Result<Heard>>>)> {
        let (mut editor, mut printer) = (None, None);
        let is_terminal = io::stdin().is_terminal();
        if is_terminal {
            let config = Config::builder().completion_type(CompletionType::List).max_history_size(1000)?.build();
            let own = editor.insert(Editor::with_config(config)?);
            history_file().map(|file| own.load_history(&file));
            if can_wake && let Ok(made) = own.create_external_printer() {
                printer = Some(Box::new(made) as Box<dyn ExternalPrinter>);
            }
        }
        let ((requests, requested), (teller, heard)) = (channel::<(&str, Words)>(), channel());
        let waker = can_wake.then(|| teller.clone());
        std::thread::spawn(move || {
            for (lead, words) in requested {
                let line = match &mut editor {
                    Some(editor) => {
                        editor.set_helper(Some(words));
                        read_edited(editor, lead)
                    }
                    None => read_plain(),
                };
                if teller.send(line).is_err() {
                    break;
                }
            }
        });
        Ok((Prompt { requests, heard, is_reading: false, is_terminal, printer, pasted: VecDeque::new() }, waker))
    }

    /// Shows `lead`, unless a line is being typed already, and waits.
    pub fn read(&mut self, lead: &'static str, game: &Game) -> Result<Heard> {
        let echoed = |line: String| console::print(&format!("{lead}{line}\n")).map(|()| Heard::Line(line));
        if let Some(line) = self.pasted.pop_front() {
            return Ok(echoed(line)?);
        }
        if !self.is_reading {
            self.requests
                .send((lead, Words::of(game)))
                .map_err(|_| anyhow::anyhow!("the input can no longer be read"))?;
        }
        let heard = self.heard.recv()??;
        self.is_reading = matches!(heard, Heard::FilesTouched);
        match heard {
            Heard::Line(text) if !self.is_terminal => Ok(echoed(text)?),
            Heard::Line(text) => {
                self.pasted.extend(text.lines().map(str::to_string));
                Ok(Heard::Line(self.pasted.pop_front().unwrap_or_default()))
            }
            other => Ok(other),
        }
    }

    pub fn print(&mut self, text: &str) -> Result<()> {
        match &mut self.printer {
            Some(printer) if self.is_reading => Ok(printer.print(console::for_stdout(text))?),
            _ => Ok(console::print(text)?),
        }
    }
}
