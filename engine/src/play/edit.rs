//! Lua that is typed at the prompt, and replaying it from the tape.

use mlua::{Function, Value};

use super::run::Run;
use super::stop::Debugger;
use super::vm::Mode;
use super::{Record, Stops, Taped, Trace, Vm, record, stop};
use crate::lua::Raw;
use crate::lua::convert::to_shown;
use crate::lua::ticks::{self, Author};
use crate::model::State;

pub(crate) fn is_unfinished(error: &mlua::Error) -> bool {
    matches!(error, mlua::Error::SyntaxError { incomplete_input: true, .. })
}

/// Compiles typed Lua as an expression if it is one, and otherwise as statements.
pub(crate) fn compile(vm: &Vm, code: &str) -> mlua::Result<Function> {
    let load = |text: String| {
        let text = format!("local e = ...; {text}");
        ticks::compile(&vm.host.lua, &text, "=prompt", Some(&vm.exports.prompt), Author::Script)
    };
    // The brackets prevent a tail call, which would leave an error to be blamed on the rule that is asking.
    let single = load(format!("return ({code}\n)"));
    let several = |_| load(format!("return {code}\n")).and_then(|_| load(format!("return {{ {code}\n}}")));
    single.or_else(several).or_else(|expression| {
        load(format!("{code}\n")).map_err(|statements| if is_unfinished(&expression) { expression } else { statements })
    })
}

pub(super) fn consume_entry(vm: &Vm) {
    vm.run.borrow_mut().read += 1;
    if vm.run.borrow().next_entry().is_none() {
        stop::begin_fresh(vm);
    }
}

/// Runs the tape's next entry if it is an edit that was typed here: at a decision, or at the event with this number.
#[inline(always)]
pub(super) fn replay(vm: &Vm, at: Option<(u32, Raw)>) -> mlua::Result<bool> {
    let code = match vm.run.borrow().next_entry() {
        Some(Taped::Edit { code, event }) if *event == at.map(|(number, _)| number) => code.clone(),
        _ => return Ok(false),
    };
    run(vm, &code, at.map(|(_, table)| table)).map(|()| true)
}

fn run(vm: &Vm, code: &str, event: Option<Raw>) -> mlua::Result<()> {
    consume_entry(vm);
    let (was_muted, was_editing) = {
        let run = &mut *vm.run.borrow_mut();
        let was_muted = run.debugger.is_muted;
        run.debugger.is_muted |= event.is_some();
        (was_muted, run.editing.replace(run.open.len()))
    };
    record::open(vm, || Ok(Record::Edit { code: code.into() }))?;
    let result: Value = compile(vm, code)?.call(event.map(Raw::value).transpose()?)?;
    record::close(vm);
    let run = &mut *vm.run.borrow_mut();
    (run.debugger.is_muted, run.editing, run.result) = (was_muted, was_editing, Some(to_shown(&result)));
    Ok(())
}

/// Runs typed Lua on a state, outside any step, and records how every value that it reads comes about.
pub(crate) fn explain(vm: &Vm, state: State, code: &str) -> mlua::Result<Trace> {
    let run = Run { debugger: Debugger::new(Stops::default(), None, false, true), ..Run::default() };
    let read = || compile(vm, code)?.call::<()>(()).map(|()| vm.trace.take());
    vm.with_run(state, run, Mode { observed: true, pure: true, ..Mode::default() }, read).0
}
