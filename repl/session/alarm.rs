//! Waking a front end when a game's files are written.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use notify::{Config, Event, RecommendedWatcher, RecursiveMode, Watcher};
use rulekeeper_engine::Bundle;

use crate::catalog::builtin_folders;

/// An editor saves in several steps, between which the file is empty or missing. It is done after this long a pause.
const PAUSE: Duration = Duration::from_millis(100);
/// In a folder that is never quiet, it rings this often.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// Folders are watched and not files, since an editor may save by putting a new file in the old one's place.
type Folders = BTreeMap<PathBuf, RecursiveMode>;

fn folders_of(bundle: &Bundle) -> Folders {
    let mut folders = Folders::new();
    let loose = bundle.scenario().loose_file().and_then(|file| file.canonicalize().ok());
    if let Some(folder) = loose.as_deref().and_then(Path::parent) {
        folders.insert(folder.into(), RecursiveMode::NonRecursive);
    }
    let packs = bundle.packs().filter_map(|pack| pack.dir()).map(Path::to_path_buf).chain(builtin_folders());
    folders.extend(packs.filter_map(|folder| folder.canonicalize().ok()).map(|real| (real, RecursiveMode::Recursive)));
    folders
}

/// Wakes the listener once for each burst of writes.
fn ring(writes: &Receiver<()>, wake: impl Fn()) {
    while writes.recv().is_ok() {
        let began = Instant::now();
        while writes.recv_timeout(PAUSE).is_ok() && began.elapsed() < LONGEST_WAIT {}
        wake();
    }
}

pub struct Alarm {
    writes: Sender<()>,
    folders: Folders,
    /// It watches for as long as it is kept.
    watcher: Option<RecommendedWatcher>,
}

impl Alarm {
    pub fn new(wake: impl Fn() + Send + 'static) -> Alarm {
        let (writes, written) = channel();
        std::thread::spawn(move || ring(&written, wake));
        Alarm { writes, folders: Folders::new(), watcher: None }
    }

    /// Watches the folders of a game, which `load` and `reload` can change. A failure is reported once.
    pub fn follow(&mut self, bundle: &Bundle) -> notify::Result<()> {
        let folders = folders_of(bundle);
        if folders == self.folders {
            return Ok(());
        }
        self.folders = folders;
        let outcome = self.watch();
        // A file may have been written since the game read it.
        let _ = self.writes.send(());
        outcome
    }

    /// Watches the same folders afresh, in case one has been replaced as a whole.
    pub fn renew(&mut self) {
        // `follow` has told of a failure that lasts.
        let _ = self.watch();
    }

    fn watch(&mut self) -> notify::Result<()> {
        if self.folders.is_empty() {
            return Ok(());
        }
        let writes = self.writes.clone();
        let on_event = move |event: notify::Result<Event>| {
            // Looking for edits reads the files, which must not set off another look.
            let is_read = event.is_ok_and(|event| event.kind.is_access());
            if !is_read {
                let _ = writes.send(());
            }
        };
        // A link in a pack may lead anywhere.
        let config = Config::default().with_follow_symlinks(false);
        let watcher = self.watcher.insert(RecommendedWatcher::new(on_event, config)?);
        self.folders.iter().try_for_each(|(folder, mode)| watcher.watch(folder, *mode))
    }
}
