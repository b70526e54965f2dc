//! Commands for playing a game.

use rulekeeper_engine::{Error, PanelView, Result};

use super::time::told;
use super::{Args, Command, help, quote};
use crate::session::{Answer, Autosave, Reply, Session, Waiting, refuse};

pub const COMMANDS: &[Command] = &[
    Command { usage: "help [COMMAND]", about: "Lists the commands, or explains one.", example: "help go", run: help },
    Command { usage: "options", about: "Lists every option in full.", example: "options", run: options },
    Command {
        usage: "go SQUARE [WHO]",
        about: "Moves step by step towards a square. It stops at a closed door, at a question and at the end of the \
                turn. Each step is an input of its own. Where the team is asked, say who goes.",
        example: "go c3",
        run: go,
    },
    Command { usage: "status", about: "Shows each player's line and the tracks.", example: "status", run: status },
    Command {
        usage: "view",
        about: "Shows the board, the panels and the piles. Over the pipe, it gives all that you may know.",
        example: "view",
        run: view,
    },
    Command {
        usage: "show [NAME] [reveal]",
        about: "Describes a figure, card, pile or definition. With no name, it tells what the scenario is about. \
                Face-down cards are listed only with `reveal`.",
        example: "show leon",
        run: show,
    },
    Command { usage: "log [COUNT]", about: "Shows the last lines of the log again.", example: "log 5", run: log },
    Command {
        usage: "undo",
        about: "Takes back the last input. Doing the same again gives the same rolls.",
        example: "undo",
        run: undo,
    },
    Command { usage: "redo", about: "Makes again what `undo` took back.", example: "redo", run: redo },
    Command { usage: "save FILE", about: "Saves the game, at any point.", example: "save tonight.save", run: save },
    Command {
        usage: "load FILE",
        about: "Goes on with a saved game instead.",
        example: "load tonight.save",
        run: load,
    },
    Command { usage: "quit", about: "Leaves, as does Ctrl-D.", example: "quit", run: quit },
];

fn options(session: &mut Session, _: &Args) -> Result<Reply> {
    Ok(Answer::Options(Waiting::of(&session.game)).into())
}

fn go(session: &mut Session, args: &Args) -> Result<Reply> {
    let mut game = session.game.clone();
    let Some(asked) = game.decision().filter(|decision| decision.is_action()).map(|decision| decision.who.clone())
    else {
        return refuse("`go` works when an action is to be chosen");
    };
    let (goal, who) = match args.words()[..] {
        [goal] => (goal, asked.clone()),
        [goal, who] => (goal, game.entity(who)?),
        _ => return args.misused(),
    };
    let named = if who == asked { String::new() } else { format!("{who} ") };
    let past_doors =
        format!("path(find {0}, find {1}, {{ mover = find {0}, doors = true }})", quote(&who), quote(goal));
    let route = match game.path(&who, goal)? {
        Some(route) => Some(route),
        None if game.viewer().is_strict() => None,
        None => serde_json::from_value(game.evaluate(&past_doors)?.result).unwrap_or_default(),
    };
    let Some(route) = route.filter(|route| !route.is_empty()) else {
        return refuse(if game.path(&who, goal)?.is_some() {
            format!("{who} is there already")
        } else {
            format!("there is no way to {goal}")
        });
    };
    let (mut reply, turn) = (Reply::default(), game.turns());
    for (taken, square) in route.iter().enumerate() {
        match game.answer(&format!("{named}move {square}")) {
            Ok(report) => reply.absorb(report),
            Err(Error::Refused(why)) if taken > 0 => {
                reply.notices.push(format!("Stopped before {square}: {why}."));
                break;
            }
            Err(error) => return Err(error),
        }
        let same_turn =
            game.turns() == turn && game.decision().is_some_and(|next| next.is_action() && next.who == asked);
        if !same_turn || !game.path(&who, square).is_ok_and(|rest| rest.is_some_and(|rest| rest.is_empty())) {
            break;
        }
    }
    session.game = game;
    Ok(reply)
}

fn status(session: &mut Session, _: &Args) -> Result<Reply> {
    Ok(Answer::Status(session.game.status()?).into())
}

fn view(session: &mut Session, _: &Args) -> Result<Reply> {
    Ok(Answer::View(Box::new(session.game.view()?)).into())
}

fn show(session: &mut Session, args: &Args) -> Result<Reply> {
    let game = &session.game;
    let sheet = match args.words()[..] {
        [] => {
            let (name, brief) = game.title();
            let options = game.options().iter().map(|(id, about)| (id.to_string(), about.to_string())).collect();
            return Ok(Answer::Scenario { name, brief, options }.into());
        }
        [name] => game.sheet(name, false)?,
        _ => return args.misused(),
    };
    // A faulty panel must not keep its author from the fields that it reads.
    let is_own = |panel: &PanelView| panel.about.as_ref().is_some_and(|about| about.refers.contains(&sheet.id));
    let cards = game.cards(&[&sheet.id]).into_iter().flatten();
    let mut facts: Vec<_> = cards.filter(|(_, card)| card.has_own_facts).flat_map(|(_, card)| card.facts).collect();
    for mut row in game.panels().into_iter().flatten().filter(is_own).flat_map(|panel| panel.rows) {
        row.retain(|cell| cell.value.is_none() || !facts.iter().flatten().any(|told| told.text == cell.text));
        facts.extend((!row.is_empty() && !facts.contains(&row)).then_some(row));
    }
    Ok(Answer::Sheet { sheet, facts }.into())
}

fn log(session: &mut Session, args: &Args) -> Result<Reply> {
    let mut log = session.game.log();
    log.drain(..log.len().saturating_sub(args.number(20)?));
    Ok(Answer::Log(log).into())
}

fn undo(session: &mut Session, _: &Args) -> Result<Reply> {
    let line = session.game.last_input().map(told).unwrap_or_default();
    Ok(Reply::from(session.game.undo()?).with(Answer::Undone { line }))
}

fn redo(session: &mut Session, _: &Args) -> Result<Reply> {
    Ok(session.game.redo()?.into())
}

fn save(session: &mut Session, args: &Args) -> Result<Reply> {
    let file = args.file()?;
    session.game.save().write(&session.file(file.clone())?)?;
    Ok(Answer::Saved(file).into())
}

fn load(session: &mut Session, args: &Args) -> Result<Reply> {
    let file = args.file()?;
    let (game, report) = session.catalog.load(&session.file(file.clone())?)?;
    // The game that is left keeps its own save.
    session.autosave = session.autosave.as_ref().map(|_| Autosave::new(&session.game, None));
    session.replace_game(game);
    Ok(Reply::from(report).with(Answer::Loaded(file)))
}

fn quit(_: &mut Session, _: &Args) -> Result<Reply> {
    Ok(Answer::Quit.into())
}
