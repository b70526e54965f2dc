//! What a card or a value does to the win rate: paired shuffles, `--precision` and `--sweep`.

mod common;

use std::collections::BTreeMap;

use common::Folder;
use rulekeeper_engine::{Game, Library, Pack, Rules, Setup};
use serde_json::Value;

/// One throw of a die wins if it reaches the bar.
const RULES: &str = r#"
kind "jumper" { unique = true, fields = { bar = 4 } }
kind "card" {}
jumper "flea" { name = "Flea" }
pile "deck" {}
for _, id in ipairs { "one", "two", "three" } do card(id) { deck = "deck", copies = 1 } end
die "d6" { faces = { 1, 2, 3, 4, 5, 6 } }
option "lift" { default = 0 }
ruleset "jump" { seats = "jumper", party = { "flea" } }
phase "game" { each = party, actions = true }
action "jump" { run = function(flea) finish(roll("d6", flea) + game.lift >= flea.bar and "won" or "lost") end }
"#;

fn jump() -> Folder {
    Folder::with(&[
        ("jump/pack.toml", "name = 'jump'\ninterface = 2"),
        ("jump/rules.lua", RULES),
        ("jump/scenarios/high.toml", "name = 'High'\nruleset = 'jump'"),
        ("more/pack.toml", "name = 'more'\ninterface = 2\nrequires = ['jump']"),
        ("more/cards.lua", "card 'new' { deck = 'deck' }"),
    ])
}

fn sim(folder: &Folder, flags: &str) -> Value {
    let output = folder.run(&format!("sim jump/high --pack jump --seed 1 --json {flags}"), "");
    serde_json::from_str(&output.out).unwrap_or_else(|_| panic!("{}", output.err))
}

fn width(estimate: &Value) -> f64 {
    estimate["high"].as_f64().unwrap() - estimate["low"].as_f64().unwrap()
}

#[test]
fn a_paired_shuffle_keeps_the_other_cards_in_order_and_favours_no_order() {
    let (folder, mut library) = (jump(), Library::default());
    ["jump", "more"].iter().for_each(|name| library.add(Pack::read(&folder.path().join(name)).unwrap()));
    let bundle = |library: &Library| library.bundle(library.scenario("jump/high").unwrap()).unwrap();
    let plain = Rules::load(&bundle(&library)).unwrap();
    library.enable("more").unwrap();
    let paired = Rules::load(&plain.paired(&bundle(&library))).unwrap();
    let order = |rules: &Rules, seed| -> Vec<String> {
        let (mut game, _) = Game::start(rules, &Setup::new(seed)).unwrap();
        game.lua("deck:shuffle() deck:shuffle()").unwrap();
        serde_json::from_value(game.evaluate("deck:contents()").unwrap().result).unwrap()
    };
    let mut counts = BTreeMap::<_, usize>::new();
    for seed in 0..2400 {
        let with = order(&paired, seed);
        let without: Vec<String> = with.iter().filter(|card| *card != "new1").cloned().collect();
        assert_eq!(without, order(&plain, seed));
        *counts.entry(with).or_default() += 1;
    }
    // Each of the 24 orders is expected 100 times, give or take 10.
    assert!(counts.len() == 24 && counts.values().all(|count| (60..140).contains(count)), "{counts:?}");
}

#[test]
fn it_plays_until_the_interval_is_as_narrow_as_asked_whatever_the_jobs() {
    let folder = jump();
    let [mut one, mut three] = [1, 3].map(|jobs| sim(&folder, &format!("--precision 3 --jobs {jobs}")));
    // Half the games are won, so plus or minus 3 points takes (1.96 × 0.5 / 0.03)² of them.
    assert!((1050..=1080).contains(&one["games"].as_u64().unwrap()), "{}", one["games"]);
    assert!(width(&one["win_rate"]) <= 0.06 && one["precise"] == true && one["interrupted"] == false);
    (one["seconds"], three["seconds"]) = (Value::Null, Value::Null);
    assert_eq!(one, three);

    let capped = sim(&folder, "--precision 3 --games 200");
    assert!(capped["games"] == 200 && capped["precise"] == false);
    // The card changes no game, which takes the fewest games that the rule allows to tell.
    assert_eq!(sim(&folder, "--precision 3 --compare-pack more")["games"], 100);
}

#[test]
fn a_sweep_plays_the_same_seeds_with_each_value() {
    let folder = jump();
    let rates = |report: &Value| -> Vec<f64> {
        let values = report["sweep"]["values"].as_array().unwrap().iter();
        values.map(|own| own["win_rate"]["value"].as_f64().unwrap()).collect()
    };
    let plain = sim(&folder, "--games 300")["win_rate"]["value"].as_f64().unwrap();
    assert_eq!(rates(&sim(&folder, "--games 300 --sweep flea.bar=1,4,7 --html page.html")), [1.0, plain, 0.0]);
    assert_eq!(rates(&sim(&folder, "--games 300 --sweep lift=0,3")), [plain, 1.0]);
    assert_eq!(folder.read("page.html").matches("<circle").count(), 3);
    let table = folder.run("sim jump/high --pack jump --seed 1 --games 300 --sweep flea.bar=1,7", "").out;
    assert!(table.contains("100.0% (98.7% to 100.0%)") && table.contains("-100.0"), "{table}");
}

#[test]
fn a_wrong_sweep_or_precision_is_refused_with_the_reason() {
    let folder = jump();
    for (flags, reason) in [
        ("--sweep flee.bar=1,2", "did you mean `flea`"),
        ("--sweep flea.bra=1,2", "`bar`"),
        ("--sweep flea.bar=1,high", "`high`"),
        ("--sweep lifts=1,2", "`lift`"),
        ("--sweep flea.bar=1", "2 to 20 values"),
        ("--sweep flea.bar", "write it as in"),
        ("--precision 0", "from 0.01 to 50"),
        ("--precision nan", "from 0.01 to 50"),
    ] {
        let output = folder.run(&format!("sim jump/high --pack jump {flags}"), "");
        assert!(output.code != 0 && output.err.contains(reason), "{flags}: {}", output.err);
    }
}
