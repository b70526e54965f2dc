//! The packs at hand, and the choice of those that one game needs.

use std::sync::Arc;

use super::pack::Requirement;
use super::{INTERFACE, Pack, Scenario, Toml};
use crate::fault::{Error, Origin, Result, Source, suggest};

/// The packs that games can draw on.
#[derive(Clone, Debug, Default)]
pub struct Library {
    packs: Vec<Arc<Pack>>,
    enabled: Vec<String>,
}

/// The text of everything that one game is played by. It can be sent to other threads, each of
/// which loads its own [`Rules`](crate::Rules) from it.
#[derive(Clone, Debug)]
pub struct Bundle {
    /// Dependencies first.
    pub(crate) packs: Vec<Arc<Pack>>,
    /// How many of `packs` make up the rule set. The rest are add-ons.
    pub(crate) core: usize,
    /// The scenario that is played, then those that it lists if it is a campaign.
    pub(crate) scenarios: Vec<Scenario>,
    /// The definitions of the rules that these are compared with, whose cards are to be shuffled as they are there.
    pub(crate) paired: Option<Arc<[String]>>,
}

impl Library {
    /// Makes a pack available. It takes the place of any pack of the same name.
    pub fn add(&mut self, pack: Pack) {
        self.packs.retain(|known| known.name() != pack.name());
        self.packs.push(Arc::new(pack));
    }

    /// Loads a pack into every game, on top of what the scenario requires.
    pub fn enable(&mut self, name: &str) -> Result<()> {
        let name = self.pack(name).ok_or_else(|| Error::Usage(self.no_pack(name)))?.name().to_string();
        if !self.enabled.contains(&name) {
            self.enabled.push(name);
        }
        Ok(())
    }

    /// Every pack, in the order of adding.
    pub fn packs(&self) -> impl Iterator<Item = &Pack> {
        self.packs.iter().map(|pack| &**pack)
    }

    /// Every scenario and campaign, but for those that replace another.
    pub fn scenarios(&self) -> impl Iterator<Item = &Scenario> {
        self.packs().flat_map(Pack::scenarios).filter(|scenario| scenario.replaces().is_none())
    }

    /// The scenario with this id, as written. [`Library::bundle`] puts any replacement in its place.
    pub fn scenario(&self, id: &str) -> Result<&Scenario> {
        self.packs().flat_map(Pack::scenarios).find(|scenario| scenario.id() == id.to_lowercase()).ok_or_else(|| {
            Error::Usage(format!("no scenario is called `{id}`{}", suggest(id, self.scenarios().map(Scenario::id))))
        })
    }

    /// What is played for a scenario, if one of some packs replaces it.
    fn replaced(&self, scenario: &Scenario, packs: &[String]) -> Result<Scenario> {
        let own =
            scenario.replaces().map(|(id, origin)| self.scenario(&id).map_err(|why| origin.fault(why.to_string())));
        if let Some(original) = own.transpose()? {
            return Ok(Scenario { id: original.id.clone(), ..scenario.clone() });
        }
        let mut loaded = Vec::new();
        packs.iter().try_for_each(|name| self.gather(name, None, &mut Vec::new(), &mut loaded))?;
        let mut rivals = loaded.iter().flat_map(|pack| pack.scenarios());
        let rival = rivals.rfind(|other| other.replaces().is_some_and(|(id, _)| id == scenario.id));
        Ok(Scenario { id: scenario.id.clone(), under: scenario.under.clone(), ..rival.unwrap_or(scenario).clone() })
    }

    /// Gathers a scenario, its rule set, the enabled packs and all that they require.
    pub fn bundle(&self, scenario: &Scenario) -> Result<Bundle> {
        let mut scenarios = vec![self.replaced(scenario, &self.enabled)?];
        for listed in Toml::parse(&scenarios[0].toml)?.list_of("scenarios")? {
            let scenario = self.scenario(listed.text()?).map_err(|error| listed.fault(error.to_string()))?;
            scenarios.push(self.replaced(scenario, &self.enabled)?);
        }
        self.bundle_all(scenarios, &self.enabled)
    }

    /// Gathers a pack, the enabled packs and all that they require, with no scenario: to read about, and not to play.
    /// `scripted` adds what the scripts of the pack's scenarios declare, though two of them may clash.
    pub fn bundle_pack(&self, name: &str, scripted: bool) -> Result<Bundle> {
        let mut packs = Vec::new();
        for name in [name].into_iter().chain(self.enabled.iter().map(String::as_str)) {
            self.gather(name, None, &mut Vec::new(), &mut packs)?;
        }
        let own = self.pack(name).into_iter().flat_map(|pack| pack.scenarios()).filter(|_| scripted);
        let scripts = own.map(|scenario| Scenario { toml: Source::new("", ""), ..scenario.clone() });
        let scenarios = [Scenario::new("", Source::new("", ""), None)].into_iter().chain(scripts).collect();
        Ok(Bundle { core: packs.len(), packs, scenarios, paired: None })
    }

    /// The same scenarios and packs as another bundle's, as they are in this library.
    pub fn refresh(&self, bundle: &Bundle) -> Result<Bundle> {
        let mut scenarios = bundle.scenarios.clone();
        if let Some(file) = scenarios[0].loose_file().filter(|file| file.is_file()) {
            scenarios[0] = Scenario { under: scenarios[0].under.clone(), ..Scenario::read(file)? };
        }
        self.bundle_again(&scenarios, bundle.add_ons().map(Pack::name))
    }

    /// A scenario that this library lacks keeps the text that it has.
    pub(crate) fn bundle_again<'a>(
        &self,
        scenarios: &[Scenario],
        packs: impl Iterator<Item = &'a str>,
    ) -> Result<Bundle> {
        let packs: Vec<String> = packs.map(str::to_string).collect();
        let current = |old: &Scenario| match self.scenario(old.id()) {
            Ok(now) if old.pack.is_some() => {
                self.replaced(&Scenario { under: old.under.clone(), ..now.clone() }, &packs)
            }
            _ => Ok(old.clone()),
        };
        self.bundle_all(scenarios.iter().map(current).collect::<Result<_>>()?, &packs)
    }

    fn bundle_all(&self, scenarios: Vec<Scenario>, add_ons: &[String]) -> Result<Bundle> {
        let mut packs = Vec::new();
        let documents = scenarios.iter().map(|scenario| Toml::parse(&scenario.toml)).collect::<Result<Vec<_>, _>>()?;
        for document in &documents {
            let ruleset = document.need("ruleset")?;
            match &scenarios[0].under {
                Some(other) => self.gather(other, None, &mut Vec::new(), &mut packs)?,
                None => self.gather(ruleset.text()?, Some(&ruleset.origin), &mut Vec::new(), &mut packs)?,
            }
        }
        let core = packs.len();
        // Under other rules, the pack that a scenario comes from would bring its own rule set along.
        let homes =
            scenarios.iter().filter_map(|scenario| scenario.pack.as_ref()).filter(|_| scenarios[0].under.is_none());
        for name in homes.chain(add_ons) {
            self.gather(name, None, &mut Vec::new(), &mut packs)?;
        }
        Ok(Bundle { packs, core, scenarios, paired: None })
    }

    /// The pack of this name.
    pub fn pack(&self, name: &str) -> Option<&Pack> {
        self.shared(name).map(|pack| &**pack)
    }

    fn shared(&self, name: &str) -> Option<&Arc<Pack>> {
        self.packs.iter().find(|pack| pack.name() == name.trim().to_lowercase())
    }

    fn no_pack(&self, name: &str) -> String {
        let hint = Some(suggest(name, self.packs().map(Pack::name))).filter(|hint| !hint.is_empty());
        format!("no pack is called `{name}`{}", hint.as_deref().unwrap_or("; give its folder with --pack"))
    }

    fn gather(&self, name: &str, by: Option<&Origin>, chain: &mut Vec<String>, out: &mut Vec<Arc<Pack>>) -> Result<()> {
        let blame = |message: String| by.map_or(Error::Usage(message.clone()), |origin| origin.fault(&message).into());
        let pack = self.shared(name).ok_or_else(|| blame(self.no_pack(name)))?;
        if out.iter().any(|done| done.name() == pack.name()) {
            return Ok(());
        }
        if chain.iter().any(|open| open == pack.name()) {
            return Err(blame(format!(
                "packs require each other in a circle: {} > {name}; drop one of these requirements",
                chain.join(" > ")
            )));
        }
        chain.push(pack.name().to_string());
        for Requirement { name, versions, origin } in &pack.requires {
            self.gather(name, Some(origin), chain, out)?;
            let found = self.pack(name).and_then(|found| found.version.as_ref());
            if let Some(wanted) = versions.as_ref().filter(|wanted| found.is_none_or(|found| !wanted.matches(found))) {
                let found = found.map_or("states no `version`".into(), |version| format!("is {version}"));
                let cure = "get a version that fits, or change this line";
                return Err(origin
                    .fault(format!("this needs `{name}` {wanted}, but the one here {found}; {cure}"))
                    .into());
            }
        }
        chain.pop();
        out.push(pack.clone());
        Ok(())
    }
}

impl Bundle {
    /// The scenario or campaign that is played.
    pub fn scenario(&self) -> &Scenario {
        &self.scenarios[0]
    }

    /// The scenarios that it lists, if it is a campaign.
    #[doc(hidden)]
    pub fn listed_scenarios(&self) -> &[Scenario] {
        &self.scenarios[1..]
    }

    /// The packs that were added to the scenario's rule set.
    pub fn add_ons(&self) -> impl Iterator<Item = &Pack> {
        self.packs().skip(self.core)
    }

    /// A pack, and all that it requires.
    pub(crate) fn reach_of<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        let mut reach = vec![name];
        for pack in self.packs.iter().rev() {
            if reach.contains(&pack.name()) {
                reach.extend(pack.requires());
            }
        }
        reach
    }

    /// The version of the script interface that a pack is written for. What is in no pack has version 1.
    pub(crate) fn interface_of(&self, name: &str) -> i64 {
        self.packs().find(|pack| pack.name() == name).map_or(1, |pack| pack.interface.version)
    }

    /// The oldest version of the script interface that any of its files is written for.
    pub(crate) fn oldest_interface(&self) -> i64 {
        let homes = self.scenarios.iter().filter(|scenario| !scenario.is_placeholder()).map(Scenario::home);
        self.packs().map(Pack::name).chain(homes).map(|name| self.interface_of(name)).min().unwrap_or(INTERFACE)
    }

    /// Every script, spreadsheet and scenario file.
    pub fn sources(&self) -> Vec<&Source> {
        let scenarios = self.scenarios.iter().flat_map(|scenario| scenario.script.iter().chain([&scenario.toml]));
        self.packs.iter().flat_map(|pack| pack.sources()).chain(scenarios).collect()
    }

    /// The same with other texts for some scripts of one pack and its scenarios.
    pub(crate) fn rewritten(&self, name: &str, new_text: impl Fn(&Source) -> Option<String>) -> Bundle {
        let mut bundle = self.clone();
        let packs = bundle.packs.iter_mut().filter(|pack| pack.name() == name);
        let scenarios = bundle.scenarios.iter_mut().filter(|scenario| scenario.home() == name);
        let scripts = packs.flat_map(|pack| Arc::make_mut(pack).scripts.values_mut());
        for script in scripts.chain(scenarios.flat_map(|scenario| &mut scenario.script)) {
            if let Some(text) = new_text(script) {
                *script = Source::new(script.path(), &text);
            }
        }
        bundle
    }

    /// The packs, in the order in which they load.
    pub fn packs(&self) -> impl Iterator<Item = &Pack> {
        self.packs.iter().map(|pack| &**pack)
    }
}
