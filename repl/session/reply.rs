//! What a line comes to, as data. Each front end words it in its own way.

use std::path::PathBuf;

use rulekeeper_engine::{
    Advice, Cause, Decision, Divergence, Effect, Game, LiveHook, LogLine, MapView, Odds, OpenPhase, Outcome, Phrase,
    Pile, Report, Route, Sheet, Sight, Stop, Traced, View,
};
use serde_json::Value;

use crate::articles::Lookup;

/// What happened in the game because of a line, and what its command has to tell.
#[derive(Default)]
pub struct Reply {
    pub log: Vec<LogLine>,
    pub notices: Vec<String>,
    /// The events that are being traced.
    pub events: Vec<Traced>,
    pub answer: Answer,
    /// The decision should be shown again.
    pub moved: bool,
}

/// What a command has to tell. The variants are in the groups that `help` lists.
#[derive(Default)]
pub enum Answer {
    #[default]
    Nothing,

    /// Each group's title and commands.
    Commands(Vec<(&'static str, Vec<Help>)>),
    Help(Help),
    Options(Waiting),
    Status(Vec<String>),
    View(Box<View>),
    /// The scenario, with the id and the description of each of its options.
    Scenario {
        name: String,
        brief: Option<String>,
        options: Vec<(String, String)>,
    },
    /// With the rows of its card, if the rules give it `facts`, and of its own panels.
    Sheet {
        sheet: Sheet,
        facts: Vec<Vec<Phrase>>,
    },
    Log(Vec<LogLine>),
    Undone {
        line: String,
    },
    Saved(PathBuf),
    Loaded(PathBuf),
    Quit,

    Hint {
        id: String,
        label: String,
        /// The best few options, if the bot that plans was asked.
        advice: Vec<Advice>,
    },
    /// The ids of the options that a bot took.
    BotPlayed(Vec<String>),

    Map(MapView),
    MapWritten(PathBuf),
    /// This and the next two have a map if [`Session::wants_maps`](super::Session::wants_maps) is set.
    Sight {
        from: String,
        to: String,
        sight: Sight,
        map: Option<MapView>,
    },
    Route {
        from: String,
        to: String,
        route: Option<Route>,
        map: Option<MapView>,
    },
    Visible {
        from: String,
        squares: Vec<String>,
        map: Option<MapView>,
    },
    Adjacent(Vec<String>),

    /// The value of typed Lua, and how Lua writes it, unless the code was run only for what it does.
    Evaluated {
        value: Value,
        shown: Option<String>,
    },
    /// The value of the Lua that a command stands for.
    Edited(Value),
    Created {
        id: String,
    },

    Causes(Vec<Cause>),
    Offered {
        id: String,
    },
    NotOffered {
        reason: String,
    },
    Odds(Odds),

    /// The breakpoints, or the watches, as they were typed.
    Stops(Vec<String>),
    WillStop {
        event: u32,
    },
    /// As [`Session::trace`](super::Session::trace) now is.
    Tracing(Option<Vec<String>>),

    /// The last inputs, and the number of the one that the game stands after.
    History {
        inputs: Vec<PastInput>,
        present: usize,
    },
    Rewound {
        input: usize,
    },
    Marked {
        input: usize,
        name: String,
    },
    Differences(Vec<String>),
    Reseeded(u64),
    Replayed {
        inputs: usize,
        divergence: Option<Divergence>,
    },
    Recorded(PathBuf),

    Hooks(Vec<LiveHook>),
    Articles(Lookup),
    Effects(Vec<Effect>),
    Piles(Vec<Pile>),
    Phases(Vec<OpenPhase>),
    Reloaded {
        changes: Vec<String>,
    },
    Switched {
        on: bool,
        keys: Vec<String>,
    },
}

/// How a command is used.
pub struct Help {
    pub usage: &'static str,
    /// The first sentence of `about`.
    pub summary: &'static str,
    pub about: &'static str,
    pub example: &'static str,
}

pub struct PastInput {
    /// 0 is the start.
    pub number: usize,
    pub line: String,
    pub marks: Vec<String>,
    pub is_undone: bool,
}

/// What a game is waiting for.
pub enum Waiting {
    /// `name` is that of whoever decides, unless the whole team does.
    Decision {
        decision: Decision,
        name: Option<String>,
        /// For each option, whether it is a secret of a seat that is not the viewer's.
        is_anothers: Vec<bool>,
    },
    /// Another seat is to decide, and its bot cannot.
    Others,
    Stopped(Stop),
    Over(Outcome),
    NoTurns,
}

impl Waiting {
    pub fn of(game: &Game) -> Waiting {
        match (game.decision(), game.stop(), game.outcome()) {
            (Some(decision), ..) => {
                let name = game.sheet(&decision.who, false).ok().map(|sheet| sheet.name);
                let is_anothers = (0..decision.options.len()).map(|option| game.is_anothers(option)).collect();
                Waiting::Decision { decision: decision.clone(), name, is_anothers }
            }
            (_, Some(stop), _) => Waiting::Stopped(stop.clone()),
            (.., Some(outcome)) => Waiting::Over(outcome.clone()),
            _ if game.rules().has_turns() => Waiting::Others,
            _ => Waiting::NoTurns,
        }
    }
}

impl From<Report> for Reply {
    fn from(report: Report) -> Reply {
        let mut reply = Reply::default();
        reply.absorb(report);
        reply
    }
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Reply {
        Reply::default().with(answer)
    }
}

impl Reply {
    pub(super) fn with(self, answer: Answer) -> Reply {
        Reply { answer, ..self }
    }

    pub(super) fn absorb(&mut self, report: Report) {
        self.log.extend(report.log);
        self.notices.extend(report.notices);
        self.events.extend(report.events);
        self.moved = true;
    }

    pub fn quits(&self) -> bool {
        matches!(self.answer, Answer::Quit)
    }
}
