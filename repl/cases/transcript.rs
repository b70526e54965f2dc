//! Feeding a case's lines to a session, and writing down what comes of them.

use rulekeeper_engine::{Error, Game};

use super::parse::{Case, Line};
use crate::draw;
use crate::markup::{FIXED_WIDTH, plain};
use crate::session::expect::{self, Unmet};
use crate::session::{Reply, Session, Waiting, split_command};

pub struct Transcript {
    pub text: String,
    /// Who was last asked for an action, or else the last headline.
    asked: String,
    /// Each input is also made with nobody watching.
    both_ways: bool,
}

fn explain(unmet: Unmet, game: &Game) -> String {
    let waiting = || format!("{} Options: {}", draw::headline(&Waiting::of(game)), expect::option_ids(game).join(", "));
    match unmet {
        Unmet::Accepted => "the line was accepted".into(),
        Unmet::RefusalMoved => "the line was refused, but changed the position".into(),
        Unmet::RefusedOtherwise(why) => format!("it was refused for another reason: {why}"),
        Unmet::FailedInstead(fault) => format!("it was not refused, but failed: {fault}"),
        Unmet::Offered => "it is on offer".into(),
        Unmet::NotOffered(why) => format!("{why}. {}", waiting()),
        Unmet::WaitingOtherwise => waiting(),
        Unmet::SaidOtherwise(said) => format!("the log was: {}", said.join(" ")),
        Unmet::Known(true) => "that seat knows it".into(),
        Unmet::Known(false) => "that seat does not know it".into(),
        Unmet::False(parts) if parts.is_empty() => "it is false".into(),
        Unmet::False(parts) => {
            parts.iter().map(|(part, value)| format!("{part} is {value}")).collect::<Vec<_>>().join(", ")
        }
        Unmet::Faulty(error) => error.to_string(),
    }
}

/// The lines of a reply that `expect said` looks in.
fn said_in(reply: &Reply) -> Vec<String> {
    let mut said: Vec<String> = reply.log.iter().map(|line| line.text.clone()).collect();
    said.extend(reply.notices.iter().cloned());
    said.extend(draw::answer(&reply.answer, FIXED_WIDTH).lines().map(plain));
    said
}

impl Transcript {
    pub fn new(scenario: &Line, both_ways: bool) -> Transcript {
        Transcript { text: format!("scenario {}\n", scenario.text), asked: String::new(), both_ways }
    }

    /// Writes down a reply, and what is asked next unless that is just the next action of the same player.
    /// Returns what it said.
    fn tell(&mut self, game: &Game, reply: &Reply) -> Vec<String> {
        let events: Vec<String> = reply.events.iter().map(draw::traced).collect();
        let said = said_in(reply);
        for line in events.iter().chain(&said) {
            self.text += format!("  {}", plain(line)).trim_end();
            self.text.push('\n');
        }
        let headline = draw::headline(&Waiting::of(game));
        let gist = game.decision().filter(|decision| decision.is_action()).map_or(&headline, |decision| &decision.who);
        if reply.moved && *gist != self.asked {
            self.text += &format!("  ? {headline}\n");
            self.asked.clone_from(gist);
        }
        said
    }

    fn compare_unwatched(&self, game: &Game, first: usize, line: usize) -> Result<(), (usize, String)> {
        let compared = if self.both_ways { game.check_unwatched(first) } else { Ok(()) };
        compared.map_err(|error| (line, format!("with nobody watching, this failed: {error}")))
    }

    /// Plays a case up to its end, or up to a line that fails, whose number it returns with the reason.
    pub fn play(&mut self, session: &mut Session, opening: &Reply, case: &Case) -> Result<(), (usize, String)> {
        let mut said = self.tell(&session.game, opening);
        self.compare_unwatched(&session.game, 0, case.line)?;
        let (mut lines, mut judged) = (case.lines.iter(), false);
        while let Some(Line { number, text }) = lines.next() {
            let mut text = text.clone();
            while session.is_unfinished(&text) {
                let Some(more) = lines.next() else { break };
                text = format!("{text}\n{}", more.text);
            }
            self.text += &format!("> {}\n", text.replace('\n', "\n. "));
            let (word, rest) = split_command(&text);
            if word == "expect" {
                let refusal = expect::check(session, rest, &said)
                    .map_err(|unmet| (*number, format!("this does not hold: {}", explain(unmet, &session.game))))?;
                if let Some(refusal) = refusal {
                    self.text.extend(refusal.to_string().lines().map(|line| format!("  {line}\n")));
                }
                judged = true;
                continue;
            }
            let inputs = session.game.input_count();
            let reply = session.execute(&text).map_err(|error| match error {
                Error::Refused(why) => (*number, format!("this was refused: {why}")),
                other => (*number, format!("this failed: {other}")),
            })?;
            self.compare_unwatched(&session.game, inputs + 1, *number)?;
            if std::mem::take(&mut judged) {
                said.clear();
            }
            said.extend(self.tell(&session.game, &reply));
        }
        match session.game.unused_forcing().first() {
            Some(unused) => {
                Err((case.lines.last().map_or(case.line, |last| last.number), format!("{unused} was never used")))
            }
            None => Ok(()),
        }
    }
}
