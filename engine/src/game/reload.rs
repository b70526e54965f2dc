//! Carrying a position over to rules that may have changed since it was reached.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{Game, Obeying, Present, Ran, Report};
use crate::fault::Result;
use crate::model::{Part, State};
use crate::play::{Drive, Failure, Position, Rules, Vm, setup};
use crate::rules::Spec;

/// Drops from the state whatever the rules no longer define, and names it.
fn drop_undefined(vm: &Vm) -> mlua::Result<BTreeSet<String>> {
    let (book, mut gone) = (&vm.book, BTreeSet::new());
    let mut state = vm.write()?;
    for id in state.ids() {
        let plain = match state[id].part {
            Part::None => None,
            Part::Cell(_) => Some(&book.names.cell),
            Part::Tile(_) => Some(&book.names.tile),
            Part::Edge(_) => Some(&book.names.border),
            Part::Corner(_) => Some(&book.names.corner),
        };
        // A part of the board stays, with all that is on it.
        if let Some(plain) = plain.filter(|_| book.find_def(&state[id].def).is_none()) {
            gone.insert(format!("the definition `{}`", state[id].def));
            state.edit(id).def = plain.clone();
        }
        let Some(def) = book.find_def(&state[id].def) else {
            if !state[id].gone {
                gone.insert(format!("the definition `{}`", state[id].def));
                state.destroy(book, id);
            }
            continue;
        };
        if let Some((field, _)) = state[id].fields.iter().find(|(field, _)| !def.slots.contains_key(field)) {
            gone.insert(format!("the field `{field}`"));
            state.edit(id).fields.retain(|(field, _)| def.slots.contains_key(field));
        }
    }
    let State { uses, disabled, timers, frames, forced, .. } = &mut *state;
    let mut keep = |known: bool, what: &str, name: &str| {
        gone.extend((!known).then(|| format!("the {what} `{name}`")));
        known
    };
    uses.retain(|uses| keep(book.keys().any(|key| *key == uses.key), "rule", &uses.key));
    disabled.retain(|off| keep(book.keys().any(|key| key == off), "rule", off));
    timers.retain(|timer| keep(book.phases.contains_key(&timer.phase), "phase", &timer.phase));
    forced.retain(|(die, _)| keep(book.dice.contains_key(die), "die", die));
    for frame in frames {
        frame
            .later
            .retain(|(name, _)| keep(book.steps.contains_key(name) || book.phases.contains_key(name), "step", name));
    }
    drop(state);
    setup::make_automatic(vm)?;
    Ok(gone)
}

/// Text that changes when a declaration does.
fn spelled_out(vm: &Vm, spec: &Spec) -> mlua::Result<String> {
    let mut text = String::new();
    for (key, layers) in &spec.fields {
        for (value, _) in layers {
            vm.host.budget.refuel();
            text += &format!("{key}={};", vm.exports.spelled_out.call::<mlua::LuaString>(value)?.to_string_lossy());
        }
    }
    spec.items.iter().try_fold(text, |text, item| Ok(format!("{text}{}({})", item.title(), spelled_out(vm, item)?)))
}

impl Present {
    /// Plays a stored position by these rules. If its tape no longer fits, the step starts again.
    pub(super) fn restore(vm: &Vm, stored: &Position) -> Result<(Present, Vec<String>)> {
        let amended = vm.amend(State::clone(&stored.checkpoint), || drop_undefined(vm));
        let (gone, state) = amended.map_err(|error| vm.host.fault(&error))?;
        let mut notices: Vec<String> =
            gone.iter().map(|what| format!("Dropped {what}, which the rules no longer have.")).collect();
        let position = Position { checkpoint: Rc::new(state), ..stored.clone() };
        let run = |position: &Position| Ran::from(vm, position, Drive::default());
        let ran = match run(&position) {
            Ok(ran) => ran,
            Err(failure) if position.tape.is_empty() && position.cursor.is_none() => return Err(failure.into()),
            Err(Failure::Misfit(why)) => {
                notices.push(format!(
                    "The answers in this step no longer fit ({why}), so the game is back at the start of the step."
                ));
                run(&Position { checkpoint: position.checkpoint.clone(), ..Position::default() })?
            }
            Err(fault) => return Err(fault.into()),
        };
        if ran.steps > 0 {
            notices.push("The rules no longer stop here, so the game has gone on.".into());
        }
        Ok((ran.present(), notices))
    }
}

/// What differs between two loads of the rules, a line each.
fn changes(old: &Rules, new: &Rules) -> Vec<String> {
    let prints = |rules: &Rules| -> Vec<(String, Option<String>)> {
        rules.book().specs.iter().map(|spec| (spec.title(), spelled_out(rules.vm(), spec).ok())).collect()
    };
    let (before, after) = (prints(old), prints(new));
    let find = |list: &[(String, Option<String>)], title: &str| list.iter().position(|(known, _)| known == title);
    let (mut lines, mut named_files) = (Vec::new(), Vec::new());
    for ((title, print), spec) in after.iter().zip(&new.book().specs) {
        match find(&before, title) {
            None => lines.push(format!("added {title} ({})", spec.origin)),
            Some(at) if before[at].1 != *print => lines.push(format!("changed {title} ({})", spec.origin)),
            Some(_) => continue,
        }
        named_files.push(spec.origin.source.path());
    }
    lines.extend(
        before.iter().filter(|(title, _)| find(&after, title).is_none()).map(|(title, _)| format!("removed {title}")),
    );
    let (old_files, new_files) = (old.bundle().sources(), new.bundle().sources());
    for file in new_files.iter().filter(|file| !old_files.contains(file)) {
        if !named_files.contains(&file.path()) {
            lines.push(format!("changed {}", file.path()));
        }
    }
    lines
}

impl Game {
    /// Plays on by other rules, from the same position. The report's result lists what changed.
    pub fn reload(&mut self, rules: &Rules) -> Result<Report> {
        let stored = self.moments[self.at].position.as_ref().unwrap_or(&self.now.position);
        let (now, notices) = Present::restore(&Obeying::new(rules, &self.interrupt), stored)?;
        let changed = changes(&self.rules, rules);
        (self.now, self.rules) = (now, rules.clone());
        Ok(Report { notices, shown: changed.join("\n"), result: changed.into(), ..Report::default() })
    }
}
