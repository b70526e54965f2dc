//! The command line.

mod sitting;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use rulekeeper_engine::Error;
use serde_json::json;

use crate::catalog::Catalog;
use crate::sim::Sim;
use crate::start::Start;
use crate::{cases, chart, console, draw, kit, markup, print};
use sitting::{Play, Serve};

const WELCOME: &str = "\
Rulekeeper plays tabletop games by their rules.

  rulekeeper serve              play at a table in the browser
  rulekeeper play re2/1a        or at a prompt, starting with the first Resident Evil 2 scenario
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
    #[command(mut_arg("scenario", |scenario| scenario.required_unless_present_any(["load", "case", "resume"])))]
    Play(Play),
    /// Play at a table in the browser, alone or with others, or draw a scenario there
    Serve(Serve),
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
    /// Write a pack's cards, or a scenario's set-up sheet, as a page to print
    Print(print::Print),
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
        Some(Subcommand::Play(play)) => play.run(catalog)?,
        Some(Subcommand::Serve(serve)) => serve.run(catalog)?,
        Some(Subcommand::Sim(sim)) => return sim.run(&catalog),
        Some(Subcommand::New(new)) => new.run(catalog)?,
        Some(Subcommand::Check(check)) => return check.run(&catalog),
        Some(Subcommand::Test(test)) => return test.run(&catalog),
        Some(Subcommand::Doc(doc)) => doc.run(catalog)?,
        Some(Subcommand::Types(types)) => types.run(catalog)?,
        Some(Subcommand::Export(export)) => export.run()?,
        Some(Subcommand::Print(print)) => print.run(catalog)?,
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
