//! The small tables that stand beside the board.

use schemars::JsonSchema;
use serde::Serialize;

use super::phrase::{self, Phrase};
use crate::lua::convert::{Brief, List};
use crate::model::EntityId;
use crate::play::Vm;
use crate::rules::Panel;

/// A table with a title.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PanelView {
    /// The id of its `panel`. That of the rule set's status is null.
    pub id: Option<String>,
    /// Its title.
    pub name: String,
    /// Whose it is, if its `panel` has an `each`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<Phrase>,
    /// Rows may differ in length.
    pub rows: Vec<Vec<Phrase>>,
}

/// The rule set's status lines.
pub(crate) fn status(vm: &Vm) -> mlua::Result<Vec<String>> {
    let Some(status) = &vm.book.ruleset.status else { return Ok(Vec::new()) };
    Ok(status.call::<List<Brief>>(())?.0.into_iter().map(|line| line.0).collect())
}

fn drawn(vm: &Vm, panel: &Panel, about: Option<EntityId>) -> mlua::Result<PanelView> {
    let rows = phrase::rows(vm, (&panel.rows, &panel.origin), about)?;
    let about = about.map(|id| vm.read(|world| Phrase::of_entity(world, id)));
    let name = about.as_ref().map_or(&panel.name, |about| &about.text).clone();
    Ok(PanelView { id: Some(panel.id.to_string()), name, about, rows })
}

pub(crate) fn all(vm: &Vm) -> mlua::Result<Vec<PanelView>> {
    let mut panels = Vec::new();
    if !vm.book.panels.iter().any(|panel| panel.replaces_status) {
        let rows = status(vm)?.iter().map(|line| line.split('\t').map(Phrase::plain).collect()).collect();
        panels.push(PanelView { id: None, name: "Status".into(), about: None, rows });
    }
    panels.extend(declared(vm, false)?);
    panels.retain(|panel| !panel.rows.is_empty());
    Ok(panels)
}

pub(crate) fn for_set_up(vm: &Vm) -> mlua::Result<Vec<PanelView>> {
    declared(vm, true)
}

fn declared(vm: &Vm, are_for_set_up: bool) -> mlua::Result<Vec<PanelView>> {
    let is_wanted =
        |panel: &&Panel| panel.is_for_set_up == are_for_set_up && vm.read(|world| world.is_in_scope(&panel.scope));
    let mut panels = Vec::new();
    for panel in vm.book.panels.iter().filter(is_wanted) {
        let Some(each) = &panel.each else {
            panels.push(drawn(vm, panel, None)?);
            continue;
        };
        for id in each.call::<List<EntityId>>(())?.0.into_iter().filter(|&id| !vm.state().hides(id)) {
            panels.push(drawn(vm, panel, Some(id))?);
        }
    }
    panels.retain(|panel| !panel.rows.is_empty());
    Ok(panels)
}
