//! Turning a Lua error into a fault that names a script's file and line.

use mlua::Error;

use super::budget::Interrupted;
use super::memory::OUT_OF_MEMORY;
use super::{Files, Host};
use crate::fault::{Fault, Nature, Origin};

const MOST_NOTES: usize = 12;
const LONGEST_MESSAGE: usize = 2000;

/// The message and the traceback of the innermost error.
fn innermost(error: &Error) -> (String, String) {
    match error {
        Error::CallbackError { traceback, cause } => {
            let (message, inner) = innermost(cause);
            (message, if inner.is_empty() { traceback.clone() } else { inner })
        }
        Error::BadArgument { pos, cause, .. } => (format!("argument {pos}: {}", innermost(cause).0), String::new()),
        Error::FromLuaConversionError { from, to, .. } => {
            let wanted = match to.as_str() {
                "String" | "LuaString" | "string" => "a string",
                "table" | "function" | "an entity" => to,
                other if other.starts_with("Vec") => "a list",
                _ => "a whole number in range",
            };
            (format!("expected {wanted}, not {}", from.replace("lightuserdata", "an entity")), String::new())
        }
        Error::RuntimeError(text) | Error::SyntaxError { message: text, .. } => {
            let (message, traceback) = text.split_once("\nstack traceback:").unwrap_or((text, ""));
            (message.to_string(), traceback.to_string())
        }
        Error::MemoryError(text) => (text.clone(), String::new()),
        other => (other.to_string(), String::new()),
    }
}

/// Lua tells of its own errors only in words, which are read here and nowhere else.
fn nature_of(error: &Error, message: &str) -> Nature {
    match error {
        Error::CallbackError { cause, .. } => nature_of(cause, message),
        _ if error.downcast_ref::<Interrupted>().is_some() => Nature::Interruption,
        Error::MemoryError(_) => Nature::OutOfMemory,
        _ if message == "not enough memory" => Nature::OutOfMemory,
        _ if message.contains(" near ") => Nature::Syntax,
        _ => Nature::Other,
    }
}

fn calls_with_dot(line: &str) -> bool {
    ["is", "has", "contents", "all", "peek"]
        .iter()
        .any(|method| line.contains(&format!(".{method}(")) || line.contains(&format!(".{method} \"")))
}

impl Host {
    pub fn fault(&self, error: &Error) -> Fault {
        let (text, traceback) = innermost(error);
        let in_script = |found: &(usize, usize, &str)| found.0 != 0;
        let frames: Vec<_> = traceback
            .lines()
            .take_while(|frame| !frame.trim_start().starts_with("prompt:"))
            .filter_map(Files::locate)
            .filter(in_script)
            .collect();
        let located = Files::locate(&text);
        let unnamed =
            ["kernel:", "prompt:"].iter().find_map(|chunk| Some(text.strip_prefix(chunk)?.split_once(": ")?.1));
        let message = located.map(|(.., rest)| rest).or(unnamed).unwrap_or(&text);
        let message: String = message.chars().take(LONGEST_MESSAGE).collect();
        let message = message.replace("a light userdata value", "an entity").replace("light userdata", "entity");
        let nature = nature_of(error, &message);
        let message = if nature == Nature::OutOfMemory { OUT_OF_MEMORY.into() } else { message };
        let Some((number, line, _)) = located.filter(in_script).or(frames.first().copied()) else {
            return Fault { nature, ..Fault::new(message) };
        };
        let source = &self.files.get(number).source;
        let mut fault = if nature == Nature::Syntax {
            Origin::line(source, line).syntax_fault(&message)
        } else if message.starts_with("argument 1: expected an entity")
            && calls_with_dot(source.line(line).unwrap_or_default())
        {
            Fault::at(source, line, format!("{message}; a method is called with a colon, as in `x:has(...)`"))
        } else {
            Fault::at(source, line, &message)
        };
        let callers = frames.iter().skip_while(|frame| (frame.0, frame.1) == (number, line));
        fault.notes.extend(
            callers.map(|(number, line, _)| format!("called from {}:{line}", self.files.get(*number).source.path())),
        );
        fault.notes.dedup();
        fault.notes.truncate(MOST_NOTES);
        Fault { nature, ..fault }
    }
}
