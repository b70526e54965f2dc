//! Dice and piles.

use mlua::{LuaString, Value};

use super::{Natives, unknown};
use crate::fault::Complaint;
use crate::lua::convert::{List, brief};
use crate::lua::{Args, Raw, Returned, Shape, fail};
use crate::model::{Audience, Data, EntityId, symbols};
use crate::play::dice::{self, Occasion};
use crate::play::{Vm, chance, counts, event};
use crate::rules::Die;

/// What a throw costs, in Lua instructions.
const THROW_COST: usize = 20;

pub(super) fn install(natives: &Natives) -> mlua::Result<()> {
    natives.add_raw("throw", throw)?;
    natives.add_raw("roll_unheard", roll_unheard)?;
    natives.add_raw("faces", |vm, args| Ok(vm.host.send(&Data::List(die(vm, args)?.faces[..].into()))))?;
    natives.add("random", |vm, List(items): List<Value>| chance::pick_at_random(vm, items))?;
    natives.add("top", |vm, (pile, to): (EntityId, Option<EntityId>)| {
        Ok(chance::top_card(vm, pile, to)?.inspect(|&card| counts::drawing(vm, card, to)))
    })?;
    natives.add("shuffle", |vm, (pile, first, last): (EntityId, Option<usize>, Option<usize>)| {
        chance::shuffle(vm, pile, first, last)
    })?;
    natives.add("peek", |vm, (pile, count): (EntityId, usize)| {
        let count = count.min(vm.state()[pile].contents.len());
        (0..count).map(|depth| chance::uncover(vm, pile, depth, Audience::Public)).collect::<mlua::Result<Vec<_>>>()
    })?;
    natives.add("force", |vm, (name, face): (LuaString, Data)| {
        let face = symbols::face_of(&face).unwrap_or(face);
        let die = vm.book.words.of(&name).and_then(|word| vm.book.dice.get(&word.name));
        let die = die.ok_or_else(|| no_die(vm, &name.to_string_lossy()))?;
        let is_alike = |own: &&Data| own.as_text().zip(face.as_text()).is_some_and(|(a, b)| symbols::are_alike(a, b));
        let face =
            if die.faces.contains(&face) { face } else { die.faces.iter().find(is_alike).unwrap_or(&face).clone() };
        if !die.faces.contains(&face) {
            let mut faces: Vec<String> = vm.read(|world| die.faces.iter().map(|face| world.prose(face)).collect());
            faces.dedup();
            let typed = vm.read(|world| world.prose(&face));
            return Err(fail(format!("the die `{}` has no face `{typed}`; it has {}", die.id, faces.join(", "))));
        }
        vm.write()?.forced.push((die.id.clone(), face));
        Ok(())
    })?;
    natives.add("count_symbols", |_, (faces, symbol): (Data, Option<String>)| {
        count_symbols(&faces, symbol.as_deref().unwrap_or_default())
    })?;
    natives.add("stacked", |vm, card: EntityId| {
        vm.write()?.stacked.push(card);
        Ok(())
    })?;
    natives.add("unforce", |vm, ()| {
        let mut state = vm.write()?;
        state.forced.clear();
        state.stacked.clear();
        Ok(())
    })?;
    natives.add("reseed", |vm, seed: i64| {
        vm.write()?.reseed(&vm.book, seed as u64);
        Ok(())
    })
}

/// How often a face, or a list of faces, shows a symbol. The empty one stands for plain numbers.
fn count_symbols(faces: &Data, symbol: &str) -> mlua::Result<i64> {
    match faces {
        Data::Int(number) => Ok(if symbol.is_empty() { *number } else { 0 }),
        Data::Text(face) => Ok(symbols::symbols(face).get(symbol).copied().unwrap_or(0)),
        Data::List(faces) => {
            faces.iter().try_fold(0, |sum: i64, face| Ok(sum.saturating_add(count_symbols(face, symbol)?)))
        }
        _ => Err(fail("`count_symbols` takes a face, or a list of faces")),
    }
}

fn no_die(vm: &Vm, name: &str) -> mlua::Error {
    fail(Complaint::unknown("die", name, vm.book.dice.keys()))
}

#[inline]
fn die_named<'a>(vm: &'a Vm, name: Raw) -> Option<&'a Die> {
    vm.book.dice.get(&vm.book.words.at(name)?.name)
}

/// The die that the first argument names.
fn die<'a>(vm: &'a Vm, args: Args) -> mlua::Result<&'a Die> {
    die_named(vm, args.at(1)).ok_or_else(|| unknown(args, 1, |name| no_die(vm, name)))
}

/// Takes a list of dice, and perhaps who throws them and why. Gives their faces.
fn throw(vm: &Vm, args: Args) -> mlua::Result<Returned> {
    let named = |name: Raw| die_named(vm, name).map_or_else(|| Err(no_die(vm, &name.get::<String>()?)), Ok);
    let thrown = args.at(1).list(named)?;
    vm.spend(THROW_COST * thrown.len())?;
    let purpose = args.at(3).bytes(|text| brief(&String::from_utf8_lossy(text)));
    let faces = dice::throw_together(vm, &thrown, &Occasion { who: args.at(2).entity(), purpose })?;
    Ok(vm.host.send(&Data::List(faces.into())))
}

/// Takes the arguments of `roll`. If nobody would hear the event, it is nothing but its throws, and this gives their
/// faces. Otherwise, and if anything is amiss, it gives nothing and leaves all to the event.
#[inline(always)]
fn roll_unheard(vm: &Vm, args: Args) -> mlua::Result<Returned> {
    let (dice, who, purpose) = (args.at(1), args.at(2), args.at(3));
    let is_unheard = vm.exports.plain_roll.is_some_and(|roll| !event::is_heard(vm, roll));
    let is_in_order = (who.entity().is_some() || who.is_nil()) && matches!(purpose.shape(), Shape::Nil | Shape::Text);
    if !is_unheard || !is_in_order || vm.mode.get().pure || vm.state().manual {
        return Ok(Returned::Nothing);
    }
    if let Some(die) = die_named(vm, dice) {
        return Ok(vm.host.send(&dice::throw(vm, die)?));
    }
    if dice.shape() != Shape::Table || !dice.is_list_of(|name| Ok(die_named(vm, name).is_some()))? {
        return Ok(Returned::Nothing);
    }
    let dice = dice.list(|name| Ok(die_named(vm, name)))?;
    vm.spend(THROW_COST * dice.len())?;
    let faces = dice.into_iter().flatten().map(|die| dice::throw(vm, die)).collect::<mlua::Result<_>>()?;
    Ok(vm.host.send(&Data::List(faces)))
}
