//! The version of the script interface that a pack is written for, and the names that it has added in each.

use std::sync::LazyLock;

use super::Toml;
use crate::fault::{Fault, Source};

/// The newest version of the script interface that this release offers. A pack that names none has version 1.
pub const INTERFACE: i64 = 2;

#[derive(Clone, Debug)]
pub(crate) struct Interface {
    pub version: i64,
    /// Names, each with the version in which it arrived. One that is not listed is as old as `version`.
    pub added: Vec<(String, i64)>,
}

impl Interface {
    /// That of the kernel itself.
    pub fn of_kernel() -> Interface {
        static KERNEL: LazyLock<Interface> = LazyLock::new(|| {
            let manifest = Toml::parse(&Source::new("interface.toml", include_str!("../../lua/interface.toml")));
            manifest.and_then(|manifest| Interface::read(&manifest)).expect("the tests read this file")
        });
        KERNEL.clone()
    }

    /// Reads the keys `interface` and `added` of a `pack.toml`.
    pub fn read(manifest: &Toml) -> Result<Interface, Fault> {
        let version = manifest.get("interface").map_or(Ok(1), read_version)?;
        let mut added = Vec::new();
        for (key, names) in manifest.entries_of("added")? {
            let Some(since) = key.parse().ok().filter(|since| (1..=version).contains(since)) else {
                let form = "each key of `added` is a version of the script interface, up to this pack's own";
                return Err(names.fault(format!("{form}: 2 = [\"my-new-card\"]")));
            };
            for name in names.list()? {
                added.push((name.text()?.to_string(), since));
            }
        }
        Ok(Interface { version, added })
    }
}

fn read_version(written: &Toml) -> Result<i64, Fault> {
    match written.data().as_int() {
        Some(version @ 1..=INTERFACE) => Ok(version),
        Some(newer @ 1..) => Err(written.fault(format!(
            "this pack needs version {newer} of the script interface, and this release has version {INTERFACE}; use a newer release"
        ))),
        _ => Err(written.fault(format!("write the script interface's version as a whole number: interface = {INTERFACE}"))),
    }
}
