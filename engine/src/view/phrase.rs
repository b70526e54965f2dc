//! The cells that panels and cards are made of.

use mlua::Value;
use schemars::JsonSchema;
use serde::Serialize;

use crate::fault::{Complaint, Origin};
use crate::lua::convert::{List, brief, to_shown};
use crate::lua::fail;
use crate::model::{Data, EntityId};
use crate::play::{Vm, World};

const KEYS: [&str; 7] = ["value", "max", "note", "icon", "ink", "marked", "joins"];
/// A longer gauge is only a fraction in words.
const LONGEST_GAUGE: i64 = 12;

/// One cell of a panel or a card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Phrase {
    /// All of it, as a line of text would give it.
    pub text: String,
    /// The ids of the entities that it names.
    pub refers: Vec<String>,
    /// Its name alone, where `text` has more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// A count, or how full a gauge is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<i64>,
    /// The length of a gauge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<i64>,
    /// A few words on its state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Its own `icon`, or that of the entity that it names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub icon: Option<String>,
    /// Likewise its `ink`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ink: Option<String>,
    /// The definition of the entity that it names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub definition: Option<String>,
    /// It is the present one of several.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub marked: bool,
    /// The labels of other cells that it leads to, as on a map.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub joins: Vec<String>,
    /// The items of a list.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Phrase>,
}

impl Phrase {
    pub(super) fn plain(text: &str) -> Phrase {
        Phrase { text: brief(text), ..Phrase::default() }
    }

    pub(super) fn of_entity(world: World, id: EntityId) -> Phrase {
        let (state, names) = (world.state, &world.book.names);
        let named = Phrase { refers: vec![state.id_of(id)], ..Phrase::plain(&world.label(id)) };
        if state.hides(id) {
            return named;
        }
        let word = |field| world.get(id, field).as_text().map(brief);
        Phrase { icon: word(&names.icon), ink: word(&names.ink), definition: Some(state[id].def.to_string()), ..named }
    }

    pub(super) fn of(world: World, cell: &Data) -> Result<Phrase, Complaint> {
        match cell {
            Data::Entity(id) => Ok(Phrase::of_entity(world, *id)),
            Data::Map(pairs) => Phrase::of_table(world, pairs),
            Data::List(items) if !items.is_empty() => {
                let parts = items.iter().map(|item| Phrase::of(world, item)).collect::<Result<Vec<_>, _>>()?;
                let texts: Vec<&str> = parts.iter().map(|part| part.text.as_str()).collect();
                let (text, refers) = (texts.join(", "), parts.iter().flat_map(|part| part.refers.clone()).collect());
                Ok(Phrase { refers, parts, ..Phrase::plain(&text) })
            }
            other => Ok(Phrase::plain(&world.prose(other))),
        }
    }

    /// From `{ "Health", value = 3, max = 5 }`.
    fn of_table(world: World, pairs: &[(Data, Data)]) -> Result<Phrase, Complaint> {
        let first = pairs.iter().find(|(key, _)| *key == Data::Int(1));
        let mut phrase = first.map(|(_, label)| Phrase::of(world, label)).transpose()?.unwrap_or_default();
        for (key, data) in pairs.iter().filter(|(key, data)| *key != Data::Int(1) && data.is_true()) {
            let key = world.prose(key);
            let whole = || data.as_int().ok_or_else(|| format!("the `{key}` of a cell must be a whole number"));
            let words = |data: &Data| brief(&world.prose(data));
            match (key.as_str(), data) {
                ("value", _) => phrase.value = Some(whole()?),
                ("max", _) => phrase.max = Some(whole()?),
                ("note", _) => phrase.note = Some(words(data)).filter(|note| !note.is_empty()),
                // It goes by an alias if an older pack has the name.
                (icon, _) if icon == "icon" || icon == world.book.names.icon.as_str() => {
                    phrase.icon = Some(words(data))
                }
                ("ink", _) => phrase.ink = Some(words(data)),
                ("marked", _) => phrase.marked = true,
                ("joins", Data::List(others)) => phrase.joins = others.iter().map(words).collect(),
                ("joins", _) => phrase.joins = vec![words(data)],
                _ => return Err(Complaint::unknown("key of a cell", &key, KEYS)),
            }
        }
        phrase.label = Some(std::mem::take(&mut phrase.text));
        phrase.text = phrase.in_words();
        Ok(phrase)
    }

    fn in_words(&self) -> String {
        let amount = match (self.value, self.max) {
            (Some(value), Some(max @ 1..=LONGEST_GAUGE)) => {
                let full = value.clamp(0, max) as usize;
                Some(format!("{}{} {value}/{max}", "#".repeat(full), "-".repeat(max as usize - full)))
            }
            (Some(value), Some(max)) => Some(format!("{value}/{max}")),
            (value, _) => value.map(|value| value.to_string()),
        };
        let note = self.note.as_ref().map(|note| format!("({note})"));
        let joins = (!self.joins.is_empty()).then(|| format!("to {}", self.joins.join(" and ")));
        let words = [self.marked.then(|| ">".into()), self.label.clone(), amount, note, joins];
        words.into_iter().flatten().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

/// Calls a script for its rows. `origin` is where it is declared.
pub(super) fn rows(
    vm: &Vm,
    (script, origin): (&mlua::Function, &Origin),
    about: Option<EntityId>,
) -> mlua::Result<Vec<Vec<Phrase>>> {
    let rows = script.call::<Option<List<Value>>>(about)?.map_or_else(Vec::new, |rows| rows.0);
    let row = |world: World, row: &Value| match to_shown(row) {
        Data::List(cells) => cells.iter().filter(|cell| cell.is_true()).map(|cell| Phrase::of(world, cell)).collect(),
        Data::Nil | Data::Bool(false) => Ok(Vec::new()),
        alone => Phrase::of(world, &alone).map(|phrase| vec![phrase]),
    };
    let rows: Result<Vec<Vec<Phrase>>, _> = vm.read(|world| rows.iter().map(|own| row(world, own)).collect());
    let rows = rows.map_err(|why| fail(format!("{origin}: {why}")))?;
    Ok(rows.into_iter().filter(|row| !row.is_empty()).collect())
}
