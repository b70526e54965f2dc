//! Play for people: what is shown after each line.

use std::io::IsTerminal;
use std::time::Duration;

use anyhow::Result;
use rulekeeper_engine::{MapView, set_interrupted};

use crate::draw;
use crate::editor::{Editor, Line};
use crate::screen::{self, Ink};
use crate::session::{Reply, Session};
use crate::watcher::Watcher;

/// How often `--watch` looks at the files.
const WATCH_INTERVAL: Duration = Duration::from_millis(300);

/// What was last drawn, so that it is drawn again only once it has changed.
#[derive(Default)]
struct Shown {
    map: MapView,
    status: Vec<String>,
}

impl Shown {
    /// The map and the status come first, so that the news stays in view beside the options.
    fn table(&mut self, session: &Session) -> rulekeeper_engine::Result<String> {
        let (map, status) = (session.game.map()?, session.game.status()?);
        let mut text = String::new();
        if map != self.map {
            text += &format!("\n{}", draw::map(&map, &[], session.width));
        }
        if !status.is_empty() && (map != self.map || status != self.status) {
            text += &format!("\n{}\n", draw::status(&status));
        }
        *self = Shown { map, status };
        Ok(text)
    }

    fn after(&mut self, session: &Session, outcome: &rulekeeper_engine::Result<Reply>) -> String {
        let reply = match outcome {
            Ok(reply) if reply.moved => reply,
            Ok(reply) => return draw::reply(reply),
            Err(error) => return format!("{}\n", Ink::Red.paint(draw::error(error))),
        };
        let table = self.table(session).unwrap_or_else(|error| format!("{}\n", Ink::Red.paint(error)));
        format!("{table}{}\n{}", draw::reply(reply), draw::waiting(&session.game, session.width))
    }
}

fn heading(session: &Session) -> String {
    let (name, brief) = session.game.title();
    let about = format!("({}, seed {})", session.game.rules().bundle().scenario().id(), session.game.setup().seed);
    let brief = brief.map(|text| draw::wrap("", text.split_whitespace(), " ", session.width.min(100)));
    let tip = Ink::Grey.paint("Type an option's number or words. `help` lists the commands, and Tab completes.");
    format!("{} {}\n{}{tip}\n", Ink::Bold.paint(name), Ink::Grey.paint(about), brief.unwrap_or_default())
}

pub fn play(mut session: Session, opening: Reply, mut watcher: Option<Watcher>) -> Result<()> {
    (session.forgiving, session.width) = (true, screen::width());
    let (mut editor, mut shown) = (Editor::new(watcher.is_some())?, Shown::default());
    editor.print(&(heading(&session) + &shown.after(&session, &Ok(opening))))?;
    // While a line is being typed, the editor takes Ctrl-C itself.
    if std::io::stdin().is_terminal() {
        ctrlc::set_handler(|| set_interrupted(true))?;
    }
    let patience = if watcher.is_some() { WATCH_INTERVAL } else { Duration::MAX };
    let mut pending = String::new();
    loop {
        let line = editor.read(if pending.is_empty() { "> " } else { ". " }, &session, patience)?;
        session.width = screen::width();
        set_interrupted(false);
        if let Some(reloaded) = watcher.as_mut().and_then(|watcher| watcher.poll(&mut session)) {
            editor.print(&shown.after(&session, &reloaded))?;
        }
        match line {
            Line::Text(line) => pending += &line,
            Line::Idle => continue,
            Line::Interrupted => pending.clear(),
            Line::End if pending.is_empty() => return Ok(()),
            Line::End => anyhow::bail!("the input ended in the middle of `{}`", pending.trim()),
        }
        if session.is_unfinished(&pending) {
            pending.push('\n');
            continue;
        }
        let outcome = session.execute(&std::mem::take(&mut pending));
        set_interrupted(false);
        match outcome {
            Ok(reply) if reply.quit => return Ok(()),
            outcome => editor.print(&shown.after(&session, &outcome))?,
        }
    }
}
