//! What happened and why, and why a value is what it is.

use std::rc::Rc;

use super::Game;
use super::history::Input;
use crate::fault::{Error, Result, suggest};
use crate::model::{Data, State};
use crate::play::{Drive, edit};
use crate::view::cause::Account;
use crate::view::{Beat, Cause, refusal};

const MOST_SHOWN_INPUTS: usize = 20;

impl Game {
    /// The input that a moment belongs to, above some of what it led to.
    fn heading(&self, at: usize, children: Vec<Cause>) -> Cause {
        let (number, own) = (1..).zip(self.counted().take_while(|&own| own <= at)).last().unwrap_or((0, 0));
        let input = self.past_input(&self.moments[own]);
        let secret = || input.by.as_ref().map_or("a secret".into(), |seat| format!("a secret of {seat}"));
        Cause::of_input(number, (number > 0).then(|| input.line.clone().unwrap_or_else(secret)).as_deref(), children)
    }

    /// What the viewer may know of a moment's causes.
    fn accounts(&self, at: usize) -> Result<Vec<Rc<Account>>> {
        match &self.whole_moment(at).accounts[..] {
            [] => Err(Error::Refused("its causes are not known: it was played before a load, by other rules".into())),
            accounts => Ok(accounts.iter().map(|account| self.as_told(account)).collect()),
        }
    }

    /// All that the last input led to. For a strict viewer, that includes what other seats have done since.
    pub fn why(&self) -> Result<Cause> {
        let (first, mut causes) = (self.stretch(self.input_count()).map_or(self.at, |own| own.start), Vec::new());
        for at in first..=self.at {
            causes.extend(self.accounts(at)?.iter().flat_map(|account| account.causes()));
        }
        Ok(self.heading(self.at, causes))
    }

    /// What led to a line of the log.
    pub fn why_line(&self, number: usize) -> Result<Cause> {
        let (eyes, mut before) = (self.eyes(), 0);
        for (input, moment) in self.moments[..=self.at].iter().enumerate() {
            let count = moment.count_told(&eyes);
            if (before + 1..=before + count).contains(&number) {
                let accounts = self.accounts(input)?;
                let mut lines = accounts.iter().flat_map(|own| own.trace.said().map(move |(at, _)| (own, at)));
                let causes = lines.nth(number - before - 1).map(|(account, at)| account.leading_to(at));
                return Ok(self.heading(input, causes.unwrap_or_default()));
            }
            before += count;
        }
        Err(Error::Refused(format!("the log has {before} lines, numbered from 1")))
    }

    /// How a computed value of an entity comes about, every change to its field of that name, or both.
    pub fn why_of(&self, entity: &str, name: &str) -> Result<Vec<Cause>> {
        let (world, book) = (self.known_world(), self.rules.book());
        let id = world.lookup(entity).map_err(Error::refused)?;
        let is_secret = |field| world.state.hides_field(id, field);
        if world.state.hides(id)
            || book.words.named(name).is_some_and(is_secret)
            || (self.viewer.is_strict() && world.is_off_the_map(id))
        {
            return Err(Error::Refused(format!("{entity}.{name} is a secret")));
        }
        let is_value = book.values.iter().any(|value| value.name == name);
        let field = book.words.named(name).filter(|field| name == "at" || world.def(id).slots.contains_key(*field));
        if !is_value && field.is_none() {
            let known = book.values.iter().map(|value| &value.name).chain(world.def(id).slots.keys());
            let hint = suggest(name, known);
            return Err(Error::Refused(format!("`{name}` is neither a value nor a field of {entity}{hint}")));
        }
        let mut causes = Vec::new();
        if is_value {
            causes = self.explained(format!("value[{name:?}](find {:?})", world.state[id].id))?.last_value();
            if self.world().has_private_secrets(&self.eyes()) {
                causes.iter_mut().for_each(|cause| cause.effects.push("if it reads no secret".into()));
            }
        }
        let Some(field) = field else { return Ok(causes) };
        let mut changes = Vec::new();
        for input in 0..=self.at {
            let own =
                self.whole_moment(input).accounts.iter().flat_map(|account| self.as_told(account).changes_of(id, name));
            changes.extend(own.map(|trees| self.heading(input, trees)));
        }
        if !is_value || !changes.is_empty() {
            let at = world.state[id].at.map_or(Data::Nil, Data::Entity);
            let now = if name == "at" { &at } else { world.get(id, field) };
            causes.push(Cause::of_field(world.state, (id, name, now), &world.def(id).origin, changes));
        }
        Ok(causes)
    }

    /// How the values that some code reads come about. Where they could depend on a secret, it is as far as is known.
    fn explained(&self, code: String) -> Result<Rc<Account>> {
        if !self.viewer.is_strict() && !self.world().has_private_secrets(&self.eyes()) {
            let input = Input { line: String::new(), code: Some(code) };
            return Ok(self.as_told(&self.run(&input, Drive { explains: true, ..Drive::default() })?.account));
        }
        let (vm, state) = (self.vm(), self.shown().state.clone());
        let trace = edit::explain(&vm, State::clone(&state), &code).map_err(|error| vm.host.fault(&error))?;
        Ok(Rc::new(Account { trace, state }))
    }

    /// What cannot be done to something, or with it: the start of each line, and the reason against it.
    #[doc(hidden)]
    pub fn refusals_about(&self, name: &str) -> Result<Vec<(String, String)>> {
        let (world, vm) = (self.known_world(), self.vm());
        let id = world.lookup(name).map_err(Error::refused)?;
        let Some(decision) = self.decision().filter(|_| !world.state.hides(id) && !world.is_off_the_map(id)) else {
            return Ok(Vec::new());
        };
        let name = world.state.id_of(id);
        let lines = match decision.is_action() {
            true => vm
                .inspect(world.state, || refusal::lines_about(&vm, id))
                .map_err(|fault| self.discreet(fault.into()))?,
            false => vec![name],
        };
        let mut refusals = Vec::new();
        for line in lines {
            let is_offered = decision.options.iter().any(|option| option.id.starts_with(&format!("{line} ")));
            if let (false, Err(refusal)) = (is_offered, self.place_of(&line)?) {
                refusals.push((line, refusal.reason));
            }
        }
        Ok(refusals)
    }

    /// What can be seen to have happened since an earlier position of this game, over the last few inputs at most.
    #[doc(hidden)]
    pub fn beats_since(&self, earlier: &Game) -> Vec<Beat> {
        let is_on_course =
            self.moments.get(earlier.at).is_some_and(|own| Rc::ptr_eq(own, &earlier.moments[earlier.at]));
        let later = self.moments.get(earlier.at + 1..=self.at).filter(|_| is_on_course).unwrap_or_default();
        let accounts = later[later.len().saturating_sub(MOST_SHOWN_INPUTS)..].iter().flat_map(|own| &own.accounts);
        accounts.flat_map(|account| self.as_told(account).beats(self.rules.book())).collect()
    }
}
