//! Reading typed words as an action, and finding the reason why it is not on offer.

use smallvec::SmallVec;

use super::Move;
use crate::book::{Argument, Type};
use crate::data::{Data, EntityId};
use crate::error::suggest;
use crate::script::Vm;

impl Vm<'_> {
    /// The value that a typed word means for an argument, and whether it is among the candidates.
    fn understand(self, word: &str, argument: &Argument, partial: &Move) -> mlua::Result<Result<(Data, bool), String>> {
        let candidates = self.candidates(argument, partial)?;
        Ok(self.read(|world| {
            let called = |data: &&Data| match data {
                Data::Entity(id) => world.state[*id].id.eq_ignore_ascii_case(word),
                other => world.prose(other).to_lowercase() == word,
            };
            let copies: Vec<EntityId> =
                candidates.iter().filter_map(Data::as_entity).filter(|&id| *world.state[id].def == *word).collect();
            if let Some(known) = candidates.iter().find(called) {
                return Ok((known.clone(), true));
            }
            if let Some(&first) = copies.first().filter(|&&first| copies.iter().all(|&other| world.alike(first, other)))
            {
                return Ok((Data::Entity(first), true));
            }
            let Type::Entity(kind) = argument.ty.element() else {
                let known: Vec<String> =
                    candidates.iter().filter(|data| **data != Data::Nil).map(|data| world.prose(data)).collect();
                let choices = if known.is_empty() { "nothing more".into() } else { known.join(" or ") };
                return word
                    .parse()
                    .map(|n| (Data::Int(n), false))
                    .map_err(|_| format!("`{word}` does not fit here; it takes {choices}"));
            };
            let held = world.state[partial.actor].contents.iter().copied().find(|&id| *world.state[id].def == *word);
            let id = held.filter(|_| copies.is_empty()).map_or_else(|| world.lookup(word), Ok).map_err(|why| {
                let defined = world.book.def_named(word).is_ok_and(|def| def.anonymous) && copies.is_empty();
                if defined { format!("{} has no `{word}`", world.label(partial.actor)) } else { why }
            })?;
            match () {
                () if world.state[id].gone => Err(format!("{} has left the game", world.label(id))),
                () if !world.is(id, *kind) => Err(format!("{} is not of the kind `{kind}`", world.label(id))),
                () => Ok((Data::Entity(id), candidates.contains(&Data::Entity(id)))),
            }
        }))
    }

    /// Reads typed words as an action: the move that they mean, or the reason why it is not on offer.
    pub fn interpret(self, line: &str) -> mlua::Result<Result<Move, String>> {
        let mut words: Vec<&str> = line.split_whitespace().collect();
        let find = |word: &str| self.book.actions.iter().position(|action| action.id.as_str() == word);
        let actors = self.actors()?;
        let named = words
            .first()
            .filter(|word| find(word).is_none())
            .and_then(|word| self.read(|world| world.lookup(word).ok()));
        let named =
            named.filter(|_| words.get(1).is_some_and(|word| find(word).is_some())).inspect(|_| _ = words.remove(0));
        let verb = words.first().copied().unwrap_or_default();
        let Some(ix) = find(verb) else {
            return Ok(Err(format!(
                "no action is called `{verb}`{}",
                suggest(verb, self.book.actions.iter().map(|a| a.id))
            )));
        };
        let action = &self.book.actions[ix];
        let Some(actor) = named.or(actors.first().copied().filter(|_| actors.len() == 1 || action.shared)) else {
            return Ok(Err(format!("say who takes it: `WHO {line}`")));
        };
        let who = self.read(|world| world.label(actor));
        if !action.anytime && !actors.contains(&actor) {
            return Ok(Err(format!("it is not {who}'s turn")));
        }
        let mut refusal =
            format!("{who} does not have this action; it belongs to `{}`", action.owner.unwrap_or(action.id));
        for (_, source) in self.read(|world| world.actions_of(actor)).into_iter().filter(|(other, _)| *other == ix) {
            let mut taken = Move { action: ix, actor, source, args: SmallVec::new(), cost: 0 };
            match self.judge(&mut taken, &words[1..])? {
                Some(why) if why.is_empty() => refusal = format!("its condition is false ({})", action.origin),
                Some(why) => refusal = why,
                None => return Ok(Ok(taken)),
            }
        }
        Ok(Err(refusal))
    }

    fn judge(self, taken: &mut Move, words: &[&str]) -> mlua::Result<Option<String>> {
        let action = &self.book.actions[taken.action];
        if let Some(bar) = self.closed(action, taken.source, true)? {
            return Ok(Some(bar.to_string()));
        }
        if let Some(extra) = words.get(action.args.len()) {
            return Ok(Some(format!("`{}` takes no `{extra}` at its end", action.id)));
        }
        let mut stranger = None;
        for (at, argument) in action.args.iter().enumerate() {
            let understood = match words.get(at) {
                Some(word) => self.understand(word, argument, taken)?,
                None if argument.ty.is_optional() => Ok((Data::Nil, true)),
                None if stranger.is_some() => return Ok(stranger),
                None => return self.why_no_completion(taken, argument).map(Some),
            };
            match understood {
                Ok((data, listed)) => {
                    let unlisted = || {
                        format!(
                            "{} is not among the choices for `{}`",
                            self.read(|world| world.prose(&data)),
                            action.id
                        )
                    };
                    stranger = stranger.or_else(|| (!listed).then(unlisted));
                    taken.args.push(data);
                    let why_not = argument.why_not.as_ref().filter(|_| !listed);
                    let why = why_not.map(|why_not| self.objection(why_not, self.move_args(taken)?)).transpose()?;
                    if let Some(why) = why.flatten().filter(|why| !why.is_empty()) {
                        return Ok(Some(why));
                    }
                }
                Err(why) => return Ok(Some(why)),
            }
        }
        // `can` was written for the candidates, and may fail on anything else.
        match (self.why_barred(taken), stranger) {
            (Ok(Some(why)), _) if !why.is_empty() => Ok(Some(why)),
            (_, Some(stranger)) => Ok(Some(stranger)),
            (barred, None) => barred,
        }
    }

    fn why_barred(self, taken: &mut Move) -> mlua::Result<Option<String>> {
        Ok(self.barred(taken, self.points())?.map(|bar| bar.to_string()))
    }

    /// Explains a line that stops short: what it still needs, or why nothing would complete it.
    fn why_no_completion(self, partial: &Move, argument: &Argument) -> mlua::Result<String> {
        let (mut legal, mut reasons) = (Vec::new(), Vec::new());
        self.complete(&mut partial.clone(), self.points(), &mut legal)?;
        if !legal.is_empty() {
            return Ok(format!("it needs one more word: the {}", argument.ty.element()));
        }
        for candidate in self.candidates(argument, partial)?.into_iter().take(8) {
            let mut longer = partial.clone();
            longer.args.push(candidate.clone());
            let why = match self.book.actions[partial.action].args.get(longer.args.len()) {
                Some(next) => self.why_no_completion(&longer, next)?,
                None => self.why_barred(&mut longer)?.unwrap_or_default(),
            };
            let why = if why.is_empty() { "its condition is false".into() } else { why };
            reasons.push(if candidate == Data::Nil {
                why
            } else {
                format!("{}: {why}", self.read(|world| world.prose(&candidate)))
            });
        }
        Ok(if reasons.is_empty() {
            format!("there is no {} to choose", argument.ty.element())
        } else {
            reasons.join("; ")
        })
    }

    /// The place among `moves` of one that amounts to the same.
    pub fn find_move(self, moves: &[Option<Move>], wanted: &Move) -> Option<usize> {
        self.read(|world| {
            moves.iter().position(|known| known.as_ref().is_some_and(|known| world.same_move(known, wanted)))
        })
    }
}
