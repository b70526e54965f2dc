//! A game in progress: its position, the inputs that led there, and what can be asked of it.

mod compare;
mod explain;
mod history;
mod inspect;
mod odds;
mod profile;
mod reload;
mod save;
mod survey;
mod view;

use std::rc::Rc;

pub use compare::Divergence;
pub use explain::{Cause, Traced};
pub use history::{Input, LogLine};
pub use inspect::Sheet;
pub use odds::Odds;
pub use save::Save;
pub(crate) use save::fingerprint;
pub use survey::{Effect, LiveHook, OpenPhase, Pile};
pub use view::{CornerView, EdgeView, MapView, Piece, Side, Sight, Square};

use crate::bot::{Adviser, Bot, Player};
use crate::data::{Data, EntityId};
use crate::error::{Error, Result, suggest};
use crate::run::{Choice, Decision, Drive, Entry, Position, Reached, Setup, Stop, Stops, Waiting};
use crate::script::Rules;
use crate::source::Source;
use crate::state::{Outcome, State};
use crate::world::World;
use history::Moment;

/// One game. A clone is a separate game from the same position, with the same history.
///
/// Every call that returns an error leaves the game as it was.
#[derive(Clone)]
pub struct Game {
    rules: Rules,
    setup: Setup,
    /// The start, then one for each input. Those after `at` have been undone.
    moments: Vec<Rc<Moment>>,
    at: usize,
    now: Present,
    /// Where the game is to stop.
    pub stops: Stops,
}

/// A position as the present rules play it.
#[derive(Clone)]
struct Present {
    position: Position,
    state: Rc<State>,
    waiting: Waiting,
    hash: String,
}

/// What came of a call.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// What happened in the game.
    pub log: Vec<LogLine>,
    /// What the engine has to say about it.
    pub notices: Vec<String>,
    /// The events and hooks that ran.
    pub events: Vec<Traced>,
    /// The value of Lua code, with entities as ids.
    pub result: serde_json::Value,
    /// The same value as Lua would write it.
    pub shown: String,
    /// Whether the call was an input, which can be undone.
    pub is_input: bool,
}

impl Present {
    fn of(reached: &Reached) -> Present {
        let (position, state, waiting) = (reached.position.clone(), reached.state.clone(), reached.waiting.clone());
        Present { hash: save::digest(&position), position, state, waiting }
    }
}

impl Game {
    /// Sets a game up and plays to its first decision.
    pub fn start(rules: &Rules, setup: &Setup) -> Result<(Game, Report)> {
        let vm = rules.vm();
        let seating = vm.seating(setup)?;
        let reached = vm
            .drive(&Position::default(), Drive { verbose: true, setup: Some((setup, &seating)), ..Drive::default() })?;
        let now = Present::of(&reached);
        let first = Moment::new(None, 0).extended(&now, reached);
        let mut report = Report { log: first.log(), ..Report::default() };
        let game = Game {
            rules: rules.clone(),
            setup: setup.clone(),
            moments: vec![Rc::new(first)],
            at: 0,
            now,
            stops: Stops::default(),
        };
        report.notices.extend(game.stand_in_notice());
        report.notices.extend(rules.book().conflicts.iter().map(|conflict| format!("Two packs disagree: {conflict}")));
        Ok((game, report))
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The seed, party and options that it started with.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// What the game is waiting for. There is none when it is over or stopped, or has no turns.
    pub fn decision(&self) -> Option<&Decision> {
        match &self.now.waiting {
            Waiting::Decision(decision) => Some(decision),
            _ => None,
        }
    }

    /// The event that is about to happen, if the game is stopped at a breakpoint.
    pub fn stop(&self) -> Option<&Stop> {
        match &self.now.waiting {
            Waiting::Stop(stop) => Some(stop),
            _ => None,
        }
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.now.state.outcome.as_ref()
    }

    /// Identifies the position. Equal seeds and inputs give equal hashes, in any process.
    pub fn hash(&self) -> &str {
        &self.now.hash
    }

    fn world(&self) -> World<'_> {
        World { book: self.rules.book(), state: &self.now.state }
    }

    /// The id of the option that a line means. If there is none, the refusal gives the rule's reason.
    pub fn option_for(&self, line: &str) -> Result<String> {
        let Some(decision) = self.decision() else {
            return Err(Error::Refused(match (self.outcome(), self.stop()) {
                (Some(_), _) => "the game is over".into(),
                (_, Some(_)) => "the game is stopped at an event; `continue` goes on".into(),
                _ => "this game has no decisions".into(),
            }));
        };
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let ids = || decision.options.iter().map(|option| &option.id);
        let lower = line.to_lowercase();
        if let Some(id) = ids().find(|id| **id == line).or_else(|| ids().find(|id| id.to_lowercase() == lower)) {
            return Ok(id.clone());
        }
        let (verb, name) = lower.rsplit_once(' ').unwrap_or(("", &lower));
        let named = self.world().lookup(name).ok();
        let names_it = |(option, pick): &(&Choice, &Option<EntityId>)| {
            option.id.rsplit_once(' ').unwrap_or_default().0 == verb
                && pick.zip(named).is_some_and(|(a, b)| self.world().alike(a, b))
        };
        if let Some((option, _)) = decision.options.iter().zip(&decision.picks).find(names_it) {
            return Ok(option.id.clone());
        }
        let vm = self.rules.vm();
        let meant = vm.inspect(&self.now.state, || {
            Ok(vm.interpret(&lower)?.map(|taken| vm.find_move(&decision.moves, &taken)))
        })?;
        let hint = suggest(&lower, ids());
        let is_anytime = |word: &str| vm.book.actions.iter().any(|action| action.anytime && *action.id == *word);
        Err(Error::Refused(match meant {
            Ok(Some(at)) => return Ok(decision.options[at].id.clone()),
            Err(why) if decision.is_action() || lower.split(' ').take(2).any(is_anytime) => why,
            _ if decision.is_action() => format!("`{line}` is not on offer{hint}"),
            _ => self.question_objects(&lower).unwrap_or_else(|| {
                format!("`{line}` does not answer the open question, \"{}\"{hint}", decision.prompt)
            }),
        }))
    }

    /// Picks an option by its id, and plays on to the next decision.
    pub fn answer(&mut self, id: &str) -> Result<Report> {
        let input = Input { line: self.option_for(id)?, code: None };
        let reached = self.run(&input, self.stops.clone(), false)?;
        Ok(self.commit(input, reached))
    }

    /// The id of the option that a bot would pick. It is the same that it picks in [`Rules::play_out`].
    pub fn suggest(&self, bot: Bot) -> Result<String> {
        let Some(decision) = self.decision() else { return self.option_for("") };
        let made = self.inputs().filter(|input| input.code.is_none()).count() as u64;
        let player = Player::new(bot, self.setup.seed, made..made + 1);
        self.rules
            .vm()
            .drive(&self.now.position, Drive { policy: Some(Box::new(Adviser(player.clone()))), ..Drive::default() })?;
        let chosen = player.borrow().last.and_then(|at| decision.options.get(at));
        chosen.map(|option| option.id.clone()).ok_or_else(|| Error::Refused("the bot has no suggestion".into()))
    }

    /// Runs Lua as a rule would. It is an input only if it changes the position.
    pub fn lua(&mut self, code: &str) -> Result<Report> {
        self.edit(&format!("lua {code}"), code)
    }

    /// Like [`Game::lua`], for a command that stands for some code. `line` is what the journal shows.
    #[doc(hidden)]
    pub fn edit(&mut self, line: &str, code: &str) -> Result<Report> {
        let input = Input { line: line.into(), code: Some(code.into()) };
        let reached = self.run(&input, self.stops.clone(), false).map_err(|mut error| {
            if let Error::Faults(faults) = &mut error {
                let typed = faults.iter_mut().filter(|fault| fault.file.is_none() && fault.message.contains(" near "));
                typed.for_each(|fault| fault.message += Source::new("prompt.lua", code).syntax_hint(1, &fault.message));
            }
            error
        })?;
        let same_wait = match (&reached.waiting, &self.now.waiting) {
            (Waiting::Stop(new), Waiting::Stop(old)) => new.event == old.event,
            (new, old) => new == old,
        };
        Ok(if same_wait && reached.state == self.now.state {
            self.glimpse(&reached)
        } else {
            self.commit(input, reached)
        })
    }

    /// Runs Lua on a copy of the game, and reports its value.
    pub fn evaluate(&self, code: &str) -> Result<Report> {
        let input = Input { line: String::new(), code: Some(code.into()) };
        Ok(self.glimpse(&self.run(&input, Stops::default(), false)?))
    }

    /// Whether Lua code stops short, so that a prompt should read another line.
    #[doc(hidden)]
    pub fn is_unfinished(&self, code: &str) -> bool {
        matches!(self.rules.vm().compile(code), Err(mlua::Error::SyntaxError { incomplete_input: true, .. }))
    }

    /// The present position with one more input on its tape.
    fn position_with(&self, input: &Input) -> Position {
        let mut position = self.now.position.clone();
        position.tape.push(match &input.code {
            Some(code) => Entry::Edit { code: code.clone(), event: position.cursor },
            None => {
                let asker = self.decision().map(|decision| decision.asker.clone()).unwrap_or_default();
                Entry::Answer { asker, id: input.line.clone() }
            }
        });
        position
    }

    fn run(&self, input: &Input, stops: Stops, explain: bool) -> Result<Reached> {
        Ok(self
            .rules
            .vm()
            .drive(&self.position_with(input), Drive { verbose: true, stops, explain, ..Drive::default() })?)
    }

    /// The report of a run that is not kept.
    fn glimpse(&self, reached: &Reached) -> Report {
        let world = World { book: self.rules.book(), state: &reached.state };
        let result = reached.result.as_ref().unwrap_or(&Data::Nil);
        let log = history::said(&reached.trace).map(|(_, text)| LogLine { number: None, text: text.into() }).collect();
        Report {
            log,
            events: reached.trace.traced(),
            notices: reached.notices.clone(),
            result: world.json(result),
            shown: world.code(result),
            is_input: false,
        }
    }

    fn commit(&mut self, input: Input, mut reached: Reached) -> Report {
        // A replayed edit has a value too, but not one that was asked for now.
        reached.result = reached.result.filter(|_| input.code.is_some());
        let report = self.glimpse(&reached);
        self.now = Present::of(&reached);
        self.stops.after = self.stops.after.filter(|_| reached.events == 0);
        let moment = Moment::new(Some(input), self.moments[self.at].lines_after()).extended(&self.now, reached);
        let log = moment.log();
        self.moments.truncate(self.at + 1);
        self.moments.push(Rc::new(moment));
        self.at += 1;
        self.forget_old_causes();
        Report { log, is_input: true, ..report }
    }

    /// Goes on from a breakpoint. What follows counts as part of the input that was stopped.
    pub fn resume(&mut self) -> Result<Report> {
        if self.stop().is_none() {
            return Err(Error::Refused("the game is not stopped".into()));
        }
        let drive = Drive { verbose: true, stops: self.stops.clone(), resume: true, ..Drive::default() };
        let reached = self.rules.vm().drive(&self.now.position, drive)?;
        let (notices, events) = (reached.notices.clone(), reached.trace.traced());
        self.now = Present::of(&reached);
        self.stops.after = None;
        let told = self.moments[self.at].log().len();
        let moment = Moment::clone(&self.moments[self.at]).extended(&self.now, reached);
        let log = moment.log().split_off(told);
        self.moments.truncate(self.at);
        self.moments.push(Rc::new(moment));
        Ok(Report { log, notices, events, is_input: true, ..Report::default() })
    }
}
