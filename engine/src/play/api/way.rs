//! Reading the settings of a search.

use mlua::LuaString;

use super::places::{cells_of, charge_for_pairs};
use super::unknown_setting;
use crate::lua::{Args, Callee, Raw, Shape, fail};
use crate::model::Part;
use crate::model::board::{DEAREST_STEP, RANKS};
use crate::play::world::{Links, Toll};
use crate::play::{Vm, Way};

const WAY_KEYS: [&str; 7] = ["mover", "avoid", "doors", "links", "limit", "cost", "shun"];

/// The terms of a search, from a table of settings that may be left out.
#[inline]
pub(super) fn way(vm: &Vm, args: Args, place: i32) -> mlua::Result<Way> {
    let mut way = Way::default();
    if !args.at(place).is_nil() {
        args.table(place)?.thawed(|settings| settings.for_each(|key, value| read_setting(vm, &mut way, key, value)))?;
        way.avoid_cells.sort_unstable();
        way.avoid_edges.sort_unstable();
    }
    Ok(way)
}

fn read_setting(vm: &Vm, way: &mut Way, key: Raw, value: Raw) -> mlua::Result<()> {
    match key.bytes(|key| WAY_KEYS.into_iter().find(|known| known.as_bytes() == key)).flatten() {
        Some("mover") => way.mover = Some(value.entity().map_or_else(|| value.get(), Ok)?),
        Some("doors") => way.closed_doors = value.is_true(),
        Some("links") if value.shape() == Shape::Bool => {
            way.links = if value.is_true() { Links::Too } else { Links::No }
        }
        Some("links") if value.bytes(|word| word == b"only") == Some(true) => way.links = Links::Only,
        Some("links") => return Err(fail("`links` must be true, false or \"only\"")),
        Some("limit") => {
            way.limit = Some(value.integer().and_then(|n| n.try_into().ok()).map_or_else(|| value.get(), Ok)?);
        }
        Some("cost") => way.cost = Some(toll(vm, value)?),
        Some("shun") => way.shunned = shunned(vm, value)?,
        Some(_) => {
            let avoided = value.entities()?;
            charge_for_pairs(vm, 1, &avoided)?;
            for id in avoided {
                match vm.state()[id].part {
                    Part::Edge(edge) => way.avoid_edges.push(edge),
                    _ => way.avoid_cells.extend(cells_of(vm, id)),
                }
            }
        }
        None => return Err(unknown_setting(&key.get::<LuaString>()?.to_string_lossy(), &WAY_KEYS)),
    }
    Ok(())
}

fn toll(vm: &Vm, value: Raw) -> mlua::Result<Toll> {
    if value.shape() == Shape::Function {
        return Ok(Toll::Computed(Callee::new(&vm.host.lua, value.get()?)?));
    }
    let fixed = value.integer().and_then(|cost| u32::try_from(cost).ok()).filter(|&cost| cost <= DEAREST_STEP);
    fixed
        .map(Toll::Fixed)
        .ok_or_else(|| fail(format!("`cost` must be a function, or a whole number from 0 to {DEAREST_STEP}")))
}

/// A list of things to shun, or a list of such lists.
fn shunned(vm: &Vm, value: Raw) -> mlua::Result<Vec<Vec<u32>>> {
    let has_ranks = value.shape() == Shape::Table
        && value.thawed(|list| list.item(1, |first| Ok(first.shape() == Shape::Table)))?;
    let ranks = if has_ranks { value.list(|rank| rank.entities())? } else { vec![value.entities()?] };
    if ranks.len() > RANKS {
        return Err(fail(format!("`shun` takes at most {RANKS} lists")));
    }
    let cells = |things: Vec<_>| {
        charge_for_pairs(vm, 1, &things)?;
        let mut cells: Vec<_> = things.into_iter().flat_map(|id| cells_of(vm, id)).collect();
        cells.sort_unstable();
        Ok(cells)
    };
    ranks.into_iter().map(cells).collect()
}
