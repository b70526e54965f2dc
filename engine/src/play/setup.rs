//! Making the first state of a game.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::run::Run;
use super::vm::Mode;
use super::{Vm, counts, fields, lay_out};
use crate::fault::{Error, Result, suggest};
use crate::lua::fail;
use crate::model::{Data, EntityId, Frame, Name, State};
use crate::rules::{Book, Def, Fields, Type};

/// What the players choose before a game starts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// Decides every roll and shuffle.
    pub seed: u64,
    /// The ids of the players' figures, in seating order. Empty means the default party.
    pub party: Vec<String>,
    /// Names and values, as in `--option easy=true`.
    pub options: Vec<(String, String)>,
    /// Each roll and draw is asked for, so that the game can follow real dice and cards.
    pub manual_dice: bool,
}

impl Setup {
    /// The default party and options, with this seed.
    pub fn new(seed: u64) -> Setup {
        Setup { seed, ..Setup::default() }
    }
}

/// A [`Setup`] that has been checked against the rules.
pub(crate) struct Seating {
    seed: u64,
    manual_dice: bool,
    party: Vec<Name>,
    options: Fields,
}

fn seat(book: &Book, id: &str, seated: &[Name]) -> Result<Name, String> {
    let eligible = book.ruleset.seats.as_ref().map_or_else(Vec::new, |kind| book.ids_of(kind));
    let found = eligible.iter().copied().find(|known| known.as_str() == id.trim().to_lowercase()).ok_or_else(|| {
        let all: Vec<&str> = eligible.iter().map(|id| id.as_str()).collect();
        let known = if all.is_empty() { "it has no party".into() } else { format!("it has {}", all.join(", ")) };
        format!("`{id}` cannot play this game ({known}){}", suggest(id, all))
    })?;
    if seated.contains(found) { Err(format!("`{id}` is in the party twice")) } else { Ok(found.clone()) }
}

/// The field of `game` that an option is kept in, and the value that some text gives it.
pub(crate) fn option_value(vm: &Vm, name: &str, text: &str) -> Result<(Name, Data), String> {
    let option =
        vm.book.options.iter().find(|option| *option.field == name.to_lowercase().replace('-', "_")).ok_or_else(
            || {
                let all: Vec<&str> = vm.book.options.iter().map(|option| option.id.as_str()).collect();
                let known = if all.is_empty() { "it has none".into() } else { format!("it has {}", all.join(", ")) };
                format!("this game has no option `{name}` ({known}){}", suggest(name, all))
            },
        )?;
    let ty = vm.book.def(&vm.book.names.game).slots.get(&option.field).map_or(&Type::Any, |slot| &slot.ty);
    let flag = match text.to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Some(Data::Bool(true)),
        "false" | "no" | "off" | "0" => Some(Data::Bool(false)),
        _ => None,
    };
    let item = |item: &str| item.parse().map_or_else(|_| Data::text(item), Data::Int);
    let list = Data::List(text.split(',').map(str::trim).filter(|word| !word.is_empty()).map(item).collect());
    let words = [Data::text(text), Data::text(&text.to_lowercase()), list].map(Some);
    let readings = [text.parse().ok().map(Data::Int), flag].into_iter().chain(words);
    let data = readings.flatten().find(|data| fields::admits(vm, ty, data));
    Ok((option.field.clone(), data.ok_or_else(|| format!("the option `{name}` must be {ty}, not `{text}`"))?))
}

pub(crate) fn seating(vm: &Vm, setup: &Setup) -> Result<Seating> {
    let (book, plan) = (&vm.book, &vm.book.plans[0]);
    if plan.def.is_none() {
        return Err(Error::Usage("these rules were loaded without a scenario, and cannot be played".into()));
    }
    let default = if plan.party.is_empty() { &book.ruleset.party } else { &plan.party };
    let wanted: Vec<&str> = match &setup.party[..] {
        [] => default.iter().map(|id| id.as_str()).collect(),
        named => named.iter().map(String::as_str).collect(),
    };
    let mut party = Vec::new();
    for id in wanted {
        party.push(seat(book, id, &party).map_err(Error::Usage)?);
    }
    let (least, most) = book.ruleset.party_sizes;
    if !(least..=most).contains(&party.len()) {
        let sizes = if least == most { least.to_string() } else { format!("{least} to {most}") };
        return Err(Error::Usage(format!("this game takes a party of {sizes}, not {}", party.len())));
    }
    let mut options = plan.options.clone();
    for (name, text) in &setup.options {
        options.push(option_value(vm, name, text).map_err(Error::Usage)?);
    }
    Ok(Seating { seed: setup.seed, manual_dice: setup.manual_dice, party, options })
}

/// Fills an empty state.
pub(crate) fn set_up(vm: &Vm, seating: &Seating) -> mlua::Result<()> {
    let (book, plan) = (&vm.book, &vm.book.plans[0]);
    let game = make(vm, book.def(&book.names.game), None)?;
    {
        let mut state = vm.write()?;
        (state.seed, state.manual) = (seating.seed, seating.manual_dice);
        state.refresh(book, game);
        seating.options.iter().for_each(|(field, data)| state.set(book, game, field, data.clone()));
        state.frames.extend(book.phases.contains_key(&book.names.game).then(|| Frame::new(&book.names.game)));
    }
    make_automatic(vm)?;
    for member in &seating.party {
        let id = make(vm, book.def(member), None)?;
        vm.write()?.party.push(id);
        introduce(vm, id, Some(game))?;
    }
    if plan.is_campaign {
        lay_out::name_plan(vm, plan, &book.names.campaign).map(drop)
    } else {
        lay_out::lay_out_plan(vm, plan)
    }
}

/// The scenario with its usual party, before its first phase. Where a script fails, it is as far as it got.
/// There is none for a campaign, or for a scenario whose board could not be read.
pub(crate) fn laid_out(vm: &Vm) -> Result<Option<State>> {
    if vm.book.plans.first().is_none_or(|plan| plan.is_campaign) {
        return Ok(None);
    }
    let seating = seating(vm, &Setup::default())?;
    let (_, state) = vm.with_run(State::default(), Run::default(), Mode::default(), || set_up(vm, &seating));
    Ok(Some(state))
}

pub(crate) fn with_no_tile_hidden(vm: &Vm, state: &State) -> State {
    let mut shown = state.clone();
    state.board.tiles.iter().for_each(|&tile| shown.set(&vm.book, tile, &vm.book.names.hidden, Data::Bool(false)));
    shown
}

/// A game with its piles and nothing else.
pub(crate) fn bare_table(vm: &Vm) -> Result<State> {
    let made = vm.amend(State::default(), || {
        let game = make(vm, vm.book.def(&vm.book.names.game), None)?;
        vm.write()?.refresh(&vm.book, game);
        make_automatic(vm)
    });
    Ok(made.map_err(|error| vm.host.fault(&error))?.1)
}

/// Makes a copy of a definition that is only to be looked at.
pub(crate) fn specimen(vm: &Vm, def: &Def) -> mlua::Result<EntityId> {
    let id = make(vm, def, None)?;
    initialise(vm, id).map(|()| id)
}

/// Makes the piles and whatever else exists from the start, unless it exists already.
pub(crate) fn make_automatic(vm: &Vm) -> mlua::Result<()> {
    for def in vm.book.defs.iter().filter(|def| def.automatic) {
        if !vm.state().entities.iter().any(|entity| entity.def == def.id) {
            introduce(vm, make(vm, def, None)?, Some(EntityId::GAME))?;
        }
    }
    Ok(())
}

/// Makes an entity that is not yet anywhere.
pub(super) fn make(vm: &Vm, def: &Def, own_id: Option<&str>) -> mlua::Result<EntityId> {
    let mut state = vm.write()?;
    if let Some(id) = own_id
        .filter(|id| id.is_empty() || id.len() > 60 || id.contains(char::is_whitespace) || state.find(id).is_some())
    {
        return Err(fail(format!("`{id}` cannot be an id: it must be one short word that nothing else has")));
    }
    state.create(def, own_id.map(Rc::from)).map_err(fail)
}

/// Puts a new entity in its first place, and runs its `init`.
pub(super) fn introduce(vm: &Vm, id: EntityId, at: Option<EntityId>) -> mlua::Result<()> {
    counts::arrival(vm, id, at, true);
    vm.write()?.relocate(&vm.book, id, at, None).map_err(fail)?;
    initialise(vm, id)
}

pub(super) fn initialise(vm: &Vm, id: EntityId) -> mlua::Result<()> {
    fields::method(vm, id, &vm.book.names.init).map_or(Ok(()), |init| init.call(id))
}
