//! The script files of one game. Lua shortens long chunk names, so it knows each file by a number.

use crate::fault::{Origin, Source};
use crate::model::Name;
use crate::packs::{Bundle, INTERFACE};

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
    /// The version of the script interface that it is written for.
    pub interface: i64,
}

/// In load order. The first is the kernel's own declarations.
pub(crate) struct Files(Vec<File>);

impl Files {
    pub fn of(bundle: &Bundle) -> Files {
        let mut files = vec![File {
            source: Source::new("kernel/core.lua", include_str!("../../lua/core.lua")),
            pack: Name::new("kernel"),
            module: None,
            reach: Vec::new(),
            homes: Vec::new(),
            group: 0,
            scope: None,
            add_on: false,
            interface: INTERFACE,
        }];
        for (at, pack) in bundle.packs().enumerate() {
            let reach: Vec<Name> = bundle.reach_of(pack.name()).into_iter().map(Name::new).collect();
            files.extend(pack.scripts.iter().map(|(module, source)| File {
                source: source.clone(),
                pack: Name::new(pack.name()),
                module: Some(module.clone()),
                reach: reach.clone(),
                homes: vec![Name::new(pack.name())],
                group: 1 + at,
                scope: None,
                add_on: at >= bundle.core,
                interface: pack.interface.version,
            }));
        }
        for (at, scenario) in bundle.scenarios.iter().enumerate().filter(|(at, s)| !bundle.scenarios[..*at].contains(s))
        {
            files.extend(scenario.script.iter().map(|source| File {
                source: source.clone(),
                pack: Name::new(scenario.home()),
                module: None,
                reach: bundle.packs().map(|pack| Name::new(pack.name())).collect(),
                homes: scenario.id().split('/').take(1).chain(scenario.pack.as_deref()).map(Name::new).collect(),
                group: 1 + bundle.packs.len() + at,
                scope: (at > 0 && !scenario.is_placeholder()).then(|| Name::new(scenario.id())),
                add_on: false,
                interface: bundle.interface_of(scenario.home()),
            }));
        }
        Files(files)
    }

    pub fn get(&self, number: usize) -> &File {
        self.0.get(number).unwrap_or(&self.0[0])
    }

    pub fn iter(&self) -> impl Iterator<Item = &File> {
        self.0.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut File> {
        self.0.iter_mut()
    }

    pub fn chunk_name(number: usize) -> String {
        format!("=<<{number}>>")
    }

    /// The file that a function was written in, and its first line.
    pub fn origin_of(&self, function: &mlua::Function) -> Option<Origin> {
        let info = function.info();
        let place = format!("{}:{}:", info.short_src?, info.line_defined?);
        let (number, line, _) = Files::locate(&place)?;
        Some(Origin::line(&self.get(number).source, line))
    }

    /// Splits `<<3>>:12: rest` into the file's number, the line and the rest.
    pub fn locate(text: &str) -> Option<(usize, usize, &str)> {
        let (number, rest) = text.trim_start().strip_prefix("<<")?.split_once(">>:")?;
        let (line, rest) = rest.split_once(':')?;
        Some((number.parse().ok()?, line.parse().ok()?, rest.trim_start()))
    }
}
