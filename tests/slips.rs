//! A slip of the keyboard, or a pack that has changed, costs no work; and no check passes what is broken.

mod common;

use common::Folder;
use serde_json::{Value, json};

const RULES: &str = "kind 'hero' { unique = true, fields = { charges = 2, stance = { one_of('up', 'down'), default = 'up' }, marks = { 'id:item[]', default = {} } } }
kind 'item' {} hero 'ann' {} item 'bag' {} item 'gem' {}
effect 'glow' { lasts = 'next dusk' }
ruleset 'mini' { seats = 'hero', party = { 'ann' } }
phase 'game' { repeats = true, parts = { 'round' } }
phase 'round' { parts = { 'turn', 'dusk' } }
phase 'turn' { each = party, actions = true }
phase 'dusk' {}
action 'rest' { limit = 'once per round', run = function(who) confirm(who, 'Sure?') end_phase 'turn' end }
";

fn mini(rules: &str) -> Folder {
    Folder::with(&[
        ("mini/pack.toml", "name = 'mini'"),
        ("mini/scenarios/table.toml", "name = 'Table'\nruleset = 'mini'"),
        ("mini/rules.lua", rules),
    ])
}

/// A game that has been saved after some lines, and whose pack has then been edited.
fn changed(lines: &[&str], edits: &[(&str, &str)], renamed: &str) -> Folder {
    let folder = mini(RULES);
    let replies = folder.pipe("mini/table --pack mini --seed 1", &[lines, &["save game.save"]].concat());
    assert!(replies.iter().all(|reply| reply["ok"] == true), "{replies:?}");
    folder.write("mini/rules.lua", edits.iter().fold(RULES.to_string(), |rules, (old, new)| rules.replace(old, new)));
    folder.write("mini/pack.toml", format!("name = 'mini'\n[renamed]\n{renamed}"));
    folder
}

fn told(reply: &Value) -> String {
    reply["log"].to_string()
}

#[test]
fn inputs_that_were_taken_back_can_be_redone_after_any_number_of_sittings() {
    let folder = Folder::with(&[]);
    folder.run("play re2/1a --seed 1", "auto 12\n");
    let end = folder.pipe("--resume", &[]).remove(0);
    folder.run("play --resume", "rewind 3\nquit\n");
    folder.run("play --resume", "undo\nsave back.save\n");
    for way in ["--load back.save", "--resume"] {
        let replies = folder.pipe(way, &["redo", "rewind 12", "why"]);
        assert_eq!((&replies[2]["hash"], &replies[3]["ok"]), (&end["hash"], &json!(true)), "{way}");
    }
    let replies = folder.pipe("--load back.save", &["set leon.health 2", "save on.save", "load on.save", "redo"]);
    assert_eq!(replies[4]["error"], "there is nothing to redo");
}

#[test]
fn no_command_or_flag_writes_over_a_file_of_another_kind() {
    let folder = Folder::with(&[
        ("card.lua", "item 'vest' {}"),
        ("ward.toml", "name = 'Ward'\nruleset = 'pig'"),
        ("cases.test", "=== a case\nscenario pig/classic"),
        ("notes.txt", "Buy milk."),
    ]);
    folder.pipe("re2/1a", &["save night.save", "save night", "save night.svg"]);
    for file in ["card.lua", "ward.toml", "cases.test", "notes.txt", "night.save", "night", "night.svg"] {
        let before = folder.read(file);
        let mut lines = vec![format!("map {file}")];
        lines.extend((!file.starts_with("night")).then(|| format!("save {file}")));
        lines.extend((file != "cases.test").then(|| format!("record {file}")));
        let replies = folder.pipe("re2/1a", &lines.iter().map(String::as_str).collect::<Vec<_>>());
        assert!(replies[1..].iter().all(|reply| reply["ok"] == false), "{file}: {replies:?}");
        for flags in ["map re2/1a --svg", "sim pig/classic --games 1 --csv", "sim pig/classic --games 1 --html"] {
            let output = folder.run(&format!("{flags} {file}"), "");
            assert!(output.code == 1 && output.err.contains("give another name"), "{flags} {file}: {}", output.err);
        }
        folder.run(&format!("play --load night.save --profile {file}"), "move b1\n");
        assert_eq!(folder.read(file), before);
    }
    for _ in 0..2 {
        let replies = folder.pipe("re2/1a", &["save night", "record cases.test", "map own.svg"]);
        assert!(replies.iter().all(|reply| reply["ok"] == true), "{replies:?}");
        assert_eq!(folder.run("sim pig/classic --games 1 --csv rows --html page", "").code, 0);
    }
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_files_permissions_and_follows_its_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("shared/game.save", ""), ("usual", "")]);
    let at = |name: &str| folder.path().join(name);
    let mode = |name: &str| at(name).metadata().unwrap().permissions().mode() & 0o777;
    std::fs::set_permissions(at("shared/game.save"), PermissionsExt::from_mode(0o664)).unwrap();
    symlink("shared/game.save", at("link.save")).unwrap();
    symlink("shared/later.save", at("early.save")).unwrap();
    folder.pipe("pig/classic", &["save link.save", "save early.save", "save new.save"]);
    assert!(at("link.save").is_symlink() && at("early.save").is_symlink());
    assert_eq!(
        [folder.read("shared/game.save"), folder.read("shared/later.save")],
        [0, 1].map(|_| folder.read("new.save"))
    );
    assert_eq!([mode("shared/game.save"), mode("new.save")], [0o664, mode("usual")]);
}

#[cfg(unix)]
#[test]
fn a_completed_name_with_a_space_is_the_files() {
    let folder = Folder::with(&[]);
    folder.pipe("pig/classic", &["set red.score 41", "save friday night.save"]);
    for typed in ["load fri\t", "load friday n\t", "load \"fri\t"] {
        let mut terminal = common::in_terminal(folder.path(), "play pig/classic");
        terminal.send_line(typed).unwrap();
        terminal.exp_string("41/100").unwrap();
    }
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_changes_no_status_and_loses_no_file() {
    let folder = Folder::with(&[
        ("mine/pack.toml", "name = 'mine'\nrequires = ['pig']"),
        ("mine/a.lua", "action 'slip' { run = function(who) who.scroe = 1 end }"),
        ("a.test", "=== fails\nscenario pig/classic\nexpect false"),
        ("lines", "roll\nsave game.save\n"),
    ]);
    let runs = [
        ("check mine", 1),
        ("test a.test --transcripts", 1),
        ("sim pig/classic --pack mine --games 3 --html page.html", 1),
        ("play pig/classic --json", 0),
    ];
    for (args, status) in runs {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let lines = std::fs::File::open(folder.path().join("lines")).unwrap();
        let output = common::program(folder.path(), args).stdin(lines).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{args}");
    }
    assert!(folder.read("page.html").contains("<html") && folder.read("game.save").contains("roll"));
}

#[test]
fn a_field_that_no_longer_fits_is_mended_and_named() {
    let folder = changed(
        &["set ann.charges 1", "set ann.stance down", "set ann.marks { 'bag', 'gem' }"],
        &[("charges = 2", "charges = { 'integer[]', default = { 2 } }"), ("'down'", "'prone'"), ("item 'bag' {}", "")],
        "",
    );
    let replies = folder.pipe("--load game.save", &["lua { ann.charges, ann.stance, ann.marks }"]);
    assert_eq!(replies[1]["result"], json!([[2], "up", ["gem"]]));
    assert!(["ann.charges", "ann.stance", "ann.marks"].iter().all(|field| told(&replies[0]).contains(field)));
}

#[test]
fn what_a_dropped_holder_held_is_kept() {
    let folder = changed(&["give ann bag", "give bag1 gem"], &[("item 'bag' {}", "")], "");
    let replies = folder.pipe("--load game.save", &["lua gem1.at"]);
    assert!(replies[1]["result"] == "ann" && told(&replies[0]).contains("`gem1` was in `bag1`"), "{replies:?}");
}

#[test]
fn an_effect_whose_phase_is_gone_still_ends() {
    let folder = changed(&["lua apply('glow', ann)"], &[("dusk", "night")], "");
    let replies = folder.pipe("--load game.save", &["rest", "yes", "lua ann:has 'glow'"]);
    assert!(replies[3]["result"].is_null() && told(&replies[0]).contains("glow1"), "{replies:?}");
}

#[test]
fn a_game_that_could_not_go_on_is_refused_with_a_cure() {
    for (old, new) in
        [("'round'", "'cycle'"), ("'turn'", "'go'"), ("'ann'", "'anna'"), ("{ 'turn', 'dusk' }", "{ 'dusk' }")]
    {
        let folder = changed(&[], &[(old, new), ("per round", "per game")], "");
        let output = folder.run("play --load game.save", "");
        assert!(output.code == 1 && output.err.contains("[renamed]"), "{old}: {}", output.err);
    }
}

#[test]
fn a_save_follows_declared_renames() {
    let names = [
        ("round", "cycle"),
        ("turn", "go"),
        ("ann", "anna"),
        ("gem", "jewel"),
        ("charges", "uses"),
        ("down", "prone"),
        ("rest", "nap"),
    ];
    let renamed: String = names.iter().map(|(old, new)| format!("{old} = '{new}'\n")).collect();
    let lines = ["give ann gem", "set ann.charges 1", "set ann.stance down", "set ann.marks { 'gem' }", "rest"];
    let folder = changed(&lines, &names, &renamed);
    let replies = folder
        .pipe("--load game.save", &["lua { anna:has 'jewel', anna.uses, anna.stance, anna.marks }", "yes", "nap"]);
    assert_eq!(replies[0]["decision"]["prompt"], "Sure?");
    assert_eq!(replies[1]["result"], json!(["jewel1", 1, "prone", ["jewel"]]));
    assert!(replies[3]["ok"] == true && !told(&replies[0]).contains("Dropped"), "{replies:?}");

    folder.write("mini/pack.toml", "name = 'mini'\n[renamed]\ngem = 'jewle'");
    assert!(folder.run("check mini", "").err.contains("mini/pack.toml:3"));
}

#[test]
fn a_conflict_names_both_packs_in_either_order() {
    let pairs = [
        ("remove.tension 'lurching-gait'", "extend.tension 'lurching-gait' { name = 'Shamble' }"),
        ("remove.tension 'lurching-gait'", "override.tension 'lurching-gait' { colour = 'red' }"),
        ("remove.tension 'lurching-gait'", "tension 'echo' { like = 'lurching-gait' }"),
        ("tension 'twin' { colour = 'red' }", "tension 'twin' { colour = 'red' }"),
        ("remove.hook 'exit/mark-the-exit'", "override.rule 'exit' {}"),
    ];
    for (first, second) in pairs {
        let folder = Folder::with(&[
            ("a/pack.toml", "name = 'trim'\nrequires = ['re2']"),
            ("a/rules.lua", first),
            ("b/pack.toml", "name = 'tweak'\nrequires = ['re2']"),
            ("b/rules.lua", second),
        ]);
        for order in ["--pack a --pack b", "--pack b --pack a"] {
            let output = folder.run(&format!("play re2/1a {order}"), "");
            let told = output.out + &output.err;
            let names = |name: &str, folder: &str| {
                told.contains(&format!("`{name}`")) || told.contains(&format!("{folder}/rules.lua"))
            };
            assert!(names("trim", "a") && names("tweak", "b"), "{first} and {second}, {order}: {told}");
        }
    }
}

#[test]
fn check_reads_all_valid_lua_or_says_that_it_could_not() {
    let forms = [
        "local a = 1;;",
        "; do ; end ;",
        "while true do break; print(1) end",
        "goto on ; ::on:: ;",
        "local a <const>, b = 0x.8p1, 'x\\z\n  y'",
        "local t = { 1; 2; } ; (print)(t)",
        "print(3 // 2 ~ ~1, '\\u{48}', [==[]]]==], 1e+2, .5, 5.)",
    ];
    for form in forms {
        let output = mini(&format!("{RULES}\nreturn function()\n{form}\nreturn no_such_global end"))
            .run("check mini --games 0", "");
        assert!(output.err.contains("no_such_global"), "{form}: {}", output.err);
    }
    let output = mini(&format!("{RULES}{}", "-- padding\n".repeat(30_000))).run("check mini --games 0", "");
    assert!(output.err.contains("could not read this script closely"), "{}", output.err);
}

#[test]
fn check_reports_content_that_can_do_nothing() {
    let reader = "action 'peek' { run = function(who) print(value.charges(who)) end }";
    let mistakes = [
        (
            "value 'charges' {} item 'cell-pack' { modify 'charges' { of = 'holder', add = 1 } }".to_string(),
            "no rule reads",
        ),
        (
            format!("value 'charges' {{}} item 'cell-pack' {{ modify 'charges' {{ of = 'self', add = 1 }} }} {reader}"),
            "has no field",
        ),
        ("extend.kind 'scenario' { after 'roll' { run = print } }".into(), "never in play"),
        ("tile 'maze' { rooms = { {}, {}, {} } }".into(), "one or two `rooms`"),
        ("item 'wand' { after 'roll' { cost = { chrages = 1 }, run = print } }".into(), "did you mean `charges`"),
        (
            "item 'wand' { after 'roll' { priority = 'erly', run = print } } hook_stage 'early' { priority = 1 }"
                .into(),
            "`early`",
        ),
        ("hook_stage 'a' { before = 'b' } hook_stage 'b' { after = 'a' }".into(), "in a circle"),
        ("event 'fall' { fields = { who = 'hero' }, death_of = 'target' }".into(), "`target`"),
    ];
    for (mistake, words) in mistakes {
        let output = mini(&format!("{RULES}{mistake}")).run("check mini --games 0", "");
        assert!(
            output.code == 1 && output.err.contains(words) && output.err.contains("rules.lua:10"),
            "{mistake}: {}",
            output.err
        );
    }
    let sound = format!(
        "{RULES}value 'charges' {{}} item 'cell-pack' {{ modify 'charges' {{ of = 'holder', add = 1 }} }} {reader}"
    );
    assert_eq!(mini(&sound).run("check mini --games 0", "").code, 0);
}

#[test]
fn letter_case_in_the_names_of_files_changes_nothing_or_is_reported() {
    let (toml, script) = (
        "name = 'Ward'\nruleset = 'pig'\ntarget = 9",
        "rule 'stir' { after 'start of turn' { run = function() say 'It stirs.' end } }",
    );
    let folder = Folder::with(&[
        ("mine/pack.toml", "name = 'mine'\nrequires = ['pig']"),
        ("mine/Scenarios/Ward.toml", toml),
        ("mine/Scenarios/ward.LUA", script),
        ("mine/Tests/helper.lua", "error 'this is no script of the pack'"),
        ("Loose.TOML", toml),
        ("loose.lua", script),
    ]);
    assert!(told(&folder.pipe("mine/ward --pack mine", &[])[0]).contains("It stirs."));
    assert!(told(&folder.pipe("Loose.TOML", &[])[0]).contains("It stirs."));
    assert!(!told(&folder.pipe("pig/classic --pack mine", &[])[0]).contains("It stirs."));
    if !folder.path().join("mine/scenarios").exists() {
        folder.write("mine/scenarios/ward.toml", toml);
        assert!(folder.run("check mine", "").err.contains("only in letter case"));
    }
}

#[test]
fn a_card_that_is_drawn_has_come_into_play_wherever_it_goes() {
    let cards = "item 'ambush' { deck = 'deck', copies = 3 } pile 'deck' {} pile 'spent' {}
        override.action 'rest' { run = function(who) find('deck'):draw(find 'spent') find('deck'):draw(who) finish 'won' end }";
    let out = mini(&format!("{RULES}{cards}")).run("sim mini/table --pack mini --games 4 --json", "").out;
    let report: Value = serde_json::from_str(&out).unwrap();
    let ambush = report["usage"].as_array().unwrap().iter().find(|used| used.to_string().contains("ambush")).unwrap();
    assert_eq!(ambush["times"], 8, "{ambush}");
}

#[test]
fn garbage_from_an_earlier_input_is_not_memory() {
    let line = "lua local keep = {} for i = 1, 100 do keep[i] = ('x'):rep(1000):rep(1000) .. i end return #keep";
    assert!(common::pipe("pig/classic", &[line; 3])[1..].iter().all(|reply| reply["result"] == 100));
}

#[test]
fn odd_names_keep_the_map_aligned_and_the_picture_well_formed() {
    let drawn = |name: &str, symbol: &str| {
        let folder = Folder::with(&[
            ("mine/pack.toml", "name = 'mine'\nrequires = ['re2']"),
            ("mine/a.lua", &format!("enemy 'odd' {{ like = 'zombie', name = '{name}', symbol = '{symbol}' }}")),
        ]);
        let replies = folder.pipe("re2/1a --pack mine --seed 1", &["spawn odd c1", "map", "map odd.svg"]);
        let row = replies[2]["result"].as_str().unwrap().lines().nth(2).unwrap().to_string();
        let walls = row.match_indices('│').map(|(at, _)| unicode_width::UnicodeWidthStr::width(&row[..at]));
        (walls.collect::<Vec<_>>(), folder.read("odd.svg"))
    };
    let (usual, _) = drawn("Odd", "o");
    assert_eq!(usual.len(), 6);
    let odd = [
        "\\n",
        "\\t",
        "\\0",
        "\\u{ffff}",
        "\\u{202e}",
        "\\u{e000}",
        "\\u{fdd0}",
        "\\u{301}",
        "屍",
        "🧟",
        "屍屍屍屍",
        "<&",
        "\\xff",
    ];
    for odd in odd {
        let (widths, picture) = drawn(&format!("{odd}Odd{odd}"), odd);
        assert_eq!(widths, usual, "{odd}");
        assert!(
            !picture.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{ffff}') && !picture.contains("<&"),
            "{odd}"
        );
    }
}
