//! `rulekeeper test`: finding cases, and reporting on them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rulekeeper_engine::{Error, Fault, Pack, Source};

use super::CONTEXT;
use super::mutate::Mutate;
use super::parse::{Case, parse};
use super::runner::{Run, Runner};
use crate::catalog::Catalog;
use crate::console;
use crate::markup::{Ink, table};

#[derive(clap::Args)]
pub struct Test {
    /// A .test file, or a folder to search
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Run only the cases whose title, or a `proves` id, has these words
    #[arg(long, value_name = "WORDS")]
    filter: Option<String>,
    /// Print every case's transcript
    #[arg(long)]
    transcripts: bool,
    /// Also make every input with nobody watching, as `sim` does, and fail if the game differs
    #[arg(long)]
    both_ways: bool,
    /// Write the snapshots afresh, for the cases that have a `snapshot` line
    #[arg(long)]
    update: bool,
    /// List the hooks of this pack that no case fires [default: the pack, if PATH is its folder]
    #[arg(long, value_name = "PACK")]
    unfired: Option<String>,
    #[command(flatten)]
    mutate: Mutate,
}

fn test_files(path: &Path) -> Result<Vec<PathBuf>, Fault> {
    if path.is_file() {
        return Ok(vec![path.into()]);
    }
    if !path.exists() {
        return Err(Fault::in_file(path.display(), "there is no such file or folder"));
    }
    let wanted = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !(entry.file_name().to_string_lossy().starts_with('.') || entry.file_name() == "target")
    };
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(wanted) {
        let file = entry.map_err(|error| Fault::in_file(path.display(), error))?.into_path();
        let is_test = file.is_file()
            && !file.is_symlink()
            && file.extension().is_some_and(|own| own.eq_ignore_ascii_case("test"));
        files.extend(is_test.then(|| file.strip_prefix(".").unwrap_or(&file).to_path_buf()));
    }
    if files.is_empty() { Err(Fault::in_file(path.display(), "there are no .test files here")) } else { Ok(files) }
}

fn read(file: &Path) -> Result<(Source, Vec<Case>), Fault> {
    Source::read(file).and_then(|source| Ok((source.clone(), parse(&source)?)))
}

/// The faults of the `.test` files under a folder, as far as reading them shows.
pub fn unreadable(dir: &Path) -> Vec<Fault> {
    test_files(dir).unwrap_or_default().iter().filter_map(|file| read(file).err()).collect()
}

fn report(source: &Source, case: &Case, run: &Run, fault: &Fault) {
    let lines: Vec<&str> = run.transcript.lines().collect();
    let context: String =
        lines[lines.len().saturating_sub(CONTEXT)..].iter().map(|line| format!("  | {line}\n")).collect();
    let way_in = format!("\n  to look around: rulekeeper play --case {}:{}", source.path(), fault.line.unwrap_or(0));
    console::complain(&format!(
        "FAILED: {}\n{context}{fault}{}\n",
        case.title,
        if run.session.is_some() { &way_in } else { "" }
    ));
}

/// Where a case's transcript is kept: beside its file, under its title.
fn snapshot_file(source: &Source, case: &Case) -> PathBuf {
    let title = case.title.to_lowercase();
    let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").chars().take(80).collect();
    Path::new(source.path()).with_extension("snapshots").join(format!("{stem}.txt"))
}

impl Test {
    fn is_wanted(&self, case: &Case) -> bool {
        let has = |text: &String, words: &String| text.to_lowercase().contains(&words.to_lowercase());
        self.filter.as_ref().is_none_or(|words| case.proves.iter().chain([&case.title]).any(|text| has(text, words)))
    }

    fn compare_snapshot(&self, source: &Source, case: &Case, transcript: &str) -> Result<(), Fault> {
        let file = snapshot_file(source, case);
        if file.ancestors().take(2).any(Path::is_symlink) {
            return Err(Fault::in_file(file.display(), "a snapshot cannot be behind a link"));
        }
        let kept = file.exists().then(|| Source::read(&file)).transpose()?;
        let lines =
            |text: &str| text.trim_end().lines().map(|line| format!("{}\n", line.trim_end())).collect::<String>();
        let (old, new) = (kept.as_ref().map(|kept| lines(kept.text())), lines(transcript));
        if old.as_ref() == Some(&new) {
            return Ok(());
        }
        if self.update {
            let written =
                file.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(&file, new));
            return written.map_err(|error| Fault::in_file(file.display(), format!("cannot be written: {error}")));
        }
        let what =
            if old.is_some() { format!("differs from {}", file.display()) } else { "has no snapshot yet".into() };
        let mut fault =
            Fault::at(source, case.line, format!("the transcript {what}; if it is right, run again with --update"));
        let changes =
            similar::TextDiff::from_lines(old.as_deref().unwrap_or_default(), &new).unified_diff().to_string();
        fault.notes.extend(changes.lines().map(str::to_string));
        Err(fault)
    }

    /// Runs a case once for each of its scenarios. Returns how many runs passed, and how many failed.
    fn case(&self, runner: &mut Runner, source: &Source, case: &Case) -> anyhow::Result<(usize, usize)> {
        let (mut failed, mut transcript) = (0, String::new());
        for scenario in &case.scenarios {
            let run = runner.run(source, case, scenario);
            if self.transcripts {
                console::print(&format!("=== {}\n{}\n", case.title, run.transcript))?;
            }
            run.failure.iter().for_each(|fault| report(source, case, &run, fault));
            failed += usize::from(run.failure.is_some());
            transcript += &run.transcript;
        }
        if let Some(Err(fault)) =
            (case.snapshot && failed == 0).then(|| self.compare_snapshot(source, case, &transcript))
        {
            console::complain(&format!("FAILED: {}\n{fault}\n", case.title));
            failed = 1;
        }
        Ok((case.scenarios.len() - failed, failed))
    }

    fn list_unfired(&self, runner: &Runner) -> anyhow::Result<()> {
        let own = || Some(Pack::read(&self.path).ok().filter(|_| self.filter.is_none())?.name().to_string());
        let Some(pack) = self.unfired.clone().or_else(own) else { return Ok(()) };
        if self.unfired.is_some() && !runner.rules().any(|rules| rules.bundle().packs().any(|own| own.name() == pack)) {
            return Err(Error::Usage(format!("no case has loaded a pack called `{pack}`")).into());
        }
        let mut hooks = BTreeMap::new();
        for (key, place, fired) in runner.rules().flat_map(|rules| rules.hooks_fired(&pack)) {
            hooks.entry(key).or_insert((place, false)).1 |= fired;
        }
        let unfired = hooks.into_iter().filter(|(_, (_, fired))| !fired);
        let rows: Vec<_> = unfired.map(|(key, (place, _))| vec![format!("  {key}"), Ink::Grey.paint(place)]).collect();
        let heading =
            if rows.is_empty() { format!("Every hook of `{pack}` has fired.") } else { "No case fires:".into() };
        Ok(console::print(&format!("{heading}\n{}", table(&rows)))?)
    }

    /// Runs every case under the path, and returns whether all passed.
    pub fn run(&self, catalog: &Catalog) -> anyhow::Result<bool> {
        if let Some(pack) = &self.mutate.pack {
            let mut files = test_files(&self.path)?.iter().map(|file| read(file)).collect::<Result<Vec<_>, _>>()?;
            files.iter_mut().for_each(|(_, cases)| cases.retain(|case| self.is_wanted(case)));
            return self.mutate.run(pack, &files, catalog).map(|()| true);
        }
        let mut runner = Runner::new(catalog.clone());
        runner.both_ways = self.both_ways;
        let (mut passed, mut failed) = (0, 0);
        for file in test_files(&self.path)? {
            let Ok((source, cases)) = read(&file).map_err(|fault| console::complain(&format!("{fault}\n"))) else {
                failed += 1;
                continue;
            };
            for case in cases.iter().filter(|case| self.is_wanted(case)) {
                let own = self.case(&mut runner, &source, case)?;
                (passed, failed) = (passed + own.0, failed + own.1);
            }
        }
        if let Some(words) = self.filter.as_ref().filter(|_| passed + failed == 0) {
            return Err(Error::Usage(format!("no case has `{words}` in its title or its `proves`")).into());
        }
        if failed == 0 {
            self.list_unfired(&runner)?;
        }
        let ink = if failed == 0 { Ink::Green } else { Ink::Red };
        console::print(&format!("{}\n", ink.paint(format!("{passed} passed, {failed} failed"))))?;
        Ok(failed == 0)
    }
}
