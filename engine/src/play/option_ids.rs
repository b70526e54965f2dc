//! The ids of options, by which the tape and every front end name them.

use mlua::Value;

use super::{Offer, Question, World};
use crate::model::{Data, EntityId};
use crate::rules::is_command;

impl World<'_> {
    /// What is typed for a value. An anonymous entity goes by its definition unless a twin is on offer too.
    fn word(self, data: &Data, offered: &[(EntityId, Option<EntityId>)], owner: Option<EntityId>) -> String {
        match data {
            Data::Entity(id) if self.state.hides(*id) => self.state.id_of(*id),
            Data::Entity(id) => {
                let twin = offered.iter().any(|&(other, theirs)| {
                    other != *id
                        && self.state[other].def == self.state[*id].def
                        && (theirs.is_none() || theirs == owner)
                });
                if self.def(*id).anonymous && !twin {
                    self.state[*id].def.to_string()
                } else {
                    self.state[*id].id.to_string()
                }
            }
            Data::Nil => String::new(),
            Data::Bool(yes) => if *yes { "yes" } else { "no" }.into(),
            other => self.plain_word(other),
        }
    }

    pub(super) fn plain_word(self, data: &Data) -> String {
        self.prose(data).to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub(super) fn option_ids(self, question: &Question) -> Vec<String> {
        // Which cards of another's hand are on offer must not show in an id.
        let is_named = |&id: &EntityId| self.def(id).anonymous && !self.state.hides(id);
        let offered: Vec<(EntityId, Option<EntityId>)> = (question.offers.iter())
            .flat_map(|offer| {
                offer.data().iter().filter_map(Data::as_entity).filter(is_named).map(|id| (id, offer.owner(self.book)))
            })
            .map(|(id, owner)| (id, owner.filter(|_| self.is_private(id))))
            .collect();
        let mut taken = rustc_hash::FxHashSet::default();
        let id = |offer: &Offer| {
            let lead = match offer {
                Offer::Move(taken) => {
                    let is_named = Some(taken.actor) != question.asking.who && !self.book.actions[taken.action].shared;
                    let actor = is_named.then(|| &*self.state[taken.actor].id);
                    format!("{} {}", actor.unwrap_or_default(), self.book.actions[taken.action].id)
                }
                Offer::Answer { by: Some(player), value, .. } => {
                    let verb = question.asking.verb.as_deref().filter(|_| !value.is_nil());
                    format!("{} {}", self.state[*player].id, verb.unwrap_or_default())
                }
                Offer::Answer { value: Value::Nil, .. } => String::new(),
                Offer::Answer { .. } => question.asking.verb.clone().unwrap_or_default(),
            };
            let words = offer.data().iter().map(|data| self.word(data, &offered, offer.owner(self.book)));
            let words: Vec<String> =
                std::iter::once(lead.trim().to_string()).chain(words).filter(|w| !w.is_empty()).collect();
            let mut id = words.join(" ");
            let first = id.split(' ').next().unwrap_or_default().to_lowercase();
            if id.is_empty()
                || id.starts_with('#')
                || id.parse::<f64>().is_ok()
                || is_command(&first, self.book.interface)
            {
                id = format!("pick {id}").trim().to_string();
            }
            let numbered = (2..).map(|n| format!("{id} #{n}"));
            std::iter::once(id.clone()).chain(numbered).find(|id| taken.insert(id.to_lowercase())).unwrap_or_default()
        };
        question.offers.iter().map(id).collect()
    }
}
