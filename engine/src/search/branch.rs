//! A position that can be played on from cheaply: its options are known, and are named by their places.

use std::cell::RefCell;
use std::rc::Rc;

use crate::model::{EntityId, Name, State};
use crate::play::drive::drive;
use crate::play::{Deal, Drive, Failure, Pick, Policy, Position, Question, Reached, Vm};
use crate::rules::Book;

/// An option of a [`Node`](crate::Node), which has not been put in words.
#[derive(Clone, Debug)]
pub struct Prospect {
    pick: Pick,
    action: Option<Name>,
    concedes: bool,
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
    pub who: Option<EntityId>,
    pub options: Rc<[Prospect]>,
}

/// Notes the first question, and has the game rest there.
#[derive(Default)]
struct Rest {
    who: Option<EntityId>,
    options: Rc<[Prospect]>,
}

impl Policy for Rest {
    fn pick(&mut self, vm: &Vm, question: &Question) -> mlua::Result<Option<usize>> {
        (self.who, self.options) = (question.asking.who, prospects(vm, question));
        Ok(None)
    }
}

fn prospects(vm: &Vm, question: &Question) -> Rc<[Prospect]> {
    let actions = question.offers.iter().map(|offer| offer.as_move().map(|taken| &vm.book.actions[taken.action]));
    let prospect = |(at, action): (usize, Option<&crate::rules::Action>)| Prospect {
        pick: question.pick(at),
        action: action.map(|action| action.id.clone()),
        concedes: action.is_some_and(|action| action.concedes),
    };
    actions.enumerate().map(prospect).collect()
}

impl Branch {
    /// At the question that a policy is being asked.
    pub fn at(vm: &Vm, question: &Question) -> Branch {
        let (position, undealt) = (question.position(vm), Rc::new(vm.state().clone()));
        Branch { position, undealt, who: question.asking.who, options: prospects(vm, question) }
    }

    /// At the first question from a position on, or at the end of the game.
    pub fn reach(vm: &Vm, from: &Position, how: Drive) -> Result<Branch, Failure> {
        let rest = Rc::new(RefCell::new(Rest::default()));
        let reached = drive(vm, from, how, rest.clone())?;
        let Rest { who, options } = rest.take();
        Ok(Branch { position: reached.position, undealt: reached.state, who, options })
    }

    /// The same question, with all that the players cannot know dealt afresh.
    pub fn dealt(&self, deal: Deal) -> Branch {
        let mut branch = self.clone();
        branch.position.picks.pop_if(|pick| matches!(pick, Pick::Deal(_)));
        branch.position.picks.push(Pick::Deal(deal));
        branch
    }

    /// What no deal changes: the outcome, the turns, the ids.
    pub fn undealt(&self) -> &State {
        &self.undealt
    }

    pub fn state(&self, book: &Book) -> State {
        let mut state = State::clone(&self.undealt);
        if let Some(Pick::Deal(deal)) = self.position.picks.last() {
            state.deal(book, *deal);
        }
        state
    }

    fn with(&self, option: &Prospect) -> Position {
        let mut position = self.position.clone();
        position.picks.push(option.pick.clone());
        position
    }

    /// The branch at the next question after an option.
    pub fn after(&self, vm: &Vm, option: &Prospect) -> Result<Branch, Failure> {
        Branch::reach(vm, &self.with(option), Drive::default())
    }

    /// Takes an option, and has a policy answer what follows, up to the next choice of an action.
    pub fn follow(
        &self,
        vm: &Vm,
        option: &Prospect,
        policy: Rc<RefCell<dyn Policy>>,
        settles_chance: bool,
    ) -> Result<Reached, Failure> {
        let how = Drive { forgets: true, ends_at_action: true, settles_chance, ..Drive::default() };
        drive(vm, &self.with(option), how, policy)
    }
}
