//! `--sweep`: the same seeds with each of several values of one field or option, and the reports of that.

use anyhow::Result;
use rulekeeper_engine::Rules;
use serde_json::{Value, json};

use super::table::interval;
use super::{Arm, Results, html, json};
use crate::chart::escape;
use crate::markup::{self, Ink};

const MOST_VALUES: usize = 20;

#[derive(Clone)]
pub struct Sweep {
    /// `DEFINITION.FIELD`, or an option's name.
    what: String,
    values: Vec<String>,
}

impl Sweep {
    pub fn parse(text: &str) -> Result<Sweep, String> {
        let (what, values) = text.split_once('=').ok_or("write it as in handgun.max_ammo=6,9,12")?;
        let values: Vec<String> = values.split(',').map(|value| value.trim().into()).collect();
        if !(2..=MOST_VALUES).contains(&values.len()) || values.iter().any(String::is_empty) {
            return Err(format!("give 2 to {MOST_VALUES} values, with commas between them"));
        }
        Ok(Sweep { what: what.trim().into(), values })
    }

    /// One for each value, in place of the game as it is.
    pub fn arms(&self, (plain, rules): &(Arm, Rules)) -> Result<Vec<(Arm, Rules)>> {
        let arm = |value: &String| {
            let (mut bundle, mut setup) = (plain.bundle.clone(), plain.setup.clone());
            match self.what.split_once('.') {
                Some((definition, field)) => bundle = rules.with_field(definition, field, value)?,
                None => setup.options.push((self.what.clone(), value.clone())),
            }
            Arm::new(format!("{}={value}", self.what), plain.catalog.clone(), bundle, setup)
        };
        self.values.iter().map(arm).collect()
    }

    /// Whether its values are in no pack that a save could name.
    pub fn is_of_a_field(&self) -> bool {
        self.what.contains('.')
    }

    /// A heading row, then a row for each value.
    fn figures(&self, results: &Results) -> Vec<Vec<String>> {
        let change = format!("change from {}", self.values[0]);
        let mut rows =
            vec![[&self.what, "win rate (95% interval)", &change, "turns", "errors"].map(String::from).to_vec()];
        for (at, (value, (_, summary))) in self.values.iter().zip(&results.arms).enumerate() {
            let change = at.checked_sub(1).map(|at| results.changes[at].win_rate());
            rows.push(vec![
                value.clone(),
                interval(summary.win_rate(), |share| format!("{:.1}%", 100.0 * share)),
                change.map(|change| interval(change, |share| format!("{:+.1}", 100.0 * share))).unwrap_or_default(),
                format!("{:.1}", summary.length.estimate().value),
                summary.errors.to_string(),
            ]);
        }
        rows
    }

    /// The table, and a bar for each value whose lighter end is the interval.
    pub fn table(&self, results: &Results) -> String {
        let bar = |(value, (_, summary)): (&String, &(Arm, super::Summary))| {
            let [low, high] =
                [summary.win_rate().low, summary.win_rate().high].map(|share| (50.0 * share).round() as usize);
            vec![value.clone(), format!("|{:<50}|", "█".repeat(low) + &"░".repeat(high - low))]
        };
        let mut bars: Vec<_> = self.values.iter().zip(&results.arms).map(bar).collect();
        bars.push(vec![String::new(), Ink::Grey.paint(format!("0%{:>50}", "100%"))]);
        let (title, table) = (Ink::Bold.paint(&results.title), markup::table(&self.figures(results)));
        format!("{title}\n{}, in {:.1} s\n\n{table}\n{}", results.subtitle(), results.seconds, markup::table(&bars))
    }

    /// The report of each value, with its change from the first.
    pub fn json(&self, results: &Results) -> Value {
        let step = |(at, (value, (arm, summary))): (usize, (&String, &(Arm, super::Summary)))| {
            let mut report = json::arm(arm, summary);
            report["value"] = json!(value);
            report["change"] = json!(at.checked_sub(1).map(|at| results.changes[at].win_rate()));
            report
        };
        json!({ "of": self.what, "values": self.values.iter().zip(&results.arms).enumerate().map(step).collect::<Vec<_>>() })
    }

    /// The win rate at each value, with its interval.
    fn plot(&self, results: &Results) -> String {
        let (slot, height) = (780.0 / self.values.len() as f64, |share: f64| 280.0 - 260.0 * share);
        let (mut shapes, mut line) = (String::new(), Vec::new());
        for percent in (0..=100).step_by(20) {
            let y = height(f64::from(percent) / 100.0);
            shapes += &format!(
                "<path d=\"M70 {y}H850\" stroke=\"#ddd\"/><text x=\"62\" y=\"{y}\" dy=\"4\" text-anchor=\"end\">{percent}%</text>"
            );
        }
        for (at, (value, (_, summary))) in self.values.iter().zip(&results.arms).enumerate() {
            let (x, rate, value) = (70.0 + slot * (at as f64 + 0.5), summary.win_rate(), escape(value));
            let [low, y, high] = [rate.low, rate.value, rate.high].map(height);
            shapes += &format!(
                "<path d=\"M{x:.1} {low:.1}V{high:.1}\" stroke=\"#9db4d8\" stroke-width=\"8\"/>\
                 <circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"5\" fill=\"#2f5fa8\"/>\
                 <text x=\"{x:.1}\" y=\"298\" text-anchor=\"middle\">{value}</text>"
            );
            line.push(format!("{x:.1},{y:.1}"));
        }
        format!(
            "<svg viewBox=\"0 0 880 324\" width=\"880\" font-size=\"13\" fill=\"#444\">{shapes}\
             <polyline points=\"{}\" fill=\"none\" stroke=\"#2f5fa8\"/>\
             <text x=\"460\" y=\"319\" text-anchor=\"middle\">{}</text></svg>\n",
            line.join(" "),
            escape(&self.what)
        )
    }

    pub fn page(&self, results: &Results) -> String {
        let (head, table) = (html::head(results), html::table(&self.figures(results)));
        format!("{head}<h2>Win rate</h2>\n{}{table}{}</html>\n", self.plot(results), html::errors(results))
    }
}
