//! `play --case`: opening a case in the middle.

use std::path::Path;

use rulekeeper_engine::{Error, Fault, Source};

use super::CONTEXT;
use super::parse::{self, Case};
use super::runner::Runner;
use crate::catalog::Catalog;
use crate::session::{Reply, Session};

/// A session just before a line of a case: the one named as `FILE:LINE`, or else the file's first that fails.
pub fn open(target: &str, catalog: Catalog) -> anyhow::Result<(Session, Reply)> {
    let numbered = target.rsplit_once(':').and_then(|(file, line)| Some((file, Some(line.parse::<usize>().ok()?))));
    let (file, line) = numbered.unwrap_or((target, None));
    let source = Source::read(Path::new(file))?;
    let mut cases = parse::parse(&source)?;
    if let Some(line) = line {
        let own = cases.iter().rposition(|case| case.line <= line).unwrap_or(0);
        cases = cases.into_iter().skip(own).take(1).collect();
    }
    let mut runner = Runner::new(catalog);
    let runs = || cases.iter().flat_map(|case| case.scenarios.iter().map(move |scenario| (case, scenario)));
    let failing =
        runs().find_map(|(case, scenario)| Some((case, scenario, runner.run(&source, case, scenario).failure?)));
    let (case, scenario, stop) = match (failing, line, runs().next()) {
        (Some((case, scenario, fault)), ..) if line.is_none_or(|line| fault.line <= Some(line)) => {
            (case, scenario, fault)
        }
        (_, Some(line), Some((case, scenario))) => (case, scenario, Fault::at(&source, line, "this line is next")),
        _ => return Err(Error::Usage(format!("no case in {file} fails; open one with `--case {file}:LINE`")).into()),
    };
    let lines = case.lines.iter().filter(|own| Some(own.number) < stop.line).cloned().collect();
    let session = runner.run(&source, &Case { lines, ..case.clone() }, scenario).session.ok_or_else(|| stop.clone())?;
    let mut log = session.game.log();
    log.drain(..log.len().saturating_sub(CONTEXT));
    let notices = vec![format!("The case \"{}\" has run up to this line:", case.title), stop.to_string()];
    Ok((session, Reply { log, notices, moved: true, ..Reply::default() }))
}
