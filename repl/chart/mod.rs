//! The board on a page: where its parts lie, its legend, its picture, and the icons on it.

pub mod chores;
pub mod figures;
pub mod frame;
pub mod icons;
pub mod legend;
pub mod names;
pub mod pictures;
mod svg;
pub mod terrain;
pub mod zone;

use std::path::Path;

use rulekeeper_engine::{Error, Fault, FileKind, Game};
pub use svg::{bare_svg, escape, svg};

pub fn write_svg(game: &Game, file: &Path) -> Result<(), Error> {
    let view = game.map()?;
    if view.squares.is_empty() {
        return Err(Error::Usage("this game has no board to draw".into()));
    }
    FileKind::Picture.may_replace(file)?;
    let written = std::fs::write(file, svg(&view, &game.title().0, &game.status()?, &[]));
    Ok(written.map_err(|error| Fault::in_file(file.display(), format!("cannot be written: {error}")))?)
}
