//! Random play of every listed scenario, checking undo, saves and replay on the way.

use rand::seq::IndexedRandom;
use rand::{SeedableRng, rngs::StdRng};
use rayon::prelude::*;
use rulekeeper_engine::{COMMAND_WORDS, Game, Library, Rules, Save, Setup, Source};

const SEEDS: u64 = 2;
const SAVES: usize = 3;
/// Random players may wander for a long time.
const MOST_DECISIONS: usize = 200;

fn check_options(game: &Game) {
    let options = &game.decision().unwrap().options;
    assert!(options.iter().any(|option| !option.concedes));
    for (at, option) in options.iter().enumerate() {
        assert!(options[..at].iter().all(|earlier| earlier.id != option.id), "`{}` is offered twice", option.id);
        assert!(option.id.parse::<f64>().is_err() && !COMMAND_WORDS.contains(&option.id.split(' ').next().unwrap()));
    }
}

fn check_save(library: &Library, game: &Game, next: &str) {
    let save = Save::parse(&Source::new("game.save", &game.save().to_json())).unwrap();
    let (mut loaded, report) = Game::load(library, &save).unwrap();
    assert_eq!(report.notices, Vec::<String>::new());
    assert_eq!(
        (loaded.hash(), loaded.decision().map(|d| &d.options)),
        (game.hash(), game.decision().map(|d| &d.options))
    );
    let mut original = game.clone();
    assert_eq!(loaded.answer(next).unwrap().log, original.answer(next).unwrap().log);
    assert_eq!(loaded.hash(), original.hash());
    // Undo reaches back to the start only if the whole journal replayed to the same hashes.
    loaded.rewind(game.input_count().saturating_sub(1)).unwrap();
}

fn play(library: &Library, rules: &Rules, seed: u64) {
    let (mut game, _) = Game::start(rules, &Setup::new(seed)).unwrap();
    let (mut rng, mut stops) = (StdRng::seed_from_u64(seed), Vec::new());
    while let Some(decision) = game.decision().filter(|_| stops.len() < MOST_DECISIONS) {
        check_options(&game);
        let willing: Vec<_> = decision.options.iter().filter(|option| !option.concedes).collect();
        let (id, before) = (willing.choose(&mut rng).unwrap().id.clone(), game.hash().to_string());
        game.map().and(game.status()).unwrap();
        game.answer(&id).unwrap_or_else(|error| panic!("seed {seed}, input {}, `{id}`: {error}", stops.len() + 1));
        let after = game.hash().to_string();
        game.undo().unwrap();
        assert_eq!(game.hash(), before);
        game.answer(&id).unwrap();
        assert_eq!(game.hash(), after, "the same answer after an undo went differently");
        stops.push(id);
    }
    assert!(game.outcome().is_some() || stops.len() == MOST_DECISIONS);
    for at in (1..=SAVES).map(|part| part * (stops.len() - 1) / SAVES) {
        game.rewind(at).unwrap();
        check_save(library, &game, &stops[at]);
    }
}

#[test]
fn every_scenario_survives_random_play() {
    let library = rulekeeper::builtin_library().unwrap();
    let scenarios: Vec<_> = library.scenarios().collect();
    assert!(scenarios.len() >= 2);
    scenarios.par_iter().for_each(|scenario| {
        println!("playing {}", scenario.id());
        let rules = Rules::load(&library.bundle(scenario).unwrap()).unwrap();
        (0..SEEDS).for_each(|seed| play(&library, &rules, seed));
    });
}
