//! The forms of `expect`.

use rulekeeper_engine::{Error, Game};
use serde_json::Value;

use crate::draw;
use crate::session::Session;

/// What was found, for the transcript; or why the expectation fails.
type Verdict = Result<String, String>;

fn ids(game: &Game) -> Vec<&str> {
    let options = game.decision().into_iter().flat_map(|decision| &decision.options);
    options.filter(|option| !option.anytime).map(|option| option.id.as_str()).collect()
}

fn holds(true_enough: bool, otherwise: impl FnOnce() -> String) -> Verdict {
    if true_enough { Ok(String::new()) } else { Err(otherwise()) }
}

/// `refused LINE`, or `refused LINE because WORDS OF THE REASON`.
fn refused(session: &mut Session, text: &str) -> Verdict {
    let (line, reason) = text.split_once(" because ").unwrap_or((text, ""));
    let before = session.game.hash().to_string();
    match session.execute(line) {
        Ok(_) => Err("the line was accepted".into()),
        Err(_) if session.game.hash() != before => Err("the line was refused, but changed the position".into()),
        Err(Error::Refused(why)) if why.to_lowercase().contains(&reason.to_lowercase()) => Ok(why),
        Err(Error::Refused(why)) => Err(format!("it was refused for another reason: {why}")),
        Err(fault) if !reason.is_empty() && fault.to_string().contains(reason) => Ok(fault.to_string()),
        Err(fault) => Err(format!("it was not refused, but failed: {fault}")),
    }
}

/// The values of the parts of a false expression.
fn parts(game: &Game, expression: &str) -> String {
    let mut parts = vec![expression];
    for operator in [" and ", " or ", "==", "~=", "<=", ">=", " < ", " > "] {
        parts = parts
            .iter()
            .flat_map(|part| part.split(operator))
            .map(|part| part.trim().trim_start_matches("not "))
            .collect();
    }
    let value = |part: &&str| {
        game.evaluate(part).ok().filter(|report| report.shown != *part).map(|r| format!("{part} is {}", r.shown))
    };
    let values: Vec<String> = parts.iter().filter_map(value).collect();
    if values.is_empty() { "it is false".into() } else { values.join(", ") }
}

/// Judges what follows the word `expect`. `said` is what the lines since the last run of `expect`s printed.
pub fn check(session: &mut Session, text: &str, said: &[String]) -> Verdict {
    let (negated, form) = text.strip_prefix("not ").map_or((false, text), |rest| (true, rest));
    let game = &session.game;
    let waiting = || format!("{} Options: {}", draw::headline(game), ids(game).join(", "));
    match form.split_once(' ').map(|(word, rest)| (word, rest.trim())) {
        Some(("refused", line)) if !negated => refused(session, line),
        Some(("offered", id)) => match game.option_for(id) {
            Ok(_) => holds(!negated, || "it is on offer".into()),
            Err(Error::Refused(why)) if negated => Ok(why),
            Err(why) => Err(format!("{why}. {}", waiting())),
        },
        Some(("options", list)) if !negated => {
            let (mut wanted, mut offered) = (list.split(',').map(str::trim).collect::<Vec<_>>(), ids(game));
            wanted.sort_unstable();
            offered.sort_unstable();
            holds(wanted == offered, waiting)
        }
        Some(("asked", rest)) => {
            let (who, words) = rest.split_once(' ').unwrap_or((rest, ""));
            let who = if who == "team" { who.to_string() } else { game.entity(who).map_err(|why| why.to_string())? };
            let asked = game.decision().is_some_and(|decision| decision.who == who && decision.prompt.contains(words));
            holds(asked != negated, waiting)
        }
        Some(("outcome", word)) if !word.contains(' ') => {
            holds((game.outcome().map_or("none", |outcome| &outcome.word) == word) != negated, waiting)
        }
        Some(("said", words)) => holds(said.iter().any(|line| line.contains(words)) != negated, || {
            format!("the log was: {}", said.join(" "))
        }),
        _ => match game.evaluate(text) {
            Ok(report) => holds(!matches!(report.result, Value::Null | Value::Bool(false)), || parts(game, text)),
            Err(error) => Err(error.to_string()),
        },
    }
}
