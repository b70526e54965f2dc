//! TOML as a tree that knows its lines, so that every complaint about it can name one.

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use crate::fault::{Complaint, Fault, Origin, Source, nearest, suggest_or_list};
use crate::model::Data;

#[derive(Clone, Debug)]
pub(crate) struct Toml {
    pub origin: Origin,
    pub item: Item,
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Plain(Data),
    List(Vec<Toml>),
    /// In the order of the file.
    Table(Vec<(String, Toml)>),
}

struct Reader<'a> {
    source: &'a Source,
    line_starts: Vec<usize>,
}

impl Reader<'_> {
    fn origin(&self, bytes: Range<usize>) -> Origin {
        let line = self.line_starts.partition_point(|&start| start <= bytes.start);
        let start = bytes.start - self.line_starts[line - 1];
        let within = (!bytes.is_empty()).then(|| start..start + bytes.len());
        Origin { source: self.source.clone(), line, within }
    }

    fn table(&self, table: &DeTable) -> Result<Item, Fault> {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let nodes = entries
            .into_iter()
            .map(|(key, value)| Ok((key.get_ref().to_string(), self.value(value.get_ref(), key.span())?)));
        Ok(Item::Table(nodes.collect::<Result<_, Fault>>()?))
    }

    fn value(&self, value: &DeValue, bytes: Range<usize>) -> Result<Toml, Fault> {
        let origin = self.origin(bytes);
        let item = match value {
            DeValue::String(text) => Item::Plain(Data::text(text)),
            DeValue::Boolean(flag) => Item::Plain(Data::Bool(*flag)),
            DeValue::Integer(n) => match i64::from_str_radix(n.as_str(), n.radix()) {
                Ok(n) => Item::Plain(Data::Int(n)),
                Err(_) => return Err(origin.fault("this number is too large")),
            },
            DeValue::Float(n) => match n.as_str().parse::<f64>() {
                Ok(n) if n.is_finite() => Item::Plain(Data::Float(n)),
                _ => return Err(origin.fault("this number is not finite")),
            },
            DeValue::Datetime(date) => Item::Plain(Data::text(&date.to_string())),
            DeValue::Array(items) => {
                let nodes = items.iter().map(|item| self.value(item.get_ref(), item.span()));
                Item::List(nodes.collect::<Result<_, _>>()?)
            }
            DeValue::Table(table) => self.table(table)?,
        };
        Ok(Toml { origin, item })
    }
}

impl Toml {
    pub fn parse(source: &Source) -> Result<Toml, Fault> {
        let breaks = source.text().match_indices('\n').map(|(at, _)| at + 1);
        let reader = Reader { source, line_starts: std::iter::once(0).chain(breaks).collect() };
        let table = DeTable::parse(source.text())
            .map_err(|error| reader.origin(error.span().unwrap_or_default()).syntax_fault(error.message()))?;
        Ok(Toml { origin: reader.origin(0..0), item: reader.table(table.get_ref())? })
    }

    pub fn fault(&self, complaint: impl Into<Complaint>) -> Fault {
        self.origin.fault(complaint)
    }

    pub fn get(&self, key: &str) -> Option<&Toml> {
        self.entries().ok()?.iter().find(|(name, _)| name == key).map(|(_, node)| node)
    }

    pub fn need(&self, key: &str) -> Result<&Toml, Fault> {
        self.need_as(key, "")
    }

    /// Like [`Toml::need`], with words that say how to add the key.
    pub fn need_as(&self, key: &str, cure: &str) -> Result<&Toml, Fault> {
        if let Some(node) = self.get(key) {
            return Ok(node);
        }
        match self.entries()?.iter().find(|(name, _)| nearest(name, [key]).is_some()) {
            Some((typed, node)) => Err(node.fault(format!("unknown key `{typed}`; did you mean `{key}`?"))),
            None => Err(self.fault(format!("`{key}` is missing{cure}"))),
        }
    }

    pub fn entries(&self) -> Result<&[(String, Toml)], Fault> {
        match &self.item {
            Item::Table(entries) => Ok(entries),
            _ => Err(self.fault("expected a table here, such as `{ key = value }`")),
        }
    }

    /// The entries under `key`, or none if it is left out.
    pub fn entries_of(&self, key: &str) -> Result<&[(String, Toml)], Fault> {
        self.get(key).map_or(Ok(&[]), Toml::entries)
    }

    pub fn list(&self) -> Result<&[Toml], Fault> {
        match &self.item {
            Item::List(items) => Ok(items),
            _ => Err(self.fault("expected a list here, in square brackets")),
        }
    }

    /// The items under `key`, or none if it is left out.
    pub fn list_of(&self, key: &str) -> Result<&[Toml], Fault> {
        self.get(key).map_or(Ok(&[]), Toml::list)
    }

    pub fn text(&self) -> Result<&str, Fault> {
        match &self.item {
            Item::Plain(Data::Text(text)) => Ok(text),
            _ => Err(self.fault("expected text here, in quotes")),
        }
    }

    pub fn only_keys(&self, known: &[&str]) -> Result<(), Fault> {
        match self.entries()?.iter().find(|(key, _)| !known.contains(&key.as_str())) {
            Some((key, node)) => {
                Err(node.fault(format!("unknown key `{key}`{}", suggest_or_list(key, known, "the keys here are"))))
            }
            None => Ok(()),
        }
    }

    /// Replaces the keys and the texts for which `rename` gives another.
    pub fn rename(&mut self, rename: &impl Fn(&str) -> Option<String>) {
        match &mut self.item {
            Item::Plain(data) => {
                if let Some(other) = data.as_text().and_then(rename) {
                    *data = Data::text(&other);
                }
            }
            Item::List(items) => items.iter_mut().for_each(|item| item.rename(rename)),
            Item::Table(entries) => {
                for (key, value) in entries {
                    if let Some(other) = rename(key) {
                        *key = other;
                    }
                    value.rename(rename);
                }
            }
        }
    }

    pub fn data(&self) -> Data {
        match &self.item {
            Item::Plain(data) => data.clone(),
            Item::List(items) => Data::List(items.iter().map(Toml::data).collect()),
            Item::Table(entries) => Data::table(entries.iter().map(|(k, v)| (Data::text(k), v.data())).collect()),
        }
    }
}
