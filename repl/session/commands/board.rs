//! Commands that ask about the board.

use rulekeeper_engine::{MapView, Result};

use super::{Args, Command};
use crate::chart;
use crate::session::{Answer, Reply, Session};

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
        about: "Draws a cheapest route. From a square it ignores figures; a figure moves by its own rules and costs.",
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

fn map_if_wanted(session: &Session) -> Result<Option<MapView>> {
    if session.wants_maps { session.game.map().map(Some) } else { Ok(None) }
}

fn map(session: &mut Session, args: &Args) -> Result<Reply> {
    if args.text.is_empty() {
        return Ok(Answer::Map(session.game.map()?).into());
    }
    let file = args.file()?;
    if !file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
        return args.misused();
    }
    chart::write_svg(&session.game, &session.file(file.clone())?)?;
    Ok(Answer::MapWritten(file).into())
}

fn los(session: &mut Session, args: &Args) -> Result<Reply> {
    let [from, to] = args.exactly()?;
    let sight = session.game.sight(from, to)?;
    Ok(Answer::Sight { from: from.into(), to: to.into(), sight, map: map_if_wanted(session)? }.into())
}

fn path(session: &mut Session, args: &Args) -> Result<Reply> {
    let [from, to] = args.exactly()?;
    let route = session.game.route(from, to)?;
    Ok(Answer::Route { from: from.into(), to: to.into(), route, map: map_if_wanted(session)? }.into())
}

fn adjacent(session: &mut Session, args: &Args) -> Result<Reply> {
    let [from] = args.exactly()?;
    Ok(Answer::Adjacent(session.game.adjacent(from)?).into())
}

fn sees(session: &mut Session, args: &Args) -> Result<Reply> {
    let [from] = args.exactly()?;
    let squares = session.game.visible(from)?;
    Ok(Answer::Visible { from: from.into(), squares, map: map_if_wanted(session)? }.into())
}
