//! The command line, and play as people see it.

mod common;

use common::{Folder, run};
use insta::assert_snapshot;
use serde_json::{Value, json};

const CARD: &str = r#"
tension "falling-glass" {
  name = "Falling Glass",
  colour = "amber",
  run = function(_, character)
    emit.damage { target = character, amount = 1 }
  end,
}
"#;

fn own_pack(script: &str) -> Folder {
    Folder::with(&[("mine/pack.toml", "name = 'mine'\nrequires = ['re2']"), ("mine/cards.lua", script)])
}

#[test]
fn with_no_arguments_it_says_how_to_start() {
    let output = run("", "");
    assert_eq!(output.code, 0);
    assert!(output.out.contains("rulekeeper play re2/1a"));
}

#[test]
fn it_lists_scenarios() {
    let listed: Vec<Value> = serde_json::from_str(&run("list --json", "").out).unwrap();
    assert!(listed.contains(&json!({ "id": "pig/classic", "name": "Pig", "kind": "scenario" })));
    assert_snapshot!(run("list", "").out);
}

#[test]
fn wrong_usage_exits_with_2() {
    let wrong = [
        "re2/1z",
        "re2/1a --party leon,leon",
        "re2/1a --party lean",
        "pig/classic --party red",
        "pig/classic --option x=1",
    ];
    let outputs = wrong.map(|args| run(&format!("play {args}"), ""));
    assert!(outputs.iter().all(|output| output.code == 2 && output.out.is_empty()));
    assert_eq!((run("play", "").code, run("dance", "").code), (2, 2));
    assert_snapshot!(outputs.map(|output| output.err).concat());
}

#[test]
fn a_sitting_at_the_prompt() {
    let _settings = common::snapshot_settings();
    let lines = "go c3\ndoor\nmvoe d3\nmove c4\nlos leon g3\nlua for i = 1, 2 do\n  print(i)\nend\nshow handgun\noptions\nundo\n";
    assert_snapshot!(run("play re2/1a --party leon --seed 1", lines).out);
}

#[test]
fn a_crowded_square_is_drawn_as_far_as_it_fits() {
    let crowd = "spawn zombie a1\nspawn zombie a1\nspawn zombie a1\nspawn item-a a1\nspawn zombie a1\nmap\n";
    let out = run("play re2/1a --party leon --seed 1", crowd).out;
    assert!(out.contains("│Lzzz") && out.contains("│Lzz+") && out.contains("there is no room in a1"), "{out}");
}

#[test]
fn a_card_from_a_folder_comes_up_in_play() {
    // With every door shut and the ambush's zombies cleared away, Leon can wait out the whole deck.
    let turns = ["end", "remove all enemy"].repeat(19);
    let replies = own_pack(CARD).pipe("re2/1a --party leon --seed 1 --pack mine", &turns);
    let drawn = replies.iter().find(|reply| reply["log"].to_string().contains("Falling Glass")).unwrap();
    assert!(drawn["log"].to_string().contains("Leon takes 1 damage"), "{drawn}");
}

#[test]
fn a_pack_saved_on_windows_is_the_same_pack() {
    let folder = own_pack(CARD);
    let saved = folder.pipe("re2/1a --seed 1 --pack mine", &["save game"]);
    folder.write("mine/cards.lua", format!("\u{feff}{}", CARD.replace('\n', "\r\n")));
    let utf16 = "\u{feff}name = 'mine'\r\nrequires = ['re2']".encode_utf16().flat_map(u16::to_le_bytes);
    folder.write("mine/pack.toml", utf16.collect::<Vec<u8>>());
    let loaded = folder.pipe("--load game", &[]);
    assert_eq!((&loaded[0]["hash"], &loaded[0]["log"]), (&saved[1]["hash"], &json!([])));
}

#[test]
fn a_save_finds_a_moved_pack_and_says_what_is_gone() {
    let folder = own_pack(CARD);
    folder.pipe("re2/1a --seed 1 --pack mine", &["save game"]);
    std::fs::rename(folder.path().join("mine"), folder.path().join("moved")).unwrap();
    let lost = folder.run("play --load game", "");
    assert!(lost.code == 1 && lost.err.contains("needs the pack `mine`"), "{}", lost.err);
    folder.write("moved/cards.lua", "");
    let notices = [
        "The pack `mine` has changed since this game was saved.",
        "Dropped the definition `falling-glass`, which the rules no longer have.",
    ];
    assert_eq!(folder.pipe("--load game --pack moved", &[])[0]["log"], json!(notices));
}

#[test]
fn faulty_scripts_are_reported_with_file_and_line() {
    let _settings = common::snapshot_settings();
    let scripts = [
        "tension 'x' {\n  colour = 'amber'\n  name = 'X',\n}",
        "tension 'x' { colour = “amber” }",
        "tensoin 'x' { colour = 'amber' }",
        "tension 'x' {\n  colour = 'ambre',\n  nmae = 'X',\n}",
        "tension 'x' { name = 'X' }",
        "enemy 'zombie' {}",
        "extend.enemy 'zombei' { threat = 2 }",
        "rule 'x' {\n  after 'damgae' { run = print },\n}",
        "rule 'x' {\n  after 'damage' { taget = 'enemy', run = print },\n}",
        "after 'damage' { run = print }",
        "count = 0",
        "local file = io.open('x')",
        "require '../secrets'",
        "say 'hello' roll 'blue'",
        "while true do end",
    ];
    let mut report = String::new();
    for script in scripts {
        let output = own_pack(script).run("play re2/1a --pack mine", "");
        assert_eq!(output.code, 1, "{script}");
        report += &output.err;
    }
    assert_snapshot!(report);
}

#[test]
fn faulty_scenarios_are_reported_with_file_and_line() {
    let board = "name = 'x'\nruleset = 'blank'\n[board]\nmap = '''\nAB\nAB\n'''\n";
    let files = [
        "name = 'x'\nrulset = 'blank'".to_string(),
        "name = 'x'\nruleset = 'blnak'".into(),
        "name = 'x'\nruleset = 'blank'\ncolour = 3".into(),
        "name = “x”".into(),
        board.replace("AB\n'''", "A\tB\n'''"),
        format!("{board}doors = [{{ between = 'a1|b2' }}]"),
        format!("{board}walls = ['a1|a9']"),
        format!("{board}doors = [{{ between = 'a1|b1', opne = true }}]"),
        format!("{board}[pieces]\nghost = ['a1']"),
    ];
    let mut report = String::new();
    for file in files {
        let output = Folder::with(&[("map.toml", &file)]).run("play map.toml", "");
        assert_eq!(output.code, 1, "{file}");
        report += &output.err;
    }
    assert_snapshot!(report);
}

#[test]
fn a_case_fails_on_a_false_expect_a_refusal_or_an_unused_roll() {
    let cases = "scenario pig/classic\n=== false\nforce d6 4\nroll\nexpect red.pot == 5\n=== refused\nrol\n\
                 === unused\nforce d6 4\nexpect true\n=== fine\nexpect options roll, stop\n";
    let output = Folder::with(&[("pig.test", cases)]).run("test", "");
    assert_eq!((output.code, output.out.as_str()), (1, "1 passed, 3 failed\n"));
    assert_snapshot!(output.err);
}

#[test]
fn a_packs_control_characters_do_not_reach_the_terminal() {
    let out = own_pack("extend.character 'leon' { name = 'Le\\27[2Jon' }").run("play re2/1a --pack mine", "").out;
    assert!(out.contains("[2Jon") && !out.contains('\x1b'));
}

#[test]
fn a_board_of_areas_as_a_picture() {
    let folder = Folder::with(&[]);
    for name in ["fields", "hexes"] {
        let scenario = common::root().join(format!("tests/boards/scenarios/{name}.toml"));
        assert_eq!(folder.run(&format!("map '{}' --svg map.svg", scenario.display()), "").code, 0);
        assert_snapshot!(format!("{name}_svg"), folder.read("map.svg"));
    }
}

#[test]
fn a_profile_carries_kept_options_to_the_next_game_and_only_grows() {
    let folder = Folder::with(&[("me.toml", "# Mine\n[other]\nscore = 3\n")]);
    let pack = format!("--pack '{}'", common::root().join("tests/boards").display());
    let game = format!("boards/empty {pack} --profile me.toml");
    folder.pipe(&game, &["save old.save", "lua game.badges, game.best = { 'gold' }, 7", "undo"]);
    assert_eq!(
        folder.pipe(&game, &["lua { game.badges, game.best }", "save new.save"])[1]["result"],
        json!([["gold"], 7])
    );

    folder.pipe("--load old.save --profile me.toml", &["lua game.badges, game.best = { 'tin' }, 2"]);
    assert_eq!(
        folder.read("me.toml"),
        "# Mine\n[other]\nscore = 3\n\n[boards]\nbadges = [\"gold\", \"tin\"]\nbest = 7\n"
    );

    folder.write("me.toml", "[boards]\nbset = 1\n");
    assert_eq!(folder.pipe("--load new.save", &["lua game.badges"])[1]["result"], json!(["gold"]));
    let refused = folder.run(&format!("play {game}"), "");
    assert!(
        refused.code == 1 && refused.err.contains("me.toml:2") && refused.err.contains("`best`"),
        "{}",
        refused.err
    );
}

#[cfg(unix)]
#[test]
fn bash_completes_subcommands_and_flags() {
    let script = run("completions bash", "").out;
    let complete = |words: &str| {
        let ask = format!(
            "COMP_WORDS=({words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _rulekeeper rulekeeper ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}; echo ${{COMPREPLY[@]}}"
        );
        let output = std::process::Command::new("bash").args(["-c", &format!("{script}\n{ask}")]).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    assert_eq!([complete("rulekeeper pl"), complete("rulekeeper sim --ga")], ["play\n", "--games\n"]);
}

#[test]
fn a_pack_for_a_later_script_interface_is_refused() {
    let check = |version: &str| {
        let manifest = format!("name = 'mine'\nrequires = ['pig']\ninterface = {version}");
        Folder::with(&[("mine/pack.toml", &manifest)]).run("check mine --games 0", "")
    };
    assert_eq!(["1", "2", "3", "'one'"].map(|version| check(version).code), [0, 0, 1, 1]);
    assert!(check("3").err.contains("mine/pack.toml:3: this pack needs version 3 of the script interface"));
}

#[test]
fn the_legend_lists_a_link_between_squares() {
    let board = "name = 'Apart'\nruleset = 'blank'\n[board]\nmap = 'AA.BB'\nlinks = ['b1|d1']";
    assert!(Folder::with(&[("apart.toml", board)]).run("map apart.toml", "").out.contains("Ways: b1|d1"));
}

#[test]
fn colour_comes_only_from_the_program() {
    let folder = Folder::with(&[]);
    let mut command = common::program(folder.path(), "play pig/classic --seed 1");
    folder.write("lines", r#"lua print(string.char(27) .. "[2Jwiped")"#);
    command.stdin(std::fs::File::open(folder.path().join("lines")).unwrap());
    let out = command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap().stdout;
    let out = String::from_utf8(out).unwrap();
    assert!(out.contains("\x1b[1m"), "{out}");
    assert!(out.contains("\u{fffd}[2Jwiped"), "{out}");
}

#[cfg(unix)]
#[test]
fn saves_are_kept_under_the_home_folder_unless_xdg_names_another() {
    let folder = Folder::with(&[("lines", "roll")]);
    let mut command = common::program(folder.path(), "play pig/classic --seed 1");
    command.stdin(std::fs::File::open(folder.path().join("lines")).unwrap());
    assert!(command.env("XDG_STATE_HOME", "").env("HOME", folder.path()).output().unwrap().status.success());
    assert_eq!(folder.path().join(".local/state/rulekeeper/saves").read_dir().unwrap().count(), 1);
}
