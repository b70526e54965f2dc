//! Starting the game of a case, and running the case in it.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use clap::Parser;
use rulekeeper_engine::{Bundle, Fault, Game, Mutation, Rules, Source};

use super::parse::{Case, Line};
use super::transcript::Transcript;
use crate::catalog::{Catalog, pack_around};
use crate::session::{Reply, Session};
use crate::start::Start;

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
pub struct Run {
    pub transcript: String,
    pub failure: Option<Fault>,
    pub session: Option<Session>,
    /// The marks that it passed, those in loading its rules included.
    pub marks: BTreeSet<usize>,
}

struct Loaded {
    catalog: Catalog,
    rules: Rules,
    /// The marks that loading passed.
    marks: BTreeSet<usize>,
}

pub struct Runner {
    catalog: Catalog,
    /// Each input is also made with nobody watching.
    pub both_ways: bool,
    /// Games share their rules, which are slower to load than a case is to play.
    loaded: HashMap<(Catalog, String, Option<String>), Loaded>,
    /// What is done to the scripts before they load.
    rewrite: Box<dyn Fn(&Bundle) -> Bundle>,
}

impl Runner {
    pub fn new(catalog: Catalog) -> Runner {
        Runner { catalog, both_ways: false, loaded: HashMap::new(), rewrite: Box::new(Bundle::clone) }
    }

    pub fn rewriting(self, rewrite: impl Fn(&Bundle) -> Bundle + 'static) -> Runner {
        Runner { rewrite: Box::new(rewrite), ..self }
    }

    /// The rules of every case that has been run.
    pub fn rules(&self) -> impl Iterator<Item = &Rules> {
        self.loaded.values().map(|loaded| &loaded.rules)
    }

    /// Starts a case's game. Paths are relative to its file, and the pack around the file is loaded.
    fn start(&mut self, file: &Path, line: &str) -> anyhow::Result<(Session, Reply, BTreeSet<usize>)> {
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
            let rules = Rules::load(&(self.rewrite)(&catalog.bundle(&key.1, key.2.as_deref())?))?;
            self.loaded.insert(key.clone(), Loaded { catalog, marks: Mutation::marks_passed(&rules), rules });
        }
        let Loaded { catalog, rules, marks } = &self.loaded[&key];
        parsed.start.seed.get_or_insert(1);
        let (game, report) = Game::start(rules, &parsed.start.setup())?;
        let opening = Reply { log: report.log, moved: true, ..Reply::default() };
        Ok((Session::new(game, catalog.clone()), opening, marks.clone()))
    }

    pub fn run(&mut self, source: &Source, case: &Case, scenario: &Line) -> Run {
        let mut transcript = Transcript::new(scenario, self.both_ways);
        let (outcome, session, mut marks) = match self.start(Path::new(source.path()), &scenario.text) {
            Ok((mut session, opening, marks)) => (transcript.play(&mut session, &opening, case), Some(session), marks),
            Err(error) => (Err((scenario.number, error.to_string())), None, BTreeSet::new()),
        };
        let failure = outcome.err().map(|(line, why)| Fault::at(source, line, why));
        marks.extend(self.rules().flat_map(Mutation::marks_passed));
        Run { transcript: transcript.text, failure, session, marks }
    }
}
