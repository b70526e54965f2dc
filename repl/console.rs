//! The one way for text to reach the console, and lines to come from it.

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressFinish};

use crate::markup::{FIXED_WIDTH, ansi, plain};
use crate::session::LONGEST_LINE;

pub fn width() -> usize {
    terminal_size::terminal_size_of(io::stdout()).map_or(FIXED_WIDTH, |(width, _)| usize::from(width.0).max(40))
}

/// Once nobody reads the output, so many more lines of input are still taken, since one of them may be a `save`.
const LINES_AFTER_CLOSING: usize = 10_000;

static LINES_LEFT: AtomicUsize = AtomicUsize::new(usize::MAX);

/// A reader that has gone is no error: the work goes on, and its files and its status are what they would have been.
fn write(mut out: impl Write, bytes: &[u8]) -> io::Result<()> {
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            LINES_LEFT.fetch_min(LINES_AFTER_CLOSING, Ordering::Relaxed);
            Ok(())
        }
        written => written,
    }
}

/// Prints text for people.
pub fn print(text: &str) -> io::Result<()> {
    write(anstream::stdout().lock(), ansi(text).as_bytes())
}

/// Prints bytes for a program, just as they are.
pub fn send(bytes: impl AsRef<[u8]>) -> io::Result<()> {
    write(io::stdout().lock(), bytes.as_ref())
}

/// A line on standard error that tells of long work. It shows only on a terminal, and only after a moment.
pub struct Progress {
    began: Instant,
    line: ProgressBar,
}

impl Default for Progress {
    fn default() -> Progress {
        Progress { began: Instant::now(), line: ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear) }
    }
}

impl Progress {
    const DELAY: Duration = Duration::from_millis(400);

    pub fn tell(&self, words: &str) {
        if self.began.elapsed() > Progress::DELAY {
            self.line.set_message(plain(words));
        }
    }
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
    if LINES_LEFT.fetch_sub(1, Ordering::Relaxed) == 0 {
        return Ok(None);
    }
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    input.by_ref().take(LONGEST_LINE as u64 + 2).read_until(b'\n', &mut line)?;
    if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        line.push(b'.');
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).trim_end().to_string()))
}
