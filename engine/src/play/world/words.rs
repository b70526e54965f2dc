//! The text that scripts make of entities and values, and the entities that words mean.

use super::World;
use crate::fault::{nearest, suggest};
use crate::model::{Data, EntityId, Part};

pub(crate) const HIDDEN_CARD: &str = "a hidden card";

/// Why a word names no entity.
pub(crate) struct Unfound {
    pub message: String,
    /// The message names what may have been meant.
    pub has_hint: bool,
}

impl std::fmt::Display for Unfound {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl World<'_> {
    /// What players call an entity: "Leon", "Zombie 3", "b2".
    pub fn label(self, id: EntityId) -> String {
        if self.state.masks(id) {
            return self.mask(id).into();
        }
        let entity = &self.state[id];
        let def = self.def(id);
        let Some(name) = self.get(id, &self.book.names.name).as_text() else {
            return if let Part::Tile(_) = entity.part { format!("tile {}", entity.id) } else { entity.id.to_string() };
        };
        match entity.id.strip_prefix(def.id.as_str()).map(|rest| rest.trim_start_matches('-')) {
            _ if matches!(entity.part, Part::Cell(_)) && !name.eq_ignore_ascii_case(&entity.id) => {
                format!("{name} ({})", entity.id)
            }
            Some(number) if !def.anonymous && !number.is_empty() => format!("{name} {number}"),
            _ => name.to_string(),
        }
    }

    /// What something is called by those who do not know what it is.
    pub fn mask(self, id: EntityId) -> &'static str {
        let is_on_the_board = self.state[id].at.is_some_and(|holder| self.state[holder].part != Part::None);
        if is_on_the_board { "a face-down piece" } else { HIDDEN_CARD }
    }

    /// A value as a sentence would give it.
    pub fn prose(self, data: &Data) -> String {
        match data {
            Data::Entity(id) => self.label(*id),
            Data::Text(text) => text.to_string(),
            Data::Nil => "nothing".into(),
            Data::List(items) if items.is_empty() => "nothing".into(),
            Data::List(items) => items.iter().map(|item| self.prose(item)).collect::<Vec<_>>().join(", "),
            other => self.state.code(other),
        }
    }

    /// Fills a template: `{}` takes the next argument, `{2}` the second.
    pub fn fill(self, template: &str, args: &[Data]) -> String {
        self.fill_by(template, args, |out, arg| out.push_str(&self.prose(arg)))
    }

    /// The same, where `add` writes each argument.
    pub fn fill_by(self, template: &str, args: &[Data], mut add: impl FnMut(&mut String, &Data)) -> String {
        let (mut out, mut rest, mut next) = (String::new(), template, 0);
        while let Some((before, after)) = rest.split_once('{') {
            out.push_str(before);
            let slot = after.split_once('}').and_then(|(inside, after)| {
                next += usize::from(inside.is_empty());
                let number = if inside.is_empty() { next } else { inside.parse().ok()? };
                Some((number.checked_sub(1)?, after))
            });
            match slot {
                Some((index, _)) => add(&mut out, args.get(index).unwrap_or(&Data::Nil)),
                None => out.push('{'),
            }
            rest = slot.map_or(after, |(_, after)| after);
        }
        out + rest
    }

    /// The entity that a user means: by id, by seat (`seat1` or `p1`), as the map draws it, or by a definition with one copy in play.
    /// What is hidden is found only by its place, as `deck:1`.
    pub fn lookup(self, name: &str) -> Result<EntityId, Unfound> {
        let by_place = name.rsplit_once(':').and_then(|(holder, place)| {
            let holder = self.lookup_among(holder, |id| !self.state.hides(id)).ok()?;
            let held = self.state[holder].contents.get(place.parse::<usize>().ok()?.checked_sub(1)?).copied();
            held.filter(|&id| !self.state.hides_place(id))
        });
        self.lookup_among(name, |id| !self.state.hides(id)).or_else(|unfound| by_place.ok_or(unfound))
    }

    pub fn lookup_among(self, name: &str, is_known: impl Fn(EntityId) -> bool) -> Result<EntityId, Unfound> {
        let state = self.state;
        let in_play = || state.in_play.iter().copied().filter(|&id| is_known(id));
        let plain = name.to_lowercase().replace('_', "-");
        let seat = || {
            state
                .party
                .get(plain.strip_prefix("seat").or(plain.strip_prefix('p'))?.parse::<usize>().ok()?.checked_sub(1)?)
                .copied()
        };
        let destroyed = || state.ids().rev().find(|&id| is_known(id) && state[id].id.replace('_', "-") == plain);
        let as_drawn = || {
            in_play().find(|&id| {
                let number = state[id].id.strip_prefix(state[id].def.as_str()).filter(|number| !number.is_empty());
                self.get(id, &self.book.names.symbol)
                    .as_text()
                    .zip(number)
                    .is_some_and(|(symbol, n)| format!("{symbol}{n}") == name)
            })
        };
        if let Some(id) = state.find(name).filter(|&id| is_known(id)).or_else(seat).or_else(destroyed).or_else(as_drawn)
        {
            return Ok(id);
        }
        let copies: Vec<EntityId> = in_play().filter(|&id| *state[id].def == plain).collect();
        let ids = |ids: &[EntityId]| ids.iter().map(|&id| &*state[id].id).collect::<Vec<_>>();
        match copies[..] {
            [only] => Ok(only),
            [] => {
                // A slip of the author's must not give a secret away.
                let known = ids(&in_play().filter(|&id| self.audience(id).is_public()).collect::<Vec<_>>());
                let message = format!("nothing is called `{name}`{}", suggest(name, &known));
                Err(Unfound { message, has_hint: nearest(name, &known).is_some() })
            }
            _ => Err(Unfound {
                message: format!("`{name}` could be any of {}", ids(&copies).join(", ")),
                has_hint: true,
            }),
        }
    }
}
