//! Commands that ask about the board.

use rulekeeper_engine::Result;
use serde_json::json;

use super::{Args, Command};
use crate::draw;
use crate::session::{Reply, Session};

pub const COMMANDS: &[Command] = &[
    Command { usage: "map [FILE.svg]", about: "Draws the board, here or as a picture.", example: "map", run: map },
    Command {
        usage: "los FROM TO",
        about: "Tells whether two squares or figures see each other. It draws the line, and names what blocks it.",
        example: "los leon c3",
        run: los,
    },
    Command {
        usage: "path FROM TO",
        about: "Draws a shortest route. From a square it ignores figures; from a figure it goes around full squares.",
        example: "path leon c3",
        run: path,
    },
    Command {
        usage: "adjacent FROM",
        about: "Lists the squares one step away.",
        example: "adjacent b2",
        run: adjacent,
    },
    Command { usage: "sees FROM", about: "Draws all that a square or figure sees.", example: "sees leon", run: sees },
];

/// A sentence under the map, with some squares marked.
fn drawn(session: &Session, marked: &[String], sentence: &str) -> Result<String> {
    let map = if session.draws { draw::map(&session.game.map()?, marked, session.width) } else { String::new() };
    Ok(map + sentence)
}

fn map(session: &mut Session, args: &Args) -> Result<Reply> {
    if !args.text.is_empty() {
        let file = args.file()?;
        if !file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
            return args.misused();
        }
        draw::write_svg(&session.game, &session.file(file.clone())?)?;
        return Ok(Reply::text(format!("Drew the map in {}.", file.display())));
    }
    let map = draw::map(&session.game.map()?, &[], session.width);
    Ok(Reply::text(if map.is_empty() { "This game has no board.".into() } else { map }))
}

fn los(session: &mut Session, args: &Args) -> Result<Reply> {
    let [from, to] = args.exactly()?;
    let sight = session.game.sight(from, to)?;
    let sentence = match &sight.blocker {
        None => format!("{from} sees {to}."),
        Some(blocker) => format!("{from} does not see {to}: {blocker} is in the way."),
    };
    Ok(Reply::answer(drawn(session, &sight.line, &sentence)?, json!({ "visible": sight.blocker.is_none() })))
}

fn path(session: &mut Session, args: &Args) -> Result<Reply> {
    let [from, to] = args.exactly()?;
    let route = session.game.path(from, to)?;
    let steps = route.as_ref().map(Vec::len);
    let route = route.unwrap_or_default();
    let sentence = match steps {
        None => format!("There is no way from {from} to {to}."),
        Some(0) => "0 steps.".into(),
        Some(steps) => format!("{steps} step{}: {}.", if steps == 1 { "" } else { "s" }, route.join(", ")),
    };
    Ok(Reply::answer(drawn(session, &route, &sentence)?, json!({ "steps": steps, "route": route })))
}

fn adjacent(session: &mut Session, args: &Args) -> Result<Reply> {
    let [from] = args.exactly()?;
    let squares = session.game.adjacent(from)?;
    Ok(Reply::answer(if squares.is_empty() { "None.".into() } else { squares.join(", ") }, squares))
}

fn sees(session: &mut Session, args: &Args) -> Result<Reply> {
    let [from] = args.exactly()?;
    let squares = session.game.visible(from)?;
    Ok(Reply::answer(drawn(session, &squares, &format!("{from} sees {} squares.", squares.len()))?, squares))
}
