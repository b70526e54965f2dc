//! What is shown after each line.

use rulekeeper_engine::{Game, MapView, Result};

use crate::markup::{Ink, tabbed};
use crate::session::{Reply, Waiting};
use crate::{console, draw};

/// What was last drawn, so that it is drawn again only once it has changed.
#[derive(Default)]
pub struct Shown {
    map: MapView,
    status: Vec<String>,
}

impl Shown {
    /// The map and the status come first, so that the news stays in view beside the options.
    fn map_and_status(&mut self, game: &Game, width: usize) -> Result<String> {
        let (map, status) = (game.map()?, game.status()?);
        let mut text = String::new();
        if map != self.map {
            text += &format!("\n{}", draw::map(&map, &[], width));
        }
        if !status.is_empty() && (map != self.map || status != self.status) {
            text += &format!("\n{}\n", tabbed(&status));
        }
        *self = Shown { map, status };
        Ok(text)
    }

    pub fn after(&mut self, game: &Game, outcome: &Result<Reply>) -> String {
        let width = console::width();
        let reply = match outcome {
            Ok(reply) if reply.moved => reply,
            Ok(reply) => return draw::reply(reply, width),
            Err(error) => return format!("{}\n", Ink::Red.paint(draw::error(error))),
        };
        let above = self.map_and_status(game, width).unwrap_or_else(|error| format!("{}\n", Ink::Red.paint(error)));
        format!("{above}{}\n{}", draw::reply(reply, width), draw::waiting(&Waiting::of(game), width))
    }
}

pub fn heading(game: &Game) -> String {
    let (name, brief) = game.title();
    let about = format!("({}, seed {})", game.rules().bundle().scenario().id(), game.setup().seed);
    let brief = brief.map(|text| draw::paragraph("", &text, console::width()));
    let tip = Ink::Grey.paint("Type an option's number or words. `help` lists the commands, and Tab completes.");
    format!("{} {}\n{}{tip}\n", Ink::Bold.paint(name), Ink::Grey.paint(about), brief.unwrap_or_default())
}
