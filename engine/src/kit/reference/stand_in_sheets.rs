//! Every invented value of a game's cards, as spreadsheets that an owner of the box can correct.

use std::collections::BTreeMap;

use crate::lua::convert::to_data;
use crate::model::{Data, Name};
use crate::play::Rules;
use crate::rules::spreadsheets::typed::{Typing, needs_apostrophe};
use crate::rules::{Def, Slot};

/// A value as TOML writes it on one line.
fn inline(data: &Data) -> Option<toml_edit::Value> {
    Some(match data {
        Data::Bool(flag) => (*flag).into(),
        Data::Int(number) => (*number).into(),
        Data::Float(number) => (*number).into(),
        Data::Text(text) => (&**text).into(),
        Data::List(items) => items.iter().map(inline).collect::<Option<toml_edit::Array>>()?.into(),
        Data::Map(pairs) => {
            let pairs = pairs.iter().map(|(key, value)| Some((key.as_text()?, inline(value)?)));
            pairs.collect::<Option<toml_edit::InlineTable>>()?.into()
        }
        Data::Nil | Data::Entity(_) => return None,
    })
}

/// A value as a person would type it.
fn typed(data: &Data) -> Option<String> {
    match data {
        Data::Bool(flag) => Some(flag.to_string().to_uppercase()),
        Data::Text(text) => Some(text.to_string()),
        Data::List(items) => Some(items.iter().map(typed).collect::<Option<Vec<_>>>()?.join(", ")),
        other => Some(inline(other)?.to_string()),
    }
}

/// The plainest text that reads back as a field's value, if any does.
fn jotted(slot: &Slot, typing: &Typing) -> Option<String> {
    let data = to_data(&slot.lua).ok()?;
    let is_number = data.as_number().is_some();
    let as_text = |text: String| if needs_apostrophe(&text) && !is_number { format!("'{text}") } else { text };
    let ways = [typed(&data), inline(&data).map(|value| value.to_string())].into_iter().flatten().map(as_text);
    ways.into_iter().find(|text| !text.is_empty() && typing.read(&slot.ty, text.trim()).as_ref() == Ok(&data))
}

fn csv_of(rows: &[(&Def, BTreeMap<&Name, String>)], stand_in: &Name) -> Result<Vec<u8>, csv::Error> {
    let mut fields: Vec<&Name> = rows.iter().flat_map(|(_, cells)| cells.keys().copied()).collect();
    fields.sort_by_key(|&field| (field.as_str() != "name", field == stand_in, field.as_str() == "text", field));
    fields.dedup();
    // Without the byte-order mark, Excel reads the file in another encoding.
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    let heading = |field: &&Name| if needs_apostrophe(field) { format!("'{field}") } else { field.to_string() };
    writer.write_record(["id".to_string()].into_iter().chain(fields.iter().map(heading)))?;
    for (def, cells) in rows {
        let cells = fields.iter().map(|field| cells.get(field).map_or("", String::as_str));
        writer.write_record([def.id.as_str()].into_iter().chain(cells))?;
    }
    writer.into_inner().map_err(|error| error.into_error().into())
}

impl Rules {
    /// For each kind that has stand-ins: CSV that sets each invented value to what it is now. Code is left out.
    #[doc(hidden)]
    pub fn stand_in_sheets(&self) -> Vec<(String, String)> {
        let book = self.book();
        let ids: Vec<String> =
            book.defs.iter().map(|def| &def.id).chain(book.dice.keys()).map(Name::to_string).collect();
        let (typing, mut kinds) = (Typing { ids: &ids, has_decimal_commas: false }, BTreeMap::<&Name, Vec<_>>::new());
        for def in book.specs.iter().filter(|spec| spec.is_content).filter_map(|spec| book.find_def(&spec.id)) {
            let Some(guessed) = book.guessed_fields(def) else { continue };
            let fields = guessed.into_iter().chain(def.slots.get_key_value(&book.names.stand_in));
            let cells = fields.filter_map(|(name, slot)| Some((name, jotted(slot, &typing)?)));
            kinds.entry(&def.kind).or_default().push((def, cells.collect()));
        }
        let sheet = |(kind, rows): (&Name, Vec<_>)| {
            Some((kind.to_string(), String::from_utf8(csv_of(&rows, &book.names.stand_in).ok()?).ok()?))
        };
        kinds.into_iter().filter_map(sheet).collect()
    }
}
