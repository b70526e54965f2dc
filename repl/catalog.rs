//! Finding packs and scenarios: built in, named with `--pack`, or lying in files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use rulekeeper_engine::{Bundle, Error, Fault, Game, Library, Pack, Report, Result, Rules, Save, Scenario, Source};

/// Files by their paths within a pack.
pub type Files = Vec<(String, Source)>;

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

/// The checkout that this program is being run from: the one around it, or the one that Cargo runs it for.
pub fn checkout() -> Option<PathBuf> {
    let by_cargo = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let exe = std::env::current_exe().unwrap_or_default();
    let is_checkout =
        |dir: &PathBuf| ["scripts", "scenarios", "engine", "repl"].iter().all(|part| dir.join(part).is_dir());
    exe.ancestors().map(Path::to_path_buf).chain(by_cargo).find(is_checkout)
}

/// The folders that the built-in packs are read from. An installed program has none.
pub fn builtin_folders() -> Vec<PathBuf> {
    checkout().map_or_else(Vec::new, |root| vec![root.join("scripts"), root.join("scenarios")])
}

/// Every text file under a folder, by its path below it.
fn files_under(dir: &Path) -> Result<Files> {
    let mut files = Vec::new();
    for entry in
        walkdir::WalkDir::new(dir).sort_by_file_name().into_iter().filter(|_| dir.is_dir() && !dir.is_symlink())
    {
        let path = entry.map_err(|error| Fault::in_file(dir.display(), error))?.into_path();
        if !path.is_symlink()
            && path
                .extension()
                .is_some_and(|extension| ["lua", "toml", "test", "csv"].iter().any(|known| extension == *known))
        {
            let inner = path.strip_prefix(dir).unwrap_or(&path).to_string_lossy().replace('\\', "/");
            files.push((inner, Source::read(&path)?));
        }
    }
    Ok(files)
}

/// The files of an embedded folder, by their paths below it.
pub fn embedded_files(embedded: &Dir) -> Files {
    let (mut files, mut dirs) = (Vec::new(), vec![embedded]);
    while let Some(dir) = dirs.pop() {
        dirs.extend(dir.dirs());
        for (file, text) in dir.files().filter_map(|file| Some((file, file.contents_utf8()?))) {
            let path = file.path().strip_prefix(embedded.path()).unwrap_or(file.path());
            let path = path.to_string_lossy().replace('\\', "/");
            files.push((path.clone(), Source::new(&path, text)));
        }
    }
    files
}

/// The files of each built-in pack, as they would lie in a folder of its own.
pub fn builtin_files() -> Result<BTreeMap<String, Files>> {
    let mut packs = BTreeMap::<String, Files>::new();
    for (folder, embedded, prefix) in [("scripts", &SCRIPTS, ""), ("scenarios", &SCENARIOS, "scenarios/")] {
        let files = checkout().map_or_else(|| Ok(embedded_files(embedded)), |root| files_under(&root.join(folder)))?;
        for (path, source) in files {
            if let Some((pack, rest)) = path.split_once('/').filter(|(pack, _)| !pack.starts_with('.')) {
                let source = Source::new(&format!("{folder}/{path}"), source.text());
                packs.entry(pack.into()).or_default().push((format!("{prefix}{rest}"), source));
            }
        }
    }
    Ok(packs)
}

/// The name of the built-in pack that a folder of the checkout belongs to.
pub fn builtin_at(dir: &Path) -> Option<String> {
    let (dir, root) = (dir.canonicalize().ok()?, checkout()?.canonicalize().ok()?);
    let inner = ["scripts", "scenarios"].iter().find_map(|folder| dir.strip_prefix(root.join(folder)).ok())?;
    Some(inner.iter().next()?.to_string_lossy().into())
}

/// What `new pack` starts an add-on to a pack from: the files of its `.template` folder.
pub fn template_of(pack: &Pack) -> Result<Files> {
    if let Some(dir) = pack.dir() {
        return files_under(&dir.join(".template"));
    }
    let files = builtin_files()?.remove(pack.name()).unwrap_or_default().into_iter();
    Ok(files.filter_map(|(path, source)| Some((path.strip_prefix(".template/")?.into(), source))).collect())
}

/// The packs that ship with Rulekeeper. In a checkout they are read from disk, so edits need no rebuild.
pub fn builtin_library() -> Result<Library> {
    let mut library = Library::default();
    for files in builtin_files()?.into_values() {
        library.add(Pack::from_files(files)?.or_version(env!("CARGO_PKG_VERSION")));
    }
    Ok(library)
}

/// The folder of the pack that a file is in, if it is in one.
pub fn pack_around(file: &Path) -> Option<PathBuf> {
    let relative = file.ancestors().skip(1).map(|dir| if dir.as_os_str().is_empty() { Path::new(".") } else { dir });
    let absolute = std::path::absolute(file).ok()?;
    relative.chain(absolute.ancestors().skip(1)).find(|dir| dir.join("pack.toml").is_file()).map(Path::to_path_buf)
}

/// A pack's rules with no scenario, for reading about.
pub fn rules_of(library: &Library, pack: &str) -> Result<Rules> {
    Rules::load(&library.bundle_pack(pack, true)?).or_else(|_| Rules::load(&library.bundle_pack(pack, false)?))
}

/// Some packs, and all that they require.
pub fn with_requirements(library: &Library, mut waiting: Vec<String>) -> BTreeSet<String> {
    let mut all = BTreeSet::new();
    while let Some(name) = waiting.pop() {
        if all.insert(name.clone()) {
            waiting.extend(library.pack(&name).into_iter().flat_map(Pack::requires).map(String::from));
        }
    }
    all
}

/// The built-in packs and those that the user has named. Each use reads the files afresh.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Catalog {
    /// Folders, or names of built-in packs.
    pub packs: Vec<PathBuf>,
}

impl Catalog {
    pub fn library(&self) -> Result<Library> {
        let mut library = builtin_library()?;
        for named in &self.packs {
            let mut name = named.to_string_lossy().into_owned();
            let is_builtin = library.packs().any(|pack| pack.name() == name);
            if named.join("pack.toml").is_file() || (!is_builtin && (named.exists() || named.components().count() > 1))
            {
                let pack = Pack::read(named)?;
                name = pack.name().into();
                library.add(pack);
            }
            library.enable(&name)?;
        }
        Ok(library)
    }

    /// The name of the pack that some text means: a path in a pack, or else a name. A folder is added to the self.
    pub fn pack_meant(&mut self, text: &Path) -> Result<String> {
        let around = text.exists().then(|| pack_around(&text.join("pack.toml"))).flatten();
        match (builtin_at(text), around) {
            (Some(name), _) => Ok(name),
            (None, Some(dir)) => {
                let name = Pack::read(&dir)?.name().to_string();
                self.packs.push(dir);
                Ok(name)
            }
            (None, None) => {
                let (mut library, name) = (self.library()?, text.to_string_lossy().to_lowercase());
                if library.pack(&name).is_none() && (text.exists() || text.components().count() > 1) {
                    return Err(Error::Usage(format!(
                        "{} is not in a pack: no pack.toml is there, or above it",
                        text.display()
                    )));
                }
                library.enable(&name).map(|()| name)
            }
        }
    }

    /// The same without the packs whose names are not wanted.
    pub fn keeping(&self, is_wanted: impl Fn(&str) -> bool) -> Catalog {
        let name =
            |named: &PathBuf| Pack::read(named).map_or(named.to_string_lossy().into(), |pack| pack.name().to_string());
        Catalog { packs: self.packs.iter().filter(|named| is_wanted(&name(named))).cloned().collect() }
    }

    /// Gathers a scenario, given its id or its file. A file in a pack brings the pack along.
    pub fn bundle(&mut self, scenario: &str, ruleset: Option<&str>) -> Result<Bundle> {
        let path = Path::new(scenario);
        let under = |scenario: Scenario| ruleset.into_iter().fold(scenario, Scenario::under);
        if !(path.is_file() || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))) {
            let library = self.library()?;
            return library.bundle(&under(library.scenario(scenario)?.clone()));
        }
        let loose = under(Scenario::read(path)?);
        let same = |a: &Path, b: &Path| a.canonicalize().ok() == b.canonicalize().ok();
        let home = pack_around(path).filter(|dir| same(&dir.join("scenarios"), &path.with_file_name(".")));
        self.packs.extend(home.filter(|dir| !self.packs.iter().any(|known| same(known, dir))));
        self.library()?.bundle(&loose)
    }

    /// Opens a save. A pack that was not named is looked for where the save last saw it, then beside the save.
    pub fn load(&mut self, path: &Path) -> Result<(Game, Report)> {
        let save = Save::read(path)?;
        let mut catalog = self.clone();
        let named = catalog.library()?;
        for (name, dir) in save.packs() {
            let given = named.packs().any(|pack| pack.name() == name && pack.dir().is_some());
            let Some(dir) = dir.filter(|_| !given) else { continue };
            let last = dir.to_string_lossy().rsplit(['/', '\\']).next().unwrap_or_default().to_string();
            let is_it = |dir: &PathBuf| {
                dir.join("pack.toml").is_file() && Pack::read(dir).is_ok_and(|pack| pack.name() == name)
            };
            catalog.packs.extend([dir, path.parent().unwrap_or(path).join(last)].into_iter().find(is_it));
        }
        let (game, mut report) = Game::load(&catalog.library()?, &save).map_err(|error| match error {
            Error::Usage(why) => Fault::in_file(path.display(), why).into(),
            other => other,
        })?;
        for unused in
            named.packs().filter(|pack| pack.dir().is_some() && save.packs().all(|(name, _)| name != pack.name()))
        {
            report
                .notices
                .push(format!("The pack `{}` is no part of this saved game, and is not loaded.", unused.name()));
        }
        *self = catalog;
        Ok((game, report))
    }
}
