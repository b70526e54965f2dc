//! `play --json`: one line of JSON for each line of input.

use std::io::{self, BufRead, Read, Write};

use rulekeeper_engine::{Error, Game};
use serde_json::{Value, json};

use crate::session::{LONGEST_LINE, Reply, Session};
use crate::watcher::Watcher;

/// The lines of standard input. Bytes that are not UTF-8 spoil only their own line.
pub fn input_lines() -> impl Iterator<Item = io::Result<String>> {
    std::iter::from_fn(|| read_line().transpose())
}

fn read_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    input.by_ref().take(LONGEST_LINE as u64 + 2).read_until(b'\n', &mut line)?;
    if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        line.push(b'.');
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).trim_end().to_string()))
}

fn message(game: &Game, outcome: &Result<Reply, Error>) -> Value {
    let empty = Reply::default();
    let reply = outcome.as_ref().unwrap_or(&empty);
    let log: Vec<&String> = reply.log.iter().map(|line| &line.text).chain(&reply.notices).collect();
    let mut message = json!({
        "ok": outcome.is_ok(),
        "log": log,
        "result": reply.result,
        "outcome": game.outcome().map(|outcome| &outcome.word),
        "hash": game.hash(),
        "decision": game.decision(),
    });
    if let Err(error) = outcome {
        message["error"] = error.to_string().into();
    }
    if let Some(number) = reply.log.first().and_then(|line| line.number) {
        message["log_from"] = number.into();
    }
    if !reply.events.is_empty() {
        message["trace"] = json!(reply.events);
    }
    if let Some(stop) = game.stop() {
        message["stopped"] = json!(stop);
    }
    message
}

pub fn play(mut session: Session, opening: Reply, mut watcher: Option<Watcher>) -> anyhow::Result<()> {
    session.draws = false;
    let mut out = io::stdout().lock();
    let mut send = |message: Value| writeln!(out, "{message}").and_then(|()| out.flush());
    let mut first = message(&session.game, &Ok(opening));
    first["seed"] = session.game.setup().seed.into();
    send(first)?;
    for line in input_lines() {
        let line = line?;
        // Nothing may be sent unasked, so a reload is reported with the next line's reply.
        let reloaded = watcher.as_mut().and_then(|watcher| watcher.poll(&mut session));
        let outcome = session.execute(&line);
        let mut reply = message(&session.game, &outcome);
        match reloaded {
            Some(Ok(done)) => reply["reloaded"] = json!({ "changes": done.result, "notices": done.notices }),
            Some(Err(error)) => reply["reloaded"] = json!({ "error": error.to_string() }),
            None => {}
        }
        send(reply)?;
        if outcome.is_ok_and(|reply| reply.quit) {
            break;
        }
    }
    Ok(())
}
