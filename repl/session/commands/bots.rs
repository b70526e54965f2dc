//! Commands that ask a bot.

use rulekeeper_engine::{Bot, Result};

use super::{Args, Command};
use crate::session::{Answer, Reply, Session};

/// With no count, `auto` gives the prompt back after this many decisions.
const MOST_DECISIONS: usize = 20_000;

pub const COMMANDS: &[Command] = &[
    Command {
        usage: "hint",
        about: "Suggests an option. The greedy bot picks it, and sees no more than you do.",
        example: "hint",
        run: hint,
    },
    Command {
        usage: "auto [COUNT | turn] [random]",
        about: "Has a bot play on. It plays that many decisions, or the rest of the turn, or else to the end of the \
                game or a breakpoint. Each decision is an input of its own.",
        example: "auto 2",
        run: auto,
    },
];

fn hint(session: &mut Session, _: &Args) -> Result<Reply> {
    let id = session.game.suggest(Bot::Greedy)?;
    let options = session.game.decision().into_iter().flat_map(|decision| &decision.options);
    let label: String = options.filter(|option| option.id == id).map(|option| option.label.as_str()).collect();
    Ok(Answer::Hint { id, label }.into())
}

fn auto(session: &mut Session, args: &Args) -> Result<Reply> {
    let (mut bot, mut count, mut one_turn) = (Bot::Greedy, MOST_DECISIONS, false);
    for word in args.words() {
        match word.to_lowercase().as_str() {
            "random" => bot = Bot::Random,
            "greedy" => bot = Bot::Greedy,
            "turn" => one_turn = true,
            number => count = number.parse().or_else(|_| args.misused())?,
        }
    }
    let (game, mut reply, mut played) = (&mut session.game, Reply::default(), Vec::new());
    let turn = game.turns();
    while played.len() < count
        && (played.is_empty() || game.decision().is_some())
        && !(one_turn && game.turns() != turn)
    {
        (session.progress)(&format!("{} decisions made", played.len()));
        match game.suggest(bot).and_then(|id| Ok((game.answer(&id)?, id))) {
            Ok((report, id)) => {
                reply.absorb(report);
                played.push(id);
            }
            Err(error) if error.is_interruption() => {
                reply.notices.push("The bot has been interrupted.".into());
                break;
            }
            Err(error) if played.is_empty() => return Err(error),
            Err(error) => {
                reply.notices.push(format!("The bot has stopped just before this error: {error}"));
                break;
            }
        }
    }
    Ok(reply.with(Answer::BotPlayed(played)))
}
