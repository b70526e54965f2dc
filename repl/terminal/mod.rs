//! The front end for people: a prompt.

mod completion;
mod prompt;
mod refereeing;
mod shown;

use std::io::IsTerminal;

use anyhow::Result;
use rulekeeper_engine::set_interrupted;

use crate::console::Progress;
use crate::markup::Ink;
use crate::session::{Alarm, Edits, Reply, Session};
use prompt::{Heard, Prompt};
use shown::{Shown, heading};

pub fn play(mut session: Session, opening: Reply, mut edits: Option<Edits>) -> Result<()> {
    session.forgiving = true;
    let (mut prompt, waker) = Prompt::new(edits.is_some())?;
    let mut alarm = waker.map(|waker| Alarm::new(move || _ = waker.send(Ok(Heard::FilesTouched))));
    let mut shown = Shown::default();
    prompt.print(&(heading(&session.game) + &shown.after(&session.game, &Ok(opening))))?;
    // While a line is being typed, the line editor takes Ctrl-C itself.
    if std::io::stdin().is_terminal() {
        ctrlc::set_handler(|| set_interrupted(true))?;
    }
    let mut pending = String::new();
    loop {
        if let Some(alarm) = &mut alarm
            && let Err(why) = alarm.follow(session.game.rules().bundle())
        {
            let notice = format!("Edits are taken up only when you enter a line, since watching has failed: {why}");
            prompt.print(&format!("{}\n", Ink::Yellow.paint(notice)))?;
        }
        let heard = prompt.read(if pending.is_empty() { "> " } else { ". " }, &session.game)?;
        set_interrupted(false);
        if let (Heard::FilesTouched, Some(alarm)) = (&heard, &mut alarm) {
            alarm.renew();
        }
        if let Some(reloaded) = edits.as_mut().and_then(|edits| edits.take_up(&mut session)) {
            prompt.print(&shown.after(&session.game, &reloaded))?;
        }
        match heard {
            Heard::Line(line) => pending += &line,
            Heard::FilesTouched => continue,
            Heard::Interrupt => pending.clear(),
            Heard::End if pending.is_empty() => return Ok(()),
            Heard::End => anyhow::bail!("the input ended in the middle of `{}`", pending.trim()),
        }
        if session.is_unfinished(&pending) {
            pending.push('\n');
            continue;
        }
        let progress = Progress::default();
        session.progress = Box::new(move |words| progress.tell(words));
        let outcome = session.execute(&std::mem::take(&mut pending));
        session.progress = Box::new(|_| {});
        set_interrupted(false);
        match outcome {
            Ok(reply) if reply.quits() => return Ok(()),
            outcome => prompt.print(&shown.after(&session.game, &outcome))?,
        }
    }
}
