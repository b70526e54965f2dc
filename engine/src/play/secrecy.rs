//! Who may know each record of a trace.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Noted, Record, Skip, Trace, Upshot, World};
use crate::model::{Audience, Data, EntityId};

/// A line of the log, or a name in one, that not everybody may read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Secret {
    /// The bytes of the name. Without them, the whole line is meant.
    pub name: Option<Range<usize>>,
    pub audience: Audience,
}

/// What there is to say of a record that is not simply public.
#[derive(Clone, Debug, Default)]
pub(crate) struct Secrecy {
    /// Who may know of it at all.
    pub audience: Audience,
    /// Who may know what came of it, and which card it moved.
    pub details: Audience,
    /// The names in a line.
    pub names: Vec<(Range<usize>, EntityId)>,
    /// The entities in it that not everybody knew, and who did. Once the trace is settled, who does in the end.
    pub known_to: Vec<(EntityId, Audience)>,
}

fn add_mentions(data: &Data, found: &mut Vec<EntityId>) {
    match data {
        Data::Entity(id) => found.push(*id),
        Data::List(items) => items.iter().for_each(|item| add_mentions(item, found)),
        Data::Map(pairs) => pairs.iter().flat_map(|(key, value)| [key, value]).for_each(|own| add_mentions(own, found)),
        _ => {}
    }
}

fn mentions<'a>(named: &[Option<EntityId>], values: impl IntoIterator<Item = &'a Data>) -> Vec<EntityId> {
    let mut found: Vec<EntityId> = named.iter().flatten().copied().collect();
    values.into_iter().for_each(|data| add_mentions(data, &mut found));
    found
}

impl Record {
    /// The entities that one must know to be told of it.
    fn subjects(&self) -> Vec<EntityId> {
        match self {
            Record::Phase { actor, .. } => mentions(&[*actor], []),
            Record::Step { args, .. } => mentions(&[], args),
            Record::Event { fields, .. } => mentions(&[], fields.iter().map(|(_, data)| data)),
            Record::Skipped { owner, why: Skip::NotEqual(_, data), .. } => mentions(&[Some(*owner)], [data]),
            Record::Hook { owner, .. } | Record::Skipped { owner, .. } => vec![*owner],
            Record::Value { subject: data, .. } | Record::Base { value: data, .. } => mentions(&[], [data]),
            Record::Field { entity, from, to, .. } => mentions(&[Some(*entity)], [from, to]),
            Record::Moved { from, to, .. } => mentions(&[*from, *to], []),
            Record::Answer { about, .. } => about.clone(),
            Record::Bound { .. } | Record::Die { .. } | Record::Edit { .. } | Record::Said(_) => Vec::new(),
        }
    }
}

impl Upshot {
    fn values(&self) -> Vec<&Data> {
        match self {
            Upshot::Edited { from, to, .. } | Upshot::Applied { amount: from, result: to, .. } => vec![from, to],
            Upshot::Result(value) => vec![value],
            _ => Vec::new(),
        }
    }
}

impl Noted {
    /// The entities that one must know to be told its details.
    fn detailed(&self) -> Vec<EntityId> {
        let card = if let Record::Moved { entity, .. } = self.record { Some(entity) } else { None };
        mentions(&[card], self.upshots.iter().flat_map(Upshot::values))
    }

    /// Adds what came of it, with who knows the entities in that.
    pub(super) fn conclude(&mut self, world: World, upshot: Upshot) {
        for id in mentions(&[], upshot.values()) {
            if let audience @ Audience::Only(_) = world.audience(id) {
                self.secrecy().known_to.push((id, audience));
            }
        }
        self.upshots.push(upshot);
    }

    pub(super) fn secrecy(&mut self) -> &mut Secrecy {
        self.secrecy.get_or_insert_default()
    }

    /// Notes who knows the entities in it, as things stand.
    pub(super) fn note_knowledge(&mut self, world: World) {
        let names = self.secrecy.iter().flat_map(|secrecy| &secrecy.names).map(|(_, id)| *id);
        for id in [self.record.subjects(), self.detailed(), names.collect()].concat() {
            let audience = match self.record {
                // One that has just been made was never in sight.
                Record::Moved { entity, from: None, to: Some(to), .. } if entity == id => world.audience_in(id, to),
                Record::Moved { entity, to: Some(to), .. } if entity == id => {
                    world.audience(id).or(world.audience_in(id, to))
                }
                _ => world.audience(id),
            };
            if !audience.is_public() {
                self.secrecy().known_to.push((id, audience));
            }
        }
        if let Record::Field { entity, field, .. } = &self.record
            && let audience @ Audience::Only(_) = world.field_audience(*entity, field)
        {
            self.secrecy().audience = audience;
        }
    }

    /// What of a line not everybody may read, once its trace is settled.
    pub fn secrets(&self) -> Vec<Secret> {
        let Some(secrecy) = &self.secrecy else { return Vec::new() };
        let of_name = |(name, id): &(Range<usize>, EntityId)| {
            let (_, audience) = secrecy.known_to.iter().find(|(known, _)| known == id)?;
            Some(Secret { name: Some(name.clone()), audience: audience.clone() })
        };
        let all = [Secret { name: None, audience: secrecy.audience.clone() }]
            .into_iter()
            .chain(secrecy.names.iter().filter_map(of_name));
        all.filter(|secret| !secret.audience.is_public()).collect()
    }
}

impl World<'_> {
    /// Who would know a card for its being in a holder.
    fn audience_in(self, id: EntityId, holder: EntityId) -> Audience {
        let seers = |of: EntityId| Audience::Only(self.seats_in(self.get(of, &self.book.names.seen_by), Some(holder)));
        let own = match self.is_face_down(holder) {
            true => seers(holder),
            false if self.is_concealed(id) => seers(id),
            false => Audience::Public,
        };
        own.and(self.audience(holder))
    }
}

impl Trace {
    /// Works out each audience, now that the input is over. A card that has come to light since may be named in all
    /// that led up to that. What the input made, from `first_new` on, and left hidden was never in sight.
    pub fn settle(&mut self, world: World, first_new: usize) {
        let mut later = FxHashMap::<EntityId, Audience>::default();
        for noted in self.notes.iter_mut().rev() {
            let (subjects, detailed) = (noted.record.subjects(), noted.detailed());
            let then = noted.secrecy.as_ref().map_or(Vec::new(), |secrecy| secrecy.known_to.clone());
            let mut audience_of = |id: EntityId| {
                let is_aside = world.state[id].at.is_none();
                let at_last = || if is_aside { Audience::nobody() } else { world.audience(id) };
                let since = later.entry(id).or_insert_with(at_last);
                let own = then.iter().find(|(known, _)| *known == id).map(|(_, audience)| audience.clone());
                match own {
                    Some(own) => own.or(since.clone()),
                    None if id.index() >= first_new && !is_aside && !world.audience(id).is_public() => since.clone(),
                    None => {
                        *since = Audience::Public;
                        Audience::Public
                    }
                }
            };
            let audience = subjects.into_iter().fold(Audience::Public, |all, id| all.and(audience_of(id)));
            let details = detailed.into_iter().fold(Audience::Public, |all, id| all.and(audience_of(id)));
            let names = noted.secrecy.iter().flat_map(|secrecy| &secrecy.names);
            let known_to = names.map(|&(_, id)| (id, audience_of(id))).collect();
            if noted.secrecy.is_some() || !audience.is_public() || !details.is_public() {
                let own = noted.secrecy();
                (own.audience, own.details) = (own.audience.clone().and(audience), own.details.clone().and(details));
                own.known_to = known_to;
            }
        }
    }
}
