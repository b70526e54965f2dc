//! A scenario's TOML, checked against the rules: what to lay out when it starts.

use std::rc::Rc;

use super::build::Builder;
use super::content::Slot;
use super::load::lua_fault;
use super::parts::part_names;
use super::{Def, Type};
use crate::fault::{Complaint, Fault, Origin, Source, suggest, suggest_or_list};
use crate::lua::convert::to_lua;
use crate::model::board::Layout;
use crate::model::{Data, Name};
use crate::packs::{Item, Scenario, Toml};

/// The keys that the kernel reads. Any other is a field of the kind `scenario`.
const KEYS: [&str; 9] = ["ruleset", "replaces", "party", "options", "board", "tiles", "cells", "pieces", "piles"];
/// The most copies of one card that a scenario may put in a pile.
const MAX_COPIES: i64 = 1000;

/// Fields as written. Where the type is an entity, the value is still its name.
pub(crate) type Fields = Vec<(Name, Data)>;

/// What a part of the board is a copy of, and its own fields.
#[derive(Clone)]
pub(crate) struct PartPlan {
    pub def: Name,
    pub fields: Fields,
}

#[derive(Clone)]
pub(crate) struct Placement {
    pub def: Name,
    /// A part of the board.
    pub at: String,
    pub id: Option<String>,
    pub fields: Fields,
    pub origin: Origin,
}

#[derive(Default)]
pub(crate) struct Plan {
    /// The definition that holds its fields.
    pub def: Option<Name>,
    pub is_campaign: bool,
    pub layout: Rc<Layout>,
    pub tiles: Vec<PartPlan>,
    pub cells: Vec<PartPlan>,
    pub edges: Vec<PartPlan>,
    pub pieces: Vec<Placement>,
    /// For each pile, its cards and their numbers, top first.
    pub piles: Vec<(Name, Vec<(Name, usize)>)>,
    pub party: Vec<Name>,
    pub options: Fields,
    pub source: Option<Source>,
}

/// Ids may be written in any letter case.
fn lowered(data: &Data) -> Data {
    match data {
        Data::Text(text) => Data::text(&text.trim().to_lowercase()),
        Data::List(items) => Data::List(items.iter().map(lowered).collect()),
        other => other.clone(),
    }
}

impl Builder<'_> {
    pub(super) fn def_at(&self, id: &str, node: &Toml) -> Result<&Def, Fault> {
        self.book.find_def(&Name::new(&id.trim().to_lowercase())).ok_or_else(|| node.fault(self.book.no_def(id)))
    }

    pub(super) fn written(
        &self,
        def: &Def,
        entries: &[(String, Toml)],
        skip: &[&str],
        names: &dyn Fn(&str) -> bool,
    ) -> Fields {
        let field = |(key, node): &(String, Toml)| {
            let name = Name::new(key);
            let slot = def.slots.get(&name).ok_or_else(|| {
                let writable = def.slots.iter().filter(|(_, slot)| *slot.ty.element() != Type::Function);
                let known = writable.map(|(name, _)| name.as_str()).chain(skip.iter().copied());
                let hint = suggest_or_list(key, known, "the keys here are");
                node.fault(Complaint::lacks(key, format!("unknown key `{key}`{hint}")))
            })?;
            let is_word = matches!(slot.ty.element(), Type::Id(_) | Type::Literal(_) | Type::Union(_));
            let fits = |data: &Data| {
                to_lua(self.lua, data).is_ok_and(|value| self.mismatch(key, &slot.ty, &value, names).is_none())
            };
            let data = Some(node.data()).filter(|data| is_word && !fits(data)).map(|data| lowered(&data)).filter(fits);
            let data = data.unwrap_or_else(|| node.data());
            let wrong = self.mismatch(key, &slot.ty, &to_lua(self.lua, &data).map_err(lua_fault)?, names);
            let wrong =
                wrong.or_else(|| Some(format!("`{key}`: {}", self.book.board_objection(&name, &data, None)?).into()));
            wrong.map_or(Ok((name, data)), |why| Err(node.fault(why)))
        };
        let own = entries.iter().filter(|(key, _)| !skip.contains(&key.as_str()));
        own.filter_map(|entry| self.keep(field(entry))).collect()
    }

    pub(super) fn plan(&mut self, scenario: &Scenario) -> Result<(), Fault> {
        let id = Name::new(scenario.id());
        if let Some(def) = self.book.find_def(&id) {
            // A campaign may list a scenario twice.
            let is_own = self.book.plans.iter().any(|plan| plan.def.as_ref() == Some(&id));
            let clash = || {
                Fault::in_file(
                    scenario.toml.path(),
                    format!("`{id}` is no id for a scenario: it is defined at {}", def.origin),
                )
            };
            return if is_own { Ok(()) } else { Err(clash()) };
        }
        if scenario.is_placeholder() {
            self.book.plans.push(Plan::default());
            return Ok(());
        }
        let mut root = Toml::parse(&scenario.toml)?;
        root.rename(&|word| self.aliases.of(word, scenario.home(), self.bundle));
        // A save holds the text of a scenario that is in no pack, and nobody can edit it there.
        if scenario.pack.is_none() && !scenario.is_on_disk {
            let is_field = |word: &str| self.book.kinds.values().any(|kind| kind.slots.contains_key(&Name::new(word)));
            let is_known = |word: &str| is_field(word) || self.specs.iter().any(|spec| spec.id == word);
            root.rename(&|word| self.book.renames.follow(word, is_known).map(str::to_string));
        }
        let mut plan = Plan { def: Some(id.clone()), is_campaign: root.get("scenarios").is_some(), ..Plan::default() };
        let edge_entries = root.get("board").map(|board| self.board(board, &mut plan)).transpose()?.unwrap_or_default();
        plan.source = Some(scenario.toml.clone());
        let layout = plan.layout.clone();
        let placed = root.entries_of("pieces")?.iter().flat_map(|(_, places)| places.list().unwrap_or_default());
        let own_ids: Vec<&str> = placed.filter_map(|place| place.get("id")?.text().ok()).collect();
        let is_part = part_names(&layout);
        let names = |name: &str| is_part(name) || own_ids.iter().any(|own| own.to_lowercase() == name.to_lowercase());

        let known = &self.book.names;
        let kind = if plan.is_campaign { &known.campaign } else { &known.scenario };
        let mut def =
            self.blank_def(&id, kind, root.origin.clone()).ok_or_else(|| root.fault("the kind `scenario` is gone"))?;
        for (name, data) in self.written(&def, root.entries()?, &KEYS, &names) {
            let slot =
                Slot::new(self.lua, def.slots[&name].ty.clone(), to_lua(self.lua, &data).map_err(lua_fault)?, None)?;
            def.slots.insert(name, slot);
        }
        let required = def.slots.iter().filter(|(_, slot)| slot.lua.is_nil() && !slot.ty.is_optional());
        for key in required.map(|(name, _)| name).chain([&known.name]) {
            let cure = format!("; add it, as {}. {}", def.slots[key].ty, self.book.field_doc(kind, key));
            self.keep(root.need_as(key, cure.trim_end()));
        }

        self.furnish(&root, &edge_entries, &mut plan, &names)?;
        self.check_room(&plan);
        for (id, cards) in root.entries_of("piles")? {
            let piles = || self.book.defs.iter().filter(|def| def.is(&known.pile) && def.automatic).map(|def| &def.id);
            match piles().find(|pile| pile.as_str() == id.to_lowercase()) {
                Some(pile) => plan.piles.extend(self.keep(self.cards(cards)).map(|cards| (pile.clone(), cards))),
                None => {
                    let text = format!("`{id}` is not one of the game's piles{}", suggest(id, piles()));
                    self.note(cards.fault(Complaint::lacks(id, text)))
                }
            }
        }
        for member in root.list_of("party")? {
            plan.party
                .extend(self.keep(member.text().and_then(|id| self.def_at(id, member))).map(|def| def.id.clone()));
        }
        let options: Vec<_> =
            root.entries_of("options")?.iter().map(|(key, node)| (key.replace('-', "_"), node.clone())).collect();
        plan.options = self.written(self.book.def(&known.game), &options, &[], &names);
        self.add_def(def);
        self.book.plans.push(plan);
        Ok(())
    }

    /// A pile's cards: a list of ids, or a table of ids and numbers.
    fn cards(&self, node: &Toml) -> Result<Vec<(Name, usize)>, Fault> {
        if let Item::List(cards) = &node.item {
            let single = |card: &Toml| Ok((self.def_at(card.text()?, card)?.id.clone(), 1));
            return Ok(cards.iter().filter_map(|card| self.keep(single(card))).collect());
        }
        let counted = |(id, count): &(String, Toml)| match count.data() {
            Data::Int(n @ 0..=MAX_COPIES) => Ok((self.def_at(id, count)?.id.clone(), n as usize)),
            _ => Err(count.fault(format!("the number of `{id}` must be from 0 to {MAX_COPIES}"))),
        };
        Ok(node.entries()?.iter().filter_map(|entry| self.keep(counted(entry))).collect())
    }
}
