//! A game is the same however it is watched: at the prompt, in a simulation and on a quiet node.

mod common;

use common::Folder;
use rayon::prelude::*;
use rulekeeper_engine::{Bot, Game, Interrupt, Library, Node, Pack, Rules, Setup, Source};
use serde_json::{Value, json};

const TABLE: &str = "kind 'hero' { unique = true, fields = { luck = 0 } } hero 'ann' {}
ruleset 'mini' { seats = 'hero', party = { 'ann' } }
phase 'game' { each = party, actions = true }
die 'd6' { faces = { 1, 2, 3, 4, 5, 6 } }
event 'hit' { fields = { amount = 1, marks = 'string[]?' } }
";

fn mini(rules: &str) -> Folder {
    Folder::with(&[
        ("mini/pack.toml", "name = 'mini'"),
        ("mini/scenarios/table.toml", "name = 'Table'\nruleset = 'mini'"),
        ("mini/rules.lua", &format!("{TABLE}{rules}")),
    ])
}

fn rules_of(library: &Library, scenario: &str) -> Rules {
    Rules::load(&library.bundle(library.scenario(scenario).unwrap()).unwrap()).unwrap()
}

fn mini_rules(rules: &str) -> Rules {
    let mut library = Library::default();
    library.add(Pack::read(&mini(rules).path().join("mini")).unwrap());
    rules_of(&library, "mini/table")
}

/// The last reply of a game that takes the action `act`, and the report of a simulation.
fn both_ways(rules: &str) -> (Value, Value) {
    let folder = mini(rules);
    let played = folder.run("play mini/table --pack mini --seed 1 --json", "act\n");
    let last =
        played.out.lines().last().map_or(json!({ "error": played.err }), |line| serde_json::from_str(line).unwrap());
    let simulated = folder.run("sim mini/table --pack mini --games 5 --seed 1 --json", "");
    let report: Value = serde_json::from_str(&simulated.out).unwrap();
    assert_eq!(simulated.code, i32::from(report["errors"] != 0));
    (last, report)
}

#[test]
fn a_script_cannot_tell_whether_it_is_watched() {
    let tells = [
        // A value is always a copy.
        "local SWORD = {} value 'weapon' { base = function() return SWORD end }
         local function tell(who) return value.weapon(who) == SWORD end",
        "value 'reach' { base = function() return 2.5 end, max = 2 }
         local function tell(who) return value.reach(who) == 2 end",
        // A verdict is reached with no reasons.
        "rule 'ban' { forbid 'hit' { amount = 2, reason = 'too hard' } }
         event 'probe' { can = function() return select(2, can.hit { amount = 2 }) == 'too hard' end }
         local function tell() return can.probe {} end",
        "extend.event 'hit' { resolve = function(e) e.amount = current('hit') == e and 5 or 0 end }
         local function tell() return emit.hit({}).amount == 5 end",
    ];
    for tell in tells {
        let (played, simulated) = both_ways(&format!(
            "{tell}\naction 'act' {{ run = function(who) finish(tell(who) and 'won' or 'lost') end }}"
        ));
        let outcome = played["outcome"].as_str().unwrap_or_else(|| panic!("{tell}: {played}"));
        assert_eq!(simulated["outcomes"], json!({ outcome: 5 }), "{tell}");
    }
}

#[test]
fn a_simulation_fails_on_what_play_refuses() {
    let act = |body: &str| format!("action 'act' {{ run = function(who) {body} finish 'won' end }}");
    let hook =
        |keys: &str| format!("rule 'odd' {{ before 'hit' {{ {keys} }} }} {}", act("emit.hit { marks = { 'a' } }"));
    // In every game, or only in those that are also played watched.
    let mistakes = [
        (act("emit.hit { amuont = 2 }"), "no field `amuont`", 5),
        (act("emit.hit { amount = 'two' }"), "must be integer", 5),
        (act("can.hit { marks = { 1 } }"), "must be string[]", 5),
        (format!("value 'v' {{ base = function() return roll 'd6' end }} {}", act("value.v(who)")), "cannot", 5),
        (
            format!("extend.event 'hit' {{ can = function() find('ann').luck = 1 end }} {}", act("emit.hit {}")),
            "cannot",
            5,
        ),
        (hook("when = function(_, e) e.amount = 3 end, run = print"), "cannot change its event", 5),
        (hook("when = function(_, e) e.marks[1] = 'b' end, run = print"), "cannot change its event", 5),
        (hook("run = function(_, e) e.amount = 0.5 end"), "must be integer", 5),
        (format!("local count = 0 {}", act("count = count + 1")), "changed the local `count`", 5),
        (
            "action 'act' { label = function(who) return who.nmae end, run = function() finish 'won' end }".into(),
            "nmae",
            2,
        ),
    ];
    mistakes.par_iter().for_each(|(rules, words, errors)| {
        let (played, simulated) = both_ways(rules);
        assert!(played["error"].as_str().is_some_and(|error| error.contains(words)), "{rules}: {played}");
        assert!(simulated["faults"].to_string().contains(words), "{rules}: {simulated}");
        assert_eq!(simulated["errors"], *errors, "{rules}");
    });
}

#[test]
fn a_node_plays_the_same_game_as_the_prompt() {
    for scenario in ["pig/classic", "re1/gunshot", "re2/1a", "re3/warehouse", "ddd/house", "ror/titanic-plains"] {
        let (rules, setup) = (rules_of(&rulekeeper::builtin_library().unwrap(), scenario), Setup::new(3));
        let (mut game, mut node) = (Game::start(&rules, &setup).unwrap().0, Node::start(&rules, &setup).unwrap());
        while let Some(decision) = game.decision().filter(|_| game.input_count() < 150).cloned() {
            assert_eq!(node.decision().unwrap().as_ref(), Some(&decision), "{scenario}");
            let actions: Vec<_> = decision.options.iter().map(|option| option.action.as_deref()).collect();
            assert_eq!(node.options().iter().map(|option| option.action()).collect::<Vec<_>>(), actions);
            assert_eq!(node.who().unwrap_or("team"), decision.who);
            let id = game.suggest(Bot::Random).unwrap();
            let place = decision.options.iter().position(|option| option.id == id).unwrap();
            let mut taken_from_game = game.node().unwrap();
            taken_from_game.apply(place).unwrap();
            node.apply(place).unwrap();
            game.answer(&id).unwrap();
            assert_eq!([node.digest(), taken_from_game.digest()], [game.digest(); 2], "{scenario}");
        }
        assert_eq!(node.outcome(), game.outcome());
        game.check_unwatched(0).unwrap();
    }
}

#[test]
fn a_node_that_is_dealt_afresh_keeps_the_past_and_forgets_the_future() {
    let rules = mini_rules(
        "action 'act' { run = function(who)
           local first = roll 'd6'
           choose(who, 'Go on?', { 'yes', 'no' })
           finish('seen-' .. first .. '-' .. roll 'd6')
         end }",
    );
    let mut node = Node::start(&rules, &Setup::new(1)).unwrap();
    node.apply(0).unwrap();
    assert!(node.apply(2).is_err());
    let ending = |seed| {
        let mut dealt = node.clone();
        dealt.deal_afresh(seed);
        dealt.apply(0).unwrap();
        dealt.outcome().unwrap().word.clone()
    };
    let endings: std::collections::BTreeSet<String> = (0..60).map(ending).collect();
    assert_eq!(endings.len(), 6, "{endings:?}");
    assert!(endings.iter().all(|word| word[..6] == endings.first().unwrap()[..6]), "{endings:?}");
    assert_eq!(ending(7), ending(7));
}

#[test]
fn an_interrupt_stops_one_game_and_no_other() {
    let rules = mini_rules("action 'act' { run = function(who) for _ = 1, 500000 do who.luck = 1 end end }");
    let (mut stopped, _) = Game::start(&rules, &Setup::new(1)).unwrap();
    let (mut other, switch) = (stopped.clone(), Interrupt::default());
    stopped.obey(&switch);
    switch.set(true);
    assert!(stopped.answer("act").unwrap_err().is_interruption());
    assert_eq!(stopped.input_count(), 0);
    other.answer("act").unwrap();
    switch.set(false);
    stopped.answer("act").unwrap();
    assert_eq!(stopped.hash(), other.hash());
}

#[test]
fn rules_can_be_made_from_text_while_others_are_alive_and_dropped_in_any_order() {
    let load = |name: &str| {
        let files = [
            ("pack.toml", "name = 'mini'".to_string()),
            ("scenarios/table.toml", "name = 'Table'\nruleset = 'mini'".into()),
            ("rules.lua", format!("{TABLE} action '{name}' {{ run = function() finish '{name}' end }}")),
        ];
        let mut library = Library::default();
        library.add(Pack::from_files(files.map(|(path, text)| (path.to_string(), Source::new(path, &text)))).unwrap());
        Game::start(&rules_of(&library, "mini/table"), &Setup::new(1)).unwrap().0
    };
    let (first, mut second) = (load("one"), load("two"));
    drop(first);
    let mut third = load("three");
    second.answer("two").unwrap();
    third.answer("three").unwrap();
    assert_eq!([&second, &third].map(|game| game.outcome().unwrap().word.as_str()), ["two", "three"]);
}
