//! Finding packs and scenarios: built in, named with `--pack`, or lying in files.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use rulekeeper_engine::{Bundle, Error, Fault, Game, Library, Pack, Report, Result, Save, Scenario, Source};

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

/// The checkout that this program is being run from: the one around it, or the one that Cargo runs it for.
fn checkout() -> Option<PathBuf> {
    let by_cargo = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let exe = std::env::current_exe().unwrap_or_default();
    let is_checkout =
        |dir: &PathBuf| ["scripts", "scenarios", "engine", "repl"].iter().all(|part| dir.join(part).is_dir());
    exe.ancestors().map(Path::to_path_buf).chain(by_cargo).find(is_checkout)
}

/// The files under `scripts/` or `scenarios/`, by their paths below it.
fn builtin_files(folder: &str, embedded: &Dir) -> Result<Vec<(String, Source)>> {
    let named = |path: String, text: &str| (Source::new(&format!("{folder}/{path}"), text), path);
    let mut files = Vec::new();
    if let Some(root) = checkout() {
        files.extend(Pack::files_in(&root.join(folder))?.into_iter().map(|(path, source)| named(path, source.text())));
    } else {
        let mut dirs = vec![embedded];
        while let Some(dir) = dirs.pop() {
            dirs.extend(dir.dirs());
            let path = |file: &include_dir::File| file.path().to_string_lossy().replace('\\', "/");
            files.extend(dir.files().filter_map(|file| Some(named(path(file), file.contents_utf8()?))));
        }
    }
    Ok(files.into_iter().map(|(source, path)| (path, source)).collect())
}

/// The packs that ship with Rulekeeper. In a checkout they are read from disk, so edits need no rebuild.
pub fn builtin_library() -> Result<Library> {
    let mut packs = std::collections::BTreeMap::<String, Vec<(String, Source)>>::new();
    for (folder, embedded, prefix) in [("scripts", &SCRIPTS, ""), ("scenarios", &SCENARIOS, "scenarios/")] {
        for (path, source) in builtin_files(folder, embedded)? {
            if let Some((pack, rest)) = path.split_once('/') {
                packs.entry(pack.into()).or_default().push((format!("{prefix}{rest}"), source));
            }
        }
    }
    let mut library = Library::default();
    for files in packs.into_values() {
        library.add(Pack::from_files(files)?);
    }
    Ok(library)
}

/// The folder of the pack that a file is in, if it is in one.
pub fn pack_around(file: &Path) -> Option<PathBuf> {
    let relative = file.ancestors().skip(1).map(|dir| if dir.as_os_str().is_empty() { Path::new(".") } else { dir });
    let absolute = std::path::absolute(file).ok()?;
    relative.chain(absolute.ancestors().skip(1)).find(|dir| dir.join("pack.toml").is_file()).map(Path::to_path_buf)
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

    /// Gathers a scenario, given its id or its file. A file in a pack brings the pack along.
    pub fn bundle(&mut self, scenario: &str) -> Result<Bundle> {
        let path = Path::new(scenario);
        if !(path.is_file() || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))) {
            let library = self.library()?;
            return library.bundle(library.scenario(scenario)?);
        }
        let loose = Scenario::read(path)?;
        let same = |a: &Path, b: &Path| a.canonicalize().ok() == b.canonicalize().ok();
        let home = pack_around(path).filter(|dir| same(&dir.join("scenarios"), &path.with_file_name(".")));
        self.packs.extend(home.filter(|dir| !self.packs.iter().any(|known| same(known, dir))));
        self.library()?.bundle(&loose)
    }

    /// Opens a save. A pack that was not named is looked for where the save last saw it.
    pub fn load(&mut self, path: &Path) -> Result<(Game, Report)> {
        let save = Save::read(path)?;
        let mut catalog = self.clone();
        let named = catalog.library()?;
        for (name, dir) in save.packs() {
            let given = named.packs().any(|pack| pack.name() == name && pack.dir().is_some());
            catalog.packs.extend(dir.filter(|dir| !given && dir.join("pack.toml").is_file()));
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
