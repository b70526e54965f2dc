//! `record`: writing a game down as a case.

use std::io::Write;
use std::path::Path;

use rulekeeper_engine::{Error, Fault, FileKind, Game, Result};

use super::{Session, expect};

/// How many of the last log lines, and of the last input's changes, become expectations.
const EXPECTATIONS: usize = 6;

/// A path as the case will need it: from the case's folder where that is easy, and otherwise in full.
fn path_from(file: &Path, path: &Path) -> String {
    let whole = |path: &Path| std::path::absolute(path).unwrap_or(path.into());
    let (path, file) = (whole(path), whole(file));
    let shown = file.parent().and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(&path).to_string_lossy();
    let shown = if shown.is_empty() { "." } else { &shown };
    shlex::try_quote(shown).map_or_else(|_| shown.to_string(), String::from)
}

fn scenario_line(session: &Session, file: &Path) -> String {
    let (bundle, setup) = (session.game.rules().bundle(), session.game.setup());
    let scenario = bundle.scenario();
    let name = scenario.loose_file().map_or_else(|| scenario.id().to_string(), |path| path_from(file, path));
    let mut line = format!("scenario {name} --seed {}", setup.seed);
    line.extend((!setup.party.is_empty()).then(|| format!(" --party {}", setup.party.join(","))));
    line.extend(
        setup
            .options
            .iter()
            .map(|(name, value)| format!(" --option {name}={}", shlex::try_quote(value).unwrap_or_default())),
    );
    line.extend(bundle.scenario().other_ruleset().map(|ruleset| format!(" --ruleset {ruleset}")));
    line.extend(setup.manual_dice.then_some(" --dice manual"));
    for pack in bundle.packs() {
        let added = || bundle.add_ons().any(|other| other.name() == pack.name()).then(|| pack.name().to_string());
        line.extend(pack.dir().map(|dir| path_from(file, dir)).or_else(added).map(|pack| format!(" --pack {pack}")));
    }
    line
}

/// Lines that are run on a fresh game as they are written, so that the case is sure to pass.
struct Rehearsal {
    session: Session,
    lines: Vec<String>,
    said: Vec<String>,
}

impl Rehearsal {
    fn run(&mut self, line: &str) -> Result<()> {
        let reply = self.session.execute(line).map_err(|error| {
            Error::Refused(format!("by the present rules this game cannot be played again: `{line}` gives: {error}"))
        })?;
        if !reply.log.is_empty() {
            self.said = reply.log.into_iter().map(|line| line.text).collect();
        }
        self.lines.push(line.into());
        Ok(())
    }

    fn expect(&mut self, text: String) {
        if !text.contains('\n') && expect::check(&mut self.session, &text, &self.said).is_ok() {
            self.lines.push(format!("expect {text}"));
        }
    }
}

/// Appends a case to a file, and returns any notices.
pub fn append_case(session: &Session, file: &Path) -> Result<Vec<String>> {
    FileKind::Cases.may_replace(file)?;
    let game = &session.game;
    let fresh = Session::new(Game::start(game.rules(), game.setup())?.0, session.catalog.clone());
    let mut rehearsal = Rehearsal { session: fresh, lines: Vec::new(), said: Vec::new() };
    let mut before = rehearsal.session.game.clone();
    for (input, number) in game.inputs().zip(1..) {
        before = rehearsal.session.game.clone();
        let (was_stopped, stop) = (before.stop().is_some(), game.stopped_after(number));
        if let Some(events) = stop.filter(|_| !was_stopped) {
            rehearsal.run(&format!("step {events}"))?;
        }
        rehearsal.run(&input.line)?;
        if was_stopped && rehearsal.session.game.stop().is_some() && stop != Some(0) {
            rehearsal.run(&stop.map_or("continue".into(), |events| format!("step {events}")))?;
        }
    }
    let replayed = rehearsal.session.game.clone();
    if !replayed.unused_forcing().is_empty() {
        rehearsal.run("force off")?;
    }
    let last_lines =
        rehearsal.said[rehearsal.said.len().saturating_sub(EXPECTATIONS)..].iter().map(|line| format!("said {line}"));
    let changes =
        replayed.differences(&before).into_iter().filter_map(|difference| difference.holds).take(EXPECTATIONS);
    let state = match (replayed.decision(), replayed.outcome()) {
        (Some(decision), _) => format!("asked {} {}", decision.who, decision.prompt),
        (_, outcome) => format!("outcome {}", outcome.map_or("none", |outcome| &outcome.word)),
    };
    last_lines.chain(changes).chain([state]).collect::<Vec<_>>().into_iter().for_each(|text| rehearsal.expect(text));

    let title = format!(
        "{} with seed {}, up to input {}",
        game.rules().bundle().scenario().id(),
        game.setup().seed,
        game.input_count()
    );
    let gap = if file.metadata().is_ok_and(|known| known.len() > 0) { "\n\n" } else { "" };
    let case = format!("{gap}=== {title}\n{}\n{}\n", scenario_line(session, file), rehearsal.lines.join("\n"));
    let written = std::fs::File::options()
        .create(true)
        .append(true)
        .open(file)
        .and_then(|mut out| out.write_all(case.as_bytes()));
    written.map_err(|error| Fault::in_file(file.display(), format!("cannot be written: {error}")))?;
    let differs = "By the present rules these inputs lead elsewhere, and the case expects that. `replay` shows where.";
    Ok((replayed.hash() != game.hash()).then(|| differs.to_string()).into_iter().collect())
}
