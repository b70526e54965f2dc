//! `test --mutate`: the changes to a pack's rules that its cases miss.

mod common;

use common::Folder;
use serde_json::Value;

const RULES: &str = r#"local words = require "words"
kind "runner" { unique = true, fields = { distance = "integer" } }
runner "hare" { name = "Hare", distance = 0 }
ruleset "race" { seats = "runner", party = { "hare" }, status = require "status" }
phase "game" { each = party, actions = true }
event "stride" { fields = { who = "runner" } }
action "run" {
  label = function(runner) return words.pace(runner.distance + 1) end,
  run = function(runner)
    runner.distance = runner.distance + 5
    emit.stride { who = runner }
    if runner.distance == 5 then
      say("{} has made {} stride.", runner, 1)
    end
    if runner.distance >= 10 then
      finish "won"
    end
  end,
}
action "nap" {
  run = function(runner)
    runner.distance = runner.distance - 3
  end,
}
"#;
const WORDS: &str = "local words = {}\nfunction words.pace(n)\n  return n > 3 and 'Sprint' or 'Jog'\nend\nreturn words";
const LOOSE: &str = "scenario race/short\n=== running wins\nrun\nexpect hare.distance > 0\n";
const TIGHT: &str = "scenario race/short\n=== two strides win\nrun\nexpect hare.distance == 5\nexpect outcome none\nrun\nexpect outcome won\n";

fn race(cases: &str) -> Folder {
    Folder::with(&[
        ("race/pack.toml", "name = 'race'\ninterface = 2"),
        ("race/scenarios/short.toml", "name = 'Short'\nruleset = 'race'"),
        ("race/rules.lua", RULES),
        ("race/words.lua", WORDS),
        ("race/status.lua", "local function status()\n  return { tostring(party()[1].distance) }\nend\nreturn status"),
        ("race/bots/hints.lua", "extend.action 'run' { hint = 2 + 3 }\nlocal unused = 1 < 2"),
        ("race/tests/race.test", cases),
    ])
}

fn found(folder: &Folder, flags: &str) -> Value {
    let output = folder.run(&format!("test race --mutate race --json {flags}"), "");
    assert_eq!(output.code, 0, "{}", output.err);
    serde_json::from_str(&output.out).unwrap()
}

fn survivors(found: &Value) -> Vec<String> {
    let told =
        |own: &Value| format!("{}:{} {}", own["file"].as_str().unwrap(), own["line"], own["change"].as_str().unwrap());
    found["survivors"].as_array().unwrap().iter().map(|own| told(own).replace('\\', "/")).collect()
}

#[test]
fn it_lists_what_no_case_notices_and_touches_no_file() {
    let folder = race(TIGHT);
    let found = found(&folder, "");
    assert_eq!(
        survivors(&found),
        [
            "race/rules.lua:2 `true` becomes `false` in `unique = true`",
            "race/rules.lua:11 `emit.stride { who = runner }` is dropped",
            "race/rules.lua:22 `-` becomes `+` in `runner.distance - 3`",
            "race/rules.lua:22 `3` becomes `4` in `runner.distance = runner.distance - 3`",
            "race/rules.lua:22 `runner.distance = runner.distance - 3` is dropped",
        ]
    );
    assert_eq!(found["mutants"].as_u64(), found["caught"].as_u64().map(|caught| caught + 5));
    assert_eq!(folder.read("race/rules.lua"), RULES);
    let told = folder.run("test race --mutate race", "").out;
    let (unnoticed, unreached) = told.split_once("No case gets here:").unwrap();
    assert!(unnoticed.contains("rules.lua:11") && unreached.contains("rules.lua:22"), "{told}");
}

#[test]
fn a_loose_case_lets_boundaries_and_numbers_through() {
    let missed = survivors(&found(&race(LOOSE), ""));
    assert!(missed.contains(&"race/rules.lua:15 `>=` becomes `>` in `runner.distance >= 10`".into()), "{missed:?}");
    assert!(missed.iter().any(|own| own.starts_with("race/rules.lua:10 `5` becomes `6`")), "{missed:?}");
    assert!(missed.iter().all(|own| own.starts_with("race/rules.lua:")), "wording or a bot was changed: {missed:?}");
    assert!(missed.iter().all(|own| [":8 ", ":12 ", ":13 "].iter().all(|line| !own.contains(line))), "{missed:?}");
}

#[test]
fn a_matcher_is_dropped() {
    let folder = race("scenario race/short\n=== a tailwind adds 1\nrun\nexpect hare.distance == 6\n");
    let hook = "rule 'wind' {\n  after 'stride' {\n    who = 'hare',\n    run = function(_, e) e.who.distance = 6 end,\n  },\n}";
    folder.write("race/wind.lua", hook);
    let missed = survivors(&found(&folder, ""));
    let own: Vec<_> = missed.iter().filter(|own| own.contains("wind.lua")).collect();
    assert_eq!(own, ["race/wind.lua:3 `who = 'hare'` is dropped"]);
}

#[test]
fn a_recorded_win_is_no_judge_and_a_snapshot_is_one() {
    let folder = race(LOOSE);
    let before = found(&folder, "");
    folder.write("race/tests/wins/short.test", TIGHT);
    assert_eq!(found(&folder, ""), before);
    folder.write("race/tests/kept.test", "scenario race/short\n=== two strides\nsnapshot\nrun\nrun\n");
    assert!(found(&folder, "")["caught"].as_u64() > before["caught"].as_u64());
}

#[test]
fn a_seed_decides_the_sample() {
    let folder = race(LOOSE);
    let samples = [1, 1, 2, 3].map(|seed| found(&folder, &format!("--sample 5 --seed {seed}")));
    assert!(samples.iter().all(|sample| sample["mutants"] == 5));
    assert_eq!(samples[0], samples[1]);
    assert!(samples[0] != samples[2] || samples[0] != samples[3]);
    assert_eq!(found(&folder, "--sample 5000"), found(&folder, ""));
}

#[test]
fn a_failing_case_and_bad_flags_are_refused() {
    let folder = race("scenario race/short\n=== wrong\nexpect hare.distance == 1\n");
    let output = folder.run("test race --mutate race", "");
    assert!(output.code != 0 && output.err.contains("race.test:3"), "{}", output.err);
    for flags in ["--mutate racce", "--sample 5", "--mutate race --sample 0", "--mutate race --update"] {
        assert_eq!(folder.run(&format!("test race {flags}"), "").code, 2, "{flags}");
    }
}
