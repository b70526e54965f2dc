//! Packs: folders of scripts and scenarios with a `pack.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use semver::{Version, VersionReq};
use xxhash_rust::xxh3::Xxh3;

use super::spreadsheet::plain_path;
use super::{Interface, Renames, Scenario, Spreadsheet, Toml};
use crate::fault::{Fault, Origin, Result, Source};

const MAX_FILES: usize = 5000;
const MAX_BYTES: usize = 32 << 20;

/// A pack's files, read into memory.
#[derive(Clone, Debug)]
pub struct Pack {
    name: String,
    description: Option<String>,
    pub(crate) version: Option<Version>,
    pub(crate) interface: Interface,
    pub(crate) renames: Renames,
    pub(crate) requires: Vec<Requirement>,
    /// By path within the pack, without `.lua`.
    pub(crate) scripts: BTreeMap<String, Source>,
    pub(crate) spreadsheets: Vec<Spreadsheet>,
    scenarios: Vec<Scenario>,
    dir: Option<PathBuf>,
}

/// One entry of `requires`: `"re2"`, or `"re2 >= 1.2"`.
#[derive(Clone, Debug)]
pub(crate) struct Requirement {
    pub name: String,
    pub versions: Option<VersionReq>,
    pub origin: Origin,
}

impl Requirement {
    fn read(node: &Toml) -> Result<Requirement, Fault> {
        let text = node.text()?.trim();
        let (name, versions) = text.split_at(text.find(['<', '>', '=', '^', '~']).unwrap_or(text.len()));
        let wrong = |why| node.fault(format!("write a requirement as \"re2\" or \"re2 >= 1.2\": {why}"));
        let versions = (!versions.is_empty()).then(|| versions.parse().map_err(wrong)).transpose()?;
        Ok(Requirement { name: name.trim().to_lowercase(), versions, origin: node.origin.clone() })
    }
}

/// `1`, `1.2` or `1.2.3`.
fn read_version(node: &Toml) -> Result<Version, Fault> {
    let wrong = || node.fault("write a version as numbers with dots, in quotes: \"1.2\"");
    let text = node.text().map_err(|_| wrong())?.trim();
    ["", ".0", ".0.0"].iter().find_map(|rest| format!("{text}{rest}").parse().ok()).ok_or_else(wrong)
}

/// The files, with small letters in the paths that have a meaning: those of tests and of scenarios.
fn in_small_letters(files: impl IntoIterator<Item = (String, Source)>) -> Result<BTreeMap<String, Source>, Fault> {
    let mut by_path = BTreeMap::new();
    for (path, source) in files {
        let small = path.to_lowercase();
        let path = if small.starts_with("tests/") || small.starts_with("scenarios/") { small } else { path };
        let twin = by_path.insert(path, source.clone()).filter(|twin: &Source| twin.path() != source.path());
        if let Some(twin) = twin.filter(|twin| twin.path().to_lowercase() == source.path().to_lowercase()) {
            let why = format!("its name differs from that of {} only in letter case; rename one", twin.path());
            return Err(Fault::in_file(source.path(), why));
        }
    }
    Ok(by_path)
}

impl Pack {
    /// Reads a pack from a folder that holds a `pack.toml`.
    pub fn read(dir: &Path) -> Result<Pack> {
        if !dir.join("pack.toml").is_file() {
            return Err(Fault::in_file(dir.display(), "this is not a pack: it has no pack.toml").into());
        }
        let mut pack = Pack::from_files(Pack::files_in(dir)?)?;
        pack.dir = std::path::absolute(dir).ok();
        Ok(pack)
    }

    /// The Lua and TOML files and the spreadsheets under a folder, outside `tests/` and dot-folders, by relative path.
    fn files_in(dir: &Path) -> Result<Vec<(String, Source)>> {
        let wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || !(name.starts_with('.') || (entry.depth() == 1 && name.eq_ignore_ascii_case("tests")))
        };
        let root = dir.canonicalize().map_err(|error| Fault::in_file(dir.display(), error))?;
        // What is wrong with this file is told when the pack is made from it.
        let manifest = Source::read(&dir.join("pack.toml")).and_then(|source| Toml::parse(&source));
        let spreadsheets = manifest.and_then(|manifest| Spreadsheet::paths(&manifest)).unwrap_or_default();
        let (mut files, mut bytes) = (Vec::new(), 0);
        for entry in walkdir::WalkDir::new(dir).sort_by_file_name().into_iter().filter_entry(wanted) {
            let entry = entry.map_err(|error| Fault::in_file(dir.display(), error))?;
            let path = entry.path();
            let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
            let is_sheet =
                spreadsheets.contains(&plain_path(&path.strip_prefix(dir).unwrap_or(path).to_string_lossy()));
            if entry.file_type().is_dir() || (extension != "lua" && extension != "toml" && !is_sheet) {
                continue;
            }
            if !path.canonicalize().is_ok_and(|real| real.starts_with(&root)) {
                return Err(Fault::in_file(path.display(), "this link leads out of the pack").into());
            }
            let inner = path.strip_prefix(dir).unwrap_or(path).with_extension(extension);
            let parts = inner.iter().map(|part| part.to_string_lossy());
            let source = Source::read(path)?;
            bytes += source.text().len();
            if files.len() >= MAX_FILES || bytes > MAX_BYTES {
                let limits = format!(
                    "a pack may have at most {MAX_FILES} scripts and scenarios, of {} MB in all",
                    MAX_BYTES >> 20
                );
                return Err(Fault::in_file(dir.display(), limits).into());
            }
            files.push((parts.collect::<Vec<_>>().join("/"), source));
        }
        Ok(files)
    }

    /// Makes a pack from files that are already in memory, by their paths within the pack.
    pub fn from_files(files: impl IntoIterator<Item = (String, Source)>) -> Result<Pack> {
        let is_loaded = |path: &str| !path.starts_with("tests/") && !path.split('/').any(|part| part.starts_with('.'));
        let files: BTreeMap<String, Source> =
            in_small_letters(files)?.into_iter().filter(|(path, _)| is_loaded(path)).collect();
        let manifest = Toml::parse(files.get("pack.toml").ok_or_else(|| Fault::new("a pack needs a pack.toml"))?)?;
        // This comes first, since a later interface may have other keys.
        let interface = Interface::read(&manifest)?;
        manifest.only_keys(&[
            "name",
            "requires",
            "description",
            "version",
            "interface",
            "added",
            "renamed",
            "sheets",
        ])?;
        let named = manifest.get("name").ok_or_else(|| manifest.fault("`name` is missing"))?;
        let name = named.text()?.trim().to_lowercase();
        let is_odd = |c: char| c.is_control() || "/\\:<>=^~".contains(c);
        if !name.starts_with(char::is_alphanumeric) || name.contains(is_odd) || name == "kernel" || name == "file" {
            let rule = "a pack's name starts with a letter or a digit, has none of / \\ : < > = ^ ~, and is not `kernel` or `file`";
            return Err(named.fault(rule).into());
        }
        let requires = manifest.list_of("requires")?.iter().map(Requirement::read).collect::<Result<_, _>>()?;
        let version = manifest.get("version").map(read_version).transpose()?;
        let renames =
            Renames::read(&manifest, files.iter().filter(|(path, _)| *path != "pack.toml").map(|(_, file)| file))?;
        let (mut scripts, mut scenarios) = (BTreeMap::new(), Vec::new());
        for (path, source) in &files {
            match path.strip_prefix("scenarios/") {
                Some(file) => scenarios.extend(file.strip_suffix(".toml").map(|stem| Scenario {
                    id: format!("{name}/{}", stem),
                    pack: Some(name.clone()),
                    under: None,
                    is_on_disk: false,
                    toml: source.clone(),
                    script: files.get(&format!("scenarios/{stem}.lua")).cloned(),
                })),
                None => scripts.extend(path.strip_suffix(".lua").map(|stem| (stem.to_string(), source.clone()))),
            }
        }
        let description = manifest.get("description").and_then(|own| own.text().ok()).map(str::to_string);
        let spreadsheets = Spreadsheet::all(&manifest, files.iter())?;
        Ok(Pack {
            name,
            description,
            version,
            interface,
            renames,
            requires,
            scripts,
            spreadsheets,
            scenarios,
            dir: None,
        })
    }

    /// Gives a version to a pack that states none.
    pub fn or_version(mut self, version: &str) -> Pack {
        self.version = self.version.or(version.parse().ok());
        self
    }

    /// The name in `pack.toml`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The description in `pack.toml`.
    pub fn description(&self) -> Option<&str> {
        self.description.as_deref()
    }

    /// The names of the packs that it requires.
    pub fn requires(&self) -> impl Iterator<Item = &str> {
        self.requires.iter().map(|required| required.name.as_str())
    }

    /// Its Lua files, each by the name that `require` knows it by.
    pub fn scripts(&self) -> impl Iterator<Item = (&str, &Source)> {
        self.scripts.iter().map(|(name, source)| (name.as_str(), source))
    }

    /// The folder that [`Pack::read`] read it from.
    pub fn dir(&self) -> Option<&Path> {
        self.dir.as_deref()
    }

    /// Its scenarios and campaigns, sorted by id.
    pub fn scenarios(&self) -> &[Scenario] {
        &self.scenarios
    }

    /// Its scripts, and then its spreadsheets.
    pub(crate) fn sources(&self) -> impl Iterator<Item = &Source> {
        self.scripts.values().chain(self.spreadsheets.iter().map(|sheet| &sheet.source))
    }

    /// Changes when any script or spreadsheet does.
    pub(crate) fn digest(&self) -> String {
        let mut hasher = Xxh3::new();
        for (path, source) in self.scripts.iter().chain(self.spreadsheets.iter().map(|own| (&own.kind, &own.source))) {
            for part in [path, "\0", source.text().trim_end(), "\0"] {
                hasher.update(part.as_bytes());
            }
        }
        format!("{:016x}", hasher.digest())
    }
}
