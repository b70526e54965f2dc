//! Why something happened, why a value is what it is, and why an answer is not on offer.

use std::cell::RefCell;
use std::rc::Rc;

use serde::Serialize;

use super::Game;
use super::history::{Input, said};
use crate::error::{Error, Result, suggest};
use crate::run::{CauseKind, Drive, Policy, Question, Stops, Trace};
use crate::script::Vm;

/// One node of a tree of causes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cause {
    /// What it stands for.
    pub kind: CauseKind,
    /// An event with its fields, a hook with its name and owner, a change with both values.
    pub text: String,
    /// The file and line of the rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// What it did to its event, or what stopped it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<String>,
    /// It is what was asked about.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub asked: bool,
    /// What it led to, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Cause>,
}

/// One event or hook of an input, in the order in which they began.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Traced {
    /// How many events and hooks it is inside.
    pub depth: usize,
    /// As in a [`Cause`], with its effects.
    pub text: String,
}

/// Deeper causes are cut off: a runaway chain says no more at its thousandth link.
const MAX_DEPTH: usize = 100;

impl Cause {
    fn heading(text: String, children: Vec<Cause>) -> Cause {
        Cause { kind: CauseKind::Input, text, place: None, effects: Vec::new(), asked: false, children }
    }
}

impl Trace {
    /// A node, then its parent, and so on.
    fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&inner| self.nodes[inner].parent)
    }

    /// The trees that hold the wanted nodes. Phases in which nothing happened are left out.
    fn trees(&self, wanted: impl IntoIterator<Item = usize>, asked: Option<usize>) -> Vec<Cause> {
        let mut kept = vec![false; self.nodes.len()];
        for node in wanted {
            self.lineage(node).take_while(|&inner| !std::mem::replace(&mut kept[inner], true)).for_each(drop);
        }
        // Children come after their parents, so going backwards finishes each before it is needed.
        let mut children: Vec<Vec<Cause>> = vec![Vec::new(); self.nodes.len()];
        let mut roots = Vec::new();
        for (at, node) in self.nodes.iter().enumerate().rev().filter(|(at, _)| kept[*at]) {
            let mut own = std::mem::take(&mut children[at]);
            own.reverse();
            let is_phase =
                node.kind == CauseKind::Step || node.text.starts_with("start of ") || node.text.starts_with("end of ");
            let idle = is_phase && node.kind != CauseKind::Said && own.is_empty() && node.effects.is_empty();
            if !idle && self.lineage(at).nth(MAX_DEPTH).is_none() {
                let (text, place, effects) = (node.text.clone(), node.place.clone(), node.effects.clone());
                let cause = Cause { kind: node.kind, text, place, effects, asked: asked == Some(at), children: own };
                node.parent.map_or(&mut roots, |parent| &mut children[parent]).push(cause);
            }
        }
        roots.reverse();
        roots
    }

    /// A node's step as far as the end of the event or hook that it is in.
    fn leading_to(&self, node: usize) -> Vec<Cause> {
        let root = self.lineage(node).last().unwrap_or(node);
        let holder = self.nodes[node].parent.filter(|&parent| parent != root).unwrap_or(node);
        let inside = (node..self.nodes.len()).take_while(|&later| self.lineage(later).any(|outer| outer == holder));
        self.trees((root..node).chain(inside), Some(node))
    }

    pub(super) fn traced(&self) -> Vec<Traced> {
        let counts = |at: usize| matches!(self.nodes[at].kind, CauseKind::Event | CauseKind::Hook);
        let line = |(at, node): (usize, &crate::run::Node)| Traced {
            depth: self.lineage(at).skip(1).take(MAX_DEPTH).filter(|&outer| counts(outer)).count(),
            text: if node.effects.is_empty() {
                node.text.clone()
            } else {
                format!("{} => {}", node.text, node.effects.join(", "))
            },
        };
        self.fresh().filter(|(at, _)| counts(*at)).map(line).collect()
    }
}

/// Asks the open question's `can` about one entity.
struct Prober {
    word: String,
    reason: Rc<RefCell<Option<String>>>,
}

impl Policy for Prober {
    fn pick(&mut self, vm: Vm, question: &Question) -> mlua::Result<Option<usize>> {
        if let (Some(can), Ok(entity)) = (&question.asking.can, vm.read(|world| world.lookup(&self.word))) {
            self.reason.replace(vm.objection(can, entity)?.filter(|why| !why.is_empty()));
        }
        Ok(None)
    }
}

impl Game {
    fn heading(&self, input: usize, children: Vec<Cause>) -> Cause {
        let line = self.moments[input].input.as_ref().map(|own| format!("input {input}: {}", own.line));
        Cause::heading(line.unwrap_or_else(|| "the start of the game".into()), children)
    }

    fn traces(&self, input: usize) -> Result<&[Rc<Trace>]> {
        let lost = || Error::Refused("its causes are not known: it was played before a load, by other rules".into());
        Some(&self.moments[input].traces[..]).filter(|traces| !traces.is_empty()).ok_or_else(lost)
    }

    /// All that the last input led to.
    pub fn why(&self) -> Result<Cause> {
        let trees = self.traces(self.at)?.iter().flat_map(|trace| trace.trees(trace.fresh().map(|(at, _)| at), None));
        Ok(self.heading(self.at, trees.collect()))
    }

    /// What led to a line of the log.
    pub fn why_line(&self, number: usize) -> Result<Cause> {
        let moments = &self.moments[..=self.at];
        let input =
            moments.iter().position(|moment| (moment.lines_before + 1..=moment.lines_after()).contains(&number));
        let missing =
            || Error::Refused(format!("the log has {} lines, numbered from 1", moments[self.at].lines_after()));
        let input = input.ok_or_else(missing)?;
        let mut lines = self.traces(input)?.iter().flat_map(|trace| said(trace).map(move |(node, _)| (trace, node)));
        let (trace, node) = lines.nth(number - moments[input].lines_before - 1).ok_or_else(missing)?;
        Ok(self.heading(input, trace.leading_to(node)))
    }

    /// How a computed value of an entity comes about, every change to its field of that name, or both.
    pub fn why_of(&self, entity: &str, name: &str) -> Result<Vec<Cause>> {
        let (world, book) = (self.world(), self.rules.book());
        let id = world.lookup(entity).map_err(Error::Refused)?;
        let is_value = book.values.iter().any(|value| value.name.as_str() == name);
        let field = book.words.named(name).filter(|field| name == "at" || world.def(id).slots.contains_key(field));
        if !is_value && field.is_none() {
            let known = book.values.iter().map(|value| value.name).chain(world.def(id).slots.keys().copied());
            return Err(Error::Refused(format!(
                "`{name}` is neither a value nor a field of {entity}{}",
                suggest(name, known)
            )));
        }
        let mut causes = Vec::new();
        if is_value {
            let code = format!("value[{name:?}](find {:?})", world.state[id].id);
            let trace = self.run(&Input { line: String::new(), code: Some(code) }, Stops::default(), true)?.trace;
            let first = trace.fresh().filter(|(_, node)| node.kind == CauseKind::Value).map(|(at, _)| at).next();
            let edit = first.and_then(|first| trace.nodes[first].parent);
            // The values that its conditions read come first, and the one that was asked for last.
            let own =
                trace.fresh().rfind(|(_, node)| node.parent == edit && node.kind == CauseKind::Value).map(|(at, _)| at);
            let mut trees = trace.trees(
                trace.fresh().map(|(at, _)| at).filter(|&at| trace.lineage(at).any(|outer| Some(outer) == own)),
                None,
            );
            while let Some(outer) = trees.pop_if(|tree| tree.kind != CauseKind::Value) {
                trees = outer.children;
            }
            causes.extend(trees);
        }
        let mut changes = Vec::new();
        for (input, moment) in self.moments[..=self.at].iter().enumerate() {
            for trace in &moment.traces {
                let own = trace
                    .fresh()
                    .filter(|(_, node)| node.subject.is_some() && node.subject == field.map(|field| (id, field)));
                changes.extend(own.map(|(at, _)| self.heading(input, trace.trees([at], Some(at)))));
            }
        }
        if let Some(field) = field.filter(|_| !is_value || !changes.is_empty()) {
            let at = world.state[id].at.map_or(crate::data::Data::Nil, crate::data::Data::Entity);
            let now = world.code(if name == "at" { &at } else { world.get(id, field) });
            let count = match changes.len() {
                0 => "as it was made".to_string(),
                1 => "after 1 change".to_string(),
                count => format!("after {count} changes"),
            };
            let heading = Cause::heading(format!("{}.{name} is {now}, {count}", world.state[id].id), changes);
            causes.push(Cause { kind: CauseKind::Change, place: Some(world.def(id).origin.to_string()), ..heading });
        }
        Ok(causes)
    }

    /// The reason that the open question gives for leaving out what a line ends with.
    pub(super) fn question_objects(&self, line: &str) -> Option<String> {
        let reason = Rc::new(RefCell::new(None));
        let prober = Prober { word: line.rsplit(' ').next()?.into(), reason: reason.clone() };
        let drive = Drive { verbose: true, policy: Some(Box::new(prober)), ..Drive::default() };
        self.rules.vm().drive(&self.now.position, drive).ok()?;
        reason.take()
    }
}
