//! No script gets out or runs away. `bench/limits` measures how soon each is stopped.

mod common;

use common::Folder;
use rayon::prelude::*;

fn pack_with(script: &str) -> Folder {
    let own = |file: &str| std::fs::read_to_string(common::root().join("tests/runaways").join(file)).unwrap();
    let folder = Folder::with(&[("mine/attack.lua", script)]);
    ["pack.toml", "rules.lua", "scenarios/table.toml"]
        .iter()
        .for_each(|file| folder.write(&format!("mine/{file}"), own(file)));
    folder
}

fn runaways() -> Vec<(String, String)> {
    let list = std::fs::read_to_string(common::root().join("tests/runaways/list.txt")).unwrap();
    let lines = list.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(": "));
    lines.map(|(title, code)| (title.into(), code.into())).collect()
}

fn assert_stopped(title: &str, message: &str) {
    let is_limit = ["budget", "at most", "over", "deep", "cycle", "stuck", "too many", "too large", "itself"];
    assert!(message.contains("mine/") && is_limit.iter().any(|words| message.contains(words)), "{title}: {message}");
}

#[test]
fn at_load() {
    runaways().par_iter().filter(|(_, code)| !code.starts_with("game")).for_each(|(title, code)| {
        let output = pack_with(code).run("play runaways/table --pack mine", "");
        assert_eq!(output.code, 1, "{title}");
        assert_stopped(title, &output.err);
    });
}

#[test]
fn in_play_where_the_game_goes_on_as_it_was() {
    runaways().par_iter().filter(|(_, code)| !code.contains("piece(")).for_each(|(title, code)| {
        let folder = pack_with(&format!(
            "action 'attack' {{ run = function() {code} end }}\naction 'wait' {{ run = function() end }}"
        ));
        let replies = folder.pipe("runaways/table --pack mine", &["attack", "wait"]);
        assert_stopped(title, replies[1]["error"].as_str().unwrap_or("it was not stopped"));
        assert_eq!(
            (&replies[1]["hash"], &replies[2]["ok"]),
            (&replies[0]["hash"], &true.into()),
            "{title}: {}",
            replies[2]
        );
    });
}

#[test]
fn in_a_simulation() {
    let loops = ["an endless loop", "an endless goto", "endless tail calls", "calls that branch"];
    let chosen: Vec<_> = runaways().into_iter().filter(|(title, _)| loops.contains(&title.as_str())).collect();
    assert_eq!(chosen.len(), loops.len());
    chosen.par_iter().for_each(|(title, code)| {
        for script in ["run = function() CODE end", "when = function() CODE end, run = function() end"] {
            let folder = pack_with(&format!("action 'attack' {{ {} }}", script.replace("CODE", code)));
            let output = folder.run("sim runaways/table --pack mine --games 1", "");
            assert_eq!(output.code, 1, "{title}");
            assert_stopped(title, &(output.out + &output.err));
        }
    });
}

#[test]
fn what_grows_from_one_decision_to_the_next_is_limited_too() {
    let folder = pack_with(
        "action 'hoard' { run = function() for _ = 1, 44 do create('thing').note = ('x'):rep(190000) end end }",
    );
    let replies = folder.pipe("runaways/table --pack mine", &["hoard"; 5]);
    assert!(replies[4]["ok"] == true && replies[5]["error"].as_str().unwrap().contains("at most 32 MB"));
}

#[test]
fn require_stays_inside_the_packs() {
    for name in ["../secret", "/secret", "..secret", "mine/../secret", "tests/secret", ".hidden/secret"] {
        let folder = pack_with(&format!("require {name:?}"));
        for file in ["secret.lua", "mine/tests/secret.lua", "mine/.hidden/secret.lua"] {
            folder.write(file, "error 'it was run'");
        }
        let output = folder.run("check mine", "");
        assert!(
            output.err.contains("there is no file") && !output.err.contains("it was run"),
            "{name}: {}",
            output.err
        );
    }
}

#[test]
fn bytecode_is_not_run() {
    let output = pack_with("\u{1b}LuaT").run("check mine", "");
    assert!(output.code == 1 && output.err.contains("mine/attack.lua"), "{}", output.err);
}

#[cfg(unix)]
#[test]
fn a_link_out_of_a_pack_is_not_followed() {
    let folder = pack_with("action 'wait' { run = function() end }");
    folder.write("outside/secret.lua", "top secret");
    std::os::unix::fs::symlink(folder.path().join("outside"), folder.path().join("mine/folder")).unwrap();
    assert_eq!(folder.run("check mine --games 0", "").code, 0);
    std::os::unix::fs::symlink(folder.path().join("outside/secret.lua"), folder.path().join("mine/link.lua")).unwrap();
    let output = folder.run("check mine", "");
    assert!(output.err.contains("leads out of the pack") && !output.err.contains("top secret"), "{}", output.err);
}

#[test]
fn a_packs_cases_reach_no_file_outside_it() {
    let folder = pack_with("action 'wait' { run = function() end }");
    folder.write("secret.toml", "top secret");
    folder.write("precious.svg", "precious");
    let lines = ["save ../precious.svg", "record ../precious.svg", "map ../precious.svg", "load ../secret.toml"];
    let refused: String =
        lines.iter().map(|line| format!("expect refused {line} because temporary folder\n")).collect();
    folder.write(
        "mine/tests/a.test",
        format!("=== files\nscenario runaways/table\n{refused}save precious.svg\nload precious.svg"),
    );
    let output = folder.run("test mine", "");
    assert_eq!(output.code, 0, "{}", output.err);
    assert_eq!(folder.read("precious.svg"), "precious");

    folder.write("mine/tests/a.test", "=== outside\nscenario ../../secret.toml");
    let output = folder.run("test mine", "");
    assert!(output.err.contains("outside this pack") && !output.err.contains("top secret"), "{}", output.err);
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_running_rule_and_returns_to_the_prompt() {
    let folder = pack_with("action 'ponder' { run = function() for _ = 1, 5000000 do end end }");
    let mut terminal = common::in_terminal(folder.path(), "play runaways/table --pack mine");
    terminal.send_line("auto").unwrap();
    // A Ctrl-C that comes before the line has been read only clears the line.
    std::thread::sleep(std::time::Duration::from_secs(2));
    terminal.send_control('c').unwrap();
    terminal.exp_string("interrupted").unwrap();
    terminal.send_line("lua 6000 * 7").unwrap();
    terminal.exp_string("42000").unwrap();
}
