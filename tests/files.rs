//! Files and input as people save them give the same game, and those beyond a limit are refused.

mod common;

use common::Folder;
use rayon::prelude::*;

type Mangle = fn(&str) -> Vec<u8>;

const MANGLES: [(&str, Mangle); 7] = [
    ("a byte-order mark", |text| format!("\u{feff}{text}").into()),
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("no last newline", |text| text.trim_end().into()),
    ("trailing spaces", |text| text.replace('\n', "  \t\n").into()),
    ("blank lines", |text| format!("\n\n{}\n\n", text.replace("\n\n", "\n\n \n\n")).into()),
    ("all of these", |text| format!("\u{feff}\r\n{}", text.trim_end().replace('\n', " \r\n")).into()),
    ("UTF-16", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
];

const FILES: [&str; 4] = ["pack.toml", "cards.lua", "scenarios/first.toml", "tests/cards.test"];
const DIR: &str = "Mes cartes é";
const GAME: &str = "mes-cartes-é/first --pack 'Mes cartes é' --party leon --seed 3";
const LINES: [&str; 3] = ["stack tension-deck scent-of-blood", "move b1", "end"];

fn own_pack() -> Folder {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run(&format!("new pack '{DIR}' --for re2"), "").code, 0);
    folder
}

#[test]
fn packs_cases_saves_and_input_give_the_same_game() {
    let plain = own_pack().pipe(GAME, &LINES).remove(3);
    MANGLES.par_iter().for_each(|(title, mangle)| {
        let folder = own_pack();
        folder.pipe(GAME, &[LINES[0], "save \"ma partie é.save\""]);
        for file in FILES.map(|file| format!("{DIR}/{file}")).iter().map(String::as_str).chain(["ma partie é.save"]) {
            folder.write(file, mangle(&folder.read(file)));
        }
        assert_eq!(folder.pipe(GAME, &LINES)[3]["hash"], plain["hash"], "{title}");
        assert_eq!(folder.pipe("--load 'ma partie é.save'", &LINES[1..])[2]["hash"], plain["hash"], "{title}");
        assert_eq!(folder.run(&format!("test '{DIR}'"), "").code, 0, "{title}");

        let piped = folder.run(&format!("play --json {GAME}"), mangle(&(LINES.join("\n\n") + "\n"))).out;
        let expected = if *title == "UTF-16" { "another encoding" } else { plain["hash"].as_str().unwrap() };
        assert!(piped.lines().last().unwrap().contains(expected), "{title}: {piped}");
    });
}

#[test]
fn letter_case_does_not_matter_in_commands_squares_and_ids() {
    let folder = own_pack();
    let lines = [
        "spawn zombie c1 as lurker",
        "give leon shotgun",
        "force blue hit",
        "force off",
        "remove all zombie",
        "los a1 c2",
        "move b1",
        "show handgun",
    ];
    let plain = folder.pipe(GAME, &lines);
    let file = format!("{DIR}/scenarios/first.toml");
    let words = ["a1", "c2|d2", "f1", "knife", "zombie", "all-clear", "deck-a", "re2"];
    let shouted = words.iter().fold(folder.read(&file), |text, word| text.replace(word, &word.to_uppercase()));
    std::fs::remove_file(folder.path().join(&file)).unwrap();
    folder.write(&format!("{DIR}/scenarios/First.TOML"), shouted);
    let upper = lines.map(str::to_uppercase);
    let loud =
        folder.pipe(&GAME.replace("leon", "LEON").replace("first", "FIRST"), &upper.each_ref().map(String::as_str));
    assert!(loud.iter().all(|reply| reply["ok"] == true), "{loud:?}");
    assert_eq!(loud.last().unwrap()["decision"], plain.last().unwrap()["decision"]);
    assert_eq!(loud[0]["hash"], plain[0]["hash"]);
}

fn board(rows: &str) -> String {
    format!("name = 'M'\nruleset = 'blank'\n[board]\nmap = '''\n{rows}'''")
}

#[test]
fn ragged_and_indented_rows_are_the_same_map() {
    let map = |rows: &str| Folder::with(&[("m.toml", &board(rows))]).run("map m.toml", "").out;
    assert!(map("AAA\nA..\nAA.\n").contains('┌'));
    assert_eq!(map("  AAA\n  A\n  AA   \n  "), map("AAA\nA..\nAA.\n"));
}

#[test]
fn what_is_ambiguous_is_named_with_its_line() {
    let cases: [(&str, &[u8], &str); 6] = [
        ("cards.lua", b"-- one\n-- caf\xe9\n", "cards.lua:2: this line is in another encoding"),
        ("cards.lua", b"-\0-\0", "looks like UTF-16"),
        (
            "cards.lua",
            "\n```lua\n".as_bytes(),
            "cards.lua:2: unexpected symbol near '`'; this line is a Markdown fence",
        ),
        ("cards.lua", "local\u{a0}x = 1".as_bytes(), "no-break space"),
        ("pack.toml", "\nname = “mine”".as_bytes(), "curly quotes"),
        ("tests/cards.test", b"=== a\n\nexpect said caf\xe9", "cards.test:3: this line is in another encoding"),
    ];
    for (file, bytes, words) in cases {
        let folder = own_pack();
        folder.write(&format!("{DIR}/{file}"), bytes);
        let output = folder.run(&format!("check '{DIR}' --games 0"), "");
        assert!(output.code == 1 && output.err.contains(words), "{words}: {}", output.err);
    }
    assert!(common::pipe("pig/classic", &["lua say “hello”"])[1]["error"].as_str().unwrap().contains("curly quotes"));
}

#[test]
fn scripts_load_by_sorted_path_whatever_the_order_of_writing() {
    let order = |names: [&str; 3]| {
        let folder = Folder::with(&[("mine/pack.toml", "name = 'mine'\nrequires = ['pig']")]);
        names.iter().for_each(|name| {
            folder.write(&format!("mine/{name}.lua"), format!("player '{}' {{}}", name.replace('/', "-")))
        });
        folder.pipe("pig/classic --pack mine", &["lua definitions 'player'"]).remove(1)["result"].clone()
    };
    assert_eq!(order(["z", "a", "m/b"]), serde_json::json!(["red", "blue", "a", "m-b", "z"]));
    assert_eq!(order(["m/b", "z", "a"]), order(["a", "m/b", "z"]));
}

#[test]
fn what_is_beyond_a_limit_is_refused() {
    let cases = [
        ("big.lua", format!("--{}", "x".repeat(9 << 20)), "over the limit of 8 MB"),
        ("deep.lua", format!("local x = {}{}", "{".repeat(5000), "}".repeat(5000)), "deep.lua"),
        ("scenarios/wide.toml", board(&"A".repeat(257)), "at most 256 squares"),
        ("scenarios/long.toml", board(&"A\n".repeat(257)), "at most 256 squares"),
        ("scenarios/deep.toml", format!("name = {}{}", "[".repeat(5000), "]".repeat(5000)), "deep.toml:1"),
        ("scenarios/dots.toml", format!("{}z = 1", "a.".repeat(5000)), "dots.toml:1"),
    ];
    for (file, text, words) in cases {
        let output = Folder::with(&[("mine/pack.toml", "name = 'mine'"), (&format!("mine/{file}"), &text)])
            .run("check mine", "");
        assert!(output.code == 1 && output.err.contains(words), "{file}: {}", output.err);
    }
    let replies = common::pipe("pig/classic", &[&format!("lua {}", "1 + ".repeat(100_000)), "roll"]);
    assert!(replies[1]["error"].as_str().unwrap().contains("at most 64 KB") && replies[2]["ok"] == true);
}

#[test]
fn a_long_chain_of_operators_is_read_like_any_other_script() {
    let script = format!("local a = 1\nlocal b = a{}", "+a".repeat(100_000));
    let output = Folder::with(&[("mine/pack.toml", "name = 'mine'"), ("mine/long.lua", &script)]).run("check mine", "");
    assert_eq!(output.code, 0, "{}", output.err);
}

#[cfg(unix)]
#[test]
fn pasted_lines_each_run_in_turn() {
    for (start, end) in [("", ""), ("\x1b[200~", "\x1b[201~\r")] {
        let folder = Folder::with(&[]);
        let mut terminal = common::in_terminal(folder.path(), "play pig/classic");
        terminal
            .send(&format!("{start}set red.score 40\rset blue.score 2\rlua 1000 + red.score + blue.score\r{end}"))
            .unwrap();
        terminal.flush().unwrap();
        terminal.exp_string("1042").unwrap();
    }
}
