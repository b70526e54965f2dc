//! A question put in words: the ids and labels of its options, as front ends see them.

use mlua::Value;
use serde::Serialize;

use super::{Move, Offer, Question};
use crate::data::{Data, EntityId};
use crate::script::Vm;
use crate::world::World;

/// The words that front ends keep for their commands. No option's id starts with one.
#[doc(hidden)]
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
#[non_exhaustive]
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

impl World<'_> {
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
    pub(super) fn asker(self) -> String {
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

    pub(super) fn decision(self, question: &Question) -> mlua::Result<Decision> {
        let (mut options, mut moves) = (Vec::new(), Vec::new());
        for (offer, id) in question.offers.iter().zip(self.read(|world| world.option_ids(question))) {
            let taken = offer.as_move().cloned();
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
}
