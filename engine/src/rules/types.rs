//! The types of fields, written as LuaLS writes them: `integer`, `enemy?`, `cell[]`, `'a'|'b'`.
//! `id:item` is the id of a definition of that kind.

use std::fmt;

use mlua::Value;

use super::Book;
use crate::fault::{Complaint, suggest};
use crate::lua::convert::describe;
use crate::lua::{Raw, Shape};
use crate::model::Name;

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
    pub fn parse(text: &str, kinds: &[Name]) -> Result<Type, Complaint> {
        if text.matches(['?', '[']).count() > 8 {
            return Err("this type is nested too deeply".into());
        }
        let text = text.trim();
        let kind = |name: &str| {
            kinds.iter().find(|kind| *kind == name).cloned().ok_or_else(|| {
                let known = PLAIN.iter().map(|(name, _)| *name).chain(kinds.iter().map(|kind| kind.as_str()));
                Complaint::lacks(name, format!("`{name}` is not a type{}", suggest(name, known)))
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
    #[inline(always)]
    pub fn admits(&self, value: Raw, names: &impl Fn(&Type, Raw) -> bool) -> mlua::Result<bool> {
        let given = match self {
            Type::Optional(_) if value.is_nil() => return Ok(true),
            Type::Optional(inner) => inner,
            _ => self,
        };
        match given {
            Type::Integer => Ok(value.integer().is_some()),
            Type::Entity(_) | Type::Id(_) => Ok(names(given, value)),
            _ => given.admits_given(value, names),
        }
    }

    fn admits_given(&self, value: Raw, names: &impl Fn(&Type, Raw) -> bool) -> mlua::Result<bool> {
        Ok(match self {
            Type::Any => true,
            Type::Integer => value.integer().is_some(),
            Type::Number => value.shape() == Shape::Number,
            Type::Text => value.shape() == Shape::Text,
            Type::Boolean => value.shape() == Shape::Bool,
            Type::Table => value.shape() == Shape::Table,
            Type::Function => value.shape() == Shape::Function,
            Type::Literal(word) => value.bytes(|text| text == word.as_bytes()).unwrap_or(false),
            Type::Entity(_) | Type::Id(_) => names(self, value),
            Type::Optional(_) => self.admits(value, names)?,
            Type::List(inner) => value.shape() == Shape::Table && value.is_list_of(|item| inner.admits(item, names))?,
            Type::Union(members) => {
                for member in members {
                    if member.admits(value, names)? {
                        return Ok(true);
                    }
                }
                false
            }
        })
    }

    /// Why a value does not have this type, if it does not, naming the item of a list that is at fault.
    /// `entity` names an entity.
    #[inline(always)]
    pub fn mismatch(
        &self,
        book: &Book,
        value: Raw,
        names: &impl Fn(&Type, Raw) -> bool,
        entity: &dyn Fn(Raw) -> Option<String>,
    ) -> mlua::Result<Option<Complaint>> {
        if self.admits(value, names)? { Ok(None) } else { self.complaint(book, value, names, entity).map(Some) }
    }

    #[cold]
    fn complaint(
        &self,
        book: &Book,
        value: Raw,
        names: &impl Fn(&Type, Raw) -> bool,
        entity: &dyn Fn(Raw) -> Option<String>,
    ) -> mlua::Result<Complaint> {
        let blame = |culprit: Raw| {
            let shown = entity(culprit).map_or_else(|| culprit.value().map(|value| describe(&value)), Ok)?;
            let typed = culprit.bytes(|text| String::from_utf8_lossy(text).into_owned());
            let hint = typed.as_ref().map_or_else(String::new, |typed| self.hint(book, typed));
            let text = format!("must be {self}, not {shown}{hint}");
            Ok(match typed {
                Some(typed) => Complaint::lacks(&typed, text),
                None => text.into(),
            })
        };
        if value.shape() == Shape::Table && value.is_list_of(|_| Ok(true))? {
            let fits = value.list(|item| self.element().admits(item, names))?;
            if let Some(at) = fits.iter().position(|fits| !fits) {
                return value.thawed(|list| list.item(at as i64 + 1, blame));
            }
        }
        blame(value)
    }

    fn hint(&self, book: &Book, typed: &str) -> String {
        match self.element() {
            Type::Id(kind) => suggest(typed, book.ids_of(kind)),
            Type::Integer | Type::Number if typed.parse::<i64>().is_ok() => "; leave out the quotes".into(),
            Type::Boolean if typed.parse::<bool>().is_ok() => "; leave out the quotes".into(),
            _ => suggest(typed, self.literals()),
        }
    }

    /// The words that a value of this type can be, if it lists them.
    pub fn literals(&self) -> Vec<&str> {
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
