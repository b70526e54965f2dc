//! The text that scripts make of entities and values, and the entities that words mean.

use super::World;
use crate::fault::{nearest, suggest};
use crate::model::{Data, EntityId, Part};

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
        let (mut out, mut rest, mut next) = (String::new(), template, 0);
        while let Some((before, after)) = rest.split_once('{') {
            out.push_str(before);
            let slot = after.split_once('}').and_then(|(inside, after)| {
                next += usize::from(inside.is_empty());
                let number = if inside.is_empty() { next } else { inside.parse().ok()? };
                Some((number.checked_sub(1)?, after))
            });
            match slot {
                Some((index, _)) => out.push_str(&self.prose(args.get(index).unwrap_or(&Data::Nil))),
                None => out.push('{'),
            }
            rest = slot.map_or(after, |(_, after)| after);
        }
        out + rest
    }

    /// The entity that a user means: by id, by seat (`seat1` or `p1`), as the map draws it, or by a definition with one copy in play.
    pub fn lookup(self, name: &str) -> Result<EntityId, Unfound> {
        let state = self.state;
        let plain = name.to_lowercase().replace('_', "-");
        let seat = || {
            state
                .party
                .get(plain.strip_prefix("seat").or(plain.strip_prefix('p'))?.parse::<usize>().ok()?.checked_sub(1)?)
                .copied()
        };
        let destroyed = || state.ids().rev().find(|&id| state[id].id.replace('_', "-") == plain);
        let as_drawn = || {
            state.in_play.iter().copied().find(|&id| {
                let number = state[id].id.strip_prefix(state[id].def.as_str()).filter(|number| !number.is_empty());
                self.get(id, &self.book.names.symbol)
                    .as_text()
                    .zip(number)
                    .is_some_and(|(symbol, n)| format!("{symbol}{n}") == name)
            })
        };
        if let Some(id) = state.find(name).or_else(seat).or_else(destroyed).or_else(as_drawn) {
            return Ok(id);
        }
        let copies: Vec<EntityId> = state.in_play.iter().copied().filter(|&id| *state[id].def == plain).collect();
        let ids = |ids: &[EntityId]| ids.iter().map(|&id| &*state[id].id).collect::<Vec<_>>();
        match copies[..] {
            [only] => Ok(only),
            [] => Err(Unfound {
                message: format!("nothing is called `{name}`{}", suggest(name, ids(&state.in_play))),
                has_hint: nearest(name, ids(&state.in_play)).is_some(),
            }),
            _ => Err(Unfound {
                message: format!("`{name}` could be any of {}", ids(&copies).join(", ")),
                has_hint: true,
            }),
        }
    }
}
