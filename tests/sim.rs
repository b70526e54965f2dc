//! Bots, and `rulekeeper sim`.

mod common;

use common::Folder;
use rayon::prelude::*;
use rulekeeper_engine::{Bot, Game, Rules, Setup};
use serde_json::{Value, json};

fn rules(scenario: &str) -> Rules {
    let library = rulekeeper::builtin_library().unwrap();
    Rules::load(&library.bundle(library.scenario(scenario).unwrap()).unwrap()).unwrap()
}

fn pack(script: &str) -> Folder {
    Folder::with(&[("mine/pack.toml", "name = 'mine'\nrequires = ['re2']"), ("mine/card.lua", script)])
}

fn sim(folder: &Folder, args: &str) -> Value {
    let output = folder.run(&format!("sim {args} --seed 1 --json"), "");
    serde_json::from_str(&output.out).unwrap_or_else(|_| panic!("{}", output.err))
}

#[test]
fn a_simulation_plays_the_same_game_as_the_prompt() {
    let scenarios: Vec<String> =
        rulekeeper::builtin_library().unwrap().scenarios().map(|scenario| scenario.id().into()).collect();
    scenarios.par_iter().for_each(|scenario| {
        let rules = rules(scenario);
        for (bot, seed) in [(Bot::Random, 1), (Bot::Greedy, 2)] {
            let setup = Setup::new(seed);
            let (mut game, _) = Game::start(&rules, &setup).unwrap();
            while game.decision().is_some() && game.input_count() < 300 {
                game.answer(&game.suggest(bot).unwrap()).unwrap();
            }
            let playout = rules.play_out(&setup, bot, 300).unwrap();
            assert_eq!(
                (playout.digest, playout.decisions),
                (game.digest(), game.input_count() as u64),
                "{scenario}, {bot:?}"
            );
        }
    });
}

#[test]
fn greedy_cannot_be_swayed_by_hidden_cards_or_future_rolls() {
    // Its hint peeks, and its effect is worth nothing or a whole health track, as the next card and die decide.
    let folder = pack(
        "action 'gamble' { run = function(who)
           local lucky = roll 'red' ~= 'miss' and find('tension-deck'):draw():is 'all-clear'
           who.health = lucky and 5 or 1
         end }
         action 'peek' { run = function() end, hint = function()
           return find('tension-deck'):contents()[1]:is 'undead-ambush' and 100 or false
         end }",
    );
    let changes = [
        "stack tension-deck undead-ambush",
        "stack tension-deck all-clear",
        "force red miss miss",
        "force red hit hit",
        "reseed 9",
    ];
    let mut lines = Vec::new();
    for _ in 0..12 {
        lines.extend(["set leon.health 3", "hint"]);
        lines.extend(changes.iter().flat_map(|change| [change, "hint", "undo"]));
        lines.push("auto 1");
    }
    let replies = folder.pipe("re2/1a --party leon --seed 1 --pack mine", &lines);
    let hints: Vec<&Value> = replies[1..]
        .iter()
        .zip(&lines)
        .filter(|(_, line)| **line == "hint")
        .map(|(reply, _)| &reply["result"])
        .collect();
    assert!(hints.iter().any(|hint| *hint == "gamble") && hints.iter().all(|hint| hint.is_string()));
    for at_one_decision in hints.chunks(changes.len() + 1) {
        assert!(at_one_decision.iter().all(|hint| hint == &at_one_decision[0]), "{at_one_decision:?}");
    }
}

#[test]
fn greedy_plays_with_real_dice_from_the_first_question_on() {
    let games = ["re1/campaign", "re2/campaign", "re3/campaign", "ddd/house", "ror/run", "pig/classic"];
    games.par_iter().for_each(|game| {
        let replies = common::pipe(&format!("{game} --dice manual --seed 1"), &["hint", "auto 150"]);
        assert!(replies.iter().all(|reply| reply["ok"] == true), "{game}: {replies:?}");
        assert!(!replies[2]["log"].to_string().contains("this error"), "{game}: {}", replies[2]["log"]);
    });
}

#[test]
fn greedy_wins_far_more_often_than_random() {
    let folder = Folder::with(&[]);
    let rate =
        |bot: &str| sim(&folder, &format!("re2/1a --games 60 --bot {bot}"))["win_rate"]["value"].as_f64().unwrap();
    assert!(rate("greedy") >= 0.6 && rate("random") <= 0.1);
}

#[test]
fn greedy_plays_legally_with_no_hints() {
    let folder = Folder::with(&[
        ("bare/pack.toml", "name = 'bare'\nrequires = ['pig']"),
        ("bare/a.lua", "extend.action 'stop' { hint = function() end }"),
    ]);
    let report = sim(&folder, "pig/classic --games 5 --bot greedy --pack bare");
    assert_eq!((&report["errors"], &report["outcomes"]["unfinished"]), (&json!(0), &Value::Null));
}

#[test]
fn results_do_not_depend_on_jobs_and_game_i_has_seed_n_plus_i() {
    let folder = Folder::with(&[]);
    let mut reports = [1, 3].map(|jobs| sim(&folder, &format!("re2/1a --games 40 --jobs {jobs} --csv {jobs}.csv")));
    reports.iter_mut().for_each(|report| drop(report["seconds"].take()));
    assert_eq!(reports[0], reports[1]);
    assert_eq!(folder.read("1.csv"), folder.read("3.csv"));
    folder.run("sim re2/1a --games 1 --seed 8 --csv alone.csv", "");
    let row = |file: &str, at: usize| folder.read(file).lines().nth(at).unwrap().split_once(',').unwrap().1.to_string();
    assert_eq!(row("alone.csv", 1), row("1.csv", 8));
}

#[test]
fn a_game_at_the_limit_is_unfinished() {
    let report = sim(&Folder::with(&[]), "pig/classic --games 4 --max-decisions 3");
    assert_eq!((&report["outcomes"], &report["decisions"]), (&json!({ "unfinished": 4 }), &json!(12)));
}

#[test]
fn a_comparison_finds_a_brutal_card_and_nothing_in_an_empty_pack() {
    let brutal = "tension 'cave-in' { colour = 'red', copies = 3, run = function(self, who) emit.damage { target = who, amount = 3, source = self } end }";
    let out = pack(brutal).run("sim re2/1a --games 60 --seed 1 --bot greedy --compare-pack mine", "").out;
    assert!(out.contains("The win rate falls by") && out.contains("cave-in"), "{out}");
    let same = sim(&pack(""), "re2/1a --games 20 --bot greedy --compare-pack mine");
    assert_eq!(
        (&same["comparison"]["distinguishable"], &same["comparison"]["win_rate"]["value"]),
        (&json!(false), &json!(0.0))
    );
    assert_eq!(same["comparison"]["variant"]["digest"], same["digest"]);
}

#[test]
fn the_table_names_what_never_came_into_play() {
    let folder = Folder::with(&[
        ("mine/pack.toml", "name = 'mine'\nrequires = ['pig']"),
        (
            "mine/a.lua",
            "measure 'sixes' {} rule 'odd' { after 'roll' { name = 'Six', when = function(_, e) return e.faces[1] == 6 end, \
             run = function() tally('sixes', 1) end }, after 'move' { name = 'Never', run = print } }",
        ),
    ]);
    let out = folder.run("sim pig/classic --games 50 --seed 1 --compare-pack mine", "").out;
    insta::with_settings!({ filters => vec![(r"in \d+\.\d s", "in T s")] }, { insta::assert_snapshot!(out) });
}

#[test]
fn failed_games_are_counted_and_saved_just_before_the_fault() {
    let folder = pack("tension 'jinx' { colour = 'red', run = function(_, who) who.helth = 1 end }");
    let output = folder.run("sim re2/1a --games 30 --seed 1 --pack mine --json", "");
    let report: Value = serde_json::from_str(&output.out).unwrap();
    let finished: u64 = report["outcomes"].as_object().unwrap().values().filter_map(Value::as_u64).sum();
    assert!(output.code == 1 && finished > 0 && output.err.contains("mine/card.lua:1"));
    assert_eq!((report["errors"].as_u64().unwrap() + finished, report["faults"].as_array().unwrap().len()), (30, 3));
    let fault = &report["faults"][0];
    let replies = folder.pipe(&format!("--load {}", fault["save"]), &[fault["option"].as_str().unwrap()]);
    assert!(replies[1]["error"].as_str().unwrap().contains("did you mean `health`"));
}

#[test]
fn a_stuck_game_is_an_error() {
    let folder = Folder::with(&[
        ("mine/pack.toml", "name = 'mine'\nrequires = ['pig']"),
        ("mine/a.lua", "rule 'jam' { forbid 'action' { when = function(_, e) return e.actor.score > 9 end } }"),
    ]);
    let report = sim(&folder, "pig/classic --games 2 --pack mine");
    assert_eq!(report["errors"], 2);
    assert!(report["faults"][0]["error"].as_str().unwrap().contains("stuck"));
}

#[test]
fn names_from_packs_stay_text_in_the_page_and_the_spreadsheet() {
    let folder = pack("extend.character 'leon' { name = '=1+1<script>' }");
    folder.run("sim re2/1a --games 5 --seed 1 --party leon --pack mine --csv games.csv --html page.html", "");
    let (rows, page) = (folder.read("games.csv"), folder.read("page.html"));
    assert!(rows.contains(",'=1+1<script>") && !rows.contains(",=1"), "{rows}");
    assert!(
        page.contains("=1+1&lt;script&gt;") && page.contains("damage-taken, as it is") && !page.contains("<script")
    );
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_prints_what_it_has() {
    let folder = Folder::with(&[]);
    let child =
        common::program(folder.path(), "sim pig/classic --games 1000000000 --json --csv rows.csv").spawn().unwrap();
    while !folder.path().join("rows.csv").metadata().is_ok_and(|file| file.len() > 1000) {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let report: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(report["interrupted"], true);
    assert_eq!(report["games"], folder.read("rows.csv").lines().count() - 1);
}
