//! The `cost` of a hook. `costs.lua` makes it a part of the hook's `when` and `run`.

use mlua::{Function, ObjectLike, Value};

use super::build::Builder;
use super::load::lua_fault;
use super::{Amount, Hook, Spec};
use crate::fault::{Complaint, Fault};
use crate::lua::Callee;
use crate::lua::convert::entries;
use crate::model::Data;

/// The keys of a cost that has a `pay` of its own.
const OWN_KEYS: [&str; 4] = ["pay", "can", "may", "hint"];

impl Builder<'_> {
    /// Everything that an amount can be paid from: the fields that hold numbers, and the counters that a card names.
    fn purses(&self) -> Vec<String> {
        let mut names = Vec::new();
        for def in &self.book.defs {
            let numbers = def.slots.iter().filter(|(_, slot)| slot.data.as_number().is_some());
            names.extend(numbers.map(|(name, _)| name.to_string()));
            if let Data::Map(counters) = def.data(&self.book.names.counters) {
                names.extend(counters.iter().filter_map(|(name, _)| name.as_text()).map(str::to_string));
            }
        }
        names.sort();
        names.dedup();
        names
    }

    fn check_cost(&self, keys: &[(String, Value)]) -> Result<(), Complaint> {
        let has_own_pay = keys.iter().any(|(key, value)| key == "pay" && value.is_function());
        for (key, value) in keys {
            if has_own_pay && !OWN_KEYS.contains(&key.as_str()) {
                return Err(Complaint::unknown("key of a cost that has `pay`", key, OWN_KEYS));
            } else if has_own_pay && key == "can" && !value.is_function() {
                return Err("the `can` of a cost must be a function".into());
            } else if !has_own_pay && !self.purses().contains(key) {
                return Err(Complaint::unknown("field or counter", key, self.purses()));
            } else if !has_own_pay && !value.is_function() && value.as_integer().is_none_or(|amount| amount < 0) {
                return Err(format!("the amount of `{key}` must be a whole number from 0, or a function").into());
            }
        }
        Ok(())
    }

    /// Reads the key `cost`, if it is a table. Any other value is a matcher, as on the event of an action.
    pub(super) fn cost(&self, spec: &Spec, hook: &mut Hook) -> Result<(), Fault> {
        let given = spec.fields.get("cost").and_then(|layers| layers.last()?.0.as_table());
        let is_matched = self.book.event_named(&spec.id).is_ok_and(|event| {
            event.fields.iter().any(|field| field.name == "cost" && field.ty != super::Type::Integer)
        });
        let Some(cost) = given.filter(|_| !is_matched) else { return Ok(()) };
        let named = |(key, value): (Value, Value)| (key.to_string().unwrap_or_default(), value);
        let mut keys: Vec<(String, Value)> = entries(cost).map_err(lua_fault)?.into_iter().map(named).collect();
        keys.sort_by(|a, b| a.0.cmp(&b.0));
        spec.get("cost");
        self.check_cost(&keys).map_err(|why| spec.fault_at("cost", why))?;

        let function = |own: &Option<Callee>| own.as_ref().map(|own| own.function.clone());
        let args = (cost, function(&hook.when), function(&hook.run), self.book.names.counters.as_str());
        let (when, run): (Option<Function>, Function) =
            self.half.call_function("with_cost", args).map_err(lua_fault)?;
        hook.when = when.map(|when| Callee::new(self.lua, when)).transpose().map_err(lua_fault)?;
        hook.run = Some(Callee::new(self.lua, run).map_err(lua_fault)?);

        // A cost's own `may` and `hint` stand where the hook has none.
        let mut defaults = Spec { fields: Default::default(), ..spec.clone() };
        let is_wanted = |key: &str| ["may", "hint"].contains(&key) && !spec.fields.contains_key(key);
        for (key, value) in keys.into_iter().filter(|(key, _)| is_wanted(key)) {
            defaults.fields.insert(key, vec![(value, spec.origin.clone())]);
        }
        let may: Option<Amount> = self.may(&defaults, &hook.tag.name)?;
        (hook.may, hook.hint) = (hook.may.take().or(may), hook.hint.take().or(defaults.hint(self.lua)?));
        Ok(())
    }
}
