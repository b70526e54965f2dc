//! Computed values: a base, then every live modifier in fixed stages, whatever their order of arrival.

use std::cmp::Ordering;

use mlua::{IntoLuaMulti, Value};

use super::CauseKind;
use crate::book::{Amount, Computed, Listener, Operation};
use crate::data::Data;
use crate::name::Name;
use crate::script::convert::{entity_of, to_lua, to_shown};
use crate::script::{Vm, fail};

struct Contribution {
    operation: Operation,
    listener: Listener,
    amount: Data,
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
        (Operation::Multiply, ..) => Data::Float(a * b),
        (Operation::Min, ..) if a < b => amount.clone(),
        (Operation::Max, ..) if a > b => amount.clone(),
        _ => value.clone(),
    })
}

impl Vm<'_> {
    pub(super) fn amount(self, amount: &Amount, args: impl IntoLuaMulti) -> mlua::Result<Data> {
        match amount {
            Amount::Fixed(data) => Ok(data.clone()),
            Amount::Computed(function) => self.pure(|| function.call(args)),
        }
    }

    fn base(self, value: &Computed, subject: &Value, context: &Value) -> mlua::Result<Data> {
        if let Some(base) = &value.base {
            return self.amount(base, (subject, context));
        }
        let field = entity_of(subject).and_then(|id| {
            self.read(|world| world.def(id).slots.contains_key(&value.name).then(|| world.get(id, value.name).clone()))
        });
        field.ok_or_else(|| {
            fail(format!("the value `{0}` has no `base`, so it needs an entity with a field `{0}`", value.name))
        })
    }

    pub fn compute(self, ix: usize, subject: &Value, context: &Value) -> mlua::Result<Value> {
        let value = &self.book.values[ix];
        let base = self.base(value, subject, context)?;
        let (mut contributions, mut skipped) = (Vec::new(), Vec::new());
        if !value.channel.is_empty() {
            for &listener in self.read(|world| world.listeners(&value.channel)).iter() {
                if let Some(skip) = self.test(listener, |_| subject.clone(), (subject, context))? {
                    skipped.extend(self.is_verbose().then_some((listener, skip)));
                    continue;
                }
                self.count(self.book.hooks[listener.hook].key);
                for (operation, amount) in &self.book.hooks[listener.hook].operations {
                    let amount = self.amount(amount, (listener.owner, subject, context))?;
                    contributions.push(Contribution { operation: *operation, listener, amount });
                }
            }
        }
        // Of several `set`s the last stands: the highest priority, the latest declared, the greatest.
        contributions.sort_by(|a, b| {
            let key = |c: &Contribution| (c.operation, self.book.hooks[c.listener.hook].priority, c.listener.hook);
            key(a).cmp(&key(b)).then(a.amount.as_number().partial_cmp(&b.amount.as_number()).unwrap_or(Ordering::Equal))
        });

        // A value read inside a condition is not a cause of anything, unless it is what `why` asks about.
        let explain = self.is_verbose()
            && (self.kernel.run.borrow().stops.explaining || (!self.kernel.pure.get() && !contributions.is_empty()));
        if explain {
            let title = |world: crate::world::World| format!("{} of {}", value.name, world.code(&to_shown(subject)));
            self.open_note(CauseKind::Value, title)?;
            self.note(CauseKind::Value, |world| format!("base {}", world.code(&base)))?;
            self.annotate(|node| node.place = Some(value.origin.to_string()));
        }
        let mut result = base.clone();
        for Contribution { operation, listener, amount } in &contributions {
            let hook = &self.book.hooks[listener.hook];
            let wrong =
                || fail(format!("`{}` in the modifier at {} works only on numbers", operation.word(), hook.origin));
            result = apply(*operation, &result, amount).ok_or_else(wrong)?;
            if explain {
                self.note(CauseKind::Hook, |world| world.hook_title(*listener))?;
                let effect = self
                    .read(|world| format!("{} {} -> {}", operation.word(), world.code(amount), world.code(&result)));
                self.annotate(|node| (node.place, node.effects) = (Some(hook.origin.to_string()), vec![effect]));
            }
        }
        if let (Data::Int(_), Data::Float(fraction)) = (&base, &result) {
            result = Data::Int(fraction.floor() as i64);
        }
        for (operation, bound) in [(Operation::Min, value.min), (Operation::Max, value.max)] {
            if let Some(bounded) =
                bound.and_then(|n| apply(operation, &result, &Data::Int(n))).filter(|new| *new != result)
            {
                result = bounded;
                if explain {
                    self.note(CauseKind::Value, |world| {
                        format!("held to its {} of {}", operation.word(), world.code(&result))
                    })?;
                }
            }
        }
        if explain {
            for (listener, skip) in &skipped {
                if let Some(why) = self.skip_reason(*listener, skip, |_| Name::new("of")) {
                    self.note(CauseKind::Skipped, |world| world.hook_title(*listener))?;
                    let place = self.book.hooks[listener.hook].origin.to_string();
                    self.annotate(|node| (node.place, node.effects) = (Some(place), vec![why]));
                }
            }
            self.add_effects(vec![self.read(|world| format!("is {}", world.code(&result)))]);
            self.close_note();
        }
        to_lua(self.lua, &result)
    }
}
