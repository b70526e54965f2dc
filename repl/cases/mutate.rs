//! `rulekeeper test --mutate`: which small changes to a pack's rules no case notices.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use rulekeeper_engine::{Error, Mutant, Mutation, Source};
use serde_json::json;

use super::parse::{Case, Line};
use super::runner::Runner;
use crate::catalog::Catalog;
use crate::console;
use crate::markup::{Ink, table};
use crate::start::STACK_BYTES;

#[derive(clap::Args)]
pub struct Mutate {
    /// Change this pack's rules in one small way at a time, and list the changes that no case notices
    #[arg(long = "mutate", value_name = "PACK", conflicts_with_all = ["transcripts", "update", "unfired"])]
    pub pack: Option<PathBuf>,
    /// Try only so many changes, drawn at random
    #[arg(long, value_name = "N", requires = "pack", value_parser = clap::value_parser!(u32).range(1..))]
    sample: Option<u32>,
    /// Decides which changes the sample has [default: 1]
    #[arg(long, value_name = "N", requires = "pack")]
    seed: Option<u64>,
    /// Print what --mutate finds as JSON
    #[arg(long, requires = "pack")]
    json: bool,
}

/// A case with one of its scenarios, and how it goes with the rules as they are.
struct Judge<'a> {
    source: &'a Source,
    case: &'a Case,
    scenario: &'a Line,
    transcript: String,
    marks: BTreeSet<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Caught,
    Unnoticed,
    Unreached,
    /// No game starts with it, which any case would show. It is not counted.
    Broken,
}

/// A recorded win fails on any change to the dice or the options, and says nothing of which rule is right.
fn is_recorded_win(source: &Source, case: &Case) -> bool {
    let is_in_wins = Path::new(source.path()).parent().is_some_and(|folder| folder.ends_with("wins"));
    is_in_wins
        || (case.title.contains(", up to input ") && case.lines.iter().any(|line| line.text == "expect outcome won"))
}

fn progress(total: usize, what: &str) -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template(&format!("{{bar:40}} {{pos}}/{{len}} {what}, {{eta}} left"))?;
    Ok(ProgressBar::new(total as u64).with_style(style).with_finish(ProgressFinish::AndClear))
}

/// Runs the cases of a file with the rules as they are. They must pass.
fn judges_in<'a>(file: &'a (Source, Vec<Case>), mut runner: Runner) -> anyhow::Result<Vec<Judge<'a>>> {
    let ((source, cases), mut judges) = (file, Vec::new());
    for case in cases.iter().filter(|case| !is_recorded_win(source, case)) {
        for scenario in &case.scenarios {
            let run = runner.run(source, case, scenario);
            if let Some(mut fault) = run.failure {
                fault.notes.push("every case must pass before --mutate can say what they miss".into());
                return Err(Error::from(fault).into());
            }
            judges.push(Judge { source, case, scenario, transcript: run.transcript, marks: run.marks });
        }
    }
    Ok(judges)
}

fn verdict(mutant: &Mutant, judges: &[Judge], catalog: &Catalog) -> Verdict {
    let mut judges: Vec<&Judge> = judges.iter().filter(|judge| mutant.is_reached(&judge.marks)).collect();
    // The likeliest to notice go first: the file of the same name, and cases that name what is changed.
    judges.sort_by_cached_key(|judge| {
        let is_namesake = Path::new(judge.source.path()).file_stem() == Path::new(mutant.file()).file_stem();
        (!mutant.subject().is_some_and(|id| judge.transcript.contains(id)), !is_namesake)
    });
    let (own, mut verdict) = (mutant.clone(), Verdict::Unreached);
    let mut runner = Runner::new(catalog.clone()).rewriting(move |bundle| own.applied(bundle));
    for judge in judges {
        let run = runner.run(judge.source, judge.case, judge.scenario);
        if run.session.is_none() && verdict == Verdict::Unreached {
            return Verdict::Broken;
        }
        if run.failure.is_some() || (judge.case.snapshot && run.transcript != judge.transcript) {
            return Verdict::Caught;
        }
        verdict = Verdict::Unnoticed;
    }
    verdict
}

impl Mutate {
    /// Tries mutants, in the seed's order, until the sample is full of those that count.
    fn try_out<'a>(
        &self,
        mutation: &'a Mutation,
        judges: &[Judge],
        catalog: &Catalog,
    ) -> anyhow::Result<Vec<(&'a Mutant, Verdict)>> {
        let all = mutation.shuffled(self.seed.unwrap_or(1));
        let wanted = self.sample.map_or(all.len(), |sample| all.len().min(sample as usize));
        let (bar, mut waiting, mut tried) = (progress(wanted, "changes")?, all.into_iter(), Vec::new());
        while tried.len() < wanted && waiting.len() > 0 {
            let next: Vec<&Mutant> = waiting.by_ref().take(wanted - tried.len()).collect();
            let judged = next.into_par_iter().with_max_len(1).map(|mutant| (mutant, verdict(mutant, judges, catalog)));
            tried.par_extend(judged.filter(|(_, verdict)| *verdict != Verdict::Broken).inspect(|_| bar.inc(1)));
        }
        Ok(tried)
    }

    fn report(&self, mut tried: Vec<(&Mutant, Verdict)>) -> anyhow::Result<()> {
        let total = tried.len();
        tried.retain(|(_, verdict)| *verdict != Verdict::Caught);
        tried.sort_by_cached_key(|(mutant, _)| (mutant.file(), mutant.line(), mutant.change()));
        let caught = total - tried.len();
        if self.json {
            let survivor = |own: &Mutant| json!({ "file": own.file(), "line": own.line(), "change": own.change() });
            let survivors: Vec<_> = tried.iter().map(|(mutant, _)| survivor(mutant)).collect();
            let found = json!({ "mutants": total, "caught": caught, "survivors": survivors });
            return Ok(console::print(&format!("{found}\n"))?);
        }
        for (wanted, heading) in [(Verdict::Unnoticed, "No case notices:"), (Verdict::Unreached, "No case gets here:")]
        {
            let row =
                |own: &Mutant| vec![Ink::Grey.paint(format!("  {}:{}", own.file(), own.line())), own.change().into()];
            let rows: Vec<_> =
                tried.iter().filter(|(_, verdict)| *verdict == wanted).map(|(own, _)| row(own)).collect();
            if !rows.is_empty() {
                console::print(&format!("{heading}\n{}", table(&rows)))?;
            }
        }
        Ok(console::print(&format!("The cases caught {caught} of {total} changes.\n"))?)
    }

    pub fn run(&self, pack: &Path, files: &[(Source, Vec<Case>)], catalog: &Catalog) -> anyhow::Result<()> {
        let mut catalog = catalog.clone();
        let name = catalog.pack_meant(pack)?;
        let mutation = Arc::new(Mutation::of(&catalog.library()?, &name)?);
        rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build()?.install(|| {
            let bar = progress(files.len(), "files of cases")?;
            let judges = files.par_iter().with_max_len(1).map(|file| {
                let mutation = mutation.clone();
                let judges =
                    judges_in(file, Runner::new(catalog.clone()).rewriting(move |bundle| mutation.marked(bundle)));
                bar.inc(1);
                judges
            });
            let judges: Vec<Judge> = judges.collect::<anyhow::Result<Vec<_>>>()?.into_iter().flatten().collect();
            drop(bar);
            self.report(self.try_out(&mutation, &judges, &catalog)?)
        })
    }
}
