//! A scenario's files.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Toml;
use crate::fault::{Origin, Result, Source};

/// A scenario or campaign: a TOML file, and the script of the same name beside it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scenario {
    pub(crate) id: String,
    pub(crate) pack: Option<String>,
    pub(crate) toml: Source,
    pub(crate) script: Option<Source>,
    /// The pack whose rules apply, if not the one that the file names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) under: Option<String>,
    /// It belongs to no pack, and was read from its file. A save cannot claim this, and so have any file read.
    #[serde(skip)]
    pub(crate) is_on_disk: bool,
}

impl Scenario {
    /// Reads a scenario that belongs to no pack.
    pub fn read(path: &Path) -> Result<Scenario> {
        let exact = path.with_extension("lua");
        let small = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let beside = path.with_file_name(".").read_dir().into_iter().flatten().flatten();
        let mut scripts: Vec<_> = beside.map(|entry| path.with_file_name(entry.file_name())).collect();
        scripts.retain(|other| small(other) == small(&exact));
        scripts.sort();
        let script = [exact].into_iter().chain(scripts).find(|script| script.is_file());
        let script = script.map(|script| Source::read(&script)).transpose()?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Scenario { is_on_disk: true, ..Scenario::new(&stem, Source::read(path)?, script) })
    }

    /// A scenario that belongs to no pack, from text.
    pub fn new(stem: &str, toml: Source, script: Option<Source>) -> Scenario {
        Scenario { id: format!("file/{stem}"), pack: None, toml, script, under: None, is_on_disk: false }
    }

    /// The name of its pack, or `file` outside any.
    pub(crate) fn home(&self) -> &str {
        self.pack.as_deref().unwrap_or("file")
    }

    /// Whether it has no TOML, as in a bundle that is only to be read about.
    pub(crate) fn is_placeholder(&self) -> bool {
        self.toml.path().is_empty()
    }

    /// The TOML file, and the script if it has one.
    pub fn files(&self) -> (&Source, Option<&Source>) {
        (&self.toml, self.script.as_ref())
    }

    /// The id of the scenario that this one is to be played in place of, and where it says so.
    pub(crate) fn replaces(&self) -> Option<(String, Origin)> {
        let root = self.toml.text().contains("replaces").then(|| Toml::parse(&self.toml).ok())??;
        let node = root.get("replaces")?;
        Some((node.text().unwrap_or_default().trim().to_lowercase(), node.origin.clone()))
    }

    /// `PACK/STEM`, or `file/STEM` outside any pack.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The TOML file, if [`Scenario::read`] read it.
    pub fn loose_file(&self) -> Option<&Path> {
        self.is_on_disk.then(|| Path::new(self.toml.path()))
    }

    /// Whether two have the same text, wherever their files are.
    pub(crate) fn reads_like(&self, other: &Scenario) -> bool {
        fn texts(scenario: &Scenario) -> (&str, Option<&str>) {
            (scenario.toml.text().trim_end(), scenario.script.as_ref().map(|script| script.text().trim_end()))
        }
        texts(self) == texts(other)
    }

    /// The name that the file gives.
    pub fn name(&self) -> Result<String> {
        Ok(Toml::parse(&self.toml)?.need("name")?.text()?.to_string())
    }

    /// The pack whose rules the file names.
    pub fn ruleset(&self) -> Result<String> {
        Ok(Toml::parse(&self.toml)?.need("ruleset")?.text()?.trim().to_lowercase())
    }

    /// The text that introduces it.
    pub fn brief(&self) -> Result<Option<String>> {
        Ok(Toml::parse(&self.toml)?.get("text").and_then(|own| own.text().ok()).map(str::to_string))
    }

    /// The same scenario, played by the rules of another pack than it names.
    pub fn under(self, ruleset: &str) -> Scenario {
        Scenario { under: Some(ruleset.into()), ..self }
    }

    /// The same scenario with other text in its TOML file.
    #[doc(hidden)]
    pub fn with_text(&self, text: &str) -> Scenario {
        Scenario { toml: Source::new(self.toml.path(), text), ..self.clone() }
    }

    /// The pack that was given to [`Scenario::under`].
    pub fn other_ruleset(&self) -> Option<&str> {
        self.under.as_deref()
    }

    /// Whether it says that it is invented, in whole or in part.
    pub fn is_stand_in(&self) -> Result<bool> {
        Ok(Toml::parse(&self.toml)?.get("stand_in").is_some_and(|mark| mark.data().is_true()))
    }

    /// Whether this strings other scenarios together.
    pub fn is_campaign(&self) -> Result<bool> {
        Ok(Toml::parse(&self.toml)?.get("scenarios").is_some())
    }
}
