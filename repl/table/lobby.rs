//! What the lobby offers, and starting the game that was chosen there.

use std::collections::BTreeSet;
use std::time::SystemTime;

use anyhow::Result;
use rulekeeper_engine::{Error, Game, Library, Pack, Rules, Scenario, Setup};
use serde::Deserialize;
use serde_json::{Value, json};

use super::opening::{Opener, Terms};
use crate::catalog::{Catalog, with_requirements};
use crate::session::saves;

const LISTED_SAVES: usize = 50;

/// A game as the lobby's form has it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wish {
    scenario: String,
    /// The names of its expansions. If left out, those that the command line gave.
    packs: Option<Vec<String>>,
    #[serde(default)]
    party: Vec<String>,
    #[serde(default)]
    options: Vec<(String, String)>,
    /// As text, since JavaScript cannot hold every seed as a number.
    seed: Option<String>,
    #[serde(default)]
    manual_dice: bool,
}

fn described(pack: &Pack) -> Value {
    json!({ "name": pack.name(), "description": pack.description() })
}

/// Every pack with its scenarios, and the saved games.
pub fn contents(terms: &Terms) -> Result<Value> {
    let (library, mut games) = (terms.catalog.library()?, Vec::new());
    for pack in library.packs() {
        let mut scenarios = Vec::new();
        for scenario in library.scenarios().filter(|listed| pack.scenarios().iter().any(|own| own.id() == listed.id()))
        {
            scenarios.push(json!({
                "id": scenario.id(),
                "name": scenario.name()?,
                "brief": scenario.brief()?,
                "is_campaign": scenario.is_campaign()?,
                "is_stand_in": scenario.is_stand_in()?,
            }));
        }
        games.extend((!scenarios.is_empty()).then(|| json!({ "pack": described(pack), "scenarios": scenarios })));
    }
    let saves = saves().take(LISTED_SAVES).map(|(time, save)| {
        json!({
            "sitting": save.sitting(),
            "scenario": library.scenarios().map(Scenario::id).find(|id| save.is_of(id)),
            "is_finished": save.is_finished(),
            "time": time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs(),
        })
    });
    Ok(json!({ "games": games, "saves": saves.collect::<Vec<_>>() }))
}

/// The packs that can be added to some others: those that build on them, and are no game of their own.
fn expansions<'a>(library: &'a Library, needed: &BTreeSet<String>) -> Vec<&'a Pack> {
    let games: BTreeSet<String> = library.scenarios().filter_map(|scenario| scenario.ruleset().ok()).collect();
    let fits = |pack: &&Pack| {
        let all = with_requirements(library, vec![pack.name().into()]);
        let is_related = all.iter().any(|name| needed.contains(name)) || (all.len() == 1 && pack.dir().is_some());
        is_related && all.iter().all(|name| needed.contains(name) || !games.contains(name))
    };
    library.packs().filter(|pack| !needed.contains(pack.name())).filter(fits).collect()
}

/// A wish's rules, with the packs that it has and those that it could have.
struct Gathered {
    catalog: Catalog,
    rules: Rules,
    expansions: Vec<Value>,
}

impl Wish {
    fn gather(&self, terms: &Terms) -> Result<Gathered> {
        let library = terms.catalog.library()?;
        let scenario = library.scenario(&self.scenario)?;
        let home = scenario.id().split('/').next().unwrap_or_default();
        let needed = with_requirements(&library, vec![scenario.ruleset()?, home.into()]);
        let is_given = |name: &str| !terms.catalog.keeping(|own| own == name).packs.is_empty();
        let is_chosen =
            |name: &str| self.packs.as_ref().map_or_else(|| is_given(name), |own| own.contains(&name.into()));

        let offered = expansions(&library, &needed);
        let chosen: Vec<String> =
            offered.iter().map(|pack| pack.name().into()).filter(|name: &String| is_chosen(name)).collect();
        let added = with_requirements(&library, chosen.clone());
        let mut catalog = terms.catalog.keeping(|name| needed.contains(name) || added.contains(name));
        catalog.packs.extend(chosen.iter().filter(|name| !is_given(name)).map(Into::into));
        let rules = Rules::load(&catalog.library()?.bundle(scenario)?)?;
        let row = |pack: &&Pack| json!({ "pack": described(pack), "is_chosen": is_chosen(pack.name()) });
        Ok(Gathered { catalog, rules, expansions: offered.iter().map(row).collect() })
    }

    /// What can be chosen for it.
    pub fn choices(&self, terms: &Terms) -> Result<Value> {
        let Gathered { rules, expansions, .. } = self.gather(terms)?;
        let mut choices = json!(rules.setup_choices());
        choices["expansions"] = expansions.into();
        Ok(choices)
    }

    pub fn opener(self, terms: Terms) -> Opener {
        Box::new(move || {
            let Gathered { catalog, rules, .. } = self.gather(&terms)?;
            let seed = self.seed.as_deref().map(str::trim).filter(|seed| !seed.is_empty()).map(str::parse).transpose();
            let seed = seed.map_err(|_| Error::Usage(format!("a seed is a whole number from 0 to {}", u64::MAX)))?;
            let mut setup = Setup::new(seed.unwrap_or_else(rand::random));
            setup.options =
                terms.profile.as_ref().map(|file| rules.read_profile(file)).transpose()?.unwrap_or_default();
            setup.options.extend(self.options);
            (setup.party, setup.manual_dice) = (self.party, self.manual_dice);
            let (game, report) = Game::start(&rules, &setup)?;
            Ok((terms.session(game, catalog)?, report.into()))
        })
    }
}
