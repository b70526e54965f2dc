//! Telling states apart cheaply, for a search. Unlike a position's hash, this is never saved or shown.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;
use std::rc::Rc;

use xxhash_rust::xxh3::Xxh3Default;

use super::{Data, Name, State};

fn add_data(data: &Data, hasher: &mut impl Hasher) {
    discriminant(data).hash(hasher);
    match data {
        Data::Nil => {}
        Data::Bool(flag) => flag.hash(hasher),
        Data::Int(number) => number.hash(hasher),
        Data::Float(number) => number.to_bits().hash(hasher),
        Data::Text(text) => text.hash(hasher),
        Data::Entity(id) => id.hash(hasher),
        Data::List(items) => items.iter().for_each(|item| add_data(item, hasher)),
        Data::Map(pairs) => pairs.iter().flat_map(|(key, value)| [key, value]).for_each(|own| add_data(own, hasher)),
    }
}

fn add_named<'a>(name: &Name, values: impl IntoIterator<Item = &'a Data>, hasher: &mut impl Hasher) {
    name.as_str().hash(hasher);
    values.into_iter().for_each(|data| add_data(data, hasher));
}

impl State {
    /// It leaves out the entities that are as in `base`, so it can be compared only with others from the same base.
    pub fn fingerprint(&self, base: Option<&State>) -> u64 {
        let mut hasher = Xxh3Default::new();
        for (at, entity) in self.entities.iter().enumerate() {
            let earlier = base.and_then(|base| base.entities.get(at));
            if !earlier.is_some_and(|earlier| Rc::ptr_eq(earlier, entity) || earlier == entity) {
                (at, &entity.id, entity.at, &entity.contents, entity.seen, entity.gone).hash(&mut hasher);
                entity.fields.iter().for_each(|(field, data)| add_named(field, [data], &mut hasher));
            }
        }
        for frame in &self.frames {
            (frame.phase.as_str(), discriminant(&frame.stage), frame.actor, &frame.queue, frame.last).hash(&mut hasher);
            frame.later.iter().for_each(|(step, args)| add_named(step, args, &mut hasher));
        }
        self.uses.iter().for_each(|uses| (uses.owner, uses.key.as_str(), uses.count).hash(&mut hasher));
        self.timers.iter().for_each(|timer| (timer.entity, timer.running).hash(&mut hasher));
        (self.turns, &self.streams, &self.party, self.glimpses.len(), self.outcome.is_some()).hash(&mut hasher);
        hasher.finish()
    }
}
