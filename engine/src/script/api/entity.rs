//! Entities: their fields, where they are, making and finding them.

use mlua::{LuaString, Table, Value};

use super::Natives;
use crate::book::{Property, Type};
use crate::data::{Data, EntityId};
use crate::name::Name;
use crate::script::convert::{List, describe, entity_of, entries, handle, to_data, to_lua};
use crate::script::{Vm, fail};
use crate::state::Part;

/// The most memory that the fields of all entities may take, which Lua's own limit does not see.
const MAX_STORED: usize = 32 << 20;
const MAX_PARTY: usize = 100;

pub(super) fn install(natives: &Natives) -> mlua::Result<()> {
    natives.table.raw_set("game", EntityId::GAME)?;
    natives.add("get", |vm, (id, key): (EntityId, LuaString)| vm.get(id, &key))?;
    natives.add("set", |vm, (id, key, value): (EntityId, LuaString, Value)| vm.set(id, &key, &value))?;
    natives.add("older", |_, (a, b): (EntityId, EntityId)| Ok(a < b))?;
    natives.add("count", |vm, id: EntityId| Ok(vm.state()[id].contents.len()))?;
    natives.add("is", |vm, (id, sort): (EntityId, LuaString)| {
        let sort = vm.sort(&sort)?;
        Ok(vm.read(|world| world.is(id, sort)))
    })?;
    natives.add("all", |vm, (sort, holders): (LuaString, Option<List<EntityId>>)| {
        vm.all(&sort, holders.as_ref().map(|list| &list.0[..]))
    })?;
    natives.add("contents", |vm, (id, sort): (EntityId, Option<LuaString>)| {
        let sort = sort.map(|sort| vm.sort(&sort)).transpose()?;
        vm.kernel.spend(vm.state()[id].contents.len())?;
        Ok(vm.read(|world| world.held(id, sort).collect::<Vec<_>>()))
    })?;
    natives.add("has", |vm, (id, sort): (EntityId, LuaString)| {
        let sort = vm.sort(&sort)?;
        Ok(vm.read(|world| world.held(id, Some(sort)).next()))
    })?;
    natives.add("within", |vm, (id, sort): (EntityId, LuaString)| vm.all(&sort, Some(&[id])))?;
    natives.add("party", |vm, ()| Ok(vm.state().party.clone()))?;
    natives.add("seat", |vm, members: List<EntityId>| {
        if members.0.len() > MAX_PARTY {
            return Err(fail(format!("a party may have at most {MAX_PARTY} members")));
        }
        vm.write()?.party = members.0;
        Ok(())
    })?;
    natives.add("find", |vm, name: LuaString| {
        let name = name.to_str()?;
        vm.kernel.spend(vm.state().entities.len())?;
        vm.read(|world| world.lookup(&name)).map_err(fail)
    })?;
    natives.add("exists", |vm, name: LuaString| Ok(vm.state().find(&name.to_str()?).is_some()))?;
    natives.add("lookup", |vm, name: String| {
        Ok(vm.read(|world| world.lookup(&name)).map_or_else(|why| (None, Some(why)), |id| (Some(id), None)))
    })?;
    natives.add("definitions", |vm, sort: LuaString| {
        let sort = vm.sort(&sort)?;
        Ok(vm.book.defs.iter().filter(|def| def.is(sort)).map(|def| def.id.as_str()).collect::<Vec<_>>())
    })?;
    natives.add("create", |vm, (def, at, fields): (String, Option<EntityId>, Option<Table>)| {
        vm.create(&def, at, fields)
    })?;
    natives.add("destroy", |vm, id: EntityId| {
        let is_removable = matches!(vm.state()[id].part, Part::Tile(_) | Part::Edge(_) | Part::Corner(_));
        if !is_removable {
            vm.movable(id)?;
        }
        vm.note_place(id, None, "destroyed")?;
        if is_removable {
            return vm.remove_part(id);
        }
        vm.write()?.destroy(vm.book, id);
        Ok(())
    })?;
    natives.add("place", |vm, (id, to, position): (EntityId, Option<EntityId>, Value)| {
        let index = match &position {
            Value::Nil => None,
            Value::Integer(n @ 1..) => Some(*n as usize - 1),
            Value::String(word) if *word == "top" => Some(0),
            Value::String(word) if *word == "bottom" => Some(usize::MAX),
            other => {
                return Err(fail(format!(
                    "a place in a pile is \"top\", \"bottom\" or a number, not {}",
                    describe(other)
                )));
            }
        };
        vm.movable(id)?;
        vm.note_place(id, to, "aside")?;
        vm.count_arrival(id, to, false);
        vm.write()?.relocate(vm.book, id, to, index).map_err(fail)
    })?;
    natives.add("set_duration", |vm, (id, duration, whose): (EntityId, String, Option<EntityId>)| {
        vm.start_timer(id, &duration, whose)
    })?;
    natives.add("lay_out", |vm, id: String| vm.lay_out(&id))
}

impl Vm<'_> {
    /// Everything of a sort that is in play, or that is somewhere inside one of the holders.
    fn all(self, sort: &LuaString, holders: Option<&[EntityId]>) -> mlua::Result<Vec<EntityId>> {
        let sort = self.sort(sort)?;
        self.kernel.spend(self.state().in_play.len())?;
        Ok(self.read(|world| {
            let is_inside =
                |id, holders: &[EntityId]| world.state.chain(id).skip(1).any(|holder| holders.contains(&holder));
            world.all(sort).filter(|&id| holders.is_none_or(|holders| is_inside(id, holders))).collect()
        }))
    }

    fn movable(self, id: EntityId) -> mlua::Result<()> {
        let state = self.state();
        if id == EntityId::GAME || state[id].part != Part::None {
            return Err(fail(format!("`{}` is part of the board, and stays where it is", state[id].id)));
        }
        Ok(())
    }

    fn no_field(self, id: EntityId, key: &LuaString) -> mlua::Error {
        self.read(|world| fail(format!("{}: {}", world.state[id].id, world.def(id).no_field(&key.to_string_lossy()))))
    }

    fn property(self, id: EntityId, property: Property) -> mlua::Result<Value> {
        let state = self.state();
        let entity = &state[id];
        let optional = |id: Option<EntityId>| id.map_or(Value::Nil, handle);
        Ok(match property {
            Property::Id => Value::String(self.lua.create_string(&*entity.id)?),
            Property::Def => self.book.words.string(entity.def),
            Property::Kind => self.book.words.string(self.book.def(entity.def).kind),
            Property::At => optional(entity.at),
            Property::Cell => optional(state.cell_of(id).map(|cell| state.cell_entity(cell))),
            Property::Tile => optional(state.tile_of(id).map(|tile| state.board.tiles[tile as usize])),
            Property::InPlay => Value::Boolean(entity.in_play),
            Property::Gone => Value::Boolean(entity.gone),
        })
    }

    fn get(self, id: EntityId, key: &LuaString) -> mlua::Result<Value> {
        let word = self.book.words.of(key).ok_or_else(|| self.no_field(id, key))?;
        match word.property {
            Some(property) => self.property(id, property),
            None => self.field(id, word.name)?.ok_or_else(|| self.no_field(id, key)),
        }
    }

    /// A field as a script sees it, or `None` if the entity's kind has no such field.
    pub fn field(self, id: EntityId, field: Name) -> mlua::Result<Option<Value>> {
        let state = self.state();
        let Some(stored) = state[id].stored(field) else {
            return Ok(self.book.def(state[id].def).slots.get(&field).map(|slot| slot.lua.clone()));
        };
        let value = to_lua(self.lua, stored)?;
        // A stored table is handed out as a copy, so a write to it would be lost without a word.
        if value.is_table() { self.exports.seal.call((value, field.as_str())).map(Some) } else { Ok(Some(value)) }
    }

    /// Why a value cannot go in a field of this type, if it cannot.
    pub fn mismatch(self, ty: &Type, value: &Value) -> Option<String> {
        let names = |ty: &Type, value: &Value| match (ty, value) {
            (Type::Entity(kind), _) => entity_of(value).is_some_and(|id| self.read(|world| world.is(id, *kind))),
            (Type::Id(kind), Value::String(id)) => self.book.words.of(id).is_some_and(|word| match kind.as_str() {
                "die" => self.book.dice.contains_key(&word.name),
                _ => self.book.find_def(word.name).is_some_and(|def| def.is(*kind)),
            }),
            _ => false,
        };
        let show =
            |value: &Value| entity_of(value).map_or_else(|| describe(value), |id| self.state()[id].id.to_string());
        (!ty.admits(value, &names)).then(|| ty.complaint(self.book, value, &names, show))
    }

    fn set(self, id: EntityId, key: &LuaString, value: &Value) -> mlua::Result<()> {
        let word = self.book.words.of(key).ok_or_else(|| self.no_field(id, key))?;
        if word.property.is_some() {
            return Err(fail(format!("`{}` is kept by the kernel; to move something, use `place`", word.name)));
        }
        self.set_field(id, word.name, value)
    }

    pub fn set_field(self, id: EntityId, field: Name, value: &Value) -> mlua::Result<()> {
        let def = self.book.def(self.state()[id].def);
        let slot = def.slots.get(&field).ok_or_else(|| fail(def.no_field(&field)))?;
        let wrong = |why: String| fail(format!("{}.{field}: {why}", self.state()[id].id));
        let data = to_data(value).map_err(wrong)?;
        if let Some(why) = self.mismatch(&slot.ty, value) {
            return Err(wrong(why));
        }
        self.kernel.spend(data.weight())?;
        let old = self.state()[id].stored(field).map_or(0, Data::weight);
        if data.weight() > old && self.state().stored_bytes.0 + data.weight() - old > MAX_STORED {
            return Err(wrong(format!("a game may store at most {} MB of text and tables", MAX_STORED >> 20)));
        }
        self.note_field(id, field, &data)?;
        let mut state = self.write()?;
        state.store(id, field, data, &slot.data);
        if field == self.book.names.live {
            state[id].contents.clone().into_iter().for_each(|inner| state.refresh(self.book, inner));
        }
        Ok(())
    }

    fn create(self, def: &str, at: Option<EntityId>, fields: Option<Table>) -> mlua::Result<EntityId> {
        let def = self.book.def_named(def).map_err(fail)?;
        let mut given = Vec::new();
        for (key, value) in fields.as_ref().map(entries).transpose()?.unwrap_or_default() {
            given.push((key.as_string().cloned().ok_or_else(|| fail("the fields of a new entity need names"))?, value));
        }
        given.sort_by(|a, b| a.0.cmp(&b.0));
        let own_id =
            given.iter().position(|(key, _)| *key == "id").map(|at| given.remove(at).1.to_string()).transpose()?;
        let id = self.make(def, own_id.as_deref())?;
        given.iter().try_for_each(|(key, value)| self.set(id, key, value))?;
        self.note_place(id, at, "aside")?;
        self.introduce(id, at)?;
        Ok(id)
    }
}
