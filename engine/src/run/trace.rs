//! The record of causes: what happened during one input, as a tree. The log is a part of it.

use crate::data::{Data, EntityId};
use crate::name::Name;
use crate::script::{Vm, fail};
use crate::world::World;

/// The most text that one input may record.
const MAX_BYTES: usize = 32 << 20;
const MAX_SAID: usize = 256 << 10;

/// What a node of the tree of causes stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CauseKind {
    /// A phase or a queued step.
    Step,
    /// An event, with its fields.
    Event,
    /// A hook that fired.
    Hook,
    /// A hook that listened and did not fire, and what stopped it.
    Skipped,
    /// A computed value that some modifier changed.
    Value,
    /// A field that changed, or an entity that moved.
    Change,
    /// A die that was thrown.
    Die,
    /// An answer or an edit.
    Input,
    /// A line of the log.
    Said,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub parent: Option<usize>,
    pub kind: CauseKind,
    pub text: String,
    /// File and line.
    pub place: Option<String>,
    /// What it did to its event, such as `amount: 2 -> 1`.
    pub effects: Vec<String>,
    /// For a change, the entity and field.
    pub subject: Option<(EntityId, Name)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    pub nodes: Vec<Node>,
    /// Earlier nodes repeat what an earlier input did in the same step.
    pub fresh_from: usize,
    open: Vec<usize>,
    pub bytes: usize,
    /// How many of them are the log's, which is kept for good.
    said: usize,
}

impl Trace {
    pub fn fresh(&self) -> impl DoubleEndedIterator<Item = (usize, &Node)> {
        self.nodes.iter().enumerate().skip(self.fresh_from)
    }

    pub fn mark_fresh(&mut self) {
        self.fresh_from = self.nodes.len();
    }

    /// The nodes that are open, outermost first.
    pub fn stack(&self) -> impl DoubleEndedIterator<Item = &Node> {
        self.open.iter().map(|&ix| &self.nodes[ix])
    }

    pub(super) fn close_all(&mut self) {
        self.open.clear();
    }
}

impl Vm<'_> {
    /// Records a node under the innermost open one. The text is made only if it will be kept.
    pub fn note(self, kind: CauseKind, text: impl FnOnce(World) -> String) -> mlua::Result<()> {
        if !self.is_verbose() {
            return Ok(());
        }
        let text = self.read(text);
        let mut trace = self.kernel.trace.borrow_mut();
        trace.bytes += text.len() + size_of::<Node>();
        trace.said += if kind == CauseKind::Said { text.len() + 1 } else { 0 };
        if trace.said > MAX_SAID {
            return Err(fail(format!(
                "one input wrote over {} KB to the log; is there an endless loop?",
                MAX_SAID >> 10
            )));
        }
        if trace.bytes > MAX_BYTES {
            return Err(fail(format!(
                "one input recorded over {} MB of events; is there an endless loop?",
                MAX_BYTES >> 20
            )));
        }
        let parent = trace.open.last().copied();
        trace.nodes.push(Node { parent, kind, text, place: None, effects: Vec::new(), subject: None });
        Ok(())
    }

    /// Adds to the node that was recorded last.
    pub(super) fn annotate(self, edit: impl FnOnce(&mut Node)) {
        if let Some(node) = self.kernel.trace.borrow_mut().nodes.last_mut().filter(|_| self.is_verbose()) {
            edit(node);
        }
    }

    /// Records a node that holds all that follows, until [`Vm::close_note`].
    pub(super) fn open_note(self, kind: CauseKind, text: impl FnOnce(World) -> String) -> mlua::Result<()> {
        if self.is_verbose() {
            self.note(kind, text)?;
            let mut trace = self.kernel.trace.borrow_mut();
            let last = trace.nodes.len() - 1;
            trace.open.push(last);
        }
        Ok(())
    }

    pub(super) fn add_effects(self, effects: Vec<String>) {
        let mut trace = self.kernel.trace.borrow_mut();
        if let Some(&ix) = trace.open.last() {
            trace.nodes[ix].effects.extend(effects);
        }
    }

    pub(super) fn close_note(self) {
        if self.is_verbose() {
            self.kernel.trace.borrow_mut().open.pop();
        }
    }

    /// Records that a field is about to change.
    pub fn note_field(self, id: EntityId, field: Name, new: &Data) -> mlua::Result<()> {
        if self.is_verbose() && self.read(|world| world.get(id, field) != new) {
            self.note(CauseKind::Change, |world| {
                format!("{}.{field}: {} -> {}", world.state[id].id, world.code(world.get(id, field)), world.code(new))
            })?;
            self.annotate(|node| node.subject = Some((id, field)));
        }
        Ok(())
    }

    /// Records that an entity is about to move. `nowhere` says what having no holder will mean.
    pub fn note_place(self, id: EntityId, to: Option<EntityId>, nowhere: &str) -> mlua::Result<()> {
        if !self.is_verbose() {
            return Ok(());
        }
        let secret = self.read(|world| {
            let stays_hidden = to.is_some_and(|to| world.get(to, world.book.names.face_down).is_true());
            stays_hidden && (world.is_unseen(id) || world.state[id].at.is_none())
        });
        self.note(CauseKind::Change, |world| {
            let name = |holder: Option<EntityId>, none| holder.map_or(none, |holder| &*world.state[holder].id);
            let what = if secret { "a card" } else { &world.state[id].id };
            format!("{what}.at: {} -> {}", name(world.state[id].at, "aside"), name(to, nowhere))
        })?;
        self.annotate(|node| node.subject = Some((id, Name::new("at"))));
        Ok(())
    }
}
