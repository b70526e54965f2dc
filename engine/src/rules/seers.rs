//! Checking that each printed `seen_by` names somebody. A slip there would hide a hand from its own player.

use super::build::Builder;
use crate::fault::{Complaint, suggest};
use crate::model::Data;

impl Builder<'_> {
    pub(super) fn check_seers(&self) {
        let (book, names) = (&self.book, &self.book.names);
        let mut known = vec!["holder"];
        known.extend(book.defs.iter().filter(|def| def.unique).map(|def| def.id.as_str()));
        known.extend(book.defs.iter().filter_map(|def| def.data(&names.plays_for).as_text()));
        known.extend(book.plans.iter().flat_map(|plan| &plan.pieces).filter_map(|piece| piece.id.as_deref()));
        for def in &book.defs {
            let written = match def.data(&names.seen_by) {
                Data::Nil => continue,
                Data::List(several) => several.to_vec(),
                one => vec![one.clone()],
            };
            // A figure that is not unique goes by its definition and a number.
            let is_known = |word: &str| {
                let stem = word.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('-');
                known.contains(&word) || book.def_named(stem).is_ok()
            };
            for word in written.iter().map(|seer| seer.as_text().unwrap_or_default()).filter(|word| !is_known(word)) {
                let text = format!("`{}`: `{word}` is no seat and no side{}", names.seen_by, suggest(word, &known));
                self.note(def.origin.of_key(&names.seen_by).fault(Complaint::lacks(word, text)));
            }
        }
    }
}
