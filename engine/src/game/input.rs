//! Answers and edits: the inputs that move a game on.

use std::rc::Rc;

use super::{Game, Input, LogLine, Moment, Ran, Report, Waiting};
use crate::fault::{Error, Nature, Result, Source};
use crate::model::{Data, Eyes, Seats};
use crate::play::{Drive, Stops, Taped, edit};
use crate::view::known::known;
use crate::view::{Decision, Refusal, Viewer, refusal};

impl Game {
    /// The place among the options of the one that a line means, or why it means none. An error is a script's.
    #[doc(hidden)]
    pub fn place_of(&self, line: &str) -> Result<Result<usize, Refusal>> {
        let why = match (self.decision(), self.outcome(), self.stop()) {
            (Some(decision), ..) => {
                if let Some(at) = decision.options.iter().position(|option| option.id == line) {
                    return Ok(Ok(at));
                }
                let eyes = if self.viewer == Viewer::Author { Eyes::All } else { Eyes::Of(self.eyes_at(decision)) };
                let state = known(self.rules.book(), &self.now.state, &eyes, self.viewer.is_strict());
                let meant = refusal::option_meant(&self.vm(), (decision, &state, &self.now.position), line);
                return meant.map_err(|error| self.discreet(error));
            }
            (_, Some(_), _) => "the game is over",
            (.., Some(_)) => "the game is stopped at an event; `continue` goes on",
            _ if self.whole_decision().is_some() => "another seat is to decide",
            _ => "this game has no decisions",
        };
        Ok(Err(why.to_string().into()))
    }

    /// Whose knowledge counts at a decision. At a shared screen, whoever is asked looks on too.
    pub(super) fn eyes_at(&self, decision: &Decision) -> Seats {
        let (mut eyes, world) = (self.eyes_as_seats(), self.world());
        if !self.viewer.is_strict() {
            eyes.extend(decision.choosers.first().into_iter().flat_map(|who| world.eyes_of(*who)));
        }
        eyes
    }

    /// The id of the option that a line means. If there is none, the refusal gives the rule's reason.
    pub fn option_for(&self, line: &str) -> Result<String> {
        self.option_at(Some(self.place_of(line)??))
    }

    fn option_at(&self, place: Option<usize>) -> Result<String> {
        let option = self.decision().zip(place).and_then(|(decision, at)| decision.options.get(at));
        option.map(|option| option.id.clone()).ok_or_else(|| Error::Refused("there is no option to pick".into()))
    }

    /// Picks an option by its id, or tells a [whole roll](Game::whole_roll), and plays on to the next decision.
    pub fn answer(&mut self, id: &str) -> Result<Report> {
        self.take(Input { line: self.answer_meant(id)?, code: None })
    }

    pub(super) fn take(&mut self, input: Input) -> Result<Report> {
        let ran = self.run(&input, self.stopping()).map_err(|error| self.discreet(error))?;
        Ok(self.commit(input, ran))
    }

    /// Runs Lua as a rule would. It is an input only if it changes the position.
    pub fn lua(&mut self, code: &str) -> Result<Report> {
        self.edit(&format!("lua {code}"), code)
    }

    /// Like [`Game::lua`], for a command that stands for some code. `line` is what the journal shows.
    pub fn edit(&mut self, line: &str, code: &str) -> Result<Report> {
        self.refuse_if_strict()?;
        let input = Input { line: line.into(), code: Some(code.into()) };
        let ran = self.run(&input, self.stopping()).map_err(|error| with_syntax_hint(error, code))?;
        let waits_alike = match (&ran.waiting, &self.now.waiting) {
            (Waiting::Stop(new), Waiting::Stop(old)) => new.event == old.event,
            (new, old) => new == old,
        };
        Ok(if waits_alike && ran.account.state == self.now.state {
            self.glimpse(&ran)
        } else {
            self.commit(input, ran)
        })
    }

    /// Runs Lua on a copy of the game, and reports its value.
    pub fn evaluate(&self, code: &str) -> Result<Report> {
        self.refuse_if_strict()?;
        Ok(self.glimpse(&self.run(&Input { line: String::new(), code: Some(code.into()) }, Drive::default())?))
    }

    /// Whether Lua code stops short, so that a prompt should read another line.
    pub fn is_unfinished(&self, code: &str) -> bool {
        edit::compile(&self.vm(), code).is_err_and(|error| edit::is_unfinished(&error))
    }

    /// Goes on from a breakpoint. What follows counts as part of the input that was stopped.
    pub fn resume(&mut self) -> Result<Report> {
        if self.stop().is_none() {
            return Err(Error::Refused("the game is not stopped".into()));
        }
        let ran = Ran::from(&self.vm(), &self.now.position, Drive { resumes: true, ..self.stopping() })?;
        let (notices, events) = (ran.notices.clone(), self.as_told(&ran.account).traced());
        self.now = ran.present();
        self.stops.after = None;
        let told = self.log_of(self.at..self.at + 1).len();
        let moment = self.whole_moment(self.at).clone().extended(&self.now, ran);
        self.moments.truncate(self.at);
        self.moments.push(Rc::new(moment));
        let log = self.log_of(self.at..self.at + 1).into_iter().skip(told).collect();
        Ok(Report { log, notices, events, is_input: true, ..Report::default() })
    }

    fn stopping(&self) -> Drive<'static> {
        Drive { stops: if self.viewer.is_strict() { Stops::default() } else { self.stops.clone() }, ..Drive::default() }
    }

    /// Runs the present position with one more input on its tape.
    pub(super) fn run(&self, input: &Input, how: Drive) -> Result<Ran> {
        let mut position = self.now.position.clone();
        position.tape.push(match &input.code {
            Some(code) => Taped::Edit { code: code.clone(), event: position.cursor },
            None => {
                let asker = self.whole_decision().map(|decision| decision.asker.clone()).unwrap_or_default();
                Taped::Answer { asker, id: input.line.clone() }
            }
        });
        Ok(Ran::from(&self.vm(), &position, how)?)
    }

    pub(super) fn commit(&mut self, input: Input, mut ran: Ran) -> Report {
        // A replayed edit has a value too, but not one that was asked for now.
        if input.code.is_none() {
            ran.result = None;
        }
        if ran.events > 0 {
            self.stops.after = None;
        }
        let chosen = self.whole_decision().filter(|_| input.code.is_none()).and_then(|decision| {
            decision.choosers.get(decision.options.iter().position(|option| option.id == input.line)?).copied()
        });
        let (by, audience, report) = (chosen.flatten(), ran.account.audience_of_answer(), self.glimpse(&ran));
        self.now = ran.present();
        let moment = Moment { input: Some(input), by, audience, ..Moment::default() }.extended(&self.now, ran);
        self.moments.truncate(self.at + 1);
        self.moments.push(Rc::new(moment));
        self.at += 1;
        self.forget_old_causes();
        Report { log: self.log_of(self.at..self.at + 1), is_input: true, ..report }
    }

    /// The report of a run that is not kept.
    fn glimpse(&self, ran: &Ran) -> Report {
        let (account, result) = (self.as_told(&ran.account), ran.result.as_ref().unwrap_or(&Data::Nil));
        Report {
            log: account.trace.said().map(|(_, text)| LogLine { number: None, text: text.into() }).collect(),
            events: account.traced(),
            notices: ran.notices.clone(),
            result: account.state.json(result),
            shown: account.state.code(result),
            is_input: false,
        }
    }
}

fn with_syntax_hint(mut error: Error, code: &str) -> Error {
    if let Error::Faults(faults) = &mut error {
        for fault in faults.iter_mut().filter(|fault| fault.file.is_none() && fault.nature == Nature::Syntax) {
            fault.message += Source::new("prompt.lua", code).syntax_hint(1, &fault.message);
        }
    }
    error
}
