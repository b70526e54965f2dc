//! The one way for text to reach the console, and lines to come from it.

use std::io::{self, BufRead, Read, Write};

use anstream::{AutoStream, ColorChoice};

use crate::markup::{FIXED_WIDTH, ansi, plain};
use crate::session::LONGEST_LINE;

pub fn width() -> usize {
    terminal_size::terminal_size_of(io::stdout()).map_or(FIXED_WIDTH, |(width, _)| usize::from(width.0).max(40))
}

pub fn print(text: &str) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    out.write_all(ansi(text).as_bytes())?;
    out.flush()
}

/// Text as [`print`] would write it, for the line editor, which writes to standard output by itself.
pub fn for_stdout(text: &str) -> String {
    if AutoStream::choice(&io::stdout()) == ColorChoice::Never { plain(text) } else { ansi(text) }
}

/// Writes a line to standard error. If that fails there is nobody left to tell.
pub fn complain(text: &str) {
    let _ = writeln!(io::stderr(), "{}", plain(text));
}

/// The next line of standard input. Bytes that are not UTF-8 spoil only their own line.
pub fn read_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    input.by_ref().take(LONGEST_LINE as u64 + 2).read_until(b'\n', &mut line)?;
    if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        line.push(b'.');
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).trim_end().to_string()))
}
