//! Small changes to a pack's rules, for learning whether its cases would notice a wrong one.

mod changes;
mod outline;
mod wording;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;

use full_moon::node::Node;
use mlua::Lua;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::syntax::with_syntax;
use crate::fault::{Error, Result, Source, suggest};
use crate::lua::marks;
use crate::packs::{Bundle, Library, Pack};
use crate::play::Rules;
use changes::Change;
use outline::Outline;

/// The bytes of a piece of syntax, without the comments and spaces around it.
fn bytes_of(node: &impl Node) -> Range<usize> {
    let start = node.tokens().map(|token| token.token().start_position().bytes()).min().unwrap_or(0);
    start..node.tokens().map(|token| token.token().end_position().bytes()).max().unwrap_or(start)
}

/// Whether two sources of one pack are the same file, by whatever path each was reached.
fn is_same(a: &Source, b: &Source) -> bool {
    Path::new(a.path()).file_name() == Path::new(b.path()).file_name() && a.text() == b.text()
}

/// A pack's scripts and those of its scenarios, each with what `require` calls it.
fn scripts_of(pack: &Pack) -> Vec<(String, &Source)> {
    let own = pack.scripts.iter().map(|(module, source)| (module.clone(), source));
    let scenarios =
        pack.scenarios().iter().filter_map(|scenario| Some((scenario.id().into(), scenario.script.as_ref()?)));
    own.chain(scenarios).collect()
}

/// One small change to one script.
#[derive(Clone, Debug)]
pub struct Mutant {
    pack: String,
    script: Source,
    change: Change,
    /// That of the statement around the change.
    mark: usize,
}

impl Mutant {
    /// The script, as the user would name it.
    pub fn file(&self) -> &str {
        self.script.path()
    }

    /// The line that is changed, counted from 1.
    pub fn line(&self) -> usize {
        1 + self.script.text()[..self.change.bytes.start].matches('\n').count()
    }

    /// What is changed, in words.
    pub fn change(&self) -> &str {
        &self.change.words
    }

    /// The id of the declaration that the change lies in, if there is one.
    pub fn subject(&self) -> Option<&str> {
        self.change.subject.as_deref()
    }

    /// Whether the change can matter to a game that passed these [marks](Mutation::marks_passed).
    pub fn is_reached(&self, marks: &BTreeSet<usize>) -> bool {
        marks.contains(&self.mark)
    }

    /// A bundle with the change made. No file is touched.
    pub fn applied(&self, bundle: &Bundle) -> Bundle {
        let (bytes, mut text) = (self.change.bytes.clone(), self.script.text().to_string());
        let lines = "\n".repeat(text[bytes.clone()].matches('\n').count());
        text.replace_range(bytes, &format!(" {} {lines}", self.change.text));
        bundle.rewritten(&self.pack, |script| is_same(script, &self.script).then(|| text.clone()))
    }
}

/// Every small change that can be made to a pack's rules. Its files in `bots/` and its wording are left alone.
#[derive(Clone, Debug)]
pub struct Mutation {
    pack: String,
    mutants: Vec<Mutant>,
    /// Each script, and its text with a mark before each statement that has a mutant.
    marked: Vec<(Source, String)>,
}

impl Mutation {
    /// Reads the pack of this name. The other packs of the library show which of its functions only serve wording.
    pub fn of(library: &Library, name: &str) -> Result<Mutation> {
        let unknown = || format!("no pack is called `{name}`{}", suggest(name, library.packs().map(Pack::name)));
        let pack = library.pack(name).ok_or_else(|| Error::Usage(unknown()))?;
        let (lua, mut outlines, mut own) = (Lua::new(), Vec::new(), Vec::new());
        for other in library.packs() {
            for (module, script) in scripts_of(other) {
                let is_own = other.name() == pack.name() && !module.starts_with("bots/");
                let read = with_syntax(&lua, script, |ast| {
                    own.extend(is_own.then(|| (outlines.len(), script, changes::of(ast, script.text()))));
                    outlines.push(Outline::of(ast, other.name(), &module));
                });
                read.or_else(|fault| if is_own { Err(fault) } else { Ok(()) })?;
            }
        }
        outline::mute_what_serves_wording(&mut outlines);
        let mut mutation = Mutation { pack: pack.name().into(), mutants: Vec::new(), marked: Vec::new() };
        for (outline, script, mut changes) in own {
            changes.retain(|change| !outlines[outline].is_muted(change.bytes.start));
            mutation.add(script, changes);
        }
        Ok(mutation)
    }

    fn add(&mut self, script: &Source, changes: Vec<Change>) {
        let mut places = BTreeMap::new();
        for change in changes {
            let mark = *places.entry(change.statement).or_insert(self.mutants.len());
            self.mutants.push(Mutant { pack: self.pack.clone(), script: script.clone(), change, mark });
        }
        let mut text = script.text().to_string();
        places.iter().rev().for_each(|(&place, &mark)| text.insert_str(place, &marks::statement(mark)));
        self.marked.push((script.clone(), text));
    }

    /// All the mutants, in an order that the seed decides. Any first few are a fair sample.
    pub fn shuffled(&self, seed: u64) -> Vec<&Mutant> {
        let mut numbered: Vec<(usize, &Mutant)> = self.mutants.iter().enumerate().collect();
        numbered.sort_by_key(|(number, _)| xxh3_64_with_seed(&(*number as u64).to_le_bytes(), seed));
        numbered.into_iter().map(|(_, mutant)| mutant).collect()
    }

    /// A bundle that plays as before, and notes which of the mutants' statements run.
    pub fn marked(&self, bundle: &Bundle) -> Bundle {
        let marked = |script: &Source| self.marked.iter().find(|(own, _)| is_same(own, script));
        bundle.rewritten(&self.pack, |script| marked(script).map(|(_, text)| text.clone()))
    }

    /// The marks that the rules of a [marked](Mutation::marked) bundle have passed since this was last called.
    pub fn marks_passed(rules: &Rules) -> BTreeSet<usize> {
        marks::take(&rules.vm().host.lua)
    }
}
