//! Cards at poker size, nine to a sheet, with cut marks. Each kind starts a sheet.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rulekeeper_engine::{Bundle, Card};

use super::{ink, paragraphs, rows};
use crate::chart::{escape, icons, pictures};

pub const MOST: usize = 5000;
const ON_A_SHEET: usize = 9;
/// In millimetres. `cards.css` has them too.
const CARD: (usize, usize) = (63, 88);
/// The room round the cards, in which the cut marks lie.
const RIM: usize = 3;
/// Sizes of type in points, each with how many letters fit on a line and how many lines on a card.
const TYPE_SIZES: [(u8, usize, usize); 6] =
    [(10, 27, 10), (9, 30, 14), (8, 34, 18), (7, 39, 21), (6, 46, 24), (5, 55, 29)];

/// The largest size of type at which all of a card fits, and whether any does.
fn type_size(card: &Card) -> (u8, bool) {
    let of_rows = card.facts.iter().map(|row| row.iter().map(|cell| cell.text.chars().count() + 6).sum());
    let of_text = card.text.iter().flat_map(|text| text.lines()).map(|line| line.chars().count());
    let lengths: Vec<usize> = of_text.chain(of_rows).collect();
    let fits = |&&(_, across, down): &&(u8, usize, usize)| {
        lengths.iter().map(|length| length / across + 1).sum::<usize>() <= down
    };
    TYPE_SIZES.iter().find(fits).map_or((5, false), |(size, ..)| (*size, true))
}

/// The packs' own pictures. Each is written once, as a class, however many cards show it.
struct Gallery {
    files: pictures::Pictures,
    used: Vec<String>,
}

impl Gallery {
    fn art(&mut self, card: &Card) -> String {
        let words = || card.definition.iter().chain(&card.icon);
        if let Some(word) = words().find(|word| self.files.contains_key(*word)) {
            if !self.used.contains(word) {
                self.used.push(word.clone());
            }
            let number = self.used.iter().position(|known| known == word).unwrap_or(0);
            return format!("<div class=\"art picture-{number}\"></div>");
        }
        let drawing = card.icon.as_deref().and_then(icons::drawing).unwrap_or_default();
        format!("<div class=\"art\"><svg viewBox=\"0 0 24 24\">{drawing}</svg></div>")
    }

    fn style(&self) -> String {
        let class = |(number, word): (usize, &String)| {
            let (file, kind) = (&self.files[word], mime_guess::from_path(&self.files[word]).first_or_octet_stream());
            let data = BASE64_STANDARD.encode(std::fs::read(file).ok()?);
            Some(format!(".picture-{number}{{background-image:url(data:{kind};base64,{data})}}\n"))
        };
        format!("<style>{}</style>\n", self.used.iter().enumerate().filter_map(class).collect::<String>())
    }
}

fn face(card: &Card, gallery: &mut Gallery) -> String {
    let (size, fits) = type_size(card);
    let remarks = [card.is_stand_in.then_some("stand-in"), (!fits).then_some("text cut short")];
    format!(
        "<article class=\"card {}\"><header><h2>{}</h2></header>{}<div class=\"rules\" style=\"font-size:{size}pt\">{}{}</div>\
         <footer><span>{}</span><span>{}</span></footer></article>\n",
        ink(card.ink.as_deref()),
        escape(&card.name),
        gallery.art(card),
        rows(&card.facts),
        paragraphs(card.text.as_deref().unwrap_or_default()),
        escape(&card.kind),
        remarks.into_iter().flatten().collect::<Vec<_>>().join(", "),
    )
}

/// Short lines outside so many cards, in line with each of their edges.
fn cut_marks(count: usize) -> String {
    let (columns, rows) = (count.min(3), count.div_ceil(3));
    let (right, bottom, length) = (RIM + columns * CARD.0 + 1, RIM + rows * CARD.1 + 1, RIM - 1);
    let upright =
        (0..=columns).map(|column| RIM + column * CARD.0).map(|x| format!("M{x} 0v{length}M{x} {bottom}v{length}"));
    let level = (0..=rows).map(|row| RIM + row * CARD.1).map(|y| format!("M0 {y}h{length}M{right} {y}h{length}"));
    let (width, height, path) = (3 * CARD.0 + 2 * RIM, 3 * CARD.1 + 2 * RIM, upright.chain(level).collect::<String>());
    format!("<svg class=\"cut-marks\" viewBox=\"0 0 {width} {height}\"><path d=\"{path}\"/></svg>\n")
}

/// The sheets, and how many there are.
pub fn sheets(pack: &str, run: Vec<(Card, usize)>, bundle: &Bundle) -> (String, usize) {
    let (mut gallery, mut kinds) =
        (Gallery { files: pictures::of(bundle), used: Vec::new() }, BTreeMap::<_, Vec<_>>::new());
    for (card, copies) in run {
        kinds.entry(card.kind.clone()).or_default().extend(std::iter::repeat_n(face(&card, &mut gallery), copies));
    }
    let mut sheets = Vec::new();
    for (kind, faces) in &kinds {
        for (own, number) in faces.chunks(ON_A_SHEET).zip(1..) {
            let label = escape(&format!("{pack} · {kind} · {number} of {}", faces.len().div_ceil(ON_A_SHEET)));
            let (marks, cards) = (cut_marks(own.len()), own.concat());
            sheets.push(format!(
                "<section class=\"sheet\">{marks}<span class=\"label\">{label}</span>\n{cards}</section>\n"
            ));
        }
    }
    (gallery.style() + &sheets.concat(), sheets.len())
}
