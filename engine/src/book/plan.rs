//! A scenario's TOML, checked against the rules: what to lay out when it starts.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::build::{Builder, lua_fault};
use super::content::Slot;
use super::{Def, Type};
use crate::board::{Edge, Join, Layout, read_layout};
use crate::data::Data;
use crate::document::{Item, Node};
use crate::error::{Fault, suggest, suggest_or_list};
use crate::name::Name;
use crate::pack::Scenario;
use crate::script::convert::to_lua;
use crate::source::{Origin, Source};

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

pub(crate) struct Piece {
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
    pub pieces: Vec<Piece>,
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
    fn def_at(&self, id: &str, node: &Node) -> Result<&Def, Fault> {
        self.book.find_def(Name::new(&id.trim().to_lowercase())).ok_or_else(|| {
            node.fault(format!("nothing is defined as `{id}`{}", suggest(id, self.book.defs.iter().map(|def| def.id))))
        })
    }

    fn written(&self, def: &Def, entries: &[(String, Node)], skip: &[&str], names: &dyn Fn(&str) -> bool) -> Fields {
        let field = |(key, node): &(String, Node)| {
            let name = Name::new(key);
            let slot = def.slots.get(&name).ok_or_else(|| {
                let writable = def.slots.iter().filter(|(_, slot)| *slot.ty.element() != Type::Function);
                let known = writable.map(|(name, _)| name.as_str()).chain(skip.iter().copied());
                node.fault(format!("unknown key `{key}`{}", suggest_or_list(key, known, "the keys here are")))
            })?;
            let is_word = matches!(slot.ty.element(), Type::Id(_) | Type::Literal(_) | Type::Union(_));
            let fits = |data: &Data| {
                to_lua(self.lua, data).is_ok_and(|value| self.mismatch(key, &slot.ty, &value, names).is_none())
            };
            let data = Some(node.data()).filter(|data| is_word && !fits(data)).map(|data| lowered(&data)).filter(fits);
            let data = data.unwrap_or_else(|| node.data());
            let wrong = self.mismatch(key, &slot.ty, &to_lua(self.lua, &data).map_err(lua_fault)?, names);
            wrong.map_or(Ok((name, data)), |why| Err(node.fault(why)))
        };
        let own = entries.iter().filter(|(key, _)| !skip.contains(&key.as_str()));
        own.filter_map(|entry| self.keep(field(entry))).collect()
    }

    pub(super) fn plan(&mut self, scenario: &Scenario) -> Result<(), Fault> {
        let id = Name::new(scenario.id());
        if let Some(def) = self.book.find_def(id) {
            // A campaign may list a scenario twice.
            let is_own = self.book.plans.iter().any(|plan| plan.def == Some(id));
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
        let root = Node::parse(&scenario.toml)?;
        let mut plan = Plan { def: Some(id), is_campaign: root.get("scenarios").is_some(), ..Plan::default() };
        let board = root.get("board").map(|board| read_layout(board, &|fault| self.note(fault)));
        let (layout, edge_entries) = board.transpose()?.unwrap_or_default();
        (plan.layout, plan.source) = (Rc::new(layout), Some(scenario.toml.clone()));
        let layout = plan.layout.clone();
        let placed = root.entries_of("pieces")?.iter().flat_map(|(_, places)| places.list().unwrap_or_default());
        let own_ids: Vec<&str> = placed.filter_map(|place| place.get("id")?.text().ok()).collect();
        let edges = layout.edges.iter().map(|&edge| layout.edge_name(edge));
        let joints: FxHashSet<String> = edges.chain(layout.corners.iter().copied().map(Layout::corner_name)).collect();
        let names = |name: &str| {
            let plain = name.to_lowercase();
            layout.named(name).is_some()
                || layout.tiles.iter().any(|tile| tile == name)
                || joints.contains(&plain)
                || plain.split_once('|').is_some_and(|(a, b)| joints.contains(&format!("{b}|{a}")))
                || own_ids.iter().any(|own| own.to_lowercase() == plain)
        };

        let known = &self.book.names;
        let kind = if plan.is_campaign { known.campaign } else { known.scenario };
        let mut def =
            self.blank_def(id, kind, root.origin.clone()).ok_or_else(|| root.fault("the kind `scenario` is gone"))?;
        for (name, data) in self.written(&def, root.entries()?, &KEYS, &names) {
            let slot =
                Slot::new(self.lua, def.slots[&name].ty.clone(), to_lua(self.lua, &data).map_err(lua_fault)?, None)?;
            def.slots.insert(name, slot);
        }
        let required = def.slots.iter().filter(|(_, slot)| slot.lua.is_nil() && !slot.ty.is_optional());
        for key in required.map(|(name, _)| name).chain([&known.name]) {
            let (ty, doc) = (&def.slots[key].ty, self.book.field_doc(kind, *key));
            let cure = |mut fault: Fault| {
                fault.message.extend(
                    fault.message.ends_with("missing").then(|| format!("; add it, as {ty}. {doc}").trim().to_string()),
                );
                fault
            };
            self.keep(root.need(key).map_err(cure));
        }

        self.parts((&root, &edge_entries), &mut plan, &names)?;
        for (id, places) in root.entries_of("pieces")? {
            let Some((def, places)) = self.keep(self.def_at(id, places)).zip(self.keep(places.list())) else {
                continue;
            };
            plan.pieces.extend(places.iter().filter_map(|place| self.keep(self.piece(def, place, &layout, &names))));
        }
        self.check_room(&plan);
        for (id, cards) in root.entries_of("piles")? {
            let piles = || self.book.defs.iter().filter(|def| def.is(known.pile) && def.automatic).map(|def| def.id);
            match piles().find(|pile| **pile == id.to_lowercase()) {
                Some(pile) => plan.piles.extend(self.keep(self.cards(cards)).map(|cards| (pile, cards))),
                None => {
                    self.note(cards.fault(format!("`{id}` is not one of the game's piles{}", suggest(id, piles()))))
                }
            }
        }
        for member in root.list_of("party")? {
            plan.party.extend(self.keep(member.text().and_then(|id| self.def_at(id, member))).map(|def| def.id));
        }
        let options: Vec<_> =
            root.entries_of("options")?.iter().map(|(key, node)| (key.replace('-', "_"), node.clone())).collect();
        plan.options = self.written(self.book.def(known.game), &options, &[], &names);
        self.add_def(def);
        self.book.plans.push(plan);
        Ok(())
    }

    fn parts(
        &self,
        (root, edges): (&Node, &[&Node]),
        plan: &mut Plan,
        names: &dyn Fn(&str) -> bool,
    ) -> Result<(), Fault> {
        let (known, layout) = (&self.book.names, &plan.layout);
        let plain = |def: Name| PartPlan { def, fields: Fields::new() };
        let described = |kind: Name, node: &Node, skip: &[&str]| {
            let def = match node.get("is") {
                Some(id) => Some(self.def_at(id.text()?, id)?)
                    .filter(|def| def.is(kind))
                    .ok_or_else(|| id.fault(format!("`is` must name a definition of the kind `{kind}`")))?,
                None => self.book.def(kind),
            };
            Ok::<_, Fault>(PartPlan { def: def.id, fields: self.written(def, node.entries()?, skip, names) })
        };
        plan.tiles = vec![plain(known.tile); layout.tiles.len()];
        for (mark, node) in root.entries_of("tiles")? {
            let at = layout.tiles.iter().position(|tile| tile == mark);
            let missing = || node.fault(format!("the map has no tile `{mark}`; it has {}", layout.tiles.join(", ")));
            if let Some((at, own)) =
                self.keep(at.ok_or_else(missing)).zip(self.keep(described(known.tile, node, &["is"])))
            {
                plan.tiles[at] = own;
            }
        }
        plan.cells = vec![plain(known.cell); layout.cells.len()];
        for (name, node) in root.entries_of("cells")? {
            let missing = || node.fault(format!("the map has no square `{name}`{}", layout.suggest(name)));
            let at = self.keep(layout.named(name).ok_or_else(missing));
            if let Some((at, own)) = at.zip(self.keep(described(known.cell, node, &["is"]))) {
                plan.cells[at as usize] = own;
            }
        }
        let kind = |edge: &Edge| match edge.join {
            Join::Door => known.door,
            Join::Border => known.border,
            Join::Link | Join::Arrow => known.link,
        };
        plan.edges = layout.edges.iter().map(|edge| plain(kind(edge))).collect();
        for (edge, node) in plan.edges.iter_mut().zip(edges).filter(|(_, node)| node.entries().is_ok()) {
            *edge = self.keep(described(edge.def, node, &["between", "is"])).unwrap_or(plain(edge.def));
        }
        Ok(())
    }

    /// Notes each piece that does not fit in its cell.
    fn check_room(&self, plan: &Plan) {
        let number = |def: Name, fields: &Fields, field: Name| {
            let own = fields.iter().find(|(name, _)| *name == field).map(|(_, data)| data);
            own.unwrap_or(self.book.def(def).data(field)).as_int()
        };
        let mut used = vec![0_i64; plan.cells.len()];
        for (piece, at) in plan.pieces.iter().filter_map(|piece| Some((piece, plan.layout.named(&piece.at)? as usize)))
        {
            let size = number(piece.def, &piece.fields, self.book.names.size).unwrap_or(0);
            let capacity = number(plan.cells[at].def, &plan.cells[at].fields, self.book.names.capacity);
            used[at] = used[at].saturating_add(size);
            if let Some(capacity) = capacity.filter(|&capacity| size > 0 && used[at] > capacity) {
                let (def, at) = (piece.def, &piece.at);
                let cure = format!("the sizes there may add up to {capacity}, so move one to another square");
                self.note(piece.origin.fault(format!("there is no room for another `{def}` in {at}; {cure}")));
            }
        }
    }

    fn piece(&self, def: &Def, place: &Node, layout: &Layout, names: &dyn Fn(&str) -> bool) -> Result<Piece, Fault> {
        let at = if place.text().is_ok() { place } else { place.need("at")? };
        let holder = at.text()?.trim();
        if !names(holder) {
            let hint =
                if layout.cells.is_empty() { "; this scenario has no [board]".into() } else { layout.suggest(holder) };
            return Err(at.fault(format!("the map has no square `{holder}`{hint}")));
        }
        Ok(Piece {
            def: def.id,
            at: holder.to_string(),
            id: place.get("id").map(Node::text).transpose()?.map(str::to_string),
            fields: self.written(def, place.entries().unwrap_or_default(), &["at", "id"], names),
            origin: place.origin.clone(),
        })
    }

    /// A pile's cards: a list of ids, or a table of ids and numbers.
    fn cards(&self, node: &Node) -> Result<Vec<(Name, usize)>, Fault> {
        if let Item::List(cards) = &node.item {
            let single = |card: &Node| Ok((self.def_at(card.text()?, card)?.id, 1));
            return Ok(cards.iter().filter_map(|card| self.keep(single(card))).collect());
        }
        let counted = |(id, count): &(String, Node)| match count.data() {
            Data::Int(n @ 0..=MAX_COPIES) => Ok((self.def_at(id, count)?.id, n as usize)),
            _ => Err(count.fault(format!("the number of `{id}` must be from 0 to {MAX_COPIES}"))),
        };
        Ok(node.entries()?.iter().filter_map(|entry| self.keep(counted(entry))).collect())
    }
}
