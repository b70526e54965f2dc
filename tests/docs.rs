//! The transcripts in the docs are true.
//!
//! A `lua` or `toml` block whose first line is a comment with a path under `mine/` is saved there.
//! A `console` block is typed in, and must come out as shown; `...` stands for any lines.
//! With `INSTA_UPDATE=always`, padding and the line numbers in built-in scripts are brought up to date.

mod common;

use common::{Folder, Live};

const END: &str = "# end of block";

fn without_line_numbers(line: &str) -> String {
    match line.rsplit_once(".lua:") {
        Some((before, _)) if before.contains("scripts/") => before.to_string(),
        _ => line.split_whitespace().collect::<Vec<_>>().join(" "),
    }
}

/// Pairs each shown line with the printed line that it stands for.
fn align<'a>(shown: &[&'a str], printed: &'a [String]) -> Option<Vec<(&'a str, &'a str)>> {
    match (shown.split_first(), printed.split_first()) {
        (None, _) => printed.is_empty().then(Vec::new),
        (Some((&"...", rest)), _) => (0..=printed.len()).find_map(|skipped| align(rest, &printed[skipped..])),
        (Some((line, rest)), Some((own, more))) if without_line_numbers(line) == without_line_numbers(own) => {
            align(rest, more).map(|pairs| [vec![(*line, own.as_str())], pairs].concat())
        }
        _ => None,
    }
}

fn check(page: &str) {
    let path = common::root().join(page);
    let text = std::fs::read_to_string(&path).unwrap();
    let folder = Folder::with(&[("mine/pack.toml", "name = 'mine'\nrequires = ['re2']")]);
    let (mut live, mut updated, mut transcripts) = (None, text.clone(), 0);
    for (language, block) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        let mut shown: Vec<&str> = block.lines().collect();
        if let Some(file) = shown[0].strip_prefix("-- mine/").or(shown[0].strip_prefix("# mine/")) {
            folder.write(&format!("mine/{file}"), block);
        }
        if language != "console" {
            continue;
        }
        if let Some(args) = shown[0].strip_prefix("$ rulekeeper ") {
            live = Some(Live::start(folder.path(), args));
            shown.remove(0);
        }
        let live = live.as_mut().unwrap();
        shown.iter().filter_map(|line| line.strip_prefix("> ")).chain([END]).for_each(|line| live.send(line));
        let printed: Vec<String> = std::iter::from_fn(|| live.line()).take_while(|line| !line.ends_with(END)).collect();
        let pairs = align(&shown, &printed)
            .unwrap_or_else(|| panic!("{page} shows:\n{block}\nbut it is:\n{}", printed.join("\n")));
        updated =
            pairs.into_iter().fold(updated, |text, (old, new)| text.replace(&format!("{old}\n"), &format!("{new}\n")));
        transcripts += 1;
    }
    assert!(transcripts > 0);
    if updated != text {
        assert_eq!(std::env::var("INSTA_UPDATE").as_deref(), Ok("always"), "{page} has stale line numbers");
        std::fs::write(path, updated).unwrap();
    }
}

#[test]
fn debugging() {
    check("docs/debugging.md");
}

#[test]
fn readme() {
    check("README.md");
}
