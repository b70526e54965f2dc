//! Following the renames that packs declare, in a position that has the old names.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::model::{Name, Stage, State};
use crate::play::Taped;
use crate::rules::Book;

/// Each name that has been replaced, with the new one. The ids of renamed entities are among them.
#[derive(Default)]
pub(super) struct Renamed {
    pub names: BTreeMap<String, String>,
    ids: BTreeMap<String, String>,
}

impl Renamed {
    /// Replaces a name that is no longer known, if it has become one that is.
    fn follow(&mut self, book: &Book, name: &mut Name, is_known: impl Fn(&Name) -> bool) {
        if let Some(new) = book.renames.follow(name, |name| is_known(&Name::new(name))) {
            self.names.insert(name.to_string(), new.into());
            *name = Name::new(new);
        }
    }

    /// The same for the key of a hook or an action, any part of which may have changed.
    fn follow_key(&mut self, book: &Book, key: &mut Name) {
        if book.keys().any(|known| known == key) {
            return;
        }
        let is_part = |part: &str| book.keys().any(|known| known.split('/').any(|own| own == part));
        let parts: Vec<&str> = key.split('/').map(|part| book.renames.follow(part, is_part).unwrap_or(part)).collect();
        let new = Name::new(&parts.join("/"));
        if book.keys().any(|known| *known == new) {
            self.names.insert(key.to_string(), new.to_string());
            *key = new;
        }
    }

    fn entities(&mut self, book: &Book, state: &mut State) {
        for id in state.ids() {
            let (mut entity, old) = (state[id].clone(), state[id].def.clone());
            self.follow(book, &mut entity.def, |def| book.find_def(def).is_some());
            let is_number = |rest: &&str| rest.chars().all(|c| c.is_ascii_digit() || c == '-');
            if let Some(number) = entity.id.strip_prefix(old.as_str()).filter(is_number).filter(|_| old != entity.def) {
                let new: Rc<str> = format!("{}{number}", entity.def).into();
                self.ids.insert(entity.id.to_string(), new.to_string());
                entity.id = new;
            }
            let slots = &book.def(&entity.def).slots;
            entity.fields.iter_mut().for_each(|(field, _)| self.follow(book, field, |field| slots.contains_key(field)));
            entity.fields.sort_by(|a, b| a.0.cmp(&b.0));
            if entity != state[id] {
                *state.edit(id) = entity;
                (state.hooks_stamp, state.play_stamp, state.ground_stamp) = Default::default();
            }
        }
        state.made.iter_mut().for_each(|(def, _)| self.follow(book, def, |def| book.find_def(def).is_some()));
    }

    /// Renames all in a state but the words in its fields, which only their types can tell from other text.
    pub fn of(book: &Book, state: &mut State) -> Renamed {
        let mut renamed = Renamed::default();
        if book.renames.is_empty() {
            return renamed;
        }
        renamed.entities(book, state);
        let is_phase = |name: &Name| book.phases.contains_key(name);
        for frame in &mut state.frames {
            let part = if let Stage::Parts(part) = &mut frame.stage { part.as_mut() } else { None };
            for phase in [Some(&mut frame.phase), frame.successor.as_mut(), part].into_iter().flatten() {
                renamed.follow(book, phase, is_phase);
            }
            for (step, _) in &mut frame.later {
                renamed.follow(book, step, |name| is_phase(name) || book.steps.contains_key(name));
            }
        }
        state.timers.iter_mut().for_each(|timer| renamed.follow(book, &mut timer.phase, is_phase));
        for uses in &mut state.uses {
            renamed.follow(book, &mut uses.phase, is_phase);
            renamed.follow_key(book, &mut uses.key);
        }
        state.disabled.iter_mut().for_each(|key| renamed.follow_key(book, key));
        state.forced.iter_mut().for_each(|(die, _)| renamed.follow(book, die, |die| book.dice.contains_key(die)));
        renamed
    }

    /// A tape with the new names in its answers.
    pub fn tape(&self, book: &Book, tape: &[Taped]) -> Vec<Taped> {
        let latest = |word: &str| book.renames.after(word).last().unwrap_or(word).to_string();
        let word = |word: &str| self.ids.get(word).cloned().unwrap_or_else(|| latest(word));
        let entry = |entry: &Taped| match entry {
            Taped::Answer { asker, id } => Taped::Answer {
                asker: asker
                    .split_inclusive(['/', ':', ' '])
                    .map(|part| {
                        let name = part.trim_end_matches(['/', ':', ' ']);
                        latest(name) + &part[name.len()..]
                    })
                    .collect(),
                id: id.split(' ').map(word).collect::<Vec<_>>().join(" "),
            },
            edit => edit.clone(),
        };
        tape.iter().map(entry).collect()
    }
}
