//! Every command's help has an example, which works at the prompt and over the pipe.

mod common;

use common::Folder;

const GAME: &str = "re2/1a --party leon --seed 1";

fn help(about: &str) -> String {
    common::pipe(GAME, &[&format!("help {about}")])[1]["result"].as_str().unwrap().to_string()
}

#[test]
fn every_example_works() {
    let _settings = common::snapshot_settings();
    let list = help("");
    insta::assert_snapshot!("list", list);
    for name in list.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next()) {
        let about = help(name);
        let example = about.split_once("Example: ").unwrap().1.trim();
        assert!(example.starts_with(name));
        let before: &[&str] = match name {
            "continue" => &["step end"],
            "redo" => &["undo"],
            "load" => &["save tonight.save"],
            "enable" => &["disable noise"],
            "effects" => &["stack tension-deck echoes-in-the-darkness", "end"],
            _ => &[],
        };
        let lines = [&["move b2"], before, &[example]].concat();
        let piped = Folder::with(&[]).pipe(GAME, &lines).pop().unwrap();
        assert_eq!(piped["ok"], true, "{piped}");
        let out = Folder::with(&[]).run(&format!("play {GAME}"), lines.join("\n")).out;
        let answer = out.rsplit_once(&format!("\n> {example}\n")).unwrap().1;
        // A map that is only drawn again is left out; other snapshots have it.
        let answer = answer.rsplit_once("\n\n  Goal ").map_or(answer.to_string(), |(_, rest)| format!("  Goal {rest}"));
        let result = Some(&piped["result"])
            .filter(|result| !result.is_null() && result.as_str().is_none_or(|text| text.len() < 30));
        insta::assert_snapshot!(
            name,
            format!("{about}\n{answer}{}", result.map_or(String::new(), |result| format!("\nresult: {result}")))
        );
    }
}
