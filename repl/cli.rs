//! The command line.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, CommandFactory, Parser};
use rulekeeper_engine::{Bot, Error, Viewer};
use serde_json::json;

use crate::catalog::Catalog;
use crate::session::{Autosave, Edits, Reply, Resumed, Session, newest_save};
use crate::sim::Sim;
use crate::start::{Bots, Start};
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
    /// Play only these seats or sides, and see only what they do. Bots play the others
    #[arg(long = "seat", value_name = "A,B", value_delimiter = ',', conflicts_with_all = ["case", "watch"])]
    seats: Vec<String>,
    #[command(flatten)]
    bots: Bots,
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

/// The game that the flags name, for its viewer, and what to show of it at first.
fn open(mut catalog: Catalog, play: &Play, resumed: Option<&Resumed>) -> Result<(Session, Reply)> {
    if let Some(case) = &play.case {
        return cases::open(case, catalog);
    }
    let seats = resumed.filter(|_| play.seats.is_empty()).map_or(&play.seats, |resumed| &resumed.seats);
    let saved = play.load.as_ref().or(resumed.map(|resumed| &resumed.file));
    let (mut game, mut report) = match saved {
        Some(file) => catalog.load(file)?,
        None => {
            let mut start = play.start.clone();
            // One of the usual short seeds could be found by trying them all against the rolls.
            start.seed = start.seed.or((!seats.is_empty()).then(rand::random));
            start.game(&mut catalog, play.scenario.as_deref().unwrap_or_default(), play.profile.as_deref())?
        }
    };
    if !seats.is_empty() {
        game.set_viewer(Viewer::Seats(seats.clone()))?;
    }
    if resumed.is_some() {
        report.log = game.log();
        report.log.drain(..report.log.len().saturating_sub(RECALLED_LINES));
    } else if saved.is_none() {
        report.log = game.log();
    }
    Ok((Session::new(game, catalog), report.into()))
}

fn play(catalog: Catalog, play: &Play) -> Result<()> {
    let resumed = play.resume.then(|| newest_save(play.scenario.as_deref())).transpose()?;
    let (mut session, mut opening) = open(catalog, play, resumed.as_ref())?;
    session.lineup = play.bots.lineup(Bot::Search, |word| Ok(session.game.seat(word)?))?;
    session.is_trusted = true;
    session.profile = play.profile.clone().or(resumed.as_ref().and_then(|resumed| resumed.profile.clone()));
    // One who plays a seat cannot `save`, since the file has every secret.
    let is_wanted = play.resume || !play.json || session.game.viewer().is_strict();
    // If the packs have changed, the old save may hold what the new one will not.
    let latest = resumed.filter(|_| opening.notices.is_empty()).map(|resumed| resumed.file);
    session.autosave =
        (is_wanted && !play.no_autosave && play.case.is_none()).then(|| Autosave::new(&session.game, latest));
    session.let_others_play(&mut opening);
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
