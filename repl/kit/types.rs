//! `rulekeeper types`: the files that give an editor completion and type errors in a pack.

use std::path::{Path, PathBuf};

use rulekeeper_engine::{Error, Fault, Library, Result};
use serde_json::json;

use crate::catalog::{Catalog, pack_around, rules_of};
use crate::console;

/// The folder of a pack that holds what is generated. All in it may be replaced.
const FOLDER: &str = ".rulekeeper";
const SETTINGS: &str = ".luarc.json";
/// The first line of a scenario, for editors of TOML.
pub const SCHEMA_LINE: &str = "#:schema ../.rulekeeper/scenario.schema.json\n";

#[derive(clap::Args)]
pub struct Types {
    /// The pack's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
}

/// The paths and texts of a pack's files for editors.
pub(super) fn editor_files(library: &Library, pack: &str) -> Result<Vec<(String, String)>> {
    let rules = rules_of(library, pack)?;
    let withheld = ["basic", "coroutine", "debug", "io", "math", "os", "package", "string"]
        .map(|name| (name.to_string(), json!("disable")));
    let settings = json!({
        "runtime.version": "Lua 5.4",
        "runtime.builtin": serde_json::Map::from_iter(withheld),
        "workspace.library": [FOLDER],
        "workspace.ignoreDir": [".template", FOLDER],
        "workspace.checkThirdParty": false,
        "diagnostics.libraryFiles": "Disable",
        "diagnostics.ignoredFiles": "Disable",
        // Rules know from the state of the game that a field is set, which no checker can follow.
        "type.weakNilCheck": true,
        "type.weakUnionCheck": true,
        "diagnostics.disable": ["need-check-nil", "different-requires"],
    });
    let mut files = vec![
        (SETTINGS.to_string(), format!("{settings:#}\n")),
        (format!("{FOLDER}/rulekeeper.lua"), rules.lua_definitions()),
        (format!("{FOLDER}/scenario.schema.json"), format!("{:#}\n", rules.scenario_schema())),
    ];
    // With these, `require` leads somewhere, and a definition can be gone to.
    for other in rules.bundle().packs().filter(|other| other.name() != pack) {
        let copy = |(name, source): (&str, &rulekeeper_engine::Source)| {
            (format!("{FOLDER}/{}/{name}.lua", other.name()), source.text().to_string())
        };
        files.extend(other.scripts().map(copy));
    }
    Ok(files)
}

pub(super) fn write(dir: &Path, (path, text): &(String, String)) -> Result<(), Fault> {
    let file = dir.join(path);
    let written = file.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(&file, text));
    written.map_err(|error| Fault::in_file(file.display(), format!("cannot be written: {error}")))
}

impl Types {
    pub fn run(&self, mut catalog: Catalog) -> anyhow::Result<()> {
        let no_pack = || Error::Usage(format!("{} is not a pack's folder: it has no pack.toml", self.dir.display()));
        let dir = pack_around(&self.dir.join("pack.toml")).filter(|_| self.dir.is_dir()).ok_or_else(no_pack)?;
        let name = catalog.pack_meant(&dir)?;
        let files = editor_files(&catalog.library()?, &name)?;
        let generated = dir.join(FOLDER);
        if generated.symlink_metadata().is_ok() {
            std::fs::remove_dir_all(&generated).map_err(|error| Fault::in_file(generated.display(), error))?;
        }
        let is_new = |path: &str| path != SETTINGS || dir.join(SETTINGS).symlink_metadata().is_err();
        files.iter().filter(|(path, _)| is_new(path)).try_for_each(|file| write(&dir, file))?;
        Ok(console::print(&format!("Wrote the definitions and the schema in {}.\n", generated.display()))?)
    }
}
