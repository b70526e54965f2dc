//! The rows of spreadsheets, as declarations.

pub(crate) mod typed;

use std::cell::RefCell;
use std::collections::BTreeMap;

use mlua::{Lua, Value};
use rustc_hash::FxHashMap;
use typed::Typing;

use super::build::Builder;
use super::load::lua_fault;
use super::spec::slug;
use super::{Kind, Spec, Type};
use crate::fault::{Complaint, Fault, Origin, suggest_or_list};
use crate::lua::convert::{entries, to_lua};
use crate::model::{Data, Name};
use crate::packs::{Bundle, Grid, Jotting, Pack, Spreadsheet};

const DEEPEST_HEADING: usize = 8;

/// A row, which defines its id or else corrects what has that id already.
pub(super) struct Row {
    spec: Spec,
    /// Each field, with the keys that lead into it under a heading such as `attack.damage`.
    values: Vec<(Column, Data)>,
    /// As a script's file has them.
    pub group: usize,
    pub reach: Vec<Name>,
}

#[derive(Clone, PartialEq)]
struct Column {
    field: Name,
    keys: Vec<Data>,
    ty: Type,
}

/// What is typed in the column `id`, as an id.
fn id_in(cell: &Jotting) -> String {
    cell.text.split('_').map(slug).collect::<Vec<_>>().join("_")
}

/// The id in each row of each sheet that can be read, with its pack and its place.
pub(super) fn ids(bundle: &Bundle) -> Vec<(String, &Pack, Origin)> {
    let mut ids = Vec::new();
    for pack in bundle.packs() {
        for grid in pack.spreadsheets.iter().filter_map(|sheet| sheet.grid().ok()) {
            let cells = grid.rows.iter().filter_map(|row| row.get(grid.id_column));
            ids.extend(cells.map(|cell| (id_in(cell), pack, cell.origin.clone())));
        }
    }
    ids
}

/// A copy of a table with one value, some keys deep, set.
fn with_part(lua: &Lua, whole: Option<&Value>, keys: &[Data], part: &Data) -> mlua::Result<Value> {
    let Some((key, deeper)) = keys.split_first() else { return to_lua(lua, part) };
    let copy = lua.create_table_from(whole.and_then(Value::as_table).map(entries).transpose()?.unwrap_or_default())?;
    copy.raw_set(key, with_part(lua, Some(&copy.raw_get(key)?), deeper, part)?)?;
    Ok(Value::Table(copy))
}

impl Row {
    pub fn id(&self) -> &Name {
        &self.spec.id
    }

    /// `corrected` is the declaration that it changes, whose tables keep the keys that the row leaves out.
    pub fn into_spec(self, lua: &Lua, corrected: Option<&Spec>) -> Result<Spec, Fault> {
        let mut spec = self.spec;
        for (Column { field, keys, .. }, data) in &self.values {
            let layers = spec.fields.get(field.as_str()).or_else(|| corrected?.fields.get(field.as_str()));
            let value = with_part(lua, layers.and_then(|layers| Some(&layers.last()?.0)), keys, data);
            spec.fields.insert(field.to_string(), vec![(value.map_err(lua_fault)?, spec.origin.clone())]);
        }
        Ok(spec)
    }
}

/// One sheet that is being read.
struct Reader<'a> {
    builder: &'a Builder<'a>,
    pack: &'a Pack,
    kind: (Name, &'a Kind),
    typing: Typing<'a>,
}

impl Reader<'_> {
    /// What the pack's word is read as, where an older pack has it too.
    fn aliased(&self, word: &str) -> String {
        self.builder.aliases.of(word, self.pack.name(), self.builder.bundle).unwrap_or_else(|| word.into())
    }

    fn with_aliases(&self, data: Data) -> Data {
        match data {
            Data::Text(id) => Data::text(&self.aliased(&id)),
            Data::List(items) => Data::List(items.iter().cloned().map(|item| self.with_aliases(item)).collect()),
            other => other,
        }
    }

    fn column(&self, heading: &Jotting) -> Result<Column, Fault> {
        let (name, kind) = &self.kind;
        let mut words = heading.text.trim_end_matches('.').split('.').map(|word| slug(word).replace('-', "_"));
        let first = self.aliased(&words.next().unwrap_or_default());
        if first == "like" {
            return Ok(Column { field: Name::new("like"), keys: Vec::new(), ty: Type::Id(name.clone()) });
        }
        let bare = |word: &str| slug(word).replace('-', "");
        let alike =
            || kind.slots.iter().filter(|(field, _)| bare(field) == bare(&first)).min_by_key(|(field, _)| *field);
        let (field, slot) = kind.slots.get_key_value(&Name::new(&first)).or_else(alike).ok_or_else(|| {
            let plain = kind.slots.iter().filter(|(_, slot)| *slot.ty.element() != Type::Function);
            let hint = suggest_or_list(&first, plain.map(|(field, _)| field.as_str()), "its fields are");
            heading
                .fault(format!("the kind `{name}` has no field `{first}`; a column of remarks starts with `#`{hint}"))
        })?;
        let keys: Vec<Data> = words.map(|word| word.parse().map_or_else(|_| Data::text(&word), Data::Int)).collect();
        if !keys.is_empty() && (!matches!(slot.ty.element(), Type::Table | Type::Any) || keys.len() > DEEPEST_HEADING) {
            return Err(heading.fault(format!("`{field}` is {}, and has no part `{}`", slot.ty, heading.text)));
        }
        let ty = if keys.is_empty() { Type::clone(&slot.ty) } else { Type::Any };
        Ok(Column { field: field.clone(), keys, ty })
    }

    /// There is none for `id`, a remark or a heading that is at fault.
    fn columns(&self, grid: &Grid) -> Vec<Option<Column>> {
        let mut columns = Vec::new();
        for (at, heading) in grid.headings.iter().enumerate() {
            let is_field = at != grid.id_column && !heading.text.is_empty() && !heading.is_remark();
            let column = if is_field { self.builder.keep(self.column(heading)) } else { None };
            if column.is_some() && columns.contains(&column) {
                self.builder.note(heading.fault(format!("an earlier column is `{}` too", heading.text)));
            }
            columns.push(column);
        }
        columns
    }

    fn values(&self, grid: &Grid, columns: &[Option<Column>], cells: &[Jotting]) -> Vec<(Column, Data)> {
        let mut values = Vec::new();
        for (at, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty()) {
            let heading = grid.headings.get(at).map_or("", |heading| &heading.text);
            if heading.is_empty() {
                self.builder.note(
                    cell.fault("this column has no heading; give it one, or put text that has a separator in quotes"),
                );
            }
            let Some(Some(column)) = columns.get(at) else { continue };
            match self.typing.read(&column.ty, &cell.text) {
                Ok(data) if matches!(column.ty.element(), Type::Id(_)) => {
                    values.push((column.clone(), self.with_aliases(data)))
                }
                Ok(data) => values.push((column.clone(), data)),
                Err(why) => self.builder.note(cell.fault(format!("`{heading}` {why}"))),
            }
        }
        // A whole table goes before its parts.
        values.sort_by_key(|(column, _)| column.keys.len());
        values
    }

    /// `taken` has the ids of the pack's earlier rows.
    fn spec(&self, id_cell: &Jotting, taken: &mut FxHashMap<String, Jotting>) -> Result<Spec, Fault> {
        let id = id_in(id_cell);
        if !id.starts_with(char::is_alphabetic) {
            return Err(id_cell.fault("this row needs an id that starts with a letter, or a `#` there to be left out"));
        }
        if let Some(first) = taken.insert(id.clone(), id_cell.clone()) {
            return Err(id_cell.fault(format!(
                "row {} of {} has the id `{id}` too",
                first.row,
                first.origin.source.path()
            )));
        }
        Ok(Spec {
            what: self.kind.0.to_string(),
            is_content: true,
            interface: self.pack.interface.version,
            id: Name::new(&self.aliased(&id)),
            origin: id_cell.origin.clone(),
            pack: Name::new(self.pack.name()),
            scope: None,
            add_on: self.builder.bundle.add_ons().any(|pack| pack.name() == self.pack.name()),
            fields: BTreeMap::new(),
            items: Vec::new(),
            history: Vec::new(),
            asked: RefCell::default(),
        })
    }
}

impl Builder<'_> {
    fn reader<'r>(&'r self, pack: &'r Pack, sheet: &Spreadsheet, typing: Typing<'r>) -> Result<Reader<'r>, Fault> {
        let name = Name::new(&self.aliases.of(&sheet.kind, pack.name(), self.bundle).unwrap_or(sheet.kind.clone()));
        let unknown = || sheet.named_at.fault(Complaint::unknown("kind", &name, &self.kind_names));
        let kind = self.book.kinds.get(&name).ok_or_else(unknown)?;
        Ok(Reader { builder: self, pack, kind: (name, kind), typing })
    }

    /// The rows of every pack's sheets. The kinds must have been read.
    pub(super) fn spreadsheet_rows(&self) -> Vec<Row> {
        let declared = self.specs.iter().filter(|spec| spec.is_content || spec.what == "die");
        let of_rows = ids(self.bundle).into_iter().map(|(id, ..)| id);
        let ids: Vec<String> = declared.map(|spec| spec.id.to_string()).chain(of_rows).collect();
        let mut rows = Vec::new();
        for (pack, group) in self.bundle.packs().zip(1..) {
            let reach: Vec<Name> = self.bundle.reach_of(pack.name()).into_iter().map(Name::new).collect();
            let mut taken = FxHashMap::default();
            for sheet in &pack.spreadsheets {
                let Some(grid) = self.keep(sheet.grid()) else { continue };
                let typing = Typing { ids: &ids, has_decimal_commas: grid.has_decimal_commas };
                let Some(reader) = self.keep(self.reader(pack, sheet, typing)) else { continue };
                let columns = reader.columns(&grid);
                for cells in &grid.rows {
                    let no_id = || Jotting { text: String::new(), column: grid.id_column, ..cells[0].clone() };
                    let id_cell = cells.get(grid.id_column).cloned().unwrap_or_else(no_id);
                    if let Some(spec) = self.keep(reader.spec(&id_cell, &mut taken)) {
                        rows.push(Row {
                            spec,
                            values: reader.values(&grid, &columns, cells),
                            group,
                            reach: reach.clone(),
                        });
                    }
                }
            }
        }
        rows
    }
}
