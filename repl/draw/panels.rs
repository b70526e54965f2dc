//! The small tables that stand beside the board.

use rulekeeper_engine::PanelView;

use crate::markup::{Ink, table};

/// The status needs no title.
pub fn panels(panels: &[PanelView]) -> String {
    let panel = |panel: &PanelView| {
        let rows: Vec<Vec<String>> =
            panel.rows.iter().map(|row| row.iter().map(|cell| cell.text.clone()).collect()).collect();
        let title = if panel.id.is_some() { Ink::Bold.paint(&panel.name) + "\n" } else { String::new() };
        title + &table(&rows)
    };
    panels.iter().map(panel).collect()
}
