//! The command line.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, CommandFactory, Parser};
use rulekeeper_engine::Error;
use serde_json::json;

use crate::catalog::Catalog;
use crate::session::{Autosave, Edits, Session, newest_save};
use crate::sim::Sim;
use crate::start::Start;
use crate::{cases, chart, console, draw, kit, markup, pipe, terminal};

/// How much of its log a resumed game shows.
const RECALLED_LINES: usize = 10;

const WELCOME: &str = "\
Rulekeeper plays tabletop games by their rules.

  rulekeeper play re2/1a        start with the first Resident Evil 2 scenario
  rulekeeper play pig/classic   or with a dice game for two
  rulekeeper play --resume      go on with the last game
  rulekeeper list               see every scenario
  rulekeeper --help             see everything else

At the prompt, type an option's number, or `help`.
";

/// A scriptable rules engine for tabletop games.
#[derive(Parser)]
#[command(name = "rulekeeper", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Subcommand>,
    /// Add a pack: a folder with a pack.toml, or the name of a built-in expansion
    #[arg(long = "pack", value_name = "DIR", global = true)]
    packs: Vec<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Subcommand {
    /// List the scenarios and campaigns
    List {
        /// Print a JSON array
        #[arg(long)]
        json: bool,
    },
    /// Play a scenario, or go on with a saved game
    Play(Play),
    /// Have a bot play many games, and report on them
    Sim(Sim),
    /// Write a new pack or game to start from
    #[command(subcommand)]
    New(kit::New),
    /// Report every fault of a pack or a scenario
    Check(kit::Check),
    /// Run the cases in .test files
    Test(cases::Test),
    /// Describe a kind, event, value, function or card
    Doc(kit::Doc),
    /// Write a pack's definitions and schema for editors afresh
    Types(kit::Types),
    /// Copy a built-in pack into a folder, to read or to fork
    Export(kit::Export),
    /// Print the completions for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
    /// Draw a scenario's map
    #[command(mut_arg("dice", |dice| dice.hide(true)))]
    Map {
        /// A scenario's id or TOML file, or a save
        scenario: String,
        #[command(flatten)]
        start: Start,
        /// Write a picture instead
        #[arg(long, value_name = "FILE")]
        svg: Option<PathBuf>,
    },
}

#[derive(Args)]
struct Play {
    /// A scenario's id or TOML file
    #[arg(required_unless_present_any = ["load", "case", "resume"])]
    scenario: Option<String>,
    #[command(flatten)]
    start: Start,
    /// Go on with a saved game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scenario", "seed", "party", "options", "dice", "ruleset"])]
    load: Option<PathBuf>,
    /// Go on with the last game that was played at the prompt, or with the last of SCENARIO
    #[arg(long, conflicts_with_all = ["load", "case", "seed", "party", "options", "dice", "ruleset"])]
    resume: bool,
    /// Do not save after each input
    #[arg(long)]
    no_autosave: bool,
    /// Open a .test file's first failing case at the line that fails, or any case at FILE:LINE
    #[arg(long, value_name = "FILE[:LINE]", conflicts_with_all = ["scenario", "load", "seed", "party", "options", "dice", "ruleset"])]
    case: Option<String>,
    /// Read unlocks and the like from this file, and add to it what the game gains
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Reload whenever a pack's file is saved
    #[arg(long)]
    watch: bool,
    /// Answer each line of standard input with one line of JSON
    #[arg(long)]
    json: bool,
}

fn list(catalog: &Catalog, as_json: bool) -> Result<()> {
    let mut rows = Vec::new();
    for scenario in catalog.library()?.scenarios() {
        rows.push((
            scenario.id().to_string(),
            scenario.name()?,
            if scenario.is_campaign()? { "campaign" } else { "scenario" },
        ));
    }
    if as_json {
        let rows: Vec<_> =
            rows.iter().map(|(id, name, kind)| json!({ "id": id, "name": name, "kind": kind })).collect();
        return Ok(console::send(format!("{}\n", json!(rows)))?);
    }
    let table: Vec<_> = rows.into_iter().map(|(id, name, kind)| vec![id, kind.to_string(), name]).collect();
    Ok(console::print(&markup::table(&table))?)
}

fn play(mut catalog: Catalog, play: &Play) -> Result<()> {
    let (mut resumed, its_profile) = play.resume.then(|| newest_save(play.scenario.as_deref())).transpose()?.unzip();
    let (mut session, opening) = if let Some(case) = &play.case {
        cases::open(case, catalog)?
    } else {
        let (game, mut report) = match play.load.as_ref().or(resumed.as_ref()) {
            Some(file) => catalog.load(file)?,
            None => {
                play.start.game(&mut catalog, play.scenario.as_deref().unwrap_or_default(), play.profile.as_deref())?
            }
        };
        if resumed.is_some() {
            // If the packs have changed, the old save may hold what the new one will not.
            resumed = resumed.filter(|_| report.notices.is_empty());
            report.log = game.log();
            report.log.drain(..report.log.len().saturating_sub(RECALLED_LINES));
        }
        (Session::new(game, catalog), report.into())
    };
    (session.is_trusted, session.profile) = (true, play.profile.clone().or(its_profile.flatten()));
    let saves_itself = !play.no_autosave && play.case.is_none() && (play.resume || !play.json);
    session.autosave = saves_itself.then(|| Autosave::new(&session.game, resumed));
    let edits = play.watch.then(|| Edits::new(&session));
    if play.json { pipe::play(session, opening, edits) } else { terminal::play(session, opening, edits) }
}

fn map(mut catalog: Catalog, scenario: &str, mut start: Start, svg: Option<&Path>) -> Result<()> {
    start.seed.get_or_insert(1);
    let path = Path::new(scenario);
    let is_save = path.is_file() && !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let (game, _) = if is_save { catalog.load(path)? } else { start.game(&mut catalog, scenario, None)? };
    match svg {
        Some(file) => Ok(chart::write_svg(&game, file)?),
        None => Ok(console::print(&draw::map(&game.map()?, &[], console::width()))?),
    }
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    // The generator panics if its output is closed.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "rulekeeper", &mut script);
    Ok(console::send(script)?)
}

fn dispatch(cli: Cli) -> Result<bool> {
    let catalog = Catalog { packs: cli.packs };
    match cli.command {
        None => console::print(WELCOME)?,
        Some(Subcommand::List { json }) => list(&catalog, json)?,
        Some(Subcommand::Play(args)) => play(catalog, &args)?,
        Some(Subcommand::Sim(sim)) => return sim.run(&catalog),
        Some(Subcommand::New(new)) => new.run(catalog)?,
        Some(Subcommand::Check(check)) => return check.run(&catalog),
        Some(Subcommand::Test(test)) => return test.run(&catalog),
        Some(Subcommand::Doc(doc)) => doc.run(catalog)?,
        Some(Subcommand::Types(types)) => types.run(catalog)?,
        Some(Subcommand::Export(export)) => export.run()?,
        Some(Subcommand::Completions { shell }) => completions(shell)?,
        Some(Subcommand::Map { scenario, start, svg }) => map(catalog, &scenario, start, svg.as_deref())?,
    }
    Ok(true)
}

/// Runs the program with the process's arguments.
pub fn run() -> ExitCode {
    let error = match dispatch(Cli::parse()) {
        Ok(passed) => return ExitCode::from(u8::from(!passed)),
        Err(error) => error,
    };
    console::complain(&format!("error: {error:#}"));
    ExitCode::from(if matches!(error.downcast_ref(), Some(Error::Usage(_))) { 2 } else { 1 })
}
