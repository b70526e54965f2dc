//! Running one case of a `.test` file.

mod expect;
mod parse;
mod record;
mod suite;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use clap::Parser;
use rulekeeper_engine::{Error, Fault, Game, Rules, Source};

use crate::catalog::{Catalog, pack_around};
use crate::cli::Start;
use crate::draw;
use crate::screen;
use crate::session::{Reply, Session, split_command};
use parse::{Case, Line};
pub use record::record;
pub use suite::{Test, unreadable};

/// How many lines of its transcript a failure shows.
const CONTEXT: usize = 30;

/// What follows the word `scenario`.
#[derive(Parser)]
#[command(name = "scenario", no_binary_name = true, disable_help_flag = true)]
struct ScenarioLine {
    scenario: String,
    #[command(flatten)]
    start: Start,
    #[arg(long = "pack")]
    packs: Vec<PathBuf>,
}

/// One run of a case, as far as it got.
#[derive(Default)]
struct Run {
    transcript: String,
    failure: Option<Fault>,
    session: Option<Session>,
}

#[derive(Default)]
struct Runner {
    catalog: Catalog,
    /// Games share their rules, which are slower to load than a case is to play.
    loaded: HashMap<(Catalog, String, Option<String>), (Catalog, Rules)>,
}

impl Runner {
    /// Starts a case's game. Paths are relative to its file, and the pack around the file is loaded.
    fn start(&mut self, file: &Path, line: &str) -> anyhow::Result<(Session, Reply)> {
        let words = shlex::split(line).ok_or_else(|| anyhow::anyhow!("a quote is not closed"))?;
        let mut parsed = ScenarioLine::try_parse_from(words).map_err(|error| {
            anyhow::anyhow!("{}", error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "))
        })?;
        let beside = |path: &Path| {
            Some(file.parent().unwrap_or(file).join(path)).filter(|near| near.exists()).unwrap_or(path.into())
        };
        let home = pack_around(file).and_then(|home| home.canonicalize().ok());
        // A plain name is that of a built-in pack, whatever the present folder has of that name.
        let is_path = |pack: &&Path| {
            pack.components().count() > 1 || pack.starts_with("..") || file.with_file_name(pack).exists()
        };
        let mut named = parsed.packs.iter().map(PathBuf::as_path).filter(is_path).chain([Path::new(&parsed.scenario)]);
        let is_outside = |path: &&Path| {
            beside(path).canonicalize().is_ok_and(|real| home.as_ref().is_some_and(|home| !real.starts_with(home)))
        };
        if let Some(path) = named.find(is_outside) {
            anyhow::bail!(
                "`{}` is outside this pack; name another pack with --pack on the command line",
                path.display()
            );
        }
        let mut catalog = self.catalog.clone();
        catalog.packs.extend(pack_around(file).into_iter().chain(parsed.packs.iter().map(|pack| beside(pack))));
        let key = (
            catalog.clone(),
            beside(Path::new(&parsed.scenario)).to_string_lossy().into_owned(),
            parsed.start.ruleset.clone(),
        );
        if !self.loaded.contains_key(&key) {
            let rules = Rules::load(&catalog.bundle(&key.1, key.2.as_deref())?)?;
            self.loaded.insert(key.clone(), (catalog, rules));
        }
        let (catalog, rules) = &self.loaded[&key];
        parsed.start.seed.get_or_insert(1);
        let (game, report) = Game::start(rules, &parsed.start.setup())?;
        Ok((Session::new(game, catalog.clone()), Reply { log: report.log, moved: true, ..Reply::default() }))
    }

    fn run(&mut self, source: &Source, case: &Case, scenario: &Line) -> Run {
        let mut run = Run { transcript: format!("scenario {}\n", scenario.text), ..Run::default() };
        let outcome = match self.start(Path::new(source.path()), &scenario.text) {
            Ok((mut session, opening)) => {
                let outcome = run.play(&mut session, &opening, case);
                run.session = Some(session);
                outcome
            }
            Err(error) => Err((scenario.number, error.to_string())),
        };
        run.failure = outcome.err().map(|(line, why)| Fault::at(source, line, why));
        run
    }
}

impl Run {
    /// Writes down a reply, and what is asked next unless that is just the next action of the same player.
    fn tell(&mut self, game: &Game, reply: &Reply, asked: &mut String) {
        let log = reply.log.iter().map(|line| line.text.as_str());
        let events: Vec<String> =
            reply.events.iter().map(|event| format!("~ {}{}", "  ".repeat(event.depth), event.text)).collect();
        for line in events
            .iter()
            .map(String::as_str)
            .chain(log)
            .chain(reply.notices.iter().map(String::as_str))
            .chain(reply.text.lines())
        {
            self.transcript += format!("  {}", screen::plain(line)).trim_end();
            self.transcript.push('\n');
        }
        let headline = draw::headline(game);
        let gist = game.decision().filter(|decision| decision.is_action()).map_or(&headline, |decision| &decision.who);
        if reply.moved && gist != asked {
            self.transcript += &format!("  ? {headline}\n");
            asked.clone_from(gist);
        }
    }

    fn play(&mut self, session: &mut Session, opening: &Reply, case: &Case) -> Result<(), (usize, String)> {
        let mut asked = String::new();
        self.tell(&session.game, opening, &mut asked);
        let mut said: Vec<String> = opening.log.iter().map(|line| line.text.clone()).collect();
        let (mut lines, mut judged) = (case.lines.iter(), false);
        while let Some(Line { number, text }) = lines.next() {
            let mut text = text.clone();
            while let Some(more) = session.is_unfinished(&text).then(|| lines.next()).flatten() {
                text = format!("{text}\n{}", more.text);
            }
            self.transcript += &format!("> {}\n", text.replace('\n', "\n. "));
            let (word, rest) = split_command(&text);
            if word == "expect" {
                let found = expect::check(session, rest, &said)
                    .map_err(|why| (*number, format!("this does not hold: {why}")))?;
                self.transcript.extend(found.lines().map(|line| format!("  {line}\n")));
                judged = true;
                continue;
            }
            let reply = session.execute(&text).map_err(|error| match error {
                Error::Refused(why) => (*number, format!("this was refused: {why}")),
                other => (*number, format!("this failed: {other}")),
            })?;
            if std::mem::take(&mut judged) {
                said.clear();
            }
            let told = reply.log.iter().map(|line| line.text.clone()).chain(reply.notices.iter().cloned());
            said.extend(told.chain(reply.text.lines().map(screen::plain)));
            self.tell(&session.game, &reply, &mut asked);
        }
        match session.game.unused_forcing().first() {
            Some(unused) => {
                Err((case.lines.last().map_or(case.line, |last| last.number), format!("{unused} was never used")))
            }
            None => Ok(()),
        }
    }
}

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
    let mut runner = Runner { catalog, ..Runner::default() };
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
