//! Reading a `.test` file.

use rulekeeper_engine::{Fault, Source};

use crate::session::split_command;

/// The most rules that one case may claim to prove.
const MAX_PROVES: usize = 4;

#[derive(Clone)]
pub struct Line {
    pub number: usize,
    pub text: String,
}

#[derive(Clone, Default)]
pub struct Case {
    pub title: String,
    pub line: usize,
    /// The case runs once for each, from what follows the word `scenario`.
    pub scenarios: Vec<Line>,
    pub lines: Vec<Line>,
    pub proves: Vec<String>,
    /// Its transcript is kept, and must not change.
    pub snapshot: bool,
}

/// The cases of a file. Lines before the first case open every case that names no scenario of its own.
pub fn parse(source: &Source) -> Result<Vec<Case>, Fault> {
    let mut cases = vec![Case::default()];
    for (text, number) in source.text().lines().map(str::trim).zip(1..) {
        if let Some(title) = text.strip_prefix("===") {
            cases.push(Case { title: title.trim().into(), line: number, ..Case::default() });
            continue;
        }
        let Some(case) = cases.last_mut().filter(|_| !text.is_empty() && !text.starts_with('#')) else { continue };
        match split_command(text) {
            (word, rest) if word == "scenario" => case.scenarios.push(Line { number, text: rest.into() }),
            (word, rest) if word == "proves" => case.proves.extend(rest.split_whitespace().map(str::to_string)),
            (word, "") if word == "snapshot" => case.snapshot = true,
            _ => case.lines.push(Line { number, text: text.into() }),
        }
        if case.proves.len() > MAX_PROVES {
            return Err(Fault::at(source, number, format!("a case proves at most {MAX_PROVES} rules; split it")));
        }
    }
    let opening = cases.remove(0);
    if let Some(stray) = opening.lines.first().filter(|_| opening.scenarios.is_empty()) {
        return Err(Fault::at(
            source,
            stray.number,
            "this line is outside any case; a case starts with `=== its title`",
        ));
    }
    for case in cases.iter_mut().filter(|case| case.scenarios.is_empty()) {
        case.scenarios.clone_from(&opening.scenarios);
        case.snapshot |= opening.snapshot;
        case.lines.splice(0..0, opening.lines.iter().cloned());
        if case.scenarios.is_empty() {
            return Err(Fault::at(source, case.line, "this case needs a line such as `scenario pig/classic`"));
        }
    }
    Ok(cases)
}
