//! Making the first state of a game, and laying out a scenario.

use std::rc::Rc;

use mlua::Value;
use serde::{Deserialize, Serialize};

use crate::board::{Board, Layout};
use crate::book::{Book, Def, Fields, Plan, Type};
use crate::data::{Data, EntityId};
use crate::error::{Error, Result, suggest};
use crate::name::Name;
use crate::script::convert::to_lua;
use crate::script::{Vm, fail};
use crate::state::{Frame, Part, Stamp};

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
    party: Vec<Name>,
    options: Fields,
}

impl Book {
    fn seat(&self, id: &str, seated: &[Name]) -> Result<Name, String> {
        let eligible =
            || self.defs.iter().filter(|def| self.ruleset.seats.is_some_and(|kind| def.is(kind))).map(|def| def.id);
        let found = eligible().find(|known| known.as_str() == id.trim().to_lowercase()).ok_or_else(|| {
            let all: Vec<&str> = eligible().map(Name::as_str).collect();
            let known = if all.is_empty() { "it has no party".into() } else { format!("it has {}", all.join(", ")) };
            format!("`{id}` cannot play this game ({known}){}", suggest(id, all))
        })?;
        if seated.contains(&found) { Err(format!("`{id}` is in the party twice")) } else { Ok(found) }
    }

    pub fn option_value(&self, vm: Vm, name: &str, text: &str) -> Result<(Name, Data), String> {
        let option = self
            .options
            .iter()
            .find(|option| *option.field == name.to_lowercase().replace('-', "_"))
            .ok_or_else(|| {
                let all: Vec<&str> = self.options.iter().map(|option| option.id.as_str()).collect();
                let known = if all.is_empty() { "it has none".into() } else { format!("it has {}", all.join(", ")) };
                format!("this game has no option `{name}` ({known}){}", suggest(name, all))
            })?;
        let ty = self.def(self.names.game).slots.get(&option.field).map_or(&Type::Any, |slot| &slot.ty);
        let flag = match text.to_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Some(Data::Bool(true)),
            "false" | "no" | "off" | "0" => Some(Data::Bool(false)),
            _ => None,
        };
        let item = |item: &str| item.parse().map_or_else(|_| Data::text(item), Data::Int);
        let list = Data::List(text.split(',').map(str::trim).filter(|word| !word.is_empty()).map(item).collect());
        let words = [Data::text(text), Data::text(&text.to_lowercase()), list].map(Some);
        let readings = [text.parse().ok().map(Data::Int), flag].into_iter().chain(words);
        let fits = |data: &Data| to_lua(vm.lua, data).is_ok_and(|value| vm.mismatch(ty, &value).is_none());
        let data = readings.flatten().find(fits);
        Ok((option.field, data.ok_or_else(|| format!("the option `{name}` must be {ty}, not `{text}`"))?))
    }
}

impl Vm<'_> {
    pub fn seating(self, setup: &Setup) -> Result<Seating> {
        let (book, plan) = (self.book, &self.book.plans[0]);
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
            party.push(book.seat(id, &party).map_err(Error::Usage)?);
        }
        let (least, most) = book.ruleset.party_sizes;
        if !(least..=most).contains(&party.len()) {
            let sizes = if least == most { least.to_string() } else { format!("{least} to {most}") };
            return Err(Error::Usage(format!("this game takes a party of {sizes}, not {}", party.len())));
        }
        let mut options = plan.options.clone();
        for (name, text) in &setup.options {
            options.push(book.option_value(self, name, text).map_err(Error::Usage)?);
        }
        Ok(Seating { party, options })
    }

    /// Fills an empty state.
    pub fn set_up(self, setup: &Setup, seating: &Seating) -> mlua::Result<()> {
        let (book, plan) = (self.book, &self.book.plans[0]);
        let game = self.make(book.def(book.names.game), None)?;
        {
            let mut state = self.write()?;
            (state.seed, state.manual) = (setup.seed, setup.manual_dice);
            state.refresh(book, game);
            seating.options.iter().for_each(|(field, data)| state.set(book, game, *field, data.clone()));
            state.frames.extend(book.phases.contains_key(&book.names.game).then(|| Frame::new(book.names.game)));
        }
        self.make_automatic()?;
        for &member in &seating.party {
            let id = self.make(book.def(member), None)?;
            self.write()?.party.push(id);
            self.introduce(id, Some(game))?;
        }
        if plan.is_campaign { self.name_plan(plan, book.names.campaign).map(drop) } else { self.lay_out_plan(plan) }
    }

    /// Makes the piles and whatever else exists from the start, unless it exists already.
    pub fn make_automatic(self) -> mlua::Result<()> {
        for def in self.book.defs.iter().filter(|def| def.automatic) {
            if !self.state().entities.iter().any(|entity| entity.def == def.id) {
                self.introduce(self.make(def, None)?, Some(EntityId::GAME))?;
            }
        }
        Ok(())
    }

    /// Makes an entity that is not yet anywhere.
    pub fn make(self, def: &Def, own_id: Option<&str>) -> mlua::Result<EntityId> {
        let mut state = self.write()?;
        if let Some(id) = own_id
            .filter(|id| id.is_empty() || id.len() > 60 || id.contains(char::is_whitespace) || state.find(id).is_some())
        {
            return Err(fail(format!("`{id}` cannot be an id: it must be one short word that nothing else has")));
        }
        state.create(def, own_id.map(Rc::from)).map_err(fail)
    }

    /// Puts a new entity in its first place, and runs its `init`.
    pub fn introduce(self, id: EntityId, at: Option<EntityId>) -> mlua::Result<()> {
        self.count_arrival(id, at, true);
        self.write()?.relocate(self.book, id, at, None).map_err(fail)?;
        self.initialise(id)
    }

    fn initialise(self, id: EntityId) -> mlua::Result<()> {
        match self.field(id, self.book.names.init)? {
            Some(Value::Function(init)) => init.call(id),
            _ => Ok(()),
        }
    }

    /// Makes the entity that holds a scenario's or a campaign's fields, as that field of `game`.
    fn name_plan(self, plan: &Plan, field: Name) -> mlua::Result<EntityId> {
        let id = self.make(self.book.def(plan.def.unwrap_or(field)), None)?;
        let mut state = self.write()?;
        state.set(self.book, EntityId::GAME, field, Data::Entity(id));
        state.hooks_stamp = Stamp::default();
        state.relocate(self.book, id, Some(EntityId::GAME), None).map_err(fail)?;
        Ok(id)
    }

    /// Clears the board and lays out one of the campaign's scenarios.
    pub fn lay_out(self, id: &str) -> mlua::Result<()> {
        let plans = || self.book.plans.iter().filter(|plan| !plan.is_campaign);
        let plan = plans().find(|plan| plan.def.is_some_and(|def| def.as_str() == id)).ok_or_else(|| {
            fail(format!("this game has no scenario `{id}`{}", suggest(id, plans().filter_map(|plan| plan.def))))
        })?;
        let old = self.read(|world| world.scenario());
        let mut state = self.write()?;
        for member in state.party.clone() {
            if !state.cells_of(member).is_empty() {
                state.relocate(self.book, member, Some(EntityId::GAME), None).map_err(fail)?;
            }
        }
        let board = std::mem::take(&mut state.board);
        board
            .tiles
            .iter()
            .chain(&board.edges)
            .chain(&board.corners)
            .chain(&old)
            .for_each(|&part| state.destroy(self.book, part));
        drop(state);
        self.lay_out_plan(plan)
    }

    /// Stores written fields, turning the names of squares, tiles and pieces into entities.
    fn write_fields(self, id: EntityId, fields: &[(Name, Data)]) -> mlua::Result<()> {
        fn resolve(state: &crate::state::State, data: &Data) -> Data {
            match data {
                Data::Text(name) => state.find(name).map_or(Data::Nil, Data::Entity),
                Data::List(items) => Data::List(items.iter().map(|item| resolve(state, item)).collect()),
                other => other.clone(),
            }
        }
        let mut state = self.write()?;
        let def = self.book.def(state[id].def);
        for (field, data) in fields {
            let names_entities = def.slots.get(field).is_some_and(|slot| matches!(slot.ty.element(), Type::Entity(_)));
            let data = if names_entities { resolve(&state, data) } else { data.clone() };
            state.set(self.book, id, *field, data);
        }
        Ok(())
    }

    fn lay_out_board(self, plan: &Plan) -> mlua::Result<Rc<Board>> {
        let (book, names, layout) = (self.book, &self.book.names, &plan.layout);
        let mut state = self.write()?;
        let mut add = |kind: Name, id: String, part: Part, holder: EntityId| {
            let made = state.create(book.def(kind), Some(id.into()))?;
            state.edit(made).part = part;
            state.relocate(book, made, Some(holder), None).map(|()| made)
        };
        let mut board = Board { layout: layout.clone(), ..Board::default() };
        for ((mark, tile), ix) in layout.tiles.iter().zip(&plan.tiles).zip(0..) {
            board.tiles.push(add(tile.def, mark.clone(), Part::Tile(ix), EntityId::GAME).map_err(fail)?);
        }
        for (cell, ix) in plan.cells.iter().zip(0..) {
            let tile = board.tiles[layout.cell(ix).tile as usize];
            board.cells.push(add(cell.def, layout.cell_name(ix), Part::Cell(ix), tile).map_err(fail)?);
        }
        for ((&edge, own), ix) in layout.edges.iter().zip(&plan.edges).zip(0..) {
            board.edges.push(add(own.def, layout.edge_name(edge), Part::Edge(ix), EntityId::GAME).map_err(fail)?);
        }
        for (&corner, ix) in layout.corners.iter().zip(0..) {
            let name = Layout::corner_name(corner);
            board.corners.push(add(names.corner, name, Part::Corner(ix), EntityId::GAME).map_err(fail)?);
        }
        for (&corner, &id) in layout.corners.iter().zip(&board.corners) {
            let around = layout.around(corner).into_iter().map(|cell| board.cells[cell as usize]);
            state.set(book, id, names.sides, Data::entities(around));
        }
        for (edge, &id) in layout.edges.iter().zip(&board.edges) {
            state.set(book, id, names.sides, Data::entities(edge.ends.map(|end| board.cells[end as usize])));
        }
        (state.board, state.play_stamp) = (Rc::new(board), Stamp::default());
        Ok(state.board.clone())
    }

    fn lay_out_plan(self, plan: &Plan) -> mlua::Result<()> {
        let scenario = self.name_plan(plan, self.book.names.scenario)?;
        let board = self.lay_out_board(plan)?;
        let blame = |origin: &crate::source::Origin, why: String| self.halt(super::Halt::Fault(origin.fault(why)));
        let made = plan.pieces.iter().map(|piece| {
            self.make(self.book.def(piece.def), piece.id.as_deref())
                .map_err(|error| blame(&piece.origin, self.kernel.fault(&error).message))
        });
        let pieces = made.collect::<mlua::Result<Vec<EntityId>>>()?;
        for (piece, &id) in plan.pieces.iter().zip(&pieces) {
            let holder = self.state().find(&piece.at);
            self.write_fields(id, &piece.fields)?;
            self.count(piece.def);
            self.write()?.relocate(self.book, id, holder, None).map_err(|why| blame(&piece.origin, why))?;
        }
        let parts = || board.tiles.iter().chain(&board.cells).chain(&board.edges);
        for (&id, own) in parts().zip(plan.tiles.iter().chain(&plan.cells).chain(&plan.edges)) {
            self.write_fields(id, &own.fields)?;
        }
        let slots = self.book.def(self.state()[scenario].def).slots.iter();
        let places = slots.filter(|(_, slot)| matches!(slot.ty.element(), Type::Entity(_)));
        self.write_fields(scenario, &places.map(|(field, slot)| (*field, slot.data.clone())).collect::<Fields>())?;
        parts().chain(&board.corners).chain(&pieces).try_for_each(|&id| self.initialise(id))?;
        self.fill_piles(plan)?;
        let mut faults = self.run_checks(plan, true)?.into_iter();
        let Some(mut first) = faults.next() else { return Ok(()) };
        first.notes.extend(faults.map(|fault| fault.to_string()));
        Err(self.halt(super::Halt::Fault(first)))
    }

    /// Deals the scenario's cards, and every card that names a `deck` and is not listed there.
    fn fill_piles(self, plan: &Plan) -> mlua::Result<()> {
        let names = &self.book.names;
        let listed =
            plan.piles.iter().flat_map(|(pile, cards)| cards.iter().map(|&(card, count)| (pile.as_str(), card, count)));
        let joining = self.book.defs.iter().filter_map(|def| {
            let copies = def.data(names.copies).as_int().unwrap_or(i64::from(def.add_on));
            let unlisted = || listed.clone().all(|(_, card, _)| card != def.id);
            let wanted = copies > 0 && def.scope.is_none_or(|scope| Some(scope) == plan.def) && unlisted();
            let pile = def.data(names.deck).as_text().filter(|_| wanted)?;
            // In a campaign, some copies may be left from an earlier scenario.
            let left = self.read(|world| world.state.present().filter(|&id| world.state[id].def == def.id).count());
            Some((pile, def.id, (copies as usize).saturating_sub(left)))
        });
        for (pile, card, count) in listed.clone().chain(joining) {
            let pile = self.state().find(pile);
            for _ in 0..count {
                let id = self.make(self.book.def(card), None)?;
                self.write()?.relocate(self.book, id, pile, Some(usize::MAX)).map_err(fail)?;
                self.initialise(id)?;
            }
        }
        Ok(())
    }
}
