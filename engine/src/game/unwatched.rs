//! Proving that a game does not depend on being watched.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Game, format1};
use crate::fault::{Fault, Result};
use crate::play::drive::drive;
use crate::play::{Drive, Position, Taped, setup};
use crate::view::decision::Awaited;

pub(super) const ENDS_DIFFERENTLY: &str =
    "this game ends differently when it is watched, which is a fault in Rulekeeper";

impl Game {
    /// Makes the inputs from this one on again with no observer, as a simulation would, and fails unless each leads to the
    /// same position and the last to the same state. Input 0 is the set-up.
    #[doc(hidden)]
    pub fn check_unwatched(&self, first: usize) -> Result<()> {
        let vm = self.vm();
        let run = |position: &Position, how: Drive| {
            let awaited = Rc::new(RefCell::new(Awaited::default()));
            drive(&vm, position, how, awaited.clone()).map(|reached| (reached, awaited.take().0))
        };
        for (at, moment) in self.moments[..=self.at].iter().enumerate().skip(first) {
            let (reached, _) = match (&moment.input, at.checked_sub(1)) {
                (Some(input), Some(before)) => {
                    let mut position = self.stored_position(before)?.clone();
                    // Only an observer can stop at an event.
                    if position.cursor.is_some() || moment.stopped_after.is_some() {
                        continue;
                    }
                    let asker = run(&position, Drive::default())?.1.map(|decision| decision.asker).unwrap_or_default();
                    position.tape.push(match &input.code {
                        Some(code) => Taped::Edit { code: code.clone(), event: None },
                        None => Taped::Answer { asker, id: input.line.clone() },
                    });
                    run(&position, Drive::default())?
                }
                _ => {
                    let seating = setup::seating(&vm, &self.setup)?;
                    run(&Position::default(), Drive { start: Some(&seating), ..Drive::default() })?
                }
            };
            if *format1::hash(&reached.position) != *moment.hash || (at == self.at && reached.state != self.now.state) {
                return Err(Fault::new(ENDS_DIFFERENTLY).into());
            }
        }
        Ok(())
    }
}
