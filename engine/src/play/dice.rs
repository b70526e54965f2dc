//! Throwing dice, alone or as one roll. With real dice, the players tell what they show.

use super::chance::{self, is_settled_elsewhere, with_stream};
use super::{Asking, Record, Vm, World, record};
use crate::model::{Data, EntityId, Name};
use crate::rules::Die;

/// What comes before the faces in an answer, and between those of a whole roll.
pub(crate) const ROLLED: &str = "rolled";
pub(crate) const BETWEEN_FACES: &str = ", ";

/// Who throws some dice, and why.
#[derive(Default)]
pub(super) struct Occasion {
    pub who: Option<EntityId>,
    pub purpose: Option<String>,
}

impl World<'_> {
    /// The faces of a die that differ, each with what is typed for it.
    pub fn faces(self, die: &Die) -> Vec<(String, Data)> {
        let distinct = die.faces.iter().enumerate().filter(|(at, face)| !die.faces[..*at].contains(face));
        distinct.map(|(_, face)| (self.plain_word(face), face.clone())).collect()
    }
}

/// `2 blue dice and a red die`, in the order of the roll.
fn in_words(dice: &[&Die]) -> String {
    let run = |run: &[&Die]| match (run.len(), &run[0].id) {
        (1, id) if id.starts_with(['a', 'e', 'i', 'o']) => format!("an {id} die"),
        (1, id) => format!("a {id} die"),
        (count, id) => format!("{count} {id} dice"),
    };
    dice.chunk_by(|a, b| a.id == b.id).map(run).collect::<Vec<_>>().join(" and ")
}

/// Where a script gives no purpose: the card whose hook rolls, or else the event that is being resolved.
fn cause(vm: &Vm, who: Option<EntityId>) -> Option<String> {
    let run = vm.run.borrow();
    let open = run.open.iter().rfind(|open| open.running.is_some() || vm.book.events[open.event].name != "roll")?;
    let owner = open.running.map(|listener| listener.owner).filter(|&own| own != EntityId::GAME && Some(own) != who);
    let event = || vm.book.events[open.event].name.trim_start_matches("action:").replace(['_', '-'], " ");
    vm.read(|world| Some(owner.filter(|&own| !world.is_private(own)).map_or_else(event, |own| world.label(own))))
}

fn asking(vm: &Vm, dice: &[&Die], occasion: &Occasion) -> Asking {
    let who = occasion.who.or(vm.state().active());
    let roller = vm.read(|world| who.filter(|&who| !world.is_private(who)).map(|who| world.label(who)));
    let lead = roller.map_or("Roll".into(), |name| format!("{name} rolls"));
    let why = occasion.purpose.clone().or_else(|| cause(vm, who)).map(|why| format!(" for {why}"));
    Asking {
        prompt: Some(format!("{lead} {}{}", in_words(dice), why.unwrap_or_default())),
        verb: Some(ROLLED.into()),
        dice: dice.iter().map(|die| die.id.clone()).collect(),
        ..Asking::default()
    }
}

/// The places of the dice that the players are to tell: those that are not forced, and have faces that differ.
fn to_be_told(vm: &Vm, dice: &[&Die], first: usize) -> Vec<usize> {
    let mut forced: Vec<Name> = vm.state().forced.iter().map(|(die, _)| die.clone()).collect();
    let mut is_told = |die: &Die| match forced.iter().position(|own| *own == die.id) {
        Some(at) => {
            forced.remove(at);
            false
        }
        None => die.faces.iter().any(|face| *face != die.faces[0]),
    };
    (first..dice.len()).filter(|&at| is_told(dice[at])).collect()
}

fn note(vm: &Vm, die: &Die, face: Data, is_forced: bool) -> mlua::Result<Data> {
    record::note(vm, || Ok(Record::Die { die: die.id.clone(), face: face.clone(), is_forced }))?;
    Ok(face)
}

#[inline]
fn throw_one(vm: &Vm, die: &Die, asking: impl FnOnce() -> Asking) -> mlua::Result<Data> {
    vm.impure("roll or shuffle")?;
    let forced = vm.state().forced.iter().position(|(forced, _)| *forced == die.id);
    let face = match forced {
        Some(at) => vm.write()?.forced.remove(at).1,
        None => match chance::settled(vm, &die.faces, asking)? {
            Some(at) => die.faces[at].clone(),
            None => die.faces[with_stream(vm, &die.id, |stream| stream.below(die.faces.len()))?].clone(),
        },
    };
    note(vm, die, face, forced.is_some())
}

pub(super) fn throw(vm: &Vm, die: &Die) -> mlua::Result<Data> {
    throw_one(vm, die, || asking(vm, &[die], &Occasion::default()))
}

/// Each real die is asked for in turn, but an answer may tell all that are left.
pub(super) fn throw_together(vm: &Vm, dice: &[&Die], occasion: &Occasion) -> mlua::Result<Vec<Data>> {
    if !is_settled_elsewhere(vm) {
        return dice.iter().map(|die| throw(vm, die)).collect();
    }
    let (mut told, mut faces) = (vec![None; dice.len()], Vec::new());
    for (at, die) in dice.iter().enumerate() {
        if let Some(face) = told[at].take() {
            faces.push(note(vm, die, face, false)?);
            continue;
        }
        vm.spend(dice.len())?;
        let places = to_be_told(vm, dice, at);
        let left: Vec<&Die> = places.iter().map(|&place| dice[place]).collect();
        faces.push(throw_one(vm, die, || asking(vm, &left, occasion))?);
        let later = std::mem::take(&mut vm.run.borrow_mut().later_faces);
        places.into_iter().skip(1).zip(later).for_each(|(place, face)| told[place] = Some(face));
    }
    Ok(faces)
}

/// If an answer tells a whole roll of these dice, gives the place of its first face among the options, and keeps the
/// other faces for [`throw_together`].
pub(super) fn take_whole_roll(vm: &Vm, dice: &[Name], answer: &str) -> Option<usize> {
    let words: Vec<&str> = answer.strip_prefix(ROLLED)?.trim_start().split(BETWEEN_FACES).collect();
    let face = |(die, word): (&Name, &&str)| {
        let faces = vm.read(|world| Some(world.faces(vm.book.dice.get(die)?)))?;
        faces.into_iter().enumerate().find(|(_, (own, _))| own == word).map(|(at, (_, face))| (at, face))
    };
    let faces: Vec<(usize, Data)> = dice.iter().zip(&words).map(face).collect::<Option<_>>()?;
    let ((first, _), later) = faces.split_first().filter(|_| words.len() == dice.len())?;
    vm.run.borrow_mut().later_faces = later.iter().map(|(_, face)| face.clone()).collect();
    Some(*first)
}
