//! Computed values: a base, then every live modifier in fixed stages, whatever their order of arrival.

use std::cmp::Ordering;

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedMul, ToPrimitive};

use super::listeners::{self, Obstacle};
use super::{Listener, Record, Upshot, Vm, condition, counts, record};
use crate::fault::Nature;
use crate::lua::{Plain, Raw, fail};
use crate::model::{Data, Name};
use crate::rules::{Computed, Operation};

struct Contribution {
    operation: Operation,
    listener: Listener,
    amount: Data,
}

/// What the live modifiers of a value have to say.
#[derive(Default)]
struct Modifiers {
    /// In the order in which they apply.
    contributions: Vec<Contribution>,
    /// Kept only for the observer.
    skipped: Vec<(Listener, Obstacle)>,
}

/// The simple fraction that an author means by a number: 7/5 by 1.4, and a third by 1/3.
fn fraction(number: f64) -> Option<Ratio<i64>> {
    Ratio::approximate_float(number).filter(|fraction| fraction.to_f64() == Some(number))
}

/// Works on two numbers as fractions, since 45 times 1.4 in binary falls just short of 63.
fn exactly(a: f64, b: f64, work: impl Fn(&Ratio<i64>, &Ratio<i64>) -> Option<Ratio<i64>>) -> Option<f64> {
    work(&fraction(a)?, &fraction(b)?)?.to_f64()
}

fn apply(operation: Operation, value: &Data, amount: &Data) -> Option<Data> {
    if operation == Operation::Set {
        return Some(amount.clone());
    }
    let (a, b) = (value.as_number()?, amount.as_number()?);
    Some(match (operation, value, amount) {
        (Operation::Add, Data::Int(a), Data::Int(b)) => Data::Int(a.saturating_add(*b)),
        (Operation::Multiply, Data::Int(a), Data::Int(b)) => Data::Int(a.saturating_mul(*b)),
        (Operation::Add, ..) => Data::Float(a + b),
        (Operation::Multiply, ..) => Data::Float(exactly(a, b, Ratio::checked_mul).unwrap_or(a * b)),
        (Operation::Min, ..) if a < b => amount.clone(),
        (Operation::Max, ..) if a > b => amount.clone(),
        _ => value.clone(),
    })
}

#[inline]
fn base(vm: &Vm, value: &Computed, subject: Raw, context: Plain) -> mlua::Result<Data> {
    if let Some(base) = &value.base {
        return condition::amount(vm, base, &[subject.plain(), context]);
    }
    let field = vm.read(|world| {
        let id = subject.entity()?;
        let slot = world.def(id).slots.get(&value.name)?;
        Some(world.state[id].stored(&value.name).unwrap_or(&slot.data).clone())
    });
    field.ok_or_else(|| {
        fail(format!("the value `{0}` has no `base`, so it needs an entity with a field `{0}`", value.name))
    })
}

fn gather(vm: &Vm, live: &[Listener], subject: Raw, context: Plain, found: &mut Modifiers) -> mlua::Result<()> {
    for &listener in live {
        let (hook, owner) = (&vm.book.hooks[listener.hook], listener.owner);
        let args = [Plain::entity(owner), subject.plain(), context];
        let mut obstacle =
            vm.read(|world| world.obstacle(hook, owner, |_, wanted| world.matches(wanted, owner, subject)))?;
        if let (None, Some(when)) = (obstacle, &hook.when)
            && !condition::holds(vm, when, &args)?
        {
            obstacle = Some(Obstacle::Condition);
        }
        match obstacle {
            Some(obstacle) if record::is_observed(vm) => found.skipped.push((listener, obstacle)),
            Some(_) => {}
            None => {
                counts::count(vm, &hook.tag.key);
                for (operation, amount) in &hook.operations {
                    let amount = condition::amount(vm, amount, &args)?;
                    found.contributions.push(Contribution { operation: *operation, listener, amount });
                }
            }
        }
    }
    // Of several `set`s the last stands: the highest priority, the latest declared, the greatest.
    found.contributions.sort_by(|a, b| {
        let key = |c: &Contribution| (c.operation, vm.book.hooks[c.listener.hook].priority, c.listener.hook);
        key(a).cmp(&key(b)).then(a.amount.as_number().partial_cmp(&b.amount.as_number()).unwrap_or(Ordering::Equal))
    });
    Ok(())
}

#[inline]
pub(crate) fn compute(vm: &Vm, value: &Computed, subject: Raw, context: Plain) -> mlua::Result<Data> {
    let mut result = base(vm, value, subject, context)?;
    let mut modifiers = Modifiers::default();
    if let Some(live) = vm.read(|world| vm.memo.listeners(world, &value.channel)) {
        gather(vm, &live, subject, context, &mut modifiers)?;
    }
    // A value that is read inside a condition is not a cause of anything, unless it is what `why` asks about.
    let is_told = record::is_observed(vm)
        && (vm.run.borrow().debugger.explains || !(vm.mode.get().pure || modifiers.contributions.is_empty()));
    if is_told {
        record::open(vm, || Ok(Record::Value { name: value.name.clone(), subject: subject.shown()? }))?;
        record::note(vm, || Ok(Record::Base { value: result.clone(), origin: value.origin.clone() }))?;
    }
    if !modifiers.contributions.is_empty() {
        result = modified(vm, result, &modifiers.contributions, is_told)?;
    }
    for (operation, bound) in [(Operation::Min, value.min), (Operation::Max, value.max)] {
        let Some(bounded) = bound.and_then(|n| apply(operation, &result, &Data::Int(n))) else { continue };
        if is_told && bounded != result {
            record::note(vm, || Ok(Record::Bound { operation, value: bounded.clone() }))?;
        }
        result = bounded;
    }
    if is_told {
        for (listener, obstacle) in modifiers.skipped {
            let args = [Plain::entity(listener.owner), subject.plain(), context];
            listeners::note_skipped(vm, listener, obstacle, &args, |_| Name::new("of"))?;
        }
        record::upshot(vm, || Upshot::Result(result.clone()));
        record::close(vm);
    }
    Ok(result)
}

/// A base with the contributions applied. One that is a whole number stays one.
fn modified(vm: &Vm, base: Data, contributions: &[Contribution], is_told: bool) -> mlua::Result<Data> {
    let (is_whole, mut result) = (base.as_int().is_some(), base);
    for Contribution { operation, listener, amount } in contributions {
        let hook = &vm.book.hooks[listener.hook].tag;
        let wrong = || fail(format!("`{}` in the modifier at {} works only on numbers", operation.word(), hook.origin));
        // A sum that will be rounded down must be exact too.
        let is_rounded_sum = is_whole && *operation == Operation::Add && result.as_int().zip(amount.as_int()).is_none();
        let numbers = if is_rounded_sum { result.as_number().zip(amount.as_number()) } else { None };
        let sum = numbers.and_then(|(a, b)| exactly(a, b, Ratio::checked_add)).map(Data::Float);
        result = sum.or_else(|| apply(*operation, &result, amount)).ok_or_else(wrong)?;
        if is_told {
            record::open(vm, || Ok(Record::Hook { hook: hook.clone(), owner: listener.owner }))?;
            record::upshot(vm, || Upshot::Applied {
                operation: *operation,
                amount: amount.clone(),
                result: result.clone(),
            });
            record::close(vm);
        }
    }
    Ok(match result {
        Data::Float(fraction) if is_whole => Data::Int(fraction.floor() as i64),
        other => other,
    })
}

/// Called as an error leaves a value. If the stack has overflowed, the first value that is left twice closes a cycle.
#[cold]
pub(crate) fn naming_a_cycle(vm: &Vm, value: &Computed, subject: Raw, error: mlua::Error) -> mlua::Error {
    if vm.host.fault(&error).nature != Nature::Overflow {
        return error;
    }
    let of = subject.entity().map_or_else(String::new, |id| format!(" of {}", vm.state()[id].id));
    let (own, left) = (format!("{}{of}", value.name), &mut vm.run.borrow_mut().overflowed);
    let first = left.iter().rposition(|other| *other == own);
    left.push(own);
    let Some(first) = first else { return error };
    let cycle: Vec<String> = std::mem::take(left).drain(first..).rev().collect();
    fail(format!("values read each other without end, in a cycle: {}", cycle.join(" > ")))
}
