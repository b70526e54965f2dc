//! For whom a bot decides, what it knows, and which options are its to take.

use smallvec::SmallVec;

use crate::model::{EntityId, Eyes, Seats};
use crate::play::{Deal, Offer, Question, Vm, World};

#[derive(Clone, Default)]
pub(crate) struct Stance {
    /// There is none where the party decides as one.
    pub who: Option<EntityId>,
    /// The places of the options that are its own, and that do not give the game up.
    pub open: SmallVec<[usize; 16]>,
}

/// Where several have options of their own, the first decides alone if they choose in secret or are on different sides.
fn lone_decider(world: World, question: &Question) -> Option<EntityId> {
    let mut owners = question.offers.iter().filter_map(|offer| offer.owner(world.book));
    let first = owners.next()?;
    let is_secret = question.offers.iter().any(|offer| offer.committer().is_some());
    let is_alone = is_secret
        || (question.is_action() && owners.any(|other| other != first && world.side_of(other) != world.side_of(first)));
    is_alone.then_some(first)
}

/// Whether an option of `owner` is one that a friend of `who` can take at any time, and about nothing secret.
#[cold]
fn is_interruption_by_an_ally(world: World, who: Option<EntityId>, owner: EntityId, offer: &Offer) -> bool {
    let is_in_sight = |id| !world.is_private(id) || world.audience(id).includes(&Eyes::Of(world.eyes_of(who)));
    let is_interruption = offer.as_move().is_some_and(|taken| world.book.actions[taken.action].anytime);
    let is_ally = who.is_some_and(|who| world.side_of(who) == world.side_of(owner));
    is_interruption && is_ally && offer.mentions().into_iter().all(is_in_sight)
}

impl Stance {
    /// `seat` is the one that the bot plays, if it does not play them all. Where that has no option, another decides.
    #[inline]
    pub fn of(vm: &Vm, question: &Question, seat: Option<EntityId>) -> Stance {
        vm.read(|world| {
            let has_options =
                |&seat: &EntityId| question.offers.iter().any(|offer| offer.owner(world.book) == Some(seat));
            let who =
                question.asking.who.or_else(|| seat.filter(has_options).or_else(|| lone_decider(world, question)));
            // In a game with one mind for the party, the one who is asked may have a friend interrupt.
            let is_friends = |owner, offer| seat.is_none() && is_interruption_by_an_ally(world, who, owner, offer);
            let is_open = |offer| {
                let is_own = Offer::owner(offer, world.book)
                    .is_none_or(|owner| who.is_none_or(|who| who == owner) || is_friends(owner, offer));
                is_own && !offer.as_move().is_some_and(|taken| world.book.actions[taken.action].concedes)
            };
            let mut open = SmallVec::new();
            for (at, offer) in question.offers.iter().enumerate() {
                if is_open(offer) {
                    open.push(at);
                }
            }
            Stance { who, open }
        })
    }

    /// How to deal afresh all that it has not seen. The seed is yet to be set.
    pub fn deal(&self, vm: &Vm, question: &Question) -> Deal {
        vm.read(|world| {
            let eyes: Seats = world.eyes_of(self.who);
            let is_unknown =
                |id: EntityId| world.is_unseen(id) && !world.own_audience(id).includes(&Eyes::Of(eyes.clone()));
            let mut named =
                self.open.iter().flat_map(|&at| question.offers[at].data()).filter_map(|data| data.as_entity());
            Deal { seed: 0, keeps_forcing: false, is_pinned: named.any(is_unknown), eyes }
        })
    }
}
