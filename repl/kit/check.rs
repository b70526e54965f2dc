//! `rulekeeper check`: every fault that can be found without a player.

use std::path::{Path, PathBuf};

use rulekeeper_engine::{Bundle, Error, Fault, Result, Scenario, examine};

use super::{counted, lineage};
use crate::cases;
use crate::catalog::{Catalog, builtin_at, pack_around};
use crate::console::{self, Progress};
use crate::markup::Ink;

#[derive(clap::Args)]
pub struct Check {
    /// A pack's folder or name, a scenario's file or id, or a folder to search for packs
    #[arg(default_value = ".")]
    path: PathBuf,
    /// How many random games of each scenario to play at the end
    #[arg(long, value_name = "N", default_value_t = 5)]
    games: u64,
}

#[derive(Default)]
struct Tally {
    faults: Vec<Fault>,
    notes: Vec<Fault>,
    scenarios: usize,
    games: u64,
    progress: Progress,
}

/// The folders of the packs under a folder. Those that are inside a pack are its tests or templates.
fn packs_under(dir: &Path) -> Vec<PathBuf> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_inside = entry.path().with_file_name("pack.toml").is_file();
        entry.depth() == 0
            || entry.file_type().is_dir()
                && !(name.starts_with('.') || name == "target" || name == "tests" || is_inside)
    };
    let dirs = walkdir::WalkDir::new(dir).sort_by_file_name().max_depth(3).into_iter().filter_entry(is_wanted);
    let dirs = dirs.flatten().map(|entry| entry.path().strip_prefix(".").unwrap_or(entry.path()).to_path_buf());
    dirs.filter(|dir| dir.join("pack.toml").is_file()).collect()
}

impl Tally {
    fn keep<T>(&mut self, outcome: Result<T>) -> Result<Option<T>> {
        match outcome {
            Err(Error::Faults(faults)) => {
                self.faults.extend(faults);
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    fn bundle(&mut self, bundle: &Bundle, packs: &[&str], games: u64) {
        self.progress.tell(&format!("checking {}", bundle.scenario().id()));
        let findings = examine(bundle, packs, games);
        self.faults.extend(findings.faults);
        self.notes.extend(findings.notes);
        self.games += findings.games;
    }

    fn pack(&mut self, mut catalog: Catalog, path: &Path, games: u64) -> Result<()> {
        let name = catalog.pack_meant(path)?;
        let mut library = catalog.library()?;
        library.enable(&name)?;
        let family = lineage(&library, &name)?;
        let mut scenarios: Vec<&Scenario> = family[0].scenarios().iter().collect();
        self.scenarios += scenarios.len();
        // An add-on is also tried in a scenario of the game that it adds to.
        let is_single = |scenario: &&Scenario| !scenario.is_campaign().unwrap_or(true);
        scenarios.extend(family[1..].iter().find_map(|pack| pack.scenarios().iter().find(is_single)));
        let mut unread = vec![name.as_str()];
        for scenario in scenarios {
            if let Some(bundle) = self.keep(library.bundle(scenario))? {
                self.bundle(&bundle, &std::mem::take(&mut unread), games);
            }
        }
        if !unread.is_empty() {
            self.bundle(&library.bundle_pack(&name, false)?, &unread, 0);
        }
        let home = path.exists().then(|| pack_around(&path.join("pack.toml"))).flatten();
        self.faults.extend(home.iter().flat_map(|dir| cases::unreadable(dir)));
        Ok(())
    }

    fn path(&mut self, catalog: &Catalog, path: &Path, games: u64) -> Result<()> {
        let text = path.to_string_lossy();
        let is_toml =
            path.extension().is_some_and(|own| own.eq_ignore_ascii_case("toml")) && !path.ends_with("pack.toml");
        if is_toml || (!path.exists() && catalog.library()?.scenario(&text).is_ok()) {
            let bundle = catalog.clone().bundle(&text, None)?;
            self.scenarios += 1;
            self.bundle(&bundle, &bundle.add_ons().map(|pack| pack.name()).collect::<Vec<_>>(), games);
            return Ok(());
        }
        let is_outside = path.is_dir() && builtin_at(path).is_none() && pack_around(&path.join("pack.toml")).is_none();
        let found = if is_outside { packs_under(path) } else { Vec::new() };
        if found.is_empty() {
            return self.pack(catalog.clone(), path, games);
        }
        for dir in found {
            let outcome = self.pack(catalog.clone(), &dir, games);
            self.keep(outcome)?;
        }
        Ok(())
    }
}

impl Check {
    /// Returns whether nothing was found.
    pub fn run(&self, catalog: &Catalog) -> anyhow::Result<bool> {
        let mut tally = Tally::default();
        let outcome = tally.path(catalog, &self.path, self.games);
        tally.keep(outcome)?;
        let Tally { mut faults, mut notes, scenarios, games, progress } = tally;
        drop(progress);
        Fault::sort(&mut faults);
        Fault::sort(&mut notes);
        notes.iter().for_each(|note| console::complain(&format!("note: {note}\n")));
        faults.iter().for_each(|fault| console::complain(&format!("{fault}\n")));
        let scope = format!("{}, {}", counted(scenarios, "scenario"), counted(games as usize, "random game"));
        let verdict = match faults.len() {
            0 => Ink::Green.paint(format!("No faults ({scope}).")),
            count => Ink::Red.paint(format!("{}.", counted(count, "fault"))),
        };
        console::print(&format!("{verdict}\n"))?;
        Ok(faults.is_empty())
    }
}
