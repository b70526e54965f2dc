//! `rulekeeper sim`: many games played by a bot, and what they add up to.

mod faults;
mod html;
mod json;
mod precision;
mod rows;
mod summary;
mod sweep;
mod table;
mod workers;

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Args, FromArgMatches};
use rulekeeper_engine::{Bot, Bundle, Error, FileKind, Game, Lineup, Rules, Setup};

use crate::catalog::Catalog;
use crate::console;
use crate::start::{Bots, Start};
use summary::{Paired, Summary};
use sweep::Sweep;
pub use workers::Follower;

#[derive(Args)]
#[command(mut_arg("dice", |dice| dice.hide(true)))]
pub struct Sim {
    /// A scenario's or a campaign's id or TOML file
    scenario: String,
    /// How many games to play. Game i, from 0, is played with the seed plus i [default: 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Play until the win rate, or its change, is known to within so many points. --games is then the most to play
    #[arg(long, value_name = "POINTS", value_parser = precision::points)]
    precision: Option<f64>,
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
    /// Play each seed with each value of a field or an option, as in handgun.max_ammo=6,9,12
    #[arg(long, value_name = "WHAT=A,B", value_parser = Sweep::parse, conflicts_with_all = ["compare_packs", "compare_options", "usage"])]
    sweep: Option<Sweep>,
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
    /// Each later arm against the first.
    changes: Vec<Paired>,
    sweep: Option<Sweep>,
    /// With `--precision`, whether it was reached.
    is_precise: Option<bool>,
    seconds: f64,
    interrupted: bool,
}

impl Arm {
    fn new(name: String, catalog: Catalog, bundle: Bundle, setup: Setup) -> Result<(Arm, Rules)> {
        let rules = Rules::load(&bundle)?;
        if rules.play_out(&setup, Bot::Random, 0).map(|_| rules.has_turns())? {
            // That trial is no game of the simulation.
            drop((rules.take_usage(), rules.take_spots()));
            Ok((Arm { name, catalog, bundle, setup, measures: rules.measures() }, rules))
        } else {
            Err(Error::Usage(format!("`{}` has no turns, so there is nothing to simulate", bundle.scenario().id()))
                .into())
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
        let bundle_of = |catalog: &mut Catalog| catalog.bundle(&self.scenario, self.start.ruleset.as_deref());
        let mut own = catalog.clone();
        let bundle = bundle_of(&mut own)?;
        let mut arms = vec![Arm::new("as it is".into(), own, bundle, setup.clone())?];
        if let Some(sweep) = &self.sweep {
            return sweep.arms(&arms[0]);
        }
        let changes: Vec<String> = self
            .compare_packs
            .iter()
            .map(|pack| pack.display().to_string())
            .chain(self.compare_options.clone())
            .collect();
        if !changes.is_empty() {
            let mut catalog = Catalog { packs: [&catalog.packs[..], &self.compare_packs].concat() };
            let bundle = arms[0].1.paired(&bundle_of(&mut catalog)?);
            let options = setup
                .options
                .iter()
                .cloned()
                .chain(self.compare_options.iter().map(|text| Start::option(text)))
                .collect();
            setup.options = options;
            arms.push(Arm::new(format!("with {}", changes.join(", ")), catalog, bundle, setup)?);
        }
        Ok(arms)
    }

    /// So many games by one bot, with all else as the command line has it by default.
    pub fn of(scenario: &str, games: u64, bot: &str, faults: &Path) -> Result<Sim> {
        let words = ["sim", &format!("--games={games}"), &format!("--bot={bot}"), "--", scenario];
        let matches = Sim::augment_args(clap::Command::new("sim")).try_get_matches_from(words)?;
        Ok(Sim { faults: faults.into(), ..Sim::from_arg_matches(&matches)? })
    }

    fn most_games(&self) -> u64 {
        self.games.unwrap_or(if self.precision.is_some() { precision::MOST_GAMES } else { 1000 })
    }

    fn is_precise(&self, first: &Summary, changes: &[Paired]) -> Option<bool> {
        let rates = changes.iter().map(Paired::win_rate).chain(changes.is_empty().then(|| first.win_rate()));
        self.precision.map(|points| precision::is_reached(points, first.games, rates))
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
        let mut changes: Vec<_> =
            arms[1..].iter().map(|other| Paired::new(&arms[0].measures, &other.measures)).collect();

        let began = Instant::now();
        let jobs = self.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
        let (games, mut is_precise) = (self.most_games(), self.precision.map(|_| false));
        let batch = self.precision.map_or((games / (64 * jobs as u64)).clamp(1, 256), |_| precision::GAMES_A_LOOK);
        let plan = workers::Plan { arms: &arms, lineup: &lineup, games, limit: self.limit, jobs, batch, follower };
        plan.play(&rules, |batch| {
            // Other workers may have played on.
            if is_precise == Some(true) {
                return Ok(());
            }
            for (game, playouts) in &batch.games {
                for (at, playout) in playouts.iter().enumerate() {
                    summaries[at].add(*game, playout);
                    rows.as_mut().map(|rows| rows.add(&arms[at], *game, playout)).transpose()?;
                }
                changes.iter_mut().zip(&playouts[1..]).for_each(|(change, other)| change.add(&playouts[0], other));
            }
            summaries
                .iter_mut()
                .zip(batch.counts)
                .for_each(|(summary, (usage, spots))| summary.add_counts(usage, spots));
            is_precise = self.is_precise(&summaries[0], &changes);
            follower.is_stopped.fetch_or(is_precise == Some(true), Ordering::Relaxed);
            Ok(())
        })?;
        let seconds = began.elapsed().as_secs_f64();

        rows.map(rows::Rows::finish).transpose()?;
        for (at, (arm, summary)) in arms.iter().zip(&mut summaries).enumerate() {
            for fault in &mut summary.faults {
                faults::save(fault, arm, at, self, &lineup);
            }
        }
        let scenario = arms[0].bundle.scenario();
        Ok(Results {
            title: format!("{} ({})", scenario.name()?, scenario.id()),
            lineup,
            interrupted: summaries[0].games < games && is_precise != Some(true),
            arms: arms.into_iter().zip(summaries).collect(),
            changes,
            sweep: self.sweep.clone(),
            is_precise,
            seconds,
        })
    }

    /// Plays, and gives the report as a page.
    pub fn page(&self, catalog: &Catalog, follower: &Follower) -> Result<String> {
        Ok(html::report(&self.play(catalog, follower)?))
    }

    /// Plays and reports. Returns whether every game ran without an error.
    pub fn run(&self, catalog: &Catalog) -> Result<bool> {
        let results = self.play(catalog, &Follower::at_the_terminal(self.most_games())?)?;
        let page = self.html.as_ref().map(|file| {
            std::fs::write(file, self.sweep.as_ref().map_or_else(|| html::report(&results), |own| own.page(&results)))
                .with_context(|| format!("{}: cannot be written", file.display()))
        });
        console::print(&if self.json {
            format!("{}\n", json::report(&results))
        } else if let Some(sweep) = &self.sweep {
            sweep.table(&results)
        } else {
            table::report(&results, self.usage)
        })?;
        page.transpose()?;
        let faults = results.arms.iter().flat_map(|(_, summary)| &summary.faults);
        faults.clone().for_each(|fault| console::complain(&fault.to_string()));
        Ok(faults.count() == 0)
    }
}
