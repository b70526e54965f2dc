//! Telling a whole roll of real dice in one answer.

use super::Game;
use crate::fault::{Error, Result};
use crate::model::symbols::are_alike;
use crate::play::dice::{BETWEEN_FACES, ROLLED};
use crate::view::RealDie;

/// The face that a word is, or is the start of alone.
fn face_meant<'a>(die: &'a RealDie, word: &str) -> Option<&'a str> {
    let mut started = die.faces.iter().filter(|face| face.starts_with(word) && word.parse::<i64>().is_err());
    let only = started.next().filter(|_| started.next().is_none());
    die.faces.iter().find(|face| *face == word || are_alike(face, word)).or(only).map(String::as_str)
}

impl Game {
    /// The answer that a line such as `hit hit strong` means, where [several dice](crate::Decision::dice) are asked for.
    /// There is none if the line is something else, such as the face of the first die alone.
    #[doc(hidden)]
    pub fn whole_roll(&self, line: &str) -> Result<Option<String>> {
        let Some(decision) = self.decision().filter(|decision| decision.dice.len() > 1) else { return Ok(None) };
        let (line, dice) = (line.to_lowercase(), &decision.dice);
        let line = line.trim().strip_prefix(ROLLED).unwrap_or(&line).trim();
        let has_commas = line.contains(',');
        let words = line.split(|c: char| if has_commas { c == ',' } else { c.is_whitespace() });
        let words: Vec<&str> = words.map(str::trim).filter(|word| !word.is_empty()).collect();
        let is_face = |word: &&str| dice.iter().any(|die| face_meant(die, word).is_some());
        if words.len() < 2 || !words.iter().any(is_face) || dice[0].faces.iter().any(|face| face == line) {
            return Ok(None);
        }
        let order = || dice.iter().map(|die| die.id.as_str()).collect::<Vec<_>>().join(", ");
        if words.len() != dice.len() {
            return Err(Error::refused(format!("that is {} faces, for {} dice: {}", words.len(), dice.len(), order())));
        }
        let face = |(die, word): (&RealDie, &str)| {
            face_meant(die, word).map(str::to_string).ok_or_else(|| {
                let (id, faces) = (&die.id, die.faces.join(", "));
                Error::refused(format!(
                    "`{word}` is no face of the {id} die, which has {faces}; the dice are {}",
                    order()
                ))
            })
        };
        let faces = dice.iter().zip(words).map(face).collect::<Result<Vec<_>>>()?;
        Ok(Some(format!("{ROLLED} {}", faces.join(BETWEEN_FACES))))
    }

    /// The id of an option, or a whole roll.
    pub(super) fn answer_meant(&self, line: &str) -> Result<String> {
        self.whole_roll(line)?.map_or_else(|| self.option_for(line), Ok)
    }
}
