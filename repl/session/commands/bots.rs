//! Commands that ask a bot.

use rulekeeper_engine::{Bot, Lineup, Result};

use super::time::told;
use super::{Args, Command};
use crate::session::{Answer, Reply, Session};
use crate::start::bot_named;

/// With no count, `auto` gives the prompt back after this many decisions.
const MOST_DECISIONS: usize = 20_000;

pub const COMMANDS: &[Command] = &[
    Command {
        usage: "hint [greedy]",
        about: "Suggests the best few options. The bot that plans rates them and tells what it would do next, and it sees \
                no more than you do.",
        example: "hint",
        run: hint,
    },
    Command {
        usage: "auto [COUNT | turn] [random | search]",
        about: "Has a bot play on. It is the greedy one unless another is named. It plays that many decisions, or the rest of the turn, or else to the end of the \
                game or a breakpoint. Each decision is an input of its own.",
        example: "auto 2",
        run: auto,
    },
];

/// The session's terms, with one bot for every seat.
fn lineup_of(session: &Session, bot: Bot) -> Lineup {
    let mut lineup = session.lineup.clone();
    (lineup.bot, lineup.seats) = (bot, Vec::new());
    lineup
}

fn hint(session: &mut Session, args: &Args) -> Result<Reply> {
    let bot =
        if args.text.is_empty() { Bot::Search } else { bot_named(args.text).map_or_else(|| args.misused(), Ok)? };
    let lineup = lineup_of(session, bot);
    let advice = if bot == Bot::Search { session.game.advice(&lineup)? } else { Vec::new() };
    let id = advice.first().map_or_else(|| session.game.suggest_with(&lineup), |best| Ok(best.id.clone()))?;
    let options = session.game.decision().into_iter().flat_map(|decision| &decision.options);
    let label: String = options.filter(|option| option.id == id).map(|option| option.label.as_str()).collect();
    Ok(Answer::Hint { id, label, advice }.into())
}

fn auto(session: &mut Session, args: &Args) -> Result<Reply> {
    let (mut bot, mut count, mut one_turn) = (Bot::Greedy, MOST_DECISIONS, false);
    for word in args.words() {
        match bot_named(word) {
            Some(named) => bot = named,
            None if word.eq_ignore_ascii_case("turn") => one_turn = true,
            None => count = word.parse().or_else(|_| args.misused())?,
        }
    }
    let lineup = lineup_of(session, bot);
    let (game, mut reply, mut played) = (&mut session.game, Reply::default(), Vec::new());
    let turn = game.turns();
    while played.len() < count
        && (played.is_empty() || game.decision().is_some())
        && !(one_turn && game.turns() != turn)
    {
        (session.progress)(&format!("{} decisions made", played.len()));
        match game.suggest_with(&lineup).and_then(|id| game.answer(&id)) {
            Ok(report) => {
                reply.absorb(report);
                played.extend(game.last_input().map(told));
                reply.absorb(game.play_others(&session.lineup));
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
