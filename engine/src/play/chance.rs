//! Where chance comes from, and shuffling and uncovering cards.

use std::rc::Rc;

use mlua::Value;

use super::{Asking, Offer, Vm, question};
use crate::lua::convert::to_shown;
use crate::lua::fail;
use crate::model::{Audience, Data, EntityId, Stream};

/// Reads on from a named stream.
#[inline]
pub(super) fn with_stream<T>(vm: &Vm, name: &str, work: impl FnOnce(&mut Stream) -> T) -> mlua::Result<T> {
    vm.impure("roll or shuffle")?;
    vm.run.borrow_mut().chanced = true;
    let (mut state, mut streams) = (vm.state.borrow_mut(), vm.streams.borrow_mut());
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
    Ok(result)
}

/// Whether a policy or real dice decide what the streams otherwise would.
#[inline]
pub(super) fn is_settled_elsewhere(vm: &Vm) -> bool {
    vm.state().manual || is_settled_by_policy(vm)
}

#[inline]
fn is_settled_by_policy(vm: &Vm) -> bool {
    let run = vm.run.borrow();
    run.settles_chance && !run.is_replaying()
}

/// One of several equally likely outcomes, or `None` if the streams are to decide.
#[inline]
pub(super) fn settled(vm: &Vm, outcomes: &[Data], asking: impl FnOnce() -> Asking) -> mlua::Result<Option<usize>> {
    if outcomes.is_empty() || !is_settled_elsewhere(vm) {
        return Ok(None);
    }
    settle(vm, outcomes, Asking { is_chance: true, ..asking() })
}

fn asking(prompt: String, verb: &str) -> Asking {
    Asking { prompt: Some(prompt), verb: Some(verb.into()), ..Asking::default() }
}

fn settle(vm: &Vm, outcomes: &[Data], asking: Asking) -> mlua::Result<Option<usize>> {
    let first = |&at: &usize| !outcomes[..at].contains(&outcomes[at]);
    let mut distinct: Vec<usize> = (0..outcomes.len()).filter(first).collect();
    if asking.verb.as_deref() == Some("drew") {
        distinct.sort_by(|&a, &b| outcomes[a].key_order(&outcomes[b]));
    }
    if let (true, Some(policy)) = (is_settled_by_policy(vm), &vm.run.borrow().policy) {
        let weights = distinct.iter().map(|&at| outcomes.iter().filter(|other| **other == outcomes[at]).count());
        return Ok(distinct.get(policy.borrow_mut().chance(weights.collect())).copied());
    }
    let offer = |&at: &usize| Offer::Answer {
        value: Value::Integer(at as i64),
        word: outcomes[at].clone(),
        label: None,
        by: None,
    };
    Ok(question::ask(vm, asking, false, || Ok(distinct.iter().map(offer).collect()))?.as_usize())
}

pub(super) fn pick_at_random(vm: &Vm, mut items: Vec<Value>) -> mlua::Result<Value> {
    if items.len() < 2 {
        return Ok(items.pop().unwrap_or_default());
    }
    let shown: Vec<Data> = items.iter().map(to_shown).collect();
    let at = match settled(vm, &shown, || asking("Pick one at random".into(), "picked"))? {
        Some(at) => at,
        None => with_stream(vm, "random pick", |stream| stream.below(items.len()))?,
    };
    Ok(items.swap_remove(at))
}

/// Shuffles a pile, or the cards from `first` to `last` in it, counted from 1.
pub(super) fn shuffle(vm: &Vm, pile: EntityId, first: Option<usize>, last: Option<usize>) -> mlua::Result<()> {
    let (mut cards, name) = (vm.state()[pile].contents.clone(), vm.state()[pile].id.clone());
    vm.spend(10 * cards.len())?;
    let end = last.unwrap_or(usize::MAX).min(cards.len());
    let range = first.unwrap_or(1).saturating_sub(1).min(end)..end;
    let is_added = |card: &EntityId| vm.added.contains(&vm.state()[*card].def);
    let (added, mut mixed): (Vec<_>, Vec<_>) = cards[range.clone()].iter().partition(|card| is_added(card));
    with_stream(vm, &format!("pile {name}"), |stream| stream.shuffle(&mut mixed))?;
    for card in added {
        vm.spend(mixed.len())?;
        mixed.insert(with_stream(vm, &format!("added to pile {name}"), |stream| stream.below(mixed.len() + 1))?, card);
    }
    cards[range.clone()].copy_from_slice(&mixed);
    let mut state = vm.write()?;
    state.lose_track(&cards[range]);
    state.edit(pile).contents = cards;
    Ok(())
}

/// The card at a depth, which an audience now sees. With real cards, the players say which it is.
pub(super) fn uncover(vm: &Vm, pile: EntityId, depth: usize, audience: Audience) -> mlua::Result<EntityId> {
    note_look(vm, pile);
    vm.impure("look at a pile's cards")?;
    let card_at = || vm.state()[pile].contents.get(depth).copied().ok_or_else(|| fail("the pile has no such card"));
    let card = card_at()?;
    let is_unknown = |card: EntityId| {
        vm.read(|world| world.own_audience(card) == Audience::nobody() && !world.state.stacked.contains(&card))
    };
    if is_settled_elsewhere(vm) && is_unknown(card) {
        let (places, defs): (Vec<usize>, Vec<Data>) = vm.read(|world| {
            let tier = |card| world.get(card, &world.book.names.tier);
            let cards = world.state[pile].contents.iter().copied().enumerate();
            let possible = cards.filter(|&(_, other)| is_unknown(other) && tier(other) == tier(card));
            possible.map(|(at, other)| (at, Data::text(&world.state[other].def))).unzip()
        });
        let question = || asking(format!("Draw from the {}", vm.read(|world| world.label(pile))), "drew");
        if let Some(&at) = settled(vm, &defs, question)?.and_then(|chosen| places.get(chosen)) {
            let mut state = vm.write()?;
            if at.max(depth) < state[pile].contents.len() {
                state.edit(pile).contents.swap(depth, at);
            }
        }
    }
    let card = card_at()?;
    if vm.read(|world| world.is_unseen(card)) {
        vm.run.borrow_mut().chanced = true;
        vm.write()?.disclose(&vm.book, card, None, audience);
    }
    Ok(card)
}

/// The card that is about to be drawn to a holder. One that stays face down is not shown, unless the holder is from a
/// pack for version 1, in which every draw is.
pub(super) fn top_card(vm: &Vm, pile: EntityId, to: Option<EntityId>) -> mlua::Result<Option<EntityId>> {
    let Some(top) = vm.state()[pile].contents.first().copied() else { return Ok(None) };
    let is_blind = to.is_some_and(|to| {
        vm.read(|world| {
            world.is_hand(to) || (world.is_face_down(to) && world.def(to).interface > 1) || world.is_concealed(top)
        })
    });
    uncover(vm, pile, 0, if is_blind { Audience::nobody() } else { Audience::Public }).map(Some)
}

/// Tells `odds` that a script has got at a pile whose make-up was only a guess.
#[inline]
pub(super) fn note_look(vm: &Vm, pile: EntityId) {
    if vm.guessed_piles.borrow().contains(&pile) {
        vm.has_used_a_guess.set(true);
    }
}
