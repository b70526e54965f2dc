//! A table's secrets and settings, which are kept on disk so that its links outlast the server.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use constant_time_eq::constant_time_eq;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::home::state_folder;
use crate::session::Resumed;

/// A link starts with its table's id, of this many hex digits.
const ID_LENGTH: usize = 16;
const SECRET_LENGTH: usize = 32;

/// Whom a link is for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Host,
    Seat(String),
    Watcher,
}

/// 128 bits from a cryptographic generator.
fn secret() -> String {
    format!("{:032x}", rand::random::<u128>())
}

pub fn is_same(secret: &str, offered: &str) -> bool {
    constant_time_eq(secret.as_bytes(), offered.as_bytes())
}

fn is_hex(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn folder() -> Result<PathBuf> {
    Ok(state_folder().context("there is no home folder")?.join("tables"))
}

/// Writes a file whole or not at all. Like any temporary file, only its owner can read it.
fn write_private(name: &str, text: &str) -> Result<()> {
    let folder = folder()?;
    std::fs::create_dir_all(&folder)?;
    let mut file = NamedTempFile::new_in(&folder)?;
    file.write_all(text.as_bytes())?;
    file.persist(folder.join(name))?;
    Ok(())
}

/// The lobby's secret, which is the same each time if it can be kept.
pub fn lobby() -> String {
    let kept = folder().ok().and_then(|folder| std::fs::read_to_string(folder.join("lobby")).ok());
    kept.filter(|kept| kept.len() == SECRET_LENGTH && is_hex(kept)).unwrap_or_else(|| {
        let fresh = secret();
        // A game reports it if the state folder cannot be written.
        let _ = write_private("lobby", &fresh);
        fresh
    })
}

/// The id of the table that a link would be for.
pub fn table_of(link: &str) -> Option<&str> {
    (link.len() == ID_LENGTH + SECRET_LENGTH && is_hex(link)).then(|| &link[..ID_LENGTH])
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Links {
    pub id: String,
    pub host: String,
    pub watcher: String,
    pub seats: BTreeMap<String, String>,
    /// The name of its save.
    pub sitting: Option<String>,
    /// The seats that bots play. It is settled when the game first opens.
    pub bots: Option<BTreeSet<String>>,
    /// Seats whose bots only fill in until their links are opened.
    pub vacant: BTreeSet<String>,
    pub guests_may_undo: bool,
}

impl Links {
    pub fn new() -> Links {
        let id = secret()[..ID_LENGTH].to_string();
        let [host, watcher] = [(); 2].map(|()| id.clone() + &secret());
        Links {
            id,
            host,
            watcher,
            seats: BTreeMap::new(),
            sitting: None,
            bots: None,
            vacant: BTreeSet::new(),
            guests_may_undo: false,
        }
    }

    pub fn read(id: &str) -> Option<Links> {
        let text = std::fs::read_to_string(folder().ok()?.join(format!("{id}.json"))).ok()?;
        serde_json::from_str(&text).ok().filter(|links: &Links| links.id == id)
    }

    pub fn all() -> impl Iterator<Item = Links> {
        let files = folder().ok().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
        files.filter_map(|file| Links::read(file.file_name().to_str()?.strip_suffix(".json")?))
    }

    pub fn write(&self) -> Result<()> {
        write_private(&format!("{}.json", self.id), &serde_json::to_string(self)?)
    }

    pub fn remove(&self) {
        let files =
            ["json", "lock"].into_iter().flat_map(|end| folder().map(|at| at.join(format!("{}.{end}", self.id))));
        // What cannot be removed only takes room.
        files.for_each(|file| _ = std::fs::remove_file(file));
    }

    pub fn save(&self) -> Option<Resumed> {
        Resumed::of_sitting(self.sitting.as_ref()?)
    }

    /// Keeps other servers from the table while the file is open, since both would write its save.
    pub fn lock(&self) -> Result<File> {
        std::fs::create_dir_all(folder()?)?;
        let file = File::create(folder()?.join(format!("{}.lock", self.id)))?;
        // This server may be just closing it.
        for _ in 0..20 {
            if file.try_lock().is_ok() {
                return Ok(file);
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        bail!("this game is open in another `rulekeeper serve`")
    }

    pub fn add_seat(&mut self, seat: &str) {
        self.seats.entry(seat.into()).or_insert_with(|| self.id.clone() + &secret());
    }

    pub fn role_of(&self, link: &str) -> Option<Role> {
        let seats = self.seats.iter().map(|(seat, link)| (link, Role::Seat(seat.clone())));
        let mut all = [(&self.host, Role::Host), (&self.watcher, Role::Watcher)].into_iter().chain(seats);
        all.find(|(known, _)| is_same(known, link)).map(|(_, role)| role)
    }

    pub fn set_bot(&mut self, seat: &str, on: bool) {
        let bots = self.bots.get_or_insert_default();
        if on {
            bots.insert(seat.into());
        } else {
            bots.remove(seat);
        }
        self.vacant.remove(seat);
    }

    pub fn is_bot(&self, seat: &str) -> bool {
        self.bots.as_ref().is_some_and(|bots| bots.contains(seat))
    }
}
