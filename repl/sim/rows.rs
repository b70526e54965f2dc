//! A CSV row for each game.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use rulekeeper_engine::Playout;

use super::Arm;
use super::summary::ending;
use crate::markup::plain;

pub struct Rows {
    writer: csv::Writer<File>,
    measures: Vec<&'static str>,
}

/// Text that a spreadsheet will not take for a formula.
fn inert(text: &str) -> String {
    let text = plain(text).replace('\n', " ");
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

impl Rows {
    pub fn create(file: &Path, arms: &[Arm]) -> Result<Rows> {
        let mut writer =
            csv::Writer::from_path(file).with_context(|| format!("{}: cannot be written", file.display()))?;
        let mut measures = Vec::new();
        for id in arms.iter().flat_map(|arm| &arm.measures) {
            measures.extend((!measures.contains(id)).then_some(*id));
        }
        writer.write_record(
            ["game", "seed", "rules", "outcome", "reason", "turns", "decisions"].iter().chain(&measures),
        )?;
        Ok(Rows { writer, measures })
    }

    pub fn add(&mut self, arm: &Arm, game: u64, playout: &Playout) -> Result<()> {
        let error = playout.error.as_ref().and_then(|error| error.to_string().lines().next().map(str::to_string));
        let reason = error.or_else(|| playout.outcome.as_ref()?.reason.clone()).unwrap_or_default();
        let measure = |id: &&str| {
            let value = arm.measures.iter().position(|own| own == id).and_then(|at| playout.measures.get(at));
            value.map(f64::to_string).unwrap_or_default()
        };
        let (seed, turns, decisions) =
            (arm.setup(game).seed.to_string(), playout.turns.to_string(), playout.decisions.to_string());
        let fixed =
            [game.to_string(), seed, inert(&arm.name), inert(ending(playout)), inert(&reason), turns, decisions];
        Ok(self.writer.write_record(fixed.into_iter().chain(self.measures.iter().map(measure)))?)
    }

    pub fn finish(mut self) -> Result<()> {
        Ok(self.writer.flush()?)
    }
}
