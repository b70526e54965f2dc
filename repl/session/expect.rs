//! The forms of `expect`, which a case is judged by, and `record` tries before it writes one.

use rulekeeper_engine::{Error, Game, Viewer};
use serde_json::Value;

use super::Session;

/// Why an expectation does not hold.
pub enum Unmet {
    /// A line that should have been refused was not.
    Accepted,
    RefusalMoved,
    RefusedOtherwise(String),
    FailedInstead(Error),
    Offered,
    NotOffered(Error),
    /// The game offers other options, asks another question or has another outcome.
    WaitingOtherwise,
    /// All that was said.
    SaidOtherwise(Vec<String>),
    /// Whether the seat knows it.
    Known(bool),
    /// The parts of the expression, each with its value.
    False(Vec<(String, String)>),
    /// The expectation itself is faulty.
    Faulty(Error),
}

/// An expectation of a refusal holds with that refusal, for the transcript.
type Verdict = Result<Option<Error>, Unmet>;

/// The ids of the options that `expect options` must list.
pub fn option_ids(game: &Game) -> Vec<&str> {
    let options = game.decision().into_iter().flat_map(|decision| &decision.options);
    options.filter(|option| !option.anytime).map(|option| option.id.as_str()).collect()
}

fn holds(true_enough: bool, otherwise: impl FnOnce() -> Unmet) -> Verdict {
    if true_enough { Ok(None) } else { Err(otherwise()) }
}

/// `refused LINE`, or `refused LINE because WORDS OF THE REASON`.
fn refused(session: &mut Session, text: &str) -> Verdict {
    let (line, reason) = text.split_once(" because ").unwrap_or((text, ""));
    let before = session.game.hash().to_string();
    match session.execute(line) {
        Ok(_) => Err(Unmet::Accepted),
        Err(_) if session.game.hash() != before => Err(Unmet::RefusalMoved),
        Err(Error::Refused(why)) if why.to_lowercase().contains(&reason.to_lowercase()) => {
            Ok(Some(Error::Refused(why)))
        }
        Err(Error::Refused(why)) => Err(Unmet::RefusedOtherwise(why)),
        Err(fault) if !reason.is_empty() && fault.to_string().contains(reason) => Ok(Some(fault)),
        Err(fault) => Err(Unmet::FailedInstead(fault)),
    }
}

/// The values of the parts of a false expression.
fn parts(game: &Game, expression: &str) -> Vec<(String, String)> {
    let mut parts = vec![expression];
    for operator in [" and ", " or ", "==", "~=", "<=", ">=", " < ", " > "] {
        parts = parts
            .iter()
            .flat_map(|part| part.split(operator))
            .map(|part| part.trim().trim_start_matches("not "))
            .collect();
    }
    let value = |part: &&str| {
        game.evaluate(part).ok().filter(|report| report.shown != *part).map(|report| (part.to_string(), report.shown))
    };
    parts.iter().filter_map(value).collect()
}

/// Judges what follows the word `expect`. `said` is what the lines since the last run of `expect`s printed.
pub fn check(session: &mut Session, text: &str, said: &[String]) -> Verdict {
    let (negated, form) = text.strip_prefix("not ").map_or((false, text), |rest| (true, rest));
    let game = &session.game;
    let waiting = || Unmet::WaitingOtherwise;
    match form.split_once(' ').map(|(word, rest)| (word, rest.trim())) {
        Some(("refused", line)) if !negated => refused(session, line),
        Some(("offered", id)) => match game.option_for(id) {
            Ok(_) => holds(!negated, || Unmet::Offered),
            Err(refusal @ Error::Refused(_)) if negated => Ok(Some(refusal)),
            Err(why) => Err(Unmet::NotOffered(why)),
        },
        Some(("options", list)) if !negated => {
            let (mut wanted, mut offered) = (list.split(',').map(str::trim).collect::<Vec<_>>(), option_ids(game));
            wanted.sort_unstable();
            offered.sort_unstable();
            holds(wanted == offered, waiting)
        }
        Some(("asked", rest)) => {
            let (who, words) = rest.split_once(' ').unwrap_or((rest, ""));
            let who = if who == "team" { who.to_string() } else { game.entity(who).map_err(Unmet::Faulty)? };
            let asked = game.decision().is_some_and(|decision| decision.who == who && decision.prompt.contains(words));
            holds(asked != negated, waiting)
        }
        Some(("outcome", word)) if !word.contains(' ') => {
            holds((game.outcome().map_or("none", |outcome| &outcome.word) == word) != negated, waiting)
        }
        Some(("winner", seat)) if !seat.contains(' ') && seat.starts_with(char::is_alphabetic) => {
            let (seat, winners) =
                (game.entity(seat).map_err(Unmet::Faulty)?, game.outcome().and_then(|own| own.winners.as_ref()));
            holds(winners.is_some_and(|winners| winners.contains(&seat)) != negated, waiting)
        }
        Some(("said", words)) => {
            holds(said.iter().any(|line| line.contains(words)) != negated, || Unmet::SaidOtherwise(said.to_vec()))
        }
        // Lua that starts with one of these words has no seat after it.
        Some((form @ ("knows" | "told"), rest))
            if rest.starts_with(char::is_alphabetic) && !rest.starts_with("and ") && !rest.starts_with("or ") =>
        {
            let (seat, what) = rest.split_once(' ').unwrap_or((rest, ""));
            if form == "told" {
                let log = game.seen_by(Viewer::Seats(vec![seat.into()])).map_err(Unmet::Faulty)?.log();
                let lines: Vec<String> = log.into_iter().map(|line| line.text).collect();
                return holds(lines.iter().any(|line| line.contains(what.trim())) != negated, || {
                    Unmet::SaidOtherwise(lines.clone())
                });
            }
            let (name, field) =
                what.trim().split_once('.').map_or((what.trim(), None), |(name, field)| (name, Some(field)));
            holds(game.knows(seat, name, field).map_err(Unmet::Faulty)? != negated, || Unmet::Known(negated))
        }
        _ => match game.evaluate(text) {
            Ok(report) => {
                holds(!matches!(report.result, Value::Null | Value::Bool(false)), || Unmet::False(parts(game, text)))
            }
            Err(error) => Err(Unmet::Faulty(error)),
        },
    }
}
