//! Handing a stored table to a script. It gets a frozen copy, since a write to any other would be lost without a word.
//!
//! A frozen table is an empty one, whose metatable holds the contents. No script can reach a metatable, so for a
//! short list that is read again and again, the copies can share one.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::Table;

use super::Vm;
use crate::lua::{Pinned, Raw, Returned};
use crate::model::{Data, Name};

const PLACES: usize = 64;
const LONGEST_LIST: usize = 64;

/// A list that has been read from a field. It has a metatable from its second reading on.
struct Reading {
    items: Rc<[Data]>,
    field: Name,
    metatable: Option<Pinned>,
}

/// The latest readings, by the addresses of their lists.
pub(super) struct Readings(RefCell<[Option<Reading>; PLACES]>);

impl Default for Readings {
    fn default() -> Readings {
        Readings(RefCell::new([const { None }; PLACES]))
    }
}

/// `key` is the field's name, as the script gave it.
pub(super) fn send(vm: &Vm, table: &Data, field: &Name, key: Raw) -> mlua::Result<Returned> {
    let afresh = || Ok(vm.host.send_through(vm.exports.seal.plain(), table, key.plain()));
    let is_scalar = |item: &Data| item.weight() < LONGEST_LIST && !matches!(item, Data::List(_) | Data::Map(_));
    let Data::List(items) = table else { return afresh() };
    let place = &mut vm.readings.0.borrow_mut()[Rc::as_ptr(items).addr() / size_of::<Data>() % PLACES];
    match place.as_mut().filter(|last| Rc::ptr_eq(&last.items, items) && last.field == *field) {
        Some(Reading { metatable: Some(metatable), .. }) => Ok(Returned::EmptyWith(metatable.plain())),
        Some(last) => {
            let copy: Table = vm.exports.seal.function.call((table, field.as_str()))?;
            Ok(Returned::EmptyWith(last.metatable.insert(Pinned::new(&vm.host.lua, copy.metatable())?).plain()))
        }
        None => {
            if items.len() <= LONGEST_LIST && items.iter().all(is_scalar) {
                *place = Some(Reading { items: items.clone(), field: field.clone(), metatable: None });
            }
            afresh()
        }
    }
}
