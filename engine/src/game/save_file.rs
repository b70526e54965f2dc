//! Saving after every input, at a cost that does not grow with the game.
//!
//! A long game's save is written whole only now and then. In between, a small file beside it has the present position and
//! the inputs since. Each is written beside its place and then renamed, so a kill at any moment leaves a pair that opens.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use super::format1::{Follows, checksum, to_json};
use super::{Game, Moment, Save};
use crate::fault::Result;

/// A journal this short is always written whole, and so is one that has had this many inputs since it last was.
const FEW_INPUTS: usize = 200;

pub(super) fn latest_of(save: &Path) -> PathBuf {
    let mut name = save.as_os_str().to_owned();
    name.push(".latest");
    name.into()
}

impl Save {
    fn checksum(&self) -> String {
        format!("{:016x}", checksum(&to_json(self)))
    }

    /// Adds the latest inputs, unless they follow a save that this one has taken the place of.
    pub(super) fn brought_up_to(self, Save(mut latest): Save) -> Save {
        let count = self.0.journal.len() + self.0.undone.len();
        let fits = |own: &Follows| own.kept <= count && (1..=own.kept + latest.journal.len()).contains(&own.played);
        let follows = latest.follows.take().filter(|own| fits(own) && own.checksum == self.checksum());
        let Some(Follows { kept, played, .. }) = follows else { return self };
        let earlier = self.0.journal.into_iter().chain(self.0.undone).take(kept);
        latest.journal = earlier.chain(latest.journal).collect();
        latest.undone = latest.journal.split_off(played);
        Save(latest)
    }
}

/// A file that is kept up to date with a game. [`Save::read`] opens it at any time.
///
/// While it lives, the latest inputs of a long game may be in a second file, whose name adds `.latest`. Dropping it joins
/// the two.
pub struct SaveFile {
    path: PathBuf,
    /// The checksum and the moments of what was last written whole.
    whole: (String, Vec<Rc<Moment>>),
}

impl SaveFile {
    /// Nothing is written until the first update.
    pub fn new(path: &Path) -> SaveFile {
        SaveFile { path: path.into(), whole: Default::default() }
    }

    /// Writes the game as it stands. After a failure the file holds what it did before.
    pub fn update(&mut self, game: &Game) -> Result<()> {
        let (checksum, moments) = &self.whole;
        let shared = moments.iter().zip(&game.moments).take_while(|(saved, own)| saved.is(own)).count();
        // A journal is never empty.
        let kept = shared.min(game.moments.len() - 1);
        if kept < FEW_INPUTS || game.moments.len() - kept > FEW_INPUTS {
            return self.write_whole(game);
        }
        // Its time says which game was played last. If it has gone, it is written anew.
        let file = std::fs::File::options().append(true).open(&self.path);
        if file.and_then(|file| file.set_modified(SystemTime::now())).is_err() {
            return self.write_whole(game);
        }
        let mut latest = game.save_of(&game.moments[kept..], &[]);
        latest.0.follows = Some(Follows { checksum: checksum.clone(), kept, played: game.at + 1 });
        latest.write(&latest_of(&self.path))
    }

    fn write_whole(&mut self, game: &Game) -> Result<()> {
        let save = game.save();
        save.write(&self.path)?;
        let is_long = game.moments.len() >= FEW_INPUTS;
        self.whole = if is_long { (save.checksum(), game.moments.clone()) } else { Default::default() };
        // If it stays, it is known by its checksum to be out of date.
        let _ = std::fs::remove_file(latest_of(&self.path));
        Ok(())
    }

    /// Removes a save and its latest inputs. What cannot be removed only takes room.
    pub fn remove(path: &Path) {
        let _ = [path.into(), latest_of(path)].map(std::fs::remove_file::<PathBuf>);
    }
}

impl Drop for SaveFile {
    fn drop(&mut self) {
        let latest = latest_of(&self.path);
        if latest.is_file() && Save::read(&self.path).and_then(|save| save.write(&self.path)).is_ok() {
            let _ = std::fs::remove_file(latest);
        }
    }
}
