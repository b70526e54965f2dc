//! The parts of the debugger that need files to change, or more than one process.

mod common;

use common::{Folder, Live};
use serde_json::{Value, json};

const PLAY: &str = "play re2/1a --party leon --seed 1 --pack mine --json";
const CARD: &str = r#"tension "crossroads" {
  colour = "amber",
  run = function(_, who)
    local way = choose(who, "Which way?", { "left", "right" })
    local pace = choose(who, "How fast?", { "slowly", "quickly" })
    emit.damage { target = who, amount = 1 }
    say("{} goes {} {}.", who, way, pace)
  end,
}
"#;

fn pack(script: &str) -> Folder {
    Folder::with(&[("mine/pack.toml", "name = 'mine'\nrequires = ['re2']"), ("mine/card.lua", script)])
}

/// A game at the card's second question, and the last reply.
fn at_second_question(folder: &Folder, args: &str) -> (Live, Value) {
    let mut live = Live::start(folder.path(), args);
    live.reply();
    let reply = ["stack tension-deck crossroads", "end", "left"].map(|line| live.ask(line))[2].clone();
    assert_eq!(reply["decision"]["prompt"], "How fast?");
    (live, reply)
}

#[test]
fn a_reload_keeps_the_question_and_lists_what_changed() {
    let folder = pack(CARD);
    let (mut live, before) = at_second_question(&folder, PLAY);
    assert_eq!(live.ask("reload")["result"], json!([]));
    folder.write("mine/card.lua", format!("\n{}\nitem 'coin' {{}}", CARD.replace("amount = 1", "amount = 3")));
    let reloaded = live.ask("reload");
    assert_eq!(
        reloaded["result"],
        json!(["changed tension \"crossroads\" (mine/card.lua:2)", "added item \"coin\" (mine/card.lua:12)"])
    );
    assert_eq!((&reloaded["hash"], &reloaded["decision"]), (&before["hash"], &before["decision"]));
    live.ask("slowly");
    assert_eq!(live.ask("lua leon.health")["result"], 2);
    live.ask("undo");
    live.ask("quickly");
    assert_eq!(live.ask("lua leon.health")["result"], 2, "undo does not bring the old rules back");
}

#[test]
fn answers_that_no_longer_fit_return_to_the_start_of_the_step() {
    let folder = pack(CARD);
    let (mut live, before) = at_second_question(&folder, PLAY);
    folder.write("mine/card.lua", CARD.replace("\"left\"", "\"up\""));
    let reloaded = live.ask("reload");
    assert_eq!(reloaded["decision"]["prompt"], "Which way?");
    assert!(reloaded["log"].to_string().contains("`left` is no longer on offer"), "{reloaded}");
    folder.write("mine/card.lua", CARD);
    assert_eq!(live.ask("reload")["hash"], before["hash"]);
}

#[test]
fn a_broken_edit_leaves_the_old_rules_running() {
    let folder = pack(CARD);
    let (mut live, before) = at_second_question(&folder, PLAY);
    for broken in [CARD.replace("end,", ""), CARD.replace("local pace", "error 'no' local pace")] {
        folder.write("mine/card.lua", broken);
        let refused = live.ask("reload");
        assert!(refused["error"].as_str().unwrap().starts_with("mine/card.lua:"), "{refused}");
        assert_eq!(refused["hash"], before["hash"]);
    }
    assert!(live.ask("slowly")["log"].to_string().contains("Leon goes left slowly."));
}

#[test]
fn watching_reloads_before_the_next_line() {
    let folder = pack(CARD);
    let (mut live, _) = at_second_question(&folder, &format!("{PLAY} --watch"));
    folder.write("mine/card.lua", "tension {");
    assert!(live.ask("")["reloaded"]["error"].is_string());
    assert_eq!(live.ask("")["reloaded"], Value::Null);
    folder.write("mine/card.lua", CARD.replace("goes", "creeps"));
    let reply = live.ask("slowly");
    assert_eq!(reply["reloaded"]["changes"].as_array().unwrap().len(), 1);
    assert!(reply["log"].to_string().contains("Leon creeps left slowly."));
}

#[test]
fn replay_names_the_first_input_that_differs_and_how() {
    let folder = pack(CARD);
    let (mut live, _) = at_second_question(&folder, PLAY);
    let before = ["slowly", "move b2", "save game"].map(|line| live.ask(line))[2].clone();
    assert_eq!(live.ask("replay")["result"], json!({ "inputs": 5, "differs": null }));
    folder.write("mine/card.lua", CARD.replace("amount = 1", "amount = 2"));
    live.ask("reload");
    let replayed = live.ask("replay");
    let differs = &replayed["result"]["differs"];
    assert_eq!(
        (&differs["input"], &differs["line"], &differs["how"][1]),
        (&json!(4), &json!("slowly"), &json!("leon.health: 4 -> 3"))
    );
    assert_eq!(replayed["hash"], before["hash"]);

    let loaded = folder.pipe("--load game", &["undo", "rewind 3"]);
    assert_eq!(loaded[0]["hash"], before["hash"]);
    assert!(loaded[1]["error"].as_str().unwrap().contains("replay matches only up to input 3"));
    assert_eq!(loaded[2]["decision"]["prompt"], "How fast?");
}

#[test]
fn an_error_shows_the_line_the_callers_and_the_events() {
    let _settings = common::snapshot_settings();
    let script = "local function worse(amount)\n  return amount + {}\nend\nrule 'cruel' {\n  before 'damage' {\n    name = 'Cruel',\n    \
                  run = function(_, e)\n      e.amount = worse(e.amount)\n    end,\n  },\n}";
    let lines = ["spawn zombie a1", "force blue miss miss", "move b1", "disable cruel", "move b1"];
    let replies = pack(script).pipe("re2/1a --party leon --seed 1 --pack mine", &lines);
    insta::assert_snapshot!(replies[3]["error"].as_str().unwrap());
    assert_eq!(replies[3]["hash"], replies[2]["hash"]);
    assert_eq!(replies[5]["ok"], true);
}

#[test]
fn a_stopped_game_can_be_saved_recorded_and_continued() {
    let folder = pack(CARD);
    let (mut live, _) = at_second_question(&folder, PLAY);
    let unstopped = live.ask("slowly");
    let stopped = ["undo", "break damage", "slowly"].map(|line| live.ask(line))[2].clone();
    assert_eq!(
        (&stopped["decision"], &stopped["stopped"]["event"]),
        (&Value::Null, &json!("damage amount=1 target=leon"))
    );
    live.ask("save game");
    assert_eq!(folder.pipe("--load game", &["continue"])[1]["hash"], unstopped["hash"]);

    for line in ["lua e.amount = 2", "step", "lua leon.actions = 1", "continue", "force blue hit", "record bug.test"] {
        assert_eq!(live.ask(line)["ok"], true, "{line}");
    }
    assert_eq!(live.ask("replay")["result"]["differs"], Value::Null);
    insta::assert_snapshot!(folder.read("bug.test"));
    assert_eq!(folder.run("test bug.test", "").out, "1 passed, 0 failed\n");
}

#[test]
fn a_failing_case_opens_at_the_line_that_fails() {
    let cases = "scenario pig/classic\n=== fine\nstop\n=== wrong\nforce d6 4 2\nroll\nexpect red.pot == 5\nroll\n";
    let folder = Folder::with(&[("pig.test", cases)]);
    let replies = folder.pipe("--case pig.test", &["lua red.pot", "why"]);
    assert!(replies[0]["log"].to_string().contains("pig.test:7: this does not hold: red.pot is 4"));
    assert_eq!((&replies[1]["result"], &replies[2]["result"][0]["text"]), (&json!(4), &json!("input 2: roll")));
    assert_eq!(folder.pipe("--case pig.test:6", &["lua red.pot"])[1]["result"], 0);
}

#[test]
fn a_save_is_drawn_as_a_picture_whose_names_stay_text() {
    let folder = pack("extend.character 'leon' { name = '<b>&Leon' }");
    folder.pipe("re2/1a --party leon --seed 1 --pack mine", &["go c3", "save game"]);
    assert_eq!(folder.run("map game --svg map.svg", "").code, 0);
    let picture = folder.read("map.svg");
    assert!(picture.starts_with("<svg ") && picture.contains("&lt;b&gt;&amp;Leon: c3") && !picture.contains("<b>"));
}

#[test]
fn a_part_of_the_board_outlives_its_definition() {
    let scenario = "name = 'Y'\nruleset = 'mine'";
    let rules = "kind 'piece' {} piece 'pawn' {} phase 'game' { actions = true, team = function() return { game } end }
        action 'wait' { run = function() end }";
    let tile = "cell 'well' {} tile 'yard' { rooms = { { is = 'well' } } }";
    let files = [
        ("mine/pack.toml", "name = 'mine'"),
        ("mine/a.lua", rules),
        ("mine/b.lua", tile),
        ("mine/scenarios/y.toml", scenario),
    ];
    let folder = Folder::with(&files);
    folder.pipe(
        "mine/y --pack mine",
        &["lua create('pawn', lay_tile('yard', 1, 1):has 'cell')", "wait", "save game.save"],
    );
    folder.write("mine/b.lua", "");
    let replies = folder.pipe("--load game.save", &["lua pawn1.at", "wait", "save game.save", "load game.save"]);
    assert!(replies[0]["log"].to_string().contains("Dropped the definition `well`"));
    assert_eq!((&replies[1]["result"], &replies[4]["ok"]), (&"a1".into(), &true.into()));
}

#[cfg(unix)]
#[test]
fn the_prompt_reloads_unasked_however_a_file_is_saved() {
    let folder = pack(CARD);
    let rename = |from: &str, to: &str| std::fs::rename(folder.path().join(from), folder.path().join(to)).unwrap();
    let mut terminal = common::in_terminal(folder.path(), "play re2/1a --party leon --seed 1 --pack mine --watch");

    folder.write("mine/card.lua", CARD.replace("crossroads", "written"));
    terminal.exp_string("written").unwrap();
    for id in ["renamed-once", "renamed-twice"] {
        folder.write("mine/.card.tmp", CARD.replace("crossroads", id));
        rename("mine/.card.tmp", "mine/card.lua");
        terminal.exp_string(id).unwrap();
    }
    folder.write("mine/more/cards.lua", CARD.replace("crossroads", "in-a-new-folder"));
    terminal.exp_string("in-a-new-folder").unwrap();
}

#[cfg(unix)]
#[test]
fn the_prompt_watches_the_script_of_a_scenario_that_is_in_no_pack() {
    let scenario = std::fs::read_to_string(common::root().join("scenarios/pig/classic.toml")).unwrap();
    let folder = Folder::with(&[("loose.toml", &scenario)]);
    let mut terminal = common::in_terminal(folder.path(), "play loose.toml --watch");
    folder.write("loose.lua", "die 'coin' { faces = { 1, 2 } }");
    terminal.exp_string("coin").unwrap();
}
