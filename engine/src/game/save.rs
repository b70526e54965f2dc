//! Saves: a position, the journal that led to it, and what it was played with.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::format1::{self, VERSION, checksum, to_json};
use super::{Game, Moment, Past, Present, Report, save_file};
use crate::fault::{Error, Fault, Result, Source};
use crate::model::EntityId;
use crate::packs::{FileKind, Library, Scenario, write_whole};
use crate::play::{Position, Rules, Setup};

const FORMAT: &str = "rulekeeper-save";
const MAX_BYTES: u64 = 256 << 20;

/// A game at rest.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Save(pub(super) format1::Game);

#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
struct Envelope<'a> {
    format: String,
    version: u64,
    checksum: String,
    #[serde(borrow)]
    game: &'a RawValue,
}

impl Envelope<'_> {
    /// Whether the checksum is that of the text as it stands or, if a program has laid that out afresh, as it was written.
    fn is_sealed(&self) -> bool {
        let fits = |json: &str| format!("{:016x}", checksum(json)) == self.checksum;
        let as_written = || serde_json::from_str::<serde_json::Value>(self.game.get()).map(|game| to_json(&game));
        fits(self.game.get()) || as_written().is_ok_and(|json| fits(&json))
    }
}

impl Save {
    /// The text of the file.
    pub fn to_json(&self) -> String {
        let game = to_json(self);
        let checksum = checksum(&game);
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
        if envelope.version != VERSION || !envelope.is_sealed() {
            return Err(refuse("this save has been edited or damaged: its checksum does not match".into()));
        }
        let save: Save = serde_json::from_str(envelope.game.get())
            .map_err(|error| refuse(format!("this save is damaged: {error}")))?;
        save.position().map_err(refuse)?;
        Ok(save)
    }

    /// Whatever a file says is checked before it is used.
    fn position(&self) -> Result<Position, String> {
        let mut position = Position::from(&self.0.position);
        let state = Rc::make_mut(&mut position.checkpoint);
        let doubt = |(card, piles): &(u32, Vec<u32>)| (EntityId(*card), piles.iter().copied().map(EntityId).collect());
        state.doubts = self.0.doubts.iter().map(doubt).collect();
        state.timers.iter_mut().zip(&self.0.passed_over).for_each(|(timer, &count)| timer.passed_over = count);
        if self.0.scenarios.is_empty() || self.0.journal.is_empty() || !position.checkpoint.is_sound() {
            return Err("this save is damaged: it does not hold a whole game".into());
        }
        Ok(position)
    }

    /// Reads a file, with the latest inputs that a [`SaveFile`](super::SaveFile) has left beside it.
    pub fn read(path: &Path) -> Result<Save> {
        let read = |path: &Path| Save::parse(&Source::read_at_most(path, MAX_BYTES)?);
        let (save, latest) = (read(path)?, save_file::latest_of(path));
        Ok(if latest.is_file() { save.brought_up_to(read(&latest)?) } else { save })
    }

    /// Writes beside the file and then renames, so that a failure leaves any earlier save whole. A file that holds
    /// something else is refused.
    pub fn write(&self, path: &Path) -> Result<()> {
        FileKind::Save.may_replace(path)?;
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
        self.0.packs.iter().map(|pack| (pack.name.as_str(), pack.dir.as_ref().map(PathBuf::from)))
    }
}

impl Game {
    /// The game as it stands, with the inputs that can be redone.
    pub fn save(&self) -> Save {
        self.save_of(&self.moments[..=self.at], &self.moments[self.at + 1..])
    }

    pub(super) fn save_of(&self, journal: &[Rc<Moment>], undone: &[Rc<Moment>]) -> Save {
        let bundle = self.rules.bundle();
        let packs = bundle.packs().map(|pack| format1::Pack {
            name: pack.name().into(),
            digest: pack.digest(),
            dir: pack.dir().map(|dir| dir.to_string_lossy().into()),
        });
        let passed_over: Vec<u32> = self.now.position.checkpoint.timers.iter().map(|timer| timer.passed_over).collect();
        let doubts = self.now.position.checkpoint.doubts.all().iter();
        Save(format1::Game {
            doubts: doubts.map(|(card, piles)| (card.0, piles.iter().map(|pile| pile.0).collect())).collect(),
            passed_over: if passed_over.iter().any(|&count| count > 0) { passed_over } else { Vec::new() },
            undone: undone.iter().map(|moment| (&**moment).into()).collect(),
            setup: (&self.setup).into(),
            packs: packs.collect(),
            scenarios: bundle.scenarios.iter().map(Into::into).collect(),
            position: (&self.now.position).into(),
            follows: None,
            journal: journal.iter().map(|moment| (&**moment).into()).collect(),
        })
    }

    /// Opens a save with the library's packs, and says which of them have changed.
    ///
    /// The position needs no replay. Undo reaches back as far as a replay of the journal still matches.
    pub fn load(library: &Library, save: &Save) -> Result<(Game, Report)> {
        let (position, Save(save)) = (save.position().map_err(Fault::new)?, save);
        if save.follows.is_some() {
            return Err(
                Fault::new("this holds only the latest inputs of a game; open the save that lies beside it").into()
            );
        }
        let scenarios: Vec<Scenario> = save.scenarios.iter().map(Into::into).collect();
        let (setup, mut notices) = (Setup::from(&save.setup), Vec::new());
        for saved in &save.packs {
            let missing =
                || Fault::new(format!("this save needs the pack `{}`; give its folder with --pack", saved.name));
            if library.pack(&saved.name).ok_or_else(missing)?.digest() != saved.digest {
                notices.push(format!("The pack `{}` has changed since this game was saved.", saved.name));
            }
        }
        let bundle = library.bundle_again(&scenarios, save.packs.iter().map(|pack| pack.name.as_str()))?;
        for (now, _) in bundle.scenarios.iter().zip(&scenarios).filter(|(now, then)| !now.reads_like(then)) {
            notices.push(format!("The scenario `{}` has changed since this game was saved.", now.id()));
        }
        let rules = Rules::load(&bundle)?;
        let (now, restored) = Present::restore(rules.vm(), &position, true)?;
        notices.extend(restored);

        let mut moments: Vec<Rc<Moment>> = save.journal.iter().map(|moment| Rc::new(moment.into())).collect();
        let mut past = Some(Rc::new(Past::new(&rules, &setup, &moments)));
        // Changed rules may word the log in another way, and `why` must find the lines that are shown.
        if let Some(past) = past.take_if(|_| !notices.is_empty()) {
            moments.splice(..past.replayed().len(), past.replayed().iter().cloned());
        }
        let at = moments.len() - 1;
        Rc::make_mut(&mut moments[at]).position = Some(position);
        let (interrupt, stops, viewer, memory) = Default::default();
        let mut game =
            Game { rules, setup, moments, at, past, now, has_had_other_rules: true, interrupt, stops, viewer, memory };
        game.add_undone(save.undone.iter().map(Moment::from));
        Ok((game, Report { notices, ..Report::default() }))
    }

    /// Adds inputs that can be redone. Where they no longer replay to the same position, they are only kept.
    fn add_undone(&mut self, undone: impl Iterator<Item = Moment>) {
        let mut ahead = Some(self.clone());
        for saved in undone.filter(|moment| moment.input.is_some()) {
            ahead.take_if(|ahead| ahead.repeat(&saved).is_err() || ahead.now.hash != saved.hash);
            let replayed = ahead.as_ref().and_then(|ahead| ahead.moments.last().cloned());
            self.moments.push(replayed.unwrap_or_else(|| Rc::new(saved)));
        }
    }
}
