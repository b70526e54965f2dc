//! Commands that move through the game's history, and compare or repeat it.

use rulekeeper_engine::{Game, Result, suggest};

use super::setup::edit_then;
use super::{Args, Command};
use crate::session::record::append_case;
use crate::session::{Answer, PastInput, Reply, Session, refuse};

pub const COMMANDS: &[Command] = &[
    Command {
        usage: "history [COUNT]",
        about: "Lists the last inputs, with their numbers and marks.",
        example: "history 10",
        run: history,
    },
    Command {
        usage: "rewind POSITION",
        about: "Goes to the position after an input. A position is an input's number, 0 for the start, -N for that \
                many back, or a mark. `redo` goes forward again.",
        example: "rewind 1",
        run: rewind,
    },
    Command {
        usage: "mark NAME",
        about: "Names the present position. A mark lasts until you quit, even if the game takes another course.",
        example: "mark before-the-door",
        run: mark,
    },
    Command {
        usage: "diff [POSITION [POSITION]]",
        about: "Lists what differs between two positions. Left out, they are the last one and the present one.",
        example: "diff 0",
        run: diff,
    },
    Command {
        usage: "reseed [SEED]",
        about: "Changes all future rolls, and deals the unseen cards afresh. It is an input, so it can be undone.",
        example: "reseed 99",
        run: reseed,
    },
    Command {
        usage: "replay",
        about: "Plays the journal again by the present rules. It reports the first input that comes out differently, \
                and leaves the game alone.",
        example: "replay",
        run: replay,
    },
    Command {
        usage: "record FILE",
        about: "Adds the game so far to a .test file, as a case that passes.",
        example: "record bug.test",
        run: record,
    },
];

/// Whether a marked game is a point in this game's history.
fn is_on_course(game: &Game, marked: &Game) -> bool {
    let count = marked.input_count();
    let is_same_course = match game.viewer().is_strict() {
        true => game.history().iter().take(count).eq(marked.history().iter().take(count)),
        false => game.journal().take(count).eq(marked.journal().take(count)),
    };
    game.setup() == marked.setup() && is_same_course
}

/// An input's line, or whose secret it is.
pub fn told(input: rulekeeper_engine::PastInput) -> String {
    input.line.unwrap_or_else(|| format!("(a secret of {})", input.by.as_deref().unwrap_or("the team")))
}

fn history(session: &mut Session, args: &Args) -> Result<Reply> {
    let (game, count) = (&session.game, args.number(20_usize)?);
    let lines = std::iter::once("the start".into()).chain(game.history().into_iter().map(told)).enumerate();
    let (present, mut inputs) = (game.input_count(), Vec::new());
    for (number, line) in lines.skip((present + 1).saturating_sub(count)) {
        let here =
            session.marks.iter().filter(|(_, marked)| marked.input_count() == number && is_on_course(game, marked));
        let marks = here.map(|(name, _)| name.clone()).collect();
        inputs.push(PastInput { number, line, marks, is_undone: number > present });
    }
    Ok(Answer::History { inputs, present }.into())
}

/// The game at a position, by the present rules.
fn game_at(session: &Session, position: &str) -> Result<(Game, Reply)> {
    let mut game = session.game.clone();
    let input = match (position.parse::<isize>(), session.marks.get(&position.to_lowercase())) {
        (Ok(back @ ..0), _) => game.input_count().saturating_add_signed(back),
        (Ok(number), _) => number as usize,
        (_, Some(marked)) if is_on_course(&game, marked) => marked.input_count(),
        (_, Some(marked)) => {
            game = marked.clone();
            let notices = game.reload(session.game.rules())?.notices;
            return Ok((game, Reply { notices, moved: true, ..Reply::default() }));
        }
        _ => return refuse(format!("no mark is called `{position}`{}", suggest(position, session.marks.keys()))),
    };
    let report = game.rewind(input)?;
    Ok((game, report.into()))
}

fn rewind(session: &mut Session, args: &Args) -> Result<Reply> {
    let [position] = args.exactly()?;
    let (game, reply) = game_at(session, position)?;
    session.replace_game(game);
    Ok(reply.with(Answer::Rewound { input: session.game.input_count() }))
}

fn mark(session: &mut Session, args: &Args) -> Result<Reply> {
    let [name] = args.exactly()?;
    if name.parse::<isize>().is_ok() {
        return refuse("a number names an input; give the mark a word");
    }
    session.marks.insert(name.to_lowercase(), session.game.clone());
    Ok(Answer::Marked { input: session.game.input_count(), name: name.into() }.into())
}

fn diff(session: &mut Session, args: &Args) -> Result<Reply> {
    let changes = match args.words()[..] {
        [] => session.game.diff(&game_at(session, "-1")?.0),
        [from] => session.game.diff(&game_at(session, from)?.0),
        [from, to] => game_at(session, to)?.0.diff(&game_at(session, from)?.0),
        _ => return args.misused(),
    };
    Ok(Answer::Differences(changes).into())
}

fn reseed(session: &mut Session, args: &Args) -> Result<Reply> {
    let seed: u64 = args.number(rand::random::<u32>().into())?;
    edit_then(session, &format!("reseed {seed}"), &format!("reseed({seed:#x})"), |_| Answer::Reseeded(seed))
}

fn replay(session: &mut Session, _: &Args) -> Result<Reply> {
    Ok(Answer::Replayed { inputs: session.game.input_count(), divergence: session.game.replay()? }.into())
}

fn record(session: &mut Session, args: &Args) -> Result<Reply> {
    let file = args.file()?;
    let notices = append_case(session, &session.file(file.clone())?)?;
    Ok(Reply { notices, answer: Answer::Recorded(file), ..Reply::default() })
}
