//! Commands that change the position by hand. Each stands for a line of Lua, and can be undone.

use rulekeeper_engine::{Error, Result};
use serde_json::Value;

use super::{Args, Command, quote};
use crate::session::{Answer, Reply, Session};

pub const COMMANDS: &[Command] = &[
    Command {
        usage: "lua CODE",
        about: "Runs Lua as a rule would, and shows its value. Entities go by their ids, with `_` for `-`, and \
                players also by seat, as `seat1` or `p1`. Code that stops short goes on in the next line.",
        example: "lua leon.health",
        run: lua,
    },
    Command {
        usage: "place NAME WHERE",
        about: "Puts something on a square, in a pile or with a figure. No rule takes notice.",
        example: "place leon c3",
        run: place,
    },
    Command {
        usage: "spawn DEFINITION WHERE [as ID]",
        about: "Makes a new piece. No rule takes notice.",
        example: "spawn zombie c3 as lurker",
        run: spawn,
    },
    Command {
        usage: "give WHO DEFINITION [as ID]",
        about: "Hands a figure a new card.",
        example: "give leon shotgun",
        run: give,
    },
    Command {
        usage: "remove [all] NAME",
        about: "Takes something out of the game. With `all`, everything of that kind or definition that is in play.",
        example: "remove all zombie",
        run: remove,
    },
    Command {
        usage: "set NAME.FIELD VALUE",
        about: "Sets a field. The value is Lua, or a plain word.",
        example: "set leon.health 2",
        run: set,
    },
    Command {
        usage: "force DIE FACE...",
        about: "Decides the next throws of a die. `force off` forgets all forced throws and stacked cards.",
        example: "force blue hit miss",
        run: force,
    },
    Command {
        usage: "stack PILE CARD...",
        about: "Puts cards on top of a pile, the first on top. A card that the pile lacks is added.",
        example: "stack tension-deck undead-ambush",
        run: stack,
    },
];

/// The Lua for the entity that a word names.
fn entity(session: &Session, name: &str) -> Result<String> {
    // A seat stays a seat, so that a recorded case can be run with another party.
    session.game.entity(name).map(|_| format!("find {}", quote(name)))
}

/// Runs the code that a command stands for, and makes the answer from its value.
/// An error in that code itself is a refusal of the command.
pub fn edit_then(session: &mut Session, line: &str, code: &str, answer: impl FnOnce(Value) -> Answer) -> Result<Reply> {
    let mut report = session.game.edit(line, code).map_err(|error| match error {
        Error::Faults(faults) if faults.iter().all(|fault| fault.file.is_none()) => {
            Error::Refused(faults.into_iter().map(|fault| fault.message).collect())
        }
        other => other,
    })?;
    Ok(Reply { answer: answer(report.result.take()), moved: report.is_input, ..report.into() })
}

fn edit(session: &mut Session, line: &str, code: &str) -> Result<Reply> {
    edit_then(session, line, code, Answer::Edited)
}

fn lua(session: &mut Session, args: &Args) -> Result<Reply> {
    let mut report = session.game.lua(args.rest()?)?;
    let has_acted = report.is_input || !report.log.is_empty();
    let shown = if report.result.is_null() && has_acted { None } else { Some(report.shown.clone()) };
    Ok(Reply {
        answer: Answer::Evaluated { value: report.result.take(), shown },
        moved: report.is_input,
        ..report.into()
    })
}

fn has_room(what: &str, holder: &str) -> String {
    format!("local ok, why = fits({what}, {holder}) if not ok then error(why, 0) end")
}

fn place(session: &mut Session, args: &Args) -> Result<Reply> {
    let [what, holder] = args.exactly()?;
    let (what, holder) = (entity(session, what)?, entity(session, holder)?);
    edit(session, &args.line(), &format!("{} place({what}, {holder})", has_room(&what, &holder)))
}

fn create(session: &mut Session, args: &Args, definition: &str, holder: &str, naming: &[&str]) -> Result<Reply> {
    let fields = match naming {
        [] => String::new(),
        [word, id] if word.eq_ignore_ascii_case("as") => format!(", {{ id = {} }}", quote(&id.to_lowercase())),
        _ => return args.misused(),
    };
    let (definition, holder) = (quote(definition), entity(session, holder)?);
    let code = format!("{} return create({definition}, {holder}{fields})", has_room(&definition, &holder));
    edit_then(session, &args.line(), &code, |value| match value {
        Value::String(id) => Answer::Created { id },
        other => Answer::Edited(other),
    })
}

fn spawn(session: &mut Session, args: &Args) -> Result<Reply> {
    match &args.words()[..] {
        [definition, holder, naming @ ..] => create(session, args, definition, holder, naming),
        _ => args.misused(),
    }
}

fn give(session: &mut Session, args: &Args) -> Result<Reply> {
    match &args.words()[..] {
        [holder, definition, naming @ ..] => create(session, args, definition, holder, naming),
        _ => args.misused(),
    }
}

fn remove(session: &mut Session, args: &Args) -> Result<Reply> {
    let code = match args.words()[..] {
        [word, sort] if word.eq_ignore_ascii_case("all") => {
            format!("for _, each in ipairs(all {}) do destroy(each) end", quote(&sort.to_lowercase()))
        }
        [name] => format!("destroy({})", entity(session, name)?),
        _ => return args.misused(),
    };
    edit(session, &args.line(), &code)
}

fn set(session: &mut Session, args: &Args) -> Result<Reply> {
    let parts =
        args.text.split_once(['.', ' ']).and_then(|(name, rest)| Some((name, rest.trim().split_once([' ', '='])?)));
    let Some((name, (field, value))) = parts else { return args.misused() };
    let value = value.trim_start_matches([' ', '=']);
    let path: String = field.to_lowercase().split('.').map(|step| format!("[{}]", quote(step))).collect();
    let is_word =
        value.starts_with(char::is_alphabetic) && value.chars().all(|c| c.is_alphanumeric() || "-_|".contains(c));
    let assign = |value: &str| Ok::<_, Error>(format!("({}){path} = {value}", entity(session, name)?));
    let code = if is_word && !["true", "false", "nil"].contains(&value) {
        // A word is the entity of that name if the field takes one, and otherwise text.
        let as_entity = entity(session, value).and_then(|found| assign(&found));
        as_entity.ok().filter(|code| session.game.evaluate(code).is_ok()).map_or_else(|| assign(&quote(value)), Ok)?
    } else {
        assign(value)?
    };
    edit(session, &args.line(), &code)
}

/// Words as Lua's arguments: whole numbers as they are, and the rest as strings.
fn arguments(words: &[&str]) -> String {
    let argument =
        |word: &&str| if word.parse::<i64>().is_ok() { word.to_string() } else { quote(&word.to_lowercase()) };
    words.iter().map(argument).collect::<Vec<_>>().join(", ")
}

fn force(session: &mut Session, args: &Args) -> Result<Reply> {
    match &args.words()[..] {
        [word] if word.eq_ignore_ascii_case("off") => edit(session, &args.line(), "unforce()"),
        words @ [_, _, ..] => edit(session, &args.line(), &format!("force({})", arguments(words))),
        _ => args.misused(),
    }
}

fn stack(session: &mut Session, args: &Args) -> Result<Reply> {
    match &args.words()[..] {
        [pile, cards @ ..] if !cards.is_empty() => {
            let code = format!("stack({}, {})", entity(session, pile)?, arguments(cards));
            edit(session, &args.line(), &code)
        }
        _ => args.misused(),
    }
}
