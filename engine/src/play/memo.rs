//! Lists that follow from a state, kept until its stamps say that they may have changed.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use super::World;
use super::ground::Ground;
use crate::model::{EntityId, Name, NameMap};
use crate::rules::{Book, Channel, HookIx};

/// A list, and the stamp that it was made under.
type Stamped<T> = (u64, Rc<[T]>);

/// A hook and the entity in play that owns it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Listener {
    pub hook: HookIx,
    pub owner: EntityId,
}

pub(crate) struct Memo {
    by_sort: RefCell<NameMap<Stamped<EntityId>>>,
    hook_owners: RefCell<Stamped<EntityId>>,
    ground: RefCell<Rc<Ground>>,
    /// By the number of the channel.
    listeners: Vec<RefCell<Stamped<Listener>>>,
}

impl Memo {
    pub(super) fn new(book: &Book) -> Memo {
        let listeners = (0..book.channels).map(|_| RefCell::default()).collect();
        Memo { by_sort: RefCell::default(), hook_owners: RefCell::default(), ground: RefCell::default(), listeners }
    }

    /// Everything of a sort that is in play, in order of entry.
    pub fn all(&self, world: World, sort: &Name) -> Rc<[EntityId]> {
        let (state, mut by_sort) = (world.state, self.by_sort.borrow_mut());
        let (stamp, found) = by_sort.get_or_insert_with(sort, Default::default);
        if *stamp != state.play_stamp.0 {
            let pool = if *sort == world.book.names.cell { &state.board.cells } else { &state.in_play };
            (*stamp, *found) = (state.play_stamp.0, pool.iter().copied().filter(|&id| world.is(id, sort)).collect());
        }
        found.clone()
    }

    #[inline]
    pub(super) fn ground(&self, world: World) -> Rc<Ground> {
        let mut kept = self.ground.borrow_mut();
        if kept.stamp != world.state.ground_stamp.0 {
            *kept = Rc::new(Ground::of(world));
        }
        kept.clone()
    }

    /// The live hooks of a channel, if it has any, in firing order: priority, the rule set's order of owners,
    /// entry into play, then order of declaration.
    #[inline]
    pub fn listeners(&self, world: World, channel: &Channel) -> Option<Rc<[Listener]>> {
        let live = self.live(world, channel)?;
        if live.is_empty() { None } else { Some(live.clone()) }
    }

    #[inline]
    fn live(&self, world: World, channel: &Channel) -> Option<Ref<'_, Rc<[Listener]>>> {
        let kept = &self.listeners[channel.number?];
        if kept.borrow().0 != world.state.hooks_stamp.0 {
            self.gather(world, channel, &mut kept.borrow_mut());
        }
        Some(Ref::map(kept.borrow(), |kept| &kept.1))
    }

    /// The entities in play that have hooks, in order of entry.
    fn hook_owners(&self, world: World) -> Rc<[EntityId]> {
        let mut kept = self.hook_owners.borrow_mut();
        if kept.0 != world.state.hooks_stamp.0 {
            let owners = world.state.in_play.iter().copied().filter(|&id| !world.def(id).hooks.is_empty());
            let owners = owners.filter(|&id| !world.state.masks(id));
            *kept = (world.state.hooks_stamp.0, owners.collect());
        }
        kept.1.clone()
    }

    #[cold]
    fn gather(&self, world: World, channel: &Channel, kept: &mut Stamped<Listener>) {
        let (hooks, mut live) = (&world.book.hooks, Vec::new());
        for &owner in self.hook_owners(world).iter() {
            let own = channel.by_def.get(&world.state[owner].def).into_iter().flatten();
            let in_scope = own.filter(|&&hook| world.is_in_scope(&hooks[hook].scope));
            live.extend(in_scope.map(|&hook| Listener { hook, owner }));
        }
        live.sort_by_key(|listener| hooks[listener.hook].place_in_order());
        kept.0 = world.state.hooks_stamp.0;
        if *kept.1 != *live {
            kept.1 = live.into();
        }
    }
}
