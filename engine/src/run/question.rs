//! Decisions: how a rule asks, where the answer comes from, and how options are worded.

use mlua::{Function, LuaString, Table, Value};
use serde::Serialize;

use super::{CauseKind, Entry, Halt, Move};
use crate::book::{Amount, Listener};
use crate::data::{Data, EntityId};
use crate::error::suggest;
use crate::script::convert::{Brief, List, entries, to_shown};
use crate::script::{Vm, fail};
use crate::world::World;

/// The most options in one decision.
pub(super) const MAX_OPTIONS: usize = 5000;

/// The words that front ends keep for their commands. No option's id starts with one.
pub const COMMAND_WORDS: &[&str] = &[
    "adjacent", "auto", "break", "continue", "diff", "disable", "doc", "effects", "enable", "exit", "expect", "force",
    "give", "go", "help", "hint", "history", "hooks", "load", "log", "los", "lua", "map", "mark", "odds", "options",
    "path", "piles", "place", "proves", "queue", "quit", "record", "redo", "reload", "remove", "replay", "reseed",
    "rewind", "save", "scenario", "sees", "set", "show", "snapshot", "spawn", "stack", "status", "step", "trace",
    "undo", "watch", "why", "whynot",
];

/// A question for one player or for the team.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Decision {
    /// An entity's id, or `team`.
    pub who: String,
    /// What is being asked.
    pub prompt: String,
    /// Never empty.
    pub options: Vec<Choice>,
    /// The rule that asks.
    #[serde(skip)]
    pub(crate) asker: String,
    /// For each option, the action that it takes, if it is one.
    #[serde(skip)]
    pub(crate) moves: Vec<Option<Move>>,
    /// For each option, the entity that it names, if that is all it does.
    #[serde(skip)]
    pub(crate) picks: Vec<Option<EntityId>>,
    #[serde(skip)]
    pub(crate) between_steps: bool,
}

impl Decision {
    /// Whether this is the choice of the next action, and not a question in the middle of a rule.
    pub fn is_action(&self) -> bool {
        self.between_steps
    }
}

/// One option of a [`Decision`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Choice {
    /// The text that picks it.
    pub id: String,
    /// A short description.
    pub label: String,
    /// It gives the game up.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub concedes: bool,
    /// It may be used at any time, and the question is then asked again.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub anytime: bool,
}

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

    fn data(&self) -> &[Data] {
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

    /// What is typed for a value. An anonymous entity goes by its definition unless a twin is on offer too.
    fn word(self, data: &Data, offered: &[EntityId]) -> String {
        match data {
            Data::Entity(id) => {
                let twin = offered.iter().any(|&other| other != *id && self.state[other].def == self.state[*id].def);
                if self.def(*id).anonymous && !twin {
                    self.state[*id].def.to_string()
                } else {
                    self.state[*id].id.to_string()
                }
            }
            Data::Nil => String::new(),
            Data::Bool(yes) => if *yes { "yes" } else { "no" }.into(),
            other => self.prose(other).to_lowercase().split_whitespace().collect::<Vec<_>>().join(" "),
        }
    }

    pub fn option_ids(self, question: &Question) -> Vec<String> {
        let all = question.offers.iter().flat_map(Offer::data).filter_map(Data::as_entity);
        let offered: Vec<EntityId> = all.filter(|&id| self.def(id).anonymous).collect();
        let mut taken = rustc_hash::FxHashSet::default();
        let id = |offer: &Offer| {
            let lead = match offer {
                Offer::Move(taken) => {
                    let is_named = Some(taken.actor) != question.asking.who && !self.book.actions[taken.action].shared;
                    let actor = is_named.then(|| &*self.state[taken.actor].id);
                    format!("{} {}", actor.unwrap_or_default(), self.book.actions[taken.action].id)
                }
                Offer::Pick { value: Value::Nil, .. } => String::new(),
                Offer::Pick { .. } => question.asking.verb.clone().unwrap_or_default(),
            };
            let words = offer.data().iter().map(|data| self.word(data, &offered));
            let words: Vec<String> =
                std::iter::once(lead.trim().to_string()).chain(words).filter(|w| !w.is_empty()).collect();
            let mut id = words.join(" ");
            let first = id.split(' ').next().unwrap_or_default().to_lowercase();
            if id.is_empty()
                || id.starts_with('#')
                || id.parse::<f64>().is_ok()
                || COMMAND_WORDS.contains(&first.as_str())
            {
                id = format!("pick {id}").trim().to_string();
            }
            let numbered = (2..).map(|n| format!("{id} #{n}"));
            std::iter::once(id.clone()).chain(numbered).find(|id| taken.insert(id.to_lowercase())).unwrap_or_default()
        };
        question.offers.iter().map(id).collect()
    }
}

impl Vm<'_> {
    /// The key of the rule that is running.
    fn asker(self) -> String {
        let run = self.kernel.run.borrow();
        let name = run.open.last().map(|open| match open.running {
            Some(listener) => self.book.hooks[listener.hook].key,
            None => self.book.events[open.event].name,
        });
        name.or(run.step).map_or_else(String::new, |name| name.to_string())
    }

    fn label(self, offer: &Offer) -> mlua::Result<String> {
        match offer {
            Offer::Move(taken) => self.move_label(taken),
            Offer::Pick { label: Some(label), .. } => Ok(label.clone()),
            Offer::Pick { word, .. } => Ok(self.read(|world| world.prose(word))),
        }
    }

    fn decision(self, question: &Question) -> mlua::Result<Decision> {
        let (mut options, mut moves) = (Vec::new(), Vec::new());
        for (offer, id) in question.offers.iter().zip(self.read(|world| world.option_ids(question))) {
            let taken = if let Offer::Move(taken) = offer { Some(taken.clone()) } else { None };
            let action = taken.as_ref().map(|taken| &self.book.actions[taken.action]);
            let (concedes, anytime) = action.map_or((false, false), |action| (action.concedes, action.anytime));
            options.push(Choice { id, label: self.label(offer)?, concedes, anytime });
            moves.push(taken);
        }
        let prompt = match &question.asking.prompt {
            Some(prompt) => prompt.to_string_lossy(),
            None => self.action_prompt()?,
        };
        let picks = question
            .offers
            .iter()
            .map(|offer| if let Offer::Pick { word, .. } = offer { word.as_entity() } else { None })
            .collect();
        let who = question.asking.who.map_or("team".into(), |id| self.state()[id].id.to_string());
        Ok(Decision {
            who,
            prompt,
            options,
            asker: self.asker(),
            moves,
            picks,
            between_steps: question.asking.prompt.is_none(),
        })
    }

    /// The index of the chosen offer, from the tape or a policy. With neither, the step unwinds.
    pub(super) fn answer(self, question: &Question) -> mlua::Result<usize> {
        crate::script::check_interruption()?;
        let chosen = match self.next_entry() {
            Some(Entry::Answer { asker, id }) => {
                let ids = self.read(|world| world.option_ids(question));
                let misfit = |why: String| self.halt(Halt::Misfit(why));
                if asker != self.asker() {
                    return Err(misfit(format!("`{id}` answered {asker}, but now {} asks", self.asker())));
                }
                let at = ids
                    .iter()
                    .position(|known| *known == id)
                    .ok_or_else(|| misfit(format!("`{id}` is no longer on offer")))?;
                self.consume_entry();
                self.note(CauseKind::Input, |world| {
                    let who = question.asking.who.map_or("the team".into(), |who| world.label(who));
                    let prompt = question.asking.prompt.as_ref().map(|text| format!(" ({})", text.to_string_lossy()));
                    format!("{who} chose `{id}`{}", prompt.unwrap_or_default())
                })?;
                at
            }
            Some(Entry::Edit { .. }) => return Err(self.halt(Halt::Misfit("an edit's event no longer happens".into()))),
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
                    question.offers.extend(self.anytime_moves()?.into_iter().map(Offer::Move));
                }
                self.answer(&question)?
            };
            match question.offers.get(chosen) {
                None => return Ok(Value::Nil),
                Some(Offer::Pick { value, .. }) => return Ok(value.clone()),
                Some(Offer::Move(taken)) => {
                    self.kernel.run.borrow_mut().interrupting = true;
                    self.perform(taken)?;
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
