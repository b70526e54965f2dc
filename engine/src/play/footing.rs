//! Whether a figure may stop on a cell, or at least pass through it.

use super::{Vm, value};
use crate::lua::Plain;
use crate::model::board::{CellIx, Cells, Offset};
use crate::model::{Data, EntityId};
use crate::rules::Computed;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Footing {
    Closed,
    InPassing,
    Firm,
}

/// One of the kernel's values of movement, unless nothing could make it differ from its base.
#[inline]
pub(super) fn in_force(vm: &Vm, value: Option<usize>) -> Option<&Computed> {
    let value = &vm.book.values[value?];
    let is_modified =
        || value.channel.number.is_some() && vm.read(|world| vm.memo.listeners(world, &value.channel)).is_some();
    (value.is_from_a_pack || is_modified()).then_some(value)
}

pub(super) fn ask(vm: &Vm, value: &Computed, mover: EntityId, about: EntityId) -> mlua::Result<Data> {
    vm.spend(20)?;
    vm.tersely(|| vm.host.look(Plain::entity(mover), |mover| value::compute(vm, value, mover, Plain::entity(about))))
}

/// A figure as it would move: with its cells, and the rules that have a say.
pub(super) struct Mover<'a> {
    vm: &'a Vm,
    pub id: EntityId,
    pub body: Option<Vec<Offset>>,
    size: i64,
    can_stand: Option<&'a Computed>,
    can_pass: Option<&'a Computed>,
}

impl<'a> Mover<'a> {
    #[inline]
    pub fn new(vm: &'a Vm, id: EntityId) -> Mover<'a> {
        let ((body, size), values) = (vm.read(|world| (world.body(id), world.size(id))), &vm.book.movement);
        Mover { vm, id, body, size, can_stand: in_force(vm, values.can_stand), can_pass: in_force(vm, values.can_pass) }
    }

    /// Whether its footing is a matter of the room in one cell.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.body.is_none() && self.can_stand.is_none() && self.can_pass.is_none()
    }

    pub fn passes_anything(&self) -> bool {
        self.can_pass.is_some()
    }

    #[inline]
    pub fn has_room(&self, cell: CellIx) -> bool {
        self.vm.read(|world| world.has_room(world.state.cell_entity(cell), self.size, Some(self.id)))
    }

    /// The cells that it would cover, were it held by one.
    pub fn cells_at(&self, holder: CellIx) -> Cells {
        match &self.body {
            Some(body) => self.vm.state().board.layout.covered(holder, body),
            None => Cells::from_slice(&[holder]),
        }
    }

    fn is_barred_from(&self, cell: EntityId) -> mlua::Result<bool> {
        self.can_stand.map_or(Ok(false), |value| Ok(!ask(self.vm, value, self.id, cell)?.is_true()))
    }

    fn footing_in(&self, cell: CellIx) -> mlua::Result<Footing> {
        let (vm, own) = (self.vm, self.vm.state().cell_entity(cell));
        let mut obstacles = Vec::from_iter(self.is_barred_from(own)?.then_some(own));
        if !self.has_room(cell) {
            let crowd: Vec<_> =
                vm.read(|world| world.crowd(own, Some(self.id)).filter(|&id| world.size(id) > 0).collect());
            // A cell may be too small even when it is empty.
            obstacles.extend(if crowd.is_empty() { vec![own] } else { crowd });
        }
        for &obstacle in &obstacles {
            if !self.can_pass.map_or(Ok(false), |value| ask(vm, value, self.id, obstacle).map(|said| said.is_true()))? {
                return Ok(Footing::Closed);
            }
        }
        Ok(if obstacles.is_empty() { Footing::Firm } else { Footing::InPassing })
    }

    pub fn footing(&self, holder: CellIx) -> mlua::Result<Footing> {
        if self.body.as_ref().is_some_and(|body| !self.vm.read(|world| world.is_whole_at(holder, body))) {
            return Ok(Footing::Closed);
        }
        self.cells_at(holder).into_iter().try_fold(Footing::Firm, |least, cell| Ok(least.min(self.footing_in(cell)?)))
    }

    /// Why it may not stop there.
    pub fn why_not(&self, holder: CellIx) -> mlua::Result<Option<String>> {
        let (vm, shape) = (self.vm, (self.size, self.body.as_deref()));
        if let Some(why) = vm.read(|world| world.why_no_room(world.state.cell_entity(holder), shape, Some(self.id))) {
            return Ok(Some(why));
        }
        for cell in self.cells_at(holder) {
            let cell = vm.state().cell_entity(cell);
            if self.is_barred_from(cell)? {
                return Ok(Some(
                    vm.read(|world| format!("{} cannot stand on {}", world.label(self.id), world.label(cell))),
                ));
            }
        }
        Ok(None)
    }
}
