//! Commands that explain: what happened, what cannot, and what might.

use rulekeeper_engine::{Error, Odds, Result};
use serde_json::json;

use super::{Args, Command};
use crate::draw;
use crate::session::{Reply, Session, refuse};

pub const COMMANDS: &[Command] = &[
    Command {
        usage: "why [LINE | NAME.FIELD]",
        about: "Shows the causes of the last input, or of a numbered line of the log. Given a value, it shows the base \
                and each modifier. Given a field, or `at`, it shows each change and what made it.",
        example: "why zombie1.movement",
        run: why,
    },
    Command {
        usage: "whynot OPTION",
        about: "Tells why an option is not on offer.",
        example: "whynot attack zombie3 handgun",
        run: whynot,
    },
    Command {
        usage: "odds OPTION EXPRESSION",
        about: "Gives the chance that some Lua holds after an option. It is judged when an action is next to be \
                chosen. It is exact where the dice and unseen cards can fall in few enough ways, and sampled otherwise.",
        example: "odds end #all 'zombie' > 8",
        run: odds,
    },
];

fn why(session: &mut Session, args: &Args) -> Result<Reply> {
    let game = &session.game;
    let words: Vec<String> = args.text.split(['.', ' ']).filter(|word| !word.is_empty()).map(str::to_string).collect();
    let causes = match &words[..] {
        [] => vec![game.why()?],
        [line] => vec![game.why_line(line.parse().or_else(|_| args.misused())?)?],
        [entity, name] => game.why_of(entity, &name.to_lowercase())?,
        _ => return args.misused(),
    };
    Ok(Reply::answer(draw::causes(&causes), causes))
}

fn whynot(session: &mut Session, args: &Args) -> Result<Reply> {
    Ok(match session.option(args.rest()?) {
        Ok(id) => Reply::answer(format!("`{id}` is on offer."), json!({ "offered": true, "reason": null })),
        Err(Error::Refused(why)) => Reply::answer(&why, json!({ "offered": false, "reason": why })),
        Err(error) => return Err(error),
    })
}

fn describe(odds: &Odds) -> String {
    let percent = 100.0 * odds.chance;
    let figure = match odds.fraction.filter(|(_, bottom)| (2..1_000_000).contains(bottom)) {
        _ if !odds.exact => format!("{percent:.1}% ± {:.1} (95%), sampled {} times", 100.0 * odds.error, odds.trials),
        Some((top, bottom)) => format!("{top}/{bottom} = {percent:.2}%, exact over {} ways", odds.trials),
        None => format!("{percent:.2}%, exact over {} way{}", odds.trials, if odds.trials == 1 { "" } else { "s" }),
    };
    if odds.answers.is_empty() {
        return format!("{figure}. No question came up.");
    }
    let answers: String = odds.answers.iter().map(|answer| format!("\n  {answer}")).collect();
    format!("{figure}. What was optional was declined, and other questions got their first option:{answers}")
}

fn odds(session: &mut Session, args: &Args) -> Result<Reply> {
    // The option is the longest run of first words that names one.
    let splits: Vec<_> = args.text.match_indices(' ').map(|(at, _)| args.text.split_at(at)).collect();
    let found =
        splits.iter().rev().find_map(|(option, expression)| Some((session.option(option.trim()).ok()?, *expression)));
    let Some((id, expression)) = found else {
        let Some((verb, _)) = splits.first() else { return args.misused() };
        return refuse(format!("this does not start with an option that is on offer; try `whynot {verb} ...`"));
    };
    let odds = session.game.odds(&id, expression.trim())?;
    Ok(Reply::answer(describe(&odds), odds))
}
