//! Commands that explain: what happened, what cannot, and what might.

use rulekeeper_engine::{Error, Result};

use super::{Args, Command};
use crate::session::{Answer, Reply, Session, refuse, split_command};

pub const COMMANDS: &[Command] = &[
    Command {
        usage: "why [LINE | NAME.FIELD]",
        about: "Shows the causes of the last input, or of a numbered line of the log. Given a value, it shows the base \
                and each modifier. Given a field, or `at`, it shows each change and what made it. `why not` is \
                `whynot`.",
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
    let (first, option) = split_command(args.text);
    if first == "not" {
        return whynot(session, &Args { text: option, ..*args });
    }
    let game = &session.game;
    let words: Vec<String> = args.text.split(['.', ' ']).filter(|word| !word.is_empty()).map(str::to_string).collect();
    let causes = match &words[..] {
        [] => vec![game.why()?],
        [line] => vec![game.why_line(line.parse().or_else(|_| args.misused())?)?],
        [entity, name] => game.why_of(entity, &name.to_lowercase())?,
        _ => return args.misused(),
    };
    Ok(Answer::Causes(causes).into())
}

fn whynot(session: &mut Session, args: &Args) -> Result<Reply> {
    match session.option(args.rest()?) {
        Ok(id) => Ok(Answer::Offered { id }.into()),
        Err(Error::Refused(reason)) => Ok(Answer::NotOffered { reason }.into()),
        Err(error) => Err(error),
    }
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
    let trials = std::cell::Cell::new(0);
    let progress = || (session.progress)(&format!("{} ways tried", trials.replace(trials.get() + 1)));
    let odds = session.game.odds_with_progress(&id, expression.trim(), &progress)?;
    Ok(Answer::Odds(odds).into())
}
