//! The script files of one game. Lua shortens long chunk names, so it knows each file by a number.

use crate::library::Bundle;
use crate::name::Name;
use crate::source::{Origin, Source};

pub(crate) struct File {
    pub source: Source,
    pub pack: Name,
    /// What `require` calls it within its pack. A scenario's script has no such name.
    pub module: Option<String>,
    /// Its pack and all that this requires. A scenario's script reaches every pack.
    pub reach: Vec<Name>,
    /// The packs whose files `require` finds without the pack's name, the nearest last.
    pub homes: Vec<Name>,
    /// Files of one group count as one pack when definitions and changes are ordered.
    pub group: usize,
    pub scope: Option<Name>,
    pub add_on: bool,
}

/// In load order. The first is the kernel's own declarations.
pub(crate) struct Files(Vec<File>);

impl Default for Files {
    fn default() -> Files {
        let source = Source::new("kernel/core.lua", include_str!("../lua/core.lua"));
        let (pack, reach, homes) = (Name::new("kernel"), Vec::new(), Vec::new());
        Files(vec![File { source, pack, module: None, reach, homes, group: 0, scope: None, add_on: false }])
    }
}

impl Files {
    pub fn of(bundle: &Bundle) -> Files {
        let mut files = Files::default();
        for (at, pack) in bundle.packs.iter().enumerate() {
            let mut reach = vec![Name::new(pack.name())];
            for other in bundle.packs.iter().rev() {
                if reach.contains(&Name::new(other.name())) {
                    reach.extend(other.requires.iter().map(|required| Name::new(&required.name)));
                }
            }
            files.0.extend(pack.scripts.iter().map(|(module, source)| File {
                source: source.clone(),
                pack: Name::new(pack.name()),
                module: Some(module.clone()),
                reach: reach.clone(),
                homes: vec![reach[0]],
                group: 1 + at,
                scope: None,
                add_on: at >= bundle.core,
            }));
        }
        for (at, scenario) in bundle.scenarios.iter().enumerate().filter(|(at, s)| !bundle.scenarios[..*at].contains(s))
        {
            files.0.extend(scenario.script.iter().map(|source| File {
                source: source.clone(),
                pack: Name::new(scenario.pack.as_deref().unwrap_or("file")),
                module: None,
                reach: bundle.packs().map(|pack| Name::new(pack.name())).collect(),
                homes: scenario.id().split('/').take(1).chain(scenario.pack.as_deref()).map(Name::new).collect(),
                group: 1 + bundle.packs.len() + at,
                scope: (at > 0 && !scenario.is_placeholder()).then(|| Name::new(scenario.id())),
                add_on: false,
            }));
        }
        files
    }

    pub fn get(&self, number: usize) -> &File {
        self.0.get(number).unwrap_or(&self.0[0])
    }

    pub fn iter(&self) -> impl Iterator<Item = &File> {
        self.0.iter()
    }

    pub fn chunk_name(number: usize) -> String {
        format!("=<<{number}>>")
    }

    /// The file that a function was written in, and its first line.
    pub fn origin_of(&self, function: &mlua::Function) -> Option<Origin> {
        let info = function.info();
        let place = format!("{}:{}:", info.short_src?, info.line_defined?);
        let (number, line, _) = Files::locate(&place)?;
        Some(Origin { source: self.get(number).source.clone(), line })
    }

    /// Splits `<<3>>:12: rest` into the file's number, the line and the rest.
    pub fn locate(text: &str) -> Option<(usize, usize, &str)> {
        let (number, rest) = text.trim_start().strip_prefix("<<")?.split_once(">>:")?;
        let (line, rest) = rest.split_once(':')?;
        Some((number.parse().ok()?, line.parse().ok()?, rest.trim_start()))
    }
}
