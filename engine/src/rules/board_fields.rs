//! The fields that the board reads, which need more care than a check of their types.

use std::rc::Rc;

use super::Book;
use super::book::Movement;
use super::build::Builder;
use crate::model::board::{DEAREST_STEP, Offset, Shape, Topology};
use crate::model::{Data, Name};
use crate::rules::Def;

impl Book {
    #[inline]
    pub fn is_board_field(&self, field: &Name) -> bool {
        let names = &self.names;
        [&names.move_cost, &names.facing, &names.footprint, &names.floor_plan, &names.hidden].contains(&field)
    }

    /// Whether searches read the field, so that a change to it must renew the state's `ground_stamp`.
    #[inline]
    pub fn is_ground_field(&self, field: &Name) -> bool {
        [&self.names.move_cost, &self.names.open, &self.names.hidden].contains(&field)
    }

    /// Why one entity cannot be given this value of its own, if it cannot. Without a board, any facing will do.
    pub fn board_objection(&self, field: &Name, data: &Data, board: Option<Topology>) -> Option<String> {
        let names = &self.names;
        if *field == names.footprint || *field == names.floor_plan {
            return Some("this is printed, and so the same for every copy; write it in the definition".into());
        }
        match (data, board) {
            (Data::Int(cost), _) if *field == names.move_cost && !(0..=i64::from(DEAREST_STEP)).contains(cost) => {
                Some(format!("must be from 0 to {DEAREST_STEP}, not {cost}"))
            }
            (Data::Text(word), Some(topology)) if *field == names.facing => topology.side_named(word).err(),
            _ => None,
        }
    }
}

/// How far a facing is turned from the way that shapes are drawn. One that the board lacks counts as not turned.
pub(crate) fn turns_of(facing: &Data, topology: Topology) -> usize {
    facing.as_text().and_then(|word| topology.side_named(word).ok()).unwrap_or(0)
}

impl Def {
    /// The offsets of its cells, if it covers several. On areas nothing does.
    #[inline]
    pub fn body(&self, topology: Topology, facing: &Data) -> Option<Vec<Offset>> {
        let footprint = self.footprint.as_ref().filter(|_| topology.is_grid())?;
        Some(footprint.as_footprint(topology, turns_of(facing, topology)))
    }
}

fn with_cells(shape: Shape) -> Result<Shape, String> {
    if shape.size() == 0 { Err("this shape has no cells; draw them, as \"XX/XX\"".into()) } else { Ok(shape) }
}

impl Builder<'_> {
    pub(super) fn board_fields(&mut self) {
        for at in 0..self.book.defs.len() {
            let (def, names) = (&self.book.defs[at], &self.book.names);
            let fault = |field: &Name, why: String| def.origin.of_key(field).fault(format!("`{field}`: {why}"));
            if let Some(why) = self.book.board_objection(&names.move_cost, def.data(&names.move_cost), None) {
                self.note(fault(&names.move_cost, why));
            }
            if *def.data(&names.floor_plan) != Data::Nil && *def.data(&Name::new("rooms")) != Data::Nil {
                self.note(fault(&names.floor_plan, "a tile has this or `rooms`, not both".into()));
            }
            let written = def.data(&names.footprint);
            if *written != Data::Nil {
                let shape =
                    self.keep(Shape::read(written).and_then(with_cells).map_err(|why| fault(&names.footprint, why)));
                self.book.defs[at].footprint = shape.map(Rc::new);
                self.book.has_footprints = true;
            }
        }
        let (book, names) = (&self.book, &self.book.names);
        let [step_cost, can_stand, can_pass] = [&names.step_cost, &names.can_stand, &names.can_pass]
            .map(|name| book.values.iter().position(|value| value.name == *name));
        self.book.movement = Movement { step_cost, can_stand, can_pass };
    }
}
