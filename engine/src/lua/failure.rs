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
                "u32" | "usize" if *from == "integer" => {
                    return ("this number is negative, or too large".into(), String::new());
                }
                _ if *from == "integer" => return ("this number is too large".into(), String::new()),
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
        _ if message.contains("stack overflow") || message == "error in error handling" => Nature::Overflow,
        _ if message.contains(" near ") => Nature::Syntax,
        _ => Nature::Other,
    }
}

fn calls_with_dot(line: &str) -> bool {
    ["is", "has", "contents", "all", "peek"]
        .iter()
        .any(|method| line.contains(&format!(".{method}(")) || line.contains(&format!(".{method} \"")))
}

/// The function of the kernel that a script was calling, by the name that the script used.
fn called(traceback: &str) -> Option<&str> {
    let is_script = |frame: &&str| {
        frame.trim_start().starts_with("prompt:") || Files::locate(frame).is_some_and(|(number, ..)| number != 0)
    };
    let outermost = traceback.lines().take_while(|frame| !is_script(frame)).last()?;
    let (sort, name) = outermost.split_once(": in ")?.1.split_once(" '")?;
    name.strip_suffix('\'').filter(|_| sort != "metamethod" && traceback.lines().any(|frame| is_script(&frame)))
}

/// An address differs between runs.
fn without_addresses(message: &str) -> String {
    let mut parts = message.split(": 0x");
    let first = parts.next().unwrap_or_default().to_string();
    parts.fold(first, |text, part| match ["table", "function", "userdata"].iter().any(|word| text.ends_with(word)) {
        true => text + part.trim_start_matches(|c: char| c.is_ascii_hexdigit()),
        false => text + ": 0x" + part,
    })
}

/// A message that names the function which the author called, and none of the kernel's own variables.
fn as_the_author_knows_it(message: &str, called: Option<&str>, is_the_kernels: bool) -> String {
    let bad_argument = message.strip_prefix("bad argument #").and_then(|rest| rest.split_once(" to '"));
    let why = match bad_argument.and_then(|(place, rest)| Some((place, rest.split_once("' ")?))) {
        Some((_, (inner, _))) if !is_the_kernels || called.is_none_or(|called| called == inner) => {
            return message.into();
        }
        Some((_, (_, why))) => format!("an argument is wrong {why}"),
        None if message.starts_with("argument ") => message.into(),
        None if is_the_kernels
            && ["attempt to ", "'for' ", "number has no "].iter().any(|own| message.starts_with(own)) =>
        {
            let variable =
                [" (local '", " (upvalue '", " (field '", " (global '"].iter().find_map(|own| message.find(own));
            format!("an argument is wrong ({})", &message[..variable.unwrap_or(message.len())])
        }
        None => return message.into(),
    };
    called.map_or(why.clone(), |name| format!("`{name}`: {why}"))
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
        let is_the_kernels = text.starts_with("kernel:") || located.is_some_and(|found| !in_script(&found));
        let lacks_colon = message.starts_with("argument 1: expected an entity");
        let message = as_the_author_knows_it(&without_addresses(&message), called(&traceback), is_the_kernels);
        let message = if nature == Nature::OutOfMemory { OUT_OF_MEMORY.into() } else { message };
        let Some((number, line, _)) = located.filter(in_script).or(frames.first().copied()) else {
            return Fault { nature, ..Fault::new(message) };
        };
        let source = &self.files.get(number).source;
        let mut fault = if nature == Nature::Syntax {
            Origin::line(source, line).syntax_fault(&message)
        } else if lacks_colon && calls_with_dot(source.line(line).unwrap_or_default()) {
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
