//! The quiet node, for programs that search.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Game, Obeying, format1};
use crate::fault::{Error, Result};
use crate::lua::Interrupt;
use crate::model::Outcome;
use crate::play::drive::drive;
use crate::play::{Drive, Position, Rules, Setup, setup};
use crate::search::{Branch, Prospect};
use crate::view::Decision;
use crate::view::decision::Awaited;

/// A position to search from. It plays the same game as a [`Game`], but keeps no history or log and makes no words,
/// so that a move costs little more than it does in a simulation. Cloning is cheap.
///
/// Options are named by their places, which are those that they have in the [`Decision`].
#[derive(Clone)]
pub struct Node {
    rules: Rules,
    branch: Branch,
    interrupt: Option<Interrupt>,
}

impl Node {
    /// Sets a game up and plays to its first decision.
    pub fn start(rules: &Rules, setup: &Setup) -> Result<Node> {
        let seating = setup::seating(rules.vm(), setup)?;
        let branch =
            Branch::reach(rules.vm(), &Position::default(), Drive { start: Some(&seating), ..Drive::default() }, None)?;
        Ok(Node { rules: rules.clone(), branch, interrupt: None })
    }

    /// There are none once the game is over.
    pub fn options(&self) -> &[Prospect] {
        &self.branch.asked.options
    }

    /// The id of the entity that is asked. There is none if the team is.
    pub fn who(&self) -> Option<&str> {
        self.branch.asked.who.map(|id| &*self.branch.undealt()[id].id)
    }

    /// Takes an option, and plays on to the next decision. After an error the node is as it was.
    pub fn apply(&mut self, option: usize) -> Result<()> {
        let missing = || Error::Refused(format!("there are {} options, counted from 0", self.options().len()));
        let option = self.options().get(option).ok_or_else(missing)?;
        let next = self.branch.after(&Obeying::new(&self.rules, &self.interrupt), option)?;
        self.branch = next;
        Ok(())
    }

    /// Forgets all that the one who is asked cannot know: future rolls, unseen cards, secret fields and what has been forced.
    /// The options stay as they are.
    pub fn deal_afresh(&mut self, seed: u64) {
        if !self.options().is_empty() {
            self.branch = self.branch.dealt(self.rules.book(), seed);
        }
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.branch.undealt().outcome.as_ref()
    }

    /// Stands for the state, as [`Game::digest`] does.
    pub fn digest(&self) -> u64 {
        format1::digest(&self.branch.state(self.rules.book()))
    }

    /// The open question in words, which costs about as much as a move.
    pub fn decision(&self) -> Result<Option<Decision>> {
        let awaited = Rc::new(RefCell::new(Awaited::default()));
        drive(&Obeying::new(&self.rules, &self.interrupt), &self.branch.position, Drive::default(), awaited.clone())?;
        Ok(awaited.take().0)
    }
}

impl Game {
    /// The present position, to search from. It knows what the game does, until it is [dealt afresh](Node::deal_afresh).
    pub fn node(&self) -> Result<Node> {
        if self.stop().is_some() {
            return Err(Error::Refused("the game is stopped at an event; `continue` goes on".into()));
        }
        Ok(Node { rules: self.rules.clone(), branch: self.branch()?, interrupt: self.interrupt.clone() })
    }

    pub(super) fn branch(&self) -> Result<Branch> {
        Ok(Branch::reach(&self.vm(), &self.now.position, Drive::default(), None)?)
    }
}
