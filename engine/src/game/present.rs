//! Running a position with an observer, and what that comes to.

use std::cell::{OnceCell, RefCell};
use std::ops::Deref;
use std::rc::Rc;

use super::format1;
use super::viewing::Shown;
use crate::lua::Interrupt;
use crate::model::{Data, State};
use crate::play::drive::drive;
use crate::play::{Drive, Failure, Position, Rules, Vm, World};
use crate::view::cause::Account;
use crate::view::decision::Awaited;
use crate::view::{Decision, Stop, wording};

/// The machine, which heeds one game's switch for as long as this lives. Other games share the machine.
pub(super) struct Obeying<'a> {
    vm: &'a Vm,
    outer: Option<Interrupt>,
}

impl<'a> Obeying<'a> {
    pub fn new(rules: &'a Rules, interrupt: &Option<Interrupt>) -> Obeying<'a> {
        Obeying { vm: rules.vm(), outer: rules.vm().host.budget.interrupt.replace(interrupt.clone()) }
    }
}

impl Deref for Obeying<'_> {
    type Target = Vm;
    fn deref(&self) -> &Vm {
        self.vm
    }
}

impl Drop for Obeying<'_> {
    fn drop(&mut self) {
        self.vm.host.budget.interrupt.replace(self.outer.take());
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Waiting {
    Decision(Decision),
    Stop(Stop),
    Nothing,
}

/// A position as the present rules play it.
#[derive(Clone)]
pub(super) struct Present {
    pub position: Position,
    /// As it stands, which may be in the middle of a step.
    pub state: Rc<State>,
    pub waiting: Waiting,
    pub hash: Rc<str>,
    pub shown: OnceCell<Shown>,
}

/// A run that has come to rest.
pub(super) struct Ran {
    position: Position,
    pub waiting: Waiting,
    pub account: Rc<Account>,
    /// How many events happened after the last input, and how many steps were completed.
    pub events: u32,
    pub steps: u32,
    /// The value of the last edit.
    pub result: Option<Data>,
    /// Watches that changed after the last event.
    pub notices: Vec<String>,
}

impl Ran {
    pub fn from(vm: &Vm, position: &Position, how: Drive) -> Result<Ran, Failure> {
        let awaited = Rc::new(RefCell::new(Awaited::default()));
        let mut reached = drive(vm, position, Drive { observed: true, ..how }, awaited.clone())?;
        let state = reached.state;
        reached.trace.settle(World { book: &vm.book, state: &state }, position.checkpoint.entities.len());
        let waiting = match (awaited.take().0, &reached.pause) {
            (_, Some(pause)) => Waiting::Stop(wording::stop(&state, pause)),
            (Some(decision), _) => Waiting::Decision(decision),
            _ => Waiting::Nothing,
        };
        Ok(Ran {
            position: reached.position,
            waiting,
            notices: reached.watches.iter().map(|change| wording::watch(&state, change)).collect(),
            account: Rc::new(Account { trace: reached.trace, state }),
            events: reached.events,
            steps: reached.steps,
            result: reached.result,
        })
    }

    pub fn present(&self) -> Present {
        let (position, state, waiting) = (self.position.clone(), self.account.state.clone(), self.waiting.clone());
        Present { hash: format1::hash(&position).into(), position, state, waiting, shown: OnceCell::new() }
    }
}
