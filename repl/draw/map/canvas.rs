//! A sheet of characters to draw a board on.

use crate::markup::{Ink, columns, plain};

/// Text in one ink.
pub type Mark = (Ink, String);

pub fn width(marks: &[Mark]) -> usize {
    marks.iter().map(|(_, mark)| columns(mark)).sum()
}

/// Rows of inked characters. The place after a wide character is empty.
pub struct Canvas(Vec<Vec<Mark>>);

impl Canvas {
    pub fn new(columns: i32, rows: i32) -> Canvas {
        Canvas(vec![vec![(Ink::Plain, " ".into()); columns as usize]; rows as usize])
    }

    pub fn put(&mut self, (mut x, y): (i32, i32), ink: Ink, text: &str) {
        let Some(row) = self.0.get_mut(y as usize) else { return };
        for letter in plain(text).chars().map(String::from) {
            for part in 0..columns(&letter) {
                if let Some(place) = row.get_mut(x as usize) {
                    *place = (ink, if part == 0 { letter.clone() } else { String::new() });
                }
                x += 1;
            }
        }
    }

    pub fn put_centred(&mut self, (x, y): (i32, i32), marks: &[Mark]) {
        let mut x = x - (width(marks) as i32 - 1) / 2;
        for (ink, mark) in marks {
            self.put((x, y), *ink, mark);
            x += columns(mark) as i32;
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let run = |run: &[Mark]| run[0].0.paint(run.iter().map(|(_, letter)| &**letter).collect::<String>());
        let line = |row: &Vec<Mark>| row.chunk_by(|a, b| a.0 == b.0).map(run).collect::<String>();
        self.0.iter().map(|row| line(row).trim_end().to_string()).collect()
    }
}
