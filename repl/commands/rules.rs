//! Commands that look at the live rules, and change them.

use rulekeeper_engine::Result;

use super::setup::edit;
use super::{Args, Command, quote};
use crate::draw;
use crate::screen::Ink;
use crate::session::{Reply, Session};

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
        run: |session, args| {
            let (text, found) = crate::kit::describe(session.game.rules().articles(), args.text, session.width)?;
            Ok(Reply::answer(text, found))
        },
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
        run: |session, args| switch(session, args, "disable", "Disabled"),
    },
    Command {
        usage: "enable RULE",
        about: "Switches it on again.",
        example: "enable noise",
        run: |session, args| switch(session, args, "enable", "Enabled"),
    },
];

fn listing(rows: &[Vec<String>], result: impl serde::Serialize) -> Reply {
    Reply::answer(if rows.is_empty() { "None.".into() } else { draw::table(rows) }, result)
}

fn hooks(session: &mut Session, args: &Args) -> Result<Reply> {
    let hooks = session.game.hooks(Some(args.text.to_lowercase()).filter(|on| !on.is_empty()).as_deref())?;
    let rows = hooks.iter().map(|hook| {
        let owner = if hook.owner == "game" { String::new() } else { format!(" of {}", hook.owner) };
        vec![
            format!("{} {}", hook.timing, hook.on),
            format!("\"{}\"{owner}", hook.name),
            Ink::Grey.paint(&hook.place),
            hook.notes.join("; "),
        ]
    });
    Ok(listing(&rows.collect::<Vec<_>>(), &hooks))
}

fn effects(session: &mut Session, _: &Args) -> Result<Reply> {
    let effects = session.game.effects();
    let rows =
        effects.iter().map(|effect| vec![effect.id.clone(), format!("on {}", effect.bearer), effect.until.clone()]);
    Ok(listing(&rows.collect::<Vec<_>>(), &effects))
}

fn piles(session: &mut Session, args: &Args) -> Result<Reply> {
    let piles = match args.text.to_lowercase().as_str() {
        "" => session.game.piles(false),
        "reveal" => session.game.piles(true),
        _ => return args.misused(),
    };
    let run = |cards: &[Option<String>]| match (&cards[0], cards.len()) {
        (None, count) => format!("{count} face down"),
        (Some(card), 1) => card.clone(),
        (Some(card), count) => format!("{card} x{count}"),
    };
    let lines = piles.iter().map(|pile| {
        draw::wrap(
            &format!("{} ({}): ", pile.id, pile.cards.len()),
            pile.cards.chunk_by(|a, b| a == b).map(run),
            ", ",
            session.width,
        )
    });
    Ok(listing(&lines.map(|line| vec![line.trim_end().trim_end_matches(':').into()]).collect::<Vec<_>>(), &piles))
}

fn queue(session: &mut Session, _: &Args) -> Result<Reply> {
    let phases = session.game.phases();
    let rows = phases.iter().enumerate().map(|(depth, open)| {
        let actor = open.actor.as_ref().map_or(String::new(), |actor| format!(" of {actor}"));
        let labelled =
            [("then", &open.waiting), ("queued", &open.steps)].into_iter().filter(|(_, items)| !items.is_empty());
        let notes: Vec<String> = labelled.map(|(label, items)| format!("{label}: {}", items.join(", "))).collect();
        vec![format!("{}{}{actor}", "  ".repeat(depth), open.phase), notes.join("; ")]
    });
    Ok(listing(&rows.collect::<Vec<_>>(), &phases))
}

fn switch(session: &mut Session, args: &Args, function: &str, done: &str) -> Result<Reply> {
    let reply = edit(session, &args.line(), &format!("{function} {}", quote(args.rest()?.trim_matches('"'))))?;
    let keys: Vec<&str> = reply.result.as_array().into_iter().flatten().filter_map(|key| key.as_str()).collect();
    Ok(Reply { text: draw::wrap(&format!("{done} "), keys, ", ", session.width), ..reply })
}
