//! What `check` says of the mistakes that authors make. Each message must name the place and the cure.

mod common;

use common::Folder;
use rayon::prelude::*;

const MANIFEST: &str = "name = \"mine\"\nrequires = [\"re2\"]\n";

const SCENARIO: &str = r#"name = "Test"
ruleset = "re2"
start = ["a1"]
leave_by = "B"

[board]
map = """
AABB
AABB
"""
doors = ["b1|c1"]

[tiles]
B = { name = "Exit" }

[pieces]
zombie = ["d2"]

[piles]
deck-a = { green-herb = 1 }
tension-deck = { all-clear = 9 }
"#;

/// A title, and the lines inside a tension card.
const IN_A_CARD: &[(&str, &str)] = &[
    ("a missing comma", "text = 'Boo'\n  supply = 2,"),
    ("a missing end", "run = function(self, who)\n    who.health = 1"),
    ("curly quotes", "text = “Boo”,"),
    ("!= for ~=", "can = function(self, who) return who.health != 1 end,"),
    ("a mistyped field", "suply = 2,"),
    ("a number in quotes", "supply = '2',"),
    ("a word that is not on the list", "ink = 'gren',"),
    ("a duration in other words", "lasts = 'until next turn',"),
    ("a duration of no phase", "lasts = 'next trun',"),
    ("a deck that does not exist", "deck = 'tension',"),
    ("a hook on a mistyped event", "after 'damge' { run = function() end },"),
    ("a hook with nothing to run", "after 'damage' { target = 'holder' },"),
    ("a matcher on a field that the event lacks", "after 'damage' { who = 'holder', run = function() end },"),
    ("a matcher of an unknown sort", "after 'damage' { target = 'zombi', run = function() end },"),
    ("a modifier of a mistyped value", "modify 'movment' { add = 1 },"),
    ("a modifier that does nothing", "modify 'movement' { of = 'enemy' },"),
    ("a limit in other words", "after 'damage' { limit = 'once a turn', run = function() end },"),
    ("two hooks with one key", "after 'damage' { run = say },\n  after 'damage' { run = say },"),
    ("an unknown global in a function", "run = function(self, who) sya('Boo') end,"),
    ("a parameter that was not declared", "run = function(self) who.health = 1 end,"),
    ("an entity by its id, as at the prompt", "run = function() leon.health = 1 end,"),
    ("a withheld library", "run = function() say('{}', os.time()) end,"),
    ("math.random", "run = function(self, who) who.health = math.random(5) end,"),
    ("a mistyped list function", "run = function() list.fitler(party(), print) end,"),
    ("raising a mistyped event", "run = function(self, who) emit.damge { target = who, amount = 1 } end,"),
    (
        "raising an event with a mistyped field",
        "run = function(self, who) emit.damage { target = who, amont = 1 } end,",
    ),
    ("raising an event without a field", "run = function(self, who) emit.damage { amount = 1 } end,"),
    ("raising an event with a wrong id", "run = function(self, who) emit.spawn { enemy = 'zombi', near = who } end,"),
    ("a field that a hook's event lacks", "before 'damage' { run = function(self, e) e.amont = 0 end },"),
    ("a field that the owner lacks", "after 'damage' { run = function(self) self.charges = 1 end },"),
    ("a field that nothing has", "run = function(self, who) who.helth = who.helth - 1 end,"),
    ("a mistyped sort", "can = function() return #all 'enemys' > 0 end,"),
    ("a mistyped die", "run = function(self, who) roll('bleu', who) end,"),
    ("a mistyped pile", "run = function() find('tension-dek'):shuffle() end,"),
    ("a global as a counter", "run = function() drawn = 1 end,"),
    ("a dot for a colon, found in play", "copies = 30,\n  run = function(self, who) who.has('knife') end,"),
    (
        "a roll in a condition, found in play",
        "copies = 30,\n  modify 'tension_draws' { add = function() return #roll 'blue' end },\n  lasts = 'next turn',",
    ),
];

/// A title, and a whole script.
const IN_A_SCRIPT: &[(&str, &str)] = &[
    ("a mistyped kind", "tensoin 'boo' { colour = 'red' }"),
    (
        "a kind of a mistyped kind",
        "kind 'relic' { is = 'itme' }\nrule 'boo' { after 'damage' { run = function() game.x = 1 end } }",
    ),
    ("a missing field", "tension 'boo' { name = 'Boo' }"),
    ("capitals in an id", "tension 'Boo' { colour = 'red' }"),
    ("an id that is taken", "tension 'all-clear' { colour = 'red' }"),
    ("an override of nothing", "override.enemy 'zombi' { threat = 1 }"),
    ("a hook outside a definition", "after 'damage' { run = function() end }"),
    ("a file that cannot be required", "local reactions = require 'resident-evil/reaction'"),
    (
        "a counter in a local",
        "local count = 0\nrule 'boo' {\n  after 'damage' { run = function() count = count + 1 end },\n}",
    ),
    (
        "a list in a local",
        "local seen = {}\nrule 'boo' {\n  after 'damage' { run = function(_, e) table.insert(seen, e) end },\n}",
    ),
    ("playing while the pack loads", "party()[1].health = 1"),
    ("an action named like a command", "action 'save' { run = function() end }"),
];

/// A title, some text of the scenario, and what takes its place.
const IN_A_SCENARIO: &[(&str, &str, &str)] = &[
    ("an unknown key", "leave_by", "leave-by"),
    ("a missing key", "start = [\"a1\"]\n", ""),
    ("a square that is not on the map", "[\"d2\"]", "[\"d3\"]"),
    ("a mistyped piece", "zombie =", "zombies ="),
    ("a door between squares that do not touch", "\"b1|c1\"", "\"b1|c1\", \"b1|c2\""),
    ("an overfull square", "[\"d2\"]", "[\"d2\", \"d2\", \"d2\", \"d2\", \"d2\"]"),
    ("a tile that nothing leads to", "doors = [\"b1|c1\"]", "doors = []"),
    ("a lock whose key is in no deck", "\"b1|c1\"", "{ between = \"b1|c1\", lock = \"spade-key\" }"),
    ("a tab in the map", "AABB\n\"", "AA\tB\n\""),
    ("a priority item that is in no deck", "leave_by", "priority_items = [\"crank\"]\nleave_by"),
    ("a tile with no encounter table", "name = \"Exit\"", "colour = \"red\""),
    ("an encounter table of no colour", "[piles]", "[encounters]\ngreen = []\n[piles]"),
    ("a short encounter table", "[piles]", "[encounters]\nred = [{}]\n[piles]"),
    (
        "an encounter with an unknown enemy",
        "[piles]",
        "[encounters]\nred = [{ spawn = \"imp\" }, {}, {}, {}, {}, {}]\n[piles]",
    ),
    (
        "an encounter with a mistyped key",
        "[piles]",
        "[encounters]\nred = [{}, { spwan = \"zombie\" }, {}, {}, {}, {}]\n[piles]",
    ),
    (
        "an encounter that rolls on no table",
        "[piles]",
        "[encounters]\nred = [{}, {}, { roll = \"amber\" }, {}, {}, {}]\n[piles]",
    ),
    (
        "an encounter with an unknown event",
        "[piles]",
        "[encounters]\nred = [{ event = \"fog\" }, {}, {}, {}, {}, {}]\n[piles]",
    ),
    ("an encounter that counts nothing", "[piles]", "[encounters]\nred = [{ count = 2 }, {}, {}, {}, {}, {}]\n[piles]"),
    ("replacing a scenario that does not exist", "leave_by", "replaces = \"re2/9a\"\nleave_by"),
];

/// A title, the manifest of `mine`, its script, and the manifest and the script of `other`.
const BETWEEN_PACKS: &[(&str, &str, &str, &str, &str)] = &[
    ("a mistyped requirement", "name = 'mine'\nrequires = ['re-2']", "", "name = 'other'", ""),
    ("a mistyped key of pack.toml", "name = 'mine'\nrequire = ['re2']", "", "name = 'other'", ""),
    ("a circle of requirements", "name = 'mine'\nrequires = ['other']", "", "name = 'other'\nrequires = ['mine']", ""),
    (
        "a requirement that is too old",
        "name = 'mine'\nrequires = ['other >= 2']",
        "",
        "name = 'other'\nversion = '1.4'",
        "",
    ),
    (
        "two packs that set the same thing",
        MANIFEST,
        "extend.enemy 'zombie' { hit_points = 2 }",
        "name = 'other'\nrequires = ['re2']",
        "extend.enemy 'zombie' { hit_points = 3 }",
    ),
];

fn verdict(title: &str, files: &[(&str, &str)], flags: &str) -> String {
    let folder = Folder::with(&[&[("mine/pack.toml", MANIFEST)], files].concat());
    let output = folder.run(&format!("check mine {flags}"), "");
    assert_eq!(output.code, 1, "{title}: {}{}", output.err, output.out);
    let first = output.err.lines().next().unwrap();
    assert!(first.split(':').nth(1).is_some_and(|line| line.parse::<u32>().is_ok()), "{title} names no line: {first}");
    format!("=== {title}\n{}", output.err)
}

#[test]
fn in_scripts() {
    let _settings = common::snapshot_settings();
    let card = |&(title, lines): &(&'static str, &str)| {
        (title, format!("tension 'boo' {{\n  colour = 'amber',\n  {lines}\n}}\n"))
    };
    let scripts: Vec<_> =
        IN_A_CARD.iter().map(card).chain(IN_A_SCRIPT.iter().map(|&(title, all)| (title, all.into()))).collect();
    let verdicts: String =
        scripts.par_iter().map(|(title, script)| verdict(title, &[("mine/cards.lua", script)], "")).collect();
    insta::assert_snapshot!(verdicts);
}

#[test]
fn in_scenarios() {
    assert_eq!(Folder::with(&[("s.toml", SCENARIO)]).run("check s.toml", "").code, 0);
    let edited = |(title, old, new): &(&str, &str, &str)| {
        verdict(title, &[("mine/scenarios/s.toml", &SCENARIO.replace(old, new))], "")
    };
    insta::assert_snapshot!(IN_A_SCENARIO.par_iter().map(edited).collect::<String>());
}

#[test]
fn between_packs() {
    let both = |&(title, manifest, script, theirs, their_script): &(&str, &str, &str, &str, &str)| {
        let files = [
            ("mine/pack.toml", manifest),
            ("mine/a.lua", script),
            ("other/pack.toml", theirs),
            ("other/a.lua", their_script),
        ];
        verdict(title, &files, "--pack other")
    };
    insta::assert_snapshot!(BETWEEN_PACKS.iter().map(both).collect::<String>());
}

#[test]
fn one_run_reports_the_faults_of_every_file_and_nothing_that_follows_from_them() {
    let scenario =
        SCENARIO.replace("leave_by", "leave-by").replace("\"d2\"", "\"d3\"").replace("green-herb", "blessing");
    let files = [
        ("mine/broken.lua", "kind 'relic' { is = 'item' }\nrelic 'blessing' { name = 'Blessing' "),
        (
            "mine/cards.lua",
            "relic 'curse' {}\ntension 'boo' {\n  colour = 'pink',\n  run = function() sya 'Boo' end,\n}",
        ),
        ("mine/scenarios/s.toml", &scenario),
        ("mine/tests/a.test", "=== no game\nexpect true"),
    ];
    insta::assert_snapshot!(verdict("all at once", &files, ""));
}

#[test]
fn tables_that_are_built_while_a_pack_loads_are_no_hidden_state() {
    let script = "local ALL = {}
        local function remember(id) ALL[#ALL + 1] = id end
        local function card(id) remember(id) tension(id) { colour = 'red', run = function() local n = 0 n = n + #ALL end } end
        list.map({ 'boo', 'bah' }, function(id) card(id) end)";
    let output = Folder::with(&[("mine/pack.toml", MANIFEST), ("mine/cards.lua", script)]).run("check mine", "");
    assert_eq!(output.code, 0, "{}", output.err);
}

#[test]
fn a_row_of_likes_has_one_limit_in_either_order() {
    for (count, code) in [(16, 0), (17, 1)] {
        let lines = (0..count).map(|n| format!("item 'thing-{}' {{ like = 'thing-{n}' }}\n", n + 1));
        let lines: Vec<String> = ["item 'thing-0' {}\n".into()].into_iter().chain(lines).collect();
        for script in [lines.concat(), lines.iter().rev().cloned().collect()] {
            let folder = Folder::with(&[("mine/pack.toml", MANIFEST), ("mine/cards.lua", &script)]);
            let output = folder.run("check mine --games 0", "");
            assert_eq!((output.code, output.err.contains("over 16 in a row")), (code, code == 1), "{}", output.err);
        }
    }
}

#[test]
fn long_texts_are_cut_or_refused_with_their_limit() {
    let action = "action 'shout' { label = ('x'):rep(500), run = function() end }";
    let folder = Folder::with(&[("mine/pack.toml", MANIFEST), ("mine/cards.lua", action)]);
    let replies = folder.pipe("re2/1a --party leon --pack mine", &["lua game.counters = list.times(1, 100001)"]);
    let shout = replies[0]["decision"]["options"].as_array().unwrap().iter().find(|own| own["id"] == "shout");
    assert_eq!(shout.unwrap()["label"], "x".repeat(400));
    assert!(replies[1]["error"].as_str().unwrap().contains("game.counters: a table may have at most 100000"));
    folder.write("mine/cards.lua", "value 'pace' { doc = ('x'):rep(4001) }");
    assert!(folder.run("check mine --games 0", "").err.contains("`doc` may be at most 4000 bytes long"));
}
