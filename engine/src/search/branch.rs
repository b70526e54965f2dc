//! A position that can be played on from cheaply: its options are known, and are named by their places.

use std::cell::RefCell;
use std::rc::Rc;

use super::stance::Stance;
use crate::model::{EntityId, Eyes, Name, State};
use crate::play::drive::drive;
use crate::play::{Deal, Drive, Failure, Pick, Policy, Position, Question, Reached, Vm, World};
use crate::rules::Book;

/// An option of a [`Node`](crate::Node), which has not been put in words.
#[derive(Clone, Debug)]
pub struct Prospect {
    pick: Pick,
    action: Option<Name>,
    concedes: bool,
    /// It takes none, or says no.
    pub(super) declines: bool,
    /// It is an action that costs nothing.
    pub(super) is_free: bool,
}

impl Prospect {
    /// The id of its action. An answer to a question has none.
    pub fn action(&self) -> Option<&str> {
        self.action.as_deref()
    }

    /// Whether it gives the game up.
    pub fn concedes(&self) -> bool {
        self.concedes
    }
}

#[derive(Clone)]
pub(crate) struct Branch {
    pub position: Position,
    /// As it stood before any deal at this position.
    undealt: Rc<State>,
    pub asked: Asked,
}

/// What is kept of a question.
#[derive(Clone, Default)]
pub(crate) struct Asked {
    pub who: Option<EntityId>,
    pub options: Rc<[Prospect]>,
    pub is_action: bool,
    pub stance: Stance,
    /// Of all that the stance has not seen.
    pub deal: Deal,
}

impl Asked {
    fn of(vm: &Vm, question: &Question, stance: Stance) -> Asked {
        let (who, options, deal) = (question.asking.who, prospects(vm, question), stance.deal(vm, question));
        Asked { who, options, is_action: question.is_action(), stance, deal }
    }
}

/// Notes the first question, and has the game rest there.
#[derive(Default)]
struct Rest {
    seat: Option<EntityId>,
    asked: Asked,
}

impl Policy for Rest {
    fn pick(&mut self, vm: &Vm, question: &Question) -> mlua::Result<Option<usize>> {
        self.asked = Asked::of(vm, question, Stance::of(vm, question, self.seat));
        Ok(None)
    }
}

fn prospects(vm: &Vm, question: &Question) -> Rc<[Prospect]> {
    let actions = question.offers.iter().map(|offer| offer.as_move().map(|taken| &vm.book.actions[taken.action]));
    let prospect = |(at, action): (usize, Option<&crate::rules::Action>)| Prospect {
        pick: question.pick(at),
        action: action.map(|action| action.id.clone()),
        concedes: action.is_some_and(|action| action.concedes),
        declines: question.offers[at].declines(),
        is_free: question.offers[at].as_move().is_some_and(|taken| taken.cost == 0),
    };
    actions.enumerate().map(prospect).collect()
}

impl Branch {
    /// At the question that a policy is being asked.
    pub fn at(vm: &Vm, question: &Question, stance: Stance) -> Branch {
        let (position, undealt) = (question.position(vm), Rc::new(vm.state().clone()));
        Branch { position, undealt, asked: Asked::of(vm, question, stance) }
    }

    /// At the first question from a position on, or at the end of the game. A bot there would play `seat`.
    pub fn reach(vm: &Vm, from: &Position, how: Drive, seat: Option<EntityId>) -> Result<Branch, Failure> {
        let rest = Rc::new(RefCell::new(Rest { seat, ..Rest::default() }));
        let reached = drive(vm, from, how, rest.clone())?;
        Ok(Branch { position: reached.position, undealt: reached.state, asked: rest.take().asked })
    }

    /// The same question, with all that its stance has not seen dealt afresh.
    pub fn dealt(&self, book: &Book, seed: u64) -> Branch {
        self.dealt_by(book, Deal { seed, ..self.asked.deal.clone() })
    }

    pub fn dealt_by(&self, book: &Book, deal: Deal) -> Branch {
        let mut branch = self.clone();
        // Between steps nothing is run again, so one deal serves every option.
        if self.asked.is_action && self.position.tape.is_empty() && self.position.picks.is_empty() {
            Rc::make_mut(&mut branch.undealt).deal(book, &deal);
            branch.position.checkpoint = branch.undealt.clone();
        } else {
            branch.position.picks.pop_if(|pick| matches!(pick, Pick::Deal(_)));
            branch.position.picks.push(Pick::Deal(deal));
        }
        branch
    }

    /// Whether the same option could lead to different things under two deals, though no die is thrown or card drawn.
    pub fn is_guesswork(&self, book: &Book) -> bool {
        let (world, deal) = (World { book, state: &self.undealt }, &self.asked.deal);
        let is_alone_in_doubt = |&pile: &EntityId| world.state[pile].contents.len() == 1;
        let eyes = Eyes::Of(deal.eyes.clone());
        deal.is_pinned || world.has_private_secrets(&eyes) || world.piles_in_doubt(&eyes).iter().any(is_alone_in_doubt)
    }

    /// Stands for all that is known here.
    pub fn known(&self, book: &Book) -> u64 {
        self.dealt(book, 0).state(book).fingerprint(None) ^ self.asked.options.len() as u64
    }

    /// What no deal changes: the outcome, the turns, the ids.
    pub fn undealt(&self) -> &State {
        &self.undealt
    }

    pub fn state(&self, book: &Book) -> State {
        let mut state = State::clone(&self.undealt);
        if let Some(Pick::Deal(deal)) = self.position.picks.last() {
            state.deal(book, deal);
        }
        state
    }

    pub(super) fn with(&self, option: &Prospect) -> Position {
        let mut position = self.position.clone();
        position.picks.push(option.pick.clone());
        position
    }

    /// The branch at the next question after an option.
    pub fn after(&self, vm: &Vm, option: &Prospect) -> Result<Branch, Failure> {
        Branch::reach(vm, &self.with(option), Drive::default(), None)
    }

    /// Takes an option, and has a policy answer what follows and settle chance, up to the next choice of an action.
    pub fn follow(
        &self,
        vm: &Vm,
        option: &Prospect,
        policy: Rc<RefCell<dyn Policy>>,
        keeps_to_the_map: bool,
    ) -> Result<Reached, Failure> {
        let how =
            Drive { forgets: true, ends_at_action: true, settles_chance: true, keeps_to_the_map, ..Drive::default() };
        drive(vm, &self.with(option), how, policy)
    }
}
