//! `play --json`, as programs rely on it.

mod common;

use common::{Folder, pipe, run_in};
use serde_json::{Value, json};

const SOLO: &str = "re2/1a --party leon --seed 1";

fn place(reply: &Value) -> (&Value, &Value) {
    (&reply["hash"], &reply["decision"])
}

#[test]
fn the_first_line_has_the_decision_and_the_seed() {
    let mut opening = pipe("pig/classic --seed 5", &[]).remove(0);
    assert_eq!(opening["hash"].take().as_str().unwrap().len(), 16);
    insta::assert_snapshot!(opening.to_string());
}

#[test]
fn board_queries_answer_without_a_decision() {
    let lines = ["los a2 d2", "path a1 d2", "adjacent a2", "los a2 e2", "path a1 f1", "LOS A1 B1", "los a1 z9"];
    let replies = pipe("tests/boards/two-rooms.toml", &lines);
    assert_eq!(replies[0]["decision"], Value::Null);
    assert_eq!(replies[1]["result"], json!({ "visible": true }));
    assert_eq!(replies[2]["result"], json!({ "steps": 4, "cost": 4, "route": ["a2", "b2", "c2", "d2"] }));
    assert_eq!(replies[3]["result"], json!(["a1", "b2", "a3", "b3"]));
    assert_eq!(replies[4]["result"], json!({ "visible": false }));
    assert_eq!(replies[5]["result"]["steps"], Value::Null);
    assert_eq!(replies[6]["result"], json!({ "visible": false }));
    assert_eq!(replies[7]["error"], "the map has no square `z9`");
}

#[test]
fn refusals_errors_queries_and_blank_lines_leave_the_position_alone() {
    let refused =
        ["mvoe b2", "move h9", "99", "undo", "redo", "lua leon.health = 1 error 'no'", "load nothing", "save"];
    let harmless =
        ["", "  ", "map", "lua leon.health", "lua leon.health = 5", "lua print 'hello'", "show leon", "help"];
    let replies = pipe(SOLO, &[&refused[..], &harmless[..]].concat());
    for (reply, line) in replies[1..].iter().zip(refused.iter().chain(&harmless)) {
        assert_eq!(reply["ok"], !refused.contains(line), "{line}");
        assert_eq!(reply["error"].is_string(), refused.contains(line), "{line}");
        assert_eq!(place(reply), place(&replies[0]), "{line}");
    }
}

#[test]
fn lua_gives_entities_as_ids_and_is_an_input_only_if_it_changes_the_state() {
    let replies =
        pipe(SOLO, &["lua { leon, at = leon.at }", "lua print(1, leon)", "lua leon.health = 2", "undo", "undo"]);
    assert_eq!(replies[1]["result"], json!({ "1": "leon", "at": "a1" }));
    assert_eq!(replies[2]["log"], json!(["1 leon"]));
    assert_ne!(replies[3]["hash"], replies[0]["hash"]);
    assert_eq!(replies[4]["hash"], replies[0]["hash"]);
    assert_eq!(replies[5]["ok"], false);
}

#[test]
fn a_save_in_mid_question_goes_on_alike_in_a_new_process() {
    let folder = Folder::with(&[]);
    let start = ["spawn zombie b1", "force blue hit hit", "attack zombie9 handgun x2", "push c1"];
    let rest = ["pass", "attack zombie9 handgun x3"];
    let first = folder.pipe(SOLO, &[&start[..], &["save my game.save"], &rest[..]].concat());
    assert_eq!(first[5]["decision"]["prompt"], "Push Zombie 9 where?");
    let second = folder.pipe("--load 'my game.save'", &[&rest[..], &["undo", "undo", "undo"]].concat());
    assert_eq!(place(&second[0]), place(&first[5]));
    assert_eq!(second[1..3], first[6..]);
    assert_eq!(place(&second[5]), place(&first[3]));
}

#[test]
fn a_damaged_save_is_refused_and_the_game_goes_on() {
    let folder = Folder::with(&[("notes.txt", "buy milk")]);
    folder.pipe(SOLO, &["save good"]);
    let good = folder.read("good");
    folder.write("short", &good[..good.len() / 2]);
    folder.write("edited", good.replace("\"seed\":1", "\"seed\":2"));
    folder.write("newer", good.replace("\"version\":1", "\"version\":99"));
    folder.write("windows", format!("\u{feff}{}", good.replace('\n', "\r\n")));
    let replies =
        folder.pipe("pig/classic", &["load short", "load edited", "load newer", "load notes.txt", "load windows"]);
    for (reply, cause) in replies[1..].iter().zip(["cut short", "edited", "format 99", "not a Rulekeeper save"]) {
        assert!(reply["error"].as_str().unwrap().contains(cause), "{reply}");
        assert_eq!(place(reply), place(&replies[0]));
    }
    assert_eq!(replies[5]["decision"]["who"], "leon");
}

#[test]
fn twenty_processes_give_one_transcript() {
    let walk =
        "lua local t = { zeta = 1, alpha = 2, [leon] = 3, [zombie2] = 4, [7] = 5 } for k in pairs(t) do print(k) end";
    let lines = [walk, "lua tostring({}) .. tostring(print)", "end", "end"];
    let first = pipe(SOLO, &lines);
    assert_eq!(first[1]["log"], json!(["7", "alpha", "zeta", "leon", "zombie2"]));
    assert!((1..20).all(|_| pipe(SOLO, &lines) == first));
}

#[test]
fn input_may_come_from_windows() {
    let plain = run_in(common::root(), "play pig/classic --seed 3 --json", "roll\nstop\nroll\n");
    let windows = run_in(common::root(), "play pig/classic --seed 3 --json", "\u{feff}roll \r\nSTOP\r\nroll");
    assert_eq!(windows.out, plain.out);
    assert!(!plain.out.contains("\"ok\":false"));
}

#[test]
fn an_error_in_typed_lua_is_not_blamed_on_the_rule_that_is_asking() {
    let replies = pipe("re2/1a --seed 1", &["lua current 'atack'"]);
    assert_eq!(replies[0]["decision"]["prompt"], "Start where?");
    assert!(replies[1]["error"].as_str().unwrap().starts_with("`current` takes a declared event"), "{}", replies[1]);
}
