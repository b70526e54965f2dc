//! All that a game is at one moment, as one plain value.

use std::cell::Cell;
use std::ops::Index;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::board::{Board, CellIx, Cells, EdgeIx};
use super::{Data, Doubts, EntityId, Glimpse, Name, Veil};

/// How deep entities may be held inside each other.
pub(crate) const MAX_NESTING: usize = 64;

/// A figure, card, token, pile, effect or part of the board.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entity {
    pub id: Rc<str>,
    pub def: Name,
    /// What holds it: a cell, a pile, a figure or the game.
    pub at: Option<EntityId>,
    /// For a pile, top first.
    pub contents: Vec<EntityId>,
    /// Only what differs from the definition, sorted by name.
    pub fields: Vec<(Name, Data)>,
    pub part: Part,
    pub in_play: bool,
    /// Destroyed. Its fields stay readable, so that a rule still holding it does not fail.
    pub gone: bool,
    /// Everybody knows that it lies here, though it is face down.
    pub seen: bool,
}

impl Entity {
    pub fn stored(&self, field: &Name) -> Option<&Data> {
        self.fields.iter().find(|(name, _)| name == field).map(|(_, data)| data)
    }
}

/// The part of the board that an entity stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Part {
    #[default]
    None,
    Cell(CellIx),
    Tile(u32),
    Edge(EdgeIx),
    Corner(u32),
}

/// One open phase.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Frame {
    pub phase: Name,
    pub stage: Stage,
    pub actor: Option<EntityId>,
    /// The actors who have yet to take this phase.
    pub queue: Vec<EntityId>,
    /// Named steps and phases to run before this one goes on.
    pub later: Vec<(Name, Vec<Data>)>,
    /// It does not repeat again.
    pub last: bool,
    /// The phase that takes its place when it is over.
    pub successor: Option<Name>,
}

impl Frame {
    pub fn new(phase: &Name) -> Frame {
        let (actor, queue, later, last, successor) = Default::default();
        Frame { phase: phase.clone(), stage: Stage::Gather, actor, queue, later, last, successor }
    }
}

/// What a frame does next.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stage {
    Gather,
    Start,
    Act,
    /// Open the part after this one, or the first.
    Parts(Option<Name>),
    End,
    Expire,
    Repeat,
}

/// When a lasting effect ends.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Timer {
    pub entity: EntityId,
    pub phase: Name,
    /// Only this actor's phase counts.
    pub whose: Option<EntityId>,
    /// The phase has started, so its end is the effect's.
    pub running: bool,
    /// How many turns others have been listed for since its actor last was.
    pub passed_over: u32,
}

/// How often a limited hook or action has been used by one owner since `phase` last started.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Uses {
    pub owner: EntityId,
    pub key: Name,
    pub phase: Name,
    pub count: u32,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[non_exhaustive]
pub struct Outcome {
    /// `won`, `lost` or a word of the rule set's.
    pub word: String,
    /// Why, in the rule set's words.
    pub reason: Option<String>,
    /// The ids of those who have won, if the rules name them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub winners: Option<Vec<String>>,
}

/// Tells caches that something changed. No two versions share a stamp, even across undo, and it is
/// no part of the position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp(pub u64);

impl Default for Stamp {
    fn default() -> Stamp {
        thread_local!(static LAST: Cell<u64> = const { Cell::new(0) });
        LAST.set(LAST.get() + 1);
        Stamp(LAST.get())
    }
}

impl PartialEq for Stamp {
    fn eq(&self, _: &Stamp) -> bool {
        true
    }
}

/// The sum of the weights of all stored fields. It follows from them, and so is no part of the position.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Weight(pub usize);

impl PartialEq for Weight {
    fn eq(&self, _: &Weight) -> bool {
        true
    }
}

/// Entities and the board are shared between copies until one of them writes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct State {
    pub seed: u64,
    /// How far each named random stream has been read.
    pub streams: Vec<(Rc<str>, u64)>,
    /// Faces that the next throws of these dice will show.
    pub forced: Vec<(Name, Data)>,
    /// Cards that were put on top of a pile by hand and have not left it.
    pub stacked: Vec<EntityId>,
    /// Rolls and draws are asked of the players.
    pub manual: bool,
    pub entities: Vec<Rc<Entity>>,
    /// How many copies of each definition have been made, for numbering them.
    pub made: Vec<(Name, u32)>,
    /// In order of entry. Plain cells are left out.
    pub in_play: Vec<EntityId>,
    pub party: Vec<EntityId>,
    pub board: Rc<Board>,
    pub frames: Vec<Frame>,
    pub timers: Vec<Timer>,
    pub uses: Vec<Uses>,
    /// Keys of the hooks and actions that are switched off.
    pub disabled: Vec<Name>,
    pub turns: u32,
    pub outcome: Option<Outcome>,
    pub glimpses: Vec<Glimpse>,
    /// They are no part of the hash, since no rule can read them.
    pub doubts: Doubts,
    pub veil: Option<Rc<Veil>>,
    /// Changes with the set of live hooks.
    pub hooks_stamp: Stamp,
    /// Changes with the set of entities in play.
    pub play_stamp: Stamp,
    /// Changes with the parts of the board, and with the fields that a search reads: `move_cost`, `open` and `hidden`.
    pub ground_stamp: Stamp,
    pub stored_bytes: Weight,
}

impl Index<EntityId> for State {
    type Output = Entity;
    fn index(&self, id: EntityId) -> &Entity {
        &self.entities[id.index()]
    }
}

impl State {
    #[inline]
    pub fn edit(&mut self, id: EntityId) -> &mut Entity {
        Rc::make_mut(&mut self.entities[id.index()])
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = EntityId> + use<> {
        (0..self.entities.len() as u32).map(EntityId)
    }

    /// Every entity that has not been destroyed.
    pub fn present(&self) -> impl Iterator<Item = EntityId> {
        self.ids().filter(|&id| !self[id].gone)
    }

    /// The entity, then what holds it, and so on.
    pub fn chain(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        std::iter::successors(Some(id), |&inner| self[inner].at)
    }

    pub fn cell_of(&self, id: EntityId) -> Option<CellIx> {
        self.chain(id).find_map(|holder| match self[holder].part {
            Part::Cell(cell) => Some(cell),
            _ => None,
        })
    }

    /// The cells of the part that holds something: one, those of a tile, or all around an edge or a corner.
    pub fn cells_under(&self, id: EntityId) -> Cells {
        let layout = &self.board.layout;
        let found = self.chain(id).find_map(|holder| match self[holder].part {
            Part::None => None,
            Part::Cell(cell) => Some(Cells::from_slice(&[cell])),
            Part::Tile(tile) => Some(layout.cells_of_tile(tile).into()),
            Part::Edge(edge) => Some(Cells::from_slice(&layout.edges[edge as usize].ends)),
            Part::Corner(corner) => Some(layout.around(layout.corners[corner as usize])),
        });
        found.unwrap_or_default()
    }

    pub fn tile_of(&self, id: EntityId) -> Option<u32> {
        self.chain(id).find_map(|holder| match self[holder].part {
            Part::Tile(tile) => Some(tile),
            _ => None,
        })
    }

    pub fn cell_entity(&self, cell: CellIx) -> EntityId {
        self.board.cells[cell as usize]
    }

    /// Whose turn it is: the actor of the innermost phase that has one.
    pub fn active(&self) -> Option<EntityId> {
        self.frames.iter().rev().find_map(|frame| frame.actor)
    }

    /// Whether the phase at a depth still takes actions.
    pub fn is_acting_at(&self, depth: usize) -> bool {
        self.outcome.is_none() && self.frames.get(depth).is_some_and(|frame| frame.stage == Stage::Act)
    }

    /// Has a frame and all inside it end once the present step is over, and drops their queued steps.
    pub fn end_frame(&mut self, target: usize) {
        for (depth, frame) in self.frames[target..].iter_mut().enumerate() {
            frame.later.clear();
            frame.last |= depth > 0;
            frame.stage = match &frame.stage {
                Stage::Gather | Stage::Start | Stage::Repeat => Stage::Repeat,
                Stage::Act | Stage::Parts(_) | Stage::End => Stage::End,
                Stage::Expire => Stage::Expire,
            };
        }
    }

    /// The entity with this id. Letter case, `_` for `-` and the order of a door's squares do not matter.
    pub fn find(&self, name: &str) -> Option<EntityId> {
        let exact = |name: &str| self.present().find(|&id| &*self[id].id == name);
        let square = self.board.layout.named(name).map(|cell| self.cell_entity(cell));
        square.or_else(|| exact(name)).or_else(|| {
            let plain = name.to_lowercase().replace('_', "-");
            let reversed = plain.split_once('|').map(|(a, b)| format!("{b}|{a}"));
            let is_plain =
                |id: &str| !id.bytes().any(|byte| byte == b'_' || byte.is_ascii_uppercase() || !byte.is_ascii());
            let is_alike =
                |id: &str| if is_plain(id) { id == plain } else { id.to_lowercase().replace('_', "-") == plain };
            let loose = || self.present().find(|&id| is_alike(&self[id].id));
            loose().or_else(|| exact(&reversed?))
        })
    }

    /// A value as Lua would write it, with entities as ids.
    pub fn code(&self, data: &Data) -> String {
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
            Data::Entity(id) => self.id_of(*id),
            Data::List(items) => braces(items.iter().map(|item| self.code(item)).collect()),
            Data::Map(pairs) => braces(pairs.iter().map(pair).collect()),
        }
    }

    /// A value as JSON, with entities as ids.
    pub fn json(&self, data: &Data) -> serde_json::Value {
        let key = |key: &Data| key.as_text().map_or_else(|| self.code(key), str::to_string);
        match data {
            Data::Nil => serde_json::Value::Null,
            Data::Bool(flag) => (*flag).into(),
            Data::Int(n) => (*n).into(),
            Data::Float(n) => (*n).into(),
            Data::Text(text) => text.to_string().into(),
            Data::Entity(id) => self.id_of(*id).into(),
            Data::List(items) => items.iter().map(|item| self.json(item)).collect(),
            Data::Map(pairs) => pairs.iter().map(|(k, value)| (key(k), self.json(value))).collect(),
        }
    }

    /// The id that users type for an entity. One that is hidden goes by its place: `deck:1`.
    pub fn id_of(&self, entity: EntityId) -> String {
        match self[entity].at {
            _ if !self.hides(entity) => self[entity].id.to_string(),
            Some(holder) if !self.hides_place(entity) => {
                let place = self[holder].contents.iter().position(|&own| own == entity).unwrap_or(0);
                format!("{}:{}", self.id_of(holder), place + 1)
            }
            _ => "hidden".into(),
        }
    }

    /// Whether this is a viewer's copy of the state, and they do not know what an entity is.
    #[inline]
    pub fn hides(&self, entity: EntityId) -> bool {
        self.veil.as_ref().is_some_and(|veil| veil.hidden.contains(&entity))
    }

    #[inline]
    pub fn masks(&self, entity: EntityId) -> bool {
        self.veil.as_ref().is_some_and(|veil| veil.masked.contains(&entity))
    }

    pub fn hides_place(&self, entity: EntityId) -> bool {
        self.veil.as_ref().is_some_and(|veil| veil.unplaced.contains(&entity))
    }

    pub fn hides_field(&self, entity: EntityId, field: &Name) -> bool {
        self.veil.as_ref().is_some_and(|veil| veil.fields.contains(&(entity, field.clone())))
    }

    pub fn weigh(&mut self) {
        self.stored_bytes.0 =
            self.entities.iter().flat_map(|entity| &entity.fields).map(|(_, data)| data.weight()).sum();
    }

    /// Whether every reference points at something. A state from a file is checked before use.
    pub fn is_sound(&self) -> bool {
        let known = |id: EntityId| id.index() < self.entities.len();
        let board = &self.board;
        let mut is_listed = vec![false; self.entities.len()];
        let mut contents = self.entities.iter().flat_map(|entity| &entity.contents);
        if !contents.all(|&id| known(id) && !std::mem::replace(&mut is_listed[id.index()], true)) {
            return false;
        }
        let entity = |(entity, id): (&Rc<Entity>, EntityId)| {
            let held = |&inner: &EntityId| known(inner) && self[inner].at == Some(id);
            entity.at.is_none_or(known)
                && entity.at.is_some() == is_listed[id.index()]
                && entity.contents.iter().all(held)
                && entity.fields.iter().all(|(_, data)| data.all_entities(&known))
                && match entity.part {
                    Part::None => true,
                    Part::Cell(ix) => board.cells.get(ix as usize) == Some(&id),
                    Part::Tile(ix) => board.tiles.get(ix as usize) == Some(&id),
                    Part::Edge(ix) => board.edges.get(ix as usize) == Some(&id),
                    Part::Corner(ix) => board.corners.get(ix as usize) == Some(&id),
                }
        };
        let frame = |frame: &Frame| {
            frame.actor.iter().chain(&frame.queue).all(|&id| known(id))
                && frame.later.iter().flat_map(|(_, args)| args).all(|arg| arg.all_entities(&known))
        };
        let lists =
            [&self.stacked, &self.in_play, &self.party, &board.cells, &board.tiles, &board.edges, &board.corners];
        !self.entities.is_empty()
            && board.is_sound()
            && self.entities.iter().zip(self.ids()).all(entity)
            && self.ids().all(|id| self.chain(id).nth(MAX_NESTING).is_none())
            && lists.into_iter().flatten().all(|&id| known(id))
            && board
                .parts()
                .all(|(id, part)| self[id].part == part && !self[id].gone && self[id].at == Some(board.holder_of(part)))
            && self[EntityId::GAME].at.is_none()
            && self.frames.iter().all(frame)
            && self.timers.iter().all(|timer| known(timer.entity) && timer.whose.is_none_or(known))
            && self.glimpses.iter().all(|glimpse| known(glimpse.what) && known(glimpse.by))
            && self.doubts.all().iter().all(|(card, piles)| known(*card) && piles.iter().all(|&pile| known(pile)))
            && self.uses.iter().all(|uses| known(uses.owner))
            && self.forced.iter().all(|(_, face)| face.all_entities(&known))
    }
}
