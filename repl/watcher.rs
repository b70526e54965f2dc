//! `play --watch`: noticing that a pack's files have been saved.

use rulekeeper_engine::{Result, Source};

use crate::session::{Reply, Session};

/// Compares the files' text, which is small, and so needs no help from the operating system.
pub struct Watcher {
    /// The text as last read, or the reason why it could not be.
    seen: Result<Vec<Source>, String>,
}

impl Watcher {
    pub fn new(session: &Session) -> Watcher {
        Watcher { seen: Ok(session.game.rules().bundle().sources().into_iter().cloned().collect()) }
    }

    /// Reloads if anything has changed since the last look. A broken edit is reported once.
    pub fn poll(&mut self, session: &mut Session) -> Option<Result<Reply>> {
        let bundle = session.fresh_bundle().map_err(|error| error.to_string());
        let now = bundle.map(|bundle| bundle.sources().into_iter().cloned().collect());
        let loaded = now.as_ref().is_ok_and(|now: &Vec<Source>| now.iter().eq(session.game.rules().bundle().sources()));
        let changed = std::mem::replace(&mut self.seen, now) != self.seen;
        (changed && !loaded).then(|| session.reload())
    }
}
