//! The report for the terminal. The page shares its tables.

use std::collections::{BTreeMap, BTreeSet};

use super::Results;
use super::summary::{Estimate, Paired, Summary};
use crate::console;
use crate::markup::{self, Ink};
use crate::start::name_of;

const MOST_CAUSES: usize = 6;

pub fn interval(estimate: Estimate, show: impl Fn(f64) -> String) -> String {
    match estimate.low.is_finite() {
        true => format!("{} ({} to {})", show(estimate.value), show(estimate.low), show(estimate.high)),
        false => show(estimate.value),
    }
}

impl Results {
    /// The comparison, if that is what was asked for.
    pub(super) fn paired(&self) -> Option<&Paired> {
        self.changes.first().filter(|_| self.sweep.is_none())
    }

    /// Which games were played, and how.
    pub(super) fn subtitle(&self) -> String {
        let (arm, summary) = &self.arms[0];
        let party = (!arm.setup.party.is_empty()).then(|| format!(", party {}", arm.setup.party.join(",")));
        let options: String = arm.setup.options.iter().map(|(name, value)| format!(", {name}={value}")).collect();
        let cut = match (self.interrupted, self.is_precise) {
            (true, _) => ", then interrupted",
            (_, Some(false)) => ", too few for the precision that was asked",
            _ => "",
        };
        let seats: String =
            self.lineup.seats.iter().map(|(seat, bot)| format!(", {seat} by {}", name_of(*bot))).collect();
        format!(
            "{} games by the {} bot from seed {}{}{options}{seats}{cut}",
            summary.games,
            name_of(self.lineup.bot),
            arm.setup.seed,
            party.unwrap_or_default()
        )
    }

    /// What a comparison found, with a warning if the bot never used something that it adds.
    pub(super) fn verdict(&self, paired: &Paired) -> String {
        let (first, last) = (&self.arms[0].1, &self.arms[self.arms.len() - 1].1);
        let is_new = |key: &&str| first.usage.iter().all(|known| known.key != *key);
        let unused: Vec<&str> = last.never_taken().map(|used| used.key).filter(is_new).collect();
        if unused.is_empty() {
            return paired.verdict();
        }
        format!(
            "{} The bot was offered {} and never took it, so this does not tell its worth.",
            paired.verdict(),
            unused.join(", ")
        )
    }

    /// A heading row, then a row for each figure: a column for each arm, and one for the change.
    pub(super) fn figures(&self) -> Vec<Vec<String>> {
        let row = |name: &str, cell: &dyn Fn(usize, &Summary) -> String, change: Option<String>| {
            let cells = self.arms.iter().enumerate().map(|(at, (_, summary))| cell(at, summary));
            std::iter::once(name.to_string())
                .chain(cells)
                .chain(self.paired().map(|_| change.unwrap_or_default()))
                .collect::<Vec<_>>()
        };
        let others = self.paired().map(|paired| paired.others()).unwrap_or_default();
        let change = |id: &str| {
            others.iter().find(|(own, _)| *own == id).map(|(_, change)| interval(*change, |n| format!("{n:+.2}")))
        };
        let points = self.paired().map(|paired| interval(paired.win_rate(), |share| format!("{:+.1}", 100.0 * share)));
        let heading = |at: usize, _: &Summary| {
            if self.paired().is_some() { self.arms[at].0.name.clone() } else { "mean (95% interval)".into() }
        };
        let mut rows = vec![
            row("", &heading, Some("change (95% interval)".into())),
            row(
                "win rate",
                &|_, summary| interval(summary.win_rate(), |share| format!("{:.1}%", 100.0 * share)),
                points,
            ),
            row("turns", &|_, summary| interval(summary.length.estimate(), |n| format!("{n:.1}")), change("turns")),
            row(
                "turns: 5%, median, 95%",
                &|_, summary| [0.05, 0.5, 0.95].map(|share| summary.length_at(share).to_string()).join(", "),
                None,
            ),
        ];
        type Wins = fn(&Summary) -> &BTreeMap<String, u64>;
        for (lead, wins) in [("the side ", (|summary| &summary.wins_by_side) as Wins), ("", |summary| &summary.wins)] {
            for name in self.arms.iter().flat_map(|(_, summary)| wins(summary).keys()).collect::<BTreeSet<_>>() {
                let cell = |_, summary: &Summary| {
                    interval(summary.share(wins(summary).get(name).copied().unwrap_or(0)), |share| {
                        format!("{:.1}%", 100.0 * share)
                    })
                };
                rows.push(row(&format!("wins of {lead}{name}"), &cell, None));
            }
        }
        for id in self.arms.iter().flat_map(|(arm, _)| &arm.measures).collect::<BTreeSet<_>>() {
            let cell = |at: usize, summary: &Summary| {
                let own = self.arms[at].0.measures.iter().position(|own| own == id);
                own.map(|own| interval(summary.measures[own].estimate(), |n| format!("{n:.2}"))).unwrap_or_default()
            };
            rows.push(row(id, &cell, change(id)));
        }
        for word in self.arms.iter().flat_map(|(_, summary)| summary.outcomes.keys()).collect::<BTreeSet<_>>() {
            rows.push(row(
                &format!("games {word}"),
                &|_, summary| summary.outcomes.get(word).unwrap_or(&0).to_string(),
                None,
            ));
        }
        rows.push(row("games with an error", &|_, summary| summary.errors.to_string(), None));
        rows
    }
}

impl Summary {
    /// A heading row, then a row for each card, hook and action that was used and passes the test.
    pub(super) fn usage_rows(&self, wanted: impl Fn(&str) -> bool) -> Vec<Vec<String>> {
        let games = self.games.max(1) as f64;
        let rows = self.usage.iter().filter(|used| used.times > 0 && wanted(used.key)).map(|used| {
            let figures =
                [format!("{:.2}", used.times as f64 / games), format!("{:.1}%", 100.0 * used.games as f64 / games)];
            [used.sort.to_string(), used.key.to_string()].into_iter().chain(figures).collect()
        });
        std::iter::once(["", "", "times a game", "of games"].map(String::from).to_vec()).chain(rows).collect()
    }
}

pub fn report(results: &Results, all_usage: bool) -> String {
    let width = console::width();
    let mut out =
        format!("{}\n{}, in {:.1} s\n\n", Ink::Bold.paint(&results.title), results.subtitle(), results.seconds);
    out += &markup::table(&results.figures());
    if let Some(paired) = results.paired() {
        out += &format!("\n{}", Ink::Bold.paint(markup::wrap("", results.verdict(paired).split(' '), " ", width)));
    }
    for (arm, summary) in &results.arms {
        let heading = |text: &str| {
            format!(
                "\n{}\n",
                Ink::Bold.paint(if results.paired().is_some() { format!("{text}, {}", arm.name) } else { text.into() })
            )
        };
        let causes = summary.causes().into_iter().take(MOST_CAUSES);
        let causes: Vec<_> = causes.map(|(cause, count)| vec![format!("{count:>7}"), cause.to_string()]).collect();
        out.extend(summary.first_unfinished.map(|game| {
            let seed = arm.setup(game).seed;
            format!(
                "\nSome games reached --max-decisions. To see why, play with --seed {seed} and type `auto {}`.\n",
                name_of(results.lineup.bot)
            )
        }));
        out.extend((!causes.is_empty()).then(|| heading("Causes of defeat") + &markup::table(&causes)));
    }
    // The last arm has all that is being tried out.
    let (first, last) = (&results.arms[0].1, &results.arms[results.arms.len() - 1].1);
    let is_new = |key: &str| first.usage.iter().all(|known| known.key != key);
    let used = last.usage_rows(|key| all_usage || is_new(key));
    out.extend((used.len() > 1).then(|| format!("\n{}\n{}", Ink::Bold.paint("Came into play"), markup::table(&used))));
    // Whoever adds a pack wants to hear of that one.
    let added: Vec<&str> = last.usage.iter().filter(|used| used.add_on).map(|used| used.key).collect();
    let is_of_note = |key: &&str| all_usage || added.is_empty() || added.contains(key);
    let never = ["card", "hook", "action"]
        .map(|sort| (sort, last.never_used(sort).into_iter().filter(is_of_note).collect::<Vec<_>>()));
    let never: String = never
        .iter()
        .filter(|(_, keys)| !keys.is_empty())
        .map(|(sort, keys)| markup::wrap(&format!("  {sort}s: "), keys, ", ", width))
        .collect();
    out.extend((!never.is_empty()).then(|| format!("\n{}\n{never}", Ink::Bold.paint("Never came into play"))));
    let spurned = last.never_taken().filter(|used| is_of_note(&used.key));
    let spurned: Vec<String> = spurned.map(|used| format!("{} ({} times)", used.key, used.offered)).collect();
    if !spurned.is_empty() {
        let title =
            Ink::Bold.paint("Offered, and never taken: the bot may be blind to these, so no figure tells their worth");
        out += &format!("\n{title}\n{}", markup::wrap("  ", spurned, ", ", width));
    }
    out.extend(
        (!all_usage).then(|| Ink::Grey.paint("\n--usage lists how often every card, hook and action was used.") + "\n"),
    );
    out
}
