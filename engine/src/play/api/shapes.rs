//! Facing, arcs, templates and forced steps.

use rustc_hash::FxHashSet;

use super::places::{cells_of, charge_for_pairs};
use super::routes::search;
use super::sight::heading;
use super::{Natives, verdict};
use crate::fault::suggest_or_list;
use crate::lua::convert::List;
use crate::lua::{Args, Returned, fail};
use crate::model::board::{CellIx, Heading, Offset, Place, Shape, Topology, Turning};
use crate::model::{Data, EntityId};
use crate::play::{Measure, Vm, Walker, Way, World};
use crate::rules::turns_of;

/// What laying one cell of a template costs, in Lua instructions.
const COST_PER_CELL: usize = 4;

pub(super) fn install(natives: &Natives) -> mlua::Result<()> {
    natives.add("facings", |vm, (from, to): (Option<EntityId>, Option<EntityId>)| {
        let topology = topology(vm);
        let sides = match from.zip(to) {
            Some((from, to)) => {
                vm.read(|world| topology.bearings(&world.places_of(from), &world.places_of(to)).to_vec())
            }
            None => (0..topology.sides().len()).collect(),
        };
        Ok(sides.into_iter().map(|side| topology.sides()[side].word()).collect::<Vec<_>>())
    })?;
    natives.add_raw("in_arc", in_arc)?;
    templates(natives)?;
    natives.add("steps_along", |vm, (who, word): (EntityId, String)| {
        let heading = heading(&word)?;
        if topology(vm).has_hexes() {
            topology(vm).side_named(&word).map_err(fail)?;
        }
        let steps = forced_steps(vm, who)?.into_iter().filter(|step| step.heading == Some(heading));
        Ok(steps.map(|step| step.to).collect::<Vec<_>>())
    })?;
    natives.add("steps_relative", |vm, (who, List(sources), is_away): (EntityId, List<EntityId>, bool)| {
        steps_relative(vm, who, &sources, is_away)
    })
}

fn topology(vm: &Vm) -> Topology {
    vm.state().board.layout.topology
}

fn in_arc(vm: &Vm, args: Args) -> mlua::Result<Returned> {
    let (who, target, arc, topology) = (args.entity(1)?, args.entity(2)?, args.get::<String>(3)?, topology(vm));
    // On hexes, `left` is both `front-left` and `back-left`.
    let is_meant = |name: &str| name == arc || name.split_once('-').is_some_and(|(_, hand)| hand == arc);
    if !topology.arcs().iter().any(|name| is_meant(name)) {
        return Err(fail(format!(
            "`{arc}` is no arc{}",
            suggest_or_list(&arc, topology.arcs(), "on this board they are")
        )));
    }
    let Some(facing) = vm.read(|world| world.get(who, &vm.book.names.facing).as_text().map(str::to_string)) else {
        return verdict(vm, false, |world| Some(format!("{} faces no way", world.label(who))));
    };
    let (front, count) = (topology.side_named(&facing).map_err(fail)?, topology.sides().len());
    let (own, theirs) = vm.read(|world| (world.places_of(who), world.places_of(target)));
    vm.spend(own.len() * theirs.len())?;
    let mut sides =
        theirs.iter().filter(|place| !own.contains(place)).flat_map(|&place| topology.bearings(&own, &[place]));
    let holds = sides.any(|side| is_meant(topology.arcs()[(side + count - front) % count]));
    verdict(vm, holds, |world| Some(format!("{} is not in the {arc} arc of {}", world.label(target), world.label(who))))
}

impl World<'_> {
    /// The cells on some places, in reading order. Those that are off the map or hidden are left out.
    fn cells_on(self, places: impl IntoIterator<Item = Place>) -> Vec<EntityId> {
        let layout = &self.state.board.layout;
        let mut cells: Vec<CellIx> =
            places.into_iter().filter_map(|place| layout.at(place)).filter(|&cell| !self.is_hidden(cell)).collect();
        cells.sort_by_key(|&cell| (layout.cell(cell).y, layout.cell(cell).x));
        cells.dedup();
        cells.into_iter().map(|cell| self.state.cell_entity(cell)).collect()
    }
}

/// A template that is laid wherever its origin lies wholly on a figure.
fn template_at(vm: &Vm, shape: &Shape, figure: EntityId, turning: Turning) -> mlua::Result<Vec<EntityId>> {
    let (topology, own) = (topology(vm), vm.read(|world| world.places_of(figure)));
    vm.spend(COST_PER_CELL * shape.size() * own.len().pow(2))?;
    let (origin, covered) = shape.as_template(topology, turning);
    let shifted = |first: Place, offsets: &[Offset]| -> Vec<Place> {
        offsets.iter().map(|&offset| topology.shifted(first, offset)).collect()
    };
    let firsts = own.iter().filter(|&&first| shifted(first, &origin).iter().all(|place| own.contains(place)));
    let mut places: Vec<Place> = firsts.flat_map(|&first| shifted(first, &covered)).collect();
    if !covered.contains(&(0, 0)) {
        places.retain(|place| !own.contains(place));
    }
    Ok(vm.read(|world| world.cells_on(places)))
}

fn distinct(all: Vec<Vec<EntityId>>) -> Vec<Vec<EntityId>> {
    let mut seen = FxHashSet::default();
    all.into_iter().filter(|cells| !cells.is_empty() && seen.insert(cells.clone())).collect()
}

fn templates(natives: &Natives) -> mlua::Result<()> {
    natives.add(
        "template_at",
        |vm, (shape, origin, facing, is_mirrored): (Data, EntityId, Option<String>, bool)| {
            let turns = match facing {
                Some(word) => topology(vm).side_named(&word).map_err(fail)?,
                None => vm.read(|world| turns_of(world.get(origin, &vm.book.names.facing), topology(vm))),
            };
            template_at(vm, &Shape::read(&shape).map_err(fail)?, origin, Turning { turns, is_mirrored })
        },
    )?;
    natives.add("templates_at", |vm, (shape, origin): (Data, EntityId)| {
        let shape = Shape::read(&shape).map_err(fail)?;
        let all = topology(vm).turnings().map(|turning| template_at(vm, &shape, origin, turning));
        Ok(distinct(all.collect::<mlua::Result<_>>()?))
    })?;
    natives.add("templates_over", |vm, (shape, target): (Data, EntityId)| {
        let (shape, topology) = (Shape::read(&shape).map_err(fail)?, topology(vm));
        let (places, mut all) = (vm.read(|world| world.places_of(target)), Vec::new());
        for turning in topology.turnings() {
            vm.spend(COST_PER_CELL * shape.size().pow(2) * places.len())?;
            let (_, covered) = shape.as_template(topology, turning);
            for (&place, &over) in places.iter().flat_map(|place| covered.iter().map(move |over| (place, over))) {
                let laid = covered.iter().map(|&(q, r)| topology.shifted(place, (q - over.0, r - over.1)));
                all.push(vm.read(|world| world.cells_on(laid)));
            }
        }
        Ok(distinct(all))
    })
}

/// A step that a figure could be made to take.
struct ForcedStep {
    to: EntityId,
    heading: Option<Heading>,
    covered: Vec<CellIx>,
}

fn forced_steps(vm: &Vm, who: EntityId) -> mlua::Result<Vec<ForcedStep>> {
    let Some(from) = vm.state().cell_of(who) else { return Ok(Vec::new()) };
    Walker::with(vm, &Way { mover: Some(who), ..Way::default() }, Measure::Range, |walker| {
        let step = |to: CellIx| {
            let state = vm.state();
            let (heading, covered) = (state.board.layout.heading(from, to), walker.cells_at(to).to_vec());
            ForcedStep { to: state.cell_entity(to), heading, covered }
        };
        walker.adjacent(&[from]).into_iter().map(step).collect()
    })
}

/// The steps that take a figure more steps away from the nearest of some things, or fewer. The straightest is first.
fn steps_relative(vm: &Vm, who: EntityId, sources: &[EntityId], is_away: bool) -> mlua::Result<Vec<EntityId>> {
    let own = cells_of(vm, who);
    charge_for_pairs(vm, 9 * own.len(), sources)?;
    let (layout, theirs): (_, Vec<CellIx>) =
        (vm.state().board.layout.clone(), sources.iter().flat_map(|&id| cells_of(vm, id)).collect());
    let gap = |cells: &[CellIx], to: CellIx| {
        cells.iter().map(|&cell| layout.topology.gap(layout.cell(cell).place(), layout.cell(to).place())).min()
    };
    let mut steps = forced_steps(vm, who)?;
    search(vm, &Way::default(), Measure::Range, |search, walker| {
        search.spread(walker, &theirs, &[]);
        // Where no way leads from the source, as the crow flies.
        let distance = |cells: &[CellIx]| match cells.iter().filter_map(|&cell| search.cost(cell)).min() {
            Some(cost) => Some(cost.amount() as i32),
            None => theirs.iter().filter_map(|&source| gap(cells, source)).min(),
        };
        let wanted = if is_away { std::cmp::Ordering::Greater } else { std::cmp::Ordering::Less };
        steps.retain(|step| distance(&step.covered).cmp(&distance(&own)) == wanted);
    })?;
    let least = theirs.iter().filter_map(|&source| gap(&own, source)).min();
    let places =
        |cells: &mut dyn Iterator<Item = &CellIx>| cells.flat_map(|&cell| layout.places(cell)).collect::<Vec<_>>();
    let (near, here) =
        (places(&mut theirs.iter().filter(|&&source| gap(&own, source) == least)), places(&mut own.iter()));
    let straight = if is_away { layout.topology.heading(&near, &here) } else { layout.topology.heading(&here, &near) };
    steps.sort_by_key(|step| step.heading != straight);
    Ok(steps.into_iter().map(|step| step.to).collect())
}
