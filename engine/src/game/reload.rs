//! Carrying a position over to rules that may have changed since it was reached.

use std::rc::Rc;

use super::mending::Mending;
use super::{Game, Obeying, Present, Ran, Report};
use crate::fault::Result;
use crate::model::State;
use crate::play::{Drive, Failure, Position, Rules, Vm};
use crate::rules::Spec;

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
    pub(super) fn restore(vm: &Vm, stored: &Position, rules_may_differ: bool) -> Result<(Present, Vec<String>)> {
        let amended = vm.amend(State::clone(&stored.checkpoint), || Mending::of(vm, rules_may_differ));
        let (mending, state) = amended.map_err(|error| vm.host.fault(&error))?;
        let mending = mending?;
        let mut notices = mending.notices();
        let position = Position { checkpoint: Rc::new(state), ..stored.clone() };
        let run = |position: &Position| Ran::from(vm, position, Drive::default());
        let with_new_names = |failure: Failure| match failure {
            Failure::Misfit(_) => {
                run(&Position { tape: mending.renamed.tape(&vm.book, &position.tape), ..position.clone() })
            }
            other => Err(other),
        };
        let ran = match run(&position).or_else(with_new_names) {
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
        let (now, notices) = Present::restore(&Obeying::new(rules, &self.interrupt), stored, true)?;
        let changed = changes(&self.rules, rules);
        (self.now, self.rules, self.has_had_other_rules) = (now, rules.clone(), true);
        Ok(Report { notices, shown: changed.join("\n"), result: changed.into(), ..Report::default() })
    }
}
