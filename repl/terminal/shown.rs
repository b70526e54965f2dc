//! What is shown after each line.

use rulekeeper_engine::{Game, MapView, PanelView, Result, View, Viewer};

use super::refereeing::Referee;
use crate::markup::Ink;
use crate::session::{Reply, Waiting};
use crate::{console, draw};

/// What was last drawn, so that it is drawn again only once it has changed.
#[derive(Default)]
pub struct Shown {
    map: MapView,
    panels: Vec<PanelView>,
    referee: Referee,
}

impl Shown {
    /// The map and the panels come first, so that the news stays in view beside the options.
    fn map_and_panels(&mut self, game: &Game, width: usize) -> Result<String> {
        let View { board: map, panels, .. } = game.view()?;
        let mut text = String::new();
        if map != self.map {
            text += &format!("\n{}", draw::map(&map, &[], width));
        }
        if !panels.is_empty() && (map != self.map || panels != self.panels) {
            text += &format!("\n{}\n", draw::panels(&panels, width));
        }
        (self.map, self.panels) = (map, panels);
        Ok(text)
    }

    pub fn after(&mut self, game: &Game, outcome: &Result<Reply>) -> String {
        let width = console::width();
        let reply = match outcome {
            Ok(reply) if reply.moved => reply,
            Ok(reply) => return draw::reply(reply, width),
            Err(error) => return format!("{}\n", Ink::Red.paint(draw::error(error))),
        };
        let around = if game.setup().manual_dice {
            self.referee.tell(game, width)
        } else {
            self.map_and_panels(game, width).map(|above| (above, "\n".into()))
        };
        let (above, below) = around.unwrap_or_else(|error| (format!("{}\n", Ink::Red.paint(error)), "\n".into()));
        format!("{above}{}{below}{}", draw::reply(reply, width), draw::waiting(&Waiting::of(game), width))
    }
}

pub fn heading(game: &Game) -> String {
    let (name, brief) = game.title();
    let about = match game.viewer() {
        Viewer::Seats(seats) => format!("({}, as {})", game.rules().bundle().scenario().id(), seats.join(" and ")),
        _ => format!("({}, seed {})", game.rules().bundle().scenario().id(), game.setup().seed),
    };
    let brief = brief.map(|text| draw::paragraph("", &text, console::width()));
    let tip = Ink::Grey.paint("Type an option's number or words. `help` lists the commands, and Tab completes.");
    format!("{} {}\n{}{tip}\n", Ink::Bold.paint(name), Ink::Grey.paint(about), brief.unwrap_or_default())
}
