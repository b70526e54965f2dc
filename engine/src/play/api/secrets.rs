//! Showing, telling and choosing in secret.

use mlua::{LuaString, Table, Value};

use super::Natives;
use super::flow::asking;
use crate::fault::suggest;
use crate::lua::convert::{List, to_data};
use crate::lua::{Returned, fail};
use crate::model::{Audience, Data, EntityId, Eyes, Name, Seats};
use crate::play::condition::sentence;
use crate::play::{Vm, chance, commitment, fields, record};

pub(super) fn install(natives: &Natives) -> mlua::Result<()> {
    natives.add("disclose", |vm, (what, to, field): (Data, Data, Option<String>)| {
        let audience = if to == Data::Nil { Audience::Public } else { Audience::Only(seats(vm, &to)?) };
        if !matches!(what, Data::Entity(_) | Data::List(_)) {
            return Err(fail("`disclose` takes an entity, or a list of them"));
        }
        for id in what.mentions() {
            let field = field.as_deref().map(|name| field_of(vm, id, name)).transpose()?;
            vm.spend(vm.state().glimpses.len())?;
            vm.write()?.disclose(&vm.book, id, field.as_ref(), audience.clone());
        }
        Ok(())
    })?;
    natives.add("look_at", |vm, (who, pile, count): (Data, EntityId, Option<usize>)| {
        let (seats, count) = (seats(vm, &who)?, count.unwrap_or(usize::MAX).min(vm.state()[pile].contents.len()));
        vm.spend(count * count)?;
        (0..count)
            .map(|depth| chance::uncover(vm, pile, depth, Audience::Only(seats.clone())))
            .collect::<mlua::Result<Vec<_>>>()
    })?;
    natives.add_raw("tell", |vm, args| {
        let (audience, template) = (Audience::Only(seats(vm, &args.get(1)?)?), args.get::<LuaString>(2)?);
        record::note_secret(vm, || sentence(vm, &template, args.from(3)?, audience))?;
        Ok(Returned::Nothing)
    })?;
    natives.add("knows", |vm, (who, what, field): (Data, EntityId, Option<String>)| {
        knows(vm, &Eyes::Of(seats(vm, &who)?), what, field)
    })?;
    natives.add("is_known", |vm, (what, field): (EntityId, Option<String>)| {
        if vm.state().veil.is_none() {
            return knows(vm, &Eyes::Of(Seats::new()), what, field);
        }
        let field = field.map(|name| field_of(vm, what, &name)).transpose()?;
        Ok(!vm.state().hides(what) && field.is_none_or(|field| !vm.state().hides_field(what, &field)))
    })?;
    natives.add(
        "choose_secretly",
        |vm, (List(players), prompt, options, settings): (List<EntityId>, LuaString, Value, Option<Table>)| {
            let answers = commitment::choose(vm, &players, asking(vm, None, &prompt, settings)?, &options)?;
            vm.host.lua.create_table_from(answers)
        },
    )
}

fn knows(vm: &Vm, eyes: &Eyes, what: EntityId, field: Option<String>) -> mlua::Result<bool> {
    let field = field.map(|name| field_of(vm, what, &name)).transpose()?;
    Ok(vm.read(|world| {
        world.audience(what).includes(eyes)
            && field.is_none_or(|field| world.field_audience(what, &field).includes(eyes))
    }))
}

fn field_of(vm: &Vm, id: EntityId, name: &str) -> mlua::Result<Name> {
    let known = vm.book.words.named(name).filter(|field| vm.read(|world| world.def(id).slots.contains_key(*field)));
    known.cloned().ok_or_else(|| fields::no_field(vm, id, name))
}

/// The seats that a script names: as entities, by id or by side, alone or in a list.
fn seats(vm: &Vm, written: &Data) -> mlua::Result<Seats> {
    vm.spend(vm.state().in_play.len())?;
    match written {
        Data::List(several) => several.iter().try_fold(Seats::new(), |mut all, one| {
            all.extend(seats(vm, one)?);
            Ok(all)
        }),
        Data::Entity(seat) => Ok(Seats::from_slice(&[*seat])),
        Data::Text(name) => vm.read(|world| {
            let sides = vm.book.defs.iter().filter_map(|def| def.data(&vm.book.names.plays_for).as_text());
            let found = world.seats_named(name);
            // A side may have lost all its seats.
            if found.is_empty() && sides.clone().all(|side| side != &**name) {
                let ids = world.seats().into_iter().map(|seat| &*world.state[seat].id);
                return Err(fail(format!("`{name}` is no seat and no side{}", suggest(name, ids.chain(sides)))));
            }
            Ok(found)
        }),
        _ => Err(fail("expected a seat, the name of a side, or a list of those")),
    }
}

/// The ids that the third argument of `finish` names. Version 1 had none, and let anything pass there.
pub(super) fn winners(vm: &Vm, written: &Value) -> mlua::Result<Option<Vec<String>>> {
    let is_old = vm.book.interface < 2;
    if written.is_nil() || (is_old && !written.is_table()) {
        return Ok(None);
    }
    let seats = match to_data(written).map_err(fail).and_then(|written| seats(vm, &written)) {
        Err(_) if is_old => return Ok(None),
        named => named?,
    };
    let distinct = seats.iter().enumerate().filter(|(at, seat)| !seats[..*at].contains(seat));
    Ok(Some(distinct.map(|(_, &seat)| vm.state().id_of(seat)).collect()))
}
