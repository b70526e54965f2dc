//! A question put in words: the ids and labels of its options, as front ends see them.

use schemars::JsonSchema;
use serde::Serialize;

use crate::lua::convert::{brief, entity_of};
use crate::model::{Data, EntityId, Seats};
use crate::play::{Move, Offer, Policy, Question, Vm, World, action, condition};
use crate::rules::{Die, Phase};

/// A question for one player or for the team.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Decision {
    /// An entity's id, or `team`.
    pub who: String,
    /// What is being asked.
    pub prompt: String,
    /// The id of the card or figure whose hook or action asks, if it is one's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// Never empty.
    pub options: Vec<Choice>,
    /// The real dice that are asked for. The options are the faces of the first, but one answer may
    /// [tell them all](crate::Game::whole_roll).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dice: Vec<RealDie>,
    #[serde(skip)]
    is_chance: bool,
    /// The rule that asks.
    #[serde(skip)]
    pub(crate) asker: String,
    /// For each option, the action that it takes, if it is one.
    #[serde(skip)]
    pub(crate) moves: Vec<Option<Move>>,
    /// For each option, the entity that it names, if that is all it does.
    #[serde(skip)]
    pub(crate) named: Vec<Option<EntityId>>,
    /// For each option, whose it is. One that has nobody is the team's.
    #[serde(skip)]
    pub(crate) choosers: Vec<Option<EntityId>>,
    /// Each player's answer is kept from the others.
    #[serde(skip)]
    pub(crate) is_secret: bool,
    #[serde(skip)]
    between_steps: bool,
}

/// A die that the players throw themselves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RealDie {
    /// Its id.
    pub id: String,
    /// What is typed for each face that differs from the others.
    pub faces: Vec<String>,
}

/// One option of a [`Decision`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Choice {
    /// The text that picks it.
    pub id: String,
    /// A short description.
    pub label: String,
    /// The id of its action. An answer to a question has none.
    pub action: Option<String>,
    /// The ids of the entities and cells that it is about: its arguments, then the card that gives the action, then
    /// the figure that takes it if that is not the one who is asked.
    pub refers: Vec<String>,
    /// The id of the figure whose option it is, where that is not simply the one who is asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    /// What its action costs, in a phase that has points to pay with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<i64>,
    /// It gives the game up.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub concedes: bool,
    /// It may be used at any time, and the question is then asked again.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub anytime: bool,
}

impl Decision {
    /// Whether this is the choice of the next action, and not a question in the middle of a rule.
    pub fn is_action(&self) -> bool {
        self.between_steps
    }

    /// Whether it asks what real dice or cards have shown, which is nobody's choice.
    pub fn is_chance(&self) -> bool {
        self.is_chance
    }

    pub(crate) fn of(vm: &Vm, question: &Question) -> mlua::Result<Decision> {
        let ids = question.ids(vm);
        question.veiled(vm, || Decision::worded(vm, question, ids))
    }

    /// The same with only the options that some seats may take, if there are any.
    pub(crate) fn for_seats(&self, world: World, seats: &Seats) -> Option<Decision> {
        let is_theirs = |chooser: &Option<EntityId>| world.eyes_of(*chooser).iter().any(|seat| seats.contains(seat));
        let kept: Vec<usize> = (0..self.options.len()).filter(|&at| is_theirs(&self.choosers[at])).collect();
        // An interruption alone is no decision of theirs.
        kept.iter().find(|&&at| !self.options[at].anytime)?;
        fn pick<T: Clone>(all: &[T], kept: &[usize]) -> Vec<T> {
            kept.iter().map(|&at| all[at].clone()).collect()
        }
        let (options, moves) = (pick(&self.options, &kept), pick(&self.moves, &kept));
        Some(Decision {
            options,
            moves,
            named: pick(&self.named, &kept),
            choosers: pick(&self.choosers, &kept),
            ..self.clone()
        })
    }

    fn worded(vm: &Vm, question: &Question, ids: Vec<String>) -> mlua::Result<Decision> {
        let options = question.offers.iter().zip(ids).map(|(offer, id)| choice(vm, question, offer, id));
        let named = |offer: &Offer| if let Offer::Answer { word, .. } = offer { word.as_entity() } else { None };
        let source = question.source(vm);
        let prompt = question.asking.prompt.clone().map_or_else(|| action_prompt(vm), Ok)?;
        let copy = source.and_then(|source| vm.read(|world| which_copy(world, source, question.asking.who)));
        let real = |die: &Die| RealDie {
            id: die.id.to_string(),
            faces: vm.read(|world| world.faces(die)).into_iter().map(|(word, _)| word).collect(),
        };
        Ok(Decision {
            dice: question.asking.dice.iter().filter_map(|die| vm.book.dice.get(die)).map(real).collect(),
            is_chance: question.asking.is_chance,
            options: options.collect::<mlua::Result<_>>()?,
            prompt: copy
                .filter(|copy| !prompt.contains(copy))
                .map_or(prompt.clone(), |copy| format!("{prompt} ({copy})")),
            source: source.map(|source| vm.state().id_of(source)),
            who: question.asking.who.map_or("team".into(), |id| vm.state().id_of(id)),
            asker: question.asker(vm),
            moves: question.offers.iter().map(|offer| offer.as_move().cloned()).collect(),
            named: question.offers.iter().map(named).collect(),
            choosers: question.offers.iter().map(|offer| question.chooser(&vm.book, offer)).collect(),
            is_secret: question.offers.iter().any(|offer| offer.committer().is_some()),
            between_steps: question.is_action(),
        })
    }
}

/// Puts the first question in words, and has the game rest there.
#[derive(Default)]
pub(crate) struct Awaited(pub Option<Decision>);

impl Policy for Awaited {
    fn pick(&mut self, vm: &Vm, question: &Question) -> mlua::Result<Option<usize>> {
        self.0 = Some(Decision::of(vm, question)?);
        Ok(None)
    }
}

/// The words that tell the copy which asks from the others in play, if the one who is asked could mistake them.
fn which_copy(world: World, source: EntityId, asked: Option<EntityId>) -> Option<String> {
    let state = world.state;
    let is_twin =
        |&other: &EntityId| other != source && state[other].def == state[source].def && !world.is_unseen(other);
    let twins: Vec<EntityId> = state.in_play.iter().copied().filter(is_twin).collect();
    if state.hides(source) || twins.iter().all(|&twin| world.alike(twin, source)) {
        return None;
    }
    let (name, holder) = (world.label(source), state[source].at);
    if twins.iter().all(|&twin| world.label(twin) != name) {
        return Some(name);
    }
    match holder.filter(|_| twins.iter().all(|&twin| state[twin].at != holder)) {
        Some(holder) if Some(holder) == asked => None,
        Some(holder) => Some(format!("{name}, {}", world.label(holder))),
        None => Some(state.id_of(source)),
    }
}

fn choice(vm: &Vm, question: &Question, offer: &Offer, id: String) -> mlua::Result<Choice> {
    let mut refers: Vec<EntityId> = offer.data().iter().flat_map(Data::mentions).collect();
    let (label, action) = match offer {
        Offer::Move(taken) => {
            let action = &vm.book.actions[taken.action];
            if taken.source != taken.actor {
                refers.push(taken.source);
            }
            if Some(taken.actor) != question.asking.who && !action.shared {
                refers.push(taken.actor);
            }
            (move_label(vm, taken)?, Some(action))
        }
        Offer::Answer { value, word, label, by } => {
            refers.extend(entity_of(value).into_iter().chain(*by));
            (label.clone().unwrap_or_else(|| vm.read(|world| world.prose(word))), None)
        }
    };
    let distinct = refers.iter().enumerate().filter(|(at, id)| !refers[..*at].contains(id));
    Ok(Choice {
        id,
        label,
        action: action.map(|action| action.id.to_string()),
        refers: distinct.map(|(_, &id)| vm.state().id_of(id)).collect(),
        by: offer.owner(&vm.book).filter(|&owner| Some(owner) != question.asking.who).map(|id| vm.state().id_of(id)),
        cost: offer.as_move().filter(|_| action::points(vm).is_some()).map(|taken| taken.cost),
        concedes: action.is_some_and(|action| action.concedes),
        anytime: action.is_some_and(|action| action.anytime),
    })
}

fn action_prompt(vm: &Vm) -> mlua::Result<String> {
    match action::acting(vm) {
        Some((Phase { prompt: Some(prompt), .. }, actor)) => vm.pure(|| prompt.call(actor)),
        _ => Ok("Choose an action".into()),
    }
}

fn move_label(vm: &Vm, taken: &Move) -> mlua::Result<String> {
    let action = &vm.book.actions[taken.action];
    let label = action.label.as_ref().map(|label| taken.with_args(vm, |args| condition::amount(vm, label, args)));
    let label = label.transpose()?;
    Ok(vm.read(|world| match label.as_ref().and_then(Data::as_text) {
        Some(template) => brief(&world.fill(template, &taken.args)),
        None => {
            let args = taken.args.iter().filter(|arg| **arg != Data::Nil).map(|arg| world.prose(arg));
            let mut label = std::iter::once(action.id.replace('-', " ")).chain(args).collect::<Vec<_>>().join(" ");
            label.get_mut(..1).map(str::make_ascii_uppercase);
            label
        }
    }))
}
