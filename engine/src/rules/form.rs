//! The `form` of a field that holds a table: what goes in it, for the workshop and for editors of TOML.

use super::Type;
use crate::fault::Complaint;
use crate::model::{Data, Name};

const SHAPES: &str = "a `form` is a type, { fields = { { NAME, FORM, DOC }, ... } }, { each = FORM }, \
    { each = FORM, or_one = true } or { each = FORM, rows = { LABEL, ... } }";

#[derive(Clone)]
pub(crate) enum Form {
    Value(Type),
    /// Each with its name and what it is for. Any may be left out.
    Fields(Vec<(String, Form, String)>),
    List(Box<Form>),
    /// A list, or its only item alone.
    OneOrMore(Box<Form>),
    /// A list with one item for each label.
    Rows(Vec<String>, Box<Form>),
}

fn label(data: &Data) -> Option<String> {
    data.as_text().map(str::to_string).or(data.as_int().map(|number| number.to_string()))
}

impl Form {
    pub(super) fn read(written: &Data, kinds: &[Name]) -> Result<Form, Complaint> {
        let pairs = match written {
            Data::Text(ty) => return Type::parse(ty, kinds).map(Form::Value),
            Data::Map(pairs) => pairs,
            _ => return Err(SHAPES.into()),
        };
        let each = |form| Form::read(form, kinds).map(Box::new);
        let keyed: Vec<(&str, &Data)> = pairs.iter().map(|(key, value)| (key.as_text().unwrap_or(""), value)).collect();
        Ok(match keyed[..] {
            [("fields", Data::List(fields))] => {
                Form::Fields(fields.iter().map(|field| Form::field(field, kinds)).collect::<Result<_, _>>()?)
            }
            [("each", form)] => Form::List(each(form)?),
            [("each", form), ("or_one", Data::Bool(true))] => Form::OneOrMore(each(form)?),
            [("each", form), ("rows", Data::List(labels))] => {
                Form::Rows(labels.iter().map(label).collect::<Option<_>>().ok_or(SHAPES)?, each(form)?)
            }
            _ => return Err(SHAPES.into()),
        })
    }

    fn field(written: &Data, kinds: &[Name]) -> Result<(String, Form, String), Complaint> {
        let Data::List(parts) = written else { return Err(SHAPES.into()) };
        match &parts[..] {
            [Data::Text(name), form] => Ok((name.to_string(), Form::read(form, kinds)?, String::new())),
            [Data::Text(name), form, Data::Text(doc)] => {
                Ok((name.to_string(), Form::read(form, kinds)?, doc.to_string()))
            }
            _ => Err(SHAPES.into()),
        }
    }
}
