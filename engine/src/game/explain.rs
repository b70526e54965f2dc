//! Why something happened, why a value is what it is, and what might happen.

use std::rc::Rc;

use super::Game;
use super::history::Input;
use crate::fault::{Error, Result, suggest};
use crate::model::Data;
use crate::play::{Drive, edit};
use crate::search::Odds;
use crate::search::odds::Wager;
use crate::view::Cause;
use crate::view::cause::Account;

impl Game {
    fn heading(&self, input: usize, children: Vec<Cause>) -> Cause {
        Cause::of_input(input, self.moments[input].input.as_ref().map(|own| own.line.as_str()), children)
    }

    fn accounts(&self, input: usize) -> Result<&[Rc<Account>]> {
        match &self.moments[input].accounts[..] {
            [] => Err(Error::Refused("its causes are not known: it was played before a load, by other rules".into())),
            accounts => Ok(accounts),
        }
    }

    /// All that the last input led to.
    pub fn why(&self) -> Result<Cause> {
        Ok(self.heading(self.at, self.accounts(self.at)?.iter().flat_map(|account| account.causes()).collect()))
    }

    /// What led to a line of the log.
    pub fn why_line(&self, number: usize) -> Result<Cause> {
        let moments = &self.moments[..=self.at];
        let input =
            moments.iter().position(|moment| (moment.lines_before + 1..=moment.lines_after()).contains(&number));
        let missing =
            || Error::Refused(format!("the log has {} lines, numbered from 1", moments[self.at].lines_after()));
        let input = input.ok_or_else(missing)?;
        let mut lines = self.accounts(input)?.iter().flat_map(|own| own.trace.said().map(move |(at, _)| (own, at)));
        let (account, at) = lines.nth(number - moments[input].lines_before - 1).ok_or_else(missing)?;
        Ok(self.heading(input, account.leading_to(at)))
    }

    /// How a computed value of an entity comes about, every change to its field of that name, or both.
    pub fn why_of(&self, entity: &str, name: &str) -> Result<Vec<Cause>> {
        let (world, book) = (self.world(), self.rules.book());
        let id = world.lookup(entity).map_err(Error::refused)?;
        let is_value = book.values.iter().any(|value| value.name == name);
        let field = book.words.named(name).filter(|field| name == "at" || world.def(id).slots.contains_key(*field));
        if !is_value && field.is_none() {
            let known = book.values.iter().map(|value| &value.name).chain(world.def(id).slots.keys());
            let hint = suggest(name, known);
            return Err(Error::Refused(format!("`{name}` is neither a value nor a field of {entity}{hint}")));
        }
        let mut causes = Vec::new();
        if is_value {
            let input =
                Input { line: String::new(), code: Some(format!("value[{name:?}](find {:?})", world.state[id].id)) };
            causes = self.run(&input, Drive { explains: true, ..Drive::default() })?.account.last_value();
        }
        let Some(field) = field else { return Ok(causes) };
        let mut changes = Vec::new();
        for (input, moment) in self.moments[..=self.at].iter().enumerate() {
            let own = moment.accounts.iter().flat_map(|account| account.changes_of(id, name));
            changes.extend(own.map(|trees| self.heading(input, trees)));
        }
        if !is_value || !changes.is_empty() {
            let at = world.state[id].at.map_or(Data::Nil, Data::Entity);
            let now = if name == "at" { &at } else { world.get(id, field) };
            causes.push(Cause::of_field(world.state, (id, name, now), &world.def(id).origin, changes));
        }
        Ok(causes)
    }

    /// The chance that a Lua expression holds after an option, when an action is next to be chosen or the
    /// game is over. On the way, what is optional is declined, and any other question gets its first option.
    ///
    /// It takes a few seconds at most, and where the trials are slow there are fewer of them.
    pub fn odds(&self, option: &str, expression: &str) -> Result<Odds> {
        self.odds_with_progress(option, expression, &|| {})
    }

    /// Like [`Game::odds`], and calls `progress` before each trial.
    pub fn odds_with_progress(&self, option: &str, expression: &str, progress: &dyn Fn()) -> Result<Odds> {
        let (at, here, vm) = (self.place_of(option)??, self.branch()?, self.vm());
        let option = here.options.get(at).ok_or_else(|| Error::Refused(format!("`{option}` is not on offer")))?;
        let test = vm.inspect(&self.now.state, || edit::compile(&vm, &format!("({expression}\n)")))?;
        Wager { vm: &vm, here: &here, option, test, progress }.odds()
    }
}
