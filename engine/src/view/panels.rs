//! The small tables that stand beside the board.

use mlua::Value;
use schemars::JsonSchema;
use serde::Serialize;

use crate::lua::convert::{Brief, List, brief, to_shown};
use crate::model::Data;
use crate::play::Vm;

/// A table with a title.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PanelView {
    /// The id of its `panel`. That of the rule set's status is null.
    pub id: Option<String>,
    /// Its title.
    pub name: String,
    /// Rows may differ in length.
    pub rows: Vec<Vec<Phrase>>,
}

/// One cell of a panel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Phrase {
    /// As a sentence would give it.
    pub text: String,
    /// The ids of the entities that it names.
    pub refers: Vec<String>,
}

/// The rule set's status lines.
pub(crate) fn status(vm: &Vm) -> mlua::Result<Vec<String>> {
    let Some(status) = &vm.book.ruleset.status else { return Ok(Vec::new()) };
    Ok(status.call::<List<Brief>>(())?.0.into_iter().map(|line| line.0).collect())
}

pub(crate) fn all(vm: &Vm) -> mlua::Result<Vec<PanelView>> {
    let plain = |text: &str| Phrase { text: text.into(), refers: Vec::new() };
    let rows = status(vm)?.iter().map(|line| line.split('\t').map(plain).collect()).collect();
    let mut panels = vec![PanelView { id: None, name: "Status".into(), rows }];
    for panel in vm.book.panels.iter().filter(|panel| vm.read(|world| world.is_in_scope(&panel.scope))) {
        let rows = panel.rows.call::<Option<List<Value>>>(())?.map_or_else(Vec::new, |rows| rows.0);
        let rows = rows.iter().map(|row| match to_shown(row) {
            Data::List(cells) => cells.iter().map(|cell| phrase(vm, cell)).collect(),
            alone => vec![phrase(vm, &alone)],
        });
        panels.push(PanelView { id: Some(panel.id.to_string()), name: panel.name.clone(), rows: rows.collect() });
    }
    panels.retain(|panel| !panel.rows.is_empty());
    Ok(panels)
}

fn phrase(vm: &Vm, cell: &Data) -> Phrase {
    vm.read(|world| {
        let refers = cell.mentions().into_iter().map(|id| world.state.id_of(id)).collect();
        Phrase { text: brief(&world.prose(cell)), refers }
    })
}
