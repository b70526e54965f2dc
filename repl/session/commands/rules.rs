//! Commands that look at the live rules, and change them.

use rulekeeper_engine::Result;

use super::setup::edit_then;
use super::{Args, Command, quote};
use crate::articles::look_up;
use crate::session::{Answer, Reply, Session, strings_in};

pub const COMMANDS: &[Command] = &[
    Command {
        usage: "hooks [EVENT | VALUE]",
        about: "Lists the live hooks in firing order.",
        example: "hooks attack",
        run: hooks,
    },
    Command {
        usage: "doc [NAME]",
        about: "Describes a kind, event, value, function or card, and which packs change it. Alone, it lists them.",
        example: "doc damage",
        run: doc,
    },
    Command {
        usage: "effects",
        about: "Lists the lasting effects, and when each ends.",
        example: "effects",
        run: effects,
    },
    Command {
        usage: "piles [reveal]",
        about: "Lists the piles, top card first. Face-down cards are named only with `reveal`.",
        example: "piles",
        run: piles,
    },
    Command { usage: "queue", about: "Shows the open phases, and who and what is next.", example: "queue", run: queue },
    Command {
        usage: "reload",
        about: "Reads the packs again, and keeps the position. A broken edit leaves the old rules running.",
        example: "reload",
        run: |session, _| session.reload(),
    },
    Command {
        usage: "disable RULE",
        about: "Switches a hook or action off. Give its name, its key, or a part of the key such as a card's id. \
                It is an input, so it can be undone.",
        example: "disable noise",
        run: |session, args| switch(session, args, false),
    },
    Command {
        usage: "enable RULE",
        about: "Switches it on again.",
        example: "enable noise",
        run: |session, args| switch(session, args, true),
    },
];

fn hooks(session: &mut Session, args: &Args) -> Result<Reply> {
    let name = args.text.to_lowercase();
    let on = if name.is_empty() { None } else { Some(name.as_str()) };
    Ok(Answer::Hooks(session.game.hooks(on)?).into())
}

fn doc(session: &mut Session, args: &Args) -> Result<Reply> {
    Ok(Answer::Articles(look_up(session.game.rules().articles(), args.text)?).into())
}

fn effects(session: &mut Session, _: &Args) -> Result<Reply> {
    Ok(Answer::Effects(session.game.effects()).into())
}

fn piles(session: &mut Session, args: &Args) -> Result<Reply> {
    let [] = args.exactly()?;
    Ok(Answer::Piles(session.game.piles(false)).into())
}

fn queue(session: &mut Session, _: &Args) -> Result<Reply> {
    Ok(Answer::Phases(session.game.phases()).into())
}

fn switch(session: &mut Session, args: &Args, on: bool) -> Result<Reply> {
    let function = if on { "enable" } else { "disable" };
    let code = format!("{function} {}", quote(args.rest()?.trim_matches('"')));
    edit_then(session, &args.line(), &code, |keys| Answer::Switched { on, keys: strings_in(&keys) })
}
