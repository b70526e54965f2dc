//! Wording a session's replies for people. It changes nothing, and prints nothing.

mod answer;
mod articles;
mod explain;
mod lists;
mod map;
mod panels;
mod sheets;
mod waiting;

pub use answer::answer;
pub use articles::lookup;
pub use map::map;
pub use panels::panels;
use rulekeeper_engine::{Error, Traced};
pub use sheets::paragraph;
pub use waiting::{headline, waiting};

use crate::markup::Ink;
use crate::session::Reply;

pub fn traced(event: &Traced) -> String {
    format!("~ {}{}", "  ".repeat(event.depth), event.text)
}

/// The traced events, the log, the notices and the answer.
pub fn reply(reply: &Reply, width: usize) -> String {
    let mut out = String::new();
    out.extend(reply.events.iter().map(|event| Ink::Grey.paint(format!("   {}", traced(event))) + "\n"));
    out += &lists::log(&reply.log);
    out.extend(reply.notices.iter().map(|notice| format!("{}\n", Ink::Yellow.paint(notice))));
    out.extend(answer(&reply.answer, width).lines().map(|line| format!("{line}\n")));
    out
}

pub fn error(error: &Error) -> String {
    match error {
        Error::Refused(why) => format!("Refused: {why}"),
        other => format!("Error: {other}\nThe game is as it was."),
    }
}
