//! How a rule asks, and where the answer comes from.

use mlua::{Function, LuaString, Table, Value};

use super::{CauseKind, Entry, Halt, Move};
use crate::book::{Amount, Listener};
use crate::data::{Data, EntityId};
use crate::error::suggest;
use crate::script::convert::{Brief, List, entries, to_shown};
use crate::script::{Vm, fail};
use crate::world::World;

/// The most options in one decision.
pub(super) const MAX_OPTIONS: usize = 5000;

/// Who is asked what. Without a prompt, it is the choice of an action.
#[derive(Default)]
pub(crate) struct Asking {
    pub who: Option<EntityId>,
    pub prompt: Option<LuaString>,
    /// The word before each option's own.
    pub verb: Option<String>,
    /// The label of an option to take none.
    pub none: Option<String>,
    /// Leaves options out, and says why.
    pub can: Option<Function>,
    /// Tells a bot how good an option's value is.
    pub hint: Option<Function>,
}

/// An option before it is put in words, which a bot never needs.
pub(crate) enum Offer {
    Move(Move),
    Pick { value: Value, word: Data, label: Option<String> },
}

pub(crate) struct Question {
    pub asking: Asking,
    pub offers: Vec<Offer>,
}

/// Answers on the spot once the tape has run out, so that nothing unwinds.
pub(crate) trait Policy {
    /// The index of an offer, or `None` to stop here.
    fn pick(&mut self, vm: Vm, question: &Question) -> mlua::Result<Option<usize>>;

    /// Whether it needs [`Vm::step_so_far`], for which checkpoints must be taken.
    fn looks_ahead(&self) -> bool {
        false
    }

    /// Whether the run ends at the next choice of an action, which then need not be listed.
    fn is_done(&self) -> bool {
        false
    }

    /// Whether throws and draws go to [`Policy::chance`] instead of the game's streams.
    fn settles_chance(&self) -> bool {
        false
    }

    /// One of the outcomes that have these weights.
    fn chance(&mut self, _weights: Vec<usize>) -> usize {
        0
    }
}

impl Offer {
    pub(super) fn plain(value: Value, id: &str, label: &str) -> Offer {
        Offer::Pick { value, word: Data::text(id), label: Some(label.into()) }
    }

    pub fn as_move(&self) -> Option<&Move> {
        if let Offer::Move(taken) = self { Some(taken) } else { None }
    }

    pub(super) fn data(&self) -> &[Data] {
        match self {
            Offer::Move(taken) => &taken.args,
            Offer::Pick { word, .. } => std::slice::from_ref(word),
        }
    }
}

impl World<'_> {
    pub(super) fn same_choice(self, a: &Data, b: &Data) -> bool {
        match (a, b) {
            (Data::Entity(a), Data::Entity(b)) => self.alike(*a, *b),
            _ => a == b,
        }
    }
}

impl Vm<'_> {
    /// The index of the chosen offer, from the tape or a policy. With neither, the step unwinds.
    pub(super) fn answer(self, question: &Question) -> mlua::Result<usize> {
        crate::script::check_interruption()?;
        let chosen = match self.has_entry().then(|| self.next_entry()).flatten() {
            Some(entry) => self.replay_answer(entry, question)?,
            None => {
                let policy = self.kernel.run.borrow_mut().policy.take();
                let Some(mut policy) = policy else {
                    return Err(self.halt(Halt::Question(self.decision(question)?)));
                };
                let picked = policy.pick(self, question);
                self.kernel.run.borrow_mut().policy = Some(policy);
                let picked = picked?.ok_or_else(|| self.halt(Halt::Pause))?;
                self.kernel.run.borrow_mut().picked.push(picked);
                picked
            }
        };
        self.kernel.run.borrow_mut().steps = 0;
        self.kernel.refuel();
        Ok(chosen)
    }

    #[inline(never)]
    fn replay_answer(self, entry: Entry, question: &Question) -> mlua::Result<usize> {
        let misfit = |why: String| self.halt(Halt::Misfit(why));
        let Entry::Answer { asker, id } = entry else {
            return Err(misfit("an edit's event no longer happens".into()));
        };
        if asker != self.asker() {
            return Err(misfit(format!("`{id}` answered {asker}, but now {} asks", self.asker())));
        }
        let at = self.read(|world| world.option_ids(question)).iter().position(|known| *known == id);
        let at = at.ok_or_else(|| misfit(format!("`{id}` is no longer on offer")))?;
        self.consume_entry();
        self.note(CauseKind::Input, |world| {
            let who = question.asking.who.map_or("the team".into(), |who| world.label(who));
            let prompt = question.asking.prompt.as_ref().map(|text| format!(" ({})", text.to_string_lossy()));
            format!("{who} chose `{id}`{}", prompt.unwrap_or_default())
        })?;
        Ok(at)
    }

    /// Asks in the middle of a step. `list` is called again after each edit or "at any time" action.
    pub(super) fn ask(
        self,
        asking: Asking,
        anytime: bool,
        list: impl Fn() -> mlua::Result<Vec<Offer>>,
    ) -> mlua::Result<Value> {
        self.impure("ask a question")?;
        let mut question = Question { asking, offers: Vec::new() };
        let mut asked = false;
        loop {
            question.offers = list()?;
            if let Some(label) = &question.asking.none {
                question.offers.push(Offer::plain(Value::Nil, "pass", label));
            }
            // A question that has been put once stays put, so that an edit at it cannot be stranded.
            let chosen = if question.offers.is_empty() || (question.offers.len() == 1 && !asked) {
                0
            } else if self.replay_edit(None)? {
                asked = true;
                continue;
            } else {
                if anytime && !self.kernel.run.borrow().interrupting {
                    self.offer_anytime_actions(&mut question.offers)?;
                }
                self.answer(&question)?
            };
            match question.offers.get(chosen) {
                None => return Ok(Value::Nil),
                Some(Offer::Pick { value, .. }) => return Ok(value.clone()),
                Some(Offer::Move(taken)) => {
                    self.kernel.run.borrow_mut().interrupting = true;
                    self.perform(taken, self.points())?;
                    self.kernel.run.borrow_mut().interrupting = false;
                }
            }
        }
    }

    /// One item of a script's list: a plain value, or `{ value = ..., id = ..., label = ... }`.
    fn offer(self, item: Value) -> mlua::Result<Offer> {
        let Value::Table(table) = &item else {
            return Ok(Offer::Pick { word: to_shown(&item), value: item, label: None });
        };
        let (mut value, mut id, mut label) = (Value::Nil, None, None);
        for (key, field) in entries(table)? {
            match key.to_string()?.as_str() {
                "value" => value = field,
                "id" => id = Some(field),
                "label" => label = Some(self.lua.unpack::<Brief>(field)?.0),
                other => {
                    return Err(fail(format!(
                        "an option has no field `{other}`{}",
                        suggest(other, ["value", "id", "label"])
                    )));
                }
            }
        }
        let named = id.or_else(|| (!value.is_table() && !value.is_nil()).then(|| value.clone()));
        let named = named.ok_or_else(|| fail("an option that is a table needs an `id`"))?;
        Ok(Offer::Pick { word: to_shown(&named), value: if value.is_nil() { named } else { value }, label })
    }

    /// A script's `choose`. Options that nothing tells apart are offered once.
    pub fn choose(self, asking: Asking, options: &Value) -> mlua::Result<Value> {
        let can = asking.can.clone();
        self.ask(asking, true, || {
            let List::<Value>(items) = match options {
                Value::Function(list) => self.pure(|| list.call(()))?,
                fixed => self.lua.unpack(fixed.clone())?,
            };
            if items.len() > MAX_OPTIONS {
                return Err(fail(format!("a decision may have at most {MAX_OPTIONS} options")));
            }
            self.kernel.spend(items.len() * items.len())?;
            let mut offers: Vec<Offer> = Vec::new();
            for item in items {
                let offer = self.offer(item)?;
                let word = &offer.data()[0];
                let useless = |world: World| {
                    word.as_entity().is_some_and(|id| world.state[id].gone)
                        || offers.iter().any(|known| world.same_choice(&known.data()[0], word))
                };
                let allowed = || match (&can, &offer) {
                    (Some(can), Offer::Pick { value, .. }) => self.pure(|| can.call(value)),
                    _ => Ok(true),
                };
                if !self.read(useless) && allowed()? {
                    offers.push(offer);
                }
            }
            Ok(offers)
        })
    }

    /// Asks whether an optional hook is used, of the player who holds its owner or else of the team.
    pub(super) fn may(self, listener: Listener, prompt: &Amount, event: &Table) -> mlua::Result<bool> {
        let prompt = self.amount(prompt, (listener.owner, event))?;
        let prompt = prompt.as_text().ok_or_else(|| fail("a function under `may` must return the question"))?;
        let who =
            self.read(|world| world.state.chain(listener.owner).find(|holder| world.state.party.contains(holder)));
        let hint = self.book.hooks[listener.hook].hint.as_ref().map(|hint| {
            let (hint, event) = (hint.clone(), event.clone());
            self.lua.create_function(
                move |_, yes: bool| if yes { hint.call((listener.owner, &event)) } else { Ok(Value::Integer(0)) },
            )
        });
        let asking =
            Asking { who, prompt: Some(self.lua.create_string(prompt)?), hint: hint.transpose()?, ..Asking::default() };
        let options = || {
            Ok(vec![Offer::plain(Value::Boolean(true), "yes", "Yes"), Offer::plain(Value::Boolean(false), "no", "No")])
        };
        Ok(self.ask(asking, true, options)? == Value::Boolean(true))
    }
}
