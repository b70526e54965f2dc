//! The save that interactive play keeps by itself, and finding it again for `play --resume`.
//!
//! Each sitting has a file of its own, so that starting a new game costs no old one.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rulekeeper_engine::{Error, Fault, Game, Result, SaveFile, Viewer};

use crate::home::state_folder;

/// Finished games beyond this many are deleted, the oldest first. Unfinished ones never are.
const FINISHED_KEPT: usize = 20;
const UNFINISHED: &str = ".save";
const FINISHED: &str = ".over.save";
/// Beside a save, the path of its profile. A save from elsewhere must not be able to name a file to write.
const PROFILE: &str = "profile";
/// Likewise the seats that it was played from, one a line, so that resuming it shows no secret.
const SEATS: &str = "seats";
/// A write that was cut short leaves its temporary file, which is removed once it is this old.
const LITTER_AGE: Duration = Duration::from_secs(3600);

fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into()
}

/// The files in the folder of saves, the newest first.
fn files() -> Vec<(SystemTime, PathBuf)> {
    let entries =
        state_folder().and_then(|folder| folder.join("saves").read_dir().ok()).into_iter().flatten().flatten();
    let mut files: Vec<_> =
        entries.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).collect();
    files.sort_by(|a, b| b.cmp(a));
    files
}

/// What the names of a scenario's saves start with.
fn lead(scenario: &str) -> String {
    scenario.to_lowercase().chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect::<String>()
        + "."
}

/// A save, and how it was played.
#[derive(Clone)]
pub struct Resumed {
    pub file: PathBuf,
    pub profile: Option<PathBuf>,
    pub seats: Vec<String>,
}

impl Resumed {
    fn of(file: PathBuf) -> Resumed {
        let profile = std::fs::read_to_string(file.with_extension(PROFILE)).ok().map(PathBuf::from);
        let seats = std::fs::read_to_string(file.with_extension(SEATS)).unwrap_or_default();
        Resumed { file, profile, seats: seats.lines().map(Into::into).collect() }
    }

    /// The save of the sitting that [`Autosave::sitting`] names.
    pub fn of_sitting(sitting: &str) -> Option<Resumed> {
        let folder = state_folder()?.join("saves");
        let files = [UNFINISHED, FINISHED].map(|ending| folder.join(format!("{sitting}{ending}")));
        files.into_iter().find(|file| file.is_file()).map(Resumed::of)
    }

    pub fn sitting(&self) -> String {
        let name = name_of(&self.file);
        name.strip_suffix(FINISHED).or(name.strip_suffix(UNFINISHED)).unwrap_or(&name).into()
    }

    pub fn is_of(&self, scenario: &str) -> bool {
        name_of(&self.file).starts_with(&lead(scenario))
    }

    pub fn is_finished(&self) -> bool {
        name_of(&self.file).ends_with(FINISHED)
    }
}

/// Every save with the time of its last input, the newest first.
pub fn saves() -> impl Iterator<Item = (SystemTime, Resumed)> {
    let saves = files().into_iter().filter(|(_, file)| name_of(file).ends_with(UNFINISHED));
    saves.map(|(time, file)| (time, Resumed::of(file)))
}

/// The newest save, of one scenario or of any.
pub fn newest_save(scenario: Option<&str>) -> Result<Resumed> {
    let stem =
        |scenario: &str| Some(format!("file/{}", Path::new(scenario.strip_suffix(".toml")?).file_name()?.display()));
    let wanted = scenario.map(|scenario| stem(scenario).unwrap_or(scenario.into()));
    let found = saves().map(|(_, save)| save).find(|save| wanted.as_ref().is_none_or(|wanted| save.is_of(wanted)));
    found.ok_or_else(|| {
        Error::Usage(format!("there is no game{} to resume", scenario.map_or(String::new(), |id| format!(" of {id}"))))
    })
}

fn remove(file: &Path) {
    SaveFile::remove(file);
    // What cannot be removed only takes room.
    let _ = [PROFILE, SEATS].map(|extension| std::fs::remove_file(file.with_extension(extension)));
}

#[derive(Default)]
pub struct Autosave {
    /// This sitting's file, without its ending. There is none until there is something to save.
    stem: Option<PathBuf>,
    /// The file that holds this game, which the next one takes the place of.
    latest: Option<PathBuf>,
    /// What writes that file.
    writer: Option<SaveFile>,
    /// The hash and the number of inputs of the position that needs no saving.
    saved: (String, usize),
    has_failed: bool,
}

fn progress(game: &Game) -> (String, usize) {
    (game.hash().into(), game.input_count())
}

impl Autosave {
    /// For a game that has just been started or loaded. `resumed` is its own save from an earlier sitting.
    pub fn new(game: &Game, resumed: Option<PathBuf>) -> Autosave {
        Autosave { latest: resumed, saved: progress(game), ..Autosave::default() }
    }

    /// Goes on writing a save under the name that it has.
    pub fn continuing(game: &Game, resumed: &Resumed) -> Autosave {
        let stem = Some(resumed.file.with_file_name(resumed.sitting()));
        Autosave { stem, ..Autosave::new(game, Some(resumed.file.clone())) }
    }

    /// The name that this sitting's file keeps, whether or not the game is over.
    pub fn sitting(&self) -> Option<String> {
        self.stem.as_deref().map(name_of)
    }

    /// Removes the save of a game in which nothing was played.
    pub fn discard(self) {
        self.latest.as_deref().map(remove);
    }

    fn first_stem(game: &Game) -> Result<PathBuf, Fault> {
        let folder = state_folder().ok_or_else(|| Fault::new("there is no home folder"))?.join("saves");
        std::fs::create_dir_all(&folder).map_err(|error| Fault::in_file(folder.display(), error))?;
        let is_litter = |(time, file): &(SystemTime, PathBuf)| {
            name_of(file).starts_with(".rulekeeper-") && time.elapsed().is_ok_and(|age| age > LITTER_AGE)
        };
        let finished = files().into_iter().filter(|(_, file)| name_of(file).ends_with(FINISHED)).skip(FINISHED_KEPT);
        files().into_iter().filter(is_litter).chain(finished).for_each(|(_, file)| remove(&file));
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        // A server may start several games in one millisecond.
        Ok(folder.join(format!("{}{now}-{}", lead(game.rules().bundle().scenario().id()), rand::random::<u32>())))
    }

    fn write(&mut self, game: &Game, profile: Option<&Path>) -> Result<()> {
        let stem = self.stem.clone().map_or_else(|| Autosave::first_stem(game), Ok)?;
        let file = PathBuf::from(format!(
            "{}{}",
            stem.display(),
            if game.outcome().is_some() { FINISHED } else { UNFINISHED }
        ));
        let is_new = self.latest.as_ref() != Some(&file);
        if let Some(profile) = profile.filter(|_| is_new).and_then(|profile| std::path::absolute(profile).ok()) {
            let beside = file.with_extension(PROFILE);
            std::fs::write(&beside, profile.to_string_lossy().as_bytes())
                .map_err(|error| Fault::in_file(beside.display(), error))?;
        }
        if let (Viewer::Seats(seats), true) = (game.viewer(), is_new) {
            let beside = file.with_extension(SEATS);
            std::fs::write(&beside, seats.join("\n")).map_err(|error| Fault::in_file(beside.display(), error))?;
        }
        match self.writer.as_mut().filter(|_| !is_new) {
            Some(writer) => writer.update(game)?,
            None => {
                let mut writer = SaveFile::new(&file);
                writer.update(game)?;
                self.writer = Some(writer);
            }
        }
        self.stem = Some(stem);
        self.latest.replace(file).into_iter().filter(|_| is_new).for_each(|old| remove(&old));
        Ok(())
    }

    /// Saves the game if it has moved. Returns a notice when saving starts to fail.
    pub fn update(&mut self, game: &Game, profile: Option<&Path>) -> Option<String> {
        if self.saved == progress(game) {
            return None;
        }
        let failure = self.write(game, profile).err();
        self.saved = if failure.is_some() { Default::default() } else { progress(game) };
        let is_news = !std::mem::replace(&mut self.has_failed, failure.is_some());
        failure.filter(|_| is_news).map(|why| format!("The game is not being saved by itself: {why}\nUse `save FILE`."))
    }
}
