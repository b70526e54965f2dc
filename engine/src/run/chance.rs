//! Throwing dice, and shuffling and uncovering cards.

use std::rc::Rc;

use mlua::Value;

use super::{Asking, CauseKind, Offer};
use crate::book::{Book, Die};
use crate::data::{Data, EntityId};
use crate::random::Stream;
use crate::script::convert::to_shown;
use crate::script::{Kernel, Vm, fail};
use crate::state::State;
use crate::world::World;

impl State {
    /// Starts every stream afresh from a new seed, and deals the unseen cards again within their tiers.
    /// The result does not depend on the order in which they lay.
    pub fn reseed(&mut self, book: &Book, seed: u64) {
        self.seed = seed;
        self.streams.clear();
        let world = World { book, state: self };
        let face_down = |&id: &EntityId| self[id].contents.len() > 1 && world.get(id, book.names.face_down).is_true();
        let piles: Vec<EntityId> = self.in_play.iter().copied().filter(face_down).collect();
        let mut stream = Stream::new(seed, "deal");
        for pile in piles {
            let world = World { book, state: self };
            let tier = |card| world.get(card, book.names.tier).as_int();
            let mut cards = self[pile].contents.clone();
            let mut places: Vec<usize> =
                (0..cards.len()).filter(|&at| !self[cards[at]].seen && !self.stacked.contains(&cards[at])).collect();
            places.sort_by_key(|&at| tier(cards[at]));
            let mut unseen: Vec<EntityId> = places.iter().map(|&at| cards[at]).collect();
            for of_one_tier in unseen.chunk_by_mut(|&a, &b| tier(a) == tier(b)) {
                of_one_tier.sort();
                stream.shuffle(of_one_tier);
            }
            places.into_iter().zip(unseen).for_each(|(at, card)| cards[at] = card);
            self.edit(pile).contents = cards;
        }
    }
}

impl Kernel {
    /// Reads on from a named stream.
    pub fn with_stream<T>(&self, name: &str, work: impl FnOnce(&mut Stream) -> T) -> T {
        self.run.borrow_mut().chanced = true;
        let (mut state, mut streams) = (self.state.borrow_mut(), self.streams.borrow_mut());
        let at = state.streams.iter().position(|(known, _)| &**known == name).unwrap_or_else(|| {
            state.streams.push((Rc::from(name), 0));
            state.streams.len() - 1
        });
        let fresh = || (state.streams[at].0.clone(), state.seed, Stream::new(state.seed, name));
        match streams.get(at) {
            Some((known, seed, _)) if *seed == state.seed && &**known == name => {}
            Some(_) => streams[at] = fresh(),
            None => streams.resize(at + 1, fresh()),
        }
        let stream = &mut streams[at].2;
        stream.seek(state.streams[at].1);
        let result = work(stream);
        state.streams[at].1 = stream.position();
        result
    }

    /// Whether a policy or real dice decide what the streams otherwise would.
    pub fn is_settled_elsewhere(&self) -> bool {
        self.state.borrow().manual || self.run.borrow().policy.as_ref().is_some_and(|policy| policy.settles_chance())
    }
}

impl Vm<'_> {
    fn with_stream<T>(self, name: &str, work: impl FnOnce(&mut Stream) -> T) -> mlua::Result<T> {
        self.impure("roll or shuffle").map(|()| self.kernel.with_stream(name, work))
    }

    /// One of several equally likely outcomes, or `None` if the streams are to decide.
    fn settled(self, outcomes: &[Data], prompt: impl FnOnce() -> String, verb: &str) -> mlua::Result<Option<usize>> {
        if outcomes.is_empty() || !self.kernel.is_settled_elsewhere() {
            return Ok(None);
        }
        let first = |&at: &usize| !outcomes[..at].contains(&outcomes[at]);
        let mut distinct: Vec<usize> = (0..outcomes.len()).filter(first).collect();
        if verb == "drew" {
            distinct.sort_by(|&a, &b| outcomes[a].key_order(&outcomes[b]));
        }
        if let Some(policy) = self.kernel.run.borrow_mut().policy.as_mut().filter(|policy| policy.settles_chance()) {
            let weights = distinct.iter().map(|&at| outcomes.iter().filter(|other| **other == outcomes[at]).count());
            return Ok(distinct.get(policy.chance(weights.collect())).copied());
        }
        let offer =
            |&at: &usize| Offer::Pick { value: Value::Integer(at as i64), word: outcomes[at].clone(), label: None };
        let asking =
            Asking { prompt: Some(self.lua.create_string(prompt())?), verb: Some(verb.into()), ..Asking::default() };
        Ok(self.ask(asking, false, || Ok(distinct.iter().map(offer).collect()))?.as_usize())
    }

    pub fn throw(self, die: &Die) -> mlua::Result<Data> {
        self.impure("roll or shuffle")?;
        let forced = self.state().forced.iter().position(|(forced, _)| *forced == die.id);
        let face = match forced {
            Some(at) => self.write()?.forced.remove(at).1,
            None => match self.settled(&die.faces, || format!("Roll a {} die", die.id), "rolled")? {
                Some(at) => die.faces[at].clone(),
                None => die.faces[self.with_stream(&die.id, |stream| stream.below(die.faces.len()))?].clone(),
            },
        };
        self.note(CauseKind::Die, |world| {
            format!("{}: {}{}", die.id, world.prose(&face), if forced.is_some() { " (forced)" } else { "" })
        })?;
        Ok(face)
    }

    pub fn pick_at_random(self, mut items: Vec<Value>) -> mlua::Result<Value> {
        if items.len() < 2 {
            return Ok(items.pop().unwrap_or_default());
        }
        let shown: Vec<Data> = items.iter().map(to_shown).collect();
        let at = match self.settled(&shown, || "Pick one at random".into(), "picked")? {
            Some(at) => at,
            None => self.with_stream("random pick", |stream| stream.below(items.len()))?,
        };
        Ok(items.swap_remove(at))
    }

    /// Shuffles a pile, or the cards from `first` to `last` in it, counted from 1.
    pub fn shuffle(self, pile: EntityId, first: Option<usize>, last: Option<usize>) -> mlua::Result<()> {
        let (mut cards, name) = (self.state()[pile].contents.clone(), self.state()[pile].id.clone());
        self.kernel.spend(10 * cards.len())?;
        let end = last.unwrap_or(usize::MAX).min(cards.len());
        let range = first.unwrap_or(1).saturating_sub(1).min(end)..end;
        self.with_stream(&format!("pile {name}"), |stream| stream.shuffle(&mut cards[range.clone()]))?;
        let mut state = self.write()?;
        for &card in &cards[range] {
            if state[card].seen {
                state.edit(card).seen = false;
            }
        }
        state.edit(pile).contents = cards;
        Ok(())
    }

    /// The card at a depth, which the players now see. With real cards, they say which it is.
    pub fn uncover(self, pile: EntityId, depth: usize) -> mlua::Result<EntityId> {
        self.impure("look at a pile's cards")?;
        let card_at =
            || self.state()[pile].contents.get(depth).copied().ok_or_else(|| fail("the pile has no such card"));
        let card = card_at()?;
        if self.kernel.is_settled_elsewhere()
            && self.read(|world| world.is_unseen(card) && !world.state.stacked.contains(&card))
        {
            let (places, defs): (Vec<usize>, Vec<Data>) = self.read(|world| {
                let tier = |card| world.get(card, world.book.names.tier);
                let cards = world.state[pile].contents.iter().copied().enumerate();
                let possible = cards.filter(|&(_, other)| {
                    world.is_unseen(other) && !world.state.stacked.contains(&other) && tier(other) == tier(card)
                });
                possible.map(|(at, other)| (at, Data::text(&world.state[other].def))).unzip()
            });
            let prompt = || format!("Draw from the {}", self.read(|world| world.label(pile)));
            if let Some(&at) = self.settled(&defs, prompt, "drew")?.and_then(|chosen| places.get(chosen)) {
                let mut state = self.write()?;
                if at.max(depth) < state[pile].contents.len() {
                    state.edit(pile).contents.swap(depth, at);
                }
            }
        }
        let card = card_at()?;
        if self.read(|world| world.is_unseen(card)) {
            self.kernel.run.borrow_mut().chanced = true;
            self.write()?.edit(card).seen = true;
        }
        Ok(card)
    }

    pub fn top_card(self, pile: EntityId) -> mlua::Result<Option<EntityId>> {
        let empty = self.state()[pile].contents.is_empty();
        (!empty).then(|| self.uncover(pile, 0)).transpose()
    }
}
