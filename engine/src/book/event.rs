//! Declared events and computed values.

use mlua::{Function, LuaString, Table, Value};

use super::build::{Builder, lua_fault};
use super::content::{declared_doc, declared_field};
use super::{Amount, Channel, Spec, Timing, Type};
use crate::error::Fault;
use crate::name::Name;
use crate::script::fast::Pinned;
use crate::source::Origin;

#[derive(Clone)]
pub(crate) struct EventField {
    pub name: Name,
    pub key: LuaString,
    /// The key again, for shortcuts.
    pub pinned: Pinned,
    pub ty: Type,
    pub default: Value,
    pub doc: Option<String>,
}

impl EventField {
    pub fn is_required(&self) -> bool {
        self.default.is_nil() && !self.ty.is_optional()
    }

    pub fn read(&self, event: &Table) -> Value {
        match event.raw_get(&self.key) {
            Ok(Value::Nil) | Err(_) => self.default.clone(),
            Ok(value) => value,
        }
    }
}

/// Something that happens, and that hooks can change, replace or follow.
///
/// Besides the declared ones there are `start of PHASE`, `end of PHASE` and `action:ID`.
pub(crate) struct Event {
    pub name: Name,
    pub origin: Origin,
    /// The first is always `cancelled`.
    pub fields: Vec<EventField>,
    pub required: usize,
    pub resolve: Option<Function>,
    pub can: Option<Function>,
    /// Supplies defaults, and catches mistyped fields.
    pub metatable: Table,
    /// Some definition has a hook on it.
    pub has_hooks: bool,
    channels: [Channel; 4],
}

impl Event {
    pub fn channel(&self, timing: Timing) -> &Channel {
        &self.channels[timing as usize % 4]
    }

    pub(super) fn channel_mut(&mut self, timing: Timing) -> &mut Channel {
        self.has_hooks = true;
        &mut self.channels[timing as usize % 4]
    }

    pub fn is_cancelled(&self, event: &Table) -> bool {
        event.raw_get(&self.fields[0].key).unwrap_or(false)
    }

    pub fn cancel(&self, event: &Table) -> mlua::Result<()> {
        event.raw_set(&self.fields[0].key, true)
    }

    /// Whether a hook on `name` hears this event.
    pub fn answers_to(&self, name: &str) -> bool {
        self.name.as_str() == name || (name == "action" && self.name.starts_with("action:"))
    }
}

/// A value that is worked out from its modifiers whenever it is read.
pub(crate) struct Computed {
    pub name: Name,
    pub origin: Origin,
    /// Without one, the base is the subject's field of the same name.
    pub base: Option<Amount>,
    pub min: Option<i64>,
    pub max: Option<i64>,
    pub channel: Channel,
}

impl Builder<'_> {
    pub(super) fn event_field(&self, name: &str, ty: Type, default: Value) -> Result<EventField, Fault> {
        Ok(EventField {
            name: Name::new(name),
            key: self.lua.create_string(name).map_err(lua_fault)?,
            pinned: Pinned::new(self.lua, name).map_err(lua_fault)?,
            ty,
            default,
            doc: None,
        })
    }

    pub(super) fn add_event(
        &mut self,
        name: &str,
        origin: &Origin,
        mut fields: Vec<EventField>,
    ) -> Result<usize, Fault> {
        fields.insert(0, self.event_field("cancelled", Type::Boolean, Value::Boolean(false))?);
        let metatable = || {
            let known = self.lua.create_table_from(fields.iter().map(|field| (&field.key, true)))?;
            let defaults = self.lua.create_table_from(fields.iter().map(|field| (&field.key, &field.default)))?;
            self.kernel.raw_get::<Function>("event_metatable")?.call((name, known, defaults))
        };
        self.book.events.push(Event {
            name: Name::new(name),
            origin: origin.clone(),
            metatable: metatable().map_err(lua_fault)?,
            required: fields.iter().filter(|field| field.is_required()).count(),
            fields,
            resolve: None,
            can: None,
            has_hooks: false,
            channels: Default::default(),
        });
        Ok(self.book.events.len() - 1)
    }

    pub(super) fn event(&mut self, spec: &Spec) -> Result<(), Fault> {
        let mut fields: Vec<EventField> = Vec::new();
        for (name, declared, origin) in spec.merged("fields")? {
            let fault = |why: String| origin.of_key(&name).fault(format!("{}: field `{name}`: {why}", spec.title()));
            let read = self.keep(declared_field(&declared, &self.kind_names).map_err(fault));
            let (ty, default) = read.unwrap_or((Type::Any, Value::Nil));
            fields.retain(|field| field.name != name);
            fields.push(EventField { doc: declared_doc(&declared), ..self.event_field(&name, ty, default)? });
        }
        let ix = self.add_event(&spec.id, &spec.origin, fields)?;
        let event = &mut self.book.events[ix];
        (event.resolve, event.can) = (spec.function("resolve")?, spec.function("can")?);
        spec.finish().and(spec.no_items())
    }

    pub(super) fn value(&mut self, spec: &Spec) -> Result<(), Fault> {
        self.book.values.push(Computed {
            name: spec.id,
            origin: spec.origin.clone(),
            base: Amount::read(spec, "base")?,
            min: spec.integer("min")?,
            max: spec.integer("max")?,
            channel: Channel::default(),
        });
        spec.finish().and(spec.no_items())
    }
}
