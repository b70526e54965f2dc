//! How a rule asks, and where the answer comes from.

use mlua::Value;
use rustc_hash::FxHashSet;

use super::run::Halt;
use super::{Deal, Listener, Move, Pick, Position, Record, Secrecy, Taped, Vm, World};
use super::{action, condition, counts, dice, edit, listing, record};
use crate::fault::suggest;
use crate::lua::convert::{Brief, List, to_shown};
use crate::lua::{Callee, Pinned, Plain, Raw, fail};
use crate::model::{Audience, Data, EntityId, Name, Veil};
use crate::rules::{Amount, Book, EventSort};

/// The most options in one decision.
pub(super) const MAX_OPTIONS: usize = 5000;

/// Who is asked what. Without a prompt, it is the choice of an action.
#[derive(Default)]
pub(crate) struct Asking {
    pub who: Option<EntityId>,
    pub prompt: Option<String>,
    /// The word before each option's own.
    pub verb: Option<String>,
    /// The label of an option to take none.
    pub none: Option<String>,
    /// Leaves options out, and says why.
    pub can: Option<Callee>,
    pub hint: Option<Hint>,
    /// It asks what real dice or cards have shown, which is nobody's choice.
    pub is_chance: bool,
    /// The dice of a roll that are yet to be told. The options are the faces of the first.
    pub dice: Vec<Name>,
}

/// Tells a bot how good an answer is.
pub(crate) enum Hint {
    /// It is given the answer.
    OfAnswer(Callee),
    /// That of an optional hook: it is given the owner and the event, and tells what yes is worth.
    OfHook(Callee, EntityId, Pinned),
}

/// An option before it is put in words, which a bot never needs.
pub(crate) enum Offer {
    Move(Move),
    /// `by` is the player who would commit to it, where several choose in secret.
    Answer {
        value: Value,
        word: Data,
        label: Option<String>,
        by: Option<EntityId>,
    },
}

pub(crate) struct Question {
    pub asking: Asking,
    pub offers: Vec<Offer>,
}

/// Is asked on the spot once the tape has run out, so that nothing need unwind.
pub(crate) trait Policy {
    /// The index of an offer, or `None` to come to rest here.
    fn pick(&mut self, vm: &Vm, question: &Question) -> mlua::Result<Option<usize>>;

    /// One of the outcomes that have these weights, if the run [settles chance](super::Drive::settles_chance).
    fn chance(&mut self, _weights: Vec<usize>) -> usize {
        0
    }
}

impl Offer {
    pub(super) fn plain(value: Value, id: &str, label: &str) -> Offer {
        Offer::Answer { value, word: Data::text(id), label: Some(label.into()), by: None }
    }

    pub fn as_move(&self) -> Option<&Move> {
        if let Offer::Move(taken) = self { Some(taken) } else { None }
    }

    /// Whether it takes none, or says no.
    pub fn declines(&self) -> bool {
        matches!(self, Offer::Answer { value: Value::Nil | Value::Boolean(false), .. })
    }

    pub fn committer(&self) -> Option<EntityId> {
        if let Offer::Answer { by, .. } = self { *by } else { None }
    }

    /// The one figure that can take it, where that may be another than the one who is asked.
    #[inline]
    pub fn owner(&self, book: &Book) -> Option<EntityId> {
        match self {
            Offer::Move(taken) => (!book.actions[taken.action].shared).then_some(taken.actor),
            Offer::Answer { by, .. } => *by,
        }
    }

    /// The entities that it names, and the card that gives it.
    pub fn mentions(&self) -> Vec<EntityId> {
        self.data().iter().flat_map(Data::mentions).chain(self.as_move().map(|taken| taken.source)).collect()
    }

    /// The arguments of a move, or what an answer is called.
    pub fn data(&self) -> &[Data] {
        match self {
            Offer::Move(taken) => &taken.args,
            Offer::Answer { word, .. } => std::slice::from_ref(word),
        }
    }
}

impl Question {
    /// Whether it is the choice of the next action, and not a question in the middle of a rule.
    pub fn is_action(&self) -> bool {
        self.asking.prompt.is_none()
    }

    /// Whose option it is. One that has nobody is the team's.
    #[inline]
    pub fn chooser(&self, book: &Book, offer: &Offer) -> Option<EntityId> {
        offer.owner(book).or(self.asking.who)
    }

    /// What its options name, or what asks it, that their chooser has not seen.
    fn masked(&self, vm: &Vm) -> FxHashSet<EntityId> {
        let of_offers = self
            .offers
            .iter()
            .flat_map(|offer| offer.mentions().into_iter().map(|id| (id, self.chooser(&vm.book, offer))));
        let all = of_offers.chain(self.source(vm).map(|source| (source, self.asking.who)));
        vm.read(|world| all.filter(|&(id, who)| world.is_masked_from(id, who)).map(|(id, _)| id).collect())
    }

    /// Does some work in which those cards go by their places.
    pub fn veiled<T>(&self, vm: &Vm, work: impl FnOnce() -> T) -> T {
        let masked = self.masked(vm);
        if masked.is_empty() {
            return work();
        }
        let veil = Veil { hidden: masked.clone(), masked, ..Veil::default() };
        let stamp = std::mem::take(&mut vm.state.borrow_mut().hooks_stamp);
        vm.state.borrow_mut().veil = Some(veil.into());
        let result = work();
        let state = &mut *vm.state.borrow_mut();
        (state.veil, state.hooks_stamp) = (None, stamp);
        result
    }

    /// The ids by which the tape and every front end name its options.
    pub fn ids(&self, vm: &Vm) -> Vec<String> {
        self.veiled(vm, || vm.read(|world| world.option_ids(self)))
    }

    /// Who may know that an option was picked, apart from what it names.
    fn audience_of(&self, world: World, offer: &Offer) -> Audience {
        let Some(chooser) = self.chooser(world.book, offer) else { return Audience::Public };
        let is_secret = match offer {
            Offer::Move(taken) => world.book.actions[taken.action].secret,
            Offer::Answer { by, .. } => by.is_some() || world.opposes_the_party(chooser),
        };
        if is_secret { Audience::Only(world.with_holders(chooser)) } else { Audience::Public }
    }

    /// What it takes to give one of its answers again.
    pub fn pick(&self, at: usize) -> Pick {
        match self.offers.get(at) {
            Some(Offer::Move(taken)) if self.is_action() => Pick::Move(taken.clone()),
            _ => Pick::Offer(at),
        }
    }

    /// The position in which it is open. It is right only in a run that takes checkpoints.
    pub fn position(&self, vm: &Vm) -> Position {
        let run = vm.run.borrow();
        let checkpoint = run.checkpoint.clone().unwrap_or_default();
        Position { checkpoint, tape: run.tape.clone(), picks: run.picks.clone(), cursor: None }
    }

    /// The card or the figure whose hook or action asks, if it is one's.
    pub fn source(&self, vm: &Vm) -> Option<EntityId> {
        let run = vm.run.borrow();
        let open = run.open.iter().skip(run.editing.unwrap_or(0)).rfind(|open| open.is_under_way())?;
        let of_action = run.acting_card.filter(|_| vm.book.events[open.event].sort == EventSort::Action);
        open.running.map(|listener| listener.owner).or(of_action).filter(|&source| source != EntityId::GAME)
    }

    /// The key of the rule that asks.
    pub fn asker(&self, vm: &Vm) -> String {
        let run = vm.run.borrow();
        let innermost = run.open.iter().rfind(|open| open.is_under_way()).map(|open| open.rule(vm));
        innermost.or(run.step.as_ref()).map_or_else(String::new, |name| name.to_string())
    }
}

impl World<'_> {
    /// Whether somebody could see that two choices come to the same.
    pub(super) fn same_choice(self, a: &Data, b: &Data, who: Option<EntityId>) -> bool {
        match (a, b) {
            (Data::Entity(a), Data::Entity(b)) => {
                a == b || (self.alike(*a, *b) && !self.is_masked_from(*a, who) && !self.is_masked_from(*b, who))
            }
            _ => a == b,
        }
    }
}

/// The index of the chosen offer: from the tape, from the picks or from the policy. With none, the step unwinds.
#[inline]
pub(super) fn answer(vm: &Vm, question: &Question) -> mlua::Result<usize> {
    vm.host.budget.check_interruption()?;
    let is_replaying = vm.run.borrow().is_replaying();
    let replayed = if is_replaying { replay(vm, question)? } else { None };
    let chosen = replayed.map_or_else(|| consult(vm, question), Ok)?;
    decided(vm);
    Ok(chosen)
}

/// The budgets count from one decision to the next.
#[inline]
fn decided(vm: &Vm) {
    vm.run.borrow_mut().steps = 0;
    vm.host.budget.refuel();
}

#[inline]
fn consult(vm: &Vm, question: &Question) -> mlua::Result<usize> {
    let policy = vm.run.borrow().policy.clone();
    let picked = policy.map_or(Ok(None), |policy| policy.borrow_mut().pick(vm, question))?;
    let picked = picked.ok_or_else(|| vm.halt(Halt::Rest))?;
    if record::is_observed(vm) {
        vm.trace.borrow_mut().begin_input();
    }
    let run = &mut *vm.run.borrow_mut();
    if run.checkpoint.is_some() {
        run.picks.push(question.pick(picked));
        run.read += 1;
    }
    Ok(picked)
}

/// Makes the deals that come next among the picks.
fn replay_deals(vm: &Vm) -> mlua::Result<()> {
    loop {
        let deal: Deal = match vm.run.borrow().next_picks() {
            [Pick::Deal(deal), ..] => deal.clone(),
            _ => return Ok(()),
        };
        vm.run.borrow_mut().read += 1;
        vm.write()?.deal(&vm.book, &deal);
        vm.run.borrow_mut().last_deal = Some(deal);
    }
}

/// The action that was picked here, if one was.
pub(super) fn replay_move(vm: &Vm) -> mlua::Result<Option<Move>> {
    let taken = match vm.run.borrow().next_picks().iter().find(|pick| !matches!(pick, Pick::Deal(_))) {
        Some(Pick::Move(taken)) => taken.clone(),
        _ => return Ok(None),
    };
    vm.host.budget.check_interruption()?;
    replay_deals(vm)?;
    vm.run.borrow_mut().read += 1;
    decided(vm);
    Ok(Some(taken))
}

#[inline(never)]
fn replay(vm: &Vm, question: &Question) -> mlua::Result<Option<usize>> {
    let entry = vm.run.borrow().next_entry().cloned();
    if let Some(entry) = entry {
        return replay_entry(vm, entry, question).map(Some);
    }
    replay_deals(vm)?;
    let run = &mut *vm.run.borrow_mut();
    let Some(&Pick::Offer(at)) = run.next_picks().first() else { return Ok(None) };
    run.read += 1;
    Ok(Some(at))
}

fn replay_entry(vm: &Vm, entry: Taped, question: &Question) -> mlua::Result<usize> {
    let misfit = |why: String| vm.halt(Halt::Misfit(why));
    let Taped::Answer { asker, id } = entry else {
        return Err(misfit("an edit's event no longer happens".into()));
    };
    if asker != question.asker(vm) {
        return Err(misfit(format!("`{id}` answered {asker}, but now {} asks", question.asker(vm))));
    }
    let at = question.ids(vm).iter().position(|known| *known == id);
    let at = at.or_else(|| dice::take_whole_roll(vm, &question.asking.dice, &id));
    let at = at.ok_or_else(|| misfit(format!("`{id}` is no longer on offer")))?;
    edit::consume_entry(vm);
    record::note_secret(vm, || {
        let offer = &question.offers[at];
        let who = offer.committer().or(question.asking.who).map(|who| (who, vm.read(|world| world.label(who))));
        let about = vm.read(|world| offer.mentions().into_iter().filter(|&id| world.is_private(id)).collect());
        let audience = vm.read(|world| question.audience_of(world, offer));
        Ok((
            Record::Answer { who, option: id, about, prompt: question.asking.prompt.clone() },
            Secrecy { audience, ..Secrecy::default() },
        ))
    })?;
    Ok(at)
}

/// Asks in the middle of a step. `list` is called again after each edit or "at any time" action.
pub(super) fn ask(
    vm: &Vm,
    asking: Asking,
    anytime: bool,
    list: impl Fn() -> mlua::Result<Vec<Offer>>,
) -> mlua::Result<Value> {
    vm.impure("ask a question")?;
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
        } else if edit::replay(vm, None)? {
            asked = true;
            continue;
        } else {
            if anytime && !vm.run.borrow().interrupting {
                listing::offer_anytime_actions(vm, &mut question.offers)?;
            }
            answer(vm, &question)?
        };
        match question.offers.get(chosen) {
            None => return Ok(Value::Nil),
            Some(Offer::Answer { value, .. }) => return Ok(value.clone()),
            Some(Offer::Move(taken)) => {
                let interrupted = vm.run.borrow().acting_card;
                vm.run.borrow_mut().interrupting = true;
                action::perform(vm, taken, action::points(vm))?;
                let run = &mut *vm.run.borrow_mut();
                (run.interrupting, run.acting_card) = (false, interrupted);
            }
        }
    }
}

const OPTION_KEYS: [&str; 3] = ["value", "id", "label"];

/// One item of a script's list, as the value, the word and the label of an answer. It is a plain value, or
/// `{ value = ..., id = ..., label = ... }`.
fn read_option(vm: &Vm, item: Value) -> mlua::Result<(Value, Data, Option<String>)> {
    if !item.is_table() {
        let word = to_shown(&item);
        return Ok((item, word, None));
    }
    let (mut value, mut id, mut label) = (Value::Nil, None, None);
    let mut read = |key: Raw, field: Raw| {
        match key.bytes(|key| OPTION_KEYS.iter().position(|known| known.as_bytes() == key)).flatten() {
            Some(0) => value = field.value()?,
            Some(1) => id = Some(field.value()?),
            Some(_) => label = Some(field.get::<Brief>()?.0),
            None => {
                let other = key.value()?.to_string()?;
                return Err(fail(format!("an option has no field `{other}`{}", suggest(&other, OPTION_KEYS))));
            }
        }
        Ok(())
    };
    vm.host.look_at(&item, |table| table.thawed(|table| table.for_each(&mut read)))?;
    let named = id.or_else(|| (!value.is_table() && !value.is_nil()).then(|| value.clone()));
    let named = named.ok_or_else(|| fail("an option that is a table needs an `id`"))?;
    let word = to_shown(&named);
    Ok((if value.is_nil() { named } else { value }, word, label))
}

/// A script's list of options as offers. Those that nothing tells apart are offered once.
pub(super) fn list_answers(
    vm: &Vm,
    can: Option<&Callee>,
    who: Option<EntityId>,
    listed: Value,
) -> mlua::Result<Vec<Offer>> {
    let allows = |value: &Value| match can {
        Some(can) => vm.host.look_at(value, |value| condition::holds(vm, can, &[value.plain()])),
        None => Ok(true),
    };
    let List::<Value>(items) = vm.host.lua.unpack(listed)?;
    if items.len() > MAX_OPTIONS {
        return Err(fail(format!("a decision may have at most {MAX_OPTIONS} options")));
    }
    vm.spend(items.len() * items.len())?;
    let mut offers: Vec<Offer> = Vec::new();
    for item in items {
        let (value, word, label) = read_option(vm, item)?;
        let is_useless = vm.read(|world| {
            word.as_entity().is_some_and(|id| world.state[id].gone)
                || offers.iter().any(|known| world.same_choice(&known.data()[0], &word, who))
        });
        if !is_useless && allows(&value)? {
            offers.push(Offer::Answer { value, word, label, by: None });
        }
    }
    Ok(offers)
}

/// A script's `choose`.
pub(super) fn choose(vm: &Vm, asking: Asking, options: &Value) -> mlua::Result<Value> {
    let (can, who) = (asking.can.clone(), asking.who);
    ask(vm, asking, true, || {
        let listed = match options {
            Value::Function(list) => vm.pure(|| list.call(()))?,
            fixed => fixed.clone(),
        };
        list_answers(vm, can.as_ref(), who, listed)
    })
}

/// Asks whether an optional hook is used, of the seat that holds its owner, in a hand or otherwise, or else of the team.
pub(super) fn may(vm: &Vm, Listener { hook, owner }: Listener, prompt: &Amount, event: Raw) -> mlua::Result<bool> {
    let prompt = condition::amount(vm, prompt, &[Plain::entity(owner), event.plain()])?;
    let prompt = prompt.as_text().ok_or_else(|| fail("a function under `may` must return the question"))?;
    let who = vm.read(|world| {
        let has_side = |holder: &EntityId| *world.get(*holder, &vm.book.names.plays_for) != Data::Nil;
        let seat = world.state.chain(owner).find(|holder| world.state.party.contains(holder) || has_side(holder));
        let hand = || world.state.chain(owner).find(|&holder| world.is_hand(holder));
        seat.or_else(|| world.seats_in(world.get(hand()?, &vm.book.names.seen_by), None).first().copied())
    });
    let hint = match &vm.book.hooks[hook].hint {
        Some(hint) => Some(Hint::OfHook(hint.clone(), owner, Pinned::new(&vm.host.lua, event.value()?)?)),
        None => None,
    };
    counts::offer(vm, &vm.book.hooks[hook].tag.key);
    let asking = Asking { who, prompt: Some(prompt.into()), hint, ..Asking::default() };
    let options =
        || Ok(vec![Offer::plain(Value::Boolean(true), "yes", "Yes"), Offer::plain(Value::Boolean(false), "no", "No")]);
    Ok(ask(vm, asking, true, options)? == Value::Boolean(true))
}
