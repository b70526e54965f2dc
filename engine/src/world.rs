//! Reading and changing entities, which takes both the state and the definitions.

use std::rc::Rc;

use crate::board::{CellIx, EdgeIx, Passage, Step};
use crate::book::{Book, Def};
use crate::data::{Data, EntityId};
use crate::error::suggest;
use crate::name::Name;
use crate::state::{Entity, Part, Stage, Stamp, State};

/// The most entities that one game may make.
const MAX_ENTITIES: usize = 200_000;
/// How deep entities may be held inside each other.
pub(crate) const MAX_NESTING: usize = 64;

/// The state, read through the definitions.
#[derive(Clone, Copy)]
pub(crate) struct World<'a> {
    pub book: &'a Book,
    pub state: &'a State,
}

impl<'a> World<'a> {
    pub fn def(self, id: EntityId) -> &'a Def {
        self.book.def(self.state[id].def)
    }

    /// A field's value: the entity's own, or else its definition's.
    pub fn get(self, id: EntityId, field: Name) -> &'a Data {
        let defined = || self.def(id).slots.get(&field).map(|slot| &slot.data);
        self.state[id].stored(field).or_else(defined).unwrap_or(&Data::Nil)
    }

    /// Whether the entity is of this kind, or is a copy of this definition.
    pub fn is(self, id: EntityId, kind: Name) -> bool {
        self.def(id).is(kind)
    }

    /// Everything of a kind that is in play, in order of entry.
    pub fn all(self, kind: Name) -> impl Iterator<Item = EntityId> + 'a {
        let state = self.state;
        let pool = if kind == self.book.names.cell { &state.board.cells } else { &state.in_play };
        pool.iter().copied().filter(move |&id| self.is(id, kind))
    }

    /// What an entity holds directly, or that of one sort.
    pub fn held(self, id: EntityId, sort: Option<Name>) -> impl Iterator<Item = EntityId> + 'a {
        self.state[id].contents.iter().copied().filter(move |&inner| sort.is_none_or(|sort| self.is(inner, sort)))
    }

    pub fn sees(self, from: CellIx, to: CellIx) -> bool {
        self.state.board.layout.sees(from, to, |edge| self.is_open(edge))
    }

    /// Everything of a sort that something sees.
    pub fn visible(self, from: EntityId, sort: Name) -> impl Iterator<Item = EntityId> + 'a {
        let from = self.state.cell_of(from);
        self.all(sort).filter(move |&id| from.zip(self.state.cell_of(id)).is_some_and(|(from, to)| self.sees(from, to)))
    }

    /// The doors and links of the cell that something is on, or of a tile.
    pub fn edges(self, at: EntityId, sort: Option<Name>) -> impl Iterator<Item = EntityId> + 'a {
        let (board, cell) = (&self.state.board, self.state.cell_of(at));
        let edges = self.state.tile_of(at).map_or(&[][..], |tile| board.layout.edges_of_tile(tile)).iter();
        let here =
            edges.filter(move |&&edge| cell.is_none_or(|cell| board.layout.edges[edge as usize].ends.contains(&cell)));
        here.map(|&edge| board.edges[edge as usize]).filter(move |&id| sort.is_none_or(|sort| self.is(id, sort)))
    }

    /// The cells one step away, in reading order.
    pub fn adjacent(self, from: CellIx, way: &Way) -> impl Iterator<Item = CellIx> {
        let steps = self.state.board.layout.steps(from).iter();
        steps.filter(move |step| (self, way).crosses(step) && (self, way).enters(step.to)).map(|step| step.to)
    }

    /// Whether two things are exactly one step apart.
    pub fn touches(self, from: EntityId, to: EntityId) -> bool {
        self.state.cell_of(from).zip(self.state.cell_of(to)).is_some_and(|(from, to)| {
            self.state
                .board
                .layout
                .steps(from)
                .iter()
                .any(|step| step.to == to && (self, &Way::default()).crosses(step))
        })
    }

    pub fn scenario(self) -> Option<EntityId> {
        self.get(EntityId::GAME, self.book.names.scenario).as_entity()
    }

    pub fn is_open(self, edge: EdgeIx) -> bool {
        self.get(self.state.board.edges[edge as usize], self.book.names.open).is_true()
    }

    /// Whether a holder has room for `size` more, not counting `except`.
    pub fn has_room(self, holder: EntityId, size: i64, except: Option<EntityId>) -> bool {
        let names = &self.book.names;
        let Some(capacity) = self.get(holder, names.capacity).as_int() else {
            return true;
        };
        let others = self.state[holder].contents.iter().filter(|&&other| Some(other) != except);
        size == 0 || others.fold(size, |sum, &other| sum.saturating_add(self.size(other))) <= capacity
    }

    pub fn size(self, id: EntityId) -> i64 {
        self.get(id, self.book.names.size).as_int().unwrap_or(0)
    }

    /// Whether the players cannot know that this card lies where it does.
    pub fn is_unseen(self, id: EntityId) -> bool {
        let entity = &self.state[id];
        !entity.seen && entity.at.is_some_and(|holder| self.get(holder, self.book.names.face_down).is_true())
    }

    /// Whether two entities are copies that no choice between them could tell apart.
    pub fn alike(self, a: EntityId, b: EntityId) -> bool {
        let (first, second) = (&self.state[a], &self.state[b]);
        let marked =
            |id| self.state.uses.iter().any(|u| u.owner == id) || self.state.timers.iter().any(|t| t.entity == id);
        a == b
            || (first.def == second.def && first.at == second.at && first.fields == second.fields)
                && self.def(a).anonymous
                && first.contents.is_empty()
                && second.contents.is_empty()
                && !marked(a)
                && !marked(b)
    }

    /// What players call an entity: "Leon", "Zombie 3", "b2".
    pub fn label(self, id: EntityId) -> String {
        let entity = &self.state[id];
        let def = self.def(id);
        let Some(name) = self.get(id, self.book.names.name).as_text() else {
            return if let Part::Tile(_) = entity.part { format!("tile {}", entity.id) } else { entity.id.to_string() };
        };
        match entity.id.strip_prefix(def.id.as_str()).map(|rest| rest.trim_start_matches('-')) {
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
            other => self.code(other),
        }
    }

    /// A value as Lua would write it, with entities as ids.
    pub fn code(self, data: &Data) -> String {
        let braces = |parts: Vec<String>| format!("{{{}}}", parts.join(", "));
        let pair = |(key, value): &(Data, Data)| match key {
            Data::Text(key) => format!("{key} = {}", self.code(value)),
            key => format!("[{}] = {}", self.code(key), self.code(value)),
        };
        match data {
            Data::Nil => "nil".into(),
            Data::Bool(flag) => flag.to_string(),
            Data::Int(n) => n.to_string(),
            Data::Float(n) => format!("{n:?}"),
            Data::Text(text) => format!("{text:?}"),
            Data::Entity(id) => self.state[*id].id.to_string(),
            Data::List(items) => braces(items.iter().map(|item| self.code(item)).collect()),
            Data::Map(pairs) => braces(pairs.iter().map(pair).collect()),
        }
    }

    /// A value as JSON, with entities as ids.
    pub fn json(self, data: &Data) -> serde_json::Value {
        let key = |key: &Data| key.as_text().map_or_else(|| self.code(key), str::to_string);
        match data {
            Data::Nil => serde_json::Value::Null,
            Data::Bool(flag) => (*flag).into(),
            Data::Int(n) => (*n).into(),
            Data::Float(n) => (*n).into(),
            Data::Text(text) => text.to_string().into(),
            Data::Entity(id) => self.state[*id].id.to_string().into(),
            Data::List(items) => items.iter().map(|item| self.json(item)).collect(),
            Data::Map(pairs) => pairs.iter().map(|(k, value)| (key(k), self.json(value))).collect(),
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

    /// The entity that a user means: by id, by seat (`p1`), as the map draws it, or by a definition with one copy in play.
    pub fn lookup(self, name: &str) -> Result<EntityId, String> {
        let state = self.state;
        let plain = name.to_lowercase().replace('_', "-");
        let seat = || state.party.get(plain.strip_prefix('p')?.parse::<usize>().ok()?.checked_sub(1)?).copied();
        let destroyed = || state.ids().rev().find(|&id| state[id].id.replace('_', "-") == plain);
        let as_drawn = || {
            state.in_play.iter().copied().find(|&id| {
                let number = state[id].id.strip_prefix(state[id].def.as_str()).filter(|number| !number.is_empty());
                self.get(id, self.book.names.symbol)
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
            [] => Err(format!("nothing is called `{name}`{}", suggest(name, ids(&state.in_play)))),
            _ => Err(format!("`{name}` could be any of {}", ids(&copies).join(", "))),
        }
    }
}

/// The terms of one search for paths.
#[derive(Default)]
pub(crate) struct Way {
    /// Cells without room for this entity are closed.
    pub mover: Option<EntityId>,
    pub avoid_cells: Vec<CellIx>,
    pub avoid_edges: Vec<EdgeIx>,
    pub closed_doors: bool,
    pub links: bool,
    pub limit: Option<u32>,
}

impl Passage for (World<'_>, &Way) {
    fn crosses(&self, step: &Step) -> bool {
        let (world, way) = self;
        let passable = |edge: &EdgeIx| !way.avoid_edges.contains(edge) && (way.closed_doors || world.is_open(*edge));
        (way.links || !step.link) && step.edges.iter().all(passable)
    }

    fn enters(&self, cell: CellIx) -> bool {
        let (world, way) = self;
        let holder = world.state.cell_entity(cell);
        !way.avoid_cells.contains(&cell)
            && way.mover.is_none_or(|mover| world.has_room(holder, world.size(mover), Some(mover)))
    }
}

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
                    self.made.push((def.id, 0));
                    self.made.len() - 1
                });
                self.made[slot].1 = self.made[slot].1.saturating_add(1);
                // A one-letter id with a number would read as a square.
                let joint = if def.id.len() < 3 || def.id.ends_with(|c: char| c.is_ascii_digit()) { "-" } else { "" };
                format!("{}{joint}{}", def.id, self.made[slot].1).into()
            }
        };
        let (contents, fields, part) = (Vec::new(), Vec::new(), Part::None);
        let entity =
            Entity { id, def: def.id, at: None, contents, fields, part, in_play: false, gone: false, seen: false };
        self.entities.push(Rc::new(entity));
        Ok(EntityId(self.entities.len() as u32 - 1))
    }

    /// Stores a field, or forgets it if it now equals the definition's value.
    pub fn store(&mut self, id: EntityId, field: Name, data: Data, defined: &Data) {
        let fields = &mut self.edit(id).fields;
        match fields.iter().position(|(name, _)| *name == field) {
            Some(at) if data == *defined => drop(fields.remove(at)),
            Some(at) => fields[at].1 = data,
            None if data == *defined => {}
            None => fields.insert(fields.partition_point(|(name, _)| *name < field), (field, data)),
        }
    }

    pub fn set(&mut self, book: &Book, id: EntityId, field: Name, data: Data) {
        let defined = book.def(self[id].def).slots.get(&field).map_or(&Data::Nil, |slot| &slot.data);
        self.store(id, field, data, defined);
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
        let known = self[id].at.is_some() && !World { book, state: self }.is_unseen(id);
        if let Some(from) = self[id].at {
            self.edit(from).contents.retain(|&other| other != id);
        }
        self.stacked.retain(|&other| other != id);
        let mut seen = false;
        if let Some(to) = to {
            let world = World { book, state: self };
            let end = self[to].contents.len();
            let index = index.unwrap_or(if world.is(to, book.names.pile) { 0 } else { end }).min(end);
            seen = known && world.get(to, book.names.face_down).is_true();
            self.edit(to).contents.insert(index, id);
        }
        let entity = self.edit(id);
        (entity.at, entity.seen) = (to, seen);
        self.refresh(book, id);
        Ok(())
    }

    fn height(&self, id: EntityId) -> usize {
        1 + self[id].contents.iter().map(|&inner| self.height(inner)).max().unwrap_or(0)
    }

    /// Brings an entity and its contents into play or out of it, as its holder demands.
    pub fn refresh(&mut self, book: &Book, id: EntityId) {
        let world = World { book, state: self };
        let lets_play = |holder: EntityId| {
            self[holder].in_play && (!world.is(holder, book.names.pile) || world.get(holder, book.names.live).is_true())
        };
        let in_play = id == EntityId::GAME || self[id].at.is_some_and(lets_play);
        if in_play == self[id].in_play {
            return;
        }
        let def = book.def(self[id].def);
        self.edit(id).in_play = in_play;
        if def.id != book.names.cell {
            if in_play {
                self.in_play.push(id);
            } else {
                self.in_play.retain(|&other| other != id);
            }
        }
        if !in_play {
            self.timers.retain(|timer| timer.entity != id);
        }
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
            self.stacked.retain(present);
            self.party.retain(present);
            self.frames.iter_mut().for_each(|frame| frame.queue.retain(present));
            if let Some(own) = self.frames.iter().position(|frame| frame.actor.is_some_and(|actor| !present(&actor))) {
                if matches!(self.frames[own].stage, Stage::Act | Stage::Parts(_)) {
                    self.end_frame(own);
                }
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
