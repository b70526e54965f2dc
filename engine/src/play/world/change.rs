//! Making, changing, moving and destroying entities.

use std::rc::Rc;

use super::World;
use crate::model::{Audience, Data, Entity, EntityId, MAX_NESTING, Name, Part, Stage, Stamp, State};
use crate::rules::{Book, Def};

/// The most entities that one game may make.
const MAX_ENTITIES: usize = 200_000;

impl State {
    /// Makes an entity that nothing holds yet. Without an `id`, it is named after its definition.
    pub fn create(&mut self, def: &Def, id: Option<Rc<str>>) -> Result<EntityId, String> {
        if self.entities.len() >= MAX_ENTITIES {
            return Err(format!("a game may make at most {MAX_ENTITIES} entities"));
        }
        let id = match id {
            Some(id) => id,
            None if def.unique && self.present().any(|other| self[other].def == def.id) => {
                return Err(format!("there is only one `{}`, and it exists already", def.id));
            }
            None if def.unique => def.id.as_str().into(),
            None => {
                let slot = self.made.iter().position(|(made, _)| *made == def.id).unwrap_or_else(|| {
                    self.made.push((def.id.clone(), 0));
                    self.made.len() - 1
                });
                self.made[slot].1 = self.made[slot].1.saturating_add(1);
                // A one-letter id with a number would read as a square.
                let joint = if def.id.len() < 3 || def.id.ends_with(|c: char| c.is_ascii_digit()) { "-" } else { "" };
                format!("{}{joint}{}", def.id, self.made[slot].1).into()
            }
        };
        let (contents, fields, part) = (Vec::new(), Vec::new(), Part::None);
        let entity = Entity {
            id,
            def: def.id.clone(),
            at: None,
            contents,
            fields,
            part,
            in_play: false,
            gone: false,
            seen: false,
        };
        self.entities.push(Rc::new(entity));
        Ok(EntityId(self.entities.len() as u32 - 1))
    }

    /// Stores a field, or forgets it if it now equals the definition's value.
    #[inline(always)]
    pub fn store(&mut self, id: EntityId, field: &Name, data: Data, defined: &Data) {
        let is_defined = data.as_int().map_or_else(|| data == *defined, |n| defined.as_int() == Some(n));
        let new = if is_defined { 0 } else { data.weight() };
        let fields = &mut self.edit(id).fields;
        let old = match fields.iter().position(|(name, _)| name == field) {
            Some(at) if is_defined => fields.remove(at).1,
            Some(at) => std::mem::replace(&mut fields[at].1, data),
            None if is_defined => return,
            None => {
                fields.insert(fields.partition_point(|(name, _)| name < field), (field.clone(), data));
                Data::Nil
            }
        };
        self.stored_bytes.0 = (self.stored_bytes.0 + new).saturating_sub(old.weight());
    }

    pub fn set(&mut self, book: &Book, id: EntityId, field: &Name, data: Data) {
        let defined = book.def(&self[id].def).slots.get(field).map_or(&Data::Nil, |slot| &slot.data);
        self.store(id, field, data, defined);
        if book.is_ground_field(field) {
            self.ground_stamp = Stamp::default();
        }
    }

    /// Moves an entity into a holder, or sets it aside. It goes last, or on top of a pile.
    pub fn relocate(
        &mut self,
        book: &Book,
        id: EntityId,
        to: Option<EntityId>,
        index: Option<usize>,
    ) -> Result<(), String> {
        if let Some(gone) = std::iter::once(id).chain(to).find(|&either| self[either].gone) {
            return Err(format!("`{}` has been destroyed", self[gone].id));
        }
        if let Some(to) = to {
            if self.chain(to).any(|holder| holder == id) {
                return Err(format!("`{}` cannot be put inside itself", self[id].id));
            }
            if self.chain(to).count() + self.height(id) > MAX_NESTING {
                return Err(format!("entities may be held at most {MAX_NESTING} deep"));
            }
        }
        let (world, from) = (World { book, state: self }, self[id].at);
        let lies_face_down = to.is_some_and(|to| world.is_face_down(to) || world.is_concealed(id));
        // Nobody else can tell which card of a hand is played face down.
        if let Some(hand) = from.filter(|&from| lies_face_down && world.is_hand(from)) {
            self.lose_track(&self[hand].contents.clone());
        }
        let seers = match from.filter(|_| lies_face_down) {
            Some(_) => World { book, state: self }.own_audience(id),
            None => Audience::nobody(),
        };
        if let Some(from) = from {
            self.edit(from).contents.retain(|&other| other != id);
        }
        self.stacked.retain(|&other| other != id);
        if let Some(to) = to {
            let world = World { book, state: self };
            let end = self[to].contents.len();
            let index = index.unwrap_or(if world.is(to, &book.names.pile) { 0 } else { end }).min(end);
            self.edit(to).contents.insert(index, id);
        }
        let entity = self.edit(id);
        (entity.at, entity.seen) = (to, seers.is_public());
        match (seers, from.zip(to)) {
            (seers @ Audience::Only(_), Some((from, to))) if lies_face_down => {
                if from != to {
                    self.doubt(book, id, from, to);
                }
                self.disclose(book, id, None, seers);
            }
            _ => self.forget_card(id),
        }
        let was_in_play = self[id].in_play;
        self.refresh(book, id);
        // What it holds keeps its timers and its counters, for when it comes back.
        if !self[id].in_play {
            self.timers.retain(|timer| timer.entity != id);
        }
        let is_put_away = to.is_some_and(|to| book.def(&self[to].def).is(&book.names.pile));
        if was_in_play && !self[id].in_play && is_put_away && self[id].stored(&book.names.counters).is_some() {
            self.set(book, id, &book.names.counters, book.def(&self[id].def).data(&book.names.counters).clone());
        }
        Ok(())
    }

    fn height(&self, id: EntityId) -> usize {
        1 + self[id].contents.iter().map(|&inner| self.height(inner)).max().unwrap_or(0)
    }

    /// Brings an entity and its contents into play or out of it, as its holder demands.
    pub fn refresh(&mut self, book: &Book, id: EntityId) {
        let world = World { book, state: self };
        let lets_play = |holder: EntityId| {
            self[holder].in_play
                && (!world.is(holder, &book.names.pile) || world.get(holder, &book.names.live).is_true())
        };
        let in_play = id == EntityId::GAME || self[id].at.is_some_and(lets_play);
        if in_play == self[id].in_play {
            return;
        }
        let def = book.def(&self[id].def);
        self.edit(id).in_play = in_play;
        if def.id != book.names.cell {
            if in_play {
                self.in_play.push(id);
            } else {
                self.in_play.retain(|&other| other != id);
            }
        }
        self.play_stamp = Stamp::default();
        if !def.hooks.is_empty() {
            self.hooks_stamp = Stamp::default();
        }
        for inner in self[id].contents.clone() {
            self.refresh(book, inner);
        }
    }

    /// Takes an entity and its contents out of the game for good.
    pub fn destroy(&mut self, book: &Book, id: EntityId) {
        if self.relocate(book, id, None, None).is_ok() {
            self.mark_gone(id);
            let entities = &self.entities;
            let present = |id: &EntityId| !entities[id.index()].gone;
            self.uses.retain(|uses| present(&uses.owner));
            self.timers.retain(|timer| present(&timer.entity));
            self.stacked.retain(present);
            self.glimpses.retain(|glimpse| present(&glimpse.what));
            self.party.retain(present);
            self.frames.iter_mut().for_each(|frame| frame.queue.retain(present));
            let own = self.frames.iter().position(|frame| frame.actor.is_some_and(|actor| !present(&actor)));
            if let Some(own) = own.filter(|&own| matches!(self.frames[own].stage, Stage::Act | Stage::Parts(_))) {
                self.end_frame(own);
            }
        }
    }

    fn mark_gone(&mut self, id: EntityId) {
        let entity = self.edit(id);
        (entity.gone, entity.at, entity.part) = (true, None, Part::None);
        for inner in std::mem::take(&mut entity.contents) {
            self.mark_gone(inner);
        }
    }
}
