//! The types of fields, written as LuaLS writes them: `integer`, `enemy?`, `cell[]`, `'a'|'b'`.
//! `id:item` is the id of a definition of that kind.

use std::fmt;

use mlua::Value;

use super::Book;
use crate::data::Data;
use crate::error::suggest;
use crate::name::Name;
use crate::script::convert::sequence;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Type {
    Any,
    Integer,
    Number,
    Text,
    Boolean,
    Table,
    Function,
    Literal(String),
    Entity(Name),
    Id(Name),
    List(Box<Type>),
    Union(Vec<Type>),
    Optional(Box<Type>),
}

const PLAIN: [(&str, Type); 7] = [
    ("any", Type::Any),
    ("integer", Type::Integer),
    ("number", Type::Number),
    ("string", Type::Text),
    ("boolean", Type::Boolean),
    ("table", Type::Table),
    ("function", Type::Function),
];

impl Type {
    pub fn parse(text: &str, kinds: &[Name]) -> Result<Type, String> {
        if text.matches(['?', '[']).count() > 8 {
            return Err("this type is nested too deeply".into());
        }
        let text = text.trim();
        let kind = |name: &str| {
            kinds.iter().copied().find(|kind| kind.as_str() == name).ok_or_else(|| {
                let known = PLAIN.iter().map(|(name, _)| *name).chain(kinds.iter().map(|kind| kind.as_str()));
                format!("`{name}` is not a type{}", suggest(name, known))
            })
        };
        Ok(if let Some(inner) = text.strip_suffix('?') {
            Type::Optional(Box::new(Type::parse(inner, kinds)?))
        } else if text.contains('|') {
            Type::Union(text.split('|').map(|part| Type::parse(part, kinds)).collect::<Result<_, _>>()?)
        } else if let Some(inner) = text.strip_suffix("[]") {
            Type::List(Box::new(Type::parse(inner, kinds)?))
        } else if let Some(word) = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
            Type::Literal(word.to_string())
        } else if let Some(name) = text.strip_prefix("id:") {
            Type::Id(if name == "die" { Name::new(name) } else { kind(name)? })
        } else if let Some((_, plain)) = PLAIN.iter().find(|(name, _)| *name == text) {
            plain.clone()
        } else {
            Type::Entity(kind(text)?)
        })
    }

    /// The type of a field that is declared by its default alone.
    pub fn of(value: &Value) -> Type {
        match value {
            Value::Integer(_) => Type::Integer,
            Value::Number(_) => Type::Number,
            Value::Boolean(_) => Type::Boolean,
            Value::String(_) => Type::Text,
            Value::Function(_) => Type::Function,
            Value::Table(_) => Type::Table,
            _ => Type::Any,
        }
    }

    pub fn is_optional(&self) -> bool {
        matches!(self, Type::Optional(_) | Type::Any)
    }

    /// The type without `?` and `[]`.
    pub fn element(&self) -> &Type {
        match self {
            Type::Optional(inner) | Type::List(inner) => inner.element(),
            other => other,
        }
    }

    /// Whether a value has this type. `names` decides for entities and ids.
    pub fn admits(&self, value: &Value, names: &impl Fn(&Type, &Value) -> bool) -> bool {
        match (self, value) {
            (Type::Any, _)
            | (Type::Optional(_), Value::Nil)
            | (Type::Integer | Type::Number, Value::Integer(_))
            | (Type::Number, Value::Number(_))
            | (Type::Text, Value::String(_))
            | (Type::Boolean, Value::Boolean(_))
            | (Type::Table, Value::Table(_))
            | (Type::Function, Value::Function(_)) => true,
            (Type::Literal(word), Value::String(text)) => *text == word.as_str(),
            (Type::Entity(_) | Type::Id(_), _) => names(self, value),
            (Type::Optional(inner), _) => inner.admits(value, names),
            (Type::Union(members), _) => members.iter().any(|member| member.admits(value, names)),
            (Type::List(inner), Value::Table(table)) => {
                sequence(table).is_ok_and(|items| items.iter().all(|item| inner.admits(item, names)))
            }
            _ => false,
        }
    }

    /// Whether a scalar has this type, where that takes no look at the game.
    pub fn plainly_admits(&self, data: &Data) -> bool {
        match (self, data) {
            (Type::Any, _) | (Type::Optional(_), Data::Nil) => true,
            (Type::Integer | Type::Number, Data::Int(_)) | (Type::Boolean, Data::Bool(_)) => true,
            (Type::Optional(inner), _) => inner.plainly_admits(data),
            _ => false,
        }
    }

    /// Why a value does not have this type, naming the item of a list that is at fault.
    pub fn complaint(
        &self,
        book: &Book,
        value: &Value,
        names: &impl Fn(&Type, &Value) -> bool,
        show: impl Fn(&Value) -> String,
    ) -> String {
        let items = value.as_table().and_then(|table| sequence(table).ok()).unwrap_or_default();
        let culprit = items.iter().find(|item| !self.element().admits(item, names)).unwrap_or(value);
        let hint = match (self.element(), culprit.as_string().map(|text| text.to_string_lossy())) {
            (Type::Id(kind), Some(typed)) => suggest(&typed, book.ids_of(*kind)),
            (Type::Integer | Type::Number, Some(typed)) if typed.parse::<i64>().is_ok() => {
                "; leave out the quotes".into()
            }
            (Type::Boolean, Some(typed)) if typed.parse::<bool>().is_ok() => "; leave out the quotes".into(),
            (_, Some(typed)) => suggest(&typed, self.literals()),
            _ => String::new(),
        };
        format!("must be {self}, not {}{hint}", show(culprit))
    }

    /// The words that a value of this type can be, if it lists them.
    fn literals(&self) -> Vec<&str> {
        match self.element() {
            Type::Literal(word) => vec![word],
            Type::Union(members) => members.iter().flat_map(Type::literals).collect(),
            _ => Vec::new(),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::Literal(word) => write!(f, "'{word}'"),
            Type::Entity(kind) => write!(f, "{kind}"),
            Type::Id(kind) => write!(f, "id:{kind}"),
            Type::List(inner) => write!(f, "{inner}[]"),
            Type::Optional(inner) => write!(f, "{inner}?"),
            Type::Union(members) => f.write_str(&members.iter().map(Type::to_string).collect::<Vec<_>>().join("|")),
            plain => f.write_str(PLAIN.iter().find(|(_, known)| known == plain).map_or("any", |(name, _)| name)),
        }
    }
}
