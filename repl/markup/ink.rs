//! Colour within text. A pack cannot write an escape code, since rendering replaces every control character.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

/// Starts a change of ink. The next character names the ink. Unicode keeps this one out of all text.
const TAG: char = '\u{fdd0}';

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
    Orange,
}

const COLOURS: [(Ink, &str, AnsiColor); 8] = [
    (Ink::Grey, "grey", AnsiColor::BrightBlack),
    (Ink::Red, "red", AnsiColor::Red),
    (Ink::Green, "green", AnsiColor::Green),
    (Ink::Yellow, "yellow", AnsiColor::Yellow),
    (Ink::Blue, "blue", AnsiColor::BrightBlue),
    (Ink::Magenta, "magenta", AnsiColor::Magenta),
    (Ink::Cyan, "cyan", AnsiColor::Cyan),
    (Ink::Orange, "orange", AnsiColor::BrightRed),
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
            ink => format!("{TAG}{}{text}{TAG}{}", ink.letter(), Ink::Plain.letter()),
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

/// Control characters, those that reorder or break a line, and those that XML forbids.
fn is_unprintable(c: char) -> bool {
    (c.is_control() && c != '\n')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

fn render(text: &str, colour: bool) -> String {
    let (mut out, mut chars) = (String::new(), text.chars());
    while let Some(next) = chars.next() {
        match next {
            TAG => out.extend(chars.next().filter(|_| colour).map(escape_code)),
            '\t' => out.push(' '),
            odd if is_unprintable(odd) => out.push(char::REPLACEMENT_CHARACTER),
            plain => out.push(plain),
        }
    }
    out
}

/// Text without its colours.
pub fn plain(text: &str) -> String {
    render(text, false)
}

/// Text with its colours as escape codes.
pub fn ansi(text: &str) -> String {
    render(text, true)
}
