//! `play --json`: one line of JSON for each line of input.

mod result;

use rulekeeper_engine::{Error, Game};
use serde_json::{Value, json};

use crate::console;
use crate::session::{Answer, Edits, Reply, Session};
use result::result;

/// The words of an error and, if files are at fault, the same as data.
fn add_error(message: &mut Value, error: &Error) {
    message["error"] = error.to_string().into();
    if let Error::Faults(faults) = error {
        message["faults"] = json!(faults);
    }
}

fn message(game: &Game, outcome: &Result<Reply, Error>) -> Value {
    let empty = Reply::default();
    let reply = outcome.as_ref().unwrap_or(&empty);
    let log: Vec<&String> = reply.log.iter().map(|line| &line.text).chain(&reply.notices).collect();
    let mut message = json!({
        "ok": outcome.is_ok(),
        "log": log,
        "result": result(&reply.answer),
        "outcome": game.outcome().map(|outcome| &outcome.word),
        "hash": game.hash(),
        "decision": game.decision(),
    });
    if let Err(error) = outcome {
        add_error(&mut message, error);
    }
    if let Some(number) = reply.log.first().and_then(|line| line.number) {
        message["log_from"] = number.into();
    }
    if !reply.events.is_empty() {
        message["trace"] = json!(reply.events);
    }
    if let Answer::Hint { advice, .. } = &reply.answer {
        message["advice"] = json!(advice);
    }
    if let Some(winners) = game.outcome().and_then(|outcome| outcome.winners.as_ref()) {
        message["winners"] = json!(winners);
    }
    if let Some(stop) = game.stop() {
        message["stopped"] = json!(stop);
    }
    message
}

pub fn play(mut session: Session, opening: Reply, mut edits: Option<Edits>) -> anyhow::Result<()> {
    session.wants_maps = false;
    let send = |message: Value| console::send(format!("{message}\n"));
    let mut first = message(&session.game, &Ok(opening));
    first["seed"] = json!((!session.game.viewer().is_strict()).then_some(session.game.setup().seed));
    send(first)?;
    while let Some(line) = console::read_line()? {
        // Nothing may be sent unasked, so a reload is reported with the next line's reply.
        let reloaded = edits.as_mut().and_then(|edits| edits.take_up(&mut session));
        let outcome = session.execute(&line);
        let mut reply = message(&session.game, &outcome);
        match reloaded {
            Some(Ok(done)) => reply["reloaded"] = json!({ "changes": result(&done.answer), "notices": done.notices }),
            Some(Err(error)) => add_error(&mut reply["reloaded"], &error),
            None => {}
        }
        send(reply)?;
        if outcome.is_ok_and(|reply| reply.quits()) {
            break;
        }
    }
    Ok(())
}
