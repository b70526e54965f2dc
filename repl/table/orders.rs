//! What a page can ask of its game, and who may ask it.

use rulekeeper_engine::{Error, Game, PastInput, Report, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::dealer::{BotState, Dealer};
use super::links::Role;
use super::{snapshot, sources};
use crate::draw;
use crate::markup::plain;
use crate::session::{Answer, Reply, Session, commands, split_command};

/// The commands that tell a guest what they may know. None runs Lua or names a file.
const FOR_GUESTS: [&str; 18] = [
    "help", "options", "status", "view", "show", "log", "hint", "los", "path", "adjacent", "sees", "why", "whynot",
    "history", "hooks", "effects", "piles", "queue",
];
const MOST_CARDS: usize = 200;
/// In letters, for the text of the prompt's replies.
const WIDTH: usize = 76;

/// `at` names the position that the page showed. An input for any other is refused.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum Order {
    Answer {
        id: String,
        at: String,
    },
    /// As at the prompt.
    Line {
        line: String,
        at: Option<String>,
    },
    Undo {
        at: String,
    },
    Redo {
        at: String,
    },
    Cards {
        names: Vec<String>,
    },
    Forecast {
        option: String,
        figure: String,
    },
    Refusals {
        name: String,
    },
    Bot {
        seat: String,
        on: bool,
    },
    /// Has the bots play on from an earlier position.
    ReleaseBots,
    AllowUndo {
        on: bool,
    },
    Dismiss,
    Close,
}

impl Order {
    pub fn may_change(&self) -> bool {
        !matches!(self, Order::Cards { .. } | Order::Forecast { .. } | Order::Refusals { .. })
    }

    fn position(&self) -> Option<&String> {
        match self {
            Order::Answer { at, .. } | Order::Undo { at } | Order::Redo { at } => Some(at),
            Order::Line { at, .. } => at.as_ref(),
            _ => None,
        }
    }
}

fn refuse<T>(why: impl Into<String>) -> Result<T> {
    Err(Error::Refused(why.into()))
}

/// A reply as the prompt would word it, and as data where the page draws it.
fn told(reply: &Reply, game: &Game, role: &Role) -> Value {
    let mut told = json!({ "text": plain(&draw::reply(reply, WIDTH)), "notices": reply.notices });
    told["result"] = match &reply.answer {
        Answer::Causes(causes) => json!({ "causes": causes, "sources": sources::of_causes(game, causes, role) }),
        Answer::Sheet { sheet, .. } => json!({ "sheet": sheet, "sources": sources::of_sheet(game, sheet, role) }),
        Answer::Hint { id, label, advice } => json!({ "id": id, "label": label, "advice": advice }),
        Answer::Route { route, .. } => json!({ "route": route.as_ref().map(|route| &route.squares) }),
        Answer::Sight { sight, .. } => json!({ "blocker": sight.blocker, "line": sight.line }),
        Answer::Visible { squares, .. } => json!({ "squares": squares }),
        Answer::Log(lines) => json!({ "log": snapshot::log(lines) }),
        Answer::History { inputs, .. } => {
            json!({ "inputs": inputs.iter().map(|input| &input.line).collect::<Vec<_>>() })
        }
        _ => Value::Null,
    };
    told
}

impl Dealer {
    pub fn obey(&mut self, role: &Role, order: Order) -> Value {
        let game = self.game_of(role);
        if order.position().is_some_and(|at| *at != snapshot::position(&game)) {
            return json!({ "ok": false, "stale": true, "error": "the game has moved on since that was chosen" });
        }
        let mut outcome = match self.carry_out(role, game, order) {
            Ok(outcome) => outcome,
            Err(error) => return json!({ "ok": false, "error": plain(&error.to_string()) }),
        };
        outcome["ok"] = true.into();
        outcome
    }

    fn carry_out(&mut self, role: &Role, mut game: Game, order: Order) -> Result<Value> {
        let is_host = *role == Role::Host;
        match order {
            Order::Answer { id, .. } => {
                let reply = game.answer(&id)?.into();
                return self.go_on(role, game, reply);
            }
            Order::Line { line, at } => return self.line(role, game, &line, at.is_some()),
            Order::Undo { .. } | Order::Redo { .. } if !self.may_undo(role) => {
                return refuse("the host has not allowed undo");
            }
            Order::Undo { .. } => {
                let last = game.last_input();
                return self.step_in_time(role, game, last, Game::undo);
            }
            Order::Redo { .. } => {
                let after_next = game.history().get(game.input_count() + 1).cloned();
                return self.step_in_time(role, game, after_next, Game::redo);
            }
            Order::Cards { names } => {
                return Ok(json!({ "cards": snapshot::cards(&game, &names[..names.len().min(MOST_CARDS)])? }));
            }
            Order::Forecast { option, figure } => return Ok(json!(game.forecast(&option, &figure)?)),
            Order::Refusals { name } => return Ok(json!({ "refusals": game.refusals_about(&name)? })),
            Order::Bot { seat, on } if is_host || *role == Role::Seat(seat.clone()) => {
                if !self.links.seats.contains_key(&seat) {
                    return refuse(format!("`{seat}` is no seat of this game"));
                }
                self.links.set_bot(&seat, on);
                if self.bots == BotState::Idle || (on && is_host) {
                    self.bots = BotState::Ready;
                }
            }
            Order::ReleaseBots if self.may_undo(role) => self.bots = BotState::Ready,
            Order::AllowUndo { on } if is_host => self.links.guests_may_undo = on,
            Order::Dismiss if is_host => self.notices.clear(),
            Order::Close if is_host => self.close(),
            _ => return refuse("only the host can do that"),
        }
        Ok(json!({}))
    }

    pub fn may_undo(&self, role: &Role) -> bool {
        match role {
            Role::Host => true,
            Role::Seat(_) => self.links.guests_may_undo,
            Role::Watcher => false,
        }
    }

    /// Keeps the game that an order has led to.
    fn go_on(&mut self, role: &Role, game: Game, mut reply: Reply) -> Result<Value> {
        if reply.moved {
            self.adopt(game.clone())?;
            self.bots = BotState::at(&self.session.game);
            let notices = self.session.settle(Reply { moved: true, ..Reply::default() }).notices;
            // They name the host's files.
            if *role == Role::Host { reply.notices.extend(notices) } else { self.notices.extend(notices) }
        }
        Ok(told(&reply, &game, role))
    }

    /// Undoes or redoes a person's input, with all that bots did after it. `passed` is a bot's if there is any such.
    fn step_in_time(
        &mut self,
        role: &Role,
        own: Game,
        passed: Option<PastInput>,
        step: fn(&mut Game) -> Result<Report>,
    ) -> Result<Value> {
        let is_bots = passed.and_then(|input| input.by).is_some_and(|seat| self.links.is_bot(&seat));
        if is_bots && !own.viewer().is_strict() {
            let mut game = self.among_people()?;
            if let Ok(report) = step(&mut game) {
                return self.go_on(role, game, report.into());
            }
        }
        let mut game = own;
        let reply = step(&mut game)?.into();
        self.go_on(role, game, reply)
    }

    fn line(&mut self, role: &Role, game: Game, line: &str, names_position: bool) -> Result<Value> {
        if *role == Role::Host {
            let reply = self.session.execute(line)?;
            if reply.moved {
                self.bots = BotState::at(&self.session.game);
            }
            return Ok(told(&reply, &self.session.game, role));
        }
        let command = commands::meant(&split_command(line).0, &game).map(|command| command.name());
        match command {
            Some(name) if FOR_GUESTS.contains(&name) => {}
            None | Some("go") if names_position => {}
            Some("undo" | "redo") if names_position && self.may_undo(role) => {}
            None | Some("go") => return refuse("an input must say `at` which position it is made"),
            Some(name) => return refuse(format!("only the host can use `{name}`")),
        }
        let mut session = Session::new(game, self.session.catalog.clone());
        (session.forgiving, session.plays_others, session.lineup) = (true, false, self.session.lineup.clone());
        let reply = session.execute(line)?;
        self.go_on(role, session.game, reply)
    }
}
