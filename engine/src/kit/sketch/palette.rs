//! What a rule set lets a scenario use.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use crate::model::board::{CellIx, Layout, MAX_SIDE, Topology};
use crate::model::{Data, Name};
use crate::play::Rules;
use crate::rules::{Book, Def, Plan};
use crate::view::card::in_words;

/// Where a stock tile is laid to learn its shape. There is room all round.
const ANCHOR: (i32, i32) = (MAX_SIDE as i32 / 2, MAX_SIDE as i32 / 2);

/// All that can go in a scenario.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Palette {
    /// As [`Rules::scenario_schema`] gives it.
    pub schema: Value,
    /// For each kind that has pieces, the schema of what a scenario can say of one.
    pub kinds: BTreeMap<String, Value>,
    /// Every definition.
    pub samples: Vec<Sample>,
    /// Each stock tile, once for each topology that it suits.
    #[serde(skip)]
    pub stock: Vec<StockTile>,
}

/// A definition, as a list would offer it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sample {
    /// Its id.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// The id of its kind.
    pub kind: String,
    /// Its `icon`.
    pub icon: Option<String>,
    /// Its `ink`.
    pub ink: Option<String>,
    /// The pile that it belongs in, if it says.
    pub deck: Option<String>,
    /// `pile`, `piece` if it has a symbol or a size, `card` if it could lie in a pile, or else `other`.
    pub role: &'static str,
}

/// The shape of a stock tile.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StockTile {
    /// The id of its definition.
    pub id: String,
    /// The board that it has this shape on.
    pub topology: Topology,
    /// Where its first cell is, as a column and a row.
    pub first: (i32, i32),
    /// For each number of turns, the squares or hexes that it then covers.
    pub turns: Vec<Vec<(i32, i32)>>,
}

impl Book {
    /// Whether it is a thing that a player could pick up, as against a part of the board or of the rules.
    pub(in crate::kit) fn is_component(&self, def: &Def) -> bool {
        let others = ["game", "scenario", "campaign", "tile", "cell", "edge", "corner", "pile", "effect"];
        def.id != self.defs[0].id
            && !def.automatic
            && !def.lineage[1..].iter().any(|kind| others.contains(&kind.as_str()))
    }

    fn role(&self, def: &Def) -> &'static str {
        let names = &self.names;
        let is_drawn = def.data(&names.symbol).is_true()
            || def.data(&names.disc).is_true()
            || def.data(&names.size).as_int().is_some_and(|size| size > 0);
        let is_player = self.ruleset.seats.as_ref().is_some_and(|seats| def.is(seats));
        if def.is(&names.pile) && def.automatic {
            "pile"
        } else if !self.is_component(def) || is_player {
            "other"
        } else if is_drawn {
            "piece"
        } else {
            "card"
        }
    }

    fn sample(&self, def: &Def) -> Sample {
        let words = |field: &Name| def.data(field).as_text().map(str::to_string);
        Sample {
            id: def.id.to_string(),
            name: words(&self.names.name).unwrap_or_else(|| in_words(&def.id)),
            kind: def.kind.to_string(),
            icon: words(&self.names.icon),
            ink: words(&self.names.ink),
            deck: words(&self.names.deck),
            role: self.role(def),
        }
    }

    fn stock_tile(&self, def: &Def, topology: Topology) -> Option<StockTile> {
        let covered = |turns: usize| {
            let mut layout = Layout { topology, ..Layout::default() };
            self.lay_stock(def, "tile".into(), (ANCHOR, turns as i64), &mut layout, &mut Plan::default()).ok()?;
            Some((0..layout.cells.len() as CellIx).flat_map(|cell| layout.places(cell)).collect())
        };
        let turns = (0..topology.sides().len()).map(covered).collect::<Option<_>>()?;
        Some(StockTile { id: def.id.to_string(), topology, first: ANCHOR, turns })
    }
}

impl Palette {
    pub(super) fn of(rules: &Rules) -> Palette {
        let book = rules.book();
        let samples: Vec<Sample> = book.defs.iter().map(|def| book.sample(def)).collect();
        let mut kinds = BTreeMap::new();
        for sample in samples.iter().filter(|sample| sample.role == "piece") {
            kinds.entry(sample.kind.clone()).or_insert_with(|| book.schema_of_piece(&Name::new(&sample.kind)));
        }
        let planned = book.defs.iter().filter(|def| *def.data(&book.names.floor_plan) != Data::Nil);
        let stock = planned.flat_map(|def| Topology::ALL.map(|topology| book.stock_tile(def, topology))).flatten();
        Palette { schema: rules.scenario_schema(), kinds, samples, stock: stock.collect() }
    }
}
