//! Reading typed words as an option, and finding the reason why it is not on offer.

use std::cell::RefCell;
use std::iter::repeat;
use std::rc::Rc;

use super::Decision;
use crate::fault::{Complaint, Error, Result, nearest, suggest};
use crate::lua::Plain;
use crate::model::{Data, EntityId, State, symbols};
use crate::play::drive::drive;
use crate::play::listing::{self, Bar};
use crate::play::{Drive, Move, Policy, Position, Question, Vm, World, action, condition};
use crate::rules::{Argument, Type};

/// Why a line picks no option.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// The rule's reason, where there is one.
    pub reason: String,
    /// An action is to be chosen, and the line names none.
    pub names_no_action: bool,
    /// The reason says which option may have been meant.
    pub has_hint: bool,
}

impl From<String> for Refusal {
    fn from(reason: String) -> Refusal {
        Refusal { reason, names_no_action: false, has_hint: false }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Error {
        Error::Refused(refusal.reason)
    }
}

/// The place of the option that a line means, at a decision that is open in this state and position.
pub(crate) fn option_meant(
    vm: &Vm,
    (decision, state, position): (&Decision, &State, &Position),
    line: &str,
) -> Result<Result<usize, Refusal>> {
    let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
    let (ids, lower) = (|| decision.options.iter().map(|option| &option.id), line.to_lowercase());
    let world = World { book: &vm.book, state };
    let by_id = ids().position(|id| *id == line).or_else(|| ids().position(|id| id.to_lowercase() == lower));
    let face = |id: &str| id.strip_prefix("rolled ").map(str::to_string);
    let by_face = || ids().position(|id| face(id).zip(face(&lower)).is_some_and(|(a, b)| symbols::are_alike(&a, &b)));
    if let Some(at) = by_id.or_else(|| naming_the_same(world, decision, &lower)).or_else(by_face) {
        return Ok(Ok(at));
    }
    let is_anytime = |word: &str| vm.book.actions.iter().any(|action| action.anytime && action.id == word);
    let with_hint = |reason: String| Refusal {
        has_hint: nearest(&lower, ids()).is_some(),
        ..(reason + &suggest(&lower, ids())).into()
    };
    // At a question, an ordinary action's conditions might be asked of somebody who could never take it.
    let may_be_an_action = decision.is_action() || lower.split_whitespace().take(2).any(is_anytime);
    let meant = may_be_an_action.then(|| vm.inspect(state, || interpret(vm, &lower))).transpose()?;
    Ok(Err(match meant.transpose() {
        Err(refusal) => refusal,
        Ok(meant) => {
            let is_meant =
                |known: &Option<Move>| known.as_ref().zip(meant.as_ref()).is_some_and(|(a, b)| world.same_move(a, b));
            match decision.moves.iter().position(is_meant) {
                Some(at) => return Ok(Ok(at)),
                None if decision.is_action() => with_hint(format!("`{line}` is not on offer")),
                None => match objection_of_question(vm, world, position, &lower) {
                    Some(reason) => reason.into(),
                    None => with_hint(format!("`{line}` does not answer the open question, \"{}\"", decision.prompt)),
                },
            }
        }
    }))
}

/// The place of an answer that names the same entity as a line does, or its twin, by another name.
fn naming_the_same(world: World, decision: &Decision, line: &str) -> Option<usize> {
    let (verb, name) = line.rsplit_once(' ').unwrap_or(("", line));
    let meant = world.lookup(name).ok()?;
    decision.options.iter().zip(&decision.named).position(|(option, named)| {
        option.id.rsplit_once(' ').unwrap_or_default().0 == verb
            && named.is_some_and(|named| named == meant || (!world.state.hides(meant) && world.alike(named, meant)))
    })
}

/// The start of each line by which whoever is to act might do something to an entity, or with it.
pub(crate) fn lines_about(vm: &Vm, entity: EntityId) -> mlua::Result<Vec<String>> {
    let (actors, mut lines) = (action::actors(vm)?, Vec::new());
    vm.read(|world| {
        for (&actor, (ix, source)) in actors.iter().flat_map(|actor| repeat(actor).zip(world.actions_of(*actor))) {
            let (action, state) = (&vm.book.actions[ix], world.state);
            let first = action.args.first().map(|argument| argument.ty.element());
            let who = if actors.len() > 1 { state.id_of(actor) + " " } else { String::new() };
            if matches!(first, Some(Type::Entity(kind)) if world.is(entity, kind)) {
                lines.push(format!("{who}{} {}", action.id, state.id_of(entity)));
            } else if source == entity && source != actor {
                lines.push(format!("{who}{}", action.id));
            }
        }
    });
    lines.dedup();
    Ok(lines)
}

/// Asks the open question's `can` about one entity.
struct Prober {
    entity: EntityId,
    reason: Option<String>,
}

impl Policy for Prober {
    fn pick(&mut self, vm: &Vm, question: &Question) -> mlua::Result<Option<usize>> {
        if let Some(can) = &question.asking.can {
            self.reason = condition::reason(vm, can, &[Plain::entity(self.entity)])?;
        }
        Ok(None)
    }
}

/// The reason that the open question gives for leaving out what a line ends with.
fn objection_of_question(vm: &Vm, known: World, position: &Position, line: &str) -> Option<String> {
    let entity = known.lookup(line.rsplit(' ').next()?).ok().filter(|&id| !known.state.hides(id))?;
    let prober = Rc::new(RefCell::new(Prober { entity, reason: None }));
    drive(vm, position, Drive { forgets: true, ..Drive::default() }, prober.clone()).ok()?;
    prober.borrow_mut().reason.take()
}

/// What bars a move, in words. They are empty where a script gives no reason.
fn worded(vm: &Vm, bar: Bar, taken: &Move) -> mlua::Result<String> {
    let action = &vm.book.actions[taken.action];
    let reason = |condition: &Option<crate::lua::Callee>, args: &[Plain]| match condition {
        Some(condition) => condition::reason(vm, condition, args),
        None => Ok(None),
    };
    let words = match bar {
        Bar::Absent => Some("it is not part of this game".into()),
        Bar::Phase => action.phase.as_ref().map(|phase| format!("it belongs to the phase `{phase}`")),
        Bar::Disabled => Some("it is disabled".into()),
        Bar::Limit => action.limit.as_ref().map(|limit| format!("its limit of {limit} is used up")),
        Bar::Cost(left) => {
            action::points(vm).map(|points| format!("it costs {}, and `{points}` is {left}", taken.cost))
        }
        Bar::When => reason(&action.when, &[Plain::entity(taken.source)])?,
        Bar::Can => taken.with_args(vm, |args| reason(&action.can, args))?,
        Bar::Forbidden(hook) => Some(vm.book.hooks[hook].reason.clone()),
    };
    Ok(words.unwrap_or_default())
}

/// The value that a typed word means for an argument, and whether it is among the candidates.
fn understand(vm: &Vm, word: &str, argument: &Argument, partial: &Move) -> mlua::Result<Result<(Data, bool), String>> {
    let candidates = listing::candidates(vm, argument, partial)?;
    Ok(vm.read(|world| {
        let called = |data: &&Data| match data {
            Data::Entity(id) => world.state.id_of(*id).eq_ignore_ascii_case(word),
            other => world.prose(other).to_lowercase() == word,
        };
        let is_copy = |&id: &EntityId| *world.state[id].def == *word && !world.state.hides(id);
        let copies: Vec<EntityId> = candidates.iter().filter_map(Data::as_entity).filter(is_copy).collect();
        if let Some(known) = candidates.iter().find(called) {
            return Ok((known.clone(), true));
        }
        if let Some(&first) = copies.first().filter(|&&first| copies.iter().all(|&other| world.alike(first, other))) {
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
        let held = world.state[partial.actor].contents.iter().copied().find(is_copy);
        let id = held.filter(|_| copies.is_empty()).map_or_else(|| world.lookup(word), Ok).map_err(|why| {
            let defined = world.book.def_named(word).is_ok_and(|def| def.anonymous) && copies.is_empty();
            if defined { format!("{} has no `{word}`", world.label(partial.actor)) } else { why.message }
        })?;
        match () {
            () if world.state[id].gone => Err(format!("{} has left the game", world.label(id))),
            () if !world.is(id, kind) => Err(format!("{} is not of the kind `{kind}`", world.label(id))),
            () => Ok((Data::Entity(id), candidates.contains(&Data::Entity(id)))),
        }
    }))
}

/// Reads typed words as an action: the move that they mean, or the reason why it is not on offer.
fn interpret(vm: &Vm, line: &str) -> mlua::Result<Result<Move, Refusal>> {
    let mut words: Vec<&str> = line.split_whitespace().collect();
    let find = |word: &str| vm.book.actions.iter().position(|action| action.id.as_str() == word);
    let actors = action::actors(vm)?;
    let named =
        words.first().filter(|word| find(word).is_none()).and_then(|word| vm.read(|world| world.lookup(word).ok()));
    let named =
        named.filter(|_| words.get(1).is_some_and(|word| find(word).is_some())).inspect(|_| _ = words.remove(0));
    let verb = words.first().copied().unwrap_or_default();
    let Some(ix) = find(verb) else {
        let reason = Complaint::unknown("action", verb, vm.book.actions.iter().map(|action| &action.id)).text;
        return Ok(Err(Refusal { names_no_action: true, ..reason.into() }));
    };
    let action = &vm.book.actions[ix];
    let Some(actor) = named.or(actors.first().copied().filter(|_| actors.len() == 1 || action.shared)) else {
        return Ok(Err(format!("say who takes it: `WHO {line}`").into()));
    };
    let who = vm.read(|world| world.label(actor));
    if !action.anytime && !actors.contains(&actor) {
        return Ok(Err(format!("it is not {who}'s turn").into()));
    }
    let mut refusal =
        format!("{who} does not have this action; it belongs to `{}`", action.owner.as_ref().unwrap_or(&action.id));
    for (_, source) in vm.read(|world| world.actions_of(actor)).into_iter().filter(|(other, _)| *other == ix) {
        let mut taken = Move::new(ix, actor, source);
        match judge(vm, &mut taken, &words[1..])? {
            Some(why) if why.is_empty() => refusal = format!("its condition is false ({})", action.origin),
            Some(why) => refusal = why,
            None => return Ok(Ok(taken)),
        }
    }
    Ok(Err(refusal.into()))
}

fn judge(vm: &Vm, taken: &mut Move, words: &[&str]) -> mlua::Result<Option<String>> {
    let action = &vm.book.actions[taken.action];
    if let Some(bar) = listing::closed(vm, action, taken.source, true)? {
        return worded(vm, bar, taken).map(Some);
    }
    if let Some(extra) = words.get(action.args.len()) {
        return Ok(Some(format!("`{}` takes no `{extra}` at its end", action.id)));
    }
    let mut stranger = None;
    for (at, argument) in action.args.iter().enumerate() {
        let understood = match words.get(at) {
            Some(word) => understand(vm, word, argument, taken)?,
            None if argument.ty.is_optional() => Ok((Data::Nil, true)),
            None if stranger.is_some() => {
                let reasons = why_each_is_barred(vm, taken, argument).unwrap_or_default();
                return Ok(if reasons.is_empty() { stranger } else { Some(reasons.join("; ")) });
            }
            None => return why_no_completion(vm, taken, argument).map(Some),
        };
        match understood {
            Ok((data, listed)) => {
                let unlisted =
                    || format!("{} is not among the choices for `{}`", vm.read(|world| world.prose(&data)), action.id);
                stranger = stranger.or_else(|| (!listed).then(unlisted));
                taken.args.push(data);
                let why_not = argument.why_not.as_ref().filter(|_| !listed);
                let why = why_not
                    .map(|why_not| taken.with_args(vm, |args| condition::reason(vm, why_not, args)))
                    .transpose()?;
                if let Some(why) = why.flatten() {
                    return Ok(Some(why));
                }
            }
            Err(why) => return Ok(Some(why)),
        }
    }
    // `can` was written for the candidates, and may fail on anything else.
    match (why_barred(vm, taken), stranger) {
        (Ok(Some(why)), _) if !why.is_empty() => Ok(Some(why)),
        (_, Some(stranger)) => Ok(Some(stranger)),
        (barred, None) => barred,
    }
}

fn why_barred(vm: &Vm, taken: &mut Move) -> mlua::Result<Option<String>> {
    listing::barred(vm, taken, action::points(vm))?.map(|bar| worded(vm, bar, taken)).transpose()
}

/// What the rules say against each way to go on with a line that names something which is no candidate.
fn why_each_is_barred(vm: &Vm, partial: &Move, argument: &Argument) -> mlua::Result<Vec<String>> {
    let (arguments, mut reasons) = (&vm.book.actions[partial.action].args, Vec::new());
    let candidates = listing::candidates(vm, argument, partial)?;
    if candidates.is_empty() {
        return Ok(vec![format!("there is no {} to choose", argument.ty.element())]);
    }
    for candidate in candidates.into_iter().take(8) {
        let mut longer = partial.clone();
        longer.args.push(candidate.clone());
        if !arguments[longer.args.len()..].iter().all(|later| later.ty.is_optional()) {
            break;
        }
        longer.args.resize(arguments.len(), Data::Nil);
        let why = why_barred(vm, &mut longer)?.filter(|why| !why.is_empty());
        reasons.extend(why.map(|why| format!("{}: {why}", vm.read(|world| world.prose(&candidate)))));
    }
    Ok(reasons)
}

/// Explains a line that stops short: what it still needs, or why nothing would complete it.
fn why_no_completion(vm: &Vm, partial: &Move, argument: &Argument) -> mlua::Result<String> {
    let (mut legal, mut reasons) = (Vec::new(), Vec::new());
    listing::complete(vm, &mut partial.clone(), action::points(vm), &mut legal)?;
    if !legal.is_empty() {
        return Ok(format!("it needs one more word: the {}", argument.ty.element()));
    }
    for candidate in listing::candidates(vm, argument, partial)?.into_iter().take(8) {
        let mut longer = partial.clone();
        longer.args.push(candidate.clone());
        let why = match vm.book.actions[partial.action].args.get(longer.args.len()) {
            Some(next) => why_no_completion(vm, &longer, next)?,
            None => why_barred(vm, &mut longer)?.unwrap_or_default(),
        };
        let why = if why.is_empty() { "its condition is false".into() } else { why };
        reasons.push(if candidate == Data::Nil {
            why
        } else {
            format!("{}: {why}", vm.read(|world| world.prose(&candidate)))
        });
    }
    Ok(if reasons.is_empty() { format!("there is no {} to choose", argument.ty.element()) } else { reasons.join("; ") })
}
