//! The bot that plans, and the faults that the greedy one must not have.

mod common;

use common::Folder;
use rulekeeper_engine::{Bot, Game, Lineup, Rules, Setup};
use serde_json::{Value, json};

/// Three actions. Digging pays at once, but only the key, the door and the chest together win.
const VAULT: &str = r#"
kind "hero" { unique = true, fields = { actions = 3, coins = 0, steps = 0 } } hero "ann" {}
ruleset "mini" { seats = "hero", party = { "ann" }, look_ahead = 2 }
phase "game" { parts = { "turn", "dusk" } }
phase "turn" { each = party, actions = true, points = "actions", done = function(ann) return ann.actions == 0 end }
phase "dusk" { run = function() finish(find("ann").steps == 3 and "won" or "lost") end }
action "dig" { run = function(ann) ann.coins = ann.coins + 1 end }
for step, id in ipairs { "key", "door", "chest" } do
  action(id) { when = function(ann) return ann.steps == step - 1 end, run = function(ann) ann.steps = step end }
end
"#;
const SCORE: &str = "extend.value 'score' { base = function(ann) return ann.coins + (ann.steps == 3 and 10 or 0) end }";

fn game(rules: &str) -> Folder {
    let scenario = "name = 'x'\nruleset = 'mini'";
    Folder::with(&[
        ("p/pack.toml", "name = 'mini'\ninterface = 2"),
        ("p/rules.lua", rules),
        ("p/scenarios/x.toml", scenario),
    ])
}

fn sim(folder: &Folder, args: &str) -> Value {
    let output = folder.run(&format!("sim mini/x --pack p --seed 1 --json {args}"), "");
    serde_json::from_str(&output.out).unwrap_or_else(|_| panic!("{}", output.err))
}

#[test]
fn search_finds_a_turn_that_pays_only_at_its_end() {
    let folder = game(&format!("{VAULT}{SCORE}"));
    assert_eq!(sim(&folder, "--games 5 --bot greedy")["outcomes"], json!({ "lost": 5 }));
    assert_eq!(sim(&folder, "--games 5 --bot search")["outcomes"], json!({ "won": 5 }));
    let hint = &folder.pipe("mini/x --pack p", &["hint"])[1];
    assert_eq!((&hint["result"], &hint["advice"][0]["line"]), (&json!("key"), &json!(["door", "chest"])));
    assert_eq!((&hint["advice"][0]["worth"], &hint["advice"][1]["id"]), (&json!(1010.0), &json!("dig")));
}

#[test]
fn with_no_score_search_plays_games_to_their_end() {
    assert_eq!(sim(&game(VAULT), "--games 5 --bot search")["outcomes"], json!({ "won": 5 }));
}

#[test]
fn search_weighs_a_gamble_by_its_odds() {
    let rules = r#"
        kind "hero" { unique = true } hero "ann" {} die "d6" { faces = { 1, 2, 3, 4, 5, 6 } }
        ruleset "mini" { seats = "hero", party = { "ann" } }
        phase "game" { each = party, actions = true }
        for id, least in pairs { rash = 6, careful = 2 } do
          action(id) { run = function() finish(roll "d6" >= least and "won" or "lost", id) end }
        end
        extend.value "score" { base = 0 }
    "#;
    let report = sim(&game(rules), "--games 30 --bot search --effort 12");
    assert_eq!(report["never_taken"], json!(["mini/action/rash"]));
}

#[test]
fn search_repeats_itself_and_plays_at_the_prompt_as_in_a_simulation() {
    let library = rulekeeper::builtin_library().unwrap();
    for (scenario, ignores_hints) in
        [("re2/1a", true), ("re2/1a", false), ("pig/classic", true), ("ror/titanic-plains", false)]
    {
        let rules = Rules::load(&library.bundle(library.scenario(scenario).unwrap()).unwrap()).unwrap();
        let (setup, mut lineup) = (Setup::new(5), Lineup::from(Bot::Search));
        (lineup.effort, lineup.ignores_hints) = (2, ignores_hints);
        let (mut game, _) = Game::start(&rules, &setup).unwrap();
        while game.decision().is_some() && game.input_count() < 25 {
            game.answer(&game.suggest_with(&lineup).unwrap()).unwrap();
        }
        assert_eq!(rules.play_out_with(&setup, &lineup, 25, true).unwrap().digest, game.digest(), "{scenario}");
    }
}

#[test]
fn no_free_action_keeps_a_bot_going_for_ever() {
    let fidgets = [
        "action 'fidget' { cost = 0, run = function() end }",
        "action 'fidget' { cost = 0, hint = 9, run = function() end }",
        "action 'fidget' { cost = 0, hint = 9, run = function(ann) ann.grip = not ann.grip end }",
        "action 'fidget' { cost = 0, run = function(ann) ann.twirls = ann.twirls + 1 end }",
    ];
    let base = "extend.kind 'hero' { fields = { grip = false, twirls = 0 } } \
        extend.action 'dig' { hint = -1 } extend.action 'key' { hint = -2 }";
    for (fidget, bot) in
        fidgets.iter().flat_map(|fidget| ["greedy", "search", "search --ignore-hints"].map(|bot| (fidget, bot)))
    {
        let report = sim(
            &game(&format!("{VAULT}{SCORE} {base} {fidget}")),
            &format!("--games 2 --max-decisions 60 --bot {bot}"),
        );
        assert!(report["outcomes"]["unfinished"].is_null() && report["errors"] == 0, "{bot}: {fidget}");
    }
}

#[test]
fn ties_follow_the_seed() {
    let rules = r#"
        kind "hero" { unique = true } hero "ann" {}
        ruleset "mini" { seats = "hero", party = { "ann" }, look_ahead = 1 }
        phase "game" { each = party, actions = true }
        for _, id in ipairs { "a", "b", "c" } do action(id) { run = function() finish(id) end } end
    "#;
    for bot in ["greedy", "search"] {
        assert_eq!(
            sim(&game(rules), &format!("--games 40 --bot {bot}"))["outcomes"].as_object().unwrap().len(),
            3,
            "{bot}"
        );
    }
}

#[test]
fn a_card_that_the_bot_never_takes_is_not_reported_as_weak() {
    let folder = game(&format!("{VAULT}{SCORE}"));
    folder.write("more/pack.toml", "name = 'more'\ninterface = 2\nrequires = ['mini']");
    folder.write("more/a.lua", "action 'pray' { run = function() end }");
    let report = sim(&folder, "--games 4 --bot greedy --compare-pack more");
    assert!(
        report["comparison"]["verdict"].as_str().unwrap().contains("more/action/pray and never took it"),
        "{report}"
    );
    let table = folder.run("sim mini/x --pack p --pack more --games 4 --bot greedy", "").out;
    assert!(table.contains("Offered, and never taken") && table.contains("more/action/pray (12 times)"), "{table}");
}

#[test]
fn a_hook_takes_its_hint_from_another_file() {
    let rules = format!(
        "{VAULT} rule 'luck' {{ after 'start of turn' {{ name = 'Wish', may = true, run = function() finish 'wished' end }} }}"
    );
    for (hint, outcome) in [(1, "wished"), (-1, "lost")] {
        let folder = game(&format!("{rules}{SCORE}"));
        folder.write("p/bots/hints.lua", format!("extend.hook 'luck/wish' {{ hint = {hint} }}"));
        assert_eq!(sim(&folder, "--games 6 --bot greedy")["outcomes"], json!({ outcome: 6 }));
    }
}

/// Two ways to go, and a hint for each that asks one `cached` function.
fn with_cached(function: &str, hint: &str) -> Folder {
    game(&format!(
        r#"
        kind "hero" {{ unique = true, fields = {{ at_step = 0 }} }} hero "ann" {{}}
        ruleset "mini" {{ seats = "hero", party = {{ "ann" }} }}
        phase "game" {{ repeats = true, each = party, actions = true }}
        local plan = cached({function})
        for id, step in pairs {{ up = 1, down = -1 }} do
          action(id) {{ hint = function(ann) {hint} end, run = function(ann) ann.at_step = ann.at_step + step end }}
        end
        "#
    ))
}

#[test]
fn a_cached_function_follows_the_game_and_its_arguments() {
    let towards_two = "function(ann, step) return { gap = math.abs(2 - ann.at_step - step) }, nil, step end";
    let folder = with_cached(towards_two, "local a, b, c = plan(ann, step) assert(not b and c == step) return -a.gap");
    let lines = ["hint greedy", "set ann.at_step 5", "hint greedy", "auto 3 greedy", "lua ann.at_step"];
    let replies = folder.pipe("mini/x --pack p", &lines);
    assert_eq!(json!([1, 3, 5].map(|at| &replies[at]["result"])), json!(["up", "down", 2]));
}

#[test]
fn a_cached_function_runs_once_for_a_position_but_again_for_a_table_that_may_have_changed() {
    let once =
        with_cached("function() return {} end", "assert(plan(ann, nil, 'a') == plan(ann, nil, 'a')) return step");
    assert_eq!(once.pipe("mini/x --pack p", &["hint greedy"])[1]["result"], "up");
    let hint = "local t = { 0 } plan(t, 0 / 0) plan(t) t[1] = -step return plan(t)";
    let again = with_cached("function(t) return t[1] end", hint);
    assert_eq!(again.pipe("mini/x --pack p", &["hint greedy"])[1]["result"], "down");
}

#[test]
fn a_cached_function_keeps_no_state() {
    let error = |function: &str, hint: &str| {
        let output = with_cached(function, hint).run("sim mini/x --pack p --games 1 --bot greedy", "");
        output.out + &output.err
    };
    assert!(error("function() return { {} } end", "plan()[1].x = 1").contains("comes from a `cached` function"));
    assert!(error("function() local t = {} t[1] = t return t end", "plan()").contains("nested over 32 deep"));
    assert!(error("(function(t) return function() t.x = 1 end end) {}", "plan()").contains("is frozen"));
    assert!(error("7", "return 1").contains("`cached` takes a function"));
}
