//! TOML as a tree that knows its lines, so that every complaint about it can name one.

use toml::de::{DeTable, DeValue};

use crate::data::Data;
use crate::error::{Fault, suggest, suggest_or_list};
use crate::source::{Origin, Source};

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub origin: Origin,
    pub item: Item,
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Plain(Data),
    List(Vec<Node>),
    /// In the order of the file.
    Table(Vec<(String, Node)>),
}

struct Reader<'a> {
    source: &'a Source,
    line_starts: Vec<usize>,
}

impl Reader<'_> {
    fn origin(&self, offset: usize) -> Origin {
        Origin { source: self.source.clone(), line: self.line_starts.partition_point(|&start| start <= offset) }
    }

    fn table(&self, table: &DeTable) -> Result<Item, Fault> {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let nodes = entries
            .into_iter()
            .map(|(key, value)| Ok((key.get_ref().to_string(), self.node(value.get_ref(), key.span().start)?)));
        Ok(Item::Table(nodes.collect::<Result<_, Fault>>()?))
    }

    fn node(&self, value: &DeValue, offset: usize) -> Result<Node, Fault> {
        let origin = self.origin(offset);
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
                let nodes = items.iter().map(|item| self.node(item.get_ref(), item.span().start));
                Item::List(nodes.collect::<Result<_, _>>()?)
            }
            DeValue::Table(table) => self.table(table)?,
        };
        Ok(Node { origin, item })
    }
}

impl Node {
    pub fn parse(source: &Source) -> Result<Node, Fault> {
        let breaks = source.text().match_indices('\n').map(|(at, _)| at + 1);
        let reader = Reader { source, line_starts: std::iter::once(0).chain(breaks).collect() };
        let table = DeTable::parse(source.text()).map_err(|error| {
            let line = reader.origin(error.span().map_or(0, |span| span.start)).line;
            source.syntax_fault(line, error.message())
        })?;
        Ok(Node { origin: reader.origin(0), item: reader.table(table.get_ref())? })
    }

    pub fn fault(&self, message: impl std::fmt::Display) -> Fault {
        self.origin.fault(message)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().ok()?.iter().find(|(name, _)| name == key).map(|(_, node)| node)
    }

    pub fn need(&self, key: &str) -> Result<&Node, Fault> {
        if let Some(node) = self.get(key) {
            return Ok(node);
        }
        match self.entries()?.iter().find(|(name, _)| !suggest(name, [key]).is_empty()) {
            Some((typed, node)) => Err(node.fault(format!("unknown key `{typed}`; did you mean `{key}`?"))),
            None => Err(self.fault(format!("`{key}` is missing"))),
        }
    }

    pub fn entries(&self) -> Result<&[(String, Node)], Fault> {
        match &self.item {
            Item::Table(entries) => Ok(entries),
            _ => Err(self.fault("expected a table here, such as `{ key = value }`")),
        }
    }

    /// The entries under `key`, or none if it is left out.
    pub fn entries_of(&self, key: &str) -> Result<&[(String, Node)], Fault> {
        self.get(key).map_or(Ok(&[]), Node::entries)
    }

    pub fn list(&self) -> Result<&[Node], Fault> {
        match &self.item {
            Item::List(items) => Ok(items),
            _ => Err(self.fault("expected a list here, in square brackets")),
        }
    }

    /// The items under `key`, or none if it is left out.
    pub fn list_of(&self, key: &str) -> Result<&[Node], Fault> {
        self.get(key).map_or(Ok(&[]), Node::list)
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

    pub fn data(&self) -> Data {
        match &self.item {
            Item::Plain(data) => data.clone(),
            Item::List(items) => Data::List(items.iter().map(Node::data).collect()),
            Item::Table(entries) => Data::table(entries.iter().map(|(k, v)| (Data::text(k), v.data())).collect()),
        }
    }
}
