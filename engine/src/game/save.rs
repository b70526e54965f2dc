//! Saves: a position, the journal that led to it, and what it was played with.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::history::Moment;
use super::{Game, Present, Report};
use crate::error::{Error, Fault, Result};
use crate::library::Library;
use crate::pack::Scenario;
use crate::run::{Position, Setup, Stops};
use crate::script::Rules;
use crate::source::{Source, write_whole};

const FORMAT: &str = "rulekeeper-save";
const VERSION: u64 = 1;
const MAX_BYTES: u64 = 256 << 20;

/// A number that stands for a value, on any machine.
pub(crate) fn fingerprint(value: &impl Serialize) -> u64 {
    xxh3_64(&serde_json::to_vec(value).unwrap_or_default())
}

pub(super) fn digest(value: &impl Serialize) -> String {
    format!("{:016x}", fingerprint(value))
}

/// A game at rest.
#[derive(Clone, Serialize, Deserialize)]
pub struct Save {
    setup: Setup,
    packs: Vec<SavedPack>,
    scenarios: Vec<Scenario>,
    position: Position,
    journal: Vec<Rc<Moment>>,
}

#[derive(Clone, Serialize, Deserialize)]
struct SavedPack {
    name: String,
    digest: String,
    /// Where a pack that is not built in was found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dir: Option<String>,
}

#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
struct Envelope {
    format: String,
    version: u64,
    checksum: String,
    game: serde_json::Value,
}

impl Save {
    /// The text of the file.
    pub fn to_json(&self) -> String {
        let game = serde_json::to_string(self).unwrap_or_default();
        let checksum = xxh3_64(game.as_bytes());
        format!("{{\"format\":\"{FORMAT}\",\"version\":{VERSION},\"checksum\":\"{checksum:016x}\",\"game\":{game}}}\n")
    }

    /// Reads the text of a file, and refuses one that is cut short, edited or from a newer release.
    pub fn parse(source: &Source) -> Result<Save> {
        let refuse = |why: String| Error::from(Fault::in_file(source.path(), why));
        // A later format may have other keys, but it keeps these two.
        let heading = serde_json::from_str::<Heading>(source.text()).ok().filter(|heading| heading.format == FORMAT);
        if let Some(Heading { version, .. }) = heading.filter(|heading| heading.version > VERSION) {
            return Err(refuse(format!(
                "this save has format {version}, and this release reads format {VERSION}; open it with a newer release"
            )));
        }
        let envelope: Envelope = serde_json::from_str(source.text()).map_err(|error| match () {
            () if !source.text().contains(FORMAT) => refuse("this is not a Rulekeeper save".into()),
            () if error.is_eof() => refuse("this save is cut short".into()),
            () => refuse(format!("this save is damaged: {error}")),
        })?;
        if envelope.format != FORMAT {
            return Err(refuse("this is not a Rulekeeper save".into()));
        }
        if envelope.version != VERSION || digest(&envelope.game) != envelope.checksum {
            return Err(refuse("this save has been edited or damaged: its checksum does not match".into()));
        }
        let mut save =
            Save::deserialize(&envelope.game).map_err(|error| refuse(format!("this save is damaged: {error}")))?;
        if save.scenarios.is_empty() || save.journal.is_empty() || !save.position.checkpoint.is_sound() {
            return Err(refuse("this save is damaged: it does not hold a whole game".into()));
        }
        Rc::make_mut(&mut save.position.checkpoint).weigh();
        Ok(save)
    }

    /// Reads a file.
    pub fn read(path: &Path) -> Result<Save> {
        Save::parse(&Source::read_at_most(path, MAX_BYTES)?)
    }

    /// Writes beside the file and then renames, so that a failure leaves any earlier save whole.
    pub fn write(&self, path: &Path) -> Result<()> {
        let text = self.to_json();
        if text.len() as u64 > MAX_BYTES {
            return Err(Fault::in_file(
                path.display(),
                format!("this game is over the limit of {} MB for a save", MAX_BYTES >> 20),
            )
            .into());
        }
        Ok(write_whole(path, &text)?)
    }

    /// The names of its packs, each with the folder that it was read from if it is not built in.
    pub fn packs(&self) -> impl Iterator<Item = (&str, Option<PathBuf>)> {
        self.packs.iter().map(|pack| (pack.name.as_str(), pack.dir.as_ref().map(PathBuf::from)))
    }
}

impl Game {
    /// The game as it stands. Inputs that were undone are left out.
    pub fn save(&self) -> Save {
        let bundle = self.rules.bundle();
        let packs = bundle.packs().map(|pack| SavedPack {
            name: pack.name().into(),
            digest: pack.digest(),
            dir: pack.dir().map(|dir| dir.to_string_lossy().into()),
        });
        Save {
            setup: self.setup.clone(),
            packs: packs.collect(),
            scenarios: bundle.scenarios.clone(),
            position: self.now.position.clone(),
            journal: self.moments[..=self.at].to_vec(),
        }
    }

    /// Opens a save with the library's packs, and says which of them have changed.
    ///
    /// The position needs no replay. Undo reaches back as far as a replay of the journal still matches.
    pub fn load(library: &Library, save: &Save) -> Result<(Game, Report)> {
        let mut notices = Vec::new();
        for saved in &save.packs {
            let missing =
                || Fault::new(format!("this save needs the pack `{}`; give its folder with --pack", saved.name));
            if library.pack(&saved.name).ok_or_else(missing)?.digest() != saved.digest {
                notices.push(format!("The pack `{}` has changed since this game was saved.", saved.name));
            }
        }
        let bundle = library.bundle_again(&save.scenarios, save.packs.iter().map(|pack| pack.name.as_str()))?;
        for (now, _) in bundle.scenarios.iter().zip(&save.scenarios).filter(|(now, then)| !now.reads_like(then)) {
            notices.push(format!("The scenario `{}` has changed since this game was saved.", now.id()));
        }
        let rules = Rules::load(&bundle)?;
        let (now, restored) = Present::restore(&rules, &save.position)?;
        notices.extend(restored);

        let mut moments = Game::replayed(&rules, &save.setup, &save.journal);
        for saved in &save.journal[moments.len()..] {
            let lines_before = moments.last().map_or(0, |last| last.lines_after());
            moments.push(Rc::new(Moment { lines_before, ..Moment::clone(saved) }));
        }
        let at = moments.len() - 1;
        Rc::make_mut(&mut moments[at]).position = Some(save.position.clone());
        let game = Game { rules, setup: save.setup.clone(), moments, at, now, stops: Stops::default() };
        Ok((game, Report { notices, ..Report::default() }))
    }

    /// The first moments of a journal, played again for as long as they come out the same.
    fn replayed(rules: &Rules, setup: &Setup, journal: &[Rc<Moment>]) -> Vec<Rc<Moment>> {
        let Ok((mut game, _)) = Game::start(rules, setup) else { return Vec::new() };
        let matching =
            journal.iter().take_while(|moment| game.repeat(moment).is_ok() && game.hash() == moment.hash).count();
        game.moments.truncate(matching);
        game.moments
    }
}
