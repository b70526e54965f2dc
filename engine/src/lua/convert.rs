//! Values crossing between Lua and the state.
//!
//! An entity is a light userdata that holds its id, so handles cost nothing to make, compare by
//! value and can be table keys.

use std::ffi::c_void;

use mlua::{FromLua, IntoLua, LightUserData, Lua, Table, Value};

use crate::model::{Data, EntityId};

const LONGEST_SHOWN: usize = 400;
pub(super) const MAX_DEPTH: usize = 24;
/// The most items, and the most bytes of text, in one stored value.
pub(super) const MAX_SIZE: usize = 200_000;
/// The most items in one table that is handed to the kernel.
pub(super) const MAX_ITEMS: usize = 100_000;

pub(crate) fn handle(id: EntityId) -> Value {
    Value::LightUserData(LightUserData(std::ptr::without_provenance_mut::<c_void>(id.index() + 1)))
}

pub(crate) fn entity_of(value: &Value) -> Option<EntityId> {
    match value {
        Value::LightUserData(pointer) => Some(EntityId(pointer.0.addr().checked_sub(1)? as u32)),
        _ => None,
    }
}

impl IntoLua for EntityId {
    fn into_lua(self, _: &Lua) -> mlua::Result<Value> {
        Ok(handle(self))
    }
}

impl FromLua for EntityId {
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<EntityId> {
        entity_of(&value).ok_or_else(|| mlua::Error::runtime(format!("expected an entity, not {}", describe(&value))))
    }
}

impl IntoLua for &Data {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        to_lua(lua, self)
    }
}

impl FromLua for Data {
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<Data> {
        to_data(&value).map_err(mlua::Error::runtime)
    }
}

fn within_limit<T>(items: impl Iterator<Item = mlua::Result<T>>) -> mlua::Result<Vec<T>> {
    let items = items.take(MAX_ITEMS + 1).collect::<mlua::Result<Vec<T>>>()?;
    if items.len() > MAX_ITEMS { Err(too_many_items()) } else { Ok(items) }
}

/// An error's own words, without the "runtime error" that mlua puts before them.
fn without_preface(error: mlua::Error) -> String {
    if let mlua::Error::RuntimeError(message) = error { message } else { error.to_string() }
}

pub(super) fn too_many_items() -> mlua::Error {
    mlua::Error::runtime(format!("a table may have at most {MAX_ITEMS} items here"))
}

/// A Lua list, frozen or not.
pub(crate) struct List<T>(pub Vec<T>);

impl<T: FromLua> FromLua for List<T> {
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<List<T>> {
        match &value {
            Value::Table(table) => within_limit(thawed(table).sequence_values()).map(List),
            other => Err(mlua::Error::runtime(format!("expected a list, not {}", describe(other)))),
        }
    }
}

/// The table that holds a frozen table's contents, or else the table itself.
pub(crate) fn thawed(table: &Table) -> Table {
    let contents = || table.metatable()?.raw_get::<Option<Table>>(1).ok()?;
    table.has_metatable().then(contents).flatten().unwrap_or_else(|| table.clone())
}

/// A table's pairs, in no particular order.
pub(crate) fn entries(table: &Table) -> mlua::Result<Vec<(Value, Value)>> {
    within_limit(thawed(table).pairs())
}

/// A table's items, if it is a list and nothing more.
pub(crate) fn sequence(table: &Table) -> mlua::Result<Vec<Value>> {
    let table = thawed(table);
    let items = within_limit::<Value>(table.sequence_values())?;
    if table.pairs::<Value, Value>().count() != items.len() {
        return Err(mlua::Error::runtime("expected a list"));
    }
    Ok(items)
}

/// A value, for a message that says it is the wrong one.
pub(crate) fn describe(value: &Value) -> String {
    match value {
        Value::Nil => "nil".into(),
        Value::Boolean(flag) => flag.to_string(),
        Value::Integer(n) => n.to_string(),
        Value::Number(n) => format!("{n:?}"),
        Value::String(text) => format!("{:?}", text.to_string_lossy().chars().take(60).collect::<String>()),
        Value::LightUserData(_) => "an entity".into(),
        other => format!("a {}", other.type_name()),
    }
}

struct Copier {
    budget: usize,
    /// Writes what cannot be stored as text, for showing.
    lenient: bool,
}

impl Copier {
    fn copy(&mut self, value: &Value, depth: usize) -> Result<Data, String> {
        let size = value.as_string().map_or(1, |text| 1 + text.as_bytes().len());
        self.budget = self.budget.checked_sub(size).ok_or("this value is too large")?;
        super::budget::copy(size + size_of::<Data>())?;
        Ok(match value {
            Value::Nil => Data::Nil,
            Value::Boolean(flag) => Data::Bool(*flag),
            Value::Integer(n) => Data::Int(*n),
            Value::Number(n) if n.is_finite() => Data::Float(*n),
            Value::String(text) => match text.to_str() {
                Ok(text) => Data::text(&text),
                Err(_) if self.lenient => Data::text(&text.to_string_lossy()),
                Err(_) => return Err("a string that is not UTF-8 cannot be stored".into()),
            },
            Value::LightUserData(_) => entity_of(value).map_or(Data::Nil, Data::Entity),
            Value::Table(table) if depth < MAX_DEPTH => {
                let mut pairs = Vec::new();
                for (key, value) in entries(table).map_err(without_preface)? {
                    if key.is_table() {
                        return Err("a table cannot be the key of a stored table".into());
                    }
                    pairs.push((self.copy(&key, depth + 1)?, self.copy(&value, depth + 1)?));
                }
                Data::table(pairs)
            }
            other if self.lenient => Data::text(&describe(other)),
            Value::Table(_) => {
                return Err(format!("a table that holds itself, or is over {MAX_DEPTH} deep, cannot be stored"));
            }
            other => return Err(format!("{} cannot be stored", describe(other))),
        })
    }
}

pub(crate) fn to_data(value: &Value) -> Result<Data, String> {
    match value {
        Value::Integer(n) => Ok(Data::Int(*n)),
        _ => Copier { budget: MAX_SIZE, lenient: false }.copy(value, 0),
    }
}

/// Text that a script gives to be shown, cut to a length that fits a screen.
pub(crate) fn brief(text: &str) -> String {
    text.chars().take(LONGEST_SHOWN).collect()
}

/// A string, for [`brief`].
pub(crate) struct Brief(pub String);

impl FromLua for Brief {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Brief> {
        Ok(Brief(brief(&mlua::LuaString::from_lua(value, lua)?.to_string_lossy())))
    }
}

/// Like [`to_data`], for a value that is only to be shown.
pub(crate) fn to_shown(value: &Value) -> Data {
    Copier { budget: MAX_SIZE, lenient: true }.copy(value, 0).unwrap_or_else(|why| Data::text(&format!("({why})")))
}

pub(crate) fn to_lua(lua: &Lua, data: &Data) -> mlua::Result<Value> {
    Ok(match data {
        Data::Nil => Value::Nil,
        Data::Bool(flag) => Value::Boolean(*flag),
        Data::Int(n) => Value::Integer(*n),
        Data::Float(n) => Value::Number(*n),
        Data::Text(text) => Value::String(lua.create_string(&**text)?),
        Data::Entity(id) => handle(*id),
        Data::List(items) => Value::Table(lua.create_sequence_from(items.iter())?),
        Data::Map(pairs) => Value::Table(lua.create_table_from(pairs.iter().map(|(key, value)| (key, value)))?),
    })
}
