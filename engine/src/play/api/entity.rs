//! Entities: their fields, where they are, making and finding them.

use mlua::{LuaString, Table, Value};

use super::{Natives, no_settings, optional_sort, parts, sort, unknown};
use crate::lua::convert::{List, describe, entries};
use crate::lua::{Args, Plain, Raw, Returned, fail};
use crate::model::{Data, EntityId, Name, Part};
use crate::play::{Vm, chance, counts, fields, lay_out, record, sealed, setup, timers};
use crate::rules::{Property, Word};

const MAX_PARTY: usize = 100;

pub(super) fn install(natives: &Natives) -> mlua::Result<()> {
    natives.table.raw_set("game", EntityId::GAME)?;
    natives.add_raw("get", get)?;
    natives.add_raw("set", |vm, args| {
        let id = args.entity(1)?;
        set(vm, id, word(vm, id, args)?, args.at(3)).map(|()| Returned::Nothing)
    })?;
    natives.add_raw("older", |_, args| Ok(Returned::flag(args.entity(1)? < args.entity(2)?)))?;
    natives.add_raw("count", |vm, args| {
        let id = args.entity(1)?;
        Ok(Returned::One(Plain::integer(vm.state()[id].contents.len() as i64)))
    })?;
    finding(natives)?;
    changing(natives)
}

fn finding(natives: &Natives) -> mlua::Result<()> {
    natives.add_raw("is", |vm, args| {
        let (id, sort) = (args.entity(1)?, sort(vm, args, 2)?);
        Ok(Returned::flag(vm.read(|world| world.is(id, sort))))
    })?;
    natives.add_raw("all", |vm, args| {
        no_settings(args, 2).and(no_settings(args, 3))?;
        let sort = sort(vm, args, 1)?;
        let holders = if args.at(2).is_nil() { None } else { Some(args.entities(2)?) };
        all(vm, sort, holders.as_deref())
    })?;
    natives.add_raw("within", |vm, args| {
        no_settings(args, 3)?;
        let holder = args.entity(1)?;
        all(vm, sort(vm, args, 2)?, Some(&[holder]))
    })?;
    natives.add_raw("contents", |vm, args| {
        no_settings(args, 3)?;
        let (id, sort) = (args.entity(1)?, optional_sort(vm, args, 2)?);
        vm.spend(vm.state()[id].contents.len())?;
        chance::note_look(vm, id);
        Ok(vm.read(|world| vm.host.send_entities(world.held(id, sort))))
    })?;
    natives.add_raw("has", |vm, args| {
        no_settings(args, 3)?;
        let (id, sort) = (args.entity(1)?, sort(vm, args, 2)?);
        vm.spend(vm.state()[id].contents.len())?;
        chance::note_look(vm, id);
        Ok(Returned::entity(vm.read(|world| world.held(id, Some(sort)).next())))
    })?;
    natives.add_raw("party", |vm, _| Ok(vm.host.send_entities(vm.state().party.iter().copied())))?;
    natives.add_raw("find", |vm, args| find(vm, args).map(|id| Returned::entity(Some(id))))?;
    natives.add("exists", |vm, name: LuaString| Ok(vm.state().find(&name.to_str()?).is_some()))?;
    natives.add("lookup", |vm, name: String| {
        Ok(match vm.read(|world| world.lookup(&name)) {
            Ok(id) => (Some(id), None, false),
            Err(unfound) => (None, Some(unfound.message), unfound.has_hint),
        })
    })?;
    natives.add_raw("definitions", |vm, args| {
        let sort = sort(vm, args, 1)?;
        vm.spend(vm.book.defs.len() / 16)?;
        let ids = vm.book.defs.iter().filter(|def| def.is(sort)).map(|def| Data::Text(def.id.text()));
        Ok(vm.host.send(&Data::List(ids.collect())))
    })
}

fn changing(natives: &Natives) -> mlua::Result<()> {
    natives.add("seat", |vm, List(members): List<EntityId>| {
        if members.len() > MAX_PARTY {
            return Err(fail(format!("a party may have at most {MAX_PARTY} members")));
        }
        vm.write()?.party = members;
        Ok(())
    })?;
    natives.add("create", |vm, (def, at, fields): (String, Option<EntityId>, Option<Table>)| {
        create(vm, &def, at, fields)
    })?;
    natives.add("destroy", |vm, id: EntityId| {
        let is_removable = matches!(vm.state()[id].part, Part::Tile(_) | Part::Edge(_) | Part::Corner(_));
        if !is_removable {
            movable(vm, id)?;
        }
        if let Some(on_destroy) = fields::method(vm, id, &vm.book.names.on_destroy).filter(|_| !vm.state()[id].gone) {
            vm.impure("change the game").and_then(|()| on_destroy.call::<()>(id))?;
        }
        record::moved(vm, id, None, true)?;
        if is_removable {
            return parts::remove(vm, id);
        }
        vm.write()?.destroy(&vm.book, id);
        Ok(())
    })?;
    natives.add_raw("place", place)?;
    natives.add("set_duration", |vm, (id, duration, whose): (EntityId, String, Option<EntityId>)| {
        timers::start_timer(vm, id, &duration, whose)
    })?;
    natives.add("lay_out", |vm, id: String| lay_out::lay_out(vm, &id))
}

fn place(vm: &Vm, args: Args) -> mlua::Result<Returned> {
    vm.host.charge_for_a_call()?;
    let (id, to) = (args.entity(1)?, if args.at(2).is_nil() { None } else { Some(args.entity(2)?) });
    let index = if args.at(3).is_nil() { None } else { Some(place_in_a_pile(&args.at(3).value()?)?) };
    movable(vm, id)?;
    record::moved(vm, id, to, false)?;
    counts::arrival(vm, id, to, false);
    vm.write()?.relocate(&vm.book, id, to, index).map_err(fail)?;
    Ok(Returned::Nothing)
}

fn place_in_a_pile(position: &Value) -> mlua::Result<usize> {
    match position {
        Value::Integer(n @ 1..) => Ok(*n as usize - 1),
        Value::String(word) if *word == "top" => Ok(0),
        Value::String(word) if *word == "bottom" => Ok(usize::MAX),
        other => Err(fail(format!("a place in a pile is \"top\", \"bottom\" or a number, not {}", describe(other)))),
    }
}

/// Everything of a sort that is in play, or that is somewhere inside one of the holders.
fn all(vm: &Vm, sort: &Name, holders: Option<&[EntityId]>) -> mlua::Result<Returned> {
    let (found, state) = (vm.read(|world| vm.memo.all(world, sort)), vm.state());
    vm.spend(found.len().max(state.in_play.len()) + found.len() * holders.map_or(0, <[_]>::len) / 16)?;
    let is_inside =
        |id: EntityId, holders: &[EntityId]| state.chain(id).skip(1).any(|holder| holders.contains(&holder));
    Ok(match holders {
        Some(holders) => vm.host.send_entities(found.iter().copied().filter(|&id| is_inside(id, holders))),
        None => vm.host.send_entities(found.iter().copied()),
    })
}

fn find(vm: &Vm, args: Args) -> mlua::Result<EntityId> {
    let state = vm.state();
    // Rules look for their piles all the time, and for those, names need no comparing letter by letter.
    let automatic =
        vm.book.words.at(args.at(1)).and_then(|word| vm.book.find_def(&word.name)).filter(|def| def.automatic);
    let own = automatic.and_then(|def| state.present().find(|&id| state[id].def == def.id && *state[id].id == *def.id));
    if let Some(id) = own {
        return vm.spend(state.entities.len() / 16).map(|()| id);
    }
    vm.spend(state.entities.len())?;
    let name = args.get::<LuaString>(1)?.to_str()?;
    // A script may name what its viewer may not.
    vm.read(|world| world.lookup_among(&name, |_| true).or_else(|_| world.lookup(&name))).map_err(fail)
}

fn movable(vm: &Vm, id: EntityId) -> mlua::Result<()> {
    let state = vm.state();
    if id == EntityId::GAME || state[id].part != Part::None {
        return Err(fail(format!("`{}` is part of the board, and stays where it is", state[id].id)));
    }
    Ok(())
}

/// The field that the second argument names.
#[inline(always)]
fn word<'a>(vm: &'a Vm, id: EntityId, args: Args) -> mlua::Result<&'a Word> {
    vm.book.words.at(args.at(2)).ok_or_else(|| unknown(args, 2, |name| fields::no_field(vm, id, name)))
}

#[inline(always)]
fn get(vm: &Vm, args: Args) -> mlua::Result<Returned> {
    let id = args.entity(1)?;
    let (word, state) = (word(vm, id, args)?, vm.state());
    let entity = &state[id];
    Ok(match word.property {
        None => match entity.stored(&word.name) {
            Some(table @ (Data::List(_) | Data::Map(_))) => return sealed::send(vm, table, &word.name, args.at(2)),
            Some(stored) => vm.host.send(stored),
            None => match vm.book.def(&entity.def).slots.get(&word.name) {
                Some(slot) => Returned::One(slot.pinned.plain()),
                None => return Err(fields::no_field(vm, id, &word.name)),
            },
        },
        Some(Property::Id) => vm.host.send(&Data::Text(entity.id.clone())),
        Some(Property::Def) => Returned::One(vm.book.words.string(&entity.def)),
        Some(Property::Kind) => Returned::One(vm.book.words.string(&vm.book.def(&entity.def).kind)),
        Some(Property::At) => Returned::entity(entity.at),
        Some(Property::Cell) => Returned::entity(state.cell_of(id).map(|cell| state.cell_entity(cell))),
        Some(Property::Tile) => Returned::entity(state.tile_of(id).map(|tile| state.board.tiles[tile as usize])),
        Some(Property::InPlay) => Returned::flag(entity.in_play),
        Some(Property::Gone) => Returned::flag(entity.gone),
    })
}

#[inline(always)]
fn set(vm: &Vm, id: EntityId, word: &Word, value: Raw) -> mlua::Result<()> {
    if word.property.is_some() {
        return Err(fail(format!("`{}` is kept by the kernel; to move something, use `place`", word.name)));
    }
    fields::set(vm, id, &word.name, value)
}

fn create(vm: &Vm, def: &str, at: Option<EntityId>, fields: Option<Table>) -> mlua::Result<EntityId> {
    let def = vm.book.def_named(def).map_err(fail)?;
    let mut given = Vec::new();
    for (key, value) in fields.as_ref().map(entries).transpose()?.unwrap_or_default() {
        given.push((key.as_string().cloned().ok_or_else(|| fail("the fields of a new entity need names"))?, value));
    }
    given.sort_by(|a, b| a.0.cmp(&b.0));
    let own_id = given
        .iter()
        .position(|(key, _)| *key == "id")
        .map(|at| vm.host.lua.unpack::<String>(given.remove(at).1))
        .transpose()?;
    let id = setup::make(vm, def, own_id.as_deref())?;
    for (key, value) in &given {
        let word = vm.book.words.of(key).ok_or_else(|| fields::no_field(vm, id, &key.to_string_lossy()))?;
        vm.host.look_at(value, |value| set(vm, id, word, value))?;
    }
    record::moved(vm, id, at, false)?;
    setup::introduce(vm, id, at)?;
    Ok(id)
}
