//! Checking a state against rules that have changed: mending what can be mended, and naming it.

use std::collections::BTreeSet;

use super::renaming::Renamed;
use crate::fault::Fault;
use crate::model::{Data, EntityId, Name, Part, Stage, State};
use crate::play::{Vm, World, fields, setup};
use crate::rules::{Book, Type};

/// What has been done to a state.
pub(super) struct Mending<'a> {
    vm: &'a Vm,
    pub renamed: Renamed,
    notices: BTreeSet<String>,
}

/// The game cannot go on without something that has gone.
fn stranded(lack: String, name: &str) -> Fault {
    Fault::new(format!(
        "this game cannot go on by the present rules: {lack}. If it has been renamed, add `{name} = \"NEW-NAME\"` under \
         `[renamed]` in its pack's pack.toml; otherwise finish the game with the pack as it was"
    ))
}

/// Fails unless the open phases lead on.
fn check_phases(book: &Book, state: &State) -> Result<(), Fault> {
    for frame in &state.frames {
        let gone = |name: &Name| stranded(format!("it is in the phase `{name}`, which they no longer have"), name);
        let phase = book.phases.get(&frame.phase).ok_or_else(|| gone(&frame.phase))?;
        match (&frame.stage, &frame.successor) {
            (Stage::Parts(Some(part)), _) if !book.phases.contains_key(part) => return Err(gone(part)),
            (Stage::Parts(Some(part)), _) if !phase.parts.contains(part) => {
                return Err(stranded(
                    format!("it is in the phase `{part}`, which is no longer a part of `{}`", phase.id),
                    part,
                ));
            }
            (_, Some(next)) if !book.phases.contains_key(next) => {
                return Err(stranded(format!("the phase `{next}` is to come, which they no longer have"), next));
            }
            _ => {}
        }
    }
    Ok(())
}

impl<'a> Mending<'a> {
    /// Mends the machine's state. The types of its fields are checked only if the rules may be others than it was made by.
    pub fn of(vm: &'a Vm, rules_may_differ: bool) -> mlua::Result<Result<Mending<'a>, Fault>> {
        let renamed = Renamed::of(&vm.book, &mut *vm.write()?);
        let mut mending = Mending { vm, renamed, notices: BTreeSet::new() };
        let (party, checked) = vm.read(|world| {
            let party: Vec<Name> = world.state.party.iter().map(|&id| world.state[id].def.clone()).collect();
            (party, if world.state.outcome.is_some() { Ok(()) } else { check_phases(world.book, world.state) })
        });
        if let Err(fault) = checked {
            return Ok(Err(fault));
        }
        mending.entities(&mut *vm.write()?);
        if let Some(first) = party.first().filter(|_| vm.state().party.is_empty()) {
            return Ok(Err(stranded(format!("they no longer have `{first}`, or anyone else of the party"), first)));
        }
        mending.order_of_play(&mut *vm.write()?);
        if rules_may_differ {
            mending.fields()?;
        }
        setup::make_automatic(vm)?;
        Ok(Ok(mending))
    }

    pub fn notices(&self) -> Vec<String> {
        let renamed = self.renamed.names.iter().map(|(old, new)| format!("Renamed `{old}` to `{new}`."));
        renamed.chain(self.notices.iter().cloned()).collect()
    }

    /// Names something as dropped unless it is known, and returns whether it is.
    fn keeps(&mut self, is_known: bool, what: &str, name: &str) -> bool {
        if !is_known {
            self.notices.insert(format!("Dropped the {what} `{name}`, which the rules no longer have."));
        }
        is_known
    }

    fn entities(&mut self, state: &mut State) {
        let book = &self.vm.book;
        for id in state.ids() {
            let plain = match state[id].part {
                Part::None => None,
                Part::Cell(_) => Some(&book.names.cell),
                Part::Tile(_) => Some(&book.names.tile),
                Part::Edge(_) => Some(&book.names.border),
                Part::Corner(_) => Some(&book.names.corner),
            };
            let is_known = book.find_def(&state[id].def).is_some();
            if !(state[id].gone || self.keeps(is_known, "definition", &state[id].def)) {
                match plain {
                    // A part of the board stays, with all that is on it.
                    Some(plain) => state.edit(id).def = plain.clone(),
                    None => self.drop_holder(state, id),
                }
            }
            let Some(def) = book.find_def(&state[id].def) else { continue };
            if state[id].fields.iter().any(|(field, _)| !def.slots.contains_key(field)) {
                state.edit(id).fields.retain(|(field, _)| self.keeps(def.slots.contains_key(field), "field", field));
                state.weigh();
            }
        }
    }

    /// Destroys an entity and the effects on it. All else that it held goes to its own holder, unless that would
    /// bring it into play or put it loose on the board.
    fn drop_holder(&mut self, state: &mut State, id: EntityId) {
        let book = &self.vm.book;
        for inner in state[id].contents.clone() {
            let world = World { book, state };
            if book.find_def(&state[inner].def).is_some_and(|def| def.is(&book.names.effect)) {
                self.notices.insert(format!("The effect `{}` has ended with `{}`.", state[inner].id, state[id].id));
                continue;
            }
            let is_loose = state[id].at.is_some_and(|at| state[at].part != Part::None) && world.size(inner) == 0;
            let heir = state[id].at.filter(|_| state[inner].in_play == state[id].in_play && !is_loose);
            if state.relocate(book, inner, heir, None).is_ok() && book.find_def(&state[inner].def).is_some() {
                let now = heir.map_or("set aside".into(), |heir| format!("with `{}`", state[heir].id));
                self.notices.insert(format!("`{}` was in `{}`, and is now {now}.", state[inner].id, state[id].id));
            }
        }
        state.destroy(book, id);
    }

    fn order_of_play(&mut self, state: &mut State) {
        let book = &self.vm.book;
        state.uses.retain(|uses| self.keeps(book.keys().any(|key| *key == uses.key), "rule", &uses.key));
        for uses in &mut state.uses {
            let of_hooks = book.hooks.iter().map(|hook| (&hook.tag.key, &hook.limit));
            let mut limits = of_hooks.chain(book.actions.iter().map(|action| (&action.key, &action.limit)));
            if let Some((_, Some(limit))) = limits.find(|(key, _)| **key == uses.key) {
                uses.phase = limit.phase.clone();
            }
        }
        state.disabled.retain(|off| self.keeps(book.keys().any(|key| key == off), "rule", off));
        state.forced.retain(|(die, face)| match book.dice.get(die) {
            Some(die) => self.keeps(die.faces.contains(face), "forced face of the die", &die.id),
            None => self.keeps(false, "die", die),
        });
        for at in 0..state.timers.len() {
            let (timer, innermost) = (&state.timers[at], state.frames.last().map(|frame| frame.phase.clone()));
            if let Some(innermost) = innermost.filter(|_| !book.phases.contains_key(&timer.phase)) {
                let (id, phase) = (&state[timer.entity].id, &timer.phase);
                let notice = format!(
                    "`{id}` waited for the phase `{phase}`, which is gone, and now ends with this `{innermost}`."
                );
                self.notices.insert(notice);
                (state.timers[at].phase, state.timers[at].running) = (innermost, true);
            }
        }
        let mut has_actor = false;
        for at in 0..state.frames.len() {
            let is_known = |name: &Name| book.steps.contains_key(name) || book.phases.contains_key(name);
            let frame = &mut state.frames[at];
            frame.later.retain(|(name, _)| self.keeps(is_known(name), "step", name));
            let Some(phase) = book.phases.get(&frame.phase) else { continue };
            has_actor |= frame.actor.is_some();
            if frame.stage == Stage::Act && !phase.actions {
                self.notices.insert(format!("The phase `{}` no longer asks for actions.", phase.id));
                frame.stage = Stage::Parts(None);
            } else if matches!(frame.stage, Stage::Act | Stage::Parts(_)) && phase.each.is_some() && !has_actor {
                self.notices.insert(format!("The phase `{}` is now taken in turns, and starts again.", phase.id));
                frame.stage = Stage::Gather;
                return state.frames.truncate(at + 1);
            }
        }
    }

    /// The nearest thing to a value that has a type: the same under a new name, a number of the other sort, or a list
    /// without the items that no longer fit.
    fn nearest(&mut self, ty: &Type, data: &Data) -> Option<Data> {
        let (vm, fits) = (self.vm, |data: &Data| fields::admits(self.vm, ty, data));
        let near = match data {
            Data::Text(old) => {
                let new = vm.book.renames.after(old).find(|new| fits(&Data::text(new)))?;
                self.renamed.names.insert(old.to_string(), new.into());
                Data::text(new)
            }
            Data::Float(number) if number.fract() == 0.0 => Data::Int(*number as i64),
            Data::List(items) => {
                let item = |item: &Data| match fields::admits(vm, ty.element(), item) {
                    true => Some(item.clone()),
                    false => self.nearest(ty.element(), item),
                };
                Data::List(items.iter().filter_map(item).collect())
            }
            _ => return None,
        };
        fields::admits(vm, ty, &near).then_some(near)
    }

    fn fields(&mut self) -> mlua::Result<()> {
        let vm = self.vm;
        let present: Vec<_> = vm.read(|world| world.state.present().map(|id| (world.state[id].clone(), id)).collect());
        for (entity, id) in present {
            vm.host.budget.refuel();
            for (field, data) in &entity.fields {
                let Some(slot) = vm.book.def(&entity.def).slots.get(field) else { continue };
                if fields::admits(vm, &slot.ty, data) {
                    continue;
                }
                let mended = self.nearest(&slot.ty, data).unwrap_or_else(|| slot.data.clone());
                let mut state = vm.write()?;
                let (old, new) = (state.code(data), state.code(&mended));
                self.notices
                    .insert(format!("`{}.{field}` must now be {}, so {old} has become {new}.", entity.id, slot.ty));
                state.store(id, field, mended, &slot.data);
            }
        }
        // A pile may have become live, or have ceased to be.
        let mut state = vm.write()?;
        state.present().collect::<Vec<_>>().into_iter().for_each(|id| state.refresh(&vm.book, id));
        Ok(())
    }
}
