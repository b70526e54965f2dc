//! Declared events and computed values.

use mlua::{Function, Value};

use super::build::Builder;
use super::content::{declared_doc, declared_field, declared_secret};
use super::load::lua_fault;
use super::{Amount, Channel, Spec, Timing, Type};
use crate::fault::{Complaint, Fault, Origin};
use crate::lua::convert::to_shown;
use crate::lua::{Callee, Host, Pinned, Raw};
use crate::model::{Data, Name};

#[derive(Clone)]
pub(crate) struct EventField {
    pub name: Name,
    /// Its name as a Lua string.
    pub key: Pinned,
    pub ty: Type,
    pub default: Value,
    pub shown_default: Data,
    pinned_default: Pinned,
    default_checksum: u64,
    pub is_required: bool,
    pub doc: Option<String>,
}

impl EventField {
    /// Reads this field of an event's table, or its default.
    #[inline(always)]
    pub fn read<T>(&self, host: &Host, table: Raw, read: impl Fn(Raw) -> mlua::Result<T>) -> mlua::Result<T> {
        let value = table
            .field(&self.key, |given| Ok(if given.is_nil() { self.pinned_default.plain() } else { given.plain() }))?;
        host.look(value, read)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EventSort {
    Declared,
    /// `start of PHASE` or `end of PHASE`.
    Phase,
    /// `action:ID`.
    Action,
}

/// Something that happens, and that hooks can change, replace or follow.
pub(crate) struct Event {
    pub name: Name,
    pub sort: EventSort,
    pub origin: Origin,
    /// The first is always `cancelled`.
    pub fields: Vec<EventField>,
    pub required: usize,
    pub resolve: Option<Callee>,
    pub can: Option<Callee>,
    /// If it is a death, the field that holds the victim.
    pub death_of: Option<usize>,
    /// Supplies defaults, and catches mistyped fields.
    pub metatable: Pinned,
    /// Some definition has a hook on it.
    pub has_hooks: bool,
    channels: [Channel; 4],
}

impl Event {
    #[inline]
    pub fn channel(&self, timing: Timing) -> &Channel {
        &self.channels[timing as usize % 4]
    }

    pub(super) fn channel_mut(&mut self, timing: Timing) -> &mut Channel {
        self.has_hooks = true;
        &mut self.channels[timing as usize % 4]
    }

    #[inline]
    pub fn is_cancelled(&self, table: Raw) -> mlua::Result<bool> {
        table.field(&self.fields[0].key, |flag| Ok(flag.is_true()))
    }

    #[inline(always)]
    pub fn field(&self, key: Raw) -> Option<&EventField> {
        self.fields.iter().find(|field| key.is_string(&field.key))
    }

    /// A number that changes when a field of its table does. A field that is set to its default adds nothing.
    #[inline]
    pub fn checksum(&self, table: Raw) -> mlua::Result<u64> {
        table.checksum_of_fields(|key| self.field(key).map_or(0, |field| field.default_checksum))
    }

    /// Whether a hook on `name` hears this event.
    pub fn answers_to(&self, name: &str) -> bool {
        self.name == name || (name == "action" && self.sort == EventSort::Action)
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
    /// A pack has declared or changed it.
    pub is_from_a_pack: bool,
}

impl Builder<'_> {
    pub(super) fn event_field(&self, name: &str, ty: Type, default: Value) -> Result<EventField, Fault> {
        let key = Pinned::new(self.lua, name).map_err(lua_fault)?;
        Ok(EventField {
            name: Name::new(name),
            key,
            is_required: default.is_nil() && !ty.is_optional(),
            ty,
            shown_default: to_shown(&default),
            default_checksum: self.host.look_at(&default, |default| default.checksum()).map_err(lua_fault)?,
            pinned_default: Pinned::new(self.lua, &default).map_err(lua_fault)?,
            default,
            doc: None,
        })
    }

    pub(super) fn add_event(
        &mut self,
        name: &str,
        sort: EventSort,
        origin: &Origin,
        mut fields: Vec<EventField>,
    ) -> Result<usize, Fault> {
        fields.insert(0, self.event_field("cancelled", Type::Boolean, Value::Boolean(false))?);
        let metatable = || {
            let known = self.lua.create_table_from(fields.iter().map(|field| (field.name.as_str(), true)))?;
            let defaults =
                self.lua.create_table_from(fields.iter().map(|field| (field.name.as_str(), &field.default)))?;
            let made: Value = self.half.raw_get::<Function>("event_metatable")?.call((name, known, defaults))?;
            Pinned::new(self.lua, made)
        };
        self.book.events.push(Event {
            name: Name::new(name),
            sort,
            origin: origin.clone(),
            metatable: metatable().map_err(lua_fault)?,
            required: fields.iter().filter(|field| field.is_required).count(),
            fields,
            resolve: None,
            can: None,
            death_of: None,
            has_hooks: false,
            channels: Default::default(),
        });
        Ok(self.book.events.len() - 1)
    }

    pub(super) fn event(&mut self, spec: &Spec) -> Result<(), Fault> {
        let mut fields: Vec<EventField> = Vec::new();
        for (name, declared, origin) in spec.merged("fields")? {
            let fault =
                |why: Complaint| origin.of_key(&name).fault(why.after(format!("{}: field `{name}`: ", spec.title())));
            let read = self.keep(declared_field(&declared, &self.kind_names).map_err(fault));
            if !matches!(declared_secret(&name, &declared), Ok(None)) {
                self.note(fault("only a kind's fields can be secret; raise the event inside a `secret` action".into()));
            }
            let (ty, default) = read.unwrap_or((Type::Any, Value::Nil));
            fields.retain(|field| field.name != name);
            fields.push(EventField { doc: declared_doc(&declared), ..self.event_field(&name, ty, default)? });
        }
        let ix = self.add_event(&spec.id, EventSort::Declared, &spec.origin, fields)?;
        let event = &mut self.book.events[ix];
        (event.resolve, event.can) = (spec.callee(self.lua, "resolve")?, spec.callee(self.lua, "can")?);
        if let Some(victim) = spec.text("death_of")? {
            let holds_one =
                |field: &EventField| field.is_required && matches!(field.ty, Type::Entity(_) | Type::Union(_));
            let known = event.fields.iter().filter(|field| holds_one(field)).map(|field| &field.name);
            let unknown = spec.fault_at("death_of", Complaint::unknown("field that holds an entity", &victim, known));
            event.death_of =
                Some(event.fields.iter().position(|own| *own.name == *victim && holds_one(own)).ok_or(unknown)?);
        }
        spec.finish().and(spec.no_items())
    }

    pub(super) fn value(&mut self, spec: &Spec) -> Result<(), Fault> {
        self.book.values.push(Computed {
            name: spec.id.clone(),
            origin: spec.origin.clone(),
            base: Amount::read(self.lua, spec, "base")?,
            min: spec.integer("min")?,
            max: spec.integer("max")?,
            is_from_a_pack: !spec.is_as_the_kernel_has_it(),
            channel: Channel::default(),
        });
        spec.finish().and(spec.no_items())
    }
}
