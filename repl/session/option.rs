//! Telling which option a line means, or why it means none.

use rulekeeper_engine::{Refusal, Result, suggest};

use super::{Session, commands, refuse, split_command};

impl Session {
    /// The id of the option that some text or a number means, or a whole roll.
    pub(super) fn option(&self, text: &str) -> Result<String> {
        let options = self.game.decision().map_or(&[][..], |decision| &decision.options);
        if let (Ok(number), false) = (text.parse::<usize>(), options.is_empty()) {
            let picked = number.checked_sub(1).and_then(|at| options.get(at)).map(|option| option.id.clone());
            return picked.map_or_else(|| refuse(format!("the options are numbered from 1 to {}", options.len())), Ok);
        }
        if let Some(roll) = self.game.whole_roll(text)? {
            return Ok(roll);
        }
        let Refusal { reason: why, names_no_action, has_hint, .. } = match self.game.place_of(text)? {
            Ok(place) => return Ok(options[place].id.clone()),
            Err(refusal) => refusal,
        };
        let lower = text.to_lowercase();
        let has_words =
            |id: &str| lower.split_whitespace().all(|word| id.to_lowercase().split(' ').any(|own| own == word));
        let mut matching = options.iter().filter(|option| !option.concedes && !option.anytime && has_words(&option.id));
        if let (true, Some(only), None) = (self.forgiving, matching.next(), matching.next()) {
            return Ok(only.id.clone());
        }
        let (word, _) = split_command(text);
        let own = options.iter().enumerate().filter(|(at, _)| !self.game.is_anothers(*at));
        let first_words = own.filter_map(|(_, option)| option.id.split(' ').next());
        let known = first_words.chain(self.game.actions());
        if known.clone().any(|known| known == word) {
            return refuse(why);
        }
        let hint = suggest(&word, commands::names().chain(known));
        match self.game.decision() {
            Some(decision) if decision.is_action() && names_no_action => {
                let hint = if hint.is_empty() { "; `options` and `help` list them".into() } else { hint };
                refuse(format!("`{word}` is neither an option nor a command{hint}"))
            }
            _ if word.len() < 3 || has_hint || self.game.entity(&word).is_ok() => refuse(why),
            _ => refuse(why + &hint),
        }
    }
}
