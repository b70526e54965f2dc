//! The one way to the terminal. Text carries marks for colour, which become escape codes here or are
//! dropped; every other control character, such as a pack might write, is replaced.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

/// Starts a mark. The next character names the ink.
const MARK: char = '\u{e000}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Bold,
    Grey,
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
}

const COLOURS: [(Ink, &str, AnsiColor); 7] = [
    (Ink::Grey, "grey", AnsiColor::BrightBlack),
    (Ink::Red, "red", AnsiColor::Red),
    (Ink::Green, "green", AnsiColor::Green),
    (Ink::Yellow, "yellow", AnsiColor::Yellow),
    (Ink::Blue, "blue", AnsiColor::BrightBlue),
    (Ink::Magenta, "magenta", AnsiColor::Magenta),
    (Ink::Cyan, "cyan", AnsiColor::Cyan),
];

impl Ink {
    /// The ink that a pack names.
    pub fn named(name: Option<&str>) -> Option<Ink> {
        COLOURS.iter().find(|(_, known, _)| Some(*known) == name).map(|(ink, ..)| *ink)
    }

    fn letter(self) -> char {
        char::from(b'a' + self as u8)
    }

    pub fn paint(self, text: impl Display) -> String {
        match self {
            Ink::Plain => text.to_string(),
            ink => format!("{MARK}{}{text}{MARK}{}", ink.letter(), Ink::Plain.letter()),
        }
    }
}

fn escape_code(letter: char) -> String {
    match COLOURS.iter().find(|(ink, ..)| ink.letter() == letter) {
        Some((.., colour)) => Style::new().fg_color(Some((*colour).into())).render().to_string(),
        None if letter == Ink::Bold.letter() => Style::new().bold().render().to_string(),
        None => anstyle::Reset.render().to_string(),
    }
}

fn render(text: &str, colour: bool) -> String {
    let (mut out, mut chars) = (String::new(), text.chars());
    while let Some(next) = chars.next() {
        match next {
            MARK => out.extend(chars.next().filter(|_| colour).map(escape_code)),
            '\t' => out.push(' '),
            control if control.is_control() && control != '\n' => out.push(char::REPLACEMENT_CHARACTER),
            plain => out.push(plain),
        }
    }
    out
}

/// Text without its colours.
pub fn plain(text: &str) -> String {
    render(text, false)
}

/// How many columns text takes.
pub fn columns(text: &str) -> usize {
    plain(text).width()
}

/// Text filled out with spaces to a width.
pub fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(columns(text))))
}

/// The terminal's width. Off a terminal it is fixed, so that output does not depend on where it was made.
pub fn width() -> usize {
    terminal_size::terminal_size_of(io::stdout()).map_or(110, |(width, _)| usize::from(width.0).max(40))
}

/// Text as standard output should get it.
pub fn for_stdout(text: &str) -> String {
    let wanted = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let able = io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    render(text, wanted && able)
}

pub fn print(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(for_stdout(text).as_bytes()).and_then(|()| out.flush())
}

/// Writes a line to standard error. If that fails there is nobody left to tell.
pub fn complain(text: &str) {
    let _ = writeln!(io::stderr(), "{}", plain(text));
}
