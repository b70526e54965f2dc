//! What a viewer is told of the log and of a trace.

use std::rc::Rc;

use super::cause::Account;
use crate::model::{Audience, Eyes};
use crate::play::{HIDDEN_CARD, Noted, Record, Secret, Trace};

/// A line as some eyes may read it, if they may at all.
pub(crate) fn line<'a>(
    text: &str,
    secrets: impl DoubleEndedIterator<Item = &'a Secret>,
    eyes: &Eyes,
) -> Option<String> {
    let mut line = text.to_string();
    for secret in secrets.rev().filter(|secret| !secret.audience.includes(eyes)) {
        let name = secret.name.clone().filter(|name| line.get(name.clone()).is_some())?;
        line.replace_range(name.clone(), HIDDEN_CARD);
        if name.start == 0 {
            line[..1].make_ascii_uppercase();
        }
    }
    Some(line)
}

/// A record as some eyes may know it, if they may at all.
fn told(noted: &Noted, eyes: &Eyes) -> Option<Noted> {
    let mut told = Noted { secrecy: None, ..noted.clone() };
    let Some(secrecy) = &noted.secrecy else { return Some(told) };
    if !secrecy.details.includes(eyes) {
        told.upshots.clear();
    }
    match &mut told.record {
        Record::Said(text) => *text = line(text, noted.secrets().iter(), eyes)?,
        Record::Moved { is_secret, .. } => *is_secret = !secrecy.details.includes(eyes),
        _ => {}
    }
    secrecy.audience.includes(eyes).then_some(told)
}

impl Account {
    /// Who may know the answer that it began with.
    pub fn audience_of_answer(&self) -> Audience {
        let answer = self.trace.fresh().find(|(_, noted)| matches!(noted.record, Record::Answer { .. }));
        answer.and_then(|(_, noted)| Some(noted.secrecy.as_ref()?.audience.clone())).unwrap_or_default()
    }

    /// The same without what some eyes may not know. Of all that happened inside a secret, they are told only the
    /// changes and lines that they could see anyway. `tells_answers` is whether other seats' answers, and edits, are among it.
    pub fn as_told(self: &Rc<Account>, eyes: &Eyes, tells_answers: bool) -> Rc<Account> {
        let notes = &self.trace.notes;
        if *eyes == Eyes::All || (tells_answers && notes.iter().all(|noted| noted.secrecy.is_none())) {
            return self.clone();
        }
        let is_anothers = |record: &Record| match (record, eyes) {
            (Record::Answer { who: Some((who, _)), .. }, Eyes::Of(own)) => {
                !self.state.chain(*who).any(|seat| own.contains(&seat))
            }
            // The save may be from a sitting in which the game was edited.
            (Record::Edit { .. }, _) => true,
            _ => false,
        };
        // For each note, the nearest that is told of it and its ancestors, and whether it is itself untold.
        let (mut trace, mut places) = (Trace::default(), Vec::<(Option<usize>, bool)>::new());
        for (at, noted) in notes.iter().enumerate() {
            let (parent, is_in_secret) = noted.parent.map_or((None, false), |parent| places[parent]);
            let shows = matches!(noted.record, Record::Said(_) | Record::Field { .. } | Record::Moved { .. });
            let is_open = (shows || !is_in_secret) && (tells_answers || !is_anothers(&noted.record));
            match told(noted, eyes).filter(|_| is_open) {
                Some(own) => {
                    places.push((Some(trace.notes.len()), false));
                    trace.notes.push(Noted { parent, ..own });
                }
                None => places.push((parent, true)),
            }
            if at < self.trace.fresh_from {
                trace.fresh_from = trace.notes.len();
            }
        }
        Rc::new(Account { trace, state: self.state.clone() })
    }
}
