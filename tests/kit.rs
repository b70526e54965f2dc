//! The authoring kit, as an author with only the program would use it.

mod common;

use common::{Folder, run};
use insta::assert_snapshot;
use rayon::prelude::*;
use serde_json::{Value, json};

fn passes(folder: &Folder, args: &str) -> String {
    let output = folder.run(args, "");
    assert_eq!(output.code, 0, "{args}:\n{}{}", output.err, output.out);
    output.out
}

fn digest(folder: &Folder, args: &str) -> Value {
    let report = passes(folder, &format!("sim {args} --games 3 --seed 1 --max-decisions 300 --json"));
    serde_json::from_str::<Value>(&report).unwrap()["digest"].clone()
}

/// The built-in packs that are games, or expansions of one.
fn games() -> Vec<String> {
    let library = rulekeeper::builtin_library().unwrap();
    library.packs().map(|pack| pack.name().to_string()).filter(|name| name != "resident-evil").collect()
}

#[test]
fn a_pack_that_lists_added_names_can_be_exported() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("export ror copy", "").code, 0);
    assert_eq!(folder.run("check copy --games 0", "").code, 0);
}

#[test]
fn the_built_in_packs_and_the_examples_pass_check() {
    let output = run("check --games 1", "");
    assert_eq!(output.code, 0, "{}", output.err);
}

#[test]
fn a_new_pack_works_for_every_game() {
    games().par_iter().for_each(|game| {
        let folder = Folder::with(&[]);
        passes(&folder, &format!("new pack 'My Cards' --for {game}"));
        passes(&folder, "check 'My Cards' --games 1");
        assert!(
            passes(&folder, "test 'My Cards'").ends_with("Every hook of `my-cards` has fired.\n1 passed, 0 failed\n")
        );
    });
}

#[test]
fn a_new_ruleset_is_a_whole_game_that_takes_add_ons() {
    let folder = Folder::with(&[]);
    assert_snapshot!(passes(&folder, "new ruleset crawl"));
    passes(&folder, "check crawl");
    passes(&folder, "test crawl");
    let report: Value =
        serde_json::from_str(&passes(&folder, "sim crawl/cellar --pack crawl --bot greedy --games 20 --seed 1 --json"))
            .unwrap();
    assert!(report["outcomes"]["won"].as_u64() > Some(10));
    passes(&folder, "new pack more --for crawl");
    passes(&folder, "test more --pack crawl");
}

#[test]
fn nothing_is_overwritten() {
    let folder = Folder::with(&[("mine/cards.lua", "-- mine")]);
    for command in ["new pack mine --for re2", "new ruleset mine"] {
        let output = folder.run(command, "");
        assert!(output.code == 1 && output.err.contains("nothing was written"), "{}", output.err);
    }
    assert_eq!(folder.read("mine/cards.lua"), "-- mine");
    assert!(!folder.path().join("mine/pack.toml").exists());
    assert_eq!(folder.run("new pack re2 --for re2", "").code, 2);
}

#[test]
fn a_port_starts_from_the_pack_that_its_siblings_share() {
    let folder = Folder::with(&[]);
    passes(&folder, "new pack veronica --for resident-evil");
    passes(&folder, "check veronica");
    assert!(passes(&folder, "doc evade --for veronica").contains("resident-evil"));
}

#[test]
fn an_export_takes_the_place_of_the_built_in_pack() {
    let folder = Folder::with(&[]);
    passes(&folder, "export pig fork");
    assert_eq!(digest(&folder, "pig/classic --pack fork"), digest(&folder, "pig/classic"));
    folder.write("fork/pig.lua", folder.read("fork/pig.lua").replace("{ 1, 2, 3, 4, 5, 6 }", "{ 6 }"));
    assert_eq!(folder.pipe("pig/classic --pack fork", &["lua faces 'd6'"])[1]["result"], json!([6]));
}

#[test]
fn a_box_changes_nothing_until_it_is_filled_in() {
    for (game, scenario) in [("re2", "re2/campaign"), ("ddd", "ddd/house"), ("ror", "ror/run")] {
        let folder = Folder::with(&[]);
        passes(&folder, &format!("new box mine --for {game}"));
        assert_eq!(digest(&folder, &format!("{scenario} --pack mine")), digest(&folder, scenario), "{game}");
    }
}

#[test]
fn a_replaced_scenario_is_played_alone_in_a_campaign_and_after_a_load() {
    let folder = Folder::with(&[]);
    passes(&folder, "new box mine --for re2");
    let file = "mine/scenarios/re2-1a.toml";
    folder.write(file, folder.read(file).replace("Crash site", "My street"));
    let asked = ["lua a1.tile.name", "save game.save", "reload", "lua a1.tile.name"];
    for game in ["re2/1a --pack mine", "re2/campaign --pack mine", "--load game.save", "mine/re2-1a --pack mine"] {
        let replies = folder.pipe(game, &asked);
        assert_eq!([&replies[1]["result"], &replies[4]["result"]], ["My street"; 2], "{game}");
    }
    assert_eq!(folder.pipe("re2/1a", &asked[..1])[1]["result"], "Crash site");
    assert!(!passes(&folder, "list --pack mine").contains("mine/"));
}

const CASES: &str =
    "scenario pig/classic\n=== a six\nsnapshot\nforce d6 6\nroll\n=== a two\nproves pig.two\nforce d6 2\nroll\n";

#[test]
fn a_transcript_is_kept_compared_and_updated() {
    let folder = Folder::with(&[("pig.test", CASES)]);
    assert!(folder.run("test", "").err.contains("has no snapshot yet"));
    passes(&folder, "test --update");
    assert!(folder.read("pig.snapshots/a-six.txt").contains("Red rolls: 6."));
    passes(&folder, "test");
    folder.write("pig.test", CASES.replace("d6 6", "d6 5"));
    let changed = folder.run("test", "");
    assert_eq!(changed.code, 1);
    assert_snapshot!(changed.err);
}

#[test]
fn cases_are_filtered_by_title_or_by_what_they_prove() {
    let folder = Folder::with(&[("pig.test", CASES)]);
    assert_eq!(passes(&folder, "test --filter 'A TWO'"), "1 passed, 0 failed\n");
    assert_eq!(passes(&folder, "test --filter pig.two"), "1 passed, 0 failed\n");
    assert_eq!(folder.run("test --filter three", "").code, 2);
}

#[test]
fn the_hooks_that_no_case_fires_are_listed() {
    let script =
        "rule 'cheer' {\n after 'roll' { run = function() end },\n after 'action:stop' { run = function() end },\n}";
    let cases = "=== rolling\nscenario pig/classic\nroll";
    let folder = Folder::with(&[
        ("mine/pack.toml", "name = 'mine'\nrequires = ['pig']"),
        ("mine/a.lua", script),
        ("mine/tests/a.test", cases),
    ]);
    assert_eq!(
        passes(&folder, "test mine"),
        "No case fires:\n  mine/cheer/after-action-stop  mine/a.lua:3\n1 passed, 0 failed\n"
    );
}

#[test]
fn doc_tells_what_a_thing_is_and_who_changes_it() {
    let folder = Folder::with(&[]);
    passes(&folder, "new ruleset crawl");
    folder.write("more/pack.toml", "name = 'more'\nrequires = ['crawl']");
    folder.write(
        "more/a.lua",
        "override.treasure 'sword' { name = 'Blunt Sword' }\nextend.kind 'hero' { fields = { luck = 1 } }",
    );
    let names = ["hero", "event damage", "might", "sword", "pile:draw", "strength"];
    assert_snapshot!(names.map(|name| passes(&folder, &format!("doc {name} --pack crawl --pack more"))).join("\n"));
    assert!(folder.run("doc swrod --for crawl", "").err.contains("did you mean `sword`?"));
    assert_eq!(folder.pipe("crawl/cellar --pack crawl", &["doc shield"])[1]["result"][0]["pack"], "crawl");
}

#[test]
fn every_global_has_an_article_and_a_definition_for_editors() {
    let folder = Folder::with(&[]);
    passes(&folder, "export pig fork");
    let (index, definitions) = (passes(&folder, "doc --for pig"), folder.read("fork/.rulekeeper/rulekeeper.lua"));
    let listed = |file: &str, start: &str| {
        let source = std::fs::read_to_string(common::root().join("engine/lua").join(file)).unwrap();
        source.split(start).nth(1).unwrap().split("]]").next().unwrap().to_string()
    };
    let globals = listed("verbs.lua", "FROM_RUST = [[") + &listed("kernel.lua", "FORMS = [[");
    for name in globals.split_whitespace().chain(["roll", "lay_tile", "pick", "list.map"]) {
        assert!(index.split_whitespace().any(|word| word == name), "`doc` lacks {name}");
        assert!(
            [format!("\nfunction {name}("), format!("\n{name} = ")].iter().any(|form| definitions.contains(form)),
            "{name}"
        );
    }
}

#[test]
fn the_files_for_editors_follow_what_a_pack_declares() {
    let folder = Folder::with(&[]);
    passes(&folder, "new pack mine --for re2");
    folder.write("mine/.luarc.json", "{}");
    folder.write(
        "mine/more.lua",
        "event 'howl' { fields = { volume = 1 } }\nextend.kind 'scenario' { fields = { fog = false } }",
    );
    passes(&folder, "types mine");
    assert!(
        folder
            .read("mine/.rulekeeper/rulekeeper.lua")
            .contains("---@class event.howl\n---@field cancelled boolean\n---@field volume integer\n")
    );
    assert_eq!(folder.read("mine/.luarc.json"), "{}");

    let schema: Value = serde_json::from_str(&folder.read("mine/.rulekeeper/scenario.schema.json")).unwrap();
    let is_valid = |text: &str| jsonschema::is_valid(&schema, &toml::from_str::<Value>(text).unwrap());
    let own = folder.read("mine/scenarios/first.toml");
    assert!(is_valid(&own) && is_valid(&own.replace("leave_by", "fog = true\nleave_by")));
    assert!(
        !is_valid(&own.replace("leave_by", "leave-by")) && !is_valid(&own.replace("leave_by", "fog = 1\nleave_by"))
    );
    for file in common::files("scenarios/re2", "toml") {
        assert!(is_valid(&std::fs::read_to_string(common::root().join(&file)).unwrap()), "{}", file.display());
    }
}

#[test]
fn doc_tells_the_fields_that_a_pack_adds_to_anothers_kind() {
    assert!(run("doc --markdown --for resident-evil", "").out.contains("| `kind \"scenario\"` | `leave_by` |"));
    assert!(run("doc priority_items --for re2", "").out.contains("kind scenario"));
}
