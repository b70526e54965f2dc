//! Letting a player choose which of several hooks runs first, where the rule set says so.

use std::rc::Rc;

use mlua::Value;

use super::condition::with_args;
use super::{Asking, Listener, Offer, Vm, event, question};
use crate::lua::{Callee, Raw, Shape, fail};
use crate::model::{Data, EntityId};
use crate::rules::Event;

/// The places of the hooks from `first` on that could run now: those of cards and figures that have its priority and
/// apply. Of copies that nothing tells apart, there is one.
fn rivals(vm: &Vm, event: &Event, table: Raw, listeners: &[Listener], first: usize) -> mlua::Result<Vec<usize>> {
    let priority = |at: usize| vm.book.hooks[listeners[at].hook].priority;
    let mut found: Vec<usize> = Vec::new();
    for at in (first..listeners.len()).take_while(|&at| priority(at) == priority(first)) {
        let own = listeners[at];
        vm.spend(found.len())?;
        let is_twin = |&other: &usize| {
            listeners[other].hook == own.hook && vm.read(|world| world.alike(listeners[other].owner, own.owner))
        };
        if own.owner != EntityId::GAME && !found.iter().any(is_twin) && event::would_apply(vm, own, event, table)? {
            found.push(at);
        } else if at == first {
            break;
        }
    }
    Ok(found)
}

fn offer(vm: &Vm, listeners: &[Listener], rivals: &[usize], at: usize) -> Offer {
    let (tag, owner) = (&vm.book.hooks[listeners[at].hook].tag, listeners[at].owner);
    let has_several = rivals.iter().any(|&other| other != at && listeners[other].owner == owner);
    let own_key = tag.key.rsplit('/').next().unwrap_or_default();
    let word =
        if has_several { Data::text(&format!("{} {own_key}", vm.state()[owner].id)) } else { Data::Entity(owner) };
    let name = vm.read(|world| world.label(owner));
    let label = if name.starts_with(&tag.name) { name } else { format!("{} ({name})", tag.name) };
    Offer::Answer { value: Value::Integer(at as i64), word, label: Some(label), by: None }
}

/// The hooks with the chosen one moved up to the place `first`, if there is a choice.
pub(super) fn ask(
    vm: &Vm,
    chooser: &Callee,
    (event, table): (&Event, Raw),
    listeners: &[Listener],
    first: usize,
) -> mlua::Result<Option<Rc<[Listener]>>> {
    let rivals = rivals(vm, event, table, listeners, first)?;
    if rivals.len() < 2 {
        return Ok(None);
    }
    let read = |who: Raw| match who.shape() {
        Shape::Entity => Ok(Some(who.entity())),
        _ if !who.is_true() => Ok(None),
        _ if who.bytes(|word| word == b"team") == Some(true) => Ok(Some(None)),
        _ => Err(fail("the rule set's `orders_hooks` must return a figure, \"team\" or nothing")),
    };
    let name = [Data::Text(event.name.text())];
    let Some(who) = vm.tersely(|| with_args(vm, &[table.plain()], &name, |args| chooser.call(&vm.host, args, read)))?
    else {
        return Ok(None);
    };
    let asking =
        Asking { who, prompt: Some("Which comes first?".into()), verb: Some("first".into()), ..Asking::default() };
    let offers = || Ok(rivals.iter().map(|&at| offer(vm, listeners, &rivals, at)).collect());
    let chosen = question::ask(vm, asking, true, offers)?.as_usize().unwrap_or(first);
    let mut ordered = listeners.to_vec();
    ordered[first..=chosen].rotate_right(1);
    Ok(Some(ordered.into()))
}
