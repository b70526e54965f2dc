//! No game is lost: to a kill, a failed write, a move to another machine or a later release.

mod common;

use common::{Folder, Live, run};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use rayon::prelude::*;
use serde_json::{Value, json};

fn saves(folder: &Folder) -> Vec<String> {
    let entries = folder.path().join(".state/rulekeeper/saves").read_dir().into_iter().flatten();
    entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .filter(|name| name.ends_with(".save"))
        .collect()
}

/// Types a line at the prompt of a running game, and waits until it has been dealt with.
fn enter(live: &mut Live, line: &str) {
    live.send(line);
    live.send("# done");
    while !live.line().unwrap().ends_with("# done") {}
}

#[test]
fn a_killed_game_is_resumed_where_it_was() {
    let (folder, lines) = (Folder::with(&[]), ["move b1", "lua choose(leon, 'Which?', { 'this', 'that' })"]);
    let mut live = Live::start(folder.path(), "play re2/1a --party leon --seed 4");
    lines.iter().for_each(|line| enter(&mut live, line));
    live.kill();
    let expected = folder.pipe("re2/1a --party leon --seed 4", &lines);
    let resumed = folder.pipe("--resume", &["undo"]);
    assert_eq!([&resumed[0]["hash"], &resumed[1]["hash"]], [&expected[2]["hash"], &expected[1]["hash"]]);
    assert_eq!(saves(&folder).len(), 1);
}

#[cfg(unix)]
#[test]
fn a_game_is_resumed_after_its_terminal_has_closed() {
    let folder = Folder::with(&[]);
    let mut terminal = common::in_terminal(folder.path(), "play pig/classic");
    terminal.send_line("set red.score 77").unwrap();
    terminal.exp_string("Red, 77/100").unwrap();
    drop(terminal);
    assert_eq!(folder.pipe("--resume", &["lua red.score"])[1]["result"], 77);
}

#[test]
fn another_game_costs_no_earlier_one() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("play --resume", "").code, 2);
    folder.run("play re2/1a --party leon", "move b1\nsave first.save\n");
    folder.run("play pig/classic", "set red.score 7\nload first.save\nmove c1\n");
    folder.run("play pig/classic --no-autosave", "set red.score 8\n");
    folder.run("play pig/classic", "status\n");
    assert_eq!(saves(&folder).len(), 3);
    assert_eq!(folder.pipe("--resume", &["lua leon.at"])[1]["result"], "c1");
    assert_eq!(folder.pipe("pig/classic --resume", &["lua red.score"])[1]["result"], 7);
}

#[test]
fn only_finished_games_are_ever_cleared_away() {
    let folder = Folder::with(&[]);
    folder.run("play pig/classic", "set red.score 7\n");
    (0..24).for_each(|_| drop(folder.run("play pig/classic", "roll\nlua finish 'won'\n")));
    let (over, open): (Vec<_>, Vec<_>) = saves(&folder).into_iter().partition(|name| name.ends_with(".over.save"));
    assert_eq!((over.len(), open.len()), (21, 1));
}

#[test]
fn a_resumed_game_still_adds_to_its_profile() {
    let folder = Folder::with(&[]);
    folder.run(
        &format!("play boards/empty --pack '{}' --profile me.toml", common::root().join("tests/boards").display()),
        "ann wait\n",
    );
    folder.run("play --resume", "lua game.best = 3\n");
    assert!(folder.read("me.toml").contains("best = 3"));
}

#[test]
fn play_goes_on_with_one_notice_if_it_cannot_save_itself() {
    let folder = Folder::with(&[(".state", "a file, where a folder should be")]);
    let output = folder.run("play pig/classic --seed 1", "set red.score 1\nset red.score 2\nlua red.score + 40\n");
    assert_eq!((output.code, output.out.matches("not being saved").count()), (0, 1));
    assert!(output.out.contains("42"));
}

/// `KILLS=200` makes the long run.
#[test]
fn a_kill_while_saving_leaves_a_whole_save() {
    let kills = std::env::var("KILLS").map_or(12, |count| count.parse().unwrap());
    let (folder, mut rng) = (Folder::with(&[]), StdRng::seed_from_u64(1));
    folder.run("play re2/1a --party leon --seed 1", pacing(301).join("\n") + "\nsave mine.save\n");
    let busy = "move c1\nsave mine.save\nundo\nsave mine.save\n".repeat(300);
    for _ in 0..kills {
        let mut live = Live::start(folder.path(), "play --resume");
        enter(&mut live, "rewind 301");
        live.send(&busy);
        std::thread::sleep(std::time::Duration::from_micros(rng.random_range(0..30_000)));
        live.kill();
        for way in ["--resume", "--load mine.save"] {
            let at = folder.pipe(way, &["lua leon.at"]).remove(1);
            assert!(at["result"] == "b1" || at["result"] == "c1", "{way}: {at}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_or_a_read_only_place_leaves_the_old_save_whole() {
    let folder = Folder::with(&[]);
    folder.pipe("re2/1a --party leon", &["save mine.save", "save locked.save"]);
    let old = [folder.read("mine.save"), folder.read("locked.save")];
    // A limit on the size of files fails a write half-way, as a full disk does.
    let lines = "printf 'move b1\\nsave mine.save\\nmove c1\\n'";
    let script = format!(
        "trap '' XFSZ; ulimit -f 4; {lines} | '{}' play --json --load mine.save",
        env!("CARGO_BIN_EXE_rulekeeper")
    );
    let output = std::process::Command::new("sh").args(["-c", &script]).current_dir(folder.path()).output().unwrap();
    let replies: Vec<Value> =
        String::from_utf8(output.stdout).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(replies.iter().map(|reply| reply["ok"] == true).collect::<Vec<_>>(), [true, true, false, true]);

    std::fs::set_permissions(folder.path().join("locked.save"), std::os::unix::fs::PermissionsExt::from_mode(0o444))
        .unwrap();
    // Nobody may make a file in /proc, not even root.
    let replies = folder.pipe(
        "--load mine.save",
        &["move b1", "save locked.save", "save /proc/mine.save", "save nowhere/mine.save", "save ."],
    );
    assert!(replies[2..].iter().all(|reply| reply["error"].as_str().unwrap().contains("cannot be written")));
    assert_eq!([folder.read("mine.save"), folder.read("locked.save")], old);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

const SHORT: &str = "name = 'Short'\nruleset = 'pig'\ntarget = 9";

#[test]
fn a_save_holds_its_scenario_and_finds_its_pack_beside_it_on_another_machine() {
    let here = Folder::with(&[("short.toml", SHORT), ("mine/pack.toml", "name = 'mine'\nrequires = ['pig']")]);
    let before = here.pipe("short.toml --pack mine", &["roll", "save game.save"]);
    let there = Folder::with(&[
        ("sent/game.save", &here.read("game.save")),
        ("sent/mine/pack.toml", &here.read("mine/pack.toml")),
    ]);
    drop(here);
    let after = there.pipe("--load sent/game.save", &["reload", "lua game.scenario.target"]);
    assert_eq!((&after[1]["hash"], &after[2]["result"]), (&before[1]["hash"], &json!(9)));
}

#[test]
fn a_save_cannot_have_a_file_read_or_written() {
    let folder = Folder::with(&[("short.toml", SHORT), ("secret.toml", "top secret")]);
    folder.pipe("short.toml", &["set red.pot 1", "save game.save"]);
    let mut save: Value = serde_json::from_str(&folder.read("game.save")).unwrap();
    save["game"]["scenarios"][0]["toml"]["path"] = "secret.toml".into();
    save["game"]["journal"][1]["input"]["line"] = "save secret.toml".into();
    folder.write("game.save", common::resealed(save));
    let replies = folder.pipe("--load game.save", &["reload", "record case.test"]);
    assert!(replies[1]["ok"] == true && !json!(replies).to_string().contains("top secret"), "{replies:?}");
    assert_eq!(folder.read("secret.toml"), "top secret");
}

#[test]
fn a_save_whose_scenario_has_the_id_of_a_definition_is_refused() {
    let folder = Folder::with(&[]);
    folder.pipe("pig/classic", &["save game.save"]);
    let mut save: Value = serde_json::from_str(&folder.read("game.save")).unwrap();
    save["game"]["scenarios"][0]["id"] = "cell".into();
    folder.write("game.save", common::resealed(save));
    let output = folder.run("play --load game.save", "");
    assert!(output.code == 1 && output.err.contains("`cell` is no id for a scenario"), "{}", output.err);
}

#[test]
fn a_newer_format_is_named_whatever_it_holds() {
    let folder = Folder::with(&[("new.save", r#"{"format": "rulekeeper-save", "version": 2, "parts": []}"#)]);
    let output = folder.run("play --load new.save", "");
    assert!(
        output.code == 1 && output.err.contains("format 2") && output.err.contains("newer release"),
        "{}",
        output.err
    );
}

#[test]
fn a_kept_save_keeps_its_undo() {
    let replies = common::pipe("--load tests/saves/pig-question.save", &["rewind 0"]);
    assert_eq!(replies[1]["ok"], true, "{}", replies[1]);
}

#[test]
fn a_save_with_fractions_opens_after_another_program_has_laid_it_out() {
    let folder = Folder::with(&[]);
    let game = format!("lab/table --pack '{}'", common::root().join("tests/kernel").display());
    let before = folder.pipe(&game, &["lua game.box = { 0.1, 1e-7, 2.5e20, 3.0 }", "rest", "save game.save"]);
    assert!(folder.read("game.save").contains("1e-7") && folder.read("game.save").contains("2.5e+20"));
    folder.write("game.save", format!("{:#}", serde_json::from_str::<Value>(&folder.read("game.save")).unwrap()));
    let after = folder.pipe("--load game.save", &["rewind 0"]);
    assert_eq!([&after[0]["hash"], &after[1]["hash"]], [&before[2]["hash"], &before[0]["hash"]]);
}

#[test]
fn the_deepest_value_that_can_be_stored_can_be_loaded() {
    let folder = Folder::with(&[]);
    let game = format!("lab/table --pack '{}'", common::root().join("tests/kernel").display());
    let nest = "lua local t = 1 for _ = 1, 24 do t = { [true] = t } end game.box = t";
    let before = folder.pipe(&game, &[nest, "lua game.box = { game.box }", "rest", "save deep.save"]);
    assert_eq!([&before[1]["ok"], &before[2]["ok"]], [true, false]);
    assert_eq!(folder.pipe("--load deep.save", &[])[0]["hash"], before[3]["hash"]);
}

/// A position without the entities that a load has added, for what a pack has gained that is always in play.
fn without_gains(position: &Value, count: usize) -> Value {
    let mut position = position.clone();
    let state = &mut position["checkpoint"];
    state["entities"].as_array_mut().unwrap().truncate(count);
    for list in ["/in_play", "/entities/0/contents"] {
        state.pointer_mut(list).unwrap().as_array_mut().unwrap().retain(|at| at.as_u64().unwrap() < count as u64);
    }
    position
}

/// These files are never made again: each stands for the saves that players have.
#[test]
fn every_kept_save_opens_whole_and_plays_on() {
    let mut files = common::files("tests/saves", "save");
    files.retain(|file| !file.with_extension("save.latest").exists());
    assert!(files.len() >= 14);
    files.par_iter().for_each(|file| {
        let saved: Value = serde_json::from_str(&std::fs::read_to_string(common::root().join(file)).unwrap()).unwrap();
        let position = &saved["game"]["position"];
        assert_ne!(position["tape"], json!([]), "{} is not in the middle of a step", file.display());
        let entities = position["checkpoint"]["entities"].as_array().unwrap();
        let (folder, mut load) = (Folder::with(&[]), format!("--load '{}'", common::root().join(file).display()));
        for pack in saved["game"]["packs"].as_array().unwrap().iter().filter(|pack| pack["dir"].is_string()) {
            let example = common::root().join("examples").join(pack["name"].as_str().unwrap());
            load += &format!(" --pack '{}'", example.display());
        }
        let replies = folder.pipe(&load, &["lua list.map(party(), tostring)", "auto 40 random"]);
        let party = position["checkpoint"]["party"]
            .as_array()
            .unwrap()
            .iter()
            .map(|at| &entities[at.as_u64().unwrap() as usize]["id"]);
        assert_eq!(replies[1]["result"], json!(party.collect::<Vec<_>>()), "{}", file.display());
        let journal = saved["game"]["journal"].as_array().unwrap();
        if replies[0]["hash"] != journal.last().unwrap()["hash"] {
            folder.pipe(&load, &["save again.save"]);
            let again: Value = serde_json::from_str(&folder.read("again.save")).unwrap();
            assert_eq!(&without_gains(&again["game"]["position"], entities.len()), position, "{}", file.display());
        }
        let told = [&replies[0]["log"], &replies[2]["log"]].map(Value::to_string).concat();
        let losses = ["rules no longer", "no longer fit", "this error"];
        assert!(!losses.iter().any(|words| told.contains(words)), "{}: {told}", file.display());
        assert!(replies[2]["ok"] == true && replies[2]["hash"] != replies[0]["hash"], "{}", file.display());
    });
}

#[test]
fn a_kept_save_opens_with_its_latest_inputs() {
    let lines = ["lua red.pot", "redo", "rewind 100", "lua red.pot"];
    let replies = common::pipe("--load tests/saves/release-2/killed/pig.save", &lines);
    assert_eq!(replies[0]["decision"]["prompt"], "Which?");
    assert_eq!(json!([&replies[1]["result"], &replies[2]["ok"], &replies[4]["result"]]), json!([213, true, 100]));
}

#[cfg(unix)]
#[test]
fn output_that_nobody_takes_is_no_crash() {
    for args in [
        "list",
        "doc",
        "map re2/1a",
        "play re2/1a",
        "play re2/1a --json",
        "sim pig/classic --games 9",
        "test tests/pig",
        "check pig",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let full = std::fs::File::options().write(true).open("/dev/full").ok().map(Into::into);
        for out in [Some(std::process::Stdio::from(writer)), full].into_iter().flatten() {
            let output = common::program(common::root(), args).stdout(out).output().unwrap();
            assert!(matches!(output.status.code(), Some(0 | 1)), "{args}: {}", String::from_utf8_lossy(&output.stderr));
        }
    }
    assert_eq!(run("map re2/1a --svg nowhere/map.svg", "").code, 1);
}

#[test]
fn a_game_that_is_resumed_under_changed_rules_keeps_its_old_save() {
    let (rules, manifest) = ("kind 'gem' {} gem 'ruby' {}", "name = 'mine'\nrequires = ['pig']");
    let folder = Folder::with(&[("mine/pack.toml", manifest), ("mine/a.lua", rules)]);
    folder.run("play pig/classic --pack mine", "give red ruby\n");
    let old = saves(&folder).remove(0);
    folder.write("mine/a.lua", "");
    assert!(folder.run("play --resume", "roll\n").out.contains("Dropped the definition `ruby`"));
    folder.write("mine/a.lua", rules);
    assert_eq!(
        folder.pipe(&format!("--load .state/rulekeeper/saves/{old}"), &["lua red:has 'ruby'"])[1]["result"],
        "ruby1"
    );
}

/// So many inputs in `re2/1a`, after which Leon stands on a1 with all his actions.
fn pacing(inputs: usize) -> Vec<&'static str> {
    ["move b1", "move a1", "set leon.actions 4"].into_iter().cycle().take(inputs).collect()
}

#[test]
fn a_long_game_that_is_killed_keeps_its_latest_inputs_and_what_can_be_redone() {
    let (folder, mut lines) = (Folder::with(&[]), pacing(240));
    lines.extend(["undo", "undo", "undo", "undo", "undo", "move c1", "move b1", "undo"]);
    let mut live = Live::start(folder.path(), "play re2/1a --party leon --seed 4");
    lines.iter().for_each(|line| enter(&mut live, line));
    live.kill();
    let file = format!(".state/rulekeeper/saves/{}", saves(&folder)[0]);
    let written: Value = serde_json::from_str(&folder.read(&file)).unwrap();
    assert!(written["game"]["journal"].as_array().unwrap().len() < 230, "it was written whole every time");

    let then = ["redo", "rewind 100", "why", "history"];
    let expected = folder.pipe("re2/1a --party leon --seed 4", &[&lines[..], &then].concat());
    let resumed = folder.pipe(&format!("--load {file}"), &then);
    assert_eq!(resumed[0]["hash"], expected[lines.len()]["hash"]);
    assert_eq!(resumed[1..], expected[lines.len() + 1..]);
    let alone = folder.run(&format!("play --load {file}.latest"), "");
    assert!(alone.code != 0 && alone.err.contains("open the save that lies beside it"), "{}", alone.err);
}

#[test]
fn a_long_game_that_is_left_in_peace_is_one_file() {
    let folder = Folder::with(&[]);
    folder.run("play re2/1a --party leon --seed 4", pacing(240).join("\n"));
    let files: Vec<_> = folder.path().join(".state/rulekeeper/saves").read_dir().unwrap().flatten().collect();
    assert_eq!(files.len(), 1);
    let written: Value = serde_json::from_slice(&std::fs::read(files[0].path()).unwrap()).unwrap();
    assert_eq!(written["game"]["journal"].as_array().unwrap().len(), 241);
}

#[test]
fn latest_inputs_that_follow_an_older_save_are_passed_over() {
    let folder = Folder::with(&[]);
    let mut live = Live::start(folder.path(), "play re2/1a --party leon --seed 4");
    pacing(211).iter().for_each(|line| enter(&mut live, line));
    live.kill();
    let file = format!(".state/rulekeeper/saves/{}", saves(&folder)[0]);
    assert_eq!(folder.pipe(&format!("--load {file}"), &["lua leon.at"])[1]["result"], "b1");
    folder.pipe("re2/1a --party leon --seed 4", &["move a2", &format!("save {file}")]);
    assert_eq!(folder.pipe(&format!("--load {file}"), &["lua leon.at"])[1]["result"], "a2");
}
