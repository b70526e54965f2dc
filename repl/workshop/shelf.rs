//! The author's own packs, which are all that the workshop may write to.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rulekeeper_engine::{Library, Pack, Scenario};
use serde::Deserialize;
use serde_json::{Value, json};

use super::rewrite;
use crate::catalog::{Catalog, builtin_at, builtin_library, with_requirements};
use crate::kit;

pub struct Shelf {
    /// What the command line has named.
    pub catalog: Catalog,
    pub folder: PathBuf,
}

/// A scenario, as the page names it. No path ever comes from the page.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Subject {
    pub pack: String,
    pub stem: String,
}

pub struct Found {
    pub scenario: Scenario,
    pub file: PathBuf,
    /// The packs that it is played with.
    pub catalog: Catalog,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewScenario {
    pack: String,
    name: String,
    ruleset: String,
    /// The `[board]` that it starts with.
    board: serde_json::Map<String, Value>,
    /// The id of a scenario to copy instead.
    copy_of: Option<String>,
}

/// A name as that of a file.
fn stem_of(name: &str) -> Result<String> {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect();
    ensure!(!stem.is_empty(), "give it a name with a letter or a digit in it");
    Ok(stem)
}

fn listed(scenario: &Scenario) -> Option<Value> {
    let (_, stem) = scenario.id().split_once('/')?;
    let name = scenario.name().unwrap_or_else(|_| stem.into());
    let row = json!({ "id": scenario.id(), "stem": stem, "name": name, "ruleset": scenario.ruleset().ok() });
    (!scenario.is_campaign().unwrap_or(false)).then_some(row)
}

/// Refuses a file whose folder a link has put outside the pack.
fn inside(pack: &Pack, file: &Path) -> Result<()> {
    let root = pack.dir().context("this pack has no folder")?.canonicalize()?;
    ensure!(file.with_file_name("").canonicalize()?.starts_with(root), "{} is outside the pack", file.display());
    Ok(())
}

impl Shelf {
    /// The packs that the command line names, the folder itself, and those directly in it. None is a built-in one.
    fn folders(&self) -> Vec<PathBuf> {
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        let mut inner: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(|dir| !dir.is_symlink()).collect();
        inner.sort();
        let (all, mut seen) =
            ([&self.catalog.packs[..], std::slice::from_ref(&self.folder), &inner].concat(), BTreeSet::new());
        let is_own = |dir: &PathBuf| dir.join("pack.toml").is_file() && builtin_at(dir).is_none();
        all.into_iter().filter(is_own).filter(|dir| seen.insert(dir.canonicalize().ok())).collect()
    }

    /// Of two with one name, the first.
    fn packs(&self) -> Vec<Pack> {
        let mut names = BTreeSet::new();
        let read = self.folders().into_iter().filter_map(|dir| Pack::read(&dir).ok());
        read.filter(|pack| names.insert(pack.name().to_string())).collect()
    }

    pub fn pack(&self, name: &str) -> Result<Pack> {
        let found = self.packs().into_iter().find(|pack| pack.name() == name);
        found.with_context(|| format!("`{name}` is none of your own packs, or its pack.toml cannot be read"))
    }

    fn library(&self) -> Result<Library> {
        let mut library = builtin_library()?;
        self.packs().into_iter().for_each(|pack| library.add(pack));
        Ok(library)
    }

    /// Some packs with all that they require, and what the command line adds to those.
    fn catalog_of(&self, names: Vec<String>) -> Result<Catalog> {
        let library = self.library()?;
        let needed = with_requirements(&library, names);
        let fits = |name: &str| {
            let own = library.pack(name).into_iter().flat_map(Pack::requires);
            !needed.contains(name)
                && own.into_iter().next().is_some()
                && with_requirements(&library, vec![name.into()])
                    .iter()
                    .all(|base| base == name || needed.contains(base))
        };
        let folders = library.packs().filter(|pack| needed.contains(pack.name())).filter_map(Pack::dir);
        Ok(Catalog { packs: folders.map(Path::to_path_buf).chain(self.catalog.keeping(fits).packs).collect() })
    }

    pub fn catalog_for(&self, pack: &Pack) -> Result<Catalog> {
        self.catalog_of(vec![pack.name().into()])
    }

    pub fn find(&self, Subject { pack, stem }: &Subject) -> Result<Found> {
        let (own, id) = (self.pack(pack)?, format!("{pack}/{stem}"));
        let scenario = own.scenarios().iter().find(|scenario| scenario.id() == id);
        let scenario = scenario.with_context(|| format!("the pack `{pack}` has no scenario `{stem}`"))?.clone();
        let file = PathBuf::from(scenario.files().0.path());
        inside(&own, &file)?;
        let catalog = self.catalog_of([pack.clone()].into_iter().chain(scenario.ruleset().ok()).collect())?;
        Ok(Found { scenario, file, catalog })
    }

    /// The author's packs with their scenarios, the rule sets, and the scenarios that can be copied.
    pub fn contents(&self) -> Result<Value> {
        let library = self.library()?;
        let named: BTreeSet<String> = library.scenarios().filter_map(|scenario| scenario.ruleset().ok()).collect();
        let is_shared = |pack: &Pack| library.packs().any(|other| other.requires().any(|base| base == pack.name()));
        let is_ruleset =
            |pack: &&Pack| named.contains(pack.name()) || (pack.requires().next().is_none() && !is_shared(pack));
        let rulesets: Vec<&Pack> = library.packs().filter(is_ruleset).collect();
        let own = |pack: &Pack| {
            let bases = with_requirements(&library, vec![pack.name().into()]);
            json!({
                "name": pack.name(),
                "folder": pack.dir().map(Path::to_string_lossy),
                "ruleset": rulesets.iter().map(|own| own.name()).rfind(|name| bases.contains(*name)),
                "scenarios": pack.scenarios().iter().filter_map(listed).collect::<Vec<_>>(),
            })
        };
        let faults: Vec<String> =
            self.folders().iter().filter_map(|dir| Some(Pack::read(dir).err()?.to_string())).collect();
        Ok(json!({
            "folder": std::path::absolute(&self.folder)?.to_string_lossy(),
            "packs": self.packs().iter().map(own).collect::<Vec<_>>(),
            "faults": faults,
            "rulesets": rulesets.iter().map(|pack| json!({ "name": pack.name(), "description": pack.description() })).collect::<Vec<_>>(),
            "originals": library.scenarios().filter_map(listed).collect::<Vec<_>>(),
        }))
    }

    /// Gives the new pack's name.
    pub fn add_pack(&self, name: &str, ruleset: &str) -> Result<String> {
        kit::write_bare_pack(self.library()?, &self.folder.join(stem_of(name)?), ruleset)
    }

    /// Gives the new scenario's stem. Nothing is overwritten.
    pub fn add_scenario(&self, new: &NewScenario) -> Result<String> {
        let (pack, stem, library) = (self.pack(&new.pack)?, stem_of(&new.name)?, self.library()?);
        let mut files = match &new.copy_of {
            Some(id) => kit::copied(library.scenario(id)?, &stem, ""),
            None if library.pack(&new.ruleset).is_none() => bail!("no rule set is called `{}`", new.ruleset),
            None => vec![(format!("scenarios/{stem}.toml"), String::new())],
        };
        for (_, text) in files.iter_mut().filter(|(path, _)| path.ends_with(".toml")) {
            let mut document = rewrite::document(text)?;
            document.insert("name".into(), new.name.trim().into());
            if new.copy_of.is_none() {
                document.extend([
                    ("ruleset".into(), new.ruleset.clone().into()),
                    ("board".into(), new.board.clone().into()),
                ]);
            }
            *text = kit::SCHEMA_LINE.to_string() + &rewrite::rewritten(text, &document)?;
        }
        let dir = pack.dir().context("this pack has no folder")?;
        let is_taken = |ending| dir.join(format!("scenarios/{stem}.{ending}")).symlink_metadata().is_ok();
        let is_listed = pack.scenarios().iter().any(|own| own.id() == format!("{}/{stem}", pack.name()));
        ensure!(!is_listed && !is_taken("toml") && !is_taken("lua"), "the pack has a scenario `{stem}` already");
        std::fs::create_dir_all(dir.join("scenarios"))?;
        for (path, text) in &files {
            let file = dir.join(path);
            inside(&pack, &file)?;
            let written = File::create_new(&file).and_then(|mut own| own.write_all(text.as_bytes()));
            written.with_context(|| format!("{}: cannot be written", file.display()))?;
        }
        Ok(stem)
    }
}
