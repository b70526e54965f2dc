//! Playing with real components: printed cards and set-up sheets, and refereeing.

mod common;

use common::{Folder, pipe, run};
use insta::assert_snapshot;
use rayon::prelude::*;
use serde_json::json;

fn printed(folder: &Folder, subject: &str) -> String {
    let output = folder.run(&format!("print {subject} --html page.html"), "");
    assert_eq!(output.code, 0, "{subject}: {}", output.err);
    folder.read("page.html")
}

fn with_cards(cards: &str) -> Folder {
    Folder::with(&[("own/pack.toml", "name = 'own'\ninterface = 2\nrequires = ['re2']"), ("own/cards.lua", cards)])
}

#[test]
fn cards_are_printed_in_their_numbers_and_each_kind_starts_a_sheet() {
    let folder = with_cards(
        r#"tension "dread" { name = "Dread", colour = "amber", text = "Be afraid.", copies = 10 }
        tension "spare" { name = "Spare", colour = "red", text = "Not in the box.", copies = 0 }
        tension "listed" { name = "Listed", colour = "red", text = "In a scenario.", copies = 0 }
        scenario_item "crest" { name = "Crest" }
        token "pebble" { name = "Pebble", symbol = "o" }
        extend.weapon "handgun" { max_ammo = 9 }"#,
    );
    let scenario =
        "name = 'One'\nruleset = 're2'\nstart = ['a1']\n[board]\nmap = 'A'\n[piles]\ntension-deck = { listed = 3 }";
    folder.write("own/scenarios/one.toml", scenario);
    let page = printed(&folder, "own");
    let copies = ["Dread", "Spare", "Listed", "Crest", "Pebble", "Handgun", "Knife"]
        .map(|name| page.matches(&format!("<h2>{name}<")).count());
    assert_eq!(copies, [10, 0, 3, 1, 0, 1, 0]);
    assert_eq!(page.matches("class=\"sheet\"").count(), 4);
    assert_eq!(page.matches("class=\"cut-marks\"").count(), 4);
}

#[test]
fn a_packs_words_stay_text() {
    let folder = with_cards(
        r#"scenario_item "crest" { name = "<script>a</script>", text = "</p><img src=x>", icon = "\"><b>" }"#,
    );
    let scenario = "name = '<b>One'\ntext = '<i>'\nruleset = 're2'\nstart = ['a1']\n[board]\nmap = 'A'\n\
        [tiles]\nA = { name = '<u>' }\n[piles]\ndeck-b = { crest = 1 }";
    folder.write("own/scenarios/one.toml", scenario);
    for page in [printed(&folder, "own"), printed(&folder, "own/scenarios/one.toml")] {
        assert!(page.contains("&lt;script&gt;"));
        assert!(["<script", "<img", "<b>", "<i>", "<u>"].iter().all(|tag| !page.contains(tag)), "{page}");
    }
}

#[test]
fn a_set_up_sheet_has_all_that_it_takes_to_lay_a_scenario_out() {
    let folder = Folder::with(&[]);
    let page = printed(&folder, common::root().join("tests/re2/maps/briefs.toml").to_str().unwrap());
    let (map, lists) = page.split_once("</figure>").unwrap();
    // Safe, yellow and amber tiles, by the squares that each has.
    assert_eq!(
        ["#d3ebd0", "#fff3a3", "#ffcf8f"].map(|fill| map.matches(&format!("fill=\"{fill}\"")).count()),
        [8, 6, 4]
    );
    let words = lists.replace("</tr>", "\n").replace("</th>", ": ").replace("</h2>", "\n");
    let words: String = words.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text)).collect();
    assert_snapshot!(words.trim());
}

#[test]
fn every_built_in_game_and_scenario_can_be_printed() {
    let library = rulekeeper::builtin_library().unwrap();
    let firsts = library.packs().filter_map(|pack| pack.scenarios().iter().find(|own| !own.is_campaign().unwrap()));
    let mut subjects: Vec<&str> = firsts.map(|scenario| scenario.id()).collect();
    subjects.extend(["re1", "re2", "re3", "ddd", "ddd-radiation", "ror", "re2/campaign"]);
    subjects.par_iter().for_each(|subject| assert!(printed(&Folder::with(&[]), subject).ends_with("</html>\n")));
}

#[test]
fn printing_spoils_no_other_file() {
    let folder = with_cards("scenario_item 'crest' {}");
    let output = folder.run("print own --html own/cards.lua", "");
    assert!(output.code == 1 && output.err.contains("holds a script"), "{}", output.err);
    assert_eq!(folder.run("print blank --html page.html", "").code, 2);
}

const REFEREED: &str = "re2/1a --party leon --seed 1 --dice manual";

#[test]
fn a_whole_roll_is_one_input() {
    let roll = "lua game.scenario.text = text('{}', roll({ 'blue', 'blue', 'encounter' }, leon, 'luck'))";
    let lines = [
        roll,
        "hit str",
        "hit hit hit",
        "Hit str 4",
        "lua game.scenario.text",
        "undo",
        "rolled hit",
        "strong, 4",
        "lua game.scenario.text",
    ];
    let replies = pipe(REFEREED, &lines);
    assert_eq!(replies[1]["decision"]["prompt"], "Leon rolls 2 blue dice and an encounter die for luck");
    assert_eq!(
        replies[1]["decision"]["dice"][2],
        json!({ "id": "encounter", "faces": ["symbol", "2", "3", "4", "5", "6"] })
    );
    assert_eq!(replies[2]["error"], "that is 2 faces, for 3 dice: blue, blue, encounter");
    assert!(replies[3]["error"].as_str().unwrap().starts_with("`hit` is no face of the encounter die"));
    assert_eq!(replies[5]["result"], "hit, strong, 4");
    assert_eq!(replies[6]["hash"], replies[1]["hash"]);
    assert_eq!(replies[7]["decision"]["prompt"], "Leon rolls a blue die and an encounter die for luck");
    assert_eq!(replies[9]["result"], "hit, strong, 4");
}

#[test]
fn a_whole_roll_outlasts_a_save_and_passes_over_forced_dice() {
    let folder = Folder::with(&[]);
    let roll = "lua game.scenario.text = text('{} {}', roll { 'blue', 'encounter', 'blue' }, roll 'blue')";
    let before = folder.pipe(REFEREED, &["force encounter 6", roll, "top hit", "save kept.save"]);
    let after = folder.pipe("--load kept.save", &["undo", "redo", "rolled low", "lua game.scenario.text"]);
    assert_eq!((&after[1]["hash"], &after[2]["hash"]), (&before[2]["hash"], &before[3]["hash"]));
    assert_eq!(after[4]["result"], "top, 6, hit low");
}

#[test]
fn the_referee_says_how_to_set_the_table_and_then_what_to_move() {
    let lines = "go c3\ndoor\nattack zombie4 handgun x3\nstrong strong hit\ndrew all-clear\nundo\nundo\n";
    let shown = run(&format!("play {REFEREED} --no-autosave"), lines).out;
    assert_eq!(shown.matches("[A]").count(), 1, "the map is drawn once");
    assert_snapshot!(shown[shown.find("Set the table:").unwrap()..]);
}
