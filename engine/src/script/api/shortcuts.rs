//! The common cases of the most frequent calls. See [`crate::script::fast`].

use super::Natives;
use crate::book::{Amount, Book, Property, Timing};
use crate::data::EntityId;
use crate::name::Name;
use crate::script::Kernel;
use crate::script::fast::{Out, Stack};
use crate::world::{Way, World};

fn read<T>(kernel: &Kernel, book: &Book, look: impl FnOnce(World) -> T) -> T {
    look(World { book, state: &kernel.state.borrow() })
}

#[inline]
fn sort(stack: Stack, at: i32, book: &Book) -> Option<Name> {
    stack.word(at, book).filter(|word| word.is_sort).map(|word| word.name)
}

/// What is in several cells costs more, and goes the long way.
fn on_one_cell(world: World, stack: Stack, at: i32) -> Option<EntityId> {
    stack.entity(at).filter(|&id| world.state.cell_of(id).is_some())
}

fn list(kernel: &Kernel, looked_at: usize, entities: impl Iterator<Item = EntityId>) -> Option<Out> {
    kernel.spend(looked_at).ok()?;
    let mut listed = kernel.listed.borrow_mut();
    listed.clear();
    listed.extend(entities);
    Some(Out::List)
}

/// A `false` comes with a reason when anyone is reading.
fn verdict(kernel: &Kernel, holds: bool) -> Option<Out> {
    (holds || !kernel.verbose.get()).then_some(Out::Bool(holds))
}

/// Whether a change needs neither refusing nor recording.
fn is_unwatched(kernel: &Kernel) -> bool {
    !kernel.verbose.get() && !kernel.pure.get()
}

#[inline]
fn get(kernel: &Kernel, book: &Book, stack: Stack) -> Option<Out> {
    let (id, word, state) = (stack.entity(1)?, stack.word(2, book)?, kernel.state.borrow());
    let entity = &state[id];
    match word.property {
        None => match entity.stored(word.name) {
            Some(stored) => Out::of(stored),
            None => Some(book.def(entity.def).slots.get(&word.name)?.pinned.out()),
        },
        Some(Property::At) => Some(Out::maybe(entity.at)),
        Some(Property::Cell) => Some(Out::maybe(state.cell_of(id).map(|cell| state.cell_entity(cell)))),
        Some(Property::Tile) => Some(Out::maybe(state.tile_of(id).map(|tile| state.board.tiles[tile as usize]))),
        Some(Property::InPlay) => Some(Out::Bool(entity.in_play)),
        Some(Property::Gone) => Some(Out::Bool(entity.gone)),
        Some(_) => None,
    }
}

#[inline]
fn set(kernel: &Kernel, book: &Book, stack: Stack) -> Option<Out> {
    let (id, field, data) = (stack.entity(1)?, stack.word(2, book)?.name, stack.scalar(3)?);
    let mut state = kernel.state.borrow_mut();
    let slot = book.def(state[id].def).slots.get(&field)?;
    (is_unwatched(kernel) && field != book.names.live && slot.ty.plainly_admits(&data))
        .then(|| state.store(id, field, data, &slot.data))?;
    Some(Out::Nil)
}

/// Whether a hook of one of these timings may apply to the event whose number and table are given.
fn may_apply(kernel: &Kernel, book: &Book, stack: Stack, timings: &[Timing]) -> Option<Out> {
    let event = book.events.get(usize::try_from(stack.integer(1)?).ok()?)?;
    let field = |at: usize| stack.entity_under(2, &event.fields[at].pinned);
    read(kernel, book, |world| Some(Out::Bool(timings.iter().any(|&of| world.may_apply(event.channel(of), field)))))
}

pub(super) fn install(natives: &Natives) -> mlua::Result<()> {
    natives.shorten("get", get)?;
    natives.shorten("set", set)?;
    natives.shorten("count", |kernel, _, stack| {
        Some(Out::Int(kernel.state.borrow()[stack.entity(1)?].contents.len() as i64))
    })?;
    natives.shorten("active", |kernel, _, _| Some(Out::maybe(kernel.state.borrow().active())))?;
    natives.shorten("party", |kernel, _, _| list(kernel, 0, kernel.state.borrow().party.iter().copied()))?;
    natives.shorten("is", |kernel, book, stack| {
        read(kernel, book, |world| Some(Out::Bool(world.is(stack.entity(1)?, sort(stack, 2, book)?))))
    })?;
    natives.shorten("has", |kernel, book, stack| {
        let (id, sort) = (stack.entity(1)?, sort(stack, 2, book)?);
        read(kernel, book, |world| {
            kernel.spend(world.state[id].contents.len()).ok()?;
            Some(Out::maybe(world.held(id, Some(sort)).next()))
        })
    })?;
    natives.shorten("contents", |kernel, book, stack| {
        let (id, sort) = (stack.entity(1)?, if stack.is_absent(2) { None } else { Some(sort(stack, 2, book)?) });
        read(kernel, book, |world| list(kernel, world.state[id].contents.len(), world.held(id, sort)))
    })?;
    natives.shorten("all", |kernel, book, stack| {
        let sort = sort(stack, 1, book).filter(|_| stack.is_absent(2))?;
        let looked_at = |world: World| {
            if sort == book.names.cell { world.state.board.cells.len() } else { world.state.in_play.len() }
        };
        read(kernel, book, |world| list(kernel, looked_at(world), world.all(sort)))
    })?;
    natives.shorten("visible", |kernel, book, stack| {
        read(kernel, book, |world| {
            let (from, sort) = (on_one_cell(world, stack, 1)?, sort(stack, 2, book)?);
            list(kernel, 4 * world.state.board.cells.len() + world.state.in_play.len(), world.visible(from, sort))
        })
    })?;
    natives.shorten("occupants", |kernel, book, stack| {
        read(kernel, book, |world| {
            list(
                kernel,
                world.state.in_play.len(),
                world.occupants(on_one_cell(world, stack, 1)?, sort(stack, 2, book)?),
            )
        })
    })?;
    natives.shorten("edges", |kernel, book, stack| {
        read(kernel, book, |world| list(kernel, 0, world.edges(stack.entity(1)?, Some(sort(stack, 2, book)?))))
    })?;
    natives.shorten("value", |kernel, book, stack| {
        let value = book.values.get(usize::try_from(stack.integer(1)?).ok()?).filter(|_| !kernel.verbose.get())?;
        let base = read(kernel, book, |world| match &value.base {
            _ if world.may_apply(&value.channel, |_| Some(stack.entity(2))) => None,
            Some(Amount::Fixed(base)) => Out::of(base),
            Some(Amount::Computed(_)) => None,
            None => Out::of(world.get(stack.entity(2)?, value.name)),
        })?;
        match base {
            Out::Int(n) => Some(Out::Int(n.max(value.min.unwrap_or(n)).min(value.max.unwrap_or(i64::MAX)))),
            Out::Bool(_) => Some(base),
            _ => None,
        }
    })?;
    natives.shorten("find", |kernel, book, stack| {
        let (def, state) =
            (book.find_def(stack.word(1, book)?.name).filter(|def| def.automatic)?, kernel.state.borrow());
        kernel.spend(state.entities.len() / 16).ok()?;
        state.present().find(|&id| state[id].def == def.id && *state[id].id == *def.id).map(Out::Entity)
    })?;
    natives.shorten("linked", |kernel, book, stack| {
        let from = stack.entity(1).filter(|_| stack.is_absent(2))?;
        read(kernel, book, |world| list(kernel, 0, world.linked(from, &Way::default()).into_iter()))
    })?;
    natives.shorten("during", |kernel, book, stack| {
        let phase = book.phases.get(&stack.word(1, book)?.name)?.id;
        Some(Out::Bool(kernel.state.borrow().frames.iter().any(|frame| frame.phase == phase)))
    })?;
    natives.shorten("end_phase", |kernel, book, stack| {
        let (phase, mut state) = (stack.word(1, book)?.name, kernel.state.borrow_mut());
        let frame = state.frames.iter().rposition(|frame| frame.phase == phase).filter(|_| !kernel.pure.get())?;
        state.end_frame(frame);
        Some(Out::Nil)
    })?;
    natives.shorten("throw", |kernel, book, stack| {
        let die = book.dice.get(&stack.word(1, book)?.name)?;
        let is_plain =
            is_unwatched(kernel) && kernel.state.borrow().forced.is_empty() && !kernel.is_settled_elsewhere();
        is_plain.then(|| die.pinned[kernel.with_stream(&die.id, |stream| stream.below(die.faces.len()))].out())
    })?;
    natives.shorten("sees", |kernel, book, stack| {
        let (from, to) = (stack.entity(1)?, stack.entity(2).filter(|_| stack.is_absent(3))?);
        read(kernel, book, |world| verdict(kernel, world.sees(world.state.cell_of(from)?, world.state.cell_of(to)?)))
    })?;
    natives.shorten("touches", |kernel, book, stack| {
        read(kernel, book, |world| {
            verdict(kernel, world.touches(on_one_cell(world, stack, 1)?, on_one_cell(world, stack, 2)?))
        })
    })?;
    natives.shorten("fits", |kernel, book, stack| {
        let (id, holder) = (stack.entity(1)?, stack.entity(2)?);
        read(kernel, book, |world| verdict(kernel, world.has_room(holder, world.size(id), Some(id))))
    })?;
    natives.shorten("adjacent", |kernel, book, stack| {
        let from = stack.entity(1).filter(|_| stack.is_absent(2))?;
        read(kernel, book, |world| {
            list(
                kernel,
                0,
                world
                    .adjacent(&[world.state.cell_of(from)?], &Way::default())
                    .into_iter()
                    .map(|cell| world.state.cell_entity(cell)),
            )
        })
    })?;
    natives.shorten("is_modified", |kernel, book, stack| {
        let value = book.values.get(usize::try_from(stack.integer(1)?).ok()?)?;
        read(kernel, book, |world| Some(Out::Bool(world.may_apply(&value.channel, |_| Some(stack.entity(2))))))
    })?;
    natives.shorten("is_awaited", |kernel, book, stack| {
        may_apply(kernel, book, stack, &[Timing::Forbid, Timing::Before, Timing::Instead])
    })?;
    natives.shorten("is_followed", |kernel, book, stack| may_apply(kernel, book, stack, &[Timing::After]))?;
    natives.shorten("is_forbidden", |kernel, book, stack| may_apply(kernel, book, stack, &[Timing::Forbid]))?;
    natives.shorten("say", |kernel, _, _| (!kernel.verbose.get()).then_some(Out::Nil))?;
    Ok(())
}
