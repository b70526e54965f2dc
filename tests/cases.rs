//! Every `.test` file passes, watched and unwatched. The transcripts that a person will read are snapshots.

mod common;

use rayon::prelude::*;

/// The start of each of these recorded wins is kept.
const PLAYTHROUGHS: [&str; 5] =
    ["re1/wins/gunshot", "re2/wins/1a", "re3/wins/warehouse", "ddd/wins/house", "ror/wins/titanic-plains"];
const PLAYTHROUGH_LINES: usize = 120;
/// The files that have a case for each card, and those of the debugger's answers.
#[rustfmt::skip]
const KEPT_WHOLE: [&str; 21] = [
    "re1/items", "re1/missions", "re1/narrative", "re1/tension", "re2/items", "re2/tension-cards", "re3/items",
    "re3/narrative", "re3/tension", "ddd/equipment", "ddd/skills", "ror/commando", "ror/engineer", "ror/huntress",
    "ror/items", "ror/loader", "ror/mul-t", "debugger/odds", "debugger/stopping", "debugger/time", "debugger/why",
];

#[test]
fn cases() {
    let _settings = common::snapshot_settings();
    let files = [common::files("tests", "test"), common::files("examples", "test")].concat();
    let paths: Vec<String> = files.iter().map(|file| file.to_string_lossy().replace('\\', "/")).collect();
    let outputs: Vec<_> =
        paths.par_iter().map(|path| common::run(&format!("test --both-ways --transcripts {path}"), "")).collect();
    let failures: Vec<&str> =
        outputs.iter().filter(|output| output.code != 0).map(|output| output.err.as_str()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));

    let kept = PLAYTHROUGHS.map(|name| (name, PLAYTHROUGH_LINES)).into_iter();
    for (name, lines) in kept.chain(KEPT_WHOLE.map(|name| (name, usize::MAX))) {
        let at = paths.iter().position(|path| *path == format!("tests/{name}.test")).expect(name);
        let transcript: String = outputs[at].out.split_inclusive('\n').take(lines).collect();
        insta::assert_snapshot!(name.replace('/', "__"), transcript);
    }
}
