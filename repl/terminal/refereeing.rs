//! What is shown to people who play with real components, and so have the board in front of them.

use rulekeeper_engine::{Game, PanelView, Result};

use crate::chart::chores::Tabletop;
use crate::draw;
use crate::markup::{Ink, wrap};

/// The table as the players were last told to have it.
#[derive(Default)]
pub struct Referee {
    table: Tabletop,
    panels: Vec<PanelView>,
}

fn listed(heading: &str, lines: &[String], width: usize) -> String {
    let lines: String = lines.iter().map(|line| wrap("  - ", line.split(' '), " ", width)).collect();
    if lines.is_empty() { lines } else { format!("{}\n{lines}", Ink::Yellow.paint(heading)) }
}

impl Referee {
    /// The rows that have changed since the panels were last shown.
    fn news(&mut self, panels: Vec<PanelView>, width: usize) -> String {
        let mut changed = panels.clone();
        for panel in &mut changed {
            let earlier = self.panels.iter().find(|old| (&old.id, &old.name) == (&panel.id, &panel.name));
            panel.rows.retain(|row| earlier.is_none_or(|old| !old.rows.contains(row)));
        }
        changed.retain(|panel| !panel.rows.is_empty());
        self.panels = panels;
        draw::panels(&changed, width)
    }

    /// What goes before the log, and what goes after it. The map is drawn only when its floor has changed, and the
    /// panels wait until an action is to be chosen.
    pub fn tell(&mut self, game: &Game, width: usize) -> Result<(String, String)> {
        let table = Tabletop::of(game)?;
        let chores = table.chores_since(&self.table, game);
        let has_map = !table.map.squares.is_empty() && !table.has_the_floor_of(&self.table);
        let mut before = if has_map { format!("\n{}\n", draw::map(&table.map, &[], width)) } else { String::new() };
        let mut after = String::new();
        if chores.is_set_up {
            let board = has_map.then(|| "Lay the tiles, doors and pieces as the map shows.".to_string());
            before += &listed("Set the table:", &board.into_iter().chain(chores.decks).collect::<Vec<_>>(), width);
        } else {
            after = listed("On the table:", &chores.board, width);
        }
        if game.decision().is_none_or(|decision| decision.is_action()) {
            after += &self.news(game.panels()?, width);
        }
        self.table = table;
        Ok((before, after))
    }
}
