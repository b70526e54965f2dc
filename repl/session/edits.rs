//! `play --watch`: taking up edits to a game's files.

use rulekeeper_engine::{Result, Source};

use super::{Reply, Session};

/// Finds edits by comparing the files' text. The system's news of a write can come later than a line that was sent
/// after it, and that line must be played by the new rules.
pub struct Edits {
    /// The text as last read, or the reason why it could not be.
    seen: Result<Vec<Source>, String>,
}

impl Edits {
    pub fn new(session: &Session) -> Edits {
        Edits { seen: Ok(session.game.rules().bundle().sources().into_iter().cloned().collect()) }
    }

    /// Whether the files were those of the rules in play, at the last look.
    pub fn are_loaded(&self, session: &Session) -> bool {
        self.seen.as_ref().is_ok_and(|seen| seen.iter().eq(session.game.rules().bundle().sources()))
    }

    /// Reloads if anything has changed since the last look. A broken edit is reported once.
    pub fn take_up(&mut self, session: &mut Session) -> Option<Result<Reply>> {
        let bundle = session.fresh_bundle().map_err(|error| error.to_string());
        let now = bundle.map(|bundle| bundle.sources().into_iter().cloned().collect::<Vec<_>>());
        let is_news = now != self.seen;
        self.seen = now;
        if is_news && !self.are_loaded(session) { Some(session.reload()) } else { None }
    }
}
