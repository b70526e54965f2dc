//! A pack goes on working when it already uses a name that a later version of the script interface adds.

mod common;

use std::collections::BTreeSet;

use common::Folder;
use serde_json::json;

/// An add-on to Pig for version 1, or for the version that a line names.
fn add_on(interface: &str, script: &str) -> Folder {
    Folder::with(&[("old/pack.toml", &format!("name = 'old'\nrequires = ['pig']\n{interface}")), ("old/a.lua", script)])
}

/// Checks a pack, which must pass, and returns what was printed.
fn checked(folder: &Folder, args: &str) -> String {
    let output = folder.run(&format!("check {args}"), "");
    assert_eq!(output.code, 0, "{}", output.err);
    output.out + &output.err
}

#[test]
fn an_action_keeps_the_word_of_a_new_command() {
    let script = "action 'view' { run = function(who) who.score = 50 end }";
    let folder = add_on("", script);
    let replies = folder.pipe("pig/classic --pack old", &["/view", "view", "lua red.score"]);
    assert!(replies[1]["result"]["board"].is_object() && replies[1]["hash"] == replies[0]["hash"]);
    assert_eq!(replies[3]["result"], 50);
    assert!(checked(&folder, "old").contains("old/a.lua:1"));

    let refused = add_on("interface = 2", script).run("check old", "");
    assert!(refused.code == 1 && refused.err.contains("command"), "{}", refused.err);
}

#[test]
fn a_field_keeps_its_type_beside_the_kernels_new_one() {
    let folder = add_on("", "extend.kind 'entity' { fields = { icon = 3 } }\nkind 'gem' {} gem 'ruby' { icon = 4 }");
    let lines = ["give red ruby", "lua { ruby1.icon, red.icon }", "set red.icon 5", "lua red.icon = 'star'", "view"];
    let replies = folder.pipe("pig/classic --pack old", &lines);
    assert_eq!(replies[2]["result"], json!([4, 3]));
    assert_eq!([&replies[3]["ok"], &replies[4]["ok"], &replies[5]["ok"]], [true, false, true]);
    let note = checked(&folder, "old");
    assert!(note.contains("old/a.lua:1") && note.contains("icon_v2"), "{note}");
}

#[test]
fn a_kind_keeps_the_name_of_a_new_global() {
    let folder = add_on("", "panel 'oak' { width = 2 }\nkind 'panel' { fields = { width = 1 } }");
    folder.write("new/pack.toml", "name = 'new'\ninterface = 2\nrequires = ['pig']");
    folder.write("new/a.lua", "panel 'note' { rows = function() return { 'Hello' } end }");
    let replies =
        folder.pipe("pig/classic --pack old --pack new", &["give red oak", "lua all('panel')[1].width", "view"]);
    assert_eq!(replies[2]["result"], 2);
    assert_eq!(replies[3]["result"]["panels"][1]["rows"][0][0]["text"], "Hello");
    assert!(checked(&folder, "old").contains("panel_v2"));
}

#[test]
fn a_card_keeps_the_id_of_one_that_its_game_has_gained() {
    let game = "kind 'card' { fields = { worth = 0 } }
        card 'no-escape' { worth = 1 }
        action 'deal' { run = function(who) who.score = create('no-escape', who).worth end }";
    let folder = Folder::with(&[
        ("game/pack.toml", "name = 'game'\ninterface = 2\nrequires = ['pig']\n[added]\n2 = ['no-escape']"),
        ("game/a.lua", game),
        ("old/pack.toml", "name = 'old'\nrequires = ['game']"),
        (
            "old/a.lua",
            "card 'no-escape' { worth = 9 }
             action 'flee' { run = function(who) who.score = create('no-escape', who).worth end }",
        ),
    ]);
    let replies =
        folder.pipe("pig/classic --pack game --pack old", &["deal", "lua red.score", "flee", "lua red.score"]);
    assert_eq!([&replies[2]["result"], &replies[4]["result"]], [1, 9]);
    assert!(checked(&folder, "old --pack game").contains("no-escape-v2"));

    folder.write("old/pack.toml", "name = 'old'\ninterface = 2\nrequires = ['game']");
    assert_eq!(folder.run("check old --pack game", "").code, 1);
}

/// What a page of the reference names: each heading, and in each row of a table, the code in the cells that name things.
/// The fields of what is not among `released` are left out, since they are new with it.
fn names_in(page: &str, released: &BTreeSet<String>) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let (mut columns, mut section): (Vec<bool>, &str) = (Vec::new(), "");
    let mut is_new = false;
    for line in page.lines().take_while(|line| *line != "## Changes to other packs") {
        let cells: Vec<&str> = line.split(" | ").map(|cell| cell.trim_matches(['|', ' '])).collect();
        section = line.strip_prefix("## ").unwrap_or(section);
        if line.starts_with('#') {
            is_new = line.strip_prefix("### ").is_some_and(|heading| !released.contains(heading));
        }
        match line.strip_prefix("### ") {
            Some(heading) => drop(names.insert(heading.to_string())),
            // The keys of a declaration are no names.
            None if !line.starts_with("| ") || section == "Declarations" || is_new => columns.clear(),
            None if columns.is_empty() => columns = cells.iter().map(|cell| ["Name", "Id"].contains(cell)).collect(),
            None => {
                // What a module exports cannot clash.
                let named =
                    cells.iter().zip(&columns).filter(|(cell, is_name)| **is_name && !cell.contains("require("));
                let code = named.filter_map(|(cell, _)| cell.strip_prefix('`')?.split(['`', '(']).next());
                names.extend(code.filter_map(|name| name.rsplit([':', '.']).next()).map(str::to_string));
            }
        }
    }
    names
}

/// `release-1-names.toml` is `names_in` of each page of release 1. Never make it again.
#[test]
fn every_name_that_release_1_lacked_is_listed_as_added() {
    let read = |path: &str| std::fs::read_to_string(common::root().join(path)).unwrap();
    let released: toml::Table = read("tests/release-1-names.toml").parse().unwrap();
    for (pack, old) in &released {
        let old: BTreeSet<String> = old.as_str().unwrap().split_whitespace().map(Into::into).collect();
        let now = names_in(&read(&format!("docs/reference/{pack}.md")), &old);
        assert_eq!(old.difference(&now).collect::<Vec<_>>(), [""; 0], "{pack} has lost names");
        let manifest =
            if pack == "kernel" { "engine/lua/interface.toml".into() } else { format!("scripts/{pack}/pack.toml") };
        let manifest: toml::Table = read(&manifest).parse().unwrap();
        let lists = manifest.get("added").into_iter().filter_map(|added| added.as_table());
        let listed = lists.filter_map(|lists| lists.get("2")).flat_map(|names| names.as_array().unwrap());
        let listed: BTreeSet<String> = listed.map(|name| name.as_str().unwrap().into()).collect();
        assert_eq!(listed, &now - &old, "{pack}");
    }
}
