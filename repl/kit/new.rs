//! `rulekeeper new` and `export`: writing a pack to start from. Nothing is ever overwritten.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use rulekeeper_engine::{Error, Fault, INTERFACE, Library, Pack, Result, Rules, Scenario, Source};

use super::lineage;
use super::types::{SCHEMA_LINE, editor_files, write};
use crate::catalog::{Catalog, Files, builtin_files, embedded_files, template_of};
use crate::console;

static RULESET: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/ruleset");
/// For a rule set that has no template of its own. It is no pack as it stands, so a dot keeps `test` away from it.
static ADD_ON: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/.add-on");

/// In a template, these stand for the new pack's name and for its rule set's.
const OWN_NAME: &str = "my-pack";
const BASE_NAME: &str = "base-pack";

const TITLE: &str = "\
-- `base-pack` is what several titles share, and no whole game. Declare here what yours adds: first its
-- characters, and its default party with `extend.ruleset \"base-pack\" { party = { ... } }`.
-- `rulekeeper doc` lists what is there already.
";

const BOX_HEADING: &str = "\
-- These values are stand-ins. Correct each from your own components, and then set `stand_in = false`.
-- What you delete here keeps its built-in value.
";

const SHEETS_HEADING: &str = "
# The values in these are stand-ins. Correct each from your own components, and then set `stand_in` to FALSE.
# An empty cell keeps the built-in value.
[sheets]
";

#[derive(clap::Subcommand)]
pub enum New {
    /// An add-on with one card, one scenario and one test
    Pack(AddOn),
    /// A small, complete game to grow from
    Ruleset {
        /// The folder to write. Its name becomes the pack's
        dir: PathBuf,
    },
    /// A pack that lists every stand-in of a game, to fill in from the real components
    Box {
        #[command(flatten)]
        add_on: AddOn,
        /// Write the cards as spreadsheets, and not as Lua
        #[arg(long)]
        sheets: bool,
    },
}

#[derive(clap::Args)]
pub struct AddOn {
    /// The folder to write. Its name becomes the pack's
    dir: PathBuf,
    /// The game: a built-in pack's name, or a pack's folder
    #[arg(long = "for", value_name = "RULESET")]
    base: PathBuf,
}

#[derive(clap::Args)]
pub struct Export {
    /// A built-in pack's name
    name: String,
    /// The folder to write. With --pack, it takes the place of the built-in pack
    dir: PathBuf,
}

type Texts = Vec<(String, String)>;

fn name_for(dir: &Path, library: &Library) -> Result<String> {
    let whole = dir.canonicalize().or_else(|_| std::path::absolute(dir)).unwrap_or_default();
    let stem = whole.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<&str> = stem.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = words.join("-");
    if !name.starts_with(char::is_alphabetic) || ["kernel", "file"].contains(&&*name) || library.pack(&name).is_some() {
        let why = "a pack is named after its folder, with a letter first, and no other pack may have that name";
        return Err(Error::Usage(format!("`{stem}` will not do as a name: {why}")));
    }
    Ok(name)
}

fn filled(template: Files, name: &str, base: &str) -> Texts {
    let fill = |(path, source): (String, Source)| {
        // A template's own template is filled in when it is used.
        let text = match path.starts_with(".template/") {
            true => source.text().to_string(),
            false => source.text().replace(BASE_NAME, base).replace(OWN_NAME, name),
        };
        (path, text)
    };
    template.into_iter().map(fill).collect()
}

fn manifest(name: &str, base: &str) -> (String, String) {
    (
        "pack.toml".into(),
        format!("name = \"{name}\"\nversion = \"0.1\"\ninterface = {INTERFACE}\nrequires = [\"{base}\"]\n"),
    )
}

/// A scenario's files under another stem, with some lines before its TOML.
pub fn copied(scenario: &Scenario, stem: &str, lead: &str) -> Texts {
    let (toml, script) = scenario.files();
    let script = script.map(|script| (format!("scenarios/{stem}.lua"), script.text().to_string()));
    let lines = toml.text().lines().filter(|line| !line.starts_with("#:schema") && !line.starts_with("replaces"));
    let text = lines.fold(lead.to_string(), |text, line| text + line + "\n");
    script.into_iter().chain([(format!("scenarios/{stem}.toml"), text)]).collect()
}

fn add_on(library: &Library, family: &[Pack], name: &str) -> Result<Texts> {
    // What several titles share has no scenario of its own, and is where a port starts.
    let has_titles = library.packs().any(|other| other.requires().any(|base| base == family[0].name()));
    if has_titles && family.iter().all(|pack| pack.scenarios().is_empty()) {
        return Ok(vec![
            manifest(name, family[0].name()),
            ("rules.lua".into(), TITLE.replace(BASE_NAME, family[0].name())),
        ]);
    }
    let templates = family.iter().map(|pack| Ok((pack.name(), template_of(pack)?))).collect::<Result<Vec<_>>>()?;
    let mut files = match templates.into_iter().find(|(_, files)| !files.is_empty()) {
        Some((base, template)) => filled(template, name, base),
        None => {
            let mut files = filled(embedded_files(&ADD_ON), name, family[0].name());
            let is_single = |scenario: &&Scenario| !scenario.is_campaign().unwrap_or(true);
            if let Some(first) = family.iter().flat_map(Pack::scenarios).find(is_single) {
                files.retain(|(path, _)| !path.starts_with("scenarios/"));
                files.extend(copied(first, "first", ""));
            }
            files
        }
    };
    files.retain(|(path, _)| path != "pack.toml");
    files.push(manifest(name, family[0].name()));
    Ok(files)
}

fn own_box(library: &Library, family: &[Pack], name: &str, has_sheets: bool) -> Result<Texts> {
    let rules = Rules::load(&library.bundle_pack(family[0].name(), false)?)?;
    let sheets = if has_sheets { rules.stand_in_sheets() } else { Vec::new() };
    let scripts = rules.stand_ins().into_iter().filter(|(kind, _)| sheets.iter().all(|(own, _)| own != kind));
    let mut files: Texts =
        scripts.map(|(kind, script)| (format!("{kind}.lua"), format!("{BOX_HEADING}{script}"))).collect();
    files.extend(sheets.iter().map(|(kind, sheet)| (format!("{kind}.csv"), sheet.clone())));
    for scenario in family.iter().flat_map(Pack::scenarios) {
        if scenario.is_stand_in()? {
            let lead = format!(
                "# Correct this from your own book, and delete its `stand_in`.\n# Its special rules, if it has any, are in the .lua file beside it.\nreplaces = \"{}\"\n",
                scenario.id()
            );
            files.extend(copied(scenario, &scenario.id().replace('/', "-"), &lead));
        }
    }
    if files.is_empty() {
        return Err(Error::Usage(format!("`{}` has no stand-ins", family[0].name())));
    }
    let (path, mut text) = manifest(name, family[0].name());
    if !sheets.is_empty() {
        text += SHEETS_HEADING;
        text.extend(sheets.iter().map(|(kind, _)| format!("{} = \"{kind}.csv\"\n", toml_edit::Key::new(kind))));
    }
    files.push((path, text));
    Ok(files)
}

/// Writes an add-on that has nothing in it yet, and gives its name.
pub fn write_bare_pack(library: Library, dir: &Path, base: &str) -> anyhow::Result<String> {
    let name = name_for(dir, &library)?;
    let files = vec![manifest(&name, lineage(&library, base)?[0].name())];
    write_pack(dir, library, files).map(|_| name)
}

/// Adds the files for editors, makes sure that the pack loads and that nothing is in the way, and writes it. Gives the
/// words that say so.
fn write_pack(dir: &Path, mut library: Library, mut files: Texts) -> anyhow::Result<String> {
    for (_, text) in files.iter_mut().filter(|(path, _)| path.starts_with("scenarios/") && path.ends_with(".toml")) {
        text.insert_str(0, SCHEMA_LINE);
    }
    files.sort();
    let listed: String = files.iter().map(|(path, _)| format!("  {path}\n")).collect();
    let sources = files.iter().map(|(path, text)| (path.clone(), Source::new(&dir.join(path).to_string_lossy(), text)));
    let pack = Pack::from_files(sources)?;
    library.add(pack.clone());
    files.extend(editor_files(&library, pack.name())?);
    if let Some(taken) = files.iter().map(|(path, _)| dir.join(path)).find(|file| file.symlink_metadata().is_ok()) {
        return Err(Fault::in_file(taken.display(), "this exists already, so nothing was written").into());
    }
    files.iter().try_for_each(|file| write(dir, file))?;
    let at = shlex::try_quote(&dir.to_string_lossy()).unwrap_or_default().into_owned();
    let mut next = vec![format!("check {at}")];
    next.extend(files.iter().any(|(path, _)| path.starts_with("tests/")).then(|| format!("test {at}")));
    next.extend(pack.scenarios().first().map(|first| format!("play {} --pack {at}", first.id())));
    let next: String = next.iter().map(|line| format!("  rulekeeper {line}\n")).collect();
    Ok(format!("Wrote the pack `{}` in {at}:\n{listed}Next:\n{next}", pack.name()))
}

impl New {
    pub fn run(&self, mut catalog: Catalog) -> anyhow::Result<()> {
        let (dir, base) = match self {
            New::Pack(AddOn { dir, base }) | New::Box { add_on: AddOn { dir, base }, .. } => (dir, base),
            New::Ruleset { dir } => {
                let library = catalog.library()?;
                let name = name_for(dir, &library)?;
                return Ok(console::print(&write_pack(dir, library, filled(embedded_files(&RULESET), &name, &name))?)?);
            }
        };
        let base = catalog.pack_meant(base)?;
        let library = catalog.library()?;
        let (name, family) = (name_for(dir, &library)?, lineage(&library, &base)?);
        let files = if let New::Box { sheets, .. } = self {
            own_box(&library, &family, &name, *sheets)
        } else {
            add_on(&library, &family, &name)
        };
        console::print(&write_pack(dir, library, files?)?)?;
        let beside = family.iter().filter(|pack| pack.dir().is_some());
        let reminder = |pack: &Pack| format!("Each of these also needs --pack with the folder of `{}`.\n", pack.name());
        Ok(console::print(&beside.map(reminder).collect::<String>())?)
    }
}

impl Export {
    pub fn run(&self) -> anyhow::Result<()> {
        let library = Catalog::default().library()?;
        let name = lineage(&library, &self.name)?[0].name().to_string();
        let files = builtin_files()?.remove(&name).unwrap_or_default().into_iter();
        let mut files: Texts = files.map(|(path, source)| (path, source.text().to_string())).collect();
        for (_, text) in files.iter_mut().filter(|(path, text)| path == "pack.toml" && !text.contains("\nversion")) {
            *text = text.replacen('\n', concat!("\nversion = \"", env!("CARGO_PKG_VERSION"), "\"\n"), 1);
        }
        Ok(console::print(&write_pack(&self.dir, library, files)?)?)
    }
}
