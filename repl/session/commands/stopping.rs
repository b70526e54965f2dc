//! Commands that stop the game at an event, and follow events as they happen.

use rulekeeper_engine::{Breakpoint, Error, Result};

use super::{Args, Command};
use crate::session::{Answer, Reply, Session, refuse};

pub const COMMANDS: &[Command] = &[
    Command {
        usage: "break [EVENT [if LUA] | off [N]]",
        about: "Stops the game just before an event, or a hook of that name. In the condition, and at the prompt while stopped, `e` is the \
                event. Alone, it lists the breakpoints.",
        example: "break damage if e.target == leon",
        run: breakpoint,
    },
    Command {
        usage: "watch [LUA | off [N]]",
        about: "Stops the game at the first event after an expression has changed. Alone, it lists the watches.",
        example: "watch leon.health",
        run: watch,
    },
    Command {
        usage: "step [COUNT | OPTION]",
        about: "Goes on to the next event, or that many on. At a decision, the option that is given, or else the \
                next input, is stopped at its first event.",
        example: "step end",
        run: step,
    },
    Command { usage: "continue", about: "Goes on from a stop.", example: "continue", run: resume },
    Command {
        usage: "trace [off | WORD...]",
        about: "Prints events and hooks as they happen. With words, only those lines that have one of them.",
        example: "trace damage zombie1",
        run: trace,
    },
];

/// Handles `off` and `off N` for a list, and shows the list. Any other text is for `add`.
fn manage<T: ToString>(list: &mut Vec<T>, args: &Args, add: impl FnOnce(&str) -> Result<T>) -> Result<Reply> {
    match args.words()[..] {
        [] => {}
        ["off"] => list.clear(),
        ["off", number] => match number.parse::<usize>() {
            Ok(number) if (1..=list.len()).contains(&number) => drop(list.remove(number - 1)),
            _ => return refuse(format!("there is no number {number} in the list")),
        },
        _ => list.push(add(args.text)?),
    }
    Ok(Answer::Stops(list.iter().map(T::to_string).collect()).into())
}

fn breakpoint(session: &mut Session, args: &Args) -> Result<Reply> {
    let game = session.game.clone();
    manage(&mut session.game.stops.breakpoints, args, |text| {
        let (event, condition) =
            text.split_once(" if ").map_or((text, None), |(event, code)| (event, Some(code.trim())));
        let event = event.trim().trim_matches('"').to_lowercase();
        game.check_breakpoint(&event)?;
        condition.map(|code| game.evaluate(&format!("function() return ({code}\n) end"))).transpose()?;
        Ok(Breakpoint::new(&event, condition))
    })
}

fn watch(session: &mut Session, args: &Args) -> Result<Reply> {
    let game = session.game.clone();
    manage(&mut session.game.stops.watches, args, |code| {
        game.evaluate(&format!("({code}\n)")).map(|_| code.to_string())
    })
}

fn step(session: &mut Session, args: &Args) -> Result<Reply> {
    let mut game = session.game.clone();
    let count = args.number(1).ok().filter(|&count| count > 0);
    game.stops.after = count.or(Some(1));
    let reply = match (game.stop().is_some(), count) {
        (true, Some(_)) => game.resume()?.into(),
        (true, None) => return args.misused(),
        (false, None) => game.answer(&session.option(args.text)?)?.into(),
        (false, Some(_)) if game.outcome().is_some() => return Err(Error::Refused("the game is over".into())),
        (false, Some(count)) => Answer::WillStop { event: count }.into(),
    };
    session.game = game;
    Ok(reply)
}

fn resume(session: &mut Session, _: &Args) -> Result<Reply> {
    Ok(session.game.resume()?.into())
}

fn trace(session: &mut Session, args: &Args) -> Result<Reply> {
    let words = args.words().iter().filter(|word| **word != "on").map(|word| word.to_lowercase()).collect::<Vec<_>>();
    session.trace = (words != ["off"]).then_some(words);
    Ok(Answer::Tracing(session.trace.clone()).into())
}
