//! `rulekeeper sim`: many games played by a bot, and what they add up to.

mod faults;
mod html;
mod json;
mod rows;
mod summary;
mod table;
mod workers;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Args, FromArgMatches};
use rulekeeper_engine::{Bot, Bundle, Error, FileKind, Game, Lineup, Rules, Setup};

use crate::catalog::Catalog;
use crate::console;
use crate::start::{Bots, Start};
use summary::{Paired, Summary};
pub use workers::Follower;

#[derive(Args)]
#[command(mut_arg("dice", |dice| dice.hide(true)))]
pub struct Sim {
    /// A scenario's or a campaign's id or TOML file
    scenario: String,
    /// How many games to play. Game i, from 0, is played with the seed plus i
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    #[command(flatten)]
    bots: Bots,
    #[command(flatten)]
    start: Start,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Play each seed again with this pack added, and compare
    #[arg(long = "compare-pack", value_name = "DIR")]
    compare_packs: Vec<PathBuf>,
    /// Play each seed again with this option set, and compare
    #[arg(long = "compare-option", value_name = "NAME=VALUE")]
    compare_options: Vec<String>,
    /// Call a game unfinished after this many decisions
    #[arg(long = "max-decisions", value_name = "N", default_value_t = 50_000)]
    limit: u64,
    /// List how often every card, hook and action was used
    #[arg(long)]
    usage: bool,
    /// Print one JSON object instead of a table
    #[arg(long)]
    json: bool,
    /// Write a row for each game
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a page with plots and a map
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Where to save the first few games that fail
    #[arg(long, value_name = "DIR", default_value = ".")]
    faults: PathBuf,
}

/// One way of playing each seed: as it stands, or with what is being compared.
struct Arm {
    name: String,
    catalog: Catalog,
    bundle: Bundle,
    setup: Setup,
    measures: Vec<&'static str>,
}

/// Everything that the reports are made from.
struct Results {
    title: String,
    lineup: Lineup,
    arms: Vec<(Arm, Summary)>,
    paired: Option<Paired>,
    seconds: f64,
    interrupted: bool,
}

impl Arm {
    fn new(name: String, mut catalog: Catalog, sim: &Sim, setup: Setup) -> Result<(Arm, Rules)> {
        let (scenario, ruleset) = (&sim.scenario, sim.start.ruleset.as_deref());
        let bundle = catalog.bundle(scenario, ruleset)?;
        let rules = Rules::load(&bundle)?;
        if rules.play_out(&setup, Bot::Random, 0).map(|_| rules.has_turns())? {
            // That trial is no game of the simulation.
            drop((rules.take_usage(), rules.take_spots()));
            Ok((Arm { name, catalog, bundle, setup, measures: rules.measures() }, rules))
        } else {
            Err(Error::Usage(format!("`{scenario}` has no turns, so there is nothing to simulate")).into())
        }
    }

    fn setup(&self, game: u64) -> Setup {
        let mut setup = self.setup.clone();
        setup.seed = setup.seed.wrapping_add(game);
        setup
    }
}

impl Sim {
    fn arms(&self, catalog: &Catalog) -> Result<Vec<(Arm, Rules)>> {
        let mut setup = self.start.setup();
        if setup.manual_dice {
            return Err(Error::Usage("a simulation rolls its own dice".into()).into());
        }
        let mut arms = vec![Arm::new("as it is".into(), catalog.clone(), self, setup.clone())?];
        let changes: Vec<String> = self
            .compare_packs
            .iter()
            .map(|pack| pack.display().to_string())
            .chain(self.compare_options.clone())
            .collect();
        if !changes.is_empty() {
            let catalog = Catalog { packs: [&catalog.packs[..], &self.compare_packs].concat() };
            let options = setup
                .options
                .iter()
                .cloned()
                .chain(self.compare_options.iter().map(|text| Start::option(text)))
                .collect();
            setup.options = options;
            arms.push(Arm::new(format!("with {}", changes.join(", ")), catalog, self, setup)?);
        }
        Ok(arms)
    }

    /// So many games by one bot, with all else as the command line has it by default.
    pub fn of(scenario: &str, games: u64, bot: &str, faults: &Path) -> Result<Sim> {
        let words = ["sim", &format!("--games={games}"), &format!("--bot={bot}"), "--", scenario];
        let matches = Sim::augment_args(clap::Command::new("sim")).try_get_matches_from(words)?;
        Ok(Sim { faults: faults.into(), ..Sim::from_arg_matches(&matches)? })
    }

    fn play(&self, catalog: &Catalog, follower: &Follower) -> Result<Results> {
        let (arms, rules): (Vec<Arm>, Vec<Rules>) = self.arms(catalog)?.into_iter().unzip();
        let seat = |word: &str| Ok(Game::start(&rules[0], &arms[0].setup)?.0.seat(word)?);
        let lineup = self.bots.lineup(Bot::Random, seat)?;
        if self.csv.is_some() && self.csv == self.html {
            return Err(Error::Usage("--csv and --html need different files".into()).into());
        }
        self.csv.as_deref().map(|file| FileKind::Table.may_replace(file)).transpose().map_err(Error::from)?;
        self.html.as_deref().map(|file| FileKind::Page.may_replace(file)).transpose().map_err(Error::from)?;
        let mut rows = self.csv.as_deref().map(|file| rows::Rows::create(file, &arms)).transpose()?;
        let mut summaries: Vec<Summary> = arms.iter().map(|arm| Summary::new(arm.measures.len())).collect();
        let mut paired = arms.get(1).map(|other| Paired::new(&arms[0].measures, &other.measures));

        let began = Instant::now();
        let jobs = self.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
        let plan = workers::Plan { arms: &arms, lineup: &lineup, games: self.games, limit: self.limit, jobs, follower };
        plan.play(&rules, |batch| {
            for (game, playouts) in &batch.games {
                for (at, playout) in playouts.iter().enumerate() {
                    summaries[at].add(*game, playout);
                    rows.as_mut().map(|rows| rows.add(&arms[at], *game, playout)).transpose()?;
                }
                paired.iter_mut().for_each(|paired| paired.add(&playouts[0], &playouts[1]));
            }
            summaries
                .iter_mut()
                .zip(batch.counts)
                .for_each(|(summary, (usage, spots))| summary.add_counts(usage, spots));
            Ok(())
        })?;
        let seconds = began.elapsed().as_secs_f64();

        rows.map(rows::Rows::finish).transpose()?;
        for (at, (arm, summary)) in arms.iter().zip(&mut summaries).enumerate() {
            for fault in &mut summary.faults {
                faults::save(fault, arm, at > 0, self, &lineup);
            }
        }
        let scenario = arms[0].bundle.scenario();
        Ok(Results {
            title: format!("{} ({})", scenario.name()?, scenario.id()),
            lineup,
            interrupted: summaries[0].games < self.games,
            arms: arms.into_iter().zip(summaries).collect(),
            paired,
            seconds,
        })
    }

    /// Plays, and gives the report as a page.
    pub fn page(&self, catalog: &Catalog, follower: &Follower) -> Result<String> {
        Ok(html::report(&self.play(catalog, follower)?))
    }

    /// Plays and reports. Returns whether every game ran without an error.
    pub fn run(&self, catalog: &Catalog) -> Result<bool> {
        let results = self.play(catalog, &Follower::at_the_terminal(self.games)?)?;
        let page = self.html.as_ref().map(|file| {
            std::fs::write(file, html::report(&results))
                .with_context(|| format!("{}: cannot be written", file.display()))
        });
        console::print(&if self.json {
            format!("{}\n", json::report(&results))
        } else {
            table::report(&results, self.usage)
        })?;
        page.transpose()?;
        let faults = results.arms.iter().flat_map(|(_, summary)| &summary.faults);
        faults.clone().for_each(|fault| console::complain(&fault.to_string()));
        Ok(faults.count() == 0)
    }
}
