//! Options, views, causes, sheets and faults reach a front end as data.

mod common;

use common::{Folder, pipe};
use rayon::prelude::*;
use serde_json::{Value, json};

fn option<'a>(reply: &'a Value, id: &str) -> &'a Value {
    let options = reply["decision"]["options"].as_array().unwrap();
    options.iter().find(|option| option["id"] == id).unwrap_or_else(|| panic!("no `{id}` in {options:?}"))
}

/// A cause and all beneath it.
fn flattened(cause: &Value) -> Vec<&Value> {
    let children = cause.as_array().or(cause["children"].as_array());
    [cause].into_iter().chain(children.into_iter().flatten().flat_map(flattened)).collect()
}

fn add_on(script: &str) -> Folder {
    Folder::with(&[("mine/pack.toml", "name = 'mine'\ninterface = 2\nrequires = ['pig']"), ("mine/a.lua", script)])
}

#[test]
fn an_option_names_its_action_and_what_it_is_about() {
    let lines = ["spawn zombie b1 as target", "lua choose(leon, 'Which?', { b1, 'neither' })"];
    let replies = pipe("re2/1a --party leon --seed 1", &lines);
    let (step, attack) = (option(&replies[1], "move a2"), option(&replies[1], "attack target handgun"));
    assert_eq!((&step["action"], &step["refers"]), (&json!("move"), &json!(["a2"])));
    assert_eq!((&attack["action"], &attack["refers"]), (&json!("attack"), &json!(["target", "handgun1"])));
    let (square, word) = (option(&replies[2], "b1"), option(&replies[2], "neither"));
    assert_eq!((&square["action"], &square["refers"], &word["refers"]), (&Value::Null, &json!(["b1"]), &json!([])));
}

#[test]
fn the_view_of_every_scenario_fits_its_schema_and_changes_nothing() {
    let schema = jsonschema::validator_for(&rulekeeper_engine::View::schema()).unwrap();
    let library = rulekeeper::builtin_library().unwrap();
    let scenarios: Vec<String> = library.scenarios().map(|scenario| scenario.id().into()).collect();
    scenarios.par_iter().for_each(|scenario| {
        let replies = pipe(&format!("{scenario} --seed 1"), &["view", "auto 25 random", "view"]);
        for (before, reply) in [(&replies[0], &replies[1]), (&replies[2], &replies[3])] {
            schema.validate(&reply["result"]).unwrap_or_else(|error| panic!("{scenario}: {error}"));
            assert_eq!((&reply["hash"], &reply["result"]["decision"]), (&before["hash"], &before["decision"]));
        }
    });
}

#[test]
fn a_view_tells_nothing_of_face_down_cards() {
    let view = |card: &str| {
        pipe("re2/1a --seed 1", &[&format!("stack tension-deck {card}"), "view"]).remove(2)["result"].take()
    };
    assert_eq!(view("all-clear"), view("undead-ambush"));
}

#[test]
fn a_panel_is_data_over_the_pipe_and_a_table_at_the_prompt() {
    let folder = add_on(
        "panel 'leaders' { name = 'Leaders', rows = function()
           return list.map(list.filter(party(), function(p) return p.score > 0 end), function(p) return { p, p.score } end)
         end }",
    );
    let replies = folder.pipe("pig/classic --pack mine", &["view", "set blue.score 12", "view"]);
    assert_eq!(replies[1]["result"]["panels"].as_array().unwrap().len(), 1, "an empty panel is left out");
    let panel = &replies[3]["result"]["panels"][1];
    assert_eq!((&panel["id"], &panel["name"]), (&json!("leaders"), &json!("Leaders")));
    assert_eq!((&panel["rows"][0][0]["text"], &panel["rows"][0][0]["refers"]), (&json!("Blue"), &json!(["blue"])));
    assert_eq!(panel["rows"][0][1], json!({ "text": "12", "refers": [] }));
    let out = folder.run("play pig/classic --pack mine", "set blue.score 12\nview\n").out;
    assert!(out.lines().any(|line| line.split_whitespace().eq(["Leaders", "Blue,", "12"])), "{out}");
}

#[test]
fn a_gauge_is_numbers_over_the_pipe_and_marks_in_show() {
    let folder = add_on(
        "panel 'luck' { each = party, rows = function(who) return { { { 'Luck', value = who.score, max = 4 }, false } } end }",
    );
    let replies = folder.pipe("pig/classic --pack mine", &["set blue.score 3", "view"]);
    let panel = &replies[2]["result"]["panels"][2];
    assert_eq!(panel["about"]["refers"], json!(["blue"]));
    assert_eq!(
        panel["rows"],
        json!([[{ "text": "Luck ###- 3/4", "refers": [], "label": "Luck", "value": 3, "max": 4 }]])
    );
    let out = folder.run("play pig/classic --pack mine", "set blue.score 3\nshow blue\n").out;
    assert!(out.rsplit_once("> show blue").unwrap().1.contains("Luck ###- 3/4"), "{out}");
}

#[test]
fn a_cell_with_a_wrong_key_is_named_with_its_panel() {
    let folder = add_on("\npanel 'luck' { rows = function() return { { { 'Luck', vlaue = 1 } } } end }");
    let error = folder.pipe("pig/classic --pack mine", &["view"]).remove(1)["error"].to_string();
    assert!(error.contains("mine/a.lua:2") && error.contains("did you mean `value`"), "{error}");
}

#[test]
fn a_tile_is_tinted_by_its_danger() {
    let replies = pipe("re2/1a --seed 1", &["lua a1.tile.colour = 'amber'", "view"]);
    assert_eq!(replies[2]["result"]["board"]["tiles"][0]["ink"], "orange");
}

#[test]
fn an_older_pack_with_the_names_that_panels_use_can_be_viewed() {
    let fields = "extend.kind 'item' { fields = { icon = 3, facts = 4, tint = 5 } }";
    for (game, scenario) in [("re2", "re2/1a"), ("ror", "ror/run")] {
        let manifest = format!("name = 'old'\nrequires = ['{game}']");
        let folder = Folder::with(&[("old/pack.toml", &manifest), ("old/a.lua", fields)]);
        assert_eq!(folder.pipe(&format!("{scenario} --pack old"), &["view"])[1]["error"], Value::Null);
    }
}

#[test]
fn causes_and_sheets_have_facts_and_spans() {
    let folder = add_on(
        "kind 'charm' { fields = { charges = 2 } }\ncharm 'clover' {\n  after 'roll' { name = 'Luck', run = function(_, e) e.faces = { 6 } end },\n}",
    );
    let replies =
        folder.pipe("pig/classic --pack mine", &["give red clover", "force d6 2", "roll", "why", "show clover1"]);
    let causes = flattened(&replies[4]["result"]);
    let of_type = |wanted: &str| *causes.iter().find(|cause| cause["fact"]["type"] == wanted).unwrap();
    assert_eq!(of_type("die")["fact"], json!({ "type": "die", "die": "d6", "face": 2, "is_forced": true }));
    assert_eq!(
        of_type("field")["fact"],
        json!({ "type": "field", "entity": "red", "field": "pot", "from": 0, "to": 6 })
    );
    let hook = of_type("hook");
    assert_eq!(hook["fact"], json!({ "type": "hook", "key": "mine/clover/luck", "owner": "clover1" }));
    assert_eq!((&hook["span"]["file"], &hook["span"]["line"]), (&json!("mine/a.lua"), &json!(3)));
    assert_eq!((&hook["consequences"][0]["from"], &hook["consequences"][0]["to"]), (&json!([2]), &json!([6])));

    let sheet = &replies[5]["result"];
    assert_eq!((&sheet["values"]["charges"], &sheet["span"]["line"]), (&json!(2), &json!(2)));
    assert_eq!(
        (&sheet["abilities"][0]["key"], &sheet["abilities"][0]["on"]),
        (&json!("mine/clover/luck"), &json!("roll"))
    );
}

#[test]
fn a_fault_has_its_span() {
    let folder = add_on("action 'slip' { run = function(who)\n  who.scroe = 1\nend }");
    let fault = folder.pipe("pig/classic --pack mine", &["slip"]).remove(1)["faults"][0].take();
    assert_eq!((&fault["file"], &fault["line"], &fault["span"]["line"]), (&json!("mine/a.lua"), &json!(2), &json!(2)));
    let columns = ["column", "end_column"].map(|key| fault["span"][key].as_u64().unwrap() as usize - 1);
    assert!("  who.scroe = 1"[columns[0]..columns[1]].contains("scroe"), "{fault}");
}
