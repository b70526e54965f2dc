//! Dice and piles.

use mlua::{LuaString, Value};

use super::Natives;
use crate::book::Die;
use crate::data::{Data, EntityId};
use crate::error::suggest;
use crate::script::convert::{List, to_lua};
use crate::script::{Vm, fail};

pub(super) fn install(natives: &Natives) -> mlua::Result<()> {
    natives.add("throw", |vm, die: LuaString| to_lua(vm.lua, &vm.throw(vm.die(&die)?)?))?;
    natives.add("faces", |vm, die: LuaString| vm.lua.create_sequence_from(&vm.die(&die)?.faces))?;
    natives.add("random", |vm, List(items): List<Value>| vm.pick_at_random(items))?;
    natives.add("top", |vm, pile: EntityId| vm.top_card(pile))?;
    natives.add("shuffle", |vm, (pile, first, last): (EntityId, Option<usize>, Option<usize>)| {
        vm.shuffle(pile, first, last)
    })?;
    natives.add("peek", |vm, (pile, count): (EntityId, usize)| {
        let count = count.min(vm.state()[pile].contents.len());
        (0..count).map(|depth| vm.uncover(pile, depth)).collect::<mlua::Result<Vec<_>>>()
    })?;
    natives.add("force", |vm, (die, face): (LuaString, Data)| {
        let die = vm.die(&die)?;
        if !die.faces.contains(&face) {
            let mut faces: Vec<String> = vm.read(|world| die.faces.iter().map(|face| world.prose(face)).collect());
            faces.dedup();
            let typed = vm.read(|world| world.prose(&face));
            return Err(fail(format!("the die `{}` has no face `{typed}`; it has {}", die.id, faces.join(", "))));
        }
        vm.write()?.forced.push((die.id, face));
        Ok(())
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
        let mut state = vm.write()?;
        state.reseed(vm.book, seed as u64);
        Ok(())
    })
}

impl<'a> Vm<'a> {
    fn die(self, name: &LuaString) -> mlua::Result<&'a Die> {
        self.book.words.of(name).and_then(|word| self.book.dice.get(&word.name)).ok_or_else(|| {
            let name = name.to_string_lossy();
            fail(format!("no die is called `{name}`{}", suggest(&name, self.book.dice.keys())))
        })
    }
}
