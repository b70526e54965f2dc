//! Every `.test` file passes, watched and unwatched, and its transcript is a snapshot.

mod common;

use rayon::prelude::*;

#[test]
fn cases() {
    let _settings = common::snapshot_settings();
    let files = [common::files("tests", "test"), common::files("examples", "test")].concat();
    let name = |file: &std::path::PathBuf| file.to_string_lossy().replace('\\', "/");
    let outputs: Vec<_> = files
        .par_iter()
        .map(|file| common::run(&format!("test --both-ways --transcripts {}", name(file)), ""))
        .collect();
    let failures: Vec<&str> =
        outputs.iter().filter(|output| output.code != 0).map(|output| output.err.as_str()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    // A recorded win runs to thousands of lines, so only those through a showdown and a whole run are kept.
    let is_kept =
        |name: String| !name.contains("/wins/") || name.ends_with("/house.test") || name.ends_with("/run.test");
    for (file, output) in files.iter().zip(outputs).filter(|(file, _)| is_kept(name(file))) {
        let snapshot = name(file).trim_start_matches("tests/").trim_end_matches(".test").replace('/', "__");
        insta::assert_snapshot!(snapshot, output.out);
    }
}
